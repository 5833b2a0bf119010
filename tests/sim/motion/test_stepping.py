"""Measures, gaits, the clock and movement (B1-B4, B9)."""

import math

import pytest

from sim.commands import Move
from tests.sim.helpers import SILENT, TEST, blue, drill, red, refused, wall

DISTANCE = {"turn.movement": "distance"}


@pytest.mark.parametrize(
    ("heading", "place"), [("north", (500, 520)), ("east", (520, 500)), (180, (500, 480)), (-90, (480, 500))]
)
def test_b1_x_is_east_y_is_north_and_headings_go_clockwise(heading, place):
    battle = drill()
    battle.step(heading, ticks=10)
    assert battle.place("a") == place


def test_b1_z_is_the_ground_under_the_feet():
    battle = drill(patch={"maps.field.plateaus": [{"at": (900, 500), "radius": 100, "height": 40, "edge": 200}]})
    battle.move((900, 500))
    assert battle.unit("a").position == (900, 500, 40)


@pytest.mark.parametrize(("radius", "stop"), [(16, 568), (24, 560)])
def test_b1_bodies_stop_each_other_at_the_sum_of_their_radii(radius, stop):
    battle = drill(blue("friend", (600, 500), radius=radius))
    assert battle.step("east", ticks=100).of("halt").each("reason") == ["blocked"]
    assert battle.place("a") == (stop, 500)


def test_b1_a_route_leads_round_walls_and_bodies_but_never_into_them():
    battle = drill(blue("friend", (700, 500)), solids=[wall()])
    with refused("someone is standing"):
        battle.move((710, 500))
    with refused("nobody can stand"):
        battle.move((500, 524))
    stops = battle.move((900, 500)).of("move").each("to")
    assert min(math.dist(stop[:2], (700, 500)) for stop in stops) >= 32
    assert battle.place("a") == (900, 500)


@pytest.mark.parametrize(("seconds", "ticks"), [(0.21333, 16), (0.64, 48), (1, 75), (0.019, 1), (0.02, 2), (0.006, 0)])
def test_b2_seconds_are_rounded_to_ticks_of_a_seventy_fifth(seconds, ticks):
    battle = drill()
    battle.wait(seconds)
    assert battle.mover.tick == ticks


@pytest.mark.parametrize(("gait", "speed"), [("walk", 60), ("run", 150), ("sprint", 240)])
def test_b3_each_gait_has_its_speed(gait, speed):
    battle = drill()
    battle.move((500 + speed, 500), gait=gait)
    assert battle.mover.tick == 75


@pytest.mark.parametrize("movement", ["region", "distance"])
@pytest.mark.parametrize("stance", ["crouched", "shield_raised"])
def test_b3_a_crouch_or_a_raised_shield_forces_a_walk_at_half_as_much_again(stance, movement):
    battle = drill(blue(shield=0.3, **{stance: True}), rules={"turn.movement": movement})
    assert set(battle.move((560, 500), gait="sprint").of("move").each("gait")) == {"walk"}
    assert (battle.mover.tick, battle.mover.remaining) == (75, pytest.approx(910))


@pytest.mark.parametrize("crouched", [False, True])
def test_b3_changing_stance_takes_time_during_which_the_unit_stands(crouched):
    battle = drill(blue(crouched=crouched))
    assert battle.stance(not crouched).of("exposure_test").each("tick", "crouched") == [(48, False)]
    assert (battle.mover.tick, battle.unit("a").crouched) == (48, not crouched)


@pytest.mark.parametrize("raised", [False, True])
def test_b3_a_shield_gives_no_cover_while_it_is_raised_or_lowered(raised):
    battle = drill(blue(shield=0.5, shield_raised=raised))
    assert battle.stance(shield_raised=not raised).readings().each("cover") == [0]
    assert battle.wait(TEST).readings().each("cover") == [0 if raised else 0.5]


def test_b3_keeping_a_stance_takes_no_time_and_a_shield_must_be_carried():
    battle = drill()
    assert battle.stance(False) == []
    with refused("has no shield"):
        battle.stance(shield_raised=True)


def test_b3_stamina_lasts_three_seconds_and_then_the_mover_runs():
    battle = drill()
    moves = battle.move((1400, 500), gait="sprint")
    assert sum(moves.of("move", gait="sprint").each("ticks")) == 225
    assert sum(moves.of("move", gait="run").each("ticks")) == (900 - 720) / 2


def test_b3_half_of_full_stamina_returns_in_each_own_phase():
    battle = drill()
    battle.move((1220, 500), gait="sprint")
    stamina = []
    for _ in range(6):
        battle.pass_phases()
        stamina.append(battle.unit("a").stamina)
    assert stamina == [0, 45, 45, 90, 90, 90]


def test_b3_sprinting_halves_accuracy_for_that_activation():
    battle = drill()
    battle.step("east", gait="sprint")
    battle.step("west", gait="walk")
    assert battle.attack("b").of("shot", kind="attack").each("chance") == [0.4]
    battle.switch_to("a")
    assert battle.attack("b").of("shot", kind="attack").each("chance") == [0.8]


@pytest.mark.parametrize(("gait", "chance"), [("run", 0.48), ("sprint", 0.36)])
def test_b3_a_sprinter_is_harder_to_hit(gait, chance):
    assert drill().step("east", ticks=48, gait=gait).of("shot").each("chance") == [pytest.approx(chance)]


def test_b4_looking_and_giving_instructions_run_no_clock():
    battle = drill()
    battle.look(), battle.lock_on("b"), battle.hold_fire("a"), battle.aggro("b", aggro=2), battle.view.attacks()
    assert battle.mover.tick == 0


def test_b4_a_step_into_a_wall_runs_no_clock():
    battle = drill(solids=[wall(at=(500, 520))])
    assert battle.step("north", ticks=50).each("event", "reason") == [("halt", "blocked")]
    assert battle.mover.tick == 0


def test_b4_a_tick_runs_movement_cooldowns_spot_test_exposure_test_and_fire():
    battle = drill(red(gun={"magazine": 1, "reload": TEST}))
    last_tick = [event["event"] for event in battle.step("east", ticks=96) if event["tick"] == 96]
    assert last_tick[:5] == ["move", "reloaded", "spot_test", "exposure_test", "shot"]


@pytest.mark.parametrize("command", [("wait", 60), ("move", (1400, 500))])
def test_b4_an_activation_ends_by_itself(command):
    battle = drill(rules={"turn.max_time": 2})
    word, first = command
    assert getattr(battle, word)(first).of("end_activation").each("tick") == [150]
    assert battle.mover is None


@pytest.mark.parametrize(("movement", "left"), [("distance", 500), ("region", 900)])
def test_b9_distance_charges_every_unit_and_a_region_only_the_shortest_path(movement, left):
    battle = drill(rules=SILENT | {"turn.movement": movement})
    battle.move((600, 500), via=[(800, 500)])
    assert (battle.mover.remaining, battle.mover.tick) == (left, 250)


@pytest.mark.parametrize("movement", ["region", "distance"])
def test_b9_a_move_goes_as_far_as_movement_lasts(movement):
    battle = drill(blue(movement=301), rules=SILENT | {"turn.movement": movement})
    preview = battle.view.route(Move(to=(1000, 500)))
    assert battle.move((1000, 500)).of("halt").each("reason") == ["spent"]
    assert battle.place("a") == (801, 500) == preview.reaches
    assert (preview.complete, preview.length, battle.mover.remaining) == (False, 500, 0)


def test_b9_spent_movement_allows_no_move_by_distance_but_the_way_back_in_a_region():
    by_distance, in_region = (drill(blue(movement=100), rules=SILENT | rules) for rules in (DISTANCE, {}))
    by_distance.move((600, 500)), in_region.move((600, 500))
    with refused("no movement left"):
        by_distance.move((500, 500))
    in_region.move((410, 500))
    assert in_region.place("a") == (410, 500)


def test_b9_a_region_is_measured_round_walls():
    battle = drill(blue(movement=200), rules=SILENT, solids=[wall(width=600)])
    region = battle.view.region()
    assert region[500 // 16, 320 // 16] and not region[500 // 16, 280 // 16]
    assert not region[500 // 16, 560 // 16]


def test_b9_an_action_makes_the_ground_covered_final():
    battle = drill(blue(movement=300), rules=SILENT)
    battle.move((700, 500))
    battle.attack("b")
    assert (battle.mover.anchor, battle.mover.budget) == ((700, 500), 100)
    battle.move((500, 500))
    assert battle.place("a") == (600, 500)


def test_b9_a_burst_makes_the_ground_covered_final():
    battle = drill()
    battle.move((596, 500))
    battle.move((560, 500))
    assert (battle.mover.anchor, battle.mover.remaining) == ((596, 500), 1000 - 96 - 36)


@pytest.mark.parametrize("heading", range(0, 360, 45))
def test_b9_with_nothing_left_and_the_ground_final_the_mover_cannot_creep(heading):
    battle = drill(blue(movement=100), rules=SILENT)
    battle.move((600, 500))
    battle.attack("b")
    battle.step(heading, ticks=20)
    assert battle.place("a") == (600, 500)


def test_b9_other_costs_shrink_a_region_but_never_displace_the_mover():
    battle = drill(blue(movement=100), rules={"reaction.pinning": "loiter", "reaction.pin_cost": 500})
    battle.move((596, 500))
    assert (battle.place("a"), battle.mover.remaining) == ((596, 500), 0)
