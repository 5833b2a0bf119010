"""The part of a battle's state that kernels work on. The names of these fields are the save format."""

from enum import IntEnum

from sim.core.rows import NOBODY, new_row, row_type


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
