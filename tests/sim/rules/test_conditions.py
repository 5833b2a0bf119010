"""Traits and statuses (W7, W8)."""

import pytest

from tests.sim.helpers import CERTAIN, SILENT, SURE, TEST, blue, drill, red, wall

SLOW = {"movement": 0.5}


def quirky(when, *others, unit=(), trait=(), **keys):
    """`a` has the trait `quirk`, which halves its movement."""
    traits = {"quirk": {"when": when, "modifiers": SLOW, **dict(trait)}}
    return drill(blue(traits=["quirk"], **dict(unit)), *others, traits=traits, **keys)


def on_a_mound(height):
    ground = {"maps.field.plateaus": [{"at": (500, 500), "radius": 64, "height": height, "edge": 400}]}
    return quirky("high_ground", trait={"distance": 32}, patch=ground)


def shot_once(health):
    battle = quirky("wounded", red(gun=SURE), unit={"health": health}, rules=CERTAIN)
    battle.wait(TEST), battle.pass_phases(2, then="a")
    return battle


# A drill in which the condition just holds, and one in which it just does not.
CONDITIONS = {
    "alone": [lambda x=x: quirky("alone", blue("z", (x, 500))) for x in (757, 756)],
    "beside_friend": [lambda x=x: quirky("beside_friend", blue("z", (x, 500))) for x in (756, 757)],
    "enemy_near": [lambda y=y: quirky("enemy_near", red(at=(500, y))) for y in (756, 757)],
    "crouched": [lambda low=low: quirky("crouched", unit={"crouched": low}) for low in (True, False)],
    "high_ground": [lambda: on_a_mound(32), lambda: on_a_mound(31)],
    "wounded": [lambda: shot_once(20), lambda: shot_once(21)],
}


@pytest.mark.parametrize("condition", CONDITIONS)  # those of B52 are in test_trigger_effects.py
def test_w7_a_trait_applies_exactly_when_its_condition_holds(condition):
    assert [make().mover.allowance for make in CONDITIONS[condition]] == [500, 1000]


def test_w7_an_unknown_enemy_is_not_near():
    assert quirky("enemy_near", red(at=(500, 600)), solids=[wall()]).unit("a").traits == ()


def test_w7_a_traits_chance_is_rolled_once_a_phase():
    battle = quirky("alone", trait={"chance": 0.3}, scenario={"phase_limit": 1000})
    applied = []
    for _ in range(200):
        applied.append(battle.unit("a").traits)
        assert battle.switch_to("a").of("trait") == []
        battle.pass_phases(2, then="a")
    assert applied.count(("quirk",)) / 200 == pytest.approx(0.3, abs=0.1)


def test_w7_traits_hold_during_a_move_and_are_checked_when_it_ends():
    battle = quirky("alone", blue("z", (900, 500)))
    assert battle.move((800, 500)).of("trait") == []
    assert battle.end_activation().of("trait").each("unit", "trait", "on") == [("a", "quirk", False)]


def test_w7_the_target_of_an_attack_is_checked_at_once():
    traits = {"quirk": {"when": "wounded"}}
    battle = drill(blue(gun=SURE), red(health=20, traits=["quirk"]), traits=traits, rules=CERTAIN)
    assert battle.attack("b").of("trait").each("unit", "on") == [("b", True)]


def poisoner(*others, gun=SURE, **status):
    statuses = {"poisoned": {"modifiers": SLOW, **status}}
    return drill(blue(gun=gun | {"inflicts": "poisoned"}), *others, statuses=statuses, rules=CERTAIN | SILENT)


@pytest.mark.parametrize("accuracy", [0, 1])
def test_w8_a_weapon_inflicts_its_status_only_with_a_hit(accuracy):
    battle = poisoner(gun={"accuracy": accuracy})
    battle.attack("b")
    assert battle.unit("b").statuses == ("poisoned",) * accuracy


@pytest.mark.parametrize(("phases", "allowances"), [(1, [1000, 1000]), (2, [500, 1000]), (4, [500, 500])])
def test_w8_a_status_lasts_phases_of_either_side_the_present_one_included(phases, allowances):
    battle = poisoner(phases=phases)
    battle.attack("b"), battle.pass_phases(then="b"), battle.pass_phases(2, then="b")
    assert battle.log.of("activation", unit="b").each("allowance") == allowances


def test_w8_giving_a_status_again_restarts_it_and_does_not_stack():
    battle = poisoner(phases=3)
    battle.attack("b"), battle.pass_phases(2, then="a"), battle.attack("b"), battle.pass_phases(then="b")
    assert battle.mover.allowance == 500


def test_w8_a_status_hurts_at_the_start_of_its_bearers_phases_and_may_end_the_battle():
    battle = poisoner(red(health=24), phases=9, damage=7)
    battle.attack("b")
    hurts = [battle.pass_phases().of("health").each("health") for _ in range(3)]
    assert (hurts, battle.battle.winner) == ([[7], [], [0]], "blue")


def test_w8_a_status_that_shortens_sight_takes_effect_at_once():
    battle = poisoner(modifiers={"sight": 0.1})
    battle.attack("b"), battle.pass_phases()
    assert battle.known("red") == set()
    assert battle.pass_phases().of("sighted", unit="a")


@pytest.mark.parametrize("shield", [None, 0.1])
def test_w8_a_status_that_needs_a_shield_is_not_given_to_one_without(shield):
    battle = poisoner(red(shield=shield), needs_shield=True)
    battle.attack("b")
    assert battle.unit("b").statuses == ("poisoned",) * bool(shield)
