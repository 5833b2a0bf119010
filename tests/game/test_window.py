"""The real window under Xvfb, with real keys and clicks."""

import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from asharena.game.settings import Settings
from asharena.paths import saves_folder
from asharena.records import list_saves
from tests.game.desk import ROOT, Desk


@pytest.fixture
def desk(request):
    if missing := [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if not shutil.which(tool)]:
        pytest.skip(f"{', '.join(missing)} must be installed")
    desk = Desk(getattr(request, "param", "1400x1100"))
    yield desk
    desk.close()


def activate(desk):
    desk.click_text("To battle")
    desk.until(mode="CommandView")
    desk.do("key", "Return")
    desk.until(mode="Drive")


def test_a_move_a_reaction_pause_an_attack_and_a_clean_exit(desk):
    desk.open_game()
    activate(desk)
    desk.do("keydown", "w")
    desk.until(lambda shown: "Rex fires at Ada" in shown["texts"], mode="AutoPause", listening=True, captured=False)
    desk.do("keyup", "w", "key", "space")
    desk.until(mode="Drive", busy=False)

    desk.do("windowsize", desk.window, 1024, 768)
    desk.until(size=[1024, 768])
    desk.click_text("Attack")
    desk.until(mode="Targeting")
    desk.do("key", "Return")
    desk.until(lambda shown: {"step", "attack"} <= set(shown["commands"]))

    while desk.until(lambda shown: shown["listening"] and (shown["mode"] == "AutoPause" or not shown["busy"]))["busy"]:
        desk.do("key", "space")
        desk.until(mode="Drive")
    desk.do("key", "Escape")
    desk.click_text("Quit")
    assert desk.game.wait(60) == 0


def test_azerty_steering_lost_focus_and_an_unexpected_error(desk):
    Settings(pause="never").save()
    desk.run("setxkbmap", "fr")
    desk.open_game()
    activate(desk)
    assert {"Z", "Q", "S", "D"} <= set(desk.shown["texts"]) and "A" not in desk.shown["texts"]

    desk.point(640, 300)
    desk.do("mousedown", 3)
    desk.point(641, 300)
    desk.point(741, 300)
    desk.do("mouseup", 3)
    desk.until(lambda shown: shown["yaw"] > 20)

    desk.do("keydown", "z")
    yaw = desk.until(lambda shown: "step" in shown["commands"], captured=True)["yaw"]
    desk.do("mousemove_relative", 50, 0)
    assert desk.until(lambda shown: shown["yaw"] != yaw)["yaw"] == pytest.approx(yaw + 11)

    root = desk.do("search", "--maxdepth", 0, "")
    desk.do("windowfocus", root)
    desk.until(lambda shown: "look" in shown["commands"], captured=False, busy=False)

    desk.do("keyup", "z", "windowfocus", desk.window, "key", "F12")
    shown = desk.until(mode="Apology")
    (save,) = list_saves(saves_folder())
    assert f"The battle is saved in {save.path}" in shown["texts"]
    desk.click_text("Quit")
    assert desk.game.wait(60) == 1


def run_python(code, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    setting = "from asharena.game import launch; from asharena.packs import load_content; "
    command = [sys.executable, "-c", f"{setting}content = load_content(scenario='skirmish'); {code}"]
    return subprocess.run(command, cwd=ROOT, env=plain | environment, capture_output=True, text=True)


def test_a_screenshot_needs_no_display(base, tmp_path):
    path = tmp_path / "Zoë 戦" / "first.png"
    done = run_python(f"launch.screenshot(content, 'skirmish', {str(path)!a}, size=(640, 360))")
    assert done.returncode == 0, done.stderr
    with Image.open(path) as image:
        assert (image.mode, image.size) == ("RGB", (640, 360)) and len(image.getcolors(1 << 24)) > 2000


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_no_display_is_a_typed_error():
    assert "NoDisplayError: There is no display" in run_python("launch.title(content)").stderr


@pytest.mark.parametrize(("desk", "window"), [("1024x768", "1024 720"), ("1400x1100", "1280 720")], indirect=["desk"])
def test_the_window_opens_no_larger_than_the_screen(desk, window):
    script = "from asharena.game.window import open_window; print(*open_window().win.size)"
    assert desk.run(sys.executable, "-c", script) == window
