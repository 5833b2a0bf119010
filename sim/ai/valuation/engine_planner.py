"""Where a unit with a body should go, and how it should stand there (B46). The posts are for soldiers only."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.ai.navigation.leash import may_go
from sim.ai.valuation.engine_spots import Berth, weigh_berths
from sim.ai.valuation.goals import Goal
from sim.ai.valuation.post_search import SearchTerms
from sim.ai.valuation.situation import Situation, gap
from sim.battlefield.board import Board
from sim.commands import Move
from sim.core.rows import Rows
from sim.rules.bodies import space_for
from sim.rules.routes import discs_to_avoid
from sim.space.floors import has_room
from sim.space.places import standing_room_near
from sim.space.space import Flood, Space
from sim.specs.bodies import turning_radius_of
from sim.specs.measures import HALF_STEP, STEP, FloorPlace
from sim.specs.ruleset import GaitName

_CELLS_APART = 4  # of the places that it considers
_CHOICES = 4  # kept, in case the best cannot be set off for
_REACTING = 0.15  # of the threat to a place: what leaving it draws, over this far
_DRAWS_FIRE = 6 * STEP
_LEAST_GAIN = 1.0  # over staying, for which it moves
_ESCORT = 10 * STEP  # it does not care to be farther than this from the nearest soldier of its side
_FOLLOWERS = 3  # the most soldiers near it for whom its advance is an advance of their cover
_A_FOLLOWER = 0.5  # of the worth of its own advance


class EnginePlan(NamedTuple):
    moves: list[Move]  # the best first; none to stay
    worth: float
    staying: float
    attacks: bool


def plan_for_engine(
    situation: Situation, unit: int, goal: Goal, terms: SearchTerms, reach: float, may_act: bool
) -> EnginePlan:
    board, weights = situation.board.copy(), terms.weights
    board.activation.mover = unit
    berths = _berths(board, unit, reach)
    to_goal = _walks_to_goal(situation, unit, goal, berths)
    standoff = board.profiles[unit].ranged.effective * weights.standoff
    to_goal -= 0.75 * np.minimum(to_goal, standoff)
    room = situation.cache.memory.foes
    weigh_berths(board.scene, board.query_table, weights, terms.enemies, room, berths, float(reach))

    soldiers = {friend: place for friend, place in situation.friends.items() if friend not in situation.setup.engines}
    places = np.column_stack([berths["x"], berths["y"]])
    followers = sum(math.dist(places[0], place) <= _ESCORT for place in soldiers.values())
    advance = weights.advance * (1 + _A_FOLLOWER * min(followers, _FOLLOWERS))
    alone = np.array([max(0.0, gap((x, y), soldiers) - _ESCORT) if soldiers else 0.0 for x, y in places.tolist()])
    standing = -weights.threat * berths["threat"] - advance * (to_goal + alone)
    offence = berths["offence"] * may_act
    for incentive in goal.incentives:
        inside = np.hypot(*(places - incentive[:2]).T) <= incentive.radius
        if incentive.needs_action:
            offence = np.maximum(offence, inside * incentive.worth * may_act)
        else:
            standing += inside * incentive.worth
    worth = np.where(berths["in_reach"], standing + offence - _risk_on_the_way(berths, weights.caution), -math.inf)
    better = [each for each in np.argsort(-worth, kind="stable").tolist() if worth[each] > worth[0] + _LEAST_GAIN]
    chosen = [each for each in better if may_go(situation.board, unit, [tuple(places[each])])][:_CHOICES]
    best = chosen[0] if chosen else 0
    mined = any(situation.cache.lays_traps[foe] for foe in board.teams.enemies[situation.side])
    gait: GaitName = "walk" if mined else "run"  # a walk finds traps (B51)
    moves = [_move_to(board, berths[each], gait) for each in chosen]
    turning = _worth_of_turning(situation, unit, terms, berths[0]) if reach else 0.0
    return EnginePlan(moves, float(worth[best]), float(standing[0]) - turning, bool(offence[best] > 0))


def facing_for_engine(situation: Situation, unit: int, terms: SearchTerms) -> float | None:
    """How it would best stand where it is, if it knows of any enemy."""
    return _weighed_here(situation, unit, terms, math.inf).facing if situation.foes else None


def _weighed_here(situation: Situation, unit: int, terms: SearchTerms, reach: float) -> Berth:
    board = situation.board.copy()
    board.activation.mover = unit
    here, room = _berths(board, unit, 0.0), situation.cache.memory.foes
    weigh_berths(board.scene, board.query_table, terms.weights, terms.enemies, room, here, reach)
    return here[0]


def _worth_of_turning(situation: Situation, unit: int, terms: SearchTerms, here: Berth) -> float:
    """What it saves by facing the danger, which `weigh_berths` takes for granted."""
    if not situation.board.profiles[unit].turn_cost or not situation.foes:
        return 0.0
    return terms.weights.threat * max(0.0, _weighed_here(situation, unit, terms, 0.0).threat - here.threat)


def _risk_on_the_way(berths: Rows[Berth], caution: float) -> np.ndarray:
    """Whoever could attack it where it stands may also fire as it moves."""
    return caution * _REACTING * berths[0].threat * np.minimum(1.0, berths["walked"] / _DRAWS_FIRE)


def _move_to(board: Board, berth: Berth, gait: GaitName) -> Move:
    return Move(to=(berth.x, berth.y, round(berth.z, 3))[: 2 + board.space.layered], gait=gait, reverse=berth.reverse)


def _berths(board: Board, unit: int, reach: float) -> Rows[Berth]:
    """Where it stands, and then places within reach at which it has room to turn."""
    spots = [[*board.position_of(unit), 0.0]]
    if reach >= HALF_STEP:
        space, turning = space_for(board, unit), turning_radius_of(board.setup.outfits[unit].kind)
        discs = discs_to_avoid(board, unit, through=True).rows
        flood = space.flood(board.floor_place_of(unit), board.radius_of(unit), reach, discs)
        sampled = (flood.reached % _CELLS_APART == 0).all(axis=1)
        found = np.column_stack([flood.positions(), flood.costs[tuple(flood.nodes.T)]])[sampled].tolist()
        spots += [[x, y, z, way] for x, y, z, way in found if way >= STEP and has_room(space.world, x, y, z, turning)]
    berths = Berth.rows(len(spots))
    berths["x"], berths["y"], berths["z"], berths["walked"] = np.array(spots).T
    return berths


def _walks_to_goal(situation: Situation, unit: int, goal: Goal, berths: Rows[Berth]) -> np.ndarray:
    """From each berth, by ways on which it can turn; or in a straight line, if none leads to the goal."""
    spots = np.column_stack([berths["x"], berths["y"], berths["z"]])
    straight = np.min([np.hypot(*(spots[:, :2] - place[:2]).T) for place in goal.places], axis=0)
    if len(berths) == 1:
        return straight
    radius = turning_radius_of(situation.setup.outfits[unit].kind)
    flood = _distances(space_for(situation.board, unit), tuple(map(situation.on_its_floor, goal.places)), radius)
    walks = np.array([flood.cost_to(spot) for spot in spots.tolist()] if flood else [math.inf])
    if not np.isfinite(walks).any():
        return straight
    walks[0] = min(walks[0], (walks + berths["walked"]).min())
    return np.minimum(walks, walks[0] + berths["walked"])


@lru_cache(maxsize=8)
def _distances(space: Space, places: tuple[FloorPlace, ...], radius: float) -> Flood | None:
    sources = [spot for place in places if (spot := standing_room_near(space, place, radius))]
    return space.distances(sources, radius) if sources else None
