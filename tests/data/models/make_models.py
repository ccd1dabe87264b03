"""Writes the files in this folder with the real frameworks: python make_models.py FOLDER

They are committed, so that the suites need neither TensorFlow nor onnx. These came from TensorFlow 2.19.1,
Keras 3.15 and onnx 1.20.
"""

from __future__ import annotations

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

import keras
import numpy as np
import onnx
import tensorflow as tf
from onnx import helper, numpy_helper

tf1 = tf.compat.v1


def partitioned(folder: Path) -> None:
    """Each variable counts up from 0. Slices that start past 63 and 8191 have longer keys."""
    with tf1.Session(graph=tf.Graph()) as session:
        for name, values, axis in (
            ("rows", np.arange(10, dtype=np.float32).reshape(5, 2), 0),
            ("middle", np.arange(12, dtype=np.int64).reshape(2, 3, 2), 1),
            ("long", (np.arange(12300) % 251).astype(np.uint8), 0),
            ("words", np.array([b"0", b"1", b"2", b"3"], object), 0),
        ):
            tf1.get_variable(
                name,
                values.shape,
                tf.as_dtype(values.dtype),
                lambda shape, dtype, partition_info, values=values: tf.slice(
                    values, partition_info.var_offset, shape
                ),
                trainable=name == "rows",
                partitioner=tf1.fixed_size_partitioner(3, axis),
            )
        session.run(tf1.global_variables_initializer())
        tf1.train.Saver().save(
            session, str(folder / "partitioned"), write_meta_graph=False, write_state=False
        )
    empty = tf1.train.export_meta_graph(graph=tf.Graph(), graph_def=tf1.GraphDef())
    (folder / "partitioned.meta").write_bytes(empty.SerializeToString())


def keras3(folder: Path) -> None:
    """Trained for a step, so that it has an optimizer's, a metric's and a random generator's variables."""
    layers = keras.layers
    model = keras.Sequential(
        [keras.Input([3]), layers.Dense(2), layers.BatchNormalization(), layers.Dropout(0.5)]
    )
    model.compile("adam", "mse")
    model.fit(np.ones((4, 3)), np.ones((4, 2)), verbose=0)
    assert model.count_params() == 16
    with tempfile.TemporaryDirectory() as scratch:
        model.export(scratch, verbose=False)
        shutil.copy(Path(scratch) / "saved_model.pb", folder / "keras3_export.pb")
        tf.saved_model.save(model, scratch)
        shutil.copy(Path(scratch) / "saved_model.pb", folder / "keras3_saved.pb")


def events(folder: Path) -> None:
    """A TensorFlow 1 log: a graph with an input that names nothing, a meta graph, and a JPEG summary."""
    with tf.Graph().as_default() as graph:
        tf.negative(tf1.placeholder(tf.float32, name="x"), name="y")
        broken = graph.as_graph_def()
        broken.node[1].input[0] = "gone"
        pixels = np.zeros((16, 24, 3), np.uint8)
        pixels[:, :, 0] = 255
        jpeg = tf1.Session().run(tf.io.encode_jpeg(pixels))
        image = tf1.Summary.Image(height=16, width=24, colorspace=3, encoded_image_string=jpeg)
        with tempfile.TemporaryDirectory() as scratch:
            with tf1.summary.FileWriter(scratch) as writer:
                writer.add_event(tf1.Event(graph_def=broken.SerializeToString()))
                writer.add_meta_graph(tf1.train.export_meta_graph(graph_def=broken))
                writer.add_summary(tf1.Summary(value=[tf1.Summary.Value(tag="red", image=image)]), 1)
            shutil.copy(next(Path(scratch).iterdir()), folder / "graphs.tfevents")


def training_model() -> Any:
    """y = x * w, with a graph that resets w and one that takes a step."""

    def value(name: str) -> Any:
        return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [2])

    def weight(name: str) -> Any:
        return numpy_helper.from_array(np.array([2, 3], np.float32), name)

    scale = helper.make_function(
        "local",
        "Scale",
        ["a", "b"],
        ["c"],
        [helper.make_node("Mul", ["a", "b"], ["c"])],
        [helper.make_opsetid("", 17)],
    )
    call = helper.make_node("Scale", ["x", "w"], ["y"], domain="local")
    model = helper.make_model(
        helper.make_graph([call], "main", [value("x")], [value("y")], [weight("w")]),
        functions=[scale],
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("local", 1)],
    )
    steps = [
        helper.make_node("Mul", ["y", "rate"], ["step"]),
        helper.make_node("Sub", ["w", "step"], ["next"]),
    ]
    reset = [helper.make_node("RandomNormal", [], ["next"], shape=[2])]
    model.training_info.append(
        helper.make_training_info(
            helper.make_graph(steps, "algorithm", [], [value("next")], [weight("rate")]),
            [("w", "next")],
            helper.make_graph(reset, "initialization", [], [value("next")]),
            [("w", "next")],
        )
    )
    onnx.checker.check_model(model, full_check=True)
    return model


if __name__ == "__main__":
    target = Path(sys.argv[1])
    onnx.save(training_model(), target / "training.onnx")
    for make in (keras3, partitioned, events):
        make(target)
