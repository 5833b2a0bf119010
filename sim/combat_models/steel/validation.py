"""Whether stored values are a state that Steel can be in."""

from collections.abc import Iterable, Iterator
from typing import Any

from sim.battlefield.setup import Setup
from sim.battlefield.validation import (
    each_once,
)
from sim.combat.steel.questions import QUESTIONS
from sim.combat.steel.state import SteelState
from sim.core.hashing import Plain
from sim.core.rows import UNLIMITED


def faults_in(setup: Setup, plain: Plain, state: SteelState) -> Iterator[str]:
    yield from each_once("steel.fighters", list(state.fighters), setup.ids)
    for place, names, known in _names_in(setup, state):
        yield from (f"steel.{place}: there is no `{name}`" for name in names if name and name not in known)
    for name, fighter in state.fighters.items():
        if not 0 <= fighter.pool <= UNLIMITED:
            yield f"steel.fighters.{name}.pool: expected 0 or more dice, found {fighter.pool}"
        for region, wound in fighter.wounds.items():
            if not 1 <= wound.level <= (most := len(setup.content.body_regions[region].levels)):
                yield f"steel.fighters.{name}.wounds.{region}.level: expected 1 to {most}, found {wound.level}"
    if "asked" in plain and not state.pending:
        yield "asked: no exchange of Steel is waiting for an answer"
    if "ending" in plain or not (state.pending or state.exchange):
        return
    if "asked" not in plain:
        yield "asked: it is missing, though an exchange is under way"
    elif (step := state.pending[-1]).kind not in QUESTIONS or not step.unit:
        yield f"steel.pending: its last step, `{step.kind}`, is no question to a fighter"
    elif (side := setup.sides[setup.side_of[setup.index_of[step.unit]]]) != plain["asked"]:
        yield f"asked: the question is for `{step.unit}`, whose side is {side} and not {plain['asked']}"
    elif step.kind != "again" and not (state.exchange and step.unit in state.exchange.footings):
        yield f"steel.exchange: `{step.unit}` is asked a question, but is in no exchange"


def _names_in(setup: Setup, state: SteelState) -> Iterator[tuple[str, Iterable[str | None], Any]]:
    """Each place that holds ids, those ids, and what they must be among."""
    content, units = setup.content, setup.index_of
    yield "fighters", state.fighters, units
    for name, fighter in state.fighters.items():
        yield f"fighters.{name}.wounds", fighter.wounds, content.body_regions
        yield f"fighters.{name}.bouts", fighter.bouts, units
        yield f"fighters.{name}.habit", (fighter.habit.attack, fighter.habit.defence), content.manoeuvres
        for foe, bout in fighter.bouts.items():
            yield f"fighters.{name}.bouts.{foe}.repeats", bout.repeats, content.manoeuvres
    for index, step in enumerate(state.pending):
        yield f"pending[{index}]", (step.unit, step.foe), units
    if exchange := state.exchange:
        yield "exchange.footings", exchange.footings, units
        for name, footing in exchange.footings.items():
            yield f"exchange.footings.{name}.foes", footing.foes, exchange.footings
            yield f"exchange.footings.{name}.hazard", (footing.hazard,), content.hazards
        for index, blow in enumerate(exchange.blows):
            yield f"exchange.blows[{index}]", (blow.attacker, blow.target), exchange.footings
            yield f"exchange.blows[{index}]", (blow.manoeuvre, blow.form), content.manoeuvres
            yield f"exchange.blows[{index}].weapon", (blow.weapon,), content.steel_weapons
