"""The safest route, against the shortest and against trying every route on a lattice."""

import math
import random
from itertools import islice, pairwise, permutations, product

import pytest

from bench.crossings import crossings
from sim.commands import IllegalCommand, Move
from sim.forecast import QUICK, forecast, safest_route
from tests.sim.helpers import blue, drill, red, wall

START, GOAL, MOVEMENT = (100, 250), (540, 250), 620
LATTICE = list(product(range(48, 640, 64), range(32, 500, 64)))


def small_yard(seed):
    """A crossing among a few walls, under two watchers to the north."""
    luck = random.Random(seed)
    while True:
        walls = [
            wall(luck.choice((34, 45, 120)), (luck.uniform(170, 470), luck.uniform(120, 480)), luck.uniform(60, 170))
            for _ in range(4)
        ]
        watchers = [red(name, (luck.uniform(50, 590), 700 + 50 * index)) for index, name in enumerate("bc")]
        rules = luck.choice(
            ({}, {"reaction.counts.free": 0, "reaction.counts.engaged": 0, "turn.movement": "distance"})
        )
        size = {"maps.field.size": (640, 800)}
        view = drill(
            blue(at=START, health=100, movement=MOVEMENT), *watchers, solids=walls, rules=rules, patch=size
        ).view
        if forecast(view, Move(to=GOAL)).damage > 0:
            return view


def length(points):
    return sum(math.dist(*leg) for leg in pairwise(points))


def least_damage_of_all(view):
    """Every route through at most two points of the lattice that arrives on the movement there is."""
    scored = []
    for via in [(), *permutations(LATTICE, 1), *permutations(LATTICE, 2)]:
        if length([START, *via, GOAL]) <= MOVEMENT:
            try:
                outlook = forecast(view, Move(to=GOAL, via=via), QUICK)
            except IllegalCommand:
                continue
            if outlook.stop == "arrived" and not outlook.stopped and length(outlook.path) <= MOVEMENT:
                scored.append((outlook.damage, via))
    return min(forecast(view, Move(to=GOAL, via=via)).damage for _, via in sorted(scored)[:10])


@pytest.mark.parametrize("seed", [1, 2, 5, 18])
def test_on_a_small_map_it_is_within_a_tenth_of_an_exhaustive_search(seed):
    view = small_yard(seed)
    outlook = forecast(view, safest_route(view, Move(to=GOAL)))
    assert outlook.damage <= 1.1 * least_damage_of_all(view)
    assert (outlook.reaches, outlook.stopped) == (GOAL, 0)


def test_it_goes_round_behind_a_wall_and_is_really_not_shot():
    started = drill(blue(at=(200, 700)), red(gun={"aim_time": 1}), solids=[wall(at=(500, 620), width=500)])
    direct = Move(to=(800, 700), gait="run")
    safest = safest_route(started.view, direct)
    assert forecast(started.view, direct).damage > 10
    assert not started.move(safest.to, via=safest.via).of("shot")
    assert started.place("a") == direct.to


def test_a_destination_out_of_reach_keeps_the_shortest_way():
    assert safest_route(drill().view, Move(to=(2000, 500), via=((900, 300),))) == Move(to=(2000, 500))


def test_on_the_built_in_maps_it_is_never_worse_than_the_shortest():
    gains = []
    for _, view, move in islice(crossings(seed=2), 5):
        shortest, safest = forecast(view, move.model_copy(update={"via": ()})), forecast(view, safest_route(view, move))
        assert safest.reaches == shortest.reaches
        gains.append(shortest.damage - safest.damage)
    assert min(gains) >= 0
    assert max(gains) > 1
