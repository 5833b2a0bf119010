"""The paper texture that the scene is painted on, and the lighting inputs of its shaders."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from panda3d.core import (
    ColorWriteAttrib,
    LMatrix4,
    NodePath,
    PTA_LVecBase4f,
    SamplerState,
    Texture,
    TransparencyAttrib,
    Vec3,
)

from asharena.game.scene.geometry import (
    DrawOrder,
    draw_in_order,
    grid_triangles,
    mesh,
    never_cull,
    quad_triangles,
    texture,
)
from asharena.game.scene.moods import Mood, mood_of
from asharena.game.scene.palette import Palette
from asharena.game.scene.shaders import program

SHEET = 512
NO_LAMP = (2.0, 0.0, 0.0, 0.0)  # a texel of `lamplight`: see lamps.py


def noise(shape: tuple[int, int], size: float | tuple[float, float], seed: int) -> np.ndarray:
    """Tiling noise with a mean of 0 and a spread of 1, in blotches about `size` texels (down, across) wide."""
    down, across = np.broadcast_to(size, 2)
    frequency = (np.fft.fftfreq(shape[0])[:, None] * down) ** 2 + (np.fft.rfftfreq(shape[1]) * across) ** 2
    white = np.random.default_rng(seed).normal(size=shape)
    field = np.fft.irfft2(np.fft.rfft2(white) * np.exp(-frequency * 2), shape)
    return (field - field.mean()) / field.std()


@cache
def sheet(scale: int) -> Texture:
    """Grain, blooms of pigment, pencil hatching and a stipple, one in each channel; a big window needs a `scale`."""
    shape = (SHEET, SHEET)
    row, column = np.indices(shape)
    grain = 0.5 + 0.17 * noise(shape, 2.2 * scale, 1)
    blooms = 0.5 + 0.1 * noise(shape, 70, 2) + 0.055 * noise(shape, 18 * scale, 3) + 0.03 * noise(shape, 6 * scale, 4)
    stripes = np.cos(2 * np.pi * ((row - column) * (80 // scale) / SHEET + 0.13 * noise(shape, 36 * scale, 5)))
    hatching = np.clip(stripes * 1.3, 0, 1) * np.clip(0.8 + 0.3 * noise(shape, 14, 6), 0, 1)
    stipple = (52.9829 * ((0.06711 * column + 0.00584 * row) % 1)) % 1
    result = texture("sheet", np.dstack([grain, blooms, hatching, stipple]))
    result.wrap_u = result.wrap_v = SamplerState.WM_repeat
    return result


def sun_direction(palette: Palette) -> Vec3:
    """The way to the sun."""
    bearing, height = np.radians(palette.sun)
    return Vec3(np.sin(bearing) * np.cos(height), np.cos(bearing) * np.cos(height), np.sin(height))


def depth_texture(smooth: bool = True) -> Texture:
    """A shadow map, with nothing in the sun's way until it is drawn into. Thrifty shaders need one not `smooth`."""
    result = Texture("shadows")
    result.setup_2d_texture(1, 1, Texture.T_float, Texture.F_depth_component)
    result.set_clear_color((1, 1, 1, 1))
    result.minfilter = result.magfilter = SamplerState.FT_shadow if smooth else SamplerState.FT_nearest
    result.wrap_u = result.wrap_v = SamplerState.WM_clamp
    return result


def height_texture(heights: np.ndarray) -> Texture:
    """A layout's heights, for the shaders that drape things on the ground."""
    result = Texture("heights")
    result.setup_2d_texture(heights.shape[0], heights.shape[1], Texture.T_float, Texture.F_r32)
    result.set_ram_image(heights.T.astype(np.float32).tobytes())
    result.minfilter = result.magfilter = SamplerState.FT_nearest
    return result


def float_texture(name: str, pixels: np.ndarray) -> Texture:
    """A texture from rows of four numbers of any size, bottom first."""
    result = Texture(name)
    result.setup_2d_texture(pixels.shape[1], pixels.shape[0], Texture.T_float, Texture.F_rgba32)
    result.set_ram_image(pixels[..., [2, 1, 0, 3]].astype(np.float32).tobytes())
    result.minfilter = result.magfilter = SamplerState.FT_linear
    result.wrap_u = result.wrap_v = SamplerState.WM_clamp
    return result


def mood_inputs(mood: Mood) -> dict[str, tuple[float, ...]]:
    """Those inputs of `common.glsl` that the light and the weather set."""
    return {
        "sunlight": mood.sunlight,
        "shade": mood.shade,
        "haze": mood.haze,
        "mist": mood.mist,
        "mood": (mood.greyness, mood.snow, mood.darkness),
    }


class Lighting:
    """Gives a node the inputs of `common.glsl`. `frame` and `focus` are changed in place, which costs nothing."""

    def __init__(self, root: NodePath, palette: Palette, heights: np.ndarray, size: tuple[float, float]) -> None:
        self.frame = PTA_LVecBase4f.empty_array(1)
        self.focus = PTA_LVecBase4f.empty_array(1)
        self.frame[0] = (0, 0, 1, 720)
        self.inputs = {
            "frame": self.frame,
            "focus": self.focus,
            "sheet": sheet(1),
            "sun": sun_direction(palette),
            **mood_inputs(mood_of(palette)),
            "lamplight": float_texture("lamplight", np.array([[NO_LAMP]])),
            "tall_grass": float_texture("tall_grass", np.zeros((1, 1, 4))),
            "map_size": size,
            "heights": height_texture(heights),
            "shadows": depth_texture(),
            "to_sun": LMatrix4.scale_mat(0),
            "side": (1, 1, 1, 0),
        }
        root.set_shader_inputs(**self.inputs)


def margin() -> NodePath:
    """The bare paper round the picture."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    points = np.array([(x, y, inward) for x, y in corners for inward in (0, 1)], float)
    path = never_cull(mesh("margin", grid_triangles(5, 2), points))
    path.set_shader(program("margin"))
    path.set_transparency(TransparencyAttrib.M_alpha)
    path.set_depth_test(False)
    path.set_depth_write(False)
    path.set_bin("fixed", 1000)
    return path


def masking_tape(rects: Sequence[Sequence[float]]) -> NodePath:
    """Rectangles of (left, top, width, height) in shares of the window, on which nothing later is painted."""
    shares = [
        (x + width * across, y + height * down)
        for x, y, width, height in rects
        for across, down in ((0, 0), (0, 1), (1, 1), (1, 0))
    ]
    points = np.array([(2 * x - 1, 1 - 2 * y, 0) for x, y in shares]).reshape(-1, 3)
    path = never_cull(mesh("tape", quad_triangles(len(rects)), points))
    path.set_shader(program("tape"))
    path.set_attrib(ColorWriteAttrib.make(ColorWriteAttrib.C_off))
    draw_in_order(path, DrawOrder.TAPE)
    return path
