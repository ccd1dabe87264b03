"""Generates the timing inputs. They are written piece by piece, so any size fits in memory."""

import gzip
import random
import struct
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import google_crc32c

# Part of each cached file's name. Raise it when a generator changes.
VERSION = 1

Pieces = Iterator[bytes]


def varint(number: int) -> bytes:
    out = bytearray()
    while number > 0x7F:
        out.append(number & 0x7F | 0x80)
        number >>= 7
    out.append(number)
    return bytes(out)


def head(field: int, size: int) -> bytes:
    return varint(field << 3 | 2) + varint(size)


def nested(field: int, *parts: bytes) -> bytes:
    payload = b"".join(parts)
    return head(field, len(payload)) + payload


def integer(field: int, number: int) -> bytes:
    return varint(field << 3) + varint(number)


def entry(field: int, key: str, value: bytes) -> bytes:
    return nested(field, nested(1, key.encode()), nested(2, value))


def shape(*sizes: int) -> bytes:
    return b"".join(nested(2, integer(1, size)) for size in sizes)


def text_block(name: str, *lines: str) -> str:
    return f"{name} {{\n" + "".join(f"  {line}\n" for line in "\n".join(lines).split("\n")) + "}"


def text_attr(key: str, *value: str) -> str:
    return text_block("attr", f'key: "{key}"', text_block("value", *value))


# Each attribute in binary and in text.
ATTRIBUTES = [
    (entry(5, "T", integer(6, 1)), text_attr("T", "type: DT_FLOAT")),
    (entry(5, "data_format", nested(2, b"NHWC")), text_attr("data_format", 's: "NHWC"')),
    (
        entry(5, "strides", nested(1, nested(3, bytes([1, 2, 2, 1])))),
        text_attr("strides", text_block("list", "i: 1", "i: 2", "i: 2", "i: 1")),
    ),
    (
        entry(5, "shape", nested(7, shape(224, 64))),
        text_attr("shape", text_block("shape", *(text_block("dim", f"size: {size}") for size in (224, 64)))),
    ),
]
OPS = ["Relu", "BiasAdd", "Conv2D", "MaxPool", "AddV2"]


def node_name(index: int) -> str:
    return f"model/tower_0/block_{index // 100}/unit_{index}/{OPS[index % 5]}"


def node_inputs(index: int) -> list[str]:
    return [node_name(earlier) for earlier in (index - 1, index - 2)[: 1 + (index % 4 > 0)] if earlier >= 0]


def graph(count: int) -> Pieces:
    attributes = [b"".join(binary for binary, _ in ATTRIBUTES[:n]) for n in (2, 3, 4)]
    for i in range(count):
        inputs = (nested(3, name.encode()) for name in node_inputs(i))
        yield nested(
            1, nested(1, node_name(i).encode()), nested(2, OPS[i % 5].encode()), *inputs, attributes[i % 3]
        )


def text(count: int) -> Pieces:
    for i in range(count):
        inputs = (f'input: "{name}"' for name in node_inputs(i))
        attributes = (spelt for _, spelt in ATTRIBUTES[: 3 + (i % 4 > 0)])
        lines = (f'name: "{node_name(i)}"', f'op: "{OPS[i % 5]}"', *inputs, *attributes)
        yield (text_block("node", *lines) + "\n").encode()


def weights(count: int) -> Pieces:
    source = random.Random(1)
    values = struct.pack(f"<{1 << 20}f", *(source.gauss(0, 0.05) for _ in range(1 << 20)))
    for i in range(count):
        turn = 4 * (i * 4099 % (1 << 20))
        tensor = nested(
            8, integer(1, 1), nested(2, shape(1024, 1024)), nested(4, values[turn:], values[:turn])
        )
        name = f"dense_{i}/kernel".encode()
        yield nested(
            1,
            nested(1, name),
            nested(2, b"Const"),
            entry(5, "dtype", integer(6, 1)),
            entry(5, "value", tensor),
        )


def masked_crc(data: bytes) -> bytes:
    crc = google_crc32c.value(data)
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def records(count: int) -> Pieces:
    source = random.Random(2)
    embeddings = [
        entry(
            1, "embedding", nested(2, nested(1, struct.pack("<26f", *(source.random() for _ in range(26)))))
        )
        for _ in range(997)
    ]
    labels = [entry(1, "label", nested(3, nested(1, varint(label)))) for label in range(1000)]
    for i in range(count):
        name = entry(1, "file", nested(1, nested(1, f"images/train/{i:022}.jpg".encode())))
        payload = nested(1, embeddings[i % 997], name, labels[i * 7 % 1000])
        length = struct.pack("<Q", len(payload))
        yield length + masked_crc(length) + payload + masked_crc(payload)


def packed(count: int) -> Pieces:
    source = random.Random(3)
    numbers = [
        varint(source.getrandbits(source.choice((14, 21, 28, 28)))) for _ in range(min(count, 100_003))
    ]
    block = b"".join(numbers)
    blocks, rest = divmod(count, len(numbers))
    tail = b"".join(numbers[:rest])
    size = blocks * len(block) + len(tail)
    yield head(3, len(head(1, size)) + size) + head(1, size)
    yield from [block] * blocks
    yield tail


def wrapped(count: int) -> Pieces:
    """A SavedModel, where one submessage holds everything."""
    size = sum(map(len, graph(count)))
    tags = nested(1, nested(4, b"serve"))
    yield integer(1, 1) + head(2, len(tags) + len(head(2, size)) + size) + tags + head(2, size)
    yield from graph(count)


def deep(count: int) -> Pieces:
    """Nodes whose types nest to a depth of 100."""
    full_type = integer(1, 1000)
    for _ in range(98):
        full_type = integer(1, 1000) + nested(2, full_type)
    for i in range(count):
        yield nested(1, nested(1, node_name(i).encode()), nested(2, b"Identity"), nested(7, full_type))


def wide_map(count: int) -> Pieces:
    for i in range(count):
        yield entry(1, f"feature_{i}", nested(3, nested(1, varint(i))))


def joined(count: int) -> Pieces:
    """Graphs of a thousand nodes, one after the other, so that their `versions` merge."""
    for i, node in enumerate(graph(count)):
        yield node
        if i % 1000 == 0:
            yield nested(4, integer(1, 1882))


def one_line(count: int) -> Pieces:
    return (b" ".join(node.split()) + b" " for node in text(count))


@dataclass(frozen=True)
class Kind:
    pieces: Callable[[int], Pieces]
    usual_count: int
    kilobyte_count: int
    suffix: str


KINDS = {
    "graph": Kind(graph, 1_000_000, 6, ".pb"),
    "weights": Kind(weights, 250, 1, ".pb"),
    "text": Kind(text, 200_000, 2, ".pbtxt"),
    "records": Kind(records, 2_000_000, 5, ".tfrecord"),
    "packed": Kind(packed, 20_000_000, 300, ".pb"),
    "wrapped": Kind(wrapped, 1_000_000, 6, ".pb"),
    "deep": Kind(deep, 100_000, 2, ".pb"),
    "map": Kind(wide_map, 1_000_000, 40, ".pb"),
    "one-line": Kind(one_line, 27_000, 3, ".pbtxt"),
    "joined": Kind(joined, 1_000_000, 6, ".pb"),
    "gzip": Kind(records, 500_000, 5, ".tfrecord.gz"),
}


@dataclass(frozen=True)
class Inputs:
    """The inputs at one scale, each generated when it is first needed. Scale 0 is about 1 kB."""

    folder: Path
    scale: float

    def count(self, kind: str) -> int:
        return max(KINDS[kind].kilobyte_count, round(KINDS[kind].usual_count * self.scale))

    def path(self, kind: str) -> str:
        path = self.folder / f"{kind}-{self.count(kind)}-v{VERSION}{KINDS[kind].suffix}"
        if not path.exists():
            print(f"Generating {path}", file=sys.stderr)
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".partial")
            with (
                gzip.open(partial, "wb", compresslevel=6)
                if path.suffix == ".gz"
                else open(partial, "wb") as file
            ):
                file.writelines(KINDS[kind].pieces(self.count(kind)))
            partial.rename(path)
        return str(path)
