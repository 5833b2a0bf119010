"""What BLITZ adds to a battle's screens."""

from asharena.game.battle.match import Match
from asharena.game.battle.seams import SchemeScreens
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.lesson_directions import detour
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.schemes.blitz.phase_card import phase_card, points
from asharena.game.ui.hud.widgets import Widget
from asharena.game.ui.mode import Mode
from sim.commands import Command, EndPhase
from sim.events.blitz import PhaseEvent
from sim.specs.tutorial import Instruction


class BlitzScreens(SchemeScreens):
    def __init__(self, match: Match) -> None:
        self._match = match

    def deciding_mode(self) -> type[Mode]:
        return MoveMode if self._match.view.activation else CommandView

    def status_card(self) -> Widget:
        return phase_card(self._match)

    def phase_note(self, phase: PhaseEvent) -> str:
        return points(phase["command_points"])

    def pass_command(self) -> Command:
        return EndPhase()

    def lesson_detour(self, step: Instruction) -> str | None:
        return detour(self._match, step)


SCREENS = BlitzScreens
