"""A scenario's triggers: dialogue, effects, broken solids, reinforcements and new objectives (B13, B52)."""

from sim.battlefield.announcing import tell_all
from sim.battlefield.board import Board
from sim.core.rows import NOBODY
from sim.core.state_rows import Presence
from sim.rules.areas import is_inside
from sim.rules.arrivals import place
from sim.rules.breaking import break_solids
from sim.rules.conditions import start_traits, update_traits
from sim.rules.consequences import undergo
from sim.rules.objectives import units_in
from sim.rules.sky import change_sky
from sim.sight.knowledge import refresh_sight
from sim.specs.scenario import Cue, Trigger, TriggerEffect
from sim.specs.soldier import Placement


def fire_triggers(board: Board) -> bool:
    """Fire together all the triggers that are due, then those that they have made due. Returns whether any fired.

    That ends, as one that repeats needs a new occasion, and a trigger can only make those by its reinforcements.
    """
    triggers, state, fired = board.setup.scenario.triggers, board.state, False
    while triggers and (due := _take_due(board)):
        earlier = [number for number in state.fired_triggers if number not in due]
        state.fired_triggers = (*earlier, *sorted(due, key=lambda number: _precedence(triggers[number])))
        _fire(board, [(triggers[number], occasions) for number, occasions in due.items()])
        fired = True
    return fired


def _take_due(board: Board) -> dict[int, list[int]]:
    """The triggers that are due, each with the occasions that it fires for."""
    due = {}
    for number, trigger in enumerate(board.setup.scenario.triggers):
        if trigger.repeat:
            if occasions := _take_new_occasions(board, number, trigger.when):
                due[number] = occasions
        elif number not in board.state.fired_triggers and _is_due(board, trigger.when):
            due[number] = _occasions(board, trigger.when)
    return due


def _take_new_occasions(board: Board, number: int, cue: Cue) -> list[int]:
    """The occasions that did not hold at the last look. The mover has not left a zone until its activation ends."""
    state = board.state
    before = [occasion for trigger, occasion in state.cues_met if trigger == number]
    now = _occasions(board, cue) if _is_due(board, cue) else []
    held = sorted([*now, board.mover] if cue.zone and board.mover in before else now)
    if held != before:
        others = [met for met in state.cues_met if met[0] != number]
        state.cues_met = tuple(sorted([*others, *((number, occasion) for occasion in held)]))
    return [occasion for occasion in now if occasion not in before]


def _occasions(board: Board, cue: Cue) -> list[int]:
    """What makes a cue hold now: the units in its zone, else its camp's owner, else the rounds since its phase."""
    if cue.zone:
        return units_in(board, _side_named(board, cue.side), cue.zone)
    if cue.capture:
        return [board.state.camp_owners[cue.capture]]
    return [(board.state.phase - (cue.phase or 0)) // len(board.setup.sides)]


def _side_named(board: Board, side: str | None) -> int | None:
    return None if side is None else board.setup.sides.index(side)


def _is_due(board: Board, cue: Cue) -> bool:
    setup, state = board.setup, board.state
    side = _side_named(board, cue.side)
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


def _fire(board: Board, due: list[tuple[Trigger, list[int]]]) -> None:
    """Only dialogue and effects follow the order of the list. Groups that want the same ground take it by their ids."""
    triggers, named = [trigger for trigger, _ in due], board.space.layout.named
    for trigger in triggers:
        _say(board, trigger)
    for trigger in sorted(triggers, key=lambda each: (each.when.phase or 0, each.light or "", each.weather or "")):
        change_sky(board, trigger.light, trigger.weather)
    for trigger, occasions in due:
        for effect in trigger.effects:
            for unit in _recipients(board, trigger.when, occasions, effect):
                undergo(board, board.side_of[unit], effect, unit, "trigger")
                update_traits(board, unit)
    break_solids(board, [solid for trigger in triggers for name in trigger.breaks for solid in named.get(name, ())])
    for trigger in sorted(triggers, key=lambda trigger: [placement.id for placement in _arrivals(trigger)]):
        for placement in _arrivals(trigger):
            unit = place(board, placement, "reinforcement")
            refresh_sight(board.scene, board.table, unit)
            start_traits(board, unit)
    for side in board.setup.sides:
        if any(side in trigger.objectives for trigger in triggers):
            tell_all(board, {"event": "objectives", "side": side})


def _recipients(board: Board, cue: Cue, occasions: list[int], effect: TriggerEffect) -> list[int]:
    scenario, side = board.setup.scenario, _side_named(board, effect.side)
    if effect.zone or effect.side:
        units = board.on_field(None if side is None else board.teams.own[side])
        return [unit for unit in units if not effect.zone or is_inside(board, unit, scenario.zones[effect.zone])]
    if cue.zone:
        return occasions
    captors = board.on_field(board.teams.own[occasions[0]])
    inside = [unit for unit in captors if is_inside(board, unit, scenario.camps[cue.capture or ""])]
    return [board.mover] if board.mover in inside else inside


def _arrivals(trigger: Trigger) -> list[Placement]:
    return [placement for group in trigger.reinforcements.values() for placement in group]


def _say(board: Board, trigger: Trigger) -> None:
    for line in trigger.say:
        speaker = board.setup.index_of.get(line.speaker)
        fallen = speaker is not None and board.units[speaker].presence == Presence.FALLEN
        if not fallen or line.speaker == trigger.when.death:
            tell_all(board, {"event": "say", "speaker": line.speaker, "text": line.text})
