"""The classes that go on foot, and the plain soldier. Each has a silhouette of its own, and wears its side's colour."""

from collections.abc import Callable

import numpy as np

from models import paints as p
from models.anatomy import (
    arm,
    baldric,
    belt,
    cape,
    hem,
    legs,
    mantle,
    on_trunk,
    panel,
    pauldron,
    pouch,
    quiver,
    ribbon,
    ruff,
    skirt,
    trunk,
)
from models.heads import (
    band,
    beard,
    braid,
    brim,
    crest,
    dome,
    face,
    feather,
    fringe,
    hair,
    head,
    hood,
    moustache,
    neck_guard,
    on_face,
)
from models.mesh import Mesh, ball, join, lathe, plate, tube


def soldier() -> Mesh:
    """A levy in a tunic and an iron cap."""
    return join([
        head(face(p.FAIR, p.CHESTNUT), hair(p.CHESTNUT), dome(p.STEEL), band(p.LEATHER)),
        trunk(p.SIDE), skirt(p.SIDE, 23, 10.5), hem(p.LINEN, 23, 10.5), belt(), baldric(p.LEATHER),
        arm(p.SIDE, p.LINEN, p.FAIR).paired(), legs(p.BUFF, p.LEATHER),
    ])  # fmt: skip


def skirmisher() -> Mesh:
    """A deckhand: streaming bandana, striped shirt and wide breeches."""
    tails = [ribbon(p.SIDE, 13, 5).turned(heading=turn).moved(0, -7, 4) for turn in (-40, 35)]
    earring = ball((7.1, 0, -3.4), (0.5, 1.3, 1.3), p.GOLD, 4)
    stripes = [trunk(p.SIDE if n % 2 else p.WHITE, 0.92, z, z + 2.5) for n, z in enumerate(np.arange(38, 55, 2.5))]
    sash = ribbon(p.SIDE, 11, 5).turned(heading=-80, pitch=50).moved(-7, 0, 38).on("hips")
    return join([
        head(face(p.TAN, p.CHESTNUT, 0.1), hair(p.CHESTNUT, -6), dome(p.SIDE), band(p.SIDE), *tails, earring),
        *stripes, trunk(p.SIDE_DARK, 1, 31, 38), belt(p.SIDE, 0.95, 4.5), sash, pouch(p.LEATHER, 8.5, -2),
        arm(p.WHITE, p.TAN, p.TAN, 0.9).paired(), legs(p.SIDE_DARK, p.DARK_LEATHER, 8, 1.35, p.TAN),
    ])  # fmt: skip


def sharpshooter() -> Mesh:
    """A very wide hat over a long, narrow coat."""
    crown = lathe([(4, 7), (11, 5.6), (11.6, 0)], p.DARK_LEATHER)
    plume = feather(p.WHITE, 14).turned(pitch=35, roll=35).moved(6, 1, 5)
    hat = join([brim(p.DARK_LEATHER, 15.5, -0.6), crown, band(p.SIDE, 6, 7.4), plume]).turned(pitch=9, roll=-7)
    plait = braid(p.CHESTNUT, [(0, -7.5, -5), (0, -9, -9), (0, -10.5, -13)])
    charges = [ball((x, 7.4, 44.5 + x * 1.15), (0.9, 0.9, 2), p.LINEN, 4) for x in (-3.5, -1, 1.5, 4)]
    return join([
        head(face(p.FAIR, p.CHESTNUT, 0.5), hair(p.CHESTNUT, -7), plait, hat),
        trunk(p.SIDE, 0.95), mantle(p.SIDE_DARK, 12.5, 49.5), skirt(p.SIDE, 13, 11, arc=(22, 338)), belt(),
        baldric(p.BUFF, 1.03), on_trunk(join(charges)),
        arm(p.SIDE, p.SIDE, p.FAIR, 0.92, p.BUFF).paired(), legs(p.SLATE, p.DARK_LEATHER, 18),
    ])  # fmt: skip


def pirate_captain() -> Mesh:
    """A great cocked hat, a black beard and gold on every edge."""
    outline = [(-15, 3), (-9.5, 7.5), (-6, 13), (0, 15), (6, 13), (9.5, 7.5), (15, 3), (7, 2.6), (-7, 2.6)]
    trim = tube([(y, 0, z) for y, z in outline[:7]], 0.8, p.GOLD, 4)
    badge = ball((0, 6.6, 8), (2, 1, 2.2), p.WHITE)
    hat = join(
        [
            plate(outline, 15, p.BLACK).turned(heading=90),
            dome(p.BLACK),
            trim,
            badge,
            feather(p.SIDE, 12).moved(5, 0, 11),
        ]
    )
    patch = ball(on_face(-2.7, -0.2), (1.9, 0.9, 1.8), p.INK)
    return join([
        head(face(p.TAN, p.BLACK, 0.6), hair(p.BLACK, -6), beard(p.BLACK, 6), patch, hat),
        trunk(p.WHITE, 1.15), panel(p.SIDE, (28, 332), 1.15), skirt(p.SIDE, 16, 14, 1.22, (30, 330)),
        skirt(p.WHITE, 28, 9.4, 1.1, (-54, 54)), belt(p.DARK_LEATHER, 1.2, 4), pauldron(p.GOLD, 4.4).paired(),
        arm(p.SIDE, p.SIDE, p.TAN, 1.12, p.GOLD).paired(), legs(p.LINEN, p.BLACK, 19, 1.1),
    ])  # fmt: skip


def knight() -> Mesh:
    """Plate from head to foot, with a raised visor, a tall plume and a cloak."""
    visor = lathe([(2.6, 8.3), (5, 7.7), (7.5, 5.2)], p.IRON, 4, 1.24, (-75, 75)).lined(p.fine(p.IRON))
    gorget = lathe([(-8.5, 5.5), (-6.5, 7.4), (-4.6, 7.6), (-4.6, 5)], p.STEEL)
    helm = join([dome(p.STEEL, 9.5), neck_guard(p.STEEL, 50), visor, gorget, feather(p.SIDE, 15).moved(0, 0, 8)])
    cross = plate([(-3.4, 0), (-1, 1), (0, 4.5), (1, 1), (3.4, 0), (1, -1), (0, -4.5), (-1, -1)], 1.6, p.GOLD)
    return join([
        head(face(p.FAIR, p.BLOND, 0.5), helm),
        trunk(p.SIDE, 1.12), on_trunk(cross.turned(heading=90).moved(0, 7.5, 47)), cape(p.SIDE, 15, 14),
        skirt(p.SIDE, 20, 11.5, 1.1), hem(p.GOLD, 20, 11.5), belt(bulk=1.1), pauldron(p.STEEL, 6.2).paired(),
        arm(p.IRON, p.STEEL, p.IRON, 1.1, p.STEEL).paired(), legs(p.IRON, p.STEEL, 19),
    ])  # fmt: skip


def armsman() -> Mesh:
    """A kettle hat and a tabard over thick quilting."""
    hat = join([dome(p.STEEL, 10), brim(p.STEEL, 12.5, 1.8), band(p.SIDE, 5.4, 7.2), ball((0, 0, 10), 1.2, p.IRON, 4)])
    return join([
        head(face(p.FAIR, p.GINGER), neck_guard(p.IRON, 70), moustache(p.GINGER, -2), hat.turned(pitch=8)),
        trunk(p.BUFF, 1.1), panel(p.SIDE, (-55, 55), 1.1), panel(p.SIDE, (125, 235), 1.1), skirt(p.BUFF, 24, 11, 1.08),
        skirt(p.SIDE, 19, 14, 1.22, (-54, 54)), skirt(p.SIDE, 19, 14, 1.22, (126, 234)), belt(bulk=1.2),
        pouch(p.LEATHER, 10, -1), arm(p.SIDE, p.BUFF, p.LEATHER, 1.2).paired(), legs(p.SLATE, p.LEATHER, 12),
    ])  # fmt: skip


def bowman() -> Mesh:
    """A long-tailed hood and a quiver."""
    tail = tube([(0, -1, 5), (0, -5, 10), (0, -11, 11), (0, -15, 6), (0, -16, 0)], [5.5, 4, 2.4, 1.3, 0], p.SIDE, 6)
    return join([
        head(face(p.FAIR, p.CHESTNUT, 0.2), ball(on_face(0.8, 3), (3.8, 1.2, 1.2), p.CHESTNUT), hood(p.SIDE), tail),
        trunk(p.MOSS, 0.95), mantle(p.SIDE, 14, 45), skirt(p.SIDE_DARK, 25, 10), belt(p.LEATHER, 0.97), quiver(),
        arm(p.LINEN, p.LINEN, p.FAIR, 0.92, p.LEATHER).paired(), legs(p.MOSS, p.LEATHER, 16, 0.92),
    ])  # fmt: skip


def huscarl() -> Mesh:
    """Horns, a bearskin and a great red beard: the widest of them all."""
    horn = tube([(6, 0, 5), (11, 0.5, 6), (14, 1.5, 10), (13, 2.5, 16)], [2.3, 2.1, 1.4, 0], p.LINEN)
    return join([
        head(face(p.FAIR, p.GINGER, 0.8), hair(p.GINGER, -6), beard(p.GINGER, 10)),
        head(dome(p.IRON), band(p.BRONZE), horn.paired()),
        trunk(p.SIDE, 1.25), ruff(p.BEARSKIN, 5), skirt(p.SIDE, 25, 12, 1.22), skirt(p.IRON, 21, 11.4, 1.1),
        belt(bulk=1.22, width=5), arm(p.SIDE, p.FAIR, p.FAIR, 1.3, p.DARK_LEATHER).paired(),
        legs(p.DARK_LEATHER, p.BEARSKIN, 14, 1.2),
    ])  # fmt: skip


def gestir() -> Mesh:
    """A winged, pointed helm over long braids, and a sheaf of javelins."""
    wing = plate([(1.5, 0), (1, 6), (-3, 13), (-3.5, 9), (-6.5, 9.5), (-5, 5.5), (-7, 4.5), (-3, 0)], 1.8, p.WHITE)
    plait = braid(p.BLOND, [(6.4, 2, -4), (6.6, 4, -8), (6.4, 6, -12), (6, 7, -16)])
    helm = join([dome(p.STEEL, 13), band(p.BRONZE), wing.turned(heading=40, roll=22).moved(7, 0, 4).paired()])
    sheaf = [
        tube([(2 + x, -11, 26), (-7 + 2 * x, -11, 68)], 0.6, p.WOOD, 3)
        + ball((-7.5 + 2 * x, -11, 70.5), (1.1, 0.7, 4), p.STEEL, 4)
        for x in (-2.6, -0.8)
    ]
    return join([
        head(face(p.FAIR, p.BLOND, 0.4), hair(p.BLOND), plait.paired(), helm), join(sheaf).on("chest"),
        trunk(p.SIDE), trunk(p.IRON, 1.05, 39, 50), cape(p.SIDE_DARK, 28, 11),
        skirt(p.SIDE, 22, 10.5), hem(p.WHITE, 22, 10.5),
        belt(p.LEATHER), arm(p.SIDE, p.FAIR, p.FAIR, 1, p.BRONZE).paired(), legs(p.LINEN, p.LEATHER, 15),
    ])  # fmt: skip


def halvlik() -> Mesh:
    """A slight hunter inside a wolf's pelt, ears, tail and all."""
    ear = tube([(4.2, 0, 6), (5.6, 0, 10), (6.4, 0, 15)], [2.8, 2.4, 0], p.FUR, 4)
    muzzle = tube([(0, 4, 6), (0, 9, 5.6), (0, 12, 5.2)], [3.6, 2.4, 1.6], p.FUR, 6) + ball(
        (0, 12.4, 5.7), 1.3, p.BLACK, 4
    )
    wolf = join([hood(p.FUR), ear.paired(), muzzle, ball((3.4, 5.6, 7), 0.8, p.fine(p.FLAME), 4).paired()])
    tail = tube([(0, -6, 36), (0, -11, 32), (1, -14, 25), (2, -14, 17)], [1.5, 3, 3.2, 0], p.FUR).on("hips")
    return join([
        head(face(p.TAN, p.BLACK, 0.6), wolf), tail, mantle(p.SIDE, 12.5, 48), quiver(p.SIDE),
        trunk(p.SIDE, 0.88), skirt(p.SIDE_DARK, 26, 9.5, 0.9), belt(p.LEATHER, 0.9),
        arm(p.SIDE, p.TAN, p.TAN, 0.85, p.FUR).paired(), legs(p.DARK_LEATHER, p.FUR, 13, 0.9),
    ])  # fmt: skip


def slavus() -> Mesh:
    """An old healer: bald under a wreath, robed to the ankles, with a satchel."""
    leaves = (
        ball((0, 7, 4), (2.2, 0.8, 1.1), p.paint("6fa04c"), 4).turned(roll=25, about=(0, 7, 4)).turned(heading=turn)
        for turn in range(25, 180, 32)
    )
    return join([
        head(face(p.BROWN, p.WHITE, -0.3), hair(p.WHITE, -3), beard(p.WHITE, 4), join(leaves).paired()),
        trunk(p.LINEN, 0.95), baldric(p.SIDE, 1, 8), skirt(p.LINEN, 8, 11), skirt(p.SIDE, 15, 11.4, 1.03),
        hem(p.SIDE, 8, 11), belt(p.BUFF, width=1.6), pouch(p.LEATHER, -10, 1, 4.6), pouch(p.CLAY, 9, 3, 2.4),
        arm(p.SIDE, p.BROWN, p.BROWN, 0.95).paired(), legs(p.LINEN, p.LEATHER, 8, 0.85, p.BROWN),
    ])  # fmt: skip


def samnian() -> Mesh:
    """A towering crest between two feathers, and bronze down the sword arm."""
    plume = plate([(0, 0), (1.5, 7), (0, 14), (-1.5, 7)], 1.4, p.WHITE).turned(heading=90, roll=0).turned(roll=16)
    helm = join(
        [
            dome(p.BRONZE),
            brim(p.BRONZE, 10, 0),
            neck_guard(p.BRONZE),
            crest(p.SIDE, 16, 7),
            plume.moved(6, 0, 5).paired(),
        ]
    )
    discs = join(ball((x, 7, z), (3, 1.3, 3), p.BRONZE) for x, z in [(-3.2, 49), (3.2, 49), (0, 44)])
    return join([
        head(face(p.TAN, p.BLACK, 0.7), helm), trunk(p.TAN, 1.12), on_trunk(discs), baldric(p.SIDE, 1.1, 4),
        skirt(p.SIDE, 23, 11.5, 1.1), hem(p.WHITE, 23, 11.5), belt(p.BRONZE, 1.1, 5), pauldron(p.BRONZE, 5.6),
        arm(p.BRONZE, p.BRONZE, p.TAN, 1.2), arm(p.TAN, p.TAN, p.TAN, 1.12, p.SIDE).paired(), legs(p.TAN, p.BRONZE, 19),
    ])  # fmt: skip


def flammite() -> Mesh:
    """A barrel of a man in a smith's apron, with a lit brazier on his back."""
    bowl = lathe([(40, 0), (41, 4.5), (52, 5.2), (62, 4), (67, 7), (67, 0)], p.IRON, 8) + lathe(
        [(63.5, 5.6), (66, 7)], p.SIDE, 8
    )
    flames = [
        tube([(x, y, 66), (x * 1.3, y, 66 + tall * 0.35), (x * 0.6 + 1, y - 1, 66 + tall)], [2.2, 3, 0], colour)
        for x, y, tall, colour in [(0, 0, 16, p.FLAME), (-3, 1, 11, p.GINGER), (3, -1, 12, p.GINGER)]
    ]
    belly = on_trunk(ball((0, 2.5, 42), (10, 8, 8), p.SIDE, 8))
    return join([
        head(face(p.BROWN, p.BLACK, 0.8), moustache(p.BLACK, -3.5), band(p.SIDE, 4, 7)),
        join([bowl, *flames]).turned(roll=-24, about=(0, 0, 44)).moved(1, -13, 2).on("chest"),
        trunk(p.BROWN, 1.28), belly, panel(p.SIDE, (-45, 45), 1.28),
        skirt(p.SIDE, 22, 13, 1.35), skirt(p.DARK_LEATHER, 16, 14, 1.45, (-40, 40)), belt(bulk=1.42, width=4),
        pouch(p.CLAY, 12, 0, 3.4).paired(), arm(p.BROWN, p.BROWN, p.DARK_LEATHER, 1.4, p.SIDE).paired(),
        legs(p.BROWN, p.DARK_LEATHER, 13, 1.15),
    ])  # fmt: skip


def dimochai() -> Mesh:
    """A dancer: a high whip of hair, a long scarf and spiked shoulders."""
    knot = tube(
        [(0, -2, 7), (0, -3, 12), (0, -7, 15), (0, -12, 12), (0, -13, 3), (0, -15, -3)],
        [1.6, 1.5, 2.8, 3, 2, 0],
        p.BLACK,
    )
    scarf = lathe([(53, 7), (56, 6.6), (58, 4.5)], p.SIDE, 8) + ribbon(p.SIDE, 22, 7).turned(
        heading=-45, pitch=15
    ).moved(-2, -5, 56)
    spike = tube([(12, 0, 54), (18, 0, 60)], [1.7, 0], p.BRONZE, 4).on("chest")
    return join([
        head(face(p.TAN, p.BLACK, 0.6), fringe(p.BLACK), knot, ball((0, -2.6, 10), (2.2, 2.2, 1.3), p.GOLD)),
        scarf.on("chest"), trunk(p.TAN, 0.86), trunk(p.SIDE, 0.93, 43, 53), skirt(p.SIDE_DARK, 27, 9.2, 0.9),
        skirt(p.SIDE, 15, 12, 1, (-24, 24)), skirt(p.SIDE, 15, 12, 1, (150, 210)), belt(p.BRONZE, 0.9),
        (pauldron(p.BRONZE, 4.2) + spike).paired(), arm(p.TAN, p.TAN, p.TAN, 0.85, p.SIDE).paired(),
        legs(p.TAN, p.DARK_LEATHER, 18, 0.92),
    ])  # fmt: skip


def sapper() -> Mesh:
    """A lamp on his cap, a leather apron, and a spade, a keg and a coil of rope on his back."""
    lamp = tube([(0, 6, 6), (0, 10, 6.4)], [2, 3], p.BRONZE, 6) + ball((0, 10, 6.4), (2.2, 1, 2.2), p.fine(p.FLAME))
    cap = join([dome(p.SIDE, 9.5), band(p.DARK_LEATHER), neck_guard(p.LEATHER, 80), lamp])
    blade = plate([(-5, 0), (5, 0), (5, 8), (0, 14), (-5, 8)], 2, p.STEEL).turned(heading=90).moved(z=20)
    spade = (tube([(0, 0, -18), (0, 0, 21)], 0.9, p.WOOD, 4) + blade).turned(roll=-24).moved(-2, -8, 48)
    keg = lathe([(-9, 0), (-9, 4), (-3, 5.2), (3, 5.2), (9, 4), (9, 0)], p.CLAY, 7)
    keg += join(lathe([(z - 0.7, 5.3), (z + 0.7, 5.3)], p.fine(p.BLACK), 7) for z in (-4, 4))
    loop = [(12, 6 * np.sin(a), 29 + 6.5 * np.cos(a)) for a in np.radians(np.arange(0, 361, 45))]
    return join([
        head(face(p.TAN, p.CHESTNUT, 0.2), beard(p.CHESTNUT, 2), cap),
        (spade + keg.turned(roll=90).moved(0, -12, 46)).on("chest"), tube(loop, 1.7, p.BUFF, 4).on("hips"),
        trunk(p.SIDE, 1.12), panel(p.LEATHER, (-36, 36), 1.12), skirt(p.SIDE, 25, 11, 1.1),
        skirt(p.LEATHER, 17, 12.6, 1.2, (-40, 40)), belt(bulk=1.18), pouch(p.BUFF, -10.5, 1, 3.6),
        arm(p.SIDE, p.TAN, p.BUFF, 1.15, p.BUFF).paired(), legs(p.SLATE, p.DARK_LEATHER, 17, 1.1),
    ])  # fmt: skip


FIGURES: dict[str, Callable[[], Mesh]] = {
    dress.__name__: dress
    for dress in (
        soldier, skirmisher, sharpshooter, pirate_captain, knight, armsman, bowman,
        huscarl, gestir, halvlik, slavus, samnian, flammite, dimochai, sapper,
    )
}  # fmt: skip
