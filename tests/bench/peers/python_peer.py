"""The benchmark's jobs, done with Python protobuf. Usage: python_peer.py SCHEMAS JOB FILE [ARGUMENT...]"""

import os
import struct
import sys
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, message_factory


def parse_records(data: bytes, example: Any) -> None:
    at = 0
    while at < len(data):
        (size,) = struct.unpack_from("<Q", data, at)
        example.ParseFromString(data[at + 12 : at + 12 + size])
        at += size + 16


def save_durably(data: bytes, path: str) -> None:
    with open(path, "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def main(schemas: str, job: str, path: str, *arguments: str) -> None:
    files = descriptor_pb2.FileDescriptorSet.FromString(Path(schemas).read_bytes()).file
    types = message_factory.GetMessages(files)
    if job == "records":
        return parse_records(Path(path).read_bytes(), types["tensorflow.Example"]())
    graph = types["tensorflow.GraphDef"].FromString(Path(path).read_bytes())
    if job == "last-name":
        print(graph.node[-1].name)
    elif job == "find":
        print(*(f"node[{i}].name" for i, node in enumerate(graph.node) if arguments[0] in node.name))
    elif job == "rename":
        graph.node[len(graph.node) // 2].name = arguments[0]
        save_durably(graph.SerializeToString(), arguments[1])
    sys.stdout.flush()
    os._exit(0)  # Freeing the message would only add to the peer's time.


if __name__ == "__main__":
    main(*sys.argv[1:])
