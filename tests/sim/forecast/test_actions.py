"""Forecasts of actions against sums worked by hand, and against real runs."""

import pytest

from bench.accuracy import check
from sim.commands import Attack, Capture, IllegalCommand, Reload, Rescue, Suppress, Throw, UseSkill, Watch
from sim.forecast import forecast
from tests.sim.helpers import BLADE, CERTAIN, POT, SILENT, SURE, TEST, blue, drill, red, wall

EAGER = {"reaction.counts.free": 0, "reaction.counts.engaged": 0}
PLAIN = {"fire.critical_damage": 1, "fire.retaliation_accuracy": 1}
REACTION = 0.8 * 0.6  # the gun's accuracy, in reaction
SHOOT = Attack(target="b")


def onlooker(name="c", at=(900, 1100), **gun):
    return red(name, at, gun={"aim_time": 0, **gun})


def test_the_answer_comes_only_from_a_target_that_survives():
    started = drill(blue(health=10), red(health=10), rules=SILENT | PLAIN)
    risk = forecast(started.view, SHOOT)
    assert risk.victims == {"b": pytest.approx((0.8, 0.8))}
    assert risk.attackers == {"b": pytest.approx((0.2, 0.2 * 0.8 * 10))}
    assert (risk.death, risk.stopped) == pytest.approx((0.2 * 0.8, 0))


def test_a_risk_too_small_for_one_trial_is_still_told():
    gun = {"accuracy": 0.95, "attack_rounds": 3}
    started = drill(blue(health=10, gun=gun), red(health=10), rules=SILENT | PLAIN)
    assert forecast(started.view, SHOOT).death == pytest.approx(0.05**3 * 0.8)


def test_a_second_enemy_fires_in_the_wind_up_or_to_cover():
    hero, target = blue(health=20, gun={"wind_up": TEST, **SURE}), red(health=10, gun=None)
    started = drill(hero, target, onlooker(), rules=EAGER | {"fire.max_chance": 1})
    risk = forecast(started.view, SHOOT)
    assert risk.attackers.keys() == {"c"} and risk.attackers["c"].chance == 1
    assert risk.damage == pytest.approx(10 * REACTION)  # its weapon has not cooled for the covering fire
    quiet = drill(blue(gun={"wind_up": 0}), target, onlooker(), rules=EAGER)
    assert forecast(quiet.view, SHOOT).damage == pytest.approx(10 * REACTION)
    no_cover = drill(blue(gun={"wind_up": 0}), target, onlooker(), rules=EAGER | {"reaction.covering_fire": False})
    assert forecast(no_cover.view, SHOOT).attackers == {}


def test_a_mover_that_falls_in_its_wind_up_kills_nobody():
    started = drill(blue(health=10, gun={"wind_up": TEST}), red(health=10, gun=None), onlooker(), rules=EAGER | PLAIN)
    risk = forecast(started.view, SHOOT)
    assert (risk.death, risk.victims["b"].death) == pytest.approx((REACTION, (1 - REACTION) * 0.8))


def test_a_charge_is_stopped_as_often_as_foreseen():
    def started(seed):
        gun = {"aim_time": 0, "accuracy": 0.4}
        soldiers = blue(gun=None, blade=BLADE), red(at=(500, 900), gun=gun), onlooker(accuracy=0.4)
        return drill(*soldiers, rules=EAGER, seed=seed)

    charge = Attack(target="b", style="charge_in")
    result = check(started(0).view, charge, 300)
    failures = [bool(started(seed).attack("b", style="charge_in").of("failed")) for seed in range(300)]
    assert 0.3 < result.forecast.stopped < 0.9 and result.passes
    assert sum(failures) / len(failures) == pytest.approx(result.forecast.stopped, abs=0.08)


def test_a_blast_is_foreseen_for_everyone_in_it_and_the_thrower():
    pot = POT | {"accuracy": 0.5, "blast": 200, "wind_up": 0, "range": {"effective": 700, "max": 700}}
    soldiers = blue(health=30, pot=pot), red(at=(500, 700), health=30, gun=None), blue("d", (600, 600), health=40)
    risk = forecast(
        drill(*soldiers, rules={"melee.flank_accuracy": 1, "melee.backstab_accuracy": 1}).view, Throw(at=(500, 620))
    )
    assert risk.victims == {"b": pytest.approx((0.5, 0.5), abs=0.02), "d": pytest.approx((0.5, 0), abs=0.02)}
    assert risk.attackers.keys() == {"a"} and risk.death == pytest.approx(0.5)


@pytest.mark.parametrize(("health", "death"), [(31, 0), (30, 1)])
def test_a_skill_that_burns_its_user_too_says_so(health, death):
    skills = {"flare": {"radius": 900, "affects": "all", "wind_up": 0, "effects": [{"damage": 30}]}}
    started = drill(blue(health=health, skills=["flare"]), red(health=30), skills=skills, rules=SILENT)
    risk = forecast(started.view, UseSkill(skill="flare"))
    assert (risk.damage, risk.death, risk.victims) == (
        pytest.approx(30),
        pytest.approx(death),
        {"b": pytest.approx((1, 1))},
    )


def rescuer():
    started = drill(
        blue("d", (540, 500), health=1), onlooker("b", (500, 1100), **SURE), active="d",
        rules=EAGER | CERTAIN, scenario={"sides.blue.rescue": {"time": 2}},
    )  # fmt: skip
    started.wait(TEST)
    started.activate("a")
    return started


def emptied():
    started = drill(blue(gun={"magazine": 1}), red(gun={"aim_time": 0}), rules=EAGER, solids=[wall(33)])
    started.attack("b")
    started.switch_to("a")
    return started


@pytest.mark.parametrize(
    ("start", "command"),
    [
        (emptied, Reload()),
        (rescuer, Rescue()),
        (lambda: drill(onlooker(), rules=EAGER, scenario={"camps": {"well": {"at": (500, 500)}}}), Capture()),
        (lambda: drill(onlooker(), rules=EAGER | {"turn.order_time": 1}), Watch(target="b")),
        (
            lambda: drill(blue(shield=0.9, shield_raised=True), rules=EAGER | {"turn.order_time": 2}),
            Suppress(at=(500, 100)),
        ),
    ],
    ids=["reload", "rescue", "capture", "watch", "turning a shield away"],
)
def test_the_wind_up_of_a_quiet_action_is_foreseen(start, command):
    result = check(start().view, command, 200)
    assert result.passes and result.tests and result.damage > 0


def test_an_action_that_the_rules_forbid_has_no_forecast():
    with pytest.raises(IllegalCommand, match="already full"):
        forecast(drill().view, Reload())
    with pytest.raises(IllegalCommand, match="no thrown weapon"):
        forecast(drill().view, Throw(at=(500, 900)))
