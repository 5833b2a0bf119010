"""How harm is shown and worded under Steel: as wounds, never as damage."""

from functools import partial

from asharena.game.battle.display.battle_sounds import BattleSounds
from asharena.game.battle.display.combat_display import WORTH_SAYING, CombatDisplay, RiskFigure
from asharena.game.battle.display.risk_words import percent
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.steel.animation import ExchangeAnimation, sound_event
from sim.forecast import Risk


class SteelDisplay(CombatDisplay):
    fells = "to put out of the fight"

    def animate(self, actors: UnitActors) -> None:
        ExchangeAnimation(actors)

    def add_sounds(self, sounds: BattleSounds) -> None:
        sounds.playback.on_begin.append(partial(sound_event, sounds))

    def harms(self) -> list[tuple[str, RiskFigure]]:
        return [
            ("Risk of a wound", lambda risk: (percent(risk.wound), bool(risk.wound))),
            ("Out of the fight", lambda risk: (percent(risk.death), bool(risk.death))),
        ]

    def harm(self, risk: Risk) -> str:
        return f"{percent(risk.wound)} to be wounded, {percent(risk.death)} to be put out of the fight"

    def loss(self, damage: float) -> str:
        return ""

    def saving(self, taken: Risk, other: Risk) -> str | None:
        if other.wound > min(taken.wound * WORTH_SAYING, taken.wound - 0.01):
            return None
        return f"a {percent(other.wound)} risk of a wound, not {percent(taken.wound)}"
