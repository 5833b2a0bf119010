"""The field behind the menus: one side of a planned battle, standing ready."""

from typing import TYPE_CHECKING

from asharena.game.controls.camera import Pose
from asharena.game.field import Field
from asharena.game.picture import Picture
from asharena.game.screens.plan import Plan
from asharena.game.wardrobe import Wardrobe
from sim.space.space import Space

if TYPE_CHECKING:
    from asharena.game.app import App


def muster(app: "App", plan: Plan, side: str | None = None) -> Field:
    """Show a side, by default the first, where the plan has it."""
    scenario = plan.scenario
    picture = Picture(scenario)
    for unit in scenario.sides[side or next(iter(scenario.sides))].units:
        position = (*unit.at, plan.layout.height_at(*unit.at))
        picture.fold({"event": "arrive", "unit": unit.id, "position": position, "facing": unit.facing})
    if app.field and app.field.space.layout is plan.layout:
        app.field.cut_to(picture, Wardrobe(app.base, app.content, scenario))
        return app.field
    app.stage(None)
    field = Field(app, app.content, scenario, Space(plan.layout), picture)
    app.stage(field)
    return field


def parade(plan: Plan, side: str, slot: int, sway: float = 0.0) -> Pose:
    """A soldier from the front, to the right of a menu."""
    unit = plan.scenario.sides[side].units[slot]
    return Pose((*unit.at, plan.layout.height_at(*unit.at) + 48), unit.facing + 155 + sway, 7, 220, side=-45, fov=38)
