"""Weighing blows that are traded, with neither fighter defending (S9, S11)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from sim.combat.steel import declaring, options, order
from sim.combat.steel.choosing.weighing import Weighed, best_aimed
from sim.combat.steel.context import SteelContext
from sim.combat.steel.odds import buying_chance, first_chance
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import HitEffect, Prospects, contest, dice_index, hit_effect, plain_blows, spreads
from sim.combat.steel.questions import can_strike
from sim.combat.steel.state import Blow, Guard

_CAUTION = 1.4  # in a trade of blows, a wound taken counts for more than one given


def weigh_trades(prospects: Prospects, option: Option, counts: Any) -> Iterator[Weighed]:
    """Blows that are not defended, and whose maker is struck at too."""
    steel, unit, foe = prospects.steel, prospects.unit, prospects.foe
    if not steel.manoeuvres[option.form or option.choice].wound or option.extra in ("second", "aside"):
        return
    theirs = next(iter(order.between(steel, foe, unit)), None) or _whole_pool_blow(steel, foe, unit)
    aimed = next(best_aimed(steel, unit, option, 1))[0]
    for count in counts[-1:].tolist() if option.extra in (None, "damage") else counts.tolist():
        for extra in options.extras_of(steel, unit, option, count)[-1:]:
            answer = aimed._replace(dice=count, extra=extra)
            (mine,) = declaring.blows_of(steel, unit, answer)
            first = (
                buying_chance(steel, unit, foe) if option.buy else first_chance(steel, mine, theirs) if theirs else 1
            )
            left = steel.fighters[unit].pool - answer.price(steel)
            exposed = float(prospects.yielding(left, steel.fighters[foe].pool)) / 2 * option.buy
            yield Weighed(_trade(steel, mine, theirs, first) + exposed, answer)


def wants_red(steel: SteelContext, unit: str) -> bool:
    """Whether to show red. Against a foe who is likely to attack, only if defending looks worse than a trade."""
    footing = steel.footing(unit)
    if not footing.reaches:
        return False
    foe = footing.reaches[0]
    mine, theirs = _whole_pool_blow(steel, unit, foe), _whole_pool_blow(steel, foe, unit)
    eager = steel.fighters[foe].stance == "offensive" or (steel.footing(foe).opens and not footing.opens)
    committed = steel.fighters[unit].charge or steel.fighters[unit].stance == "offensive"
    if mine is None or theirs is None or committed or not (eager and can_strike(steel, foe, unit)):
        return True
    pools = [steel.fighters[each].pool for each in (foe, unit)]
    threat = Prospects(steel, unit, foe, False).threat(foe, unit)[0]
    defending = -float(threat[dice_index(pools[0] // 2), dice_index(pools[1] // 2)])
    return _trade(steel, mine, theirs, first_chance(steel, mine, theirs)) > defending


class _TradedBlow(NamedTuple):
    """One of two blows that are traded."""

    effect: HitEffect
    rolls: int
    target_number: int
    cover: Guard | None = None  # against it

    def harm(self) -> Any:
        """Its expected worth, by the dice that it is left with."""
        return self.effect.worth @ self._margins()

    def if_first(self, other: "_TradedBlow") -> tuple[float, float]:
        """The harm that it deals and takes if it lands first."""
        chances = self._margins()[:, dice_index(self.rolls)]
        answered = other.harm()[dice_index(other.rolls - self.effect.shock)] * (1 - self.effect.worth)
        return float(chances @ self.effect.worth), float(chances @ answered)

    def _margins(self) -> Any:
        if self.cover is None:
            return spreads(self.target_number).T
        odds = contest(self.target_number, self.cover.target_number).hit[:, :, dice_index(self.cover.dice)].copy()
        odds[0] = 1 - odds.sum(0)
        return odds


def _trade(steel: SteelContext, mine: Blow, theirs: Blow | None, first: float) -> float:
    own = _TradedBlow(hit_effect(steel, mine), mine.rolls, mine.target_number, theirs.cover if theirs else None)
    if theirs is None or not steel.manoeuvres[theirs.form].wound:
        return float(own.harm()[dice_index(mine.rolls)])
    other = _TradedBlow(hit_effect(steel, theirs), theirs.rolls, theirs.target_number + mine.hindrance, mine.cover)
    (dealt, taken), (taken_later, dealt_later) = own.if_first(other), other.if_first(own)
    return first * (dealt - _CAUTION * taken) + (1 - first) * (dealt_later - _CAUTION * taken_later)


def _whole_pool_blow(steel: SteelContext, unit: str, foe: str) -> Blow | None:
    """The blow that a fighter would strike with its whole pool."""
    pool = steel.fighters[unit].pool
    blows = [replace(blow, dice=max(0, pool - blow.reach_cost)) for blow in plain_blows(steel, unit, foe)]
    return max(blows, key=lambda blow: round(_trade(steel, blow, None, 1), 9), default=None)
