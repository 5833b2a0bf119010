"""Which typeface has a letter: the game's own, or else one installed on this computer."""

import os
from functools import cache
from pathlib import Path

from panda3d.core import DynamicTextFont, Filename

from asharena.paths import MODELS

OWN = MODELS / "fonts" / "Vollkorn-Medium.ttf"
SUFFIXES = (".ttf", ".otf", ".ttc")
# Fonts that cover many scripts are asked first, so that one name is not set in several.
FAVOURITES = (
    "notoserif",
    "notosans",
    "pingfang",
    "hiragino",
    "msyh",
    "yugoth",
    "malgun",
    "nirmala",
    "segoeui",
    "dejavu",
)
VARIANTS = ("bold", "italic", "oblique", "light", "thin", "black", "mono", "condensed")
STAND_INS = "lastresort"  # macOS has a font of boxes, which claims every letter


def font_folders() -> list[Path]:
    """Those of Linux, macOS and Windows."""
    usual = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    usual += ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    windows = {"WINDIR": "Fonts", "LOCALAPPDATA": "Microsoft/Windows/Fonts"}
    usual += [f"{os.environ[root]}/{folder}" for root, folder in windows.items() if root in os.environ]
    return [Path(os.path.expanduser(folder)) for folder in usual]  # noqa: PTH111  (Path's own fails with no home)


@cache
def installed() -> list[Path]:
    def rank(file: Path) -> tuple[bool, int, str]:
        name = file.stem.lower()
        favour = next((index for index, start in enumerate(FAVOURITES) if name.startswith(start)), len(FAVOURITES))
        return any(variant in name for variant in VARIANTS), favour, name

    files = (Path(within, name) for folder in font_folders() for within, _, names in os.walk(folder) for name in names)
    return sorted(
        (file for file in files if file.suffix.lower() in SUFFIXES and STAND_INS not in file.stem.lower()), key=rank
    )


@cache
def letters_in(file: Path) -> frozenset[int]:
    """The code points for which a font has outlines."""
    from fontTools.ttLib import TTFont  # slow to import, and most text is plain enough not to need it

    try:
        with TTFont(file, lazy=True, fontNumber=0) as font:
            has_outlines = any(table in font for table in ("glyf", "CFF ", "CFF2"))
            return frozenset(font.getBestCmap() or ()) if has_outlines and "sbix" not in font else frozenset()
    except Exception:  # A damaged font fails wherever the reader happens to stumble.
        return frozenset()


def load(file: Path) -> DynamicTextFont | None:
    """None if Panda3D cannot read it. To use such a font would end the process."""
    loaded = DynamicTextFont(Filename.from_os_specific(str(file)))
    return loaded if loaded.is_valid() else None


@cache
def loads(file: Path) -> bool:
    return load(file) is not None


@cache
def typeface_of(letter: str) -> Path | None:
    """None if no font has it."""
    if letter.isascii() or ord(letter) in letters_in(OWN):
        return OWN
    return next((file for file in installed() if ord(letter) in letters_in(file) and loads(file)), None)
