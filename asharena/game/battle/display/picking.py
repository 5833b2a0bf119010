"""The place under the pointer. On a map with floors it has a height, which says which floor is meant."""

from collections.abc import Sequence

from panda3d.core import Point2, Vec3

from asharena.game.battle.display.field import Field
from asharena.game.scene.floors import CLIMB
from asharena.game.scene.joinery import LADDER_WIDTH, ladder_place
from asharena.game.ui.camera.rig import STAND_OFF, Place
from asharena.game.ui.controls.inputs import Pixel
from sim.space.rays import NOTHING, TERRAIN

RISER = 17.0  # pointing at the side of a floor, this near its top, means the floor
LADDER_SLACK = 7  # points


def place_at(field: Field, pixel: Pixel) -> Place | None:
    """The floor that is drawn at a pixel: from above through whatever stands on it, and else short of that."""
    floors, rig = field.stage.floors, field.rig
    if not floors:
        return rig.ground_at(pixel)
    from_above = rig.pose is not None and rig.pose.overhead >= 0.5
    start, end = rig.line_through(pixel)
    passes = (lambda solid: not solid.walkable) if from_above else None
    share, what = field.cutaway.first_drawn(start, end, field.stage.cuts, passes)
    if what == NOTHING:
        return None
    (x, y, z), way = start + (end - start) * share, (end - start).normalized()
    solid = None if what == TERRAIN else field.space.layout.solids[what]
    if solid is None:
        z = field.stage.height_at(x, y)
    elif solid.walkable and z >= solid.top - RISER:
        x, y, z = x + way.x / 2, y + way.y / 2, solid.top
    else:
        x, y = x - way.x * STAND_OFF, y - way.y * STAND_OFF
        z = floors.under(x, y, z, shown_only=True)
    spot = rig.on_map(x, y)
    return spot and (*spot, round(z, 1))


def place_from_above(field: Field, spot: Sequence[float]) -> Place:
    """A spot, on the highest floor there of the storey that is shown."""
    x, y = round(spot[0], 1), round(spot[1], 1)
    if not field.stage.floors:
        return x, y
    return x, y, round(field.stage.floors.under(x, y, field.cutaway.ceiling_at(x, y)), 1)


def place_of(field: Field, position: Sequence[float]) -> Place:
    """A position as a command gives it."""
    x, y = position[0], position[1]
    return (x, y, position[2]) if field.stage.floors and len(position) > 2 else (x, y)


def ladder_at(field: Field, pixel: Pixel, feet: Sequence[float]) -> Place | None:
    """If a ladder is drawn at a pixel, the end of it that is farther from the height of these feet."""
    floors, rig = field.stage.floors, field.rig
    for link in field.stage.ladders:
        (x, y), _ = ladder_place(link, floors)
        low, high = rig.project((x, y, link.foot[2] + CLIMB / 4)), rig.project((x, y, link.head[2] + CLIMB / 2))
        if not low or not high:
            continue
        rail, to_pixel = Point2(*high) - Point2(*low), Point2(*pixel) - Point2(*low)
        share = min(max(to_pixel.dot(rail) / max(rail.length_squared(), 1), 0), 1)
        rung = Vec3(x, y, link.foot[2] + (link.head[2] - link.foot[2]) * share)
        half_width = max(rig.pixels_per_unit(rung) * LADDER_WIDTH / 2, LADDER_SLACK)
        is_on_it = (to_pixel - rail * share).length() < half_width
        if is_on_it and field.clear_share(rig.eye, rung + (rig.eye - rung).normalized() * 8, field.stage.cuts) == 1:
            return max(link.foot, link.head, key=lambda end: abs(end[2] - feet[2]))
    return None
