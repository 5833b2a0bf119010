"""Reach, zones of control and the eight melee attacks (B33-B36)."""

from typing import get_args

import pytest

from sim.commands import MeleeStyle
from tests.sim.helpers import CERTAIN, SILENT, SURE, TEST, blue, drill, red, refused, wall

DAGGER = {"reach": {"min": 32, "close": 48, "max": 64}}
SWORD = {"reach": {"min": 48, "close": 80, "max": 128}}
SHORT_SPEAR = {"reach": {"min": 80, "close": 96, "max": 112}}
PIKE = {"reach": {"min": 96, "close": 128, "max": 192}}
HARMLESS = {"accuracy": 0}


def duel(span, mine=SWORD, theirs=SWORD, *others, rules=SILENT, attacker=None, **keys):
    """`b` stands `span` north of `a`. Neither has a gun, unless `attacker` says so."""
    pair = blue(blade=mine, **{"gun": None} | (attacker or {})), red(at=(500, 500 + span), gun=None, blade=theirs)
    return drill(*pair, *others, rules=rules, **keys)


def span_of(battle):
    return pytest.approx(battle.unit("b").position[1] - battle.unit("a").position[1], abs=0.011)


def styles(battle):
    return {option.style for option in battle.view.attacks("b")}


def test_b33_a_zone_of_control_is_half_a_step_wider_than_the_reach():
    battle = duel(600, None, PIKE)
    assert (battle.unit("a").zone, battle.unit("b").zone) == (0, 208)


@pytest.mark.parametrize(("span", "strikes"), [(47, False), (48, True), (128, True), (129, False)])
def test_b33_a_blow_lands_between_min_and_max(span, strikes):
    assert ("regular" in styles(duel(span, SWORD, None))) == strikes


def test_b33_a_mover_that_is_locked_on_cannot_step_nearer_than_min():
    battle = duel(300, PIKE)
    battle.lock_on("b"), battle.step("north", ticks=200)
    assert span_of(battle) == 96


@pytest.mark.parametrize("command", [("step", "north", {"ticks": 200}), ("move", (500, 740), {})])
def test_b34_an_enemy_zone_is_a_wall(command):
    battle, (word, first, keys) = duel(300), command
    assert getattr(battle, word)(first, **keys).of("halt").each("reason") == ["zone"]
    assert span_of(battle) == 144


def test_b34_a_mover_slides_along_a_zone_and_a_route_goes_round_it():
    for word, first, keys in (("step", 10, {"ticks": 300}), ("move", (500, 1100), {})):
        battle = duel(300)
        events = getattr(battle, word)(first, **keys)
        assert min(events.readings().each("distance")) >= 144 - 0.011
        assert battle.unit("a").position[1] > 900


@pytest.mark.parametrize("way", ["lock_on", "attack", "through"])
def test_b34_locking_on_attacking_or_running_through_opens_a_zone(way):
    battle = duel(300, attacker={"gun": {}})
    if way != "through":
        getattr(battle, way)("b")
    battle.move((500, 700), through=way == "through")
    assert span_of(battle) == 100


def test_b34_a_zone_does_not_reach_through_a_wall():
    battle = drill(red(at=(500, 800), blade={}), solids=[wall(at=(500, 760))])
    assert battle.step("north", ticks=100).of("halt") == []
    assert battle.wait(3).of("shot") == []


@pytest.mark.parametrize("trigger", ["loiter", "pin", "grid"])
def test_b34_inside_a_zone_its_holder_strikes_by_time_range_aside(trigger):
    battle = duel(140, rules={"sight.trigger": trigger})
    events = battle.wait(2 * TEST)
    assert set(events.readings().each("role", "needed", "weapon")) == {("suppressing", 0, "melee")}
    assert events.of("shot").each("tick", "chance") == [(48, 0.3), (96, 0.3)]
    assert not battle.mover.suppressed


@pytest.mark.parametrize("target", ["b", "c"])
def test_b34_the_holder_being_attacked_goes_first(target):
    battle = duel(100, SWORD, SWORD, red("c", (620, 500), "west", gun=None, blade={"rate": 1}))
    assert battle.attack(target).of("exposure_test")[0]["queue"][0] == target


def opportunity_attacks(events):
    return events.of("shot", opportunity=True)


def test_b35_leaving_past_max_and_eight_draws_one_opportunity_attack():
    battle = duel(100, SWORD, HARMLESS)
    assert opportunity_attacks(battle.move((500, 464))) == []
    assert opportunity_attacks(battle.move((500, 300))).each("kind", "weapon") == [("reaction", "melee")]
    assert battle.place("a") == (500, 300)


@pytest.mark.parametrize(("start", "run"), [((500, 464), 0), ((500, 528), 64), ((432, 650), 128)])
def test_b35_it_is_surer_and_harder_after_a_straight_run_in_the_zone(start, run):
    rules = SILENT | CERTAIN
    battle = drill(blue(at=start), red(at=(500, 600), blade=SURE, sight={"fov": 360}), rules=rules)
    [shot] = opportunity_attacks(battle.step("south" if start[0] == 500 else "east", ticks=150))
    assert shot["modifiers"].get("opportunity", 1) == pytest.approx(1 + 0.5 * run / 128)
    assert shot["damage"] == 20 + 10 * run / 128


def test_b35_turning_ends_the_straight_run():
    battle = duel(72, SWORD, HARMLESS)
    battle.step("south", ticks=32), battle.step("north")
    assert opportunity_attacks(battle.step("south", ticks=9))[0]["modifiers"]["opportunity"] == 1 + 0.5 * 2 / 128


@pytest.mark.parametrize("movement", ["region", "distance"])
def test_b35_a_hit_pins_the_mover_at_the_edge_and_ends_its_movement(movement):
    battle = duel(100, SWORD, SURE, rules=SILENT | CERTAIN | {"turn.movement": movement})
    assert battle.move((500, 300)).of("halt").each("reason") == ["pinned"]
    assert battle.step("south", ticks=10).of("shot") == []
    assert (span_of(battle), battle.mover.remaining) == (136, 0)


def test_b35_a_holder_that_has_not_spotted_the_mover_lets_it_go():
    assert drill(red(at=(500, 600), facing="north", blade={})).move((500, 300)).of("shot") == []


# The attack, the distance and weapons; then the distance after it, the movement spent, the counter, and who is engaged.
ATTACKS = [
    ("regular", 100, SWORD, SWORD, 100, 0, True, "ab"),
    ("reach", 160, PIKE, SWORD, 160, 0, False, "b"),
    ("spring", 140, SWORD, SWORD, 140, 24, True, "ab"),
    ("charge_in", 400, SWORD, SWORD, 128, 272, True, "ab"),
    ("close_in", 200, DAGGER, PIKE, 32, 168, False, "ab"),
    ("close_in", 140, SHORT_SPEAR, SWORD, 96, 44, True, "ab"),
    ("back_off", 60, PIKE, SWORD, 96, 36, True, "ab"),
    ("back_pedal", 80, SWORD, SWORD, 128, 48, True, "ab"),
    ("back_pedal", 100, PIKE, SWORD | HARMLESS, 192, 92, False, "b"),
    ("shove", 40, SWORD, SWORD, 104, 0, False, "ab"),
]


@pytest.mark.parametrize(("style", "span", "mine", "theirs", "after", "spent", "counter", "engaged"), ATTACKS)
def test_b36_each_attack_moves_costs_is_countered_and_engages_as_listed(
    style, span, mine, theirs, after, spent, counter, engaged
):
    battle = duel(span, mine, theirs)
    shown = next(option for option in battle.view.attacks() if (option.style, option.aim) == (style, "body"))
    events = battle.attack("b", style=style)
    assert events.of("attack").each("style") == [style]
    assert span_of(battle) == after
    assert 1000 - battle.mover.remaining == shown.movement == pytest.approx(spent)
    assert events.of("shot", kind="attack").each("chance") == ([] if style == "shove" else [shown.chance])
    assert events.of("shot", kind="retaliation").each("chance") == [0.5 * 0.6] * counter
    assert bool(shown.answer) == counter
    assert "".join(unit for unit in "ab" if battle.unit(unit).engaged) == engaged


def test_b36_the_table_covers_every_attack():
    assert {attack[0] for attack in ATTACKS} == set(get_args(MeleeStyle))


@pytest.mark.parametrize(
    ("span", "mine", "theirs", "fitting"),
    [
        (40, SWORD, SWORD, {"back_off", "shove"}),
        (48, SWORD, SWORD, {"regular", "back_pedal"}),
        (128, SWORD, SWORD, {"regular"}),
        (144, SWORD, SWORD, {"spring", "charge_in"}),
        (160, SWORD, SWORD, {"charge_in"}),
        (160, SWORD, PIKE, {"spring", "charge_in", "close_in"}),
        (161, SWORD, PIKE, {"charge_in", "close_in"}),
        (64, SWORD, PIKE, {"reach", "close_in", "back_pedal"}),
        (60, None, SWORD, {"shove"}),
        (80, None, SWORD, set()),
    ],
)
def test_b36_targeting_lists_the_attacks_that_fit_the_distance(span, mine, theirs, fitting):
    battle = duel(span, mine, theirs)
    assert styles(battle) == fitting
    for style in set(get_args(MeleeStyle)) - fitting:
        with refused(f"`{style}` does not fit"):
            battle.attack("b", style=style)


@pytest.mark.parametrize(("style", "span", "mine"), [("charge_in", 400, SWORD), ("close_in", 200, DAGGER)])
def test_b36_a_charge_or_closing_in_fails_if_hit_on_the_way(style, span, mine):
    battle = duel(
        span,
        mine,
        PIKE | HARMLESS,
        red("c", (800, 1100), gun=SURE),
        rules=CERTAIN | {"reaction.shooters": 2, "reaction.reasons": []},
    )
    events = battle.attack("b", style=style)
    assert events.of("failed").each("action", "reason") == [(style, "hit on the way")]
    assert (events.of("attack"), battle.place("a"), battle.mover.acted) == ([], (500, 596), True)


def test_b36_a_charge_goes_on_through_fire_that_misses():
    events = duel(400, SWORD, HARMLESS, red("c", (800, 1100), gun=HARMLESS), rules={}).attack("b")
    assert events.of("shot", unit="c") and events.of("attack", style="charge_in")


@pytest.mark.parametrize(("style", "span", "needs"), [("charge_in", 400, 272), ("spring", 140, 24)])
def test_b36_an_attack_needs_its_movement(style, span, needs):
    assert style in styles(duel(span, attacker={"movement": needs}))
    with refused(f"needs {needs} movement"):
        duel(span, attacker={"movement": needs - 1}).attack("b", style=style)


@pytest.mark.parametrize(("style", "span"), [("back_off", 60), ("back_pedal", 100)])
def test_b36_backing_away_needs_room_and_may_draw_an_opportunity_attack(style, span):
    for blocked in (duel(span, PIKE, solids=[wall(at=(500, 470))]), duel(span, PIKE, SWORD, blue("z", (500, 460)))):
        with refused("no room"):
            blocked.attack("b", style=style)
    events = duel(span, PIKE, SURE | (DAGGER if span == 60 else SWORD), rules=SILENT | CERTAIN).attack("b", style=style)
    assert opportunity_attacks(events).each("hit") == [True]
    assert (events.of("failed").each("action"), events.of("attack")) == ([style], [])


@pytest.mark.parametrize(("behind", "span"), [({}, 124), ({"solids": [wall(at=(500, 600))]}, 80)])
def test_b36_a_shove_needs_no_melee_weapon_and_pushes_as_far_as_there_is_room(behind, span):
    battle = duel(60, None, attacker={"gun": {}}, **behind)
    assert battle.attack("b", style="shove").of("health").each("unit", "change") == [("b", -5)]
    assert span_of(battle) == span


def test_b36_an_engaged_unit_cannot_shoot_until_it_is_out_of_the_zone():
    battle = drill(blue(blade=HARMLESS), red(at=(500, 600)), rules=SILENT)
    battle.attack("b"), battle.pass_phases(then="b")
    for word, keys in (("attack", {"style": "shoot"}), ("watch", {})):
        with refused("engaged in melee"):
            getattr(battle, word)("a", **keys)
    battle.move((500, 642))
    assert battle.unit("b").engaged
    battle.move((500, 644))
    assert battle.attack("a").of("shot", kind="attack", weapon="ranged")


def test_b36_an_engagement_ends_when_the_other_walks_off():
    battle = drill(blue(blade={}), red(at=(500, 600)), rules=SILENT)
    battle.attack("b")
    assert battle.move((500, 400)).verdicts() == ["queued"]
