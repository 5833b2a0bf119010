"""A setup, a state and a log, held together in the form that the kernels take."""

import copy
import difflib
from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any

from sim.battlefield.setup import Setup
from sim.combat.steel.context import SteelContext
from sim.commands import IllegalCommand
from sim.core.dice import Dice, dice_key
from sim.core.kernel_log import BOTH_SIDES
from sim.core.log import Log
from sim.core.rows import NOBODY, Rows
from sim.core.state import State
from sim.core.state_rows import Presence
from sim.core.tables import Profile, Reading, ShotOdds, Table
from sim.specs.measures import MILLI

_FIELD = Presence.FIELD.value


class Board:
    """The turn logic works on a board: the battle's own, or one that holds what a side believes."""

    # Asked thousands of times a battle, so without a Python call.
    mover: Any = property(attrgetter("activation.mover"))
    tick: Any = property(attrgetter("activation.tick"))

    def __init__(
        self, setup: Setup, state: State, seed: int, first_seq: int = 0, profiles: Rows[Profile] | None = None
    ) -> None:
        """`profiles` saves folding them again, if they are known to fit the state."""
        self.setup = setup
        self.ruleset = setup.ruleset
        self.state = state
        self.seed = seed
        self.log = Log(setup.names, first_seq)
        self.profile_rows = (setup.profiles if profiles is None else profiles).copy()
        # The same memory as Python reads it, a row at a time: `board.units[3].health`.
        self.units, self.profiles = self.state.units.as_list(), self.profile_rows.as_list()
        (self.activation,) = state.activations.as_list()
        self.region: tuple[object, Any] = (None, None)  # the last one drawn, and what it was drawn for
        self.shots_read = 0  # entries of the log whose hits Steel has turned into wounds
        self.asks = True  # whether an exchange may stop for a decision
        # A forecast's stand-ins for chance: what decides each volley, and the ring that rolls Steel's dice.
        self.decide_volley: Callable[[int, Any], Any] | None = None
        self.steel: SteelContext | None = None
        self._table: Table | None = None
        self._facts: Table | None = None
        self._occasion: tuple[int, ...] = ()
        if profiles is None:
            for unit in state.statuses.keys() | state.traits.keys():
                self.refold(unit)
        self.restage()

    def __getstate__(self) -> tuple[Any, ...]:
        """Only what the rest is made from: the other attributes are views of this memory, and would come apart."""
        return self.setup, self.state, self.seed, self.log, self.shots_read, self.asks

    def __setstate__(self, kept: tuple[Any, ...]) -> None:
        setup, state, seed, log, shots_read, asks = kept
        Board.__init__(self, setup, state.copy(), seed)  # rows that pickle has read may be read-only
        self.log, self.shots_read, self.asks = log, shots_read, asks

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        """The setup and its content never change, so copies share them."""
        memo |= {id(shared): shared for shared in (self.setup, self.setup.content)}
        twin = Board.__new__(Board)
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin

    def copy(self) -> "Board":
        """With an empty log, which numbers its events on from this one's."""
        return Board(self.setup, self.state.copy(), self.seed, self.log.next_seq, self.profile_rows)

    def become(self, other: "Board") -> None:
        """Turn into a copy of another board of this setup, but for its log and seed. It is quicker than making one."""
        self.state = other.state.copy(rows_of=self.state)
        for mine, theirs in zip(self._memory, other._memory, strict=True):
            mine[:] = theirs
        self.restage()

    @cached_property
    def _memory(self) -> list[memoryview]:
        return [
            rows.memory() for rows in (self.state.units, self.state.pairs, self.state.activations, self.profile_rows)
        ]

    @property
    def table(self) -> Table:
        """The kernels' arguments, with room in the log for one more tick or action."""
        if self.log.make_room() or self._table is None:
            old = self._table
            in_hand = (old.dice, old.readings, old.odds) if old else self.setup.new_hand()
            self._table = self._lay_table(*in_hand)
            self.shake_dice(self._occasion)
        return self._table

    @property
    def facts(self) -> Table:
        """The table for kernels that roll and log nothing, which is quicker to lay."""
        if self._facts is None:
            self._facts = self._lay_table(*self.setup.spare_hand)
        return self._facts

    def _lay_table(self, dice: Dice, readings: Rows[Reading], odds: ShotOdds) -> Table:
        setup, log = self.setup, self.log
        shared = (
            setup.rules,
            setup.gaits,
            self.profile_rows,
            self.state.units,
            self.state.pairs,
            self.activation,
        )
        return Table(*shared, dice, readings, odds, log.filled, log.entries, log.readings, log.odds)

    def shake_dice(self, occasion: tuple[int, ...] = ()) -> None:
        """Give the present activation its own luck, or one of several occasions that share a tick within a command."""
        self._occasion = occasion
        if self._table is not None:
            self._table.dice["key"] = dice_key(self.seed, self.activation.number, *occasion)

    def restage(self) -> None:
        """Take up a change in smoke or broken cover."""
        self.space, self.scene = self.setup.stage(self.state.broken, self.state.smoke)

    def refold(self, unit: int) -> None:
        """Take up a change in a unit's statuses or traits."""
        self.profiles[unit].assign(self.profile_with(unit))

    def profile_with(self, unit: int, thrown: str = "") -> Profile:
        statuses = (status for status, _ in self.state.statuses.get(unit, ()))
        return self.setup.profile(unit, statuses, self.state.traits.get(unit, ()), thrown)

    def note(self, event: str, **fields: Any) -> None:
        """Log an event that both sides see."""
        self.log.note(event, self.activation.tick, BOTH_SIDES, fields)

    def note_for(self, side: int, event: str, /, **fields: Any) -> None:
        self.log.note(event, self.activation.tick, 1 << side, fields)

    def note_about(self, unit: int, event: str, **fields: Any) -> None:
        """Log what a unit does, which the other side sees only if it knows the unit."""
        seen_by = BOTH_SIDES if self.units[unit].known else 1 << self.setup.side_of[unit]
        self.log.note(event, self.activation.tick, seen_by, {"unit": self.setup.ids[unit], **fields})

    def note_aimed(self, event: str, target: int, **fields: Any) -> None:
        """Log what the mover does to a target, if any, without giving away a friend whom the enemy does not know."""
        if self.is_hidden_friend(target):
            self.note_for(self.state.side, event, unit=self.id_of(self.mover), target=self.id_of(target), **fields)
        else:
            self.note_about(self.mover, event, target=self.id_of(target), **fields)

    def is_hidden_friend(self, unit: int) -> bool:
        """Whether the unit is on the active side, and unknown to the other."""
        return unit != NOBODY and self.setup.side_of[unit] == self.state.side and not self.units[unit].known

    def place_of(self, unit: int) -> tuple[float, float]:
        row = self.units[unit]
        return row.x / MILLI, row.y / MILLI

    def position_of(self, unit: int) -> list[float]:
        row = self.units[unit]
        return [row.x / MILLI, row.y / MILLI, row.z / MILLI]

    def radius_of(self, unit: int) -> float:
        return self.setup.outfits[unit].kind.radius

    def id_of(self, unit: int | None) -> str | None:
        return None if unit is None or unit == NOBODY else self.setup.ids[unit]

    def on_field(self, side: int | None = None) -> list[int]:
        rows = self.units
        units = range(len(rows)) if side is None else self.setup.members[side]
        return [unit for unit in units if rows[unit].presence == _FIELD]

    def places_on_field(self, side: int) -> dict[int, tuple[float, float]]:
        rows, units = self.units, self.setup.members[side]
        return {unit: (row.x / MILLI, row.y / MILLI) for unit in units if (row := rows[unit]).presence == _FIELD}

    def is_routed(self, side: int) -> bool:
        for unit in self.setup.members[side]:  # noqa: SIM110 (asked after every command, and `all` is slower)
            if self.units[unit].presence == _FIELD:
                return False
        return True

    def is_on_field(self, unit: int) -> bool:
        return self.units[unit].presence == _FIELD

    def known_to(self, side: int) -> list[int]:
        """The enemies that this side knows."""
        rows = self.units
        return [unit for unit in self.setup.members[1 - side] if rows[unit].known]

    def is_engaged(self, unit: int) -> bool:
        return any(self.state.pairs["engaged"][unit].tolist())

    def find(self, name: str) -> int:
        """The unit with this id, for a command."""
        if name not in self.setup.index_of:
            nearest = difflib.get_close_matches(name, self.setup.ids, n=1)
            raise IllegalCommand(f"there is no unit `{name}`" + (f"; did you mean `{nearest[0]}`?" if nearest else ""))
        return self.setup.index_of[name]

    def find_friend(self, name: str) -> int:
        unit = self.find(name)
        if self.setup.side_of[unit] != self.state.side:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not on the side whose phase it is")
        if not self.is_on_field(unit):
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not on the field")
        return unit

    def find_enemy(self, name: str) -> int:
        unit = self.find(name)
        if self.setup.side_of[unit] == self.state.side:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is a friend")
        if not self.units[unit].known:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not in sight")
        return unit
