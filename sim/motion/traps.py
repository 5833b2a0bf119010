"""The enemy's traps as the mover meets them, tick by tick: finding one, keeping off it, and stepping in (B51)."""

from sim.core.rows import NOBODY, Bool, Float64, Row, Rows
from sim.core.state_rows import Gait, Unit
from sim.core.tables import Table
from sim.jit import kernel
from sim.sight.bearings import eye_of, length
from sim.sight.body import sees
from sim.sight.casting import Scene
from sim.space.blocking import can_touch
from sim.space.world import World
from sim.specs.effects import FLOOR_SPAN
from sim.specs.measures import MILLI, TOLERANCE

TRAP_HEIGHT = 4.0  # of the point that must be seen, or reached by a blast


class TrapRow(Row):
    """A trap of another team. Its distances are from the mover's centre."""

    x: Float64
    y: Float64
    z: Float64
    springs_within: Float64
    found_within: Float64
    known: Bool


NO_TRAPS = TrapRow.rows(0)


@kernel
def is_caught(world: World, trap: TrapRow, x: float, y: float, z: float) -> bool:
    """Whether a body that stands here touches the trap, on its own floor and with no wall between."""
    near = length(x - trap.x, y - trap.y) < trap.springs_within - TOLERANCE
    return near and can_touch(world, FLOOR_SPAN, trap.x, trap.y, trap.z, x, y, z)


@kernel
def stands_in_trap(world: World, mover: Unit, traps: Rows[TrapRow]) -> bool:
    caught = False
    for index in range(len(traps)):
        caught |= is_caught(world, traps[index], mover.x / MILLI, mover.y / MILLI, mover.z / MILLI)
    return caught


@kernel
def known_trap_ahead(world: World, mover: Unit, traps: Rows[TrapRow], dx: int, dy: int, z: int) -> int:
    """The known trap that this step, which ends at the height `z`, would enter, or NOBODY."""
    x, y = (mover.x + dx) / MILLI, (mover.y + dy) / MILLI
    for index in range(len(traps)):
        if traps[index].known and is_caught(world, traps[index], x, y, z / MILLI):
            return index
    return NOBODY


@kernel
def spot_traps(scene: Scene, table: Table, traps: Rows[TrapRow]) -> bool:
    """Mark as known those that the mover has in view, unless it runs. Returns whether there were any."""
    if table.activation.gait == Gait.RUN or table.activation.gait == Gait.SPRINT:
        return False
    eye_x, eye_y, eye_z = eye_of(table.units[table.activation.mover])
    feet, found = table.units[table.activation.mover].z / MILLI, False
    for index in range(len(traps)):
        trap = traps[index]
        span = length(length(trap.x - eye_x, trap.y - eye_y), trap.z - feet)
        near = not trap.known and span <= trap.found_within + TOLERANCE
        if near and sees(scene.world, scene.smoke, eye_x, eye_y, eye_z, trap.x, trap.y, trap.z + TRAP_HEIGHT):
            trap.known = found = True
    return found
