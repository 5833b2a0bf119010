"""A warband's progress together with its content, and the arithmetic of abilities, levels and skills (W3-W6)."""

import math
import random
import statistics
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from asharena.packs.titles import title_of
from asharena.warband.progress import CampaignProgress, ClassProgress, Member
from sim.specs.campaign import Campaign, Mission
from sim.specs.content import Content
from sim.specs.scenario import Scenario
from sim.specs.training import Training

MOST_GROWTH = 5  # points of one attribute, as for any item


@dataclass(frozen=True)
class Warband:
    """Never changes: whatever happens to a warband makes a new one."""

    content: Content
    progress: CampaignProgress

    @classmethod
    def found(cls, content: Content, campaign: str, seed: int, opponent: str | None = None) -> Self:
        """The warband at the start of a campaign."""
        spec = content.campaigns[campaign]
        progress = CampaignProgress(
            campaign=campaign, seed=seed, opponent=opponent or spec.opponent, credits=spec.credits
        )
        return cls(content, progress).with_characters(spec.company)

    def but(self, **changes: Any) -> Self:
        return type(self)(self.content, self.progress.but(**changes))

    # The story so far

    @property
    def campaign(self) -> Campaign:
        return self.content.campaigns[self.progress.campaign]

    @property
    def title(self) -> str:
        return title_of(self.content.campaigns, self.progress.campaign)

    @property
    def open_missions(self) -> tuple[str, ...]:
        """The missions that may come next. There are none once the campaign is over."""
        missions, won = self.campaign.missions, [victory.mission for victory in self.progress.victories]

        def after(mission: str) -> list[str]:
            """A pack's update may have moved a mission that is won already to a later place."""
            return [each for name in missions[mission].next for each in (after(name) if name in won else [name])]

        return tuple(dict.fromkeys(after(won[-1]))) if won else (next(iter(missions)),)

    @property
    def mission_id(self) -> str:
        """The current mission: the one chosen, else the first that is open, else the last one won."""
        chosen, open_ = self.progress.mission, self.open_missions
        return chosen if chosen in open_ else open_[0] if open_ else self.progress.victories[-1].mission

    @property
    def is_bound_for_its_mission(self) -> bool:
        """False if a pack's update has closed the mission that it chose."""
        return bool(self.open_missions) and self.progress.mission in (None, *self.open_missions)

    @property
    def mission(self) -> Mission:
        return self.campaign.missions[self.mission_id]

    @property
    def scenario(self) -> Scenario:
        return self.content.scenarios[self.mission.scenario]

    @property
    def side(self) -> str:
        return self.mission.side or next(iter(self.scenario.sides))

    def mission_name(self, mission: str) -> str:
        return title_of(self.content.scenarios, self.campaign.missions[mission].scenario)

    @property
    def stock(self) -> dict[str, int]:
        """What is for sale, with its price."""
        won = [self.campaign.missions[victory.mission].stock for victory in self.progress.victories]
        return {gear: price for stock in (self.campaign.stock, *won) for gear, price in stock.items()}

    # Members

    @property
    def members(self) -> dict[str, Member]:
        return {member.id: member for member in self.progress.members}

    @property
    def squad_size(self) -> int:
        side = self.scenario.sides[self.side]
        return sum(unit.id not in self.mission.joins for unit in (*side.units, *side.reserves))

    @property
    def squad(self) -> tuple[str, ...]:
        """Who goes on the current mission."""
        free = {member.id for member in self.available}
        return tuple(name for name in dict.fromkeys(self.progress.squad) if name in free)[: self.squad_size]

    @property
    def available(self) -> tuple[Member, ...]:
        """Who may be in the squad: all but a member who, since a pack's update, is a unit of the scenario itself."""
        side = self.scenario.sides[self.side]
        stand_ins = {unit.id for unit in (*side.units, *side.reserves)}.difference(self.mission.joins)
        placed = {soldier.id for _, soldier in self.scenario.roster()} - stand_ins
        return tuple(member for member in self.progress.members if member.id not in placed)

    def with_full_squad(self) -> Self:
        """Its last squad, with the empty places filled; the unhurt are asked first."""
        others = sorted(self.available, key=lambda member: member.wounded)
        return self.but(squad=tuple(dict.fromkeys([*self.squad, *(each.id for each in others)]))[: self.squad_size])

    def character(self, name: str) -> Member:
        spec = self.campaign.characters[name]
        assert spec.class_id is not None
        return Member(id=name, name=spec.name or name, class_id=spec.class_id, traits=spec.traits, keepsakes=spec.items)

    def with_characters(self, characters: Iterable[str]) -> Self:
        """Joined by those of the characters who have never been in the warband. Nobody joins twice, or once lost."""
        warband = self
        for name in characters:
            if all(member.id != name for member in (*warband.progress.members, *warband.progress.lost)):
                warband = warband.joined_by(warband.character(name))
        return warband

    def joined_by(self, member: Member) -> Self:
        return self.but(members=(*self.progress.members, member)).with_class(member.class_id)

    def with_class(self, class_id: str) -> Self:
        """A class that is new to the warband starts at the middle level of the others, so that it is of some use."""
        if class_id in self.progress.schools:
            return self
        level = statistics.median_low([school.level for school in self.progress.schools.values()] or [1])
        warband = self.with_school(class_id, level=level, points=self.training(class_id).required)
        return warband.with_skills_unlocked(class_id)

    def with_member(self, member: Member) -> Self:
        return self.but(members=tuple(member if each.id == member.id else each for each in self.progress.members))

    def growth(self, member: Member) -> dict[str, int]:
        """The points that its class's levels have added to each attribute, with the member's own variation (W5)."""
        levels, spread = self.school(member.class_id).level - 1, self.campaign.levels.variation
        luck = random.Random(f"{self.progress.seed} {member.id}")
        return {
            attribute: min(math.floor(norm * levels + 0.5 + spread * (2 * luck.random() - 1)), MOST_GROWTH)
            for attribute, norm in self.training(member.class_id).growth
        }

    # Classes

    def training(self, class_id: str) -> Training:
        return self.content.classes[class_id].training

    def school(self, class_id: str) -> ClassProgress:
        return self.progress.schools.get(class_id) or ClassProgress()

    def with_school(self, class_id: str, **changes: Any) -> Self:
        return self.but(schools={**self.progress.schools, class_id: self.school(class_id).but(**changes)})

    def abilities(self, class_id: str) -> tuple[str, ...]:
        training = self.training(class_id)
        return (*training.abilities, *(name for name in training.research if name in self.progress.researched))

    def rank(self, class_id: str, ability: str) -> int:
        """A class's rank in an ability, from 0 to 5 (W3)."""
        spec, points = self.content.abilities[ability], self.school(class_id).points
        if ability not in self.abilities(class_id):
            return 0
        own, best = points.get(ability, 0), max((points.get(source, 0) for source in spec.sources), default=0)
        return {None: own, "best": best, "mean": (best + own) // 2}[spec.derived]

    def free_points(self, class_id: str) -> int:
        """The training points that a class has not spent (W4, W5)."""
        school, levels = self.school(class_id), self.campaign.levels
        earned = levels.first_points + levels.points * (school.level - 1)
        return earned - self.training(class_id).cost_of(school.points)

    # Skills

    def meets(self, class_id: str, skill: str) -> bool:
        """Whether a class has the rank and the level that a skill needs (W6)."""
        lesson = self.training(class_id).skills[skill]
        ranked = lesson.ability in self.abilities(class_id) and self.rank(class_id, lesson.ability) >= lesson.rank
        return ranked and self.school(class_id).level >= lesson.level

    def with_skills_unlocked(self, class_id: str) -> Self:
        """With every skill unlocked whose needs the class meets."""
        met = [skill for skill in self.training(class_id).skills if self.meets(class_id, skill)]
        return self.with_school(class_id, unlocked=tuple(dict.fromkeys([*self.school(class_id).unlocked, *met])))

    def skills(self, class_id: str) -> tuple[str, ...]:
        """The skills that a class knows. One that has nothing to learn keeps its usual ones."""
        lessons, school = self.training(class_id).skills, self.school(class_id)
        if not lessons:
            return self.content.classes[class_id].skills
        free = [skill for skill, lesson in lessons.items() if skill in school.unlocked and not lesson.price]
        return tuple(skill for skill in lessons if skill in free or skill in school.bought)

    def share(self, class_id: str, skill: str) -> float:
        """The share of movement that a skill costs this class (W6)."""
        lesson = self.training(class_id).skills.get(skill)
        beyond = max(self.rank(class_id, lesson.ability) - lesson.rank, 0) if lesson else 0
        return round(self.content.skills[skill].share * (1 - self.campaign.levels.share_per_rank * beyond), 6)

    # Gear

    def gear_name(self, gear: str) -> str:
        return title_of(self.content.items if gear in self.content.items else self.content.weapons, gear)

    def kind_of(self, gear: str) -> str:
        """armour, shield or trinket; or ranged, melee or thrown."""
        return self.content.items[gear].kind if gear in self.content.items else self.content.weapons[gear].kind
