"""A pose says where the hands and feet are; inverse kinematics finds the joints that put them there."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from models.mesh import rotation, unit
from models.skeleton import OFFSET, PARENT, REST, SIDES

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Pose:
    """Turns are (heading, pitch, roll) in degrees. Feet are placed on the ground's axes, hands on the pelvis's."""

    shift: Triple = (0, 0, -0.8)
    tumble: Triple = (0, 0, 0)
    hips: float = 0
    lean: float = 0
    twist: float = 0
    look: Triple = (0, 0, 0)
    right: Triple = (13.5, 3, 32)
    right_turn: Triple = (0, 0, 0)
    right_elbow: Triple = (0.6, -0.7, -0.5)
    left: Triple = (-13.5, 3, 32)
    left_turn: Triple = (8, 25, 0)
    left_elbow: Triple = (-0.6, -0.7, -0.5)
    two_handed: float = 0
    """How far the left hand has moved on to the weapon, from 0 to 1."""
    grip: float = 11
    """How far along the weapon it holds."""
    right_foot: Triple = (6, -1.5, 4)
    right_toes: Triple = (-14, 0, 0)
    left_foot: Triple = (-6, 1.5, 4)
    left_toes: Triple = (10, 0, 0)

    def but(self, **changes: Any) -> "Pose":
        """This pose with some parts changed."""
        return replace(self, **changes)

    def towards(self, other: "Pose", share: float) -> "Pose":
        """The pose a share of the way to another."""
        ends = {field.name: (getattr(self, field.name), getattr(other, field.name)) for field in fields(self)}
        return self.but(**{name: np.multiply(a, 1 - share) + np.multiply(b, share) for name, (a, b) in ends.items()})


@dataclass(frozen=True)
class Clip:
    """A pose for every moment. `strike` is when its blow lands; `speed` is how fast its feet cover the ground."""

    duration: float
    pose_at: Callable[[float], Pose]
    strike: float = 0
    speed: float = 0


def held(pose: Pose) -> Clip:
    """A clip that keeps still."""
    return Clip(0.03, lambda _: pose)


def keyed(keys: dict[float, Pose], strike: float = 0) -> Clip:
    """A clip that eases through poses at given seconds."""
    times, poses = list(keys), list(keys.values())

    def pose_at(time: float) -> Pose:
        place = float(np.interp(time, times, range(len(times))))
        index = min(int(place), len(times) - 2)
        share = place - index
        return poses[index].towards(poses[index + 1], share * share * (3 - 2 * share))

    return Clip(times[-1], pose_at, strike)


def bend(reach: np.ndarray, pole: np.ndarray, bone: float, hinge_sign: int) -> list[np.ndarray]:
    """The rotations of two equal bones that span `reach`, with their joint pointing towards `pole`."""
    along = unit(reach)
    half = min(float(np.linalg.norm(reach)) / 2, bone * 0.999)
    outward = unit(pole - along * (pole @ along))
    bulge = outward * np.sqrt(bone**2 - half**2)
    hinge = np.cross(along, outward) * hinge_sign
    ups = [-unit(along * half + bulge), -unit(along * half - bulge)]
    return [np.column_stack([hinge, np.cross(up, hinge), up]) for up in ups]


def solve(pose: Pose) -> dict[str, np.ndarray]:
    """Each joint's rotation relative to its parent."""
    body = rotation(*pose.tumble)
    turns = {"pelvis": np.eye(3), "waist": np.eye(3), "hips": rotation(pose.hips)}
    turns["spine"] = rotation(pitch=-pose.lean) @ rotation(pose.twist / 2)
    turns["chest"] = rotation(pitch=-pose.lean) @ rotation(pose.twist)
    turns["head"] = rotation(*pose.look)
    chest = REST["spine"] + turns["spine"] @ OFFSET["chest"]
    on_weapon = pose.right + rotation(*pose.right_turn) @ np.array([0, pose.grip, 0])
    hands = {"right": np.array(pose.right), "left": pose.left + (on_weapon - pose.left) * pose.two_handed}
    for side, sign in SIDES.items():
        reach = hands[side] - (chest + turns["chest"] @ OFFSET[f"{side}_arm"])
        elbow = turns["chest"] @ getattr(pose, f"{side}_elbow")
        turns[f"{side}_arm"], turns[f"{side}_forearm"] = bend(reach, elbow, -OFFSET[f"{side}_hand"][2], -1)
        turns[f"{side}_hand"] = rotation(*getattr(pose, f"{side}_turn"))
        toes = getattr(pose, f"{side}_toes")
        reach = (
            body.T @ (getattr(pose, f"{side}_foot") - REST["pelvis"] - pose.shift)
            - turns["hips"] @ OFFSET[f"{side}_thigh"]
        )
        knee = rotation(toes[0]) @ np.array([0.1 * sign, 1, 0.3])
        turns[f"{side}_thigh"], turns[f"{side}_shin"] = bend(reach, knee, -OFFSET[f"{side}_foot"][2], 1)
        turns[f"{side}_foot"] = body.T @ rotation(*toes)
    return {joint: turns[parent].T @ turns[joint] if parent else body for joint, parent in PARENT.items()}
