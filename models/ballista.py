"""The ballista: the machine itself, which the war wagon also carries, and its emplacement."""

import numpy as np

from models import paints as p
from models.mesh import Mesh, Point, ball, block, join, lathe, plate, tube
from models.rigs import Body, Crewman, Motion, Mount, Move, Moves, Skeleton, eased
from models.skeleton import SIDES, Joints
from models.weapons import great_bolt

MOUNT = Mount(holds=("crossbow", "bow", "javelin"), length=34)
CREW_SCALE = 0.85
GRIP_HEIGHT = 44  # of the machine's axis, above its gunner's feet

SPRUNG = {
    "right_limb": Move(heading=38), "left_limb": Move(heading=-38), "nock": Move(y=27), "bolt": Move(shrink=0.99),
}  # fmt: skip
BROKEN = SPRUNG | {
    "stock": Move(heading=14, pitch=-20, roll=16, z=-5), "left_limb": Move(heading=10, roll=-55), "nock": Move(y=20),
}  # fmt: skip


def machine_joints(parent: str, x: float, y: float, z: float) -> Joints:
    """The joints of a machine whose axis is at a point."""
    return {
        "ballista_swivel": (parent, (x, y, z)),
        "ballista_tilt": ("ballista_swivel", (x, y, z)),
        "stock": ("ballista_tilt", (x, y, z)),
        **{f"{side}_limb": ("stock", (x + 9 * sign, y + 17, z + 3)) for side, sign in SIDES.items()},
        "nock": ("stock", (x, y - 9, z + 3.5)),
        "bolt": ("stock", (x, y - 9, z)),
        "winch": ("stock", (x, y - 14, z)),
        "gunner": ("ballista_swivel", (x, y - 30, z - GRIP_HEIGHT)),
    }


def machine(skeleton: Skeleton) -> Mesh:
    """Two limbs in skeins of rope, drawn back round a bolt."""
    at = skeleton.rest("stock")
    skein = lathe([(-5, 2.6), (3, 3.5), (11, 2.6)], p.LINEN, 6) + lathe([(13, 3.6), (15.5, 3), (15.5, 0)], p.BRONZE, 6)
    frame = [block((0, 17, z), (31, 8, 3.4), p.DARK_WOOD) for z in (-5.5, 11.5)]
    cheek = block((14.5, 20.5, 3), (4, 2.4, 16), p.SIDE)
    handle = tube([(2, -16, 0), (5.5, -20, -1)], 1.1, p.DARK_LEATHER, 4)
    stock = join([
        block((0, 7, 0), (6, 48, 4.6), p.WOOD), *frame, (skein.moved(9, 17) + cheek + handle).paired(),
        block((0, 29.5, 0), (7.4, 4, 5.6), p.BRONZE), tube([(-5.5, 0, -2), (5.5, 0, -2)], 2.6, p.IRON),
    ])  # fmt: skip
    spokes = join(tube([(5.5, 0, -6), (5.5, 0, 6)], 0.8, p.DARK_WOOD, 4).turned(pitch=turn) for turn in (30, 120))
    winch = (tube([(-6.5, 0, 0), (6.5, 0, 0)], 1.7, p.IRON) + spokes.paired()).moved(y=-14)
    parts = [
        skeleton.on("stock", stock.moved(*at)),
        skeleton.on("winch", winch.moved(*at)),
        skeleton.on("bolt", great_bolt().moved(0, -9, 4).moved(*at)),
    ]
    for side, sign in SIDES.items():
        limb = tube([(7, 18, 3), (20, 12, 3), (31, 3, 3)], [3, 2.6, 1.7], p.SIDE) + ball((31, 3, 3), 2.1, p.BRONZE, 4)
        string = tube([(0, -9, 3.5), (31, 3, 3)], 0.5, p.fine(p.WHITE), 3).scaled(x=sign)
        middle = 1.0 * (np.abs(string.points[:, 0]) < 15)
        string = skeleton.on(f"{side}_limb", string.moved(*at)).weighted(skeleton.index("nock"), middle)
        parts += [skeleton.on(f"{side}_limb", limb.scaled(x=sign).moved(*at)), string]
    return join(parts)


def shooting(carriage: Moves) -> Motion:
    """The limbs fly forward, the stock and its `carriage` jump, and the winch draws them back."""
    kicked = SPRUNG | carriage | {"stock": Move(pitch=7, y=-5)}
    wound = {"bolt": SPRUNG["bolt"], "winch": Move(pitch=720)}
    keys = {0: {}, 0.13: {}, 0.17: SPRUNG, 0.24: kicked, 0.5: SPRUNG, 1.3: wound, 1.4: {"winch": wound["winch"]}}
    return eased(keys, strike=0.15)


def reloading() -> Motion:
    wound = {"bolt": SPRUNG["bolt"], "winch": Move(pitch=720)}
    return eased({0: SPRUNG, 1.05: wound, 1.2: {"winch": wound["winch"]}})


def jolting(joint: str) -> Motion:
    """Timber that is struck."""
    return eased({0: {}, 0.07: {joint: Move(pitch=2, roll=2.5, y=-1.5)}, 0.2: {joint: Move(roll=-1.5)}, 0.4: {}})


def pavise(width: float, height: float) -> Mesh:
    """A board in the side's colour, with a chevron. It stands on the origin and faces +y."""
    half = width / 2 - 1.5
    stroke = plate([(0, 5), (half, -2), (half, -7), (0, 0)], 1, p.fine(p.WHITE)).turned(heading=-90).paired()
    return join([
        block((0, 0, height / 2), (width, 2.4, height), p.SIDE), stroke.moved(0, 1.5, height * 0.58),
        tube([(-width / 2, 0, height), (width / 2, 0, height)], 1.7, p.IRON, 4),
    ])  # fmt: skip


def keg(centre: Point, radius: float = 6.5) -> Mesh:
    """A barrel with two hoops."""
    staves = lathe([(-1.2, 0), (-1.2, 0.8), (-0.5, 1), (0.5, 1), (1.2, 0.8), (1.1, 0)], p.CLAY, 8)
    hoops = [lathe([(z - 0.12, 1.05), (z + 0.12, 1.05)], p.fine(p.BLACK), 8) for z in (-0.55, 0.55)]
    return join([staves, *hoops]).scaled(radius, radius, radius).moved(*centre)


def gabion(height: float) -> Mesh:
    """A basket of earth, woven round stakes."""
    weave = lathe([(z, 9.6 - 0.7 * (n % 2)) for n, z in enumerate(np.linspace(0, height, 5))], p.WICKER, 8)
    bands = [lathe([(z - 0.5, 9.8), (z + 0.5, 9.8)], p.fine(p.DARK_WOOD), 8) for z in height * np.array([0.25, 0.75])]
    stakes = [tube([(0, 9.2, 0), (0, 9.2, height + 4)], 0.9, p.DARK_WOOD, 3).turned(turn) for turn in (0, 90, 180, 270)]
    return join([weave, *bands, *stakes, lathe([(height, 9.6), (height + 2, 6), (height + 3, 0)], p.EARTH, 8)])


SKELETON = Skeleton({
    "ground": (None, (0, 0, 0)), "stand": ("ground", (0, 2, 0)), **machine_joints("stand", 0, 2, GRIP_HEIGHT),
    "loader": ("ground", (-23, -22, 0)), "boards": ("ground", (0, 38, 0)),
})  # fmt: skip


def emplacement() -> Mesh:
    """The machine on a trestle, behind boards and baskets of earth, with its bolts to hand."""
    legs = [tube([(0, 2, 28), (0, 19, 1)], 2.3, p.DARK_WOOD, 4).turned(turn, about=(0, 2, 0)) for turn in (0, 120, 240)]
    post = lathe([(6, 3.6), (36, 3.6), (37, 6), (40, 6), (40, 0)], p.WOOD, 6).moved(y=2)
    baskets = join([gabion(35).moved(22.5, 30), gabion(31).moved(23, 10)])
    spares = [great_bolt().scaled(y=0.8).turned(turn, 82).moved(25, -10, 2) for turn in (0, 120, 240)]
    return join([
        SKELETON.on("ground", baskets.paired(), keg((25, -10, 9), 7.5), *spares, gabion(26).moved(23, -29)),
        SKELETON.on("boards", pavise(27, 37).turned(pitch=6).moved(y=38.5)),
        SKELETON.on("stand", post, *legs), machine(SKELETON),
    ])  # fmt: skip


def motions() -> dict[str, Motion]:
    down = BROKEN | {"stand": Move(pitch=-12, roll=20, z=-9), "boards": Move(pitch=-84, z=1.5)}
    down |= {"gunner": Move(pitch=12, roll=-20, x=-3, y=-2, z=2)}
    struck = SPRUNG | {"stock": Move(pitch=14, z=3)}
    return {
        "idle": eased({0: {}, 0.1: {}}),
        "shoot_ballista": shooting({"stand": Move(pitch=2.5)}),
        "reload": reloading(),
        "flinch": jolting("stand"),
        "fall": eased(
            {0: {}, 0.15: struck, 0.68: down, 0.8: down | {"boards": Move(pitch=-74)}, 0.95: down, 1: down}, 0.68
        ),
    }


BALLISTA = Body(
    SKELETON, emplacement, motions, size=(64, 80, 56), portrait=(42, 6, 84), upper="stock",
    crew=(Crewman("gunner", "soldier", "man_gun", CREW_SCALE), Crewman("loader", "soldier", "squat", CREW_SCALE)),
    mounts={"ballista": MOUNT},
)  # fmt: skip
