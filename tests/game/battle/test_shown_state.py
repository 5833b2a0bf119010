"""Folding a side's events gives what that side's view says, and playback paces them."""

import pytest

from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import ShownState
from sim.ai import make_player
from sim.battle import Battle
from sim.fog import seen_by


def assert_agrees(state, view):
    assert (state.phase, state.active) == (view.phase, view.active)
    assert (state.camps, state.broken) == (view.camps, set(view.broken))
    assert (state.over, list(state.winners), len(state.smoke)) == (view.over, view.winners, len(view.smoke))
    shown = {name: figure for name, figure in state.units.items() if figure.presence != "absent"}
    known = {name: unit for name, unit in view.units.items() if unit.presence not in ("reserve", "awaited")}
    assert {name: figure.presence for name, figure in shown.items()} == {name: u.presence for name, u in known.items()}
    for name, unit in known.items():
        figure = shown[name]
        assert figure.position[:2] == pytest.approx(unit.position[:2], abs=0.01), name
        if unit.presence == "field":
            for field in ("health", "max_health", "crouched", "shield_raised", "loaded"):
                assert getattr(figure, field) == getattr(unit, field), (name, field)
            told, true = {*figure.statuses, figure.overwatch and figure.overwatch.order}, {*unit.statuses, unit.order}
            assert told == true, name
            assert view.activation or (figure.facing - unit.facing + 1) % 360 < 2, name
    if view.activation and view.active == view.side:
        assert state.mover == view.activation.unit


@pytest.mark.parametrize(("scenario", "level"), [("skirmish", "veteran"), ("skirmish", "random"), ("yard", "random")])
@pytest.mark.parametrize("seed", [1, 2])
def test_each_side_s_picture_agrees_with_its_view(content, scenario, level, seed):
    battle = Battle(content, scenario, seed)
    pictures = {side: ShownState(battle.scenario, seen_by(battle.opening, side)) for side in battle.sides}
    player = make_player(content, level, seed)
    while not battle.over:
        events = battle.apply(player.decide(battle.view(battle.deciding)))
        for side, shown in pictures.items():
            for event in seen_by(events, side):
                shown.fold(event)
            assert_agrees(shown, battle.view(side))


MOVE = {"event": "move", "unit": "ada", "from": [0, 0, 0], "to": [0, 32, 0], "ticks": 16, "facing": 0}


def test_a_copy_is_left_alone(content):
    shown = ShownState(content.scenarios["yard"])
    twin = shown.copy()
    assert twin == shown
    for event in (MOVE, {"event": "capture", "camp": "well", "side": "red"}):
        shown.fold(event)
    assert twin == ShownState(content.scenarios["yard"]) != shown


def test_a_move_is_drawn_between_ticks_and_folded_at_its_end(content):
    playback = Playback(ShownState(content.scenarios["yard"]))
    playback.feed([MOVE])
    playback.advance(1)
    playback.advance(3)
    playback.advance(1)
    assert playback.position("ada", lead=0.5) == (0, 11, 0)
    assert playback.shown.units["ada"].position == (0, 0, 0)
    playback.advance(11)
    assert playback.shown.units["ada"].position == (0, 32, 0) and not playback.busy


def test_playback_stops_once_before_an_event_that_is_picked(content):
    playback, line = Playback(ShownState(content.scenarios["yard"])), {"event": "say"}
    playback.feed([line, MOVE])
    assert playback.advance(100, lambda event: event["event"] == "say") is line and playback.busy
    assert playback.advance(100, lambda event: event["event"] == "say") is None and not playback.busy
