"""What each unit is making for: the objective, the enemy, a camp to guard, or ground not yet searched."""

import math
from typing import Any, NamedTuple

import numpy as np

from sim.ai.situation import Situation
from sim.dice import dice_key
from sim.specs.scenario import Area
from sim.turns.routes import Place

_INSIDE = 0.95  # of an area's radius, so that rounding never leaves a unit just outside
_SEARCH_TRIES = 8
_PHASES_A_SEARCH = 4
_LAST_GUARD = 0.6  # of the phase limit
_DEFENCE_RADIUS = 900.0  # a side that need only hold out goes no farther than this to meet the enemy


class Errand(NamedTuple):
    x: float
    y: float
    radius: float
    worth: float
    needs_action: bool


class Goal(NamedTuple):
    places: list[Place]
    is_enemy: bool = False  # so a shooter need not go all the way
    errands: tuple[Errand, ...] = ()

    def distances(self, situation: Situation) -> Any:
        """From every post to the nearest of the places."""
        posts = situation.posts
        rows = [posts.distances_to(posts.nearest(place)) for place in self.places]
        return rows[0] if len(rows) == 1 else np.minimum.reduce(rows)


class Goals:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._to_take: list[Area] = []
        self._to_reach: list[Area] = []
        self._to_guard: list[Area] = []
        scenario, owners, side = situation.setup.scenario, situation.board.state.camp_owners, situation.side
        for objective in situation.objectives:
            if objective.kind == "reach":
                self._to_reach.append(scenario.zones[objective.zone or ""])
            elif objective.kind in ("capture", "hold") and objective.camp:
                (self._to_guard if owners.get(objective.camp) == side else self._to_take).append(
                    scenario.camps[objective.camp]
                )
        for objective in situation.enemy_objectives:
            if objective.kind in ("capture", "hold") and objective.camp:
                taken = owners.get(objective.camp) == 1 - side
                (self._to_take if taken else self._to_guard).append(scenario.camps[objective.camp])
        # A side that must attack to win cannot spare its last unit, or anyone once time runs short.
        late = situation.view.phase > _LAST_GUARD * scenario.phase_limit
        on_guard = self._only_defends or not (late or len(situation.friends) == 1)
        self._guards = {self._nearest_friend(camp.at): camp for camp in self._to_guard if on_guard}
        self.shared = self._shared_goal()

    def of(self, unit: int) -> Goal:
        if unit in self._guards:
            camp = self._guards[unit]
            return Goal([camp.at], errands=(self._errand(camp, False), *self.shared.errands))
        return self.shared

    @property
    def _only_defends(self) -> bool:
        return not self._to_take and any(aim.kind in ("survive", "hold") for aim in self._situation.objectives)

    def _shared_goal(self) -> Goal:
        situation = self._situation
        errands = [self._errand(zone, False) for zone in self._to_reach]
        for camp in self._to_take:
            if not any(math.dist(foe.place, camp.at) <= camp.radius for foe in situation.known_foes):
                errands.append(self._errand(camp, True))
        if self._to_reach:
            return Goal([zone.at for zone in self._to_reach], False, tuple(errands))
        enemies = [foe.place for foe in situation.known_foes or situation.foes]
        if self._only_defends:
            return self._defence(enemies)
        if enemies:
            return Goal(enemies, True, tuple(errands))
        return Goal([camp.at for camp in self._to_take] or [self._place_to_search()], False, tuple(errands))

    def _defence(self, enemies: list[Place]) -> Goal:
        situation = self._situation
        zones = situation.setup.scenario.zones
        wanted = [zones[aim.zone or ""].at for aim in situation.enemy_objectives if aim.kind == "reach"]
        prizes = wanted + [camp.at for camp in self._to_guard]
        near = [place for place in enemies if any(math.dist(place, prize) < _DEFENCE_RADIUS for prize in prizes)]
        return Goal(near or wanted or situation.friend_places, is_enemy=True)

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

    def _nearest_friend(self, place: Place) -> int:
        return min(self._situation.friends, key=lambda unit: math.dist(place, self._situation.board.place_of(unit)))

    def _errand(self, area: Area, needs_action: bool) -> Errand:
        return Errand(*area.at, area.radius * _INSIDE, self._situation.level.objective, needs_action)
