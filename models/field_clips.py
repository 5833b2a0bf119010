"""Climbing, lying, working and crewing. The prone form of a clip is named `prone_CLIP`."""

import numpy as np

from models.clips import BRACED, STRUCK
from models.gaits import CROUCH, STAND, breathing
from models.mesh import rotation
from models.pose import Clip, Pose, Triple, held, keyed
from models.skeleton import REST

RUNG = 15  # from one of a ladder's to the next
LADDER = 15  # how far ahead of a climber the rungs are
CLIMB_SPEED, CRAWL_SPEED = 45, 30


def reaching(pose: Pose, **hands: Triple) -> Pose:
    """With hands placed on the ground's axes, as feet are."""
    to_pelvis, pelvis = rotation(*pose.tumble).T, REST["pelvis"]
    return pose.but(**{hand: pelvis + to_pelvis @ (at - pelvis - pose.shift) for hand, at in hands.items()})


def stroke(phase: float, planted: float) -> tuple[float, float]:
    """For a limb that takes hold at phase 0: the share of a stride that it is behind that place, and how lifted."""
    phase %= 1
    swing = max(phase - planted, 0) / (1 - planted)
    return phase - swing * swing * (3 - 2 * swing), np.sin(np.pi * swing)


def climb() -> Clip:
    """Two rungs, from a rung's height. A hand or foot that has hold stays on its rung, up or down."""
    stride = 2 * RUNG

    def limb(risen: float, x: float, highest: float, rung: int, setback: float = 0) -> Triple:
        behind, lifted = stroke((risen + highest - rung * RUNG) / stride, 0.55)
        return x, LADDER - setback - 3.5 * lifted, highest - stride * behind

    def pose_at(time: float) -> Pose:
        risen = time * CLIMB_SPEED
        sway = np.sin(2 * np.pi * risen / stride)
        body = Pose(
            shift=(1.2 * sway, 0, 0), lean=-2, twist=-6 * sway, look=(0, 22, 0), left_turn=(0, 0, 0),
            right_elbow=(1, -0.3, -1), left_elbow=(-1, -0.3, -1), right_toes=(-32, 0, 0), left_toes=(32, 0, 0),
            right_foot=np.add(limb(risen, 5, 18, 0, 4), (0, 0, 4)).tolist(),
            left_foot=np.add(limb(risen, -5, 18, 1, 4), (0, 0, 4)).tolist(),
        )  # fmt: skip
        return reaching(body, right=limb(risen, 9, 67, 1), left=limb(risen, -9, 67, 0))

    return Clip(stride / CLIMB_SPEED, pose_at, speed=CLIMB_SPEED)


def clamber() -> Clip:
    """The last of a ladder, from where the hands reach the upper floor until the feet stand level with it."""
    start, end = climb().pose_at(0), CROUCH.but(shift=(0, 4, -17), left_foot=(-6, 17, 4), right_foot=(6, 6, 5))
    heaving = start.but(
        shift=(0, 3, -2), lean=46, look=(0, -12, 0), right_foot=(6, 11, 19), left_foot=(-6, 11, 5),
    )  # fmt: skip
    kneeling = heaving.but(shift=(0, 5, -11), lean=62, right_foot=(7, 10, 5), left_foot=(-8, 17, 17))
    keys = {
        0: start,
        0.3: reaching(heaving, right=(11, 23, 35), left=(-11, 23, 35)),
        0.65: reaching(kneeling, right=(12, 27, 18), left=(-13, 26, 18)),
        1.0: reaching(end, right=(13, 22, 14), left=(-13, 22, 14)),
    }
    return keyed(keys)


def vault() -> Clip:
    """One hand on the wall, and the legs swung over beside it. The rules carry its place over the wall's top."""
    gather = reaching(
        BRACED.but(shift=(0, 0, -7), hips=0, lean=28, look=(0, -10, 0)), left=(-8, 22, 38), right=(12, 17, 38)
    )
    over = Pose(
        shift=(3, 0, -21), tumble=(0, 0, -40), lean=24, hips=-25, look=(0, -5, 25), right=(24, 6, 58),
        right_foot=(23, 13, 12), left_foot=(19, 14, 6), right_toes=(-30, 0, -50), left_toes=(-30, 0, -50),
    )  # fmt: skip
    rising = over.but(shift=(2, -2, -17), lean=38, right_foot=(17, -8, 8), left_foot=(10, -14, 2))
    leaving = over.but(shift=(2, 2, -15), tumble=(0, 12, -20), right_foot=(11, 24, 6), left_foot=(2, 20, 2))
    keys = {
        0: gather, 0.18: reaching(rising, left=(-11, 9, 2)), 0.33: reaching(over, left=(-13, 0, 2)),
        0.47: reaching(leaving, left=(-15, -7, 14)), 0.64: gather.but(left=(-16, 5, 40), right=(17, 8, 42), lean=16),
    }  # fmt: skip
    return keyed(keys)


AIRBORNE = Pose(
    shift=(0, 0, -1), lean=12, look=(0, -25, 0), right=(24, 4, 58), left=(-24, 6, 57), right_elbow=(1, -0.5, -1),
    left_elbow=(-1, -0.5, -1), right_foot=(6, -3, 12), left_foot=(-6, 7, 7), right_toes=(-10, -35, 0),
    left_toes=(10, -25, 0),
)  # fmt: skip


def drop() -> Clip:
    """A hop from an edge, with the arms out, and the legs reaching for the ground."""
    gather = BRACED.but(shift=(0, 0, -9), hips=0, lean=24, look=(0, -30, 0), right=(16, -4, 36), left=(-16, -4, 36))
    stretched = AIRBORNE.but(right=(20, 4, 66), left=(-20, 6, 65), right_foot=(6, -2, 5), left_foot=(-6, 4, 4))
    return keyed({0: gather, 0.2: AIRBORNE, 0.5: stretched})


def land() -> Clip:
    low = reaching(CROUCH.but(shift=(0, -4, -18), lean=44), right=(13, 15, 5), left=(-19, 4, 22))
    return keyed({0: STAND.but(shift=(0, 0, -6), lean=15), 0.08: low, 0.18: low, 0.45: STAND})


def plunge() -> Clip:
    """Falling backward from a height, with every limb flailing."""

    def pose_at(time: float) -> Pose:
        a, b = np.sin(2 * np.pi * time / 0.5), np.cos(2 * np.pi * time / 0.5)
        return Pose(
            shift=(0, 0, -8), tumble=(0, 48, 6 * a), lean=10, look=(0, -12, 0),
            right=(19, 11 + 7 * a, 58 + 8 * b), left=(-19, 11 - 7 * a, 58 - 8 * b),
            right_foot=(8, 19, 17 + 9 * a), left_foot=(-8, 19, 17 - 9 * a),
            right_toes=(-15, 45, 0), left_toes=(15, 45, 0),
        )  # fmt: skip

    return Clip(0.5, pose_at)


FLAT = Pose(
    shift=(0, -3, -27.5), tumble=(0, -90, 0), lean=-4, look=(0, 52, 0), right_turn=(0, 90, 0), left_turn=(0, 90, 0),
    right_elbow=(1, 0.25, -0.5), left_elbow=(-1, 0.25, -0.5),
    right_foot=(10, -29, 3), right_toes=(-85, 0, -85), left_foot=(-9, -31, 3), left_toes=(85, 0, 85),
)  # fmt: skip
PRONE = reaching(FLAT, right=(8, 30, 2.6), left=(-7, 32, 2.6))
SIGHTING = reaching(FLAT.but(lean=-9, look=(0, 64, 6)), right=(6, 27, 7), left=(-7, 32, 3))
PRONE_AIM = {
    "crossbow": SIGHTING.but(two_handed=1, grip=6),
    "musket": SIGHTING.but(two_handed=1, grip=6),
    "pistol": reaching(SIGHTING, right=(6, 36, 8)),
    "bow": reaching(SIGHTING.but(left_turn=(0, 90, 85)), left=(-2, 36, 7), right=(6, 19, 8)),
}
ALL_FOURS = reaching(
    FLAT.but(
        shift=(0, -6, -16), tumble=(0, -68, 0), lean=6, look=(0, 35, 0), right_foot=(6, -21, 6), left_foot=(-6, -17, 6),
        right_toes=(-14, -55, 0), left_toes=(14, -55, 0),
    ),
    right=(10, 18, 3), left=(-10, 20, 3),
)  # fmt: skip
LIMP = reaching(
    FLAT.but(lean=2, look=(75, 0, 0), right_foot=(14, -22, 3), left_foot=(-5, -32, 3), left_elbow=(-1, 0, 0)),
    right=(20, 33, 2.6), left=(-17, -3, 2.6),
)  # fmt: skip


def crawl() -> Clip:
    """On the elbows, with each knee drawn up beside the body in turn."""
    cycle = 0.8
    stride = CRAWL_SPEED * cycle

    def limb(phase: float, x: float, foremost: float) -> Triple:
        behind, lifted = stroke(phase, 0.55)
        return x, foremost - stride * behind, 2.8 + 2 * lifted

    def pose_at(time: float) -> Pose:
        phase = time / cycle
        sway = np.cos(2 * np.pi * phase)
        body = FLAT.but(
            tumble=(5 * sway, -90, 0), twist=8 * sway, hips=-10 * sway,
            right_foot=limb(phase + 0.5, 9, -16), left_foot=limb(phase, -9, -16),
        )  # fmt: skip
        return reaching(body, right=limb(phase, 9, 35), left=limb(phase + 0.5, -9, 35))

    return Clip(cycle, pose_at, speed=CRAWL_SPEED)


def prone_shot(aim: Pose) -> Clip:
    jump = aim.but(right=np.add(aim.right, (0, -1, -3)), right_turn=(0, 98, 0), lean=aim.lean - 4)
    return keyed({0: aim, 0.12: aim, 0.18: jump, 0.45: aim}, strike=0.12)


def prone_clips() -> dict[str, Clip]:
    jolt = reaching(
        FLAT.but(lean=-20, look=(15, 62, 0), right_foot=(10, -24, 13)), right=(14, 26, 6), left=(-12, 27, 3)
    )
    loading = SIGHTING.but(look=(0, 40, 0))
    fetch, home = reaching(loading, left=(-14, 6, 5)), reaching(loading, left=(2, 31, 10))
    calling = reaching(LIMP.but(lean=-16, look=(10, 50, 0)), right=(19, 34, 19), left=(-9, 22, 2.6))
    return {
        "prone": breathing(PRONE),
        "crawl": crawl(),
        "lie_down": keyed({0: CROUCH, 0.2: ALL_FOURS, 0.45: PRONE}),
        "get_up": keyed({0: PRONE, 0.22: ALL_FOURS, 0.45: CROUCH}),
        **{f"prone_aim_{hold}": held(aim) for hold, aim in PRONE_AIM.items()},
        **{f"prone_shoot_{hold}": prone_shot(aim) for hold, aim in PRONE_AIM.items()},
        "prone_reload": keyed({0: SIGHTING, 0.3: fetch, 0.55: home, 0.75: fetch, 0.95: home, 1.2: SIGHTING}),
        "prone_flinch": keyed({0: PRONE, 0.07: jolt, 0.45: PRONE}),
        "prone_fall": keyed({0: PRONE, 0.12: jolt, 0.35: jolt.but(lean=-14), 0.68: LIMP, 1.0: LIMP}, strike=0.68),
        "prone_downed": breathing(calling, period=1.4),
    }


def dive() -> Clip:
    """A leap to the right, flat on to one side, and back to the same place."""
    gather = BRACED.but(shift=(4, 0, -9), hips=0, tumble=(0, 0, 14), lean=18, right=(14, 9, 42), left=(-11, 11, 44))
    flying = gather.but(
        shift=(20, 0, -10), tumble=(0, -10, 62), lean=6, right=(13, 7, 69), left=(-4, 11, 64),
        right_foot=(0, -3, 6), left_foot=(-6, 2, 14), right_toes=(0, 0, 55), left_toes=(0, 0, 60),
    )  # fmt: skip
    flat = flying.but(
        shift=(29, 0, -24), tumble=(0, 0, 78), lean=26, look=(0, -20, -20), right=(8, 14, 54), left=(-4, 12, 62),
        right_foot=(9, 1, 3.5), left_foot=(7, 5, 9),
    )  # fmt: skip
    kneeling = CROUCH.but(shift=(14, -4, -19), right_foot=(20, -9, 6.5), left_foot=(-2, 5, 4), left=(-9, 14, 36))
    return keyed({0: STAND, 0.08: gather, 0.22: flying, 0.36: flat, 0.8: flat, 1.02: kneeling, 1.3: STAND}, strike=0.36)


def work() -> Clip:
    """On one knee, three blows of a mallet on what the other hand holds."""
    bent = reaching(CROUCH.but(lean=40, look=(0, -38, 0)), left=(-4, 20, 6))
    raised = reaching(bent.but(lean=30, twist=-14, right_turn=(10, 85, 0)), right=(13, 12, 36))
    struck = reaching(bent.but(lean=44, twist=6, right_turn=(25, -14, 0)), right=(9, 14, 9))
    blows = {at + lag: pose for at in (0.35, 0.65, 0.95) for lag, pose in ((0, raised), (0.1, struck))}
    return keyed({0: STAND, **blows, 1.2: struck, 1.5: STAND}, strike=0.45)


def crew_clips() -> dict[str, Clip]:
    """What a crewman does at his place, and how he falls where there is no room to lie."""
    pushing = Pose(
        shift=(0, -1, -4), lean=22, look=(0, -4, 0), right=(8, 25, 51), left=(-8, 25, 51),
        left_foot=(-6, 5, 4), right_foot=(6, -11, 4),
    )  # fmt: skip
    manning = reaching(BRACED.but(hips=-10, lean=3), right=(6.5, 12, 50), left=(-6.5, 12, 50))
    astride = Pose(
        lean=6, right=(9, 15, 42), left=(-9, 14, 38), right_foot=(23, 10, 16), left_foot=(-23, 10, 16),
        right_toes=(-55, -15, 0), left_toes=(55, -15, 0),
    )  # fmt: skip
    hanging = {"lean": 62, "look": (25, -70, 0), "right": (14, 22, 24), "left": (-15, 19, 24)}
    sunk = STAND.but(shift=(0, 0, -6), **hanging)
    return {
        "push": breathing(pushing),
        "man_gun": breathing(manning),
        "squat": breathing(CROUCH.but(look=(-25, 0, 0), right=(9, 16, 36), left=(-7, 17, 37))),
        "ride": breathing(astride),
        "slump": keyed({0: STAND, 0.15: STRUCK, 0.68: sunk, 1.0: sunk}, strike=0.68),
        "slump_astride": keyed({0: astride, 0.15: astride.but(lean=-18), 0.68: astride.but(**hanging)}, strike=0.5),
    }


def field_clips() -> dict[str, Clip]:
    """These clips by name."""
    actions = {action.__name__: action() for action in (climb, clamber, vault, drop, land, plunge, dive, work)}
    return actions | prone_clips() | crew_clips()
