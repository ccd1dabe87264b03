"""Times Protoglass beside its peers, in one run. Exits with 1 if a target is missed or an output differs."""

import argparse
import os
import statistics
import sys
import tempfile
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from pathlib import Path

from inputs import Inputs
from jobs import FIVE_INPUTS, JOBS, Job, Setting
from measure import Contender, RunFailed, memory_allowance, private_desktop, run, verdict
from responsiveness import SCRIPTS, run_window
from shapes import CASES, Case

# Time may grow this much more than the input before it counts as a fault rather than as noise.
GROWTH_ALLOWANCE = 1.3

WINDOWS = {f"{'' if kind in FIVE_INPUTS else 'shape-'}window-{kind}": kind for kind in SCRIPTS}
NAMES = [*JOBS, *WINDOWS, *CASES]


@dataclass(frozen=True)
class Figure:
    seconds: float
    memory: int

    def __str__(self) -> str:
        return f"{self.seconds:8.3f} s {self.memory / 1e6:7.0f} MB"


def measure(contenders: list[Contender], outputs: list[Path], runs: int) -> list[Figure]:
    """The first round warms caches and watches memory. Contenders take turns, so drift hits them alike."""
    pairs = list(zip(contenders, outputs, strict=True))
    memories = [run(contender, output, watch_memory=True)[1] for contender, output in pairs]
    rounds = [[run(contender, output)[0] for contender, output in pairs] for _ in range(runs)]
    medians = map(statistics.median, zip(*rounds, strict=True))
    return list(map(Figure, medians, memories))


def report_ours(job: Job, figure: Figure) -> bool:
    most_memory = memory_allowance(job.input)
    limits = {f"at most {most_memory / 1e6:.0f} MB": figure.memory <= most_memory} if job.ours.until else {}
    if job.most_seconds:
        limits[f"at most {job.most_seconds} s"] = figure.seconds <= job.most_seconds
    notes = "".join(f"  {limit}: {verdict(is_met)}" for limit, is_met in limits.items())
    print(f"  {job.ours.name:24}{figure}{notes}")
    return all(limits.values())


def report_peer(peer: Contender, figure: Figure, ours: Figure) -> bool:
    ratio = figure.seconds / ours.seconds
    is_met = ratio >= (peer.target or 0)
    target = f"  needs {peer.target:.2f}x: {verdict(is_met)}" if peer.target else ""
    print(f"  {peer.name:24}{figure} {ratio:8.2f}x{target}")
    return is_met


def run_job(name: str, job: Job, work: Path, runs: int) -> bool:
    print(f"{name} ({os.path.getsize(job.input) / 1e6:.3g} MB)")
    contenders = [job.ours, *job.peers]
    outputs = [work / f"output-{i}{job.suffix}" for i in range(len(contenders))]
    ours, *figures = measure(contenders, outputs, runs)
    is_good = report_ours(job, ours)
    met = [(peer, report_peer(peer, figure, ours)) for peer, figure in zip(job.peers, figures, strict=True)]
    is_good &= (any if job.any_target else all)(is_met for peer, is_met in met if peer.target)
    for peer, output in zip(job.peers, outputs[1:], strict=True):
        if job.agree and not job.agree(job.ours.writes or outputs[0], peer.writes or output):
            print(f"  OUR OUTPUT DIFFERS from that of {peer.name}")
            is_good = False
    return is_good


def warm_cache(path: str) -> None:
    with open(path, "rb", buffering=0) as file:
        while file.read(1 << 20):
            pass


def run_at_scale(case: Case, setting: Setting, factor: int) -> tuple[int, Figure]:
    """Gives the size of the input too."""
    inputs = replace(setting.inputs, scale=setting.inputs.scale * factor)
    path, contender = case(replace(setting, inputs=inputs))
    warm_cache(path)
    return os.path.getsize(path), Figure(*run(contender, setting.work / "output", watch_memory=True))


def run_case(name: str, case: Case, setting: Setting) -> bool:
    """One run at each size, with memory watched: at ten times the usual size, more would take an hour."""
    (_, small), (usual_size, usual), (large_size, large) = (
        run_at_scale(case, setting, f) for f in (0, 1, 10)
    )
    input_growth = large_size / usual_size
    most_growth = input_growth * GROWTH_ALLOWANCE
    # A virtual machine pays for memory when it first uses it, which makes even cp's first large write slow.
    for _ in range(2):
        if large.seconds > usual.seconds * most_growth:
            large = run_at_scale(case, setting, 10)[1]
    growth = large.seconds / usual.seconds
    is_good = growth <= most_growth and large.memory <= usual.memory * most_growth
    print(f"{name:26}{small} |{usual} |{large} | {growth:4.1f}x for {input_growth:.1f}x: {verdict(is_good)}")
    return is_good


def run_all(names: list[str], setting: Setting, runs: int) -> list[str]:
    """Gives the names of those that fell short."""
    short = []
    for name in names:
        if name == next(name for name in [*names, ""] if name in CASES or not name):
            print(f"{'':26}{'1 kB':>21} |{'usual size':>21} |{'ten times':>21} | growth")
        try:
            if name in JOBS:
                is_good = run_job(name, JOBS[name](setting), setting.work, runs)
            elif name in WINDOWS:
                is_good = run_window(WINDOWS[name], setting)
            else:
                is_good = run_case(name, CASES[name], setting)
        except RunFailed as failure:
            print(f"  FAILED {name}: {failure}")
            is_good = False
        sys.stdout.flush()
        for output in setting.work.glob("*.*"):
            output.unlink()
        short += [] if is_good else [name]
    return short


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument(
        "jobs",
        nargs="*",
        metavar="JOB",
        help="names, their beginnings or patterns; by default all but shape-*",
    )
    parser.add_argument("--list", action="store_true", help="name the jobs")
    parser.add_argument(
        "--generate", action="store_true", help="only generate the five inputs, and print their paths"
    )
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each program (default: 3)")
    parser.add_argument(
        "--scale", type=float, default=1, help="size of the inputs; the targets are for 1, the default"
    )
    parser.add_argument("--inputs", type=Path, required=True, help="folder that keeps the inputs")
    parser.add_argument("--programs", type=Path, help="folder with protoglass, pglass and the two drivers")
    parser.add_argument("--peers", type=Path, help="build folder of tests/bench/peers")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.scale <= 0:
        parser.error("--runs and --scale must be above 0")
    for pattern in arguments.jobs:
        if not chosen([pattern]):
            parser.error(f'no job is named "{pattern}"; see --list')
    return arguments


def chosen(patterns: list[str]) -> list[str]:
    return [name for name in NAMES if any(fnmatch(name, pattern + "*") for pattern in patterns)]


def main() -> int:
    arguments = parse_arguments()
    inputs = Inputs(arguments.inputs, arguments.scale)
    if arguments.list or arguments.generate:
        print(*(NAMES if arguments.list else map(inputs.path, FIVE_INPUTS)), sep="\n")
        return 0
    print(
        f"Medians of {arguments.runs} runs on {len(os.sched_getaffinity(0))} cores, and peak private memory."
    )
    print("A ratio is the peer's time over ours.")
    inputs.folder.mkdir(parents=True, exist_ok=True)
    # Beside the inputs rather than in /tmp, which may be memory.
    with tempfile.TemporaryDirectory(dir=inputs.folder) as work, private_desktop(Path(work)):
        setting = Setting(arguments.programs, arguments.peers, Path(work), inputs)
        short = run_all(chosen(arguments.jobs) or chosen([*JOBS, "window-"]), setting, arguments.runs)
    print(f"Fell short: {', '.join(short)}" if short else "Everything is on target.")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
