"""Whole battles, and the flow between their modes, through the input layer."""

import math

import pytest

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.briefing import Briefing
from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.battle.screens.hand_over import HandOver
from asharena.game.battle.screens.result import Result
from asharena.game.battle.screens.spectate import Spectate
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.records import Recording
from sim.commands import Attack, EndActivation, EndPhase
from sim.schemes.blitz.view import command_points
from tests.game.yard import HOT_SEAT, ambush, unit, yard


def fight(player):
    """Do the obvious thing in whatever mode is showing."""
    mode = player.mode
    if isinstance(mode, CommandView) and command_points(player.match.view):
        player.press("tab", "enter")
    elif isinstance(mode, CommandView):
        player.press("x")
    elif isinstance(mode, MoveMode) and not player.match.playback.busy:
        if player.match.view.attacks():
            player.press("f", "enter")
        elif mode.activation.tick or mode.activation.acted:
            player.press("enter", "enter")
        else:
            player.hold("w", 3)
            player.press("space")
    elif isinstance(mode, AutoPause | Dialogue) or (isinstance(mode, Spectate) and not player.match.hurrying):
        player.press("space")
    return isinstance(player.mode, Result)


def test_a_whole_skirmish_from_the_title_to_the_result_and_again(player, monkeypatch):
    monkeypatch.setattr("random.randrange", lambda _: 7)
    player.app.open_title()
    player.wait()
    player.choose("Quick battle")
    player.choose("To battle")
    player.until(lambda: fight(player), seconds=600)
    battle = player.match.recording.battle
    assert battle.scenario_id == "skirmish" and battle.over and player.commands(Attack)
    player.wait()
    assert {"blue": "Victory", "red": "Defeat", None: "A draw"}[battle.winner] in player.texts()

    player.choose("Fight again")
    assert isinstance(player.mode, Briefing) and player.match.recording.commands == []


def test_a_victory_with_the_mouse_alone(mouse, content):
    mouse.start(yard(content, [unit("ada", "swordsman", 800, 400)], [unit("rex", "dummy", 800, 1000)], seed=2))
    mouse.click_unit("ada")
    mouse.click(mouse.pixel_of(800, 800))
    mouse.settle()
    assert math.dist(mouse.match.shown.units["ada"].position[:2], (800, 800)) < 4
    mouse.click_unit("rex")
    mouse.click_unit("rex")
    mouse.until(Result)
    assert "Victory" in mouse.texts()


def test_the_same_inputs_give_one_state_at_any_frame_rate(app, content):
    fifteenths = {
        3: "+enter",
        4: "-enter",
        30: "+enter",
        31: "-enter",
        40: "+w",
        47: "+arrow_right",
        52: "-arrow_right",
    }
    fifteenths |= {55: "+shift", 75: "-w", 76: "-shift", 90: "+space", 91: "-space", 95: "+a", 97: "+c", 130: "-a"}
    outcomes = set()
    for rate in (15, 60, 120):
        app.inputs.blur()
        recording = app.open_battle(ambush(content)).recording
        for frame in range(10 * rate):
            if frame % (rate // 15) == 0 and (stroke := fifteenths.get(frame // (rate // 15))):
                (app.inputs.press if stroke[0] == "+" else app.inputs.release)(stroke[1:])
            app.step(1 / rate)
        assert {"move", "shot"} <= {event["event"] for event in recording.events}
        outcomes.add((recording.battle.state_hash(), len(recording.commands)))
    assert len(outcomes) == 1


def test_the_world_stops_with_the_keys_and_waiting_runs_it(player, content):
    player.start(yard(content))
    player.activate("ada")
    player.hold("w", 1)
    player.settle()
    tick = player.match.view.activation.tick
    assert player.match.shown.units["ada"].position[:2] == pytest.approx((800, 400 + 2 * tick))
    assert tick == pytest.approx(75, abs=3)
    player.wait(2)
    assert player.match.view.activation.tick == tick
    player.hold("space", 1)
    assert player.match.view.activation.tick == pytest.approx(tick + 75, abs=3)


@pytest.mark.parametrize(("keys", "gait"), [((), "run"), (("g",), "sprint"), (("g", "g"), "walk")])
def test_gaits(player, content, keys, gait):
    player.start(yard(content))
    player.activate("ada")
    player.press(*keys)
    player.hold("s", 0.4)
    player.inputs.press("shift")
    player.hold("s", 0.4)
    gaits = [event["gait"] for event in player.events("move")]
    assert (gaits[0], gaits[-1]) == (gait, "sprint")


def test_the_end_facing_follows_keys_and_pointer(mouse, content):
    mouse.start(yard(content))
    mouse.activate("ada")
    mouse.use("Finish")
    mouse.hold("d", 0.6)
    assert mouse.mode.facing == 90
    mouse.pick_spot((700, 400))
    assert mouse.commands(EndActivation)[0].facing == pytest.approx(270, abs=1)


def test_ending_a_phase_asks_only_if_points_are_left(player, content):
    player.start(yard(content))
    player.use("End phase")
    assert player.sees("You still have 3 command points")
    player.press("escape")
    for _ in range(3):
        player.activate("ada")
        player.finish()
    assert not player.commands(EndPhase)
    player.use("End phase")
    assert player.commands(EndPhase)


def test_a_fast_forwarded_phase_is_short_even_at_ten_frames_a_second(player, content):
    player.start(Recording.start(content, "skirmish", 3, {"red": "veteran"}))
    for _ in range(2):
        player.end_phase()
        player.use("Fast-forward")
        frames = 0
        while not isinstance(player.mode, CommandView) and frames < 200:
            player.app.step(0.1)
            frames += 1
        assert frames < 100 and not player.match.hurrying


def test_an_unseen_enemy_is_never_drawn(player, content):
    player.start(yard(content, [unit("ada", "archer", 100, 800, "west")], [unit("rex", "dummy", 1400, 1400)]))
    player.end_phase()
    player.until(CommandView)
    assert set(player.app.field.actors.soldiers) == {"ada"} and not player.sees("Rex")


def test_hot_seat_draws_a_curtain_and_shows_each_side_its_own_picture(player, content):
    blue, red = [unit("ada", "archer", 800, 400)], [unit("rex", "archer", 800, 900)]
    player.start(yard(content, blue, red, HOT_SEAT))
    assert {figure.id for figure in player.match.shown.standing()} == {"ada", "rex"}
    player.end_phase()
    player.until(HandOver)
    player.wait(3)
    assert player.match.viewer == "blue" and player.app.loop.frame_builder.splash.node.get_num_children()
    player.choose("I am ready")
    player.until(CommandView)
    assert player.match.viewer == "red"
    assert [figure.id for figure in player.match.shown.standing()] == ["rex"]


def test_dialogue_waits_for_the_player(either, content):
    lines = [{"speaker": "ada", "text": "Hold \x01the\x02 line."}, {"text": "The wind rises."}]
    either.app.open_battle(yard(content, triggers=[{"when": {"phase": 1}, "say": lines}]))
    either.wait()
    either.choose("To battle")
    either.until(Dialogue)
    either.wait(3)
    assert either.sees("Ada") and either.sees("line.")
    either.use("Continue")
    assert either.sees("The wind rises.")
    either.use("Continue")
    either.until(CommandView)


def test_battles_leave_nothing_behind(player, content):
    base, counts = player.app.base, []
    for _ in range(3):
        player.start(ambush(content))
        player.activate("ada")
        player.hold("w", 1)
        player.settle()
        nodes = [root.find_all_matches("**;+s").get_num_paths() for root in (base.render, base.render2d)]
        counts.append((*nodes, base.graphicsEngine.get_num_windows()))
    assert counts[1] == counts[2]


def test_conceding(player, content):
    player.start(yard(content))
    player.use("Menu")
    player.choose("Concede")
    player.choose("Concede")
    player.until(Result)
    assert "Defeat" in player.texts()
