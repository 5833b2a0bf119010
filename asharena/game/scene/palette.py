"""The colours of each kind of country, and of the sides."""

from collections.abc import Sequence
from dataclasses import dataclass

from asharena.side_styles import STYLES

Colour = Sequence[float]
Rgb = tuple[float, float, float]

INK: Rgb = (0.22, 0.16, 0.14)
PAPER: Rgb = (0.97, 0.94, 0.86)


def rgb(code: str) -> Rgb:
    """A colour from six hexadecimal digits."""
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def rgba(colour: Colour) -> tuple[float, float, float, float]:
    """A colour of three or four parts as four."""
    return colour[0], colour[1], colour[2], colour[3] if len(colour) > 3 else 1.0


SIDE_COLOURS = {
    "blue": rgb("4a7fd0"),
    "red": rgb("d94a38"),
    "green": rgb("25b596"),
    "gold": rgb("f2c230"),
    "purple": rgb("9258b8"),
    "white": rgb("e8e4dc"),
}
SAFE_COLOURS = (rgb("2468c8"), rgb("ffa818"), rgb("70dcd8"), rgb("fff478"))
"""Apart in lightness, and on the one axis of hue that most colour-blind people keep."""


def side_colour(name: str, style: int, colour_blind: bool = False) -> Rgb:
    """The colour that a side is named after, or else that of its style (see `side_styles`)."""
    return SAFE_COLOURS[style] if colour_blind else SIDE_COLOURS.get(name) or SIDE_COLOURS[STYLES[style]]


@dataclass(frozen=True)
class Palette:
    """One country under one light. Colours are hexadecimal; `sun` is its bearing and height in degrees."""

    ground: tuple[str, str, str]
    """Lush, usual and dry."""
    cliff: str
    leaves: tuple[str, ...]
    flowers: tuple[str, ...]
    sky: str
    haze: str
    mountains: str
    sunlight: Rgb
    shade: Rgb
    sun: tuple[float, float]
    needles: tuple[str, ...] = ("5a9468", "6a9e62", "4f8a6e")
    """The colours of pointed trees."""
    turf: str = "grass"
    """The pattern of the bare ground."""
    peaks: float = 1.0
    """How high the horizon stands."""
    woods: int = 150
    """How many trees stand beyond the edge."""
    conifers: float = 0.35
    """The share of them that are pointed."""


PALETTES = {
    "meadow": Palette(
        ground=("7fae62", "a5c36e", "d2d281"), cliff="bfa885",
        leaves=("6fa552", "8db656", "55925a", "a9be55"), flowers=("fffaf0", "ffd94a", "e8553f", "a99be8"),
        sky="74b0e0", haze="e3ecdf", mountains="8fa9cc",
        sunlight=(1.04, 1.02, 0.95), shade=(0.73, 0.74, 0.85), sun=(235, 48),
    ),
    "desert": Palette(
        ground=("d9b277", "e8c98f", "f2deae"), cliff="e6b884",
        leaves=("8aa05a", "a3ab5e", "6f9160"), flowers=("e88a4a", "fff3d6"),
        sky="62b4d6", haze="f8e8cb", mountains="d3a08f",
        sunlight=(1.04, 1.01, 0.95), shade=(0.78, 0.72, 0.8), sun=(140, 54),
        turf="sand", peaks=0.7, woods=45, conifers=0.7,
    ),
    "coast": Palette(
        ground=("86b47c", "b0c685", "dfd89f"), cliff="d8cbb0",
        leaves=("5f9f6a", "7fb068", "4c8a68"), flowers=("ffffff", "f49ac1", "ffe066"),
        sky="58aee6", haze="e2f0f0", mountains="93b9d4",
        sunlight=(1.04, 1.03, 0.99), shade=(0.71, 0.76, 0.87), sun=(130, 46),
        peaks=0.45, woods=90, conifers=0.5,
    ),
    "forest": Palette(
        ground=("5f9660", "86ad62", "bdb866"), cliff="9c9078",
        leaves=("55904f", "76a548", "3f7f58", "d9a23c", "6a9c4a", "cf7a36"), flowers=("8fa0f0", "fffaf0", "f0b840"),
        sky="8fbfd0", haze="eeeccb", mountains="7fa5a0",
        sunlight=(1.09, 1.04, 0.88), shade=(0.68, 0.76, 0.82), sun=(245, 44),
        woods=230, conifers=0.45,
    ),
    "highland": Palette(
        ground=("78a67c", "acbf7c", "dccb90"), cliff="c0b4c4",
        leaves=("4d8266", "62905f", "3f7264"), flowers=("b377c9", "d9a0d8", "ffe066"),
        sky="8aa5d6", haze="f3e2d6", mountains="8f8fbd",
        sunlight=(1.1, 1.01, 0.9), shade=(0.71, 0.72, 0.86), sun=(255, 38),
        peaks=1.7, woods=110, conifers=0.9,
    ),
}  # fmt: skip
