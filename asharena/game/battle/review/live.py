"""Opens the review, or in practice the replay viewer, from a battle in progress."""

from functools import partial

from asharena.explain.cases import Case
from asharena.game.battle.match import Match
from asharena.game.battle.review.history import History, Moment
from asharena.game.battle.review.replayer import Replayer
from asharena.game.battle.review.review import Review
from asharena.game.ui.controls.bindings import Binding


class LiveReview(Review):
    """A review that borrows the battle's field."""

    def __init__(self, match: Match, history: History, case: Moment) -> None:
        replayer = Replayer(match.app, match.field, history, case.start + 1)
        super().__init__(match.app, replayer, case, lambda: match.recording)

    def close(self) -> None:
        self.replayer.close()


def history_so_far(match: Match) -> History:
    """What the viewer has been shown. The battle itself may be further on."""
    return History(match.scenario, match.events_shown(), match.viewer)


def review_keys(match: Match) -> list[Binding]:
    """The keys that every mode of a battle offers."""
    rewind = [Binding("k", "Rewind", partial(match.open_replay, True))] if match.recording.practice else []
    return [Binding("y", "Why?", partial(_review_latest, match)), *match.combat.review_bindings(), *rewind]


def _review_latest(match: Match) -> None:
    """Opens at the exchange on show, or at the test nearest to a shot in the latest activation that had any."""
    if match.combat.review_present():
        return
    history = history_so_far(match)
    activation = history.activation_at(history.moments[-1].stop) if history.moments else None
    if activation is None:
        match.app.notify("There is nothing to review yet: no soldier has moved under an enemy’s eye that you know of.")
        return
    moments = [moment for moment in history.moments if moment.start > activation.start]
    match.app.push(LiveReview(match, history, max(moments, key=_interest)))


def _interest(moment: Moment) -> tuple[bool, bool, int]:
    is_seen = not isinstance(moment, Case) or moment.watchers[0]["verdict"] != "unspotted"
    return bool(moment.shots), is_seen, moment.start
