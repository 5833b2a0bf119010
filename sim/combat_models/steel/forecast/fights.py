"""Forecasting under Steel by playing the real command many times, with every fighter choosing by its preferences.

Each blow and missile is counted at its exact odds, as things stand just before it is rolled. The dice only decide what
comes next, so a few dozen trials say as much as thousands of real runs.
"""

import io
import pickle
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Generator
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat.risk import Attacker, Risk, Victim
from sim.combat.steel import dice, missiles, odds, wounds
from sim.combat.steel.context import Cached, SteelContext
from sim.combat.steel.state import Blow, ExchangeStep, MissileShot, NewWound, Wound
from sim.combat_models.steel.fighters import health_shown, state_of, steel_setup, stored_state
from sim.commands import Command, SoldierCommand
from sim.core.tables import EntryKind
from sim.events.steel import SteelEvent
from sim.forecast.sampling import batch_size, ranks, rewind
from sim.forecast.summary import chance, standard_error, worst_first
from sim.rules.checks import check_for_soldier
from sim.specs.measures import Place
from sim.specs.steel import Harm

_TRIAL_COST = 1100  # in effort
_EXCHANGE_TRIALS = 4  # times as many are played if there is an exchange, whose outcomes differ far more


def fight_out(board: Board, command: Command, effort: int, goal: Place | None) -> Generator[None, None, Risk]:
    """Pauses after each trial. A mover is stopped if it ends short of `goal`, or with none, if it never winds up."""
    assert isinstance(command, SoldierCommand)
    scratch, count = board.copy(), batch_size(effort / _TRIAL_COST)
    shared, trials = _Shared(board), list[_TrialContext]()
    while len(trials) < count:
        rewind(scratch, board, len(trials), count)
        stored_state(scratch).context = steel = _TrialContext(scratch, shared, len(trials), count)
        check_for_soldier(scratch, board.mover, command)()
        steel.note_ending(goal)
        steel.count_harm_to_bodies()
        trials.append(steel)
        if shared.recalled and count < (more := batch_size(_EXCHANGE_TRIALS * effort / _TRIAL_COST)):
            count, trials = more, []
        yield
    return _summary(board, trials, exchanges=bool(shared.recalled))


class _Harm(NamedTuple):
    """What an attack is expected to do."""

    loss: float
    hit: float
    wound: float
    out: float


class _Shared:
    """What the trials of one forecast work out only once."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.recalled: dict[object, Any] = {}
        self.harms: dict[object, _Harm] = {}
        self.health_shown = cache(lambda unit, hurt: health_shown(board, board.setup.index_of[unit], hurt))


class _TrialContext(SteelContext):
    """Rolls one trial's share of the dice, logs nothing, and counts the odds of every attack."""

    def __init__(self, scratch: Board, shared: _Shared, number: int, count: int) -> None:
        super().__init__(steel_setup(scratch.setup), state_of(scratch), lambda *_: iter(()), self._note)
        self._board, self._shared, self._number, self._count = scratch, shared, number, count
        self._occasions = defaultdict[tuple[str, str], int](int)
        self._hit, self._wounded = set[str](), set[str]()
        self.attacks: list[tuple[str, str, _Harm]] = []  # by whom, on whom, and what it adds to the totals
        self.stopped_at: Place | None = None

    def roll(self, unit: str, purpose: str, count: int, target_number: int) -> dice.Roll:
        if purpose == "missile":
            self._hit.add(self.attacks[-1][1])
        place = bisect(_results(max(0, count), target_number, self.rules.botch_ones), self._luck(unit, purpose))
        return dice.Roll(target_number, (), max(0, place - 1), place == 0)

    def draw(self, unit: str, purpose: str, sides: int) -> int:
        return 1 + int(self._luck(unit, purpose) * sides)

    def cached_at_step(self, purpose: str, step: ExchangeStep, work_out: Callable[[], Cached]) -> Cached:
        if step.kind not in ("attack", "defence", "feint", "again") and purpose == "question":
            return work_out()  # quicker than the key
        exchange = self.state.exchange
        fighters = [self.fighters[unit] for unit in (exchange.footings if exchange else (step.unit, step.foe))]
        key, recalled = (purpose, step, _as_bytes(exchange, fighters)), self._shared.recalled
        if key not in recalled:
            recalled[key] = work_out()
        kept: Cached = recalled[key]
        return kept

    def before_rolling(self, attack: Blow | MissileShot | NewWound) -> None:
        if isinstance(attack, MissileShot):
            by, unit = attack.missile.shooter, attack.missile.target
            harm = _Harm(*(attack.chance * each for each in self._harm_of_hit(attack)))
        elif isinstance(attack, Blow):
            by, unit, harm = attack.attacker, attack.target, self._harm_of_blow(attack)
        else:
            by, unit = self._board.setup.ids[self._board.mover], attack.unit
            harm = self._harm(unit, attack.harm, 1.0, {(attack.region, attack.level): 1.0})
        first_hit, first_wound = harm.hit * (unit not in self._hit), harm.wound * (unit not in self._wounded)
        self.attacks.append((by, unit, _Harm(harm.loss, first_hit, first_wound, harm.out)))

    def count_harm_to_bodies(self) -> None:
        """They keep their health (B46), so what the rounds at them do is read from the log."""
        board, hit, hurt = self._board, set[int](), set[int]()
        for entry in board.log.entries[: board.log.filled.entries].as_list() if board.setup.engines else ():
            if entry.kind == EntryKind.SHOT and entry.target in board.setup.engines:
                odds, health = board.log.odds[entry.first], entry.health + entry.health_lost
                firsts = entry.target not in hit, entry.target not in hurt and odds.damage > 0
                shares = min(odds.damage, health), *firsts, odds.damage >= health
                harm = _Harm(*(odds.chance * share for share in shares))
                self.attacks.append((board.ids[entry.unit], board.ids[entry.target], harm))
                hit |= {entry.target} if entry.hit else set()
                hurt |= {entry.target} if entry.health_lost else set()

    def note_ending(self, goal: Place | None) -> None:
        board = self._board
        finished = board.place_of(board.mover) == goal if goal else any(n.name == "wind_up" for n in board.log.notes)
        if board.is_on_field(board.mover) and not finished:
            self.stopped_at = board.place_of(board.mover)

    def _note(self, event: SteelEvent, secret: bool = False) -> None:
        if event["event"] == "blow" and event["result"] == "hit":
            self._hit.add(event["target"])
        elif event["event"] == "wound" and event["level"]:
            self._wounded.add(event["unit"])

    def _luck(self, unit: str, purpose: str) -> float:
        self._occasions[unit, purpose] += 1
        occasion = f"{unit} {purpose} {self._occasions[unit, purpose]}"
        return (ranks(self._count, occasion)[self._number] + 0.5) / self._count

    def _harm_of_hit(self, shot: MissileShot) -> _Harm:
        missile, harms = shot.missile, self._shared.harms
        if (key := (missile, shot.mask, *self.fighters[missile.target].wounds.items())) not in harms:
            chances = missiles.wound_chances(self, missile, shot.mask)
            harms[key] = self._harm(missile.target, missile.stroke.harm, 1.0, chances)
        return harms[key]

    def _harm_of_blow(self, blow: Blow) -> _Harm:
        target, harms = self.fighters[blow.target], self._shared.harms
        if (key := _as_bytes(blow, target.wounds, target.able, self.footing(blow.target).armour)) not in harms:
            chances = odds.blow_odds(self, blow, blow.guard if target.able else None)
            harms[key] = self._harm(blow.target, wounds.harm_of(self, blow), chances.hit, chances.wounds)
        return harms[key]

    def _harm(self, unit: str, harm: Harm, hit: float, chances: dict[tuple[str, int], float]) -> _Harm:
        old, shown = self.fighters[unit].wounds, self._shared.health_shown
        hurt = sum(wound.hurt for wound in old.values())
        loss = out = 0.0
        for (region, level), likelihood in chances.items():
            before, (pain, ends) = old.get(region, Wound()), self._severity(unit, region, level, harm)
            worse = max(0, level - before.level) + max(0, pain - before.pain)
            loss += likelihood * (shown(unit, hurt) - (1 - ends) * shown(unit, hurt + worse))
            out += likelihood * ends
        return _Harm(loss, hit, sum(chances.values()), out)

    def _severity(self, *wound: Any) -> tuple[int, float]:
        """A wound's pain, and its chance to end the fight."""
        memo = self.setup.memo
        if (key := ("severity", *wound)) not in memo:
            memo[key] = wounds.severity_of(self, *wound).pain, wounds.out_chance(self, *wound)
        severity: tuple[int, float] = memo[key]
        return severity


@cache
def _results(count: int, target_number: int, botch_ones: int) -> list[float]:
    """The chance of a botch, then of at most 0, 1, ... successes, short of the last, which is certain."""
    return [dice.botch_chance(count, target_number, botch_ones), *accumulate(dice.spread(count, target_number)[:-1])]


def _as_bytes(*values: object) -> bytes:
    """Equal only for equal values. It is several times quicker than `repr`."""
    pickler = pickle.Pickler(stream := io.BytesIO())
    pickler.fast = True  # or the bytes would depend on which values are the same object
    pickler.dump(values)
    return stream.getvalue()


def _summary(board: Board, trials: list[_TrialContext], exchanges: bool) -> Risk:
    mover, count = board.setup.ids[board.mover], len(trials)
    suffered = defaultdict[str, Any](lambda: np.zeros(len(_Harm._fields)))
    attacked, dealt = defaultdict[str, set[int]](set), defaultdict[str, float](float)
    losses = np.zeros(count)
    for number, trial in enumerate(trials):
        for by, unit, harm in trial.attacks:
            suffered[unit] += harm
            if unit == mover:
                attacked[by].add(number)
                dealt[by] += harm.loss / count
                losses[number] += harm.loss
    means = {unit: _Harm(*(total / count).tolist()) for unit, total in suffered.items()}
    own, stops = means.pop(mover, _Harm(0, 0, 0, 0)), [trial.stopped_at for trial in trials if trial.stopped_at]
    return Risk(
        trials=count,
        damage=own.loss,
        error=standard_error(losses),
        hit=chance(own.hit),
        wound=chance(own.wound),
        death=chance(own.out),
        stopped=len(stops) / count,
        attackers=worst_first({by: Attacker(len(attacked[by]) / count, dealt[by]) for by in attacked}),
        victims={unit: Victim(chance(harm.wound), chance(harm.out)) for unit, harm in means.items() if harm.wound},
        exchanges=exchanges,
        stops_at=tuple(np.mean(stops, axis=0).tolist()) if stops else None,
    )
