"""What each unit heads for: the objective, the enemy, a camp to guard, or ground not yet searched."""

import math
from typing import NamedTuple

from sim.ai.navigation.leash import tethers_of
from sim.ai.valuation.situation import Situation, gap, nearest
from sim.core.dice import dice_key
from sim.rules.areas import is_inside
from sim.rules.trap_routes import trap_discs
from sim.space.places import middle_of
from sim.specs.measures import TOLERANCE, Place
from sim.specs.scenario import Zone

_INSIDE = 0.95  # of an area's radius, so that rounding never leaves a unit just outside
_BINDING = 1000.0  # more than anything else on a spot is worth
_SEARCH_TRIES = 8
_PHASES_A_SEARCH = 4
_LAST_GUARD = 0.6  # of the phase limit
_DEFENCE_RADIUS = 900.0  # a side that need only hold out goes no farther than this to meet the enemy


class Incentive(NamedTuple):
    """Worth for ending within a circle; with `needs_action`, only for a unit that can still act."""

    x: float
    y: float
    radius: float
    worth: float
    needs_action: bool
    through_solids: bool = False
    adds_to_attack: bool = False  # rather than being another use of the action
    z: float = math.nan  # of its floor, if that matters


class Goal(NamedTuple):
    places: tuple[Place, ...]
    is_enemy: bool = False  # so a shooter need not go all the way
    incentives: tuple[Incentive, ...] = ()


class Goals:
    def __init__(self, situation: Situation) -> None:
        self._situation, objective_areas = situation, situation.objective_areas
        self.shared = self._shared_goal()
        # A side that must attack to win cannot spare its last unit, or anyone once time runs short.
        late = situation.view.phase > _LAST_GUARD * situation.setup.scenario.phase_limit
        on_guard = objective_areas.only_defends or not (late or len(situation.friends) == 1)
        self._guards = (
            {nearest(camp.at, situation.friends): camp for camp in objective_areas.to_guard} if on_guard else {}
        )
        self._tethers = tethers_of(situation.setup)

    def of(self, unit: int) -> Goal:
        goal = self._free_goal(unit)
        if self._situation.board.state.traps:
            goal = goal._replace(incentives=goal.incentives + self._traps_to_shun(unit))
        if tether := self._tethers.get(unit):
            keeping = Incentive(*tether.at, tether.leash + TOLERANCE, _BINDING, False, True)
            strayed = math.dist(self._situation.board.place_of(unit), tether.at) > keeping.radius
            goal = Goal((tether.at,)) if strayed else goal
            return goal._replace(incentives=(*goal.incentives, keeping))
        return goal

    def is_free(self, unit: int) -> bool:
        """Whether it has no camp to guard and no post."""
        return unit not in self._guards and unit not in self._tethers

    def _traps_to_shun(self, unit: int) -> tuple[Incentive, ...]:
        discs = trap_discs(self._situation.board, unit)
        floors = [(disc[3] + disc[4]) / 2 if disc[3:] else math.nan for disc in discs]
        return tuple(
            Incentive(disc[0], disc[1], disc[2], -_BINDING, False, z=z) for disc, z in zip(discs, floors, strict=True)
        )

    def _free_goal(self, unit: int) -> Goal:
        if unit in self._guards:
            camp = self._guards[unit]
            return Goal((camp.at,), incentives=(self._incentive(camp, False), *self.shared.incentives))
        return self.shared

    def _shared_goal(self) -> Goal:
        situation, objective_areas = self._situation, self._situation.objective_areas
        incentives = [self._incentive(zone, False) for zone in objective_areas.to_reach]
        for camp in objective_areas.to_take:
            foes = situation.known_foes
            if gap(camp.at, foes) > camp.radius or not any(is_inside(situation.board, foe, camp) for foe in foes):
                incentives.append(self._incentive(camp, True))
        if objective_areas.to_reach:
            return Goal(tuple(zone.at for zone in objective_areas.to_reach), False, tuple(incentives))
        enemies = situation.enemy_places
        if objective_areas.only_defends:
            return self._defence(enemies)
        if enemies:
            return Goal(enemies, True, tuple(incentives))
        return Goal(
            tuple(camp.at for camp in objective_areas.to_take) or (self._place_to_search(),), False, tuple(incentives)
        )

    def _defence(self, enemies: tuple[Place, ...]) -> Goal:
        situation, objective_areas = self._situation, self._situation.objective_areas
        wanted = [zone.at for zone in objective_areas.to_deny]
        prizes = wanted + [camp.at for camp in objective_areas.to_guard]
        near = [place for place in enemies if any(math.dist(place, prize) < _DEFENCE_RADIUS for prize in prizes)]
        return Goal(tuple(near or wanted or situation.friends.values()), is_enemy=True)

    def _place_to_search(self) -> Place:
        """Where the enemy started; after that, somewhere else every few phases."""
        situation, phase = self._situation, self._situation.view.phase
        start = situation.enemy_start
        if phase <= _PHASES_A_SEARCH * 2 and not situation.has_been_searched(start):
            return start
        for attempt in range(_SEARCH_TRIES):
            post = dice_key(situation.side, phase // _PHASES_A_SEARCH, attempt) % situation.posts.count
            if not situation.has_been_searched(place := situation.posts.place_of(post)):
                return place
        return start

    def _incentive(self, area: Zone, needs_action: bool) -> Incentive:
        on_floor = middle_of(self._situation.board.space, area.place)
        middle = area.at if area.through_solids else (on_floor[0], on_floor[1])
        z = on_floor[2] if on_floor[2:] and (area.z is not None or not area.through_solids) else math.nan
        radius = max(0.0, area.radius * _INSIDE - math.dist(middle, area.at))
        return Incentive(*middle, radius, self._situation.level.objective, needs_action, area.through_solids, z=z)
