"""Whether plain values are a state that a battle can be in. Kernels check nothing, so this is their only guard."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import chain
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import CoreSchema, SchemaValidator

from sim.battlefield.setup import Setup
from sim.combat.steel.questions import QUESTIONS
from sim.combat.steel.state import SteelState
from sim.core.rows import UNLIMITED, Row
from sim.core.schemas import FLAG, fields, first_complaint, list_of, number, one_of, or_null, table, tuple_of, whole
from sim.core.state_rows import Activation, Gait, Overwatch, Pair, Presence, Unit
from sim.sight.body import POINTS
from sim.specs.measures import MILLI
from sim.specs.scenario import Objective

Plain = dict[str, Any]

ENUM_FIELDS: dict[str, type[IntEnum]] = {"presence": Presence, "overwatch": Overwatch, "gait": Gait}
UNIT_FIELDS = ("mover", "locked_on", "attacking", "overwatch_target")

# A row's field is bounded by its type, with room to count on. These are bounded further.
_LARGEST = {"i1": 127, "i2": 32_767, "i4": UNLIMITED, "i8": 2**40}
_COUNTS = ("loaded", "ammo", "throws", "activations", "number", "tick")
_DISTANCES = ("allowance", "walked", "reserved")
_COUNT = whole(0, UNLIMITED)
_COORDINATE = number(-1e6, 1e6)
_ENDINGS = (*get_args(Objective.model_fields["kind"].annotation), "phase_limit", "concede")


def first_fault(setup: Setup, plain: Any) -> str | None:
    """The place and the cause of the first thing that is wrong, such as `asked: ...`."""
    try:
        _validator(setup).validate_python(plain)
    except ValidationError as error:
        return first_complaint(error)
    try:
        fray = SteelState.from_plain(plain["steel"]) if setup.book else None
    except ValidationError as error:
        return first_complaint(error, "steel")
    return next(chain(_impossibilities(setup, plain), _steel_faults(setup, plain, fray) if fray else ()), None)


@lru_cache(maxsize=8)
def _validator(setup: Setup) -> SchemaValidator:
    content, layout = setup.content, setup.space.layout
    side, unit = one_of(setup.sides), one_of(setup.ids, "a unit of the scenario")
    skill = one_of(content.skills, "a skill of the content")
    x, y = (whole(0, round(length * MILLI)) for length in layout.size)
    bounds = {"x": x, "y": y, "anchor_x": x, "anchor_y": y, "point": whole(-1, POINTS - 1)}
    bounds |= dict.fromkeys(_COUNTS, _COUNT) | dict.fromkeys(UNIT_FIELDS, unit)
    bounds |= dict.fromkeys(_DISTANCES, whole(0, _LARGEST["i8"]))
    bounds |= {name: one_of(member.name.lower() for member in kind) for name, kind in ENUM_FIELDS.items()}
    soldier = _row(Unit, bounds) | {
        "watching": table(unit, fields({}, _row(Pair, bounds))),
        "statuses": list_of(tuple_of(one_of(content.statuses, "a status of the content"), whole(-1, UNLIMITED))),
        "traits": list_of(one_of(content.traits, "a trait of the content")),
        "skill_cooldowns": list_of(tuple_of(skill, _COUNT)),
    }
    waypoint = tuple_of(*[whole(-_LARGEST["i8"], _LARGEST["i8"])] * 2)
    gait = one_of(gait.name.lower() for gait in Gait if gait)
    cloud = {"x": _COORDINATE, "y": _COORDINATE, "z": _COORDINATE, "radius": number(0, 1e6), "phases": _COUNT}
    camp = fields({"owner": side}, {"phases": _COUNT, "retaken": FLAG})
    casualty = {"unit": unit, "fate": one_of(("downed", "rescued", "perished")), "until": _COUNT}
    required = {
        "phase": whole(1, UNLIMITED),
        "active": side,
        "sides": list_of(fields({"id": side}, {"command_points": _COUNT})),
        "units": list_of(fields({"id": unit}, soldier)),
        **({"steel": fields({}, {}, closed=False)} if setup.book else {}),
    }
    optional = {
        "activation": fields({}, _row(Activation, bounds)),
        "last_mover": unit,
        "route": or_null(fields({"points": list_of(waypoint), "gait": gait}, {"through": FLAG})),
        "reserved_skill": skill,
        "camps": table(one_of(setup.scenario.camps, "a camp of the scenario"), camp),
        "fired_triggers": list_of(whole(0, len(setup.scenario.triggers) - 1)),
        "smoke": list_of(fields(cloud, {})),
        "broken": list_of(whole(0, len(layout.solids) - 1)),
        "casualties": list_of(fields(casualty, {})),
        "asked": side,
        "ending": one_of(_ENDINGS),
        "winner": side,
        "next_seq": _COUNT,
    }
    return SchemaValidator(fields(required, optional))


def _row(kind: type[Row], bounds: dict[str, CoreSchema]) -> dict[str, CoreSchema]:
    by_type = {"b1": FLAG, "f8": number(-360, 360)} | {code: whole(-most, most) for code, most in _LARGEST.items()}
    return {name: bounds.get(name) or by_type[kind.dtype[name].str[1:]] for name in kind.names}


def _impossibilities(setup: Setup, plain: Plain) -> Iterator[str]:
    yield from _each_once("sides", [side["id"] for side in plain["sides"]], setup.sides)
    yield from _each_once("units", [unit["id"] for unit in plain["units"]], setup.ids)
    presence = {unit["id"]: unit.get("presence") for unit in plain["units"]}
    mover = plain.get("activation", {}).get("mover")
    if mover and setup.sides[setup.side_of[setup.index_of[mover]]] != plain["active"]:
        yield f"activation.mover: `{mover}` is not on the active side, {plain['active']}"
    if mover and presence[mover] != "field" and not {"asked", "ending"} & plain.keys():
        yield f"activation.mover: `{mover}` is not on the field"
    if plain.get("route") and not mover:
        yield "route: there is no mover to follow it"
    if "winner" in plain and "ending" not in plain:
        yield "winner: the battle has no `ending`"
    if "asked" in plain and not plain.get("steel", {}).get("pending"):
        yield "asked: no exchange of Steel is waiting for an answer"
    for index, casualty in enumerate(plain.get("casualties", ())):
        if presence[casualty["unit"]] != "fallen":
            yield f"casualties[{index}]: `{casualty['unit']}` has not fallen"
        if not setup.side_specs[setup.side_of[setup.index_of[casualty["unit"]]]].rescue:
            yield f"casualties[{index}]: the side of `{casualty['unit']}` has no `rescue`"


def _each_once(place: str, found: Iterable[str], wanted: Iterable[str]) -> Iterator[str]:
    counts = Counter(found)
    for name in wanted:
        if counts[name] != 1:
            yield f"{place}: `{name}` is {'there more than once' if counts[name] else 'missing'}"


def _steel_faults(setup: Setup, plain: Plain, fray: SteelState) -> Iterator[str]:
    yield from _each_once("steel.fighters", list(fray.fighters), setup.ids)
    for place, names, known in _steel_names(setup, fray):
        yield from (f"steel.{place}: there is no `{name}`" for name in names if name and name not in known)
    for name, fighter in fray.fighters.items():
        if not 0 <= fighter.pool <= UNLIMITED:
            yield f"steel.fighters.{name}.pool: expected 0 or more dice, found {fighter.pool}"
        for region, wound in fighter.wounds.items():
            if not 1 <= wound.level <= (most := len(setup.content.body_regions[region].levels)):
                yield f"steel.fighters.{name}.wounds.{region}.level: expected 1 to {most}, found {wound.level}"
    if "ending" in plain or not (fray.pending or fray.exchange):
        return
    if "asked" not in plain:
        yield "asked: it is missing, though an exchange is under way"
    elif (step := fray.pending[-1]).kind not in QUESTIONS or not step.unit:
        yield f"steel.pending: its last step, `{step.kind}`, is no question to a fighter"
    elif (side := setup.sides[setup.side_of[setup.index_of[step.unit]]]) != plain["asked"]:
        yield f"asked: the question is for `{step.unit}`, whose side is {side} and not {plain['asked']}"
    elif step.kind != "again" and not (fray.exchange and step.unit in fray.exchange.footings):
        yield f"steel.exchange: `{step.unit}` is asked a question, but is in no exchange"


def _steel_names(setup: Setup, fray: SteelState) -> Iterator[tuple[str, Iterable[str | None], Any]]:
    """Each place that holds ids, those ids, and what they must be among."""
    content, units = setup.content, setup.index_of
    yield "fighters", fray.fighters, units
    for name, fighter in fray.fighters.items():
        yield f"fighters.{name}.wounds", fighter.wounds, content.body_regions
        yield f"fighters.{name}.bouts", fighter.bouts, units
        yield f"fighters.{name}.habit", (fighter.habit.attack, fighter.habit.defence), content.manoeuvres
        for foe, bout in fighter.bouts.items():
            yield f"fighters.{name}.bouts.{foe}.repeats", bout.repeats, content.manoeuvres
    for index, step in enumerate(fray.pending):
        yield f"pending[{index}]", (step.unit, step.foe), units
    if exchange := fray.exchange:
        yield "exchange.footings", exchange.footings, units
        for name, footing in exchange.footings.items():
            yield f"exchange.footings.{name}.foes", footing.foes, exchange.footings
            yield f"exchange.footings.{name}.hazard", (footing.hazard,), content.hazards
        for index, blow in enumerate(exchange.blows):
            yield f"exchange.blows[{index}]", (blow.attacker, blow.target), exchange.footings
            yield f"exchange.blows[{index}]", (blow.manoeuvre, blow.form), content.manoeuvres
            yield f"exchange.blows[{index}].weapon", (blow.weapon,), content.steel_weapons
