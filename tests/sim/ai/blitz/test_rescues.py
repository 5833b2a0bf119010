"""The computer goes back for its downed (W9)."""

import pytest

from tests.sim.ai.blitz.test_veteran import play_phase, problem, words
from tests.sim.helpers import CERTAIN, SILENT, SURE, blue, red, wall


def after_a_fall(friend=(900, 500), damage=10, phases=3, **keys):
    """`a` fell in phase 2, and the computer has phase 3."""
    soldiers = blue(health=5), blue("c", friend, gun={"damage": damage}), red(gun=SURE)
    rules, scenario = CERTAIN | SILENT, {"sides.blue.rescue": {"phases": phases}}
    posed = problem(*soldiers, rules=rules, scenario=scenario, **keys)
    posed.pass_phases(1, "b")
    posed.attack("a")
    posed.pass_phases(1)
    return play_phase(posed)


@pytest.mark.parametrize(
    ("level", "rescued"), [({}, ["a"]), ({"rescue": 0}, []), ({"method": "search", "nodes": 12}, ["a"])]
)
def test_it_runs_back_for_a_friend_if_its_level_cares(level, rescued):
    assert after_a_fall(level=level)[1].of("rescued").each("unit") == rescued


@pytest.mark.parametrize(("phases", "action"), [(3, "attack"), (1, "rescue")])
def test_a_good_shot_comes_first_unless_this_is_the_last_chance(phases, action):
    assert action in words(after_a_fall((560, 500), 110, phases)[0])


@pytest.mark.parametrize(("width", "rescued"), [(300, 1), (2400, 0)])
def test_it_goes_round_a_wall_if_it_can_and_else_spends_its_points_on_the_enemy(width, rescued):
    _, events = after_a_fall((500, 440), 40, points=3, solids=[wall(30, at=(500, 470), width=width)])
    assert (len(events.of("rescued")), len(events.of("attack"))) == (rescued, 3 - rescued)
