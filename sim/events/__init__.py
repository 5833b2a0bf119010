"""The events of a battle: plain dicts, with a type for each kind. docs/events.md is their manual.

`Event` is a tagged union, so testing `event["event"]` tells a type checker which fields there are.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast, get_args

from sim.events.blitz import BlitzEvent
from sim.events.fighting import FightingEvent
from sim.events.instructions import InstructionEvent
from sim.events.moving import MovingEvent
from sim.events.parts import is_secret
from sim.events.progress import ProgressEvent
from sim.events.seeing import ExposureReport, SeeingEvent, SpotReport
from sim.events.steel import SteelEvent

Event: TypeAlias = (
    ProgressEvent | MovingEvent | SeeingEvent | FightingEvent | InstructionEvent | BlitzEvent | SteelEvent
)
OneKind = TypeVar("OneKind", bound=Event)

_KINDS: dict[Any, str] = {each: get_args(each.__annotations__["event"])[0] for each in get_args(Event)}
EVENT_TYPES: dict[str, Any] = {kind: each for each, kind in _KINDS.items()}


def of_kind(events: Iterable[Event], kind: type[OneKind]) -> list[OneKind]:
    """The events of one kind, as in `of_kind(events, ShotEvent)`."""
    return [cast(OneKind, event) for event in events if event["event"] == _KINDS[kind]]


def public_part(event: Event) -> Event | None:
    """What reaches a side that did not witness the event: all but its `Secret` fields, or nothing if it has none."""
    if not (secrets := _secret_fields(event["event"])):
        return None
    kept = {name: value for name, value in event.items() if name not in (*secrets, "seen_by")}
    required = EVENT_TYPES[event["event"]].__required_keys__
    return cast(Event, kept | {name: None for name in secrets if name in required})


def field_names(kind: str) -> list[str]:
    """The fields by which content may pick out events of a kind: their own, and those of their `watchers`."""
    fields = EVENT_TYPES[kind].__annotations__
    of_watchers = {**SpotReport.__annotations__, **ExposureReport.__annotations__} if "watchers" in fields else {}
    return [name for name in fields | of_watchers if name not in ("event", "seen_by")]


@cache
def _secret_fields(kind: str) -> list[str]:
    return [name for name, hint in EVENT_TYPES[kind].__annotations__.items() if is_secret(hint)]
