"""Maps as a designer writes them, and the props that stand on them."""

import math
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field, model_validator

from sim.specs.base import Coordinate, Distance, Facing, Length, MapPlace, MeasuredIn, Point, Ref, Spec, key
from sim.specs.limits import MAX_MAP_SIDE, MAX_SOLIDS
from sim.specs.measures import TOLERANCE

MAX_FEATURES = 1000
MAX_POINTS = 256
MAX_TRIM = 32
MAX_IMAGE_SIDE = 1025
MAX_STOREYS = 6
MOST_RISE = 16.0  # of one stair
LEAST_TREAD = 20.0  # so that a soldier on one stair is clear of the next but one

Palette = Literal["meadow", "desert", "coast", "forest", "highland"]
Look = Literal[
    "stone", "wood", "plaster", "marble", "rock", "crate", "barrel", "palisade", "hedge", "leaves", "bark", "sail",
    "hull", "roof", "reeds", "thatch", "cloth", "grass",
]  # fmt: skip
TrimLook = Literal[
    "door", "gate", "window", "slit", "flap", "wheel", "shields", "banner", "ivy", "wares", "pennant", "rigging",
]  # fmt: skip
WallSide = Literal["north", "east", "south", "west"]
Surface = Literal["road", "sand", "paving", "planks", "mud", "field", "ice", "water", "deep_water"]

Side = Annotated[float, MeasuredIn("units"), Field(ge=64, le=MAX_MAP_SIDE)]
Height = Annotated[float, MeasuredIn("units"), Field(ge=-10_000, le=10_000)]
Extent = Annotated[float, MeasuredIn("units"), Field(ge=0.1, le=MAX_MAP_SIDE)]
Scale = Annotated[float, MeasuredIn("factor"), Field(ge=0.1, le=10)]
Seed = Annotated[int, Field(ge=0, lt=2**32)]
PropId = Annotated[str, Ref("props")]
PixelRow = Annotated[tuple[Annotated[int, Field(ge=0, le=255)], ...], Field(min_length=1, max_length=MAX_IMAGE_SIDE)]


def _list_of(description: str, most: int = MAX_FEATURES) -> Any:
    return key((), description, max_length=most)


class MapArea(Spec):
    """A disc (`at`, `radius`), a rectangle (`at`, `size`) or a band along a line (`points`, `width`)."""

    at: Point | None = key(None, "The centre of a disc or rectangle.")
    radius: Length | None = key(None, "The radius of a disc.")
    size: tuple[Length, Length] | None = key(None, "A rectangle's extent east to west and north to south.")
    angle: Facing = key(0.0, "How far a rectangle is turned clockwise.")
    points: tuple[Point, ...] = _list_of("The line that a band follows.", MAX_POINTS)
    width: Length | None = key(None, "The width of a band.")

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        given = {name for name in ("at", "radius", "size", "points", "width") if getattr(self, name)}
        if given not in ({"at", "radius"}, {"at", "size"}, {"points", "width"}):
            raise ValueError("expected an area: `at` and `radius`, `at` and `size`, or `points` and `width`")
        return self


class Hill(MapArea):
    """A smooth rise from the edge of its area to the middle, added to the ground."""

    height: Height = key(..., "The rise in the middle; a negative one digs a hollow.")


class Plateau(MapArea):
    """Ground set level within an area: a terrace, a quay or a river bed."""

    height: Height = key(..., "The height of the level ground.")
    edge: Length = key(32.0, "The width of the bank around it. A narrow bank is a cliff; a wide one can be climbed.")


class Ramp(Spec):
    """An even slope between the heights that the ground has at its two ends."""

    points: tuple[Point, Point] = key(..., "Its two ends.")
    width: Length = key(160.0, "The width of the slope.")
    edge: Length = key(32.0, "The width of the bank on either side.")

    @model_validator(mode="after")
    def _has_length(self) -> Self:
        if self.points[0] == self.points[1]:
            raise ValueError("expected two different points")
        return self


class Bumps(Spec):
    """Seeded, gentle unevenness over the whole map."""

    height: Height = key(..., "The most that the ground rises or sinks.")
    spacing: Side = key(400.0, "The distance from one bump to the next.")
    seed: Seed = key(0, "Another seed gives other bumps.")


class HeightImage(Spec):
    """A greyscale picture stretched over the map, north at the top."""

    file: str = key("", "The picture's path, from the folder of the file that names it.")
    height: Height = key(..., "The height of white; black is 0.")
    pixels: tuple[PixelRow, ...] = _list_of("Rows of 0 to 255, north first; read from `file`.", MAX_IMAGE_SIDE)

    @model_validator(mode="after")
    def _is_a_rectangle(self) -> Self:
        if not self.file and not self.pixels:
            raise ValueError("expected `file` or `pixels`")
        if len({len(row) for row in self.pixels}) > 1:
            raise ValueError("expected rows of pixels that are all equally long")
        return self


class Paint(MapArea):
    """A surface laid on the ground, over those before it in the list."""

    look: Surface = key(..., "What it is. `deep_water` stops feet, but not sight; under Steel, some are `hazards`.")


class Material(Spec):
    """What solids and walls are made of."""

    look: Look | None = key(None, "What it is drawn as: stone if omitted, or leaves for foliage.")
    foliage: bool = key(False, "Whether it stops sight only, and lets feet and thrown weapons through.")
    breakable: bool = key(False, "Whether a blast destroys it.")
    walkable: bool = key(False, "Whether its top is a floor. Only a box, a cylinder or a wall can have one.")
    depth: Distance = key(0.0, "How much of this foliage a ray crosses before it is stopped. Tall grass has 96.")
    name: str = key("", "What a trigger's `break` calls it. Several may share a name.")
    lift: Coordinate = key(0.0, "The height of its underside above the ground; a negative one sinks it.")
    base: Height | None = key(None, "The absolute height of its underside, in place of `lift`.")

    @property
    def is_foliage(self) -> bool:
        return self.foliage

    @model_validator(mode="after")
    def _has_keys_that_agree(self) -> Self:
        if self.base is not None and self.lift:
            raise ValueError("expected `base` or `lift`, but not both")
        if self.walkable and self.is_foliage:
            raise ValueError("foliage cannot be `walkable`: feet go through it")
        if self.depth and not self.is_foliage:
            raise ValueError("`depth` is for foliage: add `foliage: true`")
        return self


class Solid(Material):
    """A shape that stops sight, shots and feet."""

    shape: Literal["box", "gable", "cylinder", "cone", "ball", "foliage", "stairs"] = key(
        "box",
        "A `gable` is a pitched roof whose ridge runs east to west; `stairs` rise to the north; "
        "`foliage` is a box of foliage.",
    )
    at: Point = key((0.0, 0.0), "Its centre on the ground; in a prop, measured from the prop's centre.")
    size: tuple[Extent, Extent, Extent] = key(..., "Its extent east to west, north to south, and upward.")
    angle: Facing = key(0.0, "How far it is turned clockwise.")

    @property
    def is_foliage(self) -> bool:
        return self.foliage or self.shape == "foliage"

    @model_validator(mode="after")
    def _can_be_walked(self) -> Self:
        if self.walkable and self.shape not in ("box", "cylinder", "stairs"):
            raise ValueError(f"a {self.shape} has no level top, so it cannot be `walkable`")
        if self.shape == "stairs":
            if self.foliage:
                raise ValueError("stairs cannot be foliage")
            if self.size[1] < (least := LEAST_TREAD * math.ceil(self.size[2] / MOST_RISE)):
                raise ValueError(f"stairs {self.size[2]:g} high are too steep to climb unless they are {least:g} long")
        return self

    @model_validator(mode="after")
    def _is_round_from_above(self) -> Self:
        if self.shape in ("cylinder", "cone", "ball") and self.size[0] != self.size[1]:
            raise ValueError(f"expected the first two numbers of `size` to be equal: both are the {self.shape}'s width")
        return self


class Opening(Spec):
    """A door, window or gap in a wall."""

    at: Distance = key(..., "How far along the wall its middle is, from the wall's first point.")
    width: Extent = key(64.0, "Its width. A door needs 64.")
    sill: Distance = key(0.0, "The height of the wall below it: 0 for a door, and 48 for a window to crouch below.")
    height: Extent = key(96.0, "Its height above the sill.")


class Wall(Material):
    """Boxes joined along a line, following the ground."""

    points: tuple[Point, ...] = key(..., "The line that it follows.", min_length=2, max_length=MAX_POINTS)
    height: Extent = key(120.0, "Its height above the ground. 38 is low cover.")
    thickness: Extent = key(16.0, "Its thickness.")
    openings: tuple[Opening, ...] = _list_of("Its doors and windows.", MAX_POINTS)

    @model_validator(mode="after")
    def _has_room_for_openings(self) -> Self:
        corners = list(accumulate(math.dist(*stretch) for stretch in pairwise(self.points)))
        before = None
        for opening in sorted(self.openings, key=lambda opening: opening.at):
            start, end = opening.at - opening.width / 2, opening.at + opening.width / 2
            this = f"the opening at {opening.at:g}, which is {opening.width:g} wide,"
            if start < 0 or end > corners[-1] + TOLERANCE:
                raise ValueError(f"{this} runs past an end of the wall, which is {corners[-1]:.0f} long")
            if corner := next((at for at in corners if start + TOLERANCE < at < end - TOLERANCE), None):
                raise ValueError(f"{this} runs round the wall's corner at {corner:.0f}")
            if before and start < before.at + before.width / 2:
                raise ValueError(f"{this} overlaps the one at {before.at:g}")
            if opening.sill >= self.height:
                raise ValueError(f"{this} has its sill at or above the top of the wall, which is {self.height:g} high")
            before = opening
        return self


class Link(Spec):
    """A way between two floors, taken in either direction."""

    kind: Literal["ladder"] = key("ladder", "What it is.")
    start: MapPlace = key(..., "Where a soldier stands at one end. Without z, on the lowest floor.", alias="from")
    to: MapPlace = key(..., "Where a soldier stands at the other. Without z, on the highest floor.")


class Lamp(Spec):
    """A light, within which night hides nobody."""

    at: MapPlace = key(..., "Where it stands. Without z, on the lowest floor.")
    radius: Length = key(192.0, "How far its light reaches.")


class Trim(Spec):
    """A detail that is only drawn. It lies flat on a solid or is thin, and the rules ignore it."""

    look: TrimLook = key(..., "What it is.")
    at: Point = key((0.0, 0.0), "Its place, measured from the prop's centre; usually on the face of a solid.")
    lift: Coordinate = key(0.0, "Its height above the ground. A `banner` and `rigging` hang down from there.")
    facing: Facing = key(180.0, "Which way it looks, before the prop is turned.")
    scale: Scale = key(1.0, "How much it is enlarged.")


class Prop(Spec):
    """A named group of solids that any map may place or scatter."""

    description: str = key("", "What it is, and what it is good for.")
    solids: tuple[Solid, ...] = _list_of("Its parts.")
    walls: tuple[Wall, ...] = _list_of("Its walls, whose points are measured from its centre.", MAX_POINTS)
    links: tuple[Link, ...] = _list_of("Its ladders, measured from the ground at its centre.", MAX_TRIM)
    model: str = key("", "A `.glb` file that is drawn in place of its solids. They still decide what is cover.")
    trim: tuple[Trim, ...] = _list_of("Doors, wheels and the like, drawn on its solids.", MAX_TRIM)

    @model_validator(mode="after")
    def _has_parts(self) -> Self:
        if not self.solids and not self.walls:
            raise ValueError("expected `solids` or `walls`")
        return self


class PropPlacement(Spec):
    """One prop on a map."""

    prop: PropId = key(..., "The prop's id.")
    at: Point = key(..., "Where its centre stands.")
    angle: Facing = key(0.0, "How far it is turned clockwise.")
    scale: Scale = key(1.0, "How much it is enlarged.")
    base: Height | None = key(None, "The absolute height that it stands at, in place of the ground at its centre.")
    name: str = key("", "What a trigger's `break` calls all its parts.")


class BuildingOpening(Spec):
    """One door or window of a building."""

    side: WallSide = key(..., "Its wall, before the building is turned.")
    at: Coordinate = key(0.0, "How far east, or north, of the wall's middle it is.")
    storey: int = key(0, "0 is the ground floor. A door on a flat roof is a gap in its parapet.", ge=0, le=MAX_STOREYS)
    width: Extent = key(64.0, "Its width. A door is at least 64 wide.", ge=8)


class Building(Spec):
    """A house that soldiers can enter, with stairs to each storey and to a flat roof."""

    at: Point = key(..., "Where its centre stands.")
    size: tuple[Extent, Extent] = key(..., "Its extent east to west and north to south. Stairs need 256 by 160.")
    angle: Facing = key(0.0, "How far it is turned clockwise.")
    storeys: int = key(1, "How many it has, each 112 high.", ge=1, le=MAX_STOREYS)
    doors: tuple[WallSide | BuildingOpening, ...] = key(
        ("south",), "Its doors. A side alone is one in the middle of that wall.", max_length=MAX_TRIM
    )
    windows: tuple[WallSide | BuildingOpening, ...] = key(
        get_args(WallSide), "Its windows. A side alone is a row of them on every storey.", max_length=MAX_POINTS
    )
    roof: Literal["gable", "flat"] = key("gable", "A flat roof is a floor, with a parapet.")
    look: Look = key("plaster", "What its walls are drawn as.")
    roof_look: Look | None = key(None, "What its roof is drawn as: if omitted, `roof` or, where it is flat, `stone`.")
    base: Height | None = key(None, "The absolute height of its ground floor; if omitted, just above the ground.")
    name: str = key("", "What a trigger's `break` calls it.")


class Scatter(MapArea):
    """Props placed at random in an area, clear of solids, clearings, paint and steep ground."""

    props: tuple[PropId, ...] = key(..., "The props to pick from.", min_length=1, max_length=MAX_POINTS)
    count: int = key(..., "How many to place; fewer, if there is no room.", ge=0, le=MAX_SOLIDS)
    seed: Seed = key(0, "Another seed gives other places.")
    spacing: Distance = key(96.0, "The gap that each keeps to other solids at ground level.", le=1000)
    scale: tuple[Scale, Scale] = key((0.85, 1.15), "The least and most that each is enlarged.")
    over_paint: bool = key(False, "Whether they may stand on painted ground, as reeds do in water.")


class Grass(MapArea):
    """Tall grass over an area: foliage that follows the ground, and keeps off solids, clearings and paint (B44)."""

    height: Extent = key(40.0, "Its height above the ground.", le=1000)
    depth: Length = key(96.0, "How much of it a ray crosses before it is stopped.", ge=1)
    over_paint: bool = key(False, "Whether it grows on painted ground too.")


class Map(Spec):
    """A battlefield. Its heights are built in this order: image, bumps, hills, plateaus, ramps."""

    name: str = key("", "The name that players see.")
    description: str = key("", "A line about the place.")
    size: tuple[Side, Side] = key(..., "Its extent east and north of the south-west corner, which is [0, 0].")
    palette: Palette = key("meadow", "The colours of its ground, plants and sky.")
    mirror: bool = key(False, "Whether everything gets a twin, turned half a circle about the map's centre.")
    max_slope: float = key(0.8, "The steepest ground that can be walked, as rise over run.", ge=0.05, le=10)
    image: HeightImage | None = key(None, "Heights from a greyscale picture.")
    bumps: Bumps | None = key(None, "Gentle unevenness.")
    hills: tuple[Hill, ...] = _list_of("Hills, ridges and hollows.")
    plateaus: tuple[Plateau, ...] = _list_of("Raised or sunken level ground.")
    ramps: tuple[Ramp, ...] = _list_of("Ways up and down.")
    paint: tuple[Paint, ...] = _list_of("Roads, fields and water.")
    solids: tuple[Solid, ...] = _list_of("Single shapes.", MAX_SOLIDS)
    walls: tuple[Wall, ...] = _list_of("Walls, fences and hedges.")
    props: tuple[PropPlacement, ...] = _list_of("Props placed one by one.", MAX_SOLIDS)
    buildings: tuple[Building, ...] = _list_of("Houses that can be entered.")
    links: tuple[Link, ...] = _list_of("Ladders.")
    lamps: tuple[Lamp, ...] = _list_of("Lights for the night.", MAX_POINTS)
    scatter: tuple[Scatter, ...] = _list_of("Props placed by chance.", MAX_POINTS)
    grass: tuple[Grass, ...] = _list_of("Areas of tall grass. Where two overlap, the later one grows.", MAX_POINTS)
    clearings: tuple[MapArea, ...] = _list_of("Areas that scatter and grass leave empty.")

    @model_validator(mode="after")
    def _mirrors_exactly(self) -> Self:
        if self.mirror and any(side % 32 for side in self.size):
            raise ValueError("expected both numbers of `size` to be multiples of 32 on a map with `mirror`")
        return self
