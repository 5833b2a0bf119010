"""Everything that changes in a battle. Units and sides are indexes here, and names outside `sim`."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, Protocol, Self

from sim.core.rows import Rows
from sim.core.state_rows import (
    Activation,
    Knowledge,
    Pair,
    Unit,
)
from sim.specs.effects import TrapKind


class Smoke(NamedTuple):
    x: float
    y: float
    z: float
    radius: float
    phases: int


class LaidTrap(NamedTuple):
    x: float
    y: float
    z: float
    side: int
    known_to: int  # a bit for each team, its own included
    kind: TrapKind


class Route(NamedTuple):
    """What is left of a move that returned early.

    Its points are (x, y) in thousandths. If it climbs, or the map has floors, they are (x, y, z, climb), with the
    `Climb` that leads there.
    """

    points: tuple[tuple[int, ...], ...]
    gait: str
    through: bool
    reverse: bool = False


class Casualty(NamedTuple):
    """A fallen soldier of a side that rescues its own (W9)."""

    unit: int
    fate: str  # downed, and then rescued or perished
    until: int  # the last phase in which it can be rescued


class Sky(NamedTuple):
    """The ids of the light and the weather. None is plain day, or clear (B45)."""

    light: str | None = None
    weather: str | None = None


class OwnState(Protocol):
    """What a turn scheme or a combat model keeps in a state."""

    def copy(self) -> Self: ...


@dataclass(slots=True)
class State:
    """Values inside the dicts are immutable, so that a copy need not go deeper."""

    units: Rows[Unit]
    pairs: Rows[Pair]
    knowledge: Rows[Knowledge]
    activations: Rows[Activation]  # one row
    phase: int = 0
    active: int = 0  # the side whose phase it is
    route: Route | None = None
    reserved_skill: str | None = None
    camp_owners: dict[str, int] = field(default_factory=dict)
    camp_phases: dict[str, int] = field(default_factory=dict)  # enemy phases that its owner has held it through
    retaken: frozenset[str] = frozenset()  # camps that their first owner has lost and won back
    fired_triggers: tuple[int, ...] = ()
    cues_met: tuple[
        tuple[int, int], ...
    ] = ()  # (trigger, occasion): what a repeating one has fired for, and still holds
    traps: tuple[LaidTrap, ...] = ()
    statuses: dict[int, tuple[tuple[str, int], ...]] = field(default_factory=dict)  # (status, phases left)
    traits: dict[int, tuple[str, ...]] = field(default_factory=dict)  # those that apply now
    skill_cooldowns: dict[int, tuple[tuple[str, int], ...]] = field(default_factory=dict)  # (skill, phases left)
    smoke: tuple[Smoke, ...] = ()
    sky: Sky | None = None  # if a trigger has changed it from the scenario's
    broken: frozenset[int] = frozenset()
    casualties: tuple[Casualty, ...] = ()
    conceded: frozenset[int] = frozenset()  # sides that have left a battle which goes on without them
    turn: OwnState | None = None  # the turn scheme's
    combat: OwnState | None = None  # the combat model's
    ending: str | None = None  # why the battle is over
    winner: int | None = None  # the first side of the team that won

    @classmethod
    def blank(cls, units: int, teams: int) -> Self:
        return cls(Unit.rows(units), Pair.rows((units, units)), Knowledge.rows((teams, units)), Activation.rows(1))

    @property
    def activation(self) -> Activation:
        return self.activations[0]

    @property
    def rows(self) -> list[Rows[Any]]:
        """All the arrays that kernels work on."""
        return [self.units, self.pairs, self.knowledge, self.activations]

    def copy(self, rows_of: Self | None = None) -> Self:
        """With `rows_of`, the copy takes over that state's rows, and leaves it to the caller to fill them."""
        copy = type(self)(*_values_of(self))
        rows = rows_of.rows if rows_of else [each.copy() for each in self.rows]
        copy.units, copy.pairs, copy.knowledge, copy.activations = rows
        copy.camp_owners, copy.camp_phases = self.camp_owners.copy(), self.camp_phases.copy()
        copy.statuses, copy.traits = self.statuses.copy(), self.traits.copy()
        copy.skill_cooldowns = self.skill_cooldowns.copy()
        copy.turn, copy.combat = self.turn and self.turn.copy(), self.combat and self.combat.copy()
        return copy


_values_of = attrgetter(*(each.name for each in fields(State)))
