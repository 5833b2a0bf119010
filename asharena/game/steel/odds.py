"""The exact odds of an answer, as figures and a sentence."""

from asharena.explain.lineup import Lineup
from asharena.explain.steel_words import dice_words, named
from asharena.game.ui.hud.theme import BLOOD, FADED, INK, MOSS, Colour
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Row, Text, Widget
from sim.combat.steel.odds import BlowOdds, Odds

Figure = tuple[float, str, Colour, str]


def percent(chance: float) -> str:
    """Only what is certain is shown as certain."""
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 - 1e-9 else f"{chance:.0%}"


def figures(odds: Odds, defending: bool, width: float) -> Widget | None:
    shown: list[Figure] = []
    if odds.passes is not None and odds.botch is not None:
        shown += [(odds.passes, "to pass", INK, ""), (odds.botch, "to botch", BLOOD, "")]
    if odds.first is not None:
        shown.append((odds.first, "to land first", INK, "A wound’s Shock takes dice from the blow that comes after."))
    if defending and odds.taken and odds.first is None:
        taken = odds.taken
        shown += [
            (taken.defended, "to win", MOSS, ""),
            (taken.tie, "to tie", INK, "No wound, but they keep the initiative."),
        ]
        shown += _harm(taken, "to be wounded", "to be felled") or [(taken.hit, "to lose", BLOOD, "")]
    elif odds.dealt:
        first = odds.dealt[0]
        shown.append(
            (
                first.hit,
                "to hit" if first.levels else "to win",
                INK,
                f"A tie, at {percent(first.tie)}, also keeps the initiative.",
            )
        )
        shown += _harm(first, "to wound", "to fell", MOSS)
        if odds.taken and odds.taken.levels:
            shown[-1] = (odds.taken.wound, "to be wounded", BLOOD, "If their blow is struck with all its dice.")
    columns = (
        Box(
            Column(
                Text(percent(chance), 22, "bold", colour if chance else FADED, width / len(shown), align=MIDDLE),
                Text(words, 13, "italic", FADED, align=MIDDLE),
                gap=0,
            ),
            None,
            pad=(0, 0),
            tip=tip,
        )
        for chance, words, colour, tip in shown
    )
    return Row(*columns, gap=0) if shown else None


def premise_of(odds: Odds, defending: bool, cast: Lineup) -> str:
    """What the figures take as given."""
    if odds.first is not None and odds.dealt:
        return "Each blow is reckoned with all its dice."
    if defending and odds.dealt:
        return f"If it wins, your blow has {percent(odds.dealt[0].wound)} to wound, or more."
    if defending or not odds.dealt:
        return ""
    first, *rest = odds.dealt
    foe, guard = cast.name(first.blow.target), first.guard
    if not cast.content.manoeuvres[first.blow.manoeuvre].met_by:
        return f"No dice from the pool: your Willpower is rolled against the Reflex of {foe}."
    reply = (
        f"a {named(cast.content.manoeuvres, guard.manoeuvre)} of {dice_words(guard.dice + guard.bonus)}"
        if guard
        else "no defence"
    )
    return f"Against {reply}." + "".join(f" The second blow: {percent(blow.wound)} to wound." for blow in rest)


def _harm(blow: BlowOdds, wounds: str, ends: str, colour: Colour = BLOOD) -> list[Figure]:
    levels = ", ".join(f"level {level} {percent(chance)}" for level, chance in enumerate(blow.levels, 1))
    tip = "That this wound puts the fighter out of the battle. Bleeding may do it later."
    return (
        [(blow.wound, wounds, colour, f"{levels.capitalize()}."), (blow.out, ends, colour, tip)] if blow.levels else []
    )
