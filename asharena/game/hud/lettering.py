"""Vollkorn, set at the exact pixel size so that it stays crisp in any window."""

import unicodedata
from functools import lru_cache
from typing import Literal

from panda3d.core import DynamicTextFont, Filename, PandaNode, SamplerState, TextNode

from asharena.game.hud.theme import INK, Colour
from asharena.paths import MODELS

Face = Literal["plain", "bold", "italic", "outlined"]

FILES: dict[Face, str] = {"plain": "Medium", "bold": "Bold", "italic": "MediumItalic", "outlined": "Bold"}
LEADING = 1.24
BASELINE = 0.95
# Panda3D draws each glyph two pixels right of and below its place, and maps it half a texel askew.
GLYPH_SHIFT = 1.5


@lru_cache(maxsize=128)
def font(face: Face, pixels: int) -> DynamicTextFont:
    loaded = DynamicTextFont(Filename.from_os_specific(str(MODELS / "fonts" / f"Vollkorn-{FILES[face]}.ttf")))
    loaded.set_pixel_size(pixels)
    loaded.set_scale_factor(1)
    loaded.set_page_size(*[512 if pixels < 40 else 1024] * 2)
    loaded.set_minfilter(SamplerState.FT_linear)
    if face == "outlined":
        loaded.set_outline((*INK, 1), max(0.45, 11 / pixels), 0.1)
    return loaded


def text_node(face: Face, pixels: int) -> TextNode:
    node = TextNode("text")
    node.set_font(font(face, pixels))
    return node


@lru_cache(maxsize=2048)
def glyphs(text: str, face: Face, pixels: int, colour: Colour) -> PandaNode:
    """Shared, so draw a copy."""
    writer = text_node(face, pixels)
    writer.set_text_color(*colour, 1)
    writer.set_wtext(text)
    node = writer.generate()
    # In the core profile a page's border is opaque, and would show beside the glyphs at its edge.
    for page in font(face, pixels).pages:
        if page.get_wrap_u() != SamplerState.WM_clamp:
            page.set_wrap_u(SamplerState.WM_clamp)
            page.set_wrap_v(SamplerState.WM_clamp)
    return node


def plain(text: str) -> str:
    """The text without control characters, some of which Panda3D would take for markup."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in composed)


def sentence(words: str) -> str:
    """With a capital and a full stop, which the rules leave off their reasons."""
    return words[:1].upper() + words[1:] + ("." if words[-1:].isalnum() or words.endswith(")") else "")


@lru_cache(maxsize=4096)
def set_lines(text: str, face: Face, pixels: int, room: float, most: int) -> tuple[tuple[str, float], ...]:
    """Break a text into at most `most` lines of `room` pixels, with their widths. What is left out becomes '…'."""
    node = text_node(face, pixels)

    def width(line: str) -> float:
        return node.calc_width(line) * pixels

    def head(line: str, ending: str = "") -> str:
        line = line[:400]
        while len(line) > 1 and width(line + ending) > room:
            line = line[:-1]
        return line

    lines = [""]
    for word in filter(None, plain(text).split(" ")):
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
