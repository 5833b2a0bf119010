"""Forecasts under Steel against the exact odds of one missile, and against real runs."""

import functools

import pytest

from asharena.packs import load_content
from bench.accuracy import check
from sim.battle import Battle
from sim.commands import Activate, Attack, Defend, Move, Wait
from sim.forecast import danger_of, forecast
from sim.specs.map import Map
from sim.specs.scenario import Scenario

CROSS = Move(to=(1350, 400), gait="walk")
ARCHERS = [("bowman", 800, 800), ("bowman", 1000, 800), ("gestir", 1200, 800)]
SWORD = ("huscarl", 600, 460)


@functools.cache
def built_in():
    return load_content()


def facing(mover, *enemies, ruleset="steel"):
    """The view of a soldier who has been activated at (600, 400), on open ground."""
    reds = [{"id": f"r{n}", "class": kind, "at": at, "facing": "south"} for n, (kind, *at) in enumerate(enemies)]
    sides = {"blue": {"units": [{"id": "a", "class": mover, "at": (600, 400)}]}, "red": {"units": reds}}
    scenario = Scenario.model_validate({"map": "open", "ruleset": ruleset, "sides": sides})
    content = built_in().model_copy(update={"maps": {"open": Map(size=(2000, 1400))}, "scenarios": {"test": scenario}})
    battle = Battle(content, "test")
    battle.apply(Activate(unit="a"))
    return battle.view("blue")


def real_share(view, command, happened, runs=400):
    return sum(any(map(happened, Battle.imagined(view, seed).apply(command))) for seed in range(runs)) / runs


def is_wound(event):
    return event["event"] == "wound" and event["unit"] == "a" and event["level"] > 0


def test_arrows_that_would_kill_a_knight_by_damage_only_dent_its_armour():
    by_damage, result = (
        forecast(facing("knight", *ARCHERS, ruleset="standard"), CROSS),
        check(facing("knight", *ARCHERS), CROSS, 400),
    )
    assert by_damage.death > 0.4 and result.forecast.death < 0.01
    assert result.passes


@pytest.mark.parametrize("mover", ["dimochai", "bowman"])
def test_a_crossing_wounds_fells_and_stops_as_often_as_foreseen(mover):
    view = facing(mover, *ARCHERS)
    result = check(view, CROSS, 400)
    assert result.passes and result.death > 0.03
    assert result.forecast.wound == pytest.approx(real_share(view, CROSS, is_wound), abs=0.05)
    pinned = real_share(view, CROSS, lambda event: event["event"] == "halt")
    assert result.forecast.stopped == pytest.approx(pinned, abs=0.07) and pinned > 0.1


def test_waiting_under_fire_is_foreseen():
    assert check(facing("bowman", *ARCHERS), Wait(seconds=4), 400).passes


def test_a_shot_is_told_as_its_card_tells_it_when_nothing_comes_first():
    view = facing("sharpshooter", ("dimochai", 600, 900))
    option = view.attacks()[0]
    victim = forecast(view, option.command).victims["r0"]
    assert option.rounds == 1
    assert victim == pytest.approx((option.chance * option.wound_chance, option.kill_chance), abs=1e-6)


@pytest.mark.parametrize("command", [Attack(target="r0"), Defend(target="r0"), Move(to=(600, 100)), Wait(seconds=2)])
def test_exchanges_are_fought_out(command):
    view = facing("dimochai", SWORD, *ARCHERS[:1])
    result = check(view, command, 200)
    assert result.passes and result.forecast.exchanges and "r0" in result.forecast.attackers
    assert result.forecast.wound == pytest.approx(real_share(view, command, is_wound, 200), abs=0.11)


def test_the_danger_on_the_ground_is_by_wounds():
    def worst(mover, ruleset):
        view = facing(mover, *ARCHERS, ruleset=ruleset)
        return danger_of(view).damage.max() / view.units["a"].max_health

    assert worst("knight", "steel") < worst("knight", "standard") / 2
    assert worst("bowman", "steel") > 2 * worst("knight", "steel")
