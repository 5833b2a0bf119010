"""Asking the appraisal about a unit, and turning its answer into a move."""

import math
from typing import NamedTuple

import numpy as np

from sim.ai.actions import reload_worth
from sim.ai.appraisal import ERRAND, HERE, PLAN, appraise
from sim.ai.goals import Errand, Goals
from sim.ai.situation import Situation
from sim.rows import NOBODY
from sim.specs.measures import MILLI
from sim.turns.routes import Place
from sim.turns.targeting import weapon_of

_AID_RADIUS = 700.0  # from farther away there would be no movement left to pay for the skill
_MOST_REPEATS = 3
_UNANSWERED = (0,) * 8  # the fields of a PLAN that the appraisal fills in
_SLACK = 0.97  # of its movement that a unit counts on, since it must also go round bodies


class Plan(NamedTuple):
    unit: int
    waypoints: list[Place]  # none: stay
    gain: float  # over not being activated
    standing: float  # the worth of where it is now
    risk: float  # expected reaction fire on the way
    attacks: bool
    shielded: bool
    threat: float  # to where it stands now
    crouched_threat: float


class Planner:
    def __init__(self, situation: Situation, goals: Goals | None = None) -> None:
        self.situation = situation
        self.goals = goals or Goals(situation)
        level, view = situation.level, situation.view
        progress = view.phase / view.scenario.phase_limit
        self._patient = progress < level.patience
        self._advance = 0.0 if self._patient else level.advance / 100 * (1 + level.urgency * progress)
        points_after = view.command_points - (view.board.mover == NOBODY)
        self._again = level.follow_up * min(points_after, _MOST_REPEATS)
        self._shared_distances = self.goals.shared.distances(situation)

    def plan(self, unit: int, movement: int, may_act: bool) -> Plan:
        """The better of running and, for a unit with a shield and fire to cross, walking behind it."""
        situation = self.situation
        reach = movement / MILLI / situation.board.ruleset.gaits.run.cost * _SLACK
        running = self._appraise(unit, reach, may_act, shielded=False)
        if not (running.waypoints or running.attacks) and movement:
            running = self._trudge(running, reach)
        undeterred = running.attacks and running.risk < situation.level.sprint_at
        if undeterred or not (situation.setup.outfits[unit].shield and movement and running.threat):
            return running
        walking = self._appraise(unit, reach / situation.board.ruleset.turn.stance_cost, may_act, shielded=True)
        return max(running, walking, key=lambda plan: plan.gain)

    def _trudge(self, plan: Plan, reach: float) -> Plan:
        """A unit too slow to get from one post to the next sets out for it all the same."""
        situation, posts = self.situation, self.situation.posts
        if situation.board.profile[plan.unit].movement / MILLI >= posts.longest_link or not self._advance:
            return plan
        here = situation.board.place_of(plan.unit)
        home, distances = posts.nearest(here), self.goals.of(plan.unit).distances(situation)
        onward = min([home, *posts.neighbours(home)], key=distances.item)
        return plan if onward == home else plan._replace(waypoints=[posts.place_of(onward)], gain=self._advance * reach)

    def standing(self, unit: int) -> float:
        return self._appraise(unit, 0.0, may_act=False, shielded=False).standing

    def _appraise(self, unit: int, reach: float, may_act: bool, shielded: bool) -> Plan:
        situation, level = self.situation, self.situation.level
        board, rules, posts, survey = situation.board, situation.board.ruleset, situation.posts, situation.survey
        goal = self.goals.of(unit)
        weapon = weapon_of(board, unit, "ranged")
        wind_up = (weapon.wind_up if weapon else 0.0) * rules.turn.actions_draw_fire * rules.gaits.run.speed
        standoff = weapon.range.effective * level.standoff if weapon and goal.is_enemy else 0.0
        question = (unit, posts.nearest(board.place_of(unit)), may_act, rules.fire.retaliation != "none", shielded)
        reach = min(reach, level.leash) if self._patient else reach
        idle = reload_worth(situation, unit) if may_act else 0.0
        row = np.array([(*question, reach, wind_up, self._advance, standoff, idle, self._again, *_UNANSWERED)], PLAN)[0]
        errands = np.array([*goal.errands, *self._first_aid(unit, may_act)], ERRAND)
        distances = self._shared_distances if goal is self.goals.shared else goal.distances(situation)
        appraise(board.scene, board.facts, survey, situation.weights, situation.foe_rows(unit), errands, distances, row)
        post, count, worth, staying, risk, offence, threat, crouched_threat = row.item()[-len(_UNANSWERED) :]
        waypoints = [] if post == HERE else [posts.place_of(post) for post in survey.waypoints[:count][::-1].tolist()]
        return Plan(unit, waypoints, worth - staying, staying, risk, offence > idle, shielded, threat, crouched_threat)

    def _first_aid(self, unit: int, may_act: bool) -> list[Errand]:
        situation, board = self.situation, self.situation.board
        errands: list[Errand] = []
        if not (may_act and situation.level.skills and situation.foes):
            return errands
        for name in situation.setup.outfits[unit].skills:
            skill = situation.setup.content.skills[name]
            if skill.target != "friend" or name in dict(board.state.skill_cooldowns.get(unit, ())):
                continue
            heal = sum(effect.heal for effect in skill.effects)
            for friend, place in zip(situation.friends, situation.friend_places, strict=True):
                wound = situation.wound(friend)
                if heal and wound and math.dist(place, board.place_of(unit)) < _AID_RADIUS:
                    errands.append(Errand(*place, skill.range, situation.level.support * min(heal, wound), True))
        return errands
