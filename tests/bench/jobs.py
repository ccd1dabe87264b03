"""The jobs that have a target: what we run, what the peers run, and how to tell that the results agree."""

import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from inputs import Inputs, node_name
from measure import Contender

GRAPH = "tensorflow.GraphDef"
FIVE_INPUTS = ("graph", "weights", "text", "records", "packed")


@dataclass(frozen=True)
class Setting:
    programs: Path
    peers: Path
    work: Path
    inputs: Inputs

    @property
    def schemas(self) -> str:
        return str(self.peers / "schemas.binpb")

    def pglass(self, *arguments: str, writes: Path | None = None) -> Contender:
        return Contender("pglass", [str(self.programs / "pglass"), *arguments], writes=writes)

    def window(self, path: str, until: str, *options: str) -> Contender:
        return Contender("protoglass", [str(self.programs / "protoglass"), path, *options], until=until)

    def cpp(self, *arguments: str, name: str = "generated C++", target: float | None = None) -> Contender:
        return Contender(name, [str(self.peers / "cpp_peer"), *arguments], target)

    def python(self, *arguments: str, target: float | None = None) -> Contender:
        script = str(Path(__file__).parent / "peers" / "python_peer.py")
        return Contender("Python", [sys.executable, script, self.schemas, *arguments], target)

    def protoc(self, direction: str, path: str, target: float) -> Contender:
        command = ["protoc", f"--descriptor_set_in={self.schemas}", f"--{direction}={GRAPH}"]
        return Contender("protoc", ["sh", "-c", 'exec "$@" <"$0"', path, *command], target)

    def same_graph(self, ours: Path, theirs: Path, old_name: str = "", new_name: str = "") -> bool:
        return (
            subprocess.run(self.cpp("same", str(ours), str(theirs), old_name, new_name).command).returncode
            == 0
        )


@dataclass(frozen=True)
class Job:
    input: str
    ours: Contender
    peers: list[Contender]
    # Given our output and a peer's. Without it, to agree is to accept the input.
    agree: Callable[[Path, Path], bool] | None = None
    suffix: str = ".pb"
    most_seconds: float | None = None
    # Whether meeting one of the peers' targets is enough.
    any_target: bool = False


def type_options(kind: str) -> list[str]:
    """One packed list fits several types, and with none its numbers would never be read."""
    return ["--type", "tensorflow.CollectionDef"] if kind == "packed" else []


def launch_small(s: Setting) -> Job:
    path = replace(s.inputs, scale=0).path("graph")
    empty = Contender("empty Qt window", [str(s.peers / "empty_window")], 1 / 3, until="first paint")
    return Job(path, s.window(path, "first paint"), [empty])


def launch(kind: str, s: Setting) -> Job:
    path = s.inputs.path(kind)
    peers = [replace(launch_small(s).ours, name="ourselves on 1 kB", target=1 / 1.5)]
    if kind in ("graph", "weights"):
        peers += [
            s.cpp("generated", path, target=6),
            s.cpp("dynamic", path, name="DynamicMessage"),
            s.python("parse", path),
        ]
    return Job(path, s.window(path, "first paint", *type_options(kind)), peers)


def index(kind: str, s: Setting) -> Job:
    path = s.inputs.path(kind)
    return Job(
        path, s.window(path, "indexed", *type_options(kind)), [], most_seconds=0.3 if kind == "graph" else 1
    )


def get(s: Setting) -> Job:
    path = s.inputs.path("graph")
    peers = [s.python("last-name", path, target=8), s.cpp("last-name", path)]
    return Job(
        path, s.pglass("get", path, "node[-1].name"), peers, lambda a, b: a.read_bytes() == b.read_bytes()
    )


def check(options: list[str], target: float, s: Setting) -> Job:
    path = s.inputs.path("graph")
    return Job(
        path,
        s.pglass("check", path, *options),
        [s.python("parse", path, target=target), s.cpp("generated", path)],
    )


def check_records(s: Setting) -> Job:
    path = s.inputs.path("records")
    return Job(path, s.pglass("check", path), [s.python("records", path, target=5)])


def find(s: Setting) -> Job:
    def agree(ours: Path, theirs: Path) -> bool:
        paths = theirs.read_text().split()
        return bool(paths) and all(path in ours.read_text() for path in paths)

    path, name = s.inputs.path("graph"), node_name(s.inputs.count("graph") * 3 // 4)
    return Job(path, s.pglass("find", path, name), [s.python("find", path, name, target=8)], agree)


def save(kind: str, s: Setting) -> Job:
    path, middle = s.inputs.path(kind), s.inputs.count(kind) // 2
    ours, python, cpp, copy = (s.work / f"saved-{who}.pb" for who in ("ours", "python", "cpp", "copy"))
    peers = [
        replace(s.python("rename", path, "renamed", str(python), target=8), writes=python),
        replace(s.cpp("rename", path, "renamed", str(cpp)), writes=cpp),
        Contender(
            "cp + sync", ["sh", "-c", 'cp "$0" "$1" && sync "$1"', path, str(copy)], 1 / 1.5, writes=copy
        ),
    ]
    edit = s.pglass("set", path, f"node[{middle}].name", "renamed", "-o", str(ours), writes=ours)
    return Job(
        path,
        edit,
        peers,
        lambda a, b: b == copy or s.same_graph(a, b, node_name(middle), "renamed"),
        any_target=True,
    )


def bulk(command: str, s: Setting) -> Job:
    """A tenth of the nodes pass the test."""
    path, saved = s.inputs.path("graph"), s.work / "saved.pb"
    matches = 'node[op="Conv2D" and name~"[0-4]/Conv2D$"].attr["T"]'
    arguments = [matches] if command == "delete" else [f"{matches}.type", "DT_HALF"]
    return Job(path, s.pglass(command, path, *arguments, "-o", str(saved), writes=saved), [], most_seconds=1)


def to_text(s: Setting) -> Job:
    path = s.inputs.path("graph")
    return Job(
        path, s.pglass("convert", path, "--to", "text"), [s.protoc("decode", path, 5)], s.same_graph, ".pbtxt"
    )


def to_binary(s: Setting) -> Job:
    path = s.inputs.path("text")
    return Job(path, s.pglass("convert", path, "--to", "binary"), [s.protoc("encode", path, 5)], s.same_graph)


def to_json(s: Setting) -> Job:
    path = s.inputs.path("graph")
    buf = [
        "buf",
        "convert",
        s.schemas,
        "--type",
        GRAPH,
        "--from",
        f"{path}#format=binpb",
        "--to",
        "-#format=json",
    ]
    peers = [s.cpp("json", path, name="libprotobuf's converter", target=1), Contender("buf", buf, 4)]
    return Job(path, s.pglass("convert", path, "--to", "json"), peers, s.same_graph, ".json")


JOBS: dict[str, Callable[[Setting], Job]] = {
    "launch-1kb": launch_small,
    **{f"launch-{kind}": partial(launch, kind) for kind in FIVE_INPUTS},
    **{f"index-{kind}": partial(index, kind) for kind in FIVE_INPUTS},
    "get": get,
    "check-syntax": partial(check, ["--syntax-only"], 4),
    "check-lenses": partial(check, [], 2),
    "check-records": check_records,
    "find": find,
    "save-graph": partial(save, "graph"),
    "save-weights": partial(save, "weights"),
    "bulk-delete": partial(bulk, "delete"),
    "bulk-set": partial(bulk, "set"),
    "to-text": to_text,
    "to-binary": to_binary,
    "to-json": to_json,
}
