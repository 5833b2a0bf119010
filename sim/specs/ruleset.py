"""The ruleset: every number of the battle rules. The defaults are the `standard` preset."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from sim.specs.base import Count, Distance, Factor, Length, MeasuredIn, Seconds, Share, Spec, key
from sim.specs.schemes import known_scheme
from sim.specs.steel import Steel

Interval = Annotated[float, MeasuredIn("seconds"), Field(ge=0.01, le=3600)]
Arc = Annotated[float, MeasuredIn("degrees"), Field(ge=0, le=360)]
Speed = Annotated[float, MeasuredIn("units a second"), Field(ge=10, le=600)]
# Below 1, wandering in a movement region would earn movement.
MovementCost = Annotated[float, MeasuredIn("factor"), Field(ge=1, le=100)]
Stamina = Annotated[float, MeasuredIn("stamina"), Field(ge=0, le=100_000)]
PerPoint = Annotated[float, MeasuredIn("share"), Field(ge=0, le=0.2)]
Limit = Count | Literal["unlimited"]
Reason = Literal["obligation", "urgency", "opportunity", "unanswered"]
GaitName = Literal["walk", "run", "sprint"]


class Turn(Spec):
    scheme: Annotated[str, AfterValidator(known_scheme)] = key("blitz", "The turn scheme: who moves when.")
    movement: Literal["region", "distance"] = key(
        "region", "`distance` charges every unit travelled; `region` charges only the shortest path (B9)."
    )
    repeat_shares: tuple[Share, ...] = key(
        (1, 0.5, 0.25, 0.125, 0.0625),
        "Share of its movement that a unit has on its first, second, ... activation in a phase (B8).",
        min_length=1,
    )
    repeat_accuracy: tuple[Share, ...] = key(
        (1,), "Multiplies the accuracy of a unit's first, second, ... attack in a phase (B50).", min_length=1
    )
    opening_share: Share = key(0.5, "Share of its command points, rounded up, that opens the battle (B6).")
    carry_over: Count = key(0, "Most unspent command points kept for the next phase (B6).")
    deploy_cost: Count = key(1, "Command points to deploy a reserve (B13).")
    switch_time: Seconds = key(0.025, "Enemy cooldowns run this long when another unit is activated (B11).", le=0.215)
    stance_time: Seconds = key(0.64, "Time to crouch, stand, or raise or lower a shield (B3).")
    stance_cost: MovementCost = key(1.5, "Movement per unit walked crouched or behind a raised shield (B3).")
    prone: bool = key(False, "Whether soldiers may lie down and crawl (B44).")
    climb_speed: Speed = key(45, "How fast a ladder is climbed. Each unit of height costs 2 movement (B42).")
    vault_height: Distance = key(
        0, "A standing soldier vaults a solid this high, if it is 48 deep or less (B42).", le=72
    )
    vault_time: Interval = key(0.64, "Time that a vault takes (B42).", le=10)
    vault_cost: Distance = key(64, "Movement that a vault costs on top of its distance (B42).", le=2000)
    drop_height: Distance = key(0, "A standing soldier may drop this far from an edge, unhurt (B42).", le=1000)
    fall_damage: Factor = key(0.6, "Damage for each unit of a fall beyond the height that is safe (B42).")
    stamina_recovery: Share = key(0.5, "Share of full stamina that returns in each of a side's phases (B3).")
    capture_time: Seconds = key(1.28, "Wind-up of capturing a camp (B12).")
    order_time: Seconds = key(0.64, "Wind-up of a watch or suppress order (B12).")
    max_time: Interval = key(120, "An activation ends by itself after this much clock (B4).")
    actions_draw_fire: bool = key(True, "Whether an action's wind-up runs the clock (B12).")


class GaitSpec(Spec):
    speed: Speed = key(150, "How fast the mover goes.")
    cost: MovementCost = key(1, "Movement spent per unit travelled.")
    stamina: Stamina = key(0, "Stamina spent a second; without it the mover drops to the next slower gait.")
    hit: Factor = key(1, "Multiplies the chance that a reaction hits a mover at this gait.")
    accuracy: Share = key(1, "Multiplies the mover's own accuracy for the rest of the activation.")


def _gait_default(name: str, default: float) -> float:
    return key(default, GaitSpec.model_fields[name].description or "")


class Crawl(GaitSpec):
    speed: Speed = _gait_default("speed", 30)
    cost: MovementCost = _gait_default("cost", 3)


class Walk(GaitSpec):
    speed: Speed = _gait_default("speed", 60)


class Sprint(GaitSpec):
    speed: Speed = _gait_default("speed", 240)
    stamina: Stamina = _gait_default("stamina", 30)
    hit: Factor = _gait_default("hit", 0.75)
    accuracy: Share = _gait_default("accuracy", 0.5)


class Gaits(Spec):
    crawl: Crawl = Field(default_factory=Crawl, description="The gait of a soldier who is prone (B44).")
    walk: Walk = Field(default_factory=Walk, description="The slowest gait on foot, forced by a crouch or a shield.")
    run: GaitSpec = Field(default_factory=GaitSpec, description="The usual gait.")
    sprint: Sprint = Field(default_factory=Sprint, description="The fastest gait.")


class Sight(Spec):
    spot_interval: Interval = key(0.21333, "Clock between spot tests (B16).")
    exposure_interval: Interval = key(0.64, "Clock between exposure tests (B18).")
    trigger: Literal["loiter", "pin", "grid"] = key(
        "loiter", "What brings an exposure test: time, half steps from a pin, or cells stepped (B18)."
    )
    exposure_threshold: Share = key(0.5, "Exposure above this adds to a watcher's count (B20).")
    glimpse: Share = key(0.05, "Share of the body that a watcher who needs no count must see (B21).")
    range: Distance = key(2000, "How far a watcher sees (B15).")
    fov: Arc = key(124, "Full angle of the field of view (B15).")
    flank: Arc = key(240, "Full angle out to which a watcher may notice a mover (B15).")
    flank_chance: Share = key(0.25, "Chance per `flank_period` to notice a mover in the flank arcs (B15).")
    flank_period: Interval = key(0.3, "The stretch of clock that `flank_chance` refers to (B15).")
    trap_range: Distance = key(128, "A mover that walks or crawls finds a trap in view this near (B51).")


class Counts(Spec):
    free: Count = key(2, "Exposed tests in a row before a free watcher fires.")
    engaged: Count = key(1, "Exposed tests in a row before an engaged or watching one fires.")
    suppressing: Count = key(0, "Exposed tests in a row before a suppressing one fires.")


class Reaction(Spec):
    automatic: bool = key(True, "Whether watchers react without a watch or suppress order (B24).")
    pairing: bool = key(True, "Whether watchers pair off with their nearest enemies (B22).")
    counts: Counts = Field(default_factory=Counts, description="The count that each role needs (B21).")
    snap_penalty: Share | Literal["off"] = key("off", "Accuracy a free watcher loses to fire one count early (B21).")
    reasons: tuple[Reason, ...] = key(
        ("obligation", "urgency", "opportunity", "unanswered"),
        "A watcher needs one of these to fire; an empty list asks for none (B23).",
    )
    rating_pace: Interval = key(0.3, "Divides the gap between rounds in the anti-reaction rating (B25).")
    shooters: Count | Literal["trigger_time"] = key(1, "How many of the queue fire at one test (B26).")
    sustained: bool = key(True, "Whether a watcher that has fired keeps firing without taking a place (B26).")
    per_activation: Limit = key("unlimited", "Most bursts from one watcher in an activation (B24).")
    per_phase: Limit = key("unlimited", "Most bursts from one watcher in a phase (B24).")
    min_chance: Share = key(0, "A watcher holds fire unless its hit chance is above this (B24).")
    min_damage: Count = key(0, "A watcher holds fire if a hit would deal less than this (B47).")
    reserve: Count = key(0, "Bursts of ammunition that a watcher keeps back unless suppressing (B24).")
    reloads: Literal["phase_start", "activation_end", "never"] = key(
        "phase_start", "When every weapon refills for free (B28)."
    )
    elapsed: Literal["full", "capped"] = key(
        "full", "`capped` runs cooldowns at most one exposure interval between two tests (B28)."
    )
    pinning: Literal["none", "per_burst", "loiter"] = key("none", "When a burst takes movement from the mover (B27).")
    pin_cost: Distance = key(16, "Movement that a pinning burst takes (B27).")
    covering_fire: bool = key(True, "Whether one more exposure test follows an attack (B32).")


class Support(Spec):
    shooters: Count = key(0, "Most friends that join in an attack (B49).", le=8)
    distance: Distance = key(192, "How near the attacker a friend must be to join in (B49).")
    accuracy: Factor = key(0.6, "Multiplies the hit chance of a friend that joins in (B49).")


class Fire(Spec):
    suppress_penalty: Share = key(0.3, "Accuracy that suppressing fire loses (B27).")
    suppressed_penalty: Share = key(0.3, "Accuracy that a suppressed mover loses (B27).")
    suppressed_burst: Share = key(0.5, "Share of its rounds, rounded up, that a suppressed mover keeps (B27).")
    order_radius: Length = key(192, "Radius of the ground circle of a watch or suppress order (B12).")
    burst: Literal["weapon", "exposure"] = key(
        "weapon", "`exposure` makes a burst the whole rounds that fit in the exposure interval (B26)."
    )
    urgent_range: Distance = key(192, "A mover this near is urgent (B23).")
    reaction_accuracy: Factor = key(0.6, "Multiplies the hit chance of reaction fire (B30).")
    max_chance: Share = key(0.95, "No hit chance is higher (B30).")
    far_accuracy: Share = key(0.1, "Range factor at a weapon's maximum range (B30).")
    far_damage: Share = key(0.25, "Share of damage left at a weapon's maximum range (B30).")
    height_bonus: Share = key(0.15, "Hit chance gained from `height_span` above the target, or lost from below (B30).")
    height_span: Length = key(96, "The difference in height that gives the whole `height_bonus` (B30).")
    head_accuracy: Share = key(0.45, "Multiplies the hit chance of an attack aimed at the head (B31).")
    critical_damage: Factor = key(1.75, "Multiplies the damage of a head hit (B31).", ge=1)
    retaliation: Literal["all", "ranged_only", "none"] = key(
        "all", "Who answers an attack; under `ranged_only` shooters answer only shooters (B32)."
    )
    retaliation_accuracy: Factor = key(1, "Multiplies the hit chance of a shot in retaliation (B32).")
    support: Support = Field(default_factory=Support, description="Team attacks (B49).")
    evasion: bool = key(False, "Whether a target that sees its attacker may dive aside (B50).")
    evaded_damage: Share = key(0.3, "Share of each hit's damage that a target takes if it dives aside (B50).")


class Melee(Spec):
    model: Literal["blitz", "steel"] = key(
        "blitz", "`blitz` resolves a blow with one roll against health; `steel`, in exchanges of pooled dice (B38)."
    )
    pure: bool = key(False, "Under `steel`, whether the battle stops to ask at every decision of an exchange (S35).")
    reach_height: Distance = key(96, "Blows and zones of control reach this far above and below (B33).")
    zone_margin: Distance = key(16, "A zone of control reaches this far past the weapon (B33).")
    leave_margin: Distance = key(8, "Leaving past the weapon's reach plus this draws an opportunity attack (B35).")
    opportunity_run: Length = key(128, "The straight run inside a zone that gives the whole bonus (B35).")
    opportunity_accuracy: Factor = key(1.5, "Multiplies an opportunity attack's chance after that run (B35).")
    opportunity_damage: Factor = key(1.5, "Multiplies an opportunity attack's damage after that run (B35).")
    straight_angle: Arc = key(20, "Turning by more than this in one tick ends a straight run (B35).")
    spring_reach: Distance = key(32, "How far past its reach a weapon strikes in a spring attack (B36).")
    shove_reach: Distance = key(80, "How near a unit with no melee weapon must be to shove (B36).")
    shove_time: Seconds = key(0.4, "Wind-up of a shove by a unit with no melee weapon (B36).")
    shove_distance: Distance = key(64, "How far a shove pushes (B36).")
    shove_damage: Count = key(5, "Damage of a shove, which armour does not reduce (B36).")
    counter_accuracy: Factor = key(0.6, "Multiplies the hit chance of a counter (B36).")
    flank_accuracy: Factor = key(1.2, "Multiplies the hit chance of a flank attack (B37).")
    backstab_accuracy: Factor = key(1.4, "Multiplies the hit chance of a backstab (B37).")


class AttributeEffects(Spec):
    """What one point above 5 adds, and one point below takes (W1)."""

    strength_damage: PerPoint = key(0.05, "Melee damage per point of strength.")
    strength_load: PerPoint = key(0.15, "Share of gear's load that a point of strength lifts.")
    dexterity_accuracy: PerPoint = key(0.03, "Hit chance per point of dexterity.")
    dexterity_evasion: PerPoint = key(0.02, "Chance to be hit that a point of dexterity removes.")
    constitution_health: PerPoint = key(0.08, "Health per point of constitution.")
    constitution_stamina: PerPoint = key(0.1, "Stamina per point of constitution.")
    intelligence_power: PerPoint = key(0.1, "Healing and damage of skills per point of intelligence.")
    intelligence_cooldown: PerPoint = key(0.15, "Skill cooldown that a point of intelligence removes.")
    speed_movement: PerPoint = key(0.06, "Movement per point of speed.")
    perception_range: PerPoint = key(0.05, "Sight range per point of perception.")
    perception_aim: PerPoint = key(0.08, "Aim time that a point of perception removes.")
    perception_critical: PerPoint = key(0.04, "Critical damage per point of perception.")


class Ruleset(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "One sentence on how it plays.")
    turn: Turn = Field(default_factory=Turn, description="Command points, movement and the time that things take.")
    gaits: Gaits = Field(default_factory=Gaits, description="Walking, running and sprinting (B3).")
    sight: Sight = Field(default_factory=Sight, description="Spot tests and exposure tests.")
    reaction: Reaction = Field(default_factory=Reaction, description="Who fires at a mover, and when.")
    fire: Fire = Field(default_factory=Fire, description="Odds and damage.")
    melee: Melee = Field(default_factory=Melee, description="Zones of control and blows.")
    steel: Steel = Field(default_factory=Steel, description="The numbers of `melee.model: steel`.")
    attributes: AttributeEffects = Field(default_factory=AttributeEffects, description="The effect of attributes.")
