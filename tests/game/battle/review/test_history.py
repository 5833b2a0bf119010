"""Seeking gives what playing gives."""

import pytest

from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.review.history import KEYFRAME, History

VIEWS = ["blue", "red", None]


@pytest.mark.parametrize("side", VIEWS)
def test_seeking_anywhere_gives_the_picture_that_playing_to_there_gives(fought, side):
    scenario = fought.battle.scenario
    history, playback, played = History(scenario, fought.events, side), Playback(ShownState(scenario)), []
    playback.on_finish.append(lambda _: played.append(playback.shown.copy()))
    playback.feed(history.events)
    while playback.busy:
        playback.advance(7)
    assert len(played) > 2 * KEYFRAME
    for cursor in (*range(len(played) - 1, -1, -7), *range(KEYFRAME - 3, KEYFRAME + 2)):
        assert history.shown_at(cursor + 1) == played[cursor]


def test_a_sought_picture_is_the_state_of_the_battle_played_to_there(fought):
    history = History(fought.battle.scenario, fought.events)
    for cursor in range(history.opening, len(history.events), 97):
        branch = fought.branch(fought.commands_before(history.seq_at(cursor)))
        assert len(branch.events) <= max(history.seq_at(cursor), len(fought.battle.opening))
        figures = history.shown_at(history.cursor_of(len(branch.events))).units
        for side in branch.battle.sides:
            for unit in branch.battle.view(side).units.values():
                if unit.side == side and unit.presence == "field":
                    figure = figures[unit.id]
                    assert figure.presence == "field"
                    assert (figure.position, figure.health) == (pytest.approx(unit.position), unit.health)


@pytest.mark.parametrize("side", VIEWS)
def test_stepping_meets_every_test_in_both_directions(fought, side):
    history = History(fought.battle.scenario, fought.events, side)
    forward = [history.opening]
    while forward[-1] < len(history.events):
        forward.append(history.beat_from(forward[-1], 1))
    assert [history.beat_from(cursor, -1) for cursor in forward[1:]] == forward[:-1]
    assert {case.start for cursor in forward if (case := history.case_at(cursor))} == {
        case.start for case in history.cases
    }


@pytest.mark.parametrize("side", VIEWS[:2])
def test_a_sides_cases_name_only_soldiers_that_it_can_see(fought, side):
    history = History(fought.battle.scenario, fought.events, side)
    assert any(case.shots for case in history.cases)
    for case in history.cases:
        standing = {figure.id for figure in history.shown_at(case.start).standing()}
        named = {watcher[role] for watcher in case.watchers for role in ("unit", "blocker", "paired_with")}
        assert {case.mover, *case.test["queue"], *named} - {None} <= standing
