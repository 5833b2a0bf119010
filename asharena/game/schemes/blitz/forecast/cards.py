"""The cards of a forecast: the risk on the way at each gait, and what can be seen from the end of it."""

from collections.abc import Callable
from functools import lru_cache, partial

from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.display.risk_words import NEGLIGIBLE, percent
from asharena.game.schemes.blitz.forecast.advice import GAITS, Advice
from asharena.game.schemes.blitz.forecast.words import STOPS, attackers, conduct, shot
from asharena.game.ui.hud.theme import AMBER, BLOOD, FADED, FLAME, GOLD, GREYED, INK, MOSS, Colour, mix
from asharena.game.ui.hud.widgets import END, MIDDLE, SPRING, Box, Column, Row, Rule, Text, Widget, sheet
from sim.commands import Step
from sim.forecast import Forecast, MutualSight
from sim.specs.ruleset import GaitName
from sim.view import View

WIDTH = 276
CELL, NARROW_CELL = 58, 54
MOST_ENEMIES = 5
OCHRE = mix(AMBER, INK, 0.15)


@lru_cache(maxsize=1)
def route_card(advice: Advice, combat: CombatDisplay, title: str, take_gait: Callable[[GaitName], None]) -> Widget:
    outlook = advice.chosen
    note = "Fire may stop you at the orange cross." if outlook.stopped >= NEGLIGIBLE else None
    if not isinstance(advice.course, Step):
        note = STOPS.get(outlook.stop or "", note)
    tests = Text(f"{len(outlook.tests)} exposure test{'' if len(outlook.tests) == 1 else 's'}", 13, "italic", FADED)
    return sheet(
        Row(Text(title, 16, "bold"), SPRING, tests if len(title) < 20 else None),
        _gait_table(advice, combat, take_gait),
        Text(note, 14, "italic", BLOOD, width=WIDTH) if note else None,
        Rule(),
        *_enemy_rows(advice, combat),
        gap=2,
    )


@lru_cache(maxsize=1)
def spot_card(advice: Advice) -> Widget:
    stances = {"standing": advice.standing, "crouched": advice.crouched} | (
        {"prone": advice.prone} if advice.prone else {}
    )
    pairs = [each for each in zip(*stances.values(), strict=True) if each[0].seen or each[0].exposure]
    cell = NARROW_CELL if advice.prone else CELL
    title = Text("From there", 16, "bold", width=WIDTH)
    if not pairs:
        return sheet(title, Text("Out of sight of every known enemy.", 14, "italic", MOSS, width=WIDTH), gap=2)
    heads = [Text(words, 13, "italic", FADED, cell, align=MIDDLE) for words in ("your shot", *stances)]
    rows = [
        Row(
            _name(advice, each[0].unit, WIDTH - len(heads) * cell),
            Text(shot(each[0]), 15, "bold", GREYED if each[0].shot is None else INK, cell, align=MIDDLE),
            *(_exposure(prospect, cell) for prospect in each),
            gap=0,
        )
        for each in pairs[:MOST_ENEMIES]
    ]
    return sheet(
        Row(
            Text("From there", 16, "bold"),
            SPRING,
            Text("they see of you", 13, "italic", FADED, len(stances) * cell, align=MIDDLE),
        ),
        Row(SPRING, *heads, gap=0),
        *rows,
        _more(len(pairs)),
        Text("Red: enough to attack. In brackets: if it turns.", 13, "italic", FADED, width=WIDTH),
        gap=0,
    )


def key_risks_card(view: View, combat: CombatDisplay, risks: dict[str, Forecast]) -> Widget:
    """What the things that one key does here would draw, each before it was done."""
    lines = (
        Text(
            f"{doing.capitalize()} lets {attackers(view, risk)} attack: {combat.harm(risk)}.",
            14,
            "italic",
            BLOOD,
            WIDTH,
            3,
        )
        for doing, risk in risks.items()
    )
    return sheet(*lines, pad=(15, 8), gap=3)


def danger_legend() -> Widget:
    steps = (("slight", GOLD), ("serious", AMBER), ("deadly", FLAME))
    swatches = [Box(Text(words, 13), "card", colour, (6, 0)) for words, colour in steps]
    return sheet(Row(Text("Danger", 15, "bold"), *swatches, gap=4), pad=(15, 8))


def _gait_table(advice: Advice, combat: CombatDisplay, take_gait: Callable[[GaitName], None]) -> Widget:
    rows: list[tuple[str, Callable[[Forecast], tuple[str, bool]]]] = [*combat.harms()]
    if any(map(_may_fall_short, advice.by_gait.values())) and not isinstance(advice.course, Step):
        rows.append(("Stopped short", _shortfall))
    labels = Column(Text(" ", 15), *(Box(Text(label, 14), None, pad=(0, 0), least=(0, 21)) for label, _ in rows), gap=0)
    columns = []
    for gait in ("crawl",) if advice.chosen.gait == "crawl" else GAITS:
        outlook = advice.by_gait.get(gait)
        figures = [_tinted(*figure(outlook)) if outlook else ("–", GREYED) for _, figure in rows]
        cells = [
            Box(Text(text, 16, "bold", tint, align=MIDDLE), None, pad=(0, 0), least=(0, 21)) for text, tint in figures
        ]
        head = Text(gait.capitalize(), 15, colour=INK if outlook else GREYED, width=CELL, align=MIDDLE)
        column, press = Column(head, *cells, gap=0), partial(take_gait, gait) if gait in GAITS else None
        columns.append(Box(column, "card" if outlook is advice.chosen else None, GOLD, (0, 2), press=press))
    return Row(labels, SPRING, *columns, gap=0)


def _may_fall_short(outlook: Forecast) -> bool:
    return outlook.stop != "arrived" or outlook.stopped >= NEGLIGIBLE


def _shortfall(outlook: Forecast) -> tuple[str, bool]:
    if outlook.stop != "arrived":
        return "yes", True
    return (percent(outlook.stopped), True) if _may_fall_short(outlook) else ("no", False)


def _tinted(figure: str, is_bad: bool) -> tuple[str, Colour]:
    return figure, BLOOD if is_bad else MOSS


def _enemy_rows(advice: Advice, combat: CombatDisplay) -> list[Widget | None]:
    outlook, view = advice.chosen, advice.view
    damage = outlook.damage_by
    quiet = [name for name, unit in view.units.items() if view.is_hostile(unit.side) and unit.presence == "field"]
    enemies = list(dict.fromkeys([*damage, *quiet]))
    rows: list[Widget | None] = [
        Row(
            _name(advice, enemy, 84),
            Text(
                conduct(outlook, view.units[enemy]),
                14,
                *(("plain", BLOOD) if enemy in damage else ("italic", FADED)),
                width=154,
            ),
            Text(combat.loss(damage[enemy]) if enemy in damage else "", 15, "bold", BLOOD, 38, align=END),
            gap=0,
        )
        for enemy in enemies[:MOST_ENEMIES]
    ]
    return [*rows, _more(len(enemies))]


def _exposure(prospect: MutualSight, width: float) -> Widget:
    colour = MOSS if prospect.fire is None else OCHRE if prospect.blind_spot else BLOOD
    share = percent(prospect.exposure)
    return Text(f"({share})" if colour is OCHRE else share, 15, "bold", colour, width, align=MIDDLE)


def _name(advice: Advice, unit: str, width: float) -> Widget:
    return Text(advice.view.units[unit].name, 15, width=width)


def _more(count: int) -> Widget | None:
    return Text(f"and {count - MOST_ENEMIES} more", 13, "italic", FADED) if count > MOST_ENEMIES else None
