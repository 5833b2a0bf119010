"""Whether a move would get anywhere."""

from sim.ai.navigation.leash import may_go
from sim.commands import IllegalCommand, Move
from sim.core.tables import Table
from sim.jit import kernel
from sim.motion.course import Course, Stop
from sim.motion.stepping import gait_in_force, plan_step
from sim.rules.bodies import space_for
from sim.rules.moving import following
from sim.rules.routes import plan_route
from sim.rules.traps import with_traps
from sim.space.world import World
from sim.specs.measures import MILLI
from sim.view import View


def can_set_off(view: View, move: Move) -> bool:
    """Whether a move is legal, keeps to the mover's post, and takes a first step.

    One that runs no clock would be chosen again, for ever.
    """
    board = view.board
    try:
        route = plan_route(board, board.mover, move)
    except IllegalCommand:
        return False
    if not may_go(board, board.mover, ((x / MILLI, y / MILLI) for x, y, *_ in route.points)):
        return False
    course = with_traps(board, board.mover, following(route, 1))
    if board.setup.engines:
        course.drive.swing.cleared = -1
    return bool(route.points) and _first_step(space_for(board, board.mover).world, board.query_table, course)


@kernel
def _first_step(world: World, table: Table, course: Course) -> bool:
    return plan_step(world, table, course, gait_in_force(table, course.drive.gait)) == Stop.NONE
