"""B5: the same content, seed and commands always give the same battle."""

import contextlib
import json

import pytest

from sim import commands
from sim.battle import Battle
from sim.battlefield.setup import SetupError
from sim.commands import IllegalCommand, read_command
from sim.schemes.blitz.view import order_options
from tests.sim.helpers import blue, drill, red, refused, wall
from tests.sim.random_play import BRAWLS, TRIGGERS, played

SAMPLE = BRAWLS[::4]  # each preset and each trigger once


def reloaded(battle):
    return Battle.from_plain(battle.content, battle.scenario_id, battle.seed, json.loads(json.dumps(battle.to_plain())))


@pytest.mark.parametrize("setting", SAMPLE, ids=str)
@pytest.mark.parametrize("remake", [reloaded, Battle.copy])
def test_b5_saving_and_loading_or_copying_at_every_command_changes_nothing(setting, remake):
    battle = played(setting).start
    for turn in played(setting).turns:
        battle = remake(battle)
        assert list(battle.apply(read_command(json.loads(json.dumps(turn.command.to_plain()))))) == turn.events
    assert battle.state_hash() == turn.after.state_hash()


def ask_everything(view):
    view.objectives(view.side), order_options(view), view.skills(), view.attacks(), view.camps, view.smoke
    for unit in view.units.values():
        view.allowance(unit.id)
        for skill in view.skills():
            view.strikes(skill.id, unit.id)
    for question in (view.region, lambda: view.route(commands.Move(to=(500, 300))), lambda: view.throw((500, 400))):
        with contextlib.suppress(IllegalCommand):
            question()


@pytest.mark.parametrize("setting", SAMPLE, ids=str)
def test_b5_questions_and_illegal_commands_change_nothing(setting):
    game = played(setting)
    battle, refusals = game.start.copy(), 0
    for number, turn in enumerate(game.turns):
        if number % 5 == 0:
            for side in battle.sides:
                ask_everything(battle.view(side))
        for earlier in game.turns[max(0, number - 4) : number]:
            if reason := battle.why_not(earlier.command):
                with pytest.raises(IllegalCommand) as refusal:
                    battle.apply(earlier.command)
                assert str(refusal.value) == reason
                refusals += 1
        assert list(battle.apply(turn.command)) == turn.events
    assert refusals > 100


def crossing(trigger="loiter", movement="region", seed=0):
    """A walk that draws fire, is pinned, brushes a wall and a zone of control, and runs out of movement."""
    rules = {"sight.trigger": trigger, "turn.movement": movement, "reaction.pinning": "per_burst"}
    guard = red("c", (800, 660), blade={})
    return drill(blue(movement=420, stamina=20), guard, rules=rules, solids=[wall(at=(650, 510), width=60)], seed=seed)


def outcome(battle):
    return battle.battle.state_hash(), battle.log.of("shot").each("tick", "unit", "hit")


@pytest.mark.parametrize("trigger", TRIGGERS)
@pytest.mark.parametrize("movement", ["region", "distance"])
def test_b5_a_move_or_a_step_cut_at_every_tick_changes_nothing(trigger, movement):
    whole, cut = crossing(trigger, movement), crossing(trigger, movement)
    whole.move((1000, 480), gait="sprint")
    cut.move((1000, 480), gait="sprint", ticks=1)
    while cut.mover.en_route:
        cut.proceed(1)
    assert outcome(cut) == outcome(whole)
    assert whole.log.of("shot")

    whole, cut = crossing(trigger, movement), crossing(trigger, movement)
    whole.step(77, ticks=240, gait="sprint")
    for _ in range(240):
        cut.step(77, gait="sprint")
    assert outcome(cut) == outcome(whole)


@pytest.mark.parametrize("tick", [1, 15, 16, 47, 48, 49, 96, 149])
def test_b5_a_straight_move_cut_into_two_moves_changes_nothing(tick):
    whole, cut = drill(), drill()
    whole.move((800, 500))
    cut.move((500 + 2 * tick, 500))
    cut.move((800, 500))
    assert outcome(cut) == outcome(whole)


def test_b5_halting_at_each_reaction_and_going_on_changes_nothing():
    whole, halted = crossing(), crossing()
    whole.move((200, 500))
    halted.move((200, 500), halts=True)
    while halted.mover.en_route:
        halted.proceed(halts=True)
    assert halted.log.of("halt", reason="reaction")
    assert outcome(halted) == outcome(whole)


def test_b5_the_seed_decides_the_luck():
    def hits(seed):
        return drill(seed=seed).wait(20).of("shot").each("hit")

    assert hits(1) == hits(1) != hits(2)


def test_b5_a_last_partial_step_takes_a_whole_tick_and_places_are_thousandths():
    battle = drill()
    battle.move((505.00049, 500))
    assert (battle.mover.tick, battle.unit("a").position) == (3, (505, 500, 0))


def test_a_copy_goes_its_own_way():
    battle = drill().battle
    before, copy = battle.state_hash(), battle.copy()
    copy.apply(commands.Attack(target="b"))
    assert battle.state_hash() == before != copy.state_hash()


def test_the_closing_event_ends_a_log_without_ending_the_battle():
    battle = drill()
    closing = battle.battle.closing_event()
    assert (closing["event"], closing["winner"], closing["seq"]) == ("end", None, len(battle.log))
    assert closing["state_hash"] == battle.battle.state_hash()
    assert battle.wait(0.1)[0]["seq"] == closing["seq"]


@pytest.mark.parametrize(
    "damage", [{"units": [{"id": "nobody"}]}, {"active": "green"}, {"activation": {"gait": "hop"}}]
)
def test_a_state_that_does_not_fit_its_scenario_is_refused(damage):
    battle = drill().battle
    with pytest.raises(SetupError, match="does not fit the scenario `drill`"):
        Battle.from_plain(battle.content, "drill", 0, battle.to_plain() | damage)


def test_a_mistyped_unit_is_refused_with_the_nearest_name():
    with refused("no unit `sentri`; did you mean `sentry`"):
        drill(red("sentry", (700, 1100))).attack("sentri")


@pytest.mark.parametrize(
    ("plain", "command"),
    [
        ("end_phase", commands.EndPhase()),
        ({"wait": 1.5}, commands.Wait(seconds=1.5)),
        ({"move": {"to": [1, 2], "gait": "walk"}}, commands.Move(to=(1, 2), gait="walk")),
    ],
)
def test_a_command_is_read_from_each_script_form(plain, command):
    assert read_command(plain) == command


@pytest.mark.parametrize(("plain", "words"), [("dance", "expected one of activate"), ({"wait": -1}, "wait.seconds")])
def test_an_unreadable_command_names_its_fault(plain, words):
    with pytest.raises(commands.UnreadableCommand, match=words):
        read_command(plain)
