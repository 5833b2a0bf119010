"""How dangerous each piece of ground is: what known enemies could do there at one exposure test."""

from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat.odds import weapon_in
from sim.combat.shots import refill
from sim.core.rows import UNLIMITED
from sim.core.state_rows import Gait, Unit
from sim.core.tables import Detail, Slot, Table, Verdict
from sim.core.teams import is_enemy
from sim.jit import inline_kernel, kernel
from sim.reactions.verdicts import burst_rounds, judge_watchers, reaction_odds
from sim.rules.allowance import anchor_of
from sim.sight.casting import Scene, cast_in_range
from sim.sight.spotting import blind_spot
from sim.space.shapes import Position
from sim.space.walk_grid import WalkGrid, position_of
from sim.space.world import World
from sim.specs.measures import MILLI
from sim.view import View

_NOT_CAST = -1


class Danger(NamedTuple):
    """Cell [i, j] has its centre at (i + ½, j + ½) `cell`. Ground beyond a full activation's movement reads 0.

    Where a cell has several floors, `damage` is that of the one nearest the mover's height.
    """

    cell: float
    damage: Any
    by_floor: Any  # [layer, i, j]
    floors: Any  # their heights, NaN where there is none; None on a map without floors


class Sightlines:
    """What each known enemy sees of a body on each cell, kept until that enemy moves or the scene changes."""

    def __init__(self) -> None:
        self._grids: dict[tuple[int, bool, bool, bool], tuple[object, Any]] = {}

    def prepare(self, view: View) -> bool:
        """Cast what one enemy still lacks, so that the work can be spread over frames. False once none lacks any."""
        board = view.mover_board()
        cells = _cells_in_reach(board)
        return any(self._complete(board, watcher, cells) for watcher in board.known_to(view.side_index))

    def masks(self, board: Board, cells: Any) -> Any:
        """[cell, unit]: the body points in each known enemy's sight."""
        masks = np.zeros((len(cells), len(board.state.units)), np.int64)
        for watcher in board.known_to(board.side_of[board.mover]):
            self._complete(board, watcher, cells)
            masks[:, watcher] = self._grid(board, watcher)[cells[:, 0], cells[:, 1]]
        return masks

    def _complete(self, board: Board, watcher: int, cells: Any) -> bool:
        grid = self._grid(board, watcher)
        missing = cells[grid[cells[:, 0], cells[:, 1]] == _NOT_CAST]
        if len(missing):
            scratch = board.copy()
            _cast_cells(scratch.scene, scratch.table, _walking_grid(board), watcher, missing, grid)
        return bool(len(missing))

    def _grid(self, board: Board, watcher: int) -> Any:
        mover, row, profile = board.units[board.mover], board.units[watcher], board.profiles[watcher]
        slot = watcher, mover.crouched, mover.prone, mover.has_fired or mover.glows
        eye = board.position_of(watcher), row.crouched, row.prone
        screens = [bytes(board.units[unit]) for unit in board.setup.screens if unit != board.mover]
        shape = (mover.body.number, mover.gaze) if mover.body.number else None
        cast_for = (
            board.space.layered and board.radius_of(board.mover),
            screens,
            shape,
            board.space,
            board.state.smoke,
            eye,
            profile.sight_range,
            profile.lit_range,
        )
        if slot not in self._grids or self._grids[slot][0] != cast_for:
            self._grids[slot] = cast_for, np.full(_walking_grid(board).steps.shape, _NOT_CAST, np.int64)
        return self._grids[slot][1]


def danger_of(view: View, sightlines: Sightlines | None = None) -> Danger:
    """The damage that the mover could expect from one test on each cell, if all who may fire were ready and did.

    An enemy counts in full where it looks or if it has the mover spotted, by its chance to notice in its flank arcs,
    and not at all behind.
    """
    board = view.mover_board()
    cells = _cells_in_reach(board)
    masks = (sightlines or Sightlines()).masks(board, cells)
    grid = _walking_grid(board)
    damage, scratch = np.zeros(grid.steps.shape, np.float32), with_weapons_ready(board)
    losses = board.combat.losses_by_weapon()
    _weigh_cells(scratch.space.world, scratch.table, grid, board.state.pairs, cells, masks, losses, damage)
    by_floor = damage.reshape(-1, grid.columns, len(damage[0]))
    if not board.space.layered:
        return Danger(grid.cell, damage, by_floor, None)
    floors = grid.levels.reshape(by_floor.shape)
    nearest = np.nan_to_num(np.abs(floors - board.position_of(board.mover)[2]), nan=np.inf).argmin(axis=0)
    return Danger(grid.cell, np.take_along_axis(by_floor, nearest[None], axis=0)[0], by_floor, floors)


def with_weapons_ready(board: Board) -> Board:
    """A copy in which the mover is running, or crawling, and every known enemy's weapon is ready."""
    copy = board.copy()
    for watcher in board.known_to(board.side_of[board.mover]):
        refill(copy.table, watcher)
    copy.state.units["swing_cooldown"] = 0
    copy.activation.gait = Gait.CRAWL if copy.units[board.mover].prone else Gait.RUN
    return copy


def _cells_in_reach(board: Board) -> Any:
    profile = board.profiles[board.mover]
    reach = max(profile.movement, board.activation.allowance) / MILLI
    return board.space.flood(
        anchor_of(board), profile.radius, reach, coarse=True, agility=board.agility_of(board.mover)
    ).nodes


def _walking_grid(board: Board) -> WalkGrid:
    return board.space.grid(board.radius_of(board.mover), board.space.cell(coarse=True))


@kernel
def stand_at(unit: Unit, position: Position) -> None:
    unit.x, unit.y, unit.z = round(position[0] * MILLI), round(position[1] * MILLI), round(position[2] * MILLI)


@kernel
def judge_alert(world: World, table: Table) -> None:
    """Give the verdicts of watchers who have long had in their sights whatever their readings' masks show."""
    mover = table.activation.mover
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            pair = table.pairs[index, mover]
            pair.spotted = table.readings[index].mask != 0
            pair.aim = pair.count = UNLIMITED
            pair.sustained = True  # so that it needs no reason: a comrade who has one will not always be ready
    judge_watchers(world, table)


@kernel
def burst_damage(table: Table, index: int) -> float:
    """What a judged watcher's burst is expected to do; 0 unless it may fire."""
    return _burst_hits(table, index) * table.odds.damage


@kernel
def _burst_hits(table: Table, index: int) -> float:
    if table.readings[index].verdict != Verdict.QUEUED:
        return 0.0
    reaction_odds(table, index)
    rounds = burst_rounds(table.units[index], weapon_in(table.profiles[index], table.readings[index].weapon))
    return rounds * table.odds.chance


@inline_kernel
def _burst_loss(table: Table, index: int, losses: Any) -> float:
    """`losses`, unless it is empty, takes the place of the weapons' damage: see `CombatModel`."""
    if not len(losses):
        return burst_damage(table, index)
    hits, weapon = _burst_hits(table, index), table.readings[index].weapon
    return (hits > 0 if weapon == Slot.MELEE else hits) * losses[index, weapon]


@kernel
def _cast_cells(scene: Scene, table: Table, ground: WalkGrid, watcher: int, cells: Any, grid: Any) -> None:
    mover = table.units[table.activation.mover]
    for row in range(len(cells)):
        i, j = cells[row, 0], cells[row, 1]
        stand_at(mover, position_of(scene.world, ground, i, j))
        grid[i, j] = cast_in_range(scene, table.units[watcher], table.profiles[watcher], mover)


@kernel
def _weigh_cells(
    world: World, table: Table, grid: WalkGrid, pairs: Any, cells: Any, masks: Any, losses: Any, damage: Any
) -> None:
    mover = table.activation.mover
    for row in range(len(cells)):
        seen = 0
        for index in range(len(table.units)):
            table.readings[index].mask = masks[row, index]
            seen |= masks[row, index]
        if seen:
            i, j = cells[row, 0], cells[row, 1]
            stand_at(table.units[mover], position_of(world, grid, i, j))
            judge_alert(world, table)
            for index in range(len(table.units)):
                if masks[row, index]:
                    attention = 1.0 if pairs[index, mover].spotted else _attention(table, index)
                    damage[i, j] += attention * _burst_loss(table, index, losses)


@inline_kernel
def _attention(table: Table, index: int) -> float:
    out_of_view = blind_spot(table.units[index], table.profiles[index], table.units[table.activation.mover])
    if out_of_view == Detail.FLANK:
        return table.profiles[index].notice_chance
    return 1.0 if out_of_view == Detail.NONE else 0.0
