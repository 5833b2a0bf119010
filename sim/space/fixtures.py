"""What a layout holds besides its solids: props, buildings, openings, ladders and lamps, where they stand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from sim.core.rows import Rows
from sim.space.plane import box_distance
from sim.space.shapes import Floats, PlacedSolid, Position, Shape
from sim.space.terrain import heights_at
from sim.specs.map import Prop
from sim.specs.measures import CROUCHED_HEIGHT, TOLERANCE

Path = tuple[str | int, ...]  # from a map to one of its keys, such as ("props", 3)


class PlacedProp(NamedTuple):
    """One prop where it stands. Its parts are the solids of this `group`. `base` replaces the ground under it."""

    prop: Prop
    x: float
    y: float
    angle: float
    scale: float
    group: int
    base: float | None = None


class PlacedBuilding(NamedTuple):
    """A house. `floors` is the height of each storey's floor, and last that of the flat roof or the eaves."""

    x: float
    y: float
    cos: float
    sin: float
    half_x: float  # to the outside of its walls
    half_y: float
    floors: tuple[float, ...]
    flat_roof: bool
    group: int


class PlacedOpening(NamedTuple):
    """The hole of a door or window that has a lintel. The wall runs along (cos, sin)."""

    x: float
    y: float
    cos: float
    sin: float
    half_x: float
    half_y: float
    bottom: float
    top: float
    is_door: bool
    lintel: int  # the solid above it, which has its look, building and storey


class PlacedLink(NamedTuple):
    """A ladder, by where a soldier stands at its lower and its upper end. Each z is that of a floor."""

    foot: Position
    head: Position
    kind: str
    group: int  # of the prop or building that holds it, or -1
    source: Path


class PlacedLamp(NamedTuple):
    x: float
    y: float
    z: float  # of the floor that it stands on
    radius: float


class Fixtures(NamedTuple):
    """Each list holds the twins of a mirrored map too."""

    props: Sequence[PlacedProp] = ()
    buildings: Sequence[PlacedBuilding] = ()
    openings: Sequence[PlacedOpening] = ()
    links: Sequence[PlacedLink] = ()
    lamps: Sequence[PlacedLamp] = ()
    named: Mapping[str, Sequence[int]] = {}  # the solids that go by each name
    sources: Sequence[Path] = ()  # for each solid, the entry of the map that made it


def floors_at(heights: Floats, solids: Rows[PlacedSolid], x: float, y: float) -> list[float]:
    """The heights of the floors at a point that are not buried in a solid, from the lowest; failing any, the ground."""
    east, north = x - solids["x"], y - solids["y"]
    to_box = box_distance(east, north, *(solids[name] for name in ("cos", "sin", "half_x", "half_y")))
    distance = np.where(solids["shape"] >= Shape.CYLINDER, np.hypot(east, north) - solids["half_x"], to_box)
    here = solids[(distance <= TOLERANCE) & ~solids["foliage"]]
    ground, tops = float(heights_at(heights, x, y)), here["top"][here["walkable"]]
    return [
        z
        for z in sorted({ground, *tops[tops > ground].tolist()})
        if not ((here["top"] > z + TOLERANCE) & (here["bottom"] < z + CROUCHED_HEIGHT)).any()
    ] or [ground]
