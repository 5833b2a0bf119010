"""Health, behind the combat model's seam."""

from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.combat_model import CombatModel
from sim.combat.attack import AttackOdds, PlannedAttack, Volley, critical_share
from sim.combat.odds import outcome_of
from sim.combat.risk import Ending, Risk, TrialShot
from sim.combat.shots import fall_if_slain
from sim.combat_models.health.action_forecast import forecast_action
from sim.combat_models.health.damage import weigh_damage
from sim.commands import Command
from sim.core.dice import Stream
from sim.core.rows import Rows
from sim.rules.attacks import roll_and_answer, roll_volley, wind_up_and_land
from sim.rules.targeting import retaliation_to, volley_of
from sim.specs.measures import Place


class Health(CombatModel):
    def __init__(self, board: Board) -> None:
        self._board = board

    def attack(self, actor: int, planned: PlannedAttack) -> None:
        wind_up_and_land(self._board, actor, planned)

    def strike(self, actor: int, planned: PlannedAttack) -> None:
        roll_and_answer(self._board, actor, planned)

    def fire(self, unit: int, target: int, volley: Volley, stream: Stream) -> int:
        return roll_volley(self._board, unit, target, volley, stream)

    def change_health(self, unit: int, change: int, cause: str, by: int) -> None:
        board, row = self._board, self._board.units[unit]
        before = row.health
        row.health = after = max(0, min(board.profiles[unit].health, before + change))
        if after != before:
            tell_witnesses(
                board,
                unit,
                {"event": "health", "unit": board.ids[unit], "change": after - before, "health": after, "cause": cause},
            )
            fall_if_slain(board.table, unit, by)

    def odds_of(self, actor: int, planned: PlannedAttack) -> AttackOdds:
        board = self._board
        health, answer = board.units[planned.target].health, retaliation_to(board, actor, planned)
        if planned.style == "shove":
            damage = board.ruleset.melee.shove_damage
            return AttackOdds(None, None, 1.0, 0.0, float(min(damage, health)), float(damage >= health), answer)
        volley, weapon = volley_of(board, actor, planned), board.setup.outfits[actor].weapons[planned.slot]
        share = critical_share(volley)
        outcome = outcome_of(volley.odds, volley.rounds, share, health)
        return AttackOdds(volley, weapon, volley.odds.chance, share, *outcome, answer)

    def weigh_shots(self, effort: int, shots: Rows[TrialShot], endings: Rows[Ending]) -> None:
        weigh_damage(shots, self._board.units[self._board.mover].health)

    def forecast(self, command: Command, effort: int, goal: Place | None) -> Generator[None, None, Risk]:
        yield
        return forecast_action(self._board, command, effort, _Trial)

    def losses_by_weapon(self) -> Any:
        return np.zeros((0, 0))


class _Trial(Health):
    """In a forecast, where `decide` says what each volley does."""

    def __init__(self, decide: Callable[[int, Volley], Volley], board: Board) -> None:
        super().__init__(board)
        self._decide = decide

    def fire(self, unit: int, target: int, volley: Volley, stream: Stream) -> int:
        return super().fire(unit, target, self._decide(target, volley), stream)
