"""The field behind the menus: one side of a planned battle, standing ready."""

from collections.abc import Mapping

import numpy as np
from panda3d.core import Vec3

from asharena.game.battle.display.appearance import Appearance
from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.display.field import Field
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.menus.plan import Plan
from asharena.game.scene.palette import PALETTES
from asharena.game.scene.paper import sun_direction
from asharena.game.scene.terrain import in_shadow_of
from asharena.game.ui.app import BaseApp
from asharena.game.ui.camera.rig import Pose, Xy, Xyz, offset, turn_between

GROUP = ((30, -30), (-24, -50), (-62, 4), (84, -6), (46, 60), (-112, 50))
"""To the right of a spot, and behind it."""
TURNS = (28, 12, -14, 36, 20, -22)


def show_side(app: BaseApp, plan: Plan, side: str | None = None) -> Field:
    """Show a side, by default the plan's own, where the plan has it."""
    units = plan.scenario.sides[side or plan.side].units
    return _stand(app, plan, {unit.id: (plan.feet(unit), unit.facing) for unit in units})


def group_pose(app: BaseApp, plan: Plan) -> Pose:
    """Stand the plan's side in a group for its picture, with the middle of the map behind it. Returns the view."""
    layout, field = plan.layout, _stand(app, plan, {})
    middle = (layout.size[0] / 2, layout.size[1] / 2)
    spots = [(offset(middle, yaw + 180, out), yaw) for yaw in range(0, 360, 15) for out in (350, 500, 650, 800)]
    views = [Pose((*spot, layout.height_at(*spot) + 66), yaw, 3, 300, side=-62, fov=36) for spot, yaw in spots]
    pivots = np.array([[view.pivot] for view in views])
    shaded = in_shadow_of(layout.solids, pivots, np.array(sun_direction(PALETTES[layout.spec.palette])))
    view, _ = max(zip(views, shaded, strict=True), key=lambda choice: _score(field, *choice))
    stances = zip(plan.scenario.sides[plan.side].units, _group(view), TURNS, strict=False)
    _stand(app, plan, {unit.id: ((*at, layout.height_at(*at)), view.yaw + 180 + turn) for unit, at, turn in stances})
    return view


def _group(view: Pose) -> list[Xy]:
    return [offset(offset(view.pivot, view.yaw + 90, right), view.yaw, back) for right, back in GROUP]


def _score(field: Field, view: Pose, shaded: bool) -> tuple[int, float]:
    """Room for everyone, in plain sight; then the sun on their faces, and a view that is neither blocked nor empty."""
    layout, eye = field.space.layout, Vec3(*view.pivot) + view.arm()
    shins = [Vec3(*at, layout.height_at(*at) + 8) for at in _group(view) if layout.fits(*at, 18)]
    ends = [Vec3(*offset(tuple(eye), view.yaw + turn, 1500), eye.z) for turn in range(-12, 31, 6)]
    depths = [1500 * field.clear_share(eye, end) for end in ends]
    off_sun = 90 if shaded else abs(turn_between(view.yaw + 180, PALETTES[layout.spec.palette].sun[0]))
    in_sight = sum(field.clear_share(eye, shin) == 1 for shin in shins) + (min(depths) > 400)
    return in_sight, -sum(abs(depth - 1000) for depth in depths) - 15 * off_sun


def _stand(app: BaseApp, plan: Plan, places: Mapping[str, tuple[Xyz, float]]) -> Field:
    scenario = plan.scenario
    shown = ShownState(scenario)
    for unit, (at, facing) in places.items():
        shown.place(unit, at, facing)
    if isinstance(app.field, Field) and app.field.space.layout is plan.layout:
        app.field.cut_to(shown, Appearance(app.base, plan.content(), scenario))
        return app.field
    app.stage(None)
    field = Field(app, plan.content(), scenario, plan.space, shown, CombatDisplay())
    app.stage(field)
    return field
