"""Whether the parts of a record are whole and agree with each other. Most are checked without numba."""

from asharena.records.differences import differences
from asharena.records.event_checks import first_damaged_event
from asharena.records.record import HUMAN, Record, RecordError, standing_of
from asharena.records.restoring import read_commands, read_senders, restore, tuned
from sim.commands import IllegalCommand
from sim.core.hashing import Plain, state_hash
from sim.specs.content import Content


def check_record(record: Record, each_event: bool = True) -> None:
    """Raises `RecordError` with the place and the cause of the first damage."""
    first = record.read_content()
    content = tuned(first, record.summary.scenario, read_commands(record))
    read_senders(record)
    log = record.log()
    if each_event and (fault := first_damaged_event(log, content, content.scenarios[record.summary.scenario])):
        raise RecordError(fault.replace(f"events[{len(record.events)}]", "closing", 1))
    end = log[-1] if log else None
    if not end or end.get("event") != "end":
        raise RecordError("closing: expected the `end` event that closes the log")
    if state_hash(record.state) != end.get("state_hash"):
        _check_edited_state(record, first, content)
    _check_copies(record, content, dict(end))


def _check_edited_state(record: Record, first: Content, content: Content) -> None:
    """It passes if only its spelling differs, as when a tool has written 90.0 as 90."""
    scenario, recorded = record.summary.scenario, record.log()[-1].get("state_hash")
    if restore(content, scenario, record.seed, record.state).state_hash() == recorded:
        return
    if (replayed := _replayed(record, first)) and state_hash(replayed) == recorded:
        for place, found, expected in differences(record.state, replayed):
            raise RecordError(f"state.{place}: it is {found}, but the commands lead to {expected}")
    raise RecordError("state: it does not match the `state_hash` of the `end` event, so one of them has been changed")


def _replayed(record: Record, first: Content) -> Plain | None:
    """The state that the commands since the last snapshot lead to, if today's rules allow them."""
    scenario, commands, snapshot = record.summary.scenario, read_commands(record), record.snapshots[-1]
    try:
        battle = restore(tuned(first, scenario, commands[: snapshot.commands]), scenario, record.seed, snapshot.state)
        for command, side in list(zip(commands, read_senders(record), strict=True))[snapshot.commands :]:
            battle.apply(command, side)
    except (IllegalCommand, RecordError):
        return None
    return battle.to_plain()


def _check_copies(record: Record, content: Content, end: Plain) -> None:
    """What a save says twice must be the same both times."""
    summary, state = record.summary, record.state
    standing, scenario = _standing(record, content), content.scenarios[summary.scenario]
    found = summary.model_dump(exclude={"scenario", "seats"})
    title, mission = scenario.name or summary.scenario, record.warband is not None
    expected = {"title": title, "phase": state["phase"], **standing, "mission": mission}
    over = standing["over"]
    ending = {"winner": standing["winner"], "winners": standing.get("winners"), "reason": state.get("ending")}
    last = "closing" if record.closing else f"events[{len(record.events) - 1}]"
    for part, one, other in (
        ("summary.", found, expected),
        (f"{last}.", {name: end.get(name) for name in ending}, ending),
        ("state.next_seq", state.get("next_seq"), len(record.events)),
    ):
        for place, said, meant in differences(one, other):
            raise RecordError(f"{part}{place}: it is {said}, but the rest of the save says {meant}")
    if over == bool(record.closing):
        raise RecordError(f"closing: expected {'null, since the battle is over' if over else 'an `end` event'}")
    for index, seat in enumerate(summary.seats):
        if seat.player not in (HUMAN, *content.ai_levels):
            known = ", ".join((HUMAN, *content.ai_levels))
            raise RecordError(f"summary.seats[{index}].player: expected one of {known}, found `{seat.player}`")


def _standing(record: Record, content: Content) -> Plain:
    """What `standing_of` gives. The rules are loaded only if the state's own keys do not bear the summary out."""
    summary, state = record.summary, record.state
    over, side, many = "ending" in state, state.get("asked", state["active"]), len(summary.seats) > 2
    if side != summary.side or (over and many):
        return standing_of(restore(content, summary.scenario, record.seed, state))
    return {"side": side, "over": over, "winner": state.get("winner"), **({"winners": []} if many else {})}
