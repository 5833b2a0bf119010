"""What any game offers to recordings, replays and the lab: commands go in, and events come out."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

from sim.commands import Command
from sim.core.hashing import Plain


class Game(Protocol):
    """The same content, seed and commands always give the same game. Where a `side` is left out, it is `deciding`."""

    @property
    def opening(self) -> Sequence[Any]:
        """The events that come before the first command."""

    @property
    def sides(self) -> list[str]: ...

    @property
    def deciders(self) -> frozenset[str]:
        """The sides that owe a command."""

    @property
    def deciding(self) -> str:
        """The first of them."""

    @property
    def over(self) -> bool: ...

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty for a draw, and until the game is over."""

    def why_not(self, command: Command, side: str | None = None) -> str | None:
        """Why the command is forbidden now, or None if it is not."""

    def apply(self, command: Command, side: str | None = None) -> Sequence[Any]:
        """Returns the events that follow. Raises IllegalCommand, and changes nothing, if it is forbidden."""

    def is_checkpoint(self, command: Command) -> bool:
        """Whether a recording should keep the state from just before this command."""

    def view(self, side: str) -> Any:
        """All that a side may know at this moment."""

    def copy(self) -> Self:
        """A separate game from here on, without the past events."""

    def to_plain(self) -> Plain:
        """The state as data that JSON can hold."""

    def state_hash(self) -> str: ...
