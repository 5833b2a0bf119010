"""The review, worked through the input layer."""

import math

import pytest

from asharena.game.battle.display.playback import Playback
from asharena.game.battle.review.evidence import BLOCKED, CLEAR
from asharena.game.battle.review.review import Review
from asharena.game.battle.review.timeline import Track
from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.ui.hud.widgets import Icon
from sim.commands import Activate, EndActivation, EndPhase, Move, Wait
from sim.specs.map import Map
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import ambush, unit, yard

ADA, REX = unit("ada", "hero", 800, 400), unit("rex", "archer", 800, 1100, "south")


def with_wall(content, at, size):
    plain = content.maps["yard"].model_dump(mode="json") | {"solids": [{"at": at, "size": size}]}
    return content.model_copy(update={"maps": {"yard": Map.model_validate(plain)}})


def wait_for_fire(player, recording):
    player.start(recording)
    player.activate("ada")
    player.inputs.press("space")
    player.until(AutoPause)
    player.inputs.release("space")
    player.wait(0.4)
    return player


def resume(player, recording, *commands):
    for command in commands:
        recording.apply(command)
    player.app.open_battle(recording)
    player.wait()


def ray_ends(player, colour):
    keys = (each.key for each in player.mode.sketches())
    return next((key[1][1] for key in keys if key[0] == "lines" and key[1][2][:3] == colour), ())


def on_timeline(player, share):
    canvas = player.app.canvas
    parts = (part for leaf in canvas.panels.leaves.values() for part in leaf.placed())
    rect = next(part.rect for part in parts if isinstance(part.widget, Track) and part.widget.width > 100)
    return (rect.x + rect.width * share) * canvas.scale, rect.centre[1] * canvas.scale


def test_the_first_page_answers_the_four_questions_and_the_others_go_deeper(either, content):
    wait_for_fire(either, ambush(content))
    answers = {
        "Rex fires at Ada",
        "Had singled out Ada, and got a clear look.",
        "Was facing away from Ada.",
        "Shield up",
    }
    assert {"Why Rex?", "Why not the others?", "What could I have done?", *answers} <= set(either.texts())
    either.press("2") if type(either).__name__ == "KeyboardPlayer" else either.click_text("Figures")
    assert {"1. Rex", "engaged", "2 + 0.5 + 1.67 = 4.17", "90%", "× 0.60", "= 54%"} <= set(either.texts())
    either.use("Next watcher")
    assert either.sees("What Sam saw") and either.sees("Sam did not fire")
    either.use("Continue")
    either.settle()
    assert isinstance(either.mode, MoveMode)


def test_the_shot_plays_slowly_and_the_battle_sees_it_only_once(player, content):
    wait_for_fire(player, ambush(content, seed=2))
    (shot,), replayer = player.events("shot"), player.mode.replayer
    assert shot["hit"] and replayer.shown.units["ada"].health == 100
    for _ in range(2):
        assert player.until(lambda: replayer.shown.units["ada"].health == 90) > 1
        player.use("Shot again")
    player.use("Continue")
    player.settle()
    assert player.match.shown.units["ada"].health == 90
    assert player.app.field.playback is player.match.playback


def test_blocked_rays_end_on_the_wall_and_clear_ones_on_the_body(player, content):
    wait_for_fire(player, yard(with_wall(content, [800, 460], [200, 20, 30]), [ADA], [REX]))
    seen = player.mode.case.watcher("rex")["mask"].bit_count()
    clear, blocked = ray_ends(player, CLEAR), ray_ends(player, BLOCKED)
    assert 16 < seen < 32 and (len(clear), len(blocked)) == (seen, 32 - seen)
    assert all(y == pytest.approx(400) for _, y, _ in clear)
    assert all(449.9 < y < 470.1 and z < 30.1 for _, y, z in blocked)
    assert player.sees(f"{seen} of 32 points were in view")
    parts = player.app.canvas.panels.leaves["top-left", 0].placed()
    assert len({part.widget.picture for part in parts if isinstance(part.widget, Icon)}) == 2


def test_crouching_is_offered_where_it_is_enough(player, content):
    walled = with_wall(content, [800, 460], [200, 20, 30])
    wait_for_fire(player, yard(walled, [ADA], [REX])).press("3")
    assert player.sees("Crouched here")
    crouched = yard(walled, [ADA | {"crouched": True}], [REX])
    crouched.apply(Activate(unit="ada"))
    assert "shot" not in {event["event"] for event in crouched.apply(Wait(seconds=3))}


def test_nobody_is_fired_on_where_the_ground_is_marked(player, content):
    walled = with_wall(content, [960, 500], [100, 20, 120])
    wait_for_fire(player, yard(walled, [ADA], [REX])).press("3")
    assert player.sees("on the ground marked violet") and not player.sees("Crouched here")
    cover = player.mode.evidence_of(player.mode.case, "rex").sight.cover
    cells = list(zip(*cover.hidden[0].nonzero(), strict=True))
    for cell in cells[:: len(cells) // 6]:
        hidden = yard(walled, [ADA | {"at": [(index + 0.5) * cover.cell for index in map(int, cell)]}], [REX])
        hidden.apply(Activate(unit="ada"))
        assert "shot" not in {event["event"] for event in hidden.apply(Wait(seconds=3))}


def test_a_safer_route_is_drawn_with_its_figure(player, content):
    recording = yard(with_wall(content, [1000, 420], [500, 20, 120]), [ADA | {"at": [700, 480]}], [REX])
    resume(player, recording, Activate(unit="ada"), Move(to=(1300, 480)))
    player.use("Why?")
    player.until(lambda: player.sees("The dashed route"), seconds=600)
    (route,) = (each.key[1][0] for each in player.mode.sketches() if each.key[0] == "route")
    assert math.dist(route[-1][:2], (1300, 480)) < 1 and min(point[1] for point in route) < 410


def test_an_unknown_enemy_changes_nothing_that_is_shown(player, content):
    def shown(hidden):
        wait_for_fire(player, yard(content, [ADA], [REX, hidden]))
        assert [watcher["known"] for watcher in player.events("exposure_test")[0]["watchers"]] == [True, False]
        pages = []
        for key in "123":
            player.press(key, "tab")
            pages.append((sorted(player.texts()), {each.key for each in player.mode.sketches()}))
        return pages, set(player.app.field.actors.soldiers), set(player.app.field.tags.layer.leaves) & {"una"}

    first = shown(unit("una", "archer", 60, 900, "southeast"))
    assert first == shown(unit("una", "pikeman", 130, 860, "north"))
    assert first[1:] == ({"ada", "rex"}, set()) and "Una" not in str(first)


def test_why_tells_of_ones_own_soldier_that_did_not_shoot(either, content):
    blue = [unit("ada", "hero", 800, 400, "south"), unit("bo", "swordsman", 1000, 400)]
    enemy_phase = (EndPhase(), Activate(unit="rex"), Move(to=(800, 900)), EndActivation(), EndPhase())
    resume(either, yard(content, blue, [REX]), *enemy_phase)
    either.use("Why?")
    assert {"Nobody fires at Rex", "Had nothing to shoot with.", "Was facing away from Rex."} <= set(either.texts())
    assert either.sees("Face the threat")
    either.use("Next watcher")
    assert either.sees("Bo has no ranged weapon")
    either.use("Back")
    assert isinstance(either.mode, CommandView)


def test_why_with_nothing_to_tell_says_so(player, content):
    player.start(yard(content))
    player.use("Why?")
    assert isinstance(player.mode, CommandView) and player.sees("nothing to review yet")


def test_the_timeline_scrubs_under_a_free_camera(mouse, content):
    resume(mouse, ambush(content), Activate(unit="ada"), Move(to=(1280, 400)))
    before = mouse.match.recording.battle.state_hash()
    mouse.use("Why?")
    review, places = mouse.mode, []
    mouse.inputs.point(on_timeline(mouse, 0.02))
    mouse.wait()
    mouse.inputs.press("mouse1")
    for share in (0.02, 0.3, 0.5, 0.7):
        mouse.inputs.point(on_timeline(mouse, share))
        mouse.wait()
        places.append(mouse.app.field.feet("ada")[0])
    mouse.inputs.release("mouse1")
    assert places == pytest.approx([800, 944, 1040, 1136], abs=32) and review.case is None
    mouse.click(on_timeline(mouse, 0.405))
    assert review.case.test["tick"] == 96
    mouse.press("arrow_left")
    assert review.case.test["tick"] == 48 and mouse.sees("Rex fires at Ada")
    mouse.wait(1)
    eye = tuple(mouse.app.field.rig.eye)
    mouse.hold("a", 0.5)
    assert math.dist(eye, mouse.app.field.rig.eye) > 100
    mouse.use("Back")
    assert mouse.match.recording.battle.state_hash() == before and mouse.app.field.feet("ada")[0] == 1280


def test_every_page_is_tidy_in_a_crowd_and_reaches_every_watcher(player, content):
    name = {"name": "Théodora {0} %s " + "the Long-Winded " * 4}
    red = [unit(f"r{index}", "archer", 500 + 60 * index, 1000, "south") | name for index in range(10)]
    resume(player, yard(content, [ADA | name], red), Activate(unit="ada"), Wait(seconds=2))
    player.use("Why?")
    assert isinstance(player.mode, Review)
    for key in "123":
        player.press(key)
        assert_tidy(player)
    chosen = set()
    for _ in red:
        player.press("tab")
        chosen.add(player.mode.chosen)
    assert len(chosen) == len(red)


def test_a_parting_blow_is_explained_and_is_no_part_of_the_test_before_it(player, content):
    red = [unit("rex", "swordsman", 800, 480, "south")]
    resume(player, yard(content, [ADA], red), Activate(unit="ada"))
    player.match.send(Move(to=(800, 100), through=True))
    (blow,) = player.events("shot")
    player.until(lambda: player.sees("Rex strikes a parting blow, as Ada moves out of reach."))
    playback = Playback(player.match.shown.copy())
    playback.feed([{"event": "exposure_test", "tick": blow["tick"]}, blow])
    assert playback.volley() == []


def test_a_parting_blow_has_a_page_among_the_tests(player, content):
    red = [unit("rex", "swordsman", 800, 480, "south")]
    player.app.settings.pause = "never"
    resume(
        player, yard(content, [ADA], red), Activate(unit="ada"), Wait(seconds=0.7), Move(to=(800, 100), through=True)
    )
    blow = next(shot for shot in player.events("shot") if shot["opportunity"])
    player.use("Why?")
    assert {"A parting blow from Rex", f"= {blow['chance']:.0%}", "Go round"} <= set(player.texts())
    assert_tidy(player)
    player.wait(6)
    assert player.sees("A parting blow") and player.app.field.shown.units["ada"].health == blow["health"]
    player.press("arrow_left")
    assert player.mode.case.test["seq"] < blow["seq"] and not player.sees("A parting blow")
    player.press("arrow_right")
    assert player.sees("A parting blow")
