"""A setup, a state and a log, held together in the form that the kernels take."""

import difflib
from typing import Any

import numpy as np

from sim.commands import IllegalCommand
from sim.dice import dice_key, new_dice
from sim.events import Log
from sim.journal import BOTH_SIDES
from sim.rows import NOBODY, Row, Rows, copy_rows, new_row, set_row
from sim.setup import Setup
from sim.specs.measures import MILLI
from sim.state import Presence, State
from sim.tables import ODDS, READING, Table
from sim.watch.body import NO_SMOKE
from sim.watch.casting import Scene

_FIELD = Presence.FIELD.value


class Board:
    """The turn logic works on a board: the battle's own, or one that holds what a side believes."""

    def __init__(self, setup: Setup, state: State, seed: int, first_seq: int = 0, profiles: Rows = None) -> None:
        """`profiles` saves folding them again, if they are known to fit the state."""
        self.setup = setup
        self.ruleset = setup.ruleset
        self.state = state
        self.seed = seed
        self.units = state.units
        self.pairs = state.pairs
        self.activation = state.activation
        self.log = Log(setup.names, first_seq)
        self.profiles = copy_rows(setup.profiles if profiles is None else profiles)
        # Reading a column is ten times as fast as reading a row's field.
        self._x, self._y, self._z = self.units["x"], self.units["y"], self.units["z"]
        self._presence, self._known = self.units["presence"], self.units["known"]
        self._mover, self._tick = state.activations["mover"], state.activations["tick"]
        self.region: tuple[object, Any] = (None, None)  # the last one drawn, and what it was drawn for
        self._table: Table | None = None
        self._facts: Table | None = None
        self._occasion: tuple[int, ...] = ()
        if profiles is None:
            for unit in state.statuses.keys() | state.traits.keys():
                self.refold(unit)
        self.restage()

    def copy(self) -> "Board":
        return Board(self.setup, self.state.copy(), self.seed, self.log.next_seq, self.profiles)

    @property
    def table(self) -> Table:
        """The kernels' arguments, with room in the log for one more tick or action."""
        if self.log.make_room() or self._table is None:
            log = self.log
            self._table = self.facts._replace(entry_log=log.entries, reading_log=log.readings, odds_log=log.odds)
            self.shake_dice(self._occasion)
        return self._table

    @property
    def facts(self) -> Table:
        """The table for kernels that roll and log nothing, which is quicker to lay."""
        if self._facts is None:
            setup, log = self.setup, self.log
            shared = (setup.rules, setup.gaits, self.profiles, self.units, self.pairs, self.activation, new_dice(0))
            in_hand = (np.zeros(len(self.units), READING), new_row(ODDS))
            self._facts = Table(*shared, *in_hand, log.filled, log.entries, log.readings, log.odds)
        return self._facts

    @property
    def mover(self) -> int:
        return self._mover.item(0)

    @property
    def tick(self) -> int:
        return self._tick.item(0)

    def shake_dice(self, occasion: tuple[int, ...] = ()) -> None:
        """Give the present activation its own luck, or one of several occasions that share a tick within a command."""
        self._occasion = occasion
        if self._table is not None:
            self._table.dice["key"] = dice_key(self.seed, int(self.activation["number"]), *occasion)

    def restage(self) -> None:
        """Take up a change in smoke or broken cover."""
        smoke = np.array([cloud[:4] for cloud in self.state.smoke]) if self.state.smoke else NO_SMOKE
        self.space = self.setup.space.without(self.state.broken) if self.state.broken else self.setup.space
        self.scene = Scene(self.space.world, smoke, self.setup.scratch)

    def refold(self, unit: int) -> None:
        """Take up a change in a unit's statuses or traits."""
        set_row(self.profiles, unit, self.profile_with(unit))

    def profile_with(self, unit: int, thrown: str = "") -> Row:
        statuses = (status for status, _ in self.state.statuses.get(unit, ()))
        return self.setup.profile(unit, statuses, self.state.traits.get(unit, ()), thrown)

    def note(self, event: str, **fields: Any) -> None:
        """Log an event that both sides see."""
        self.log.note(event, self.tick, BOTH_SIDES, fields)

    def note_for(self, side: int, event: str, /, **fields: Any) -> None:
        self.log.note(event, self.tick, 1 << side, fields)

    def note_about(self, unit: int, event: str, **fields: Any) -> None:
        """Log what a unit does, which the other side sees only if it knows the unit."""
        seen_by = BOTH_SIDES if self._known.item(unit) else 1 << self.setup.side_of[unit]
        self.log.note(event, self.tick, seen_by, {"unit": self.setup.ids[unit], **fields})

    def note_aimed(self, event: str, target: int, **fields: Any) -> None:
        """Log what the mover does to a target, if any, without giving away a friend whom the enemy does not know."""
        if self.is_hidden_friend(target):
            self.note_for(self.state.side, event, unit=self.id_of(self.mover), target=self.id_of(target), **fields)
        else:
            self.note_about(self.mover, event, target=self.id_of(target), **fields)

    def is_hidden_friend(self, unit: int) -> bool:
        """Whether the unit is on the active side, and unknown to the other."""
        return unit != NOBODY and self.setup.side_of[unit] == self.state.side and not self.units[unit]["known"]

    def place_of(self, unit: int) -> tuple[float, float]:
        return self._x.item(unit) / MILLI, self._y.item(unit) / MILLI

    def position_of(self, unit: int) -> list[float]:
        return [*self.place_of(unit), self._z.item(unit) / MILLI]

    def radius_of(self, unit: int) -> float:
        return self.setup.outfits[unit].kind.radius

    def id_of(self, unit: int | None) -> str | None:
        return None if unit is None or unit == NOBODY else self.setup.ids[unit]

    def on_field(self, side: int | None = None) -> list[int]:
        presence = self._presence.tolist()
        units = range(len(presence)) if side is None else self.setup.members[side]
        return [unit for unit in units if presence[unit] == _FIELD]

    def is_on_field(self, unit: int) -> bool:
        return self._presence.item(unit) == _FIELD

    def known_to(self, side: int) -> list[int]:
        """The enemies that this side knows."""
        known = self._known.tolist()
        return [unit for unit in self.setup.members[1 - side] if known[unit]]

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
        if not self.units[unit]["known"]:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not in sight")
        return unit
