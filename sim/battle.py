"""A battle, which takes commands and returns events."""

import copy
import importlib
from typing import Self

from sim.battlefield import plain
from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board, Seams
from sim.battlefield.scheme import SchemeFacts
from sim.battlefield.setup import Setup, SetupError, setup_of
from sim.combat_models.health.model import Health
from sim.combat_models.steel.model import SteelCombat
from sim.commands import Command, Tune
from sim.core.hashing import Plain, state_hash
from sim.core.log import Events, Log, Mark
from sim.events import Event
from sim.events.progress import EndEvent
from sim.rules import referee
from sim.rules.live_tuning import retuned
from sim.rules.objectives import winners_of
from sim.space.layout import Layout
from sim.specs.content import Content
from sim.specs.limits import MAX_SEED
from sim.specs.ruleset import Ruleset
from sim.specs.scenario import Scenario
from sim.specs.schemes import SCHEME_MODULES
from sim.view import View

_COMBAT_MODELS = {"blitz": Health, "steel": SteelCombat}  # by `melee.model`


def seams_of(setup: Setup) -> Seams:
    """The turn scheme and the combat model that the setup's rules name."""
    name, sides = setup.ruleset.turn.scheme, len(setup.sides)
    scheme = importlib.import_module(SCHEME_MODULES[name]).SCHEME
    if sides not in (allowed := scheme.facts.sides):
        raise SetupError(f"the turn scheme `{name}` takes {allowed[0]} to {allowed[-1]} sides, not {sides}")
    return Seams(scheme, _COMBAT_MODELS[setup.ruleset.melee.model])


class Battle:
    """A `Game` on a battlefield, under any turn scheme and combat model (B5)."""

    def __init__(self, content: Content, scenario_id: str, seed: int = 0) -> None:
        if not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
            raise SetupError(f"expected a seed from 0 to {MAX_SEED}, found {seed!r}")
        setup = setup_of(content, scenario_id)
        self._board = Board(setup, seams_of(setup), setup.blank_state(), int(seed))
        start = self._board.log.mark()
        referee.begin(self._board)
        self.opening = self._events_since(start)

    @classmethod
    def from_plain(cls, content: Content, scenario_id: str, seed: int, state: Plain) -> Self:
        """The battle that `to_plain` described. Raises SetupError if the two do not fit."""
        setup = setup_of(content, scenario_id)
        try:
            return cls._around(plain.from_plain(setup, seams_of(setup), seed, state))
        except ValueError as fault:
            raise SetupError(f"the state does not fit the scenario `{scenario_id}`: {fault}") from None

    @classmethod
    def imagined(cls, view: View, seed: int) -> Self:
        """A battle in which what a side believes is all there is, for trying commands out."""
        return cls._around(view.board.copy(seed))

    @classmethod
    def _around(cls, board: Board) -> Self:
        battle = cls.__new__(cls)
        battle._board = board
        battle._first_decider = min(referee.deciders(board))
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
    def facts(self) -> SchemeFacts:
        return self._board.scheme.facts

    @property
    def deciders(self) -> frozenset[str]:
        return frozenset(self._board.setup.sides[side] for side in referee.deciders(self._board))

    @property
    def deciding(self) -> str:
        """The side that must give the next command; of several, the first."""
        return self._board.setup.sides[self._first_decider]

    @property
    def over(self) -> bool:
        return self._board.state.ending is not None

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self._board.setup.sides[side] for side in winners_of(self._board))

    @property
    def winner(self) -> str | None:
        """The first of the winners."""
        return next(iter(self.winners), None)

    def apply(self, command: Command, side: str | None = None) -> Events:
        """Carry out a command. Raises IllegalCommand, and changes nothing, if it is forbidden."""
        if type(command) is Tune:
            self._board = retuned(self._board, command)
            return self._events_since((0, 0))
        start = self._board.log.mark()
        referee.apply(self._board, self._index_of(side), command)
        return self._events_since(start)

    def why_not(self, command: Command, side: str | None = None) -> str | None:
        """Why the command is forbidden now, or None if it is not."""
        return referee.why_not(self._board, self._index_of(side), command)

    def is_checkpoint(self, command: Command) -> bool:
        return self._board.scheme.is_checkpoint(command)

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

    def to_plain(self) -> Plain:
        """The state as data that JSON can hold."""
        return {**plain.to_plain(self._board), "next_seq": self._board.log.next_seq}

    def state_hash(self) -> str:
        return state_hash(plain.to_plain(self._board))

    def closing_event(self) -> Event:
        """The `end` event for a log that stops before the battle is over."""
        battle = self.copy()
        start = battle._board.log.mark()
        battle._note_end()
        return battle._board.log.since(start)[0]

    def _index_of(self, side: str | None) -> int:
        return self._first_decider if side is None else self._board.setup.find_side(side)

    def _events_since(self, start: Mark) -> Events:
        """Call after any change to the board."""
        if self._board.state.ending:
            self._note_end()
        self._first_decider = min(referee.deciders(self._board))
        return self._board.log.since(start)

    def _note_end(self) -> None:
        reason = self._board.state.ending
        end: EndEvent = {"event": "end", "winner": self.winner, "reason": reason, "state_hash": self.state_hash()}
        if len(self.sides) > 2:
            end["winners"] = list(self.winners)
        tell_all(self._board, end)
