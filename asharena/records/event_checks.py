"""Whether stored events fit their types in `sim.events`, and name only what their battle has."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, is_typeddict

from pydantic import ValidationError
from pydantic_core import CoreSchema, SchemaValidator, core_schema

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
from sim.events import EVENT_TYPES, Event
from sim.events.parts import IdOf, ItemCount, Secret, is_secret
from sim.specs.content import Content
from sim.specs.scenario import Scenario

_SCALARS = {
    bool: FLAG,
    int: whole(-(2**63), 2**63),
    float: number(-1e12, 1e12),
    str: TEXT,
    Any: core_schema.any_schema(),
}


def first_damaged_event(events: Sequence[Event], content: Content, scenario: Scenario) -> str | None:
    """The place and the cause. `content` is as tuning has left it."""
    units = [soldier.id for _, soldier in scenario.roster()]
    in_scenario = {"sides": list(scenario.sides), "units": units, "camps": list(scenario.camps)}

    def id_of(section: str) -> CoreSchema:
        ids = in_scenario[section] if section in in_scenario else getattr(content, section)
        return one_of(ids, f"an id from {section}")

    validators = {kind: SchemaValidator(_schema(each, id_of)) for kind, each in EVENT_TYPES.items()}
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


def _schema(hint: Any, id_of: Callable[[str], CoreSchema]) -> CoreSchema:
    """The schema of the values that a log may hold under a type."""
    if hint in _SCALARS:
        return _SCALARS[hint]
    if is_typeddict(hint):
        schemas = {name: _schema(each, id_of) for name, each in hint.__annotations__.items()}
        optional = {name for name, each in hint.__annotations__.items() if _may_be_missing(each)}
        return fields({name: each for name, each in schemas.items() if name not in optional}, schemas, closed=False)
    origin, (first, *rest) = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _marked_schema(first, rest[0], id_of)
    if origin is Literal:
        return one_of([first, *rest])
    if origin is dict:
        return table(_schema(first, id_of), _schema(rest[0], id_of))
    inner = _schema(first, id_of)
    return inner if origin is NotRequired else list_of(inner) if origin is list else or_null(inner)


def _marked_schema(hint: Any, mark: IdOf | ItemCount | Secret, id_of: Callable[[str], CoreSchema]) -> CoreSchema:
    if isinstance(mark, IdOf):
        return id_of(mark.section)
    if isinstance(mark, Secret):
        return _schema(mark.in_log or hint, id_of)
    item = _schema(get_args(hint)[0], id_of)
    return list_of(item, mark.items) if mark.or_more else tuple_of(*[item] * mark.items)


def _may_be_missing(hint: Any) -> bool:
    return get_origin(hint) is NotRequired and not is_secret(hint)
