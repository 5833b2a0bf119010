"""What the modes of a battle draw on the ground."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from asharena.game.hud.casualties import rescue_rings
from asharena.game.hud.theme import AMBER, FLAME, GOLD, Colour
from asharena.game.mode import Sketch, sketch
from asharena.game.picture import Figure
from sim.view.units import UnitView

if TYPE_CHECKING:
    from asharena.game.match import Match

SHORT_ARC = 130.0


def halo(figure: Figure, colour: Colour = GOLD, radius: float = 40) -> Sketch:
    return sketch("ring", figure.position[:2], radius, colour, width=4, fill=0.3)


def view_arc(match: "Match", figure: Figure, whole: bool, facing: float | None = None) -> Sketch:
    """Which way a unit looks, and if `whole`, how far."""
    unit, colour = match.view.units[figure.id], match.field.wardrobe.colours[figure.side]
    radius = unit.sight_range if whole else SHORT_ARC
    return sketch("arc", figure.position[:2], radius, figure.facing if facing is None else facing, unit.fov, colour)


def tactical_marks(match: "Match", whole_arcs: Collection[str | None] = (), own_arcs: bool = False) -> list[Sketch]:
    """View arcs, the enemy's zones of control, and every watch or suppress order. The mover has none."""
    marks = rescue_rings(match)
    for figure in match.picture.standing():
        unit, is_enemy = match.view.units.get(figure.id), figure.side != match.viewer
        if unit is None or figure.id == match.picture.mover:
            continue
        if is_enemy or own_arcs:
            marks.append(view_arc(match, figure, figure.id in whole_arcs or (is_enemy and match.show_arcs)))
        if is_enemy and unit.zone:
            marks.append(sketch("ring", figure.position[:2], unit.zone, FLAME, width=2, dashed=True))
        marks += _overwatch(match, figure, unit)
    event = match.playback.current
    if event and event["event"] == "order" and event["at"]:
        radius = match.content.orders[event["order"]].radius
        marks.append(sketch("ring", tuple(event["at"][:2]), radius, AMBER, width=4, fill=0.4))
    return marks


def _overwatch(match: "Match", figure: Figure, unit: UnitView) -> list[Sketch]:
    target = match.picture.units.get(unit.order_target or "")
    standing = target and target.presence == "field" and target.id != match.picture.mover
    centre = target.position[:2] if target and standing else unit.order_at
    if not centre:
        return []
    colour = AMBER if unit.order == "suppress" else match.field.wardrobe.colours[figure.side]
    return [
        sketch("ring", centre, 48 if target else match.view.ruleset.fire.order_radius, colour, fill=0.18),
        sketch("outline", (figure.position[:2], centre), colour, width=2, closed=False, dashed=True),
    ]
