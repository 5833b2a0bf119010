"""Everything that changes in a battle. Units and sides are indexes here, and names outside `sim`."""

from dataclasses import dataclass, field, fields
from enum import IntEnum
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np

from sim.core.rows import NOBODY, Row, Rows, copy_rows, new_row, row_type


class Presence(IntEnum):
    AWAITED = 0  # a reinforcement to come; in a side's view, also an enemy that it does not know
    FIELD = 1
    RESERVE = 2
    FALLEN = 3


class Overwatch(IntEnum):
    NONE = 0
    WATCH = 1
    SUPPRESS = 2


class Gait(IntEnum):
    NONE = 0  # standing still
    WALK = 1
    RUN = 2
    SPRINT = 3


# Positions, movement and stamina are whole thousandths (B5); times are ticks; angles are degrees from north.
UNIT = row_type(
    presence="i1",
    waiting="?",  # due to arrive, but there has been no room (B13)
    x="i8",
    y="i8",
    z="i8",
    facing="f8",  # as chosen
    gaze="f8",  # as turned to follow a mover (B15)
    roused="?",  # it fired or was attacked in this activation, so its gaze becomes its facing
    crouched="?",
    shield_raised="?",
    health="i4",
    stamina="i8",
    loaded="i4",
    ammo="i4",
    throws="i4",
    cooldown="i4",
    swing_cooldown="i4",
    hold_fire="?",
    overwatch="i1",
    overwatch_target="i2",
    overwatch_x="i8",
    overwatch_y="i8",
    activations="i4",  # in this phase
    activation_bursts="i4",
    phase_bursts="i4",
    run_ticks="i4",  # of unbroken running; only under Steel (S39)
    # Progress toward its next exposure test, kept between its activations in a phase (B18).
    test_ticks="i4",
    test_half_steps="i8",
    ticks_since_test="i4",
    pin_x="i8",
    pin_y="i8",
    # What the other side has set and knows about it (B17, B22).
    has_set_aggro="?",
    set_aggro="i4",
    known="?",
    revealed="?",
    remembered="?",  # known once, and lost since
    seen_x="i8",
    seen_y="i8",
    seen_facing="f8",
    seen_health="i4",
)

# pairs[watcher, other]
PAIR = row_type(
    sees="?",
    spotted="?",
    point="i1",  # the body point last seen
    aim="i4",
    count="i4",
    last_distance="i8",  # at the last exposure test; 0 before the first
    sustained="?",
    engaged="?",  # the watcher is engaged in melee by the other (B36)
    straight_run="i8",  # of the other, inside the watcher's zone of control (B35)
    # Only under Steel.
    stayed="?",  # the watcher is in no position to strike the other
    menacing="?",  # its blow has fallen due
    slipped="?",  # the other has evaded it, and may leave its reach (S37)
    seen_in="i4",  # the latest activation of this phase in which it had the other in view (S40)
)

ACTIVATION = row_type(
    mover="i2",
    number="i4",  # counted over the battle
    tick="i4",
    allowance="i8",
    budget="i8",  # movement left; under `region`, as of the anchor (B9)
    anchor_x="i8",
    anchor_y="i8",
    walked="i8",  # since the anchor
    reserved="i8",
    gait="i1",
    accuracy_lost="f8",  # to the fastest gait used (B3)
    acted="?",
    suppressed="?",
    moved_since_burst="?",
    hits_taken="i4",
    locked_on="i2",
    attacking="i2",
)


BLANK_UNIT = new_row(UNIT, overwatch_target=NOBODY)
BLANK_PAIR = new_row(PAIR)
BLANK_ACTIVATION = new_row(ACTIVATION, mover=NOBODY, locked_on=NOBODY, attacking=NOBODY)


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

    units: Rows
    pairs: Rows
    activations: Rows  # one row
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
        rows = (
            np.full(units, BLANK_UNIT, UNIT),
            np.zeros((units, units), PAIR),
            np.full(1, BLANK_ACTIVATION, ACTIVATION),
        )
        return cls(*rows, command_points=[0, 0], camp_owners={})

    @property
    def activation(self) -> Row:
        return self.activations[0]

    @property
    def deciding(self) -> int:
        return self.side if self.asked is None else self.asked

    def copy(self, rows_of: Self | None = None) -> Self:
        """With `rows_of`, the copy takes over that state's rows, and leaves it to the caller to fill them."""
        copy = type(self)(*_values_of(self))
        if rows_of is None:
            copy.units, copy.pairs, copy.activations = map(copy_rows, (self.units, self.pairs, self.activations))
        else:
            copy.units, copy.pairs, copy.activations = rows_of.units, rows_of.pairs, rows_of.activations
        copy.command_points, copy.skill_cooldowns = self.command_points.copy(), self.skill_cooldowns.copy()
        copy.camp_owners, copy.camp_phases = self.camp_owners.copy(), self.camp_phases.copy()
        copy.statuses, copy.traits = self.statuses.copy(), self.traits.copy()
        copy.fray = self.fray and self.fray.copy()
        return copy


_values_of = attrgetter(*(each.name for each in fields(State)))
