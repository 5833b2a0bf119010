"""Showing the soldiers who are down, and how long there is to reach them (W9)."""

from asharena.game.battle.cards import WIDTH, note
from asharena.game.battle.display.shown_state import ShownUnit
from asharena.game.battle.match import Match
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.ui.hud.theme import BLOOD, LEAF
from asharena.game.ui.hud.widgets import END, Panel, Row, Text, sheet
from sim.events import Event

MOST_SHOWN = 4


def downed_friends(match: Match) -> list[ShownUnit]:
    return [each for each in match.shown.units.values() if each.fate == "downed" and match.is_friend(each.id)]


def downed_panels(match: Match) -> list[Panel]:
    """For the side's own phase."""
    rows = []
    for figure in sorted(downed_friends(match), key=lambda figure: figure.until)[:MOST_SHOWN]:
        last_chance = figure.until < match.shown.phase + len(match.scenario.sides)
        words = "last chance" if last_chance else f"until phase {figure.until}"
        time = Text(words, 15, "bold" if last_chance else "italic", BLOOD, 110, align=END)
        rows.append(Row(Text(figure.name, 15, width=WIDTH - 110), time, gap=0))
    if not rows:
        return []
    advice = note("Enter their ring, and rescue.", lines=1)
    return [Panel("top-right", sheet(Text("Down", 16, "bold", BLOOD), *rows, advice, gap=0))]


def rescue_rings(match: Match) -> list[Sketch]:
    return [
        sketch(Marks.ring, figure.position, rules.reach, LEAF, width=4, fill=0.3, dashed=True)
        for figure in downed_friends(match)
        if (rules := match.scenario.sides[figure.side].rescue)
    ]


def casualty_notice(match: Match, event: Event) -> str | None:
    """What to tell the viewer about an event, if it concerns one of its team's casualties."""
    if event["event"] == "perished" and match.is_friend(event["unit"]):
        return f"Nobody reached {match.name(event['unit'])} in time."
    if event["event"] == "downed" and match.is_friend(event["unit"]):
        return f"{match.name(event['unit'])} is down. Reach them by the end of phase {event['until']}, or win by then."
    return None
