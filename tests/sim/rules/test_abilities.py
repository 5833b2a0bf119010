"""Skills and orders, and the effects that they are built from (B7, B10, W8)."""

import pytest

from tests.sim.helpers import CERTAIN, POT, SILENT, SURE, blue, drill, red, refused, wall

QUIET = CERTAIN | SILENT | {"fire.retaliation": "none", "reaction.reloads": "never"}
STATUSES = {"blessed": {"phases": 9}, "cursed": {"phases": 9, "harmful": True}}
CROWD = (blue("y", (600, 500)), blue("z", (900, 500)), red("c", (600, 1100)), red("d", (900, 1100)))


def skilled(*effects, others=(), rules=QUIET, solids=(), **skill):
    """`a` knows the skill `feat`, which by default is free."""
    feat = {"share": 0, "range": 1000, "effects": effects or [{"status": "blessed"}], **skill}
    user = blue(gun=SURE, blade=SURE, skills=["feat"])
    return drill(
        user, *others, rules=rules, solids=solids, skills={"feat": feat}, statuses=STATUSES, weapons={"bomb": POT}
    )


def commanded(*effects, others=(), solids=(), **order):
    """Blue may buy the order `call`. `a` has sprinted for a second and shot once."""
    orders = {"call": {"effects": effects or [{"status": "blessed"}], **order}}
    battle = drill(
        *others, rules=QUIET, solids=solids, orders=orders, statuses=STATUSES, scenario={"sides.blue.orders": ["call"]}
    )
    battle.attack("b"), battle.step("south", ticks=75, gait="sprint"), battle.end_activation()
    return battle


def blessed(events):
    return "".join(sorted(events.of("status", status="blessed", on=True).each("unit")))


@pytest.mark.parametrize(("share", "uses"), [(0.55, 1), (0.5, 2), (0.3, 2), (0.25, 3)])
def test_b10_a_skill_costs_a_share_of_full_movement_so_later_activations_cannot_pay(share, uses):
    battle = skilled(share=share)
    for use in range(uses):
        battle.skill("feat")
        assert battle.mover.remaining == pytest.approx(1000 * (0.5**use - share))
        battle.switch_to("a")
    with refused(f"needs {1000 * share:.0f} movement"):
        battle.skill("feat")


def test_b10_a_skill_is_the_activations_action_and_may_cost_stamina():
    battle = skilled(stamina=50)
    battle.skill("feat")
    with refused("already acted"):
        battle.attack("b")
    battle.switch_to("a")
    with refused("needs 50 stamina"):
        battle.skill("feat")
    assert battle.unit("a").stamina == 40


@pytest.mark.parametrize("cooldown", [1, 3])
def test_b10_a_cooldown_counts_the_sides_own_phases(cooldown):
    battle = skilled(cooldown=cooldown)
    battle.skill("feat"), battle.switch_to("a")
    for left in range(cooldown, 0, -1):
        with refused(f"ready again in {left} "):
            battle.skill("feat")
        battle.pass_phases(2, then="a")
    assert battle.skill("feat").of("skill")


@pytest.mark.parametrize("movement", ["region", "distance"])
def test_b10_walking_cannot_spend_a_reserved_share_until_it_is_freed(movement):
    battle = skilled(share=0.3, rules=QUIET | {"turn.movement": movement})
    battle.reserve("feat"), battle.move((2000, 500))
    assert (battle.place("a"), battle.view.skills()[0].why_not) == ((1200, 500), None)
    battle.reserve(), battle.move((1202, 500))
    with refused("needs 300 movement"):
        battle.skill("feat")


@pytest.mark.parametrize(
    ("skill", "aim", "words"),
    [
        ({"target": "enemy", "range": 599}, {"target": "b"}, "600 away"),
        ({"target": "enemy"}, {"target": "a"}, "is a friend"),
        ({"target": "friend"}, {"target": "b"}, "not on the side"),
        ({"target": "friend"}, {}, "needs a `target`"),
        ({"target": "ground", "radius": 9}, {}, "needs a spot"),
    ],
)
def test_b10_a_skill_needs_a_fit_target_in_range(skill, aim, words):
    with refused(words):
        skilled(**skill).skill("feat", **aim)


@pytest.mark.parametrize(
    ("skill", "aim", "reached"),
    [
        ({}, {}, "a"),
        ({"radius": 100}, {}, "ay"),
        ({"target": "friend"}, {"target": "z"}, "z"),
        ({"target": "enemy"}, {"target": "b"}, "b"),
        ({"target": "enemy", "radius": 100, "affects": "enemies"}, {"target": "b"}, "bc"),
        ({"target": "ground", "radius": 300, "affects": "all"}, {"at": (600, 800)}, "cy"),
    ],
)
def test_w8_a_skill_reaches_its_target_or_everyone_in_its_radius(skill, aim, reached):
    assert blessed(skilled(others=CROWD, **skill).skill("feat", **aim)) == reached


def test_w8_an_effect_may_go_to_the_user_instead():
    assert blessed(skilled({"who": "self", "status": "blessed"}, target="enemy").skill("feat", target="b")) == "a"


@pytest.mark.parametrize(
    ("order", "aim", "reached"),
    [
        ({}, {}, "ayz"),
        ({"affects": "enemies"}, {}, "bcd"),
        ({"target": "friend"}, {"target": "y"}, "y"),
        ({"target": "ground", "radius": 60, "affects": "all"}, {"at": (550, 1100)}, "bc"),
    ],
)
def test_b7_an_order_reaches_a_whole_side_a_unit_or_a_circle(order, aim, reached):
    assert blessed(commanded(others=CROWD, **order).order("call", **aim)) == reached


def test_b7_an_order_costs_its_points_and_must_be_the_sides_own():
    battle = commanded(cost=5)
    assert battle.order("call").of("order").each("command_points") == [4]
    with refused("costs 5 CP, and 4 are left"):
        battle.order("call")
    battle.end_phase()
    with refused("has no order `call`"):
        battle.order("call")


def test_w8_damage_ignores_armour_and_healing_stops_at_full_health():
    battle = commanded({"damage": 30}, {"heal": 20}, {"heal": 20})
    assert battle.order("call").of("health").each("change", "health") == [(-30, 970), (20, 990), (10, 1000)]


def test_w8_damage_may_fell():
    assert skilled({"damage": 1000}, target="enemy").skill("feat", target="b").of("fall").each("unit", "by") == [
        ("b", "a")
    ]


def test_w8_a_cure_removes_only_harmful_statuses():
    battle = commanded({"status": "blessed"}, {"status": "cursed"}, {"cure": True})
    battle.order("call")
    assert battle.unit("a").statuses == ("blessed",)


@pytest.mark.parametrize(
    ("effect", "after"),
    [
        ({"heal": 1}, (9, 60, 500)),
        ({"reload": True}, (10, 60, 500)),
        ({"stamina": 20}, (9, 80, 500)),
        ({"stamina": 200}, (9, 90, 500)),
        ({"refresh": True}, (9, 60, 1000)),
    ],
)
def test_w8_effects_restore_rounds_stamina_and_an_activation(effect, after):
    battle = commanded(effect)
    battle.order("call")
    assert (battle.unit("a").loaded, battle.unit("a").stamina, battle.view.allowance("a")) == after


def test_w8_added_movement_can_be_walked():
    battle = skilled({"movement": 200})
    battle.skill("feat"), battle.move((2500, 500))
    assert battle.place("a") == (1700, 500)


def test_w8_a_revealed_enemy_is_known_for_the_phase():
    battle = commanded({"reveal": True}, affects="enemies", others=[red("c", (2900, 2900))])
    assert battle.order("call").of("sighted", unit="c")
    assert battle.end_phase().of("lost", unit="c")


def test_w8_a_strike_changes_the_weapons_attack_as_previewed():
    strike = {"weapon": "ranged", "accuracy": 0.5, "damage": 2, "rounds": 4, "inflicts": "cursed"}
    battle = skilled({"strike": strike}, target="enemy", range=0)
    shown = battle.view.strikes("feat", "b")
    shots = battle.skill("feat", target="b").of("shot")
    assert (shown.rounds, shown.chance, shown.damage) == (5, 0.5, 20)
    assert (shots.each("chance"), set(shots.of("shot", hit=True).each("damage"))) == ([0.5] * 5, {20})
    assert battle.unit("b").statuses == ("cursed",)


def test_w8_two_strikes_in_one_skill_roll_apart():
    strike = {"strike": {"weapon": "melee", "accuracy": 0.5, "rounds": 29, "damage": 0}}
    hits = (
        skilled(strike, strike, target="enemy", others=[red(at=(500, 600))])
        .skill("feat", target="b")
        .of("shot")
        .each("hit")
    )
    assert hits[:30] != hits[30:]


@pytest.mark.parametrize("answered", [True, False])
def test_w8_a_strike_may_forbid_an_answer(answered):
    battle = skilled({"strike": {"weapon": "ranged", "answered": answered}}, target="enemy", rules=SILENT)
    assert len(battle.skill("feat", target="b").of("shot", kind="retaliation")) == answered


def test_w8_a_sweep_strikes_whom_it_can_reach_but_a_single_strike_must_reach():
    near = red("c", (500, 600)), red("d", (400, 500)), red("e", (500, 350)), red("walled", (600, 500))
    strike, screen = {"strike": {"weapon": "melee"}}, wall(at=(550, 500), size=(8, 60, 120))
    sweep = skilled(strike, radius=200, affects="enemies", others=near, solids=[screen])
    assert sweep.skill("feat").of("shot").each("target") == ["c", "d"]
    with refused("reach is 48 to 128"):
        skilled(strike, target="enemy").skill("feat", target="b")


def test_w8_a_skill_may_throw_a_weapon_that_the_user_does_not_carry():
    battle = skilled({"throw": "bomb"}, target="ground", range=0)
    assert battle.view.throw((500, 1100), "feat").odds == {"b": (1, 30)}
    assert battle.skill("feat", at=(500, 1100)).of("shot").each("target", "damage") == [("b", 30)]
