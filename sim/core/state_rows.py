"""The part of a battle's state that kernels work on. The names of these fields are the save format."""

from enum import IntEnum

from sim.core.rows import NOBODY, Bool, Float64, Int8, Int16, Int32, Int64, Row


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
    CRAWL = 1
    WALK = 2
    RUN = 3
    SPRINT = 4


class BodyBox(Row):
    """The box that an engine fills, in whole units; all 0 for a soldier (B46)."""

    number: Int16  # from 1, by which a copy of a unit's row is known for the same unit
    width: Int16
    length: Int16
    height: Int16
    blocks_sight: Bool
    crushes: Bool
    turns_freely: Bool


class Climb(IntEnum):
    """How a soldier gets over or off something (B42)."""

    NONE = 0  # it walks
    LADDER = 1
    VAULT = 2
    DROP = 3


class Unit(Row):
    """A soldier. Positions and stamina are whole thousandths (B5), times are ticks, angles are degrees from north."""

    presence: Int8
    waiting: Bool  # due to arrive, but there has been no room (B13)
    x: Int64
    y: Int64
    z: Int64
    facing: Float64  # as chosen
    gaze: Float64  # as turned to follow a mover (B15)
    roused: Bool  # it fired or was attacked in this activation, so its gaze becomes its facing
    crouched: Bool
    prone: Bool  # lying flat, which counts as crouched too (B44)
    shield_raised: Bool
    # What shows it in the dark (B45). By day both stay unset.
    has_fired: Bool  # in this phase
    glows: Bool
    health: Int32
    stamina: Int64
    loaded: Int32
    ammo: Int32
    throws: Int32
    cooldown: Int32
    swing_cooldown: Int32
    # The same three for each of its further weapons (B46).
    second_loaded: Int32
    second_ammo: Int32
    second_cooldown: Int32
    third_loaded: Int32
    third_ammo: Int32
    third_cooldown: Int32
    fourth_loaded: Int32
    fourth_ammo: Int32
    fourth_cooldown: Int32
    body: BodyBox  # from its class, so no save holds it
    hold_fire: Bool
    overwatch: Int8
    overwatch_target: Int16 = NOBODY
    overwatch_x: Int64
    overwatch_y: Int64
    overwatch_z: Int64  # like `seen_z` and `anchor_z`, kept only on a map with floors
    activations: Int32  # in this phase
    attacks: Int32  # in this phase; counted only under rules that tire a soldier (B50)
    supported: Bool  # it has joined in a friend's attack in this phase (B49)
    activation_bursts: Int32
    phase_bursts: Int32
    run_ticks: Int32  # of unbroken running; counted only if `Rules.model_resolves` (S39)
    # Progress toward its next exposure test, kept between its activations in a phase (B18).
    test_ticks: Int32
    test_half_steps: Int64
    ticks_since_test: Int32
    pin_x: Int64
    pin_y: Int64


class Knowledge(Row):
    """What a team knows of an enemy, and the aggro that it has given it, at `knowledge[team, unit]` (B17, B22)."""

    has_set_aggro: Bool
    set_aggro: Int32
    known: Bool
    revealed: Bool  # known for the rest of the phase, seen or not
    remembered: Bool  # known once, and lost since
    seen_x: Int64
    seen_y: Int64
    seen_z: Int64
    seen_facing: Float64
    seen_health: Int32


class Pair(Row):
    """What holds between two units, at `pairs[watcher, other]`."""

    sees: Bool
    spotted: Bool
    point: Int8  # the body point last seen
    aim: Int32  # ticks spent aiming
    count: Int32  # clear looks in a row
    last_distance: Int64  # at the last exposure test; 0 before the first
    sustained: Bool
    engaged: Bool  # the watcher is engaged in melee by the other (B36)
    straight_run: Int64  # of the other, inside the watcher's zone of control (B35)
    # Between the kernels and a combat model that fights blows itself (`Rules.model_resolves`).
    stayed: Bool  # the model says that the watcher cannot strike the other now
    menacing: Bool  # the watcher's blow is due, and waits for the model to fight it
    slipped: Bool  # the other has evaded the watcher, and may leave its reach (S37)
    seen_in: Int32  # the latest activation of this phase in which it had the other in view (S40)


class Activation(Row):
    """The mover's turn. Distances and movement are whole thousandths."""

    mover: Int16 = NOBODY
    number: Int32  # counted over the battle
    tick: Int32
    allowance: Int64
    budget: Int64  # movement left; under `region`, as of the anchor (B9)
    anchor_x: Int64
    anchor_y: Int64
    anchor_z: Int64
    walked: Int64  # since the anchor
    reserved: Int64
    gait: Int8
    accuracy_lost: Float64  # to the fastest gait used (B3)
    acted: Bool
    suppressed: Bool
    moved_since_burst: Bool
    hits_taken: Int32
    locked_on: Int16 = NOBODY
    attacking: Int16 = NOBODY
    # The climb in progress, which is paid for already (B42).
    climb: Int8
    climb_tick: Int32
    climb_ticks: Int32
    from_x: Int64
    from_y: Int64
    from_z: Int64
    to_x: Int64
    to_y: Int64
    to_z: Int64
    crest: Int64  # the height at which a vault passes over
