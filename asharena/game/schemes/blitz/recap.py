"""What the other sides' phases cost, for a player who hurried through them or looked away."""

from collections import Counter

from asharena.game.battle.cards import WIDTH
from asharena.game.battle.match import Match
from asharena.game.ui.hud.theme import BLOOD, FADED, MOSS
from asharena.game.ui.hud.widgets import END, Panel, Row, Text, Widget, sheet
from sim.events import Event
from sim.fog import seen_by

MOST_SHOWN = 6
_OUTCOME_WIDTH = 130


def recap_panels(match: Match) -> list[Panel]:
    """Shown until the viewer first spends a command point."""
    lost: Counter[str] = Counter()
    fallen: dict[str, str | None] = {}
    for event in seen_by(_others_phases(match.recording.events, match.viewer), match.viewer):
        if event["event"] == "shot":
            lost[event["target"]] += event["health_lost"]
        elif event["event"] == "health":
            lost[event["unit"]] -= min(0, event["change"])
        elif event["event"] == "fall":
            fallen[event["unit"]] = event["by"]
    units = match.shown.units
    hurt = [unit for unit in {*+lost, *fallen} if unit in units]
    hurt.sort(
        key=lambda unit: (
            unit not in fallen,
            units[unit].side != match.viewer,
            not match.is_friend(unit),
            -lost[unit],
            unit,
        )
    )
    rows = [_line(match, unit, lost[unit], fallen) for unit in hurt[:MOST_SHOWN]]
    if len(hurt) > MOST_SHOWN:
        rows.append(Text(f"and {len(hurt) - MOST_SHOWN} more", 14, "italic", FADED))
    return [Panel("top-right", sheet(Text("While you waited", 16, "bold"), *rows, gap=0), yields=True)] if rows else []


def _others_phases(events: list[Event], side: str) -> list[Event]:
    """The events since the side's last phase ended; none once it has used a command point."""
    start = len(events)
    for index in reversed(range(len(events))):
        event = events[index]
        match event["event"]:
            case "phase" if event["side"] != side:
                start = index
            case "phase" if start < len(events):
                break
            case "activation" | "order" | "deploy" if event["side"] == side:
                break
    return events[start:]


def _line(match: Match, unit: str, lost: int, fallen: dict[str, str | None]) -> Widget:
    units, words = match.shown.units, f"lost {lost} health"
    if unit in fallen:
        words = f"fell to {units[by].name}" if (by := fallen[unit]) and by in units else "fell"
    colour = BLOOD if match.is_friend(unit) else MOSS
    outcome = Text(words, 15, "bold" if unit in fallen else "italic", colour, _OUTCOME_WIDTH, align=END)
    sign = match.field.appearance.sign(units[unit].side, 13)
    return Row(sign, Text(units[unit].name, 15, width=WIDTH - _OUTCOME_WIDTH - 21), outcome, gap=4)
