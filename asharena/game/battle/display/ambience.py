"""The quiet sounds of a place: wind, surf, rain or the night, and now and then one of its creatures."""

import random

from asharena.game.ui.speaker import Speaker
from sim.specs.map import Palette
from sim.specs.sky import LightLook, WeatherLook

PLACES: dict[Palette, tuple[str, tuple[str, ...]]] = {
    "meadow": ("wind", ("finch", "blackbird", "finch", "cricket")),
    "desert": ("wind", ("cricket", "cricket", "hawk")),
    "coast": ("surf", ("gull",)),
    "forest": ("wind", ("blackbird", "finch", "cuckoo", "blackbird")),
    "highland": ("wind", ("hawk", "cuckoo", "finch")),
}
NIGHT_CREATURES = ("owl", "cricket", "cricket")
PAUSES = (4.0, 14.0)  # seconds between two calls


class Ambience:
    def __init__(self, speaker: Speaker, palette: Palette) -> None:
        self._speaker = speaker
        self._bed, self._creatures = PLACES[palette]
        self._chance = random.Random(palette)
        self._wait = PAUSES[0]

    def update(self, dt: float, light: LightLook, weather: WeatherLook) -> None:
        """Rain drowns all else. Nothing calls in rain or snow."""
        chance, is_night = self._chance, light == "night"
        has_crickets = is_night and weather != "snow" and self._bed == "wind"
        self._speaker.loop("rain" if weather == "rain" else "night" if has_crickets else self._bed)
        creatures = NIGHT_CREATURES if is_night else self._creatures
        self._wait -= 0 if weather in ("rain", "snow") else dt
        if self._wait <= 0:
            self._wait = chance.uniform(*PAUSES)
            self._speaker.play(chance.choice(creatures), chance.uniform(0.4, 1), chance.uniform(-80, 80), 0.08)

    def close(self) -> None:
        self._speaker.loop(None)
