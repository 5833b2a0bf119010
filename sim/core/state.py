"""Everything that changes in a battle. Units and sides are indexes here, and names outside `sim`."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, Self

from sim.core.rows import Rows
from sim.core.state_rows import (
    Activation,
    Pair,
    Unit,
)


class Smoke(NamedTuple):
    x: float
    y: float
    z: float
    radius: float
    phases: int


class Route(NamedTuple):
    """What is left of a move that returned early."""

    points: tuple[tuple[int, int], ...]
    gait: str
    through: bool


class Casualty(NamedTuple):
    """A fallen soldier of a side that rescues its own (W9)."""

    unit: int
    fate: str  # downed, and then rescued or perished
    until: int  # the last phase in which it can be rescued


@dataclass(slots=True)
class State:
    """Values inside the lists and dicts are immutable, so that a copy need not go deeper."""

    units: Rows[Unit]
    pairs: Rows[Pair]
    activations: Rows[Activation]  # one row
    command_points: list[int]  # by side
    camp_owners: dict[str, int]
    phase: int = 0
    side: int = 0
    last_mover: int | None = None
    route: Route | None = None
    reserved_skill: str | None = None
    camp_phases: dict[str, int] = field(default_factory=dict)  # enemy phases that its owner has held it through
    retaken: frozenset[str] = frozenset()  # camps that their first owner has lost and won back
    fired_triggers: tuple[int, ...] = ()
    statuses: dict[int, tuple[tuple[str, int], ...]] = field(default_factory=dict)  # (status, phases left)
    traits: dict[int, tuple[str, ...]] = field(default_factory=dict)  # those that apply now
    skill_cooldowns: dict[int, tuple[tuple[str, int], ...]] = field(default_factory=dict)  # (skill, phases left)
    smoke: tuple[Smoke, ...] = ()
    broken: frozenset[int] = frozenset()
    casualties: tuple[Casualty, ...] = ()
    fray: Any = None  # under Steel, a `combat.steel.state.Fray`: pools, wounds and the stack of pending decisions
    asked: int | None = None  # the side that must take the decision on top of that stack
    ending: str | None = None  # why the battle is over
    winner: int | None = None

    @classmethod
    def blank(cls, units: int) -> Self:
        rows = Unit.rows(units), Pair.rows((units, units)), Activation.rows(1)
        return cls(*rows, command_points=[0, 0], camp_owners={})

    @property
    def activation(self) -> Activation:
        return self.activations[0]

    @property
    def deciding(self) -> int:
        return self.side if self.asked is None else self.asked

    def copy(self, rows_of: Self | None = None) -> Self:
        """With `rows_of`, the copy takes over that state's rows, and leaves it to the caller to fill them."""
        copy = type(self)(*_values_of(self))
        if rows_of is None:
            copy.units, copy.pairs, copy.activations = self.units.copy(), self.pairs.copy(), self.activations.copy()
        else:
            copy.units, copy.pairs, copy.activations = rows_of.units, rows_of.pairs, rows_of.activations
        copy.command_points, copy.skill_cooldowns = self.command_points.copy(), self.skill_cooldowns.copy()
        copy.camp_owners, copy.camp_phases = self.camp_owners.copy(), self.camp_phases.copy()
        copy.statuses, copy.traits = self.statuses.copy(), self.traits.copy()
        copy.fray = self.fray and self.fray.copy()
        return copy


_values_of = attrgetter(*(each.name for each in fields(State)))
