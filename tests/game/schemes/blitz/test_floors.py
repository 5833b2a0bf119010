"""Houses, ladders, low walls and bridges, as a player meets them."""

import math

import pytest
from panda3d.core import Vec3

from asharena.game.battle.display.picking import place_at
from asharena.game.menus.plan import Plan
from asharena.game.menus.setup import Deployment
from asharena.game.scene.outlines import covers
from asharena.game.ui.camera.rig import over_shoulder
from sim.commands import Move, Throw
from tests.game.pad_player import PadPlayer
from tests.game.yard import unit, yard

GROUND_FLOOR, UPSTAIRS, ROOF = 4, 116, 228


def town(content, *places, facing="north", red=(200, 1550)):
    """Ada and then Bo at these places, with vaults allowed."""
    blue = [unit(name, "hero", 0, 0, facing) | {"at": at} for name, at in zip(("ada", "bo"), places, strict=False)]
    name = content.scenarios["yard"].ruleset
    rules = content.rulesets[name]
    rules = rules.model_copy(update={"turn": rules.turn.model_copy(update={"vault_height": 40})})
    content = content.model_copy(update={"rulesets": {**content.rulesets, name: rules}})
    return yard(content, blue, [unit("rex", "archer", 0, 0) | {"at": red}], map="yard_town", camps={})


def moving(player, content, place, facing="north"):
    player.start(town(content, place, facing=facing))
    player.activate("ada")


def feet(player):
    return player.match.view.units["ada"].position


def pixel(player, point):
    player.wait(1.2)
    return player.app.field.rig.project(point)


def labels(player):
    layer = player.app.field.tags
    return [label.words for place in layer.followers for label in place.__self__._layer.leaves]


def test_the_command_view_shows_the_selected_soldiers_storey_and_marks_the_others(player, content):
    player.start(town(content, (800, 800), (800, 800, ROOF)))
    field = player.app.field
    assert player.sees("Storey: ground") and field.tags.elsewhere == {"bo": "above"}
    assert field.actors.soldiers["bo"].root.is_hidden() and "bo" in field.tags.layer.leaves
    player.press("tab")
    assert player.sees("Storey: roofs") and field.tags.elsewhere == {"ada": "below"}
    player.press("[")
    assert player.sees("Storey: floor 1") and field.tags.elsewhere == {"ada": "below", "bo": "above"}
    player.press("page_down", "[", "[")
    assert player.sees("Storey: below")


def test_a_gamepad_changes_the_storey_with_its_d_pad_and_a_flat_map_has_no_such_keys(player, content):
    player.start(yard(content))
    assert not player.sees("Storey")
    player.start(town(content, (800, 500)))
    centre = player.match.overhead.centre
    PadPlayer(player).hold("dpad_up")
    assert player.sees("Storey: floor 1") and player.match.overhead.centre == centre


def test_from_above_the_pointer_picks_the_floor_that_is_shown(player, content):
    moving(player, content, (800, 600))
    player.press("m")
    for height in (GROUND_FLOOR, UPSTAIRS, ROOF):
        assert place_at(player.app.field, pixel(player, (900, 800, height))) == pytest.approx((900, 800, height), abs=2)
        player.press("]")
    player.press("[", "[", "[")
    assert place_at(player.app.field, pixel(player, (200, 800, -128))) == pytest.approx((200, 800, -128), abs=2)


def test_a_click_upstairs_leads_there_by_the_stairs(mouse, content):
    moving(mouse, content, (680, 800))
    mouse.press("m", "]")
    mouse.click(pixel(mouse, (900, 800, UPSTAIRS)))
    mouse.settle()
    assert mouse.commands(Move)[0].to[2] == UPSTAIRS
    assert feet(mouse) == pytest.approx((900, 800, UPSTAIRS), abs=3)


def test_pointing_at_a_ladder_prices_it_and_a_click_climbs_it(mouse, content):
    moving(mouse, content, (1100, 800), "west")
    mouse.inputs.point(rung := pixel(mouse, (964, 800, 120)))
    mouse.until(lambda: labels(mouse) == ["Ladder: 456 movement"], 3)
    mouse.click(rung)
    mouse.settle()
    assert feet(mouse) == pytest.approx((920, 800, ROOF), abs=1)


def test_walking_into_a_ladder_climbs_it_and_nothing_else_can_be_done_on_it(player, content):
    moving(player, content, (1030, 800), "west")
    player.until(lambda: player.sees("Walk into the ladder to climb up: 456 movement, 5.1 seconds."), 1)
    player.hold("w", 2)
    player.settle()
    assert 0 < feet(player)[2] < ROOF and player.sees("On the ladder") and labels(player) == []
    for key in ("enter", "f", "v"):
        player.app.notice = None
        player.press(key)
        assert "climbing" in player.app.notice
    player.press("u")
    player.settle()
    assert feet(player) == (1030, 800, 0)
    player.hold("w", 1)
    player.settle()
    player.press("n")
    player.settle()
    assert feet(player)[2] == ROOF


def test_a_vault_is_finished_when_the_key_is_let_go(player, content):
    moving(player, content, (1300, 500))
    player.until(lambda: player.sees("Walk on to vault it"), 1)
    player.inputs.press("w")
    player.until(lambda: player.match.view.activation.climb, 2)
    player.inputs.release("w")
    player.settle()
    assert feet(player)[1] > 568 and feet(player)[2] == 0


def test_a_pot_is_aimed_at_the_storey_that_is_shown(player, content):
    moving(player, content, (800, 500))
    player.use("Actions")
    player.choose("Throw: pot")
    player.inputs.point(pixel(player, (800, 800, GROUND_FLOOR)))
    player.wait(0.2)
    assert player.mode.cursor[2] == GROUND_FLOOR
    player.press("]", "]")
    player.click(pixel(player, (800, 800, ROOF)))
    assert player.commands(Throw)[0].at == pytest.approx((800, 800, ROOF), abs=2)


@pytest.mark.parametrize("place", [(700, 710, GROUND_FLOOR), (920, 800, UPSTAIRS), (200, 800, -128)])
def test_under_a_floor_the_camera_turns_right_round_at_its_full_distance(player, content, place):
    moving(player, content, place)
    field = player.app.field
    for yaw in range(0, 360, 15) if place[2] > 0 else (0, 180):  # the gully's banks are real walls
        pose = over_shoulder(place, yaw, 17, 260)
        field.film(pose, 1)
        assert field.stage.cuts and math.isclose(
            (field.rig.eye - Vec3(*pose.pivot)).length(), pose.arm().length(), abs_tol=0.1
        )


def test_walking_through_a_door_and_back_never_jolts_the_camera_or_puts_it_in_a_wall(player, content):
    moving(player, content, (800, 560))
    field, opened, reaches = player.app.field, [], []
    solids = field.space.layout.solids
    player.wait(1.2)
    for key, turn in (("w", 0), ("w", 180)):
        player.mode.yaw = turn
        player.inputs.press(key)
        for _ in range(18):
            player.wait()
            x, y, z = field.rig.eye
            inside = covers(solids, x, y)[0] & (solids["bottom"] < z) & (solids["top"] > z)
            assert (
                not inside.any()
                or field.clear_share(field.rig.eye, field.rig.eye + Vec3(0, 0, 1), field.stage.cuts) == 1
            )
            opened.append(bool(field.stage.cuts))
            reaches.append((field.rig.eye - Vec3(*field.rig.pose.pivot)).length())
        player.inputs.release(key)
    assert not opened[0] and any(opened) and min(reaches) > 259


def test_the_replay_plays_through_a_climb_and_has_the_storey_keys_from_above(player, content):
    moving(player, content, (1030, 800), "west")
    player.hold("w", 6)
    player.settle()
    player.match.open_replay()
    player.until(lambda: player.mode.replayer.at_end, 20)
    assert player.app.field.feet("ada")[2] == ROOF
    player.press("m")
    player.wait(1.5)
    player.press("[")
    assert player.sees("Storey: floor 1") and player.app.field.tags.elsewhere == {"ada": "above"}


def test_a_soldier_is_deployed_on_the_roof_that_is_shown(player, content):
    content = town(content, (800, 600)).content
    plan = Plan(content, "yard")
    area = plan.scenario.sides["blue"].deployment.model_copy(update={"at": (800, 700)})
    sides = {**plan.scenario.sides, "blue": plan.scenario.sides["blue"].model_copy(update={"deployment": area})}
    plan.scenario = plan.scenario.model_copy(update={"sides": sides})
    player.app.push(Deployment(player.app, plan, "blue", area))
    player.wait()
    player.press("]", "]")
    player.click(pixel(player, (900, 800, ROOF)))
    assert player.app.field.shown.units["ada"].position == pytest.approx((900, 800, ROOF), abs=2)
