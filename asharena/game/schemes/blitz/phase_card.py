"""The card that shows whose phase it is, and its command points."""

from collections.abc import Iterable
from itertools import takewhile

from asharena.game.battle.cards import WIDTH, phase_order, side_heading
from asharena.game.battle.match import Match
from asharena.game.battle.sky_words import sky_lines, sky_words
from asharena.game.ui.hud.theme import FADED, GOLD, SHADE
from asharena.game.ui.hud.widgets import SPRING, Box, Icon, Row, Text, Widget, sheet
from sim.events import Event, of_kind
from sim.events.blitz import IncomeEvent
from sim.fog import seen_by

MOST_MEDALS = 9
MEDAL_TIP = "A command point. Each buys one activation, and a soldier may be activated more than once."
ENDLESS = 99  # a limit of so many phases is never reached, and not worth showing


def points(count: int) -> str:
    return f"{count} command point{'' if count == 1 else 's'}"


def points_shown(events: Iterable[Event]) -> tuple[int, int]:
    """The command points left after these events, and those that their last phase began with."""
    left = at_first = 0
    for event in events:
        match event["event"]:
            case "phase":
                left = at_first = event["command_points"]
            case "activation" | "order" | "deploy":
                left = event["command_points"]
    return left, at_first


def income_words(match: Match) -> str:
    """Who has added to the points of this phase, of those whom the viewer knew when it began."""
    latest = takewhile(lambda event: event["event"] != "phase", reversed(match.events_shown()))
    income = of_kind(seen_by((event for event in latest if event["event"] == "income"), match.viewer), IncomeEvent)
    return ", ".join(f"{_signed(each['points'])} from {match.name(each['unit'])}" for each in income[::-1])


def _signed(count: int) -> str:
    return f"{count:+}".replace("-", "−")


def phase_card(match: Match) -> Widget:
    """Whose phase it is, and a medal for each command point."""
    shown, appearance, limit = match.shown, match.field.appearance, match.scenario.phase_limit
    counted = (event for event in match.events_shown() if "command_points" in event)
    left, at_first = points_shown(seen_by(counted, match.viewer))
    all_told = max(left, at_first)
    medals: list[Widget] = [
        Icon("medal", 26, GOLD) if index < left else Icon("medal", 26, SHADE, 0.35)
        for index in range(all_told if all_told <= MOST_MEDALS else 1)
    ]
    if all_told > MOST_MEDALS:
        medals = [Icon("medal", 26, GOLD), Text(f" × {left}", 20, "bold")]
    sky = " · ".join(sky_lines(match))
    return sheet(
        Box(side_heading(appearance, shown.active, 19), None, pad=(0, 0), least=(WIDTH, 0)),
        Box(Row(*medals, gap=0), None, pad=(0, 0), tip=MEDAL_TIP),
        Row(
            Text(points(left), 14, "italic", FADED),
            SPRING,
            Text(f"Phase {shown.phase}" + f" of {limit}" * (limit < ENDLESS), 14, "italic", FADED),
        ),
        Text(income, 14, "italic", FADED, WIDTH, 3) if (income := income_words(match)) else None,
        Box(Text(sky, 14, "italic", FADED), None, pad=(0, 0), tip=sky_words(match)) if sky else None,
        phase_order(match) if appearance.has_many_sides else None,
        gap=2,
    )
