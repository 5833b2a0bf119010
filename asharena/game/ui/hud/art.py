"""The pictures behind the widgets, drawn when first needed: white with ink lines, so that any tint suits them."""

import math
from functools import cache, lru_cache, partial
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from panda3d.core import SamplerState, Texture
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from asharena.game.ui.hud.theme import CREAM, INK, PAPER, Colour

Skin = Literal["sheet", "card", "cap", "wash", "frame"]
Emblem = Literal[
    "medal", "disc", "square", "triangle", "diamond", "star", "flag", "needle", "bezel",
    "unaware", "reloading", "spotted", "aiming", "firing",
]  # fmt: skip
Floats = NDArray[np.float64]

HALO = 0.125
SKIN_POINTS = 84
# For each skin, in points: the corner that does not stretch, and the margin outside the box for its shadow.
CORNERS: dict[Skin, tuple[float, float]] = {
    "sheet": (20, 7),
    "card": (10, 3),
    "cap": (8, 2),
    "wash": (4, 1),
    "frame": (10, 3),
}


def _noise(size: int, cells: int, seed: int) -> Floats:
    """Smooth values around 0, with about this many bumps across a skin."""
    coarse = np.random.default_rng(seed).standard_normal((cells, cells)).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize((size, size), Image.Resampling.BICUBIC), np.float64)


def _depth(size: int, margin: float, radius: float, drop: float = 0.0) -> Floats:
    """Points inside a rounded box; negative outside it."""
    half = SKIN_POINTS / 2
    along = (np.arange(size) + 0.5) * SKIN_POINTS / size - half
    x, y = np.meshgrid(np.abs(along) - (half - margin - radius), np.abs(along - drop) - (half - margin - radius))
    return radius - np.hypot(np.maximum(x, 0), np.maximum(y, 0)) - np.minimum(np.maximum(x, y), 0)


def _cover(depth: Floats) -> Floats:
    return np.clip(depth * len(depth) / SKIN_POINTS + 0.5, 0, 1)


@lru_cache(maxsize=8)
def skins(size: int) -> Texture:
    """Every skin, side by side in the order of `CORNERS`, so that a panel's boxes can be drawn at once."""
    texture = texture_of(Image.fromarray(np.hstack([_skin(name, size) for name in CORNERS])))
    texture.minfilter = texture.magfilter = SamplerState.FT_nearest  # corners fall on whole pixels, and it is quicker
    return texture


def _skin(name: Skin, size: int) -> NDArray[np.uint8]:
    """A box to be stretched in nine pieces, `size` pixels across for its `SKIN_POINTS`."""
    noise = partial(_noise, size)
    margin = CORNERS[name][1]
    radius, wobble = {"sheet": (3, 0.45), "wash": (2, 0.0), "cap": (4, 0.0)}.get(name, (4, 0.12))
    depth = _depth(size, margin, radius) + wobble * (noise(10, 1) + 0.5 * noise(24, 2))
    alpha, paper, ink = _cover(depth), np.ones((*depth.shape, 3)), 1 - _cover(depth - 1.2 - 0.15 * noise(9, 3))
    if name == "sheet":
        age = 0.11 * np.exp(-np.maximum(depth, 0) / 4) + 0.007 * noise(9, 4) + 0.004 * noise(40, 5) + 0.012
        paper -= age[..., None] * (0.7, 1.0, 1.7)
        ink = np.maximum(ink, 0.3 * _cover(0.35 - np.abs(depth - 4.5)))
        alpha = np.maximum(alpha, 0.35 * np.clip(_depth(size, margin, radius, drop=2) / 4.5 + 1, 0, 1) ** 2)
    elif name == "cap":
        paper *= 0.75 + 0.25 * _cover(_depth(size, margin, radius, drop=-3))[..., None]
    elif name == "wash":
        ink = np.zeros_like(depth)
    elif name == "frame":
        alpha, ink = alpha * (1 - 0.86 * _cover(depth - 2.2)), np.zeros_like(depth)
    colour = paper + (np.array(INK) - paper) * ink[..., None]
    return (np.dstack([colour, alpha]).clip(0, 1) * 255).astype(np.uint8)


def _star(points: int, outer: float, inner: float) -> list[tuple[float, float]]:
    corners = ((math.pi * index / points, inner if index % 2 else outer) for index in range(2 * points))
    return [(128 + math.sin(angle) * radius, 128 - math.cos(angle) * radius) for angle, radius in corners]


def _circle(radius: float) -> list[tuple[float, float]]:
    return _star(24, radius, radius)


def _bezel() -> Image.Image:
    """A compass ring, clear in the middle. North is marked in ink, since red is for enemies."""
    ink, paper = map(_bytes, (INK, PAPER))
    image = Image.new("RGBA", (1024, 1024), (*ink, 0))
    draw = ImageDraw.Draw(image)
    for radius, fill in ((500, ink), (491, paper), (452, ink), (444, (*ink, 0))):
        draw.circle((512, 512), radius, fill)
    for step in range(32):
        x, y = math.sin(step * math.pi / 16), math.cos(step * math.pi / 16)
        draw.line([(512 + x * r, 512 + y * r) for r in (450, 468 if step % 8 else 492)], ink, 6 if step % 8 else 12)
    draw.polygon([(512, 0), (556, 84), (468, 84)], ink)
    return image.reduce(2)


@cache
def emblem(name: Emblem) -> Texture:
    """A small sign. Each has a shape of its own, so that none is told by colour alone."""
    return _shrinkable(_drawn(name))


@lru_cache(maxsize=64)
def haloed(name: Emblem, tint: Colour) -> Texture:
    """A sign in its colour, with `HALO` of its size in bare paper on every side, to stand out against anything."""
    sign = ImageChops.multiply(_drawn(name), Image.new("RGBA", (256, 256), (*_bytes(tint), 255))).reduce(2)
    sign = ImageOps.expand(sign, round(128 * HALO))
    halo = Image.new("RGBA", sign.size, _bytes(CREAM))
    halo.putalpha(sign.getchannel("A").filter(ImageFilter.GaussianBlur(6)).point(lambda cover: min(cover * 14, 255)))
    return _shrinkable(Image.alpha_composite(halo, sign))


@cache
def flourish() -> Texture:
    """A printer's ornament, sixteen times as wide as it is high."""
    image = Image.new("RGBA", (1024, 64), (255, 255, 255, 0))
    draw = ImageDraw.Draw(image)
    draw.polygon([(512, 2), (542, 32), (512, 62), (482, 32)], "white")
    for way in (-1, 1):
        draw.circle((512 + 62 * way, 32), 11, "white")
        draw.polygon([(512 + way * x, y) for x, y in ((90, 32), (130, 25), (508, 32), (130, 39))], "white")
    return _shrinkable(image)


def _bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)


def _shrinkable(image: Image.Image) -> Texture:
    texture = texture_of(image)
    texture.set_minfilter(SamplerState.FT_linear_mipmap_linear)
    return texture


def _drawn(name: Emblem) -> Image.Image:
    ink = _bytes(INK)
    image = Image.new("RGBA", (256, 256), (*ink, 0))
    draw = ImageDraw.Draw(image)

    def shape(corners: list[tuple[float, float]], fill: str | tuple[int, ...] = "white", line: int = 16) -> None:
        draw.polygon(corners, fill=fill)
        draw.line([*corners, *corners[:2]], fill=ink, width=line, joint="curve")

    lid = [(x, 128 - 72 * math.sin(math.pi * (x - 16) / 224)) for x in range(16, 241, 14)]
    lower_lid = [(float(x), 256 - y) for x, y in reversed(lid)]
    if name == "medal":
        shape(_star(14, 118, 108), line=12)
        shape(_circle(80), (226, 214, 190), 7)
        shape(_star(5, 62, 26), line=8)
    elif name == "spotted":
        shape([*lid, *lower_lid])
        shape(_circle(34), ink)
    elif name == "unaware":
        shape(_circle(100))
        draw.line([(128 + (x - 128) * 0.6, 112 + (y - 128) * 0.6) for x, y in lower_lid], ink, 18, "curve")
        for aside in (-1, 0, 1):
            draw.line([(128 + 36 * aside, 152 - 14 * abs(aside)), (128 + 54 * aside, 192 - 18 * abs(aside))], ink, 14)
    elif name == "reloading":
        shape([(60, 28), (196, 28), (140, 128), (196, 228), (60, 228), (116, 128)], line=20)
        shape([(128, 168), (160, 222), (96, 222)], ink, 6)
    elif name == "aiming":
        shape(_circle(92))
        shape(_circle(12), ink)
        for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            draw.line([(128 + 50 * x, 128 + 50 * y), (128 + 126 * x, 128 + 126 * y)], ink, 22)
    elif name == "firing":
        shape(_star(9, 120, 84), line=13)
        shape([(114, 68), (142, 68), (134, 140), (122, 140)], ink, 8)
        draw.ellipse((110, 158, 146, 194), ink)
    elif name == "disc":
        shape(_circle(108), line=26)
    elif name == "square":
        shape([(34, 34), (222, 34), (222, 222), (34, 222)], line=24)
    elif name == "triangle":
        shape([(128, 18), (242, 222), (14, 222)], line=22)
    elif name == "flag":
        shape([(76, 24), (236, 76), (76, 132)])
        draw.line([(72, 14), (72, 240)], ink, 22)
    elif name == "needle":
        shape([(128, 16), (216, 228), (128, 176), (40, 228)], line=22)
        draw.line([(128, 70), (128, 150)], ink, 14)
    elif name == "bezel":
        image = _bezel()
    else:
        shape(_star(4, 116, 82) if name == "diamond" else _star(5, 118, 54))
    return image


def texture_of(image: Image.Image) -> Texture:
    texture = Texture()
    texture.setup_2d_texture(image.width, image.height, Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image_as(image.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes(), "RGBA")
    texture.set_minfilter(SamplerState.FT_linear)
    texture.set_wrap_u(SamplerState.WM_clamp)
    texture.set_wrap_v(SamplerState.WM_clamp)
    return texture
