"""The one ShowBase that a process may have, and a player to sit at the game in it."""

import pytest

from asharena.game.errors import NoDisplayError
from asharena.game.scene.shaders import take_failures
from asharena.game.shell.app import App
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from tests.game.player import KeyboardPlayer, MousePlayer
from tests.game.yard import PACK


@pytest.fixture(scope="session")
def base():
    try:
        showbase = open_window((640, 360), offscreen=True)
    except NoDisplayError as error:
        pytest.skip(str(error))
    yield showbase
    showbase.destroy()
    assert not take_failures(), "shaders that some test drew with did not compile"


@pytest.fixture(scope="session")
def content():
    """The built-in content, and the drill yard."""
    return load_content([PACK])


@pytest.fixture
def app(base, content):
    """The game, laid out for 1280x720. It draws nothing unless a test asks."""
    fov, camera = tuple(base.camLens.get_fov()), base.camera.get_transform()
    game = App(base, content, Settings(quality="low"))
    game.resize((1280, 720))
    yield game
    game.destroy()
    base.camLens.set_fov(*fov)
    base.camera.set_transform(camera)


@pytest.fixture
def player(app):
    return KeyboardPlayer(app)


@pytest.fixture
def mouse(app):
    return MousePlayer(app)


@pytest.fixture(params=[KeyboardPlayer, MousePlayer], ids=["keyboard", "mouse"])
def either(request, app):
    """A player with the keyboard alone, and then one with the mouse alone."""
    return request.param(app)
