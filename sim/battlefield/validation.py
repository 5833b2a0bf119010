"""Whether plain values are a state that a battle can be in. Kernels check nothing, so this is their only guard."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import CoreSchema, SchemaValidator

from sim.battlefield.board import Board, Seams
from sim.battlefield.plain_traps import traps_schema
from sim.battlefield.setup import Setup
from sim.core.hashing import Plain
from sim.core.rows import NOBODY, UNLIMITED, Row
from sim.core.schemas import FLAG, fields, first_complaint, list_of, number, one_of, or_null, table, tuple_of, whole
from sim.core.state_rows import Activation, Climb, Gait, Knowledge, Overwatch, Pair, Presence, Unit
from sim.sight.body import POINTS
from sim.specs.measures import MILLI
from sim.specs.scenario import Objective

ENUM_FIELDS: dict[str, type[IntEnum]] = {"presence": Presence, "overwatch": Overwatch, "gait": Gait, "climb": Climb}
UNIT_FIELDS = ("mover", "locked_on", "attacking", "overwatch_target")

# A row's field is bounded by its type, with room to count on. These are bounded further.
_LARGEST = {"i1": 127, "i2": 32_767, "i4": UNLIMITED, "i8": 2**40}
_COUNTS: tuple[str, ...] = ("loaded", "ammo", "throws", "activations", "number", "tick", "climb_tick", "climb_ticks")
_COUNTS += tuple(name for name in Unit.names if name.endswith(("_loaded", "_ammo")))
_DISTANCES = ("allowance", "walked", "reserved")
COUNT = whole(0, UNLIMITED)
_COORDINATE = number(-1e6, 1e6)
_ENDINGS = (*get_args(Objective.model_fields["kind"].annotation), "phase_limit", "concede")


def validate(setup: Setup, seams: Seams, plain: Any) -> None:
    """Raises ValueError with the place and the cause of the first thing that is wrong, such as `route: ...`."""
    try:
        _validator(setup, seams).validate_python(plain)
    except ValidationError as error:
        raise ValueError(first_complaint(error)) from None
    for fault in _impossibilities(setup, plain):
        raise ValueError(fault)


def check_mover(board: Board) -> None:
    """A mover who has fallen stays the mover only while a question is pending, or if that ended the battle."""
    ongoing = board.combat.asked() is None and not board.state.ending
    if board.mover != NOBODY and not board.is_on_field(board.mover) and ongoing:
        raise ValueError(f"activation.mover: `{board.setup.ids[board.mover]}` is not on the field")


@lru_cache(maxsize=8)
def _validator(setup: Setup, seams: Seams) -> SchemaValidator:
    blank = Board(setup, seams, setup.blank_state(), seed=0)
    content, layout = setup.content, setup.space.layout
    side, unit = one_of(setup.sides), one_of(setup.ids, "a unit of the scenario")
    skill = one_of(content.skills, "a skill of the content")
    x, y = (whole(0, round(length * MILLI)) for length in layout.size)
    bounds = {"x": x, "y": y, "anchor_x": x, "anchor_y": y, "point": whole(-1, POINTS - 1)}
    bounds |= {"from_x": x, "from_y": y, "to_x": x, "to_y": y}
    bounds |= dict.fromkeys(_COUNTS, COUNT) | dict.fromkeys(UNIT_FIELDS, unit)
    bounds |= dict.fromkeys(_DISTANCES, whole(0, _LARGEST["i8"]))
    bounds |= {name: one_of(member.name.lower() for member in kind) for name, kind in ENUM_FIELDS.items()}
    soldier = _row(Unit, bounds) | {
        "watching": table(unit, fields({}, _row(Pair, bounds))),
        "statuses": list_of(tuple_of(one_of(content.statuses, "a status of the content"), whole(-1, UNLIMITED))),
        "traits": list_of(one_of(content.traits, "a trait of the content")),
        "skill_cooldowns": list_of(tuple_of(skill, COUNT)),
    }
    knowledge = _row(Knowledge, bounds)
    soldier |= {"known_to": table(side, fields({}, knowledge))} if len(setup.teams.sides) > 2 else knowledge
    waypoint = list_of(whole(-_LARGEST["i8"], _LARGEST["i8"]))
    gait = one_of(gait.name.lower() for gait in Gait if gait > Gait.CRAWL)
    cloud = {"x": _COORDINATE, "y": _COORDINATE, "z": _COORDINATE, "radius": number(0, 1e6), "phases": COUNT}
    camp = fields({"owner": side}, {"phases": COUNT, "retaken": FLAG})
    casualty = {"unit": unit, "fate": one_of(("downed", "rescued", "perished")), "until": COUNT}
    sky = {
        "light": or_null(one_of(content.lights, "a light of the content")),
        "weather": or_null(one_of(content.weathers, "a weather of the content")),
    }
    required = {
        "phase": whole(1, UNLIMITED),
        "active": side,
        "units": list_of(fields({"id": unit}, soldier)),
    }
    optional = {
        "activation": fields({}, _row(Activation, bounds)),
        "route": or_null(fields({"points": list_of(waypoint), "gait": gait}, {"through": FLAG, "reverse": FLAG})),
        "reserved_skill": skill,
        "camps": table(one_of(setup.scenario.camps, "a camp of the scenario"), camp),
        "fired_triggers": list_of(whole(0, len(setup.scenario.triggers) - 1)),
        "cues_met": list_of(tuple_of(whole(0, len(setup.scenario.triggers) - 1), COUNT)),
        "traps": traps_schema(setup),
        "smoke": list_of(fields(cloud, {})),
        "sky": fields(sky, {}),
        "broken": list_of(whole(0, len(layout.solids) - 1)),
        "casualties": list_of(fields(casualty, {})),
        "conceded": list_of(side),
        "ending": one_of(_ENDINGS),
        "winner": side,
        "next_seq": COUNT,
    }
    return SchemaValidator(fields(required, optional | blank.scheme.plain_schema() | blank.combat.plain_schema()))


def _row(kind: type[Row], bounds: dict[str, CoreSchema]) -> dict[str, CoreSchema]:
    by_type = {"b1": FLAG, "f8": number(-360, 360)} | {code: whole(-most, most) for code, most in _LARGEST.items()}
    return {name: bounds.get(name) or by_type[kind.dtype[name].str[1:]] for name in kind.names if name != "body"}


def _impossibilities(setup: Setup, plain: Plain) -> Iterator[str]:
    yield from each_once("units", [unit["id"] for unit in plain["units"]], setup.ids)
    presence = {unit["id"]: unit.get("presence") for unit in plain["units"]}
    mover = plain.get("activation", {}).get("mover")
    if plain.get("route") and not mover:
        yield "route: there is no mover to follow it"
    for index, unit in enumerate(plain["units"]):
        if unit.get("prone") and (unit.get("shield_raised") or not unit.get("crouched")):
            yield f"units[{index}].prone: one who is prone is `crouched` too, and has no shield raised"
    points, (width, length) = (plain.get("route") or {}).get("points", ()), setup.space.layout.size
    for index, point in enumerate(points):
        if len(point) not in (2, 4) or len(point) != len(points[0]):
            yield f"route.points[{index}]: expected {4 if len(points[0]) == 4 else 2} numbers"
        elif len(point) == 4 and not 0 <= point[3] < len(Climb):
            yield f"route.points[{index}][3]: expected a climb from 0 to {len(Climb) - 1}"
        elif len(point) == 4 and not (0 <= point[0] <= width * MILLI and 0 <= point[1] <= length * MILLI):
            yield f"route.points[{index}]: it is off the map"
    activation = plain.get("activation", {})
    if activation.get("climb", "none") != "none":
        if not mover:
            yield "activation.climb: there is no mover to make it"
        if activation.get("climb_tick", 0) >= activation.get("climb_ticks", 0):
            yield "activation.climb_tick: expected less than `climb_ticks`"
    if "winner" in plain and "ending" not in plain:
        yield "winner: the battle has no `ending`"
    for index, casualty in enumerate(plain.get("casualties", ())):
        if presence[casualty["unit"]] != "fallen":
            yield f"casualties[{index}]: `{casualty['unit']}` has not fallen"
        if not setup.side_specs[setup.side_of[setup.index_of[casualty["unit"]]]].rescue:
            yield f"casualties[{index}]: the side of `{casualty['unit']}` has no `rescue`"


def each_once(place: str, found: Iterable[str], wanted: Iterable[str]) -> Iterator[str]:
    counts = Counter(found)
    for name in wanted:
        if counts[name] != 1:
            yield f"{place}: `{name}` is {'there more than once' if counts[name] else 'missing'}"
