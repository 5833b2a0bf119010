"""Shows any moment of a reel on a field, and gives the field back as it was found."""

from bisect import bisect_left
from typing import TYPE_CHECKING

from asharena.explain.lineup import Lineup
from asharena.game.field import Field
from asharena.game.hud.tags import Tags
from asharena.game.picture import Event, Picture
from asharena.game.playback import Playback
from asharena.game.review.reel import Reel
from asharena.game.troupe import Troupe

if TYPE_CHECKING:
    from asharena.game.app import App

UNEVENTFUL = ("move", "wait")


class Projector:
    """It brings a playback of its own, so a battle in progress hears nothing of what is shown."""

    def __init__(self, app: "App", field: Field, reel: Reel, cursor: int) -> None:
        self.field = field
        self.reel = reel
        self._casts = [field.first_cast]
        self.cursor = cursor
        self._app = app
        self._found = field.playback, field.tags, field.troupe
        field.tags.clear()
        field.troupe.clear()
        field.playback = Playback(field.picture)
        field.tags = Tags(app.canvas, field.rig, field.playback)
        field.troupe = Troupe(field.stage, field.wardrobe, field.playback, field.tags.cry)
        field.playback.on_finish.append(self._shown)
        field.cut_to(field.picture)
        self.seek(cursor)

    @property
    def picture(self) -> Picture:
        return self.field.picture

    @property
    def cast(self) -> Lineup:
        """The soldiers as they were tuned at the cursor."""
        tunings = self.reel.tunings[: bisect_left(self.reel.tunings, self.cursor)]
        for place in tunings[len(self._casts) - 1 :]:
            self._casts.append(self._casts[-1].after(self.reel.events[place]))
        return self._casts[len(tunings)]

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.reel.events)

    def change_reel(self, reel: Reel) -> None:
        """Show the same moment as another reel has it."""
        seq, self.reel = self.reel.seq_at(self.cursor), reel
        self.seek(reel.cursor_of(seq))

    def seek(self, cursor: int) -> None:
        field = self.field
        self.cursor = min(max(cursor, self.reel.opening), len(self.reel.events))
        picture = self.reel.picture_at(self.cursor)
        if field.playback.current or field.stage.effects.busy:
            field.cut_to(picture)
        else:  # keeps the soldiers, which are too slow to make anew for each frame of a scrub
            field.playback.reset(picture)
            field.tags.clear()
        field.playback.feed(self.reel.events[self.cursor :])
        field.troupe.update(0)
        for unit, soldier in field.troupe.soldiers.items():
            figure = picture.units[unit]
            field.troupe.ease(unit)
            soldier.face(figure.facing, at_once=True)
            if soldier.is_fallen != field.troupe.lies(figure):
                soldier.set_fallen(field.troupe.lies(figure))
        self._app.refresh()

    def play(self, ticks: float, stop: int | None = None) -> None:
        """Show this many ticks more, but go no farther than the cursor `stop`."""
        stop = len(self.reel.events) if stop is None else stop
        if self.cursor < stop:
            self.field.playback.advance(ticks, lambda _: self.cursor >= stop)

    def close(self) -> None:
        field = self.field
        field.cut_to(self.picture)
        field.tags.layer.node.remove_node()
        field.playback, field.tags, field.troupe = self._found

    def _shown(self, event: Event) -> None:
        self.cursor += 1
        if event["event"] not in UNEVENTFUL:
            self._app.refresh()
