"""Vollkorn, set at the exact pixel size so that it stays crisp in any window. Other scripts borrow a typeface."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Literal

from anyascii import anyascii
from panda3d.core import ConfigVariableBool, DynamicTextFont, NodePath, PandaNode, SamplerState, TextNode

from asharena.game.errors import GameError
from asharena.game.ui.hud.theme import INK, Colour
from asharena.game.ui.hud.typefaces import OWN, load, typeface_of

Face = Literal["plain", "bold", "italic"]

FILES: dict[Face, str] = {"plain": "Medium", "bold": "Bold", "italic": "MediumItalic"}
LEADING = 1.24
BASELINE = 0.95
SPACE = 0.26  # ems. The typeface's own is so narrow that small words run together
# Panda3D draws each glyph two pixels right of and below its place, and maps it half a texel askew.
GLYPH_SHIFT = 1.5
WORD = re.compile(r"(?:\(?\d+%? (?=[a-z]))?[^ ]+")  # a number stays on the line of what it counts
APOSTROPHE = re.compile(r"(?<=[a-zA-Z])'(?=[a-z])")
SHAPING = ConfigVariableBool("text-use-harfbuzz")


@lru_cache(maxsize=128)
def font(face: Face, pixels: int, file: Path = OWN) -> DynamicTextFont:
    own = OWN.with_stem(f"Vollkorn-{FILES[face]}")
    loaded = (None if file == OWN else load(file)) or load(own)  # a borrowed font may have been removed since
    if loaded is None:
        raise GameError(f"{own} is missing or damaged. Install the game again.")
    loaded.set_pixel_size(pixels)
    loaded.set_scale_factor(1)
    loaded.set_space_advance(round(SPACE * pixels) / pixels)
    loaded.set_page_size(*[512 if pixels < 40 else 1024] * 2)
    loaded.set_minfilter(SamplerState.FT_linear)
    return loaded


def runs(text: str) -> list[tuple[Path, str]]:
    """The stretches of a text that are in one typeface. Words of another script keep the spaces between them."""
    if text.isascii():
        return [(OWN, text)]
    files = [typeface_of(letter) or OWN for letter in text]
    for index in range(1, len(text) - 1):
        if text[index] == " " and files[index - 1] == files[index + 1]:
            files[index] = files[index - 1]
    stretches = groupby(zip(files, text, strict=True), itemgetter(0))
    return [(file, "".join(letter for _, letter in stretch)) for file, stretch in stretches]


def _set_run(text: str, face: Face, pixels: int, file: Path, colour: Colour = INK) -> tuple[PandaNode, float]:
    """With its width in ems. Other scripts are shaped: their letters may join, or run from the right."""
    writer = TextNode("text")
    writer.set_font(lent := font(face, pixels, file))
    writer.set_text_color(*colour, 1)
    writer.set_wtext(text)
    SHAPING.value = file != OWN
    node, width = writer.generate(), writer.get_width()
    SHAPING.value = False
    # In the core profile a page's border is opaque, and would show beside the glyphs at its edge.
    for page in lent.pages:
        if page.get_wrap_u() != SamplerState.WM_clamp:
            page.set_wrap_u(SamplerState.WM_clamp)
            page.set_wrap_v(SamplerState.WM_clamp)
    return node, width


@lru_cache(maxsize=128)
def _ruler(face: Face, pixels: int) -> TextNode:
    node = TextNode("ruler")
    node.set_font(font(face, pixels))
    return node


def _ems(text: str, face: Face, pixels: int, file: Path) -> float:
    return _ruler(face, pixels).calc_width(text) if file == OWN else _set_run(text, face, pixels, file)[1]


@lru_cache(maxsize=2048)
def glyphs(text: str, face: Face, pixels: int, colour: Colour) -> PandaNode:
    """Shared, so draw a copy."""
    line, x = NodePath("line"), 0.0
    for file, run in runs(text):
        line.attach_new_node(_set_run(run, face, pixels, file, colour)[0]).set_x(x)
        x += _ems(run, face, pixels, file)
    return line.node()


def plain(text: str) -> str:
    """The text as it can be drawn. Control characters, which Panda3D may take for markup, become spaces.

    A letter that no font here has is spelt in Latin ones, so that names can still be told apart.
    """
    composed = unicodedata.normalize("NFC", text)
    letters = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in composed)
    return "".join(letter if typeface_of(letter) else anyascii(letter) for letter in letters)


def sentence(words: str) -> str:
    """With a capital and a full stop, which the rules leave off their reasons."""
    return words[:1].upper() + words[1:] + ("." if words[-1:].isalnum() or words.endswith(")") else "")


@lru_cache(maxsize=1024)
def set_evenly(text: str, face: Face, pixels: int, room: float, most: int) -> tuple[tuple[str, float], ...]:
    """As `set_lines`, but with lines of like length, so that a centred text leaves no word alone below."""
    best = set_lines(text, face, pixels, room, most)
    count, words = len(best), [word for line, _ in best for word in line.split()]
    for tenths in range(9, 4, -1) if count > 1 else ():
        lines = set_lines(text, face, pixels, room * tenths / 10, most)
        if len(lines) != count or [word for line, _ in lines for word in line.split()] != words:
            break
        best = lines
    return best


@lru_cache(maxsize=4096)
def set_lines(text: str, face: Face, pixels: int, room: float, most: int) -> tuple[tuple[str, float], ...]:
    """Break a text into at most `most` lines of `room` pixels, with their widths. What is left out becomes '…'."""

    def width(line: str) -> float:
        return sum(_ems(run, face, pixels, file) for file, run in runs(line)) * pixels

    def head(line: str, ending: str = "") -> str:
        line = line[:400]
        while len(line) > 1 and width(line + ending) > room:
            line = line[:-1]
        return line

    lines = [""]
    for word in WORD.findall(APOSTROPHE.sub("’", plain(text))):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if lines[-1] and width(joined) > room and len(lines) < most:
            lines.append(word)
        else:
            lines[-1] = joined
        while width(lines[-1]) > room and len(lines) < most:
            fits = head(lines[-1])
            lines[-1:] = [fits, lines[-1][len(fits) :]]
        if width(lines[-1]) > room:
            lines[-1] = head(lines[-1], "…").rstrip() + "…"
            break
    return tuple((line, width(line)) for line in lines)
