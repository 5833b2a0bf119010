"""An exchange, step by step (S7, S9, S13, S14). It runs until it is over, or somebody has a decision to take."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations

from sim.combat.steel import blows, declaring, order
from sim.combat.steel.context import SteelContext
from sim.combat.steel.questions import QUESTIONS, Answer, Question, can_strike, question_of, terrain_number
from sim.combat.steel.state import NO_ADVANTAGE, Exchange, ExchangeStep, Footing
from sim.events.steel import ExchangeCause, FighterAtStart


def begin(steel: SteelContext, cause: ExchangeCause, footings: dict[str, Footing], last: bool = False) -> None:
    """Put an exchange on the stack. `footings` must name each pair of foes both ways."""
    exchange = steel.state.exchange = Exchange(cause, footings, last)
    units = steel.in_order()
    pairs = [(unit, foe) for unit in units for foe in footings[unit].foes]
    exchange.fresh = tuple(pair for pair in pairs if steel.is_paused(*pair))
    fighters = {unit: _fighter_at_start(steel, unit) for unit in units}
    steel.note({"event": "exchange", "cause": cause, "fighters": fighters, "initiative": _holders(steel)})
    steps = [ExchangeStep("footing", unit) for unit in units if footings[unit].hazard]
    deliberate = cause in ("attack", "second")
    steps += [ExchangeStep("slip", unit) for unit in units if deliberate and len(footings[unit].foes) > 1]
    steps += [ExchangeStep("surprise", unit, foe) for unit in units for foe, _ in footings[unit].unseen]
    for kind in ("stance", "recovery") * deliberate + ("colour",) * bool(exchange.fresh):
        steps += [ExchangeStep(kind, unit) for unit in units]
    steps += [ExchangeStep("reveal"), *(ExchangeStep("attack", unit) for unit in units)]
    steps += map(ExchangeStep, ("hand_over", "defences", "feints", "order", "strike", "settle", "close"))
    steel.state.pending += reversed(steps)
    for unit, foe in pairs:
        bout = steel.bout_to_change(unit, foe)
        bout.boon, bout.earned = bout.earned, NO_ADVANTAGE
        steel.set_pool(foe, steel.fighters[foe].pool - bout.boon.drain, "drain")


def advance(steel: SteelContext) -> Question | None:
    """Go on to the next decision. Returns None when the stack is empty, or has a step of the caller's own on top."""
    pending = steel.state.pending
    while pending and (pending[-1].kind in _STEPS or pending[-1].kind in QUESTIONS):
        step = pending[-1]
        if step.kind in _STEPS:
            _STEPS[step.kind](steel, pending.pop())
        elif (question := steel.cached_at_step("question", step, partial(question_of, steel, step))) is None:
            pending.pop()
        elif question.is_open:
            return question
        else:
            declaring.declare(steel, question, Answer(question.options[0]))
    return None


def _fighter_at_start(steel: SteelContext, unit: str) -> FighterAtStart:
    fighter = steel.fighters[unit]
    stance = {"made": "charging", "failed": "failed_charge"}.get(fighter.charge or "", fighter.stance)
    return {"pool": fighter.pool, "stance": stance, "foes": list(steel.footing(unit).foes)}


def _pairs(steel: SteelContext) -> Iterator[tuple[str, str]]:
    return ((unit, foe) for unit, foe in combinations(steel.in_order(), 2) if foe in steel.footing(unit).foes)


def _holders(steel: SteelContext) -> list[list[str]]:
    """Each holder of the initiative, with the foe against whom it holds it."""
    return [
        [unit, foe] for pair in _pairs(steel) for unit, foe in (pair, pair[::-1]) if steel.bout(unit, foe).initiative
    ]


def _footing(steel: SteelContext, step: ExchangeStep) -> None:
    """A fighter who is engaged pays for its terrain roll, and one who is only arriving does not (S17)."""
    unit = step.unit
    if any(steel.bout(unit, foe).engaged for foe in steel.footing(unit).foes):
        steel.state.pending.append(ExchangeStep("terrain", unit))
    elif steel.fighters[unit].able:
        declaring.keep_footing(steel, unit, steel.builds[unit].agility, terrain_number(steel, unit))


def _surprise(steel: SteelContext, step: ExchangeStep) -> None:
    bout, footing = steel.bout_to_change(step.unit, step.foe), steel.footing(step.unit)
    if not bout.guarded and steel.fighters[step.unit].able and step.foe in footing.foes:
        roll = steel.roll(step.unit, "surprise", steel.builds[step.unit].reflex, dict(footing.unseen)[step.foe])
        bout.guarded, bout.surprised = True, not roll.successes
        if bout.surprised:
            steel.note_mishap(step.unit, "surprised")


def _reveal(steel: SteelContext, _: ExchangeStep) -> None:
    """Show the colours. Red against white takes the initiative (S9)."""
    colours = steel.exchange.colours
    if not steel.exchange.fresh:
        return
    steel.note({"event": "colours", "colours": {unit: colours.get(unit, "white") for unit in steel.in_order()}})
    for pair in _pairs(steel):
        reds = [
            (unit, foe)
            for unit, foe in (pair, pair[::-1])
            if colours.get(unit) == "red" and _can_open_against(steel, unit, foe)
        ]
        if len(reds) == 1 and pair in steel.exchange.fresh:
            steel.give_initiative(*reds[0])


def _can_open_against(steel: SteelContext, unit: str, foe: str) -> bool:
    return can_strike(steel, unit, foe) and foe not in dict(steel.footing(unit).unseen)


def _hand_over(steel: SteelContext, _: ExchangeStep) -> None:
    """A holder who has not attacked a foe loses the initiative to it, and the foe may attack at once."""
    takers = [(foe, unit) for unit, foe in _holders(steel) if not order.between(steel, unit, foe)]
    for taker, holder in takers:
        steel.give_initiative(taker, holder)
    waiting = {taker for taker, _ in takers}
    steel.state.pending += [ExchangeStep("attack", unit) for unit in reversed(steel.in_order()) if unit in waiting]


def _for_each_blow(kind: str, who: str) -> Callable[[SteelContext, ExchangeStep], None]:
    """A step that puts a question about each declared blow to its `target` or its `attacker`."""

    def ask(steel: SteelContext, _: ExchangeStep) -> None:
        declared = [(index, blow) for index, blow in enumerate(steel.exchange.blows) if not blow.follows]
        steps = [
            ExchangeStep(kind, unit, blow.attacker if who == "target" else blow.target, index)
            for unit in steel.in_order()
            for index, blow in declared
            if getattr(blow, who) == unit and (who == "target" or blow.guard)
        ]
        steel.state.pending += reversed(steps)

    return ask


def _strike(steel: SteelContext, step: ExchangeStep) -> None:
    if blows.strike_next(steel):
        steel.state.pending.append(step)


def _settle(steel: SteelContext, _: ExchangeStep) -> None:
    for unit, foe in _pairs(steel):
        blows.settle(steel, unit, foe)


def _close(steel: SteelContext, _: ExchangeStep) -> None:
    exchange, attackers = steel.exchange, {blow.attacker for blow in steel.exchange.blows}
    for unit, footing in exchange.footings.items():
        fighter = steel.fighters[unit]
        fighter.stance, fighter.attacked = "neutral", unit in attackers
        if fighter.able and (recovery := exchange.busy.get(unit)):
            spec = steel.manoeuvres[recovery]
            fighter.grip, fighter.prone = spec.grip or fighter.grip, fighter.prone and spec.effect != "stand"
        for foe in footing.foes:
            steel.bout_to_change(unit, foe).engaged = True
        for bout in fighter.bouts.values():
            bout.boon = NO_ADVANTAGE
    for unit, foe in _pairs(steel):
        if not (steel.fighters[unit].able and steel.fighters[foe].able):
            steel.set_clinch(unit, foe, False)
    pools = {unit: steel.fighters[unit].pool for unit in steel.in_order()}
    close = [list(pair) for pair in _pairs(steel) if steel.bout(*pair).close]
    steel.note({"event": "exchange_end", "initiative": _holders(steel), "close": close, "pools": pools})


_STEPS: dict[str, Callable[[SteelContext, ExchangeStep], None]] = {
    "footing": _footing,
    "surprise": _surprise,
    "reveal": _reveal,
    "hand_over": _hand_over,
    "defences": _for_each_blow("defence", "target"),
    "feints": _for_each_blow("feint", "attacker"),
    "order": lambda steel, _: order.arrange(steel),
    "strike": _strike,
    "settle": _settle,
    "close": _close,
}
