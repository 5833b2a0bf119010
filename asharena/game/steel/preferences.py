"""The menu of how a soldier fights when its player is not asked, and of its stance (S35, S36)."""

from dataclasses import asdict, replace
from functools import partial
from typing import Any, get_args

from asharena.explain.steel_words import named
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMenu
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.menu import Entry, neighbour
from sim.combat.steel.state import FighterPreferences
from sim.combat_models.steel.view import fighter_view, repertoire
from sim.commands import Prefer, TakeStance
from sim.specs.steel import StanceName

STANCES: tuple[StanceName, ...] = get_args(StanceName)
SHARES = (None, 0.25, 0.33, 0.5, 0.67, 0.75, 1.0)
BY_THE_ODDS = "By the odds"
ASK = "Stop at each of this soldier’s decisions in an exchange, and choose with the odds before you."
STANCE = "Offensive adds dice to the next attack, and defensive to the next defence. Each makes the other dearer."


def preferences_binding(match: Match, unit: str | None) -> list[Binding]:
    if not (unit and fighter_view(match.view.board, unit)):
        return []
    return [Binding("i", "Swordplay", lambda: match.app.push(FightingPreferences(match, unit)))]


def asking_binding(match: Match, unit: str) -> list[Binding]:
    """For the target panel, where it matters most."""
    if not fighter_view(match.view.board, unit) or match.view.ruleset.melee.pure:
        return []
    asks = habit_of(match, unit).ask
    return [Binding("i", "Choose each blow", partial(prefer, match, unit, ask=not asks), on=asks)]


def habit_of(match: Match, unit: str) -> FighterPreferences:
    fighter = fighter_view(match.view.board, unit)
    assert fighter is not None
    return fighter.state.habit


def prefer(match: Match, unit: str, **changes: Any) -> None:
    match.send(Prefer(unit=unit, **asdict(replace(habit_of(match, unit), **changes))), stay=True)


class FightingPreferences(BattleMenu):
    anchor = "right"
    width = 440

    def __init__(self, match: Match, unit: str) -> None:
        super().__init__(match)
        self.title, self._unit = f"How {match.name(unit)} fights", unit
        self._known = repertoire(match.view.board, unit)

    def entries(self) -> list[Entry]:
        match, unit, habit = self.match, self._unit, habit_of(self.match, self._unit)
        pure = match.view.ruleset.melee.pure
        share = BY_THE_ODDS if habit.share is None else f"{habit.share:.0%} of the pool"
        return [
            Entry(
                "Ask me",
                value="Always" if habit.ask or pure else "Never",
                adjust=lambda _: prefer(match, unit, ask=not habit.ask),
                note=ASK,
                why_not="These rules always ask." if pure else None,
            ),
            self._manoeuvre("Attack", "attack", habit.attack),
            self._manoeuvre("Defence", "defence", habit.defence),
            Entry(
                "First exchange",
                value=share,
                adjust=lambda step: prefer(match, unit, share=neighbour(SHARES, habit.share, step)),
                note="What is not spent in the first exchange is kept for the second.",
            ),
            *self._stance(),
            Entry("Done", self.back),
        ]

    def _manoeuvre(self, label: str, use: str, chosen: str | None) -> Entry:
        manoeuvres = self.match.content.manoeuvres
        options = [None, *(name for name in self._known if manoeuvres[name].use == use)]
        return Entry(
            label,
            value=named(manoeuvres, chosen) if chosen else BY_THE_ODDS,
            adjust=lambda step: prefer(self.match, self._unit, **{use: neighbour(options, chosen, step)}),
            note=manoeuvres[chosen].description if chosen else "Whatever promises most, each time.",
        )

    def _stance(self) -> list[Entry]:
        view, fighter = self.match.view, fighter_view(self.match.view.board, self._unit)
        if not (fighter and view.activation and view.activation.unit == self._unit):
            return []
        stance = fighter.state.stance

        def adjust(step: int) -> None:
            self.match.send(TakeStance(stance=neighbour(STANCES, stance, step)), stay=True)

        why_not = view.why_not(TakeStance(stance=stance))
        return [Entry("Stance", value=stance.capitalize(), adjust=adjust, note=STANCE, why_not=why_not)]
