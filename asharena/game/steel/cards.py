"""The cards that show a fighter's dice, wounds and prospects under Steel."""

from collections.abc import Sequence

from asharena.explain.steel_words import dice_words, named
from asharena.game.battle import cards
from asharena.game.battle.display.closeups import sides_of
from asharena.game.battle.match import Match
from asharena.game.steel import exchange_log
from asharena.game.ui.hud.lettering import sentence
from asharena.game.ui.hud.theme import BLOOD, FADED, MOSS
from asharena.game.ui.hud.widgets import MIDDLE, SPRING, Box, Column, Panel, Row, Rule, Text, Widget, sheet
from asharena.game.ui.mode import Overlay
from asharena.packs.titles import title_of
from sim.combat_models.steel.view import FighterView, fighter_view
from sim.events import of_kind
from sim.events.steel import ExchangeEvent
from sim.view.options import AttackOption

CARD_HEIGHT = 160
BAR_HEIGHT = 100  # at the most


def fighter_card(match: Match, unit: str) -> Widget:
    """Its pool as last shown. Wounds are left off while it plays, or they would give the outcome away."""
    figure, fighter, width = match.shown.units[unit], fighter_view(match.view.board, unit), exchange_log.WIDTH
    assert fighter is not None
    pool = Row(Text(dice_words(figure.pool), 15, "bold", width=56), exchange_log.pips(figure.pool, width - 60), gap=2)
    states = ", ".join(named(match.content.statuses, status).lower() for status in figure.statuses)
    hurts = ", ".join(f"{named(match.content.body_regions, region).lower()} {level}" for region, level in figure.wounds)
    plight = " ".join(sentence(words) for words in (hurts and f"Wounds: {hurts}", states) if words)
    arms = Box(cards.note(_arms(match, fighter), width, 1), None, pad=(0, 0), tip=_attributes(fighter))
    harm = Text(plight, 14, colour=BLOOD, width=width, lines=2) if plight else None
    return sheet(cards.identity(match, unit, width), pool, arms, harm, gap=2, pad=(15, 9))


def odds(match: Match, option: AttackOption, width: float) -> Sequence[Widget]:
    """For melee under Steel, how the two stand: the odds depend on what they go on to declare."""
    mover = match.shown.mover or ""
    mine, theirs = fighter_view(match.view.board, mover), fighter_view(match.view.board, option.target)
    if mine is None or theirs is None or option.wound_chance is not None or option.style == "shove":
        answer = option.answer
        is_shot = answer and match.content.weapons[answer.weapon].kind != "melee"
        return cards.odds(match, option, width, f": {answer.chance:.0%} to hit" if answer and is_shot else "")
    foe, weapons = match.name(option.target), match.content.steel_weapons
    figures = ((mine.state.pool, "your dice"), (theirs.state.pool, "their dice"))
    columns = (
        Column(
            Text(str(big), 27, "bold", align=MIDDLE, width=width / 2),
            Text(small, 14, "italic", FADED, align=MIDDLE),
            gap=0,
        )
        for big, small in figures
    )
    holds = [
        name in fighter.state.bouts and fighter.state.bouts[name].initiative
        for fighter, name in ((mine, option.target), (theirs, mover))
    ]
    gap = weapons[mine.weapon].reach - weapons[theirs.weapon].reach
    facts = {
        "Initiative": "yours" if holds[0] else "theirs" if holds[1] else "nobody’s",
        "Their arms": _arms(match, theirs),
        "Longer reach": f"yours, by {gap}" if gap > 0 else f"theirs, by {-gap}" if gap else "neither",
    }
    notes = [
        (f"{foe} holds the initiative, and will strike first.", BLOOD) if holds[1] else None,
        (f"{foe} may be surprised, and then cannot defend.", MOSS) if option.angle != "front" else None,
        ("A charge adds dice to your attacks, but makes defending dearer.", FADED)
        if option.style == "charge_in"
        else None,
        (sentence(option.risk), FADED) if option.risk else None,
    ]
    return [
        Row(*columns, gap=0),
        Rule(),
        *cards.support_and_evasion(match, option, width),
        *(cards.fact(label, value, width) for label, value in facts.items()),
        *(Text(each[0], 15, "italic", each[1], width, 2) for each in notes if each),
        Row(
            cards.note(
                "You choose each blow." if _is_asked(match, mine) else "Fought by this soldier’s preferences.", width
            ),
            SPRING,
        ),
    ]


def wounds(match: Match, unit: str) -> list[Widget]:
    """A unit's dice and wounds."""
    if (fighter := fighter_view(match.view.board, unit)) is None:
        return []
    state, regions = fighter.state, match.content.body_regions
    stance = "charging" if state.charge else "" if state.stance == "neutral" else state.stance
    lines = [cards.fact("Dice", ", ".join(filter(None, (f"{state.pool} of {fighter.build.pool}", stance))))]
    hurts = ", ".join(f"{title_of(regions, region).lower()} {wound.level}" for region, wound in state.wounds.items())
    return [*lines, cards.fact("Wounds", hurts)] if hurts else lines


class ExchangeCards(Overlay):
    """While there is an exchange to tell of, its fighters and its lines take the top corners. A duel’s stay there."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def panels(self, under: list[Panel]) -> list[Panel]:
        match, canvas = self._match, self._match.app.canvas
        events = match.shown.exchange or (match.shown.earlier if match.combat.is_duel else ())
        if not events or not match.app.mode.shows_combat_log:
            return under
        own, foe = sides_of(match.shown, of_kind(events, ExchangeEvent)[0], match.viewer)
        kept = [panel for panel in under if panel.anchor not in ("top-left", "top-right", "bottom-right")]
        room = min(canvas.height, 720) - CARD_HEIGHT - BAR_HEIGHT - 50
        corners = Panel("top-left", fighter_card(match, own)), Panel("top-right", fighter_card(match, foe))
        return [*kept, *corners, *exchange_log.told(events, match.shown.earlier, match.cast, room, canvas.scale)]


def _is_asked(match: Match, fighter: FighterView) -> bool:
    return fighter.state.habit.ask or match.view.ruleset.melee.pure


def _arms(match: Match, fighter: FighterView) -> str:
    weapon = named(match.content.steel_weapons, fighter.weapon)
    return f"{weapon}, {fighter.shield.lower()}" if fighter.shield else weapon


def _attributes(fighter: FighterView) -> str:
    build = fighter.build
    scores = ("strength", "toughness", "reflex", "willpower", "wit", "perception", "proficiency")
    words = ", ".join(f"{name.capitalize()} {getattr(build, name)}" for name in scores)
    return f"{words}. The next phase gives {dice_words(fighter.refresh)}."
