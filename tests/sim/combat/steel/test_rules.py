"""The rules of an exchange that the worked examples and the manoeuvres leave untried (S3-S28)."""

import pytest

from sim.combat.steel import dice, wounds
from sim.combat.steel.state import NewWound, SteelState, Wound
from tests.sim.combat.steel.loaded_fights import LoadedFight, ada, bron, scoring
from tests.sim.helpers import refused


def hurt(region, level, harm="cutting", pool=30, **rolls):
    fight = LoadedFight().load("bron", **rolls)
    fight["bron"].pool = pool
    wounds.inflict(fight.steel, NewWound("bron", "ada", region, level, harm, {}))
    assert not any(fight.loaded.values())
    return fight


def test_s3_a_die_is_rolled_again_while_tens_come_and_scores_once():
    assert dice.roll(2, 21, iter([10, 10, 10, 10, 9]), 2)[1:3] == ((30, 19), 1)
    assert [dice.die_chance(number) for number in (1, 6, 10, 11, 13, 20, 21)] == pytest.approx(
        [1, 0.5, 0.1, 0.1, 0.08, 0.01, 0.01]
    )


def test_s4_a_botched_evasion_adds_two_levels_and_a_botched_parry_none():
    for defence, level in (("partial_evade", 4), ("parry", 2)):
        fight = LoadedFight(luck=1).load("ada", attack=scoring(1, 1)).load("bron", defence=[1, 1, 3])
        fight.begin("ada").say("ada", "cut", 1, "VII").say("bron", defence, 3).end()
        assert fight.log.of("wound").each("level") == [level]


def test_s4_s6_a_botched_attack_costs_half_its_dice_again_even_after_a_refresh():
    fight = (
        LoadedFight()
        .load("ada", attack=[1, 1, 2, 2, 2])
        .begin("ada")
        .say("ada", "cut", 5, "I")
        .say("bron", "none")
        .end()
    )
    assert (fight.holder, fight.refresh().begin()["ada"].pool) == ("bron", 12 - 2)


def test_s6_what_was_earned_lapses_at_a_pause():
    fight = LoadedFight().load("ada", attack=[1, 1]).begin("ada").say("ada", "cut", 2, "I").say("bron", "none").end()
    fight.steel.pause("ada", "bron")
    assert fight.refresh().begin()["ada"].pool == 12


def test_s5_the_pool_takes_load_footing_weakness_and_lying_down_in_that_order():
    fight = LoadedFight(ada=ada(shield="medium_shield", worn=["mail", "hardened_leather", "helmet"]))
    build = fight.steel.builds["ada"]
    assert (build.pool, build.move, build.armour) == (12 - 2, 7 - 2, {"chest": 4, "belly": 4, "head": 4})
    fight["ada"].bled, fight["ada"].prone, fight["ada"].wounds = 3, True, {"arm": Wound(2, 1, 0)}
    assert wounds.pool_of(fight.steel, "ada", higher=True) == (10 - 1 + 2) // 2 // 2


def test_s6_an_answer_that_cannot_be_paid_for_or_made_is_refused_with_the_reason():
    fight = LoadedFight().begin("ada")
    for answer, words in [
        (("cut", 12, "I"), "1 to 11 dice, not 12"),
        (("cut", 0, "I"), "1 to 11 dice, not 0"),
        (("cut", 3, "X"), "`aim` can be I, II"),
        (("cut", 3), "not left out"),
    ]:
        with refused(words):
            fight.say("ada", *answer)
    assert fight.pools == (12, 11)


def test_s7_the_lowest_reflex_declares_first_then_the_lowest_perception_then_the_id():
    fight = LoadedFight(cato=bron(perception=2), dag=bron(), abe=bron(wit=8)).begin()
    assert fight.steel.in_order() == ["cato", "bron", "dag", "ada", "abe"]
    assert fight.say("ada", "none").question.unit == "cato"


@pytest.mark.parametrize(
    ("stance", "charge", "attacking", "defending"),
    [
        ("offensive", None, (0, 2), (2, 0)),
        ("neutral", None, (0, 0), (0, 0)),
        ("defensive", None, (2, 0), (0, 2)),
        ("defensive", "made", (0, 2), (2, 0)),
        ("neutral", "failed", (0, 0), (2, 0)),
    ],
)
def test_s8_stances(stance, charge, attacking, defending):
    def placed(holder):
        fight = LoadedFight(luck=1)
        fight["bron"].stance, fight["bron"].charge = stance, charge
        return fight.begin(holder)

    thrust = placed("bron").option("bron", "attack", "thrust")
    fight = placed("ada").say("ada", "cut", 1, "I")
    parry = fight.option("bron", "defence", "parry")
    assert ((thrust.cost, thrust.bonus), (parry.cost, parry.bonus)) == (attacking, defending)
    assert (fight.say("bron", "none").end()["bron"].stance, fight["bron"].charge) == ("neutral", charge)
    assert fight.refresh()["bron"].charge is None


def test_s16_one_who_comes_at_a_hurry_has_no_choice_of_stance():
    fight = LoadedFight().begin(ada={"pace": "hurried"}, bron={"pace": "normal"}).say("bron", "neutral")
    assert fight.question.kind == "colour"


def test_s9_colours_are_secret_until_both_have_chosen_and_white_against_white_passes():
    fight = LoadedFight().begin().colours(ada="white", bron="white").end()
    assert fight.log.of("declare", question="colour").each("secret") == [True, True]
    assert (fight.log.of("colours").each("colours"), fight.holder) == ([{"bron": "white", "ada": "white"}], None)


def test_s9_a_fighter_with_no_foe_in_reach_is_white():
    fight = LoadedFight().begin(bron={"reaches": ()}).colours(ada="red")
    assert fight.log.of("colours")[0]["colours"]["bron"] == "white"


def test_s9_a_holder_who_does_not_attack_hands_over_and_if_neither_does_there_is_a_pause():
    assert LoadedFight().begin("ada").say("ada", "none").option("bron", "attack", "thrust")
    assert LoadedFight().begin("ada").say("ada", "none").say("bron", "none").end().holder is None


def red_against_red(ada_order, bron_order):
    fight = LoadedFight(luck=1).load("ada", order=scoring(ada_order, 4)).load("bron", order=scoring(bron_order, 4))
    return fight.begin().colours(ada="red", bron="red")


def test_s10_s24_the_first_wound_strips_the_later_attack_and_may_cancel_it():
    fight = red_against_red(3, 1).load("ada", attack=scoring(1, 4))
    fight.say("bron", "thrust", 3, "X").say("ada", "cut", 4, "VII").end()
    assert fight.log.of("blow").each("unit", "result") == [("ada", "hit"), ("bron", "cancelled")]
    assert (fight["bron"].pool, fight.holder) == (11 - 3 - 1, "ada")


def test_s11_the_loser_of_the_roll_may_buy_and_needs_strictly_more():
    for bought, first in ((3, "bron"), (2, "ada")):
        fight = red_against_red(3, 1).load("bron", buying=scoring(bought, 3)).load("ada", holding=scoring(2, 5))
        fight.say("bron", "thrust", 3, "X").say("ada", "cut", 4, "VII").say("bron", "yes").end()
        assert fight.log.of("declare", question="buy").each("costs") == [{"initiative": 4}]
        assert fight.log.of("blow")[0]["unit"] == first


def test_s11_a_buyer_who_loses_strikes_afterwards():
    fight = LoadedFight(luck=1).load("ada", buying=scoring(0, 4)).load("bron", attack=scoring(0, 2))
    fight.load("ada", attack=scoring(0, 3)).begin("bron").say("bron", "thrust", 2, "X")
    fight.say("ada", "cut", 3, "I", buy=True).end()
    assert (fight.log.of("blow").each("unit"), fight.holder) == (["bron", "ada"], None)


def test_s13_each_attack_needs_a_defence_of_its_own_from_the_one_pool():
    fight = LoadedFight(luck=1, cato=bron())
    fight.steel.give_initiative("cato", "ada")
    fight.begin("bron").say("bron", "thrust", 3, "X").say("cato", "thrust", 3, "X").say("ada", "parry", 9)
    assert fight.option("ada", "defence", "parry").most == 3


@pytest.mark.parametrize(("face", "defends"), [(9, True), (8, False)])
def test_s14_surprise_is_rolled_once_a_round_and_failure_forbids_a_defence(face, defends):
    fight = LoadedFight().load("bron", surprise=[face, 2, 2, 2])
    for _ in range(2):
        fight.load("ada", attack=[2]).steel.pause("ada", "bron")
        fight.begin(bron={"unseen": (("ada", 9),)}).colours(ada="red").say("ada", "cut", 1, "I")
        assert bool(fight.question) == defends
        (fight.say("bron", "none") if defends else fight).end()
    assert not fight.refresh().steel.bout("bron", "ada").surprised


def test_s15_once_close_the_longer_weapon_pays_to_attack_and_to_parry_until_it_wounds():
    fight = LoadedFight(luck=1, ada=ada(weapon="dagger"), bron=bron(shield="buckler")).load("ada", attack=scoring(1, 1))
    assert fight.begin("ada").option("ada", "attack", "thrust").cost == 3
    fight.say("ada", "thrust", 1, "XIV").say("bron", "none").end().refresh().begin()
    assert fight.option("ada", "attack", "thrust").cost == 0
    fight.load("ada", attack=[2]).say("ada", "thrust", 1, "XIV")
    assert [fight.option("bron", "defence", name).cost for name in ("parry", "block", "partial_evade")] == [3, 0, 0]
    assert fight.say("bron", "none").end().begin().option("bron", "attack", "thrust").cost == 3
    fight.load("bron", attack=[10]).say("bron", "thrust", 1, "XIV").say("ada", "none").end()
    assert not fight.steel.bout("ada", "bron").close


@pytest.mark.parametrize(("faces", "pool", "prone"), [([6, 2], 10, False), ([5, 2], 5, False), ([1, 1], 0, True)])
def test_s17_an_engaged_attacker_pays_for_a_terrain_roll_as_if_hurried(faces, pool, prone):
    fight = LoadedFight().load("ada", terrain=faces)
    fight.steel.bout_to_change("ada", "bron").engaged = True
    fight.begin("ada", ada={"hazard": "marsh"}).say("ada", "roll", 2)
    assert (fight["ada"].pool, fight["ada"].prone) == (pool, prone)


def test_s17_one_who_is_only_arriving_rolls_agility_for_nothing_and_a_defender_counts_as_normal():
    fight = LoadedFight().load("bron", terrain=[6, 2, 2, 2]).begin("ada", bron={"hazard": "ice"})
    assert (fight.log.of("roll").each("target_number"), fight["bron"].pool) == ([6], 11)


@pytest.mark.parametrize(
    ("faces", "foes", "pool"), [([6, 2], ("cato",), 10), ([5, 2], ("bron", "cato"), 10), ([1, 1], ("bron", "cato"), 5)]
)
def test_s18_slipping_leaves_one_foe_to_face(faces, foes, pool):
    fight = LoadedFight(cato=bron()).load("ada", slip=faces).begin("ada").say("ada", "slip", 2, target="cato")
    assert (fight.steel.footing("ada").foes, fight["ada"].pool) == (foes, pool)


@pytest.mark.parametrize(("foes", "numbers"), [(2, (6, 5)), (3, (8, 6)), (5, (8, 6)), (6, (9, 7))])
def test_s18_the_target_number_rises_with_the_crowd(foes, numbers):
    crowd = {f"foe{number}": bron() for number in range(foes - 1)}
    slips = (
        LoadedFight(**crowd).begin(ada={"pace": pace}).option("ada", "slip", "slip") for pace in ("still", "sprint")
    )
    assert tuple(slip.target_number for slip in slips) == numbers


def test_s19_bare_hands_parry_only_unarmed_attacks():
    for attack, parries in (("cut", False), ("punch", True)):
        fight = LoadedFight(bron=bron(weapon=None)).begin("ada").say("ada", attack, 1, "I")
        assert ("parry" in fight.choices("bron", "defence")) == parries


def test_s20_s21_a_hit_that_does_not_wound_keeps_the_initiative():
    fight = (
        LoadedFight()
        .load("ada", attack=[10], location=6)
        .begin("ada")
        .say("ada", "thrust", 1, "VIII")
        .say("bron", "none")
        .end()
    )
    assert (fight.wounds(), fight.holder) == ([], "ada")
    fight.load("ada", attack=[10]).begin().say("ada", "thrust", 1, "X").say("bron", "none").end()
    assert (fight.wounds(), fight.holder, fight["bron"].wounds) == ([("bron", "belly", 0, 0, 0, 0)], "ada", {})


def test_s22_severity():
    assert hurt("chest", 4, "blunt", knockout=[7, 2, 2, 2]).wounds() == [("bron", "chest", 4, 10, 9, 4)]
    assert [hurt(region, 5)["bron"].out for region in ("head", "chest", "belly", "arm")] == [True, True, True, False]
    assert [hurt("arm", level)["bron"].grip for level in (3, 4)] == ["full", "dropped"]
    assert hurt("leg", 5, knockdown=[])["bron"].prone


def test_s22_a_maimed_fighter_has_one_hand_for_weapon_or_shield():
    fight = LoadedFight(bron=bron(shield="buckler"), cato=bron(weapon="poleaxe"))
    for unit in ("bron", "cato"):
        fight[unit].wounds = {"arm": Wound(5, 7, 10)}
    assert (fight.steel.hands("bron").armed, fight.steel.hands("bron").shield, fight.steel.hands("cato").armed) == (
        True,
        None,
        False,
    )


def test_s23_a_region_keeps_its_worst_and_shock_counts_every_time():
    fight = hurt("arm", 3)
    for region, level in (("arm", 2), ("chest", 2)):
        wounds.inflict(fight.steel, NewWound("bron", "ada", region, level, "cutting", {}))
    assert (fight["bron"].pain, fight["bron"].blood_loss, fight["bron"].pool) == (4 + 3, 3 + 3, 30 - 6 - 4 - 5)


def test_s25_s26_knockdown_is_rolled_once_and_falling_halves_the_pool():
    assert not hurt("leg", 1)["bron"].prone
    fallen = hurt("leg", 2, knockdown=[7] * 6)["bron"]
    assert (fallen.prone, fallen.pool) == (True, 13)
    assert not hurt("leg", 3, pool=0, knockdown=[8, 2, 2, 2])["bron"].prone
    assert hurt("chest", 1, pool=3, knockdown=[2] * 4)["bron"].prone


def test_s27_a_knockout_lasts_a_die_of_rounds_or_on_a_botch_the_battle():
    assert hurt("head", 2)["bron"].able
    fight = hurt("head", 2, "blunt", knockout=[6] * 8, rounds=2)
    able = [fight.load("bron", bleeding=[]).refresh("bron")["bron"].able for _ in range(3)]
    assert (able, fight["bron"].prone) == ([False, False, True], True)
    assert hurt("belly", 3, "blunt", knockout=[1, 1, 2, 2, 2, 2], rounds=1)["bron"].out


def test_s28_bleeding_out():
    fight = hurt("chest", 4)
    for _ in range(5):
        assert not fight["bron"].out
        fight.load("bron", bleeding=[10, 1, 9, 9, 9, 9]).refresh("bron")
    assert fight["bron"].out


def test_s39_on_cramped_ground_a_long_weapon_only_thrusts():
    assert {"bash", "thrust"} & LoadedFight().begin("bron", bron={"cramped": True}).choices("bron", "attack") == {
        "thrust"
    }
    assert "cut" in LoadedFight().begin("ada", ada={"cramped": True}).choices("ada", "attack")


def test_an_exchange_in_hand_survives_being_written_down():
    fight = LoadedFight().begin("bron").say("bron", "thrust", 6, "XII")
    assert SteelState.from_plain(fight.steel.state.to_plain()) == fight.steel.state != LoadedFight().steel.state
