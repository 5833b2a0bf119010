"""Places a map's solids, walls, props and scatter, as one array of solids."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple, get_args

import numpy as np

from sim.core.rows import Rows
from sim.space.plane import area_bounds, area_distance, axis, random_shares
from sim.space.shapes import TERRAIN_CELL, Floats, LayoutError, PlacedSolid, Shape
from sim.space.terrain import heights_at, with_twins
from sim.specs.limits import MAX_SOLIDS
from sim.specs.map import Look, Map, Material, Prop, Scatter, Solid, Wall
from sim.specs.measures import STANDING_HEIGHT

LOOKS: tuple[str, ...] = get_args(Look)

MAX_COVERED_AREA = 2.0**32  # four times the largest map; indexing takes time in proportion to it
_WALL_PIECE = 96.0
_TRIES_PER_PROP = 12
_BUCKET = 256.0

Path = tuple[str | int, ...]


class PlacedProp(NamedTuple):
    """One prop where it stands. Its parts are the solids of this `group`."""

    prop: Prop
    x: float
    y: float
    angle: float
    scale: float
    group: int


class _FlatSolid(NamedTuple):
    """A solid that has its place on the map but not yet its height, which is measured from the ground at the anchor."""

    x: float
    y: float
    cos: float
    sin: float
    half_x: float
    half_y: float
    lift: float
    height: float
    anchor_x: float
    anchor_y: float
    shape: int
    look: int
    foliage: bool
    breakable: bool

    def distance(self, x: float, y: float) -> float:
        x, y = x - self.x, y - self.y
        if self.shape >= Shape.CYLINDER:
            return math.sqrt(x * x + y * y) - self.half_x
        over_x = max(abs(x * self.cos + y * self.sin) - self.half_x, 0)
        over_y = max(abs(y * self.cos - x * self.sin) - self.half_y, 0)
        return math.sqrt(over_x * over_x + over_y * over_y)

    def reach(self) -> tuple[float, float]:
        """Half the sides of its bounding box."""
        cos, sin = abs(self.cos), abs(self.sin)
        return cos * self.half_x + sin * self.half_y, sin * self.half_x + cos * self.half_y


class _Placer:
    """The parts placed so far, within the limits, and the room left between them."""

    def __init__(self, spec: Map) -> None:
        self.spec = spec
        self.parts: list[_FlatSolid] = []
        self.groups: list[int] = []
        self.placed_props: list[PlacedProp] = []
        self._covered = 0.0
        self._buckets: dict[tuple[int, int], list[_FlatSolid]] = defaultdict(list)

    def add(self, parts: Sequence[_FlatSolid], path: Path) -> None:
        copies = 2 if self.spec.mirror else 1
        self.groups += [len(self.parts)] * len(parts)
        self.parts += parts
        if len(self.parts) * copies > MAX_SOLIDS:
            raise LayoutError(f"this takes the map past its limit of {MAX_SOLIDS:,} solids", path)
        for part in parts:
            reach_x, reach_y = part.reach()
            self._covered += copies * min(2 * reach_x, self.spec.size[0]) * min(2 * reach_y, self.spec.size[1])
            if self._covered > MAX_COVERED_AREA:
                raise LayoutError(f"this takes the solids past {MAX_COVERED_AREA:,.0f} square units in all", path)
            if self.spec.scatter and part.lift < STANDING_HEIGHT:
                for bucket in self._buckets_near(part.x, part.y, reach_x, reach_y):
                    self._buckets[bucket].append(part)

    def add_prop(self, prop: Prop, x: float, y: float, angle: float, scale: float, path: Path) -> None:
        self.placed_props.append(PlacedProp(prop, x, y, angle, scale, len(self.parts)))
        self.add([_place(solid, x, y, angle, scale) for solid in prop.solids], path)

    def has_room(self, x: float, y: float, radius: float) -> bool:
        spots = [(x, y)]
        if self.spec.mirror:
            spots.append((self.spec.size[0] - x, self.spec.size[1] - y))
            if math.dist(*spots) < 2 * radius:
                return False
        return not any(
            part.distance(*spot) < radius
            for spot in spots
            for bucket in self._buckets_near(*spot, radius, radius)
            for part in self._buckets.get(bucket, ())
        )

    def _buckets_near(self, x: float, y: float, reach_x: float, reach_y: float) -> Iterator[tuple[int, int]]:
        columns, rows = (
            range(int(max(centre - reach, 0) // _BUCKET), int(min(centre + reach, side) // _BUCKET) + 1)
            for centre, reach, side in zip((x, y), (reach_x, reach_y), self.spec.size, strict=True)
        )
        return product(columns, rows)


def place_solids(
    spec: Map, props: Mapping[str, Prop], heights: Floats, steepness: Floats
) -> tuple[Rows[PlacedSolid], list[PlacedProp]]:
    """The solids, in the order of the map's solids, walls, props and scatter, then any twins; and the props."""
    placer = _Placer(spec)
    for index, solid in enumerate(spec.solids):
        placer.add([_place(solid, 0, 0, 0, 1)._replace(anchor_x=solid.at[0], anchor_y=solid.at[1])], ("solids", index))
    for index, wall in enumerate(spec.walls):
        for piece in _wall_pieces(wall, heights):
            placer.add([piece], ("walls", index))
    for index, placed in enumerate(spec.props):
        prop = _find(props, placed.prop, ("props", index, "prop"))
        placer.add_prop(prop, *placed.at, placed.angle, placed.scale, ("props", index))
    asked = 0
    for index, scatter in enumerate(spec.scatter):
        if (asked := asked + scatter.count) > MAX_SOLIDS:
            raise LayoutError(f"this takes the scatter past {MAX_SOLIDS:,} props in all", ("scatter", index, "count"))
        _scatter(placer, scatter, props, steepness, ("scatter", index))
    solids = _set_on_ground(placer, heights)
    if not spec.mirror:
        return solids, placer.placed_props
    (width, length), twins = spec.size, _twins(solids, spec.size)
    twinned = set(twins["group"].tolist())
    opposite = [
        PlacedProp(prop, width - x, length - y, angle + 180, scale, group + len(solids))
        for prop, x, y, angle, scale, group in placer.placed_props
        if group + len(solids) in twinned
    ]
    return PlacedSolid.join([solids, twins]), placer.placed_props + opposite


def ground_range(heights: Floats, solids: Rows[PlacedSolid]) -> tuple[Floats, Floats]:
    """The lowest and highest ground under each solid, from a grid of samples."""
    along, across = (grid.reshape(-1, 1) for grid in np.meshgrid(*[np.linspace(-1, 1, 5)] * 2))
    along, across = along * solids["half_x"], across * solids["half_y"]
    x = solids["x"] + along * solids["cos"] - across * solids["sin"]
    y = solids["y"] + along * solids["sin"] + across * solids["cos"]
    ground = heights_at(heights, x, y)
    return ground.min(axis=0), ground.max(axis=0)


def _find(props: Mapping[str, Prop], name: str, path: Path) -> Prop:
    if name not in props:
        raise LayoutError(f"there is no prop named {name!r}", path)
    return props[name]


def _material(material: Material, foliage: bool) -> tuple[int, bool, bool]:
    return LOOKS.index(material.look or ("leaves" if foliage else "stone")), foliage, material.breakable


def _place(solid: Solid, x: float, y: float, angle: float, scale: float) -> _FlatSolid:
    cos, sin = axis(angle)
    east, north = solid.at[0] * scale, solid.at[1] * scale
    centre = x + east * cos - north * sin, y + east * sin + north * cos
    width, length, height = (side * scale for side in solid.size)
    shape = Shape.BOX if solid.shape == "foliage" else Shape[solid.shape.upper()]
    material = _material(solid, solid.foliage or solid.shape == "foliage")
    frame = *centre, *axis(angle + solid.angle), width / 2, length / 2
    return _FlatSolid(*frame, solid.lift * scale, height, x, y, shape, *material)


def _wall_pieces(wall: Wall, heights: Floats) -> Iterator[_FlatSolid]:
    """One box a stretch, or several where the ground is uneven or the wall can be breached."""
    stretches = [(start, end) for start, end in pairwise(wall.points) if start != end]
    material = _material(wall, wall.foliage)
    for index, ((ax, ay), (bx, by)) in enumerate(stretches):
        length = math.sqrt((bx - ax) ** 2 + (by - ay) ** 2)
        cos, sin = (bx - ax) / length, (by - ay) / length
        if index + 1 < len(stretches) or (bx, by) == wall.points[0]:
            length += wall.thickness / 2  # fills the corner
        samples = np.linspace(0, length, math.ceil(length / TERRAIN_CELL) + 1)
        level = np.ptp(heights_at(heights, ax + cos * samples, ay + sin * samples)) < 2
        pieces = 1 if level and not wall.breakable else math.ceil(length / _WALL_PIECE)
        half = length / pieces / 2
        for piece in range(pieces):
            x, y = ax + cos * half * (2 * piece + 1), ay + sin * half * (2 * piece + 1)
            yield _FlatSolid(x, y, cos, sin, half, wall.thickness / 2, 0, wall.height, x, y, Shape.BOX, *material)


def _scatter(placer: _Placer, scatter: Scatter, props: Mapping[str, Prop], steepness: Floats, path: Path) -> None:
    """Try seeded random spots until the scatter's props are placed, or the tries run out."""
    choices = [_find(props, name, (*path, "props", index)) for index, name in enumerate(scatter.props)]
    radii = [_ground_radius(prop) for prop in choices]
    tries = _TRIES_PER_PROP * (scatter.count + 8)
    x, y, margin = _candidates(placer.spec, scatter, steepness, tries)
    picks, turns, sizes = (random_shares(scatter.seed, stream, tries) for stream in (3, 4, 5))
    left = scatter.count
    for index in np.flatnonzero(margin > 0):
        if left == 0:
            break
        pick, spot = int(picks[index] * len(choices)), (round(float(x[index]), 1), round(float(y[index]), 1))
        scale = round(scatter.scale[0] + float(sizes[index]) * (scatter.scale[1] - scatter.scale[0]), 2)
        if margin[index] > radii[pick] * scale and placer.has_room(*spot, radii[pick] * scale + scatter.spacing):
            placer.add_prop(choices[pick], *spot, int(turns[index] * 360), scale, path)
            left -= 1


def _candidates(spec: Map, scatter: Scatter, steepness: Floats, tries: int) -> tuple[Floats, Floats, Floats]:
    """Random spots, and how far each is from ground that must stay empty (0 if it is unusable)."""
    west, south, east, north = np.clip(area_bounds(scatter), 0, spec.size * 2)
    x = west + random_shares(scatter.seed, 1, tries) * (east - west)
    y = south + random_shares(scatter.seed, 2, tries) * (north - south)
    margin = np.minimum(np.minimum(x, spec.size[0] - x), np.minimum(y, spec.size[1] - y))
    for area in with_twins(spec, spec.clearings + (() if scatter.over_paint else spec.paint)):
        margin = np.minimum(margin, area_distance(area, x, y))
    i, j = (np.minimum(v // TERRAIN_CELL, n - 1).astype(int) for v, n in zip((x, y), steepness.shape, strict=True))
    return x, y, np.where((area_distance(scatter, x, y) <= 0) & (steepness[i, j] < 0), margin, 0)


def _ground_radius(prop: Prop) -> float:
    """How far a prop reaches from its centre, leaving out what is overhead."""
    reaches = [
        math.hypot(*solid.at) + (math.hypot(*solid.size[:2]) if solid.shape in ("box", "gable") else solid.size[0]) / 2
        for solid in prop.solids
        if solid.lift < STANDING_HEIGHT
    ]
    return max(reaches, default=0.0)


def _set_on_ground(placer: _Placer, heights: Floats) -> Rows[PlacedSolid]:
    """Give each solid its top and bottom."""
    columns = dict(
        zip(_FlatSolid._fields, np.array(placer.parts, np.float64).reshape(-1, len(_FlatSolid._fields)).T, strict=True)
    )
    solids = PlacedSolid.rows(len(placer.parts))
    for name in columns.keys() & set(PlacedSolid.names):
        solids[name] = columns[name]
    solids["group"] = placer.groups
    base = heights_at(heights, columns["anchor_x"], columns["anchor_y"]) + columns["lift"]
    solids["top"] = base + columns["height"]
    # What stands on a slope reaches down to the lowest ground beneath it, so that nothing is seen under it.
    grounded = (columns["lift"] <= 0) & (solids["shape"] != Shape.BALL)
    solids["bottom"] = np.where(grounded, np.minimum(base, ground_range(heights, solids)[0]), base)
    return solids


def _twins(solids: Rows[PlacedSolid], size: tuple[float, float]) -> Rows[PlacedSolid]:
    """The solids turned half round the map's centre, for a mirrored map."""
    twins = solids[(solids["x"] != size[0] / 2) | (solids["y"] != size[1] / 2)]
    twins["x"], twins["y"] = size[0] - twins["x"], size[1] - twins["y"]
    twins["cos"], twins["sin"] = -twins["cos"], -twins["sin"]
    twins["group"] += len(solids)
    return twins
