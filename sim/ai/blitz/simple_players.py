"""Players with one simple habit each, to measure rules and better players against."""

import math
from itertools import islice

from sim import commands
from sim.ai.blitz.base import BlitzPlayer
from sim.ai.navigation.first_step import can_set_off
from sim.ai.navigation.leash import may_go
from sim.ai.valuation.action_choice import best_attack
from sim.ai.valuation.goals import Goal, Goals
from sim.ai.valuation.situation import Situation
from sim.commands import Command
from sim.core.rows import NOBODY
from sim.rules.areas import is_inside
from sim.schemes.blitz.view import command_points
from sim.specs.measures import STEP, Place
from sim.specs.ruleset import GaitName
from sim.view import View

_DESTINATIONS = 8  # tried, nearest to the goal first


class Rusher(BlitzPlayer):
    """Takes the shortest path to the nearest enemy, and attacks when it gets as far as it can."""

    def decide(self, view: View) -> Command:
        situation, board = self.situation(view), view.board
        enemies = situation.enemy_places
        goal = Goal(enemies) if enemies else Goals(situation).shared
        if board.mover == NOBODY:
            used = board.state.units["activations"].tolist()
            unit = min(situation.friends, key=lambda unit: (used[unit], _gap(situation, unit, goal)))
            return _activate(situation, unit)
        if not board.activation.acted:
            if not board.activation.tick and (move := _head_for(situation, goal, "run", keep_off=6 * STEP)):
                return move
            if attack := best_attack(situation):
                return attack.command
            for command in (commands.Capture(), commands.Reload()):
                if view.why_not(command) is None:
                    return command
        return commands.EndActivation()


class Dasher(BlitzPlayer):
    """Spends every command point sprinting one unit at the objective, and the next when that one is there."""

    def decide(self, view: View) -> Command:
        situation, board = self.situation(view), view.board
        scenario = view.scenario
        zones = [scenario.zones[aim.zone] for aim in situation.objective_areas.objectives if aim.zone]
        areas = [scenario.camps[aim.camp] for aim in situation.objective_areas.objectives if aim.camp] + zones
        goal = Goal(tuple(area.at for area in areas)) if areas else Goals(situation).shared
        if board.mover == NOBODY:
            under_way = [unit for unit in situation.friends if not any(is_inside(board, unit, zone) for zone in zones)]
            return _activate(
                situation, min(under_way or situation.friends, key=lambda unit: _gap(situation, unit, goal))
            )
        if not board.activation.tick and (move := _head_for(situation, goal, "sprint", keep_off=2 * STEP)):
            return move
        if view.why_not(commands.Capture()) is None:
            return commands.Capture()
        if not board.activation.acted and (attack := best_attack(situation)):
            return attack.command
        return commands.EndActivation()


def _activate(situation: Situation, unit: int) -> Command:
    """Or, if the side cannot pay for that one, another."""
    outfits, points = situation.setup.outfits, command_points(situation.view)
    paid = next((each for each in (unit, *situation.friends) if outfits[each].kind.activation_cost <= points), None)
    return commands.EndPhase() if paid is None else commands.Activate(unit=situation.setup.ids[paid])


def _gap(situation: Situation, unit: int, goal: Goal) -> float:
    return min(math.dist(situation.board.place_of(unit), place) for place in goal.places)


def _head_for(situation: Situation, goal: Goal, gait: GaitName, keep_off: float) -> Command | None:
    here = situation.board.place_of(situation.board.mover)
    target: Place = min(goal.places, key=lambda place: math.dist(here, place))
    if math.dist(here, target) <= keep_off:
        return None
    posts = situation.posts
    board, end = situation.board, posts.nearest(situation.on_its_floor(target))
    nearest_first = posts.distances_to(end).argsort(kind="stable")
    allowed = (post for post in map(int, nearest_first) if may_go(board, board.mover, [posts.place_of(post)]))
    for post in islice(allowed, _DESTINATIONS):
        move = commands.Move(to=posts.floor_place_of(post), gait=gait, through=gait == "sprint")
        if can_set_off(situation.view, move):
            return move
    return None
