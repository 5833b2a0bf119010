"""Traps: who knows them, and laying, finding, springing, disarming and clearing them (B51)."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from sim.battlefield.board import Board
from sim.commands import IllegalCommand
from sim.core.rows import NOBODY, Rows
from sim.core.state import LaidTrap
from sim.core.teams import witnesses
from sim.events.fighting import TrapEvent
from sim.motion.course import Course, Steering
from sim.motion.traps import TRAP_HEIGHT, TrapRow, is_caught
from sim.rules.allowance import make_final
from sim.rules.conditions import update_traits
from sim.rules.consequences import reaches, undergo
from sim.sight.knowledge import reveal_to
from sim.space.blocking import solid_between
from sim.space.fixtures import floors_at
from sim.specs.effects import FLOOR_SPAN, TrapKind
from sim.specs.measures import MILLI, TOLERANCE

Change = Literal["laid", "found", "sprung", "disarmed", "cleared"]

_DIGITS = 3


def known_traps(board: Board, side: int) -> list[LaidTrap]:
    """The traps of other teams that this side knows."""
    return [trap for trap in traps_against(board, side) if trap.known_to >> board.teams.team_of[side] & 1]


def traps_against(board: Board, side: int) -> list[LaidTrap]:
    return [trap for trap in board.state.traps if board.teams.hostile[side][trap.side]]


def is_set_for(board: Board, trap: LaidTrap, unit: int) -> bool:
    """A trap whose effects are all `only` for others, such as engines, lets a unit pass."""
    return any(reaches(board, effect, unit) for effect in trap.kind.effects)


def with_traps(board: Board, actor: int, course: Course) -> Course:
    """The course, with the traps that its mover may meet."""
    if not board.state.traps or course.drive.mode == Steering.STILL:
        return course
    traps = traps_against(board, board.side_of[actor])
    return course._replace(traps=TrapRow.join(_row_of(board, trap, actor) for trap in traps)) if traps else course


def note_found(board: Board, actor: int, rows: Rows[TrapRow]) -> bool:
    """Give the actor's team the traps that the clock has marked as known. Returns whether there were any."""
    team = 1 << board.profiles[actor].team
    marked = zip(traps_against(board, board.side_of[actor]), rows["known"].tolist(), strict=True)
    found = [trap for trap, known in marked if known and not trap.known_to & team]
    for trap in found:
        _tell(board, trap, "found", team, actor)
    if found:
        board.state.traps = tuple(
            trap._replace(known_to=trap.known_to | team) if trap in found else trap for trap in board.state.traps
        )
    return bool(found)


def spring_traps(board: Board) -> bool:
    """Spring each trap that an enemy stands in, however it got there. Returns whether any did.

    They wait while a fight has stopped at a question.
    """
    caught = [(trap, unit) for trap in board.state.traps if (unit := _victim_of(board, trap)) != NOBODY]
    if not caught or board.combat.asked() is not None:
        return False
    for trap, unit in caught:
        _spring(board, trap, unit)
    return True


def is_in_trap(board: Board, unit: int) -> bool:
    return any(_catches(board, trap, unit) for trap in traps_against(board, board.side_of[unit]))


def set_out_traps(board: Board) -> None:
    """Lay the scenario's own."""
    for trap in board.setup.scenario.traps:
        kind = TrapKind(name=trap.name, radius=trap.radius, effects=trap.effects)
        _add(board, _new_trap(board, board.setup.sides.index(trap.side), kind, trap.at), NOBODY)


def plan_trap(board: Board, actor: int, kind: TrapKind, at: Sequence[float]) -> LaidTrap:
    """The trap that the actor would lay, by default on the floor nearest its own. Raises IllegalCommand."""
    side = board.side_of[actor]
    trap = _new_trap(board, side, kind, (*at, board.position_of(actor)[2])[:3])
    if misfit := board.space.layout.misfit(trap.x, trap.y, 1.0) if _is_on_the_ground(board, trap) else None:
        raise IllegalCommand(f"no trap can lie there: it is {misfit}")
    for other in board.state.traps:
        if other.known_to & trap.known_to and math.dist(other[:3], trap[:3]) < other.kind.radius + kind.radius:
            raise IllegalCommand("there is a trap there already")
    if any(_catches(board, trap, enemy) for enemy in board.known_to(side)):
        raise IllegalCommand("an enemy is standing there")
    return trap


def lay(board: Board, actor: int, trap: LaidTrap) -> None:
    """Every team that sees the actor sees where it lies."""
    _add(board, trap._replace(known_to=witnesses(board.query_table, actor)), actor)


def traps_to_disarm(board: Board, actor: int, at: Sequence[float], radius: float) -> list[LaidTrap]:
    """The known enemy traps whose rings come within `radius` of a spot, by default on the floor nearest the actor's."""
    spot = _on_a_floor(board, (*at, board.position_of(actor)[2])[:3])
    known = known_traps(board, board.side_of[actor])
    return [trap for trap in known if _is_reached(board, trap, (*spot[:2], spot[2] + TRAP_HEIGHT), radius)]


def disarm(board: Board, actor: int, traps: list[LaidTrap]) -> None:
    for trap in traps:
        if trap in board.state.traps:
            _remove(board, trap, "disarmed", actor)


def traps_in_blast(board: Board, centre: Sequence[float], radius: float) -> list[LaidTrap]:
    return [trap for trap in board.state.traps if _is_reached(board, trap, centre, radius)]


def clear(board: Board, traps: list[LaidTrap], by: int = NOBODY) -> None:
    """Destroy traps harmlessly. A team that did not know of one learns nothing."""
    for trap in traps:
        _remove(board, trap, "cleared", by)


def clear_unsupported(board: Board) -> None:
    """Destroy the traps whose floor has been broken."""
    traps = board.state.traps
    clear(board, [trap for trap in traps if abs(_on_a_floor(board, trap[:3])[2] - trap.z) > TOLERANCE])


def _spring(board: Board, trap: LaidTrap, unit: int) -> None:
    """Those who know the trap see who set it off."""
    if unit == board.mover:
        make_final(board, unit)
    if board.is_on_field(unit):
        reveal_to(board.table, unit, trap.known_to)
    _take_away(board, trap)
    _tell(board, trap, "sprung", trap.known_to | witnesses(board.query_table, unit), unit)
    for effect in trap.kind.effects:
        undergo(board, trap.side, effect, unit, "trap")
    update_traits(board, unit)


def _victim_of(board: Board, trap: LaidTrap) -> int:
    for unit in board.on_field(board.teams.enemies[trap.side]):
        if _catches(board, trap, unit):
            return unit
    return NOBODY


def _catches(board: Board, trap: LaidTrap, unit: int) -> bool:
    near = abs(board.units[unit].x / MILLI - trap.x) < trap.kind.radius + board.radius_of(unit)
    return near and is_caught(board.space.world, _row_of(board, trap, unit), *board.position_of(unit))


def _row_of(board: Board, trap: LaidTrap, unit: int) -> TrapRow:
    return TrapRow(
        x=trap.x,
        y=trap.y,
        z=trap.z,
        springs_within=(trap.kind.radius + board.radius_of(unit)) * is_set_for(board, trap, unit),
        found_within=board.ruleset.sight.trap_range,
        known=bool(trap.known_to >> board.profiles[unit].team & 1),
    )


def _is_reached(board: Board, trap: LaidTrap, centre: Sequence[float], radius: float) -> bool:
    """Whether its ring comes within `radius` of a point, with a clear line to its middle."""
    x, y, z = map(float, centre)
    across = max(0.0, math.dist((x, y), trap[:2]) - trap.kind.radius)
    if math.hypot(across, max(0.0, abs(z - trap.z) - FLOOR_SPAN)) > radius + TOLERANCE:
        return False
    world, top = board.space.world, trap.z + TRAP_HEIGHT
    return not all(solid_between(world, x, y, z + rise, trap.x, trap.y, top) for rise in (0.0, FLOOR_SPAN))


def _new_trap(board: Board, side: int, kind: TrapKind, at: Sequence[float]) -> LaidTrap:
    return LaidTrap(*_on_a_floor(board, at), side, 1 << board.teams.team_of[side], kind)


def _on_a_floor(board: Board, at: Sequence[float]) -> tuple[float, float, float]:
    """The floor nearest the place's height, or the lowest if it has none."""
    layout, x, y = board.space.layout, float(at[0]), float(at[1])
    standing = layout.solids[~np.isin(np.arange(len(layout.solids)), list(board.state.broken))]
    floors = floors_at(layout.heights, standing, x, y)
    z = min(floors, key=lambda floor: abs(floor - at[2])) if len(at) > 2 else floors[0]
    return round(x, _DIGITS), round(y, _DIGITS), round(z, _DIGITS)


def _is_on_the_ground(board: Board, trap: LaidTrap) -> bool:
    return abs(trap.z - board.space.layout.height_at(trap.x, trap.y)) <= TOLERANCE


def _add(board: Board, trap: LaidTrap, by: int) -> None:
    board.state.traps += (trap,)
    _tell(board, trap, "laid", trap.known_to, by)


def _remove(board: Board, trap: LaidTrap, change: Change, by: int) -> None:
    _take_away(board, trap)
    _tell(board, trap, change, trap.known_to, by)


def _take_away(board: Board, trap: LaidTrap) -> None:
    traps = list(board.state.traps)
    traps.remove(trap)
    board.state.traps = tuple(traps)


def _tell(board: Board, trap: LaidTrap, change: Change, teams: int, by: int) -> None:
    """Tell these teams. Those that do not know the unit `by` are told without its name."""
    knowers = 0 if by == NOBODY else teams & witnesses(board.query_table, by)
    for told, unit in ((knowers, by), (teams & ~knowers, NOBODY)):
        if told:
            event: TrapEvent = {
                "event": "trap",
                "change": change,
                "name": trap.kind.name,
                "side": board.setup.sides[trap.side],
                "at": [trap.x, trap.y, trap.z],
                "radius": trap.kind.radius,
                "unit": board.id_of(unit),
            }
            board.log.add(event, board.activation.tick, told)
