"""How a battle is won, and the triggers that change it on the way (B13)."""

import operator

from sim.battlefield.board import Board
from sim.core.rows import NOBODY
from sim.core.state_rows import Presence
from sim.rules.areas import is_inside
from sim.rules.arrivals import place
from sim.sight.knowledge import refresh_sight
from sim.specs.scenario import Cue, Objective, Trigger
from sim.specs.soldier import Placement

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
            return int(board.is_routed(1 - side)), 1
        case "kill_leader":
            leaders = [unit for unit in setup.members[1 - side] if setup.outfits[unit].soldier.leader]
            return sum(board.units[unit].presence == Presence.FALLEN for unit in leaders), len(leaders) or 1
        case "capture":
            return int(state.camp_owners.get(objective.camp or "") == side), 1
        case "hold":
            camp = objective.camp or ""
            return state.camp_phases.get(camp, 0) if state.camp_owners.get(camp) == side else 0, objective.phases
        case "reach":
            return len(_units_in(board, side, objective.zone or "")), objective.units
        case "survive":
            return state.phase - 1, objective.phases


def decide_outcome(board: Board) -> None:
    """End the battle if a side has won. It is a draw if both have, or if the winner has nobody on the field."""
    ways = {side: way for side in (0, 1) if (way := _way_won(board, side)) and not _awaits_a_trigger(board, side)}
    if ways:
        winner, reason = min(ways.items())
        end_battle(board, None if len(ways) > 1 or board.is_routed(winner) else winner, reason)
    elif board.is_routed(0) and board.is_routed(1):
        end_battle(board, None, "rout")


def end_battle(board: Board, winner: int | None, reason: str) -> None:
    board.state.winner, board.state.ending = winner, reason


def fire_triggers(board: Board) -> None:
    """Fire together all the triggers that are due, then those that they have made due, until none is."""
    triggers, state = board.setup.scenario.triggers, board.state
    while due := [
        number
        for number, trigger in enumerate(triggers)
        if number not in state.fired_triggers and _is_due(board, trigger.when)
    ]:
        state.fired_triggers += tuple(sorted(due, key=lambda number: _precedence(triggers[number])))
        _fire(board, [triggers[number] for number in due])


def _way_won(board: Board, side: int) -> str | None:
    if board.is_routed(1 - side):
        return "rout"
    objectives = objectives_of(board, side)
    if objectives is _ROUT:
        return None
    met = [objective.kind for objective in objectives if operator.ge(*progress(board, side, objective))]
    needed = len(objectives) if board.setup.side_specs[side].needs == "all" else 1
    return met[-1] if len(met) >= needed else None


def _awaits_a_trigger(board: Board, side: int) -> bool:
    name, fired = board.setup.sides[side], board.state.fired_triggers
    triggers = enumerate(board.setup.scenario.triggers)
    return any(trigger.before_win == name and number not in fired for number, trigger in triggers)


def _units_in(board: Board, side: int | None, zone: str) -> list[int]:
    """The mover does not count until its activation ends: where a move is cut must change nothing (B5)."""
    area = board.setup.scenario.zones[zone]
    return [unit for unit in board.on_field(side) if unit != board.mover and is_inside(board, unit, area)]


def _is_due(board: Board, cue: Cue) -> bool:
    setup, state = board.setup, board.state
    side = None if cue.side is None else setup.sides.index(cue.side)
    if cue.phase is not None and state.phase < cue.phase:
        return False
    if cue.zone and not _units_in(board, side, cue.zone):
        return False
    if cue.death and board.units[setup.index_of[cue.death]].presence != Presence.FALLEN:
        return False
    if cue.capture:
        owner = state.camp_owners.get(cue.capture, NOBODY)
        changed = owner != NOBODY and setup.sides[owner] != setup.scenario.camps[cue.capture].owner
        return (changed or cue.capture in state.retaken) and side in (None, owner)
    return True


def _precedence(trigger: Trigger) -> tuple[int, int, str]:
    """Of triggers that fire together, the objectives of the highest stand.

    That is the one with the latest phase, then the one with the most conditions. The text only breaks a tie.
    """
    if not trigger.objectives:
        return 0, 0, ""
    cue = trigger.when
    return cue.phase or 0, len(cue.model_dump(exclude_none=True)), repr(sorted(trigger.objectives.items()))


def _fire(board: Board, triggers: list[Trigger]) -> None:
    """Only the dialogue follows the order of the list. Groups that want the same ground take it by their ids."""
    for trigger in triggers:
        _say(board, trigger)
    for trigger in sorted(triggers, key=lambda trigger: [placement.id for placement in _arrivals(trigger)]):
        for placement in _arrivals(trigger):
            unit = place(board, placement, "reinforcement")
            refresh_sight(board.scene, board.table, unit)
    for side in board.setup.sides:
        if any(side in trigger.objectives for trigger in triggers):
            board.note("objectives", side=side)


def _arrivals(trigger: Trigger) -> list[Placement]:
    return [placement for group in trigger.reinforcements.values() for placement in group]


def _say(board: Board, trigger: Trigger) -> None:
    for line in trigger.say:
        speaker = board.setup.index_of.get(line.speaker)
        fallen = speaker is not None and board.units[speaker].presence == Presence.FALLEN
        if not fallen or line.speaker == trigger.when.death:
            board.note("say", speaker=line.speaker, text=line.text)
