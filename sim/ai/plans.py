"""Asking the appraisal about a unit, and turning its answer into a move."""

import math
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from sim.ai.actions import reload_worth
from sim.ai.appraisal import Appraisal, Brief, ErrandRow, appraise
from sim.ai.goals import Errand, Goal, Goals
from sim.ai.matchups import LEVEL_WEIGHTS, Enemy, Weights
from sim.ai.rescues import rescue_errands
from sim.ai.situation import Situation
from sim.core.rows import NOBODY, Rows
from sim.schemes.blitz.view import command_points
from sim.specs.measures import MILLI

_AID_RADIUS = 700.0  # from farther away there would be no movement left to pay for the skill
_MOST_REPEATS = 3
_SLACK = 0.97  # of its movement that a unit counts on, since it must also go round bodies
_NO_GOAL = Goal(())
_weights_of = attrgetter(*LEVEL_WEIGHTS)


class Threat(NamedTuple):
    """What the enemy could do to a unit where it is now."""

    standing: float
    crouched: float


class Plan(NamedTuple):
    unit: int
    waypoints: list[int]  # posts, last first; none to stay
    gain: float  # over not being activated
    standing: float  # the worth of where it is now
    risk: float  # expected reaction fire on the way
    attacks: bool
    shielded: bool
    threat: Threat


class Planner:
    def __init__(self, situation: Situation, goals: Goals | None = None) -> None:
        self.situation = situation
        self._goals = goals
        level, view = situation.level, situation.view
        progress = view.phase / view.scenario.phase_limit
        self._patient = progress < level.patience
        self._advance = 0.0 if self._patient else level.advance / 100 * (1 + level.urgency * progress)
        points_after = command_points(view) - (view.board.mover == NOBODY)
        self._weights = (*_weights_of(level), self._advance, level.follow_up * min(points_after, _MOST_REPEATS))
        hunted = tuple(map(situation.importance_of, situation.foes)) if situation.stakes.hunts_leaders else ()
        self._enemies = _enemy_rows(tuple(situation.foes), hunted)
        self._briefed: tuple[Goal, Brief] | None = None  # most units share a goal

    @property
    def goals(self) -> Goals:
        if self._goals is None:
            self._goals = Goals(self.situation)
        return self._goals

    def plan(self, unit: int, movement: int, may_act: bool) -> Plan:
        """The better of running and, for a unit with a shield and fire to cross, walking behind it."""
        situation = self.situation
        reach = movement / MILLI / situation.board.ruleset.gaits.run.cost * _SLACK
        running = self._appraise(unit, reach, may_act, shielded=False)
        if not (running.waypoints or running.attacks) and movement:
            running = self._trudge(running, reach)
        undeterred = running.attacks and running.risk < situation.level.sprint_at
        if undeterred or not (situation.setup.outfits[unit].shield and movement and running.threat.standing):
            return running
        walking = self._appraise(unit, reach / situation.board.ruleset.turn.stance_cost, may_act, shielded=True)
        return max(running, walking, key=lambda plan: plan.gain)

    def _trudge(self, plan: Plan, reach: float) -> Plan:
        """A unit too slow to get from one post to the next sets out for it all the same."""
        situation, posts = self.situation, self.situation.posts
        if situation.board.profiles[plan.unit].movement / MILLI >= posts.longest_link or not self._advance:
            return plan
        home = posts.nearest(situation.board.place_of(plan.unit))
        walks = posts.atlas.walks[posts.charted(self.goals.of(plan.unit).places)].min(axis=0)
        onward = min([home, *posts.neighbours(home)], key=walks.item)
        return plan if onward == home else plan._replace(waypoints=[onward], gain=self._advance * reach)

    def standing(self, unit: int) -> float:
        return self._appraise(unit, 0.0, may_act=False, shielded=False).standing

    def threat_to(self, unit: int) -> Threat:
        plan = self._ask(unit, _NO_GOAL, 0.0, may_act=False, shielded=False)
        return Threat(plan.threat_here, plan.crouched_threat_here)

    def _appraise(self, unit: int, reach: float, may_act: bool, shielded: bool) -> Plan:
        situation, goal = self.situation, self.goals.of(unit)
        aid = self._first_aid(unit) if may_act and situation.ground.remedies[unit] else ()
        if may_act and situation.board.state.casualties:
            aid += rescue_errands(situation, unit, reach)
        plan = self._ask(unit, goal._replace(errands=goal.errands + aid) if aid else goal, reach, may_act, shielded)
        count, staying = plan.waypoints, plan.staying
        waypoints = situation.ground.survey.waypoints[:count].tolist() if count > 1 else [plan.post] * count
        threat, attacks = Threat(plan.threat_here, plan.crouched_threat_here), plan.offence > plan.idle
        return Plan(unit, waypoints, plan.worth - staying, staying, plan.risk, attacks, shielded, threat)

    def _ask(self, unit: int, goal: Goal, reach: float, may_act: bool, shielded: bool) -> Appraisal:
        situation = self.situation
        board, ground = situation.board, situation.ground
        plan = ground.plans[unit]
        plan.may_act, plan.shielded = may_act, shielded
        plan.reach = min(reach, situation.level.leash) if self._patient else reach
        plan.idle = reload_worth(situation, unit) if may_act else 0.0
        if self._briefed is None or goal is not self._briefed[0]:
            self._briefed = goal, self._brief(goal)
        appraise(board.scene, board.facts, ground.survey, self._briefed[1], plan)
        return plan

    def _brief(self, goal: Goal) -> Brief:
        weights = _weight_row(self._weights, self.situation.level.standoff * goal.is_enemy)
        return Brief(weights, self._enemies, _errand_rows(goal.errands), self.situation.posts.charted(goal.places))

    def _first_aid(self, unit: int) -> tuple[Errand, ...]:
        situation, board = self.situation, self.situation.board
        if not (situation.level.skills and situation.foes):
            return ()
        here, cooling = board.place_of(unit), dict(board.state.skill_cooldowns.get(unit, ()))
        return tuple(
            Errand(*place, reach, situation.level.support * min(heal, wound), True, through_solids)
            for name, reach, heal, through_solids in situation.ground.remedies[unit]
            if name not in cooling
            for friend, place in situation.friends.items()
            if (wound := situation.wound(friend)) and math.dist(place, here) < _AID_RADIUS
        )


# Making an array takes far longer than finding one, and most decisions ask what the last one did.


@lru_cache(maxsize=64)
def _weight_row(weights: tuple[float, ...], standoff: float) -> Weights:
    return np.array([(*weights, standoff)], Weights.dtype).view(Rows)[0]


@lru_cache(maxsize=128)
def _enemy_rows(units: tuple[int, ...], importance: tuple[float, ...]) -> Rows[Enemy]:
    return np.array(list(zip_longest(units, importance, fillvalue=1)), Enemy.dtype).view(Rows)


@lru_cache(maxsize=16)
def _errand_rows(errands: tuple[Errand, ...]) -> Rows[ErrandRow]:
    return np.array(list(errands), ErrandRow.dtype).view(Rows)
