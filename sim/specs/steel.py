"""The numbers of Steel: its rules, its fighters, what they carry, and where and how they are hurt."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.specs.base import Distance, Factor, Length, MeasuredIn, Ref, Seconds, Share, Spec, key
from sim.specs.map import Surface

MOST_LEVELS = 10
MOST_SKILL = 30

Dice = Annotated[int, MeasuredIn("dice"), Field(ge=0, le=30)]
TargetNumber = Annotated[int, Field(ge=1, le=40)]
Score = Annotated[int, Field(ge=1, le=10)]
Proficiency = Annotated[int, Field(ge=0, le=MOST_SKILL)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
Amount = Annotated[int, Field(ge=0, le=40)]
Level = Annotated[int, Field(ge=1, le=MOST_LEVELS)]
ReachClass = Annotated[int, Field(ge=1, le=6)]
Load = Annotated[float, Field(ge=0, le=10)]

ManoeuvreId = Annotated[str, Ref("manoeuvres")]
SteelWeaponId = Annotated[str, Ref("steel_weapons")]
SteelItemId = Annotated[str, Ref("steel_items")]
ZoneId = Annotated[str, Ref("hit_zones")]
RegionId = Annotated[str, Ref("body_regions")]

Harm = Literal["cutting", "piercing", "blunt"]
StanceName = Literal["offensive", "neutral", "defensive"]
Pace = Literal["still", "cautious", "normal", "hurried", "sprint"]
Plight = Literal["prone", "helpless", "disarmed", "maimed", "lame", "crippled", "bleeding", "clinched"]
Source = Literal["strength", "dexterity", "constitution", "intelligence", "speed", "perception"]
Sources = Annotated[tuple[Source, ...], Field(min_length=1)]


class Derivation(Spec):
    """Each Steel attribute is `ordinary`, plus `per_point` times the mean bonus of the attributes listed (S33)."""

    ordinary: Score = key(4, "A Steel attribute with no bonus.")
    per_point: Factor = key(0.7, "What a point of bonus adds.", le=2)
    proficiency: Proficiency = key(6, "Proficiency of a class that states none.")
    strength: Sources = key(("strength",), "What Strength comes from.")
    agility: Sources = key(("dexterity",), "What Agility comes from.")
    toughness: Sources = key(("constitution", "strength"), "What Toughness comes from.")
    endurance: Sources = key(("constitution", "speed"), "What Endurance comes from.")
    health: Sources = key(("constitution",), "What Health comes from.")
    willpower: Sources = key(("intelligence", "constitution"), "What Willpower comes from.")
    wit: Sources = key(("intelligence", "speed"), "What Wit comes from.")
    perception: Sources = key(("perception",), "What Perception comes from.")


class Surprise(Spec):
    """Target numbers of the Reflex roll against an attacker who is out of view (S14, S40)."""

    known: TargetNumber = key(7, "The attacker was seen during this activation.")
    startled: TargetNumber = key(9, "It was seen only earlier in the phase.")
    inattentive: TargetNumber = key(10, "It was not seen, and comes from the flank.")
    blindsided: TargetNumber = key(13, "It was not seen, and comes from behind.")


class Slipping(Spec):
    """Target numbers for facing one foe of several (S18)."""

    two: TargetNumber = key(6, "Against two foes.")
    several: TargetNumber = key(8, "Against three, up to `crowd`.")
    many: TargetNumber = key(9, "Against more.")
    crowd: Amount = key(5, "The most foes that count as several.")
    sprinting: tuple[TargetNumber, TargetNumber, TargetNumber] = key((5, 6, 7), "The three numbers at a sprint.")


class Paces(Spec):
    """Yards a second for each point of Move. A gait counts as the pace nearest to its speed (S16)."""

    yard: Length = key(48, "The length of a yard.")
    still: Factor = key(0.1, "A crawl.")
    cautious: Factor = key(0.2, "A cautious step.")
    normal: Factor = key(0.3, "A walk.")
    hurried: Factor = key(0.5, "A jog.")
    sprint: Factor = key(0.8, "A sprint.")


class Steel(Spec):
    """Used only with `melee.model: steel`."""

    botch_ones: Dice = key(2, "Ones that make a roll without successes a botch (S4).", ge=1)
    botched_evasion: Amount = key(2, "Wound levels that a botched evasion adds (S4).")
    botched_attack: Share = key(0.5, "Share of its dice that a botched attack costs again next exchange (S4).")
    footing_dice: Dice = key(2, "Dice that higher footing adds to a pool (S5).")
    footing_rise: Length = key(16, "How far above every foe in reach counts as higher footing (S5).")
    halving: Share = key(0.5, "Share of a pool left by Health 1, lying prone, falling or stumbling (S5, S17, S26).")
    exchange_time: Seconds = key(1, "Clock that an exchange takes (S34).", ge=0.02)
    second_within: Seconds = key(1, "A mover that has spent less clock than this may fight a second exchange (S34).")
    stance_dice: Dice = key(2, "Bonus dice for what a stance favours (S8).")
    stance_cost: Dice = key(2, "Cost of what a stance does not favour (S8).")
    terrain_dice: Dice = key(2, "Dice that a fighter spends on a terrain roll unless told otherwise (S17).")
    blunt_bleeding: Score = key(3, "Divides the Blood Loss of a blunt wound (S22).")
    knockdown_number: TargetNumber = key(8, "Target number of a knockdown roll (S25).")
    knockout_number: TargetNumber = key(7, "Target number of a knockout roll (S27).")
    check_level: Level = key(3, "The wound level that leaves a knockdown or knockout roll as it is (S25, S27).")
    check_dice: Dice = key(2, "Dice that each level above that takes from the roll, and each one below adds.")
    knockout_die: Amount = key(10, "Faces of the die that gives the rounds of a knockout (S27).", ge=1)
    charge_time: Seconds = key(0.5, "Unbroken running that makes an attack a charge (S39).")
    charge_turn: Annotated[float, MeasuredIn("degrees")] = key(
        45, "Turning by more to face the foe fails a charge (S39).", ge=0, le=180
    )
    step_back: Distance = key(32, "The room needed to give ground, and the depth of the edge of a reach (S31).")
    long_reach: ReachClass = key(4, "Weapons this long can only thrust in tight ranks or on cramped ground (S39).")
    rank_gap: Distance = key(56, "Two friends this near make a tight rank (S39).")
    shield_dice: Dice = key(4, "Dice that a raised shield rolls against the margin of a missile (S33).")
    modifier_dice: Factor = key(8, "Bonus dice for doubled accuracy from a skill, trait or status, and in proportion.")
    modifier_levels: Factor = key(3, "Wound levels for doubled damage from one, and in proportion.")
    health_per_level: Amount = key(16, "Damage, healing or armour from one that counts as a wound level.", ge=1)
    surprise: Surprise = Field(default_factory=Surprise, description="Being attacked unawares.")
    slipping: Slipping = Field(default_factory=Slipping, description="Being outnumbered.")
    paces: Paces = Field(default_factory=Paces, description="What counts as hurrying.")
    derive: Derivation = Field(default_factory=Derivation, description="Fighters from classes.")


class Preference(Spec):
    """How a soldier fights when nobody is asked. What is left out, or not possible, it chooses by the odds (S35)."""

    attack: ManoeuvreId | None = key(None, "The preferred attack.")
    defence: ManoeuvreId | None = key(None, "The preferred defence.")
    share: Share | None = key(None, "Share of its pool for the first exchange.")


class SteelClass(Spec):
    """A class as a fighter. An attribute that is left out derives from the class's six (S1, S33)."""

    strength: Score | None = key(None, "Damage, Knockdown and Move.")
    agility: Score | None = key(None, "Reflex, Aim, Knockdown and Move.")
    toughness: Score | None = key(None, "Lessens every wound; Knockout.")
    endurance: Score | None = key(None, "Resists bleeding; Move.")
    health: Score | None = key(None, "What bleeding takes away.")
    willpower: Score | None = key(None, "Lessens Pain, buys initiative; Knockout.")
    wit: Score | None = key(None, "Reflex, and keeping the initiative from a buyer.")
    perception: Score | None = key(None, "Aim, and the price of buying the initiative from it.")
    proficiency: Proficiency | None = key(None, "Skill with its weapons: recruit 3, soldier 6, veteran 9, master 15.")
    weapon: SteelWeaponId | None = key(None, "What it defends itself with if it has no melee weapon.")
    sheathed: bool = key(False, "Whether its melee weapon starts sheathed, and is put away to shoot.")
    wears: tuple[SteelItemId, ...] = key((), "Helmets, gloves and the like, besides its armour and shield.")
    loose_objects: bool = key(False, "Whether it always has something to Toss.")
    prefers: Preference = Field(default_factory=Preference, description="Its preferences at the start.")


class Stroke(Spec):
    """One way to wound with a weapon (S19)."""

    target_number: TargetNumber = key(..., "The attack's target number.")
    damage: Modifier = key(0, "Adds to Strength.")
    harm: Harm = key("cutting", "The type of damage.")


class SteelWeapon(Spec):
    name: str = key("", "Name shown to players.")
    reach: ReachClass = key(3, "Reach class: 1 hand, 2 short, 3 medium, 4 long, 5 very long, 6 extreme (S15).")
    hands: Annotated[int, Field(ge=0, le=2)] = key(1, "Hands that it takes; with none it parries only unarmed attacks.")
    swing: Stroke | None = key(None, "Its swing.")
    thrust: Stroke | None = key(None, "Its thrust.")
    missile: Stroke | None = key(None, "Its shot or throw (S33).")
    strength: Score | None = key(None, "Stands in for the shooter's Strength, as for a crossbow.")
    defence: TargetNumber = key(7, "Target number of a parry.")
    blade: bool = key(False, "Whether it is a blade.")
    curved: bool = key(False, "Whether it is curved, for a Draw Cut.")
    hook: bool = key(False, "Whether it can Hook.")
    paired: bool = key(False, "Whether there is a second one in the off hand.")
    half_sword: SteelWeaponId | None = key(None, "What it becomes in the Half Sword grip.")
    default_for: Literal["bare_hands", "melee", "missile"] | None = key(None, "What it stands in for, if not stated.")


class SteelItem(Spec):
    """A shield, if it has a `defence`; otherwise armour (S19)."""

    name: str = key("", "Name shown to players.")
    armour: Amount = key(0, "Armour value. Only the best layer on a region counts.")
    regions: tuple[RegionId, ...] = key((), "The regions that it covers.")
    metal: Literal["helmet", "gloves"] | None = key(None, "What it counts as for the manoeuvres that ask for metal.")
    defence: TargetNumber | None = key(None, "A shield's target number.")
    missile_defence: TargetNumber = key(8, "A shield's target number against missiles.")
    pool_load: Load = key(0, "Dice that it takes from the pool; for armour, per region.")
    move_load: Load = key(0, "Move that it takes; for armour, per region.")
    default_for: Literal["armour", "shield"] | None = key(
        None, "The kind of item that it stands in for, if not stated."
    )


class HitZone(Spec):
    """Where a blow is aimed (S20)."""

    name: str = key("", "Name shown to players.")
    motion: Literal["swing", "thrust"] = key(..., "How the blow travels.")
    regions: tuple[RegionId | None, ...] = key(
        ..., "The region struck for each face of a die; null is no wound.", min_length=1, max_length=20
    )


class Severity(Spec):
    """One level of wound (S22)."""

    shock: Amount = key(0, "Dice lost at once (S24).")
    pain: Amount = key(0, "Dice lost at every refresh, less Willpower.")
    blood_loss: Amount = key(0, "Adds to the target number of the bleeding roll (S28).")
    effect: Literal["out", "drops_weapon", "maims", "lames", "cripples"] | None = key(None, "What else it does.")


class BodyRegion(Spec):
    name: str = key("", "Name shown to players.")
    struck_at: Literal["head", "chest", "belly", "arms", "legs"] = key(
        ..., "The part of the body where a missile strikes it. Damage without a roll goes to the chest."
    )
    levels: tuple[Severity, ...] = key(
        ..., "Its wounds from level 1; the last is the worst (S21).", min_length=1, max_length=MOST_LEVELS
    )
    knockdown_from: Level | None = key(None, "The level from which a wound forces a knockdown roll (S25).")
    knockout_from: Level | None = key(None, "The level from which a wound forces a knockout roll (S27).")
    blunt_knockout_from: Level | None = key(None, "The same, for a blunt wound.")


class Hazard(Spec):
    """Ground that needs a terrain roll (S17). The first that fits a place applies."""

    name: str = key("", "Name shown to players.")
    target_numbers: tuple[TargetNumber, TargetNumber, TargetNumber, TargetNumber, TargetNumber] = key(
        ..., "When still, cautious, normal, hurried and sprinting."
    )
    surfaces: tuple[Surface, ...] = key((), "It lies wherever a map's `paint` has one of these looks.")
    drop: Length | None = key(None, "It lies wherever the ground falls this far within two steps.")
    walls: Length | None = key(None, "It lies wherever the way is barred this near on two opposite sides.")

    @model_validator(mode="after")
    def _lies_somewhere(self) -> Self:
        if not (self.surfaces or self.drop or self.walls):
            raise ValueError("expected one of `surfaces`, `drop` and `walls`")
        return self
