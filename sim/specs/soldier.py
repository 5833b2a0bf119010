"""Classes, and the individual soldiers that a scenario places."""

from typing import Annotated, Any

from pydantic import Field, create_model

from sim.specs.base import Count, Distance, Facing, MeasuredIn, OnAFloor, Point, Ref, Share, Spec, Tags, key
from sim.specs.effects import Attributes
from sim.specs.limits import MAX_MORE_WEAPONS
from sim.specs.ruleset import Counts, Reaction, Sight, Stamina
from sim.specs.steel import Preference, SteelClass
from sim.specs.training import Training

WeaponId = Annotated[str, Ref("weapons")]
ItemId = Annotated[str, Ref("items")]
SkillId = Annotated[str, Ref("skills")]
TraitId = Annotated[str, Ref("traits")]


def _overrides(section: type[Spec], names: str, **nested: type[Spec]) -> type[Spec]:
    """A spec with these keys of a ruleset section, each of which may be left unset."""
    fields: dict[str, Any] = {}
    for name in names.split():
        field = section.model_fields[name]
        kind: Any = nested.get(name) or field.rebuild_annotation()
        fields[name] = (kind | None, key(None, field.description or ""))
    return create_model(f"{section.__name__}Overrides", __base__=Spec, __module__=__name__, **fields)


CountsOverrides: Any = _overrides(Counts, "free engaged suppressing")
SightOverrides: Any = _overrides(Sight, "exposure_threshold glimpse range fov flank flank_chance")
ReactionOverrides: Any = _overrides(
    Reaction,
    "automatic counts snap_penalty reasons sustained per_activation per_phase min_chance min_damage reserve",
    counts=CountsOverrides,
)


class Kit(Spec):
    """What a class carries, and a soldier may swap."""

    weapon: WeaponId | None = key(None, "The main weapon, ranged or melee.")
    sidearm: WeaponId | None = key(None, "A second weapon, of the other kind.")
    thrown: WeaponId | None = key(None, "A thrown weapon.")
    armour: ItemId | None = key(None, "Armour worn.")
    shield: ItemId | None = key(None, "Shield carried.")
    items: tuple[ItemId, ...] = key((), "Other items.")
    skills: tuple[SkillId, ...] = key((), "Skills known.")
    traits: tuple[TraitId, ...] = key((), "Traits.")


BodySide = Annotated[int, MeasuredIn("units"), Field(ge=32, le=256)]


class Body(Spec):
    """The box that an engine or a great beast fills (B46)."""

    size: tuple[BodySide, BodySide, BodySide] = key(..., "Width, length from front to back, and height.")
    blocks_sight: bool = key(False, "Whether it stops rays, and so is cover for others.")
    crushes: bool = key(False, "Whether it breaks the breakable cover that it drives into.")


class SoldierClass(Kit):
    name: str = key("", "Name shown to players.")
    description: str = key("", "Its job in a fight.")
    faction: str = key("", "The people that it belongs to.")
    model: str = key("", "The figure drawn, as a word or a `.glb` file; by default the one named like the class.")
    health: Count = key(100, "Health, before constitution.", ge=1)
    movement: Distance = key(1050, "Movement on a first activation, before speed and load (B8).")
    stamina: Stamina = key(90, "Stamina, before constitution (B3).")
    radius: Annotated[float, MeasuredIn("units")] = key(16, "Collision radius (B1).", ge=16, le=24)
    body: Body | None = key(None, "Makes it an engine or a beast that fills a box, in place of its `radius` (B46).")
    activation_cost: Count = key(1, "Command points that activating it costs (B46).", ge=1)
    turn_cost: Distance = key(0, "Movement that a `body` pays for each 90 degrees that it turns (B46).")
    weapons: tuple[WeaponId, ...] = key(
        (), "More ranged weapons, each with its own ammunition (B46).", max_length=MAX_MORE_WEAPONS
    )
    tags: Tags = key((), "Words by which `only` and `against` pick it out (B47).")
    aggro: Count = key(1, "Watchers that pair with it; 0 is never fired on in reaction (B22).")
    evasion: Share = key(0, "Chance to dive aside from an attack that it sees coming, with `fire.evasion` on (B50).")
    attributes: Attributes = Field(default_factory=Attributes, description="Bonuses to attributes (W1).")
    sight: SightOverrides = Field(default_factory=SightOverrides, description="Sight keys that differ for it.")
    reaction: ReactionOverrides = Field(default_factory=ReactionOverrides, description="Reaction keys that differ.")
    steel: SteelClass = Field(default_factory=SteelClass, description="What it is as a fighter under Steel (S33).")
    training: Training = Field(default_factory=Training, description="What it can be taught in a campaign (W4).")


class Soldier(Kit):
    """One unit. Its weapons, armour and shield replace the class's; its items, skills and traits add to them."""

    id: str = key(..., "How commands and events name it.", min_length=1)
    class_id: Annotated[str, Ref("classes")] = key(..., "Its class.", alias="class")
    name: str = key("", "Name shown to players; by default, the id.")
    leader: bool = key(False, "Whether a `kill_leader` objective means this unit (B13).")
    prefers: Preference | None = key(None, "Under Steel, its preferences at the start, if not its class's (S35).")


class Leash(Spec):
    """Where the computer keeps a unit (B52)."""

    at: Point | None = key(None, "The place that it guards; by default, where it starts.")
    leash: Distance = key(256, "How far from there, in a straight line, the computer may take it.")


class Placement(OnAFloor, Soldier):
    """A soldier and where it stands."""

    at: Point = key(..., "Where it stands.")
    facing: Facing = key(0.0, "A compass word, or degrees clockwise from north.")
    crouched: bool = key(False, "Whether it starts crouched.")
    prone: bool = key(False, "Whether it starts lying down, if the ruleset has `turn.prone` (B44).")
    shield_raised: bool = key(False, "Whether it starts with its shield up.")
    post: Leash | None = key(None, "A place that a computer player does not take it far from (B52).")
