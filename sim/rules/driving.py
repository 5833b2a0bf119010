"""What a unit with a body does beside stepping: turning where it stands, and crushing cover (B46)."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from sim.battlefield.board import Board
from sim.commands import IllegalCommand
from sim.core.rows import NOBODY
from sim.core.state_rows import Unit
from sim.motion.course import Course, Stop
from sim.motion.driving import SWEEP, Swing, room_to_turn
from sim.motion.stepping import gait_in_force, plan_step
from sim.rules.allowance import add_movement, make_final, movement_left
from sim.rules.bodies import crushable_in, space_for
from sim.rules.breaking import break_solids
from sim.sight.knowledge import reveal_to
from sim.space.plane import obstacle_distance
from sim.specs.measures import MILLI, STEP_HEIGHT

_SPACING = 4.0  # of the points at which an outline is tried against cover
_TOUCH = 2.5  # so near to one of them, cover touches the outline


def require_body_to_reverse(board: Board, actor: int) -> None:
    if not board.units[actor].body.number:
        raise IllegalCommand(f"only an engine or a beast can `reverse`, and {board.setup.name_of(actor)} is neither")


def facing_within_reach(board: Board, actor: int, wanted: float) -> tuple[float, int, int]:
    """How far toward a facing its movement and room let the mover turn, the cost, and any unknown enemy in the way."""
    row, cost = board.units[actor], board.profiles[actor].turn_cost * MILLI / 90
    degrees = (wanted - row.gaze + 540) % 360 - 180
    affordable = math.copysign(min(abs(degrees), math.floor(movement_left(board, actor) / cost + 1e-9)), degrees)
    swing = Swing(met=NOBODY)
    turned = room_to_turn(board.space.world, board.query_table, swing, float(affordable))
    return wanted if turned == degrees else (row.gaze + turned) % 360, round(abs(turned) * cost), swing.met


def turn_in_place(board: Board, actor: int, wanted: float) -> None:
    """Turn a mover that pays for it as far toward a facing as it can."""
    facing, cost, met = facing_within_reach(board, actor, wanted)
    if met != NOBODY:
        reveal_to(board.table, met, 1 << board.profiles[actor].team)
    if cost:
        make_final(board, actor)
        add_movement(board, actor, -cost, "turn")
        board.units[actor].facing = facing


def crush(board: Board, actor: int, course: Course) -> None:
    """Break the cover that the mover's next step, planned as if there were none, drives it into."""
    row, drive, table = board.units[actor], course.drive, board.query_table
    drive.swing.cleared = board.activation.tick + 1
    world = space_for(board, actor).world
    if plan_step(world, table, course, gait_in_force(table, drive.gait)) not in (Stop.NONE, Stop.NEEDS_REGION):
        return
    (x, y), swing = board.place_of(actor), drive.swing
    turns = np.linspace(0, swing.degrees, 1 + math.ceil(abs(swing.degrees) / SWEEP))
    poses = [*((x, y, row.gaze + turn) for turn in turns), (x + drive.dx / MILLI, y + drive.dy / MILLI, swing.facing)]
    break_solids(board, cover_under(board, actor, poses, row.z / MILLI), actor)


def cover_under(board: Board, unit: int, poses: Iterable[tuple[float, float, float]], z: float) -> list[int]:
    """The crushable solids that a body touches at any of these (x, y, facing), with the rest of their props."""
    layout, row = board.space.layout, board.units[unit]
    standing = np.array(sorted(crushable_in(board.setup.space) - board.state.broken), np.int64)
    solids = layout.solids[standing]
    level = standing[(solids["bottom"] < z + row.body.height) & (solids["top"] > z - STEP_HEIGHT)]
    right, ahead = _outline(row, board.radius_of(unit))
    touched: set[int] = set()
    for x, y, facing in poses:
        near = level[obstacle_distance(layout.outlines[level], x, y) < row.body.width + row.body.length]
        sin, cos = math.sin(math.radians(facing)), math.cos(math.radians(facing))
        east, north = x + right * cos + ahead * sin, y - right * sin + ahead * cos
        gaps = obstacle_distance(layout.outlines[near], east[:, None], north[:, None])
        touched.update(near[(gaps <= _TOUCH).any(axis=0)].tolist())
    return [int(each) for each in standing[np.isin(solids["group"], layout.solids["group"][sorted(touched)])]]


def _outline(row: Unit, radius: float) -> tuple[np.ndarray, np.ndarray]:
    return _outline_of(row.body.width, row.body.length, radius if row.body.turns_freely else 0.0)


@lru_cache(maxsize=8)
def _outline_of(width: int, length: int, radius: float) -> tuple[np.ndarray, np.ndarray]:
    """Points round a box, to its right and ahead; or with a radius, round the circle in which it turns."""
    if radius:
        angles = np.linspace(0, math.tau, math.ceil(math.tau * radius / _SPACING))
        return radius * np.sin(angles), radius * np.cos(angles)
    across, along = (np.linspace(-side / 2, side / 2, 1 + math.ceil(side / _SPACING)) for side in (width, length))
    right = [across, across, np.full_like(along, -width / 2), np.full_like(along, width / 2)]
    ahead = [np.full_like(across, -length / 2), np.full_like(across, length / 2), along, along]
    return np.concatenate(right), np.concatenate(ahead)
