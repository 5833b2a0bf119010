"""Places a map's solids, walls, props, buildings and scatter, as one array of solids."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from sim.core.rows import Rows
from sim.space.buildings import building_parts
from sim.space.fixtures import (
    Fixtures,
    Path,
    PlacedBuilding,
    PlacedLamp,
    PlacedLink,
    PlacedOpening,
    PlacedProp,
    Position,
    floors_at,
)
from sim.space.parts import FlatSolid, Frame, solid_parts, wall_parts
from sim.space.plane import Indexes, area_bounds, area_distance, random_shares
from sim.space.shapes import TERRAIN_CELL, Floats, LayoutError, Part, PlacedSolid, Shape
from sim.space.terrain import heights_at, with_twins
from sim.specs.limits import MAX_SOLIDS
from sim.specs.map import MAX_FEATURES, Building, Link, Map, Prop, Scatter
from sim.specs.measures import STANDING_HEIGHT

MAX_COVERED_AREA = 2.0**32  # four times the largest map; indexing takes time in proportion to it
_TRIES_PER_PROP = 12
_BUCKET = 256.0


class _AskedLink(NamedTuple):
    """A link on the map, before the floors at its ends are known."""

    kind: str
    ends: tuple[Sequence[float], Sequence[float]]
    group: int
    source: Path


class _Placer:
    """The parts placed so far, within the limits, and the room left between them."""

    def __init__(self, spec: Map, heights: Floats) -> None:
        self.spec = spec
        self.heights = heights
        self.parts: list[FlatSolid] = []
        self.groups: list[int] = []
        self.placed_props: list[PlacedProp] = []
        self.buildings: list[PlacedBuilding] = []
        self.sources: list[Path] = []
        self.named: dict[str, set[int]] = defaultdict(set)
        self.links: list[_AskedLink] = []
        self._covered = 0.0
        self._buckets: dict[tuple[int, int], list[FlatSolid]] = defaultdict(list)

    def add(self, parts: Sequence[FlatSolid], path: Path, name: str = "") -> None:
        """Add one group of solids."""
        copies = 2 if self.spec.mirror else 1
        self.groups += [len(self.parts)] * len(parts)
        self.sources += [path] * len(parts)
        for index, part in enumerate(parts, len(self.parts)):
            for called in filter(None, (name, part.name)):
                self.named[called].add(index)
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

    def add_prop(self, prop: Prop, frame: Frame, path: Path, name: str = "") -> None:
        group = len(self.parts)
        self.placed_props.append(PlacedProp(prop, frame.x, frame.y, frame.angle, frame.scale, group, frame.base))
        parts = [part for solid in prop.solids for part in solid_parts(solid, frame)]
        parts += [part for wall in prop.walls for piece in wall_parts(wall, self.heights, frame) for part in piece]
        self.add(parts, path, name)
        for link in prop.links:
            self.add_link(link, path, frame, group)

    def add_building(self, house: Building, path: Path) -> None:
        parts, placed = building_parts(house, self.heights, path)
        self.buildings.append(placed._replace(group=len(self.parts)))
        self.add([part._replace(building=len(self.buildings) - 1) for part in parts], path, house.name)

    def add_link(self, link: Link, path: Path, frame: Frame | None = None, group: int = -1) -> None:
        if len(self.links) == MAX_FEATURES:
            raise LayoutError(f"this takes the map past its limit of {MAX_FEATURES:,} links", path)
        start, end = link.start, link.to
        if frame:
            ground = float(heights_at(self.heights, frame.x, frame.y)) if frame.base is None else frame.base
            start, end = (
                (*frame.on_map(*place[:2]), *(ground + z * frame.scale for z in place[2:])) for place in (start, end)
            )
        self.links.append(_AskedLink(link.kind, (start, end), group, path))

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
) -> tuple[Rows[PlacedSolid], Fixtures]:
    """The solids, in the order of the map's solids, walls, props, buildings, scatter and twins; and the fixtures."""
    placer = _Placer(spec, heights)
    for index, solid in enumerate(spec.solids):
        placer.add(solid_parts(solid), ("solids", index))
    for index, wall in enumerate(spec.walls):
        for piece in wall_parts(wall, heights):
            placer.add(piece, ("walls", index))
    for index, placed in enumerate(spec.props):
        prop = _find(props, placed.prop, ("props", index, "prop"))
        placer.add_prop(prop, Frame(*placed.at, placed.angle, placed.scale, placed.base), ("props", index), placed.name)
    for index, house in enumerate(spec.buildings):
        placer.add_building(house, ("buildings", index))
    for index, link in enumerate(spec.links):
        placer.add_link(link, ("links", index))
    asked = 0
    for index, scatter in enumerate(spec.scatter):
        if (asked := asked + scatter.count) > MAX_SOLIDS:
            raise LayoutError(f"this takes the scatter past {MAX_SOLIDS:,} props in all", ("scatter", index, "count"))
        _scatter(placer, scatter, props, steepness, ("scatter", index))
    solids = _set_on_ground(placer, heights)
    origins = np.arange(len(solids))
    if spec.mirror:
        centre = spec.size[0] / 2, spec.size[1] / 2
        central = [index for index, house in enumerate(spec.buildings) if house.at == centre]
        off_centre = (solids["x"] != centre[0]) | (solids["y"] != centre[1])
        twinned = np.flatnonzero(off_centre & ~np.isin(solids["building"], central))
        solids = PlacedSolid.join([solids, _twins(solids, twinned, spec.size)])
        origins = np.concatenate([origins, twinned])
    return solids, _fixtures(placer, solids, origins)


def _fixtures(placer: _Placer, solids: Rows[PlacedSolid], origins: Indexes) -> Fixtures:
    """`origins` gives the placer's part for each solid, twins included."""
    spec, count = placer.spec, len(placer.parts)
    (width, length), groups = spec.size, set(solids["group"].tolist())
    opposite = [
        prop._replace(x=width - prop.x, y=length - prop.y, angle=prop.angle + 180, group=prop.group + count)
        for prop in placer.placed_props
        if prop.group + count in groups
    ]
    buildings = placer.buildings + [
        house._replace(x=width - house.x, y=length - house.y, cos=-house.cos, sin=-house.sin, group=house.group + count)
        for house in placer.buildings
        if house.group + count in groups
    ]
    openings = []
    for index in np.flatnonzero(solids["part"] == Part.LINTEL).tolist():
        lintel, gap = solids[index], placer.parts[origins[index]].gap
        is_door = index == 0 or solids[index - 1].part != Part.SILL or solids[index - 1].group != lintel.group
        outline = lintel.x, lintel.y, lintel.cos, lintel.sin, lintel.half_x, lintel.half_y
        openings.append(PlacedOpening(*outline, lintel.bottom - gap, lintel.bottom, is_door, index))
    lamps = [
        PlacedLamp(*_on_floor(placer.heights, solids, place, 0), lamp.radius)
        for lamp in spec.lamps
        for place in dict.fromkeys([lamp.at, *([_opposite(spec, lamp.at)] if spec.mirror else [])])
    ]
    return Fixtures(
        props=placer.placed_props + opposite,
        buildings=buildings,
        openings=openings,
        links=_links(placer, solids),
        lamps=lamps,
        named={name: np.flatnonzero(np.isin(origins, list(parts))).tolist() for name, parts in placer.named.items()},
        sources=[placer.sources[origin] for origin in origins.tolist()],
    )


def _links(placer: _Placer, solids: Rows[PlacedSolid]) -> list[PlacedLink]:
    spec, asked = placer.spec, list(placer.links)
    for link in placer.links if spec.mirror else ():
        group = link.group + len(placer.parts) if link.group >= 0 else -1
        asked.append(link._replace(ends=(_opposite(spec, link.ends[0]), _opposite(spec, link.ends[1])), group=group))
    links: dict[tuple[Position, Position], PlacedLink] = {}
    for kind, (start, end), group, source in asked:
        ends = _on_floor(placer.heights, solids, start, 0), _on_floor(placer.heights, solids, end, -1)
        foot, head = sorted(ends, key=lambda position: position[2])
        links.setdefault((foot, head), PlacedLink(foot, head, kind, group, source))
    return list(links.values())


def _on_floor(heights: Floats, solids: Rows[PlacedSolid], place: Sequence[float], otherwise: int) -> Position:
    """A place on the floor nearest its z. Without one, `otherwise` picks from the floors there, lowest first."""
    floors = floors_at(heights, solids, place[0], place[1])
    z = min(floors, key=lambda floor: abs(floor - place[2])) if len(place) > 2 else floors[otherwise]
    return place[0], place[1], z


def _opposite(spec: Map, place: Sequence[float]) -> tuple[float, ...]:
    return spec.size[0] - place[0], spec.size[1] - place[1], *place[2:]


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
            placer.add_prop(choices[pick], Frame(*spot, int(turns[index] * 360), scale), path)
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
    square = ("box", "gable", "stairs")
    reaches = [
        math.hypot(*solid.at) + (math.hypot(*solid.size[:2]) if solid.shape in square else solid.size[0]) / 2
        for solid in prop.solids
        if solid.lift < STANDING_HEIGHT
    ]
    reaches += [math.hypot(*point) + wall.thickness / 2 for wall in prop.walls for point in wall.points]
    reaches += [math.hypot(*place[:2]) for link in prop.links for place in (link.start, link.to)]
    return max(reaches, default=0.0)


def _set_on_ground(placer: _Placer, heights: Floats) -> Rows[PlacedSolid]:
    """Give each solid its top and bottom."""
    fields = dict(zip(FlatSolid._fields, zip(*placer.parts, strict=True), strict=False))
    columns = {name: np.array(fields.get(name, ()), np.float64) for name in FlatSolid._fields if name != "name"}
    solids = PlacedSolid.rows(len(placer.parts))
    for name in columns.keys() & set(PlacedSolid.names):
        solids[name] = columns[name]
    solids["group"] = placer.groups
    on_ground = np.isnan(columns["base"])
    base = np.where(on_ground, heights_at(heights, columns["anchor_x"], columns["anchor_y"]), columns["base"])
    base += columns["lift"]
    solids["top"] = base + columns["height"]
    # What stands on a slope reaches down to the lowest ground beneath it, so that nothing is seen under it.
    grounded = on_ground & (columns["lift"] <= 0) & (solids["shape"] != Shape.BALL)
    solids["bottom"] = np.where(grounded, np.minimum(base, ground_range(heights, solids)[0]), base)
    return solids


def _twins(solids: Rows[PlacedSolid], twinned: Indexes, size: tuple[float, float]) -> Rows[PlacedSolid]:
    """The solids turned half round the map's centre, for a mirrored map."""
    twins = solids[twinned]
    twins["x"], twins["y"] = size[0] - twins["x"], size[1] - twins["y"]
    twins["cos"], twins["sin"] = -twins["cos"], -twins["sin"]
    twins["group"] += len(solids)
    housed = twins["building"] >= 0
    ranks = np.unique(twins["building"][housed], return_inverse=True)[1]
    twins["building"][housed] = solids["building"].max(initial=-1) + 1 + ranks
    return twins
