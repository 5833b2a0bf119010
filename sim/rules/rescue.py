"""Downed soldiers, and carrying them off the field in time (W9)."""

import math

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_unit
from sim.battlefield.scheme import Deed
from sim.commands import IllegalCommand, Rescue
from sim.core.state import Casualty
from sim.core.state_rows import Presence
from sim.rules.allowance import length_of
from sim.rules.objectives import winners_of
from sim.rules.targeting import require_free_hands
from sim.rules.wind_up import begin_action, wind_up
from sim.specs.measures import TOLERANCE

_FALLEN = Presence.FALLEN.value


def downed(board: Board, side: int) -> list[Casualty]:
    """The side's soldiers who can still be rescued."""
    side_of = board.setup.side_of
    return [each for each in board.state.casualties if each.fate == "downed" and side_of[each.unit] == side]


def rescue(board: Board, actor: int, command: Rescue) -> Deed:
    setup, side = board.setup, board.side_of[actor]
    rules, waiting = setup.side_specs[side].rescue, downed(board, side)
    if command.target is not None:
        target = find_unit(board, command.target)
        waiting = [casualty for casualty in waiting if casualty.unit == target]
        if not waiting:
            raise IllegalCommand(f"{setup.name_of(target)} is not a friend who is down")
    if rules is None or not waiting:
        raise IllegalCommand("no friend is down")
    casualty = next((each for each in waiting if is_within_a_walk(board, actor, each.unit, rules.reach)), None)
    if casualty is None:
        raise IllegalCommand(f"a rescue needs a walk of no more than {rules.reach:g} to a friend who is down")
    require_free_hands(board, actor)

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, "rescue", rules.time, casualty.unit):
            _decide_fate(board, casualty, rescued=True)

    return deed


def update_casualties(board: Board) -> None:
    """Start the count for whoever has just fallen, and end it when time or the battle is over."""
    setup, state = board.setup, board.state
    presence, counted = board.state.units["presence"].tolist(), {casualty.unit for casualty in state.casualties}
    for members, side in zip(board.teams.own, setup.side_specs, strict=True):
        for unit in members:
            if side.rescue and presence[unit] == _FALLEN and unit not in counted and unit not in board.setup.engines:
                until = state.phase + setup.duration(side.rescue.phases)
                state.casualties += (Casualty(unit, "downed", until),)
                tell_all(board, {"event": "downed", "unit": setup.ids[unit], "until": until})
    for casualty in state.casualties:
        if casualty.fate == "downed" and (state.phase > casualty.until or state.ending):
            holds_the_field = state.phase <= casualty.until and setup.side_of[casualty.unit] in winners_of(board)
            _decide_fate(board, casualty, rescued=holds_the_field)


def is_within_a_walk(board: Board, rescuer: int, unit: int, reach: float) -> bool:
    """Measured on foot, so that nobody is rescued through a wall or a floor."""
    here, there = board.floor_place_of(rescuer), board.floor_place_of(unit)
    if math.dist(here[:2], there[:2]) > reach + TOLERANCE:
        return False
    way = board.space.way(here, there, min(board.radius_of(rescuer), board.radius_of(unit)))
    return way is not None and length_of(here, way) <= reach + TOLERANCE


def _decide_fate(board: Board, casualty: Casualty, rescued: bool) -> None:
    decided, unit = casualty._replace(fate="rescued" if rescued else "perished"), board.ids[casualty.unit]
    board.state.casualties = tuple(decided if each == casualty else each for each in board.state.casualties)
    if rescued:
        tell_all(board, {"event": "rescued", "unit": unit})
    else:
        tell_all(board, {"event": "perished", "unit": unit})
