"""The replay viewer and practice, worked through the input layer."""

import gzip
import json

import pytest

from asharena.game.battle.review.review import Review
from asharena.game.battle.review.viewer import Viewer
from asharena.game.battle.screens.result import Result
from asharena.game.menus.saves import watch_file
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.shell.title import Title
from asharena.records import Recording, save_path
from sim.commands import Activate, Concede, EndActivation, EndPhase, Move
from tests.game.battle.review.test_review import ADA, REX, on_timeline, resume
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import HOT_SEAT, unit, yard

UNA = unit("una", "archer", 60, 900, "north")
CROSSING = (Activate(unit="ada"), Move(to=(1280, 400)), EndActivation())
ANSWER = (EndPhase(), Activate(unit="rex"), Move(to=(500, 1100)), EndActivation(), EndPhase())


@pytest.fixture
def saved(content):
    recording = yard(content, [ADA], [REX, UNA])
    for command in (*CROSSING, *ANSWER):
        recording.apply(command)
    recording.save(save_path("Crossing"))
    return save_path("Crossing")


@pytest.fixture
def watching(player, saved):
    watch_file(player.app, saved)
    player.wait()
    return player


def shown(player):
    """Where every soldier that is drawn stands."""
    field = player.app.field
    drawn = field.actors.soldiers
    return {name: tuple(each.position) for name, each in drawn.items() if field.shown.units[name].presence == "field"}


def test_a_save_is_watched_from_the_load_menu(either, saved):
    either.app.open_title()
    either.wait()
    either.choose("Load")
    either.use("Watch a replay instead")
    either.choose("Crossing")
    assert isinstance(either.mode, Viewer)
    assert_tidy(either)
    either.until(lambda: either.sees("The recording ends here."))
    assert shown(either)["ada"] == (1280, 400, 0)
    either.use("Back")
    assert isinstance(either.mode, Title)


def test_pause_step_and_speed(watching):
    replayer = watching.mode.replayer
    watching.until(lambda: shown(watching)["ada"][0] > 830)
    watching.use("Pause")
    paused = replayer.cursor
    watching.wait(1)
    assert replayer.cursor == paused
    watching.press(".", ".")
    assert replayer.cursor > paused
    watching.press("arrow_left", "arrow_down", "space")
    assert watching.until(lambda: shown(watching)["ada"][0] >= 890) == pytest.approx(1.2, abs=0.15)  # 90 units at 75/s


def test_seeking_shows_what_playing_showed(watching):
    replayer, played = watching.mode.replayer, {}
    while not replayer.at_end:
        watching.wait(0.4)
        played[replayer.cursor] = replayer.shown.copy()
    for cursor, state in reversed(played.items()):
        replayer.seek(cursor)
        watching.wait()
        assert replayer.shown == state
        assert shown(watching) == {figure.id: pytest.approx(figure.position) for figure in state.standing()}
    watching.press("arrow_right")
    watching.click(on_timeline(watching, 0.5))
    assert shown(watching)["ada"][0] == pytest.approx(1040, abs=32)


def test_each_view_shows_what_that_side_knew(watching):
    watching.use("Pause")
    views = []
    for _ in range(3):
        views.append(set(shown(watching)))
        watching.use("Whose view")
    assert views == [{"ada", "rex"}, {"ada", "rex", "una"}, {"ada", "rex", "una"}]
    assert set(shown(watching)) == {"ada", "rex"}


def test_the_review_opens_at_any_test(watching):
    watching.use("Next reaction")
    assert isinstance(watching.mode, Review) and watching.sees("Rex fires at Ada") and not watching.sees("Una")
    watching.use("Back")
    watching.press("v", "v", "y")
    assert watching.sees("Rex fires at Ada") and watching.sees("Una")


def test_it_opens_when_the_battle_can_no_longer_be_simulated(player, saved):
    plain = json.loads(gzip.decompress(saved.read_bytes()))
    plain["commands"] = [{"activate": "nobody"} for _ in plain["commands"]]
    plain["content"]["weapons"]["yard_bow"]["accuracy"] = 0.1
    saved.write_text(json.dumps(plain), encoding="utf-8")
    watch_file(player.app, saved)
    player.wait()
    player.press("n", "2")
    assert player.sees("= 54%")
    player.press("escape", "p")
    assert isinstance(player.mode, Viewer) and player.sees("can be watched, but not played on")


def test_the_result_screen_leads_to_the_replay_and_back(player, content):
    resume(player, yard(content, [ADA], [REX]), *CROSSING, Concede())
    player.until(Result)
    player.choose("Watch the replay")
    assert isinstance(player.mode, Viewer) and shown(player)["ada"] == (800, 400, 0)
    player.use("Back")
    assert isinstance(player.mode, Result) and shown(player)["ada"] == (1280, 400, 0)


def test_only_practice_can_be_rewound_and_it_stays_practice_when_saved(player, content):
    recording = yard(content, [ADA], [REX], HOT_SEAT)
    resume(player, recording, *CROSSING, *ANSWER)
    assert isinstance(player.mode, CommandView) and "Rewind" not in player.texts()
    recording.practice = True
    recording.save(save_path("Practice"))
    resume(player, Recording.load(save_path("Practice")))
    player.use("Rewind")
    player.press("arrow_left", "arrow_left", ".")
    player.use("Play on from here")
    player.until(MoveMode)
    assert player.match.recording.battle.state_hash() == recording.branch(1).battle.state_hash()
    assert player.match.shown.units["ada"].health == 100 and "Rewind" in player.texts()


@pytest.mark.parametrize("way", ["title", "set-up"])
def test_practice_is_chosen_at_the_title_or_at_set_up(player, way):
    player.app.open_title()
    player.wait()
    if way == "title":
        player.choose("Practice")
    else:
        player.choose("Set up a battle")
        player.adjust("Mode")
        player.choose("Begin the battle")
    assert player.match.recording.practice


def test_a_battle_leaves_no_label_behind_in_the_replay_after_it(mouse, content, saved):
    def lettering():
        return mouse.app.canvas.root.find_all_matches("**/words").get_num_paths()

    watch_file(mouse.app, saved)
    mouse.wait()
    usual = lettering()
    mouse.start(yard(content, [ADA], [REX]))
    mouse.activate("ada")
    mouse.inputs.point(mouse.pixel_of(800, 700))
    mouse.until(lambda: any(each.key[0] == "callouts" and each.key[1:] for each in mouse.mode.sketches()), 600)
    watch_file(mouse.app, saved)
    mouse.wait()
    assert lettering() == usual
