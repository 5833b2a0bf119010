"""Each tip is checked by fighting the battle again as it says."""

import pytest

from asharena.explain.reaction_words import headline
from asharena.explain.tips import mover_tips, watcher_tips
from asharena.explain.transcript import explain
from sim.commands import Activate, EndActivation, EndPhase, GiveOrder, Move, Stance, Suppress, Tune, Wait, Watch
from tests.explain.ambushes import ACTIVATE, ADA, REX, play
from tests.game.yard import unit

RUN = Move(to=(1300, 400))
GLIMPSE = ("reaction.counts.engaged=0",)


def tips_for(*commands, **battle):
    _, cases, lineup = play(*commands, **battle)
    case = next(case for case in cases if case.shots)
    return dict(mover_tips(case, "rex", lineup))


def shots_at(*commands, **battle):
    return [shot for case in play(*commands, **battle)[1] for shot in case.shots]


@pytest.mark.parametrize(
    ("settings", "stops"), [((), True), (GLIMPSE, False), (("items.yard_shield.cover=0.3",), False)]
)
def test_a_shield_is_said_to_stop_the_shot_just_when_it_does(settings, stops):
    assert ("too little to fire at" in tips_for(Wait(seconds=1), settings=settings)["Shield up"]) == stops
    assert (not shots_at(Wait(seconds=3), blue=[ADA | {"shield_raised": True}], settings=settings)) == stops


def test_no_shield_is_offered_to_one_without_it_or_already_behind_it():
    assert "Shield up" not in tips_for(Wait(seconds=1), blue=[unit("ada", "archer", 800, 400)])
    assert "Shield up" not in tips_for(Wait(seconds=1), blue=[ADA | {"shield_raised": True}], settings=GLIMPSE)


def with_status(*modifiers):
    """Ada's side gives her a status with these modifiers before she is activated."""
    first = (GiveOrder(order="yard_mark", target="ada"), *ACTIVATE)
    return {"first": first, "settings": tuple(f"statuses.yard_keen.modifiers.{each}" for each in modifiers)}


def with_trait(*modifiers):
    """Ada has a trait with these modifiers."""
    settings = (
        "traits.loner.when=alone",
        "traits.loner.chance=1",
        *(f"traits.loner.modifiers.{each}" for each in modifiers),
    )
    return {"settings": settings, "traits": ["loner"]}


@pytest.mark.parametrize("command", [Wait(seconds=1), Move(to=(800, 600))], ids=["standing", "running"])
@pytest.mark.parametrize("rules", [(), GLIMPSE, (*GLIMPSE, "fire.max_chance=0.1"), ("gaits.run.hit=0.1", *GLIMPSE)])
@pytest.mark.parametrize("modifiers", [("shield=0",), ("shield=0.5",), ("shield=1.5",), ("ward=0.3", "shield=0.3")])
@pytest.mark.parametrize("source", [with_status, with_trait], ids=["status", "trait"])
def test_raising_the_shield_brings_what_the_tip_says_and_without_a_tip_nothing(source, modifiers, rules, command):
    battle = source(*modifiers)
    battle["settings"] += (*rules, "sight.exposure_interval=0.16", "weapons.yard_bow.aim_time=0")
    ada = ADA | {"traits": battle.pop("traits", [])}
    tip, (before, *_) = (
        tips_for(command, blue=[ada], **battle).get("Shield up"),
        shots_at(command, blue=[ada], **battle),
    )
    _, cases, _ = play(command, blue=[ada | {"shield_raised": True}], **battle)
    shots, shown = [shot for case in cases for shot in case.shots], cases[-1].watcher("rex")["exposure"]
    if not shots:
        assert tip.endswith(f"only {shown:.0%} would show: too little to fire at.")
    elif round(shots[0]["chance"], 2) < round(before["chance"], 2):
        assert tip.endswith(
            f"{shown:.0%} would show, and the chance falls from {before['chance']:.0%} to {shots[0]['chance']:.0%}."
        )
    else:
        assert tip is None


def test_a_splintered_shield_is_not_advised_until_it_is_whole_again():
    battle = with_status() | {"settings": ("orders.yard_mark.effects=[{status: splintered}]",)}
    wait, mending = Wait(seconds=1), (EndActivation(), *[EndPhase()] * 4, *ACTIVATE)
    _, cases, lineup = play(wait, *mending, wait, **battle)
    first, *_, last = [dict(mover_tips(case, "rex", lineup)) for case in cases if case.shots]
    assert "Shield up" not in first and shots_at(wait, blue=[ADA | {"shield_raised": True}], **battle)
    assert last["Shield up"].endswith("too little to fire at.")


def test_advice_follows_the_tuning_of_its_moment():
    battle = {"settings": ("reaction.sustained=false",)}
    recording, *_ = play(
        Wait(seconds=1), Tune(changes={"items": {"yard_shield": {"cover": 0.2}}}), Wait(seconds=1), **battle
    )
    tips = [line for line in explain(recording.to_record()) if "Shield up" in line]
    assert "only 40% would show: too little" in tips[0] and "only 80% would show, and" in tips[-1]


@pytest.mark.parametrize(
    ("changes", "battle"),
    [
        ({}, with_status("ward=0.2")),
        ({}, with_status("hit=0.5")),
        ({}, {"settings": ("sight.trigger=pin",)}),
        ({"shield_raised": True}, with_status("shield=0")),
        ({"shield_raised": True, "facing": "south"}, {"settings": GLIMPSE}),
        ({"crouched": True}, {}),
        ({}, {"settings": ("classes.yard_hero.stamina=0.01",)}),
    ],
)
def test_a_sprint_is_advised_just_when_the_soldier_as_it_is_can_sprint(changes, battle):
    battle = battle | {"blue": [ADA | changes]}
    away = {"to": (1300, 390)}
    _, cases, _ = play(Move(**away, gait="sprint"), **battle)
    sprint, tip = next(case for case in cases if case.shots), tips_for(Move(**away), **battle).get("Sprint")
    assert (tip is not None) == (sprint.test["gait"] == "sprint")
    assert tip is None or f"to {sprint.shots[0]['chance']:.0%}" in tip


def test_bait_is_no_use_against_one_who_may_snap():
    settings = ("reaction.snap_penalty=0.2",)
    assert "Offer bait" not in tips_for(RUN, settings=settings)
    assert play(RUN, blue=[ADA, unit("bo", "archer", 600, 800)], settings=settings)[1][0].shots


def test_one_who_is_caught_raising_a_shield_is_not_told_to_raise_it():
    aimed = ("reaction.counts.engaged=0", "reaction.counts.free=0", "turn.stance_time=2")
    tips = tips_for(Stance(shield_raised=True), settings=aimed)
    assert "takes 2 s" in tips["Change unseen"] and "Shield up" not in tips
    assert not shots_at(EndActivation(shield_raised=True), settings=aimed)
    assert "Change unseen" not in tips_for(Stance(crouched=True), Wait(seconds=3), settings=("turn.stance_time=0.1",))


def test_the_sprinters_odds_are_those_of_a_real_sprint():
    run, sprint = shots_at(RUN)[0], shots_at(Move(to=RUN.to, gait="sprint"))[0]
    assert f"from {run['chance']:.0%} to {sprint['chance']:.0%}" in tips_for(RUN)["Sprint"]
    assert "every 5 steps, not every 3 steps" in tips_for(RUN)["Sprint"]
    assert "Sprint" not in tips_for(Move(to=RUN.to, gait="sprint"))
    assert "Sprint" not in tips_for(RUN, settings=("gaits.sprint.hit=1", "gaits.sprint.speed=150"))


def test_cover_follows_the_ruleset():
    assert "50% of the body" in tips_for(RUN)["Use cover"]
    assert (
        " 3% of the body" in tips_for(RUN, settings=GLIMPSE)["Use cover"]
    )  # 1 point of 32 is under 5%, and 2 are over


def test_bait_makes_the_shooter_need_the_looks_that_it_says():
    assert "needs 2 clear looks" in tips_for(RUN)["Offer bait"]
    _, cases, _ = play(RUN, blue=[ADA, unit("bo", "archer", 600, 800)])
    assert [case.watcher("rex")["verdict"] for case in cases[:2]] == ["count", "fired"]
    assert "Offer bait" not in tips_for(RUN, settings=("reaction.pairing=false",))


def test_an_emptied_weapon_is_quiet_for_as_long_as_it_says():
    settings = ("weapons.yard_bow.magazine=1", "weapons.yard_bow.reload=4")
    assert "4 s of movement" in tips_for(Wait(seconds=1), settings=settings)["Draw the shot"]
    first, second, *_ = shots_at(Wait(seconds=6), settings=settings)
    assert second["tick"] - first["tick"] >= 4 * 75
    assert "Draw the shot" not in tips_for(Wait(seconds=1))


def test_keeping_away_by_the_steps_that_it_says_is_enough():
    settings = ("weapons.yard_bow.range.effective=500", "weapons.yard_bow.range.max=800")
    steps = int(tips_for(Wait(seconds=1), settings=settings)["Keep away"].split()[0])
    assert not shots_at(Wait(seconds=3), blue=[ADA | {"at": [800, 400 - 32 * steps]}], settings=settings)
    assert shots_at(Wait(seconds=3), blue=[ADA | {"at": [800, 400 - 32 * (steps - 2)]}], settings=settings)


def test_going_round_is_offered_only_where_there_is_a_blind_side():
    assert "120°" in tips_for(RUN)["Go round"]
    assert not shots_at(Wait(seconds=5), red=[REX | {"facing": 59}])
    assert "Go round" not in tips_for(RUN, settings=("sight.flank=360",))


@pytest.mark.parametrize(
    ("title", "order", "before"),
    [("Watch", Watch(target="rex"), []), ("Suppress", Suppress(target="rex"), [Stance(shield_raised=True)])],
)
def test_the_order_that_a_silent_watcher_is_offered_makes_it_fire(title, order, before):
    red = [unit("rex", "hero", 800, 1100, "south") | {"shield_raised": bool(before)}]
    battle = {"red": red, "settings": ("reaction.pairing=false",)}
    enemy_phase = (EndActivation(), EndPhase(), Activate(unit="rex"), Wait(seconds=0.64))
    _, cases, lineup = play(*enemy_phase, **battle)
    assert not cases[-1].shots and title in dict(watcher_tips(cases[-1], "ada", lineup))
    assert list(play(order, *enemy_phase, **battle)[1][-1].bursts) == ["ada"]


def test_one_who_is_shot_on_a_ladder_is_told_so_and_not_to_sprint_or_take_cover():
    tower = "maps.yard.solids=[{at: [800, 280], size: [160, 160, 200], walkable: true}]"
    ladder = "maps.yard.links=[{from: [800, 380], to: [800, 340]}]"
    _, cases, lineup = play(Move(to=(800, 300)), settings=(tower, ladder))
    case = next(case for case in cases if case.shots)
    tips = dict(mover_tips(case, "rex", lineup))
    assert headline(case, lineup) == "Rex fires at Ada on the ladder"
    assert "2.5 s a storey" in tips["Climb unseen"] and not tips.keys() & {"Sprint", "Use cover"}
