"""Plays sounds by name, at the player's volume. Without an audio device it plays them to nobody."""

import math
import os
import random
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import AudioManager, AudioSound, Filename

from asharena.game.ui.settings import Settings
from asharena.paths import MODELS

FOLDER = MODELS / "sounds"
NAMES = frozenset(file.stem for file in FOLDER.glob("*.wav"))
MOST_AT_ONCE = 20
LEAST_GAP = 0.05  # seconds; a sound started twice in less would only be louder


@contextmanager
def hushed() -> Iterator[None]:
    """Discard what is written to the error stream: audio drivers complain there of a missing device."""
    try:
        kept = os.dup(2)
    except OSError:  # started without one
        yield
        return
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    def __init__(self, manager: AudioManager, settings: Settings) -> None:
        self._manager = manager
        self._settings = settings
        self._seconds = 0.0
        self._started: dict[str, float] = {}
        self._playing: list[AudioSound] = []
        self._bed: tuple[str, AudioSound] | None = None
        self._chance = random.Random(0)

    def play(self, name: str, gain: float = 1.0, turn: float = 0.0, vary: float = 0.0) -> None:
        """Start a sound `turn` degrees right of straight ahead, higher or lower by up to the share `vary`."""
        sound = self._load(name)
        if self._seconds - self._started.get(name, -math.inf) < LEAST_GAP:
            return
        self._started[name] = self._seconds
        sound.set_volume(gain * self._loudness)
        sound.set_play_rate(1 + self._chance.uniform(-vary, vary))
        sound.set_3d_attributes(math.sin(math.radians(turn)), math.cos(math.radians(turn)), 0, 0, 0, 0)
        if len(self._playing) >= MOST_AT_ONCE:
            self._playing.pop(0).stop()
        self._playing.append(sound)
        sound.play()

    def loop(self, name: str | None) -> None:
        """Keep one sound going under the rest, or none."""
        if self._bed and self._bed[0] != name:
            self._bed[1].stop()
            self._bed = None
        if name and not self._bed:
            self._bed = name, self._load(name)
            self._bed[1].set_volume(self._loudness)
            self._bed[1].set_loop(True)
            self._bed[1].play()

    def update(self, dt: float) -> None:
        self._seconds += dt
        self._playing = [sound for sound in self._playing if sound.status() == AudioSound.PLAYING]
        if self._bed:
            self._bed[1].set_volume(self._loudness)
        self._manager.update()

    @property
    def _loudness(self) -> float:
        """Squared, so that even steps of the setting sound even."""
        return self._settings.volume**2

    def _load(self, name: str) -> AudioSound:
        if name not in NAMES:
            raise ValueError(f"there is no sound called {name!r}; choose from {', '.join(sorted(NAMES))}")
        file = Filename.from_os_specific(str(FOLDER / f"{name}.wav"))
        return self._manager.get_sound(file, True, AudioManager.SM_sample)
