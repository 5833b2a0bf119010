"""From the camp into a battle and back: the muster, the rank, and the story (W9)."""

import pytest

from asharena.warband import Warband, camp, story
from asharena.warband.debriefing import Debriefing, MissionOutcome
from asharena.warband.mission_content import mission_content
from asharena.warband.stat_changes import soldier_stats
from sim.battle import Battle
from tests.sim.helpers import Drill
from tests.warband.saga import RANGER, content, saga, trained, tuned, won


def fight(warband):
    return Drill(Battle(mission_content(warband), warband.mission.scenario, 1))


def ambushed(**progress):
    return won(saga()).but(mission="high", **progress)


@pytest.mark.parametrize(
    ("phases", "rescued", "lost", "score", "rank", "experience"),
    [
        (3, 0, 0, 100, "S", 1400),
        (4, 1, 0, 95, "S", 1400),
        (6, 0, 0, 92, "A", 1200),
        (4, 0, 1, 80, "A", 1200),
        (5, 0, 1, 76, "B", 1000),
        (4, 1, 2, 55, "B", 1000),
        (40, 0, 0, 0, "C", 850),
    ],
)
def test_w9_rank_goes_by_phases_and_losses_and_sets_the_rewards(phases, rescued, lost, score, rank, experience):
    debriefing = Debriefing(saga(credits=7), MissionOutcome(phases, ("cy",) * rescued, ("ann", "bo")[:lost]))
    progress = debriefing.after().progress
    assert (progress.victories[0].score, progress.victories[0].rank) == (score, rank)
    assert (progress.experience, progress.credits) == (experience, 7 + experience // 2)


def test_w9_the_scoring_is_the_campaigns():
    ranks = [{"name": "Poor", "score": 90, "reward": 0}, {"name": "Fine", "score": 99}]
    warband = tuned(saga(), scoring={"late_phase": 1, "fall": 2, "loss": 8, "ranks": ranks})
    debriefing = Debriefing(warband, MissionOutcome(5, ("ann",), ("bo",)))
    assert (debriefing.score, debriefing.rank.name, debriefing.credits) == (89, "Poor", 0)


def test_w9_the_lost_leave_with_their_gear_and_the_rescued_are_wounded_for_one_mission():
    warband = won(camp.equip(saga(credits=40), "bo", "saga_torc").take(), rescued=("ann",), lost=("bo",))
    assert list(warband.members) == ["ann", "cy"] and not warband.progress.stores
    assert [member.missions for member in (*warband.progress.members, *warband.progress.lost)] == [1, 0, 1]
    speeds = [soldier_stats(each, each.members["ann"])["Speed"].shown for each in (warband, won(warband, "low"))]
    assert speeds == ["3", "5"]


def test_the_squad_takes_the_stand_ins_places_and_a_short_one_leaves_gaps():
    units = fight(saga().but(squad=("cy", "bo"))).view.units
    assert {name: unit.position[:2] for name, unit in units.items() if unit.side == "blue"} == {
        "cy": (450, 300),
        "bo": (550, 300),
    }
    assert fight(saga().but(squad=("bo",))).view.units.keys() == {"bo", "troll"}
    with pytest.raises(camp.Refused, match="nobody"):
        mission_content(saga().but(squad=()))


def test_the_warband_knows_only_the_skills_it_has_learnt_while_its_enemies_keep_theirs():
    battle = fight(ambushed())
    assert [battle.view.content.skills[name].share for name in battle.unit("ann").skills] == [0.08]
    assert battle.unit("rival").skills == ("saga_shout", "saga_snipe")
    assert (battle.unit("ann").max_health, battle.unit("rival").max_health) == (108, 100)


def test_w6_a_battle_charges_the_lowered_share_and_deals_the_added_damage():
    warband = won(trained(saga(level=3), "archery", "archery", "archery"))
    battle = fight(camp.buy_skill(warband, RANGER, "saga_snipe").take().but(mission="low"))
    battle.activate("bo")
    assert battle.view.skills()[1].cost == 0.4 * battle.mover.allowance
    assert {option.damage for option in battle.view.attacks()} == {130}


def test_only_those_present_speak_and_a_guest_fights_as_itself():
    battle = fight(ambushed())
    assert battle.log.of("say").each("speaker", "text") == [("ann", "Ann here"), ("The Bard", "Bard here")]
    assert (battle.unit("dot").name, battle.unit("dot").class_id) == ("Dot", "saga_troll")


@pytest.mark.parametrize(("victim", "delay"), [("ann", 1), ("ann", 5), ("dot", 5)])
def test_a_battles_casualties_become_the_warbands(victim, delay):
    warband = ambushed()
    battle = fight(warband)
    battle.hold_fire("ann"), battle.hold_fire("bo"), battle.end_phase()
    battle.battle = Battle.from_plain(mission_content(sure(warband)), "saga_ambush", 1, battle.battle.to_plain())
    battle.activate("rival")
    assert battle.attack(victim).of("say").each("text") == ["Ouch"] * (victim == "ann")
    battle.pass_phases(delay, "bo")
    battle.attack("rival")
    outcome = MissionOutcome.of(battle.battle, warband)
    fates = ((victim,), ()) if delay == 1 else ((), (victim,))
    assert outcome == MissionOutcome(2 + delay, *fates, frozenset({RANGER}))
    assert (victim in Debriefing(warband, outcome).after().members) == (delay == 1)


def sure(warband):
    """Under rules in which no attack misses, and nobody fires first."""
    rules = type(content().rulesets["standard"]).model_validate(
        {"fire": {"max_chance": 1}, "reaction": {"shooters": 0}}
    )
    return Warband(warband.content.model_copy(update={"rulesets": {"standard": rules}}), warband.progress)


def test_the_road_taken_closes_the_other_and_the_last_mission_ends_the_campaign():
    assert (saga().open_missions, won(saga()).open_missions) == (("start",), ("high", "low"))
    assert won(won(saga()), "low").open_missions == ("end",)
    assert won(won(won(saga()), "low")).open_missions == ()


def test_the_story_follows_the_road_and_the_losses():
    def texts(passages):
        return [passage.text for passage in passages]

    whole, bereft = won(won(saga()), "high"), won(won(saga()), "low", lost=("ann", "cy"))
    assert texts(story.briefing(whole)) == ["Always", "Ann lives", "Dot joined"]
    assert texts(story.debriefing(bereft)) == ["Ann is gone", "Cy did not come back."]
    assert texts(story.briefing(bereft)) == ["Always", "Ann died", "The low road"]
    assert texts(story.debriefing(won(whole, lost=("ann",)))) == ["The end", "Ann is gone", "Bo went to sea"]


def test_the_built_in_campaign_has_one_branch_and_every_mission_changes_midway():
    missions = content().campaigns["warband"].missions.values()
    assert sorted(len(mission.next) for mission in missions) == [0, *[1] * 7, 2]
    for mission in missions:
        triggers = content().scenarios[mission.scenario].triggers
        assert any((each.reinforcements or each.objectives) and each.when.phase != 1 for each in triggers)
        assert mission.briefing and mission.debriefing
