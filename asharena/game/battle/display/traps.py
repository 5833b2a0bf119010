"""The traps that the viewer knows, and the moments in which one is found, sprung or removed (B51)."""

from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownTrap, trap_of
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.scene.stage import Stage
from asharena.game.scene.trap_model import Springing, TrapModel
from asharena.game.ui.hud.theme import FLAME, GOLD
from sim.events import Event

SPRING_SECONDS = 1.2


class TrapDisplay:
    def __init__(self, stage: Stage, playback: Playback, actors: UnitActors) -> None:
        self._stage, self._playback, self._actors = stage, playback, actors
        playback.on_begin.append(self._begin)

    def sketches(self) -> list[Sketch]:
        """Each trap, in a ring of its side's colour. One shows from the start of the event that brings it."""
        traps, event = list(self._playback.shown.traps), self._playback.current
        if event and event["event"] == "trap":
            traps = [trap for trap in traps if trap != trap_of(event)]
            traps += [trap_of(event)] * (event["change"] in ("laid", "found"))
        return [each for trap in traps for each in self._sketches_of(trap)]

    def _sketches_of(self, trap: ShownTrap) -> list[Sketch]:
        if self._stage.floors.is_cut_away(trap.at):
            return []
        colour = self._actors.appearance.colours[trap.side]
        return [
            Sketch(("trap", trap), lambda _: self._model(trap)),
            sketch(Marks.ring, trap.at, trap.radius + 3, colour, width=3.5, fill=0.2),
        ]

    def _model(self, trap: ShownTrap) -> TrapModel:
        stage = self._stage
        return TrapModel(stage.root, stage.palette, stage.quality == "low", trap.at, trap.radius)

    def _begin(self, event: Event) -> None:
        if event["event"] != "trap" or not self._playback.shown.phase:
            return
        trap, unit, effects = trap_of(event), event["unit"], self._stage.effects
        above = (*trap.at[:2], trap.at[2] + 14)
        if event["change"] == "found":
            effects.sparkle(above, GOLD)
            if unit:
                self._actors.float_text(unit, "A trap!", GOLD)
        elif event["change"] == "sprung":
            effects.start(Springing(effects.root, self._model(trap), SPRING_SECONDS))
            effects.sparks(above)
            effects.dust(trap.at)
            if unit and self._actors.is_shown(unit):
                self._actors.float_text(unit, trap.name, FLAME)
        else:
            effects.dust(trap.at, size=1.5)
