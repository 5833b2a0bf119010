"""Plans a unit's move: sets the terms of a search over the posts, and reads its answer."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter
from typing import NamedTuple

from sim.ai.valuation.action_choice import reload_worth
from sim.ai.valuation.backing import backing_of
from sim.ai.valuation.engine_planner import facing_for_engine, plan_for_engine
from sim.ai.valuation.escort import clearing_incentives, shelter_incentives, shelter_worth
from sim.ai.valuation.foes import LEVEL_WEIGHTS, Enemy, Weights
from sim.ai.valuation.goals import Goal, Goals, Incentive
from sim.ai.valuation.post_search import SearchTerms, appraise
from sim.ai.valuation.rescues import rescue_incentives
from sim.ai.valuation.situation import Situation
from sim.ai.valuation.spot_worth import Appraisal, IncentiveRow
from sim.ai.valuation.supply import supply_incentives
from sim.ai.valuation.trap_work import laying_worth
from sim.commands import Move
from sim.core.rows import Rows
from sim.rules.effects import gets_effect
from sim.rules.targeting import tiring_of
from sim.specs.measures import HALF_STEP, MILLI

_AID_RADIUS = 700.0  # from farther away there would be no movement left to pay for the skill
_MOST_REPEATS = 3
_SLACK = 0.97  # of its movement that a unit counts on, since it must also go round bodies
_WORTH_CRAWLING = 0.1
_NO_GOAL = Goal(())
_weights_of = attrgetter(*LEVEL_WEIGHTS)


class ThreatHere(NamedTuple):
    """What the enemy could do to a unit where it is now."""

    standing: float
    crouched: float
    prone: float


class MovePlan(NamedTuple):
    unit: int
    waypoints: list[int]  # posts, last first; none to stay
    gain: float  # over not being activated
    standing: float  # the worth of where it is now
    risk: float  # expected reaction fire on the way
    attacks: bool
    shielded: bool
    threat: ThreatHere
    crawls: bool = False
    drives: Sequence[Move] = ()  # for a unit with a body, in place of waypoints: the best first


class MovePlanner:
    def __init__(self, situation: Situation, goals: Goals | None = None) -> None:
        self.situation = situation
        self._goals = goals
        level, view = situation.level, situation.view
        progress = view.phase / view.scenario.phase_limit
        self._patient = progress < level.patience
        self._advance = 0.0 if self._patient else level.advance / 100 * (1 + level.urgency * progress)
        repeats = min(situation.turns_to_spare, _MOST_REPEATS)
        self._weights = (*_weights_of(level), self._advance, level.follow_up * repeats)
        unequal = situation.objective_areas.hunts_leaders or situation.prizes
        hunted = tuple(map(situation.importance_of, situation.foes)) if unequal else ()
        self._backing = backing_of(situation) if view.ruleset.fire.support.shooters and situation.known_foes else {}
        self._enemies = _enemy_rows(tuple(situation.foes), hunted)
        self._shelter = shelter_incentives(situation) if situation.setup.screens else ()
        self._last_terms: tuple[Goal, SearchTerms] | None = None  # most units share a goal

    @property
    def goals(self) -> Goals:
        if self._goals is None:
            self._goals = Goals(self.situation)
        return self._goals

    def plan(self, unit: int, movement: int, may_act: bool) -> MovePlan:
        """The best of running and, where there is fire to cross, crawling or walking behind a shield."""
        situation = self.situation
        reach = movement / MILLI / situation.board.ruleset.gaits.run.cost * _SLACK
        if unit in situation.setup.engines:
            return self._drive(unit, reach, may_act)
        running = self._appraise(unit, reach, may_act, shielded=False)
        if not (running.waypoints or running.attacks) and movement:
            running = self._head_for_next_post(running, reach)
        undeterred = running.attacks and running.risk < situation.level.sprint_at
        if situation.cache.plans[unit].may_lie and movement and situation.foes and not undeterred:
            crawl = movement / MILLI / situation.board.ruleset.gaits.crawl.cost * _SLACK
            crawling = self._appraise(unit, crawl, may_act, shielded=False, crawls=True)
            if crawling.gain > running.gain + _WORTH_CRAWLING and not situation.board.is_engaged(unit):
                running = crawling
        if undeterred or not (situation.setup.outfits[unit].shield and movement and running.threat.standing):
            return running
        walking = self._appraise(unit, reach / situation.board.ruleset.turn.stance_cost, may_act, shielded=True)
        return max(running, walking, key=lambda plan: plan.gain)

    def _drive(self, unit: int, reach: float, may_act: bool) -> MovePlan:
        situation, goal = self.situation, self.goals.of(unit)
        reach = min(reach, situation.level.leash) if self._patient else reach
        plan = plan_for_engine(situation, unit, goal, self._terms_for(goal), reach, may_act)
        idle = reload_worth(situation, unit) if may_act and not plan.attacks else 0.0
        leads = plan.moves and unit in situation.setup.screens and not situation.board.units[unit].activations
        cover = shelter_worth(situation) if leads and len(situation.friends) > 1 else 0.0
        gain, threat = plan.worth - plan.staying + idle + cover, ThreatHere(0.0, 0.0, 0.0)
        return MovePlan(unit, [], gain, plan.staying, 0.0, plan.attacks, False, threat, drives=plan.moves)

    def facing_of_engine(self, unit: int) -> float | None:
        return facing_for_engine(self.situation, unit, self._terms_for(_NO_GOAL))

    def _head_for_next_post(self, plan: MovePlan, reach: float) -> MovePlan:
        """A unit too slow to get from one post to the next sets out for it all the same."""
        situation, posts = self.situation, self.situation.posts
        if situation.board.profiles[plan.unit].movement / MILLI >= posts.longest_link or not self._advance:
            return plan
        home = posts.nearest(situation.board.floor_place_of(plan.unit))
        walks = posts.distances.walks[situation.posts_at(self.goals.of(plan.unit).places)].min(axis=0)
        onward = min([home, *posts.neighbours(home)], key=walks.item)
        return plan if onward == home else plan._replace(waypoints=[onward], gain=self._advance * reach)

    def standing(self, unit: int) -> float:
        """The worth of the place where a unit stands."""
        if unit in self.situation.setup.engines:
            return self._drive(unit, 0.0, may_act=False).standing
        return self._appraise(unit, 0.0, may_act=False, shielded=False).standing

    def threat_to(self, unit: int) -> ThreatHere:
        plan = self._ask(unit, _NO_GOAL, 0.0, may_act=False, shielded=False)
        return ThreatHere(plan.threat_here, plan.crouched_threat_here, plan.prone_threat_here)

    def _appraise(self, unit: int, reach: float, may_act: bool, shielded: bool, crawls: bool = False) -> MovePlan:
        situation, goal = self.situation, self.goals.of(unit)
        aid = self._healing_incentives(unit) if may_act and situation.cache.healing_skills[unit] else ()
        if situation.setup.engines:
            aid += self._shelter
            if may_act and situation.cache.disarms[unit] and situation.board.state.traps:
                aid += clearing_incentives(situation, self.goals, unit)
        if may_act and situation.cache.supplies[unit] and situation.level.skills:
            aid += supply_incentives(situation, unit)
        if may_act and situation.board.state.casualties:
            aid += rescue_incentives(situation, unit, reach)
        if may_act and self._backing:
            aid += tuple(incentive for friend, incentive in self._backing.items() if friend != unit)
        goal = goal._replace(incentives=goal.incentives + aid) if aid else goal
        plan = self._ask(unit, goal, reach, may_act, shielded, crawls)
        count, staying = plan.waypoints, plan.staying
        waypoints = situation.cache.memory.waypoints[:count].tolist() if count > 1 else [plan.post] * count
        threat, attacks = (
            ThreatHere(plan.threat_here, plan.crouched_threat_here, plan.prone_threat_here),
            plan.offence > plan.idle,
        )
        return MovePlan(unit, waypoints, plan.worth - staying, staying, plan.risk, attacks, shielded, threat, crawls)

    def _ask(
        self, unit: int, goal: Goal, reach: float, may_act: bool, shielded: bool, crawls: bool = False
    ) -> Appraisal:
        situation = self.situation
        board, cache = situation.board, situation.cache
        plan = cache.plans[unit]
        plan.may_act, plan.shielded, plan.crawls = may_act, shielded, crawls
        plan.reach = min(reach, situation.level.leash) if self._patient else reach
        plan.idle = reload_worth(situation, unit) if may_act else 0.0
        plan.tiring = tiring_of(board, board.units[unit])
        if may_act and cache.lays_traps[unit] and unit != board.mover:
            plan.idle = max(plan.idle, laying_worth(situation, unit))
        if self._last_terms is None or goal is not self._last_terms[0]:
            self._last_terms = goal, self._terms_for(goal)
        terms = self._last_terms[1]
        if care := situation.prizes.get(unit):
            weights = terms.weights
            terms = terms._replace(weights=weights.copy(caution=weights.caution * care, threat=weights.threat * care))
        appraise(board.scene, board.query_table, cache.memory, terms, plan)
        return plan

    def _terms_for(self, goal: Goal) -> SearchTerms:
        weights = _weight_row(self._weights, self.situation.level.standoff * goal.is_enemy)
        return SearchTerms(
            weights, self._enemies, _incentive_rows(goal.incentives), self.situation.posts_at(goal.places)
        )

    def _healing_incentives(self, unit: int) -> tuple[Incentive, ...]:
        situation, board = self.situation, self.situation.board
        if not (situation.level.skills and situation.foes):
            return ()
        here, cooling = board.place_of(unit), dict(board.state.skill_cooldowns.get(unit, ()))
        return tuple(
            Incentive(
                *place,
                reach + (board.radius_of(friend) - HALF_STEP) * (friend in situation.setup.engines),
                situation.level.support * min(heal, wound),
                True,
                through_solids,
                z=math.nan if through_solids else board.units[friend].z / MILLI,
            )
            for name, reach, heal, through_solids in situation.cache.healing_skills[unit]
            if name not in cooling
            for friend, place in situation.friends.items()
            if (wound := situation.wound(friend)) and math.dist(place, here) < _AID_RADIUS
            if any(gets_effect(board, each, friend) for each in situation.setup.content.skills[name].effects)
        )


# Making an array takes far longer than finding one, and most decisions ask what the last one did.


@lru_cache(maxsize=64)
def _weight_row(weights: tuple[float, ...], standoff: float) -> Weights:
    return Weights.from_tuples([(*weights, standoff)])[0]


@lru_cache(maxsize=128)
def _enemy_rows(units: tuple[int, ...], importance: tuple[float, ...]) -> Rows[Enemy]:
    return Enemy.from_tuples(zip_longest(units, importance, fillvalue=1))


@lru_cache(maxsize=16)
def _incentive_rows(incentives: tuple[Incentive, ...]) -> Rows[IncentiveRow]:
    return IncentiveRow.from_tuples(incentives)
