"""Team attacks, evasion and traps under Steel (B49-B51)."""

import pytest

from sim.commands import Attack, Move
from sim.forecast import forecast
from tests.sim.combat_models.steel.field import PURE, QUIET, STURDY, a, b, drill
from tests.sim.helpers import CERTAIN, SURE

TOGETHER = QUIET | CERTAIN | {"fire.support.shooters": 1, "fire.support.accuracy": 1}


def archer(**gun):
    return a((600, 450), name="x", gun=SURE | gun)


def test_a_friend_shoots_before_the_exchange_opens():
    battle = drill(archer(), b(steel=STURDY), rules=TOGETHER | PURE)
    assert [each.unit for each in battle.view.attacks("b")[0].support] == ["x"]
    events = battle.attack("b")
    assert [event["event"] for event in events if event["event"] in ("attack", "shot", "exchange")] == [
        "attack",
        "shot",
        "exchange",
    ]
    assert battle.view.awaits_answer


def test_a_target_that_a_friend_fells_fights_no_exchange():
    battle = drill(archer(burst=100, magazine=100), b(), b((100, 3000), name="c"), rules=TOGETHER | PURE)
    events = battle.attack("b")
    assert (events.of("fall").each("unit"), events.of("exchange")) == (["b"], [])
    assert battle.end_activation()


def test_friends_add_to_the_chance_to_fell_and_evasion_takes_from_it():
    def chances(rules):
        battle = drill(a(gun=SURE), archer(), b((500, 1100), evasion=1), rules=TOGETHER | rules)
        shown = battle.view.attacks("b")
        shown = next(each for each in shown if (each.style, each.aim) == ("shoot", "body"))
        return shown.expected, forecast(battle.view, Attack(target="b")).victims["b"].death

    alone, together, evaded = map(chances, ({"fire.support.shooters": 0}, {}, {"fire.evasion": True}))
    assert all(alone[kind] < together[kind] > evaded[kind] for kind in (0, 1))


def test_a_trap_wounds_as_the_forecast_says():
    traps = [{"at": (800, 500), "side": "red", "effects": [{"damage": 30}]}]
    battle = drill(b((2900, 2900)), scenario={"traps": traps}, rules={"sight.trap_range": 400})
    battle.step("east", ticks=1, gait="walk")
    risk = forecast(battle.view, Move(to=(800, 500), through=True))
    events = battle.move((800, 500), through=True)
    assert events.of("wound").each("unit") == ["a"]
    assert (risk.stop, risk.wound) == ("trap", pytest.approx(1))
