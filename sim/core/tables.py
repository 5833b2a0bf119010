"""What kernels read and write besides the state: content as numbers, and the rows that become events."""

from enum import IntEnum
from typing import NamedTuple

from sim.core.rows import Row, Rows, row_type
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
    """Bits of a set (B23)."""

    OBLIGATION = 1
    URGENCY = 2
    OPPORTUNITY = 4
    UNANSWERED = 8


class Role(IntEnum):
    """In the order of the queue (B21, B25)."""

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


class Slot(IntEnum):
    """Which of a unit's weapons."""

    NONE = 0
    RANGED = 1
    MELEE = 2
    THROWN = 3


class ShotKind(IntEnum):
    ATTACK = 0
    REACTION = 1
    RETALIATION = 2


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

GAIT = row_type(step="f8", cost="f8", stamina="i8", hit="f8", accuracy="f8", half_steps="i8")

# The ruleset. Times are ticks; each field is named like its key.
RULES = row_type(
    region="?",
    trigger="i1",
    pinning="i1",
    pairing="?",
    capped="?",
    steel="?",  # `melee.model`: kernels then say who strikes and what hits, and leave the wounds to Python
    shooters="i8",
    **dict.fromkeys(("spot_interval", "exposure_interval"), "i8"),
    **dict.fromkeys(("stance_cost", "rating_pace", "pin_cost", "suppress_penalty", "suppressed_penalty"), "f8"),
    **dict.fromkeys(("order_radius", "urgent_range", "reaction_accuracy", "max_chance"), "f8"),
    **dict.fromkeys(("far_accuracy", "far_damage", "height_bonus", "height_span", "head_accuracy"), "f8"),
    **dict.fromkeys(("retaliation_accuracy", "counter_accuracy", "flank_accuracy", "backstab_accuracy"), "f8"),
    **dict.fromkeys(("leave_margin", "opportunity_run", "opportunity_accuracy", "opportunity_damage"), "f8"),
    straight_angle="f8",
    reach_height="f8",
)

# For a melee weapon, `min` and `max` are its reach.
WEAPON = row_type(
    slot="i1",
    **dict.fromkeys(("magazine", "burst", "attack_rounds", "aim_time", "pierce"), "i8"),
    **dict.fromkeys(("damage", "critical", "accuracy", "rate", "reload", "min", "effective", "max"), "f8"),
)

# A unit's class, kit, attributes, traits and statuses, and the ruleset keys that its class overrides, folded together.
PROFILE = row_type(
    side="i8",
    id_order="i8",
    **dict.fromkeys(("health", "movement", "stamina", "armour", "aggro"), "i8"),
    **dict.fromkeys(("radius", "zone", "shield", "ward", "hit", "accuracy", "reaction_accuracy"), "f8"),
    **dict.fromkeys(("sight_range", "fov", "flank", "notice_chance", "exposure_threshold", "glimpse"), "f8"),
    **dict.fromkeys(("free_count", "engaged_count", "suppressing_count", "reasons"), "i8"),
    **dict.fromkeys(("per_activation", "per_phase", "reserve"), "i8"),
    **dict.fromkeys(("snap_penalty", "min_chance", "skill_power", "skill_cooldown"), "f8"),
    automatic="?",
    sustained="?",
    ranged=WEAPON,
    melee=WEAPON,
    thrown=WEAPON,
)

# What multiplies into a hit chance, in the order shown to the player (B30).
FACTORS = (
    "accuracy",
    "range",
    "exposure",
    "marksmanship",
    "evasion",
    "height",
    "reaction",
    "retaliation",
    "gait",
    "winded",
    "snap",
    "suppressing",
    "suppressed",
    "flank",
    "head",
    "skill",
    "opportunity",
)
ODDS = row_type(**dict.fromkeys(FACTORS, "f8"), chance="f8", damage="i8", critical_damage="i8")

# One watcher at one test. The verdicts are worked out in these rows, and the same rows are the record (B29).
READING = row_type(
    **dict.fromkeys(("eye_x", "eye_y", "eye_z", "facing", "distance", "aim", "pair_distance"), "f8"),
    **dict.fromkeys(("exposure", "cover", "anti_reaction", "chance"), "f8"),
    mask="i8",
    **dict.fromkeys(("count", "needed", "loaded", "cooldown", "pairings"), "i4"),
    **dict.fromkeys(("unit", "paired_with", "blocker", "place"), "i2"),
    **dict.fromkeys(("rays", "role", "weapon", "reasons", "verdict", "detail"), "i1"),
    **dict.fromkeys(("known", "spotted", "sustained", "paired"), "?"),
)

# One event from a kernel. Each kind fills the fields that it needs.
ENTRY = row_type(
    **dict.fromkeys(("x", "y", "z", "from_x", "from_y", "from_z", "facing", "remaining", "stamina"), "f8"),
    **dict.fromkeys(("tick", "ticks", "health", "max_health", "health_lost", "damage", "loaded"), "i4"),
    **dict.fromkeys(("first", "last"), "i4"),  # a test's readings; `first` is also a shot's odds
    mask="i8",  # the body points that a shot may hit
    **dict.fromkeys(("unit", "target"), "i2"),
    **dict.fromkeys(("kind", "seen_by", "gait", "shot", "weapon", "point"), "i1"),
    **dict.fromkeys(("hit", "critical", "opportunity", "crouched", "shield_raised"), "?"),
)

# How many rows of each log are in use, and how many entries were when a unit last came into view.
FILLED = row_type(entries="i8", readings="i8", odds="i8", last_sighting="i8")


@steady
class Table(NamedTuple):
    """All that a kernel needs to know of a battle, apart from its map."""

    rules: Row
    gaits: Rows
    profiles: Rows
    units: Rows
    pairs: Rows
    activation: Row
    dice: Row
    readings: Rows  # of the test in hand, by unit
    odds: Row  # of the shot in hand
    filled: Row
    entry_log: Rows
    reading_log: Rows
    odds_log: Rows
