"""Health, behind the combat model's seam."""

from collections.abc import Generator
from typing import Any

import numpy as np

from sim.battlefield.board import Board
from sim.battlefield.combat_model import CombatModel
from sim.combat.attack import AttackOdds, PlannedAttack, Volley
from sim.combat.risk import Ending, Risk, TrialShot
from sim.combat.salvo import Salvo
from sim.combat_models.health.action_forecast import Decide, forecast_action
from sim.commands import Command
from sim.core.dice import Stream
from sim.core.rows import Rows
from sim.forecast.damage import weigh_damage
from sim.rules.attacks import roll_and_answer, roll_volley, wind_up_and_land
from sim.rules.health import change_health, odds_against_health
from sim.rules.team_attacks import salvo_of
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
        change_health(self._board, unit, change, cause, by)

    def odds_of(self, actor: int, planned: PlannedAttack) -> AttackOdds:
        return odds_against_health(self._board, actor, planned)

    def weigh_shots(self, effort: int, shots: Rows[TrialShot], endings: Rows[Ending]) -> None:
        weigh_damage(shots, self._board.units[self._board.mover].health)

    def forecast(self, command: Command, effort: int, goal: Place | None) -> Generator[None, None, Risk]:
        yield
        return forecast_action(self._board, command, effort, _Trial)

    def losses_by_weapon(self) -> Any:
        return np.zeros((0, 0))


class _Trial(Health):
    """In a forecast, where `decide` says what each volley does."""

    def __init__(self, decide: Decide, board: Board) -> None:
        super().__init__(board)
        self._decide = decide

    def strike(self, actor: int, planned: PlannedAttack) -> None:
        """The attacker's volley stands for the whole salvo, whose chances are known exactly; its friends miss."""
        salvo = None if planned.style == "shove" else salvo_of(self._board, actor, planned)
        if salvo:
            misses = [(unit, volley._replace(odds=volley.odds.copy(chance=0.0))) for unit, volley in salvo.support]
            salvo = Salvo([(actor, self._decide(planned.target, salvo))], misses)
        roll_and_answer(self._board, actor, planned, salvo)

    def fire(self, unit: int, target: int, volley: Volley, stream: Stream) -> int:
        if stream not in (Stream.ATTACK, Stream.SUPPORT):
            volley = self._decide(target, Salvo([(unit, volley)], []))
        return super().fire(unit, target, volley, stream)
