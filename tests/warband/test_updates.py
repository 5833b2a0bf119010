"""A pack is edited while a campaign of it is saved."""

from asharena.records import Recording
from asharena.warband import camp
from asharena.warband.mission_content import mission_content
from asharena.warband.saves import camp_path, from_plain, read_camp, to_plain, write_camp
from tests.warband.saga import content, saga, tuned, won


def updated(warband, **missions):
    """The warband, saved and opened again after these keys of these missions have changed."""
    old = warband.campaign.model_dump()["missions"]
    edited = tuned(warband, missions={name: spec | missions.get(name, {}) for name, spec in old.items()})
    return from_plain(edited.content, to_plain(warband))


def ids(members):
    return [member.id for member in members]


def fielded(warband):
    battle = Recording.start(mission_content(warband.with_full_squad()), warband.mission.scenario).battle
    return {soldier.id: soldier for side, soldier in battle.scenario.roster() if side == "blue"}


def dot_joins_later(warband):
    return updated(
        warband, high={"joins": [], "scenario": "saga_brawl"}, end={"joins": ["dot"], "scenario": "saga_ambush"}
    )


def test_a_character_who_now_joins_later_fights_as_it_is_and_joins_once():
    before = camp.equip(won(won(saga()), "high"), "dot", "saga_coat").take().but(squad=("dot", "ann"))
    warband = dot_joins_later(before)
    units = fielded(warband)
    assert list(units) == ["ann", "bo", "dot"] and units["dot"].armour == "saga_coat"
    write_camp(won(warband), camp_path("after"))
    for pack in (warband.content, content()):
        assert ids(read_camp(pack, camp_path("after")).progress.members) == ["ann", "bo", "cy", "dot"]


def test_the_lost_do_not_join_again():
    warband = dot_joins_later(won(won(saga()), "high", lost=("dot",)))
    assert list(fielded(warband)) == ["ann", "bo"]
    progress = won(warband).progress
    assert (ids(progress.members), ids(progress.lost)) == (["ann", "bo", "cy"], ["dot"])


def test_a_character_who_now_joins_earlier_is_not_missed():
    warband = updated(won(saga()), start={"joins": ["dot"]}, high={"joins": [], "scenario": "saga_brawl"})
    assert ids(warband.progress.members) == ["ann", "bo", "cy", "dot"] and "saga_troll" in warband.progress.schools


def test_a_mission_that_now_comes_later_is_not_fought_twice():
    warband = updated(won(won(saga()), "low"), low={"next": ["start"]}, start={"next": ["end"]})
    assert warband.open_missions == ("end",)


def test_a_mission_that_is_closed_meanwhile_is_not_taken_for_another():
    marching = won(saga()).but(mission="high")
    assert marching.is_bound_for_its_mission
    assert not updated(marching, start={"next": ["low"]}).is_bound_for_its_mission


def test_a_camp_that_holds_a_character_twice_opens_with_one():
    warband = won(won(saga()), "high")
    twice = warband.but(members=(*warband.progress.members, warband.members["dot"].but(gear=("saga_torc",))))
    assert from_plain(content(), to_plain(twice)) == warband.but(stores=("saga_coat", "saga_torc"))
