"""A setup, a state and a log, held together in the form that the kernels take."""

import copy
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple

from sim.battlefield.combat_model import CombatModel
from sim.battlefield.scheme import Scheme
from sim.battlefield.setup import Setup
from sim.core.dice import Dice, dice_key
from sim.core.log import Log
from sim.core.rows import NOBODY, Rows
from sim.core.state import State
from sim.core.state_rows import Presence
from sim.core.tables import Profile, Reading, ShotOdds, Table
from sim.space.leaps import ON_FOOT, Agility
from sim.specs.measures import MILLI, FloorPlace

_FIELD = Presence.FIELD.value


class Seams(NamedTuple):
    """What makes the turn scheme and the combat model for a board."""

    scheme: Callable[["Board"], Scheme]
    combat: Callable[["Board"], CombatModel]


class Board:
    """The rules work on a board: the battle's own, or one that holds what a side believes."""

    def __init__(
        self,
        setup: Setup,
        seams: Seams,
        state: State,
        seed: int,
        first_seq: int = 0,
        profiles: Rows[Profile] | None = None,
    ) -> None:
        """`profiles` saves working them out again, if they are known to fit the state."""
        self.setup, self.seams, self.state, self.seed = setup, seams, state, seed
        self.ruleset, self.teams, self.side_of, self.ids = setup.ruleset, setup.teams, setup.side_of, setup.ids
        self.log = Log(setup.names, first_seq)
        self.profile_rows = (setup.profiles if profiles is None else profiles).copy()
        # The same memory as Python reads it, a row at a time: `board.units[3].health`.
        self.units, self.profiles = self.state.units.as_list(), self.profile_rows.as_list()
        self.knowledge = [state.knowledge[team, :].as_list() for team in self.teams.team_of]  # by side, for its team
        (self.activation,) = state.activations.as_list()
        self.region: tuple[object, Any] = (None, None)  # the last one drawn, and what it was drawn for
        self.entries_settled = 0  # of the log, whose hits the combat model has dealt with
        self.asks = True  # whether the combat model may stop for a decision
        self._engaged = state.pairs["engaged"]
        self._table: Table | None = None
        self._query_table: Table | None = None
        self._occasion: tuple[int, ...] = ()
        if profiles is None:
            for unit, row in enumerate(self.units):
                if unit in state.statuses or unit in state.traits or row.prone or state.sky:
                    self.update_profile(unit)
        self.update_scene()
        self.scheme, self.combat = seams.scheme(self), seams.combat(self)

    def __getstate__(self) -> tuple[Any, ...]:
        """Only what the rest is made from: the other attributes are views of this memory, and would come apart."""
        return self.setup, self.seams, self.state, self.seed, self.log, self.entries_settled, self.asks

    def __setstate__(self, kept: tuple[Any, ...]) -> None:
        setup, seams, state, seed, *rest = kept
        Board.__init__(self, setup, seams, state.copy(), seed)  # rows that pickle has read may be read-only
        self.log, self.entries_settled, self.asks = rest

    def __deepcopy__(self, memo: dict[int, Any]) -> "Board":
        """The setup and its content never change, so copies share them."""
        memo |= {id(shared): shared for shared in (self.setup, self.setup.content)}
        twin = Board.__new__(Board)
        twin.__setstate__(copy.deepcopy(self.__getstate__(), memo))
        return twin

    @property
    def mover(self) -> int:
        """The unit whose activation is in force, or NOBODY."""
        return self.activation.mover

    def copy(self, seed: int | None = None) -> "Board":
        """Its log is empty, and numbers events on from this one's. With a `seed`, it has other dice and starts at 0."""
        seed, first_seq = (self.seed, self.log.next_seq) if seed is None else (seed, 0)
        return Board(self.setup, self.seams, self.state.copy(), seed, first_seq, self.profile_rows)

    def copy_from(self, other: "Board") -> None:
        """Turn into a copy of another board of this setup, but for its log and seed. It is quicker than making one."""
        self.state = other.state.copy(rows_of=self.state)
        for mine, theirs in zip(self._memory, other._memory, strict=True):
            mine[:] = theirs
        self.update_scene()

    @cached_property
    def _memory(self) -> list[memoryview]:
        return [rows.memory() for rows in (*self.state.rows, self.profile_rows)]

    @property
    def table(self) -> Table:
        """The kernels' arguments, with room in the log for one more tick or action."""
        if self.log.make_room() or self._table is None:
            old = self._table
            working = (old.dice, old.readings, old.odds) if old else self.setup.new_working_rows()
            self._table = self._make_table(*working)
            self.seed_dice(self._occasion)
        return self._table

    @property
    def query_table(self) -> Table:
        """The table for kernels that roll and log nothing, which is quicker to make."""
        if self._query_table is None:
            self._query_table = self._make_table(*self.setup.spare_rows)
        return self._query_table

    def _make_table(self, dice: Dice, readings: Rows[Reading], odds: ShotOdds) -> Table:
        setup, state, log = self.setup, self.state, self.log
        shared = setup.rules, setup.gaits, self.profile_rows, state.units, state.pairs, state.knowledge, self.activation
        return Table(*shared, dice, readings, odds, log.filled, log.entries, log.readings, log.odds)

    def seed_dice(self, occasion: tuple[int, ...] = ()) -> None:
        """Give the present activation its own dice. An `occasion` tells apart rolls that share a tick."""
        self._occasion = occasion
        if self._table is not None:
            self._table.dice.key = dice_key(self.seed, self.activation.number, *occasion)

    def update_scene(self) -> None:
        """Call after a change in smoke or broken cover."""
        self.space, self.scene = self.setup.scene_with(self.state.broken, self.state.smoke)
        if self.setup.screens:
            self.scene = self.scene._replace(units=self.state.units)

    def update_profile(self, unit: int) -> None:
        """Call after a change in a unit's statuses or traits, in whether it is prone, or in the sky."""
        self.profiles[unit].assign(self.profile_with(unit))

    def profile_with(self, unit: int, thrown: str = "") -> Profile:
        statuses = (status for status, _ in self.state.statuses.get(unit, ()))
        traits = self.state.traits.get(unit, ())
        return self.setup.profile(unit, statuses, traits, thrown, self.state.sky, self.units[unit].prone)

    def place_of(self, unit: int) -> tuple[float, float]:
        row = self.units[unit]
        return row.x / MILLI, row.y / MILLI

    def floor_place_of(self, unit: int) -> FloorPlace:
        """Its place, with its height if the map has floors."""
        row = self.units[unit]
        return (row.x / MILLI, row.y / MILLI, row.z / MILLI) if self.space.layered else (row.x / MILLI, row.y / MILLI)

    def agility_of(self, unit: int) -> Agility:
        """What it can climb when it stands upright. An engine or a beast climbs nothing (B46)."""
        return ON_FOOT if self.setup.outfits[unit].kind.body else self.setup.agility

    def position_of(self, unit: int) -> list[float]:
        row = self.units[unit]
        return [row.x / MILLI, row.y / MILLI, row.z / MILLI]

    def radius_of(self, unit: int) -> float:
        return self.profiles[unit].radius

    def id_of(self, unit: int | None) -> str | None:
        return None if unit is None or unit == NOBODY else self.setup.ids[unit]

    def on_field(self, units: Iterable[int] | None = None) -> list[int]:
        """Those of the units, by default of all, that are on the field."""
        rows = self.units
        return [unit for unit in (range(len(rows)) if units is None else units) if rows[unit].presence == _FIELD]

    def places_on_field(self, units: Iterable[int]) -> dict[int, tuple[float, float]]:
        rows = self.units
        return {unit: (row.x / MILLI, row.y / MILLI) for unit in units if (row := rows[unit]).presence == _FIELD}

    def has_anyone_on_field(self, units: Iterable[int]) -> bool:
        rows = self.units
        for unit in units:  # noqa: SIM110 (asked after every command, and `any` takes twice as long)
            if rows[unit].presence == _FIELD:
                return True
        return False

    def is_on_field(self, unit: int) -> bool:
        return self.units[unit].presence == _FIELD

    def are_hostile(self, unit: int, other: int) -> bool:
        return self.teams.hostile[self.side_of[unit]][self.side_of[other]]

    def knows(self, side: int, enemy: int) -> bool:
        return self.knowledge[side][enemy].known

    def unknown_to(self, side: int) -> list[int]:
        """The enemies that this side does not know, on the field or not."""
        records = self.knowledge[side]
        return [unit for unit in self.teams.enemies[side] if not records[unit].known]

    def known_to(self, side: int) -> list[int]:
        """The enemies that this side knows."""
        records = self.knowledge[side]
        return [unit for unit in self.teams.enemies[side] if records[unit].known]

    def is_engaged(self, unit: int) -> bool:
        return any(self._engaged[unit].tolist())
