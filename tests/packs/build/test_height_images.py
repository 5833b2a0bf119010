import numpy as np
import pytest
from PIL import Image

from asharena.packs import load_content

LEVELS = np.array([[0, 51], [102, 255]], dtype=np.uint8)


@pytest.mark.parametrize(
    "image",
    [
        Image.fromarray(LEVELS),
        Image.fromarray(LEVELS).convert("RGBA"),
        Image.fromarray(LEVELS).convert("P"),
        Image.fromarray(LEVELS.astype(np.uint16) * 257),
    ],
    ids=["grey", "colour", "palette", "16 bits"],
)
def test_a_picture_is_found_from_the_file_that_names_it(write, tmp_path, image):
    first = write(r"maps: {moor: {size: [64, 64], image: {file: art\moor.png, height: 9}}}", "戦/moor.yaml")
    second = write("maps: {fell: {extends: moor, image: {height: 20}}}", "other/fell.yaml")
    (tmp_path / "戦/art").mkdir()
    image.save(tmp_path / "戦/art/moor.png")
    assert load_content([first, second]).maps["fell"].image.pixels == ((0, 51), (102, 255))


def test_a_large_picture_is_shrunk(loaded, tmp_path):
    Image.new("L", (3000, 2), 77).save(tmp_path / "wide.png")
    image = loaded("maps: {moor: {size: [64, 64], image: {file: wide.png, height: 9}}}").maps["moor"].image
    assert image.pixels == ((77,) * 1025,) * 2


@pytest.mark.parametrize(
    ("name", "cause"), [("mor.png", "did you mean 'moor.png'?"), ("moor.png", "it is damaged, or is not a picture")]
)
def test_a_picture_that_cannot_be_read(write, refused, name, cause):
    write("not a picture", "moor.png")
    (message,) = refused(f"maps: {{moor: {{size: [64, 64], image: {{file: {name}, height: 9}}}}}}")
    assert message.startswith(f"pack.yaml:1:45: maps.moor.image.file: cannot read the picture '{name}': ")
    assert cause in message
