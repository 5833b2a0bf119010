"""What every computer player has in common."""

from abc import ABC, abstractmethod

from sim.ai.combat_tactics import CombatTactics
from sim.commands import Command
from sim.specs.tactics import AiLevel
from sim.view import View


class Player(ABC):
    def __init__(self, level: AiLevel, seed: int, tactics: CombatTactics | None = None) -> None:
        self.level = level
        self.seed = seed
        self.tactics = tactics or CombatTactics()

    @abstractmethod
    def decide(self, view: View) -> Command:
        """A legal command for the side whose view this is. The same view always gives the same command."""
