"""How large a unit is drawn, and the labels, rings and views that suit that."""

import math
from dataclasses import replace

from asharena.game.battle.display.appearance import UnitLook
from asharena.game.battle.display.shown_state import ShownUnit
from asharena.game.ui.camera.rig import Pose

SOLDIER_RADIUS = 26  # as far as it hides another
CREW_ROOM = 26  # for the heads and flags above a body's box


def scale_of(look: UnitLook, enlargement: float) -> float:
    """From afar soldiers are enlarged. A body is cover, and large already, so it hardly is."""
    return enlargement**0.25 if look.body else enlargement


def top_of(look: UnitLook, figure: ShownUnit, enlargement: float) -> float:
    """The height above its feet at which a label stands."""
    height = look.body[2] + CREW_ROOM if look.body else 44 if figure.prone else 62 if figure.crouched else 86
    return height * scale_of(look, enlargement)


def radius_of(look: UnitLook) -> float:
    """Half of its greater length on the ground."""
    return max(look.body[:2]) / 2 if look.body else SOLDIER_RADIUS


def looking_over(look: UnitLook, pose: Pose) -> Pose:
    """A view past a soldier's shoulder, raised and drawn back until it sees over a body in the same place."""
    if not look.body:
        return pose
    width, length, height = look.body
    x, y, z = pose.pivot
    return replace(
        pose,
        pivot=(x, y, z + 0.8 * height - 45),
        pitch=pose.pitch + 6,
        distance=pose.distance + 0.75 * (length + height),
        side=pose.side + math.copysign(0.7 * width, pose.side),
    )
