"""Frame times, stalls and memory of the real window on each input, as window_driver.cpp measures them."""

import os
import shutil
import subprocess
from dataclasses import dataclass

from jobs import GRAPH, Setting
from measure import RunFailed, memory_allowance, verdict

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
WRAPPED_NODES = "meta_graphs[0].graph_def.node"
SCRIPTS = {
    "graph": NODES,
    "weights": Script(GRAPH, "node", "node[{}].op", 'name~"7"', "dense_77"),
    "text": NODES,
    "records": Script(
        "tensorflow.Example",
        "",
        '[{}].features.feature["label"].int64_list.value[0]',
        'features.feature["label"]=3',
        "01234567.jpg",
    ),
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
}


def report_frame(name: str, median: float, worst: float) -> bool:
    is_met = median <= MOST_FRAME and worst <= MOST_STALL
    print(f"  {name:24}{median * 1e3:7.1f} ms, at worst {worst * 1e3:5.1f} ms: {verdict(is_met)}")
    return is_met


def report_job(name: str, seconds: float, stall: float, memory: float, most_memory: float) -> bool:
    print(
        f"  {name:24}{seconds:8.3f} s, stalls {stall * 1e3:5.1f} ms: {verdict(stall <= MOST_STALL)},"
        f" {memory / 1e6:4.0f} of {most_memory / 1e6:.0f} MB: {verdict(memory <= most_memory)}"
    )
    return stall <= MOST_STALL and memory <= most_memory


def run_window(kind: str, s: Setting) -> bool:
    script, path, rows = SCRIPTS[kind], s.inputs.path(kind), s.inputs.count(kind)
    print(f"window on {kind} ({os.path.getsize(path) / 1e6:.3g} MB)")
    copy = shutil.copy(path, s.work)
    os.sync()
    ends = (script.list + end.format(rows - 1) for end in script.ends)
    arguments = [copy, script.type, *ends, script.value.format(rows // 2), script.filter, script.search]
    driver = subprocess.run([s.programs / "bench_window", *arguments], capture_output=True, text=True)
    is_good, most_memory = True, memory_allowance(path)
    for name, what, *figures in map(str.split, driver.stdout.splitlines()):
        most_memory += BYTES_PER_ROW * rows if name == "sort" else 0
        numbers = [float(figure) for figure in figures]
        if what == "frame":
            is_good &= report_frame(name, numbers[0], numbers[1])
        else:
            is_good &= report_job(name, numbers[0], numbers[1], numbers[2], most_memory)
    if driver.returncode != 0:
        raise RunFailed(driver.stderr.strip()[-300:])
    return is_good
