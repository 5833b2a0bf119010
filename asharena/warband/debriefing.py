"""What a won mission brings: its rank, its rewards and its losses (W6, W9). A mission that is not won costs nothing."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from asharena.warband.mission_content import with_guests
from asharena.warband.progress import Victory
from asharena.warband.warband import Warband
from sim.specs.campaign import MissionRank

if TYPE_CHECKING:
    from sim.battle import Battle

FULL_SCORE = 100


@dataclass(frozen=True)
class MissionOutcome:
    """All that a campaign takes from a battle."""

    phases: int
    rescued: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    met: frozenset[str] = frozenset()  # the classes of the enemies that were seen

    @classmethod
    def of(cls, battle: "Battle", warband: Warband) -> Self:
        view, ours = battle.view(warband.side), {*warband.squad, *warband.mission.joins}
        fates = {name: casualty.fate for name, casualty in view.casualties.items() if name in ours}
        return cls(
            view.phase,
            tuple(name for name, fate in fates.items() if fate == "rescued"),
            tuple(name for name, fate in fates.items() if fate != "rescued"),
            frozenset(unit.class_id for unit in view.units.values() if view.is_hostile(unit.side)),
        )


@dataclass(frozen=True)
class Debriefing:
    before: Warband
    outcome: MissionOutcome

    @property
    def late_phases(self) -> int:
        return max(self.outcome.phases - self.before.mission.par, 0)

    @property
    def penalties(self) -> tuple[int, int, int]:
        """For lateness, for those who fell and were rescued, and for those lost."""
        scoring, outcome = self.before.campaign.scoring, self.outcome
        late = scoring.late_phase * self.late_phases
        return late, scoring.fall * len(outcome.rescued), scoring.loss * len(outcome.lost)

    @property
    def score(self) -> int:
        return max(FULL_SCORE - sum(self.penalties), 0)

    @property
    def rank(self) -> MissionRank:
        ranks = sorted(self.before.campaign.scoring.ranks, key=lambda rank: -rank.score)
        return next((rank for rank in ranks if self.score >= rank.score), ranks[-1])

    @property
    def experience(self) -> int:
        return round(self.before.mission.experience * self.rank.reward)

    @property
    def credits(self) -> int:
        return round(self.before.mission.credits * self.rank.reward)

    def after(self) -> Warband:
        """The warband back in camp."""
        before, outcome, mission = self.before, self.outcome, self.before.mission
        warband = with_guests(before)
        fought = {
            *before.squad,
            *(soldier.id for _, soldier in before.scenario.roster() if soldier.id in mission.joins),
        }
        members = [
            member.but(wounded=member.id in outcome.rescued, missions=member.missions + (member.id in fought))
            for member in warband.progress.members
        ]
        progress, abilities = warband.progress, warband.content.abilities
        seen = [name for name, ability in abilities.items() if not outcome.met.isdisjoint(ability.seen_in)]
        victory = Victory(
            mission=before.mission_id, phases=outcome.phases, score=self.score, rank=self.rank.name, lost=outcome.lost
        )
        warband = warband.but(
            experience=progress.experience + self.experience,
            credits=progress.credits + self.credits,
            members=tuple(member for member in members if member.id not in outcome.lost),
            lost=(*progress.lost, *(member for member in members if member.id in outcome.lost)),
            stores=progress.stores + mission.spoils,
            revealed=tuple(dict.fromkeys([*progress.revealed, *mission.reveals, *seen])),
            victories=(*progress.victories, victory),
            mission=None,
        )
        for class_id in progress.schools:
            warband = warband.with_skills_unlocked(class_id)
        return warband
