"""Every row of the table of manoeuvres (S31), and the clinch (S32).

Unless a test says otherwise, Ada holds the initiative against a Bron who has a sword like hers and no armour, so a
wound's level is its margin plus the weapon's modifier.
"""

import re
from pathlib import Path

import pytest

from tests.sim.combat.steel.loaded_fights import LoadedFight, ada, bron, scoring, tables
from tests.sim.helpers import refused

SWINGS = ("I", "II", "III", "IV", "V", "VI", "VII")
THRUSTS = ("VIII", "IX", "X", "XI", "XII", "XIII", "XIV")
HALF_SWORD = {"weapon": "longsword", "worn": ["mail_gloves"]}


def lists(theirs=(), **own):
    """Rolls that a test does not load fall as they may."""
    return LoadedFight(luck=1, ada=ada(**own), bron=bron(**{"weapon": "arming_sword", "worn": [], **dict(theirs)}))


def strike(fight, choice, successes, aim=None, dice=4, **more):
    """Ada's undefended attack."""
    fight.load("ada", attack=scoring(successes, dice))
    return fight.say("ada", choice, dice, aim, **more).say("bron", "none").end()


def meet(fight, choice, successes, against=1, attack=("cut", 3, "III"), dice=4, **more):
    """Ada's defence against Bron's attack."""
    fight.load("bron", attack=scoring(against, attack[1])).load("ada", defence=scoring(successes, dice))
    return fight.say("bron", *attack).say("ada", choice, dice, **more)


def facts(option):
    return option.cost, option.target_number, option.aims


def wound(fight):
    (only,) = fight.log.of("wound")
    return only["level"], only["harm"]


def test_every_manoeuvre_is_tried_here():
    source = Path(__file__).read_text(encoding="utf-8")
    assert [name for name in tables().manoeuvres if not re.search(f'"{name}"', source)] == []


@pytest.mark.parametrize(
    ("choice", "gear", "cost", "target_number", "aims", "level", "harm"),
    [
        ("cut", {}, 0, 6, SWINGS, 3, "cutting"),
        ("thrust", {}, 0, 7, THRUSTS, 2, "piercing"),
        ("bash", {"weapon": "mace"}, 0, 6, SWINGS, 4, "blunt"),
        ("greater_bash", {"weapon": "mace"}, 1, 6, SWINGS, 5, "blunt"),
        ("spike", {}, 0, 7, THRUSTS, 2, "blunt"),
        ("greater_spike", {}, 1, 7, THRUSTS, 3, "blunt"),
        ("draw_cut", {}, 0 + 1, 6, SWINGS, 4, "cutting"),  # what is added here is the reach cost
        ("head_butt", {}, 1 + 2, 6, ("XIII",), 1, "blunt"),
        ("head_butt", {"worn": ["helmet"]}, 1 + 2, 6, ("XIII",), 3, "blunt"),
        ("kick", {}, 1 + 1, 7, THRUSTS[:4], 1, "blunt"),
        ("pommel_bash", {}, 1 + 2, 7, ("XII", "XIII"), 2, "blunt"),
        ("punch", {}, 0 + 2, 5, SWINGS + THRUSTS, 0, "blunt"),
        ("punch", {"worn": ["mail_gloves"]}, 0 + 2, 5, SWINGS + THRUSTS, 2, "blunt"),
        ("murder_stroke", HALF_SWORD, 1, 6, ("IV", "V"), 4, "blunt"),
    ],
)
def test_s31_a_wounding_attack_with_a_margin_of_two(choice, gear, cost, target_number, aims, level, harm):
    fight = lists(**gear).begin("ada")
    before = fight["ada"].pool
    assert facts(fight.option("ada", "attack", choice)) == (cost, target_number, aims)
    assert wound(strike(fight, choice, 2, aims[-1])) == (level, harm)
    assert (fight["ada"].pool, fight.holder) == (before - cost - 4, "ada")


@pytest.mark.parametrize(
    ("choice", "enough", "lacking"),
    [
        ("cut", {}, {"weapon": "mace"}),
        ("thrust", {}, {"weapon": "mace"}),
        ("bash", {"weapon": "spear"}, {}),
        ("spike", {"weapon": "mace"}, {"weapon": "hand_axe"}),
        ("draw_cut", {"proficiency": 2}, {"proficiency": 1}),
        ("draw_cut", {}, {"weapon": "hand_axe"}),
        ("disarm", {"proficiency": 4}, {"proficiency": 3}),
        ("hook", {"weapon": "poleaxe"}, {}),
        ("pommel_bash", {"proficiency": 5}, {"proficiency": 4}),
        ("punch", {}, {"shield": "buckler"}),
        ("grapple", {}, {"weapon": "longsword"}),
        ("stop_short", {"proficiency": 3}, {"proficiency": 2}),
        ("toss", {"loose_objects": True}, {}),
        ("bind_and_strike", {"weapon": "twin_gladii"}, {}),
        ("block_and_strike", {"shield": "buckler"}, {}),
        ("master_strike", {"proficiency": 15}, {"proficiency": 14}),
        ("twitch", {"proficiency": 8}, {}),
        ("double_attack", {"weapon": "twin_gladii"}, {"shield": "buckler"}),
        ("quick_draw", {"sheathed": True, "proficiency": 6}, {"sheathed": True, "proficiency": 5}),
        ("quick_draw", {"sheathed": True}, {"sheathed": True, "weapon": "mace"}),
        ("half_sword", HALF_SWORD, {"weapon": "longsword"}),
        ("murder_stroke", HALF_SWORD, {"worn": ["mail_gloves"]}),
    ],
)
def test_s29_an_attack_needs_its_equipment_and_proficiency(choice, enough, lacking):
    assert choice in lists(**enough).begin("ada").choices("ada", "attack")
    assert choice not in lists(**lacking).begin("ada").choices("ada", "attack")


def test_s31_a_cut_buys_one_point_of_damage():
    assert wound(strike(fight := lists().begin("ada"), "cut", 2, "VII", extra=1)) == (4, "cutting")
    assert fight["ada"].pool == 7
    with refused("`extra` can be 0 or 1, not 2"):
        lists().begin("ada").say("ada", "cut", 4, "VII", extra=2)


@pytest.mark.parametrize(("choice", "first"), [("thrust", []), ("spike", ["ada"])])
def test_s31_only_a_thrust_counts_a_point_of_reflex_in_a_tie(choice, first):
    fight = lists().load("ada", order=scoring(1, 5), attack=scoring(0, 2)).load("bron", order=scoring(1, 4))
    fight.begin().colours(ada="red", bron="red").say("bron", choice, 2, "XI").say("ada", "cut", 2, "I")
    places = {blow.attacker: blow.place for blow in fight.steel.exchange.blows}
    assert [unit for unit in places if places[unit] > min(places.values())] == first


@pytest.mark.parametrize(("weapon", "armour", "damage"), [("sabre", "leather", 4), ("arming_sword", "mail", 0)])
def test_s31_a_draw_cut_depends_on_the_blade_and_the_armour(weapon, armour, damage):
    fight = lists({"worn": [armour]}, weapon=weapon).load("ada", location=4).begin("ada")
    assert strike(fight, "draw_cut", 2, "III").log.of("wound")[0]["terms"]["weapon"] == damage


def test_s31_a_head_butt_is_level_three_at_most():
    assert wound(strike(lists().begin("ada"), "head_butt", 8, dice=8)) == (3, "blunt")


def test_s31_a_kick_needs_to_stand():
    fight = lists()
    fight["ada"].prone = True
    assert "kick" not in fight.begin("ada").choices("ada", "attack")


@pytest.mark.parametrize(("item", "barred", "left"), [("weapon", "parry", "block"), ("shield", "block", "parry")])
def test_s31_a_beat_opens_a_fight_at_half_the_reach_cost_and_bars_what_it_names(item, barred, left):
    fight = lists({"weapon": "spear", "shield": "buckler"}, weapon="gladius").begin().colours(ada="red", bron="white")
    assert facts(fight.option("ada", "attack", "beat")) == (1, 6, ("weapon", "shield"))
    strike(fight, "beat", 2, item).begin()
    assert (fight["bron"].pool, fight.wounds()) == (11 - 4, [])
    assert "beat" not in fight.choices("ada", "attack")
    defences = fight.say("ada", "cut", 1, "I").choices("bron", "defence")
    assert (barred in defences, left in defences) == (False, True)


def test_s31_bind_and_strike_drains_the_margin_and_leaves_the_main_weapon():
    fight = lists(shield="medium_shield").begin("ada")
    assert facts(fight.option("ada", "attack", "bind_and_strike")) == (0, 5, ())
    choices = strike(fight, "bind_and_strike", 3).begin().choices("ada", "attack")
    assert fight["bron"].pool == 8
    assert ("cut" in choices, {"kick", "bind_and_strike"} & choices) == (True, set())


@pytest.mark.parametrize(("faces", "grip"), [([7, 7], "dropped"), ([8, 2], "full")])
def test_s31_disarm_as_an_attack(faces, grip):
    fight = lists().load("bron", grip=faces).begin("ada")
    assert facts(fight.option("ada", "attack", "disarm")) == (1, 6, ())
    assert strike(fight, "disarm", 2)["bron"].grip == grip


def test_s31_disarm_as_a_defence_and_picking_the_weapon_up():
    fight = meet(lists().load("bron", grip=[7]).begin("bron"), "disarming_parry", 4).end()
    assert (fight["bron"].grip, fight["ada"].pool, fight.holder) == ("dropped", 12 - 3 - 4, "ada")
    assert fight.begin().question.kind == "attack"  # Bron may not stoop while Ada holds the initiative
    assert "parry" not in fight.say("ada", "cut", 1, "I").choices("bron", "defence")

    fight = lists()
    fight["ada"].grip = "dropped"
    fight.begin("ada").say("ada", "pick_up").say("bron", "none").end()
    assert (fight["ada"].grip, fight.holder) == ("full", None)


@pytest.mark.parametrize(
    ("feint", "target_number", "aim"), [("feint_and_thrust", 7, "XI"), ("feint_and_cut", 6, "VII")]
)
def test_s31_a_feint_turns_the_blow_after_the_defence_and_costs_more_each_time(feint, target_number, aim):
    fight = lists().load("ada", attack=scoring(0, 2 + 2)).load("bron", defence=scoring(0, 3))
    fight.begin("ada").say("ada", "cut", 2, "I").say("bron", "parry", 3)
    assert "I" not in fight.option("ada", "feint", feint).aims
    fight.say("ada", feint, aim=aim, extra=2).end()
    assert fight.log.of("roll")[0]["target_number"] == target_number
    assert (fight.log.of("blow").each("manoeuvre", "aim"), fight["ada"].pool) == ([(feint, aim)], 12 - 2 - 1 - 4)
    fight.refresh().begin("ada").say("ada", "cut", 2, "I").say("bron", "parry", 3)
    assert {option.cost for option in fight.options("ada", "feint") if option.form} == {2}


def test_s31_only_a_cut_turns_into_another_cut():
    fight = lists().begin("ada").say("ada", "thrust", 2, "X").say("bron", "parry", 3)
    assert fight.choices("ada", "feint") == {"none", "feint_and_thrust"}


@pytest.mark.parametrize(("faces", "prone"), [([7, 7], True), ([8, 2], False)])
def test_s31_hook(faces, prone):
    fight = lists(weapon="hand_axe").load("bron", knockdown=faces).begin("ada")
    assert facts(fight.option("ada", "attack", "hook")) == (1, 7, ())
    assert (strike(fight, "hook", 2)["bron"].prone, fight["bron"].pool) == (prone, 5 if prone else 11)


@pytest.mark.parametrize(("theirs", "holder", "drained"), [(1, "ada", 2), (4, "bron", 0)])
def test_s31_stop_short_rolls_willpower_and_no_pool_dice(theirs, holder, drained):
    fight = lists({"weapon": "spear"}).load("ada", attack=[3, 3, 3, 2]).load("bron", defence=scoring(theirs, 4))
    fight.begin("ada").say("ada", "stop_short").end()
    assert fight.log.of("roll").each("target_number") == [3, 7]
    assert (fight.pools, fight.holder) == ((12, 11), holder)
    assert (fight.begin("ada")["bron"].pool, fight.option("ada", "attack", "stop_short").cost) == (11 - drained, 1)


def test_s31_toss_is_met_only_by_a_block_or_an_evasion_and_works_at_once():
    fight = lists({"weapon": "spear", "shield": "buckler"}).begin("ada", ada={"sand": True})
    assert facts(fight.option("ada", "attack", "toss")) == (1, 7, ())
    fight.load("ada", attack=scoring(3, 4)).say("ada", "toss", 4)
    assert fight.choices("bron", "defence") == {"block", "block_open", "partial_evade", "duck_and_weave", "none"}
    fight["bron"].pool = 2
    fight.say("bron", "none").end()
    assert (fight["bron"].pool, fight["bron"].shock, fight.log.of("roll", purpose="knockdown")) == (0, 1, [])
    assert fight.begin(ada={"sand": True}).option("ada", "attack", "toss").cost == 2


def test_s31_block_and_strike_splits_two_to_one_and_blocks_a_red_foe():
    fight = lists(shield="small_shield").begin().say("ada", "offensive").colours(ada="red", bron="red")
    fight.say("bron", "cut", 3, "VII")
    with refused("`extra` can be 2, not 3"):
        fight.say("ada", "block_and_strike", 5, "VII", form="cut", extra=3)
    fight.load("bron", order=scoring(4, 4), attack=scoring(2, 3)).load("ada", order=scoring(0, 5))
    fight.load("ada", defence=scoring(2, 2), attack=scoring(1, 5))  # and no dice for her stance
    fight.say("ada", "block_and_strike", 5, "VII", form="cut", extra=2).end()
    assert fight.log.of("blow").each("unit", "result") == [("bron", "tie"), ("ada", "hit")]


@pytest.mark.parametrize(("parried", "cut"), [(3, [("hit", 4 + 2)]), (0, [("cancelled", None)])])
def test_s31_master_strike_as_a_defence_adds_the_parrys_margin_or_loses_the_cut(parried, cut):
    fight = lists(proficiency=15).begin("bron")
    assert fight.load("ada", attack=scoring(1, 6) * bool(parried)).say("bron", "cut", 3, "VII")
    fight.load("bron", attack=scoring(1, 3)).load("ada", defence=scoring(parried, 4))
    assert fight.option("ada", "defence", "master_parry").cost == 6
    fight.say("ada", "master_parry", 4, "VII", extra=4).end()
    rolled = [len(roll["dice"]) for roll in fight.log.of("roll", unit="ada", purpose="attack")] or [None]
    assert list(zip(fight.log.of("blow", unit="ada").each("result"), rolled, strict=True)) == cut
    assert fight.holder == ("ada" if parried else "bron")


def test_s31_a_master_strike_parries_one_who_buys_the_initiative_and_then_lands():
    fight = lists(proficiency=15).begin("ada").say("ada", "master_strike", 4, "VII", extra=3)
    fight.load("bron", attack=scoring(1, 3)).load("ada", defence=scoring(2, 3), attack=scoring(1, 4 + 1))
    fight.say("bron", "cut", 3, "VII", buy=True).end()
    assert fight.log.of("blow").each("unit", "result") == [("bron", "defended"), ("ada", "hit")]


def test_s31_master_strike_as_an_attack_parries_first_or_cancels_stance_dice():
    fight = lists(proficiency=15, weapon="longsword").begin().say("bron", "defensive").colours(ada="red", bron="white")
    assert fight.option("ada", "attack", "master_strike").cost == 5
    fight.load("bron", defence=scoring(0, 3 + 2 - 1)).say("ada", "master_strike", 4, "VII", extra=3)
    fight.say("bron", "parry", 3).end()
    assert len(fight.log.of("roll", purpose="defence")[0]["dice"]) == 4

    fight = lists(proficiency=15).begin().colours(ada="red", bron="red").say("bron", "cut", 3, "VII")
    fight.load("bron", attack=scoring(1, 3)).load("ada", defence=scoring(2, 3), attack=scoring(1, 4 + 1))
    fight.say("ada", "master_strike", 4, "VII", extra=3).end()
    assert (fight.log.of("blow").each("unit", "result"), fight.holder) == (
        [("bron", "defended"), ("ada", "hit")],
        "ada",
    )


@pytest.mark.parametrize(
    ("defence", "theirs", "holder"), [("parry", 3, "ada"), ("parry", 4, "bron"), ("duck_and_weave", 2, "bron")]
)
def test_s31_twitch_keeps_the_initiative_if_a_parry_wins_by_no_more_than_was_set_aside(defence, theirs, holder):
    fight = lists(proficiency=8).load("ada", attack=scoring(1, 3)).load("bron", defence=scoring(theirs, 4))
    fight.begin("ada").say("ada", "twitch", 3, "III", extra=2)
    assert fight.log.of("declare").each("extra", "pool") == [(0, 13 - 2 - 3)]  # as if nothing were set aside
    fight.say("bron", defence, 4).end()
    assert (fight.holder, fight["ada"].pool) == (holder, 13 - 2 - 3 - 2)
    if holder == "ada":
        cut, _ = fight.begin().options("ada", "attack")
        assert (cut.choice, cut.bonus, "III" in cut.aims) == ("cut", 4, False)


def test_s31_quick_draw_and_the_ordinary_draw():
    fight = lists(sheathed=True).begin("ada")
    assert facts(fight.option("ada", "attack", "quick_draw")) == (2, 6, SWINGS)
    assert (wound(strike(fight, "quick_draw", 2, "VII")), fight["ada"].grip) == ((3, "cutting"), "full")

    fight = meet(lists(sheathed=True).begin("bron"), "quick_parry", 2).end()
    assert (fight["ada"].grip, fight["ada"].pool, fight.holder) == ("full", 6, "ada")

    fight = lists(sheathed=True).begin("bron").say("ada", "draw").say("bron", "cut", 1, "I")
    assert {option.choice for option in fight.options("ada", "defence")} == {"partial_evade", "duck_and_weave", "none"}
    assert fight.load("bron", attack=[2]).say("ada", "none").end()["ada"].grip == "full"


def test_s31_half_sword_changes_the_grip_until_it_is_changed_back():
    fight = lists(**HALF_SWORD).begin("ada")
    assert facts(fight.option("ada", "attack", "half_sword")) == (1 + 1, 5, THRUSTS)
    assert wound(strike(fight, "half_sword", 1, "XIV")) == (4, "piercing")
    thrust = fight.refresh("ada").begin().option("ada", "attack", "thrust")
    assert ("cut" in fight.choices("ada", "attack"), thrust.paid("manoeuvre"), thrust.target_number) == (False, 0, 5)
    assert fight.option("ada", "attack", "full_grip").paid("manoeuvre") == 1
    assert fight.say("ada", "full_grip", 1, "I")["ada"].grip == "full"

    lost = meet(lists(**HALF_SWORD).begin("bron"), "half_sword_parry", 0).end()
    assert (lost["ada"].grip, lost.log.of("roll", purpose="defence")[0]["target_number"]) == ("half", 6)
    assert strike(lists(**HALF_SWORD).begin("ada"), "murder_stroke", 0, "V")["ada"].grip == "half"


@pytest.mark.parametrize(("second", "holder"), [(1, "ada"), (0, "bron")])
def test_s31_double_attack_pays_reach_twice_and_keeps_the_initiative_unless_both_lose(second, holder):
    fight = lists(weapon="twin_gladii").load("ada", attack=scoring(0, 3) + scoring(second, 2))
    fight.load("bron", defence=scoring(1, 2) + scoring(0, 1)).begin("ada")
    fight.say("ada", "double_attack", 3, "I", form="cut", extra=2, second_form="thrust", second_aim="XIV")
    fight.say("bron", "parry", 2).say("bron", "parry", 1).end()
    assert fight.log.of("blow").each("form", "aim") == [("cut", "I"), ("thrust", "XIV")]
    assert (fight["ada"].pool, fight.holder) == (12 - 3 - 2 - 2, holder)


def test_s31_double_attack_may_strike_two_foes():
    fight = LoadedFight(luck=1, ada=ada(weapon="twin_gladii"), cato=bron()).begin("ada")
    fight.say("ada", "double_attack", 2, "I", target="bron", extra=2, second_aim="II", second_target="cato")
    assert [blow.target for blow in fight.steel.exchange.blows] == ["bron", "cato"]


def test_s31_evasive_attack_raises_both_target_numbers():
    assert "evasive_attack" not in lists().begin("ada", ada={"room": True}).choices("ada", "attack")
    fight = lists().begin().colours(ada="red", bron="red").say("bron", "cut", 3, "I")
    assert "evasive_attack" not in fight.choices("ada", "attack")
    fight = lists().begin(ada={"room": True}).colours(ada="red", bron="red").say("bron", "cut", 3, "I")
    fight.say("ada", "evasive_attack", 4, "I", extra=3)
    assert dict(fight.log.of("roll", purpose="order").each("unit", "target_number")) == {"ada": 6 + 2, "bron": 6 + 3}
    assert fight.log.of("declare", choice="evasive_attack")[0]["pool"] == 12 - 4 - 3


def clinch():
    fight = lists().begin("ada")
    assert facts(fight.option("ada", "attack", "grapple")) == (2 + 2, 5, ())
    return strike(fight, "grapple", 2).refresh().begin()


def test_s32_in_a_clinch_there_are_only_the_closest_attacks_and_the_struggle():
    fight = clinch()
    assert fight.choices("ada", "attack") == {"punch", "head_butt", "pommel_bash", "grapple", "throw", "none"}
    assert (facts(fight.option("ada", "attack", "throw")), fight.option("ada", "attack", "throw").bonus) == (
        (0, 7, ()),
        2,
    )
    fight.load("ada", attack=scoring(1, 3)).say("ada", "throw", 1)
    assert fight.choices("bron", "defence") == {"struggle", "break_free", "none"}
    fight.say("bron", "none").end()
    assert (fight["bron"].prone, fight.steel.bout("ada", "bron").clinched) == (True, False)


@pytest.mark.parametrize(("choice", "holder", "clinched"), [("struggle", "bron", True), ("break_free", None, False)])
def test_s32_a_struggle_takes_the_initiative_or_ends_the_clinch(choice, holder, clinched):
    fight = clinch().load("ada", attack=scoring(0, 3)).load("bron", defence=[6])
    fight.say("ada", "throw", 1).say("bron", choice, 1).end()
    assert (fight.holder, fight.steel.bout("bron", "ada").clinched) == (holder, clinched)


def test_s31_grapple_as_a_defence():
    fight = meet(lists().begin("bron"), "grappling_defence", 3).end()
    assert (fight.holder, fight["ada"].pool, fight.begin().option("ada", "attack", "throw").bonus) == ("ada", 6, 2)


@pytest.mark.parametrize(("choice", "target_number"), [("parry", 6), ("block", 5)])
@pytest.mark.parametrize(("successes", "holder"), [(2, "ada"), (1, "bron")])
def test_s31_parry_and_block_take_the_initiative_by_winning(choice, target_number, successes, holder):
    fight = meet(lists(shield="medium_shield").begin("bron"), choice, successes).end()
    assert fight.log.of("roll", purpose="defence")[0]["target_number"] == target_number
    assert (fight.holder, fight["ada"].pool, fight.wounds()) == (holder, 11 - 4, [])


@pytest.mark.parametrize(
    ("face", "gear", "allowed"),
    [
        *((face, {}, {"cut": (zone,)}) for face, zone in enumerate(SWINGS[:5], 1)),
        (1, {"weapon": "mace"}, {"bash": ("I",)}),
        (6, {"proficiency": 4}, {"pommel_bash": ("XII", "XIII")}),
        (7, {}, {"thrust": ("XIII",)}),
        (8, {}, {"thrust": ("XII",)}),
        (9, {}, {"grapple": ()}),
        (10, {}, {"disarm": ()}),
        (7, {"weapon": "mace"}, {"bash": SWINGS, "spike": THRUSTS}),
    ],
)
def test_s31_a_die_fixes_the_form_of_a_counter_and_waives_its_cost(face, gear, allowed):
    fight = meet(lists(**gear).load("ada", counter=face).begin("bron"), "counter", 3, against=2).end().refresh().begin()
    *attacks, _ = fight.options("ada", "attack")
    assert {option.choice: option.aims for option in attacks} == allowed
    assert {(option.bonus, option.paid("manoeuvre")) for option in attacks} == {(2, 0)}


def test_s31_rota_answers_a_swing_at_the_same_zone():
    assert "rota" not in lists().begin("bron").say("bron", "thrust", 2, "X").choices("ada", "defence")
    cut, _ = meet(lists().begin("bron"), "rota", 3, against=2).end().begin().options("ada", "attack")
    assert (cut.choice, cut.aims, cut.bonus, cut.most) == ("cut", ("III",), 2, 12 - 2 - 4)


@pytest.mark.parametrize(("then", "aim", "left"), [("thrust", "X", 7 - 2), ("cut", "I", 7)])
def test_s31_expulsion_drains_the_margin_before_a_thrust(then, aim, left):
    assert "expulsion" not in lists().begin("bron").say("bron", "cut", 5, "I").choices("ada", "defence")
    assert "expulsion" in lists().begin("bron").say("bron", "thrust", 9, "X").choices("ada", "defence")
    fight = meet(lists().begin("bron"), "expulsion", 3, attack=("cut", 4, "I")).end()
    assert fight.begin().say("ada", then, 1, aim)["bron"].pool == left


def test_s31_block_open_and_strike_gives_the_margin_as_bonus_dice():
    fight = meet(lists(shield="buckler").begin("bron"), "block_open", 4).end()
    assert (fight["ada"].pool, fight.begin().option("ada", "attack", "cut").bonus) == (6, 3)


@pytest.mark.parametrize(("pays", "holder", "pool"), [("yes", "ada", 6), ("no", "bron", 8)])
def test_s31_partial_evade_leaves_the_initiative_unless_it_is_paid_for(pays, holder, pool):
    fight = meet(lists().begin("bron"), "partial_evade", 2).say("ada", pays).end()
    assert (fight.holder, fight["ada"].pool, fight.log.of("roll")[1]["target_number"]) == (holder, pool, 7)


def test_s31_full_evade_needs_a_way_out_and_a_rest_from_attacking():
    def allowed(attacked=False, prone=False, ways_out=("bron",)):
        fight = lists()
        fight["ada"].attacked, fight["ada"].prone = attacked, prone
        fight.begin("bron", ada={"ways_out": ways_out}).say("bron", "cut", 1, "I")
        return "full_evade" in fight.choices("ada", "defence")

    assert [allowed(), allowed(attacked=True), allowed(prone=True), allowed(ways_out=())] == [True, False, False, False]
    fight = lists()
    fight["ada"].stance = "offensive"
    meet(fight.begin("bron", ada={"ways_out": ("bron",)}), "full_evade", 2).end()
    assert (fight.holder, fight["ada"].pool, fight.log.of("roll")[1]["target_number"]) == (None, 8, 4)


def test_s31_duck_and_weave_gets_inside_and_costs_the_foe_half_its_dice():
    fight = meet(lists({"weapon": "spear"}).begin("bron"), "duck_and_weave", 2, attack=("thrust", 5, "X")).end()
    assert fight.log.of("roll")[1]["target_number"] == 9
    assert (fight.begin().option("ada", "attack", "cut").cost, fight["bron"].pool) == (0, 11 - 5 - 2)


@pytest.mark.parametrize(("evaded", "result", "holder"), [(2, "hit", "ada"), (1, "cancelled", "bron")])
def test_s31_overrun_strikes_undefended_if_the_evasion_wins(evaded, result, holder):
    fight = lists(proficiency=12).load("ada", attack=scoring(1, 5) * (evaded > 1)).begin("bron")
    meet(fight, "overrun", evaded, aim="VII", form="cut", extra=5).end()
    assert (fight.log.of("blow", unit="ada").each("result", "defence"), fight.holder) == ([(result, None)], holder)
    assert fight["ada"].pool == 17 - 3 - 4 - 5


def test_s26_standing_takes_an_exchange_and_needs_the_initiative_or_a_pause():
    fight = lists()
    fight["ada"].prone = True
    assert fight.begin("bron").question.unit == "bron"
    fight = lists()
    fight["ada"].prone = True
    assert not fight.begin().say("ada", "stand_up").colours(bron="white").end()["ada"].prone
