"""What events are made of: the header, and the types of their fields.

The marks inside `Annotated` mean nothing to a type checker. The fog and the check of a save read them.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict, get_args


@dataclass(frozen=True)
class IdOf:
    """Marks the id of one of the scenario's `sides`, `units` or `camps`, or an id from a section of the content."""

    section: str


@dataclass(frozen=True)
class ItemCount:
    """Marks a list that has this many items, or with `or_more` at least as many."""

    items: int
    or_more: bool = False


@dataclass(frozen=True)
class Secret:
    """Marks a field that only witnesses learn. The rest of its event reaches every side.

    The other sides find the field null, or missing if it is `NotRequired`. The log always has it.
    """

    in_log: object = None  # its type there, if that is narrower


def is_secret(hint: object) -> bool:
    """Whether a field of this type is marked `Secret`."""
    return isinstance(hint, Secret) or any(map(is_secret, get_args(hint)))


SideId: TypeAlias = Annotated[str, IdOf("sides")]
UnitId: TypeAlias = Annotated[str, IdOf("units")]
SkillId: TypeAlias = Annotated[str, IdOf("skills")]
XYZ: TypeAlias = Annotated[list[float], ItemCount(3)]  # z is at the feet
XY: TypeAlias = Annotated[list[float], ItemCount(2, or_more=True)]


class EventHeader(TypedDict, total=False):
    """The log fills these in: a writer leaves them out, and a reader always finds them."""

    seq: int  # its number in the battle, from 0
    tick: int  # the clock since the activation began
    seen_by: list[SideId]


FromTo = TypedDict("FromTo", {"from": XYZ, "to": XYZ})  # `from` is a keyword, so no class can declare it


FurtherSlot = Literal["second", "third", "fourth"]  # which ranged weapon, if not the main one (B46)


class MayBeProne(TypedDict):
    """Part of an event that gives a soldier's stance."""

    prone: NotRequired[bool]  # only if it is true, and then so is `crouched`


def if_prone(prone: bool) -> MayBeProne:
    return {"prone": True} if prone else {}
