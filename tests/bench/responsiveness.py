"""Frame times, stalls and memory of the real window on each input, as window_driver.cpp measures them."""

import os
import shutil
import subprocess
import time
from dataclasses import dataclass

from growth import HEADING, Growth, first_good, scaled, warm_cache
from jobs import GRAPH, Setting
from measure import Figure, RunFailed, memory_allowance, verdict
from shapes import SHAPES

MOST_FRAME = 0.016
MOST_STALL = 0.050
BYTES_PER_ROW = 16


@dataclass(frozen=True)
class Script:
    type: str
    list: str
    # With {} for the index of the middle element.
    value: str
    filter: str
    search: str
    # From the list to its start and to its last element, with {} for the last index.
    ends: tuple[str, str] = ("[0]", "[-1]")


NODES = Script(GRAPH, "node", "node[{}].op", 'op="Conv2D"', "unit_12345/")
RECORDS = Script(
    "tensorflow.Example",
    "",
    '[{}].features.feature["label"].int64_list.value[0]',
    'features.feature["label"]=3',
    "01234567.jpg",
)
WRAPPED_NODES = "meta_graphs[0].graph_def.node"
SCRIPTS = {
    "graph": NODES,
    "weights": Script(GRAPH, "node", "node[{}].op", 'name~"7"', "dense_77"),
    "text": NODES,
    "records": RECORDS,
    "packed": Script(
        "tensorflow.CollectionDef", "int64_list.value", "int64_list.value[{}]", ".<100", "1234567"
    ),
    "wrapped": Script(
        "tensorflow.SavedModel", WRAPPED_NODES, WRAPPED_NODES + "[{}].op", NODES.filter, NODES.search
    ),
    "deep": Script(GRAPH, "node", "node[{}].op", 'name~"77"', NODES.search),
    "map": Script(
        "tensorflow.Features",
        "feature",
        'feature["feature_{}"].int64_list.value[0]',
        "value<100",
        "feature_12345",
        ("", '["feature_{}"]'),
    ),
    "one-line": NODES,
    "joined": NODES,
    "gzip": RECORDS,
    "schemaless": Script("none", "1", "1[{}].2", '2="Conv2D"', NODES.search),
}


@dataclass(frozen=True)
class Frame:
    seconds: float  # The median.
    stall: float  # The slowest.

    @property
    def is_good(self) -> bool:
        return self.seconds <= MOST_FRAME and self.stall <= MOST_STALL

    def __str__(self) -> str:
        return f"{self.seconds * 1e3:7.1f} ms, {self.stall * 1e3:5.1f} ms"


@dataclass(frozen=True)
class Task:
    figure: Figure
    stall: float
    most_memory: float

    @property
    def seconds(self) -> float:
        return self.figure.seconds

    @property
    def is_good(self) -> bool:
        return self.stall <= MOST_STALL and self.figure.memory <= self.most_memory

    def __str__(self) -> str:
        return f"{self.figure} of {self.most_memory / 1e6:.0f} MB, stalls {self.stall * 1e3:.0f} ms"


def input_of(name: str) -> str:
    return SHAPES[name].kind if name in SHAPES else name


def drive_window(name: str, s: Setting) -> dict[str, Frame | Task]:
    script, path, rows = SCRIPTS[name], s.inputs.path(input_of(name)), s.inputs.count(input_of(name))
    warm_cache(path)
    os.sync()
    start = time.perf_counter()
    copy = shutil.copy(path, s.work)
    os.sync()
    steps: dict[str, Frame | Task] = {}
    print(f"  cp and sync take {time.perf_counter() - start:.2f} s for {os.path.getsize(path) / 1e6:.3g} MB")
    ends = (script.list + end.format(rows - 1) for end in script.ends)
    arguments = [copy, script.type, *ends, script.value.format(rows // 2), script.filter, script.search]
    driver = subprocess.run([s.programs / "bench_window", *arguments], capture_output=True, text=True)
    os.unlink(copy)
    if driver.returncode != 0:
        raise RunFailed(driver.stderr.strip()[-300:])
    print(driver.stderr, end="")
    most_memory = memory_allowance(path)
    for step, what, *figures in map(str.split, driver.stdout.splitlines()):
        most_memory += BYTES_PER_ROW * rows if step == "sort" else 0
        if what == "frame":
            steps[step] = Frame(*map(float, figures))
        else:
            seconds, stall, memory = figures
            steps[step] = Task(Figure(float(seconds), int(memory)), float(stall), most_memory)
    return steps


def run_window(name: str, s: Setting) -> bool:
    print(f"window on {name} ({os.path.getsize(s.inputs.path(name)) / 1e6:.3g} MB)")
    steps = drive_window(name, s)
    for step, result in steps.items():
        print(f"  {step:24}{result}: {verdict(result.is_good)}")
    return all(result.is_good for result in steps.values())


def describe_growth(results: list[Frame | Task], of_input: float) -> tuple[str, bool]:
    """Gives whether the largest keeps pace with the input."""
    small, usual, large = results
    keeps_pace = large.stall <= max(MOST_STALL, usual.stall * of_input)
    if isinstance(small, Task) and isinstance(usual, Task) and isinstance(large, Task):
        growth = Growth(small.figure, usual.figure, large.figure, of_input)
        stalls = ", ".join(f"{task.stall * 1e3:.0f}" for task in results)
        return f"{growth}, stalls {stalls} ms: {verdict(keeps_pace)}", growth.is_good and keeps_pace
    keeps_pace &= large.seconds <= usual.seconds * of_input
    return " |".join(f"{result!s:>21}" for result in results) + f" | {verdict(keeps_pace)}", keeps_pace


def run_window_at_three_sizes(name: str, s: Setting, runs: int) -> bool:
    """The limits hold up to the usual size. Beyond it, everything has to keep pace with the input."""
    print(f"window on {name}")
    settings = [scaled(s, factor) for factor in (0, 1, 10)]
    small, usual = (drive_window(name, setting) for setting in settings[:2])
    of_input = Growth.between(*(setting.inputs.path(input_of(name)) for setting in settings[1:]))

    def describe(step: str, result: Frame | Task) -> tuple[str, bool]:
        return describe_growth([small[step], usual[step], result], of_input)

    large = first_good(runs, lambda: drive_window(name, settings[-1]), lambda *step: describe(*step)[1])
    print(HEADING)
    verdicts = []
    for step, result in large.items():
        line, keeps_pace = describe(step, result)
        keeps_limits = small[step].is_good and usual[step].is_good
        print(f"  {step:24}{line}, limits: {verdict(keeps_limits)}")
        verdicts += [keeps_pace, keeps_limits]
    return all(verdicts)
