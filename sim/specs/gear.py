"""Weapons, armour, shields and other items."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.specs.base import Count, Distance, Factor, MeasuredIn, Ref, Seconds, Share, Spec, Tags, key
from sim.specs.effects import Attributes, Modifiers
from sim.specs.measures import MOST_BURST
from sim.specs.steel import Proficiency, SteelItemId, SteelWeaponId

Rounds = Annotated[int, Field(ge=1, le=MOST_BURST)]
Reach = Annotated[int, MeasuredIn("units"), Field(ge=0, le=512, multiple_of=16)]


class WeaponRange(Spec):
    min: Distance = key(0, "Nearest target.")
    effective: Distance = key(600, "Full accuracy and damage out to here (B30).")
    max: Distance = key(1200, "Farthest target.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.min <= self.effective <= self.max:
            raise ValueError(f"expected min <= effective <= max, found {self.min:g}, {self.effective:g}, {self.max:g}")
        return self


class WeaponReach(Spec):
    """Centre-to-centre distances in multiples of 16 (B33)."""

    min: Reach = key(48, "Cannot strike, or step, nearer.")
    close: Reach = key(80, "Where closing in ends.")
    max: Reach = key(128, "Farthest blow.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.min <= self.close <= self.max:
            raise ValueError(f"expected min <= close <= max, found {self.min}, {self.close}, {self.max}")
        return self


class Weapon(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it is good for.")
    kind: Literal["ranged", "melee", "thrown"] = key("ranged", "How it is used.")
    model: str = key("", "The shape drawn in the hand; by default the one named like the weapon, or a plain one.")
    tags: Tags = key((), "Words by which `only` and `against` pick it out (B47).")
    damage: Count = key(20, "Damage of one hit, before armour.")
    pierce: Count = key(0, "Armour that it ignores (B31).")
    accuracy: Share = key(0.8, "Hit chance against a fully exposed target in effective range (B30).")
    critical: Factor = key(1, "Multiplies the damage of its critical hits (B31).")
    inflicts: Annotated[str, Ref("statuses")] | None = key(None, "Status that a hit gives in an attack or a blast.")
    magazine: Annotated[int, Field(ge=1, le=10_000)] = key(1, "Rounds that a ranged weapon holds.")
    ammo: Count | Literal["unlimited"] = key("unlimited", "Spare rounds carried; for a thrown weapon, all of them.")
    burst: Rounds = key(1, "Rounds or blows in a reaction or retaliation (B26).")
    attack_rounds: Rounds | None = key(None, "Rounds or blows in an attack; by default, a burst.")
    rate: Annotated[float, MeasuredIn("a second"), Field(ge=0.01, le=75)] = key(1, "Rounds or blows a second (B28).")
    reload: Seconds = key(3, "Time to refill a ranged weapon (B28).")
    prone: bool = key(False, "Whether a ranged weapon can be shot by a soldier who is lying down (B44).")
    aim_time: Seconds = key(0, "A watcher must keep the mover spotted this long before measuring exposure (B19).")
    wind_up: Seconds = key(0.64, "Clock before its attack lands (B12).")
    range: WeaponRange = Field(default_factory=WeaponRange, description="Distances of a ranged or thrown weapon.")
    reach: WeaponReach = Field(default_factory=WeaponReach, description="Distances of a melee weapon.")
    arc: Share = key(0.3, "Height of a throw's arc, as a share of its length (B39).")
    blast: Distance = key(0, "Radius that a thrown weapon hurts, or fills with smoke (B39).")
    smoke: Count = key(0, "Phases of either side for which a thrown weapon's smoke stops sight (B39).")
    breaks_cover: bool = key(False, "Whether its blast destroys breakable cover (B39).")
    steel: SteelWeaponId | None = key(None, "What it is under Steel; by default, a plain sword or arrow (S19).")
    proficiency: Proficiency = key(0, "Under Steel, adds to its bearer's proficiency, as a campaign's training does.")


class ArmourBySide(Spec):
    """Damage taken off a hit, by the arc that it comes from (B37, B47)."""

    front: Count = key(0, "Against a hit from within its field of view.")
    flank: Count = key(0, "Against a hit from its flank arcs.")
    back: Count = key(0, "Against a hit from behind.")


class Item(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it is good for.")
    kind: Literal["armour", "shield", "trinket"] = key("trinket", "Where it is worn.")
    model: str = key("", "The shape drawn for a shield; by default the one named like the item, or a round one.")
    armour: Count | ArmourBySide = key(0, "Damage taken off each hit (B31), all round or by side (B47).")
    cover: Share = key(0, "Exposure that a raised shield removes from the front (B19).")
    load: Share = key(0, "Share of movement that it costs a bearer of ordinary strength.", le=0.5)
    attributes: Attributes = Field(default_factory=Attributes, description="Attributes that it shifts (W7).")
    modifiers: Modifiers = Field(default_factory=Modifiers, description="What else it changes.")
    steel: SteelItemId | None = key(None, "What it is under Steel; by default, leather or a small shield (S19).")

    @property
    def armour_by_side(self) -> tuple[int, int, int]:
        armour = self.armour
        return (armour, armour, armour) if isinstance(armour, int) else (armour.front, armour.flank, armour.back)
