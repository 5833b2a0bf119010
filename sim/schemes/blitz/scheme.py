"""The BLITZ turn order: which commands are accepted when, and what follows each."""

from collections.abc import Callable
from typing import Any

from sim import commands
from sim.battlefield.board import Board
from sim.combat_models.steel import actions
from sim.combat_models.steel.exchanges import show_plights
from sim.commands import Command, IllegalCommand
from sim.core.rows import NOBODY
from sim.rules import abilities, arrivals, attacks, camps, moving, overwatch, rescue, throws
from sim.rules.moving import Deed
from sim.rules.objectives import decide_outcome, fire_triggers
from sim.rules.sighting_events import describe_sighted
from sim.rules.wind_up import require_action
from sim.schemes.blitz import phases

Checks = dict[type[Command], Callable[[Board, Any], Deed]]

_BETWEEN_ACTIVATIONS: Checks = {
    commands.Activate: phases.activate,
    commands.GiveOrder: abilities.give_order,
    commands.Deploy: camps.deploy,
    commands.EndPhase: phases.end_phase,
}
_ACTIONS: Checks = {
    commands.Attack: attacks.attack,
    commands.Throw: throws.throw,
    commands.UseSkill: abilities.use_skill,
    commands.Reload: overwatch.reload,
    commands.Watch: overwatch.keep_watch,
    commands.Suppress: overwatch.keep_watch,
    commands.Capture: camps.capture,
    commands.Rescue: rescue.rescue,
    commands.Defend: actions.defend,
}
_DURING_AN_ACTIVATION: Checks = {
    **_ACTIONS,
    commands.Move: moving.move,
    commands.Proceed: moving.proceed,
    commands.Step: moving.step,
    commands.Wait: moving.wait,
    commands.Look: moving.look,
    commands.Stance: moving.stance,
    commands.LockOn: moving.lock_on,
    commands.Reserve: abilities.reserve,
    commands.Retreat: camps.retreat,
    commands.TakeStance: actions.take_stance,
    commands.EndActivation: phases.end_activation,
}
_AT_ANY_DECISION: Checks = {
    commands.HoldFire: overwatch.hold_fire,
    commands.SetAggro: overwatch.set_aggro,
    commands.Concede: phases.concede,
    commands.Prefer: actions.prefer,
    commands.Declare: actions.declare,
}
_IN_AN_EXCHANGE = (commands.Declare, commands.Prefer, commands.Concede)
# While the mover lives, these can fire no trigger and win no battle.
_ONLY_THE_MOVER = {commands.Activate, commands.Move, commands.Proceed, commands.Step, commands.Wait, commands.Look}
_KEEP_THE_ROUTE = (commands.Proceed, commands.Look, commands.Declare, commands.Prefer)


def begin(board: Board) -> None:
    phases.begin_battle(board)
    _follow_up(board)


def check(board: Board, command: Command) -> Deed:
    """Return what carries the command out, or raise IllegalCommand. Checking changes nothing."""
    kind = type(command)
    if Command not in kind.__mro__:
        raise TypeError(f"expected a command, found {command!r}; `read_command` makes one from plain data")
    if board.state.ending:
        raise IllegalCommand("the battle is over")
    if board.state.asked is not None and kind not in _IN_AN_EXCHANGE:
        raise IllegalCommand("an exchange is waiting for an answer, given with `declare`")
    if kind in _AT_ANY_DECISION:
        return _AT_ANY_DECISION[kind](board, command)
    if board.mover == NOBODY:
        if kind not in _BETWEEN_ACTIVATIONS:
            raise IllegalCommand("no unit is active")
        return _BETWEEN_ACTIVATIONS[kind](board, command)
    if kind not in _DURING_AN_ACTIVATION:
        raise IllegalCommand(f"the activation of {board.setup.name_of(board.mover)} has not ended")
    if kind in _ACTIONS:
        require_action(board)
    return _DURING_AN_ACTIVATION[kind](board, command)


def why_not(board: Board, command: Command) -> str | None:
    try:
        check(board, command)
    except IllegalCommand as refusal:
        return str(refusal)
    return None


def apply(board: Board, command: Command) -> None:
    deed = check(board, command)
    if type(command) not in _KEEP_THE_ROUTE:
        board.state.route = None
    first_entry = board.log.filled.entries
    deed()
    if board.state.fray:
        show_plights(board)
        if board.state.asked is None or board.state.ending:
            _follow_up(board)
    elif not (type(command) in _ONLY_THE_MOVER and moving.is_alive(board) and moving.time_left(board) > 0):
        _follow_up(board)
    describe_sighted(board, first_entry)


def _follow_up(board: Board) -> None:
    if board.mover != NOBODY and (not moving.is_alive(board) or moving.time_left(board) <= 0):
        phases.close_activation(board)
    if not board.state.ending:
        if board.mover == NOBODY:  # or where a move is cut would decide when there is room (B5)
            arrivals.admit_waiting(board)
        fire_triggers(board)
        decide_outcome(board)
    if board.setup.rescues:
        rescue.tend_casualties(board)
    if not board.state.ending and board.is_routed(board.state.side):  # the enemy's win awaits a trigger
        phases.end_phase(board, commands.EndPhase())()
        _follow_up(board)
