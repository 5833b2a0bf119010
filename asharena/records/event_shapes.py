"""Whether stored events have the fields that their readers count on."""

from collections.abc import Iterable, Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import CoreSchema, SchemaValidator

from asharena.records.record import Plain
from sim.core.schemas import (
    FLAG,
    TEXT,
    fields,
    first_complaint,
    list_of,
    number,
    one_of,
    or_null,
    table,
    tuple_of,
    whole,
)
from sim.specs.content import Content
from sim.specs.event_names import EVENT_FIELDS, WATCHER_FIELDS
from sim.specs.scenario import Scenario

_WHOLE, _NUMBER = whole(-(2**63), 2**63), number(-1e12, 1e12)
_POSITION = tuple_of(_NUMBER, _NUMBER, _NUMBER)
_OBJECT = fields({}, {}, closed=False)
# What a field holds goes by its name, wherever it stands.
_BY_NAME = {
    name: schema
    for schema, names in (
        (FLAG, "crouched shield_raised known spotted sustained opportunity hit critical on buy botch ask hold"),
        (_WHOLE, "seq tick health max_health loaded number command_points ticks damage health_lost until phases pool"),
        (_WHOLE, "rays mask count needed successes level target_number bonus extra drain shock pain blood_loss"),
        (_NUMBER, "facing allowance remaining stamina chance blast change radius distance exposure cover cooldown"),
        (TEXT, "cause speaker text state_hash action style kind question choice purpose result source mishap verdict"),
        (or_null(TEXT), "reason gait weapon role detail form aim"),
        (_POSITION, "position from to eye"),
        (or_null(list_of(_NUMBER, 2)), "at"),
        (list_of(_POSITION, 1), "path"),
        (list_of(_WHOLE), "solids"),
        (list_of(TEXT), "reasons forms"),
        (table(TEXT, _NUMBER), "modifiers costs terms"),
        (_OBJECT, "changes"),
    )
    for name in names.split()
}
_SPOTTING = ("unit", "known", "rays", "spotted", "facing", "aim")


def first_damaged_event(events: Sequence[Plain], content: Content, scenario: Scenario) -> str | None:
    """The place and the cause. `content` is as tuning has left it."""
    validators = {kind: SchemaValidator(schema) for kind, schema in _schemas(content, scenario).items()}
    any_event = SchemaValidator(fields({"event": one_of(validators, "a kind of event")}, {}, closed=False))
    for index, event in enumerate(events):
        try:
            any_event.validate_python(event)
            validators[event["event"]].validate_python(event)
        except ValidationError as error:
            return first_complaint(error, "events", index)
        if event["seq"] != index:
            return f"events[{index}].seq: expected {index}, found {event['seq']}"
    return None


def _schemas(content: Content, scenario: Scenario) -> dict[str, CoreSchema]:
    side, unit = one_of(scenario.sides), one_of((soldier.id for _, soldier in scenario.roster()), "a unit's id")

    def id_in(section: str) -> CoreSchema:
        return one_of(getattr(content, section), f"an id from {section}")

    named = _BY_NAME | dict.fromkeys(("side", "mover_side"), side) | dict.fromkeys(("unit", "mover"), unit)
    named |= dict.fromkeys(("target", "by", "paired_with", "blocker"), or_null(unit))
    named |= dict.fromkeys(("initiative", "close"), list_of(tuple_of(unit, unit)))
    named |= {"seen_by": list_of(side), "winner": or_null(side), "queue": list_of(unit), "pools": table(unit, _WHOLE)}
    named |= {"camp": one_of(scenario.camps, "a camp's id"), "skill": or_null(id_in("skills"))}
    named |= {"status": id_in("statuses"), "trait": id_in("traits"), "manoeuvre": id_in("manoeuvres")}
    named |= {"region": id_in("body_regions"), "wounds": table(id_in("body_regions"), _WHOLE)}
    exposure = [name for name in WATCHER_FIELDS if name not in _SPOTTING[2:]]
    fighter = fields({"pool": _WHOLE, "stance": TEXT, "foes": list_of(unit)}, {}, closed=False)
    own: dict[str, dict[str, CoreSchema]] = {
        "spot_test": {"watchers": list_of(_having(_SPOTTING, named | {"aim": _NUMBER}))},
        "exposure_test": {"watchers": list_of(_having(exposure, named))},
        "shot": {"unit": or_null(unit), "target": unit},
        "order": {"order": id_in("orders")},
        "overwatch": {"order": or_null(TEXT), "radius": or_null(_NUMBER)},
        "aggro": {"target": TEXT},
        "smoke": {"at": _POSITION},
        "smoke_cleared": {"at": _POSITION},
        "exchange": {"fighters": table(unit, fighter)},
        "colours": {"colours": table(unit, TEXT)},
        "declare": {"dice": _WHOLE},
        "roll": {"dice": list_of(_WHOLE)},
    }
    return {kind: _having((*names, "seen_by"), named | own.get(kind, {})) for kind, names in EVENT_FIELDS.items()}


def _having(names: Iterable[str], known: Mapping[str, CoreSchema]) -> CoreSchema:
    """Only a field whose kind is known here is required, so a field added to an event leaves old saves whole."""
    return fields({name: known[name] for name in names if name in known}, {}, closed=False)
