"""The marks that a battle's screens share: view arcs, zones of control and orders to watch."""

from collections.abc import Collection

from asharena.game.battle.casualties import rescue_rings
from asharena.game.battle.display.area_marks import RingStyle, effect_circle, zone_of_control
from asharena.game.battle.display.shown_state import ShownUnit
from asharena.game.battle.match import Match
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.hud.theme import AMBER
from sim.view.units import UnitView

SHORT_ARC = 130.0


def view_arc(match: Match, figure: ShownUnit, whole: bool, facing: float | None = None) -> Sketch:
    """Which way a unit looks, and if `whole`, how far: in the dark, farther for a mover who is lit."""
    unit, colour = match.view.units[figure.id], match.field.appearance.colours[figure.side]
    mover = match.view.units.get(match.shown.mover or "")
    sees_a_light = mover is not None and mover.lit and match.is_friend(mover.id) != match.is_friend(unit.id)
    radius = (unit.lit_range if sees_a_light else unit.sight_range) if whole else min(SHORT_ARC, unit.sight_range)
    return sketch(Marks.arc, figure.position, radius, figure.facing if facing is None else facing, unit.fov, colour)


def tactical_marks(match: Match, whole_arcs: Collection[str | None] = (), own_arcs: bool = False) -> list[Sketch]:
    """View arcs, the enemy's zones of control, and every watch or suppress order. The mover has none."""
    marks = rescue_rings(match)
    for figure in match.shown.standing():
        unit, is_enemy = match.view.units.get(figure.id), not match.is_friend(figure.id)
        if unit is None or figure.id == match.shown.mover:
            continue
        if is_enemy or (own_arcs and figure.side == match.viewer):
            marks.append(view_arc(match, figure, figure.id in whole_arcs or (is_enemy and match.show_arcs)))
        if is_enemy and unit.zone:
            marks.append(zone_of_control(match.view.space, match.field.reach_height, figure.position, unit.zone))
        marks += _overwatch(match, figure, unit)
    event = match.playback.current
    if event and event["event"] == "order" and event["at"]:
        order, (x, y, *z) = match.content.orders[event["order"]], event["at"]
        marks.append(effect_circle(match.view, (x, y, z[0]) if z else (x, y), order, RingStyle(AMBER, 4, 0.4)))
    return marks


def _overwatch(match: Match, figure: ShownUnit, unit: UnitView) -> list[Sketch]:
    target = match.shown.units.get(unit.order_target or "")
    standing = target and target.presence == "field" and target.id != match.shown.mover
    centre = target.position if target and standing else unit.order_at
    if not centre:
        return []
    colour = AMBER if unit.order == "suppress" else match.field.appearance.colours[figure.side]
    return [
        sketch(Marks.ring, centre, 48 if target else match.view.ruleset.fire.order_radius, colour, fill=0.18),
        sketch(Marks.outline, (figure.position, centre), colour, width=2, closed=False, dashed=True),
    ]
