"""Forecasts against sums worked by hand, and against real runs of the same command."""

from itertools import islice

import pytest

from bench.accuracy import check
from bench.crossings import actions, crossings
from sim.commands import IllegalCommand, Move, Proceed, Stance, Step, Wait
from sim.forecast import danger_of, forecast, safest_route, sight_from
from tests.sim.helpers import BLADE, TEST, blue, drill, red, wall

EAST = Move(to=(980, 500))  # five tests at a run
HIT = 0.8 * 0.6  # the gun's accuracy, in reaction
EAGER = {"reaction.counts.free": 0, "reaction.counts.engaged": 0}
NO_AIM = {"aim_time": 0}


def agrees_with_real_runs(started, command, runs=300):
    result = check(started.view, command, runs)
    assert result.tests
    assert result.passes, result
    return result.forecast


@pytest.mark.parametrize(("gait", "spacing", "tests"), [("walk", 38.4, 12), ("run", 96, 5), ("sprint", 153.6, 3)])
def test_tests_fall_a_gaits_interval_apart(gait, spacing, tests):
    outlook = forecast(drill().view, Move(to=(980, 500), gait=gait))
    assert [test.position[0] for test in outlook.tests] == pytest.approx(
        [500 + spacing * n for n in range(1, tests + 1)]
    )
    assert (outlook.stop, outlook.path, outlook.beyond) == ("arrived", [(500, 500), (980, 500)], [])


def test_a_watcher_in_plain_view_gives_exact_figures_from_one_trial():
    outlook = forecast(drill(blue(health=25), red(gun=NO_AIM)).view, Wait(seconds=3 * TEST))
    hit = outlook.tests[0].threats[0].hit
    two, three = 3 * hit**2 * (1 - hit), hit**3
    assert hit == pytest.approx(HIT)
    assert outlook.death == pytest.approx(three)
    assert outlook.damage == pytest.approx(10 * 3 * hit * (1 - hit) ** 2 + 20 * two + 25 * three)
    assert outlook.damage_by == {"b": pytest.approx(outlook.damage)}
    assert (outlook.trials, outlook.error) == (1, 0)


def test_the_chance_of_being_hit_at_all_counts_every_round():
    assert forecast(drill(red(gun=NO_AIM)).view, Wait(seconds=3 * TEST)).hit == pytest.approx(1 - (1 - HIT) ** 3)


@pytest.mark.parametrize("crouched", [False, True])
def test_a_change_of_stance_is_foreseen_in_the_more_exposed_one(crouched):
    started = drill(blue(crouched=crouched), red(gun=NO_AIM), solids=[wall(33)], rules=EAGER)
    view, change = started.view, Stance(crouched=not crouched)
    outlook = forecast(view, change)
    (shot,) = started.stance(crouched=not crouched).of("shot")
    assert outlook.hit == pytest.approx(shot["chance"]) == pytest.approx(HIT * 20 / 32)
    assert view.units["a"].crouched == crouched and not forecast(view, Stance(crouched=crouched)).tests


def test_a_later_test_is_reached_only_by_the_living():
    outlook = forecast(drill(blue(health=10), red(gun=NO_AIM)).view, Wait(seconds=3 * TEST))
    assert [test.reached for test in outlook.tests] == pytest.approx([1, 1 - HIT, (1 - HIT) ** 2])
    assert [test.fire for test in outlook.tests] == pytest.approx([1, 1, 1])


def test_a_watcher_on_the_flank_fires_as_often_as_it_notices():
    started = drill(red(facing="east", gun=NO_AIM), rules=EAGER)
    assert started.log.readings(test="spot_test").each("spotted") == [False]
    threat = forecast(started.view, Wait(seconds=TEST)).tests[0].threats[0]
    assert threat.fire == pytest.approx(1 - 0.75 ** (TEST / 0.3), abs=0.03)  # a quarter for each 0.3 s
    assert (threat.verdict, threat.detail) == ("unspotted", "flank")


def test_those_who_hold_their_fire_say_why():
    watchers = red(gun={"magazine": 1, **NO_AIM}), red("c", (900, 1100), "north")
    first, second = forecast(drill(*watchers).view, Wait(seconds=2 * TEST)).tests
    assert [(each.unit, each.fire, each.verdict) for each in first.threats] == [
        ("b", 1, "fired"),
        ("c", 0, "unspotted"),
    ]
    assert [(each.verdict, each.detail) for each in second.threats] == [("reloading", "empty"), ("unspotted", "behind")]


def test_a_move_too_long_shows_where_movement_ends():
    outlook = forecast(drill(blue(movement=300), rules={"turn.movement": "distance"}).view, EAST)
    assert (outlook.stop, outlook.reaches, outlook.beyond, len(outlook.tests)) == ("spent", (800, 500), [(980, 500)], 3)


def test_pinning_stops_the_mover_where_it_really_does():
    rules = {**EAGER, "turn.movement": "distance", "reaction.pinning": "per_burst", "reaction.pin_cost": 50}
    started = drill(blue(movement=480), red(gun=NO_AIM), rules=rules)
    outlook = agrees_with_real_runs(started, EAST)
    started.move(EAST.to)
    assert (outlook.stopped, outlook.reaches) == (pytest.approx(1), EAST.to)
    assert outlook.stops_at == started.place("a") == (830, 500)
    assert [test.reached for test in outlook.tests] == pytest.approx([1, 1, 1, 0, 0])


@pytest.mark.parametrize("to", [(500, 500), (300, 500)])
def test_a_burst_makes_the_ground_covered_final(to):
    started = drill(blue(movement=400), red(gun={"magazine": 1, "reload": 60, "aim_time": 1.5}), rules=EAGER)
    move = Move(to=to, via=((800, 500),))
    outlook = agrees_with_real_runs(started, move)
    started.move(to, via=move.via)
    assert outlook.stop == "arrived"
    assert (outlook.stops_at or to) == pytest.approx(started.unit("a").position[:2], abs=20)
    assert outlook.stopped == pytest.approx(1)


def test_after_a_burst_the_shortest_path_round_a_wall_is_what_counts():
    shooter = red(gun={"magazine": 1, "reload": 60, **NO_AIM})
    started = drill(blue(movement=600), shooter, solids=[wall(at=(600, 450), width=100)], rules=EAGER)
    move = Move(to=(600, 20), via=((900, 500), (600, 400)))
    outlook = agrees_with_real_runs(started, move, runs=20)
    started.move(move.to, via=move.via)
    assert started.unit("a").position[1] < 100
    assert (outlook.stops_at or outlook.reaches) == pytest.approx(started.unit("a").position[:2], abs=6)


def test_a_test_beyond_the_rehearsed_end_is_foreseen_when_a_burst_refunds_a_detour():
    outlooks = []
    for east, movement in ((700, 380), (700, 382), (560, 370), (560, 372)):
        body = blue("d", (east, 500), radius=24)  # walked round, but not paid for
        started = drill(blue(movement=movement, radius=24), body, red(gun=NO_AIM), rules=EAGER)
        outlooks.append(outlook := forecast(started.view, Move(to=(1400, 500))))
        real = started.move((1400, 500)).of("exposure_test").each("tick")
        assert [test.tick for test in outlook.tests if test.reached] == real
    assert any(outlook.tests[-1].position[0] > outlook.reaches[0] for outlook in outlooks)


def test_a_blow_at_a_leaving_mover_ends_the_move_when_it_hits():
    holder = red(at=(500, 600), gun=None, blade=BLADE)
    started = drill(holder, red("c", (900, 1100), gun=NO_AIM), rules=EAGER)
    outlook = agrees_with_real_runs(started, Move(to=(500, 100)))
    (blow,) = outlook.blows
    assert blow.position[1] == pytest.approx(600 - 128 - 8, abs=2)
    assert 0 < outlook.stopped == pytest.approx(blow.threats[0].hit)
    assert outlook.tests[-1].reached == pytest.approx(1 - outlook.stopped)


@pytest.mark.parametrize("trigger", ["loiter", "pin", "grid"])
def test_a_held_heading_slides_along_a_wall_until_stamina_fails(trigger):
    started = drill(blue(health=40, stamina=1), solids=[wall(33, width=900)], rules={"sight.trigger": trigger})
    outlook = agrees_with_real_runs(started, Step(heading=60, ticks=200, gait="sprint"))
    assert outlook.reaches[0] > 700
    assert max(y for _, y in outlook.path) < 520


def test_aim_and_progress_toward_the_next_test_carry_over():
    started = drill(red(gun={"aim_time": 1}))
    started.move(EAST.to, ticks=70)
    outlook = agrees_with_real_runs(started, Proceed())
    assert (outlook.tests[0].tick, outlook.tests[0].fire) == (96, 1)


def test_a_move_to_where_the_mover_stands_is_safe():
    outlook = forecast(drill().view, Move(to=(500, 500)))
    assert (outlook.stop, outlook.damage, outlook.tests, outlook.path) == ("arrived", 0, [], [(500, 500)])


@pytest.mark.parametrize(
    ("side", "command", "words"),
    [("red", EAST, "no unit is active"), ("blue", Proceed(), "no move"), ("blue", Move(to=(0, 0)), "nobody can stand")],
)
def test_what_cannot_be_done_cannot_be_forecast(side, command, words):
    with pytest.raises(IllegalCommand, match=words):
        forecast(drill().battle.view(side), command)


def everything_foreseen(view):
    outlook = forecast(view, EAST)
    figures = outlook.damage, outlook.death, outlook.path, outlook.tests
    return figures, danger_of(view).damage.tobytes(), sight_from(view, EAST.to), safest_route(view, EAST)


def test_an_unseen_enemy_changes_nothing_wherever_it_is():
    def foreseen(at):
        started = drill(blue(movement=520), red("c", at, "north"), solids=[wall(at=(500, 400), width=400)])
        assert started.known() == {"b"}
        return everything_foreseen(started.view), started.move(EAST.to).of("shot", unit="c")

    (near, shots), (far, _) = foreseen((700, 200)), foreseen((480, 100))
    assert shots
    assert near == far


def test_foreseeing_changes_neither_the_battle_nor_the_view():
    started, untouched = (drill(blue(movement=520), solids=[wall(33)]) for _ in range(2))
    view = started.view
    believed = (
        view.board.state.units.tobytes(),
        view.board.state.pairs.tobytes(),
        view.board.state.activations.tobytes(),
    )
    assert everything_foreseen(view) == everything_foreseen(view)
    assert believed == (
        view.board.state.units.tobytes(),
        view.board.state.pairs.tobytes(),
        view.board.state.activations.tobytes(),
    )
    assert started.move(EAST.to) == untouched.move(EAST.to)


@pytest.mark.parametrize("cases", [crossings, actions])
def test_forecasts_on_the_built_in_maps_agree_with_real_runs(cases):
    results = [check(view, command, 120) for _, view, command in islice(cases(seed=1), 12)]
    assert [result for result in results if not result.passes] == []
    assert sum(result.damage > 0 for result in results) >= 6
