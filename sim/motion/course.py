"""What the mover has been told to do, in the form that the clock's kernels take, and why the clock may stop."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.core.rows import Bool, Float64, Int8, Int64, Row, Rows
from sim.jit import steady
from sim.motion.climbing import (
    NO_LADDERS,
)
from sim.motion.driving import Swing
from sim.motion.traps import NO_TRAPS, TrapRow
from sim.space.leaps import Ladder


class Steering(IntEnum):
    """What steers the mover."""

    STILL = 0
    ROUTE = 1
    HEADING = 2


class Stop(IntEnum):
    """Why the clock stopped before its ticks ran out."""

    NONE = 0
    ARRIVED = 1
    REACTION = 2
    SIGHTING = 3
    SPENT = 4
    ZONE = 5
    BLOCKED = 6
    PINNED = 7
    NEEDS_REGION = 8
    NEEDS_ROOM = 9
    LEAVING = 10  # the combat model must fight a holder's blow before the next step (S37)
    TRAP = 11  # the mover has stepped in one (B51)
    TRAP_AHEAD = 12
    NEEDS_CRUSHING = 13  # a body's way is not clear, and may be once breakable cover is gone (B46)


class Drive(Row):
    """What the mover has been told to do, and how far it has got."""

    mode: Int8
    gait: Int8
    through: Bool
    by_time: Bool
    may_climb: Bool  # when it holds a direction
    heading: Float64
    ticks: Int64  # left to run
    leg: Int64  # the index of the next waypoint
    # The planned step, in thousandths.
    dx: Int64
    dy: Int64
    travel: Int64
    climb: Int8  # if it is one, the step is the whole of it, `travel` its cost, and `to_z` where it ends
    to_z: Int64
    swing: Swing
    hidden: Int64  # an enemy, unknown to the mover's side, whose body or zone turns or stops that step
    # Where and when the stretch that is not yet in the log began.
    from_x: Int64
    from_y: Int64
    from_z: Int64
    from_tick: Int64


NO_REGION = np.zeros((0, 0, 0), np.float32)


@steady
class Course(NamedTuple):
    """A drive, with the arrays that it needs."""

    drive: Drive
    route: NDArray[np.int64]  # waypoints, as in a `Route`
    region: NDArray[np.float32]  # path length from the anchor to each [layer, i, j]; empty until a step needs it
    traps: Rows[TrapRow] = NO_TRAPS
    levels: NDArray[np.float32] = NO_REGION  # the heights of the region's floors, on a map that has any
    ladders: Rows[Ladder] = NO_LADDERS
