"""The worked examples of the manual's page on Steel, with their dice."""

from sim.combat.steel import dice
from sim.combat.steel.state import Wound
from tests.sim.combat.steel.loaded_fights import LoadedFight, ada, bron


def test_e1_derived_values_and_rolls():
    def derived(build):
        return build.reflex, build.aim, build.knockdown, build.knockout, build.move, build.pool

    assert derived(ada()) == (5, 5, 5, 6, 7, 12)
    assert derived(bron()) == (4, 3, 4, 6, 7, 11)
    assert dice.roll(5, 6, iter([10, 6, 5, 1, 1]), 2)[2:] == (2, False)
    assert dice.roll(3, 7, iter([4, 1, 1]), 2)[2:] == (0, True)
    assert dice.roll(4, 13, iter([10, 3, 10, 2, 9, 1]), 2)[1:] == ((13, 12, 9, 1), 1, False)


def test_e2_stance_reach_and_armour():
    fight = LoadedFight().load("ada", attack=[9, 8, 7, 6, 6, 3, 2], location=4).load("bron", defence=[8, 7, 5, 4, 2])
    fight.begin().say("ada", "offensive").colours(ada="red", bron="white")
    fight.say("ada", "cut", 5, "III").say("bron", "parry", 5).end()
    assert fight.log.of("blow").each("successes", "against") == [(5, 2)]
    assert fight.wounds() == [("bron", "chest", 2, 5, 3, 3)]
    assert (fight.pools, fight.holder, fight.steel.bout("ada", "bron").close) == ((6, 1), "ada", True)
    assert fight.load("bron", bleeding=[9, 1, 1, 1, 1]).refresh()["bron"].pool == 8


def test_e3_counter():
    fight = LoadedFight().load("bron", attack=[7, 6, 6, 3, 2]).load("ada", defence=[10, 9, 7, 6, 4, 1], counter=5)
    fight.begin("bron").say("bron", "thrust", 5, "XII").say("ada", "counter", 6).end()
    assert (fight["ada"].pool, fight.holder) == (4, "ada")

    fight.load("ada", attack=[9, 8, 6, 6, 5, 2], location=2)
    fight.load("bron", defence=[10, 7, 6, 5, 3, 2], knockdown=[8, 5, 3, 2], knockout=[7, 6, 4, 4, 2, 1])
    cut, _ = fight.begin(last=True).options("ada", "attack")
    assert (cut.choice, cut.aims, cut.cost, cut.most, cut.bonus) == ("cut", ("V",), 1, 3, 3)
    fight.say("ada", "cut", 3).say("bron", "parry", 6).end()
    assert fight.wounds() == [("bron", "head", 3, 9, 6, 6)]
    assert not fight["bron"].prone
    assert fight.load("bron", bleeding=[9, 1, 1, 1, 1]).refresh()["bron"].pool == 2


def test_e4_red_against_red():
    fight = LoadedFight().load("ada", order=[8, 6, 3, 2], attack=[7, 6, 3, 2], knockdown=[7, 5, 2])
    fight.load("bron", order=[9, 7, 4, 1], attack=[6, 4, 2], location=3)
    fight.begin().colours(ada="red", bron="red").say("bron", "thrust", 3, "IX").say("ada", "cut", 4, "VII").end()
    assert sorted(fight.wounds()) == [("ada", "leg", 4, 8, 4, 6), ("bron", "arm", 3, 6, 4, 3)]
    assert (fight.pools, fight["ada"].shock, fight["ada"].prone, fight.holder) == ((0, 2), 1, True, None)
    assert fight.load("ada", bleeding=[9, 1, 1, 1]).refresh("ada")["ada"].pool == 4


def test_e5_buying_initiative():
    fight = LoadedFight().load("ada", buying=[9, 5, 4, 2], attack=[8, 6, 5, 4, 3, 1], location=6)
    fight.load("bron", holding=[8, 5, 3, 1], attack=[5, 3])
    fight.begin("bron").say("bron", "thrust", 6, "XII").say("ada", "cut", 6, "II", buy=True).end()
    assert fight.log.of("roll").each("purpose", "target_number", "successes")[:2] == [
        ("buying", 4, 3),
        ("holding", 5, 2),
    ]
    assert fight.wounds() == [("bron", "belly", 1, 4, 1, 0)]
    assert (fight.pools, fight.holder) == ((2, 5), "ada")


def test_e6_bleeding_and_escape():
    fight = LoadedFight().load("bron", bleeding=[5, 5, 4, 3, 2], defence=[6, 4]).load("ada", attack=[8, 5, 3])
    fight["bron"].bled, fight["bron"].wounds = 3, {"chest": Wound(2, 3, 3), "arm": Wound(3, 4, 3)}
    fight.refresh()
    assert (fight["bron"].bled, fight["bron"].pool) == (4, 2)
    fight.begin("ada", bron={"ways_out": ("ada",)}).say("ada", "cut", 3, "III").say("bron", "full_evade", 2)
    assert fight.say("ada", "none").steel.exchange.escaped == (("bron", "ada"),)
    assert (fight.end().pools, fight.holder, fight.wounds()) == ((8, 0), None, [])
