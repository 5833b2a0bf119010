"""A whole campaign played by the computer, camps and all, as a job for the runner."""

from dataclasses import dataclass
from typing import Any

from asharena.lab.studies.matchup import DEFAULT_LEVEL, fight
from asharena.warband import Warband
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.debriefing import Debriefing, MissionOutcome
from asharena.warband.mission_content import mission_content
from sim.battle import Battle
from sim.core.dice import dice_key
from sim.specs.content import Content

MOST_TRIES = 3  # of one mission


@dataclass(frozen=True)
class CampaignJob:
    """Its row has an entry for each mission played. The seed also chooses among open missions, each in turn.

    A mission that is lost at every try counts as won at its phase limit with no losses. Otherwise the later missions
    would be measured on the luckiest warbands alone.
    """

    content: Content
    campaign: str
    player: str = DEFAULT_LEVEL
    opponent: str | None = None
    trains: bool = True

    def __call__(self, seed: int) -> list[dict[str, Any]]:
        warband, turn, row = Warband.found(self.content, self.campaign, seed, self.opponent), seed, []
        while missions := warband.open_missions:
            turn, choice = divmod(turn, len(missions))
            warband = prepare_for_mission(warband.but(mission=missions[choice]), self.trains)
            tries, outcome = self._attempt(warband)
            debriefing = Debriefing(warband, outcome or MissionOutcome(warband.scenario.phase_limit))
            levels = [warband.school(warband.members[name].class_id).level for name in warband.squad]
            entry = {"mission": warband.mission_id, "tries": tries, "level": sum(levels) / len(levels)}
            if outcome:
                entry |= {"phases": outcome.phases, "rescued": len(outcome.rescued), "lost": len(outcome.lost)}
                entry |= {"score": debriefing.score, "rank": debriefing.rank.name}
            row.append({**entry, "won": outcome is not None})
            warband = debriefing.after()
        return row

    def _attempt(self, warband: Warband) -> tuple[int, MissionOutcome | None]:
        """How many tries were made, and the outcome of the one that won."""
        content, progress = mission_content(warband), warband.progress
        players = {side: self.player if side == warband.side else progress.opponent for side in warband.scenario.sides}
        for tries in range(1, MOST_TRIES + 1):
            battle = Battle(content, warband.mission.scenario, dice_key(progress.seed, warband.mission_id, tries))
            fight(battle, players, [])
            if warband.side in battle.winners:
                return tries, MissionOutcome.of(battle, warband)
        return MOST_TRIES, None
