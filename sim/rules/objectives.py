"""Objectives, and how a battle is won (B13)."""

import operator

from sim.battlefield.board import Board
from sim.core.state_rows import Presence
from sim.rules.areas import is_inside
from sim.rules.camps import holds_camp
from sim.specs.scenario import Objective

_ROUT = (Objective(kind="rout"),)


def objectives_of(board: Board, side: int) -> tuple[Objective, ...]:
    objectives = board.setup.side_specs[side].objectives
    for trigger in board.state.fired_triggers:
        objectives = board.setup.scenario.triggers[trigger].objectives.get(board.setup.sides[side], objectives)
    return objectives or _ROUT


def progress(board: Board, side: int, objective: Objective) -> tuple[int, int]:
    """How far the side has got, and how far it must get."""
    setup, state = board.setup, board.state
    match objective.kind:
        case "rout":
            return int(not board.has_anyone_on_field(board.teams.enemies[side])), 1
        case "kill_leader":
            leaders = [unit for unit in board.teams.enemies[side] if setup.outfits[unit].soldier.leader]
            return sum(board.units[unit].presence == Presence.FALLEN for unit in leaders), len(leaders) or 1
        case "capture":
            return int(holds_camp(board, side, objective.camp or "")), 1
        case "hold":
            camp = objective.camp or ""
            return state.camp_phases.get(camp, 0) if holds_camp(board, side, camp) else 0, objective.phases
        case "reach":
            return len(units_in(board, side, objective.zone or "")), objective.units
        case "survive":
            return state.phase - 1, objective.phases


def decide_outcome(board: Board) -> None:
    """End the battle if a team has won. It is a draw if several have, or if the winner has nobody on the field."""
    teams = board.teams
    standing = [team for team, units in enumerate(teams.units) if board.has_anyone_on_field(units)]
    ways: dict[int, str] = {}
    for side, team in enumerate(teams.team_of):
        way = _objective_met(board, side) if len(standing) > (team in standing) else "rout"
        if way and not _awaits_a_trigger(board, side):
            ways.setdefault(team, way)
    if ways:
        team, reason = min(ways.items())
        end_battle(board, team if len(ways) == 1 and team in standing else None, reason)
    elif not standing:
        end_battle(board, None, "rout")


def end_battle(board: Board, team: int | None, reason: str) -> None:
    """`team` has won, unless it is None."""
    board.state.winner, board.state.ending = None if team is None else board.teams.sides[team][0], reason


def winners_of(board: Board) -> list[int]:
    winner = board.state.winner
    return [] if winner is None else board.teams.sides[board.teams.team_of[winner]]


def _objective_met(board: Board, side: int) -> str | None:
    """The kind of objective by which the side has won while enemies are left, if it has."""
    objectives, met = objectives_of(board, side), []
    for objective in objectives:
        if objective.kind != "rout" and operator.ge(*progress(board, side, objective)):
            met.append(objective.kind)
    if not met or (board.setup.side_specs[side].needs == "all" and len(met) < len(objectives)):
        return None
    is_out = len(board.teams.sides) > 2 and not board.has_anyone_on_field(board.teams.friends[side])
    return None if is_out or side in board.state.conceded else met[-1]


def _awaits_a_trigger(board: Board, side: int) -> bool:
    """Whether the side, or an ally, may not win yet."""
    team = [board.setup.sides[ally] for ally in board.teams.sides[board.teams.team_of[side]]]
    triggers, fired = enumerate(board.setup.scenario.triggers), board.state.fired_triggers
    return any(trigger.before_win in team and number not in fired for number, trigger in triggers)


def units_in(board: Board, side: int | None, zone: str) -> list[int]:
    """The mover does not count until its activation ends: where a move is cut must change nothing (B5)."""
    area, units = board.setup.scenario.zones[zone], None if side is None else board.teams.own[side]
    return [unit for unit in board.on_field(units) if unit != board.mover and is_inside(board, unit, area)]
