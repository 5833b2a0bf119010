"""A round chart of the ground about the mover, which turns with the camera."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, cast

import numpy as np
from panda3d.core import GeomNode, NodePath, Texture

from asharena.game.battle.display.field import Field
from asharena.game.battle.display.tags import ALERT_COLOURS
from asharena.game.scene.chart import chart, span_of
from asharena.game.ui.camera.rig import Xy
from asharena.game.ui.hud.art import Emblem, emblem
from asharena.game.ui.hud.pen import Pen, Rect, fan
from asharena.game.ui.hud.theme import CREAM, GOLD, WHITE, Colour
from asharena.game.ui.hud.widgets import Placed, Size, Widget

DIAMETER = 156
RANGE = 900.0  # units from the middle to the rim
INSIDE = 0.89  # of the radius; the rest is the bezel
RIM = np.array([(0, 0), *((math.sin(a), math.cos(a)) for a in np.linspace(2 * np.pi, 0, 41))])


class Pip(NamedTuple):
    """A sign on the chart. One that is beyond its range waits at the rim."""

    place: Xy
    emblem: Emblem
    colour: Colour
    size: float
    opacity: float = 1.0


@dataclass(frozen=True)
class Minimap(Widget):
    """`live` gives the spot at its middle, the bearing that is up, and the way that the mover faces."""

    picture: Texture
    corner: Xy
    span: float
    pips: tuple[Pip, ...]
    colour: Colour
    live: Callable[[], tuple[Xy, float, float]] = field(compare=False)

    def size(self, scale: float) -> Size:
        return DIAMETER, DIAMETER

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        dial = pen.loose(*rect.centre)
        dial.set_scale(DIAMETER / 2 * pen.scale)
        dial.attach_new_node(GeomNode("chart")).set_texture(self.picture)
        _sign(dial, Pip((0, 0), "bezel", WHITE, DIAMETER))
        for pip in (*self.pips, Pip((0, 0), "needle", self.colour, 19)):
            _sign(dial, pip)
        self.fill(dial)
        yield Placed(self, rect, dial)

    def fill(self, node: NodePath) -> None:
        middle, up, facing = self.live()
        cos, sin = math.cos(math.radians(up)), math.sin(math.radians(up))
        disc, bezel, *signs, needle = node.children
        ground = middle + RIM @ np.array([[cos, -sin], [sin, cos]]) * RANGE
        drawn = cast(GeomNode, disc.node())
        drawn.remove_all_geoms()
        drawn.add_geom(fan(RIM * INSIDE, (ground - self.corner) / self.span))
        bezel.set_r(-up)
        needle.set_r(facing - up)
        for sign, pip in zip(signs, self.pips, strict=True):
            east, north = pip.place[0] - middle[0], pip.place[1] - middle[1]
            shrink = INSIDE / max(math.hypot(east, north), RANGE)
            sign.set_pos((east * cos - north * sin) * shrink, 0, (east * sin + north * cos) * shrink)


def _sign(dial: NodePath, pip: Pip) -> None:
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    node = GeomNode("sign")
    node.add_geom(fan(square * pip.size / DIAMETER, (square + 1) / 2))
    sign = dial.attach_new_node(node)
    sign.set_texture(emblem(pip.emblem))
    sign.set_color_scale(*pip.colour, pip.opacity)


def minimap(field: Field, mover: str) -> Minimap:
    """A soldier has its side's shape, or the sign of its alertness once it has spotted the mover."""
    shown, colours, side = field.shown, field.appearance.colours, field.shown.units[mover].side
    pips = [
        Pip(camp.at, "flag", colours.get(shown.camps[name] or "", CREAM), 20)
        for name, camp in field.appearance.scenario.camps.items()
    ]
    pips += [Pip(zone.at, "star", GOLD, 17) for zone in field.goal_zones()]
    for figure in shown.units.values():
        place, colour, shape = figure.position[:2], colours[figure.side], field.appearance.shapes[figure.side]
        if figure.id == mover or figure.presence not in ("field", "remembered"):
            continue
        if figure.side == side:
            pips.append(Pip(place, shape, colour, 12))
        elif figure.alert in (None, "unaware"):
            pips.append(Pip(place, shape, colour, 14, 1.0 if figure.presence == "field" else 0.45))
        else:
            pips.append(Pip(place, figure.alert, ALERT_COLOURS[figure.alert], 16))

    def live() -> tuple[Xy, float, float]:
        return field.feet(mover)[:2], field.rig.pose.yaw if field.rig.pose else 0.0, field.shown.units[mover].facing

    layout, above = field.space.layout, field.cutaway.solids_above(field.cutaway.storey_of(field.feet(mover)))
    return Minimap(chart(layout, shown.broken | above), *span_of(layout), tuple(pips), colours[side], live)
