"""Real TensorFlow writes files, pglass edits them, and TensorFlow reads them again. Usage: SCRIPT PGLASS"""

from pathlib import Path

import tensorflow as tf
from harness import pglass, run

tf1 = tf.compat.v1


def export_model(folder: Path) -> Path:
    """Its signature gives x * 3 + 2, where 3 is a constant inside a function and 2 is a variable."""
    module = tf.Module()
    module.offset = tf.Variable(2.0)
    serve = tf.function(lambda x: {"y": x * tf.constant(3.0, name="factor") + module.offset})
    signature = serve.get_concrete_function(tf.TensorSpec([], tf.float32, name="x"))
    tf.saved_model.save(module, str(folder), signatures=signature)
    return folder / "saved_model.pb"


def served(folder: Path) -> float:
    return float(tf.saved_model.load(str(folder)).signatures["serving_default"](x=tf.constant(10.0))["y"])


def saved_model_gives_the_edited_constant(folder: Path) -> str:
    model = export_model(folder)
    assert served(folder) == 32
    pglass("set", model, '..node_def[name="factor"].attr["value"].tensor.float_val[0]', "-0.5", "--in-place")
    assert served(folder) == -3
    return "computes with the new constant"


def saved_model_survives_every_encoding(folder: Path) -> str:
    model = export_model(folder)
    pglass("convert", model, "--to", "json", "-o", folder / "model.json")
    model.unlink()
    pglass("convert", folder / "model.json", "--to", "text", "-o", folder / "saved_model.pbtxt")
    assert served(folder) == 32
    pglass("convert", folder / "saved_model.pbtxt", "--to", "binary", "-o", model)
    assert served(folder) == 32
    return "computes the same after JSON, text and binary"


def meta_graph_restores_with_its_edits(folder: Path) -> str:
    checkpoint = str(folder / "model.ckpt")
    with tf1.Session(graph=tf.Graph()) as session:
        weight = tf1.get_variable("weight", initializer=4.0)
        tf.multiply(weight, tf.constant(3.0, name="factor"), name="out")
        tf1.add_to_collection("numbers", 1)
        tf1.add_to_collection("unwanted", 1)
        session.run(tf1.global_variables_initializer())
        tf1.train.Saver().save(session, checkpoint)

    meta = checkpoint + ".meta"
    changes = {
        "saver_def.max_to_keep": "17",
        'graph_def.node[name="out"].op': "AddV2",
        'collection_def["numbers"].int64_list.value[+]': "-9007199254740993",
        'collection_def["variables"].bytes_list.value[0].trainable': "false",
    }
    pglass("set", meta, *(word for change in changes.items() for word in change), "--in-place")
    pglass("rename", meta, 'collection_def["numbers"]', "renamed", "--in-place")
    pglass("delete", meta, 'collection_def["unwanted"]', '..attr["_output_shapes"]', "--in-place")

    with tf1.Session(graph=tf.Graph()) as session:
        saver = tf1.train.import_meta_graph(meta)
        saver.restore(session, checkpoint)
        assert session.run("out:0") == 7
        assert saver.saver_def.max_to_keep == 17
        assert tf1.get_collection("renamed") == [1, -9007199254740993]
        assert tf1.get_collection("unwanted") == []
        assert not tf1.global_variables()[0].trainable
    return "restores, with every edit"


def shards_keep_their_checksums_and_compression(folder: Path) -> str:
    def labels(path: Path, compression: str) -> list[int]:
        records = tf.data.TFRecordDataset(str(path), compression_type=compression).as_numpy_iterator()
        examples = map(tf.train.Example.FromString, records)
        return [example.features.feature["label"].int64_list.value[0] for example in examples]

    for compression in ("", "GZIP", "ZLIB"):
        shard = folder / f"shard{compression}"
        with tf.io.TFRecordWriter(str(shard), compression) as writer:
            for label in range(4):
                example = tf.train.Example()
                example.features.feature["label"].int64_list.value.append(label)
                writer.write(example.SerializeToString())
        pglass("set", shard, '[2].features.feature["label"].int64_list.value[0]', "70000", "--in-place")
        pglass("delete", shard, "[0]", "--in-place")
        assert labels(shard, compression) == [1, 70000, 3]

    pglass("convert", shard, "--to", "json", "-o", folder / "rows.jsonl")
    pglass(
        "convert", folder / "rows.jsonl", "--framing", "tfrecord", "--to", "binary", "-o", folder / "again"
    )
    assert labels(folder / "again", "") == [1, 70000, 3]
    return "reads plain, gzip, zlib and reconverted shards"


if __name__ == "__main__":
    run(
        saved_model_gives_the_edited_constant,
        saved_model_survives_every_encoding,
        meta_graph_restores_with_its_edits,
        shards_keep_their_checksums_and_compression,
    )
