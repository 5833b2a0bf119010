"""The sheet of lights and weathers, for `illustrate`: one place under six skies."""

from collections.abc import Callable

from PIL import Image

from asharena.game.menus.backdrop import show_side
from asharena.game.menus.plan import Plan
from asharena.game.ui.camera.rig import Pose
from docs.tools.studio import Studio
from sim.core.state import Sky

# A raider in the grass, and a sentry at the gate.
PLACES = {"wren": (868, 1560, 20), "tobin": (880, 1650, 30), "brann": (1130, 1800, 200), "fenn": (780, 1900, 180)}
NEAR, FAR = Pose((868, 1560, 30), 62, 27, 230, fov=48), Pose((1060, 1800, 60), 24, 9, 620, fov=50)
SKIES = (
    (Sky(), NEAR),
    (Sky("dusk"), FAR),
    (Sky("night"), FAR),
    (Sky(None, "rain"), FAR),
    (Sky(None, "fog"), FAR),
    (Sky(None, "snow"), FAR),
)


def sheet_of_skies(studio: Studio, paint: Callable[[Pose], Image.Image]) -> Image.Image:
    """`paint` takes a picture of the field alone."""
    studio.app.pop(down_to=0)
    field, pictures = show_side(studio.app, Plan(studio.content, "night_raid")), []
    for unit, (x, y, facing) in PLACES.items():
        field.shown.place(unit, (x, y, field.stage.height_at(x, y)), facing)
    field.shown.fold({"event": "stance", "unit": "wren", "crouched": True, "prone": True, "shield_raised": False})
    paint(NEAR)  # the raider takes a moment to lie down
    for sky, view in SKIES:
        field.shown.sky = sky
        pictures.append(paint(view))
    width, height = pictures[0].width // 2, pictures[0].height // 2
    page = Image.new("RGB", (2 * width, len(pictures) // 2 * height))
    for index, picture in enumerate(pictures):
        page.paste(picture.reduce(2), (index % 2 * width, index // 2 * height))
    return page
