"""The seam through which a combat model answers its own questions for a computer player, and colours its plans."""

from sim.battlefield.board import Board
from sim.commands import Command
from sim.specs.tactics import AiLevel
from sim.view import View


class CombatTactics:
    """These defaults suit plain health."""

    withdrawal_share = 0.95  # of an attack's worth that is left if it steps back toward the edge of a zone
    effect_damage_share = 1.0  # of its worth that a skill's or an order's direct damage has
    logs_damage = True  # whether the log's shots say what each hit did

    def answer(self, view: View, level: AiLevel, seed: int) -> Command:
        """The answer to `view.prompt`."""
        raise NotImplementedError("this combat model asks no questions")

    def can_fight(self, board: Board, unit: int) -> bool:
        """Whether an attack by this unit is worth planning."""
        return True

    def is_held(self, board: Board, unit: int) -> bool:
        """Whether walking off would cost the unit too much."""
        return False

    def is_duel(self, view: View) -> bool:
        """Whether units should only walk up to each other, so that the model's exchanges decide the battle."""
        return False
