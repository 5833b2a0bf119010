"""An exchange, step by step (S7, S9, S13, S14). It runs until it is over, or somebody has a decision to take."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from sim.combat.steel import blows, declaring, order
from sim.combat.steel.fray import NO_BOON, Cause, Exchange, Footing, Step
from sim.combat.steel.questions import QUESTIONS, Answer, Question, can_strike, question_of, terrain_number
from sim.combat.steel.ring import Ring


def begin(ring: Ring, cause: Cause, footings: dict[str, Footing], last: bool = False) -> None:
    """Put an exchange on the stack. `footings` must name each pair of foes both ways."""
    exchange = ring.fray.exchange = Exchange(cause, footings, last)
    units = ring.in_order()
    pairs = [(unit, foe) for unit in units for foe in footings[unit].foes]
    exchange.fresh = tuple(pair for pair in pairs if ring.is_paused(*pair))
    fighters = {unit: _looks(ring, unit) for unit in units}
    ring.note("exchange", None, cause=cause, fighters=fighters, initiative=_holders(ring))
    steps = [Step("footing", unit) for unit in units if footings[unit].hazard]
    deliberate = cause in ("attack", "second")
    steps += [Step("slip", unit) for unit in units if deliberate and len(footings[unit].foes) > 1]
    steps += [Step("surprise", unit, foe) for unit in units for foe, _ in footings[unit].unseen]
    for kind in ("stance", "recovery") * deliberate + ("colour",) * bool(exchange.fresh):
        steps += [Step(kind, unit) for unit in units]
    steps += [Step("reveal"), *(Step("attack", unit) for unit in units)]
    steps += map(Step, ("hand_over", "defences", "feints", "order", "strike", "settle", "close"))
    ring.fray.pending += reversed(steps)
    for unit, foe in pairs:
        bout = ring.meet(unit, foe)
        bout.boon, bout.earned = bout.earned, NO_BOON
        ring.set_pool(foe, ring.fighters[foe].pool - bout.boon.drain, "drain")


def advance(ring: Ring) -> Question | None:
    """Go on to the next decision. Returns None when the stack is empty, or has a step of the caller's own on top."""
    pending = ring.fray.pending
    while pending and (pending[-1].kind in _STEPS or pending[-1].kind in QUESTIONS):
        step = pending[-1]
        if step.kind in _STEPS:
            _STEPS[step.kind](ring, pending.pop())
        elif (question := ring.recall("question", step, partial(question_of, ring, step))) is None:
            pending.pop()
        elif question.is_open:
            return question
        else:
            declaring.declare(ring, question, Answer(question.options[0]))
    return None


def _looks(ring: Ring, unit: str) -> dict[str, object]:
    fighter = ring.fighters[unit]
    stance = {"made": "charging", "failed": "failed_charge"}.get(fighter.charge or "", fighter.stance)
    return {"pool": fighter.pool, "stance": stance, "foes": list(ring.footing(unit).foes)}


def _pairs(ring: Ring) -> Iterator[tuple[str, str]]:
    return ((unit, foe) for unit, foe in combinations(ring.in_order(), 2) if foe in ring.footing(unit).foes)


def _holders(ring: Ring) -> list[list[str]]:
    return [[unit, foe] for pair in _pairs(ring) for unit, foe in (pair, pair[::-1]) if ring.bout(unit, foe).initiative]


def _footing(ring: Ring, step: Step) -> None:
    """A fighter who is engaged pays for its terrain roll, and one who is only arriving does not (S17)."""
    unit = step.unit
    if any(ring.bout(unit, foe).engaged for foe in ring.footing(unit).foes):
        ring.fray.pending.append(Step("terrain", unit))
    elif ring.fighters[unit].able:
        declaring.keep_footing(ring, unit, ring.builds[unit].agility, terrain_number(ring, unit))


def _surprise(ring: Ring, step: Step) -> None:
    bout, footing = ring.meet(step.unit, step.foe), ring.footing(step.unit)
    if not bout.guarded and ring.fighters[step.unit].able and step.foe in footing.foes:
        roll = ring.roll(step.unit, "surprise", ring.builds[step.unit].reflex, dict(footing.unseen)[step.foe])
        bout.guarded, bout.surprised = True, not roll.successes
        if bout.surprised:
            ring.note("mishap", step.unit, mishap="surprised")


def _reveal(ring: Ring, _: Step) -> None:
    colours = ring.exchange.colours
    if not ring.exchange.fresh:
        return
    ring.note("colours", None, colours={unit: colours.get(unit, "white") for unit in ring.in_order()})
    for pair in _pairs(ring):
        reds = [(unit, foe) for unit, foe in (pair, pair[::-1]) if colours.get(unit) == "red" and _may(ring, unit, foe)]
        if len(reds) == 1 and pair in ring.exchange.fresh:
            ring.give_initiative(*reds[0])


def _may(ring: Ring, unit: str, foe: str) -> bool:
    return can_strike(ring, unit, foe) and foe not in dict(ring.footing(unit).unseen)


def _hand_over(ring: Ring, _: Step) -> None:
    heirs = [(foe, unit) for unit, foe in _holders(ring) if not order.between(ring, unit, foe)]
    for heir, holder in heirs:
        ring.give_initiative(heir, holder)
    waiting = {heir for heir, _ in heirs}
    ring.fray.pending += [Step("attack", unit) for unit in reversed(ring.in_order()) if unit in waiting]


def _for_each_blow(kind: str, who: str) -> Callable[[Ring, Step], None]:
    def ask(ring: Ring, _: Step) -> None:
        declared = [(index, blow) for index, blow in enumerate(ring.exchange.blows) if not blow.follows]
        steps = [
            Step(kind, unit, blow.attacker if who == "target" else blow.target, index)
            for unit in ring.in_order()
            for index, blow in declared
            if getattr(blow, who) == unit and (who == "target" or blow.guard)
        ]
        ring.fray.pending += reversed(steps)

    return ask


def _strike(ring: Ring, step: Step) -> None:
    if blows.strike_next(ring):
        ring.fray.pending.append(step)


def _settle(ring: Ring, _: Step) -> None:
    for unit, foe in _pairs(ring):
        blows.settle(ring, unit, foe)


def _close(ring: Ring, _: Step) -> None:
    exchange, attackers = ring.exchange, {blow.attacker for blow in ring.exchange.blows}
    for unit, footing in exchange.footings.items():
        fighter = ring.fighters[unit]
        fighter.stance, fighter.attacked = "neutral", unit in attackers
        if fighter.able and (recovery := exchange.busy.get(unit)):
            spec = ring.manoeuvres[recovery]
            fighter.grip, fighter.prone = spec.grip or fighter.grip, fighter.prone and spec.effect != "stand"
        for foe in footing.foes:
            ring.meet(unit, foe).engaged = True
        for bout in fighter.bouts.values():
            bout.boon = NO_BOON
    for unit, foe in _pairs(ring):
        if not (ring.fighters[unit].able and ring.fighters[foe].able):
            ring.set_clinch(unit, foe, False)
    pools = {unit: ring.fighters[unit].pool for unit in ring.in_order()}
    close = [list(pair) for pair in _pairs(ring) if ring.bout(*pair).close]
    ring.note("exchange_end", None, initiative=_holders(ring), close=close, pools=pools)


_STEPS: dict[str, Callable[[Ring, Step], None]] = {
    "footing": _footing,
    "surprise": _surprise,
    "reveal": _reveal,
    "hand_over": _hand_over,
    "defences": _for_each_blow("defence", "target"),
    "feints": _for_each_blow("feint", "attacker"),
    "order": lambda ring, _: order.arrange(ring),
    "strike": _strike,
    "settle": _settle,
    "close": _close,
}
