"""The planning player: it gives each command point to the unit that can do most with it."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial

from sim import commands
from sim.ai.blitz.base import BlitzPlayer
from sim.ai.blitz.orders import best_order
from sim.ai.navigation.first_step import can_set_off
from sim.ai.navigation.leash import may_go
from sim.ai.valuation.action_choice import best_action, best_precaution
from sim.ai.valuation.effect_worth import ATTACK
from sim.ai.valuation.escort import best_clearing
from sim.ai.valuation.move_planner import MovePlan, MovePlanner, ThreatHere
from sim.ai.valuation.situation import Situation
from sim.ai.valuation.trap_work import best_laying, clearing_toward, past_traps
from sim.commands import Command
from sim.core.rows import NOBODY
from sim.core.state_rows import Gait, Presence
from sim.rules.allowance import allowance_of, movement_left
from sim.schemes.blitz.view import command_points
from sim.sight.bearings import heading_of
from sim.specs.limits import MAX_UNITS
from sim.specs.measures import TICKS_PER_SECOND, Place
from sim.specs.ruleset import GaitName
from sim.view import View

_SHORTLIST = 6  # units planned for before an activation
_LAST_REPLAN = 12 * TICKS_PER_SECOND  # after this it stops changing its mind
_PLAINLY_WORTH_DOING = ATTACK / 3
_WORTH_A_POINT = 0.5
_WORTH_CROUCHING = 0.85  # share of the threat left
_WORTH_LYING = 0.8  # share of the threat left, against a crouch
_BADLY_HURT = 0.25
_ENOUGH_TO_SPARE = 4  # units on the field
_SAME_PLACE = 1.0
_RESERVE = Presence.RESERVE.value
_END_PHASE = commands.EndPhase()


class Veteran(BlitzPlayer):
    def decide(self, view: View) -> Command:
        situation = self.situation(view)
        if view.board.mover == NOBODY:
            return next(self.options(situation))
        return _as_mover(situation)

    def options(self, situation: Situation) -> Iterator[Command]:
        """What the next command point might buy, best first."""
        view, board, level = situation.view, situation.board, self.level
        if not command_points(view):
            yield _END_PHASE
            return
        planner = MovePlanner(situation)
        plans = [planner.plan(unit, *_means_of(situation, unit)) for unit in _shortlist(planner)]
        if board.setup.is_priced and not (plans := _for_each_point(situation, plans)):
            yield _END_PHASE
            return
        plans.sort(key=lambda plan: -plan.gain)
        if level.blunders and (luck := self.luck(view)).random() < level.blunders:
            plans = [luck.choice(plans)._replace(gain=math.inf)]
        keeps_points = command_points(view) <= board.ruleset.turn.carry_over
        least = level.thrift if keeps_points else _WORTH_A_POINT
        # A point spent on something else comes out of the least useful activation that the phase would have had.
        price = max(level.thrift, plans[min(command_points(view), len(plans)) - 1].gain, plans[0].gain / 2)
        if price < ATTACK and (deployment := _deployment(situation)):
            yield deployment
        if level.skills and (order := best_order(situation, price)):
            yield order.command
        for plan in plans:
            if plan.gain > least or _has_a_watch_to_set(situation, plan):
                yield _activation(situation.setup.ids[plan.unit])
        yield _END_PHASE


@lru_cache(maxsize=MAX_UNITS)
def _activation(unit: str) -> Command:
    return commands.Activate(unit=unit)


def _for_each_point(situation: Situation, plans: list[MovePlan]) -> list[MovePlan]:
    """The plans that the side can pay for, each with its gain for a command point (B46)."""
    prices = [situation.setup.outfits[plan.unit].kind.activation_cost for plan in plans]
    priced = zip(plans, prices, strict=True)
    return [plan._replace(gain=plan.gain / price) for plan, price in priced if price <= situation.turns_left]


def _means_of(situation: Situation, unit: int) -> tuple[int, bool]:
    """The movement that activating a unit would give it to use, and whether it could act."""
    board, tactics = situation.board, situation.tactics
    return allowance_of(board, unit) * (not tactics.is_held(board, unit)), tactics.can_fight(board, unit)


def _shortlist(planner: MovePlanner) -> list[int]:
    """The units worth planning for: the least used, and those nearest to their goals."""
    situation = planner.situation
    if len(situation.friends) <= _SHORTLIST:
        return list(situation.friends)
    board, used = situation.board, situation.board.state.units["activations"].tolist()

    def priority(unit: int) -> tuple[int, float]:
        return used[unit] // 2, min(math.dist(board.place_of(unit), place) for place in planner.goals.of(unit).places)

    fresh = sorted(situation.friends, key=lambda unit: (used[unit], priority(unit)))[: _SHORTLIST // 2]
    soldiers = list(dict.fromkeys(fresh + sorted(situation.friends, key=priority)))[:_SHORTLIST]
    return soldiers + [unit for unit in board.setup.engines if unit in situation.friends and unit not in soldiers]


def _has_a_watch_to_set(situation: Situation, plan: MovePlan) -> bool:
    idle = not situation.board.units[plan.unit].activations
    return bool(situation.level.patience) and idle and "ranged" in situation.setup.outfits[plan.unit].weapons


def _deployment(situation: Situation) -> Command | None:
    board = situation.board
    for unit in situation.setup.teams.own[situation.side]:
        if board.units[unit].presence == _RESERVE and not _is_badly_hurt(situation, unit):
            command = commands.Deploy(unit=situation.setup.ids[unit])
            return command if situation.view.why_not(command) is None else None
    return None


def _is_badly_hurt(situation: Situation, unit: int) -> bool:
    board = situation.board
    return board.units[unit].health < _BADLY_HURT * board.profiles[unit].health


def _as_mover(situation: Situation) -> Command:
    """Move, act, move again, and end. The stage is read from the state, so a loaded battle goes on the same."""
    board = situation.board
    may_act = not board.activation.acted
    arrived = board.state.route is None and board.activation.gait
    action = best_action(situation) if arrived and may_act else None
    if action and action.worth > _PLAINLY_WORTH_DOING:
        return action.command
    planner = MovePlanner(situation)
    if arrived and may_act and board.state.traps and (clearing := _clear_the_way(planner)):
        return clearing
    if arrived or board.activation.tick > _LAST_REPLAN or situation.tactics.is_held(board, board.mover):
        threat = planner.threat_to(board.mover)
    else:
        plan = planner.plan(board.mover, movement_left(board, board.mover), may_act)
        lays = may_act and not plan.attacks and situation.cache.lays_traps[board.mover]
        if lays and (laying := best_laying(situation)):  # first, as a move may leave too little to pay for it
            return laying.command
        if plan.waypoints and (command := _set_off(situation, plan)):
            return command
        if plan.drives and (command := _drive_off(situation, plan)):
            return command
        threat = plan.threat
    toward = _expected_from(planner)
    if may_act and board.units[board.mover].prone and _must_rise_to_attack(planner):
        return commands.Stance(prone=False)
    disarms = may_act and board.state.traps and situation.cache.disarms[board.mover]
    if disarms and (lifting := best_clearing(situation, planner.goals)):
        return lifting.command
    if may_act:
        choices = (action if arrived else best_action(situation), best_precaution(situation, threat.standing, toward))
        if best := max(filter(None, choices), default=None, key=lambda choice: choice.worth):
            return best.command
    if _should_retreat(situation, planner):
        return commands.Retreat()
    if board.mover in board.setup.engines:
        facing = planner.facing_of_engine(board.mover)
        return commands.EndActivation(facing=_facing(situation, toward) if facing is None else facing)
    return _end_activation(situation, toward, threat)


def _clear_the_way(planner: MovePlanner) -> Command | None:
    board = planner.situation.board
    goal = min(planner.goals.of(board.mover).places, key=partial(math.dist, board.place_of(board.mover)))
    return clearing_toward(planner.situation, goal)


def _must_rise_to_attack(planner: MovePlanner) -> bool:
    situation = planner.situation
    return planner.plan(situation.board.mover, 0, may_act=True).attacks and best_action(situation) is None


def _set_off(situation: Situation, plan: MovePlan) -> Command | None:
    """The next command of a plan: a change of stance, or the move. None if it leads nowhere."""
    board, level = situation.board, situation.level
    mover = board.units[board.mover]
    # A shield goes up only at the start, so that two plans can never undo each other for ever.
    shielded = plan.shielded and (board.activation.tick == 0 or mover.shield_raised)
    # For the same reason it lies down only at the start, or straight from a move.
    if plan.crawls and not mover.prone and (board.activation.tick == 0 or board.activation.gait > Gait.CRAWL):
        return commands.Stance(prone=True)
    if not (plan.crawls and mover.prone) and (mover.crouched or mover.shield_raised != shielded):
        return commands.Stance(crouched=False, shield_raised=shielded)
    *via, to = map(situation.posts.floor_place_of, reversed(plan.waypoints))
    if math.dist(board.floor_place_of(board.mover), to) < _SAME_PLACE:
        return None
    gait: GaitName = "sprint" if plan.risk >= level.sprint_at and not plan.attacks else "run"
    if not plan.risk and situation.cache.disarms[board.mover]:
        gait = "walk"  # which finds traps, and with no fire to cross costs nothing (B51)
    # With nobody to attack yet, whoever comes into view is a reason to think again.
    halts = not (plan.attacks or board.activation.acted) and board.activation.tick < _LAST_REPLAN
    via = [place for place in via if may_go(board, board.mover, [place, to])]
    move = commands.Move(to=to, via=tuple(via), gait=gait, halts=halts)
    command = past_traps(situation, move) if board.state.traps else move
    return command if not isinstance(command, commands.Move) or can_set_off(situation.view, command) else None


def _drive_off(situation: Situation, plan: MovePlan) -> Command | None:
    """The best of an engine's moves on which it can set off."""
    activation = situation.board.activation
    halts = not (plan.attacks or activation.acted) and activation.tick < _LAST_REPLAN
    moves = (move.model_copy(update={"halts": halts}) for move in plan.drives)
    return next((move for move in moves if can_set_off(situation.view, move)), None)


def _expected_from(planner: MovePlanner) -> Place:
    """Where the enemy is likeliest to come from."""
    situation = planner.situation
    here = situation.board.place_of(situation.board.mover)
    places = situation.enemy_places
    if not places:
        goal = planner.goals.shared
        start = situation.enemy_start
        return start if goal.is_enemy else goal.places[0]
    x = y = total = 0.0
    for place in places:
        pull = 1 / (math.dist(here, place) + 1) ** 3
        x, y, total = x + pull * place[0], y + pull * place[1], total + pull
    return x / total, y / total


def _should_retreat(situation: Situation, planner: MovePlanner) -> bool:
    mover = situation.board.mover
    if not _is_badly_hurt(situation, mover) or not planner.goals.is_free(mover):
        return False
    return len(situation.friends) >= _ENOUGH_TO_SPARE and situation.view.why_not(commands.Retreat()) is None


def _end_activation(situation: Situation, toward: Place, threat: ThreatHere) -> Command:
    board = situation.board
    has_shield = bool(situation.setup.outfits[board.mover].shield)
    facing = _facing(situation, toward)
    if threat.prone < _WORTH_LYING * threat.crouched and _can_afford_to_lie(situation):
        return commands.EndActivation(facing=facing, prone=True)
    crouch = threat.crouched < _WORTH_CROUCHING * threat.standing
    return commands.EndActivation(facing=facing, crouched=crouch, shield_raised=has_shield)


def _facing(situation: Situation, toward: Place) -> float:
    x, y = situation.board.place_of(situation.board.mover)
    return heading_of(float(toward[0] - x), float(toward[1] - y))


def _can_afford_to_lie(situation: Situation) -> bool:
    """Not in a melee, nor with an order to watch, which takes a view."""
    board = situation.board
    return not (board.units[board.mover].overwatch or board.is_engaged(board.mover))
