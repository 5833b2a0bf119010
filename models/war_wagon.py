"""The war wagon: iron in front, planks at the sides, and at the back only the two men who push it."""

import numpy as np

from models import paints as p
from models.ballista import (
    BROKEN,
    CREW_SCALE,
    GRIP_HEIGHT,
    MOUNT,
    jolting,
    keg,
    machine,
    machine_joints,
    pavise,
    reloading,
    shooting,
)
from models.mesh import Mesh, Profile, ball, block, join, lathe, plate, prism, tube
from models.rigs import Body, Crewman, Motion, Mount, Move, Moves, Skeleton, eased
from models.skeleton import SIDES
from models.weapons import swivel_gun

DECK = 46
WHEEL = 20  # radius
AXLES = {"front": 24, "rear": -32}
PROW = (8, 80)  # its lowest and highest
GUN = (0, 56, 50)
WHEELS = {f"{side}_{axle}": (37 * sign, y, WHEEL) for side, sign in SIDES.items() for axle, y in AXLES.items()}

SKELETON = Skeleton({
    "ground": (None, (0, 0, 0)),
    "hull": ("ground", (0, 0, WHEEL)),
    **{f"{name}_axle": ("ground", at) for name, at in WHEELS.items()},
    **{f"{name}_wheel": (f"{name}_axle", at) for name, at in WHEELS.items()},
    **machine_joints("hull", 0, 10, DECK + GRIP_HEIGHT),
    "gun_swivel": ("hull", GUN), "gun_tilt": ("gun_swivel", GUN), "gun": ("gun_tilt", GUN),
    **{f"{side}_pusher": ("ground", (14 * sign, -55, 0)) for side, sign in SIDES.items()},
    "flag": ("hull", (-31, -60, 100)),
})  # fmt: skip


def prow_outline(z: float, proud: float = 0) -> Profile:
    """The prow's plan at a height: a wedge that leans back."""
    back = 13 * (z - PROW[0]) / (PROW[1] - PROW[0])
    tip, corner, side = 64 - back + proud, 50 - back * 0.6 + proud, 38 - back * 0.15 + proud
    return [(0, tip), (side, corner), (side, 38 - proud), (-side, 38 - proud), (-side, corner)]


def on_prow(share: float, z: float, proud: float = 0) -> tuple[float, float, float]:
    """A point of the prow's right face, a share of the way out from its middle."""
    x, y = np.dot((1 - share, share), prow_outline(z, proud)[:2])
    return x, y, z


def prow() -> Mesh:
    """Riveted plates, with spikes below and two eye slits above."""

    def course(low: float, high: float, colour: p.Paint, proud: float) -> Mesh:
        return prism(prow_outline(low, proud), prow_outline(high, proud), (low, high), colour)

    rivets = [ball(on_prow(share, z, 1.2), 1.3, p.GOLD, 4) for share in (0.15, 0.4, 0.65, 0.9) for z in (36.5, 76.5)]
    spikes = [
        tube([on_prow(share, 17), np.add(on_prow(share, 17), (2, 11, 1)).tolist()], [3, 0], p.STEEL)
        for share in (0.35, 0.8)
    ]
    slit = tube([on_prow(0.25, 64, 0.4), on_prow(0.7, 67, 0.4)], [1.9, 1.3], p.INK, 4)
    seams = [tube([on_prow(share, 22), on_prow(share, 34)], 0.45, p.INK, 3) for share in (0.33, 0.66)]
    return join([
        course(7, 23, p.IRON, 1), course(22, 35, p.STEEL, 0), course(34, 39, p.IRON, 1), course(38, 59, p.SIDE, 0.5),
        course(58, 74, p.STEEL, 0), course(73, 81, p.IRON, 1), join([*rivets, *spikes, *seams, slit]).paired(),
        tube([on_prow(0, 8, 0.5), on_prow(0, 82, 0.5)], 2, p.IRON, 4), ball(GUN, (8.5, 4, 8.5), p.GOLD, 8),
    ])  # fmt: skip


def flank() -> Mesh:
    """The right side: planks hung with pavises, and then a screen of cloth."""
    seams = [tube([(33.6, -27, z), (33.6, 38, z)], 0.45, p.fine(p.DARK_WOOD), 3) for z in range(24, 72, 10)]
    boards = [pavise(19, 38).turned(heading=-90).moved(35.6, y, 43) for y in (-16, 5, 26)]
    posts = [tube([(32, y, 14), (32, y, top)], 2.3, p.DARK_WOOD, 4) for y, top in ((-28, 83), (-61, 78))]
    rails = [tube([(32, -63, z), (32, -27, z)], 1.9, p.DARK_WOOD, 4) for z in (19, 74)]
    cloth = [block((32, -33 - 7.6 * n, 48), (1.4, 7.8, 51), p.SIDE if n % 2 else p.LINEN) for n in range(4)]
    return join([block((32, 6, 45), (3, 68, 60), p.WOOD), *seams, *boards, *posts, *rails, *cloth])


def hull() -> Mesh:
    """The deck, and behind it the bar that is pushed and the powder."""
    seams = [tube([(x, -26, DECK), (x, 38, DECK)], 0.45, p.fine(p.DARK_WOOD), 3) for x in range(-20, 21, 10)]
    post = lathe([(DECK, 8), (DECK + 4, 4), (82, 3.6), (83, 6), (86, 6), (86, 0)], p.DARK_WOOD, 6).moved(y=10)
    return join([
        prow(), flank().paired(), block((0, 6, 31), (62, 66, 30), p.WOOD), *seams, post,
        tube([(-32, -34, 41), (32, -34, 41)], 1.8, p.DARK_WOOD),
        (keg((21, -19, DECK + 9), 7.5) + keg((21, -19, DECK + 26), 6.5)).paired(),
        *(tube([(-36, y, WHEEL), (36, y, WHEEL)], 2.2, p.IRON) for y in AXLES.values()),
        tube([(-32, -61, 76), (-32, -61, 108)], 0.9, p.DARK_WOOD, 4), ball((-32, -61, 109), 1.8, p.GOLD, 4),
    ])  # fmt: skip


def wheel(is_plated: bool) -> Mesh:
    """About the origin, on the x axis."""
    tyre = lathe([(-2.6, WHEEL - 1.6), (-2.6, WHEEL), (2.6, WHEEL), (2.6, WHEEL - 1.6)], p.IRON, 14)
    rim = lathe(
        [(-2.2, WHEEL - 5), (-2.2, WHEEL - 1), (2.2, WHEEL - 1), (2.2, WHEEL - 5), (-2.2, WHEEL - 5)], p.DARK_WOOD, 14
    )
    parts = [tyre, rim, lathe([(-5, 0), (-3, 4.4), (3, 4.4), (5, 0)], p.BRONZE, 6)]
    if is_plated:
        studs = [ball((0, 10.5, 0), (1.8, 1.8, 3.2), p.GOLD, 4).turned(turn) for turn in range(0, 360, 72)]
        parts += [lathe([(-2.4, 0), (-1.4, WHEEL - 4), (1.4, WHEEL - 4), (2.4, 0)], p.STEEL, 14), *studs]
    else:
        parts += [
            tube([(0, 3 - WHEEL, 0), (0, WHEEL - 3, 0)], 1.4, p.BUFF, 4).turned(turn) for turn in (0, 45, 90, 135)
        ]
    return join(parts).turned(roll=90)


def war_wagon() -> Mesh:
    pennant = plate([(0, 6), (-24, 2), (-15, 0), (-24, -4), (0, -6)], 1.6, p.SIDE).moved(-32, -61, 101)
    wheels = [SKELETON.on(f"{name}_wheel", wheel("front" in name).moved(*at)) for name, at in WHEELS.items()]
    gun = swivel_gun().moved(0, -8, -3).moved(*GUN) + ball(GUN, 6.2, p.IRON, 8)
    return join([
        SKELETON.on("hull", hull()), SKELETON.on("gun", gun), SKELETON.on("flag", pennant), *wheels, machine(SKELETON),
    ])  # fmt: skip


def swaying(seconds: float, size: float, speed: float = 0) -> Motion:
    """The flag stirs, and the hull rocks by `size` degrees."""

    def moves_at(time: float) -> Moves:
        turn = 2 * np.pi * time / seconds
        rock = Move(pitch=0.6 * size * np.sin(2 * turn), roll=size * np.sin(turn), z=0.5 * size * np.cos(2 * turn))
        return {"hull": rock, "flag": Move(heading=14 * np.sin(turn))}

    return Motion(seconds, moves_at, speed=speed)


def collapse() -> Motion:
    """A front wheel comes off, and the hull comes down on that corner."""
    thrown = {"hull": Move(pitch=3, roll=-4, z=4), "right_front_axle": Move(roll=20, x=6, z=6)}
    down = BROKEN | {
        "hull": Move(pitch=-6, roll=10, z=-7), "gun": Move(pitch=-28), "flag": Move(pitch=70),
        "right_front_axle": Move(heading=20, roll=86, x=21, y=5, z=-16), "right_rear_axle": Move(roll=-22, x=5, z=-2),
        "gunner": Move(heading=60, y=14), "left_pusher": Move(heading=-25, y=-4), "right_pusher": Move(heading=35),
    }  # fmt: skip
    bounce = down | {"hull": Move(pitch=-4, roll=8, z=-5)}
    return eased({0: {}, 0.2: thrown, 0.68: down, 0.8: bounce, 0.95: down, 1: down}, strike=0.68)


def motions() -> dict[str, Motion]:
    kick = {"gun": Move(pitch=6, y=-7), "hull": Move(pitch=0.6)}
    return {
        "idle": swaying(2.4, 0),
        "walk": swaying(0.8, 1.1, speed=120),
        "shoot_ballista": shooting({"hull": Move(pitch=2, y=-1.5)}),
        "shoot_gun": eased({0: {}, 0.12: {}, 0.17: kick, 0.45: {}}, strike=0.12),
        "attack": eased({0: {}, 0.25: {"ground": Move(y=-6)}, 0.4: {"ground": Move(y=18)}, 0.9: {}}, strike=0.4),
        "reload": reloading(),
        "flinch": jolting("hull"),
        "fall": collapse(),
    }


WAR_WAGON = Body(
    SKELETON, war_wagon, motions, size=(80, 128, 84), portrait=(62, 28, 126), upper="stock",
    crew=(
        Crewman("gunner", "soldier", "man_gun", CREW_SCALE),
        *(Crewman(f"{side}_pusher", "soldier", "push", CREW_SCALE, walks=True) for side in SIDES),
    ),
    mounts={"ballista": MOUNT, "gun": Mount(holds=("musket", "pistol", "sling"), length=24, arc=80)},
    wheels={f"{name}_wheel": WHEEL for name in WHEELS},
)  # fmt: skip
