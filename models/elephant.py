"""The war elephant, in scale armour, with a tower on its back."""

from functools import partial
from itertools import pairwise

import numpy as np

from models import paints as p
from models.heads import feather
from models.mesh import Mesh, ball, block, join, lathe, loft, plate, rotation, tube
from models.rigs import Body, Crewman, Motion, Move, Moves, Skeleton, eased
from models.skeleton import SIDES, Joints

BONE = 27  # each half of a leg
ANKLE = 6
HIP = ANKLE + 2 * BONE
SPINE = 63  # the height of the middle of the barrel
LEGS = {f"{side}_{end}": (18 * sign, y) for side, sign in SIDES.items() for end, y in (("fore", 13), ("hind", -42))}
TRUNK = {"trunk_1": (0, 53, 76), "trunk_2": (0, 58, 60), "trunk_3": (0, 59, 45), "trunk_4": (0, 58, 31)}
GIRTH = [(-63, 0), (-61, 14), (-52, 26), (-36, 31), (-10, 32), (12, 30), (26, 23), (33, 0)]  # (y, radius)


def _joints() -> Joints:
    joints: Joints = {
        "ground": (None, (0, 0, 0)),
        "barrel": ("ground", (0, -15, SPINE)),
        "neck": ("barrel", (0, 24, 80)),
    }
    for parent, (name, at) in zip(["neck", *TRUNK], TRUNK.items(), strict=False):
        joints[name] = parent, at
    for name, (x, y) in LEGS.items():
        joints[f"{name}_leg"] = "barrel", (x, y, HIP)
        joints[f"{name}_knee"] = f"{name}_leg", (x, y, HIP - BONE)
        joints[f"{name}_foot"] = f"{name}_knee", (x, y, ANKLE)
    return joints | {
        **{f"{side}_ear": ("neck", (16 * sign, 34, 88)) for side, sign in SIDES.items()},
        "tail": ("barrel", (0, -61, 72)),
        "driver": ("barrel", (0, 15, 77)),
        "left_rider": ("barrel", (-10, -15, 92)),
        "right_rider": ("barrel", (10, -33, 92)),
    }


SKELETON = Skeleton(_joints())


def drape(back: float, front: float, hem: float, proud: float, colour: p.Paint, top: float = 0) -> Mesh:
    """Cloth over the back and down both flanks to `hem`; or, with a `top`, only a strip of each flank below that."""
    rings = []
    for y in [back, *(y for y, _ in GIRTH if back < y < front), front]:
        radius = float(np.interp(y, *np.array(GIRTH).T)) + proud
        wide = (radius + 32 + proud) / 2
        over = [(radius * np.cos(a), SPINE + radius * np.sin(a)) for a in np.radians([22, 45, 68, 90])]
        half = [(wide + 0.6, hem), (wide, top)] if top else [(wide, hem), (wide, SPINE), *over]
        rings.append([(x, y, z) for x, z in half])
    return loft(np.array(rings), colour, closed=False).lined(p.SIDE_DARK).paired()


def barding() -> Mesh:
    """A cloth in the side's colour, and over it rows of scales."""
    scale = plate([(-4.8, 6), (4.8, 6), (4.8, -1), (0, -6), (-4.8, -1)], 2.6, p.STEEL).turned(roll=-9)
    scales = [
        scale.moved(35.4 - 0.002 * (y + 14) ** 2, y, z)
        for row, z in enumerate((66, 58, 50, 42))
        for y in range(-42 + 5 * (row % 2), 12, 10)
    ]
    tassels = [tube([(33, y, 30), (33, y, 22)], [0.8, 2.2], p.GOLD, 4) for y in np.linspace(-50, 18, 6)]
    crupper = tube([(26, -50, 60), (17, -61, 56), (0, -64, 55)], 2, p.SIDE, 4)
    breast = lathe([(40, 20), (52, 25), (66, 25.5)], p.SIDE, 6, 0.75, (-85, 85)).lined(p.SIDE_DARK).moved(y=17)
    return join([
        drape(-52, 20, 30, 1.4, p.SIDE), drape(-52, 20, 29, 2, p.GOLD, top=34),
        join([*scales, *tassels, crupper]).paired(), breast,
    ])  # fmt: skip


def howdah() -> Mesh:
    """A wooden tower with battlements, hung with shields."""
    walls = [
        block((21, -24, 103), (3, 48, 26), p.WOOD).paired(),
        *(block((0, y, 103), (42, 3, 26), p.WOOD) for y in (-47, -1)),
    ]
    merlons = [block((x, y, 119), (9, 9, 10), p.SIDE) for x in (-19, 19) for y in (-45, -3)]
    corners = [(23, -49), (23, 1), (-23, 1), (-23, -49), (23, -49)]
    rails = [
        tube([(*start, z), (*end, z)], 1.6, colour, 4)
        for z, colour in ((115, p.GOLD), (92, p.DARK_WOOD))
        for start, end in pairwise(corners)
    ]
    boss = (
        lathe([(0, 9.4), (1.2, 9.4), (1.4, 8)], p.GOLD)
        + lathe([(1.2, 8.2), (2.8, 0)], p.SIDE)
        + ball((0, 0, 2.6), 2.4, p.STEEL, 4)
    )
    shields = join(boss.turned(roll=90).moved(23, y, 104) for y in (-35, -13)).paired()
    return join([
        *walls, *merlons, *rails, shields, boss.turned(pitch=90).moved(0, -49, 104),
        block((0, -24, 91), (44, 48, 14), p.DARK_WOOD),
    ])  # fmt: skip


def head() -> Mesh:
    """A domed skull under a steel plate and a plume, and tusks with iron points."""
    tusk = [(9, 48, 70), (13, 56, 60), (16, 66, 56), (17, 75, 60), (16, 80, 68)]
    half = join([
        tube(tusk[:4], [3.8, 3.6, 3, 2.2], p.WHITE, 6), tube(tusk[3:], [2.6, 0], p.STEEL, 6),
        tube([(8, 45, 75), (11.5, 53, 63.5)], [6, 4.6], p.HIDE, 6),
        tube([(12, 54.5, 62), (13.4, 57, 59.5)], 4.4, p.GOLD, 6),
        ball((14.6, 48.4, 84), (1.8, 2.7, 2.4), p.fine(p.WHITE)), ball((15, 49.6, 83.8), (1.7, 1.7, 1.9), p.INK),
        tube([(12.4, 52, 85.8), (16.8, 45.5, 89)], 0.9, p.INK, 3),
    ])  # fmt: skip
    helm = lathe([(90, 18.6), (98, 15.6), (104, 9.5), (107, 0)], p.STEEL, 10, 1.08).moved(y=38)
    band = lathe([(89, 19), (89.5, 20), (93, 19), (93.5, 17)], p.SIDE, 10, 1.08).moved(y=38)
    nasal = plate([(-8, 10), (8, 10), (7, -2), (0, -15), (-7, -2)], 4, p.STEEL).turned(heading=90).turned(pitch=10)
    return join([
        ball((0, 38, 83), (19, 20, 22), p.HIDE, 10), ball((0, 41, 66), (9, 11, 7), p.HIDE), half.paired(), helm, band,
        nasal.moved(0, 61, 82), ball((0, 61.5, 87), (3.2, 2, 3.2), p.GOLD),
        tube([(0, 44, 103), (0, 45, 111)], [3, 1.6], p.GOLD), feather(p.SIDE, 16).moved(0, 45, 108),
    ])  # fmt: skip


def trunk() -> Mesh:
    path = [(0, 47, 86), *TRUNK.values(), (0, 59, 21), (0, 64, 16), (0, 69, 18)]
    radii = [11, 9.5, 7.4, 6, 5, 4.2, 3.6, 3.6]
    rings = [tube([(0, y, z + 1.6), (0, y, z - 1.6)], r, p.BRONZE, 8) for y, z, r in ((58.5, 53, 7.4), (58.6, 39, 6.3))]
    return SKELETON.along(
        ["neck", *TRUNK], 7, tube(path, radii, p.HIDE, 8), *rings, ball((0, 69.6, 18.2), (2.6, 1.2, 2.6), p.PINK)
    )


def ear(sign: int) -> Mesh:
    outline = [(2, 10), (-8, 16), (-20, 14), (-27, 3), (-24, -10), (-14, -22), (-6, -17), (1, -6)]
    inner = plate([(0.68 * y - 3, 0.68 * z) for y, z in outline], 3, p.fine(p.PINK)).moved(x=2)
    return (plate(outline, 4.6, p.HIDE) + inner).turned(heading=48).moved(16, 36, 85).scaled(x=sign)


def leg(name: str) -> Mesh:
    column = lathe([(0, 0), (0, 11), (5, 10.6), (12, 9), (24, 9.2), (33, 10.2), (44, 11), (60, 13), (70, 0)], p.HIDE, 8)
    nails = [ball((0, 10, 2.8), (2.6, 1.8, 2.8), p.LINEN, 4).turned(turn) for turn in (-36, 0, 36)]
    anklet = lathe([(12, 9), (12.5, 10.4), (17, 10.4), (17.5, 9)], p.BRONZE, 8)
    chain = [f"{name}_{joint}" for joint in ("leg", "knee", "foot")]
    return SKELETON.along(chain, 6, join([column, *nails, anklet]).moved(*LEGS[name]))


def elephant() -> Mesh:
    barrel = lathe(GIRTH, p.HIDE, 12).turned(pitch=-90).moved(z=SPINE)
    tail = tube([(0, -60, 74), (0, -66, 64), (0, -66, 44)], [2.8, 1.8, 1.2], p.HIDE) + ball(
        (0, -66, 40), (2, 2.4, 6), p.BLACK, 4
    )
    return join([
        SKELETON.on("barrel", barrel, ball((0, 24, 78), (15, 14, 18), p.HIDE, 8), barding(), howdah()),
        SKELETON.on("neck", head()), trunk(), SKELETON.on("tail", tail), *map(leg, LEGS),
        *(SKELETON.on(f"{side}_ear", ear(sign)) for side, sign in SIDES.items()),
    ])  # fmt: skip


def standing(moves: Moves) -> Moves:
    """Bend each leg to reach its foot, which a move under the leg's own name shifts along the ground or off it."""
    barrel, solved = moves.get("barrel", Move()), dict(moves)
    for name, (x, y) in LEGS.items():
        foot = moves.get(name, Move())
        from_barrel = np.add((x, y, ANKLE), foot[3:6]) - SKELETON.rest("barrel") - barrel[3:6]
        _, ahead, up = rotation(*barrel[:3]).T @ from_barrel - SKELETON.offset(f"{name}_leg")
        swing = np.degrees(np.arctan2(ahead, -up))
        fold = np.degrees(np.arccos(min(np.hypot(ahead, up) / (2 * BONE), 1)))
        solved[f"{name}_leg"], solved[f"{name}_knee"] = Move(pitch=swing + fold), Move(pitch=-2 * fold)
        solved[f"{name}_foot"] = Move(pitch=foot.pitch + fold - swing - barrel.pitch)
    return solved


def front(neck: float, curl: tuple[float, float, float, float], ears: float, sway: float = 0) -> Moves:
    """The head raised by `neck` degrees, each joint of the trunk curled forward, and the ears spread."""
    return {
        "neck": Move(heading=sway / 2, pitch=neck),
        **{name: Move(pitch=pitch, roll=-sway) for name, pitch in zip(TRUNK, curl, strict=True)},
        **{f"{side}_ear": Move(heading=ears * sign) for side, sign in SIDES.items()},
    }


def idle() -> Motion:
    def moves_at(time: float) -> Moves:
        slow, quick = np.sin(2 * np.pi * time / 4), np.sin(4 * np.pi * time / 4)
        rest = {"barrel": Move(z=0.25 * quick - 0.4), "tail": Move(roll=16 * quick)}
        return standing(rest | front(1.5 * quick, (0, 3 * quick, 5 * quick, 9 * quick), 12 * quick, 5 * slow))

    return Motion(4, moves_at)


def walk() -> Motion:
    """Each hind foot is followed by the forefoot on its side. A planted foot moves back at exactly its speed."""
    speed, cycle, planted = 96, 0.8, 0.55
    stride = speed * cycle

    def foot(phase: float) -> Move:
        swing = max(phase - planted, 0) / (1 - planted)
        y = stride * (planted / 2 - phase + swing * swing * (3 - 2 * swing))
        return Move(pitch=-24 * np.sin(np.pi * swing), y=y, z=8 * np.sin(np.pi * swing))

    def moves_at(time: float) -> Moves:
        phase, lags = time / cycle, {"left_hind": 0, "left_fore": 0.25, "right_hind": 0.5, "right_fore": 0.75}
        slow, quick = np.sin(2 * np.pi * phase), np.sin(4 * np.pi * phase)
        body = {"barrel": Move(pitch=0.8 * quick, roll=1.5 * slow, z=-5), "tail": Move(pitch=-12, roll=14 * slow)}
        feet = {name: foot((phase - lag) % 1) for name, lag in lags.items()}
        return standing(body | feet | front(2 * quick, (4, 2, 8, 14), 9 * quick, 5 * slow))

    return Motion(cycle, moves_at, speed=speed)


def motions() -> dict[str, Motion]:
    keyed = partial(eased, solve=standing)
    tucked = (-8, -22, -34, -38)
    lowered = front(-24, tucked, 25) | {"barrel": Move(pitch=-5, y=-7, z=-6), "right_fore": Move(y=4, z=7)}
    driven = front(-6, tucked, 30) | {"barrel": Move(pitch=-2, y=16, z=-6), "right_fore": Move(y=24)}
    tossed = front(30, (10, 20, 25, 20), 30, 14) | {"barrel": Move(pitch=5, y=13, z=-3), "right_fore": Move(y=24)}
    pawing = {"left_fore": Move(pitch=-20, y=12, z=24), "right_fore": Move(pitch=-20, y=4, z=17)}
    reared = front(22, (48, 52, 40, -25), 38) | pawing | {"barrel": Move(pitch=15, y=-6, z=3)}
    blaring = reared | front(27, (52, 56, 30, -40), 26, 4)
    struck = front(13, (18, 20, 20, 10), 34, -10) | {"barrel": Move(pitch=2, roll=3, y=-5, z=-2)}
    kneeling = front(4, (16, 20, 24, 10), 0) | {"barrel": Move(pitch=-13, z=-14)}
    kneeling |= {name: Move(pitch=-70, y=-14, z=3) for name in ("left_fore", "right_fore")}
    lying = front(-10, (28, 30, 34, 2), -24, 9) | {"barrel": Move(roll=13, z=-33), "tail": Move(pitch=-25)}
    lying |= {name: Move(pitch=80, y=46, z=5) if "fore" in name else Move(pitch=-85, y=-47, z=5) for name in LEGS}
    bounce = lying | {"barrel": Move(roll=10, z=-30)}
    return {
        "idle": idle(),
        "walk": walk(),
        "attack": keyed({0: {}, 0.3: lowered, 0.46: driven, 0.66: tossed, 1.2: {}}, 0.46),
        "cheer": keyed({0: {}, 0.45: reared, 0.75: blaring, 1.05: reared, 1.3: blaring, 1.8: {}}, 0.45),
        "flinch": keyed({0: {}, 0.1: struck, 0.55: {}}),
        "fall": keyed({0: {}, 0.2: struck, 0.55: kneeling, 0.9: lying, 1.03: bounce, 1.2: lying, 1.3: lying}, 0.9),
    }


ELEPHANT = Body(
    SKELETON, elephant, motions, size=(72, 128, 124), portrait=(88, 42, 96), upper="neck",
    crew=(
        Crewman("driver", "skirmisher", "ride", 0.72, fall="slump_astride"),
        *(Crewman(f"{side}_rider", "soldier", None, 0.72, fall="slump") for side in SIDES),
    ),
)  # fmt: skip
