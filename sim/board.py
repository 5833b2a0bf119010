"""A setup, a state and a log, held together in the form that the kernels take."""

import difflib
from typing import Any

import numpy as np

from sim.commands import IllegalCommand
from sim.dice import dice_key, new_dice
from sim.events import Log
from sim.journal import BOTH_SIDES
from sim.rows import NOBODY, Row, copy_rows, new_row
from sim.setup import Setup
from sim.specs.measures import MILLI
from sim.state import Presence, State
from sim.tables import ODDS, READING, Table
from sim.watch.body import NO_SMOKE, new_scratch
from sim.watch.casting import Scene


class Board:
    """The turn logic works on a board: the battle's own, or one that holds what a side believes."""

    def __init__(self, setup: Setup, state: State, seed: int, first_seq: int = 0) -> None:
        self.setup = setup
        self.ruleset = setup.ruleset
        self.state = state
        self.seed = seed
        self.units = state.units
        self.pairs = state.pairs
        self.activation = state.activation
        self.log = Log(setup.names, first_seq)
        self.profiles = copy_rows(setup.profiles)
        self.region: tuple[object, Any] = (None, None)  # the last one drawn, and what it was drawn for
        self._dice = new_dice(0)
        self._table: Table | None = None
        for unit in state.statuses.keys() | state.traits.keys():
            self.refold(unit)
        self.shake_dice()
        self.restage()

    def copy(self) -> "Board":
        return Board(self.setup, self.state.copy(), self.seed, self.log.next_seq)

    @property
    def table(self) -> Table:
        """The kernels' arguments, with room in the log for one more tick or action."""
        if self.log.make_room() or self._table is None:
            setup, log = self.setup, self.log
            shared = (setup.rules, setup.gaits, self.profiles, self.units, self.pairs, self.activation, self._dice)
            in_hand = (np.zeros(len(self.units), READING), new_row(ODDS))
            self._table = Table(*shared, *in_hand, log.filled, log.entries, log.readings, log.odds)
        return self._table

    @property
    def mover(self) -> int:
        return int(self.activation["mover"])

    def shake_dice(self) -> None:
        """Give the present activation its own luck."""
        self._dice["key"] = dice_key(self.seed, int(self.activation["number"]))

    def restage(self) -> None:
        """Take up a change in smoke or broken cover."""
        smoke = np.array([cloud[:4] for cloud in self.state.smoke]) if self.state.smoke else NO_SMOKE
        self.space = self.setup.space.without(self.state.broken) if self.state.broken else self.setup.space
        self.scene = Scene(self.space.world, smoke, new_scratch())

    def refold(self, unit: int) -> None:
        """Take up a change in a unit's statuses or traits."""
        self.profiles[unit : unit + 1].view(np.uint8)[:] = np.frombuffer(self.profile_with(unit).tobytes(), np.uint8)

    def profile_with(self, unit: int, thrown: str = "") -> Row:
        statuses = (status for status, _ in self.state.statuses.get(unit, ()))
        return self.setup.profile(unit, statuses, self.state.traits.get(unit, ()), thrown)

    def note(self, event: str, **fields: Any) -> None:
        """Log an event that both sides see."""
        self.log.note(event, int(self.activation["tick"]), BOTH_SIDES, fields)

    def note_for(self, side: int, event: str, /, **fields: Any) -> None:
        self.log.note(event, int(self.activation["tick"]), 1 << side, fields)

    def note_about(self, unit: int, event: str, **fields: Any) -> None:
        """Log what a unit does, which the other side sees only if it knows the unit."""
        seen_by = BOTH_SIDES if self.units[unit]["known"] else 1 << self.setup.side_of[unit]
        self.log.note(event, int(self.activation["tick"]), seen_by, {"unit": self.setup.ids[unit], **fields})

    def place_of(self, unit: int) -> tuple[float, float]:
        row = self.units[unit]
        return int(row["x"]) / MILLI, int(row["y"]) / MILLI

    def position_of(self, unit: int) -> list[float]:
        return [*self.place_of(unit), int(self.units[unit]["z"]) / MILLI]

    def id_of(self, unit: int | None) -> str | None:
        return None if unit is None or unit == NOBODY else self.setup.ids[unit]

    def on_field(self, side: int | None = None) -> list[int]:
        presence = self.units["presence"].tolist()
        units = range(len(presence)) if side is None else self.setup.members[side]
        return [unit for unit in units if presence[unit] == Presence.FIELD]

    def known_to(self, side: int) -> list[int]:
        """The enemies that this side knows."""
        known = self.units["known"].tolist()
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
        if self.units[unit]["presence"] != Presence.FIELD:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not on the field")
        return unit

    def find_enemy(self, name: str) -> int:
        unit = self.find(name)
        if self.setup.side_of[unit] == self.state.side:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is a friend")
        if not self.units[unit]["known"]:
            raise IllegalCommand(f"{self.setup.name_of(unit)} is not in sight")
        return unit
