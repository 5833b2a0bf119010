"""`copy` and `pickle` give a true copy of a battle, and of all that holds one."""

import copy
import pickle
import subprocess
import sys
from functools import cache

import pytest

from asharena import Battle, ContentError, Recording, load_content, make_player, read_command
from sim.commands import Tune

WAYS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
    "pickle 5": lambda value: pickle.loads(pickle.dumps(value, 5)),
}
GAMES = [("skirmish", "standard"), ("arena", "steel"), ("steel_duel", "steel")]
each_way = pytest.mark.parametrize("copied", WAYS.values(), ids=WAYS)
each_game = pytest.mark.parametrize("game", GAMES, ids="-".join)


@cache
def played(scenario, ruleset):
    """A whole battle, and some numbers of commands after which a soldier has been shot at, or an exchange is open."""
    content = load_content()
    spec = content.scenarios[scenario].model_copy(update={"ruleset": ruleset})
    content = content.model_copy(update={"scenarios": {scenario: spec}})
    recording, player, moments = Recording.start(content, scenario, 3), make_player(content, "veteran", 3), []
    while not (battle := recording.battle).over:
        events = recording.apply(player.decide(battle.view(battle.deciding)))
        view = battle.view(battle.deciding)
        if view.prompt or (view.activation and any(event["event"] == "shot" for event in events)):
            moments.append(len(recording.commands))
    return recording, [moments[0], moments[len(moments) // 2]]


def moments_of(game):
    """Live recordings at those moments, each with the whole."""
    whole, moments = played(*game)
    for moment in moments:
        recording = Recording.start(whole.content, game[0], 3)
        for command in whole.commands[:moment]:
            recording.apply(command)
        yield recording, whole


def logged(battle):
    return list(battle.log.since((0, 0)))


@each_way
@each_game
def test_a_copied_battle_and_its_original_each_go_on_as_the_battle_did(game, copied):
    for recording, whole in moments_of(game):
        original = recording.battle
        twin, before = copied(original), (original.to_plain(), logged(original))
        assert list(twin.opening) == list(original.opening)
        for battle in (twin, original):
            assert (battle.to_plain(), logged(battle)) == before
            for command in whole.commands[len(recording.commands) :]:
                battle.apply(command)
            assert (battle.state_hash(), logged(battle)) == (whole.battle.state_hash(), whole.events)


@each_way
@each_game
def test_a_copied_recording_has_its_own_future(game, copied):
    recording, whole = next(moments_of(game))
    twin, before = copied(recording), recording.to_record()
    for command in whole.commands[len(recording.commands) :]:
        twin.apply(command)
    assert twin.to_record() == whole.to_record()
    twin.rewind(1)
    assert recording.to_record() == before


@each_way
@each_game
def test_a_copied_view_gives_the_same_answers_even_after_the_original_is_recycled(game, copied):
    for recording, whole in moments_of(game):
        battle, player = recording.battle, make_player(whole.content, "veteran", 3)
        view = battle.view(battle.deciding)
        answers = (view.units, view.activation, view.attacks(), player.decide(view))
        twin = copied(view)
        battle.apply(read_command("concede"))
        Battle(whole.content, game[0]).view("red", recycle=view)
        assert (twin.units, twin.activation, twin.attacks(), player.decide(twin)) == answers


@each_way
@pytest.mark.parametrize("level", load_content().ai_levels)
def test_a_copied_player_decides_alike(level, copied):
    recording, whole = next(moments_of(GAMES[0]))
    player, view = make_player(whole.content, level, 5), recording.battle.view(recording.battle.deciding)
    decided = player.decide(view)
    assert copied(player).decide(view) == decided


@each_way
def test_a_copy_keeps_the_tuning(copied):
    battle = Battle(played(*GAMES[0])[0].content, "skirmish")
    battle.apply(Tune(changes={"rulesets": {"standard": {"reaction": {"shooters": 3}}}}))
    twin = copied(battle)
    assert (twin.ruleset.reaction.shooters, logged(twin)) == (3, logged(battle))


@each_way
def test_a_copied_content_error_lists_the_same_problems(copied, tmp_path):
    (tmp_path / "bad.yaml").write_text("weapons: {bow: {damage: lots}}")
    with pytest.raises(ContentError) as raised:
        load_content(tmp_path / "bad.yaml")
    assert str(copied(raised.value)) == str(raised.value)


def test_another_process_finishes_a_battle_that_was_pickled_in_an_exchange():
    recording, whole = next(moments_of(GAMES[-1]))
    assert recording.battle.view(recording.battle.deciding).prompt
    program = (
        "import pickle, sys; battle, commands = pickle.load(sys.stdin.buffer); "
        "list(map(battle.apply, commands)); print(battle.state_hash())"
    )
    sent = pickle.dumps((recording.battle, whole.commands[len(recording.commands) :]))
    answer = subprocess.run([sys.executable, "-c", program], input=sent, capture_output=True, check=True)
    assert answer.stdout.decode().strip() == whole.battle.state_hash()
