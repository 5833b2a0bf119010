"""A moat cuts off the north of a field, and a tall wall and a low one stand before the south."""

import math
import random
from functools import partial

import numpy as np
import pytest
from PIL import Image

from asharena.atlas import map_image, style
from asharena.atlas.analysis import LOOKOUT, analyse
from asharena.atlas.canvas import INK, PAPER, MapCanvas
from asharena.atlas.labels import Box, LabelRoom
from asharena.atlas.symbols import Symbols
from asharena.packs import load_content
from tests.cli.helpers import asharena

PACK = """
classes: {walker: {movement: 200}}
maps:
  bare: {size: [64, 4000]}
  moat:
    size: [1024, 1024]
    paint: [{look: deep_water, points: [[0, 800], [1024, 800]], width: 100}]
    solids: [{at: [200, 410], size: [200, 32, 200]}, {at: [800, 410], size: [200, 32, 45]}]
scenarios:
  "$x^$ 戦":
    map: moat
    sides:
      west: {units: [{id: a, class: walker, at: [200, 100]}]}
      east: {units: [{id: b, class: walker, at: [200, 600]}, {id: c, class: walker, at: [800, 100]}]}
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pack.yaml").write_text(PACK, encoding="utf-8")
    return tmp_path / "pack.yaml"


def at(grid, x, y):
    return grid[x * grid.shape[0] // 1024, y * grid.shape[1] // 1024]


def colour_at(image, x, y):
    left, top, side = (each / style.SUPERSAMPLE for each in (style.MARGIN, style.HEAD, style.SIDE))
    return image.getpixel((left + x / 1024 * side, top + (1 - y / 1024) * side))


def test_what_is_found(file):
    found = analyse(load_content(file), "moat", "$x^$ 戦", None)
    assert [at(found.reachable(), 500, y) for y in (100, 700, 800, 950)] == [True, True, False, False]
    assert [at(found.first_move(0), x, 100) for x in (380, 420)] == [True, False]
    assert {(post.name, other.name) for post, other in found.sight_lines()} == {("a", "c"), ("c", "a")}
    assert [at(found.exposure(0), 200, y) for y in (300, 500)] == [1, 0]
    from_the_east = analyse(load_content(file), "moat", None, (800, 100))
    assert 0.2 < at(from_the_east.exposure(LOOKOUT), 800, 445) < 0.6


def test_a_deck_is_drawn_as_blocking_only_where_it_is_too_low(tmp_path):
    gully = "plateaus: [{points: [[0, 512], [1024, 512]], width: 320, height: -128}]"
    deck = "solids: [{at: [512, 512], size: [120, 440, 80], lift: 118}]"
    (tmp_path / "deck.yaml").write_text(f"maps: {{deck: {{size: [1024, 1024], {gully}, {deck}}}}}")
    image = map_image.draw_map(load_content(tmp_path / "deck.yaml"), "deck")
    assert [colour_at(image, 530, y) == style.NO_HEADROOM for y in (305, 530, 720)] == [True, False, True]


def test_the_picture_has_north_at_the_top(file, tmp_path):
    assert asharena("show", "map", "moat", "--content", file, "--image", tmp_path / "new" / "m.png").status == 0
    with Image.open(tmp_path / "new" / "m.png") as image:
        colour = partial(colour_at, image)
        assert (colour(230, 416), colour(830, 416)) == (style.TALL, style.LOW)
        assert (colour(206, 94), colour(206, 594)) == (style.SIDES[0], style.SIDES[1])
        assert colour(530, 950)[0] > colour(530, 950)[1]  # cut off
        assert colour(530, 650)[0] < colour(530, 650)[1]  # grass


@pytest.mark.parametrize("what", [["map", "bare"], ["scenario", "$x^$ 戦", "--from", "[10, 20]"]])
def test_other_things_can_be_drawn(file, tmp_path, what):
    assert asharena("show", *what, "--content", file, "--image", tmp_path / "m.jpg").status == 0
    with Image.open(tmp_path / "m.jpg") as image:
        assert image.format == "JPEG"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("map moat --image m.yaml", "ends in .png"),
        ("map moat --image pack.yaml/m.png", "is a file, not a folder"),
        ("map moat --image m.png --from 5000,1", "from 0,0 to 1024,1024"),
        ("map moat --image m.png --from north", "expected a place"),
        ("map moat --image m.png --scenario ford", "no scenario on moat called 'ford'"),
        ("map moat --from 1,1", "--image"),
        ("weapon sling --image m.png", "one map or scenario"),
    ],
)
def test_bad_input(file, monkeypatch, arguments, words):
    monkeypatch.chdir(file.parent)
    result = asharena("show", *arguments.split(), "--content", file)
    assert result.status == 2
    assert words in result.err


TOWN = """
maps:
  town:
    size: [1024, 1024]
    buildings: [{at: [300, 700], size: [320, 240], storeys: 2, roof: flat}]
    solids: [{at: [800, 700], size: [200, 200, 12], lift: 100, walkable: true}]
    props: [{prop: watchtower, at: [800, 300]}]
    lamps: [{at: [100, 300]}]
scenarios:
  town:
    map: town
    traps: [{at: [500, 300], side: east, effects: [{damage: 9}]}]
    sides:
      west: {units: [{id: a, class: bowman, at: [200, 100]}]}
      east: {units: [{id: b, class: bowman, at: [300, 700, 228]}]}
    triggers: [{when: {phase: 3}, reinforcements: {west: [{id: c, class: bowman, at: [400, 100]}]}}]
"""


@pytest.fixture
def town(tmp_path):
    (tmp_path / "town.yaml").write_text(TOWN)
    return load_content(tmp_path / "town.yaml", scenario="town")


def test_each_storey_knows_who_can_reach_it(town):
    found = analyse(town, "town", "town", None)
    assert found.storeys.upper == [1, 2]
    assert [at(found.reachable(storey), 800, 700) for storey in (0, 1, 2)] == [True, False, False]
    assert [at(found.walkable(storey), 800, 700) for storey in (0, 1, 2)] == [True, True, False]
    assert [at(found.reachable(storey), 800, 300) for storey in (0, 1, 2)] == [True, False, True]
    assert [at(found.reachable(storey), 300, 700) for storey in (0, 1, 2)] == [True, True, True]


def test_each_symbol_is_on_its_own_storey(town):
    found = analyse(town, "town", "town", None)
    places = {"lamp": (100, 300), "trap": (500, 300), "arrival": (400, 100), "roof": (300, 690), "head": (800, 260)}
    colours = {}
    for storey in (0, 1, 2):
        canvas = MapCanvas((1024, 1024), 1024)
        canvas.pen.rectangle((0, 0, 1024, 1024), INK)
        Symbols(canvas, found, storey).draw()
        drawn = {name: canvas.image.getpixel(canvas.pixel(place)) for name, place in places.items()}
        colours[storey] = {name: colour for name, colour in drawn.items() if colour != INK}
    assert colours == {
        0: {"lamp": style.LAMP, "trap": style.SIDES[1], "arrival": PAPER, "head": style.LADDER},
        1: {},
        2: {"roof": style.SIDES[1], "head": style.LADDER},
    }
    assert map_image.draw_map(town, "town", "town").height > 2 * style.SIDE / style.SUPERSAMPLE


def test_labels_overlap_neither_each_other_nor_a_symbol_nor_the_edge():
    room, luck = LabelRoom(400, 400), random.Random(1)
    room.taken.append(Box(180, 180, 220, 220))
    found = [room.claim(luck.uniform(0, 400), luck.uniform(0, 400), 8, luck.uniform(20, 90), 14) for _ in range(300)]
    assert all(found[:20]) and not all(found)
    pixels = np.zeros((400, 400), int)
    for left, top, right, bottom in room.taken:
        assert min(left, top) >= 0 and max(right, bottom) <= 400
        pixels[math.ceil(left) : int(right), math.ceil(top) : int(bottom)] += 1
    assert pixels.max() == 1
