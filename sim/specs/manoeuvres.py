"""A manoeuvre of Steel: what it needs, costs and rolls, and which kind of effect it has (S29-S32)."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from sim.specs.base import Ref, Share, Spec, key
from sim.specs.steel import (
    Amount,
    Dice,
    Harm,
    Level,
    ManoeuvreId,
    Modifier,
    Proficiency,
    ReachClass,
    TargetNumber,
    ZoneId,
)

Use = Literal["attack", "defence", "feint", "recovery"]
Means = Literal["weapon", "off_hand", "evasion", "body"]
Need = Literal[
    "cutting_swing", "blunt_swing", "piercing_thrust", "weapon", "blade", "hook", "two_weapons", "free_hand",
    "half_swordable", "half_sword", "metal_gloves", "sheathed", "dropped", "standing", "prone", "unpressed", "opening",
    "red_against_red", "room", "way_out", "rested", "loose_object", "clinch", "against_swing", "against_light",
]  # fmt: skip

# What `amount` means to each kind of effect is in the manual's page on Steel.
EFFECTS: dict[Use, tuple[str, ...]] = {
    "attack": (
        "beat", "bind", "disarm", "trip", "throw", "stop_short", "toss", "grapple",
        "guarded", "master", "twitch", "double", "evasive",
    ),
    "defence": (
        "disarm", "grapple", "master", "overrun", "counter", "expel", "open", "yield", "escape", "weave", "break_free",
    ),
    "feint": (),
    "recovery": ("stand",),
}  # fmt: skip
Effect = Literal[
    "beat", "bind", "disarm", "trip", "throw", "stop_short", "toss", "grapple", "guarded", "master", "twitch", "double",
    "evasive", "overrun", "counter", "expel", "open", "yield", "escape", "weave", "break_free", "stand",
]  # fmt: skip
_DELIVERED = ("guarded", "master", "twitch", "double", "evasive", "overrun")
_OF_A_FOE = {"opening", "red_against_red", "way_out", "clinch", "against_swing", "against_light"}
_DIVIDING = ("guarded", "master", "evasive", "weave")


class Draw(Spec):
    """Damage that depends on the armour struck, as a Draw Cut's does."""

    soft_armour: Amount = key(2, "The highest armour value that counts as soft.")
    soft: Modifier = key(1, "Damage added against soft armour.")
    curved: Modifier = key(2, "The same, for a curved blade.")
    hard: Modifier = key(-1, "Damage added against hard armour.")


class Wounding(Spec):
    zones: tuple[ZoneId, ...] = key(..., "The zones that it may aim at (S20).", min_length=1)
    damage: Modifier = key(0, "Adds to Strength, and to the weapon's modifier if it rolls `swing` or `thrust`.")
    harm: Harm | None = key(None, "The type of damage; by default the weapon's, or blunt.")
    most: Level | None = key(None, "The worst wound that it can give.")
    heft: Dice = key(0, "Dice that may be paid for a point of damage each.")
    metal: Literal["helmet", "gloves"] | None = key(None, "What adds `metal_damage` if it is worn.")
    metal_damage: Modifier = key(2, "Damage that the metal adds.")
    draw: Draw | None = key(None, "Damage that depends on the armour struck.")


class FollowUp(Spec):
    """A form that a `counter` effect gives to the next attack."""

    manoeuvres: tuple[ManoeuvreId, ...] = key(..., "The attacks allowed; if none is possible, any basic one.")
    aim: ZoneId | None = key(None, "Its zone.")
    same_aim: bool = key(False, "Whether its zone is the one just attacked.")


class Manoeuvre(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    use: Use = key("attack", "When it is declared. A `recovery` takes a whole exchange.")
    basic: bool = key(False, "Whether it is a basic attack (S31).")
    cost: Dice = key(0, "Dice paid but not rolled (S6).")
    cost_with: Annotated[dict[str, Dice], Ref("steel_weapons")] = key(
        {}, "Another cost with certain Steel weapons, by id."
    )
    repeats: Literal["foe", "engagement", "seen"] | None = key(None, "Which earlier uses add to its cost (S30).")
    repeat_cost: Dice = key(1, "What each of them adds.")
    proficiency: Proficiency = key(0, "The least proficiency.")
    needs: tuple[Need, ...] = key((), "What else must hold.")
    roll: TargetNumber | Literal["swing", "thrust", "best", "parry", "block"] | None = key(
        None, "Its target number, or which of its equipment's it uses; by default, that of its form."
    )
    evasion: bool = key(False, "Whether it is an evasion (S4, S15).")
    unarmed: bool = key(False, "Whether it is made with the body, so that bare hands can parry it.")
    forms: tuple[ManoeuvreId, ...] = key((), "The attacks, one of which it is delivered as.")
    declared_as: tuple[ManoeuvreId, ...] = key((), "The attacks that a feint may start as.")
    wound: Wounding | None = key(None, "The wound that it gives.")
    reach: ReachClass | None = key(None, "Its reach class, if not the weapon's (S15).")
    shortens: Amount = key(0, "Reach classes taken off the weapon's.")
    reach_share: Share = key(1, "Share of the reach cost that it pays.")
    haste: Amount = key(0, "Reflex added in a tie for who lands first (S10).")
    ignores_stance: bool = key(False, "Whether stance leaves it alone (S8).")
    met_by: tuple[Means, ...] = key(("weapon", "off_hand", "evasion", "body"), "The defences that can be made.")
    grip: Literal["full", "half"] | None = key(None, "How the weapon is held from then on.")
    effect: Effect | None = key(None, "The kind of effect. A defence without one takes the initiative.")
    amount: Amount = key(1, "The effect's number; for a feint, the price of an added die.")
    light: Dice = key(4, "The most dice of a swing that `against_light` allows.")
    follow_ups: tuple[FollowUp, ...] = key((), "For `counter`: one is picked by a die.", max_length=20)

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        if self.effect and self.effect not in EFFECTS[self.use]:
            raise ValueError(f"the effect `{self.effect}` does not go with `use: {self.use}`")
        if not self.forms and (self.use == "feint" or self.effect in _DELIVERED):
            raise ValueError("expected `forms`: the attacks that it is delivered as")
        if self.forms and self.use == "defence" and self.effect not in _DELIVERED:
            raise ValueError("only a `master` or `overrun` defence has `forms`")
        rolls_itself = self.use == "defence" or self.effect in ("guarded", "master") or not self.forms
        if self.roll is None and self.use != "recovery" and rolls_itself:
            raise ValueError("expected a `roll`: a target number, or `swing`, `thrust`, `best`, `parry` or `block`")
        if self.use == "recovery" and (self.repeats or _OF_A_FOE & set(self.needs)):
            raise ValueError("a `recovery` is aimed at no foe, so neither its `needs` nor `repeats` can depend on one")
        if self.effect == "beat" and (self.wound or self.forms):
            raise ValueError("a `beat` is aimed at a weapon or shield, so it has no `wound` or `forms`")
        if not self.amount and (self.use == "feint" or self.effect in _DIVIDING):
            raise ValueError("expected an `amount` of at least 1")
        return self
