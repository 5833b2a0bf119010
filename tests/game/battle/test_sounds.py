"""What is heard when, and that it truly reaches an audio device, or harmlessly does not."""

import os
import subprocess
import sys
from pathlib import Path
from typing import get_args

import numpy as np
import pytest

from asharena.game.battle.display import ambience, battle_sounds
from asharena.game.scene.library import BODIES, WEAPONS
from asharena.game.ui.speaker import NAMES
from sim.commands import Concede
from sim.specs.map import Palette, Surface
from tests.game.yard import ambush

PLAY_A_MUSKET = """
import sys, time
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data
from asharena.game.ui.settings import Settings
from asharena.game.ui.speaker import Speaker, hushed
from asharena.game.ui.window import QUIET

load_prc_file_data("", QUIET + "audio-library-name p3openal_audio")
with hushed():
    base = ShowBase(windowType="none")
speaker = Speaker(base.sfxManagerList[0], Settings(volume=float(sys.argv[1])))
speaker.play("musket", turn=70)
for _ in range(20):
    time.sleep(0.02)
    speaker.update(0.02)
base.destroy()
"""


@pytest.fixture
def heard(app, monkeypatch):
    names, play = [], app.sound.play
    monkeypatch.setattr(
        app.sound, "play", lambda name, *rest, **named: (names.append(name), play(name, *rest, **named))
    )
    return names


def musket(volume, **environment):
    command = [sys.executable, "-c", PLAY_A_MUSKET, str(volume)]
    return subprocess.run(command, cwd=Path(__file__).parents[3], env=os.environ | environment, capture_output=True)


def test_a_run_under_fire_is_heard_in_order(player, content, heard):
    player.app.settings.pause = "never"
    player.start(ambush(content))
    player.activate("ada")
    player.hold("w", 3)
    player.settle()
    shots = player.events("shot")
    assert heard.index("horn") < heard.index("activate") < heard.index("spotted") < heard.index("bow")
    assert heard.count("bow") == len(shots) > 0
    assert sum(map(heard.count, ("hit", "critical"))) == sum(shot["hit"] for shot in shots)
    assert heard.count("miss") == sum(not shot["hit"] for shot in shots)
    seconds = sum(move["ticks"] for move in player.events("move")) / 75
    assert 2 * seconds < heard.count("step_grass") < 5 * seconds
    player.match.send(Concede())
    player.wait(1)
    assert "defeat" in heard and "victory" not in heard


def test_menus_answer_and_a_refusal_sounds_different(player, content, heard):
    player.start(ambush(content))
    assert "choose" in heard and "refuse" not in heard
    player.activate("ada")
    player.press("b")  # there is no camp here to capture
    assert heard[-1] == "refuse"


def test_every_surface_and_country_has_its_sounds():
    assert set(battle_sounds.FOOTING) == set(get_args(Surface)) and set(ambience.PLACES) == set(get_args(Palette))
    named = {f"step_{footing}" for footing in battle_sounds.FOOTING.values()}
    named |= {*battle_sounds.HOLD_SOUNDS.values(), *battle_sounds.PLAIN_SOUNDS.values()}
    assert named.union(*({bed, *creatures} for bed, creatures in ambience.PLACES.values())) <= NAMES


@pytest.mark.skipif(sys.platform != "linux", reason="records through a driver of OpenAL Soft")
def test_a_sound_reaches_the_device_from_its_side_at_the_players_volume(tmp_path):
    def recorded(volume):
        file, options = tmp_path / f"{volume}.wav", tmp_path / "openal.ini"
        options.write_text(f"channels=stereo\nsample-type=int16\n[wave]\nfile={file}\n")
        assert musket(volume, ALSOFT_CONF=str(options), ALSOFT_DRIVERS="wave").returncode == 0
        sound = file.read_bytes().partition(b"data")[2][4:]
        return np.abs(np.frombuffer(sound, "<i2").reshape(-1, 2) / 32767).max(axis=0)

    (left, right), (_, quieter) = recorded(1), recorded(0.5)
    assert right > 0.3 and left < right / 2
    assert quieter == pytest.approx(right / 4, rel=0.2)


def test_no_audio_device_is_no_error():
    result = musket(1, ALSOFT_DRIVERS="none-such")
    assert (result.returncode, result.stderr) == (0, b"")


def test_every_engine_and_beast_has_its_sounds():
    assert set(battle_sounds.BODY_SOUNDS) == set(BODIES) and set(battle_sounds.WEAPON_SOUNDS) <= set(WEAPONS)
    named = {sound for sounds in battle_sounds.BODY_SOUNDS.values() for sound in sounds.values()}
    assert named | set(battle_sounds.WEAPON_SOUNDS.values()) <= NAMES


@pytest.mark.parametrize(
    ("palette", "light", "weather", "bed", "calls"),
    [
        ("coast", "day", "clear", "surf", {"gull"}),
        ("coast", "night", "clear", "surf", {"owl", "cricket"}),
        ("meadow", "night", "fog", "night", {"owl", "cricket"}),
        ("meadow", "night", "rain", "rain", set()),
        ("meadow", "day", "snow", "wind", set()),
    ],
)
def test_night_and_weather_change_what_a_place_sounds_like(app, heard, palette, light, weather, bed, calls):
    place = ambience.Ambience(app.sound, palette)
    for _ in range(300):
        place.update(1, light, weather)
    assert (app.sound._bed[0], set(heard)) == (bed, calls)
    place.close()
