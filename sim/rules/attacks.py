"""Carrying out an attack, with the answers that it draws (B30-B32, B36)."""

import math

from sim.battlefield.board import Board
from sim.combat.reach import in_zone
from sim.combat.shots import fall_if_slain, fire_burst
from sim.combat_models.steel import actions, holders, injuries
from sim.commands import Attack, IllegalCommand
from sim.core.dice import Stream
from sim.core.state import Route
from sim.core.tables import Slot
from sim.motion.stepping import Course, Stop, mind_zones
from sim.rules.allowance import add_movement, make_final
from sim.rules.conditions import change_health, give_status, update_traits
from sim.rules.moving import Deed, following, is_alive, look, run, standing
from sim.rules.targeting import (
    OutOfReach,
    PlannedAttack,
    Volley,
    angle_of,
    answer_to,
    approaches_to,
    blows_at,
    melee_blow,
    shot_at,
    span_to,
    volley_of,
    weapon_of,
)
from sim.rules.wind_up import begin_action, draw_covering_fire, fail, open_hostilities, rouse, wind_up
from sim.sight.casting import cast_in_range
from sim.sight.knowledge import refresh_sight, reveal
from sim.space.walking import can_walk
from sim.space.world import ground_height
from sim.specs.measures import HALF_STEP, to_milli

_NO_TIME_LIMIT = 2**40  # an action that has begun is seen through
_PUSH_STEP = HALF_STEP / 4


def attack(board: Board, command: Attack) -> Deed:
    blow = choose_blow(board, command)

    def deed() -> None:
        begin_action(board)
        if not board.units[blow.target].known:
            look(board)()
        board.activation.attacking = blow.target
        if _is_exchange(board, blow):
            actions.attack(board, blow, lambda: _approach(board, blow))
            return
        weapon = weapon_of(board, board.mover, blow.slot)
        seconds = weapon.wind_up if weapon else board.ruleset.melee.shove_time
        if _approach(board, blow) and wind_up(board, "attack", seconds, blow.target):
            land(board, blow)
            draw_covering_fire(board)

    return deed


def choose_blow(board: Board, command: Attack) -> PlannedAttack:
    target = _find_target(board, command.target)
    if command.style == "shoot":
        return shot_at(board, target, command.aim)
    if command.style:
        for approach in approaches_to(board, target):
            if approach.style == command.style:
                return melee_blow(board, target, approach, command.aim)
        raise IllegalCommand(f"`{command.style}` does not fit a distance of {span_to(board, target):.0f}")
    refusals = []
    for blow in blows_at(board, target, command.aim):
        if isinstance(blow, PlannedAttack):
            return blow
        refusals.append(blow)
    raise refusals[0 if weapon_of(board, board.mover, "ranged") or isinstance(refusals[0], OutOfReach) else -1]


def run_in(blow: PlannedAttack) -> Course:
    """The way to where the blow is struck, if that is not here."""
    if blow.destination is None:
        return standing(0)
    x, y = blow.destination
    return following(Route(((to_milli(x), to_milli(y)),), "run", through=True), _NO_TIME_LIMIT)


def land(board: Board, blow: PlannedAttack) -> None:
    """The blow itself, and the target's answer."""
    mover, target = board.mover, blow.target
    open_hostilities(board, target)
    angle = angle_of(board, blow).name.lower()
    board.note_about(mover, "attack", target=board.id_of(target), style=blow.style, aim=blow.aim, angle=angle)
    if _is_exchange(board, blow):
        actions.strike(board, blow)
        return
    if blow.style == "shove":
        _shove(board, target)
    elif shoot(board, mover, target, volley_of(board, blow), Stream.ATTACK):
        weapon = weapon_of(board, mover, blow.slot)
        for status in (weapon and weapon.inflicts, blow.strike and blow.strike.inflicts):
            if status:
                give_status(board, target, status)
    rouse(board, target)
    if board.units[target].health and board.setup.side_of[target] != board.state.side:
        if answer := answer_to(board, blow):
            shoot(board, target, mover, answer, Stream.RETALIATION)
        if blow.approach and is_alive(board):
            _engage(board, target, mutual=blow.style != "reach")
    update_traits(board, target)


def shoot(board: Board, unit: int, target: int, volley: Volley, stream: Stream) -> int:
    """Roll a volley. Returns the hits."""
    table, slot = board.table, Slot[volley.slot.upper()].value
    if stream == Stream.RETALIATION:
        reveal(table, unit)
    if board.state.fray and volley.slot == "melee":
        holders.strike_at_mover(board, [unit])
        return 0
    if board.decide_volley:
        volley = board.decide_volley(target, volley)
    hits = fire_burst(table, unit, target, slot, volley.rounds, volley.mask, stream.value, volley.odds)
    if board.state.fray:
        injuries.after_volley(board, unit, volley.weapon, volley.strike)
    if volley.slot == "ranged" and not board.units[unit].loaded:
        board.state.pairs["sustained"][unit] = False  # however the weapon was emptied (B26)
    fall_if_slain(board.table, target, unit)
    return hits


def _is_exchange(board: Board, blow: PlannedAttack) -> bool:
    return board.state.fray is not None and blow.slot == "melee" and blow.style != "shove"


def _find_target(board: Board, name: str) -> int:
    """A known enemy, or one that the mover can see from exactly here."""
    target = board.find(name)
    if target in board.on_field(1 - board.state.side):
        mover = board.mover
        if cast_in_range(board.scene, board.units[mover], board.profiles[mover], board.units[target]):
            return target
    return board.find_enemy(name)


def _approach(board: Board, blow: PlannedAttack) -> bool:
    """Go to where the blow is struck. Returns whether the mover got there."""
    if blow.approach and blow.approach.lunge:
        add_movement(board, -to_milli(blow.approach.lunge), "lunge")
    if blow.approach is None or blow.destination is None:
        return True
    hits = board.activation.hits_taken
    stop = run(board, run_in(blow), until_hit=blow.approach.fails_if_hit)
    if not is_alive(board):
        return False
    make_final(board)
    if stop != Stop.ARRIVED:
        fail(board, blow.style, "hit on the way" if board.activation.hits_taken > hits else "stopped on the way")
    return stop == Stop.ARRIVED


def _engage(board: Board, target: int, mutual: bool) -> None:
    pairs = [(target, board.mover), (board.mover, target)][: 1 + mutual]
    for pair in pairs:
        board.state.pairs[pair]["engaged"] = True
    mind_zones(board.space.world, board.table)  # which lets go at once of anyone outside the other's zone
    for unit, by in pairs:
        if board.state.pairs[unit, by]["engaged"]:
            board.note_about(unit, "engaged", by=board.id_of(by))


def _shove(board: Board, target: int) -> None:
    rules, start = board.ruleset.melee, board.position_of(target)
    (x, y), span = board.place_of(board.mover), span_to(board, target)
    east, north = (start[0] - x) / span, (start[1] - y) / span
    pushed = 0.0
    while pushed < rules.shove_distance:
        farther = min(rules.shove_distance, pushed + _PUSH_STEP)
        if not _try_to_put(board, target, start[0] + east * farther, start[1] + north * farther):
            break
        pushed = farther
    board.note_about(target, "push", **{"from": start, "to": board.position_of(target)})
    for other in board.on_field(board.state.side):
        board.state.pairs[target, other]["engaged"] &= in_zone(board.space.world, board.facts, other, target)
        board.state.pairs[other, target]["engaged"] &= in_zone(board.space.world, board.facts, target, other)
    refresh_sight(board.scene, board.table, target)
    change_health(board, target, -rules.shove_damage, "shove", by=board.mover)


def _try_to_put(board: Board, unit: int, x: float, y: float) -> bool:
    world, radii = board.space.world, board.profile_rows["radius"].tolist()
    if not can_walk(world, *board.place_of(unit), x, y, radii[unit]):
        return False
    for other in board.on_field():
        if other != unit and math.dist((x, y), board.place_of(other)) < radii[unit] + radii[other]:
            if not board.units[other].known:
                reveal(board.table, other)
            return False
    row = board.units[unit]
    row.x, row.y, row.z = to_milli(x), to_milli(y), to_milli(ground_height(world, x, y))
    return True
