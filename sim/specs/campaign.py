"""A campaign: its characters, its missions, and the prices and rewards between them (W5-W9)."""

from typing import Annotated

from pydantic import Field

from sim.specs.base import Count, Factor, Ref, Share, Spec, key
from sim.specs.scenario import Rescue
from sim.specs.soldier import ItemId, TraitId
from sim.specs.training import AbilityId

CharacterId = Annotated[str, Ref("characters")]
MissionId = Annotated[str, Ref("missions")]
GearId = Annotated[str, Ref("items"), Ref("weapons")]
Stock = Annotated[dict[str, Count], Ref("items"), Ref("weapons")]


class Character(Spec):
    name: str = key("", "Name shown to players; by default, the id.")
    class_id: Annotated[str, Ref("classes")] | None = key(None, "Its class, if it ever fights.", alias="class")
    description: str = key("", "Who it is.")
    traits: tuple[TraitId, ...] = key((), "Its own traits, beside its class's (W7).")
    items: tuple[ItemId, ...] = key((), "Keepsakes, which it never parts with (W7).")
    cry: str = key("", "What it says when it falls.")
    epitaph: str = key("", "What is told of it if it is lost.")
    epilogue: str = key("", "What is told of it at the end, if it lives.")


class Passage(Spec):
    """A line of the story. One whose speaker has been lost, or has not joined, is left out."""

    speaker: CharacterId | None = key(None, "Who speaks; nobody, for narration.")
    text: str = key(..., "What is said.")
    after: MissionId | None = key(None, "Told only if this mission has been won.")
    lost: CharacterId | None = key(None, "Told only if this character has been lost.")


class Mission(Spec):
    scenario: Annotated[str, Ref("scenarios")] = key(..., "The battle. The squad takes the places of its side's units.")
    side: str | None = key(None, "The warband's side; by default, the first.")
    par: Count = key(8, "Phases, counting both sides', that it may take without lowering its score (W9).", ge=1)
    experience: Count = key(300, "Experience for winning, before the rank's reward.")
    credits: Count = key(300, "Credits for winning, before the rank's reward.")
    briefing: tuple[Passage, ...] = key((), "The story before it.")
    debriefing: tuple[Passage, ...] = key((), "The story after it is won.")
    joins: tuple[CharacterId, ...] = key((), "Who joins afterwards. One who is a unit of the scenario must survive it.")
    reveals: tuple[AbilityId, ...] = key((), "Abilities that can be researched afterwards (W6).")
    spoils: tuple[GearId, ...] = key((), "Items and weapons that are won.")
    stock: Stock = key({}, "Items and weapons that are for sale afterwards, each with its price.")
    next: tuple[MissionId, ...] = key((), "What follows. With several the player chooses; with none, the story ends.")


class MissionRank(Spec):
    name: str = key(..., "Name shown to players.", min_length=1)
    score: Count = key(0, "The least score that earns it. The lowest rank needs none.", le=100)
    reward: Factor = key(1, "Multiplies the mission's experience and credits.")


class Scoring(Spec):
    """A won mission scores 100, less these (W9)."""

    late_phase: Count = key(4, "For each phase over the mission's par.")
    fall: Count = key(5, "For each soldier who fell and was rescued.")
    loss: Count = key(20, "For each soldier lost.")
    ranks: tuple[MissionRank, ...] = key(
        tuple(
            MissionRank.model_construct(name=name, score=score, reward=reward)
            for name, score, reward in (("S", 95, 1.4), ("A", 80, 1.2), ("B", 55, 1.0), ("C", 0, 0.85))
        ),
        "The ranks that a score can earn.",
        min_length=1,
    )


class Levels(Spec):
    experience: tuple[Count, ...] = key(
        (100, 130, 160, 200, 250, 300, 360, 430, 500), "Experience that a class's second, third, ... level costs."
    )
    first_points: Count = key(5, "Training points at level 1, the required ranks' among them (W4).")
    points: Count = key(1, "Training points for each further level (W5).")
    variation: Share = key(0.5, "Most by which a soldier's growth strays from the norm, before rounding (W5).", le=0.5)
    share_per_rank: Share = key(0.2, "Part of a skill's share that each rank beyond its need takes off (W6).", le=0.2)


class Recruits(Spec):
    price: Count = key(150, "Credits for a recruit. While the next mission's squad cannot be filled, they come free.")
    names: tuple[str, ...] = key(("Recruit",), "Their names.", min_length=1)
    traits: tuple[TraitId, ...] = key((), "Each has one of these.")


class Campaign(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "What it is about.")
    characters: dict[str, Character] = key(..., "Everyone who joins or speaks, by id.", min_length=1)
    company: tuple[CharacterId, ...] = key(..., "Who is in the warband at the start.", min_length=1)
    missions: dict[str, Mission] = key(..., "The missions, by id; the first opens the campaign.", min_length=1)
    opponent: Annotated[str, Ref("ai_levels")] = key("veteran", "Who plays the enemy, unless the player chooses.")
    credits: Count = key(0, "Credits at the start.")
    stock: Stock = key({}, "Items and weapons that are for sale from the start, each with its price.")
    wound: ItemId | None = key(None, "An item that a rescued soldier bears through the next mission.")
    rescue: Rescue = Field(default_factory=Rescue, description="How the warband's fallen are rescued (W9).")
    scoring: Scoring = Field(default_factory=Scoring, description="How a mission is ranked (W9).")
    levels: Levels = Field(default_factory=Levels, description="What levels cost and bring (W4-W6).")
    recruits: Recruits = Field(default_factory=Recruits, description="Those who replace the lost.")

    @property
    def joiners(self) -> set[str]:
        """The characters who may ever be in the warband."""
        return {*self.company, *(name for mission in self.missions.values() for name in mission.joins)}
