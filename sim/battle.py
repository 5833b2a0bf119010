"""A battle, which takes commands and returns events."""

import copy
from typing import Any, Self

from sim.battlefield import plain
from sim.battlefield.board import Board
from sim.battlefield.setup import SetupError, setup_of
from sim.commands import Command, Tune
from sim.core.hashing import state_hash
from sim.core.log import Events, Log, Mark
from sim.core.state import State
from sim.events import Event
from sim.rules.live_tuning import retuned
from sim.schemes.blitz import scheme
from sim.space.layout import Layout
from sim.specs.base import MAX_SEED
from sim.specs.content import Content
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import Scenario
from sim.view import View


class Battle:
    """The same content, seed and commands always give the same battle (B5).

    `opening` holds the events that come before the first command.
    """

    def __init__(self, content: Content, scenario_id: str, seed: int = 0) -> None:
        if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
            raise SetupError(f"expected a seed from 0 to {MAX_SEED}, found {seed!r}")
        setup = setup_of(content, scenario_id)
        self._board = Board(setup, State.blank(len(setup.ids)), int(seed))
        start = self._board.log.mark()
        scheme.begin(self._board)
        self.opening = self._events_since(start)

    @classmethod
    def from_plain(cls, content: Content, scenario_id: str, seed: int, state: dict[str, Any]) -> Self:
        """The battle that `to_plain` described. Raises SetupError if the two do not fit."""
        setup = setup_of(content, scenario_id)
        return cls._around(Board(setup, plain.from_plain(setup, state), seed, state.get("next_seq", 0)))

    @classmethod
    def imagined(cls, view: View, seed: int) -> Self:
        """A battle in which what a side believes is all there is, for trying commands out."""
        return cls._around(Board(view.board.setup, view.board.state.copy(), seed))

    @classmethod
    def _around(cls, board: Board) -> Self:
        battle = cls.__new__(cls)
        battle._board = board
        battle.opening = board.log.since(board.log.mark())
        return battle

    @property
    def content(self) -> Content:
        return self._board.setup.content

    @property
    def scenario_id(self) -> str:
        return self._board.setup.scenario_id

    @property
    def scenario(self) -> Scenario:
        return self._board.setup.scenario

    @property
    def ruleset(self) -> Ruleset:
        return self._board.ruleset

    @property
    def layout(self) -> Layout:
        return self._board.setup.space.layout

    @property
    def log(self) -> Log:
        """Every event so far, as rows to be summed. Only to be read."""
        return self._board.log

    @property
    def seed(self) -> int:
        return self._board.seed

    @property
    def sides(self) -> list[str]:
        return list(self._board.setup.sides)

    @property
    def deciding(self) -> str:
        """The side that must give the next command."""
        return self._board.setup.sides[self._board.state.deciding]

    @property
    def over(self) -> bool:
        return self._board.state.ending is not None

    @property
    def winner(self) -> str | None:
        winner = self._board.state.winner
        return None if winner is None else self._board.setup.sides[winner]

    def apply(self, command: Command) -> Events:
        """Carry out a command of the deciding side. Raises IllegalCommand, and changes nothing, if it is forbidden."""
        if type(command) is Tune:
            self._board = retuned(self._board, command)
            return self._events_since((0, 0))
        start = self._board.log.mark()
        scheme.apply(self._board, command)
        return self._events_since(start)

    def why_not(self, command: Command) -> str | None:
        """Why the command is forbidden now, or None if it is not."""
        return scheme.why_not(self._board, command)

    def view(self, side: str, *, recycle: View | None = None) -> View:
        """All that a side may know at this moment.

        `recycle` is an earlier view of this battle that will not be used again. Taking over its memory is quicker.
        """
        return View(self._board, self._board.setup.find_side(side), recycle)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def copy(self) -> Self:
        """A separate battle from here on. It is quicker than `copy.deepcopy`, as it leaves the past events out."""
        return self._around(self._board.copy())

    def to_plain(self) -> dict[str, Any]:
        """The state as data that JSON can hold."""
        return {**plain.to_plain(self._board.setup, self._board.state), "next_seq": self._board.log.next_seq}

    def state_hash(self) -> str:
        return state_hash(plain.to_plain(self._board.setup, self._board.state))

    def closing_event(self) -> Event:
        """The `end` event for a log that stops before the battle is over."""
        battle = self.copy()
        start = battle._board.log.mark()
        battle._note_end()
        return battle._board.log.since(start)[0]

    def _events_since(self, start: Mark) -> Events:
        if self._board.state.ending:
            self._note_end()
        return self._board.log.since(start)

    def _note_end(self) -> None:
        self._board.note("end", winner=self.winner, reason=self._board.state.ending, state_hash=self.state_hash())
