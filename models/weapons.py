"""Weapons and what they shoot. The hand is at the origin, and the dangerous end points along +y."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from models import paints as p
from models.mesh import Mesh, Profile, ball, join, lathe, plate, tube


@dataclass(frozen=True)
class WeaponModel:
    """`hold` names its family of clips, and `attack` the one it strikes with. A paired weapon fills both hands."""

    shape: Callable[[], Mesh]
    hold: str
    attack: str
    missile: str | None = None
    paired: bool = False


def rod(back: float, front: float, radius: float, colour: p.Paint, z: float = 0) -> Mesh:
    """A straight shaft along y."""
    return tube([(0, back, z), (0, front, z)], radius, colour)


def leaf(base: float, length: float, width: float) -> Mesh:
    """A spear's or an arrow's point."""
    shoulder = base + length * 0.35
    return plate([(base, 0), (shoulder, width), (base + length, 0), (shoulder, -width)], width * 1.1, p.STEEL)


def hilted(blade: Profile, guard: float, metal: p.Paint = p.BRONZE) -> Mesh:
    """A blade with a grip, a pommel and a crossguard."""
    cross = tube([(0, 3.2, -guard), (0, 3.2, guard)], 0.95, metal, 4)
    return join([plate(blade, 1.8, p.STEEL), cross, rod(-4, 3, 0.9, p.DARK_LEATHER), ball((0, -4.2, 0), 1.5, metal, 4)])


def straight(length: float, width: float, guard: float) -> Mesh:
    """A two-edged sword or knife."""
    return hilted([(3, width), (length - 5, width), (length, 0), (length - 5, -width), (3, -width)], guard)


def cutlass() -> Mesh:
    blade = [(3, 1.2), (16, 1.4), (25, 3.2), (32, 6), (27, -1.2), (17, -2.6), (3, -1.5)]
    return hilted(blade, 2.5) + tube([(0, 3, -2), (0, 1, -4.6), (0, -3, -4), (0, -4.2, -1)], 0.8, p.GOLD, 4)


def sabre() -> Mesh:
    return hilted([(3, 1.1), (14, 1), (21, 2.4), (27, 5), (22, -0.8), (14, -2), (3, -1.2)], 2.6)


def great_axe() -> Mesh:
    bit = plate([(33, 0), (30, -7), (25, -11), (35, -14), (45, -12), (41, -7), (39, 0)], 2.6, p.STEEL)
    return join([rod(-12, 42, 1.15, p.DARK_WOOD), bit, bit.scaled(z=-0.55), rod(32, 40, 1.9, p.IRON)])


def mace() -> Mesh:
    spike = tube([(0, 22, 2), (0, 22, 7)], [1.8, 0], p.STEEL, 4)
    spikes = [spike.turned(roll=turn) for turn in range(0, 360, 60)]
    return join([rod(-4, 21, 1.1, p.DARK_WOOD), ball((0, 22, 0), 4.2, p.IRON), *spikes, leaf(24, 6, 1.4)])


def spear() -> Mesh:
    return join([rod(-36, 42, 0.85, p.WOOD), leaf(40, 15, 2.6), ball((0, 39, 0), (1.7, 2.6, 1.7), p.SIDE, 4)])


def polearm() -> Mesh:
    blade = plate([(37, 0), (34, -8), (41, -7.5), (48, -9), (45, 0), (43, 6.5), (40, 2)], 2, p.STEEL)
    return join([rod(-36, 47, 0.95, p.DARK_WOOD), blade, leaf(45, 14, 1.6), ball((0, 33, 0), (2, 3, 2), p.SIDE, 4)])


def staff() -> Mesh:
    crook = [(0, -36, 0), (0, 0, 0), (0, 28, 0.5), (0, 34, 3.5), (0, 40, 2), (0, 41, -3), (0, 36, -5.5)]
    return tube(crook, [0.8, 1, 1.1, 1.3, 1.3, 1.2, 0.7], p.WOOD) + ball((0, 35.5, -1), 2.4, p.paint("7fd6b4", p.METAL))


def javelin() -> Mesh:
    return rod(-22, 22, 0.65, p.WOOD) + leaf(21, 10, 1.6)


def arrow(length: float = 30) -> Mesh:
    vane = plate([(0, 0), (-1, 1.9), (4, 1.5), (6, 0), (4, -1.5), (-1, -1.9)], 0.8, p.WHITE)
    return join([rod(0, length - 3, 0.4, p.WOOD), leaf(length - 5, 5, 1.2), vane, vane.turned(roll=90)])


def bow(reach: float, drawn: bool = False) -> Mesh:
    """A bow `reach` from grip to tip; drawn, it is bent round an arrow."""
    along = np.linspace(-1, 1, 9)
    bend, tall = (10, reach * 0.94) if drawn else (6, reach)
    limbs = tube([(0, -bend * t * t, tall * t) for t in along], 1.25 - 0.7 * np.abs(along), p.DARK_WOOD, 4)
    nock = (0, -24 if drawn else -bend, 0)
    strings = [tube([nock, (0, -bend, tip)], 0.25, p.fine(p.LINEN), 3) for tip in (-tall, tall)]
    return join([limbs, *strings, *([arrow(33).moved(1, -24, 1)] if drawn else [])])


def stock(length: float) -> Mesh:
    """The wooden body of a crossbow or musket."""
    path = [(0, -10, -0.5), (0, -2, 1.2), (0, 4, 2), (0, length, 2)]
    return tube(path, [2.6, 1.5, 1.6, 1.2], p.DARK_WOOD).scaled(x=0.8)


def crossbow(span: float = 13) -> Mesh:
    along = np.linspace(-1, 1, 5)
    prod = tube([(span * t, 21 - 5 * t * t, 2.5) for t in along], 1.3 - 0.6 * np.abs(along), p.IRON, 4)
    string = tube([(0, 7, 3.5), (span, 16, 2.5)], 0.25, p.fine(p.LINEN), 3).paired()
    return join([stock(23), prod, string])


def repeater() -> Mesh:
    magazine = lathe([(3, 0), (3, 1.4), (7, 1.4), (7, 0)], p.BRONZE, 6, depth=4).moved(y=13)
    return join([crossbow(12), magazine, tube([(0, 12, 6), (0, 5, 8.5), (0, 2, 7)], 0.6, p.IRON, 4)])


def musket() -> Mesh:
    barrel = tube([(0, 2, 3.4), (0, 41, 3.4), (0, 45, 3.4)], [1.2, 0.95, 1.7], p.IRON)
    return join([stock(32), barrel, rod(20, 22, 2, p.BRONZE, 2.7), ball((1, 2, 4.4), 1.4, p.BRONZE, 4)])


def pistol() -> Mesh:
    grip = tube([(0, -2.5, -4), (0, -0.5, 1), (0, 4, 3)], [1.8, 1.3, 1.8], p.DARK_WOOD)
    barrels = [rod(3, 16, 1.05, p.IRON, z).moved(x) for x, z in [(-1, 2.4), (1, 2.4), (0, 4.1)]]
    return join([grip, *barrels, rod(12, 13.5, 2.5, p.GOLD, 3)])


def great_bolt() -> Mesh:
    """A ballista's."""
    vane = plate([(0, 0), (-1, 3), (6, 2.6), (10, 0), (6, -2.6), (-1, -3)], 1.2, p.WHITE)
    return join(
        [rod(0, 42, 1, p.BUFF), leaf(39, 11, 2.8), leaf(39, 11, 2.8).turned(roll=90), vane, vane.turned(roll=90)]
    )


def swivel_gun() -> Mesh:
    profile = [(0, 0), (1, 3.2), (12, 3.2), (13, 3.9), (15, 3.9), (16, 2.8), (27, 2.5), (31, 4.4), (32, 4.2)]
    bore = lathe([(32, 4.2), (29, 0)], p.INK, 8)
    return (lathe(profile, p.BRONZE, 8) + bore).turned(pitch=-90).moved(z=3) + rod(-9, 1, 1.3, p.DARK_WOOD, 2)


def tusk() -> Mesh:
    return tube([(0, -4, 0), (0, 10, -1.5), (0, 20, 1), (0, 27, 7)], [2, 2.2, 1.6, 0], p.WHITE) + rod(2, 4, 2.6, p.GOLD)


def pick() -> Mesh:
    iron = tube([(0, 23, -13), (0, 27, -6), (0, 28, 0), (0, 27.5, 4)], [0, 1.6, 2.2, 1.5], p.IRON, 4)
    adze = plate([(-1.4, 3), (1.4, 3), (3, 10), (-3, 10)], 1.8, p.STEEL).turned(heading=90).moved(y=27.2)
    return join([rod(-5, 30, 1.05, p.WOOD), iron, adze])


def mallet() -> Mesh:
    return rod(-3, 13, 0.9, p.WOOD) + tube([(0, 14, -4.5), (0, 14, 4.5)], 2.9, p.DARK_WOOD, 6)


def sling() -> Mesh:
    cords = tube([(0.4, 0, 0), (1.4, 14, 0)], 0.35, p.LEATHER, 3).paired()
    return cords + ball((0, 15, 0), (2.2, 2.6, 2), p.DARK_LEATHER)


def pot(glaze: p.Paint, wick: p.Paint) -> Mesh:
    jar = lathe([(-3, 0), (-2.4, 2.8), (0.5, 4), (3.2, 2.4), (4.2, 1.5), (5.2, 2.2), (5.2, 0)], glaze, 7)
    return (jar + tube([(0, 0, 5), (0.3, 0, 7.5), (0, 1, 11)], [0.8, 1.6, 0], wick, 4)).moved(y=3, z=1)


def petard() -> Mesh:
    keg = lathe([(-3.5, 0), (-3.5, 3), (0.5, 4), (4.5, 3), (4.5, 0)], p.DARK_WOOD, 7)
    hoops = [lathe([(z - 0.6, 3.9), (z + 0.6, 3.9)], p.IRON, 7) for z in (-1.4, 2.4)]
    fuse = tube([(0, 0, 4), (0, 0.4, 7), (0, 2.4, 9)], 0.5, p.LINEN, 3) + ball((0, 2.8, 9.4), 1.3, p.FLAME, 4)
    return join([keg, *hoops, fuse]).moved(y=3, z=1)


WEAPONS = {
    "repeater": WeaponModel(repeater, "crossbow", "shoot", "bolt"),
    "crossbow": WeaponModel(crossbow, "crossbow", "shoot", "bolt"),
    "longbow": WeaponModel(partial(bow, 31), "bow", "shoot", "arrow"),
    "short_bow": WeaponModel(partial(bow, 20), "bow", "shoot", "arrow"),
    "musket": WeaponModel(musket, "musket", "shoot", "ball"),
    "pistol": WeaponModel(pistol, "pistol", "shoot", "ball"),
    "sling": WeaponModel(sling, "sling", "shoot", "stone"),
    "javelin": WeaponModel(javelin, "javelin", "shoot", "javelin"),
    "fire_pot": WeaponModel(partial(pot, p.CLAY, p.FLAME), "pot", "shoot", "fire_pot"),
    "smoke_pot": WeaponModel(partial(pot, p.SLATE, p.WHITE), "pot", "shoot", "smoke_pot"),
    "petard": WeaponModel(petard, "pot", "shoot", "petard"),
    "sword": WeaponModel(partial(straight, 37, 2, 5.5), "blade", "swing"),
    "short_sword": WeaponModel(partial(straight, 25, 2.3, 3), "blade", "thrust"),
    "knife": WeaponModel(partial(straight, 16, 1.5, 2.2), "blade", "thrust"),
    "cutlass": WeaponModel(cutlass, "blade", "swing"),
    "twin_blades": WeaponModel(sabre, "blade", "swing", paired=True),
    "mace": WeaponModel(mace, "blade", "swing"),
    "great_axe": WeaponModel(great_axe, "axe", "swing"),
    "spear": WeaponModel(spear, "spear", "thrust"),
    "polearm": WeaponModel(polearm, "pole", "thrust"),
    "staff": WeaponModel(staff, "pole", "swing"),
    "pick": WeaponModel(pick, "blade", "swing"),
    "mallet": WeaponModel(mallet, "blade", "swing"),
    "ballista": WeaponModel(partial(crossbow, 22), "crossbow", "shoot", "great_bolt"),
    "swivel_gun": WeaponModel(swivel_gun, "musket", "shoot", "ball"),
    "tusks": WeaponModel(tusk, "blade", "thrust", paired=True),
}

DRAWN_BOWS: dict[str, Callable[[], Mesh]] = {
    f"{name}_drawn": partial(weapon.shape, drawn=True)  # type: ignore[call-arg]
    for name, weapon in WEAPONS.items()
    if weapon.hold == "bow"
}

MISSILES: dict[str, Callable[[], Mesh]] = {
    "arrow": arrow,
    "bolt": partial(arrow, 18),
    "great_bolt": great_bolt,
    "ball": partial(ball, (0, 0, 0), 1.4, p.BLACK),
    "stone": partial(ball, (0, 0, 0), 2, p.FUR),
}
