"""The arithmetic of abilities, levels and skills (W3-W6), against the figures of the manual."""

from statistics import fmean

import pytest

from asharena.warband import Warband, camp
from asharena.warband.camp import Refused
from asharena.warband.progress import Member
from asharena.warband.stat_changes import soldier_stats
from tests.warband.saga import RANGER, content, saga, trained, tuned, won

BUILT_IN = [name for name, kind in content().classes.items() if kind.faction and not name.startswith("saga")]


def figure(warband, label, member="bo"):
    return soldier_stats(warband, warband.members[member])[label].merit


def test_w3_a_weapon_ability_adds_damage_with_its_family_alone():
    armed = camp.equip(saga(credits=20), "bo", "saga_dirk").take()
    better = trained(armed, "archery", "archery")
    assert [figure(each, "Ranged damage") for each in (armed, better)] == [100, 120]
    assert [figure(each, "Melee damage") for each in (armed, better)] == [22, 22]


def test_w3_each_rank_of_a_style_adds_its_effect_again():
    warband = trained(saga(level=3), "hide", "hide", "grit")
    assert (figure(warband, "Armour"), figure(warband, "Constitution")) == (4, 6)


def test_w3_a_derived_ability_is_the_best_of_its_sources_and_is_never_trained():
    assert saga().rank(RANGER, "saga_eye") == 2
    assert trained(saga(level=3), "archery", "archery", "archery").rank(RANGER, "saga_eye") == 3
    with pytest.raises(Refused, match="never trained"):
        trained(saga(), "eye")


@pytest.mark.parametrize(("own", "rank"), [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3)])
def test_w3_a_mean_ability_is_halfway_from_its_own_points_to_the_best(own, rank):
    assert trained(saga(level=9), *["nerve"] * own).rank(RANGER, "saga_nerve") == rank


def test_w3_the_ten_weapon_families_cover_every_weapon_that_a_class_carries():
    families = {name for name, ability in content().abilities.items() if ability.weapons and "saga" not in name}
    assert " ".join(sorted(families)) == "axes bludgeons bows crossbows daggers firearms spears staves swords thrown"
    for kind in map(content().classes.get, BUILT_IN):
        known = {weapon for name in kind.training.abilities for weapon in content().abilities[name].weapons}
        assert {kind.weapon, kind.sidearm, kind.thrown} - {None} <= known


@pytest.mark.parametrize("name", BUILT_IN)
def test_w4_a_class_has_seven_abilities_an_affinity_and_five_points_of_which_pirates_keep_two(name):
    kind = content().classes[name]
    warband = Warband.found(content(), "warband", 0).joined_by(Member(id="new", name="New", class_id=name))
    assert len(set(warband.abilities(name))) == 7 and kind.training.affinity in warband.abilities(name)
    assert set(warband.school(name).points.values()) == {1}
    assert len(warband.school(name).points) + warband.free_points(name) == 5
    assert warband.free_points(name) == (2 if kind.faction == "pirates" else 1)
    assert len(warband.skills(name)) == 1


@pytest.mark.parametrize(("ability", "costs"), [("hide", [1, 2, 3, 4, 5]), ("archery", [1, 1, 2, 3, 4])])
def test_w5_rank_n_costs_n_points_or_one_less_for_the_affinity(ability, costs):
    warband, paid = saga(level=30), []
    for _ in range(5):
        before, warband = warband.free_points(RANGER), trained(warband, ability)
        paid.append(before - warband.free_points(RANGER))
    assert paid == costs
    with pytest.raises(Refused, match="highest rank"):
        trained(warband, ability)


def test_w5_a_level_costs_experience_and_brings_one_point_which_can_be_saved():
    warband = saga(experience=350)
    assert warband.free_points(RANGER) == 2
    warband = camp.level_up(camp.level_up(warband, RANGER).take(), RANGER).take()
    assert (warband.school(RANGER).level, warband.progress.experience, warband.free_points(RANGER)) == (3, 50, 4)
    assert won(warband).free_points(RANGER) == 4
    with pytest.raises(Refused, match="takes 200 experience, and you have 50"):
        camp.level_up(warband, RANGER).take()
    with pytest.raises(Refused, match="takes 3 points, and the class has 2"):
        trained(saga(), "knives")
    with pytest.raises(Refused, match="highest level"):
        camp.level_up(saga(level=11, experience=9999), RANGER).take()


def test_w5_the_points_of_a_level_are_the_campaigns():
    assert tuned(saga(level=3), levels={"first_points": 4, "points": 3}).free_points(RANGER) == 7


def test_w5_classes_level_so_a_recruit_is_as_trained_as_the_rest():
    warband = camp.hire(trained(saga(level=4, credits=90), "archery", "archery"), RANGER).take()
    assert figure(warband, "Ranged damage", "recruit #1") == 120


def test_w5_members_grow_near_the_norm_with_small_differences():
    def growth(seed, level):
        warband = saga(seed, level)
        return warband.growth(warband.members["ann"])

    for seed in range(30):
        course = [growth(seed, level)["strength"] for level in range(1, 10)]
        assert course[0] == 0 and course == sorted(course)
        assert all(abs(points - 0.5 * levels) < 1 for levels, points in enumerate(course))
    sample = [growth(seed, 6) for seed in range(400)]
    assert {each["strength"] for each in sample} == {2, 3} and {each["speed"] for each in sample} == {0}
    assert fmean(each["perception"] for each in sample) == pytest.approx(1.25, abs=0.06)
    even = [tuned(saga(seed, 6), levels={"variation": 0}) for seed in range(9)]
    assert {each.growth(each.members["ann"])["perception"] for each in even} == {1}
    assert figure(saga(level=5), "Strength") == 7


def test_w6_a_skill_unlocks_after_the_next_mission_and_is_then_bought():
    ranked = trained(saga(credits=100), "archery", "archery")
    with pytest.raises(Refused, match="needs Saga archery 2 and level 2"):
        camp.buy_skill(won(ranked), RANGER, "saga_snipe").take()
    ready = ranked.with_school(RANGER, level=2)
    with pytest.raises(Refused, match="unlocks after the next mission"):
        camp.buy_skill(ready, RANGER, "saga_snipe").take()
    later = won(ready)
    assert later.skills(RANGER) == ("saga_shout",)
    bought = camp.buy_skill(later, RANGER, "saga_snipe").take()
    assert bought.skills(RANGER) == ("saga_shout", "saga_snipe")
    assert later.progress.credits - bought.progress.credits == 100
    with pytest.raises(Refused, match="knows it already"):
        camp.buy_skill(bought, RANGER, "saga_snipe").take()
    with pytest.raises(Refused, match="takes 100 credits, and you have 99"):
        camp.buy_skill(later.but(credits=99), RANGER, "saga_snipe").take()


@pytest.mark.parametrize(("rank", "share"), [(2, 0.5), (3, 0.4), (4, 0.3), (5, 0.2)])
def test_w6_a_higher_rank_lowers_a_skills_share(rank, share):
    warband = trained(saga(level=10), *["archery"] * rank)
    assert warband.share(RANGER, "saga_snipe") == share
    assert tuned(warband, levels={"share_per_rank": 0}).share(RANGER, "saga_snipe") == 0.5


def test_w6_enemies_met_and_missions_reveal_abilities_which_are_researched_with_credits():
    with pytest.raises(Refused, match="nothing has revealed it"):
        camp.research(won(saga()), "saga_runes").take()
    warband = won(saga(), met=frozenset({"saga_troll"}))
    assert won(warband, "high").progress.revealed == ("saga_runes", "saga_songs")
    with pytest.raises(Refused, match="does not have this ability"):
        trained(warband, "runes")
    learned = camp.research(warband, "saga_runes").take()
    assert warband.progress.credits - learned.progress.credits == 70
    assert "saga_charm" in won(trained(learned, "runes")).school(RANGER).unlocked
    with pytest.raises(Refused, match="researched already"):
        camp.research(learned, "saga_runes").take()
