import numpy as np
import pytest
from panda3d.core import Point2, Point3

from asharena.game.scene.stage import Stage
from sim.space.layout import build_layout
from sim.specs.map import Map

YARD = Map.model_validate(
    {
        "size": (1024, 1024),
        "hills": [{"at": (200, 800), "radius": 200, "height": 90}],
        "paint": [{"look": "water", "at": (900, 900), "radius": 90}],
        "solids": [
            {"at": (800, 400), "size": (90, 40, 110), "look": "crate", "breakable": True},
            {"at": (500, 700), "size": (160, 40, 140), "shape": "foliage"},
        ],
    }
)


@pytest.fixture(scope="session")
def yard():
    """A level field with a hill, a pond, a crate (solid 0) and a hedge (solid 1)."""
    return build_layout(YARD, {})


@pytest.fixture
def stage(base, yard):
    stage = Stage(base, yard, "low")
    yield stage
    stage.destroy()


class Viewer:
    """Looks through the window's camera and reads its pixels."""

    def __init__(self, base):
        self.base = base

    def look(self, eye, target):
        self.base.camera.set_pos(*eye)
        self.base.camera.look_at(*target)

    @staticmethod
    def pixels(texture):
        rows = np.frombuffer(texture.get_ram_image_as("RGBA"), np.uint8)
        return rows.reshape(texture.y_size, texture.x_size, 4) / 255

    def screen(self, stage):
        stage.update(0)
        self.base.graphicsEngine.render_frame()
        return self.pixels(self.base.win.get_screenshot())[..., :3]

    def colour_at(self, screen, point, radius=0):
        place = Point2()
        assert self.base.camLens.project(self.base.cam.get_relative_point(self.base.render, Point3(*point)), place)
        row, column = int((place.y + 1) / 2 * screen.shape[0]), int((place.x + 1) / 2 * screen.shape[1])
        return screen[row - radius : row + radius + 1, column - radius : column + radius + 1].mean(axis=(0, 1))


@pytest.fixture
def viewer(base):
    pose, lens = base.camera.get_transform(), base.camLens.get_fov()
    base.camLens.set_fov(60)
    base.render2d.hide()
    yield Viewer(base)
    base.render2d.show()
    base.camera.set_transform(pose)
    base.camLens.set_fov(lens)
