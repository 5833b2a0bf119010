"""A scenario's triggers: dialogue, reinforcements and new objectives (B13)."""

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.core.rows import NOBODY
from sim.core.state_rows import Presence
from sim.rules.arrivals import place
from sim.rules.objectives import units_in
from sim.rules.sky import change_sky
from sim.sight.knowledge import refresh_sight
from sim.specs.scenario import Cue, Trigger
from sim.specs.soldier import Placement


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


def _is_due(board: Board, cue: Cue) -> bool:
    setup, state = board.setup, board.state
    side = None if cue.side is None else setup.sides.index(cue.side)
    if cue.phase is not None and state.phase < cue.phase:
        return False
    if cue.zone and not units_in(board, side, cue.zone):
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
    for trigger in sorted(triggers, key=lambda each: (each.when.phase or 0, each.light or "", each.weather or "")):
        change_sky(board, trigger.light, trigger.weather)
    for trigger in sorted(triggers, key=lambda trigger: [placement.id for placement in _arrivals(trigger)]):
        for placement in _arrivals(trigger):
            unit = place(board, placement, "reinforcement")
            refresh_sight(board.scene, board.table, unit)
    for side in board.setup.sides:
        if any(side in trigger.objectives for trigger in triggers):
            tell_all(board, {"event": "objectives", "side": side})


def _arrivals(trigger: Trigger) -> list[Placement]:
    return [placement for group in trigger.reinforcements.values() for placement in group]


def _say(board: Board, trigger: Trigger) -> None:
    for line in trigger.say:
        speaker = board.setup.index_of.get(line.speaker)
        fallen = speaker is not None and board.units[speaker].presence == Presence.FALLEN
        if not fallen or line.speaker == trigger.when.death:
            tell_all(board, {"event": "say", "speaker": line.speaker, "text": line.text})
