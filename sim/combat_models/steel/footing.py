"""What the battlefield means for an exchange: reach, room, hazards, pace and surprise (S16, S17, S38-S40)."""

import math
from collections.abc import Iterable

from sim.battlefield.board import Board
from sim.combat.odds import Angle
from sim.combat.steel.questions import PACES
from sim.combat.steel.state import Footing
from sim.combat_models.steel.fighters import bonus_armour, bonus_damage, bonus_dice, steel_setup
from sim.rules.areas import are_in_contact
from sim.rules.bodies import overlaps, wrecks
from sim.rules.footsteps import walk_to
from sim.sight.knowledge import reveal_if_hidden
from sim.space.blocking import can_touch
from sim.space.floors import floor_below
from sim.space.shapes import Position
from sim.space.surfaces import paint_under
from sim.specs.effects import Strike
from sim.specs.measures import MILLI, STEP, TICKS_PER_SECOND, TOLERANCE, Place
from sim.specs.steel import Hazard, Pace

_WAYS = [(math.sin(turn * math.pi / 4), math.cos(turn * math.pi / 4)) for turn in range(8)]
_TIGHT_RANK = 2  # friends


def span(board: Board, unit: int, other: int) -> float:
    return math.dist(board.place_of(unit), board.place_of(other))


def reach_of(board: Board, unit: int) -> float:
    profile = board.profiles[unit]
    return profile.melee.max if profile.zone else board.ruleset.melee.shove_reach


def reaches(board: Board, unit: int, other: int) -> bool:
    return span(board, unit, other) <= reach_of(board, unit) + TOLERANCE and are_in_contact(board, unit, other)


def threatens(board: Board, unit: int, other: int) -> bool:
    """Whether the unit has the other in its zone of control, or in reach of its fists."""
    if board.units[unit].body.number or board.units[other].body.number:
        return False  # there is no exchange with a body (B46)
    near = span(board, unit, other) <= (board.profiles[unit].zone or reach_of(board, unit)) + TOLERANCE
    return near and are_in_contact(board, unit, other)


def threats_to(board: Board, unit: int) -> list[int]:
    return [
        enemy for enemy in board.on_field(board.teams.enemies[board.side_of[unit]]) if threatens(board, enemy, unit)
    ]


def stands_higher(board: Board, unit: int) -> bool:
    rise, z = board.ruleset.steel.footing_rise * MILLI, board.units[unit].z
    enemies = board.on_field(board.teams.enemies[board.side_of[unit]])
    near = [enemy for enemy in enemies if threatens(board, enemy, unit) or threatens(board, unit, enemy)]
    return bool(near) and all(z - board.units[enemy].z >= rise for enemy in near)


def pace_of(board: Board, unit: int, gait: int) -> Pace:
    paces, speed = board.ruleset.steel.paces, board.setup.gaits[gait].step * TICKS_PER_SECOND / MILLI
    per_move = speed / paces.yard / steel_setup(board.setup).builds[board.setup.ids[unit]].move
    return min(PACES, key=lambda pace: abs(getattr(paces, pace) - per_move)) if gait else "still"


def surprise_number(board: Board, actor: int, unit: int, angle: Angle) -> int | None:
    """For a target that the mover attacks from this angle (S40)."""
    numbers, seen_in = board.ruleset.steel.surprise, int(board.state.pairs[unit, actor].seen_in)
    if angle == Angle.FRONT:
        return None
    if seen_in:
        return numbers.known if seen_in == board.activation.number else numbers.startled
    return numbers.inattentive if angle == Angle.FLANK else numbers.blindsided


def footing_of(board: Board, unit: int, foes: Iterable[int], strike: Strike | None = None) -> Footing:
    """As far as the ground and the unit's own state decide it. The first foe is the one that it minds most."""
    foes, ids, rules = list(foes), board.setup.ids, board.ruleset.steel
    surface = paint_under(board.space.layout, *board.position_of(unit))
    hazards = board.setup.content.hazards.items()
    hazard = next((name for name, spec in hazards if _lies_at(board, unit, spec, surface)), None)
    room = {foe: is_clear(board, unit, _step_back(board, unit, foe)) for foe in foes}
    ranked = bool(_tight_rank(board, unit))
    return Footing(
        foes=tuple(ids[foe] for foe in foes),
        reaches=tuple(ids[foe] for foe in foes if reaches(board, unit, foe)),
        ways_out=tuple(
            ids[foe] for foe in foes if room[foe] and span(board, unit, foe) >= reach_of(board, foe) - rules.step_back
        ),
        hazard=hazard,
        room=room[foes[0]],
        cramped=ranked or bool(hazard and board.setup.content.hazards[hazard].walls),
        sand=surface == "sand",
        dice=bonus_dice(board, unit, foes[0], strike),
        damage=bonus_damage(board, unit, "melee", strike),
        armour=bonus_armour(board, unit),
    )


def charging_place(board: Board, unit: int, foe: int) -> Position | None:
    """Where a unit that cannot reach its foe would run to, if there is room (S38). Whoever is there becomes known."""
    touching = board.radius_of(unit) + board.radius_of(foe)
    goal = _toward(board.place_of(foe), board.place_of(unit), max(reach_of(board, unit), touching) - TOLERANCE)
    world, height = board.space.world, board.ruleset.melee.reach_height
    end = walk_to(board, unit, goal)
    if end is None or not can_touch(world, height, *end, *board.position_of(foe)):
        return None
    _make_known(board, in_the_way := _bodies_at(board, unit, goal))
    return None if in_the_way else end


def is_clear(board: Board, unit: int, goal: Place) -> bool:
    return not _bodies_at(board, unit, goal) and walk_to(board, unit, goal) is not None


def reveal_bystanders(board: Board, footings: dict[int, Footing]) -> None:
    """Whoever hems in a fighter of an exchange, from behind or in a tight rank, becomes known (B17)."""
    for unit, footing in footings.items():
        steps = (_step_back(board, unit, board.setup.index_of[foe]) for foe in footing.foes)
        behind = [other for step in steps for other in _bodies_at(board, unit, step)]
        _make_known(board, behind + _tight_rank(board, unit))


def _make_known(board: Board, units: list[int]) -> None:
    for unit in units:
        reveal_if_hidden(board.table, unit)


def _tight_rank(board: Board, unit: int) -> list[int]:
    """The friends at the unit's elbows, if they are enough to cramp it."""
    gap, friends = board.ruleset.steel.rank_gap, board.on_field(board.teams.friends[board.side_of[unit]])
    near = [other for other in friends if other != unit and span(board, unit, other) <= gap]
    near = [other for other in near if are_in_contact(board, unit, other)]
    return near if len(near) >= _TIGHT_RANK else []


def _step_back(board: Board, unit: int, foe: int) -> Place:
    return _toward(board.place_of(unit), board.place_of(foe), -board.ruleset.steel.step_back)


def _bodies_at(board: Board, unit: int, goal: Place) -> list[int]:
    others = (other for other in (*board.on_field(), *wrecks(board)) if other != unit)
    position = (*goal, board.position_of(unit)[2])
    return [other for other in others if overlaps(board, unit, position, other, margin=0.0)]


def _toward(start: Place, end: Place, distance: float) -> Place:
    share = distance / (math.dist(start, end) or 1.0)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _lies_at(board: Board, unit: int, hazard: Hazard, surface: str | None) -> bool:
    (x, y, z), world, (width, length) = board.position_of(unit), board.space.world, board.space.layout.size
    if surface in hazard.surfaces:
        return True
    if hazard.walls:
        far = hazard.walls
        barred = [not walk_to(board, unit, (x + east * far, y + north * far)) for east, north in _WAYS]
        if any(barred[way] and barred[way + len(_WAYS) // 2] for way in range(len(_WAYS) // 2)):
            return True
    if hazard.drop:
        around = ((x + east * 2 * STEP, y + north * 2 * STEP) for east, north in _WAYS)
        return any(
            0 <= i <= width and 0 <= j <= length and z - floor_below(world, i, j, z + STEP) >= hazard.drop
            for i, j in around
        )
    return False
