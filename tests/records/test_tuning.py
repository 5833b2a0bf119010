"""A battle whose content changes on the way."""

import random

import pytest

from asharena.explain.transcript import explain
from asharena.records import RecordError, Recording, first_difference, read_record, retry
from sim.ai import make_player
from sim.commands import Activate, Attack, EndActivation, IllegalCommand, Look, Move, Proceed, Step, Tune, Wait
from tests.sim.helpers import CERTAIN, SURE, TEST, blue, drill, red
from tests.sim.random_play import built_in


def begun(*soldiers, **options):
    recording = Recording.start(drill(*soldiers, **options).battle.content, "drill", seed=3)
    recording.apply(Activate(unit="a"))
    return recording


def rules(**sections):
    return Tune(changes={"rulesets": {"standard": sections}})


def damages(events):
    return [event["damage"] for event in events if event["event"] == "shot"]


def unit(recording, name="a"):
    return recording.battle.view("blue" if name == "a" else "red").units[name]


@pytest.fixture
def tuned():
    """`a` is shot for 10, then the gun is tuned, and it is shot for 25."""
    recording = begun(red(gun=SURE), rules=CERTAIN)
    recording.apply(Wait(seconds=TEST))
    recording.apply(Tune(changes={"weapons": {"b_gun": {"damage": 25, "reload": 9}}}))
    recording.apply(Wait(seconds=TEST))
    return recording


def test_a_change_holds_from_its_command_on(tuned):
    assert damages(tuned.events) == [10, 25]
    assert [event["seq"] for event in tuned.events] == list(range(len(tuned.events)))
    assert (tuned.content.weapons["b_gun"].damage, tuned.battle.content.weapons["b_gun"].damage) == (10, 25)


def test_a_save_keeps_it(tuned, tmp_path):
    tuned.save(tmp_path / "save")
    record = read_record(tmp_path / "save")
    assert first_difference(record) is None
    assert damages(Recording.resume(record).apply(Wait(seconds=TEST))) == [25]
    account = "\n".join(explain(record))
    before, after = account.split("Tuned here: b_gun.damage = 25, b_gun.reload = 9.")
    assert "2.17" in before  # the example of B25
    assert "7.17" in after  # 9 - 8 / 2 + 0.5 + 0.5 / 0.3


def test_rewinding_keeps_the_changes_that_came_before_and_no_others(tuned):
    tuned.apply(EndActivation())
    tuned.apply(Activate(unit="a"))
    assert damages(tuned.branch(6).apply(Wait(seconds=TEST))) == [25]
    assert damages(tuned.branch(2).apply(Wait(seconds=TEST))) == [10]


def test_soldiers_keep_their_wounds_and_nobody_falls_by_a_change(tuned):
    for health, left in ((1100, 1065), (20, 1)):
        events = tuned.apply(Tune(changes={"classes": {"a": {"health": health}}}))
        assert (unit(tuned).health, unit(tuned).max_health) == (left, health)
        assert [(event["health"], event["max_health"]) for event in events if event["event"] == "refit"] == [
            (left, health)
        ]
    tuned.apply(Tune(changes={"weapons": {"b_gun": {"magazine": 5}}}))
    assert unit(tuned, "b").loaded == 3


def test_shorter_sight_loses_the_enemy_at_once():
    events = begun().apply(rules(sight={"range": 100}))
    assert {event["unit"] for event in events if event["event"] == "lost"} == {"a", "b"}


def test_movement_that_is_spent_stays_spent_when_the_way_of_counting_changes():
    recording = begun(rules={"reaction.shooters": 0})
    recording.apply(Move(to=(900, 500)))
    recording.apply(rules(turn={"movement": "distance"}))
    recording.apply(Move(to=(2000, 500)))
    assert unit(recording).position[0] == pytest.approx(1500, abs=2)


@pytest.mark.parametrize(
    "changes",
    [
        {"weapons": {"b_gun": {"damage": -1}}},
        {"weapons": {"b_gun": {"damge": 1}}},
        {"weapons": 3},
        {"classes": {"a": {"weapon": "nothing"}}},
        {"maps": {"field": {"size": [64, 64]}}},
        {"scenarios": {"drill": {"sides": {"blue": {"units": []}}}}},
        {"scenarios": {"drill": {"ruleset": "nothing"}}},
    ],
)
def test_a_change_that_does_not_fit_is_refused_and_leaves_no_trace(tuned, changes):
    before = tuned.to_record()
    with pytest.raises(IllegalCommand, match="the change"):
        tuned.apply(Tune(changes=changes))
    assert tuned.to_record() == before
    with pytest.raises(RecordError):
        Recording.resume(before.model_copy(update={"commands": [{"tune": {"changes": changes}}] * 4})).battle.view(
            "red"
        )


def test_random_play_survives_switching_every_preset_at_any_moment():
    content, luck = built_in(), random.Random(1)
    recording = Recording.start(content, "arena", 1)
    while not recording.battle.over and len(recording.commands) < 250:
        battle = recording.battle
        if luck.random() < 0.15:
            name = luck.choice([each for each, rules in content.rulesets.items() if rules.melee.model == "blitz"])
            sight = {name: {"sight": {"trigger": luck.choice(["loiter", "pin", "grid"])}}}
            recording.apply(Tune(changes={"scenarios": {"arena": {"ruleset": name}}, "rulesets": sight}))
        recording.apply(make_player(battle.content, "random", luck.randrange(99)).decide(battle.view(battle.deciding)))
    assert sum(isinstance(command, Tune) for command in recording.commands) > 10
    assert first_difference(recording.to_record()) is None


def as_the_game_plays():
    """A clicked route in short pieces that halt at reactions, some held keys, a wait and a shot."""
    recording = begun(blue(movement=2000), red())
    recording.apply(Move(to=(900, 500), halts=True, ticks=3))
    while recording.battle.why_not(Proceed()) is None:
        recording.apply(Proceed(halts=True, ticks=3))
    for command in (Look(), *[Step(heading=0, ticks=5, halts=True)] * 20, Look(), Wait(seconds=1, halts=True)):
        recording.apply(command)
    recording.apply(Attack(target="b"))
    recording.apply(EndActivation())
    return recording


def retried(recording):
    activation = retry.last_activation(recording, "blue")
    twin = retry.rewound(recording, activation)
    retry.repeat(recording, activation, twin)
    return twin


def test_a_retry_with_nothing_changed_comes_out_the_same():
    recording = as_the_game_plays()
    assert retry.ReactionTotals.of(recording.events).rounds > 3
    assert retried(recording).battle.state_hash() == recording.battle.state_hash()
    assert retry.last_activation(recording, "red") is None


def test_a_retry_goes_the_same_way_under_the_change():
    recording = as_the_game_plays()
    recording.apply(rules(gaits={"run": {"speed": 75}}, reaction={"shooters": 0}))
    twin = retried(recording)
    assert retry.ReactionTotals.of(twin.events).rounds == 0
    assert unit(twin).position[0] == pytest.approx(900)
    assert isinstance(twin.commands[0], Tune)
    assert first_difference(twin.to_record()) is None


def test_a_retry_stops_where_the_mover_now_falls():
    recording = as_the_game_plays()
    recording.apply(Tune(changes={"weapons": {"b_gun": {"damage": 5000}}}))
    twin = retried(recording)
    assert twin.battle.winner == "red"
    assert not any(isinstance(command, Attack) for command in twin.commands)
