"""Forecasting an attack, a throw or a skill against health, by playing the real command many times.

No round hits the mover of a trial (see `shots`). Each of its own volleys misses, hurts or kills in a share of the
trials, and those are weighted by the exact chances.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

import numpy as np

from sim.battlefield.board import Board
from sim.battlefield.combat_model import CombatModel
from sim.battlefield.scheme import Deed
from sim.combat.attack import Volley
from sim.combat.risk import Risk, TrialShot, Victim
from sim.combat.salvo import Salvo, outcome_against
from sim.commands import Attack, Command, SoldierCommand
from sim.core.rows import UNLIMITED, Rows
from sim.forecast.damage import weigh_damage
from sim.forecast.sampling import batch_size, ranks, rewind
from sim.forecast.shots import read_shots
from sim.forecast.summary import chance, risk_from, still_going
from sim.rules.attacks import choose_blow
from sim.rules.checks import check_for_soldier

_MOST_TRIALS = 61
_TRIAL_COST, _READING_COST, _VOLLEY_COST = 500, 12, 220  # in effort
_LANDINGS = ("attack", "throw", "skill")


Decide = Callable[[int, Salvo], Volley]  # given its target, the one volley that a salvo is replaced by
TrialModel = Callable[[Decide, Board], CombatModel]


def forecast_action(board: Board, command: Command, effort: int, model: TrialModel) -> Risk:
    """`model` makes the combat model of a trial."""
    assert isinstance(command, SoldierCommand)
    scratch = board.copy()
    scratch.table.dice.spared = board.mover
    deed = check_for_soldier(scratch, board.mover, command)
    approach = choose_blow(board, board.mover, command).approach if isinstance(command, Attack) else None
    fails_if_hit = bool(approach and approach.fails_if_hit)  # a hit before the wind-up ends the action (B36)
    first = _Trial(scratch, board, deed, model, 0, _MOST_TRIALS)
    cost = _TRIAL_COST + _READING_COST * scratch.log.filled.readings + _VOLLEY_COST * first.volleys
    count = batch_size(min(effort / cost, _MOST_TRIALS))
    trials = [_Trial(scratch, board, deed, model, number, count) for number in range(count)]
    shots = TrialShot.join(trial.shots for trial in trials)
    wind_ups, landings = np.array([(trial.wind_up, trial.landing) for trial in trials]).T
    shots["halts"] |= fails_if_hit & (shots["beat"] < wind_ups[shots["trial"]])
    weigh_damage(shots, board.units[board.mover].health)
    weights = np.array([trial.weight for trial in trials])
    weights /= weights.sum()
    landed = weights * still_going(shots[shots["beat"] < landings[shots["trial"]]], count)
    risk = risk_from(board, shots, weights, wind_ups == UNLIMITED)
    return replace(risk, victims=_victims(board, trials, landed.tolist()))


class _Trial:
    """One playing of the command. `wind_up` and `landing` say where in its log those came, if they did."""

    def __init__(self, scratch: Board, start: Board, deed: Deed, model: TrialModel, number: int, count: int) -> None:
        self._board, self._number, self._count = scratch, number, count
        self.weight, self.volleys = 1.0, 0
        rewind(scratch, start, number, count)
        usual, scratch.combat = scratch.combat, model(self._decide, scratch)
        deed()
        scratch.combat = usual
        places = {note.name: note.after for note in reversed(scratch.log.notes)}
        self.wind_up = places.get("wind_up", UNLIMITED)
        self.landing = min(places.get(name, UNLIMITED) for name in _LANDINGS)
        self.health: list[int] = scratch.state.units["health"].tolist()
        self.shots = self._shots(start.units[start.mover].health - self.health[start.mover])

    def _shots(self, own_damage: int) -> Rows[TrialShot]:
        """The rounds at the mover, and last any damage that its own skill does to it without a roll."""
        table = self._board.table
        shots = TrialShot.rows(self._board.log.filled.entries + 1)
        count = read_shots(table, shots, 0, self._number)
        if own_damage > 0:
            last = {"trial": self._number, "beat": self.landing, "unit": self._board.mover}
            shots[count] = TrialShot(**last, chance=1.0, damage=own_damage)
        return shots[: count + (own_damage > 0)]

    def _decide(self, target: int, salvo: Salvo) -> Volley:
        """A volley that is sure to do what this trial has been dealt."""
        volley = salvo.own[0][1]
        if target == self._board.mover:
            return volley
        self.volleys += 1
        outcomes = _outcomes(salvo, self._board.units[target].health)
        dealt = _deal([likelihood for likelihood, _ in outcomes], self._count)
        drawn = bisect(list(accumulate(dealt)), ranks(self._count, f"volley {self.volleys}")[self._number])
        likelihood, damage = outcomes[drawn]
        self.weight *= likelihood * self._count / dealt[drawn]
        if damage is None:
            return volley._replace(odds=volley.odds.copy(chance=0.0))
        return volley._replace(rounds=1, odds=volley.odds.copy(chance=1.0, damage=damage, critical_damage=damage))


def _outcomes(salvo: Salvo, health: int) -> list[tuple[float, int | None]]:
    """The chances that it misses (with None), only hurts (with its mean damage then) and kills."""
    misses, expected, kills = outcome_against(salvo, health)
    hurts = 1 - misses - kills
    damage = min(round((expected - kills * health) / max(hurts, 1e-9)), health - 1)
    return [outcome for outcome in ((misses, None), (hurts, damage), (kills, health)) if outcome[0] > 1e-9]


def _deal(chances: list[float], trials: int) -> list[int]:
    """How many trials each outcome gets: its share, and at least one, so that no risk is overlooked."""
    counts = [max(1, round(each * trials)) for each in chances]
    counts[counts.index(max(counts))] += trials - sum(counts)
    return counts


def _victims(board: Board, trials: list[_Trial], landed: list[float]) -> dict[str, Victim]:
    before = board.state.units["health"].tolist()
    hurt, dead = defaultdict[int, float](float), defaultdict[int, float](float)
    for trial, share in zip(trials, landed, strict=True):
        for unit, health in enumerate(trial.health):
            if health < before[unit] and unit != board.mover:
                hurt[unit] += share
                dead[unit] += share * (health == 0)
    return {board.setup.ids[unit]: Victim(chance(hurt[unit]), chance(dead[unit])) for unit in hurt}
