"""The forecast on screen, worked through the input layer."""

import math

import pytest

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.ui.controls.inputs import LEFT, RIGHT
from sim.commands import Move, Reload
from sim.forecast import forecast
from tests.game.shell.test_layout import LONG_NAME, assert_tidy
from tests.game.yard import ambush, unit, yard

SPOT = (960, 720)
BEHIND_THE_WALL = (120, 800)


def in_ambush(player, content):
    player.app.settings.pause = "never"
    player.start(ambush(content))
    player.activate("ada")


def by_the_wall(player, content, start):
    """Ada, seen from above, near a tall wall that runs north; an archer watches from the east."""
    player.app.settings.pause = "never"
    player.start(yard(content, [unit("ada", "hero", *start)], [unit("rex", "archer", 700, 800, "west")]))
    player.activate("ada")
    player.use("Map")


def point_at(player, spot):
    player.inputs.point(player.pixel_of(*spot))
    player.wait(2)


def row(player, label):
    """The texts to the right of the highest label of these words, on its own card."""
    place = min((rect for text, rect in player.labels() if text == label), key=lambda rect: rect.y)
    level = [(rect.x, text) for text, rect in player.labels() if abs(rect.centre[1] - place.centre[1]) < 6]
    return [text for x, text in sorted(level) if 0 < x - place.x < 300]


def callouts(player):
    """The labels on the field, nearest first."""
    return [label.words for key in drawn(player, "callouts") for label in key[2:]]


def drawn(player, kind):
    return [key for key in player.app.field._marks if isinstance(key, tuple) and key[0] == kind]


def markers(player):
    (route,) = drawn(player, "route")
    return [place[:2] for place, _, _ in dict(route[2:])["markers"]]


def test_the_route_shows_the_tests_and_the_shooters_that_then_come(mouse, content):
    in_ambush(mouse, content)
    point_at(mouse, SPOT)
    foreseen, labels, view = markers(mouse), callouts(mouse), mouse.match.view
    outlooks = [forecast(view, Move(to=mouse.mode.spot, gait=gait)) for gait in ("walk", "run", "sprint")]
    assert row(mouse, "Likely damage") == [f"{outlook.damage:.0f}" for outlook in outlooks]
    assert len(row(mouse, "Risk of dying")) == 3
    assert mouse.sees("facing away")
    mouse.press(LEFT)
    mouse.settle()
    assert [tuple(test["position"][:2]) for test in mouse.events("exposure_test")] == foreseen
    assert mouse.match.name(mouse.events("shot")[0]["unit"]) in labels[0]


def test_a_soldier_on_the_keys_sees_the_next_tests_ahead(player, content):
    in_ambush(player, content)
    player.inputs.press("w")
    player.wait(0.55)
    foreseen = markers(player)
    assert player.sees("Straight ahead") and len(foreseen) == 4
    player.until(lambda: len(player.events("exposure_test")) == 4)
    assert [tuple(test["position"][:2]) for test in player.events("exposure_test")] == foreseen


def test_a_clicked_route_keeps_its_forecast_on_the_way(mouse, content):
    in_ambush(mouse, content)
    mouse.click(mouse.pixel_of(*SPOT))
    mouse.until(lambda: mouse.sees("The rest of the way"), seconds=2)
    assert mouse.mode.move_input.following and len(row(mouse, "Likely damage")) == 3


def test_an_auto_pause_hides_the_forecast(player, content):
    player.start(ambush(content))
    player.activate("ada")
    player.until(lambda: callouts(player))
    player.inputs.press("w")
    player.until(AutoPause)
    assert not callouts(player) and not player.sees("Likely damage")


def test_a_crouching_soldier_can_only_walk(player, content):
    in_ambush(player, content)
    player.use("Crouch")
    player.settle()
    player.wait(1)
    assert row(player, "Likely damage")[1:] == ["–", "–"]


def test_nothing_is_forecast_while_no_enemy_is_known(mouse, content):
    by_the_wall(mouse, content, BEHIND_THE_WALL)
    point_at(mouse, (100, 900))
    assert markers(mouse) == [] and not mouse.sees("Likely damage")


def test_waypoints_bend_the_route_until_they_are_cleared(mouse, content):
    in_ambush(mouse, content)
    for key in ("Clear waypoints", None):
        point_at(mouse, (700, 600))
        mouse.press(RIGHT)
        if key:
            mouse.use(key)
            assert not mouse.sees(key)
    mouse.click(mouse.pixel_of(*SPOT))
    mouse.settle()
    assert min(math.dist(move["to"][:2], (700, 600)) for move in mouse.events("move")) < 2
    assert math.dist(mouse.match.shown.units["ada"].position[:2], SPOT) < 2
    assert not mouse.sees("Clear waypoints")


def test_a_right_click_stops_a_soldier_on_its_way(mouse, content):
    in_ambush(mouse, content)
    mouse.click(mouse.pixel_of(*SPOT))
    mouse.press(RIGHT)
    mouse.settle()
    assert math.dist(mouse.match.shown.units["ada"].position[:2], SPOT) > 200


def test_the_safest_route_goes_behind_the_wall(mouse, content):
    by_the_wall(mouse, content, (250, 540))
    point_at(mouse, (250, 1060))
    direct = int(row(mouse, "Likely damage")[1])
    mouse.use("Safest route")
    point_at(mouse, (250, 1060))
    mouse.until(lambda: mouse.sees("The safest way"), seconds=200)
    assert row(mouse, "Likely damage")[1] == "0" and direct > 10
    mouse.press(LEFT)
    while mouse.settle() or mouse.sees("Go on"):
        mouse.use("Go on")
    assert math.dist(mouse.match.shown.units["ada"].position[:2], (250, 1060)) < 3
    assert not mouse.events("shot")


def test_pointing_at_a_spot_tells_who_would_see_whom(mouse, content):
    by_the_wall(mouse, content, (250, 540))
    point_at(mouse, (300, 700))
    shot = mouse.match.view.attacks()[0].chance
    assert row(mouse, "Rex") == [f"{shot:.0%}", "100%", "100%", "100%"]  # standing, crouched and prone
    point_at(mouse, BEHIND_THE_WALL)
    assert mouse.sees("Out of sight")


def test_pointing_at_cover_leads_to_its_side(mouse, content):
    by_the_wall(mouse, content, (250, 540))
    mouse.click(mouse.pixel_of(212, 700))
    mouse.settle()
    ada = mouse.match.view.units["ada"]
    assert ada.position[:2] == pytest.approx((220 + ada.radius, 700), abs=5)


def test_the_danger_overlay_comes_and_goes_and_lasts_into_the_next_activation(either, content):
    in_ambush(either, content)
    either.use("Danger")
    either.until(lambda: drawn(either, "danger"), seconds=2)
    assert either.sees("deadly")
    either.finish()
    either.activate("ada")
    either.until(lambda: drawn(either, "danger"), seconds=2)
    either.use("Danger")
    assert not drawn(either, "danger") and not either.sees("deadly")


def test_a_forecast_before_a_crowd_with_long_names_is_tidy(mouse, content):
    red = [unit(f"r{index}", "archer", 500 + 60 * index, 1000, "south") | {"name": LONG_NAME} for index in range(12)]
    mouse.start(yard(content, [unit("ada", "hero", 800, 400)], red))
    mouse.activate("ada")
    mouse.use("Danger")
    mouse.use("Map")
    point_at(mouse, (1200, 500))
    mouse.press(RIGHT)
    point_at(mouse, (500, 600))
    assert mouse.sees("From there") and mouse.sees("Stopped short")
    assert_tidy(mouse)


def test_a_warning_stands_for_as_long_as_a_change_of_stance_would_draw_fire(player, content):
    in_ambush(player, content)
    player.hold("space", 1.5)
    player.settle()
    player.wait(0.5)
    assert player.sees("Crouching or raising the shield lets Rex")
    assert_tidy(player)
    before = len(player.events("shot"))
    player.press("v")
    player.settle()
    player.wait(0.5)
    assert len(player.events("shot")) > before
    assert not player.sees("Crouching")


def test_a_charge_says_how_likely_it_is_to_be_stopped(player, content):
    player.start(yard(content, [unit("ada", "swordsman", 800, 500)], [unit("rex", "archer", 800, 1100, "south")]))
    player.activate("ada")
    player.press("f")
    player.wait()
    risk = forecast(player.match.view, player.mode.option.command)
    player.until(lambda: player.sees("At risk from Rex"))
    assert 0 < risk.stopped < 1 and row(player, "Stopped before acting") == [f"{risk.stopped:.0%}"]
    assert_tidy(player)


def test_an_attack_card_tells_the_attackers_health_and_all_who_may_fire(player, content):
    in_ambush(player, content)
    player.hold("space", 1.5)
    player.settle()
    player.press("f")
    view = player.match.view
    risk = forecast(view, player.mode.option.command)
    player.until(lambda: player.sees("At risk from"))
    assert risk.attackers.keys() == {"rex", "sam"}
    assert any("Rex" in text and "Sam" in text for text in player.texts())
    assert player.sees(f"{view.units['ada'].health}/100")
    assert row(player, "Likely damage") == [f"{risk.damage:.0f}"] and len(row(player, "Risk of dying")) == 1
    assert_tidy(player)


def test_aiming_at_the_head_shows_one_figure(player, content):
    in_ambush(player, content)
    player.press("f")
    body = f"{player.mode.option.chance:.0%}"
    player.press("h")
    head = f"{player.mode.option.chance:.0%}"
    assert head != body and player.texts().count(head) == 2


@pytest.mark.parametrize("action", ["Throw: pot", "Snipe", "Watch"])
def test_an_action_that_is_aimed_shows_its_risk(player, content, action):
    in_ambush(player, content)
    player.hold("space", 1.5)
    player.settle()
    player.use("Actions")
    player.choose(action)
    player.until(lambda: player.sees("At risk from"))
    assert row(player, "Likely damage")[0] == f"{forecast(player.match.view, player.mode.command()).damage:.0f}"
    assert_tidy(player)


def test_a_reload_shows_its_risk_on_its_key_and_in_the_menu(player, content):
    in_ambush(player, content)
    player.press("f", "enter")
    player.settle()
    player.finish()
    player.activate("ada")
    damage = f"{forecast(player.match.view, Reload()).damage:.0f}"
    player.until(lambda: any(text.startswith("Reloading") and f" {damage} damage" in text for text in player.texts()))
    player.use("Actions")
    player._focus("Reload")
    player.until(lambda: player.sees("At risk from"))
    assert row(player, "Likely damage")[0] == damage
    assert_tidy(player)


def test_under_steel_the_cards_speak_of_wounds(mouse, content):
    mouse.app.settings.pause = "never"
    mouse.start(ambush(content, ruleset="steel"))
    mouse.activate("ada")
    point_at(mouse, SPOT)
    outlook = forecast(mouse.match.view, Move(to=mouse.mode.spot))
    mouse.until(lambda: row(mouse, "Risk of a wound")[1] == f"{outlook.wound:.0%}")
    assert len(row(mouse, "Out of the fight")) == 3 and not mouse.sees("damage") and not mouse.sees("dying")
    assert_tidy(mouse)
