"""What the forecast would have said before the move that met a test: the safest route, and the other gaits."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import get_args

from asharena.explain.cases import Case
from asharena.explain.lineup import Lineup
from asharena.explain.tips import SPRINT, Tip
from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.review.stretches import stretch_start
from asharena.game.ui.camera.rig import Xyz
from asharena.records import RecordError, Recording
from sim.commands import IllegalCommand, Move, Proceed, Step
from sim.forecast import forecast, search_safest
from sim.specs.ruleset import GaitName
from sim.view import View

ONWARD_TICKS = 150  # a soldier steered by keys has no destination, so it is taken to be heading this far on


@dataclass
class Hindsight:
    """Fills in as `work` is iterated, a few milliseconds a step. It knows only what the mover's side then knew."""

    case: Case
    cast: Lineup
    combat: CombatDisplay
    recording: Callable[[], Recording]
    tips: list[Tip] = field(default_factory=list)
    route: tuple[Xyz, ...] = ()

    def work(self) -> Iterator[None]:
        try:
            if setting_off := self._before_the_move():
                yield from self._compare(*setting_off)
        except (RecordError, IllegalCommand):  # an old recording, or a place that no route leads to
            return

    def _before_the_move(self) -> tuple[View, Move] | None:
        """The view before the stretch of movement, and the move to where it was going."""
        test, recording = self.case.test, self.recording()
        commands = recording.commands[: recording.commands_before(test["seq"]) + 1]
        start = stretch_start(commands)
        if start is None or test["gait"] is None or not isinstance(commands[-1], Move | Proceed | Step):
            return None
        if isinstance(commands[-1], Step):
            before = recording.branch(len(commands) - 1).battle.view(test["mover_side"])
            onward = forecast(before, commands[-1].model_copy(update={"ticks": commands[-1].ticks + ONWARD_TICKS}))
            gait = next((name for name in get_args(GaitName) if name == test["gait"]), commands[-1].gait)
            move = Move(to=onward.track[-1], gait=gait, through=commands[-1].through)
        else:
            clicked = next(command for command in reversed(commands) if isinstance(command, Move))
            via = clicked.via if commands[start] is clicked else ()
            move = Move(to=clicked.to, via=via, gait=clicked.gait, through=clicked.through)
        return recording.branch(start).battle.view(test["mover_side"]), move

    def _compare(self, view: View, move: Move) -> Iterator[None]:
        if not self.case.bursts.keys() & view.units.keys():
            names = self.cast.name(next(iter(self.case.bursts))), self.cast.name(self.case.mover)
            self.tips.append(Tip("Scout first", "{} was still unseen when {} set off.".format(*names)))
        taken = forecast(view, move)

        def saving(other: Move) -> str | None:
            outlook = forecast(view, other)
            return self.combat.saving(taken, outlook) if outlook.stop == "arrived" else None

        if move.gait != "sprint" and (words := saving(move.model_copy(update={"gait": "sprint"}))):
            self.tips.append(Tip(SPRINT, f"Sprinting past here costs {words}."))
        safest = move
        for best_yet in search_safest(view, move.model_copy(update={"via": ()})):
            safest = best_yet
            yield
        if words := saving(safest):
            self.route = tuple(forecast(view, safest).track)
            self.tips.insert(0, Tip("Another way", f"The dashed route past here costs {words}."))

    def improve(self, tips: list[Tip]) -> list[Tip]:
        """These tips with its own, which replace any of the same title."""
        own = {tip.title: tip for tip in self.tips}
        kept = [own.pop(tip.title, tip) for tip in tips]
        return [*own.values(), *kept]
