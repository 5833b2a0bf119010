"""The seam for turn schemes: who decides when, which commands they may give, and what those cost."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

from pydantic_core import CoreSchema

from sim.commands import Command
from sim.core.hashing import Plain

# A command is checked first, which changes nothing. The check returns the deed that carries it out.
Deed = Callable[[], None]


class SchemeFacts(NamedTuple):
    sides: range  # how many may play
    forecast: bool  # whether the risk of a command can be told beforehand
    undo: bool  # whether a move that drew nothing may be taken back


class Scheme(ABC):
    """Each board makes its own. It keeps its state in the board's `state.turn`, which is what gets copied."""

    facts: ClassVar[SchemeFacts]

    @abstractmethod
    def begin(self) -> None:
        """Make the scheme's state, and start play. The units already stand on the field."""

    @abstractmethod
    def deciders(self) -> frozenset[int]:
        """The sides that owe a command."""

    @abstractmethod
    def check(self, side: int, command: Command) -> Deed:
        """Return what carries out a decider's command, or raise IllegalCommand."""

    @abstractmethod
    def follow_up(self) -> None:
        """Go on to the next decision. Called after `begin`, and after each deed that leaves no question pending."""

    @abstractmethod
    def is_checkpoint(self, command: Command) -> bool:
        """Whether the command begins a turn, so that a recording should keep the state from just before it."""

    @abstractmethod
    def conceal(self, side: int, unknown: list[int]) -> None:
        """Erase what the side's team may not know of the scheme's state. It does not know the `unknown` units."""

    @abstractmethod
    def to_plain(self) -> Plain:
        """The scheme's state, under keys of its own. Values at their defaults are left out."""

    @abstractmethod
    def plain_schema(self) -> dict[str, CoreSchema]:
        """What each of those keys may hold."""

    @abstractmethod
    def load(self, plain: Plain) -> None:
        """Take the state from values that fit the schema. Raises ValueError, with the place, if it is impossible."""
