"""Standing, walking and running. A planted foot moves back at exactly the gait's speed, so it never slides."""

from dataclasses import dataclass

import numpy as np

from models.pose import Clip, Pose, Triple

STAND = Pose()
CROUCH = Pose(
    shift=(0, -5, -20.5), lean=27, look=(0, -22, 0), hips=-12,
    left_foot=(-6, 6, 4), right_foot=(6, -10, 6.5), right_toes=(-14, -40, 0),
)  # fmt: skip


@dataclass(frozen=True)
class GaitCycle:
    """`planted` is the share of a cycle that each foot is down; a positive `bounce` is highest in mid-stance."""

    speed: float
    cycle: float
    planted: float
    lift: float
    drop: float
    bounce: float
    lean: float

    def foot(self, phase: float, x: float) -> tuple[Triple, Triple]:
        """Where a foot is and how it is turned, a share of a cycle after it lands."""
        stride = self.speed * self.cycle
        front = stride * self.planted * 0.45
        if phase <= self.planted:
            return (x, front - stride * phase, 4), (0, 0, 0)
        swing = (phase - self.planted) / (1 - self.planted)
        # The foot leaves and meets the ground at the ground's own speed, and catches up in between.
        caught_up = swing * swing * (3 - 2 * swing)
        height = 4 + self.lift * np.sin(np.pi * swing**0.8)
        pitch = -np.sin(np.pi * swing) * (1 - swing) * self.lift * 8
        return (x, front - stride * phase + stride * caught_up, height), (0, pitch, 0)

    def pose_at(self, time: float) -> Pose:
        """The left foot lands at time 0."""
        phase = time / self.cycle % 1
        left_foot, left_toes = self.foot(phase, -4.6)
        right_foot, right_toes = self.foot((phase + 0.5) % 1, 4.6)
        rise = self.bounce * np.cos(4 * np.pi * (phase - self.planted / 2))
        return Pose(
            shift=(0, -self.lean / 8, rise - self.drop), lean=self.lean, look=(0, -self.lean, 0),
            hips=-9 * np.cos(2 * np.pi * phase),
            left_foot=left_foot, left_toes=left_toes, right_foot=right_foot, right_toes=right_toes,
        )  # fmt: skip


GAITS = {
    "walk": GaitCycle(speed=60, cycle=0.8, planted=0.55, lift=4, drop=2.9, bounce=1.2, lean=3),
    "run": GaitCycle(speed=150, cycle=0.6, planted=0.3, lift=12, drop=3.2, bounce=-1.3, lean=12),
    "sprint": GaitCycle(speed=240, cycle=0.5, planted=0.24, lift=15, drop=3.8, bounce=-1.3, lean=24),
    "creep": GaitCycle(speed=60, cycle=0.7, planted=0.55, lift=3, drop=18, bounce=0.5, lean=36),
}


def breathing(pose: Pose, period: float = 2.4) -> Clip:
    """A pose that gently rises and falls."""

    def pose_at(time: float) -> Pose:
        breath = np.sin(2 * np.pi * time / period)
        return pose.but(shift=np.add(pose.shift, (0, 0, 0.4 * breath)), lean=pose.lean - 1.3 * breath)

    return Clip(period, pose_at)


def swinging(carry: Pose) -> Clip:
    """The arms of a runner who carries a weapon, for one cycle of any gait."""
    cycle = GAITS["run"].cycle

    def pose_at(time: float) -> Pose:
        swing = np.cos(2 * np.pi * time / cycle)
        free = 1 - carry.two_handed
        pump = 2 + 5 * free
        return carry.but(
            look=(0, 9, 0),
            twist=carry.twist + (5 + 7 * free) * swing,
            right=(carry.right[0], carry.right[1] + pump * swing, max(carry.right[2], 40) + 2 * swing),
            left=(-13, 4 - 9 * swing, 40 - 2 * swing),
        )

    return Clip(cycle, pose_at)


def gait_clips() -> dict[str, Clip]:
    """Every clip that the legs loop."""
    moving = {name: Clip(gait.cycle, gait.pose_at, speed=gait.speed) for name, gait in GAITS.items()}
    return {"idle": breathing(STAND), "crouch": breathing(CROUCH), **moving}
