"""What every computer player has in common."""

import random
from abc import ABC, abstractmethod

from sim.commands import Command, IllegalCommand, Move
from sim.core.dice import dice_key
from sim.core.tables import Table
from sim.jit import kernel
from sim.motion.stepping import Course, Stop, gait_in_force, plan_step
from sim.rules.moving import following
from sim.rules.routes import plan_route
from sim.schemes.blitz.view import command_points
from sim.space.world import World
from sim.specs.tactics import AiLevel
from sim.view import View


class Player(ABC):
    def __init__(self, level: AiLevel, seed: int) -> None:
        self.level = level
        self.seed = seed

    @abstractmethod
    def decide(self, view: View) -> Command:
        """A legal command for the side whose view this is. The same view always gives the same command."""

    def luck(self, view: View) -> random.Random:
        """Choices that depend on the moment alone, so that a loaded battle goes on as it would have."""
        now = view.board.activation
        moment = (view.phase, command_points(view), now.number, now.mover, now.tick, now.acted)
        return random.Random(dice_key(self.seed, view.side, moment))


def can_set_off(view: View, move: Move) -> bool:
    """Whether a move is legal and takes a first step. One that runs no clock would be chosen again, for ever."""
    board = view.board
    try:
        route = plan_route(board, board.mover, move)
    except IllegalCommand:
        return False
    return bool(route.points) and _first_step(board.space.world, board.facts, following(route, 1))


@kernel
def _first_step(world: World, table: Table, course: Course) -> bool:
    return plan_step(world, table, course, gait_in_force(table, course.drive.gait)) == Stop.NONE
