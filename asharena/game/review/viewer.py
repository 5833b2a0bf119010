"""The replay viewer. It shows a log's events and simulates nothing, so a recording outlives the rules that made it."""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from pathlib import Path
from typing import TYPE_CHECKING

from asharena.explain.lineup import Lineup
from asharena.explain.reaction_words import tuning_words
from asharena.explain.steel_words import episodes_in
from asharena.game.controls.bindings import Binding
from asharena.game.controls.camera import WALL_RANGE, Pose
from asharena.game.controls.overhead import Overhead
from asharena.game.field import Field
from asharena.game.hud.cards import WIDTH, fact, heading, note
from asharena.game.hud.widgets import Panel, Widget, sheet
from asharena.game.mode import Mode, Sketch
from asharena.game.picture import Event, Picture
from asharena.game.review.marks import moment_marks
from asharena.game.review.orbit import Orbit
from asharena.game.review.projector import Projector
from asharena.game.review.reel import Moment, Reel
from asharena.game.review.review import Review
from asharena.game.review.timeline import Timeline
from asharena.game.screens.menu import neighbour
from asharena.game.steel.review import Blows
from asharena.game.steel.telling import told
from asharena.records import HUMAN, Record, RecordError, Recording, read_record
from asharena.records.record import reading_events
from asharena.records.storage import opening
from sim.space.layout import build_layout
from sim.space.space import Space

if TYPE_CHECKING:
    from asharena.game.app import App

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
TOLD_ROOM = 420  # points for the lines of an exchange
FOLLOWING = (44.0, WALL_RANGE)  # pitch and distance: above the roofs, so that no wall pushes the camera in


class Viewer(Mode):
    """Plays `log` as `side` knew it. `recording` is needed only to play on or advise, and may raise `RecordError`."""

    footroom = 130.0

    def __init__(
        self, app: "App", field: Field, log: Sequence[Event], side: str | None, recording: Callable[[], Recording]
    ) -> None:
        super().__init__(app)
        scenario, layout = field.wardrobe.scenario, field.space.layout
        self._reel_of = cache(partial(Reel, scenario, log))
        self.projector = Projector(app, field, self._reel_of(side), 0)
        self.field = field
        self.playing = True
        self.speed = 1.0
        self.from_above = False
        self._recording = recording
        self._timeline = Timeline(app, self.projector, self._pause)
        self._overhead = Overhead(layout, scenario.sides[side or next(iter(scenario.sides))].units[0].at)
        self._orbit = Orbit(layout, Pose((0, 0, 0), self._overhead.yaw, *FOLLOWING))
        self._subject: str | None = None
        field.playback.on_finish.append(self._hear)

    def bindings(self) -> list[Binding]:
        reel, cursor = self.projector.reel, self.projector.cursor
        camera = self._orbit.bindings() if self._subject else self._overhead.bindings()
        ended = "The battle is over here. Go back to where it was not." if self.projector.picture.over else None
        return [
            Binding("space", "Pause" if self.playing else "Play", self._toggle, lit=not self.playing),
            Binding(",", "Step", lambda: self._seek(reel.beat_from(cursor, -1))),
            Binding(".", "Step", lambda: self._seek(reel.beat_from(cursor, 1))),
            Binding("arrow_left", "Other moves", partial(self._skip, -1)),
            Binding("arrow_right", "Other moves", partial(self._skip, 1)),
            Binding("arrow_down", "Speed", partial(self._change_speed, -1)),
            Binding("arrow_up", "Speed", partial(self._change_speed, 1)),
            self._reviews("y", "Why?", reel.moment_before(cursor), "There has been no exposure test yet."),
            self._reviews("n", "Next reaction", reel.moment_after(cursor, True), "No more reactions follow."),
            *([Binding("j", "Blows", self._review_blows)] * self.field.wardrobe.is_steel),
            Binding("v", "Whose view", self._change_view),
            Binding("m", "Map", lambda: setattr(self, "from_above", not self.from_above), on=self.from_above),
            Binding("p", "Play on from here", self._play_on, why_not=ended),
            *camera,
            Binding("escape", "Back", self._leave),
        ]

    def panels(self) -> list[Panel]:
        self.field.tags.named = (self._subject or "",)
        bars = sheet(self._timeline.activation_bar(), self._timeline.battle_bar(), pad=(15, 9))
        picture = self.projector.picture
        exchange = told(picture.exchange, picture.earlier, self.projector.cast, TOLD_ROOM, self.app.canvas.scale)
        return [Panel("top-left", self._status()), Panel("bottom-left", bars), *exchange]

    def sketches(self) -> list[Sketch]:
        return moment_marks(self.projector)

    def pose(self) -> Pose:
        activation = self.projector.reel.activation_at(self.projector.cursor)
        mover = activation.unit if activation and not self.from_above else None
        subject = mover if mover and self.projector.picture.units[mover].presence != "absent" else None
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
            self.projector.play(self.speed)
            self.playing = not self.projector.at_end

    def frame(self, dt: float) -> None:
        self._timeline.scrub()
        (self._orbit.steer if self._subject else self._overhead.pan)(self.app.inputs, dt)

    def drag(self, right: float, down: float) -> None:
        (self._orbit if self._subject else self._overhead).drag(right, down)

    def close(self) -> None:
        self.projector.close()

    def _status(self) -> Widget:
        picture, wardrobe, side = self.projector.picture, self.field.wardrobe, self.projector.reel.side
        ending = None
        if picture.over:
            ending = f"Victory for {wardrobe.side_name(picture.winner)}." if picture.winner else "A draw."
        elif self.projector.at_end:
            ending = "The recording ends here."
        return sheet(
            heading(wardrobe.scenario.name or "Replay"),
            fact(f"Phase {max(picture.phase, 1)}", wardrobe.side_name(picture.active)),
            fact("View", wardrobe.side_name(side) if side else "Everything"),
            fact("Speed", f"{self.speed:g}×" + ("" if self.playing else ", paused")),
            note(ending, WIDTH) if ending else None,
            gap=2,
        )

    def _hear(self, event: Event) -> None:
        if event["event"] == "say":
            figure = self.projector.picture.units.get(event["speaker"])
            speaker = figure.name if figure else event["speaker"]
            self.app.notify(f"{speaker}: {event['text']}" if speaker else event["text"])
        elif event["event"] == "tune":
            self.app.notify(tuning_words(event))

    def _reviews(self, key: str, label: str, case: Moment | None, lack: str) -> Binding:
        def review() -> None:
            assert case is not None
            self.playing = False
            self.app.push(Review(self.app, self.projector, case, self._recording))

        return Binding(key, label, review, why_not=None if case else lack)

    def _review_blows(self) -> None:
        passages, self.playing = list(episodes_in(self.projector.reel.events)), False
        if passages:
            begun = sum(passage.start <= self.projector.cursor for passage in passages)
            self.app.push(Blows(self.app, self.projector, passages, max(begun - 1, 0)))
        else:
            self.app.notify("No blow was struck in this battle, as far as this view knows.")

    def _pause(self) -> None:
        self.playing = False

    def _seek(self, cursor: int) -> None:
        self._pause()
        self.projector.seek(cursor)

    def _toggle(self) -> None:
        if self.playing:
            self._seek(self.projector.cursor)
            return
        if self.projector.at_end:
            self.projector.seek(0)
        self.playing = True

    def _skip(self, step: int) -> None:
        """To the start of the next activation, or of the latest one to have got anywhere."""
        projector, reel = self.projector, self.projector.reel
        starts = [activation.start + 1 for activation in reel.activations]
        if step > 0:
            projector.seek(next((start for start in starts if start > projector.cursor), len(reel.events)))
        else:
            just_begun = self.playing and reel.tick_at(projector.cursor) < 60 * self.speed
            earlier = [start for start in starts if start < projector.cursor]
            projector.seek(max(earlier[:-1] if just_begun else earlier, default=0))

    def _change_speed(self, step: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + step, 0), len(SPEEDS) - 1)]

    def _change_view(self) -> None:
        views = [*self.field.wardrobe.scenario.sides, None]
        self.projector.change_reel(self._reel_of(neighbour(views, self.projector.reel.side, 1)))

    def _play_on(self) -> None:
        """Begin a practice battle here. If no person fought this one, the player takes the side in view."""
        reel = self.projector.reel
        try:
            whole = self._recording()
            recording = whole.branch(whole.commands_before(reel.seq_at(self.projector.cursor)))
        except RecordError as error:
            self.app.notify(f"This battle can be watched, but not played on: {error}")
            return
        recording.practice = True
        if HUMAN not in recording.players.values():
            recording.players[reel.side or recording.battle.deciding] = HUMAN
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
        reduce(Lineup.after, _tunings(record), Lineup(content, scenario))
        for side in (None, *scenario.sides):
            Reel(scenario, record.events, side)


def _tunings(record: Record) -> list[Event]:
    return [event for event in record.events if event["event"] == "tune"]


def watch_record(app: "App", record: Record) -> None:
    """Open the viewer, in place of everything else, on a record that has passed `check_viewable`."""
    content = record.read_content()
    scenario = content.scenarios[record.summary.scenario]
    people = [side for side, player in record.summary.players.items() if player == HUMAN]
    app.pop(down_to=0)
    app.stage(None)
    space = Space(build_layout(content.maps[scenario.map], content.props))
    first = Lineup(content, scenario)
    last = reduce(Lineup.after, _tunings(record), first)
    app.stage(field := Field(app, last.content, scenario, space, Picture(scenario)))
    field.first_cast = first
    resume = cache(partial(Recording.resume, record))
    app.push(Viewer(app, field, record.events, people[0] if len(people) == 1 else None, resume))


def watch_file(app: "App", path: Path) -> None:
    """Watch a save, or say why not and stay as things are."""
    try:
        record = read_record(path)
        with opening(path):
            check_viewable(record)
    except RecordError as error:
        app.notify(str(error))
    else:
        watch_record(app, record)
