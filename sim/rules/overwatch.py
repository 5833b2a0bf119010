"""The quiet actions, and the standing instructions that cost nothing (B12, B22, B24)."""

import math

from sim.battlefield.board import Board
from sim.combat.shots import refill
from sim.commands import HoldFire, IllegalCommand, Reload, SetAggro, Suppress, Watch
from sim.core.rows import NOBODY
from sim.core.state_rows import Overwatch
from sim.rules.moving import Deed
from sim.rules.sighting_events import overwatch_of
from sim.rules.targeting import require_free_hands, require_weapon
from sim.rules.throws import require_on_map
from sim.rules.wind_up import begin_action, wind_up
from sim.specs.measures import to_milli


def reload(board: Board, _: Reload) -> Deed:
    weapon, unit = require_weapon(board, "ranged"), board.units[board.mover]
    if unit.loaded >= weapon.magazine:
        raise IllegalCommand("the weapon is already full")
    if not unit.ammo:
        raise IllegalCommand("there are no spare rounds left")

    def deed() -> None:
        begin_action(board)
        if wind_up(board, "reload", weapon.reload):
            refill(board.table, board.mover)

    return deed


def keep_watch(board: Board, command: Watch | Suppress) -> Deed:
    weapon, radius = require_weapon(board, "ranged"), board.ruleset.fire.order_radius
    require_free_hands(board)
    if (command.target is None) == (command.at is None):
        raise IllegalCommand(f"`{command.word}` needs either a `target` or a spot on the ground, given as `at`")
    target = NOBODY if command.target is None else board.find_enemy(command.target)
    if command.at is not None:
        require_on_map(board, command.at)
        if math.dist(board.place_of(board.mover), command.at) > weapon.range.max + radius:
            raise IllegalCommand(f"the whole circle is beyond the weapon's range of {weapon.range.max:g}")

    def deed() -> None:
        begin_action(board)
        if wind_up(board, command.word, board.ruleset.turn.order_time, target, command.at):
            _set_overwatch(board, board.mover, Overwatch[command.word.upper()], target, command.at)

    return deed


def stand_down(board: Board) -> None:
    """Watch and suppress orders lapse when their side's phase comes."""
    for unit in board.setup.members[board.state.side]:
        if board.units[unit].overwatch:
            _set_overwatch(board, unit, Overwatch.NONE, NOBODY, None)


def hold_fire(board: Board, command: HoldFire) -> Deed:
    unit = board.find_friend(command.unit)

    def deed() -> None:
        board.units[unit].hold_fire = command.hold
        board.note_for(board.state.side, "hold_fire", unit=command.unit, hold=command.hold)

    return deed


def set_aggro(board: Board, command: SetAggro) -> Deed:
    setup, side = board.setup, board.state.side
    enemies = setup.members[1 - side]
    chosen = [unit for unit in enemies if setup.ids[unit] == command.target]
    chosen = chosen or [unit for unit in enemies if setup.outfits[unit].soldier.class_id == command.target]
    if not chosen:
        raise IllegalCommand(f"the enemy has no unit or class `{command.target}`")

    def deed() -> None:
        board.state.units["has_set_aggro"][chosen] = command.aggro is not None
        board.state.units["set_aggro"][chosen] = command.aggro or 0
        board.note_for(side, "aggro", side=setup.sides[side], target=command.target, aggro=command.aggro)

    return deed


def _set_overwatch(board: Board, unit: int, order: Overwatch, target: int, at: tuple[float, float] | None) -> None:
    row = board.units[unit]
    row.overwatch, row.overwatch_target = order, target
    row.overwatch_x, row.overwatch_y = (to_milli(at[0]), to_milli(at[1])) if at else (0, 0)
    board.note_about(unit, "overwatch", **overwatch_of(board, unit))
