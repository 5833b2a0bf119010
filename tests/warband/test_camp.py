"""Gear, recruits, and what each choice says that it will change."""

import random

import pytest

from asharena.warband import Warband, camp
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.camp import Refused
from asharena.warband.mission_content import mission_content
from asharena.warband.saves import from_plain, to_plain
from asharena.warband.stat_changes import changes
from sim.battle import Battle
from sim.specs.content import Content
from tests.warband.saga import RANGER, content, saga, won


def shown(before, offer):
    return {(whose, each.label): each[1:] for whose, found in changes(before, offer.after) for each in found}


def test_a_piece_of_gear_is_paid_for_once_and_passed_round():
    warband = camp.equip(saga(credits=55), "bo", "saga_torc").take()
    warband = camp.equip(warband, "bo", "saga_ring").take()
    assert (warband.members["bo"].gear, warband.progress.stores) == (("saga_ring",), ("saga_torc",))
    warband = camp.unequip(camp.equip(warband, "cy", "saga_torc").take(), "bo", "saga_ring").take()
    assert (warband.members["cy"].gear, warband.progress.stores) == (("saga_torc",), ("saga_ring",))
    assert warband.progress.credits == 5


@pytest.mark.parametrize(
    ("gear", "words"),
    [
        ("saga_maul", "no ability with such a weapon"),
        ("saga_board", "does not use a shield"),
        ("saga_ring", "has that already"),
        ("saga_limp", "none for sale"),
        ("saga_coat", "takes 50 credits, and you have 45"),
    ],
)
def test_gear_is_refused_with_the_reason(gear, words):
    with pytest.raises(Refused, match=words):
        camp.equip(saga(credits=45), "ann", gear).take()


def test_a_mission_brings_its_spoils_and_its_stock():
    high, low = won(won(saga()), "high"), won(won(saga()), "low")
    assert (high.progress.stores, low.progress.stores) == (("saga_coat",), ())
    assert ("saga_limp" in high.stock, low.stock["saga_limp"]) == (False, 5)


def test_recruits_cost_credits_until_the_squad_cannot_be_filled():
    with pytest.raises(Refused, match="takes 90 credits"):
        camp.hire(saga(), RANGER).take()
    warband = won(saga(), lost=("ann", "bo", "cy")).but(credits=0)
    for _ in range(2):
        warband = camp.hire(warband, RANGER).take()
    assert {member.name for member in warband.progress.members} == {"Eve", "Flo"}
    assert camp.hire(warband, RANGER).why_not
    third = camp.hire(warband.but(credits=90), RANGER).take()
    assert third.progress.credits == 0 and len({member.name for member in third.progress.members}) == 3
    assert all(member.traits in (("loner",), ("poacher",)) for member in third.progress.members)


def test_a_new_class_joins_at_the_middle_level_of_the_others():
    assert won(won(saga(level=4)), "high").school("saga_troll").level == 4


def test_a_choice_shows_what_it_changes_and_nothing_else():
    warband = saga(credits=50)
    assert shown(warband, camp.equip(warband, "bo", "saga_coat")) == {
        ("Bo", "Armour"): ("0", "4", True),
        ("The warband", "Credits"): ("50", "0", False),
    }
    assert shown(warband, camp.train(warband, RANGER, "saga_archery")) == {
        ("Saga ranger", "Training points"): ("2", "1", False),
        ("Saga ranger", "Saga archery"): ("0", "1", True),
        **{(name, "Ranged damage"): ("100", "110", True) for name in ("Ann", "Bo", "Cy")},
    }


def test_the_figures_shown_are_those_of_the_battle():
    warband = saga(level=4, credits=50)
    offer = camp.train(camp.equip(warband, "ann", "saga_coat").take(), RANGER, "saga_grit")
    figures = shown(warband, offer)
    ann = Battle(mission_content(offer.take()), "saga_brawl").view("blue").units["ann"]
    assert (figures["Ann", "Health"][1], figures["Ann", "Armour"][1]) == (str(ann.max_health), str(ann.armour))


def every_offer(warband):
    for kind in warband.progress.schools:
        yield from (camp.level_up(warband, kind), camp.hire(warband, kind))
        yield from (camp.train(warband, kind, ability) for ability in warband.abilities(kind))
        yield from (camp.buy_skill(warband, kind, skill) for skill in warband.training(kind).skills)
    yield from (camp.research(warband, ability) for ability in warband.progress.revealed)
    for member in warband.progress.members:
        yield from (camp.equip(warband, member.id, gear) for gear in (*warband.stock, *warband.progress.stores))
        yield from (camp.unequip(warband, member.id, gear) for gear in member.gear)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_chosen_and_whoever_is_lost_the_next_mission_can_be_fought(seed):
    """Half the warbands lose their whole squad in every mission, with nothing left to pay recruits."""
    luck, warband = random.Random(seed), Warband.found(content(), "warband", seed)
    while roads := warband.open_missions:
        warband = warband.but(mission=roads[seed // 2 % len(roads)])
        for _ in range(8):
            offers = [offer for offer in every_offer(warband) if not offer.why_not]
            warband = luck.choice(offers).take() if offers else warband
        warband = prepare_for_mission(warband.but(credits=0) if seed % 2 else warband, trains=False)
        assert from_plain(content(), to_plain(warband)) == warband
        fought = mission_content(warband)
        stored = fought.model_copy(update={"maps": {warband.scenario.map: fought.maps[warband.scenario.map]}})
        battle = Battle(Content.model_validate(stored.model_dump(mode="json")), warband.mission.scenario)
        assert len(warband.squad) == warband.squad_size and not battle.over
        assert set(warband.squad) <= battle.view(warband.side).units.keys()
        lost = warband.squad if seed % 2 else warband.squad[:1]
        warband = won(warband, warband.mission_id, lost=lost, met=frozenset(content().classes))
    assert len(warband.progress.victories) == 8
