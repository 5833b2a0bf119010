"""Exposure, counts, roles, reasons and limits (B19-B24), and the record of them (B29)."""

import pytest

from sim.core.rows import words
from sim.core.tables import Detail, Verdict
from tests.sim.helpers import SILENT, TEST, blue, drill, red, wall

UNPAIRED = {"reaction.pairing": False}
AT_ONCE = UNPAIRED | {"reaction.counts.free": 1}
QUICK_TO_SPOT = {"sight.spot_interval": 0.01}


def reading(battle, tests=1, watcher="b"):
    return battle.wait(tests * TEST).readings(watcher)[-1]


def ordered(word, *soldiers, aim=None, **keys):
    """Red's `b` has been given a watch or suppress order, and `a` is on the move again."""
    battle = drill(*soldiers, **keys)
    battle.pass_phases(then="b")
    getattr(battle, word)(**aim or {"at": (500, 500)})
    battle.pass_phases(then="a")
    return battle


@pytest.mark.parametrize(("aim_time", "verdict", "exposure"), [(0.64, "fired", 1), (0.65, "aiming", 0)])
def test_b19_a_watcher_measures_only_after_its_aim_time(aim_time, verdict, exposure):
    measured = reading(drill(red(gun={"aim_time": aim_time})))
    assert (measured["verdict"], measured["exposure"]) == (verdict, exposure)


@pytest.mark.parametrize(("height", "points"), [(33, 20), (39.5, 16), (61, 3)])
def test_b19_exposure_is_the_share_of_points_in_view(height, points):
    measured = reading(drill(solids=[wall(height)], rules=QUICK_TO_SPOT), 3)
    assert (measured["exposure"], measured["mask"].bit_count()) == (points / 32, points)


@pytest.mark.parametrize(("facing", "exposure"), [(0, 0.7), (62, 0.7), (63, 1), (180, 1)])
def test_b19_a_raised_shield_covers_its_bearers_field_of_view(facing, exposure):
    battle = drill(blue(facing=facing, shield=0.3, shield_raised=True))
    assert reading(battle)["exposure"] == pytest.approx(exposure)


@pytest.mark.parametrize(("facing", "exposure"), [("south", 0.8), ("north", 0.8 * 0.5)])
def test_b19_a_ward_covers_every_side_and_multiplies_with_a_shield(facing, exposure):
    bearer = blue(facing=facing, shield=0.5, shield_raised=True, items=["charm"])
    battle = drill(bearer, items={"charm": {"modifiers": {"ward": 0.2}}})
    assert reading(battle)["exposure"] == pytest.approx(exposure)


@pytest.mark.parametrize(("cover", "counts"), [(0.49, [1, 2, 3]), (0.5, [0, 0, 0])])
def test_b20_exposure_above_the_threshold_adds_to_the_count_and_firing_keeps_it(cover, counts):
    events = drill(blue(shield=cover, shield_raised=True)).wait(3 * TEST)
    assert events.readings().each("count") == counts
    assert len(events.of("shot")) == counts[-1]


def test_b20_a_covered_test_resets_the_count():
    battle = drill(blue(shield=0.5))
    battle.wait(TEST), battle.stance(shield_raised=True), battle.wait(TEST), battle.stance(shield_raised=False)
    assert battle.log.readings().each("count") == [1, 2, 0, 1]


def test_b20_a_new_phase_resets_the_count():
    battle = drill()
    assert reading(battle, 2)["count"] == 2
    battle.pass_phases(2, then="a")
    assert reading(battle)["count"] == 1


@pytest.mark.parametrize(("order", "verdict"), [("watch", "covered"), ("suppress", "fired")])
def test_b20_a_half_shield_stops_overwatch_but_not_suppression(order, verdict):
    assert reading(ordered(order, blue(shield=0.5, shield_raised=True)))["verdict"] == verdict


@pytest.mark.parametrize(
    ("make", "role", "needed", "verdicts"),
    [
        (lambda: ordered("suppress"), "suppressing", 0, ["fired", "fired"]),
        (lambda: ordered("watch"), "watching", 1, ["fired", "fired"]),
        (drill, "engaged", 1, ["fired", "fired"]),
        (lambda: drill(rules=UNPAIRED), "free", 2, ["count", "fired"]),
    ],
)
def test_b21_each_role_needs_its_count(make, role, needed, verdicts):
    readings = make().wait(2 * TEST).readings()
    assert readings.each("role", "needed", "verdict") == [(role, needed, verdict) for verdict in verdicts]


@pytest.mark.parametrize(
    ("aim", "role"),
    [
        ({"at": (692, 500)}, "watching"),
        ({"at": (693, 500)}, "free"),
        ({"target": "a"}, "watching"),
        ({"target": "z"}, "free"),
    ],
)
def test_b21_an_order_covers_its_target_or_whoever_is_in_its_circle(aim, role):
    assert reading(ordered("watch", blue("z", (560, 500)), aim=aim, rules=UNPAIRED))["role"] == role


@pytest.mark.parametrize(("height", "verdict"), [(61, "fired"), (67.5, "covered")])
def test_b21_a_count_of_zero_still_needs_a_glimpse(height, verdict):
    battle = ordered("suppress", solids=[wall(height)], rules=QUICK_TO_SPOT)
    assert reading(battle, 4)["verdict"] == verdict


def test_b21_a_glimpse_takes_no_account_of_shields():
    assert reading(ordered("suppress", blue(shield=1, shield_raised=True)))["verdict"] == "fired"


def test_b21_a_free_watcher_may_snap_one_count_early_at_a_penalty():
    shots = drill(rules=UNPAIRED | {"reaction.snap_penalty": 0.4}).wait(2 * TEST).of("shot")
    assert shots.each("tick", "chance") == [(48, pytest.approx(0.48 * 0.6)), (96, pytest.approx(0.48))]


def test_b21_only_a_free_watcher_snaps():
    rules = {"reaction.snap_penalty": 0.4, "reaction.counts.engaged": 2}
    assert drill(rules=rules).wait(2 * TEST).verdicts() == ["count", "fired"]


def pairs_of(battle):
    return {each["unit"]: each["paired_with"] for each in battle.wait(TEST).of("exposure_test")[0]["watchers"]}


def test_b22_the_closest_pair_is_made_first_and_the_rest_pair_with_what_is_left():
    # Both watchers are nearest to `z`: `c` at 412, `b` at 500.
    battle = drill(blue("z", (800, 700)), red("c", (900, 1100)))
    assert pairs_of(battle) == {"c": "z", "b": "a"}
    assert battle.log.readings("c").each("role") == ["free"]


@pytest.mark.parametrize(("aggro", "paired"), [(1, "b"), (2, "bc"), (5, "bcd")])
def test_b22_a_unit_takes_as_many_watchers_as_its_aggro(aggro, paired):
    battle = drill(blue(aggro=aggro), red("c", (600, 1100)), red("d", (700, 1100)))
    assert pairs_of(battle) == {name: "a" if name in paired else None for name in "bcd"}


@pytest.mark.parametrize("watcher", [red(facing="north"), red(gun={"range": {"effective": 500, "max": 500}})])
def test_b22_a_watcher_pairs_only_with_an_enemy_in_view_and_in_range(watcher):
    assert pairs_of(drill(watcher, red("c", (700, 1100)))) == {"b": None, "c": "a"}


def instructed(word, *first, soldiers=(), **keys):
    battle = drill(*soldiers)
    battle.pass_phases()
    getattr(battle, word)(*first, **keys)
    battle.pass_phases(then="a")
    return battle


def test_b22_a_watcher_that_holds_fire_leaves_the_pairing_to_another():
    assert pairs_of(instructed("hold_fire", "b", soldiers=[red("c", (700, 1100))])) == {"b": None, "c": "a"}


def test_b22_aggro_zero_is_never_fired_on_even_by_suppression():
    assert ordered("suppress", blue(aggro=0)).wait(5).of("shot") == []


@pytest.mark.parametrize("target", ["a", "scout"])
def test_b22_a_side_sets_aggro_for_an_enemy_or_a_class_and_restores_it(target):
    patch = {"classes.scout": {"health": 1000}, "scenarios.drill.sides.blue.units.0.class": "scout"}
    battle = drill(red("c", (700, 1100)), patch=patch)
    for aggro, second in ((2, "a"), (None, None)):
        battle.pass_phases(), battle.aggro(target, aggro=aggro), battle.pass_phases(then="a")
        assert pairs_of(battle) == {"b": "a", "c": second}


@pytest.mark.parametrize(("y", "verdict"), [(692, "fired"), (693, "no_reason")])
def test_b23_urgency_is_a_mover_within_urgent_range(y, verdict):
    assert reading(drill(red(at=(500, y)), rules=AT_ONCE | {"reaction.reasons": ["urgency"]}))["verdict"] == verdict


@pytest.mark.parametrize(("pairing", "verdict"), [(True, "fired"), (False, "no_reason")])
def test_b23_obligation_is_any_role_but_free(pairing, verdict):
    rules = AT_ONCE | {"reaction.reasons": ["obligation"], "reaction.pairing": pairing}
    assert reading(drill(rules=rules))["verdict"] == verdict


def test_b23_opportunity_is_a_mover_that_closes_inside_the_closing_range():
    # Halfway from 192 to 1,000 is 596.
    rules = AT_ONCE | SILENT | {"reaction.reasons": ["opportunity"]}
    battle = drill(red(at=(500, 1289)), rules=rules)
    battle.step("north", ticks=3 * 48), battle.wait(TEST), battle.step("south", ticks=48)
    assert battle.log.readings().each("distance", "verdict") == [
        (693, "no_reason"),
        (597, "no_reason"),
        (501, "queued"),
        (501, "no_reason"),
        (597, "no_reason"),
    ]


def test_b23_unanswered_is_when_nobody_under_obligation_can_fire():
    battle = drill(red(gun={"magazine": 1}), red("c", (700, 1100)), rules={"reaction.counts.free": 1})
    events = battle.wait(2 * TEST)
    assert events.verdicts("b") == ["fired", "reloading"]
    assert events.readings("c").each("verdict", "reasons") == [("no_reason", []), ("fired", ["unanswered"])]


def test_b23_an_empty_list_asks_for_no_reason():
    battle = drill(red("c", (700, 1100)), rules={"reaction.counts.free": 1, "reaction.reasons": []})
    assert reading(battle, watcher="c")["verdict"] == "queued"


def in_melee():
    battle = drill(blue("z", (600, 1100), "west", blade={}))
    battle.switch_to("z"), battle.attack("b", style="regular"), battle.switch_to("a"), battle.wait(TEST)
    return battle


# The drill, how many tests pass, and what the last one says of `b`.
CASES = [
    (drill, 1, "fired", None),
    (lambda: drill(red(facing="north")), 1, "unspotted", "behind"),
    (lambda: drill(red(facing="east"), rules={"sight.flank_chance": 0}), 1, "unspotted", "flank"),
    (lambda: drill(rules={"sight.range": 599}), 1, "unspotted", "too_far"),
    (lambda: drill(solids=[wall()]), 1, "unspotted", "hidden"),
    (lambda: drill(red(gun={"aim_time": 1})), 1, "aiming", None),
    (lambda: drill(solids=[wall(39.5)], rules=QUICK_TO_SPOT), 1, "covered", None),
    (lambda: drill(rules=UNPAIRED), 1, "count", None),
    (lambda: drill(rules=AT_ONCE | {"reaction.reasons": ["urgency"]}), 1, "no_reason", None),
    (lambda: drill(red(gun={"magazine": 1})), 2, "reloading", "empty"),
    (lambda: drill(red(gun={"rate": 1})), 2, "reloading", "cooling"),
    (lambda: drill(red(gun=None)), 2, "out_of_range", "no_weapon"),
    (lambda: drill(red(gun={"range": {"min": 601, "effective": 700}})), 2, "out_of_range", "too_near"),
    (lambda: drill(red(gun={"range": {"effective": 500, "max": 599}})), 2, "out_of_range", "too_far"),
    (in_melee, 2, "holding", "in_melee"),
    (lambda: instructed("hold_fire", "b"), 2, "holding", "hold_fire"),
    (lambda: drill(rules={"reaction.automatic": False}), 1, "holding", "not_automatic"),
    (lambda: drill(blue(aggro=0)), 2, "holding", "ignored"),
    (lambda: drill(rules={"reaction.per_activation": 1}), 2, "holding", "per_activation"),
    (lambda: drill(rules={"reaction.per_phase": 1}), 2, "holding", "per_phase"),
    (lambda: drill(rules={"reaction.min_chance": 0.48}), 1, "holding", "min_chance"),
    (lambda: drill(red(gun={"magazine": 1, "ammo": 0}), rules={"reaction.reserve": 1}), 1, "holding", "reserve"),
    (lambda: drill(red("c", (500, 900), gun=None)), 1, "blocked", None),
    (lambda: drill(rules=SILENT), 1, "queued", None),
]


@pytest.mark.parametrize(("make", "tests", "verdict", "detail"), CASES, ids=[f"{case[2]}-{case[3]}" for case in CASES])
def test_b29_the_record_names_what_stopped_a_watcher(make, tests, verdict, detail):
    battle = make()
    battle.wait((tests - 1) * TEST)
    events = battle.wait(TEST)
    assert events.readings().each("verdict", "detail") == [(verdict, detail)]
    assert bool(events.of("shot", unit="b")) == (verdict == "fired")


def test_b29_the_cases_cover_every_verdict_and_detail():
    assert {case[2] for case in CASES} == set(words(Verdict))
    with_their_rules = {"min_damage", "dark", "prone"}  # in tests/sim/rules
    assert {case[3] for case in CASES} == set(words(Detail)) - with_their_rules


def test_b29_the_first_obstacle_is_the_one_recorded():
    obstacles = {
        "unspotted": {"classes.b.sight.range": 100},
        "aiming": {"weapons.b_gun.aim_time": 5},
        "covered": {"classes.b.sight.exposure_threshold": 1},
        "count": {"classes.b.reaction.counts": {"free": 5, "engaged": 5}},
        "no_reason": {"classes.b.reaction.reasons": ["urgency"]},
        "out_of_range": {"weapons.b_gun.range": {"effective": 100, "max": 100}},
        "holding": {"classes.b.reaction.per_phase": 0},
        "blocked": {"scenarios.drill.sides.red.units.1.at": (500, 900)},
        "queued": {"rulesets.standard.reaction.shooters": 0},
    }
    for first in list(obstacles):
        patch = {key: value for obstacle in obstacles.values() for key, value in obstacle.items()}
        assert reading(drill(red("c", (900, 900), gun=None), rules=AT_ONCE, patch=patch))["verdict"] == first
        del obstacles[first]


def test_b29_ratings_are_taken_before_firing_and_an_empty_weapons_as_if_full():
    ratings = drill(red(gun={"magazine": 2})).wait(3 * TEST).readings().each("loaded", "anti_reaction")
    assert ratings == [(2, pytest.approx(17 / 3)), (1, pytest.approx(64 / 3)), (0, pytest.approx(17 / 3))]


@pytest.mark.parametrize("limits", [{"min": 600, "effective": 700}, {"effective": 600, "max": 600}])
def test_b24_a_weapons_range_includes_both_ends(limits):
    assert reading(drill(red(gun={"range": limits})))["verdict"] == "fired"


@pytest.mark.parametrize(
    ("friend", "blocker"),
    [
        ({"at": (515, 900)}, "c"),
        ({"at": (517, 900)}, None),
        ({"at": (500, 1200)}, None),
        ({"at": (500, 1000), "crouched": True}, None),
    ],
)
def test_b24_a_friend_blocks_only_when_its_body_is_in_the_line(friend, blocker):
    assert reading(drill(red("c", gun=None, **friend)))["blocker"] == blocker


@pytest.mark.parametrize(("key", "bursts"), [("per_activation", [2, 2, 2]), ("per_phase", [2, 0, 2])])
def test_b24_burst_limits_last_an_activation_or_a_phase(key, bursts):
    battle = drill(rules={f"reaction.{key}": 2})
    fired = []
    for go_on in (lambda: battle.switch_to("a"), lambda: battle.pass_phases(2, then="a"), list):
        fired.append(len(battle.wait(4 * TEST).of("shot")))
        go_on()
    assert fired == bursts


@pytest.mark.parametrize(("order", "ammo", "rounds"), [("watch", 2, 4), ("suppress", 2, 6), ("watch", "unlimited", 12)])
def test_b24_a_watcher_keeps_its_reserve_unless_it_suppresses(order, ammo, rounds):
    gun = {"magazine": 4, "ammo": ammo, "burst": 2, "rate": 10, "reload": 0.1}
    battle = ordered(order, red(gun=gun), rules={"reaction.reserve": 1})
    assert len(battle.wait(6 * TEST).of("shot")) == rounds


@pytest.mark.parametrize("order", ["watch", "suppress"])
def test_b24_orders_react_when_nothing_is_automatic(order):
    assert reading(ordered(order, rules={"reaction.automatic": False}))["verdict"] == "fired"


def test_a_class_overrides_the_keys_of_its_own_watchers_alone():
    battle = drill(red(reaction={"automatic": False}), red("c", (700, 1100)), blue(aggro=2))
    events = battle.wait(TEST)
    assert (events.verdicts("b"), events.verdicts("c")) == (["holding"], ["fired"])
