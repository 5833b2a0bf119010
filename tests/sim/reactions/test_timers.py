"""When exposure tests come (B18), and how cooldowns run (B11, B28)."""

import pytest

from tests.sim.helpers import SILENT, TEST, blue, drill, red

PIN, GRID = {"sight.trigger": "pin"}, {"sight.trigger": "grid"}


def places_tested(events):
    return [position[0] for position in events.of("exposure_test").each("position")]


@pytest.mark.parametrize(("gait", "stride"), [("walk", 38.4), ("run", 96), ("sprint", 153.6)])
def test_b18_loiter_tests_every_interval_at_any_gait(gait, stride):
    events = drill().step("east", ticks=150, gait=gait)
    assert events.of("exposure_test").each("tick") == [48, 96, 144]
    assert places_tested(events) == pytest.approx([500 + stride * n for n in (1, 2, 3)])


def test_b18_loiter_tests_a_mover_that_stands_still():
    assert drill().wait(1.3).of("exposure_test").each("tick") == [48, 96]


@pytest.mark.parametrize("trigger", [PIN, GRID])
@pytest.mark.parametrize(("gait", "half_steps"), [("walk", 2), ("run", 6), ("sprint", 10)])
def test_b18_pin_and_grid_test_every_so_many_half_steps(trigger, gait, half_steps):
    events = drill(blue(at=(504, 504)), rules=trigger).move((504 + 320, 504), gait=gait)
    assert places_tested(events) == pytest.approx([504 + 16 * count for count in range(half_steps, 21, half_steps)])


def test_b18_pin_needs_at_least_two_half_steps():
    events = drill(rules=PIN | {"gaits.walk.speed": 15}).move((564, 500), gait="walk")
    assert places_tested(events) == pytest.approx([532, 564])


@pytest.mark.parametrize("trigger", [PIN, GRID])
def test_b18_waiting_or_shuffling_by_the_pin_draws_no_test(trigger):
    battle = drill(blue(at=(504, 504)), rules=trigger)
    battle.wait(5)
    for heading in ["east", "west", "west", "east"] * 10:
        battle.step(heading, ticks=7)
    assert battle.log.of("exposure_test") == []


def test_b18_grid_moves_snap_to_cells_and_a_diagonal_counts_root_two():
    battle = drill(blue(at=(504, 504)), rules=GRID)
    events = battle.move((661, 667))
    assert battle.place("a") == (664, 664)
    assert places_tested(events) == pytest.approx([504 + 5 * 16, 504 + 10 * 16], abs=0.02)


@pytest.mark.parametrize("trigger", [{}, PIN, GRID])
def test_b18_ending_an_activation_adds_no_test_but_progress_carries_over(trigger):
    battle = drill(blue(at=(504, 504)), blue("friend", (300, 500)), rules=trigger)
    battle.move((568, 504))
    battle.switch_to("friend"), battle.switch_to("a")
    assert battle.log.of("exposure_test") == []
    assert battle.mover.next_test == pytest.approx(2 / 3)
    assert places_tested(battle.move((632, 504))) == [600]


def test_b18_aim_and_counts_carry_over_between_activations():
    battle = drill(red(gun={"aim_time": 1}), rules=SILENT)
    for _ in range(3):
        battle.wait(TEST), battle.switch_to("a")
    assert battle.log.readings().each("verdict", "count") == [("aiming", 0), ("queued", 1), ("queued", 2)]


def test_b18_progress_starts_again_in_a_new_phase():
    battle = drill()
    battle.wait(0.5)
    battle.pass_phases(2, then="a")
    assert battle.wait(TEST).of("exposure_test").each("tick") == [48]


def cooling(battle):
    return round(battle.unit("b").cooldown * 75)


def test_b11_activating_another_unit_runs_enemy_cooldowns():
    battle = drill(blue("friend", (300, 500)), rules={"turn.switch_time": 0.2})
    battle.wait(TEST)
    battle.switch_to("a")
    assert cooling(battle) == 38
    battle.switch_to("friend")
    assert cooling(battle) == 38 - 15


@pytest.mark.parametrize(
    ("gun", "ticks"),
    [({"burst": 1}, 38), ({"burst": 3}, 113), ({"burst": 3, "rate": 7}, 32), ({"burst": 10}, 300)],
)
def test_b28_a_burst_cools_for_its_rounds_rounded_once_or_for_a_reload(gun, ticks):
    battle = drill(red(gun=gun))
    battle.wait(TEST)
    assert cooling(battle) == ticks


@pytest.mark.parametrize(("reload", "ticks"), [(1.28, [48, 144, 240]), (1.3, [48, 192])])
def test_b28_a_weapon_refills_when_its_reload_ends_and_may_fire_on_that_tick(reload, ticks):
    assert drill(red(gun={"magazine": 1, "reload": reload})).wait(5 * TEST).of("shot").each("tick") == ticks


def test_b28_refills_come_from_the_spare_rounds_until_none_are_left():
    battle = drill(red(gun={"magazine": 2, "ammo": 3, "reload": 0.1}))
    events = battle.wait(10)
    assert (events.of("reloaded").each("loaded"), len(events.of("shot"))) == ([2, 1], 5)
    assert events.readings()[-1]["detail"] == "empty"


def test_b28_the_movers_own_weapon_does_not_refill_by_the_clock():
    battle = drill(blue(gun={"magazine": 1, "reload": 1}))
    battle.attack("b"), battle.wait(5)
    assert battle.unit("a").loaded == 0


@pytest.mark.parametrize(("elapsed", "left"), [("full", 38), ("capped", 188 - 48)])
def test_b28_capped_cooldowns_run_one_interval_between_two_tests(elapsed, left):
    battle = drill(red(gun={"burst": 5}), rules=PIN | {"reaction.elapsed": elapsed})
    battle.move((596, 500)), battle.wait(2)
    assert cooling(battle) == left


@pytest.mark.parametrize(
    ("reloads", "loaded"), [("activation_end", [10, 10]), ("phase_start", [9, 10]), ("never", [9, 9])]
)
def test_b28_free_reloads_refill_every_weapon(reloads, loaded):
    battle = drill(rules={"reaction.reloads": reloads, "fire.retaliation": "none"})
    battle.attack("b")
    for step, rounds in zip((battle.end_activation, battle.end_phase), loaded, strict=True):
        step()
        assert (battle.unit("a").loaded, battle.unit("b").loaded) == (rounds, rounds)
