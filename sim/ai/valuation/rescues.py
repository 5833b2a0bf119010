"""Going back for a friend who is down (W9). The posts lead a unit near, and it walks the last stretch directly."""

import math
from collections.abc import Iterator

from sim.ai.navigation.first_step import can_set_off
from sim.ai.valuation.goals import Incentive
from sim.ai.valuation.situation import Situation
from sim.commands import Command, Move, Rescue
from sim.rules.allowance import movement_left
from sim.rules.rescue import downed, is_within_a_walk
from sim.specs.measures import MILLI

_NEAR = 140.0  # some post is this near to any place
_LAST_CHANCE = 1.6  # times the worth, when the side will have no other phase in time
_INSIDE = 0.8  # of the reach


def rescue_incentives(situation: Situation, unit: int, movement: float) -> tuple[Incentive, ...]:
    """Only those that this activation can finish, or the unit would be activated for one again and again."""
    board = situation.board
    return tuple(
        Incentive(*board.place_of(friend), _NEAR, worth, True, True, z=board.units[friend].z / MILLI)
        for friend, worth in _in_walking_distance(situation, unit, movement)
    )


def rescue_steps(situation: Situation) -> Iterator[tuple[float, Command]]:
    """For each friend who is near: the rescue, or else the move that allows it."""
    board, view = situation.board, situation.view
    movement = movement_left(board, board.mover) / MILLI / board.ruleset.gaits.run.cost
    for friend, worth in _in_walking_distance(situation, board.mover, movement):
        place, rescue = board.floor_place_of(friend), Rescue(target=board.id_of(friend))
        if view.why_not(rescue) is None:
            yield worth, rescue
        elif math.dist(board.place_of(board.mover), place[:2]) <= _NEAR and can_set_off(view, move := Move(to=place)):
            yield worth, move


def _in_walking_distance(situation: Situation, unit: int, movement: float) -> Iterator[tuple[int, float]]:
    board, rules = situation.board, situation.setup.side_specs[situation.side].rescue
    if rules is None or board.is_engaged(unit):
        return
    for casualty in downed(board, situation.side):
        if is_within_a_walk(board, unit, casualty.unit, max(rules.reach, movement + _INSIDE * rules.reach)):
            last_chance = casualty.until < situation.view.phase + 2
            yield casualty.unit, situation.level.rescue * (_LAST_CHANCE if last_chance else 1)
