"""Streams the music, and fades from one cue to the next. Without an audio device it plays to nobody."""

import math
from dataclasses import dataclass
from typing import Literal

from panda3d.core import AudioManager, AudioSound, Filename

from asharena.game.ui.settings import Settings
from asharena.paths import MODELS

Cue = Literal["title", "camp", "command", "contact", "victory", "defeat"]

FOLDER = MODELS / "music"
BATTLE: tuple[Cue, ...] = ("command", "contact")  # they run in step, so that the second can come and go over the first
ONCE: tuple[Cue, ...] = ("victory", "defeat")
RISE_SECONDS, FALL_SECONDS = 1.0, 1.5
CALMING_SECONDS = 6.0  # for `contact` to leave `command` alone
DUCKED, DUCK_SECONDS = 0.4, 0.8
STANDSTILL = 0.001  # a rate of play; Panda3D divides by it


@dataclass
class Stream:
    sound: AudioSound
    level: float = 0.0  # how far it has faded in


class Music:
    """`streams` holds the files that are running, of which some may be fading out or waiting in silence."""

    def __init__(self, manager: AudioManager, settings: Settings) -> None:
        self.streams: dict[Cue, Stream] = {}
        self._manager = manager
        self._settings = settings
        self._duck = 1.0

    def update(self, cue: Cue, ducked: bool, dt: float) -> None:
        """Fade toward this cue for `dt` seconds."""
        running = _in_step_with(cue)
        if cue not in self.streams:
            self._start(running)
        self._duck = _toward(self._duck, DUCKED if ducked else 1.0, dt / DUCK_SECONDS)
        gain = self._duck * (self._settings.volume * self._settings.music_volume) ** 2
        for name, stream in self.streams.items():
            if name in running[: running.index(cue) + 1]:
                stream.level = _toward(stream.level, 1.0, dt / RISE_SECONDS)
            else:
                stream.level = _toward(stream.level, 0.0, dt / (CALMING_SECONDS if name in running else FALL_SECONDS))
            stream.sound.set_volume(gain * math.sin(stream.level * math.pi / 2))  # a cross-fade keeps its power
        heard = [name for name, stream in self.streams.items() if stream.level]
        needed = set(running).union(*map(_in_step_with, heard))
        for name in self.streams.keys() - needed:
            self.streams.pop(name).sound.stop()

    def stop(self) -> None:
        while self.streams:
            self.streams.popitem()[1].sound.stop()

    def _start(self, names: tuple[Cue, ...]) -> None:
        """`play` first decodes for a while. So each waits almost at a standstill, and then all are let go together."""
        for name in names:
            file = Filename.from_os_specific(str(FOLDER / f"{name}.ogg"))
            sound = self._manager.get_sound(file, False, AudioManager.SM_stream)
            sound.set_loop(name not in ONCE)
            sound.set_volume(0)
            sound.set_play_rate(STANDSTILL)
            sound.play()
            self.streams[name] = Stream(sound)
        for name in names:
            self.streams[name].sound.set_play_rate(1)


def _in_step_with(cue: Cue) -> tuple[Cue, ...]:
    return BATTLE if cue in BATTLE else (cue,)


def _toward(value: float, goal: float, step: float) -> float:
    return min(max(goal, value - step), value + step)
