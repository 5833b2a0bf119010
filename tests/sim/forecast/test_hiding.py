"""Forecasts in grass and in the dark (B44, B45)."""

import pytest

from sim.commands import Move, Stance
from sim.forecast import Sightlines, forecast, sight_from
from tests.sim.forecast.test_danger import danger_at
from tests.sim.forecast.test_foresight import agrees_with_real_runs
from tests.sim.helpers import blue, drill, red

PRONE = {"turn.prone": True}
MEADOW = {"maps.field.grass": [{"at": (416, 512), "size": (448, 448)}]}  # its eastern edge is at 640
LOOKOUT = blue("c", (500, 1400), "south")
NIGHT = {"lights": {"night": {"modifiers": [{"sight": 0.25}]}}, "scenario": {"light": "night"}}
LAMP = {"maps.field.lamps": [{"at": (800, 500), "radius": 150}]}


def test_a_crawl_out_of_the_grass_is_foreseen_as_it_goes():
    started = drill(blue(at=(600, 500), prone=True), LOOKOUT, rules=PRONE | {"reaction.pairing": False}, patch=MEADOW)
    outlook = agrees_with_real_runs(started, Move(to=(780, 500)), runs=120)
    assert (outlook.gait, len(outlook.tests)) == ("crawl", 9)
    assert [bool(test.threats[0].fire) for test in (outlook.tests[0], outlook.tests[-1])] == [False, True]


def test_getting_up_is_foreseen_upright():
    started = drill(blue(prone=True), LOOKOUT, rules=PRONE, patch=MEADOW)
    assert forecast(started.view, Stance(prone=False)).tests[0].threats[0].fire > 0.8


def test_a_run_through_lamplight_is_foreseen_as_it_goes():
    started = drill(LOOKOUT, patch=LAMP, rules={"reaction.pairing": False}, **NIGHT)
    tests = agrees_with_real_runs(started, Move(to=(1150, 500)), runs=120).tests
    assert [test.threats[0].detail == "dark" for test in tests] == [True, False, False, False, True, True]


def test_danger_in_the_dark_is_near_a_watcher_or_under_a_lamp_until_the_mover_fires():
    started, sightlines = drill(LOOKOUT, patch=LAMP, **NIGHT), Sightlines()

    def dangers():
        return [danger_at(started.view, *place, sightlines) > 0 for place in ((500, 700), (800, 500), (300, 400))]

    assert dangers() == [True, True, False]
    started.attack("b")
    assert dangers() == [True, True, True]


def test_kept_sightlines_follow_lying_down():
    started, sightlines = drill(blue(crouched=True), LOOKOUT, red(), patch=MEADOW, rules=PRONE), Sightlines()
    assert danger_at(started.view, 500, 720, sightlines) > 0
    started.stance(prone=True)
    assert danger_at(started.view, 500, 500, sightlines) == 0 < danger_at(started.view, 500, 900, sightlines)


def test_the_view_from_a_spot_is_that_of_each_stance_and_of_the_light():
    view = drill(LOOKOUT, patch=MEADOW, rules=PRONE).view
    standing, prone = (sight_from(view, (500, 500), prone=prone)[0] for prone in (False, True))
    assert (standing.exposure, prone.exposure, prone.seen) == (pytest.approx(0.5, abs=0.15), 0, 0)
    view = drill(LOOKOUT, patch=LAMP, **NIGHT).view
    assert [sight_from(view, spot)[0].detail for spot in ((500, 500), (800, 500))] == ["dark", None]
