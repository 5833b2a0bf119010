"""The quiet sounds of a place: wind or surf, and now and then one of its creatures."""

import random

from asharena.game.ui.speaker import Speaker
from sim.specs.map import Palette

PLACES: dict[Palette, tuple[str, tuple[str, ...]]] = {
    "meadow": ("wind", ("finch", "blackbird", "finch", "cricket")),
    "desert": ("wind", ("cricket", "cricket", "hawk")),
    "coast": ("surf", ("gull",)),
    "forest": ("wind", ("blackbird", "finch", "cuckoo", "blackbird")),
    "highland": ("wind", ("hawk", "cuckoo", "finch")),
}
PAUSES = (4.0, 14.0)  # seconds between two calls


class Ambience:
    def __init__(self, speaker: Speaker, palette: Palette) -> None:
        self._speaker = speaker
        self._bed, self._creatures = PLACES[palette]
        self._chance = random.Random(palette)
        self._wait = PAUSES[0]

    def update(self, dt: float) -> None:
        chance = self._chance
        self._speaker.loop(self._bed)
        self._wait -= dt
        if self._wait <= 0:
            self._wait = chance.uniform(*PAUSES)
            self._speaker.play(chance.choice(self._creatures), chance.uniform(0.4, 1), chance.uniform(-80, 80), 0.08)

    def close(self) -> None:
        self._speaker.loop(None)
