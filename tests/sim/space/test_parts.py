"""Stairs, openings, ladders, lamps and names, as a map places them."""

import numpy as np
import pytest
from pydantic import ValidationError

from sim.space.layout import build_layout
from sim.space.shapes import Part
from sim.specs.map import Map, Prop

DECK = {"at": (200, 300), "size": (200, 100, 20), "lift": 100, "walkable": True}
MOUND = {"at": (200, 300), "size": (400, 400), "height": 50}
TOWER = {
    "solids": [DECK | {"at": (0, 0), "name": "deck"}],
    "walls": [{"points": [(-100, 50), (100, 50)], "lift": 120, "height": 38}],
    "links": [{"from": (0, -70), "to": (0, -30, 120)}],
}


def built(**keys):
    return build_layout(Map(size=(1024, 1024), **keys), {"tower": Prop(**TOWER)})


def spans(solids):
    return solids[["bottom", "top"]].tolist()


@pytest.mark.parametrize(("angle", "east", "north"), [(0, 0, 1), (90, 1, 0), (180, 0, -1)])
def test_stairs_are_walkable_boxes_that_rise_the_way_they_are_turned(angle, east, north):
    solids = built(solids=[{"shape": "stairs", "at": (500, 500), "size": (64, 96, 60), "angle": angle}]).solids
    assert spans(solids) == [(0, 15), (0, 30), (0, 45), (0, 60)]
    assert solids[["x", "y"]].tolist() == [(500 + east * step, 500 + north * step) for step in (-36, -12, 12, 36)]
    assert solids["walkable"].all() and (solids["part"] == Part.TREAD).all()


def test_base_ignores_the_ground():
    level = {"at": (200, 300), "size": (50, 50, 20), "base": 200}
    layout = built(
        plateaus=[MOUND],
        solids=[DECK, level],
        walls=[{"points": [(100, 300), (900, 300)], "base": 70, "height": 38}],
        props=[{"prop": "tower", "at": (200, 300), "base": -10}],
    )
    assert spans(layout.solids) == [(150, 170), (200, 220), (70, 108), (90, 110), (110, 148)]


def test_openings_leave_a_sill_and_a_lintel():
    openings = [{"at": 100}, {"at": 250, "width": 40, "sill": 52, "height": 40}, {"at": 400, "sill": 38}]
    layout = built(walls=[{"points": [(100, 100), (400, 100), (400, 300)], "openings": openings}])
    assert layout.solids[["x", "y", "half_x", "bottom", "top"]].tolist() == [
        (134, 100, 34, 0, 120),
        (200, 100, 32, 96, 120),
        (281, 100, 49, 0, 120),
        (350, 100, 20, 0, 52),
        (350, 100, 20, 92, 120),
        (389, 100, 19, 0, 120),
        (400, 134, 34, 0, 120),
        (400, 200, 32, 0, 38),
        (400, 266, 34, 0, 120),
    ]
    assert [(hole.x, hole.bottom, hole.top, hole.is_door) for hole in layout.openings] == [
        (200, 0, 96, True),
        (350, 52, 92, False),
    ]


def test_a_props_walls_and_links_turn_grow_and_mirror_with_it():
    layout = built(mirror=True, plateaus=[MOUND], props=[{"prop": "tower", "at": (200, 300), "angle": 90, "scale": 2}])
    assert spans(layout.solids) == [(250, 290), (290, 366)] * 2
    assert layout.solids[1::2][["x", "y", "half_x", "half_y"]].tolist() == [(300, 300, 200, 16), (724, 724, 200, 16)]
    assert [(link.foot, link.head) for link in layout.links] == [
        ((60, 300, 50), (140, 300, 290)),
        ((964, 724, 50), (884, 724, 290)),
    ]
    assert [link.group for link in layout.links] == [prop.group for prop in layout.props]


@pytest.mark.parametrize(
    ("start", "end"), [((200, 230), (200, 270)), ((200, 230, 9), (200, 270, 99)), ((200, 270, 500), (200, 230))]
)
def test_a_link_runs_between_floors_from_its_foot(start, end):
    (link,) = built(solids=[DECK], links=[{"from": start, "to": end}]).links
    assert (link.foot, link.head) == ((200, 230, 0), (200, 270, 120))


def test_a_lamp_stands_on_the_lowest_floor_that_is_not_buried():
    plinth = {"at": (700, 300), "size": (100, 100, 30), "walkable": True}
    lamps = [{"at": at, "radius": 99} for at in ((200, 300), (200, 300, 110), (700, 300), (512, 512))]
    assert [lamp[:3] for lamp in built(mirror=True, solids=[DECK, plinth], lamps=lamps).lamps] == [
        *[(200, 300, 0), (824, 724, 0), (200, 300, 120), (824, 724, 120)],
        *[(700, 300, 30), (324, 724, 30), (512, 512, 0)],
    ]


def test_a_name_finds_every_solid_that_goes_by_it():
    layout = built(
        mirror=True,
        solids=[DECK, DECK | {"name": "bridge"}],
        walls=[{"points": [(10, 10), (90, 10)], "name": "bridge"}],
        props=[{"prop": "tower", "at": (600, 200), "name": "keep"}],
    )
    assert layout.named == {"bridge": [1, 2, 6, 7], "keep": [3, 4, 8, 9], "deck": [3, 8]}
    assert layout.sources == [("solids", 0), ("solids", 1), ("walls", 0), ("props", 0), ("props", 0)] * 2


def test_foliage_keeps_its_depth():
    grass = {"shape": "foliage", "at": (99, 99), "size": (90, 90, 40), "look": "grass", "depth": 96}
    assert np.array_equal(built(solids=[grass, DECK]).solids["depth"], [96, 0])


WALL = {"points": [(0, 0), (200, 0), (200, 200)]}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"solids": [DECK | {"base": 0}]}, "`base` or `lift`"),
        ({"solids": [DECK | {"shape": "gable"}]}, "no level top"),
        ({"solids": [DECK | {"shape": "foliage"}]}, "foliage cannot"),
        ({"solids": [DECK | {"depth": 9}]}, "for foliage"),
        ({"solids": [{"shape": "stairs", "size": (64, 100, 128)}]}, "unless they are 160 long"),
        ({"walls": [WALL | {"openings": [{"at": 20}]}]}, "past an end"),
        ({"walls": [WALL | {"openings": [{"at": 390}]}]}, "which is 400 long"),
        ({"walls": [WALL | {"openings": [{"at": 190}]}]}, "corner at 200"),
        ({"walls": [WALL | {"openings": [{"at": 100}, {"at": 50}]}]}, "overlaps the one at 50"),
        ({"walls": [WALL | {"openings": [{"at": 100, "sill": 120}]}]}, "above the top"),
    ],
)
def test_what_cannot_be_built_is_refused(keys, words):
    with pytest.raises(ValidationError, match=words):
        built(**keys)
