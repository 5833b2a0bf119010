"""Lying down by choice, and being knocked down (B44)."""

from tests.sim.combat_models.steel.field import PURE, QUIET, STURDY, a, b, drill, fighter

PRONE = {"turn.prone": True}


def test_lying_down_costs_no_dice_until_an_exchange_which_it_enters_as_knocked_down():
    battle = drill(b(prone=True), rules=PRONE | QUIET | PURE)
    assert (fighter(battle, "b").prone, fighter(battle, "b").pool) == (False, 12)
    battle.attack("b")
    assert (fighter(battle, "b").prone, fighter(battle, "b").pool) == (True, 6)
    assert (battle.unit("b").prone, battle.unit("b").crouched) == (False, True)


def test_a_crawler_cannot_evade_a_holder_whose_reach_it_leaves():
    battle = drill(a(prone=True, steel=STURDY), rules=PRONE | QUIET)
    events = battle.move((500, 300))
    assert (events.of("exchange"), events.of("halt").each("reason")) == ([], ["pinned"])
