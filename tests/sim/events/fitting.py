"""Whether an event fits its type strictly: no key too many or too few, and no value of another type."""

from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, is_typeddict

from sim.events import EVENT_TYPES
from sim.events.parts import ItemCount

_SCALARS = {bool: (bool,), int: (int,), float: (int, float), str: (str,), type(None): (type(None),)}


def fits_its_type(event):
    return {"seq", "tick", "seen_by"} <= event.keys() and _fits(event, EVENT_TYPES[event["event"]])


def _fits(value, hint):
    if hint in _SCALARS or hint is Any:
        return hint is Any or type(value) in _SCALARS[hint]
    if is_typeddict(hint):
        hints = hint.__annotations__
        has_keys = type(value) is dict and hint.__required_keys__ <= value.keys() <= hints.keys()
        return has_keys and all(_fits(each, hints[name]) for name, each in value.items())
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in parts
    if origin is list:
        return type(value) is list and all(_fits(each, parts[0]) for each in value)
    if origin is dict:
        return type(value) is dict and all(_fits(key, parts[0]) and _fits(value[key], parts[1]) for key in value)
    if origin in (Annotated, NotRequired):
        return _fits(value, parts[0]) and _has_length(value, parts[-1])
    return any(_fits(value, each) for each in parts)


def _has_length(value, mark):
    return not isinstance(mark, ItemCount) or len(value) == mark.items or (mark.or_more and len(value) > mark.items)
