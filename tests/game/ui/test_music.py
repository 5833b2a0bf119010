"""Which music plays when, and that it reaches an audio device, or harmlessly does not."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.signal import correlate

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.result import Result
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.ui import music
from asharena.warband import Warband
from models.music.rendering import RATE
from sim.commands import Concede, EndPhase
from tests.game.yard import HOT_SEAT, ambush, unit, yard
from tests.models.music.test_rendering import decoded

PLAY_A_FIGHT = """
import time
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data
from asharena.game.ui.music import Music
from asharena.game.ui.settings import Settings
from asharena.game.ui.speaker import hushed
from asharena.game.ui.window import QUIET

load_prc_file_data("", QUIET + "audio-library-name p3openal_audio")
with hushed():
    base = ShowBase(windowType="none")
music = Music(base.sfxManagerList[0], Settings(volume=1, music_volume=1))
for _ in range(45):
    music.update("contact", False, 1)
    base.sfxManagerList[0].update()
    time.sleep(0.02)
base.destroy()
"""


class Sound:
    """Keeps the volume, which the tests' silent audio library would forget."""

    def set_volume(self, volume):
        self.volume = volume

    def set_loop(self, loops):
        self.loops = loops

    def set_play_rate(self, rate):
        self.rate = rate

    def play(self):
        self.playing = True

    def stop(self):
        self.playing = False


@pytest.fixture
def heard(app, monkeypatch):
    """Returns the volume of each file that can be heard, as a share of the usual one."""
    opened = []

    class Manager:
        def get_sound(self, file, *options):
            opened.append((file.get_basename_wo_extension(), Sound()))
            return opened[-1][1]

    def volumes():
        usual = (0.8 * 0.6) ** 2
        return {name: round(sound.volume / usual, 2) for name, sound in opened if sound.playing and sound.volume}

    monkeypatch.setattr(app, "music", music.Music(Manager(), app.settings))
    volumes.opened = opened
    return volumes


def fight(**environment):
    command = [sys.executable, "-c", PLAY_A_FIGHT]
    return subprocess.run(command, cwd=Path(__file__).parents[3], env=os.environ | environment, capture_output=True)


def test_the_title_fades_into_the_camp_and_the_settings_set_how_loud(player, content, heard):
    player.app.open_title()
    player.wait(1.2)
    assert heard() == {"title": 1}
    player.choose("Settings")
    player.adjust("Music")
    assert heard() == {"title": round((0.7 / 0.6) ** 2, 2)}
    player.app.prefer(volume=0)
    player.wait()
    assert heard() == {}
    player.app.prefer(volume=0.8, music_volume=0.6)
    player.app.open_camp(Warband.found(content, "warband", 1))
    player.wait(0.5)
    assert heard().keys() == {"title", "camp"}
    player.wait(1.2)
    assert heard().keys() == {"camp"}


def test_contact_rises_under_fire_ducks_for_the_review_and_calms_without_a_restart(player, content, heard):
    player.start(ambush(content))
    player.wait(1.2)
    assert heard() == {"command": 1}
    player.activate("ada")
    player.inputs.press("w")
    player.until(AutoPause)
    player.inputs.release("w")
    player.wait(1.2)
    assert heard() == {"command": music.DUCKED, "contact": music.DUCKED}
    player.settle()
    player.wait(15)
    assert heard() == {"command": 1, "contact": 1}
    player.wait(17)
    assert heard() == {"command": 1}
    assert [(name, sound.loops) for name, sound in heard.opened] == [("command", True), ("contact", True)]
    player.match.send(Concede())
    player.until(Result)
    player.wait(1.6)
    assert heard() == {"defeat": 1} and not heard.opened[-1][1].loops


def test_being_spotted_by_an_unseen_enemy_is_not_heard(player, content, heard):
    blue, red = unit("ada", "archer", 800, 600, "south"), unit("rex", "swordsman", 800, 1100, "south")
    archer = content.classes["yard_archer"]
    short_sighted = archer.model_copy(update={"sight": archer.sight.model_copy(update={"range": 200})})
    content = content.model_copy(update={"classes": content.classes | {"yard_archer": short_sighted}})
    player.start(yard(content, [blue], [red]))
    player.activate("ada")
    player.hold("w", 1.5)
    player.settle()
    assert any(watcher["spotted"] for test in player.events("spot_test") for watcher in test["watchers"])
    assert player.match.shown.units["rex"].presence == "absent"
    assert heard() == {"command": 1}


def test_dialogue_ducks_it(player, content, heard):
    player.app.open_battle(yard(content, triggers=[{"when": {"phase": 1}, "say": [{"text": "The wind rises."}]}]))
    player.wait()
    player.choose("To battle")
    player.until(Dialogue)
    player.wait(1.2)
    assert heard() == {"command": music.DUCKED}
    player.press("space")
    player.wait(1)
    assert heard() == {"command": 1}


def test_the_winner_hears_victory(player, content, heard):
    recording = yard(content)
    recording.apply(EndPhase())
    recording.apply(Concede())
    player.app.open_battle(recording)
    player.until(Result)
    player.wait(1.6)
    assert heard() == {"victory": 1}


def test_the_next_player_at_the_screen_does_not_hear_the_last_ones_fight(player, content, heard):
    player.start(ambush(content, players=HOT_SEAT))
    player.activate("ada")
    player.hold("w", 1)
    player.settle()
    player.finish()
    player.until(CommandView)
    assert "contact" in heard()
    player.end_phase()
    player.until(HandOver)
    player.wait(6.1)
    assert heard() == {"command": 1}


@pytest.mark.skipif(sys.platform != "linux", reason="records through a driver of OpenAL Soft")
def test_both_layers_reach_the_device_in_step(tmp_path):
    file, options = tmp_path / "heard.wav", tmp_path / "openal.ini"
    options.write_text(f"channels=stereo\nfrequency={RATE}\nsample-type=int16\n[wave]\nfile={file}\n")
    assert fight(ALSOFT_CONF=str(options), ALSOFT_DRIVERS="wave").returncode == 0
    left = np.frombuffer(file.read_bytes().partition(b"data")[2][4:], "<i2")[::2] / 32768
    calm, fighting = (correlate(left, decoded(name)[: RATE // 2, 0], "valid").argmax() for name in music.BATTLE)
    assert left.max() > 0.05 and abs(calm - fighting) < 0.005 * RATE


def test_no_audio_device_is_no_error():
    result = fight(ALSOFT_DRIVERS="none-such")
    assert (result.returncode, result.stderr) == (0, b"")
