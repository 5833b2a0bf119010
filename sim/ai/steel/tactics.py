"""How Steel changes a computer player's plans."""

from sim.ai.combat_tactics import CombatTactics
from sim.ai.steel.answers import answer_prompt
from sim.battlefield.board import Board
from sim.combat_models.steel.fighters import fighter_of, is_steel
from sim.combat_models.steel.footing import span, threats_to
from sim.combat_models.steel.view import estimate_fight
from sim.commands import Command
from sim.specs.tactics import AiLevel
from sim.view import View


def is_duel(view: View) -> bool:
    return view.scenario.duel and is_steel(view.board)


class SteelTactics(CombatTactics):
    withdrawal_share = 0.5  # it may have to fight its way out first, with the dice that it meant to attack with
    effect_damage_share = 0.5  # it is a light wound, and any healing undoes it
    logs_damage = False

    def answer(self, view: View, level: AiLevel, seed: int) -> Command:
        return answer_prompt(view, level, seed).command

    def can_fight(self, board: Board, unit: int) -> bool:
        """Whether the unit has something to shoot, or the dice to get the better of the nearest enemy."""
        fighter, foes = fighter_of(board, unit), board.known_to(board.side_of[unit])
        if "ranged" in board.setup.outfits[unit].weapons or board.units[unit].throws or not foes:
            return fighter.able
        nearest = min(foes, key=lambda foe: span(board, unit, foe))
        if unit in board.setup.engines or nearest in board.setup.engines:
            return fighter.able
        bout = estimate_fight(board, unit, nearest)
        return fighter.able and bout.dealt > bout.taken / 2

    def is_held(self, board: Board, unit: int) -> bool:
        """Whether walking off would hand a holder a blow that the unit has too few dice to evade (S37)."""
        fighter, holders = fighter_of(board, unit), (foe for foe in threats_to(board, unit) if board.profiles[foe].zone)
        dice = max((fighter_of(board, foe).pool for foe in holders), default=0)
        return dice > 0 and (fighter.prone or fighter.pool < dice * (1 + fighter.attacked / 2))

    def is_duel(self, view: View) -> bool:
        return is_duel(view)
