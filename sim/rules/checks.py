"""The rule for each command that any turn scheme may take. Each returns a deed, or raises IllegalCommand."""

from collections.abc import Callable
from typing import Any

from sim import commands
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.commands import Action, Command, SoldierCommand
from sim.rules import attacks, camps, conceding, fire_discipline, moving, overwatch, reloading, rescue, skills, throws
from sim.rules.activation import end_activation
from sim.rules.wind_up import require_action, require_no_climb

Rules = dict[type[Command], Callable[[Board, int, Any], Deed]]

_FOR_A_SOLDIER: Rules = {
    commands.Move: moving.move,
    commands.Proceed: moving.proceed,
    commands.Step: moving.step,
    commands.Wait: moving.wait,
    commands.Look: moving.look,
    commands.Stance: moving.stance,
    commands.LockOn: moving.lock_on,
    commands.Attack: attacks.attack,
    commands.Throw: throws.throw,
    commands.UseSkill: skills.use_skill,
    commands.Reserve: skills.reserve,
    commands.Reload: reloading.reload,
    commands.Watch: overwatch.keep_watch,
    commands.Suppress: overwatch.keep_watch,
    commands.Capture: camps.capture,
    commands.Retreat: camps.retreat,
    commands.Rescue: rescue.rescue,
    commands.EndActivation: end_activation,
}
_WHILE_CLIMBING = (commands.Move, commands.Proceed, commands.Step, commands.Wait, commands.Look, commands.LockOn)
_FOR_A_SIDE: Rules = {
    commands.HoldFire: fire_discipline.hold_fire,
    commands.SetAggro: fire_discipline.set_aggro,
    commands.Concede: conceding.concede,
}


def check_for_soldier(board: Board, actor: int, command: SoldierCommand) -> Deed:
    """The actor's activation must be the one in force."""
    if board.activation.climb and not isinstance(command, _WHILE_CLIMBING):
        require_no_climb(board, actor)
    if isinstance(command, Action):
        require_action(board, actor)
    rule = _FOR_A_SOLDIER.get(type(command))
    return rule(board, actor, command) if rule else board.combat.check(board.side_of[actor], command)


def check_for_side(board: Board, side: int, command: Command) -> Deed:
    """For what a side can say at any of its decisions."""
    rule = _FOR_A_SIDE.get(type(command))
    return rule(board, side, command) if rule else board.combat.check(side, command)
