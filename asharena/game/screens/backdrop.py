"""The field behind the menus: one side of a planned battle, standing ready."""

from typing import TYPE_CHECKING

from panda3d.core import Vec3

from asharena.game.controls.camera import Pose, offset
from asharena.game.field import Field
from asharena.game.picture import Picture
from asharena.game.screens.plan import Plan
from asharena.game.wardrobe import Wardrobe
from sim.space.space import Space

if TYPE_CHECKING:
    from asharena.game.app import App


def muster(app: "App", plan: Plan, side: str | None = None) -> Field:
    """Show a side, by default the plan's own, where the plan has it."""
    scenario = plan.scenario
    picture = Picture(scenario)
    for unit in scenario.sides[side or plan.side].units:
        position = (*unit.at, plan.layout.height_at(*unit.at))
        picture.fold({"event": "arrive", "unit": unit.id, "position": position, "facing": unit.facing})
    if app.field and app.field.space.layout is plan.layout:
        app.field.cut_to(picture, Wardrobe(app.base, plan.content(), scenario))
        return app.field
    app.stage(None)
    field = Field(app, plan.content(), scenario, Space(plan.layout), picture)
    app.stage(field)
    return field


def parade(field: Field, unit: str) -> Pose:
    """A soldier to the right of a menu, from as nearly in front as walls allow."""
    figure = field.picture.units[unit]
    chest = Vec3(*figure.position) + Vec3(0, 0, 48)

    def room(turn: float) -> float:
        return field.clear_share(chest, Vec3(*offset(figure.position, figure.facing + turn, 260), chest.z + 40))

    turn = max((-25, 25, -50, 50, -70, 70), key=room)
    return Pose((chest.x, chest.y, chest.z), figure.facing + turn + 180, 12, 200, side=-40, fov=38)
