"""Other features, on other shapes of data. With no peers, each is timed at three sizes to see it grow."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from jobs import Setting
from measure import Contender


@dataclass(frozen=True)
class Shape:
    kind: str
    # A string, or for the map a number, near the end.
    last: str
    options: tuple[str, ...] = ()
    other_encoding: str | None = "text"


SHAPES = {
    "wrapped": Shape("wrapped", "meta_graphs[0].graph_def.node[-1].name"),
    "deep": Shape("deep", "node[-1].name"),
    "map": Shape("map", 'feature["feature_39"].int64_list.value[0]', ("--type", "tensorflow.Features")),
    "one-line": Shape("one-line", "node[-1].name", other_encoding="binary"),
    "joined": Shape("joined", "node[-1].name"),
    "gzip": Shape("gzip", '[-1].features.feature["file"].bytes_list.value[0]', other_encoding="json"),
    "schemaless": Shape("graph", "1[-1].1", ("--type", "none"), other_encoding=None),
    "packed": Shape("packed", "int64_list.value[-1]", ("--type", "tensorflow.CollectionDef")),
}

# Gives the input's path and what to run on it.
Case = Callable[[Setting], tuple[str, Contender]]


def on_shape(shape: Shape, feature: str, s: Setting) -> tuple[str, Contender]:
    path, saved = s.inputs.path(shape.kind), s.work / "saved"
    if feature == "open":
        return path, s.window(path, "indexed", *shape.options)
    arguments = {
        "get": [shape.last],
        "set": [shape.last, "12345", "-o", str(saved)],
        "check": [],
        "find": ["no such text"],
        "convert": ["--to", str(shape.other_encoding)],
    }[feature]
    ours = s.pglass(feature, path, *arguments, *shape.options, writes=saved)
    return path, replace(ours, statuses=(1,) if feature == "find" else (0,))


def driven(kind: str, feature: str, s: Setting) -> tuple[str, Contender]:
    """What only the window offers, through a small program on the same core."""
    path, saved = s.inputs.path(kind), s.work / "saved"
    return path, Contender(
        "core", [str(s.programs / "bench_driver"), feature, path, str(saved)], writes=saved
    )


def two_paths(s: Setting) -> tuple[str, Contender]:
    path, saved = s.inputs.path("graph"), s.work / "saved"
    changes = ("node.device", "/cpu:0", "node.op", "Other")
    return path, s.pglass("set", path, *changes, "-o", str(saved), writes=saved)


def diff(s: Setting) -> tuple[str, Contender]:
    shorter = replace(s.inputs, scale=s.inputs.scale * 0.99)
    path = s.inputs.path("graph")
    return path, replace(s.pglass("diff", path, shorter.path("graph")), statuses=(0, 1))


def table(s: Setting) -> tuple[str, Contender]:
    path = s.inputs.path("graph")
    return path, s.pglass("table", path, "node")


CASES: dict[str, Case] = {
    **{
        f"shape-{name}-{feature}": partial(on_shape, shape, feature)
        for name, shape in SHAPES.items()
        for feature in ("open", "get", "set", "check", "find", "convert")
        if feature != "convert" or shape.other_encoding
    },
    **{
        f"shape-graph-{feature}": partial(driven, "graph", feature)
        for feature in ("edits", "sort", "replace", "rename", "follow")
    },
    **{f"shape-map-{feature}": partial(driven, "map", feature) for feature in ("keys", "rekey")},
    "shape-graph-paths": two_paths,
    "shape-graph-diff": diff,
    "shape-graph-table": table,
}
