"""The computer uses grass and darkness when they pay, and not otherwise (B44, B45)."""

import math

import pytest

from tests.sim.ai.blitz.test_veteran import play_phase, problem
from tests.sim.helpers import blue, red

MEADOW = {"maps.field.grass": [{"at": (512, 640), "size": (1024, 640)}]}
GOAL = {"zones.far": {"at": (500, 2800)}, "sides.blue.objectives": [{"kind": "reach", "zone": "far"}]}
PRONE = {"turn.prone": True}
NIGHT = {"lights": {"night": {"modifiers": [{"sight": 0.25}]}}}


def crossing(damage, rules=PRONE):
    """An unarmed soldier at the edge of the grass, under the eye of a gunner whom a comrade has in view."""
    gunner = red(at=(500, 1300), gun={"damage": damage}, movement=0)
    lookout = blue("c", (2400, 1300), "west", gun=None, movement=0)
    posed = problem(blue(at=(500, 400), gun=None), lookout, gunner, patch=MEADOW, scenario=GOAL, rules=rules)
    return play_phase(posed)[1]


def test_it_crawls_through_grass_past_a_deadly_watcher_and_is_not_fired_on_while_it_does():
    events = crossing(damage=60)
    assert set(events.of("move").each("gait")) == {"crawl"}
    assert events.of("move")[-1]["to"][1] > 600
    assert not [shot for shot in events.of("shot") if shot["seq"] > events.of("move")[0]["seq"]]


@pytest.mark.parametrize(("damage", "rules"), [(1, PRONE), (60, {})])
def test_it_stays_on_its_feet_before_a_harmless_watcher_or_if_it_must(damage, rules):
    assert not any(event.get("prone") for event in crossing(damage, rules).of("stance"))


@pytest.mark.parametrize("suits", [False, True])
def test_it_gets_up_to_shoot_only_if_its_weapon_needs_that(suits):
    archer = blue(prone=True, movement=0, gun={"prone": suits})
    _, events = play_phase(problem(archer, red(gun=None), rules=PRONE))
    before = [event for event in events if event["seq"] < events.of("attack")[0]["seq"]]
    assert any(event["event"] == "stance" for event in before) != suits


@pytest.mark.parametrize("dark", [False, True])
def test_it_goes_round_a_lamp_only_in_the_dark(dark):
    lamp = {"maps.field.lamps": [{"at": (500, 950), "radius": 200}]}
    scenario = GOAL | ({"light": "night"} if dark else {})
    posed = problem(blue(gun=None), red(at=(3000, 3000)), patch=lamp, scenario=scenario, **NIGHT)
    places = [event["to"][:2] for event in play_phase(posed)[1].of("move")]
    assert places[-1][1] > 1150
    assert (min(math.dist(place, (500, 950)) for place in places) > 170) == dark
