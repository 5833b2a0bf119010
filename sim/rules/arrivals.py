"""Bringing a soldier onto the field, at a free place that can be walked to from the intended one (B13)."""

import math

import numpy as np

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.combat.magazines import RANGED_SLOTS, field_of
from sim.combat.profiles import limit_of
from sim.core.state_rows import Presence
from sim.events.parts import if_prone
from sim.events.progress import ArriveEvent
from sim.rules.bodies import fits_map, overlaps, wrecks
from sim.rules.targeting import weapon_of
from sim.sight.knowledge import refresh_sight, reveal_to
from sim.space.floors import floor_near, leads_to
from sim.space.places import FARTHEST_SEARCH, spots_around, standing_room_near
from sim.specs.measures import HALF_STEP, FloorPlace, to_milli
from sim.specs.soldier import Placement

_NEARBY = 16 * HALF_STEP


def place(board: Board, placement: Placement, cause: str) -> int:
    """Bring a unit on where the scenario says, or as near as there is room. With none, it waits."""
    unit = board.setup.index_of[placement.id]
    row = board.units[unit]
    if board.side_of[unit] in board.state.conceded:
        row.waiting = False
        return unit
    row.prone = placement.prone and board.ruleset.turn.prone and not board.setup.outfits[unit].kind.body
    row.crouched = placement.crouched or placement.prone
    row.shield_raised = placement.shield_raised and bool(board.setup.outfits[unit].shield) and not row.prone
    if row.prone:
        board.update_profile(unit)
    if row.body.number:  # its box is fitted as it will stand
        row.crouched, row.facing, row.gaze = False, placement.facing, placement.facing
    spot = free_place(board, unit, placement.place, board.on_field())
    if spot and cause != "start":
        reveal_those_in_the_way(board, unit, placement.place)
    row.waiting = spot is None
    if spot:
        arrive(board, unit, spot, placement.facing, cause)
    return unit


def admit_waiting(board: Board) -> None:
    """Bring on those who found no room before, if there is some now."""
    for unit, row in enumerate(board.units):
        if row.waiting and isinstance(placement := board.setup.outfits[unit].soldier, Placement):
            refresh_sight(board.scene, board.table, place(board, placement, "reinforcement"))


def free_place(board: Board, unit: int, intended: FloorPlace, others: list[int]) -> FloorPlace | None:
    """Where the unit would arrive if only `others` were on the field. Bodies fill places, but bar no way."""
    space, radius = board.space, board.radius_of(unit)
    start = standing_room_near(space, intended, radius)
    if start is None:
        return None
    x, y, z = space.surface_at(start)
    for near in spots_around((x, y), _NEARBY):
        floor = floor_near(space.world, *near, z, radius)
        spot = (*near, floor)[: len(start)]
        if not math.isnan(floor) and _is_free(board, unit, spot, others):
            if leads_to(space.world, x, y, z, *near, floor, radius):
                return spot
            break
    flood = space.flood(start, radius, FARTHEST_SEARCH)
    positions = flood.positions()[np.argsort(flood.costs[tuple(flood.nodes.T)], kind="stable"), : len(start)]
    return next((spot for spot in map(tuple, positions.tolist()) if _is_free(board, unit, spot, others)), None)


def reveal_those_in_the_way(board: Board, unit: int, intended: FloorPlace) -> None:
    """A hidden enemy who stands where the unit would have arrived becomes known (B17)."""
    while (spot := free_place(board, unit, intended, known_bodies(board, unit))) and (
        hidden := bodies_at(board, unit, spot, board.on_field())
    ):
        for enemy in hidden:
            reveal_to(board.table, enemy, 1 << board.profiles[unit].team)


def known_bodies(board: Board, unit: int) -> list[int]:
    side = board.side_of[unit]
    return board.on_field(board.teams.friends[side]) + board.known_to(side)


def bodies_at(board: Board, unit: int, spot: FloorPlace, others: list[int]) -> list[int]:
    """Those of the others that the unit would overlap at a spot."""
    return [other for other in others if overlaps(board, unit, spot, other)]


def _is_free(board: Board, unit: int, spot: FloorPlace, others: list[int]) -> bool:
    return not bodies_at(board, unit, spot, [*others, *wrecks(board)]) and fits_map(board, unit, spot)


def arrive(board: Board, unit: int, spot: FloorPlace, facing: float, cause: str) -> None:
    row = board.units[unit]
    row.presence = Presence.FIELD
    row.x, row.y, row.z = map(to_milli, board.space.surface_at(spot))
    row.facing = row.gaze = facing
    arrival: ArriveEvent = {
        "event": "arrive",
        "unit": board.ids[unit],
        "side": board.setup.sides[board.side_of[unit]],
        "cause": cause,
        "position": board.position_of(unit),
        "facing": row.facing,
        "crouched": row.crouched,
        **if_prone(row.prone),
        "shield_raised": row.shield_raised,
        "health": row.health,
        "loaded": row.loaded,
        "max_health": board.profiles[unit].health,
    }
    tell_witnesses(board, unit, arrival)


def equip(board: Board, unit: int) -> None:
    """Give a unit its full health, stamina and ammunition."""
    row, profile = board.units[unit], board.profiles[unit]
    row.health, row.stamina = profile.health, profile.stamina
    for slot in RANGED_SLOTS:
        if ranged := weapon_of(board, unit, slot):
            row[field_of(slot, "loaded")], row[field_of(slot, "ammo")] = ranged.magazine, limit_of(ranged.ammo)
    if thrown := weapon_of(board, unit, "thrown"):
        row.throws = limit_of(thrown.ammo)
