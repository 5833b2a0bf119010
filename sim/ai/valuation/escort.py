"""What soldiers gain by keeping with their side's engines: cover behind one, and a road cleared for it (B46, B51)."""

import math
from functools import lru_cache

from sim import commands
from sim.ai.valuation.action_choice import Choice, best_legal
from sim.ai.valuation.effect_worth import ATTACK
from sim.ai.valuation.goals import Goals, Incentive
from sim.ai.valuation.situation import Situation
from sim.core.rows import UNLIMITED
from sim.core.state import LaidTrap
from sim.core.state_rows import Presence
from sim.rules.allowance import length_of
from sim.rules.bodies import space_for
from sim.rules.trap_routes import trap_discs
from sim.rules.traps import is_set_for, known_traps
from sim.space.places import standing_room_near
from sim.space.space import Space
from sim.specs.measures import HALF_STEP, STEP, FloorPlace

_LEE = 2 * STEP  # the radius of the ground behind a body that counts as its shelter
_UNSEEN_SHOT = 0.3  # of an attack: what a shooter who is not known is expected to do to one who comes in the open
_LONG_DETOUR = 8 * STEP
_NEAR_THE_ENGINE = 16 * STEP


def shelter_worth(situation: Situation) -> float:
    """The fire of unknown shooters that a soldier is spared by keeping behind a body that stops rays.

    What known enemies could do there is weighed with every other spot.
    """
    board = situation.board
    unseen = sum(
        bool(board.profiles[foe].ranged.slot) and board.units[foe].presence == Presence.AWAITED
        for foe in board.teams.enemies[situation.side]
        if foe not in situation.foes
    )
    return situation.level.caution * ATTACK * _UNSEEN_SHOT * unseen


def shelter_incentives(situation: Situation) -> tuple[Incentive, ...]:
    """Behind each such body of the side that has made its move in this phase."""
    board, worth, incentives = situation.board, shelter_worth(situation), []
    for engine in board.setup.screens if worth else ():
        if engine in situation.friends and board.units[engine].activations and board.profiles[engine].movement:
            x, y, z = board.position_of(engine)
            enemy = min(situation.enemy_places or [situation.enemy_start], key=lambda at: math.dist(at[:2], (x, y)))
            back = (board.units[engine].body.length / 2 + _LEE) / (math.dist(enemy[:2], (x, y)) + 1)
            incentives.append(Incentive(x - (enemy[0] - x) * back, y - (enemy[1] - y) * back, _LEE, worth, False, z=z))
    return tuple(incentives)


def clearing_incentives(situation: Situation, goals: Goals, unit: int) -> tuple[Incentive, ...]:
    """Where the unit could disarm a trap that holds up an engine."""
    skills = situation.setup.content.skills
    return tuple(
        Incentive(trap.x, trap.y, skills[name].range - HALF_STEP / 2, worth, True, z=trap.z)
        for trap, worth in _traps_before_engines(situation, goals)
        for name in situation.cache.disarms[unit]
    )


def best_clearing(situation: Situation, goals: Goals) -> Choice | None:
    """The mover's disarming of such a trap, if it can from here."""
    dimensions = 2 + situation.board.space.layered
    choices = [
        Choice(worth, commands.UseSkill(skill=name, at=(trap.x, trap.y, trap.z)[:dimensions]))
        for trap, worth in _traps_before_engines(situation, goals)
        for name in situation.cache.disarms[situation.board.mover]
    ]
    return best_legal(situation, choices)


def _traps_before_engines(situation: Situation, goals: Goals) -> list[tuple[LaidTrap, float]]:
    """The known traps near each engine that they bar, or send far round; each with what its action is worth."""
    board, found = situation.board, []
    for engine in board.setup.engines if situation.level.skills else ():
        if engine in situation.friends and board.profiles[engine].movement and (discs := trap_discs(board, engine)):
            here, space, radius = board.floor_place_of(engine), space_for(board, engine), board.radius_of(engine)
            goal = situation.on_its_floor(min(goals.of(engine).places, key=lambda at: math.dist(at[:2], here[:2])))
            detour = _length(space, here, goal, radius, tuple(map(tuple, discs))) - _length(
                space, here, goal, radius, ()
            )
            found += [
                (trap, ATTACK * board.setup.outfits[engine].kind.activation_cost)
                for trap in known_traps(board, situation.side)
                if detour >= _LONG_DETOUR and is_set_for(board, trap, engine)
                if math.dist(trap[:2], here[:2]) <= _NEAR_THE_ENGINE
            ]
    return found


@lru_cache(maxsize=32)
def _length(
    space: Space, start: FloorPlace, goal: FloorPlace, radius: float, discs: tuple[tuple[float, ...], ...]
) -> float:
    way = space.way(start, standing_room_near(space, goal, radius) or goal, radius, list(discs))
    return UNLIMITED if way is None else length_of(start, way)
