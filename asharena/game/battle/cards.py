"""The panels that several modes of a battle share."""

from collections.abc import Mapping, Sequence

from panda3d.core import Texture

from asharena.explain.reaction_words import modifier_words
from asharena.game.battle.display.appearance import Appearance
from asharena.game.battle.display.shown_state import ShownState, ShownUnit
from asharena.game.battle.display.tags import ALERT_WORDS, alert_icon
from asharena.game.battle.match import Match
from asharena.game.battle.sky_words import sight_words
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.hud.theme import BLOOD, CREAM, FADED, GOLD, INK, MOSS, WHITE, Colour, health_colour, mix
from asharena.game.ui.hud.widgets import END, SPRING, Box, Column, Gauge, Icon, Row, Rule, Text, Widget, sheet
from asharena.packs.titles import title_of
from sim.rules.objectives import objectives_of
from sim.view.options import AttackOption
from sim.view.units import UnitView

WIDTH = 252  # of what is written on a side panel
MOST_WATCHERS = 6


def heading(text: str, width: float = WIDTH) -> Text:
    return Text(text, 20, "bold", width=width)


def note(text: str, width: float = WIDTH, lines: int = 3) -> Text:
    return Text(text, 15, "italic", FADED, width, lines)


def fact(label: str, value: str, width: float = WIDTH) -> Widget:
    return Row(Text(label, 15, colour=FADED, width=width * 0.6, snug=True), SPRING, _value(value, width * 0.62))


def _value(value: str, width: float) -> Text:
    return Text(value, 15, width=width, lines=2, align=END, snug=True)


def side_heading(appearance: Appearance, side: str, points: float, width: float = WIDTH, suffix: str = "") -> Widget:
    """A side's sign and name."""
    colour, size = mix(appearance.colours[side], INK, 0.4), round(points * 0.85)
    name = Text(appearance.side_name(side) + suffix, points, "bold", colour, width - size - 6, snug=True)
    return Row(appearance.sign(side, size), name, gap=6)


def teams_row(appearance: Appearance) -> Widget:
    """Who is with whom, by their signs."""
    parts: list[Widget] = []
    for team in appearance.scenario.teams():
        signs = Row(*(appearance.sign(side, 20) for side in team), gap=3)
        parts += [Text("against", 16, "italic", FADED), Box(signs, None, pad=(0, 0), tip=appearance.side_names(team))]
    return Row(SPRING, *parts[1:], SPRING, gap=8)


def phase_order(match: Match) -> Widget:
    """Each side's sign, in the order of their phases. The present one is lit, and one with nobody left is faint."""
    appearance, signs = match.field.appearance, []
    for side in match.scenario.sides:
        is_out, sign = side in match.out, appearance.sign(side, 15, 0.2 if side in match.out else 1.0)
        tip = appearance.side_name(side) + (": nobody left" if is_out else match.relation(side))
        signs.append(Box(sign, "card" if side == match.shown.active else None, GOLD, (6, 3), tip=tip))
    return Row(Text("Order", 14, "italic", FADED), SPRING, *signs, gap=2)


def goals(match: Match, side: str) -> str:
    first, *rest = match.view.objectives(side)
    joint = ", and " if match.scenario.sides[side].needs == "all" else ", or "
    return sentence(joint.join([first, *(goal[:1].lower() + goal[1:] for goal in rest)]))


def objective_card(match: Match) -> Widget:
    """The viewer's goals, and those of any enemy who is on the way to winning by holding a camp."""
    parts: list[Widget] = [Text("To win", 16, "bold"), Text(goals(match, match.viewer), 15, width=WIDTH, lines=6)]
    for side in match.view.enemies:
        aims = objectives_of(match.view.board, match.view.board.setup.find_side(side))
        if any(aim.kind == "hold" and match.view.camps.get(aim.camp or "") == side for aim in aims):
            parts += [Rule(), side_heading(match.field.appearance, side, 15, suffix=" may win")]
            parts.append(Text(goals(match, side), 15, colour=BLOOD, width=WIDTH, lines=3))
    return sheet(*parts, gap=2)


def framed(portrait: Texture, colour: Colour, size: float, faint: bool = False) -> Widget:
    """On a pale ground of its side's colour."""
    return Box(Icon(portrait, size, WHITE, 0.4 if faint else 1.0), "card", mix(colour, CREAM, 0.7), (1, 1))


def face(match: Match, unit: str, size: float, faint: bool = False) -> Widget:
    appearance = match.field.appearance
    return framed(appearance.portrait(unit), appearance.looks[unit].colour, size, faint)


def health_bar(figure: ShownUnit, width: float) -> Widget:
    share = figure.health / figure.max_health
    number = Text(f"{figure.health}/{figure.max_health}", 14, width=58, align=END)
    return Row(Gauge(width - 62, health_colour(share), share), number, gap=4)


def identity(match: Match, unit: str, width: float = WIDTH) -> Widget:
    """Portrait, name, class and health."""
    figure, room = match.shown.units[unit], width - 68
    kind = title_of(match.content.classes, figure.class_id) + (", leader" if figure.leader else "")
    kind += ", ally" if figure.side in match.view.allies else ""
    sign = match.field.appearance.sign(figure.side, 16) if match.field.appearance.has_many_sides else None
    name = Row(sign, heading(figure.name, room - 21 * bool(sign)), gap=5)
    words = Column(name, note(kind, room, 1), health_bar(figure, room), gap=0)
    return Row(face(match, unit, 58), words, gap=8)


def conditions(match: Match, unit: UnitView) -> list[str]:
    """A word or two for each passing state of a unit."""
    states = {
        "last seen here": unit.presence == "remembered",
        "crouched": unit.crouched and not unit.prone,
        "lying down": unit.prone,
        "shows in the dark": unit.lit,
        "shield up": unit.shield_raised,
        "in melee": unit.engaged,
        "holding fire": unit.hold_fire,
        "on watch": unit.order == "watch",
        "suppressing": unit.order == "suppress",
    }
    return [
        *(word for word, applies in states.items() if applies),
        *(title_of(match.content.statuses, status) for status in unit.statuses),
        *(title_of(match.content.traits, trait) for trait in unit.traits),
    ]


def kit(match: Match, unit: UnitView) -> list[Widget]:
    """A line for each weapon, and one for the unit's states."""
    weapons, lines = match.content.weapons, []
    if unit.ranged:
        spare = " loaded" if unit.ammo is None else f", {unit.ammo} spare"
        loaded = match.shown.units[unit.id].loaded
        lines.append(fact(title_of(weapons, unit.ranged), f"{loaded}/{unit.magazine}{spare}"))
    for weapon in unit.more_weapons:
        spare = " loaded" if weapon.ammo is None else f", {weapon.ammo} spare"
        lines.append(fact(title_of(weapons, weapon.id), f"{weapon.loaded}/{weapon.magazine}{spare}"))
    if unit.melee:
        lines.append(fact(title_of(weapons, unit.melee), match.combat.melee_words(unit)))
    if unit.thrown:
        lines.append(fact(title_of(weapons, unit.thrown), "thrown" if unit.throws is None else f"{unit.throws} left"))
    if any(match.shown.sky):
        lines.append(fact("Sight", sight_words(unit)))
    lines += match.combat.condition_lines(unit.id)
    if words := conditions(match, unit):
        specs = [*map(match.content.statuses.get, unit.statuses), *map(match.content.traits.get, unit.traits)]
        tip = " ".join(f"{spec.name}: {spec.description}" for spec in specs if spec and spec.name and spec.description)
        lines.append(Box(note(" · ".join(words), lines=2), None, pad=(0, 0), tip=tip))
    return lines


def watchers_card(shown: ShownState) -> Widget | None:
    """How alert each known enemy is to the mover, the most dangerous first."""
    order = list(ALERT_WORDS)
    alerts = [(figure.alert, figure.name) for figure in shown.standing() if figure.alert]
    alerts.sort(key=lambda pair: -order.index(pair[0]))
    rows = [
        Row(alert_icon(alert, 19), Text(name, 15, width=112), SPRING, Text(ALERT_WORDS[alert], 15, "italic"), gap=4)
        for alert, name in alerts[:MOST_WATCHERS]
    ]
    more = note(f"and {len(alerts) - len(rows)} more") if len(alerts) > len(rows) else None
    return sheet(Text("Who is watching", 16, "bold", width=WIDTH), *rows, more, gap=2) if rows else None


def factor_lines(modifiers: Mapping[str, float], width: float) -> list[Widget]:
    """What a chance to hit is made of. A factor that rounds to 1 is left out."""
    return [
        Row(
            Text(modifier_words(name), 15, width=width - 70),
            SPRING,
            Text(f"{factor:.0%}", 15, "bold")
            if name == "accuracy"
            else Text(f"× {factor:.2f}", 15, "bold", MOSS if factor > 1 else BLOOD),
        )
        for name, factor in modifiers.items()
        if name == "accuracy" or round(factor, 2) != 1
    ]


def odds(match: Match, option: AttackOption, width: float, answer_odds: str) -> Sequence[Widget]:
    """An attack's chance with each modifier, its damage, and the answer to expect, which `answer_odds` ends."""
    rounds = f"{option.rounds} × " if option.rounds > 1 else ""
    damage = option.critical_damage if option.aim == "head" else option.damage
    figures = (
        (f"{option.chance:.0%}", "to hit" + (", each" if rounds else "")),
        (f"{rounds}{damage}", "damage")
        if option.wound_chance is None
        else (f"{option.wound_chance:.0%}", "of hits wound"),
        (f"{option.kill_chance:.0%}", "to kill" if option.wound_chance is None else "to fell"),
    )
    columns = [
        Column(Text(big, 27, "bold", align=0.5, width=width / 3), Text(small, 14, "italic", FADED, align=0.5), gap=-3)
        for big, small in figures
    ]
    factors = factor_lines(option.modifiers, width)
    if option.chance >= match.view.ruleset.fire.max_chance:
        factors.append(Row(note(f"No chance is above {option.chance:.0%}.", width)))
    others = [*support_and_evasion(match, option, width), *_answer(match, option, width, answer_odds)]
    return [Row(*columns, gap=0), Rule(), Column(*factors, gap=0), Rule(), *others]


def support_and_evasion(match: Match, option: AttackOption, width: float) -> list[Widget]:
    """Who joins in, and the target's chance to dive aside. Both are counted in the chance to kill."""
    lines: list[Widget] = []
    for friend in option.support:
        rounds = f"{friend.rounds} × " if friend.rounds > 1 else ""
        damage = f", {rounds}{friend.damage} damage" if option.wound_chance is None and option.modifiers else ""
        joins = Text(f"{match.name(friend.unit)} joins in", 15, colour=MOSS, width=width - 135)
        lines.append(Row(joins, SPRING, Text(f"{friend.chance:.0%}{damage or ' to hit'}", 15, "bold", MOSS)))
    if option.evasion:
        share = match.view.ruleset.fire.evaded_damage
        words = f"{match.name(option.target)} may dive aside ({option.evasion:.0%}), taking {share:.0%} of the damage."
        lines.append(Text(words, 15, colour=BLOOD, width=width, lines=2))
    return [Column(*lines, gap=0), Rule()] if lines else []


def _answer(match: Match, option: AttackOption, width: float, answer_odds: str) -> list[Widget]:
    words = f"{match.name(option.target)} cannot answer."
    if option.answer:
        weapon = title_of(match.content.weapons, option.answer.weapon).lower()
        words = f"If still standing, answers with the {weapon}{answer_odds}."
    risk = [note(sentence(option.risk), width, 2)] if option.risk else []
    return [Text(words, 15, colour=BLOOD if option.answer else MOSS, width=width, lines=3), *risk]
