"""Lines of sight, arcs and the spot test (B14-B16)."""

import pytest

from tests.sim.helpers import SILENT, TEST, blue, drill, red, wall

NO_FLANK = {"sight.flank_chance": 0}


def spotted(events, watcher="b"):
    return events.readings(watcher, "spot_test").each("spotted")


@pytest.mark.parametrize(("crouched", "points"), [(False, 8), (True, 0)])
def test_b14_crouching_lowers_the_body_behind_low_cover(crouched, points):
    events = drill(blue(crouched=crouched), solids=[wall(50.5)]).wait(TEST)
    assert events.readings()[0]["mask"].bit_count() == points


@pytest.mark.parametrize(("crouched", "eye"), [(False, 66), (True, 44)])
def test_b14_rays_run_from_the_watchers_eye(crouched, eye):
    [reading] = drill(red(crouched=crouched), solids=[wall(50, (500, 1076))]).wait(TEST).readings()
    assert (reading["eye"], reading["exposure"]) == ([500, 1100, eye], 0 if crouched else 1)


def test_b14_terrain_stops_sight():
    battle = drill(patch={"maps.field.hills": [{"at": (500, 800), "radius": 200, "height": 80}]})
    assert battle.wait(TEST).verdicts() == ["unspotted"]


def test_b14_foliage_stops_sight_but_not_feet():
    battle = drill(solids=[wall(shape="foliage")])
    assert battle.known() == set()
    battle.step("north", ticks=32)
    assert (battle.place("a"), battle.known()) == ((500, 564), {"b"})


@pytest.mark.parametrize(
    ("keys", "seen"),
    [
        ({"at": (500, 2500)}, True),
        ({"at": (500, 2501)}, False),
        ({"facing": 180 + 62}, True),
        ({"facing": 180 - 63}, False),
    ],
)
def test_b15_a_watcher_sees_to_its_range_within_its_field_of_view(keys, seen):
    assert spotted(drill(red(**keys), rules=NO_FLANK).log) == [seen]


@pytest.mark.parametrize(("facing", "seen"), [(180 + 120, True), (180 + 121, False), (0, False)])
def test_b15_it_may_notice_in_its_flank_arcs_but_never_behind(facing, seen):
    assert any(spotted(drill(red(facing=facing)).wait(10))) == seen


@pytest.mark.parametrize("interval", [0.04, 0.2, 0.6])
def test_b15_the_flank_chance_is_per_three_tenths_of_a_second_whatever_the_interval(interval):
    row = [red(f"w{number}", (100 + 40 * number, 2000), "north") for number in range(50)]
    rules = SILENT | {"sight.flank": 360, "sight.range": 3000, "sight.spot_interval": interval}
    noticed = []
    for seed in range(10):
        battle = drill(*row, red(facing="north"), rules=rules, seed=seed)
        battle.wait(1.2 - interval)
        noticed += [watcher["spotted"] for watcher in battle.log.of("spot_test")[-1]["watchers"]]
    assert sum(noticed) / len(noticed) == pytest.approx(1 - 0.75**4, abs=0.06)


def test_b15_a_watcher_follows_a_spotted_mover_and_then_resumes_its_facing():
    battle = drill(blue(movement=2000), rules=SILENT)
    assert all(spotted(battle.move((500, 1400), via=[(800, 1100)])))
    battle.wait(TEST)
    assert battle.unit("b").facing == 0
    assert battle.end_activation().of("face").each("unit", "facing") == [("b", 180)]


def test_b15_a_watcher_that_fired_keeps_facing_its_target_so_bait_opens_its_flank():
    battle = drill(blue(at=(1000, 700)), blue("z", (100, 900), "east"), red(facing=190))
    battle.wait(3), battle.switch_to("z")
    assert battle.unit("b").facing == 129
    assert battle.view.attacks()[0].angle == "flank"


def test_b15_a_watcher_that_is_attacked_faces_its_attacker():
    battle = drill(red(facing="north"), rules=SILENT)
    battle.attack("b"), battle.end_activation()
    assert (battle.unit("b").facing, battle.known("red")) == (180, {"a"})


def test_b16_spot_tests_come_at_tick_zero_and_every_interval_for_every_watcher():
    battle = drill(red("c", (900, 1100), "north"))
    battle.wait(TEST)
    assert battle.log.of("spot_test").each("tick") == [0, 16, 32, 48]
    assert battle.log.readings("b", "spot_test").each("rays") == [1] * 4
    assert battle.log.readings("c", "spot_test").each("rays") == [0] * 4


def test_b16_an_unspotted_mover_is_sought_with_one_ray_to_a_random_point():
    battle = drill(solids=[wall(33)], scenario={"phase_limit": 1000})
    for _ in range(400):
        battle.pass_phases(2, then="a")
    readings = battle.log.readings("b", "spot_test")
    assert set(readings.each("rays")) == {1}
    assert sum(readings.each("spotted")) / len(readings) == pytest.approx(20 / 32, abs=0.07)


def test_b16_a_blocked_point_is_replaced_from_the_centre_outward():
    """Only the head shows over the wall, and 23 points are nearer the centre. The point last seen is tried first."""
    rays = set()
    for seed in range(20):
        battle = drill(blue(at=(700, 500)), solids=[wall(61)], rules=SILENT | {"sight.spot_interval": 1.28}, seed=seed)
        rays.update(battle.move((508, 500)).readings("b", "spot_test").each("rays"))
        assert battle.wait(1.28).readings("b", "spot_test").each("rays", "spotted") == [(1, True)]
    assert rays == {1, 24, 25}  # it was on the head, nearer the centre, or farther out


def test_b16_a_mover_with_no_point_clear_is_lost_with_its_aim_and_count():
    battle = drill(blue(at=(700, 500)), red(gun={"aim_time": 0.6}), solids=[wall()], rules=SILENT)
    assert battle.wait(2 * TEST).readings().each("count") == [1, 2]
    assert (32, False) in battle.move((508, 500)).readings("b", "spot_test").each("rays", "spotted")
    back = battle.move((796, 500)).readings().each("verdict", "count")
    assert back == [("unspotted", 0), ("aiming", 0), ("queued", 1)]
