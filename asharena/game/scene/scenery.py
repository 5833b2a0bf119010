"""Decoration that plays no part in the rules: the sky, woods beyond the edge, grass and flowers."""

from functools import lru_cache

import numpy as np
from panda3d.core import NodePath, SamplerState, Texture
from PIL import Image, ImageDraw

from asharena.game.scene.geometry import DrawOrder, draw_in_order, grid_triangles, mesh, never_cull, texture
from asharena.game.scene.land import Land, blotches
from asharena.game.scene.moods import Mood
from asharena.game.scene.palette import rgb
from asharena.game.scene.paper import noise
from asharena.game.scene.shaders import program
from sim.core.rows import Rows
from sim.space.layout import LOOKS, Shape
from sim.space.plane import smoothstep
from sim.space.shapes import PlacedSolid

PANORAMA = (400, 2048)
"""It goes round the horizon twice."""

LOWEST, HIGHEST = -2.0, 43.0
"""The heights above the horizon that the panorama covers, in degrees."""

TUFT_HEIGHT = 7.0
MOST_TUFTS = 30_000


@lru_cache(maxsize=8)
def panorama(mood: Mood, peaks: float) -> Texture:
    """A graded wash, heaped clouds and two ranges of hills."""
    height = np.linspace(LOWEST, HIGHEST, PANORAMA[0])[:, None]
    haze, blue, mountains = map(np.array, (mood.haze, mood.sky, mood.mountains))
    billows = noise(PANORAMA, (50, 220), 1) + 0.3 * noise(PANORAMA, (22, 48), 2) + 0.1 * noise(PANORAMA, 13, 3)
    picture = np.broadcast_to(haze, (*PANORAMA, 3))

    def lay(colour: np.ndarray, amount: np.ndarray) -> np.ndarray:
        return picture + (colour - picture) * amount[..., None]

    picture = lay(blue, smoothstep(height / 30 + 0.12 + 0.04 * billows * (height < 38)) * (height > 0))
    if mood.starry:
        picture = lay(np.array([1, 0.97, 0.84]), _stars() * smoothstep(height / 9 - 0.4))
    cloud = billows - 0.62 + 1.3 * mood.overcast - ((height - 14) / 17) ** 2
    picture = lay(blue * 0.92, 0.3 * smoothstep(1 + cloud / 0.3) * (height > 0))  # the wash pools against a cloud
    picture = lay(np.array(mood.clouds), smoothstep(cloud / 0.07) * 0.95)
    underside = smoothstep((cloud - np.roll(cloud, 9, axis=0) - 0.25) / 0.12) * smoothstep(cloud / 0.07)
    picture = lay((mountains + haze) / 2, underside * 0.45)
    for seed, tall, strength in ((4, 5.2, 0.5), (7, 3.0, 0.85)):
        crags = sum(
            weight * noise((1, PANORAMA[1]), size, seed + size)
            for size, weight in ((420, 0.3), (110, 0.13), (28, 0.045), (8, 0.012))
        )
        ridge = peaks * tall * np.clip(1 + crags, 0.1, None)
        picture = lay(
            haze + (mountains - haze) * (strength * smoothstep(height / ridge * 1.2))[..., None],
            smoothstep((ridge - height) / 0.15),
        )
    if not (mood.starry or mood.overcast):
        picture = lay(np.array([0.35, 0.33, 0.4]), _birds())
    result = texture("panorama", np.dstack([picture, np.ones(PANORAMA)]))
    result.wrap_u = SamplerState.WM_repeat
    return result


def _stars() -> np.ndarray:
    """How bright each texel of the panorama is with stars."""
    chance, result = np.random.default_rng(9), np.zeros(PANORAMA)
    rows, columns = (chance.integers(side, size=900) for side in PANORAMA)
    result[rows, columns] = chance.uniform(0.45, 1, 900) ** 3
    return result


def _birds() -> np.ndarray:
    """A few small flocks, as how much ink each texel of the panorama has."""
    image, chance = Image.new("L", (2 * PANORAMA[1], 2 * PANORAMA[0])), np.random.default_rng(3)
    for flock in chance.uniform((100, 170), (image.width - 100, 300), (4, 2)):
        for place in chance.normal(flock, (34, 11), (4, 2)):
            wings = np.array([(-2, 0.5), (-1, 0.9), (0, 0), (1, 1), (2, chance.uniform(0.4, 1.4))]) * chance.uniform(
                3, 4.5
            )
            ImageDraw.Draw(image).line((place + wings).ravel().tolist(), 210, 2)
    return np.asarray(image.reduce(2)) / 255


def sky() -> NodePath:
    """A dome over the eye, for `paint_sky`."""
    heights = np.array([-8, LOWEST, 12, 27, HIGHEST, 90])
    turn, height = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, 33), heights, indexing="ij"))
    bearing, flat = turn * 2 * np.pi, np.cos(np.radians(height))
    points = np.c_[np.sin(bearing) * flat, np.cos(bearing) * flat, np.sin(np.radians(height))]
    places = np.c_[2 * turn, (height - LOWEST) / (HIGHEST - LOWEST)]
    path = never_cull(mesh("sky", grid_triangles(33, len(heights)), points, layer=places))
    path.set_depth_write(False)
    draw_in_order(path, DrawOrder.SKY)
    return path


def paint_sky(dome: NodePath, mood: Mood, peaks: float) -> None:
    dome.set_shader(program("sky", *["MOON"] * mood.starry))
    dome.set_shader_input("panorama", panorama(mood, peaks))


def woods(land: Land, share: float) -> Rows[PlacedSolid]:
    """A share of the trees that stand in clumps beyond the edge, as rows like a layout's solids."""
    palette, chance = land.palette, np.random.default_rng(1)
    x, y = (chance.uniform(-2200, side + 2200, palette.woods * 16) for side in land.layout.size)
    outside = land.outside(x, y)
    count = round(share * palette.woods)
    wooded = blotches(x, y, 900, 5) > outside / 1800 - 0.2
    free = (outside > 220) & (land.inside(land.layout.paint, x, y) < -90)
    x, y = x[wooded & free][:count], y[wooded & free][:count]
    rows = []
    for group, (east, north, ground) in enumerate(zip(x, y, land.height(x, y), strict=True)):
        size = chance.uniform(0.8, 1.5)
        parts = [
            (Shape.CYLINDER, "bark", 0, 10, -20, 100),
            (Shape.BALL, "leaves", 0, 85, 75, 225),
            (Shape.BALL, "leaves", 62, 58, 62, 160),
        ]
        if chance.random() < palette.conifers:
            parts = [
                (Shape.CYLINDER, "bark", 0, 9, -20, 50),
                (Shape.CONE, "leaves", 0, 68, 40, 210),
                (Shape.CONE, "leaves", 0, 48, 135, 300),
            ]
            if palette.turf == "sand":  # a cypress
                parts = [parts[0], (Shape.BALL, "leaves", 0, 30, 20, 260)]
        lean = chance.uniform(0, 2 * np.pi)
        for shape, look, aside, radius, bottom, top in parts:
            centre = east + aside * size * np.cos(lean), north + aside * size * np.sin(lean)
            extent = radius * size, radius * size, ground + bottom * size, ground + top * size
            rows.append((*centre, 1, 0, *extent, group, shape, LOOKS.index(look), False, False, False, 0, 0, -1, 0))
    return PlacedSolid.from_tuples(rows)


def tufts(land: Land, spacing: float, thrifty: bool) -> NodePath:
    """Grass and drifts of flowers on the unpainted ground, about `spacing` apart: three blades, and maybe a head."""
    palette, chance = land.palette, np.random.default_rng(2)
    count = int(min(np.prod(land.layout.size) / spacing**2, MOST_TUFTS)) // (1 if palette.turf == "grass" else 6)
    centres = chance.uniform((0, 0), land.layout.size, (count // 4 + 1, 2))
    x, y = (np.repeat(centres, 4, axis=0) + chance.normal(0, 17, (4 * len(centres), 2))).T
    bare = land.inside(land.layout.paint, x, y) < -6
    roots = np.c_[x, y, land.height(x, y) - 0.5][bare]
    turn = chance.uniform(0, 2 * np.pi, (len(roots), 1)) + np.array([0, 2.1, 4.2])
    out = np.dstack([np.cos(turn), np.sin(turn), 0 * turn])
    across, up = out[..., [1, 0, 2]] * (1, -1, 0), np.array([0, 0, TUFT_HEIGHT])
    tips = out * 3.5 + up * chance.uniform(0.6, 1, (len(roots), 3, 1))
    blades = roots[:, None, None] + np.stack([out + across * 0.9, out - across * 0.9, tips], axis=2)
    lush = np.array(rgb(palette.ground[0]))
    greens = np.broadcast_to(lush * np.array([[0.82], [0.82], [1.08]]), blades.shape)
    drift = blotches(roots[:, 0], roots[:, 1], 420, 6)
    blooming = drift > 0.35
    heads = (
        roots[blooming, None, None]
        + up * 0.85
        + np.stack([out * 0 - up * 0.14, out * 2 + across * 1.5, out * 2 - across * 1.5], axis=2)[blooming]
    )
    kinds = np.array([rgb(code) for code in palette.flowers])[(drift[blooming] * 5).astype(int) % len(palette.flowers)]
    points = np.concatenate([blades, heads]).reshape(-1, 3)
    colours = np.concatenate([greens, np.broadcast_to(kinds[:, None, None], heads.shape)]).reshape(-1, 3) ** 2.2
    path = mesh("tufts", np.arange(len(points)).reshape(-1, 3), points, 3, normal=(0, 0, 1), color=colours)
    path.set_two_sided(True)
    path.set_shader(program("figure", "BLADES", *["THRIFTY"] * thrifty))
    draw_in_order(path, DrawOrder.STANDING)
    return path
