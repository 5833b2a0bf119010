"""The forecast of the action that the player is looking at, worked out over frames, and its card."""

import time
from collections.abc import Callable, Generator

from asharena.game.battle.display.risk_words import NEGLIGIBLE, percent, who_attacks
from asharena.game.battle.match import Match
from asharena.game.ui.hud.theme import BLOOD, FADED, INK, MOSS
from asharena.game.ui.hud.widgets import SPRING, Row, Text, Widget
from sim.commands import Command, IllegalCommand
from sim.forecast import Risk, forecasting
from sim.view import View

SLICE, SHARE = 0.012, 0.5  # work goes on for this many seconds of a frame, or this share of it if that is longer
MOST_VICTIMS = 6


class ActionForecast:
    """`refresh` is called when an answer that was waited for has come."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self._refresh = refresh
        self._question: tuple[View, Command] | None = None
        self._work: Generator[None, None, Risk] | None = None
        self._risk: Risk | None = None

    def of(self, view: View, command: Command) -> Risk | None:
        """None while it is being worked out, or if the command cannot be given."""
        if (view, command) != self._question:
            self._question, self._work, self._risk = (view, command), forecasting(view, command), None
            self._advance(SLICE)
        return self._risk

    def frame(self, dt: float) -> None:
        if self._work and self._advance(max(SLICE, SHARE * dt)):
            self._refresh()

    def _advance(self, seconds: float) -> bool:
        """Returns whether the work is done."""
        until = time.perf_counter() + seconds
        try:
            while self._work and time.perf_counter() < until:
                next(self._work)
        except StopIteration as end:
            self._work, self._risk = None, end.value
        except IllegalCommand:
            self._work = None
        return self._work is None


def risk_lines(match: Match, risk: Risk | None, width: float) -> list[Widget]:
    """Who may attack the mover, and what that is likely to come to."""
    if risk is None:
        return [Text("Weighing the risk…", 15, "italic", FADED, width)]
    if not risk.attackers:
        return [Text("No known enemy can attack you for this.", 15, colour=MOSS, width=width, lines=2)]
    figures = [(label, *figure(risk)) for label, figure in match.field.combat.harms()]
    if risk.stopped >= NEGLIGIBLE:
        figures.append(("Stopped before acting", percent(risk.stopped), True))
    return [
        *(
            Row(Text(label, 15, width=width - 60), SPRING, Text(value, 17, "bold", BLOOD if is_bad else MOSS))
            for label, value, is_bad in figures
        ),
        Text(who_attacks(match.view, risk), 15, "italic", BLOOD, width, 5),
    ]


def victim_lines(match: Match, risk: Risk | None, width: float) -> list[Widget]:
    """What the action comes to for each unit that it may hurt, all that may stop it included."""
    lines: list[Widget] = []
    for name, victim in list(risk.victims.items())[:MOST_VICTIMS] if risk else ():
        unit, fells = match.view.units[name], match.field.combat.fells
        ours = not match.view.is_hostile(unit.side)
        whose = " (yours!)" if unit.side == match.viewer else " (an ally!)" * ours
        words = f"{unit.name}{whose}: {percent(victim.wound)} to wound, {percent(victim.death)} {fells}"
        lines.append(Text(words, 15, colour=BLOOD if ours else INK, width=width, lines=2))
    return lines
