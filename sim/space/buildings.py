"""Makes a whole house from one entry of a map's `buildings`: floors, walls, doors, windows, stairs and a roof (B41).

All is planned about the house's own centre, before it is turned.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, get_args

import numpy as np

from sim.space.fixtures import Path, PlacedBuilding
from sim.space.parts import TREAD, FlatSolid, Frame, solid_parts, wall_parts
from sim.space.plane import axis
from sim.space.shapes import TERRAIN_CELL, Floats, LayoutError, Part
from sim.space.terrain import heights_at
from sim.specs.map import MOST_RISE, Building, BuildingOpening, Look, Opening, Solid, Wall, WallSide
from sim.specs.measures import CROUCHED_HEIGHT

STOREY = 112.0  # from floor to floor
SLAB = 8.0
WALL = 12.0
PASSAGE = 64.0  # the width of stairs, and the least of a door
DOOR_HEIGHT = 88.0
SILL = CROUCHED_HEIGHT
WINDOW_HEIGHT = 44.0
PARAPET = 38.0

_WINDOW_WIDTH = 48.0
_WINDOW_SPACING = 112.0
_PIER = 8.0  # the least wall between two openings
_DOORSTEP = 4.0
_EAVES = 14.0
_PITCH = 0.36  # a gable's height, as a share of the house's width
_FLIGHT = TREAD * (STOREY / MOST_RISE - 1)  # the floor above is the last stair
_LANDING = 44.0
_LEAST_SIDE, _MOST_SIDE = 96.0, 4096.0


class _Rectangle(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def overlaps(self, other: "_Rectangle") -> bool:
        across = self.west < other.east and other.west < self.east
        return across and self.south < other.north and other.south < self.north

    def without(self, hole: "_Rectangle") -> list["_Rectangle"]:
        return [
            self._replace(north=hole.south),
            self._replace(south=hole.north),
            _Rectangle(self.west, hole.south, hole.west, hole.north),
            _Rectangle(hole.east, hole.south, self.east, hole.north),
        ]

    @property
    def middle(self) -> tuple[float, float]:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    @property
    def size(self) -> tuple[float, float]:
        return self.east - self.west, self.north - self.south


class _Flight(NamedTuple):
    """The stairs from one storey to the next. The stairwell is straight above them."""

    area: _Rectangle
    heading: float  # the way that they rise
    row: int  # along one long wall (-1) or the other (1), or free of both (0)


def building_parts(house: Building, heights: Floats, path: Path) -> tuple[list[FlatSolid], PlacedBuilding]:
    """The house's solids, and where it stands. Raises LayoutError for one that cannot be built."""
    _check_size(house, path)
    doors, windows = _doors_and_windows(house, path)
    flights = _plan_stairs(house, doors, windows, path)
    windows += _rows_of_windows(house, doors + windows, flights)
    lowest, highest = _ground_under(house, heights)
    ground_floor = highest + _DOORSTEP if house.base is None else house.base
    frame = Frame(*house.at, house.angle, 1.0, ground_floor)
    whole = _around((0, 0), *house.size)
    plinth = _slab(whole, 0, max(ground_floor - lowest, SLAB) if house.base is None else SLAB, "stone")
    parts = _marked(solid_parts(plinth, frame), 0, Part.FLOOR)
    for storey in range(house.storeys):
        for side in get_args(WallSide):
            wall = _wall(house, side, storey, doors, windows)
            parts += _marked([part for piece in wall_parts(wall, heights, frame) for part in piece], storey)
        if storey < len(flights):
            parts += _marked(solid_parts(_stairs(flights[storey], storey), frame), storey)
            is_roof = storey + 1 == house.storeys
            for area in whole.without(flights[storey].area):
                slab = _slab(area, (storey + 1) * STOREY, SLAB, house.roof_look or "stone" if is_roof else "wood")
                parts += _marked(solid_parts(slab, frame), storey + 1, Part.ROOF if is_roof else Part.FLOOR)
    floors = [ground_floor + storey * STOREY for storey in range(house.storeys + 1)]
    if house.roof == "flat":
        walls = (_wall(house, side, house.storeys, doors, []) for side in get_args(WallSide))
        parapet = [part for wall in walls for piece in wall_parts(wall, heights, frame) for part in piece]
        parts += _marked(parapet, house.storeys, Part.PARAPET)
    else:
        floors[-1] -= SLAB
        roof = [part for solid in _gable(house) for part in solid_parts(solid, frame)]
        parts += _marked(roof, house.storeys, Part.ROOF)
    outline = *house.at, *axis(house.angle), house.size[0] / 2, house.size[1] / 2
    return parts, PlacedBuilding(*outline, tuple(floors), house.roof == "flat", -1)


def _marked(parts: list[FlatSolid], storey: int, kind: Part | None = None) -> list[FlatSolid]:
    return [part._replace(storey=storey, part=kind or part.part) for part in parts]


def _flights_in(house: Building) -> int:
    return house.storeys - (house.roof == "gable")


def _check_size(house: Building, path: Path) -> None:
    if not all(_LEAST_SIDE <= side <= _MOST_SIDE for side in house.size):
        raise LayoutError(f"expected each side to be from {_LEAST_SIDE:g} to {_MOST_SIDE:g} long", (*path, "size"))
    flights = _flights_in(house)
    length, width = _FLIGHT + 2 * (_LANDING + WALL), PASSAGE * (min(flights, 2) + 1) + 2 * WALL + _PIER
    if flights and (max(house.size) < length or min(house.size) < width):
        stairs = "its stairs" if flights == 1 else f"its {flights} flights of stairs"
        raise LayoutError(f"it is too small for {stairs}, which need {length:g} by {width:g}", (*path, "size"))


def _doors_and_windows(house: Building, path: Path) -> tuple[list[BuildingOpening], list[BuildingOpening]]:
    """Every door, and the windows that are given one by one."""
    found: dict[str, list[BuildingOpening]] = {"doors": [], "windows": []}
    for kind, entries in (("doors", house.doors), ("windows", house.windows)):
        for index, entry in enumerate(entries):
            if isinstance(entry, str) and kind == "windows":
                continue
            opening = BuildingOpening(side=entry) if isinstance(entry, str) else entry
            if fault := _fault(house, opening, kind == "doors", found["doors"] + found["windows"]):
                raise LayoutError(fault, (*path, kind, index))
            found[kind].append(opening)
    return found["doors"], found["windows"]


def _fault(house: Building, opening: BuildingOpening, is_door: bool, others: list[BuildingOpening]) -> str | None:
    top, room = _flights_in(house) if is_door else house.storeys - 1, _inside(house, opening.side) / 2
    if opening.storey > top:
        return f"there is no storey {opening.storey} to hold it: the ground floor is 0, and the highest is {top}"
    if is_door and opening.width < PASSAGE:
        return f"a door is at least {PASSAGE:g} wide, so that every soldier can pass"
    if opening.width / 2 > room:
        return f"it is wider than the {opening.side} wall, which is {2 * room:g} long inside"
    if abs(opening.at) + opening.width / 2 > room:
        return f"it runs past an end of the {opening.side} wall; keep `at` within {room - opening.width / 2:g} of 0"
    if other := next((other for other in others if _too_close(opening, other, 0)), None):
        return f"it overlaps the opening at {other.at:g} in the {opening.side} wall"
    return None


def _too_close(one: BuildingOpening, other: BuildingOpening, gap: float) -> bool:
    same_wall = (one.side, one.storey) == (other.side, other.storey)
    return same_wall and abs(one.at - other.at) < (one.width + other.width) / 2 + gap


def _inside(house: Building, side: WallSide) -> float:
    """The length of a wall's inner face."""
    return house.size[side in ("east", "west")] - 2 * WALL


def _around(middle: tuple[float, float], width: float, length: float) -> _Rectangle:
    return _Rectangle(middle[0] - width / 2, middle[1] - length / 2, middle[0] + width / 2, middle[1] + length / 2)


def _room_behind(house: Building, opening: BuildingOpening) -> _Rectangle:
    """Where a soldier stands to use an opening."""
    sign, depth = 1 if opening.side in ("north", "east") else -1, _LANDING
    if opening.side in ("north", "south"):
        return _around((opening.at, sign * (house.size[1] / 2 - WALL - depth / 2)), opening.width, depth)
    return _around((sign * (house.size[0] / 2 - WALL - depth / 2), opening.at), depth, opening.width)


def _possible_flights(house: Building) -> Iterator[_Flight]:
    """Lengthwise and from a corner: along either wall or, where that leaves a passage on both hands, in the middle."""
    length, width = max(house.size) - 2 * WALL, min(house.size) - 2 * WALL
    for row in (1, -1, 0) if width >= 3 * PASSAGE else (1, -1):
        for way in (1, -1):
            along, across = way * (_LANDING + (_FLIGHT - length) / 2), row * (width - PASSAGE) / 2
            if house.size[0] >= house.size[1]:
                yield _Flight(_around((along, across), _FLIGHT, PASSAGE), 180 - 90 * way, row)
            else:
                yield _Flight(_around((across, along), PASSAGE, _FLIGHT), 90 - 90 * way, row)


def _plan_stairs(
    house: Building, doors: list[BuildingOpening], windows: list[BuildingOpening], path: Path
) -> list[_Flight]:
    """A flight for each storey: in no door's way, beside the one below it, and hiding as few windows as may be."""

    def cost(plan: list[_Flight]) -> float:
        total = 0.0
        for storey, flight in enumerate(plan):
            near = (window for window in windows if window.storey - storey in (0, 1))
            total += sum(flight.area.overlaps(_room_behind(house, window)) for window in near)
            walls = ("south", "north") if house.size[0] >= house.size[1] else ("west", "east")
            total += 1.5 if flight.row == 0 else walls[flight.row > 0] in house.windows
            total += 0.1 * (storey > 0 and flight.heading == plan[storey - 1].heading)
        return total

    plans: list[list[_Flight]] = [[]]
    for storey in range(_flights_in(house)):
        kept_clear = [_room_behind(house, door) for door in doors if door.storey - storey in (0, 1)]
        longer = [
            [[*plan, flight] for plan in plans if not plan or plan[-1].row != flight.row]
            for flight in _possible_flights(house)
            if not any(flight.area.overlaps(room) for room in kept_clear)
        ]
        if not (plans := [min(choices, key=cost) for choices in longer if choices]):
            advice = "leave one long wall without a door, or make the building wider"
            raise LayoutError(f"they leave no room for the stairs of storey {storey}; {advice}", (*path, "doors"))
    return min(plans, key=cost)


def _rows_of_windows(house: Building, others: list[BuildingOpening], flights: list[_Flight]) -> list[BuildingOpening]:
    """Evenly spaced along each side that asks for them, but not where a door or the stairs are."""
    windows = []
    for side in (side for side in get_args(WallSide) if side in house.windows):
        length = _inside(house, side)
        count = max(int(length // _WINDOW_SPACING), 1)
        for storey, place in np.ndindex(house.storeys, count):
            at = length * ((place + 0.5) / count - 0.5)
            window = BuildingOpening(side=side, at=at, storey=storey, width=_WINDOW_WIDTH)
            behind_stairs = storey < len(flights) and flights[storey].area.overlaps(_room_behind(house, window))
            if not behind_stairs and not any(_too_close(window, other, _PIER) for other in others):
                windows.append(window)
    return windows


def _ground_under(house: Building, heights: Floats) -> tuple[float, float]:
    """The lowest and the highest."""
    spans = (np.linspace(-side / 2, side / 2, math.ceil(2 * side / TERRAIN_CELL) + 1) for side in house.size)
    (east, north), (cos, sin) = np.meshgrid(*spans), axis(house.angle)
    ground = heights_at(heights, house.at[0] + east * cos - north * sin, house.at[1] + east * sin + north * cos)
    return float(ground.min()), float(ground.max())


def _slab(area: _Rectangle, top: float, thickness: float, look: Look) -> Solid:
    return Solid(at=area.middle, size=(*area.size, thickness), lift=top - thickness, look=look, walkable=True)


def _stairs(flight: _Flight, storey: int) -> Solid:
    size = PASSAGE, _FLIGHT, STOREY - MOST_RISE
    middle = flight.area.middle
    return Solid(shape="stairs", at=middle, size=size, angle=flight.heading, lift=storey * STOREY, look="wood")


def _wall(
    house: Building, side: WallSide, storey: int, doors: list[BuildingOpening], windows: list[BuildingOpening]
) -> Wall:
    """One side of one storey, or above the last its parapet. The north and south walls hold the corners."""
    sign = 1 if side in ("north", "east") else -1
    if side in ("north", "south"):
        half, out = house.size[0] / 2, sign * (house.size[1] - WALL) / 2
        points = (-half, out), (half, out)
    else:
        half, out = house.size[1] / 2 - WALL, sign * (house.size[0] - WALL) / 2
        points = (out, -half), (out, half)
    openings = tuple(
        Opening(at=half + each.at, width=each.width, sill=sill, height=height)
        for some, sill, height in ((doors, 0.0, DOOR_HEIGHT), (windows, SILL, WINDOW_HEIGHT))
        for each in some
        if (each.side, each.storey) == (side, storey)
    )
    is_parapet = storey == house.storeys
    height = PARAPET if is_parapet else STOREY - SLAB
    look = "stone" if is_parapet and house.look == "plaster" else house.look
    return Wall.model_construct(
        points=points, height=height, thickness=WALL, lift=storey * STOREY, look=look, openings=openings
    )


def _gable(house: Building) -> list[Solid]:
    """The roof, whose ridge runs lengthwise, and a chimney."""
    length, width, eaves = max(house.size), min(house.size), house.storeys * STOREY - SLAB
    turned, rise = house.size[0] < house.size[1], width * _PITCH
    size = length + _EAVES, width + 2 * _EAVES, rise
    chimney = (width / 8, length / 4) if turned else (length / 4, width / 8)
    return [
        Solid(shape="gable", size=size, angle=90 * turned, lift=eaves, look=house.roof_look or "roof"),
        Solid(at=chimney, size=(24, 24, rise / 2 + 20), lift=eaves + rise / 2, look="stone"),
    ]
