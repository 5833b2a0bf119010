"""Movement that drew no shot and revealed nothing can be taken back."""

import pytest

from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.schemes.blitz.undo import CannotUndo, undo_point
from sim.commands import Activate, Attack, Look, Move, Stance
from tests.game.yard import ambush, unit, yard

ADA = unit("ada", "hero", 400, 800)
BEHIND_THE_WALL = unit("una", "archer", 100, 800, "west")


def after(recording, *commands):
    for command in (Activate(unit="ada"), *commands):
        recording.apply(command)
    return recording


def test_each_undo_takes_back_one_stretch_exactly(either, content):
    either.start(yard(content))
    either.activate("ada")
    hashes = []
    for key in "wd":
        hashes.append(either.match.recording.battle.state_hash())
        either.hold(key, 0.8)
        either.settle()
    for before in reversed(hashes):
        either.use("Undo")
        assert either.match.recording.battle.state_hash() == before
    assert either.app.field.feet("ada") == (800, 400, 0) and isinstance(either.mode, MoveMode)
    either.use("Undo")
    assert either.sees("no movement to take back")
    either.hold("w", 0.4)
    assert either.app.field.feet("ada")[1] > 400


def test_movement_that_drew_fire_stands(player, content):
    player.start(ambush(content))
    player.activate("ada")
    player.hold("w", 0.9)
    player.settle()
    before = player.match.recording.battle.state_hash()
    player.use("Undo")
    assert player.sees("drew fire") and player.match.recording.battle.state_hash() == before


def test_movement_that_revealed_an_enemy_stands(content):
    with pytest.raises(CannotUndo, match="revealed an enemy"):
        undo_point(after(yard(content, [ADA], [BEHIND_THE_WALL]), Move(to=(200, 1100)), Look()), "blue")


def test_seeing_the_same_enemy_again_is_no_news(content):
    peek, hide = Move(to=(260, 1150)), Move(to=(260, 950))
    recording = after(
        yard(content, [ADA | {"at": [260, 950]}], [BEHIND_THE_WALL | {"at": [100, 950]}]), peek, hide, peek
    )
    assert [event["event"] for event in recording.events_of(3) if event.get("unit") == "una"] == ["sighted"]
    assert undo_point(recording, "blue") == 3


def test_an_action_is_never_taken_back_but_what_follows_it_may_be(content):
    recording = after(yard(content, red=[unit("rex", "swordsman", 800, 900)]), Attack(target="rex"))
    with pytest.raises(CannotUndo, match="no movement"):
        undo_point(recording, "blue")
    for command in (Move(to=(700, 400)), Look(), Stance(crouched=True)):
        recording.apply(command)
    assert undo_point(recording, "blue") == 4
    recording.rewind(4)
    assert undo_point(recording, "blue") == 2
