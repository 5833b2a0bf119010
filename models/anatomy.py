"""Bodies and clothes: the parts from which an outfit is put together, already bound to the skeleton."""

import numpy as np

from models.mesh import Mesh, Profile, ball, join, lathe, plate, tube
from models.paints import DARK_LEATHER, GOLD, LEATHER, LINEN, SIDE_DARK, WHITE, WOOD, Paint, fine
from models.skeleton import REST

DEPTH = 0.74
"""How deep the trunk is for its width."""

TRUNK: Profile = [(33, 7.4), (38, 6.9), (43, 7.8), (49, 9.0), (53, 8.2), (55.5, 3.0)]
ARM_X, LEG_X = float(REST["right_arm"][0]), float(REST["right_thigh"][0])


def on_trunk(mesh: Mesh) -> Mesh:
    """Bound so as to bend with the back."""
    return mesh.on("chest").below(46, 40, "spine").below(39, 34, "hips")


def trunk(colour: Paint, bulk: float = 1, low: float = 33, high: float = 55.5) -> Mesh:
    """The torso, or the layer of it between two heights. `bulk` widens it."""
    heights, radii = np.array(TRUNK).T
    levels = [low, *(z for z in heights if low < z < high), high]
    return on_trunk(lathe([(z, bulk * float(np.interp(z, heights, radii))) for z in levels], colour, depth=DEPTH))


def panel(colour: Paint, arc: tuple[float, float], bulk: float = 1) -> Mesh:
    """Cloth over part of the torso's girth: a tabard, an open coat, an apron."""
    sides = max(2, round((arc[1] - arc[0]) / 36))
    return on_trunk(lathe([(z, radius * bulk + 0.7) for z, radius in TRUNK], colour, sides, DEPTH, arc))


def skirt(colour: Paint, hem: float, flare: float, bulk: float = 1, arc: tuple[float, float] | None = None) -> Mesh:
    """Cloth from the waist down to `hem`, where its radius is `flare`."""
    profile = [(hem, flare), ((hem + 37) / 2, (flare + 8.6 * bulk) / 2 + 0.3), (37, 7.4 * bulk)]
    if arc is None:
        return on_thighs(lathe(profile, colour, depth=0.82))
    return on_thighs(lathe(profile, colour, max(2, round((arc[1] - arc[0]) / 36)), 0.82, arc).lined(SIDE_DARK))


def hem(colour: Paint, height: float, flare: float) -> Mesh:
    """A border round the bottom of a skirt."""
    return on_thighs(lathe([(height - 0.3, flare + 0.35), (height + 2, flare + 0.1)], colour, depth=0.82))


def on_thighs(mesh: Mesh) -> Mesh:
    """Bound so that each leg carries its own half, and no knee pokes through."""
    drop = np.clip((36 - mesh.points[:, 2]) / 9, 0, 0.9)
    right = np.clip(0.5 + mesh.points[:, 0] / 9, 0, 1) * drop
    return mesh.on("hips").shared("left_thigh", (drop - right) / (1 - right)).shared("right_thigh", right)


def belt(colour: Paint = DARK_LEATHER, bulk: float = 1, width: float = 3) -> Mesh:
    """A belt with a buckle."""
    radius = 7.9 * bulk
    band = lathe([(37.5 - width / 2, radius + 0.2), (37.5 + width / 2, radius)], colour, depth=0.8)
    return on_trunk(band + ball((0, radius * 0.8, 37.5), (1.9, 0.8, 1.9), GOLD, 4))


def baldric(colour: Paint, bulk: float = 1, width: float = 2.4) -> Mesh:
    """A strap from the right shoulder to the left hip."""
    band = lathe([(-width / 2, 11.6), (width / 2, 11.6)], colour, depth=0.63)
    return on_trunk(band.turned(roll=-50).scaled(bulk, bulk).moved(z=46))


def arm(sleeve: Paint, forearm: Paint, hand: Paint, bulk: float = 1, cuff: Paint | None = None) -> Mesh:
    """The right arm; `paired()` gives both."""
    upper = lathe([(39, 0), (40.4, 2.7), (46, 3.2), (51, 3.6), (53.4, 2.6), (54.2, 0)], sleeve, 8)
    lower = lathe([(31.5, 1.9), (37, 2.7), (41.4, 2.7), (43.6, 0)], forearm, 6)
    limb = upper.on("right_arm").below(44, 38, "right_forearm") + lower.on("right_forearm")
    if cuff:
        limb += lathe([(32.3, 2.5), (37, 3.3), (37, 2.4)], cuff, 6).on("right_forearm")
    fist = ball((0, 0, 30), (2.5, 2.7, 2.6), hand).on("right_hand")
    return (limb.scaled(bulk, bulk) + fist).moved(x=ARM_X)


def legs(hose: Paint, boot: Paint, boot_top: float = 14, baggy: float = 1, shin: Paint | None = None) -> Mesh:
    """Both legs, in boots that reach `boot_top`."""
    thigh = lathe([(16, 2.9), (19, 3.3 * baggy), (26, 4.0 * baggy), (35, 3.9)], hose, 6)
    calf = lathe([(4, 2.1), (13, 3.0), (18.8, 2.9), (21.5, 0)], shin or hose, 6)
    shaft = lathe([(2, 2.7), (6, 2.6), (boot_top - 2, 3.3), (boot_top, 3.9), (boot_top, 2.4)], boot, 6)
    foot = lathe([(0, 0), (0, 3.0), (2.4, 3.0), (4.6, 0)], boot, 6, depth=1.85).moved(y=2.2)
    limb = thigh.on("right_thigh").below(22, 15, "right_shin") + (calf + shaft).on("right_shin") + foot.on("right_foot")
    return limb.moved(x=LEG_X).paired()


def pauldron(colour: Paint, size: float = 5) -> Mesh:
    """A guard on the right shoulder."""
    dome = lathe([(-0.5 * size, 0), (-0.5 * size, size), (0.2 * size, 0.85 * size), (0.65 * size, 0)], colour, 8)
    return dome.turned(roll=25).moved(ARM_X + 0.8, 0, 53).on("right_arm").shared("chest", np.array([0.5]))


def mantle(colour: Paint, radius: float = 13.5, low: float = 47) -> Mesh:
    """A short cape right round the shoulders."""
    return lathe([(low, radius), (53.5, radius - 1.6), (57.5, 4.5)], colour, 12, depth=0.66).on("chest")


def ruff(colour: Paint, size: float = 4.4) -> Mesh:
    """Shaggy fur heaped on the shoulders."""
    angles = np.radians(np.linspace(45, 315, 7))
    tufts = (ball((10.5 * np.sin(a), 6 * np.cos(a), 53.5), (size * 1.2, size, size), colour) for a in angles)
    return join(tufts).on("chest")


def cape(colour: Paint, low: float = 18, spread: float = 13) -> Mesh:
    """A cloak down the back, with a badge, since that is the side that its player sees."""
    profile = [(low, spread), ((low + 50) / 2, spread - 1), (50, 11), (55, 8)]
    cloth = lathe(profile, colour, 8, 0.85, (112, 248))
    cloth.points[:, 1] -= (55 - cloth.points[:, 2]) * (0.06 + 0.035 * np.cos(cloth.points[:, 0] * 0.9))
    border = cloth.points[cloth.points[:, 2] == low].tolist()
    back = float(np.interp(40, *cloth.points[np.abs(cloth.points[:, 0]) < 0.1][:, [2, 1]].T))
    star = [
        ((1.7 if n % 2 else 6) * np.sin(n * np.pi / 4), (1.7 if n % 2 else 8) * np.cos(n * np.pi / 4)) for n in range(8)
    ]
    badge = plate(star, 1.6, fine(WHITE)).turned(heading=90).turned(pitch=-7).moved(0, back - 0.5, 40)
    return join([cloth.lined(SIDE_DARK), tube(border, 1.0, GOLD, 3), badge]).on("chest").below(50, 25, "spine")


def quiver(feathers: Paint = WHITE) -> Mesh:
    """Arrows over the right shoulder."""
    case = lathe([(-10, 0), (-10, 2.2), (8, 2.9), (8, 0)], LEATHER, 6)
    shafts = (
        tube([(x, y, 8), (x * 1.4, y, 14)], 0.35, fine(WOOD), 3) + ball((x * 1.5, y, 14.5), (1, 1, 2.8), feathers, 4)
        for x, y in [(-1.4, 0), (0.2, -1), (1.5, 0.4)]
    )
    return join([case, *shafts]).turned(roll=28).moved(4, -9.5, 49).on("chest")


def pouch(colour: Paint, x: float, y: float, size: float = 3) -> Mesh:
    """A bag hung from the belt."""
    return (ball((x, y, 33), (size * 0.8, size, size), colour) + ball((x, y, 33 + size), 1.1, LINEN, 4)).on("hips")


def ribbon(colour: Paint, length: float, width: float) -> Mesh:
    """A tail of cloth that streams back and down from the origin."""
    outline = [(0, 0), (-0.5 * length, 0.1 * width), (-length, -0.9 * width), (-0.45 * length, -width)]
    return plate(outline, 1.2, colour).turned(roll=35)
