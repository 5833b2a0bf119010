"""Shows any moment of a history on a field, and restores the field when it is closed."""

from bisect import bisect_left

from asharena.explain.lineup import Lineup
from asharena.game.battle.display.field import Field
from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.display.tags import Tags
from asharena.game.battle.display.unit_actors import UnitActors
from asharena.game.battle.review.history import History
from asharena.game.ui.app import BaseApp
from sim.events import Event, of_kind
from sim.events.progress import TuneEvent

UNEVENTFUL = ("move", "wait")


class Replayer:
    """It has its own playback, so the listeners of a battle in progress are not called."""

    def __init__(self, app: BaseApp, field: Field, history: History, cursor: int) -> None:
        self.field = field
        self.history = history
        self._casts = [field.first_cast]
        self.cursor = cursor
        self._app = app
        self._found = field.playback, field.tags, field.actors
        field.tags.clear()
        field.actors.clear()
        field.playback = Playback(field.shown)
        field.tags = Tags(app.canvas, field.rig, field.playback)
        field.actors = UnitActors(field.stage, field.appearance, field.playback, field.tags.float_text)
        field.combat.animate(field.actors)
        field.playback.on_finish.append(self._shown)
        field.cut_to(field.shown)
        self.seek(cursor)

    @property
    def shown(self) -> ShownState:
        return self.field.shown

    @property
    def cast(self) -> Lineup:
        """The soldiers as they were tuned at the cursor."""
        tunings = self.history.tunings[: bisect_left(self.history.tunings, self.cursor)]
        for event in of_kind((self.history.events[place] for place in tunings[len(self._casts) - 1 :]), TuneEvent):
            self._casts.append(self._casts[-1].after(event))
        return self._casts[len(tunings)]

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.history.events)

    def change_history(self, history: History) -> None:
        """Show the same moment as another history has it."""
        seq, self.history = self.history.seq_at(self.cursor), history
        self.seek(history.cursor_of(seq))

    def seek(self, cursor: int) -> None:
        field = self.field
        self.cursor = min(max(cursor, self.history.opening), len(self.history.events))
        shown = self.history.shown_at(self.cursor)
        if field.playback.current or field.stage.effects.busy:
            field.cut_to(shown)
        else:  # keeps the soldiers, which are too slow to make anew for each frame of a scrub
            field.playback.reset(shown)
            field.tags.clear()
        field.playback.feed(self.history.events[self.cursor :])
        field.actors.update(0)
        for unit, soldier in field.actors.soldiers.items():
            figure = shown.units[unit]
            field.actors.ease(unit)
            soldier.face(figure.facing, at_once=True)
            if soldier.is_fallen != field.actors.lies(figure):
                soldier.set_fallen(field.actors.lies(figure))
        self._app.refresh()

    def play(self, ticks: float, stop: int | None = None) -> None:
        """Show this many ticks more, but go no farther than the cursor `stop`."""
        stop = len(self.history.events) if stop is None else stop
        if self.cursor < stop:
            self.field.playback.advance(ticks, lambda _: self.cursor >= stop)

    def close(self) -> None:
        field = self.field
        field.cut_to(self.shown)
        field.tags.layer.node.remove_node()
        field.playback, field.tags, field.actors = self._found

    def _shown(self, event: Event) -> None:
        self.cursor += 1
        if event["event"] not in UNEVENTFUL:
            self._app.refresh()
