"""Watching and suppressing: actions that cover an enemy or a circle until the side's next phase (B12, B21)."""

import math

from sim.battlefield.announcing import tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy
from sim.battlefield.scheme import Deed
from sim.commands import IllegalCommand, Suppress, Watch
from sim.core.rows import NOBODY
from sim.core.state_rows import Overwatch
from sim.rules.sighting_events import overwatch_event
from sim.rules.stances import require_footing
from sim.rules.targeting import range_of, require_free_hands, require_weapon
from sim.rules.throws import require_on_map
from sim.rules.wind_up import begin_action, wind_up
from sim.specs.measures import MILLI, FloorPlace, to_milli


def keep_watch(board: Board, actor: int, command: Watch | Suppress) -> Deed:
    weapon, radius = require_weapon(board, actor, "ranged"), board.ruleset.fire.order_radius
    require_footing(board, actor, "shoot", weapon)
    require_free_hands(board, actor)
    if (command.target is None) == (command.at is None):
        raise IllegalCommand(f"`{command.word}` needs either a `target` or a spot on the ground, given as `at`")
    target = NOBODY if command.target is None else find_enemy(board, board.side_of[actor], command.target)
    if command.at is not None:
        require_on_map(board, command.at)
        if math.dist(board.place_of(actor), command.at[:2]) > (farthest := range_of(board, actor)) + radius:
            raise IllegalCommand(f"the whole circle is beyond the weapon's range of {farthest:g}")

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, command.word, board.ruleset.turn.order_time, target, command.at):
            _set_overwatch(board, actor, Overwatch[command.word.upper()], target, command.at)

    return deed


def end_overwatch(board: Board, side: int) -> None:
    """Watch and suppress orders lapse when their side's phase comes."""
    for unit in board.teams.own[side]:
        if board.units[unit].overwatch:
            _set_overwatch(board, unit, Overwatch.NONE, NOBODY, None)


def _set_overwatch(board: Board, unit: int, order: Overwatch, target: int, at: FloorPlace | None) -> None:
    row = board.units[unit]
    row.overwatch, row.overwatch_target = order, target
    row.overwatch_x, row.overwatch_y = (to_milli(at[0]), to_milli(at[1])) if at else (0, 0)
    row.overwatch_z = to_milli(board.space.surface_at(at, row.z / MILLI)[2]) if at and board.space.layered else 0
    tell_witnesses_of_both(board, unit, target, overwatch_event(board, unit))
