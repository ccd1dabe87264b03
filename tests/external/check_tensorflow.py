"""Runs models that pglass has edited in real TensorFlow: python check_tensorflow.py PGLASS"""

from __future__ import annotations

import io
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf
from harness import CORPUS, SAMPLES, pglass, run
from tensorflow.core.protobuf import saved_model_pb2

tf1 = tf.compat.v1


def signature_path(name: str) -> str:
    return f'meta_graphs[0].signature_def["{name}"]'


def rename(model: Path, path: str, key: str) -> None:
    pglass("rename", model / "saved_model.pb", path, key, "--in-place")


def run_in_session(model: Path, name: str, feeds: dict[str, Any]) -> dict[str, Any]:
    with tf1.Session(graph=tf.Graph()) as session:
        signature = tf1.saved_model.load(session, ["serve"], str(model)).signature_def[name]
        fetches = {key: info.name for key, info in signature.outputs.items()}
        return dict(session.run(fetches, {signature.inputs[key].name: feeds[key] for key in feeds}))


def run_as_object(model: Path, name: str, feeds: dict[str, Any]) -> dict[str, Any]:
    loaded = tf.saved_model.load(str(model))
    results = loaded.signatures[name](**{key: tf.constant(value) for key, value in feeds.items()})
    return {key: value.numpy() for key, value in results.items()}


def assert_computes(model: Path, name: str, feeds: dict[str, Any], expected: dict[str, Any]) -> None:
    for load in (run_in_session, run_as_object):
        np.testing.assert_equal(load(model, name, feeds), expected, err_msg=load.__name__)


def rename_every_node(file: Path, graph: Any, path: str) -> int:
    """Also inside functions, all in one edit."""
    scopes = {f"{path}.node": graph.node}
    for index, function in enumerate(graph.library.function):
        scopes[f"{path}.library.function[{index}].node_def"] = function.node_def
    words = [
        word
        for scope, nodes in scopes.items()
        for index in range(len(nodes))
        for word in (f"{scope}[{index}].name", f"renamed/n{len(nodes) - index}")
    ]
    problems = len(pglass("check", file).splitlines())
    pglass("set", file, *words, "--in-place")
    assert len(pglass("check", file).splitlines()) == problems
    return len(words) // 2


def rename_model_nodes(model: Path) -> int:
    file = model / "saved_model.pb"
    graph = saved_model_pb2.SavedModel.FromString(file.read_bytes()).meta_graphs[0].graph_def
    return rename_every_node(file, graph, "meta_graphs[0].graph_def")


def constants(_: Path) -> str:
    file = SAMPLES / "constants.pb"
    nodes = tf1.GraphDef.FromString(file.read_bytes()).node
    for node in nodes:
        ours = np.load(io.BytesIO(pglass("tensor", file, f'node[name="{node.name}"]', "--to", "npy")))
        theirs = tf.make_ndarray(node.attr["value"].tensor)
        assert ours.shape == theirs.shape
        np.testing.assert_array_equal(ours, theirs.astype(ours.dtype), err_msg=node.name)
    return f"{len(nodes)} tensors match"


def weight_node_and_signature(folder: Path) -> str:
    model = folder / "model"
    with tf1.Session(graph=tf.Graph()) as session:
        x = tf1.placeholder(tf.float32, [2], name="x")
        bias = tf1.Variable([10.0, 20.0], name="bias")
        scaled = x * tf.constant(2.0, name="weight") + bias
        doubled = tf.while_loop(lambda i, _: i < 2, lambda i, v: (i + 1, v + v), (0, scaled))[1]
        session.run(tf1.global_variables_initializer())
        tf1.saved_model.simple_save(session, str(model), {"x": x}, {"y": doubled})
    weight = 'meta_graphs[0].graph_def.node[name="weight"].attr["value"].tensor.float_val[0]'
    pglass("set", model / "saved_model.pb", weight, "3", "--in-place")
    count = rename_model_nodes(model)
    rename(model, signature_path("serving_default") + '.outputs["y"]', "result")
    rename(model, signature_path("serving_default"), "predict")
    assert_computes(model, "predict", {"x": np.array([1, 2], np.float32)}, {"result": [52, 104]})
    return f"both loaders give the expected output, with {count} nodes renamed"


def reordered_keys(folder: Path) -> str:
    model = Path(shutil.copytree(SAMPLES / "two_outputs", folder / "model"))
    a, b = np.float32(3), np.float32(100)
    before = run_as_object(model, "serving_default", {"a": a, "b": b})
    assert before["doubled"] != before["shifted"]
    signature = signature_path("serving_default")

    rename(model, signature + '.outputs["doubled"]', "twice")
    expected = {"twice": before["doubled"], "shifted": before["shifted"]}
    assert_computes(model, "serving_default", {"a": a, "b": b}, expected)

    rename(model, signature + '.inputs["a"]', "Zed")
    assert_computes(model, "serving_default", {"Zed": a, "b": b}, expected)
    rename(model, signature + '.inputs["Zed"]', "z")
    rename(model, signature, "predict")
    rename_model_nodes(model)
    assert_computes(model, "predict", {"z": a, "b": b}, expected)

    loaded = tf.saved_model.load(str(model))
    tf.saved_model.save(loaded, str(folder / "again"), signatures=loaded.signatures)
    assert_computes(folder / "again", "predict", {"z": a, "b": b}, expected)
    return "the same numbers under the new names, also when saved again"


def inputs_of_several_types(folder: Path) -> str:
    module = tf.Module()
    specs = [
        tf.TensorSpec([2], tf.float32, "a"),
        tf.TensorSpec([], tf.int32, "b"),
        tf.TensorSpec([], tf.string, "c"),
    ]
    module.f = tf.function(lambda a, b, c: {"p": a * 2, "q": b + 1, "r": c + "!"}, input_signature=specs)
    model = folder / "model"
    tf.saved_model.save(module, str(model), signatures=module.f)
    pglass("convert", model / "saved_model.pb", "--to", "text", "-o", folder / "text.pbtxt")
    for side, old, new in (("inputs", "a", "z"), ("outputs", "r", "first")):
        pglass(
            "rename",
            folder / "text.pbtxt",
            f'{signature_path("serving_default")}.{side}["{old}"]',
            new,
            "--in-place",
        )
    pglass("convert", folder / "text.pbtxt", "--to", "binary", "-o", model / "saved_model.pb")
    feeds = {"z": np.array([1, 2], np.float32), "b": np.int32(4), "c": b"hi"}
    assert_computes(model, "serving_default", feeds, {"p": [2, 4], "q": 5, "first": b"hi!"})
    return "the same results, edited as text"


def keras_model(folder: Path) -> str:
    model = Path(shutil.copytree(SAMPLES / "keras_saved_model", folder / "model"))
    image = np.linspace(0, 1, 64, dtype=np.float32).reshape(1, 8, 8, 1)
    before = run_as_object(model, "serving_default", {"input_1": image})
    rename(model, signature_path("serving_default") + '.inputs["input_1"]', "image")
    count = rename_model_nodes(model)
    assert_computes(model, "serving_default", {"image": image}, before)
    return f"the same scores, with {count} nodes renamed"


def old_meta_graphs(folder: Path) -> str:
    """Importing one resolves every name in its collections."""
    files = [SAMPLES / "model.ckpt.meta", *sorted(CORPUS.glob("tf-metagraph/*/*.meta"))]
    imported = 0
    for source in files:
        file = Path(shutil.copy(source, folder / "model.meta"))
        file.chmod(0o644)
        try:
            before = collections_of(file)
        except (tf.errors.OpError, KeyError, ValueError):
            continue
        graph = tf1.MetaGraphDef.FromString(file.read_bytes()).graph_def
        rename_every_node(file, graph, "graph_def")
        assert collections_of(file) == before, source
        imported += 1
    return f"{imported} of {len(files)} import in this TensorFlow, and do so with every node renamed"


def collections_of(file: Path) -> dict[str, int]:
    with tf.Graph().as_default() as graph:
        tf1.train.import_meta_graph(str(file))
        return {str(key): len(graph.get_collection(key)) for key in graph.get_all_collection_keys()}


if __name__ == "__main__":
    run(
        constants,
        weight_node_and_signature,
        reordered_keys,
        inputs_of_several_types,
        keras_model,
        old_meta_graphs,
    )
