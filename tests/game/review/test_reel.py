"""Seeking gives what playing gives."""

import pytest

from asharena.game.picture import Picture
from asharena.game.playback import Playback
from asharena.game.review.reel import KEYFRAME, Reel

VIEWS = ["blue", "red", None]


@pytest.mark.parametrize("side", VIEWS)
def test_seeking_anywhere_gives_the_picture_that_playing_to_there_gives(fought, side):
    scenario = fought.battle.scenario
    reel, playback, played = Reel(scenario, fought.events, side), Playback(Picture(scenario)), []
    playback.on_finish.append(lambda _: played.append(playback.picture.copy()))
    playback.feed(reel.events)
    while playback.busy:
        playback.advance(7)
    assert len(played) > 2 * KEYFRAME
    for cursor in (*range(len(played) - 1, -1, -7), *range(KEYFRAME - 3, KEYFRAME + 2)):
        assert reel.picture_at(cursor + 1) == played[cursor]


def test_a_sought_picture_is_the_state_of_the_battle_played_to_there(fought):
    reel = Reel(fought.battle.scenario, fought.events)
    for cursor in range(reel.opening, len(reel.events), 97):
        branch = fought.branch(fought.commands_before(reel.seq_at(cursor)))
        assert len(branch.events) <= max(reel.seq_at(cursor), len(fought.battle.opening))
        figures = reel.picture_at(reel.cursor_of(len(branch.events))).units
        for side in branch.battle.sides:
            for unit in branch.battle.view(side).units.values():
                if unit.side == side and unit.presence == "field":
                    figure = figures[unit.id]
                    assert figure.presence == "field"
                    assert (figure.position, figure.health) == (pytest.approx(unit.position), unit.health)


@pytest.mark.parametrize("side", VIEWS)
def test_stepping_meets_every_test_in_both_directions(fought, side):
    reel = Reel(fought.battle.scenario, fought.events, side)
    forward = [reel.opening]
    while forward[-1] < len(reel.events):
        forward.append(reel.beat_from(forward[-1], 1))
    assert [reel.beat_from(cursor, -1) for cursor in forward[1:]] == forward[:-1]
    assert {case.start for cursor in forward if (case := reel.case_at(cursor))} == {case.start for case in reel.cases}


@pytest.mark.parametrize("side", VIEWS[:2])
def test_a_sides_cases_name_only_soldiers_that_it_can_see(fought, side):
    reel = Reel(fought.battle.scenario, fought.events, side)
    assert any(case.shots for case in reel.cases)
    for case in reel.cases:
        standing = {figure.id for figure in reel.picture_at(case.start).standing()}
        named = {watcher[role] for watcher in case.watchers for role in ("unit", "blocker", "paired_with")}
        assert {case.mover, *case.test["queue"], *named} - {None} <= standing
