"""Carrying out an attack, with the answers that it draws (B30-B32, B36)."""

import math

from sim.battlefield.announcing import tell_witnesses, tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy, find_unit
from sim.battlefield.scheme import Deed
from sim.combat.attack import PlannedAttack, Volley
from sim.combat.magazines import MORE_SLOTS, RANGED_SLOTS, loaded_in
from sim.combat.salvo import Salvo, Shots
from sim.combat.shots import fall_if_slain, fire_burst
from sim.commands import Attack, IllegalCommand
from sim.core.dice import Stream, roll
from sim.core.state import Route
from sim.core.tables import Slot
from sim.events.fighting import AttackEvent
from sim.motion.course import Course, Stop
from sim.motion.stepping import update_zones
from sim.rules.allowance import add_movement, make_final
from sim.rules.bodies import overlaps, wrecks
from sim.rules.conditions import give_status, update_traits
from sim.rules.engine_sight import past_hidden_bodies
from sim.rules.falling import fall, landing_beyond, note_displacement
from sim.rules.footsteps import put, walk_to
from sim.rules.moving import following, look_round, run, standing
from sim.rules.targeting import (
    OutOfReach,
    angle_of,
    answer_to,
    approaches_to,
    blows_at,
    melee_blow,
    shot_at,
    slot_of,
    span_to,
    weapon_of,
)
from sim.rules.team_attacks import salvo_of
from sim.rules.traps import is_in_trap
from sim.rules.wind_up import begin_action, draw_covering_fire, fail, reveal_attack, rouse, turn_to, wind_up
from sim.sight.casting import cast_in_range
from sim.sight.knowledge import reveal, reveal_if_hidden
from sim.space.shapes import Position
from sim.specs.measures import HALF_STEP, to_milli

_NO_TIME_LIMIT = 2**40  # an action that has begun is seen through
_EVASION = Stream.EVASION.value
_PUSH_STEP = HALF_STEP / 4


def attack(board: Board, actor: int, command: Attack) -> Deed:
    blow = choose_blow(board, actor, command)

    def deed() -> None:
        begin_action(board, actor)
        if not board.knows(board.side_of[actor], blow.target):
            look_round(board)
        board.activation.attacking = blow.target
        board.combat.attack(actor, blow)

    return deed


def wind_up_and_land(board: Board, actor: int, blow: PlannedAttack) -> None:
    """An attack that is one blow or one volley, from its approach to the covering fire."""
    weapon = weapon_of(board, actor, blow.slot)
    seconds = weapon.wind_up if weapon else board.ruleset.melee.shove_time
    if approach_target(board, actor, blow) and wind_up(board, actor, "attack", seconds, blow.target):
        land(board, actor, blow)
        draw_covering_fire(board, actor)


def choose_blow(board: Board, actor: int, command: Attack) -> PlannedAttack:
    target = _find_target(board, actor, command.target)
    slot = command.weapon and slot_of(board, actor, command.weapon)
    if slot and command.style and (slot == "melee") == (command.style == "shoot"):
        raise IllegalCommand(f"`{command.weapon}` cannot be used for `{command.style}`")
    if slot and slot != "melee":
        return shot_at(board, actor, target, command.aim, slot=slot)
    if command.style and command.style != "shoot":
        for approach in approaches_to(board, actor, target):
            if approach.style == command.style:
                return melee_blow(board, actor, target, approach, command.aim)
        raise IllegalCommand(f"`{command.style}` does not fit a distance of {span_to(board, actor, target):.0f}")
    refusals = []
    for blow in blows_at(board, actor, target, command.aim, melee=command.style != "shoot"):
        if not isinstance(blow, PlannedAttack):
            refusals.append(blow)
        elif not slot or blow.slot == slot:
            return blow
    if slot:
        raise IllegalCommand(f"{board.setup.name_of(target)} is out of reach of `{command.weapon}`")
    raise refusals[0 if weapon_of(board, actor, "ranged") or isinstance(refusals[0], OutOfReach) else -1]


def run_in(blow: PlannedAttack) -> Course:
    """The way to where the blow is struck, if that is not here."""
    if blow.destination is None:
        return standing(0)
    x, y = blow.destination
    return following(Route(((to_milli(x), to_milli(y)),), "run", through=True), _NO_TIME_LIMIT)


def land(board: Board, actor: int, blow: PlannedAttack) -> None:
    """The blow itself, and the target's answer."""
    if board.setup.screens and not (blow := past_hidden_bodies(board, actor, blow)).mask:
        fail(board, actor, "attack", "something unseen is in the way")
        return
    announce_attack(board, actor, blow)
    board.combat.strike(actor, blow)


def announce_attack(board: Board, actor: int, blow: PlannedAttack) -> None:
    reveal_attack(board, actor, blow.target)
    if len(board.ruleset.turn.repeat_accuracy) > 1 and blow.style != "shove":
        board.units[actor].attacks = blow.attacker.attacks + 1  # so all the strikes of one skill count once
    angle = angle_of(board, blow).name.lower()
    event: AttackEvent = {
        "event": "attack",
        "unit": board.ids[actor],
        "target": board.ids[blow.target],
        "style": blow.style,
        "aim": blow.aim,
        "angle": angle,
    }
    if blow.slot in MORE_SLOTS:
        event["slot"] = blow.slot
    tell_witnesses(board, actor, event)


def roll_and_answer(board: Board, actor: int, blow: PlannedAttack, salvo: Salvo | None = None) -> None:
    """Land a shove or a salvo, and let a target that survives answer it (B32). A forecast gives its own `salvo`."""
    target, hits = blow.target, 0
    if blow.style == "shove":
        _shove(board, actor, target)
    else:
        salvo = _after_evasion(board, actor, target, salvo or salvo_of(board, actor, blow))
        hits = shoot(board, actor, target, salvo.own[0][1], Stream.ATTACK)
    if hits:
        weapon = weapon_of(board, actor, blow.slot)
        for status in (weapon and weapon.inflicts, blow.strike and blow.strike.inflicts):
            if status:
                give_status(board, target, status)
    if salvo:
        give_support(board, target, salvo.support)
    rouse(board, actor, target)
    if board.units[target].health and board.are_hostile(actor, target):
        if answer := answer_to(board, actor, blow):
            shoot(board, target, actor, answer, Stream.RETALIATION)
        if blow.approach and board.is_on_field(actor):
            _engage(board, actor, target, mutual=blow.style != "reach")
    update_traits(board, target)


def give_support(board: Board, target: int, support: Shots) -> None:
    """Let each friend fire its burst, for as long as the target stands (B49)."""
    for friend, volley in support:
        if board.is_on_field(target):
            board.units[friend].supported = True
            reveal(board.table, friend)
            if not board.profiles[friend].turn_cost:
                turn_to(board, friend, board.place_of(target))
            shoot(board, friend, target, volley, Stream.SUPPORT)


def _after_evasion(board: Board, actor: int, target: int, salvo: Salvo) -> Salvo:
    """Roll once for the target to dive aside (B50)."""
    if not salvo.evasion or roll(board.table.dice, _EVASION, board.activation.tick, target, 0) >= salvo.evasion:
        return salvo
    tell_witnesses_of_both(board, actor, target, {"event": "evade", "unit": board.ids[target], "by": board.ids[actor]})
    return salvo.evaded()


def shoot(board: Board, unit: int, target: int, volley: Volley, stream: Stream) -> int:
    """Roll a volley. Returns the hits."""
    if stream == Stream.RETALIATION:
        reveal(board.table, unit)
    hits = board.combat.fire(unit, target, volley, stream)
    if volley.slot in RANGED_SLOTS and not loaded_in(board.units[unit], volley.slot):
        board.state.pairs["sustained"][unit] = False  # however the weapon was emptied (B26)
    fall_if_slain(board.table, target, unit)
    return hits


def roll_volley(board: Board, unit: int, target: int, volley: Volley, stream: Stream) -> int:
    """Roll each round of a volley, as a combat model does. Returns the hits."""
    slot = Slot[volley.slot.upper()].value
    return fire_burst(board.table, unit, target, slot, volley.rounds, volley.mask, stream.value, volley.odds)


def _find_target(board: Board, actor: int, name: str) -> int:
    """A known enemy, or one that the mover can see from exactly here."""
    target = find_unit(board, name)
    in_sight = board.is_on_field(target) and cast_in_range(
        board.scene, board.units[actor], board.profiles[actor], board.units[target]
    )
    if in_sight and board.are_hostile(actor, target):
        return target
    return find_enemy(board, board.side_of[actor], name)


def approach_target(board: Board, actor: int, blow: PlannedAttack) -> bool:
    """Go to where the blow is struck. Returns whether the mover got there."""
    if blow.approach and blow.approach.lunge:
        add_movement(board, actor, -to_milli(blow.approach.lunge), "lunge")
    if blow.approach is None or blow.destination is None:
        return True
    hits = board.activation.hits_taken
    stop = run(board, actor, run_in(blow), until_hit=blow.approach.fails_if_hit)
    if not board.is_on_field(actor):
        return False
    make_final(board, actor)
    if stop != Stop.ARRIVED:
        fail(board, actor, blow.style, "hit on the way" if board.activation.hits_taken > hits else "stopped on the way")
    return stop == Stop.ARRIVED


def _engage(board: Board, actor: int, target: int, mutual: bool) -> None:
    if board.units[actor].body.number or board.units[target].body.number:
        return  # a body holds nobody, and is not held (B46)
    pairs = [(target, actor), (actor, target)][: 1 + mutual]
    for pair in pairs:
        board.state.pairs[pair].engaged = True
    update_zones(board.space.world, board.table)  # which lets go at once of anyone outside the other's zone
    for unit, by in pairs:
        if board.state.pairs[unit, by].engaged:
            tell_witnesses_of_both(board, unit, by, {"event": "engaged", "unit": board.ids[unit], "by": board.ids[by]})


def _shove(board: Board, actor: int, target: int) -> None:
    rules, start = board.ruleset.melee, board.position_of(target)
    (x, y), span = board.place_of(actor), span_to(board, actor, target) or math.inf  # from above, it pushes nowhere
    east, north = (start[0] - x) / span, (start[1] - y) / span
    pushed, below = 0.0, None
    while pushed < rules.shove_distance:
        pushed = min(rules.shove_distance, pushed + _PUSH_STEP)
        position = walk_to(board, target, (start[0] + east * pushed, start[1] + north * pushed))
        if position is None:
            below = landing_beyond(board, target, east, north)
        if position is None or not _try_to_put(board, target, position):
            break
        if is_in_trap(board, target):  # it springs when the command settles
            break
    tell_witnesses(
        board, target, {"event": "push", "unit": board.ids[target], "from": start, "to": board.position_of(target)}
    )
    if below:
        fall(board, target, below, actor)
    else:
        note_displacement(board, target)
    if board.is_on_field(target):
        board.combat.change_health(target, -rules.shove_damage, "shove", actor)


def _try_to_put(board: Board, unit: int, position: Position) -> bool:
    for other in (*board.on_field(), *wrecks(board)):
        if other != unit and overlaps(board, unit, position, other, margin=0.0):
            reveal_if_hidden(board.table, other)
            return False
    put(board, unit, position)
    return True
