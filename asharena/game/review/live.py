"""Looking back from a battle in progress: the review, undo, and in practice, rewinding."""

from functools import partial
from typing import TYPE_CHECKING

from asharena.explain.cases import Case
from asharena.explain.steel_words import episodes_in
from asharena.game.controls.bindings import Binding
from asharena.game.picture import Picture
from asharena.game.review.projector import Projector
from asharena.game.review.reel import Moment, Reel
from asharena.game.review.review import Review
from asharena.game.review.undo import CannotUndo, undo_point
from asharena.game.review.viewer import Viewer
from asharena.game.steel.review import Blows
from asharena.records import RecordError
from sim.fog import seen_by

if TYPE_CHECKING:
    from asharena.game.match import Match
    from asharena.game.modes.drive import Drive


class LiveReview(Review):
    """A review that borrows the battle's field."""

    def __init__(self, match: "Match", reel: Reel, case: Moment) -> None:
        projector = Projector(match.app, match.field, reel, case.start + 1)
        super().__init__(match.app, projector, case, lambda: match.recording)

    def close(self) -> None:
        self.projector.close()


def reel_so_far(match: "Match") -> Reel:
    """What the viewer has been shown. The battle itself may be further on."""
    playback, log = match.playback, match.recording.events
    unshown = playback.current or next(iter(playback.queue), None)
    return Reel(match.scenario, log[: unshown["seq"]] if unshown else log, match.viewer)


def looking_back(match: "Match") -> list[Binding]:
    """The keys that every mode of a battle offers."""
    rewind = [Binding("k", "Rewind", partial(watch_match, match, True))] if match.recording.practice else []
    blows = [Binding("j", "Blows", partial(_review_blows, match))] * match.field.wardrobe.is_steel
    return [Binding("y", "Why?", partial(_review_latest, match)), *blows, *rewind]


def undo_binding(drive: "Drive") -> Binding:
    return Binding("u", "Undo", partial(_undo, drive), also=("backspace",))


def watch_match(match: "Match", from_the_end: bool = False) -> None:
    viewer = Viewer(match.app, match.field, match.recording.events, match.viewer, lambda: match.recording)
    if from_the_end:
        viewer.playing = False
        viewer.projector.seek(len(viewer.projector.reel.events))
    match.app.push(viewer)


def _review_blows(match: "Match") -> None:
    reel = reel_so_far(match)
    if passages := list(episodes_in(reel.events)):
        rolled = [index for index, each in enumerate(passages) if any(e["event"] == "roll" for e in each.events)]
        index = max(rolled, default=len(passages) - 1)
        projector = Projector(match.app, match.field, reel, passages[index].start)
        match.app.push(Blows(match.app, projector, passages, index, lends=True))
    else:
        match.app.notify("There is nothing to review yet: no blow has been struck that you know of.")


def _review_latest(match: "Match") -> None:
    """Opens at the exchange on show, or at the test nearest to a shot in the latest activation that had any."""
    if match.picture.exchange:
        _review_blows(match)
        return
    reel = reel_so_far(match)
    activation = reel.activation_at(reel.moments[-1].stop) if reel.moments else None
    if activation is None:
        match.app.notify("There is nothing to review yet: no soldier has moved under an enemy’s eye that you know of.")
        return
    moments = [moment for moment in reel.moments if moment.start > activation.start]
    match.app.push(LiveReview(match, reel, max(moments, key=_interest)))


def _interest(moment: Moment) -> tuple[bool, bool, int]:
    is_seen = not isinstance(moment, Case) or moment.watchers[0]["verdict"] != "unspotted"
    return bool(moment.shots), is_seen, moment.start


def _undo(drive: "Drive") -> None:
    match, recording = drive.match, drive.match.recording
    try:
        recording.rewind(undo_point(recording, match.viewer))
    except (CannotUndo, RecordError) as error:
        match.app.notify(f"{error} In practice you may still rewind." if recording.practice else str(error))
        return
    match.view = recording.battle.view(match.viewer)
    match.field.cut_to(Picture(match.scenario, seen_by(recording.events, match.viewer)))
    match.field.rig.glide()
    drive.legs.forget()
