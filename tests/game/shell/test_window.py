"""The real window under Xvfb, with real keys and clicks."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from asharena.game.ui.settings import Settings
from asharena.game.ui.window import fitted
from asharena.paths import saves_folder
from asharena.records import list_saves
from tests.game.desk import ROOT, Desk

ALT_GR = 108  # X11's code for the right Alt key
OPENGL_3_2 = {"MESA_GL_VERSION_OVERRIDE": "3.2", "MESA_GLSL_VERSION_OVERRIDE": "150"}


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
    desk.until(mode="MoveMode")


def test_a_move_a_reaction_pause_an_attack_and_a_clean_exit(desk):
    desk.open_game()
    activate(desk)
    desk.do("keydown", "w")
    desk.until(lambda shown: "Rex fires at Ada" in shown["texts"], mode="AutoPause", listening=True, captured=False)
    desk.do("keyup", "w", "key", "space")
    desk.until(mode="MoveMode", busy=False)

    desk.do("windowsize", desk.window, 1024, 768)
    desk.until(size=[1024, 768])
    desk.click_text("Attack")
    desk.until(mode="Targeting")
    desk.do("key", "Return")
    desk.until(lambda shown: {"step", "attack"} <= set(shown["commands"]))

    while desk.until(lambda shown: shown["listening"] and (shown["mode"] == "AutoPause" or not shown["busy"]))["busy"]:
        desk.do("key", "space")
        desk.until(mode="MoveMode")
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
    shown = desk.until(mode="CrashScreen")
    (save,) = list_saves(saves_folder())
    assert f"The battle is saved in {save.path}" in shown["texts"]
    desk.click_text("Quit")
    assert desk.game.wait(60) == 1


def test_alt_enter_fills_the_screen_and_other_keys_under_alt_do_nothing(desk):
    desk.run("setxkbmap", "fr")
    desk.open_game()
    desk.do("mousemove", 700, 550, "key", "alt+Return")
    assert desk.until(size=[1400, 1100])["mode"] == "Briefing" and Settings.load()[0].fullscreen
    desk.do("key", "alt+Escape", "super+Return", "alt+Return")
    assert desk.until(size=[1280, 720])["mode"] == "Briefing" and not Settings.load()[0].fullscreen
    desk.do("keydown", ALT_GR, "key", "Return", "keyup", ALT_GR)
    texts = desk.until(mode="CommandView")["texts"]
    assert {")", "+"} <= set(texts) and "−" not in texts


@pytest.mark.parametrize(
    ("layout", "caps"),
    [
        ("us", "− + , . M Q 1"),
        ("fr", ") + ; : , A 1"),
        ("de", "ß ' , . M Q 1"),
        ("ch", "' Accent , . M Q 1"),
        ("ru", "− + Б Ю Ь Й 1"),
    ],
)
def test_keys_are_labelled_as_the_layout_prints_them(desk, layout, caps):
    desk.run("setxkbmap", layout)
    script = """if True:
        import json
        from asharena.game.ui.controls.devices import Devices, Inputs
        from asharena.game.ui.window import open_window
        Devices(open_window(), inputs := Inputs(), print, print)
        print(json.dumps([inputs.cap(key) for key in "-=,.mq1"]))
    """
    assert json.loads(desk.run(sys.executable, "-c", script)) == caps.split()


def run_python(code, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    setting = "from asharena.game import launch; from asharena.packs import load_content; "
    command = [sys.executable, "-c", f"{setting}content = load_content(scenario='skirmish'); {code}"]
    return subprocess.run(command, cwd=ROOT, env=plain | environment, capture_output=True, text=True)


def test_a_screenshot_needs_no_display_and_only_opengl_3_2(base, tmp_path):
    path = tmp_path / "Zoë 戦" / "first.png"
    done = run_python(f"launch.screenshot(content, 'skirmish', {str(path)!a}, size=(640, 360))", **OPENGL_3_2)
    assert done.returncode == 0, done.stderr
    with Image.open(path) as image:
        assert (image.mode, image.size) == ("RGB", (640, 360)) and len(image.getcolors(1 << 24)) > 2000


def test_a_shader_that_the_driver_refuses_is_named_and_the_battle_kept(desk):
    desk.environment |= {"MESA_GL_VERSION_OVERRIDE": "3.2", "MESA_GLSL_VERSION_OVERRIDE": "140"}
    desk.open_game("CrashScreen")
    assert any("could not compile" in text and "ground.glsl" in text for text in desk.shown["texts"])
    assert len(list_saves(saves_folder())) == 1
    desk.click_text("Quit")
    assert desk.game.wait(60) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_no_display_is_a_typed_error():
    assert "NoDisplayError: There is no display" in run_python("launch.title(content)").stderr


@pytest.mark.parametrize(("desk", "window"), [("1024x768", "1024 720"), ("1400x1100", "1280 720")], indirect=["desk"])
def test_the_window_opens_no_larger_than_the_screen(desk, window):
    script = "from asharena.game.ui.window import open_window; print(*open_window().win.size)"
    assert desk.run(sys.executable, "-c", script) == window


@pytest.mark.parametrize("desk", ["2560x1440"], indirect=True)
def test_the_window_opens_at_the_desktops_zoom(desk):
    zoom = "from panda3d.core import load_prc_file_data; load_prc_file_data('', 'display-zoom 1.5')"
    script = f"{zoom}; from asharena.game.ui.window import open_window; print(*open_window().win.size)"
    assert desk.run(sys.executable, "-c", script) == "1920 1080"


@pytest.mark.parametrize(
    ("screen", "zoom", "window"),
    [
        ((3840, 2160), 2, (2560, 1440)),
        ((1920, 1080), 1.25, (1600, 900)),
        ((1920, 1080), 1.5, (1632, 918)),
        ((1366, 768), 1.25, (1280, 720)),
        ((0, 0), 2, (2560, 1440)),
    ],
)
def test_a_zoomed_window_leaves_room_for_the_task_bar(screen, zoom, window):
    assert fitted((1280, 720), screen, zoom) == window
