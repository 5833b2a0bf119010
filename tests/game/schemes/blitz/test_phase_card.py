"""The medals are the command points that the rules count."""

from asharena.game.schemes.blitz.phase_card import points_shown
from sim.ai import make_player
from sim.fog import seen_by
from sim.schemes.blitz.view import command_points
from tests.game.yard import yard


def test_each_side_sees_the_points_that_are_left(content):
    recording, player = yard(content), make_player(content, "random", 1)
    battle, counts = recording.battle, set()
    while not battle.over and len(recording.commands) < 60:
        for side in battle.sides:
            left, at_first = points_shown(seen_by(recording.events, side))
            assert left == command_points(battle.view(side)) <= at_first
            counts.add(left)
        recording.apply(player.decide(battle.view(battle.deciding)))
    assert len(counts) > 1
