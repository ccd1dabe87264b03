"""Checks tensors and renames against the onnx package: python check_onnx.py PGLASS"""

from __future__ import annotations

import io
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from harness import CORPUS, PROJECT, pglass, run
from onnx import helper, numpy_helper
from onnx.reference import ReferenceEvaluator


def assert_same(file: Path, path: str, tensor: Any, message_type: str) -> None:
    ours = np.load(io.BytesIO(pglass("tensor", file, path, "--to", "npy", "--type", message_type)))
    theirs = numpy_helper.to_array(tensor, str(file.parent))
    if ours.dtype.kind == "S":
        ours = np.char.decode(ours)
    assert ours.shape == theirs.shape
    np.testing.assert_array_equal(ours, theirs.astype(ours.dtype), err_msg=f"{file} {path}")


def corpus_tensors(_: Path) -> str:
    count = 0
    for file in sorted(CORPUS.glob("onnx-tensor/*/*.pb")):
        is_sequence = file.parent.name == "onnx-sequence"
        message = (onnx.SequenceProto if is_sequence else onnx.TensorProto).FromString(file.read_bytes())
        for index, tensor in enumerate(message.tensor_values if is_sequence else [message]):
            path = f"tensor_values[{index}]" if is_sequence else "."
            assert_same(file, path, tensor, message.DESCRIPTOR.full_name)
            count += 1
    for file in sorted(CORPUS.glob("onnx-model/*/*.onnx")):
        for index, tensor in enumerate(onnx.load(file).graph.initializer):
            assert_same(file, f"graph.initializer[{index}]", tensor, "onnx.ModelProto")
            count += 1
    return f"{count} tensors match" if count else "skipped, as there is no corpus"


def every_type(folder: Path) -> str:
    """Every code of the narrow types, and random bits of the wide ones."""
    file = folder / "tensor.pb"
    random = np.random.default_rng(1)
    types = [number for number in helper.get_all_tensor_dtypes() if number != onnx.TensorProto.STRING]
    for number in types:
        dtype = helper.tensor_dtype_to_np_dtype(number)
        codes = np.concatenate([np.arange(256), random.integers(0, 256, 256)]).astype(np.uint8)
        codes %= 2 if number == onnx.TensorProto.BOOL else np.uint8(255)
        raw = numpy_helper.from_array(codes.view(dtype)[:-1].reshape(1, -1))
        finite = np.nan_to_num(numpy_helper.to_array(raw)[0, 1:8])
        for tensor in (raw, helper.make_tensor("typed", number, finite.shape, finite)):
            file.write_bytes(tensor.SerializeToString())
            assert_same(file, ".", tensor, "onnx.TensorProto")
    return f"{len(types)} types match, raw and typed"


def branching_model() -> Any:
    def value(name: str, kind: int = onnx.TensorProto.FLOAT) -> Any:
        return helper.make_tensor_value_info(name, kind, [2] if kind == onnx.TensorProto.FLOAT else [])

    def branch(op: str) -> Any:
        return helper.make_graph([helper.make_node(op, ["sum", "w"], [op])], op, [], [value(op)])

    nodes = [
        helper.make_node("Add", ["x", "w"], ["sum"]),
        helper.make_node("If", ["flag"], ["y"], then_branch=branch("Mul"), else_branch=branch("Sub")),
    ]
    weight = numpy_helper.from_array(np.array([2, 3], np.float32), "w")
    inputs = [value("x"), value("flag", onnx.TensorProto.BOOL)]
    return helper.make_model(
        helper.make_graph(nodes, "g", inputs, [value("y")], [weight], value_info=[value("sum")])
    )


def renamed_values(folder: Path) -> str:
    file = folder / "model.onnx"
    onnx.save(branching_model(), file)
    renames = {
        "graph.node[0].output[0]": "total",
        "graph.initializer[0].name": "bias",
        "graph.input[0].name": "data",
        "graph.output[0].name": "result",
    }
    pglass("set", file, *(word for pair in renames.items() for word in pair), "--in-place")
    onnx.checker.check_model(file, full_check=True)
    feeds = {"data": np.array([1, 1], np.float32), "flag": np.array(True)}
    np.testing.assert_array_equal(ReferenceEvaluator(str(file)).run(["result"], feeds), [[6, 12]])
    return "the model checks and computes the same"


def training_and_functions(folder: Path) -> str:
    file = folder / "model.onnx"
    renames = (
        "graph.initializer[0].name",
        "weight",
        "graph.output[0].name",
        "out",
        "functions[0].name",
        "Times",
    )
    pglass("set", PROJECT / "tests/data/models/training.onnx", *renames, "-o", file)
    onnx.checker.check_model(file, full_check=True)
    model = onnx.load(file)
    training = model.training_info[0]
    # A training step is the main graph followed by the algorithm.
    for field in ("node", "initializer", "output"):
        getattr(model.graph, field).extend(getattr(training.algorithm, field))
    binding = training.update_binding[0]
    assert binding.key == model.graph.initializer[0].name
    results = ReferenceEvaluator(model).run(["out", binding.value], {"x": np.ones(2, np.float32)})
    np.testing.assert_array_equal(results, [[2, 3], [-2, -6]])
    return "the model checks, and a training step computes the same"


def external_data(folder: Path) -> str:
    file = folder / "model.onnx"
    onnx.save(branching_model(), file, save_as_external_data=True, location="weights.bin", size_threshold=0)
    tensor = onnx.load(file, load_external_data=False).graph.initializer[0]
    assert tensor.external_data
    assert_same(file, "graph.initializer[0]", tensor, "onnx.ModelProto")
    return "matches"


if __name__ == "__main__":
    run(corpus_tensors, every_type, renamed_values, training_and_functions, external_data)
