"""Fighting on foot. Clips that depend on the weapon are named `action_hold`, such as `reload_musket`."""

import numpy as np

from models.gaits import CROUCH, STAND, breathing, gait_clips, swinging
from models.pose import Clip, Pose, held, keyed

BRACED = Pose(shift=(0, 0, -2.5), hips=-25, left_foot=(-6, 7, 4), right_foot=(7, -7, 4), right_toes=(-45, 0, 0))

PORT_ARMS = STAND.but(right=(7, 8, 38), right_turn=(58, 28, 0), two_handed=1)
UPRIGHT = STAND.but(right=(15, 9, 40), right_turn=(0, 84, 0))
CARRY = {
    "crossbow": PORT_ARMS,
    "musket": PORT_ARMS.but(right_turn=(62, 42, 0)),
    "bow": STAND.but(left=(-15, 7, 36), left_turn=(10, -22, -10)),
    "pistol": STAND.but(right=(15, 10, 43), right_turn=(0, 55, 0)),
    "sling": STAND.but(right=(15, 6, 36), right_turn=(0, -82, 0)),
    "javelin": UPRIGHT.but(right_turn=(0, 62, 0)),
    "pot": STAND.but(right=(15, 9, 39)),
    "blade": STAND.but(right=(15, 6, 35), right_turn=(-12, 32, 0), left=(-15, 5, 34)),
    "axe": STAND.but(right=(13, 11, 45), right_turn=(22, 128, 0)),
    "spear": UPRIGHT,
    "pole": UPRIGHT,
}

SHOULDERED = BRACED.but(
    twist=-38, lean=4, look=(0, -4, 8), right=(5.5, 8, 52), two_handed=1, grip=12, right_elbow=(1, -0.2, -0.5)
)
OVERARM = BRACED.but(
    twist=-45, lean=-6, right=(14, -11, 61), right_turn=(0, 10, 0), right_elbow=(1, -0.2, -0.4), left=(-6, 23, 53)
)
AIM = {
    "crossbow": SHOULDERED,
    "musket": SHOULDERED,
    "bow": BRACED.but(twist=-72, left=(5, 27, 56), left_turn=(0, 0, 8), right=(7.5, 3, 57), right_elbow=(1, 0, 0.25)),
    "pistol": BRACED.but(twist=35, right=(5, 26, 54), left=(-11, -5, 37), left_elbow=(-1, -0.4, 0)),
    "sling": OVERARM.but(right_turn=(0, -110, 0)),
    "javelin": OVERARM,
    "pot": OVERARM,
    "blade": BRACED.but(
        twist=-12, lean=6, right=(13, 12, 42), right_turn=(8, 50, 0), left=(-12, 13, 43), left_turn=(-8, 40, 0)
    ),
    "axe": BRACED.but(twist=-25, lean=5, right=(9, 12, 44), right_turn=(-22, 66, 0), two_handed=1, grip=-8),
    "spear": BRACED.but(twist=-25, lean=5, right=(14, 0, 42), right_turn=(5, 8, 0), left=(-10, 13, 43)),
    "pole": BRACED.but(twist=-50, lean=5, right=(9, -2, 38), right_turn=(12, 16, 0), two_handed=1, grip=16),
}
MELEE_HOLDS = ("blade", "axe", "spear", "pole")
SHIELD_LOW = STAND.but(left=(-14, 7, 39), left_turn=(58, 0, 0))
SHIELD_HIGH = STAND.but(left=(-4, 15, 48), left_turn=(4, 4, 0), left_elbow=(-1, 0, -0.5))


def stepped(pose: Pose, distance: float) -> Pose:
    """With the front foot thrown forward, and the weight on it."""
    return pose.but(shift=(0, distance * 0.65, -2.5 - distance * 0.35), left_foot=(-6, 7 + distance, 4))


def in_mid_step(pose: Pose) -> Pose:
    """With the front foot off the ground."""
    return pose.but(left_foot=(-6, 10, 8))


def recoil(aim: Pose, kick: float) -> Clip:
    """A trigger is pulled and the weapon jumps."""
    jump = aim.but(
        right=np.add(aim.right, (0, -kick, kick / 2)), right_turn=(0, 4 * kick, 0), lean=aim.lean - 1.6 * kick
    )
    return keyed({0: aim, 0.12: aim, 0.18: jump, 0.45: aim}, strike=0.12)


def loose() -> Clip:
    """The string slips, and the hand flies back."""
    aim = AIM["bow"]
    after = aim.but(right=(11, -6, 58), left_turn=(0, -12, 8))
    return keyed({0: aim, 0.15: aim, 0.22: after, 0.36: after, 0.5: aim.but(right=(6, 12, 55)), 0.65: aim}, strike=0.15)


def hurl(aim: Pose) -> Clip:
    """An overarm throw."""
    back = in_mid_step(aim).but(twist=-62, lean=-12, right=(13, -17, 59))
    release = stepped(aim, 6).but(twist=20, lean=12, right=(10, 19, 62), right_turn=(0, 12, 0), left=(-15, 2, 41))
    through = release.but(twist=42, lean=22, right=(0, 22, 41), right_turn=(15, -35, 0))
    return keyed({0: aim, 0.22: back, 0.36: release, 0.5: through, 0.85: aim}, strike=0.34)


def reloading(hold: str) -> Clip:
    """The weapon comes down, and the other hand fetches a round and works it home."""
    rest = CARRY[hold]
    down = rest.but(two_handed=0, look=(10, -22, 0), lean=8)
    if hold == "musket":
        down = down.but(right=(5, 12, 25), right_turn=(30, 84, 0), look=(0, 6, 0), lean=3)
        fetch, home = down.but(left=(1, 14, 67)), down.but(left=(2, 14, 54))
    elif hold in ("crossbow", "pistol"):
        down = down.but(right=(6, 10, 41), right_turn=(25, -22, 0))
        fetch, home = down.but(left=(-2, 19, 41)), down.but(left=(1, 10, 45), lean=2)
    elif hold == "bow":
        down = down.but(left=(-4, 16, 44), left_turn=(0, -20, 35))
        fetch, home = down.but(right=(12, -5, 63), right_elbow=(1, 0.6, 0.3)), down.but(right=(0, 11, 45))
        return keyed({0: rest, 0.35: fetch, 0.5: fetch, 0.85: home, 1.1: rest})
    else:
        fetch, home = down.but(right=(11, -3, 33)), down.but(right=(4, 12, 43), left=(-2, 12, 42))
    return keyed({0: rest, 0.3: fetch, 0.5: home, 0.7: fetch, 0.9: home, 1.2: rest})


def swing(guard: Pose) -> Clip:
    """A cut from over the shoulder, down and across."""
    guard = guard.but(grip=-8) if guard.grip > 0 and guard.two_handed else guard
    raised = in_mid_step(guard).but(twist=-45, lean=-8, right=(12, 1, 63), right_turn=(20, 140, 0))
    hit = stepped(guard, 10).but(twist=15, lean=16, right=(4, 24, 48), right_turn=(8, 8, -20))
    through = hit.but(twist=38, lean=24, right=(-4, 18, 36), right_turn=(45, -28, -30))
    return keyed({0: guard, 0.24: raised, 0.38: hit, 0.48: through, 0.58: through, 0.9: guard}, strike=0.38)


def thrust(guard: Pose, step: float, seconds: float) -> Clip:
    """A straight stab, with a step of the given length."""
    ready = in_mid_step(guard).but(twist=-55, lean=0, right=(12, -7, 43), right_turn=(4, 4, 0))
    out = stepped(guard, step).but(twist=25, lean=10 + step * 0.7, right=(4, 28, 46), right_turn=(2, 3, 0))
    if guard.two_handed:
        out = out.but(twist=-15, right=(4, 17, 43), grip=8)
    strike = round(0.42 * seconds, 2)
    return keyed({0: guard, 0.27 * seconds: ready, strike: out, 0.58 * seconds: out, seconds: guard}, strike)


def shove() -> Clip:
    ready = in_mid_step(BRACED).but(right=(9, 7, 47), left=(-9, 7, 47), right_turn=(0, 80, 0), left_turn=(0, 0, 0))
    out = stepped(ready, 12).but(lean=20, right=(7, 26, 48), left=(-7, 26, 48))
    return keyed({0: STAND, 0.18: ready, 0.3: out, 0.42: out, 0.7: STAND}, strike=0.3)


def block() -> Clip:
    guard = BRACED.but(lean=-6, right=(10, 14, 55), right_turn=(80, 20, 0), left=(-6, 14, 52), left_turn=(0, 0, 0))
    jolt = guard.but(shift=(0, -3, -4.5), lean=-12, look=(0, -10, 0))
    return keyed({0: guard, 0.15: guard, 0.22: jolt, 0.55: guard}, strike=0.15)


def parry(guard: Pose) -> Clip:
    """The weapon meets a blow before the face, and beats it aside."""
    meet = guard.but(twist=10, lean=0, right=(3, 18, 49), right_turn=(35, 62, 0))
    aside = meet.but(twist=-30, lean=-5, shift=(0, -2, -3.5), right=(15, 14, 48), right_turn=(-40, 55, 0))
    return keyed({0: guard, 0.15: meet, 0.28: aside, 0.36: aside, 0.6: guard}, strike=0.15)


def dodge() -> Clip:
    """A hop back and a sway to one side."""
    ready = BRACED.but(right=(14, 9, 41), right_turn=(0, 55, 0), left=(-13, 10, 43))
    away = ready.but(shift=(7, -9, -7), tumble=(0, 8, 16), lean=-14, twist=-30, right_foot=(13, -16, 4))
    hop = ready.towards(away, 0.5).but(right_foot=(10, -12, 8))
    return keyed({0: ready, 0.08: hop, 0.18: away, 0.34: away, 0.47: hop, 0.6: ready}, strike=0.18)


def kneel() -> Clip:
    """Down to someone on the ground, and up again."""
    tending = CROUCH.but(lean=42, look=(0, -35, 0), right=(8, 22, 31), right_turn=(-60, 20, 0), left=(-7, 23, 30))
    pressing = tending.but(lean=48, left=(-4, 25, 27))
    return keyed({0: STAND, 0.3: tending, 0.55: pressing, 0.8: tending, 1.1: STAND}, strike=0.55)


def kick() -> Clip:
    ready = BRACED.but(right=(15, 5, 42), right_turn=(0, 55, 0), left=(-14, 8, 43))
    drawn = ready.but(shift=(-2, 4, -1.5), hips=0, lean=-6, right_foot=(5, 9, 17), right_toes=(0, 0, 0))
    out = drawn.but(shift=(-2, 8, -2), hips=20, lean=-20, right_foot=(2, 35, 28), right_toes=(0, 65, 0))
    return keyed({0: ready, 0.18: drawn, 0.3: out, 0.4: out, 0.55: drawn, 0.75: ready}, strike=0.3)


STRUCK = STAND.but(
    shift=(0, -3, -2.5), lean=-17, twist=14, look=(-12, 20, 0),
    right=(17, 7, 43), right_turn=(-25, 55, 0), left=(-17, 6, 45), left_turn=(45, 10, 0),
)  # fmt: skip


def flinch() -> Clip:
    return keyed({0: STAND, 0.07: STRUCK, 0.22: STRUCK.but(lean=9, look=(0, -18, 0)), 0.45: STAND})


def cheer() -> Clip:
    low = STAND.but(
        shift=(0, 0, -5), lean=8, right=(15, 8, 50), right_turn=(0, 80, 0), left=(-15, 8, 48), left_turn=(30, 0, 0)
    )
    high = low.but(
        shift=(0, 0, 5), lean=-7, look=(0, 18, 0), right=(17, 2, 72), right_turn=(-70, 76, 0), left=(-19, 2, 69),
        right_foot=(6, -3, 11), left_foot=(-6, 0, 11),
    )  # fmt: skip
    return keyed({0: STAND, 0.2: low, 0.45: high, 0.7: low, 0.95: high, 1.2: low, 1.4: STAND})


LYING = STAND.but(
    shift=(0, -6, -27), tumble=(0, 86, 0), look=(38, 0, 0),
    right=(26, -3, 60), right_turn=(-90, 40, 0), left=(-24, -2, 40), left_turn=(0, 0, 70), left_elbow=(-1, 0, 1),
    right_elbow=(1, 0, -1), right_foot=(9, 22, 3), right_toes=(-25, 65, 0),
    left_foot=(-7, 14, 4), left_toes=(15, 10, 0),
)  # fmt: skip
PROPPED = LYING.but(
    tumble=(0, 62, 0), lean=24, look=(14, -48, 0),
    right=(17, -9, 35), right_turn=(-70, -55, 0), right_elbow=(1, -1, 0),
    left=(-2, 10, 42), left_turn=(40, 0, 0), left_elbow=STAND.left_elbow,
)  # fmt: skip


def fall() -> Clip:
    """The knees give, and the body lands on its back."""
    sagging = STRUCK.but(shift=(0, -5, -13), tumble=(0, 22, 0), lean=12, look=(0, -15, 0))
    bounce = LYING.but(shift=(0, -6, -25.5), lean=9)
    keys = {0: STAND, 0.12: STRUCK, 0.42: sagging, 0.68: LYING, 0.78: bounce, 0.92: LYING, 1.0: LYING}
    return keyed(keys, strike=0.68)


def downed() -> Clip:
    """Half risen on one arm, with a hand on the wound: down, and plainly not dead."""
    return breathing(PROPPED, period=1.4)


def rise() -> Clip:
    return keyed({0: LYING, 0.25: PROPPED, 0.55: CROUCH, 0.9: STAND}, strike=0.55)


def fighting_clips() -> dict[str, Clip]:
    """The gaits and these clips, by name."""
    clips = gait_clips()
    for hold, carry in CARRY.items():
        aim = AIM[hold]
        clips |= {f"carry_{hold}": held(carry), f"run_{hold}": swinging(carry), f"aim_{hold}": held(aim)}
        if hold in MELEE_HOLDS:
            clips |= {
                f"swing_{hold}": swing(aim),
                f"thrust_{hold}": thrust(aim, 8, 0.7),
                f"lunge_{hold}": thrust(aim, 20, 1.0),
                f"parry_{hold}": parry(aim),
            }
        else:
            clips[f"reload_{hold}"] = reloading(hold)
    clips |= {
        f"shoot_{hold}": recoil(AIM[hold], kick) for hold, kick in [("crossbow", 1.5), ("musket", 4), ("pistol", 6)]
    }
    clips |= {f"shoot_{hold}": hurl(AIM[hold]) for hold in ("sling", "javelin", "pot")}
    clips |= {"shoot_bow": loose(), "shield_low": held(SHIELD_LOW), "shield_high": held(SHIELD_HIGH)}
    return clips | {
        action.__name__: action() for action in (shove, kick, block, dodge, flinch, cheer, kneel, fall, downed, rise)
    }
