"""What a class can be taught in a campaign (W3-W6)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.specs.base import Count, Ref, Share, Spec, key
from sim.specs.effects import Attributes, Modifiers

HIGHEST_RANK = 5

AbilityId = Annotated[str, Ref("abilities")]
Rank = Annotated[int, Field(ge=0, le=HIGHEST_RANK)]


class TrainedAbility(Spec):
    """Something that a class is good at, from rank 0 to 5 (W3)."""

    name: str = key("", "Name shown to players.")
    description: str = key("", "What it is good for.")
    weapons: tuple[Annotated[str, Ref("weapons")], ...] = key((), "Its family of weapons, which the class may carry.")
    damage: Share = key(0.05, "Damage that each rank adds with those weapons.")
    proficiency: Annotated[int, Field(ge=0, le=3)] = key(1, "Proficiency that each rank adds with them under Steel.")
    attributes: Attributes = Field(default_factory=Attributes, description="Attributes that each rank shifts.")
    modifiers: Modifiers = Field(default_factory=Modifiers, description="What else each rank changes.")
    derived: Literal["best", "mean"] | None = key(
        None, "Its rank is the `best` of its `sources`, or the `mean` of that and its own points, rounded down."
    )
    sources: tuple[AbilityId, ...] = key((), "The abilities that it is derived from.")
    price: Count = key(0, "Credits to research it (W6).")
    seen_in: tuple[Annotated[str, Ref("classes")], ...] = key((), "Meeting an enemy of these classes reveals it.")

    @model_validator(mode="after")
    def _derived_from_something(self) -> Self:
        if bool(self.derived) != bool(self.sources):
            raise ValueError("`derived` and `sources` go together")
        return self


class Lesson(Spec):
    """What a class needs before it can buy a skill (W6)."""

    ability: AbilityId = key(..., "The ability that teaches it.")
    rank: Rank = key(1, "The rank that it needs in that ability.")
    level: Count = key(1, "The level that the class needs.", ge=1)
    price: Count = key(0, "Credits to buy it; a free skill is known as soon as it unlocks.")


class Growth(Spec):
    """The points of each attribute that a level brings, on average (W5)."""

    strength: Share = key(0.2, "Strength a level.")
    dexterity: Share = key(0.2, "Dexterity a level.")
    constitution: Share = key(0.2, "Constitution a level.")
    intelligence: Share = key(0.2, "Intelligence a level.")
    speed: Share = key(0.2, "Speed a level.")
    perception: Share = key(0.2, "Perception a level.")


class Training(Spec):
    abilities: tuple[AbilityId, ...] = key((), "Its abilities (W4).")
    required: Annotated[dict[str, Rank], Ref("abilities")] = key({}, "Ranks that its first points are fixed on (W4).")
    affinity: AbilityId | None = key(None, "The ability that costs it a point less from rank 2 on (W5).")
    research: tuple[AbilityId, ...] = key((), "Abilities that it gains once they are researched (W6).")
    skills: Annotated[dict[str, Lesson], Ref("skills")] = key({}, "The skills that it can learn, in place of its own.")
    growth: Growth = Field(default_factory=Growth, description="The norm by which its attributes grow (W5).")

    def cost(self, ability: str, rank: int) -> int:
        """The points that raising an ability to this rank from the one below costs (W5)."""
        return rank - (ability == self.affinity and rank >= 2)

    def cost_of(self, ranks: dict[str, int]) -> int:
        """The points that these ranks cost in all."""
        return sum(self.cost(ability, step) for ability, rank in ranks.items() for step in range(1, rank + 1))
