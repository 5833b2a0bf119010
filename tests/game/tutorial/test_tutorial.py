"""The tutorial, taken through the input layer by pupils who go by what its card says."""

import pytest

from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.shell.title import Title
from asharena.game.tutorial.progress import Progress
from asharena.game.ui.settings import Settings
from asharena.packs import load_content
from asharena.records import list_saves
from sim.commands import Concede, EndPhase
from sim.specs.tutorial import StepGoal
from tests.cli.test_docs import blocks
from tests.game.pad_player import PadPlayer
from tests.game.pupil import KeyboardPupil, MousePupil
from tests.game.shell.test_layout import assert_tidy

EXERCISES = ("time", "cover", "review", "bait", "shield", "zones")


@pytest.fixture
def pupil(app):
    return KeyboardPupil(app)


def at_step(pupil, lesson, number):
    """Take a lesson as far as this step, counted from 1."""
    pupil.app.open_lesson(lesson)
    pupil.until(lambda: not pupil.match.playback.busy)
    for _ in range(40):
        pupil.wait(0.5)
        if pupil.match.coach.number + 1 == number:
            return pupil.wait(0.5)
        if not pupil.match.playback.busy:
            pupil.obey(pupil.task())
    raise AssertionError(pupil.texts())


def test_a_first_start_offers_it_and_a_newcomer_gets_through_to_a_victory(pupil):
    app = pupil.app
    app.welcome()
    pupil.wait()
    assert_tidy(pupil)
    pupil.choose("Learn to play")
    for lesson in EXERCISES:
        assert pupil.match.attempt.lesson_id == lesson
        pupil.take_lesson()
        assert pupil.sees("Well done"), pupil.texts()
        assert not list_saves()
        pupil.press("enter")
    assert pupil.match.recording.players["red"] == "recruit"
    pupil.take_lesson()
    assert pupil.sees("Victory"), pupil.texts()
    saved, _ = Settings.load()
    assert (saved.lessons_done, saved.has_won) == ([*EXERCISES, "first_battle"], False)
    app.welcome()
    assert isinstance(pupil.mode, Title)


@pytest.mark.parametrize("lesson", EXERCISES)
def test_each_exercise_can_be_done_with_the_mouse_and_its_cards_cover_nothing(app, lesson):
    pupil, seen = MousePupil(app), set()

    def watch():
        if (moment := (pupil.match.coach.number, type(pupil.mode))) not in seen:
            seen.add(moment)
            assert_tidy(pupil)
            app.resize((1280, 720))
            pupil.wait()

    app.open_lesson(lesson)
    pupil.take_lesson(watch)
    assert pupil.sees("Well done"), pupil.texts()


def test_the_computer_is_a_recruit_until_a_battle_is_won(player):
    player.app.welcome()
    player.choose("Not now")
    for level, loser in (("recruit", "blue"), ("recruit", "red"), ("veteran", "blue")):
        player.app.welcome()
        player.choose("Quick battle")
        assert player.match.recording.players["red"] == level
        player.choose("To battle")
        player.settle()
        if loser == "red":
            player.match.recording.apply(EndPhase())
        player.match.send(Concede())
        player.until(lambda: player.sees("Fight again"))


def test_another_soldier_cannot_take_the_axemans_step(pupil):
    at_step(pupil, "zones", 4)
    assert "Hakon’s turn" in pupil.task()
    pupil.settle()
    pupil.press("f")
    pupil.wait(0.5)
    assert pupil.sees("Shoot") and pupil.match.coach.number + 1 == 4


def test_what_the_cards_claim_is_what_happens(pupil):
    at_step(pupil, "review", 2)
    verdicts = {watcher["unit"]: watcher["verdict"] for watcher in pupil.mode.case.watchers}
    assert verdicts == {"hob": "fired", "tam": "unspotted", "ged": "covered"}
    at_step(pupil, "cover", 3)
    pupil.hold("space", 1)
    assert pupil.events("exposure_test")[-1]["watchers"][0]["exposure"] > 0.5
    at_step(pupil, "shield", 3)
    while not pupil.sees("Hold [Shift]"):
        pupil.obey(pupil.task())
        pupil.settle()
    pupil.until(lambda: pupil.mode.planner.advice and pupil.mode.planner.advice.by_gait)
    by_gait = pupil.mode.planner.advice.by_gait
    assert by_gait["sprint"].damage < by_gait["run"].damage / 2


def test_a_soldier_stops_at_the_ring_though_the_key_is_held(pupil):
    at_step(pupil, "time", 2)
    pupil.settle()
    pupil.hold("w", 5)
    assert pupil.match.shown.units["maud"].position[1] == pytest.approx(535, abs=20)


def test_a_mistake_is_explained_and_can_be_tried_again(pupil):
    at_step(pupil, "bait", 2)
    pupil.finish()
    pupil.end_phase()
    pupil.take_lesson()
    assert pupil.sees("They had reloaded.")
    assert_tidy(pupil)
    pupil.choose("Try that again")
    pupil.take_lesson()
    assert pupil.sees("Well done")


def test_a_player_who_wanders_is_led_back(pupil):
    at_step(pupil, "time", 2)
    pupil.press("f", "enter")  # spends the action too soon
    pupil.settle()
    pupil.hold("s", 1)
    for _ in range(2):  # and every command point
        pupil.finish()
        pupil.activate("maud")
    pupil.press("e", "escape", "enter")
    pupil.take_lesson()
    assert pupil.sees("Well done")


def test_the_card_names_the_players_own_keys_and_a_lesson_can_be_skipped(pupil):
    pupil.app.prefer(keys={"v": "j", "j": "v"})
    pupil.app.open_lesson("shield")
    pupil.settle()
    pupil.activate("aldous")
    assert isinstance(pupil.mode, MoveMode) and pupil.task() == "Press [J] to raise his shield."
    pupil.press("f1")
    assert_tidy(pupil)
    pupil.choose("Skip to: Zones of control")
    assert pupil.match.attempt.lesson_id == "zones" and not pupil.app.settings.lessons_done


@pytest.mark.parametrize(("having", "met"), [({"Hit": "yes"}, True), ({"hit": "off"}, False), ({"unit": "HOB"}, True)])
def test_a_goal_reads_its_values_as_the_rest_of_content_does(having, met):
    progress = Progress(StepGoal.model_validate({"event": "shot", "with": having}), {}, [])
    progress.on_event({"event": "shot", "unit": "hob", "hit": True})
    assert progress.met(None, None) == met


def test_the_manuals_example_can_be_played(pupil, tmp_path):
    (tmp_path / "mine.yaml").write_text(blocks("tutorial.md", "yaml")[0])
    pupil.app.content = load_content(tmp_path)
    pupil.app.open_lesson("dash")
    pupil.take_lesson()
    assert pupil.sees("Well done") or pupil.sees("He hit her.")


def test_with_a_gamepad_the_card_names_its_buttons_and_its_menu(pupil):
    at_step(pupil, "cover", 5)
    thumbs = PadPlayer(pupil)
    thumbs.hold("dpad_left")
    assert pupil.task() == "Press [Start › Danger] to paint the danger on the ground."
    thumbs.more("Danger")
    assert pupil.task().startswith("Press [A] to finish.")
