"""The end of a mission. Nothing is settled until the player returns to camp, so any result can be fought again."""

from asharena.game.battle.match import Match
from asharena.game.battle.screens.result import Result
from asharena.game.campaign import panels
from asharena.game.campaign.camp_menu import enter_camp, tell_debriefing
from asharena.game.flow.played_match import PlayedMatch
from asharena.game.ui.hud.theme import AMBER, BLOOD, FADED, INK, MOSS, mix
from asharena.game.ui.hud.widgets import END, MIDDLE, Column, Panel, Row, Rule, Text, Widget, sheet
from asharena.game.ui.menu import Entry
from asharena.packs.titles import title_of
from asharena.records import HUMAN, RecordError
from asharena.warband import Warband
from asharena.warband.debriefing import FULL_SCORE, Debriefing, MissionOutcome
from asharena.warband.saves import from_plain


class MissionResult(Result):
    note_lines = 2

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._warband: Warband | None = None
        self._debriefing: Debriefing | None = None
        try:
            self._warband = warband = from_plain(self.app.content, match.recording.warband)
        except RecordError as error:
            self.app.notify(f"The campaign cannot go on from this battle: {error}")
            return
        self._counts = warband.is_bound_for_its_mission and match.recording.players.get(warband.side) == HUMAN
        if not self._counts:
            self.app.notify("The campaign has been changed and no longer has this mission here, so it does not count.")
        elif warband.side in match.recording.battle.winners:
            self._debriefing = Debriefing(warband, MissionOutcome.of(match.recording.battle, warband))
            self._after = self._debriefing.after()
        match.autosave(quietly=True)

    def preamble(self) -> list[Widget]:
        debriefing = self._debriefing
        if debriefing is None:
            return super().preamble()
        outcome, (late, falls, losses) = debriefing.outcome, debriefing.penalties
        rank = Text(f"Rank {debriefing.rank.name}", 46, "bold", mix(AMBER, INK, 0.3), self.width / 2, align=END)
        sums = [
            self._sum("The mission is won", f"{FULL_SCORE}"),
            self._sum(f"{outcome.phases} phases, against a par of {debriefing.before.mission.par}", _less(late)),
            self._sum(f"Fell and were rescued: {self._names(outcome.rescued)}", _less(falls)),
            self._sum(f"Lost: {self._names(outcome.lost)}", _less(losses)),
        ]
        ranks = sorted(debriefing.before.campaign.scoring.ranks, key=lambda rank: -rank.score)
        ladder = ", ".join(f"{rank.name} from {rank.score}" for rank in ranks[:-1])
        return [
            Row(Text("Victory", 46, "bold", width=self.width / 2), rank, gap=0),
            Rule(),
            Column(*sums, gap=2),
            Rule(),
            self._sum("Score", str(debriefing.score)),
            Text(
                f"{ladder}. This rank pays {debriefing.rank.reward:.0%}.".lstrip(". "),
                14,
                "italic",
                FADED,
                self.width,
                2,
                MIDDLE,
            ),
        ]

    def panels(self) -> list[Panel]:
        news = self._news(self._debriefing) if self._debriefing else []
        return [
            *super().panels(),
            *([Panel("top-right", sheet(panels.heading("For the warband"), *news, gap=4))] if news else []),
        ]

    def entries(self) -> list[Entry]:
        usual = super().entries()
        if self._warband is None:
            return usual
        replay = [entry for entry in usual if entry.label == "Watch the replay"]
        if self._debriefing:
            onward = Entry("Return to camp", self._return, note="Accept this result, its losses included.")
            return [
                onward,
                Entry("Fight again", self._restart, note="Forget this result, and try for a better."),
                *replay,
            ]
        again = Entry("Fight again", self._restart, note="The same squad, with other luck. A defeat costs nothing.")
        words = "As the warband was before the battle: train, change the squad, or choose an easier enemy."
        return [again, Entry("Return to camp", self._return, note=words), *replay]

    def _return(self) -> None:
        assert self._warband is not None
        session = (
            enter_camp(self.app, self._after, self._warband)
            if self._debriefing
            else enter_camp(self.app, self._warband)
        )
        if session.keep(session.warband) and self._counts:
            self.match.saves.autosave_file.discard()
        if self._debriefing:
            tell_debriefing(session)
        else:
            session.briefed.add(self._warband.mission_id)

    def _names(self, units: tuple[str, ...]) -> str:
        return ", ".join(map(self.match.name, units)) or "nobody"

    def _sum(self, words: str, points: str) -> Widget:
        number = Text(points, 17, "bold", BLOOD if points.startswith("−") else INK, 60, align=END)
        return Row(Text(words, 17, width=self.width - 60, lines=2), number, gap=0)

    def _news(self, debriefing: Debriefing) -> list[Widget]:
        before, after, content = debriefing.before, self._after, debriefing.before.content
        if not after.open_missions:
            return []
        news = {
            "Joining you": [each.name for each in after.progress.members if each.id not in before.members],
            "Wounded for a mission": [each.name for each in after.progress.members if each.wounded],
            "Skills unlocked": [
                title_of(content.skills, skill)
                for class_id, school in before.progress.schools.items()
                for skill in after.school(class_id).unlocked
                if skill not in school.unlocked
            ],
            "To research": [
                title_of(content.abilities, name)
                for name in after.progress.revealed
                if name not in before.progress.revealed
            ],
            "Spoils": [after.gear_name(gear) for gear in before.mission.spoils],
            "Now for sale": [after.gear_name(gear) for gear in after.stock if gear not in before.stock],
        }
        return [
            Text(f"{debriefing.experience} experience, {debriefing.credits} credits", 18, "bold", MOSS, panels.WIDTH),
            *(panels.remark(label, ", ".join(names), 3) for label, names in news.items() if names),
        ]


def _less(points: int) -> str:
    return f"−{points}" if points else "0"


class MissionMatch(PlayedMatch):
    """A battle of a campaign."""

    result_mode = MissionResult
