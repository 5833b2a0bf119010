"""An exchange's events as lines of text and dice."""

from collections.abc import Sequence

from asharena.explain.lineup import Lineup
from asharena.explain.steel_words import words_of
from asharena.game.ui.hud.theme import BLOOD, FADED, FLAME, GOLD, INK, SHADE, WHITE
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Panel, Row, Rule, Text, Widget, sheet
from sim.events import Event, of_kind
from sim.events.steel import ExchangeEvent, RollEvent

WIDTH = 258
DIE = 19
_STRESSED = {"blow": INK, "wound": BLOOD, "mishap": BLOOD, "fall": BLOOD, "colours": INK}


def line(event: Event, cast: Lineup, width: float, in_full: bool = False) -> Widget | None:
    """An event in words, with its dice if it is a roll."""
    words, kind = words_of(event, cast, in_full), event["event"]
    if not words:
        return None
    if event["event"] == "roll":
        return Column(Text(words, 14, colour=FADED, width=width, lines=2), *faces(event, width), gap=1, align=0)
    face = "bold" if kind in _STRESSED else "italic" if kind.startswith("exchange") else "plain"
    return Text(words, 14, face, _STRESSED.get(kind, INK), width, 6)  # type: ignore[arg-type]


def faces(roll: RollEvent, width: float) -> list[Widget]:
    """Successes first, in gold. The ones of a botch are red."""

    def die(face: int) -> Widget:
        scores, botches = face >= roll["target_number"], roll["botch"] and face == 1
        number = Text(str(face), 12, "bold", WHITE if botches else INK if scores else FADED, align=MIDDLE)
        return Box(number, "cap", GOLD if scores else FLAME if botches else SHADE, (0, 0), (DIE, DIE))

    dice, across = [die(face) for face in sorted(roll["dice"], reverse=True)], int(width // (DIE + 2))
    return [Row(*dice[first : first + across], gap=2) for first in range(0, len(dice), across)]


def latest(events: Sequence[Event], cast: Lineup, room: float, scale: float) -> Widget | None:
    """As many of the last lines as fit."""
    lines: list[Widget] = []
    for event in reversed(events):
        if widget := line(event, cast, WIDTH):
            widget = (
                Column(Rule(), widget, gap=3) if event["event"] == "exchange" and event is not events[0] else widget
            )
            room -= widget.size(scale)[1] + 3
            if room < 0:
                break
            lines.insert(0, widget)
    return sheet(*lines, gap=3, pad=(15, 10)) if lines else None


def told(events: Sequence[Event], earlier: Sequence[Event], cast: Lineup, room: float, scale: float) -> list[Panel]:
    """The last exchange between the same fighters stays above a new one, until that has dice of its own to show."""
    pairs = [start["fighters"].keys() for start in of_kind((*earlier[:1], *events[:1]), ExchangeEvent)]
    if len(pairs) == 2 and pairs[0] == pairs[1] and not of_kind(events, RollEvent):
        events = (*earlier, *events)
    panel = latest(events, cast, room, scale)
    return [Panel("top-right", panel)] if panel else []


def pips(count: int, width: float = WIDTH) -> Widget:
    """A pool, die by die."""
    size = max(3, min(11, width // max(count, 1) - 2))
    return Row(*(Box(Row(), "cap", GOLD, (0, 0), (size, 11)) for _ in range(count)), gap=2)
