"""The exact odds of an answer. They come from the same blows, rolls and wound levels that the exchange would use."""

from collections import Counter
from dataclasses import dataclass, replace

from sim.combat.steel import declaring, dice, order, wounds
from sim.combat.steel.blows import result_of, stop_short_rolls
from sim.combat.steel.context import SteelContext
from sim.combat.steel.questions import YES, Answer, Question, blow_at
from sim.combat.steel.state import Blow, Guard


@dataclass(frozen=True)
class BlowOdds:
    """How one blow goes against one defence, or none, if no earlier wound takes dice from either."""

    blow: Blow
    guard: Guard | None
    hit: float
    tie: float
    defended: float
    levels: tuple[float, ...]  # the chance of a wound of level 1, 2, ...
    out: float  # that the wound, or the knockout roll that it forces, ends the fight
    wounds: dict[tuple[str, int], float]  # the chance of each region and level

    @property
    def wound(self) -> float:
        return sum(self.levels)


@dataclass(frozen=True)
class Odds:
    """The odds of an answer. Only those that apply to it are set."""

    dealt: tuple[BlowOdds, ...] = ()
    taken: BlowOdds | None = None
    first: float | None = None  # that its blow lands before the foe's
    passes: float | None = None  # an unopposed roll
    botch: float | None = None


def blow_odds(steel: SteelContext, blow: Blow, guard: Guard | None) -> BlowOdds:
    mine = (blow.rolls, blow.target_number)
    theirs = (max(0, guard.dice + guard.bonus), guard.target_number) if guard else (0, 1)
    if steel.manoeuvres[blow.form].effect == "stop_short":
        mine, theirs = stop_short_rolls(steel, blow)
    evades = guard and steel.manoeuvres[guard.manoeuvre].evasion
    botch = dice.botch_chance(*theirs, steel.rules.botch_ones) if evades else 0.0
    results = dict.fromkeys(("hit", "tie", "defended"), 0.0)
    margins: dict[int, float] = {}  # with what a botch adds
    for successes, chance in enumerate(dice.spread(*mine)):
        for against, other in enumerate(dice.spread(*theirs)):
            results[result := result_of(successes, against)] += chance * other
            if result == "hit":
                botched = 0.0 if against else botch
                for extra, share in ((0, other - botched), (steel.rules.botched_evasion, botched)):
                    margin = successes - against + extra
                    margins[margin] = margins.get(margin, 0.0) + chance * share
    return BlowOdds(blow, guard, results["hit"], results["tie"], results["defended"], *_wounds(steel, blow, margins))


def odds_of(steel: SteelContext, question: Question, answer: Answer, expected: Guard | None = None) -> Odds:
    """`expected` is the defence to assume against an attack, since none has been declared yet."""
    step, option = question.step, answer.option
    if step.kind in ("terrain", "slip") and option.target_number:
        rolled = (answer.dice, option.target_number)
        return Odds(passes=dice.pass_chance(*rolled), botch=dice.botch_chance(*rolled, steel.rules.botch_ones))
    if step.kind == "buy":
        return Odds(first=buying_chance(steel, step.unit, step.foe) * (option.choice == YES))
    if step.kind == "feint":
        blow = blow_at(steel, step)
        return Odds((blow_odds(steel, declaring.feinted(steel, blow, answer) if option.form else blow, blow.guard),))
    if step.kind not in ("attack", "defence"):
        return Odds()
    own = declaring.blows_of(steel, step.unit, answer) if option.target else []
    if step.kind == "attack":
        return _attack_odds(steel, own, expected)
    guard = declaring.guard_of(answer) if option.target and not option.buy else None
    first = buying_chance(steel, step.unit, step.foe) if option.buy else None
    blow = blow_at(steel, step)
    threat = replace(blow, target_number=blow.target_number + sum(each.hindrance for each in own))
    return Odds(tuple(blow_odds(steel, each, None) for each in own), blow_odds(steel, threat, guard), first)


def buying_chance(steel: SteelContext, unit: str, foe: str) -> float:
    mine, theirs = order.buying_rolls(steel, unit, foe)
    return sum(chance for lead, chance in dice.margins(dice.spread(*mine), dice.spread(*theirs)).items() if lead > 0)


def first_chance(steel: SteelContext, blow: Blow, other: Blow) -> float:
    """The chance that a blow lands strictly before another, by the roll of S10."""
    (*mine, reflex), (*theirs, their_reflex) = order.order_roll(steel, blow), order.order_roll(steel, other)
    leads = dice.margins(dice.spread(*mine), dice.spread(*theirs))
    return sum(chance for lead, chance in leads.items() if (lead, reflex) > (0, their_reflex))


def _attack_odds(steel: SteelContext, own: list[Blow], expected: Guard | None) -> Odds:
    against = order.between(steel, own[0].target, own[0].attacker) if own else []
    if not against:
        return Odds(tuple(blow_odds(steel, blow, expected) for blow in own))
    mine, theirs = own[0], against[0]
    mine = replace(mine, target_number=mine.target_number + theirs.hindrance)
    theirs = replace(theirs, target_number=theirs.target_number + mine.hindrance)
    dealt = (blow_odds(steel, mine, theirs.cover), *(blow_odds(steel, blow, None) for blow in own[1:]))
    masters = any(steel.manoeuvres[blow.manoeuvre].effect == "master" for blow in (mine, theirs))
    return Odds(dealt, blow_odds(steel, theirs, mine.cover), None if masters else first_chance(steel, mine, theirs))


def _wounds(
    steel: SteelContext, blow: Blow, margins: dict[int, float]
) -> tuple[tuple[float, ...], float, dict[tuple[str, int], float]]:
    wounding, regions = steel.manoeuvres[blow.form].wound, steel.content.body_regions
    if wounding is None:
        return (), 0.0, {}
    faces, harm = steel.content.hit_zones[blow.aim or ""].regions, wounds.harm_of(steel, blow)
    levels, chances = [0.0] * max(len(region.levels) for region in regions.values()), dict[tuple[str, int], float]()
    for region, count in Counter(filter(None, faces)).items():
        rest = sum(wounds.terms_of(steel, blow, region).values())
        for margin, chance in margins.items():
            if level := wounds.level_of(steel, region, margin + rest, wounding.most):
                levels[level - 1] += chance * count / len(faces)
                chances[region, level] = chances.get((region, level), 0.0) + chance * count / len(faces)
    out = sum(chance * wounds.out_chance(steel, blow.target, *wound, harm) for wound, chance in chances.items())
    return tuple(levels), out, chances
