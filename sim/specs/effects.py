"""The small set of conditions and effects that skills, orders, traits, items and statuses are built from (W8)."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from sim.specs.base import Count, Distance, Factor, MeasuredIn, Ref, Seconds, Share, Spec, Tags, key
from sim.specs.map import Surface
from sim.specs.ruleset import Stamina
from sim.specs.steel import Plight

Points = Annotated[int, Field(ge=-4, le=5)]
Signed = Annotated[int, Field(ge=-100_000, le=100_000)]
Condition = Literal[
    "always", "alone", "beside_friend", "wounded", "high_ground", "crouched", "enemy_near", "on_paint", "in_zone",
    "near_unit",
]  # fmt: skip

FLOOR_SPAN = 32.0  # a trap catches feet this far above or below it, as on a slope; another floor is farther off
_NAMED_BY = {"on_paint": "paint", "in_zone": "zone", "near_unit": "unit"}
IN_A_MATCHUP = ("accuracy", "reaction_accuracy", "damage", "hit", "armour")


class Attributes(Spec):
    """Points above or below the ordinary 5 (W1)."""

    strength: Points = key(0, "Melee damage and heavy gear.")
    dexterity: Points = key(0, "Hit chance and evasion.")
    constitution: Points = key(0, "Health and stamina.")
    intelligence: Points = key(0, "Strength and cooldowns of skills.")
    speed: Points = key(0, "Movement.")
    perception: Points = key(0, "Sight range, aim time and criticals.")


class Modifiers(Spec):
    """Changes to a unit while an item, trait or status applies. Factors multiply; the rest add."""

    accuracy: Factor = key(1, "Multiplies all its hit chances.")
    reaction_accuracy: Factor = key(1, "Multiplies the hit chance of its reactions.")
    damage: Factor = key(1, "Multiplies the damage it deals.")
    hit: Factor = key(1, "Multiplies the chance that it is hit.")
    movement: Factor = key(1, "Multiplies its movement.")
    sight: Factor = key(1, "Multiplies its sight range.")
    aim_time: Factor = key(1, "Multiplies its aim time.")
    shield: Factor = key(1, "Multiplies the cover of its shield.")
    ward: Share = key(0, "Cover from every side (B19).")
    armour: Signed = key(0, "Adds to its armour.")
    aggro: Signed = key(0, "Adds to the number of watchers that it draws (B22).")
    command_points: int = key(0, "Adds to its side's command points while it is on the field (B52).", ge=-100, le=100)
    only: Tags = key((), "If given, they apply only to a class, or a weapon, with one of these tags (B47).")
    against: Tags = key((), "If given, they count only against a class, or a weapon, with one of these tags (B47).")

    @model_validator(mode="after")
    def _against_needs_an_opponent(self) -> Self:
        for name, field in type(self).model_fields.items() if self.against else ():
            if name not in (*IN_A_MATCHUP, "only", "against") and getattr(self, name) != field.default:
                raise ValueError(f"`against` cannot go with `{name}`, only with {', '.join(IN_A_MATCHUP)}")
        return self


class Status(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    phases: Count = key(2, "Phases of either side that it lasts, the present one included.", ge=1)
    harmful: bool = key(False, "Whether a `cure` effect removes it.")
    needs_shield: bool = key(False, "Whether only a unit with a shield can be given it.")
    damage: Count = key(0, "Damage at the start of each of the bearer's phases.")
    glows: bool = key(False, "Whether darkness does not hide its bearer, as when it burns (B45).")
    plight: Plight | None = key(None, "Under Steel, a fighter bears it for as long as it is in this plight.")
    modifiers: Modifiers = Field(default_factory=Modifiers, description="What it changes.")


class Trait(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    when: Condition = key(..., "The condition under which it applies (W7).")
    distance: Distance = key(256, "How near counts as near; for `high_ground`, how far above the known enemies.")
    through_solids: bool = key(False, "Whether someone behind a solid counts as near (B53).")
    health: Share = key(0.5, "Share of full health at or below which a unit is `wounded`.")
    paint: Surface | None = key(None, "The surface that `on_paint` means (B52).")
    zone: str | None = key(None, "The scenario's zone or camp that `in_zone` means (B52).")
    unit: str | None = key(None, "The unit, or any of the class, that `near_unit` means: a friend or a known enemy.")
    chance: Share = key(1, "Chance that it applies, rolled once a phase.")
    modifiers: Modifiers = Field(default_factory=Modifiers, description="What it changes.")

    @model_validator(mode="after")
    def _names_its_subject(self) -> Self:
        for condition, name in _NAMED_BY.items():
            if self.when == condition and getattr(self, name) is None:
                raise ValueError(f"`when: {condition}` needs a `{name}`")
            if self.when != condition and getattr(self, name) is not None:
                raise ValueError(f"`{name}` is only for `when: {condition}`")
        return self


class Strike(Spec):
    """An attack made as part of a skill."""

    weapon: Literal["ranged", "melee"] = key(..., "Which of the user's weapons strikes.")
    accuracy: Factor = key(1, "Multiplies the hit chance.")
    damage: Factor = key(1, "Multiplies the damage.")
    pierce: Count = key(0, "Adds to the weapon's pierce.")
    rounds: Count = key(0, "Rounds or blows added to the attack.", le=30)
    inflicts: Annotated[str, Ref("statuses")] | None = key(None, "Status that a hit gives.")
    answered: bool = key(True, "Whether the target may retaliate.")


class Consequence(Spec):
    """What happens to a unit with nobody doing it: all that a trap or a trigger can do."""

    only: Tags = key((), "If given, it reaches only a unit whose class or weapon has one of these tags (B47).")
    heal: Count = key(0, "Health restored.")
    damage: Count = key(0, "Damage that always hits and ignores armour.")
    status: Annotated[str, Ref("statuses")] | None = key(None, "Status given.")
    cure: bool = key(False, "Removes harmful statuses.")
    reload: bool = key(False, "Refills the ranged weapon.")
    ammo: Share = key(0, "Share of a full supply of spare rounds and of throws that it gives back, rounded up (B52).")
    stamina: Stamina = key(0, "Stamina restored.")
    refresh: bool = key(False, "Takes back one of this phase's activations, so the next has more movement (B8).")
    reveal: bool = key(False, "Makes an enemy known for the rest of the phase (B17).")


class TrapKind(Spec):
    """What a trap is, wherever it lies (B51)."""

    name: str = key("Trap", "Name shown to players.")
    radius: Annotated[float, MeasuredIn("units")] = key(
        24, "An enemy that touches this circle springs it.", ge=4, le=512
    )
    effects: tuple[Consequence, ...] = key(..., "What happens to whoever springs it, in order.", min_length=1)


class Effect(Consequence):
    """Everything stated here happens to each unit affected, or with `who: self` to the user."""

    who: Literal["targets", "self"] = key("targets", "Who receives it.")
    against: Tags = key((), "If given, it happens only with a target that has one of these tags (B47).")
    movement: Distance = key(0, "Movement added to the activation; only the mover can use it.")
    strike: Strike | None = key(None, "An attack by the user.")
    throw: Annotated[str, Ref("weapons")] | None = key(None, "A thrown weapon that the user throws at the spot.")
    lay: TrapKind | None = key(None, "A trap that the user lays at the spot (B51).")
    disarm: bool = key(False, "Removes the known enemy traps at the spot, or within the `radius` of it (B51).")


class Ability(Spec):
    """What skills and orders share."""

    name: str = key("", "Name shown to players.")
    description: str = key("", "What it does, in a sentence.")
    target: Literal["none", "friend", "enemy", "ground"] = key("none", "What the player picks; `none` is the user.")
    radius: Distance = key(0, "Affects everyone of `affects` this near the target; 0 is the target alone.")
    affects: Literal["friends", "enemies", "all"] = key(
        "friends", "Whom the radius catches; with `target: enemy`, by default `enemies`."
    )
    through_solids: bool = key(False, "Whether its range and radius ignore solids and height, as a shout does (B53).")
    from_above: bool = key(False, "Whether it falls from the sky: it passes walls, but no roof or floor (B43).")
    effects: tuple[Effect, ...] = key(..., "What happens, in order.", min_length=1)

    @model_validator(mode="before")
    @classmethod
    def _affects_follows_target(cls, values: Any) -> Any:
        at_an_enemy = isinstance(values, dict) and values.get("target") == "enemy"
        return {"affects": "enemies", **values} if at_an_enemy else values

    @model_validator(mode="after")
    def _ground_needs_an_area(self) -> Self:
        for name in ("throw", "lay"):
            if self.target != "ground" and any(getattr(effect, name) for effect in self.effects):
                raise ValueError(f"a `{name}` effect needs `target: ground`")
        on_the_spot = any(effect.throw or effect.lay or effect.disarm for effect in self.effects)
        if self.target == "ground" and not (self.radius or on_the_spot):
            raise ValueError("`target: ground` needs a `radius`, or a `throw`, `lay` or `disarm` effect")
        if self.target != "ground" and not self.radius and any(effect.disarm for effect in self.effects):
            raise ValueError("a `disarm` effect needs `target: ground` or a `radius`")
        return self


class Skill(Ability):
    """An action that costs a share of the unit's full movement (B10)."""

    share: Share = key(0.3, "Share of the unit's full movement that it costs.")
    stamina: Stamina = key(0, "Stamina that it costs.")
    cooldown: Count = key(0, "How many of the side's phases pass before it can be used again.")
    wind_up: Seconds = key(0.64, "Clock before it lands (B12).")
    range: Distance = key(128, "Farthest target. A strike at one enemy, or a throw, uses its weapon's range.")


class Order(Ability):
    """A side-wide effect bought with command points (B7). With `target: none` it affects everyone of `affects`."""

    cost: Count = key(1, "Command points that it costs.", ge=1)

    @model_validator(mode="after")
    def _nobody_to_strike(self) -> Self:
        if any(effect.strike or effect.throw or effect.movement or effect.who == "self" for effect in self.effects):
            raise ValueError("an order has no user, so it cannot have `strike`, `throw`, `movement` or `who: self`")
        if any(effect.lay or effect.disarm for effect in self.effects):
            raise ValueError("an order has no user, so it cannot `lay` or `disarm` a trap")
        return self
