"""What to do about a known trap that bars a unit's way, and where a trap is worth laying (B51)."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sim import commands
from sim.ai.navigation.first_step import can_set_off
from sim.ai.valuation.action_choice import Choice, best_legal, throw_worth
from sim.ai.valuation.effect_worth import ATTACK
from sim.ai.valuation.situation import Situation
from sim.commands import Command, IllegalCommand, Move
from sim.core.state import LaidTrap
from sim.rules.allowance import allowance_of, length_of, movement_left
from sim.rules.skills import skill_cost
from sim.rules.targeting import weapon_of
from sim.rules.trap_routes import crosses, trap_discs
from sim.rules.traps import is_set_for, known_traps
from sim.space.leaps import Agility
from sim.space.places import standing_room_near
from sim.space.space import Space
from sim.specs.effects import Skill, TrapKind
from sim.specs.measures import HALF_STEP, STEP, FloorPlace

_LONG_DETOUR = 12 * STEP  # a trap that calls for more is worth an action to clear
_LAST_WAIT = 0.6  # of the phase limit; after this nobody waits for a sapper
_THROW_PRICE = ATTACK / 6
_SKILL_PRICE = 2.0
_STEPPED_ON = 0.25  # the chance of that, for a trap in the open on the enemy's shortest way
_STEPPED_ON_IN_A_GAP = 0.7
_ENEMY_COMES = 0.3  # the chance of that, unless the side has something to guard
_GAP_DETOUR = 2 * STEP

Way = tuple[FloorPlace, ...]


class _Walker(NamedTuple):
    space: Space
    radius: float
    agility: Agility


def past_traps(situation: Situation, move: Move) -> Command:
    """The move without waypoints in traps; or, if one bars its way, a step toward clearing it, or a run through it."""
    board, mover = situation.board, situation.board.mover
    discs = trap_discs(board, mover)
    if not discs:
        return move
    clear_of_traps = [place for place in move.via if not any(crosses(place, place, disc) for disc in discs)]
    move = move.model_copy(update={"via": tuple(clear_of_traps)})
    trap, direct, detour = _barring(situation, move.to)
    if trap is None:
        return move
    if not board.activation.acted and (step := _clearing(situation, trap) or _approach(situation, trap, direct)):
        return step
    is_late = situation.view.phase > _LAST_WAIT * situation.setup.scenario.phase_limit
    can_wait = any(_means_of(situation, friend) for friend in situation.friends)
    is_deadly = sum(effect.damage for effect in trap.kind.effects) >= board.units[mover].health
    dares = detour == math.inf and (is_late or not (can_wait or is_deadly))
    return move.model_copy(update={"through": dares})


def clearing_toward(situation: Situation, goal: FloorPlace) -> Command | None:
    """An action that clears a trap which bars the mover's way to a goal, if it has one from here."""
    trap = _barring(situation, goal)[0] if trap_discs(situation.board, situation.board.mover) else None
    return trap and _clearing(situation, trap)


def best_laying(situation: Situation) -> Choice | None:
    """A trap that the mover can lay from where it stands."""
    mover = situation.board.mover
    return best_legal(situation, list(_layings(situation, mover, movement_left(situation.board, mover))))


def laying_worth(situation: Situation, unit: int) -> float:
    """What a unit that is not the mover could gain by being activated to lay one."""
    layings = _layings(situation, unit, allowance_of(situation.board, unit))
    return max([0.0, *(choice.worth for choice in layings)])


def _barring(situation: Situation, goal: FloorPlace) -> tuple[LaidTrap | None, Way, float]:
    """The first known trap on the mover's shortest way, unless a short detour avoids them; that way; and the detour."""
    board, mover = situation.board, situation.board.mover
    walker = _Walker(board.space, board.radius_of(mover), board.agility_of(mover))
    direct, discs = _way(walker, board.floor_place_of(mover), goal, ()), trap_discs(board, mover)
    traps = [trap for trap in known_traps(board, situation.side) if is_set_for(board, trap, mover)]
    for start, end in pairwise(direct):
        if met := [trap for trap, disc in zip(traps, discs, strict=True) if crosses(start, end, disc)]:
            avoided = tuple(tuple(disc) for disc in discs if not crosses(direct[-1], direct[-1], disc))
            detour = _detour(walker, direct, avoided)
            first = min(met, key=lambda trap: math.dist(start[:2], trap[:2]))
            return first if detour >= _LONG_DETOUR else None, direct, detour
    return None, direct, 0.0


def _clearing(situation: Situation, trap: LaidTrap) -> Command | None:
    """Disarm or blast the trap from here."""
    board, at, worth = situation.board, _place_of(situation, trap), _harm_of(trap.kind) + ATTACK
    choices = []
    for name in _means_of(situation, board.mover):
        if name:
            choices.append(Choice(worth - _SKILL_PRICE, commands.UseSkill(skill=name, at=at)))
        elif (weapon := weapon_of(board, board.mover, "thrown")) and _blast_reaches(situation, trap):
            blast = throw_worth(situation, weapon, at, None)
            choices.append(Choice(worth + blast - _THROW_PRICE, commands.Throw(at=at)))
    best = best_legal(situation, choices)
    return best.command if best else None


def _approach(situation: Situation, trap: LaidTrap, way: Way) -> Command | None:
    """A move along the way, to where the mover could clear the trap."""
    board, at, means = situation.board, _place_of(situation, trap), _means_of(situation, situation.board.mover)
    if not means or board.activation.tick:  # it sets out once, so that two plans never undo each other
        return None
    span = max(min(means.values()), trap.kind.radius + board.radius_of(board.mover) + HALF_STEP)
    spot = next((place for place in _places_along(way) if math.dist(place, at) <= span), None)
    move = Move(to=spot or way[0])
    return move if can_set_off(situation.view, move) else None


def _place_of(situation: Situation, trap: LaidTrap) -> FloorPlace:
    return (trap.x, trap.y, trap.z) if situation.board.space.layered else (trap.x, trap.y)


def _blast_reaches(situation: Situation, trap: LaidTrap) -> bool:
    try:
        return any(each.at == trap[:3] for each in situation.view.throw(_place_of(situation, trap)).clears)
    except IllegalCommand:
        return False


def _means_of(situation: Situation, unit: int) -> dict[str, float]:
    """The skills with which a unit can clear a trap, and "" for a throw; each with the distance to do it from."""
    means = {
        name: (skill.range if skill.target == "ground" else skill.radius) - HALF_STEP
        for name, skill in _ready_skills(situation, unit)
        if any(effect.disarm for effect in skill.effects)
    }
    weapon = weapon_of(situation.board, unit, "thrown")
    if weapon and situation.board.units[unit].throws and (weapon.damage or weapon.breaks_cover):
        means[""] = min(weapon.range.max, max(weapon.range.min, weapon.blast) + 3 * STEP)
    return means


def _ready_skills(situation: Situation, unit: int) -> Iterator[tuple[str, Skill]]:
    cooling = dict(situation.board.state.skill_cooldowns.get(unit, ()))
    for name in situation.setup.outfits[unit].skills if situation.level.skills else ():
        if name not in cooling:
            yield name, situation.setup.content.skills[name]


def _layings(situation: Situation, unit: int, movement: int) -> Iterator[Choice]:
    """On the enemy's shortest way to what the side guards, or else to the unit; never where an enemy is watching."""
    board, here, areas = situation.board, situation.board.floor_place_of(unit), situation.objective_areas
    walker = _Walker(board.space, HALF_STEP, situation.setup.agility)
    for name, skill in _ready_skills(situation, unit):
        kind = next((effect.lay for effect in skill.effects if effect.lay), None)
        if kind is None or skill_cost(board, unit, skill) > movement or _is_watched(situation, unit):
            continue
        prizes = [area.place for area in (*areas.to_guard, *areas.to_deny)]
        coming = 1.0 if prizes or areas.only_defends else _ENEMY_COMES * bool(situation.foes)
        starts = situation.enemy_places or [situation.enemy_start]
        way = _way(walker, _nearest(here, starts), _nearest(here, prizes or [here]), ()) if coming else ()
        for spot in _places_along(way):
            if STEP <= math.dist(here, spot) <= skill.range - 1 and _is_free_of_traps(situation, spot, kind):
                in_a_gap = _detour(walker, way, ((spot[0], spot[1], kind.radius + HALF_STEP),)) > _GAP_DETOUR
                chance = coming * (_STEPPED_ON_IN_A_GAP if in_a_gap else _STEPPED_ON) / (1 + _laid_on(situation, way))
                worth = situation.level.support * chance * _harm_of(kind) - _SKILL_PRICE
                yield Choice(worth, commands.UseSkill(skill=name, at=spot))


def _nearest(here: FloorPlace, places: Iterable[FloorPlace]) -> FloorPlace:
    return min(places, key=lambda place: math.dist(place[:2], here[:2]))


def _is_watched(situation: Situation, unit: int) -> bool:
    return any(situation.board.state.pairs[foe, unit].sees for foe in situation.known_foes)


def _is_free_of_traps(situation: Situation, spot: FloorPlace, kind: TrapKind) -> bool:
    return all(math.dist(spot[:2], trap[:2]) >= trap.kind.radius + kind.radius for trap in situation.board.state.traps)


def _laid_on(situation: Situation, way: Way) -> int:
    """How many of the team's traps lie on a way already."""
    ours = [
        trap for trap in situation.board.state.traps if not situation.board.teams.hostile[situation.side][trap.side]
    ]
    return sum(any(crosses(*leg, [*trap[:2], trap.kind.radius + HALF_STEP]) for leg in pairwise(way)) for trap in ours)


def _harm_of(kind: TrapKind) -> float:
    """Its damage, something for a status, and the move that it spoils."""
    return sum(effect.damage + bool(effect.status) * ATTACK / 3 for effect in kind.effects) + ATTACK / 6


def _places_along(way: Way) -> Iterator[FloorPlace]:
    for start, end in pairwise(way):
        steps = math.ceil(math.dist(start, end) / STEP)
        for step in range(steps):
            yield tuple(float(round(a + (b - a) * step / steps)) for a, b in zip(start, end, strict=True))


def _detour(walker: _Walker, way: Way, discs: tuple[tuple[float, ...], ...]) -> float:
    """What keeping off the discs adds to a way; infinite if it cannot be done."""
    other = _way(walker, way[0], way[-1], discs)
    return length_of(other[0], other[1:]) - length_of(way[0], way[1:]) if other else math.inf


@lru_cache(maxsize=128)
def _way(walker: _Walker, start: FloorPlace, goal: FloorPlace, discs: tuple[tuple[float, ...], ...]) -> Way:
    """From the start to the goal, or to the nearest room beside it. Empty if there is none."""
    space, radius, agility = walker
    points = space.way(start, standing_room_near(space, goal, radius) or goal, radius, list(discs), agility=agility)
    if points is None:
        return ()
    return tuple(tuple(point[: 2 + space.layered]) for point in (space.surface_at(start), *points))
