"""The committed files are the ones that the scripts make."""

import json
import struct

import numpy as np
import pytest

from asharena.paths import MODELS
from models.catalogue import generate

KINDS = {5126: "<f4", 5123: "<u2", 5121: "u1"}


@pytest.fixture(scope="module")
def generated():
    return dict(generate())


def unpacked(content):
    """A .glb file's tree, without the bounds that repeat its arrays, and its arrays."""
    (length,) = struct.unpack_from("<I", content, 12)
    tree, binary = json.loads(content[20 : 20 + length]), content[28 + length :]
    arrays = []
    for accessor in tree["accessors"]:
        view = tree["bufferViews"][accessor["bufferView"]]
        data = binary[view["byteOffset"] :][: view["byteLength"]]
        arrays.append(np.frombuffer(data, KINDS[accessor["componentType"]]).astype(float))
        accessor.pop("min", None), accessor.pop("max", None)
    return tree, arrays


def test_no_file_is_missing_or_left_over(generated):
    files = (path for kind in ("glb", "json", "wav") for path in MODELS.rglob(f"*.{kind}"))
    committed = {path.relative_to(MODELS).as_posix() for path in files}
    assert committed == set(generated)


def test_the_index_is_up_to_date(generated):
    assert json.loads((MODELS / "catalogue.json").read_bytes()) == json.loads(generated["catalogue.json"])


def test_every_model_is_up_to_date(generated):
    for name in (name for name in generated if name.endswith(".glb")):
        (tree, arrays), (wanted_tree, wanted_arrays) = unpacked((MODELS / name).read_bytes()), unpacked(generated[name])
        assert tree == wanted_tree, f"{name}: run `python -m models`"
        np.testing.assert_allclose(np.concatenate(arrays), np.concatenate(wanted_arrays), 1e-3, 1e-3, err_msg=name)


@pytest.mark.parametrize("path", [*sorted(MODELS.glob("figures/*.glb")), MODELS / "clips.glb"], ids=lambda p: p.stem)
def test_the_weights_of_each_vertex_sum_to_one(path):
    tree, arrays = unpacked(path.read_bytes())
    weights = arrays[tree["meshes"][0]["primitives"][0]["attributes"]["WEIGHTS_0"]].reshape(-1, 4)
    assert np.abs(weights.sum(axis=1) - 1).max() <= 2e-7  # glTF's validator allows this much for each weight


def samples(content):
    return np.frombuffer(content[44:], "<i2") / 32767


def test_every_sound_is_up_to_date(generated):
    for name in (name for name in generated if name.endswith(".wav")):
        np.testing.assert_allclose(
            samples((MODELS / name).read_bytes()), samples(generated[name]), 0, 1e-3, err_msg=name
        )


def test_no_sound_is_silent_clips_or_clicks_at_an_end(generated):
    for name in (name for name in generated if name.endswith(".wav")):
        sound = samples(generated[name])
        assert 0.03 < np.abs(sound).max() < 0.9 and abs(sound.mean()) < 0.01, name
        assert abs(sound[0] - sound[-1]) <= 4 * np.diff(sound).std(), name  # a loop's seam is like any other step
