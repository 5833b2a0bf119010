"""The camera of a screenshot that is taken from one place towards another."""

import math
from collections.abc import Sequence

from asharena.game.ui.camera.rig import Pose, Xyz, bearing
from sim.space.fixtures import floors_at
from sim.space.layout import Layout
from sim.specs.measures import STANDING_EYE


def looking(layout: Layout, start: Sequence[float], end: Sequence[float]) -> Pose:
    """From the eye of a soldier at one place, to that of a soldier at another."""
    eye, target = _eye_at(layout, start), _eye_at(layout, end)
    pitch = math.degrees(math.atan2(eye[2] - target[2], math.dist(eye[:2], target[:2])))
    return Pose(eye, bearing(eye, target), pitch, distance=1, fov=48)


def _eye_at(layout: Layout, place: Sequence[float]) -> Xyz:
    """Its feet are at the place's z, even in the air; without one, on the lowest floor."""
    feet = place[2] if len(place) > 2 else floors_at(layout.heights, layout.solids, place[0], place[1])[0]
    return place[0], place[1], feet + STANDING_EYE
