"""The replay viewer. It shows a log's events and simulates nothing, so a recording outlives the rules that made it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial, reduce

from asharena.explain.lineup import Lineup
from asharena.explain.mission_words import trap_words
from asharena.explain.reaction_words import tuning_words
from asharena.game.battle.cards import WIDTH, fact, heading, note
from asharena.game.battle.display.field import Field
from asharena.game.battle.review.history import History, Moment
from asharena.game.battle.review.marks import moment_marks
from asharena.game.battle.review.orbit import Orbit
from asharena.game.battle.review.replayer import Replayer
from asharena.game.battle.review.review import Review
from asharena.game.battle.review.timeline import Timeline
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.app import AppMode, BaseApp
from asharena.game.ui.camera.overhead import Overhead
from asharena.game.ui.camera.rig import WALL_RANGE, Pose
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Panel, Widget, sheet
from asharena.game.ui.menu import neighbour
from asharena.records import HUMAN, Record, RecordError, Recording
from asharena.records.record import reading_events
from sim.events import Event, of_kind
from sim.events.progress import TuneEvent

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
FOLLOWING = (44.0, WALL_RANGE)  # pitch and distance: above the roofs, so that no wall pushes the camera in


class Viewer(AppMode):
    """Plays `log` as `side` knew it. `recording` is needed only to play on or advise, and may raise `RecordError`."""

    footroom = 130.0
    music = "command"

    def __init__(
        self, app: BaseApp, field: Field, log: Sequence[Event], side: str | None, recording: Callable[[], Recording]
    ) -> None:
        super().__init__(app)
        scenario, layout = field.appearance.scenario, field.space.layout
        self._history_of = cache(partial(History, scenario, log))
        self.replayer = Replayer(app, field, self._history_of(side), 0)
        self.field = field
        self.playing = True
        self.speed = 1.0
        self.from_above = False
        self._recording = recording
        self._timeline = Timeline(app, self.replayer, self._pause)
        self._overhead = Overhead(layout, scenario.sides[side or next(iter(scenario.sides))].units[0].at)
        self._orbit = Orbit(field, Pose((0, 0, 0), self._overhead.yaw, *FOLLOWING))
        self._subject: str | None = None
        field.playback.on_finish.append(self._on_event)

    def bindings(self) -> list[Binding]:
        history, cursor = self.replayer.history, self.replayer.cursor
        camera = self._orbit.bindings() if self._subject else self._overhead.bindings()
        # A gamepad has these in its menu, since here its d-pad changes the speed.
        camera += (
            [] if self._subject else [replace(key, also=key.also[:1]) for key in storey_keys(self.app, self.field)]
        )
        ended = "The battle is over here. Go back to where it was not." if self.replayer.shown.over else None
        return [
            Binding("space", "Pause" if self.playing else "Play", self._toggle, lit=not self.playing),
            Binding(",", "Step", lambda: self._seek(history.beat_from(cursor, -1))),
            Binding(".", "Step", lambda: self._seek(history.beat_from(cursor, 1))),
            Binding("arrow_left", "Other moves", partial(self._skip, -1)),
            Binding("arrow_right", "Other moves", partial(self._skip, 1)),
            Binding("arrow_down", "Speed", partial(self._change_speed, -1)),
            Binding("arrow_up", "Speed", partial(self._change_speed, 1)),
            self._reviews("y", "Why?", history.moment_before(cursor), "There has been no exposure test yet."),
            self._reviews("n", "Next reaction", history.moment_after(cursor, True), "No more reactions follow."),
            *self.combat_bindings(),
            Binding("v", "Whose view", self._change_view),
            Binding("m", "Map", lambda: setattr(self, "from_above", not self.from_above), on=self.from_above),
            Binding("p", "Play on from here", self._play_on, why_not=ended),
            *camera,
            Binding("escape", "Back", self._leave),
        ]

    def combat_bindings(self) -> list[Binding]:
        """Keys that a combat model's own viewer adds."""
        return []

    def panels(self) -> list[Panel]:
        self.field.tags.named = (self._subject or "",)
        bars = sheet(self._timeline.activation_bar(), self._timeline.battle_bar(), pad=(15, 9))
        return [Panel("top-left", self._status()), Panel("bottom-left", bars)]

    def sketches(self) -> list[Sketch]:
        return moment_marks(self.replayer)

    def pose(self) -> Pose:
        activation = self.replayer.history.activation_at(self.replayer.cursor)
        mover = activation.unit if activation and not self.from_above else None
        subject = mover if mover and self.replayer.shown.units[mover].presence != "absent" else None
        if subject != self._subject:
            self._subject, self._orbit.following = subject, True
            self.field.rig.glide()
            self.app.refresh()
        if subject is None:
            return self._overhead.pose()
        self._orbit.follow(self.field.feet(subject))
        return self._orbit.pose

    def tick(self) -> None:
        if self.playing:
            self.replayer.play(self.speed)
            self.playing = not self.replayer.at_end

    def frame(self, dt: float) -> None:
        self._timeline.scrub()
        (self._orbit.steer if self._subject else self._overhead.pan)(self.app.inputs, dt)

    def drag(self, right: float, down: float) -> None:
        (self._orbit if self._subject else self._overhead).drag(right, down)

    def close(self) -> None:
        self.replayer.close()

    def _status(self) -> Widget:
        shown, appearance, side = self.replayer.shown, self.field.appearance, self.replayer.history.side
        ending = None
        if shown.over:
            ending = f"Victory for {appearance.side_names(shown.winners)}." if shown.winners else "A draw."
        elif self.replayer.at_end:
            ending = "The recording ends here."
        return sheet(
            heading(appearance.scenario.name or "Replay"),
            fact(f"Phase {max(shown.phase, 1)}", appearance.side_name(shown.active)),
            fact("View", appearance.side_name(side) if side else "Everything"),
            fact("Speed", f"{self.speed:g}×" + ("" if self.playing else ", paused")),
            note(ending, WIDTH) if ending else None,
            gap=2,
        )

    def _on_event(self, event: Event) -> None:
        if event["event"] == "say":
            figure = self.replayer.shown.units.get(event["speaker"])
            speaker = figure.name if figure else event["speaker"]
            self.app.notify(f"{speaker}: {event['text']}" if speaker else event["text"])
        elif event["event"] == "trap" and event["unit"]:
            self.app.notify(trap_words(event, self.replayer.cast))
        elif event["event"] == "tune":
            self.app.notify(tuning_words(event))

    def _reviews(self, key: str, label: str, case: Moment | None, lack: str) -> Binding:
        def review() -> None:
            assert case is not None
            self.playing = False
            self.app.push(Review(self.app, self.replayer, case, self._recording))

        return Binding(key, label, review, why_not=None if case else lack)

    def _pause(self) -> None:
        self.playing = False

    def _seek(self, cursor: int) -> None:
        self._pause()
        self.replayer.seek(cursor)

    def _toggle(self) -> None:
        if self.playing:
            self._seek(self.replayer.cursor)
            return
        if self.replayer.at_end:
            self.replayer.seek(0)
        self.playing = True

    def _skip(self, step: int) -> None:
        """To the start of the next activation, or of the latest one to have got anywhere."""
        replayer, history = self.replayer, self.replayer.history
        starts = [activation.start + 1 for activation in history.activations]
        if step > 0:
            replayer.seek(next((start for start in starts if start > replayer.cursor), len(history.events)))
        else:
            just_begun = self.playing and history.tick_at(replayer.cursor) < 60 * self.speed
            earlier = [start for start in starts if start < replayer.cursor]
            replayer.seek(max(earlier[:-1] if just_begun else earlier, default=0))

    def _change_speed(self, step: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + step, 0), len(SPEEDS) - 1)]

    def _change_view(self) -> None:
        views = [*self.field.appearance.scenario.sides, None]
        self.replayer.change_history(self._history_of(neighbour(views, self.replayer.history.side, 1)))

    def _play_on(self) -> None:
        """Begin a practice battle here. If no person fought this one, the player takes the side in view."""
        history = self.replayer.history
        try:
            whole = self._recording()
            recording = whole.branch(whole.commands_before(history.seq_at(self.replayer.cursor)))
        except RecordError as error:
            self.app.notify(f"This battle can be watched, but not played on: {error}")
            return
        recording.practice = True
        if HUMAN not in recording.players.values():
            recording.players[history.side or recording.battle.deciding] = HUMAN
        self.app.open_battle(recording)

    def _leave(self) -> None:
        if len(self.app.modes) > 1:
            self.app.pop()
        else:
            self.app.open_title()


def check_viewable(record: Record) -> None:
    """Raise `RecordError` if the record's content or events are damaged."""
    content = record.read_content()
    scenario = content.scenarios[record.summary.scenario]
    with reading_events():
        reduce(Lineup.after, tunings_of(record), Lineup(content, scenario))
        for side in (None, *scenario.sides):
            History(scenario, record.events, side)


def tunings_of(record: Record) -> list[TuneEvent]:
    return of_kind(record.events, TuneEvent)
