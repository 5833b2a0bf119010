"""What a player who prefers the mouse tries first does what the keys do."""

import pytest

from asharena.warband import Warband
from tests.game.yard import ambush, unit, yard


@pytest.mark.parametrize("in_bar", [True, False], ids=["key bar", "route card"])
def test_a_click_on_sprint_lasts_until_the_ground_is_clicked(mouse, content, in_bar):
    mouse.app.settings.pause = "never"
    mouse.start(ambush(content))
    mouse.activate("ada")
    mouse.until(lambda: mouse.sees("Likely damage"))
    mouse.click_text("Sprint", in_bar)
    mouse.pick_spot((800, 600))
    mouse.settle()
    assert {event["gait"] for event in mouse.events("move")} == {"sprint"}


def test_shift_itself_sprints_only_while_it_is_held(player, content):
    player.start(yard(content))
    player.activate("ada")
    player.press("shift")
    assert player.mode.move_input.gait == "run"


def test_attack_opens_on_a_blow_and_not_on_a_shove(player, content):
    player.start(yard(content, [unit("ada", "pikeman", 800, 600)], [unit("rex", "swordsman", 800, 664, "south")]))
    player.activate("ada")
    player.use("Attack")
    assert player.sees("Shove") and player.mode.option.style == "back_off"


def test_attack_opens_on_the_best_odds_and_not_on_whoever_is_straight_ahead(player, content):
    red = [unit("far", "archer", 800, 1400), unit("near", "archer", 950, 700)]
    player.start(yard(content, [unit("ada", "archer", 800, 400)], red))
    player.activate("ada")
    player.use("Attack")
    assert player.sees("Target 2 of 2") and player.mode.option.target == "near"


def test_the_map_lies_as_in_the_command_view_and_stays_for_the_next_soldier(player, content):
    player.start(yard(content, [unit("ada", "hero", 800, 400, "east"), unit("bo", "archer", 600, 400, "west")]))
    player.activate("ada")
    player.use("Map")
    assert player.mode.yaw == player.match.overhead.yaw
    player.finish()
    player.activate("bo")
    assert player.mode.from_above and player.mode.yaw == player.match.overhead.yaw


def test_a_lesson_goes_on_at_a_click_on_its_task_or_on_what_the_key_would_choose(mouse):
    mouse.app.open_lesson("review")
    mouse.until(lambda: mouse.sees("to activate"))
    mouse.click_text("Press [Enter] to activate Maud.", in_bar=False)
    mouse.until(lambda: mouse.sees("Run toward"))
    mouse.settle()
    mouse.pick_spot((700, 700))
    mouse.until(lambda: mouse.sees("for the next watcher"))
    mouse.wait(1)
    mouse.click_text("Ged", in_bar=False)
    mouse.until(lambda: mouse.sees("again for another"), seconds=1)


def test_a_purchase_moves_no_line_of_the_menu(mouse, content):
    mouse.app.open_camp(Warband.found(content, "warband", 1).but(experience=9999))
    mouse.wait()
    mouse.choose("Training")
    mouse.choose("Knight")
    tops = set()
    for _ in range(3):
        tops.add(min(leaf.rect.y for leaf in mouse.app.canvas.panels.leaves.values() if leaf.rect.x < 100))
        mouse.press("enter")
    assert len(tops) == 1
