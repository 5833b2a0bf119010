"""The free camera of the review and the viewer."""

import math
from collections.abc import Sequence
from dataclasses import replace

from asharena.game.battle.display.field import Field
from asharena.game.ui.camera.overhead import WALK_KEYS, pushed
from asharena.game.ui.camera.rig import LEAST_ASPECT, Pose, Xy, bearing, offset
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import Inputs

FOV = 44.0
PITCHES = (-5.0, 85.0)
DISTANCES = (110.0, 3200.0)
DRAG_TURN = 0.25  # degrees a point
KEY_TURN = 90.0  # degrees a second
PAN_RATE = 0.9  # of the distance, each second
ZOOM_STEP = 1.25
PIVOT_HEIGHT = 62
# Where the mover and the watcher may stand in the picture, from -1 (left) to 1: clear of the sheets at either side.
PLACES = ((-0.42, 0.0), (-0.34, 0.06), (0.04, -0.3), (-0.2, 0.06), (0.04, -0.16))
PITCHES_TRIED = (13.0, 21.0, 31.0, 45.0)
STEEPEST_FOR_BOTH = 26.0  # from higher up, a distant watcher is above the window
FRAMING_DISTANCE = 330.0


def framing(field: Field, mover: Sequence[float], watcher: Sequence[float]) -> Pose:
    """From behind the mover toward a watcher: as low and as little blocked as can be found."""
    aspect = max(field.rig.size[0] / field.rig.size[1], LEAST_ASPECT)

    def openness(pose: Pose) -> float:
        seen = field.share_seen(pose, mover) + field.share_seen(pose, watcher) * (pose.pitch < STEEPEST_FOR_BOTH)
        return 3 * min(field.rig.reach(pose), 0.8) + seen - pose.pitch / 60

    poses = (_behind(mover, watcher, aspect, places, pitch) for pitch in PITCHES_TRIED for places in PLACES)
    return max(poses, key=openness)


def _behind(near: Sequence[float], far: Sequence[float], aspect: float, places: Xy, pitch: float) -> Pose:
    apart, spread = max(math.dist(near[:2], far[:2]), 1.0), math.tan(math.radians(FOV / 2)) * aspect
    side = -places[0] * spread * FRAMING_DISTANCE
    across = side + places[1] * spread * (FRAMING_DISTANCE + apart)
    turn = math.degrees(math.asin(min(max(across / apart, -0.95), 0.95)))
    pitch += math.degrees(math.atan2(near[2] - far[2], apart + FRAMING_DISTANCE))
    pivot = (near[0], near[1], near[2] + PIVOT_HEIGHT)
    return Pose(pivot, bearing(near, far) - turn, max(pitch, PITCHES[0]), FRAMING_DISTANCE, side, FOV)


class Orbit:
    """Turns about a soldier until it is panned away."""

    def __init__(self, field: Field, pose: Pose) -> None:
        self.pose = pose
        self.following = True
        self._layout, self._floors = field.space.layout, field.stage.floors

    def follow(self, feet: Sequence[float]) -> None:
        if self.following:
            self.pose = replace(self.pose, pivot=(feet[0], feet[1], feet[2] + PIVOT_HEIGHT))

    def bindings(self) -> list[Binding]:
        return [
            *held("Camera (or drag)", *WALK_KEYS, "q", "e"),
            Binding("-", run=lambda: self._zoom(ZOOM_STEP), also=("wheel_down",)),
            Binding("=", run=lambda: self._zoom(1 / ZOOM_STEP), also=("wheel_up",)),
        ]

    def steer(self, inputs: Inputs, dt: float) -> None:
        """Follow the held keys for one frame."""
        pose = self.pose = replace(self.pose, yaw=self.pose.yaw + inputs.axis("q", "e") * KEY_TURN * dt)
        if (direction := pushed(inputs, arrows=False)) is not None:
            moved = offset(pose.pivot, pose.yaw + direction, pose.distance * PAN_RATE * dt)
            x, y = (min(max(at, 0), size) for at, size in zip(moved, self._layout.size, strict=True))
            self.pose = replace(pose, pivot=(x, y, self._floors.under(x, y, pose.pivot[2]) + PIVOT_HEIGHT))
            self.following = False

    def drag(self, right: float, down: float) -> None:
        pitch = min(max(self.pose.pitch + down * DRAG_TURN, PITCHES[0]), PITCHES[1])
        self.pose = replace(self.pose, yaw=self.pose.yaw + right * DRAG_TURN, pitch=pitch)

    def _zoom(self, factor: float) -> None:
        pose = self.pose
        distance = min(max(pose.distance * factor, DISTANCES[0]), DISTANCES[1])
        self.pose = replace(pose, distance=distance, side=pose.side * distance / pose.distance)
