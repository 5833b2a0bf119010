"""What every computer player has in common."""

import random
from abc import ABC, abstractmethod

from sim.commands import Command
from sim.dice import dice_key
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
        board = view.board
        moment = (view.phase, view.command_points, board.activation.item(), board.state.reserved_skill)
        return random.Random(dice_key(self.seed, view.side, moment))
