"""All that one attack sends at its target, and what that comes to against health (B49, B50)."""

from collections import defaultdict
from typing import NamedTuple

from sim.combat.attack import Volley, critical_share
from sim.combat.odds import outcome_of
from sim.sight.body import HEAD_MASK
from sim.specs.effects import Strike
from sim.specs.measures import to_points

Shots = list[tuple[int, Volley]]  # each with its shooter


class Salvo(NamedTuple):
    """The attacker's own volley, and those of the friends who join in."""

    own: Shots  # none for an exchange of Steel
    support: Shots
    evasion: float = 0.0  # the chance that the target dives aside from them all
    evaded_damage: float = 1.0

    @property
    def is_plain(self) -> bool:
        return not (self.support or self.evasion)

    def evaded(self) -> "Salvo":
        """What is left of it once the target has dived aside."""
        own, support = ([(unit, _evaded(volley, self.evaded_damage)) for unit, volley in part] for part in self[:2])
        return Salvo(own, support)

    def branches(self) -> list[tuple[float, "Salvo"]]:
        """Each way that it may go, with its chance."""
        return [(1 - self.evasion, self), (self.evasion, self.evaded())] if self.evasion else [(1.0, self)]


class Outcome(NamedTuple):
    miss_chance: float  # that nothing hits
    expected: float  # health taken
    kill_chance: float


def outcome_against(salvo: Salvo, health: int) -> Outcome:
    miss_chance, expected, kill_chance = 1.0, 0.0, 0.0
    for _, volley in (*salvo.own, *salvo.support):
        miss_chance *= (1 - volley.odds.chance) ** volley.rounds
    for likelihood, branch in salvo.branches():
        taken, kills = _with_support(branch, health) if branch.support else _alone(branch.own[0][1], health)
        expected, kill_chance = expected + likelihood * taken, kill_chance + likelihood * kills
    return Outcome(miss_chance, expected, min(1.0, kill_chance))


def _alone(volley: Volley, health: int) -> tuple[float, float]:
    return outcome_of(volley.odds, volley.rounds, critical_share(volley), health)


def _with_support(salvo: Salvo, health: int) -> tuple[float, float]:
    """Adds up, round by round, the chance of each amount of health taken. A friend's hit is never critical."""
    chances = {0: 1.0}
    for number, (_, volley) in enumerate((*salvo.own, *salvo.support)):
        odds, critical = volley.odds, critical_share(volley) * (number < len(salvo.own))
        hits = {odds.critical_damage: odds.chance * critical}
        hits[odds.damage] = hits.get(odds.damage, 0.0) + odds.chance * (1 - critical)
        results = [(damage, chance) for damage, chance in ((0, 1 - odds.chance), *hits.items()) if chance]
        for _ in range(volley.rounds):
            before, chances = chances, defaultdict(float)
            for taken, so_far in before.items():
                for damage, chance in results:
                    chances[min(health, taken + damage)] += so_far * chance
    return sum(taken * chance for taken, chance in chances.items()), chances.get(health, 0.0)


def _evaded(volley: Volley, share: float) -> Volley:
    """A model that gives wounds reads the strike and the mask instead of the damage."""
    damage, strike = to_points(volley.odds.damage * share), volley.strike or Strike(weapon="ranged")
    return volley._replace(
        mask=volley.mask & ~HEAD_MASK or volley.mask,
        odds=volley.odds.copy(damage=damage, critical_damage=damage, evaded=True),
        strike=strike.model_copy(update={"damage": strike.damage * share}),
    )
