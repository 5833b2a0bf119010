"""How each light and each weather changes the colours of a country (B45)."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from asharena.game.scene.palette import Palette, Rgb, rgb
from sim.specs.sky import LightLook, WeatherLook

LOW_SUN = 24.0  # degrees, at dusk


@dataclass(frozen=True)
class Mood:
    """A country under one light and one weather."""

    sunlight: Rgb
    shade: Rgb
    sky: Rgb
    haze: Rgb
    mountains: Rgb
    clouds: Rgb = (1, 0.99, 0.96)
    overcast: float = 0.0  # 0 is fair, and 1 leaves no blue
    greyness: float = 0.0
    snow: float = 0.0  # how white level ground is
    darkness: float = 0.0  # how strongly lamps tell
    mist: tuple[float, float, float] = (280, 4200, 0.85)  # where it begins, how slowly it thickens, and its most
    falling: Literal["rain", "snow"] | None = None
    starry: bool = False


def mood_of(palette: Palette, light: LightLook = "day", weather: WeatherLook = "clear") -> Mood:
    day = Mood(palette.sunlight, palette.shade, rgb(palette.sky), rgb(palette.haze), rgb(palette.mountains))
    return _under_light(_in_weather(day, weather), light, is_clear=weather == "clear")


def under_low_sun(palette: Palette, light: LightLook) -> Palette:
    """Shadows are drawn once, so their length is that of the light in which a battle begins."""
    return replace(palette, sun=(palette.sun[0], LOW_SUN)) if light == "dusk" else palette


def _in_weather(mood: Mood, weather: WeatherLook) -> Mood:
    match weather:
        case "clear":
            return mood
        case "rain":
            colours = (0.8, 0.86, 0.9), (0.64, 0.7, 0.76), rgb("66768c"), rgb("b4c0c8"), rgb("8797a8"), rgb("939fb0")
            return Mood(*colours, overcast=0.75, greyness=0.22, mist=(150, 1900, 0.93), falling="rain")
        case "fog":
            colours = (0.95, 0.97, 0.96), (0.82, 0.83, 0.83), rgb("d3dadb"), rgb("e4e7e2"), rgb("e0e4e0"), rgb("e2e5e1")
            return Mood(*colours, overcast=1, greyness=0.25, mist=(110, 560, 0.97))
        case "snow":
            colours = (1.0, 1.0, 1.02), (0.76, 0.8, 0.86), rgb("93a3bd"), rgb("dde2ea"), rgb("b4bfd4"), rgb("c6cddb")
            return Mood(*colours, overcast=0.6, greyness=0.25, snow=1, mist=(200, 2400, 0.92), falling="snow")


def _under_light(mood: Mood, light: LightLook, is_clear: bool) -> Mood:
    """A clear sky has colours of its own at each hour. Any other is only dimmed and tinted."""
    if light == "day":
        return mood
    if light == "dusk":
        sunlight, shade, tint = (1.06, 0.8, 0.66), (0.7, 0.62, 0.8), (0.9, 0.76, 0.74)
        fair = rgb("5c5fa0"), rgb("f3b783"), rgb("8a6592"), rgb("f7a58c")
        changes = replace(mood, greyness=mood.greyness + 0.25, darkness=0.5)
    else:
        sunlight, shade, tint = (0.45, 0.57, 0.82), (0.34, 0.4, 0.54), (0.27, 0.33, 0.5)
        fair = rgb("141c42"), rgb("3c4c7c"), rgb("222c56"), rgb("4b598a")
        mist = (200, min(mood.mist[1], 2200), max(mood.mist[2], 0.9))
        changes = replace(mood, greyness=mood.greyness + 0.55, darkness=1, starry=is_clear, mist=mist)
    dimmed = (_times(colour, tint) for colour in (mood.sky, mood.haze, mood.mountains, mood.clouds))
    sky, haze, mountains, clouds = fair if is_clear else dimmed
    lights = _times(mood.sunlight, sunlight), _times(mood.shade, shade)
    return replace(changes, sunlight=lights[0], shade=lights[1], sky=sky, haze=haze, mountains=mountains, clouds=clouds)


def _times(colour: Rgb, factors: Rgb) -> Rgb:
    red, green, blue = np.multiply(colour, factors).tolist()
    return red, green, blue
