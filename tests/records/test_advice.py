"""Each tip is checked by fighting the battle again as it says."""

import pytest

from asharena.records.advice import mover_tips, watcher_tips
from sim.commands import Activate, EndActivation, EndPhase, Move, Stance, Suppress, Wait, Watch
from tests.game.yard import unit
from tests.records.ambushes import ADA, REX, play

RUN = Move(to=(1300, 400))
GLIMPSE = ("reaction.counts.engaged=0",)


def tips_for(*commands, **battle):
    _, cases, cast = play(*commands, **battle)
    case = next(case for case in cases if case.shots)
    return dict(mover_tips(case, "rex", cast))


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
    assert "5% of the body" in tips_for(RUN, settings=GLIMPSE)["Use cover"]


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
    _, cases, cast = play(*enemy_phase, **battle)
    assert not cases[-1].shots and title in dict(watcher_tips(cases[-1], "ada", cast))
    assert list(play(order, *enemy_phase, **battle)[1][-1].bursts) == ["ada"]
