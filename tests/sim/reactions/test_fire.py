"""The queue, who of it fires, and what their bursts do (B25-B27)."""

import pytest

from tests.sim.helpers import CERTAIN, SILENT, SURE, TEST, blue, drill, red

ALL_READY = {"reaction.pairing": False, "reaction.counts.free": 1, "reaction.reasons": []}
BRIEF = ALL_READY | {"reaction.sustained": False}


def line(**gun):
    """Three like watchers, with `b` the nearest and `d` the farthest."""
    return [red(name, (x, 1100), gun=gun) for name, x in (("b", 500), ("c", 600), ("d", 700))]


def shooters(events):
    return [
        "".join(each["unit"] for each in test["watchers"] if each["verdict"] == "fired")
        for test in events.of("exposure_test")
    ]


@pytest.mark.parametrize(
    ("loaded", "rate", "reload", "rating"),
    [(30, 10, 2.5, 0.4333), (10, 2, 4, 2.1667), (3, 2, 4, 5.1667), (1, 2, 4, 21.3333), (1, 0.5, 3, 16), (1, 9, 3, 16)],
)
def test_b25_the_anti_reaction_rating(loaded, rate, reload, rating):
    events = drill(red(gun={"magazine": loaded, "rate": rate, "reload": reload})).wait(TEST)
    assert events.readings().each("anti_reaction") == [pytest.approx(rating, abs=1e-4)]


def test_b25_the_queue_goes_by_role_before_rating():
    watchers = [
        red("b", (1100, 900), gun={"magazine": 30, "rate": 10}),
        red("urgent", (400, 650), gun={"magazine": 10}),
        red("engaged", (560, 600), gun={"magazine": 3}),
        red("watching", (500, 1100), gun={"magazine": 1, "reload": 3}),
        red("suppressing", (700, 1200), gun={"magazine": 1, "reload": 8}),
    ]
    battle = drill(*watchers, rules=ALL_READY | SILENT | {"reaction.pairing": True})
    battle.pass_phases(then="watching"), battle.watch("a"), battle.switch_to("suppressing"), battle.suppress("a")
    battle.pass_phases(then="a")
    assert battle.wait(TEST).of("exposure_test")[0]["queue"] == ["suppressing", "watching", "engaged", "urgent", "b"]


def test_b25_within_a_role_it_goes_by_rating_then_distance_then_id():
    watchers = [
        red("b", (500, 1000), gun={"magazine": 3}),
        red("y", (300, 1100)),
        red("x", (700, 1100)),
        red("z", (600, 1050)),
        red("quick", (1000, 1300), gun={"magazine": 30, "rate": 10}),
    ]
    assert drill(*watchers, rules=ALL_READY).wait(TEST).of("exposure_test")[0]["queue"] == ["quick", "z", "x", "y", "b"]


@pytest.mark.parametrize(("count", "fired"), [(0, ""), (1, "b"), (2, "bc"), (9, "bcd")])
def test_b26_the_first_of_the_queue_fire_at_once(count, fired):
    events = drill(*line(), rules=BRIEF | {"reaction.shooters": count}).wait(TEST)
    assert events.of("shot").each("unit", "tick") == [(name, 48) for name in fired]


@pytest.mark.parametrize(
    ("gun", "fired"), [({"rate": 1}, "b"), ({"rate": 2}, "bc"), ({"rate": 4}, "bcd"), ({"rate": 6.25, "burst": 4}, "b")]
)
def test_b26_trigger_time_takes_shooters_until_their_bursts_fill_the_interval(gun, fired):
    assert shooters(drill(*line(**gun), rules=BRIEF | {"reaction.shooters": "trigger_time"}).wait(TEST)) == [fired]


@pytest.mark.parametrize(
    ("rule", "gun", "rounds"),
    [
        ("weapon", {"burst": 3}, 3),
        ("weapon", {"burst": 3, "magazine": 2}, 2),
        ("exposure", {"burst": 3, "rate": 10}, 6),
        ("exposure", {"burst": 3, "rate": 1}, 1),
    ],
)
def test_b26_a_burst_is_the_weapons_or_what_fits_the_interval(rule, gun, rounds):
    assert len(drill(red(gun=gun), rules={"fire.burst": rule}).wait(TEST).of("shot")) == rounds


@pytest.mark.parametrize(("sustained", "fired"), [(True, ["b", "bc", "bcd"]), (False, ["b", "b", "b"])])
def test_b26_sustained_fire_takes_no_place_so_fire_escalates(sustained, fired):
    events = drill(*line(magazine=30), rules=ALL_READY | {"reaction.sustained": sustained}).wait(3 * TEST)
    assert shooters(events) == fired
    assert events.of("exposure_test")[-1]["queue"] == ["b", "c", "d"]


def test_b26_sustained_fire_needs_no_reason_and_ends_with_a_reload():
    battle = drill(red(at=(500, 690), gun={"magazine": 3, "reload": 0.1}), rules={"reaction.reasons": ["urgency"]})
    battle.wait(TEST)
    assert battle.step("south", ticks=3 * 48).verdicts() == ["fired", "fired", "no_reason"]


def test_b26_sustained_fire_ends_when_a_retaliation_empties_the_weapon():
    rules = {"reaction.reasons": ["urgency"], "reaction.covering_fire": False}
    battle = drill(red(at=(500, 690), gun={"magazine": 2, "reload": 0.1}), rules=rules)
    assert battle.attack("b").of("shot", unit="b").each("kind") == ["reaction", "retaliation"]
    assert battle.step("south", ticks=48).verdicts() == ["no_reason"]


def test_b26_sustained_fire_pauses_while_the_mover_is_covered_and_carries_into_its_next_activation():
    battle = drill(blue(shield=0.6))
    battle.wait(TEST), battle.switch_to("a", shield_raised=True), battle.wait(TEST)
    battle.switch_to("a", shield_raised=False), battle.wait(TEST)
    battle.pass_phases(2, then="a"), battle.wait(TEST)
    expected = [("fired", False), ("covered", True), ("fired", True), ("fired", False)]
    assert battle.log.readings().each("verdict", "sustained") == expected


def test_b26_a_burst_stops_when_the_mover_falls_and_so_does_the_activation():
    battle = drill(blue(health=15), blue("z", (300, 500)), red(gun=SURE | {"burst": 5}), rules=CERTAIN)
    events = battle.move((900, 500))
    assert events.of("shot").each("health", "health_lost") == [(5, 10), (0, 5)]
    assert events.of("fall").each("unit", "by", "position") == [("a", "b", [596, 500, 0])]
    assert battle.mover is None


@pytest.mark.parametrize("movement", ["region", "distance"])
@pytest.mark.parametrize(("pinning", "taken"), [("none", 0), ("per_burst", 16), ("loiter", 48)])
def test_b27_pinning_takes_movement_for_each_burst(pinning, taken, movement):
    battle = drill(red(gun={"burst": 2, "rate": 10}), rules={"reaction.pinning": pinning, "turn.movement": movement})
    battle.move((596, 500)), battle.wait(2 * TEST)
    assert battle.mover.remaining == 1000 - 96 - taken


def suppressed():
    battle = drill(blue(gun={"burst": 5}))
    battle.pass_phases(then="b"), battle.suppress("a"), battle.pass_phases(then="a")
    return battle


def test_b27_suppressing_fire_loses_accuracy():
    assert suppressed().wait(TEST).of("shot").each("chance") == [pytest.approx(0.8 * 0.6 * 0.7)]


def test_b27_a_suppressed_mover_loses_accuracy_and_half_its_rounds_for_the_activation():
    battle = suppressed()
    battle.wait(TEST)
    assert battle.attack("b").of("shot", kind="attack").each("chance") == [pytest.approx(0.8 * 0.7)] * 3
    battle.switch_to("a")
    assert (battle.mover.suppressed, battle.view.attacks()[0].rounds) == (False, 5)


def test_b27_suppression_during_a_wind_up_spoils_the_attack():
    assert suppressed().attack("b").of("shot", kind="attack").each("chance") == [pytest.approx(0.8 * 0.7)] * 3
