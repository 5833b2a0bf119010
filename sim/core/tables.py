"""The `Table` that kernels take, and its rows other than the state: content as numbers, and the logs."""

from enum import IntEnum
from typing import NamedTuple

from sim.core.dice import Dice
from sim.core.rows import Bool, Float64, Int8, Int16, Int32, Int64, Row, Rows
from sim.core.state_rows import Activation, Knowledge, Pair, Unit
from sim.jit import steady


class ExposureTrigger(IntEnum):
    LOITER = 0
    PIN = 1
    GRID = 2


class Pinning(IntEnum):
    NONE = 0
    PER_BURST = 1
    LOITER = 2


class Reason(IntEnum):
    """Why a watcher would fire, as bits of a set (B23)."""

    OBLIGATION = 1
    URGENCY = 2
    OPPORTUNITY = 4
    UNANSWERED = 8


class Role(IntEnum):
    """A watcher's role toward the mover, in the order of the queue (B21, B25)."""

    SUPPRESSING = 0
    WATCHING = 1
    ENGAGED = 2
    FREE = 3


class Verdict(IntEnum):
    """The first thing that stopped a watcher from firing (B29)."""

    FIRED = 0
    UNSPOTTED = 1
    AIMING = 2
    COVERED = 3
    COUNT = 4
    NO_REASON = 5
    RELOADING = 6
    OUT_OF_RANGE = 7
    HOLDING = 8
    BLOCKED = 9
    QUEUED = 10


class Detail(IntEnum):
    """Refines a verdict."""

    NONE = 0
    BEHIND = 1
    FLANK = 2
    HIDDEN = 3
    TOO_FAR = 4
    TOO_NEAR = 5
    NO_WEAPON = 6
    EMPTY = 7
    COOLING = 8
    IN_MELEE = 9
    HOLD_FIRE = 10
    NOT_AUTOMATIC = 11
    IGNORED = 12
    PER_ACTIVATION = 13
    PER_PHASE = 14
    MIN_CHANCE = 15
    RESERVE = 16
    MIN_DAMAGE = 17
    DARK = 18
    PRONE = 19


class Slot(IntEnum):
    """Which of a unit's weapons."""

    NONE = 0
    RANGED = 1
    MELEE = 2
    THROWN = 3
    SECOND = 4  # and the next two: its further ranged weapons (B46)
    THIRD = 5
    FOURTH = 6


class ShotKind(IntEnum):
    ATTACK = 0
    REACTION = 1
    RETALIATION = 2
    SUPPORT = 3


class EntryKind(IntEnum):
    MOVE = 0
    WAIT = 1
    SPOT_TEST = 2
    EXPOSURE_TEST = 3
    SHOT = 4
    SIGHTED = 5
    LOST = 6
    RELOADED = 7
    FALL = 8
    MOVEMENT = 9


TRIGGER_TIME = -1  # stands for `reaction.shooters: trigger_time`
OFF = -1.0  # stands for `reaction.snap_penalty: off`


class GaitStats(Row):
    """A gait of the ruleset, per tick."""

    step: Float64  # in thousandths
    cost: Float64
    stamina: Int64
    hit: Float64
    accuracy: Float64
    half_steps: Int64  # from one exposure test to the next, in thousandths


class Rules(Row):
    """The ruleset's keys that kernels read, mostly under their own names. Times are ticks."""

    region: Bool
    trigger: Int8
    pinning: Int8
    pairing: Bool
    capped: Bool
    model_resolves: Bool  # the combat model fights blows and gives wounds itself: kernels say who strikes and what hits
    shooters: Int64
    spot_interval: Int64
    exposure_interval: Int64
    stance_cost: Float64
    rating_pace: Float64
    pin_cost: Float64
    suppress_penalty: Float64
    suppressed_penalty: Float64
    order_radius: Float64
    urgent_range: Float64
    reaction_accuracy: Float64
    max_chance: Float64
    far_accuracy: Float64
    far_damage: Float64
    height_bonus: Float64
    height_span: Float64
    head_accuracy: Float64
    retaliation_accuracy: Float64
    counter_accuracy: Float64
    flank_accuracy: Float64
    backstab_accuracy: Float64
    leave_margin: Float64
    opportunity_run: Float64
    opportunity_accuracy: Float64
    opportunity_damage: Float64
    straight_angle: Float64
    reach_height: Float64
    layered: Bool  # the map has floors
    max_time: Int64
    vault_time: Int64
    climb_speed: Float64
    vault_height: Float64
    vault_cost: Float64
    drop_height: Float64


class WeaponStats(Row):
    """A weapon in one unit's hands. For a melee weapon, `min` and `max` are its reach."""

    slot: Int8
    magazine: Int64
    burst: Int64
    attack_rounds: Int64
    aim_time: Int64
    pierce: Int64
    damage: Float64
    critical: Float64
    accuracy: Float64
    rate: Float64
    reload: Float64
    min: Float64
    effective: Float64
    max: Float64
    tags: Int64  # a bit for each, its bearer's included
    handling: Float64  # from modifiers that are `only` for this weapon; multiplies its bearer's accuracy
    reaction_handling: Float64


class Matchup(Row):
    """Modifiers that count only against some tags (B47)."""

    against: Int64  # a bit for each tag; 0 if the row is unused
    only: Int64  # the tags of which its bearer's weapon needs one, if it needs any
    accuracy: Float64
    reaction_accuracy: Float64
    damage: Float64
    hit: Float64
    armour: Int64


class Profile(Row):
    """A unit's numbers, from its class, kit, attributes, traits and statuses, and the ruleset."""

    side: Int64
    team: Int64
    id_order: Int64  # its place in the alphabet, which breaks ties
    health: Int64
    movement: Int64
    stamina: Int64
    armour: Int64  # in front
    flank_armour: Int64
    back_armour: Int64
    tags: Int64  # a bit for each of its class's
    more_weapons: Int64
    min_damage: Int64
    turn_cost: Float64
    aggro: Int64
    radius: Float64
    zone: Float64
    shield: Float64
    ward: Float64
    hit: Float64
    accuracy: Float64
    reaction_accuracy: Float64
    sight_range: Float64
    lit_range: Float64  # at which it sees a soldier who is lit; in the dark, more than `sight_range` (B45)
    fov: Float64
    flank: Float64
    notice_chance: Float64
    exposure_threshold: Float64
    glimpse: Float64
    free_count: Int64
    engaged_count: Int64
    suppressing_count: Int64
    reasons: Int64
    per_activation: Int64
    per_phase: Int64
    reserve: Int64
    snap_penalty: Float64
    min_chance: Float64
    skill_power: Float64
    skill_cooldown: Float64
    automatic: Bool
    sustained: Bool
    ranged: WeaponStats
    melee: WeaponStats
    thrown: WeaponStats
    second: WeaponStats
    third: WeaponStats
    fourth: WeaponStats
    first_matchup: Matchup
    second_matchup: Matchup
    third_matchup: Matchup
    fourth_matchup: Matchup


class ShotOdds(Row):
    """One round's factors, in the order shown to the player, and then their product and its damage (B30)."""

    accuracy: Float64
    range: Float64
    exposure: Float64
    marksmanship: Float64
    evasion: Float64
    matchup: Float64
    height: Float64
    reaction: Float64
    retaliation: Float64
    gait: Float64
    winded: Float64
    snap: Float64
    suppressing: Float64
    suppressed: Float64
    flank: Float64
    head: Float64
    skill: Float64
    opportunity: Float64
    support: Float64
    tiring: Float64
    chance: Float64
    damage: Int64
    critical_damage: Int64
    power: Float64  # what matchups multiply the damage by
    armour: Int64  # on the side that is struck, before pierce
    side: Int64  # one more than that `Angle`; 0 if the target's armour is the same all round
    evaded: Bool  # the target has dived aside, so no hit is critical (B50)


FACTORS = ShotOdds.names[: ShotOdds.names.index("chance")]


class Reading(Row):
    """One watcher at one test. Its verdict is worked out in this row, which is then logged as it is (B29)."""

    eye_x: Float64
    eye_y: Float64
    eye_z: Float64
    facing: Float64
    distance: Float64
    aim: Float64
    pair_distance: Float64
    exposure: Float64
    cover: Float64
    anti_reaction: Float64
    chance: Float64
    mask: Int64  # the mover's body points that it has a clear line to
    count: Int32
    needed: Int32
    loaded: Int32
    cooldown: Int32
    pairings: Int32
    unit: Int16
    paired_with: Int16
    blocker: Int16
    place: Int16  # in the queue, from 1
    rays: Int8
    role: Int8
    weapon: Int8
    reasons: Int8
    verdict: Int8
    detail: Int8
    known: Bool  # to the mover's team
    known_to: Int8  # a bit for each team, its own included
    spotted: Bool
    sustained: Bool
    paired: Bool


class LogEntry(Row):
    """One event from a kernel. Each `EntryKind` fills the fields that it needs."""

    x: Float64
    y: Float64
    z: Float64
    from_x: Float64
    from_y: Float64
    from_z: Float64
    facing: Float64
    remaining: Float64
    progress: Float64  # of a climb
    stamina: Float64
    tick: Int32
    ticks: Int32
    health: Int32
    max_health: Int32
    health_lost: Int32
    damage: Int32
    loaded: Int32
    first: Int32  # the index of a test's first reading, or of a shot's odds
    last: Int32  # one past a test's last reading
    mask: Int64  # the body points that a shot may hit
    unit: Int16
    target: Int16
    kind: Int8
    seen_by: Int8
    gait: Int8
    climb: Int8
    shot: Int8
    weapon: Int8
    point: Int8
    hit: Bool
    critical: Bool
    opportunity: Bool
    wreck: Bool
    crouched: Bool
    prone: Bool
    shield_raised: Bool


class LogSizes(Row):
    """How many rows of each log are in use."""

    entries: Int64
    readings: Int64
    odds: Int64
    last_sighting: Int64  # how many entries there were when a unit last came into view


@steady
class Table(NamedTuple):
    """All that a kernel needs to know of a battle, apart from its map."""

    rules: Rules
    gaits: Rows[GaitStats]
    profiles: Rows[Profile]
    units: Rows[Unit]
    pairs: Rows[Pair]
    knowledge: Rows[Knowledge]
    activation: Activation
    dice: Dice
    readings: Rows[Reading]  # of the current test, by unit
    odds: ShotOdds  # of the current shot
    filled: LogSizes
    entry_log: Rows[LogEntry]
    reading_log: Rows[Reading]
    odds_log: Rows[ShotOdds]
