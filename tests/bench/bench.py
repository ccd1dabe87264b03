"""Times Protoglass beside its peers, in one run. Exits with 1 if a target is missed or an output differs."""

import argparse
import os
import statistics
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from growth import HEADING, count_case, time_case
from inputs import Inputs
from jobs import FIVE_INPUTS, JOBS, Job, Setting
from measure import Contender, Figure, RunFailed, memory_allowance, private_desktop, run, verdict
from responsiveness import run_window, run_window_at_three_sizes
from shapes import CASES, SHAPES

WINDOWS = {f"window-{name}": name for name in FIVE_INPUTS}
SHAPE_WINDOWS = {f"shape-window-{name}": name for name in ("graph", *SHAPES)}
NAMES = [*JOBS, *WINDOWS, *SHAPE_WINDOWS, *CASES]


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


def run_one(name: str, setting: Setting, arguments: argparse.Namespace) -> bool:
    if name in JOBS:
        return run_job(name, JOBS[name](setting), setting.work, arguments.runs)
    if name in WINDOWS:
        return run_window(WINDOWS[name], setting)
    if name in SHAPE_WINDOWS:
        return run_window_at_three_sizes(SHAPE_WINDOWS[name], setting, arguments.runs)
    if arguments.instructions:
        return count_case(name, CASES[name], setting)
    return time_case(name, CASES[name], setting, arguments.runs)


def run_all(names: list[str], setting: Setting, arguments: argparse.Namespace) -> list[str]:
    """Gives the names of those that fell short."""
    short = []
    first_case = next((name for name in names if name in CASES), None)
    for name in names:
        if name == first_case and not arguments.instructions:
            print(HEADING)
        try:
            is_good = run_one(name, setting, arguments)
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
    parser.add_argument(
        "--instructions",
        action="store_true",
        help="count the instructions of the shape jobs that have no window, under Valgrind",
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
    if not names_to_run(arguments):
        parser.error("--instructions takes only the shape jobs that have no window")
    return arguments


def chosen(patterns: list[str]) -> list[str]:
    return [name for name in NAMES if any(fnmatch(name, pattern + "*") for pattern in patterns)]


def names_to_run(arguments: argparse.Namespace) -> list[str]:
    if not arguments.instructions:
        return chosen(arguments.jobs or [*JOBS, "window-"])
    return [name for name in chosen(arguments.jobs or [""]) if name in CASES and not name.endswith("-open")]


def main() -> int:
    arguments = parse_arguments()
    inputs = Inputs(arguments.inputs, arguments.scale)
    if arguments.list or arguments.generate:
        print(*(NAMES if arguments.list else map(inputs.path, FIVE_INPUTS)), sep="\n")
        return 0
    if not arguments.instructions:
        cores = len(os.sched_getaffinity(0))
        print(f"Medians of {arguments.runs} runs on {cores} cores, and peak private memory.")
        print("A ratio is the peer's time over ours.")
    inputs.folder.mkdir(parents=True, exist_ok=True)
    # Beside the inputs rather than in /tmp, which may be memory.
    with tempfile.TemporaryDirectory(dir=inputs.folder) as work, private_desktop(Path(work)):
        setting = Setting(arguments.programs, arguments.peers, Path(work), inputs)
        short = run_all(names_to_run(arguments), setting, arguments)
    print(f"Fell short: {', '.join(short)}" if short else "Everything is on target.")
    return 1 if short else 0


if __name__ == "__main__":
    sys.exit(main())
