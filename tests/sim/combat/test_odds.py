"""Hit chance, damage and retaliation (B30-B32, B37)."""

import itertools
import math

import pytest

from sim.battle import Battle
from sim.combat.odds import outcome_of
from sim.commands import Attack
from sim.core.tables import ShotOdds
from sim.specs.measures import to_points
from tests.sim.helpers import CERTAIN, SILENT, SURE, TEST, Happenings, blue, drill, red, refused, wall

LOW_WALL = wall(33, (500, 1076))  # leaves 20 of `b`'s 32 points in view


def first_shot(battle, **keys):
    return battle.attack("b", **keys).of("shot", kind="attack")[0]


@pytest.mark.parametrize(
    ("span", "accuracy", "damage"), [(600, 1, 100), (1000, 1, 100), (1250, 0.55, 63), (1500, 0.1, 25)]
)
def test_b30_accuracy_and_damage_fall_in_a_line_past_effective_range(span, accuracy, damage):
    option = drill(blue(gun={"damage": 100}), red(at=(500, 500 + span))).view.attacks()[0]
    assert (option.chance, option.damage) == (pytest.approx(0.8 * accuracy), damage)


@pytest.mark.parametrize("limits", [{"effective": 500, "max": 599}, {"min": 601, "effective": 700}])
def test_b30_a_target_out_of_range_cannot_be_shot(limits):
    with refused("the target is 600 away"):
        drill(blue(gun={"range": limits})).attack("b")


def test_b30_exposure_and_a_shield_multiply_the_chance():
    battle = drill(red(shield=0.5, shield_raised=True), solids=[LOW_WALL])
    assert first_shot(battle)["modifiers"] == {"accuracy": 0.8, "exposure": 20 / 32 * 0.5}


def test_b30_a_reaction_has_its_own_factor():
    assert drill().wait(TEST).of("shot").each("modifiers") == [{"accuracy": 0.8, "reaction": 0.6}]


@pytest.mark.parametrize(("height", "factor"), [(48, 1.075), (96, 1.15), (200, 1.15), (-48, 0.925)])
def test_b30_height_helps_or_hinders_up_to_a_limit(height, factor):
    ground = {"maps.field.plateaus": [{"at": (500, 500), "radius": 30, "height": height, "edge": 560}]}
    assert first_shot(drill(patch=ground))["modifiers"]["height"] == pytest.approx(factor, abs=1e-3)


def test_b30_no_chance_is_above_the_cap():
    assert first_shot(drill(blue(gun=SURE)))["chance"] == 0.95


@pytest.mark.parametrize("aim", ["body", "head"])
@pytest.mark.parametrize("stance", [{}, {"crouched": True}, {"shield_raised": True}], ids=str)
def test_b30_the_odds_shown_are_the_odds_of_ten_thousand_rolls(stance, aim):
    shooter = blue(gun={"damage": 8, "magazine": 100, "attack_rounds": 100})
    target = red(gun=None, health=100_000, shield=0.4, armour="coat", **stance)
    start = drill(shooter, target, solids=[LOW_WALL], items={"coat": {"kind": "armour", "armour": 2}})
    [shown] = [option for option in start.view.attacks() if option.aim == aim]
    plain, shots = start.battle.to_plain(), Happenings()
    for seed in range(100):
        shots += Battle.from_plain(start.battle.content, "drill", seed, plain).apply(shown.command)
    shots = shots.of("shot")
    hits, criticals = shots.of("shot", hit=True), shots.of("shot", critical=True)

    def near(share, trials):
        return pytest.approx(share, abs=4 * math.sqrt(share * (1 - share) / trials) + 1e-9)

    assert (len(shots), set(shots.each("chance"))) == (10_000, {shown.chance})
    assert len(hits) / len(shots) == near(shown.chance, len(shots))
    assert len(criticals) / len(hits) == near(shown.critical_share, len(hits))
    assert set(hits.each("critical", "damage")) <= {(False, shown.damage), (True, shown.critical_damage)}
    assert sum(shots.each("damage")) / 100 == pytest.approx(shown.expected, rel=0.06)


@pytest.mark.parametrize(("rounds", "health"), [(1, 10), (3, 25), (5, 61), (6, 1000)])
def test_b30_a_volleys_outcome_is_that_of_every_way_that_it_can_fall(rounds, health):
    falls = {0: 0.3, 10: 0.7 * 0.75, 25: 0.7 * 0.25}
    ways = [(sum(way), math.prod(map(falls.get, way))) for way in itertools.product(falls, repeat=rounds)]
    expected = sum(min(damage, health) * chance for damage, chance in ways)
    kill_chance = sum(chance for damage, chance in ways if damage >= health)
    odds = ShotOdds(chance=0.7, damage=10, critical_damage=25)
    assert outcome_of(odds, rounds, 0.25, health) == pytest.approx((expected, kill_chance))


def test_b30_the_kill_chance_counts_every_round():
    option = drill(blue(gun={"burst": 3}), red(health=20), rules={"fire.critical_damage": 1}).view.attacks()[0]
    assert option.kill_chance == pytest.approx(0.8**3 + 3 * 0.8**2 * 0.2)


def test_b30_a_guard_is_judged_when_the_attack_is_committed():
    """The target notices the attacker and turns its shield during the long wind-up, too late."""
    battle = drill(
        blue(gun={"wind_up": 10}), red(facing="east", shield=0.9, shield_raised=True), rules={"sight.flank_chance": 0.1}
    )
    shown = battle.view.attacks()[0]
    events = battle.attack("b")
    assert events.readings("b", "spot_test")[-1]["facing"] == 180
    assert events.of("shot", kind="attack").each("chance") == [shown.chance] == [0.95]


def test_b31_hits_land_on_visible_points_and_only_a_head_hit_is_critical():
    shooter = blue(gun=SURE | {"damage": 8, "magazine": 100, "attack_rounds": 100})
    hits = drill(shooter, solids=[LOW_WALL]).attack("b").of("shot", kind="attack", hit=True)
    assert set(hits.each("zone", "critical", "damage")) == {("head", True, 14), ("torso", False, 8), ("arms", False, 8)}


@pytest.mark.parametrize(("armour", "pierce", "damage"), [(4, 0, 6), (4, 3, 9), (4, 9, 10), (15, 0, 0)])
def test_b31_armour_less_pierce_is_taken_off_a_hit(armour, pierce, damage):
    items = {"coat": {"kind": "armour", "armour": armour}}
    shot = first_shot(drill(blue(gun=SURE | {"pierce": pierce}), red(armour="coat"), rules=CERTAIN, items=items))
    assert (shot["hit"], shot["damage"], shot["health"]) == (True, damage, 1000 - damage)


def test_b31_aiming_at_the_head_lowers_the_odds_and_every_hit_is_critical():
    shots = drill(blue(gun={"attack_rounds": 10})).attack("b", aim="head").of("shot", kind="attack")
    assert shots[0]["chance"] == pytest.approx(0.8 * 0.45)
    assert set(shots.each("hit", "critical")) == {(True, True), (False, False)}


def test_b31_a_hidden_head_cannot_be_aimed_at():
    battle = drill(solids=[wall(60, (500, 1076), lift=60)])
    assert [option.aim for option in battle.view.attacks()] == ["body"]
    with refused("the head of b is hidden"):
        battle.attack("b", aim="head")


def test_b31_reactions_and_retaliation_are_never_critical():
    shots = drill(red(gun={"damage": 1, "magazine": 500, "burst": 100})).attack("b").of("shot", unit="b")
    assert set(shots.of("shot", zone="head", hit=True).each("kind", "critical")) == {
        ("reaction", False),
        ("retaliation", False),
    }


def answered(battle, **keys):
    """The weapons of the answer's rounds, after checking that the panel foretold them."""
    shown = next(option for option in battle.view.attacks("b") if option.style == keys.get("style", "shoot")).answer
    shots = battle.attack("b", **keys).of("shot", kind="retaliation")
    assert shots.each("chance") == ([shown.chance] * shown.rounds if shown else [])
    return shots.each("weapon")


def test_b32_a_survivor_retaliates_once_with_a_burst():
    assert answered(drill(red(gun={"burst": 2}), rules=SILENT)) == ["ranged", "ranged"]


@pytest.mark.parametrize(
    "target",
    [
        red(facing="east"),
        red(sight={"range": 500}),
        red(gun={"range": {"effective": 500, "max": 500}}),
        red(gun=None, blade={}),
    ],
    ids=["unaware", "short-sighted", "out of range", "out of reach"],
)
def test_b32_a_target_must_see_and_reach_its_attacker(target):
    assert answered(drill(target, rules=SILENT)) == []


def test_b32_the_fallen_do_not_retaliate():
    events = drill(blue(gun=SURE), red(health=10), red("c", (900, 1100)), rules=CERTAIN | SILENT).attack("b")
    assert (events.of("fall").each("unit"), events.of("shot", kind="retaliation")) == (["b"], [])


@pytest.mark.parametrize(("magazine", "kinds"), [(1, ["reaction"]), (2, ["reaction", "retaliation"])])
def test_b32_retaliation_needs_a_loaded_weapon_but_ignores_cooldown(magazine, kinds):
    assert drill(red(gun={"magazine": magazine})).attack("b").of("shot", unit="b").each("kind") == kinds


@pytest.mark.parametrize(
    ("rule", "answers"),
    [
        ("all", [["ranged"], ["ranged"], ["melee"]]),
        ("ranged_only", [["ranged"], [], ["melee"]]),
        ("none", [[], [], []]),
    ],
)
def test_b32_the_ruleset_says_who_answers_whom(rule, answers):
    def duel(style, **target):
        rules = SILENT | {"fire.retaliation": rule}
        return answered(drill(blue(blade={}), red(at=(500, 600), **target), rules=rules), style=style)

    assert [duel("shoot"), duel("regular"), duel("regular", blade={})] == answers


def test_b32_an_attacker_turns_its_shield_toward_the_answer():
    battle = drill(blue(facing="south", shield=0.5, shield_raised=True), rules=SILENT)
    assert answered(battle) == ["ranged"]
    assert battle.log.of("shot", kind="retaliation").each("chance") == [0.4]


@pytest.mark.parametrize(("covering", "reactions"), [(True, ["c"]), (False, [])])
def test_b32_covering_fire_is_one_more_test_after_the_attack(covering, reactions):
    rules = {"reaction.covering_fire": covering, "turn.actions_draw_fire": False}
    events = drill(red(gun=None), red("c", (700, 1100)), rules=rules).attack("b")
    assert events.of("shot", kind="reaction").each("unit") == reactions
    assert len(events.of("exposure_test")) == covering


@pytest.mark.parametrize(
    ("facing", "angle", "factor", "counters"),
    [(180 + 62, "front", 1, 1), (180 + 63, "flank", 1.2, 0), (180 + 120, "flank", 1.2, 0), (180 + 121, "back", 1.4, 0)],
)
def test_b37_flank_attacks_and_backstabs_are_surer_and_draw_no_counter(facing, angle, factor, counters):
    battle = drill(
        blue(blade={}), red(at=(500, 600), facing=facing, blade={}), rules=SILENT | {"sight.flank_chance": 0}
    )
    events = Happenings(battle.battle.apply(Attack(target="b")))
    assert events.of("attack").each("style", "angle") == [("regular", angle)]
    assert events.of("shot", kind="attack").each("chance") == [pytest.approx(0.5 * factor)]
    assert len(events.of("shot", kind="retaliation")) == counters


@pytest.mark.parametrize("damage", [33.5, 34.5, 34.49])
def test_a_cards_damage_is_that_of_a_hit(damage):
    battle = drill(blue(gun={"damage": 100}, items=["dull"]), items={"dull": {"modifiers": {"damage": damage / 100}}})
    shown = to_points(battle.view.board.profiles[0].ranged.damage)
    assert battle.view.attacks()[0].damage == shown == (35 if damage == 34.5 else 34)
