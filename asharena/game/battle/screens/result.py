"""The screen at the end of a battle."""

from dataclasses import replace

from asharena.game.battle import cards
from asharena.game.battle.display.closeups import portrait_pose
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMenu
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose
from asharena.game.ui.hud.theme import FADED, INK, mix
from asharena.game.ui.hud.widgets import MIDDLE, SPRING, Column, Row, Rule, Text, Widget, ornament
from asharena.game.ui.menu import Entry
from asharena.records import Recording

MOST_FACES = 12
ENDINGS = {
    "rout": "The losers have no one left.",
    "kill_leader": "The leader has fallen.",
    "capture": "The camp is taken.",
    "hold": "The camp was held.",
    "reach": "They got through.",
    "survive": "They held out to the end.",
    "phase_limit": "Night falls with the fight undecided.",
    "concede": "The field was conceded.",
}


class Result(BattleMenu):
    """Beside it, the winners cheer if the viewer can see any."""

    anchor = "left"
    width = 460
    note_lines = 1
    closes = False
    counts_as_win = True  # whether a win here makes the veteran the default opponent

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.app.notice = None
        celebrates = match.viewer in self.victors() if match.humans else bool(self.victors())
        self.music = "victory" if celebrates else "defeat"
        winners = [figure.id for figure in match.shown.standing() if figure.side in self.victors()]
        hero = match.last_mover if match.last_mover in winners else next(iter(winners), None)
        self._view = replace(portrait_pose(match.field, hero), distance=250, side=-62) if hero else None
        for unit in winners:
            match.field.actors.cheer(unit)
        has_won = len(match.humans) == 1 and match.humans[0] in match.shown.winners
        if self.counts_as_win and has_won and not self.app.settings.has_won:
            self.app.prefer(has_won=True)

    def victors(self) -> tuple[str, ...]:
        """The sides that cheer."""
        return self.match.shown.winners

    def preamble(self) -> list[Widget]:
        match, winners = self.match, self.match.shown.winners
        appearance, ending = match.field.appearance, ENDINGS.get(match.shown.reason, "")
        verdict = f"Victory for {appearance.side_names(winners)}" if winners else "A draw"
        if winners and match.humans and match.relation(match.humans[0]):
            ending = f"{verdict}. {ending}" if appearance.has_many_sides else ending
            verdict = "Victory" if match.humans[0] in winners else "Defeat"
        colour = mix(appearance.colours[winners[0]], INK, 0.25) if winners else INK
        return [
            Text(verdict, 46 if len(winners) < 2 or len(verdict) < 12 else 28, "bold", colour, self.width, 3, MIDDLE),
            Text(ending, 17, "italic", FADED, self.width, 3, MIDDLE),
            ornament(colour),
            *(self.roll(side) for side in match.scenario.sides),
            cards.fact("Phases fought", str(match.shown.phase), self.width),
            Rule(),
        ]

    def entries(self) -> list[Entry]:
        return [
            Entry("Fight again", self._restart, note="The same battle, with other luck."),
            Entry("Watch the replay", self.match.open_replay, note="From any side, or seeing all."),
            Entry("Save the recording", self.match.saves.save),
            Entry("Load", self.app.open_saves),
            Entry("Title menu", self._leave),
        ]

    def sketches(self) -> list[Sketch]:
        return []

    def pose(self) -> Pose:
        return self._view or self.match.overhead.beside(self.width, self.app.canvas)

    def roll(self, side: str) -> Widget:
        """The losses and faces of those of a side who took the field. The fallen are faint."""
        match = self.match
        came = {event["unit"] for event in match.recording.events if event["event"] == "arrive"}
        ours = [figure for figure in match.shown.units.values() if figure.side == side and figure.id in came]
        losses = f"{sum(figure.presence == 'fallen' for figure in ours)} of {len(ours)} fallen"
        board = match.view.board
        losses += ", conceded" * (board.setup.find_side(side) in board.state.conceded)
        faces = [cards.face(match, figure.id, 33, figure.presence == "fallen") for figure in ours[:MOST_FACES]]
        name = cards.side_heading(match.field.appearance, side, 16, self.width / 2)
        if match.field.appearance.has_many_sides and len(faces) <= MOST_FACES / 2:  # on one line, so that four fit
            return Row(Column(name, cards.note(losses, 220, 1), gap=0), SPRING, *faces, gap=3)
        return Column(Row(name, SPRING, Text(losses, 15)), Row(*faces, gap=3), gap=2)

    def _leave(self) -> None:
        self.match.autosave()
        self.app.open_title()

    def _restart(self) -> None:
        old = self.match.recording
        new = Recording.start(old.battle.content, old.battle.scenario_id, old.battle.seed + 1, old.players)
        new.practice, new.warband = old.practice, old.warband
        self.app.open_battle(new)
