"""How harm is shown and worded. This is the health model's way; another combat model overrides it."""

from collections.abc import Callable
from functools import partial

from asharena.game.battle.display.battle_sounds import BattleSounds
from asharena.game.battle.display.risk_words import amount, percent
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.ui.hud.theme import CREAM, FLAME, GOLD
from sim.events import Event
from sim.forecast import Risk

WORTH_SAYING = 0.85  # an alternative must carry at most this share of the risk
RiskFigure = Callable[[Risk], tuple[str, bool]]  # gives the figure, and whether it is any risk at all


class CombatDisplay:
    fells = "to kill"

    def animate(self, actors: UnitActors) -> None:
        """Have these soldiers show the harm that they take."""
        actors.playback.on_begin.append(partial(_show_loss, actors))
        actors.playback.on_finish.append(partial(_show_hit, actors))

    def add_sounds(self, sounds: BattleSounds) -> None:
        """Sound the events that only this model has."""

    def harms(self) -> list[tuple[str, RiskFigure]]:
        """The two labelled figures by which a risk is told."""
        return [
            ("Likely damage", lambda risk: (amount(risk.damage), bool(risk.damage))),
            ("Risk of dying", lambda risk: (percent(risk.death), bool(risk.death))),
        ]

    def harm(self, risk: Risk) -> str:
        """The same two figures, as a phrase."""
        return f"{amount(risk.damage)} damage likely, {percent(risk.death)} to die"

    def loss(self, damage: float) -> str:
        """The figure beside an enemy who is expected to do this much damage."""
        return f"−{damage:.0f}" if damage > 0.5 else amount(damage)

    def saving(self, taken: Risk, other: Risk) -> str | None:
        """What the `other` course costs against the one `taken`; None unless it is clearly safer."""
        if other.damage > min(taken.damage * WORTH_SAYING, taken.damage - 1):
            return None
        return f"{other.damage:.0f} damage on average, not {taken.damage:.0f}"


def _show_loss(actors: UnitActors, event: Event) -> None:
    if event["event"] == "health" and event["change"] < 0:
        actors.announce(event["unit"], f"−{-event['change']}", FLAME)


def _show_hit(actors: UnitActors, event: Event) -> None:
    if event["event"] == "shot" and event["hit"] and actors.is_shown(target := event["target"]):
        critical = event["critical"]
        actors.stage.effects.sparks(event["to"])
        if not event["damage"]:
            actors.float_text(target, "No harm", CREAM)
            return
        actors.soldier(target).play("flinch")
        actors.float_text(target, f"−{event['damage']}{' critical' if critical else ''}", GOLD if critical else FLAME)
