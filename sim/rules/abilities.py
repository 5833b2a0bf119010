"""Skills and orders: whom they affect, what they cost, and their effects (B7, B10, W8)."""

import contextlib
import math
from functools import partial
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.shots import refill
from sim.commands import GiveOrder, IllegalCommand, Reserve, UseSkill
from sim.core.rows import NOBODY
from sim.rules.allowance import add_movement, movement_left
from sim.rules.areas import is_within
from sim.rules.attacks import land
from sim.rules.conditions import change_health, cure, give_status
from sim.rules.moving import Deed, is_alive
from sim.rules.routes import Place
from sim.rules.targeting import PlannedAttack, require_weapon, strike_at
from sim.rules.throws import Toss, let_fly, require_on_map, toss_at
from sim.rules.wind_up import (
    begin_action,
    draw_covering_fire,
    open_hostilities,
    require_action,
    require_command_points,
    rouse,
    wind_up,
)
from sim.sight.knowledge import reveal
from sim.specs.effects import Ability, Effect, Order, Skill
from sim.specs.measures import MILLI, TOLERANCE, to_milli


class Focus(NamedTuple):
    """What an ability is pointed at."""

    unit: int
    place: Place | None


def use_skill(board: Board, command: UseSkill) -> Deed:
    skill, mover = usable_skill(board, command.skill), board.mover
    focus = _focus(board, skill, command.target, command.at) or Focus(mover, board.place_of(mover))
    affected = affected_by(board, skill, focus)
    prepared = [_prepare(board, skill, effect, focus, affected) for effect in skill.effects]
    _require_range(board, skill, focus.place or board.place_of(mover))

    def deed() -> None:
        begin_action(board)
        _pay_for(board, command.skill, skill)
        if skill.target == "enemy":
            board.activation.attacking = focus.unit
        at = focus.place if skill.target == "ground" else None
        if not wind_up(board, "skill", skill.wind_up, focus.unit, at):
            return
        board.note_aimed("skill", focus.unit, skill=command.skill, at=at and list(at))
        hostile = False
        for number, (effect, attacks) in enumerate(zip(skill.effects, prepared, strict=True)):
            board.shake_dice((number,))  # or two strikes would hit and miss together
            hostile |= _attack_with(board, attacks)
            for unit in [mover] if effect.who == "self" else affected:
                hostile |= _affect(board, effect, unit, command.skill, mover)
        board.shake_dice()
        if hostile:
            draw_covering_fire(board)

    return deed


def reserve(board: Board, command: Reserve) -> Deed:
    if command.skill is not None:
        require_action(board)
    cost = 0 if command.skill is None else skill_cost(board, usable_skill(board, command.skill))

    def deed() -> None:
        board.activation.reserved = cost
        board.state.reserved_skill = command.skill
        board.note_for(board.state.side, "reserve", unit=board.id_of(board.mover), skill=command.skill)

    return deed


def give_order(board: Board, command: GiveOrder) -> Deed:
    order, state = affordable_order(board, command.order), board.state
    focus = _focus(board, order, command.target, command.at)
    affected = affected_by(board, order, focus)

    def deed() -> None:
        state.command_points[state.side] -= order.cost
        side, left = board.setup.sides[state.side], state.command_points[state.side]
        target, at = focus or (NOBODY, None)
        note = partial(board.note_for, state.side) if board.is_hidden_friend(target) else board.note
        note(
            "order", side=side, order=command.order, target=board.id_of(target), at=at and list(at), command_points=left
        )
        for effect in order.effects:
            for unit in affected:
                _affect(board, effect, unit, command.order, NOBODY)

    return deed


def skill_cost(board: Board, skill: Skill) -> int:
    return round(skill.share * board.profiles[board.mover].movement)


def usable_skill(board: Board, name: str) -> Skill:
    """The skill, if the mover knows it and can pay for it now."""
    mover = board.mover
    if name not in board.setup.outfits[mover].skills:
        raise IllegalCommand(f"{board.setup.name_of(mover)} does not know the skill `{name}`")
    skill = board.setup.content.skills[name]
    if phases := dict(board.state.skill_cooldowns.get(mover, ())).get(name):
        raise IllegalCommand(f"the skill is ready again in {phases} of this side's phases")
    if board.units[mover].stamina < to_milli(skill.stamina):
        raise IllegalCommand(f"the skill needs {skill.stamina:g} stamina")
    if movement_left(board) + to_milli(TOLERANCE) < skill_cost(board, skill):
        raise IllegalCommand(f"the skill needs {skill_cost(board, skill) / MILLI:.0f} movement")
    for effect in skill.effects:
        if effect.strike:
            require_weapon(board, effect.strike.weapon)
    return skill


def affordable_order(board: Board, name: str) -> Order:
    if name not in board.setup.side_specs[board.state.side].orders:
        raise IllegalCommand(f"this side has no order `{name}`")
    order = board.setup.content.orders[name]
    require_command_points(board, order.cost)
    return order


def affected_by(board: Board, ability: Ability, focus: Focus | None) -> list[int]:
    if focus and not ability.radius:
        return [] if focus.unit == NOBODY else [focus.unit]
    side = board.state.side
    units = board.on_field({"friends": side, "enemies": 1 - side, "all": None}[ability.affects])
    if focus is None or focus.place is None:
        return units
    centre, radius = focus.place, ability.radius
    return [unit for unit in units if is_within(board, centre, board.place_of(unit), radius, ability.through_solids)]


def age_skill_cooldowns(board: Board) -> None:
    cooldowns = board.state.skill_cooldowns
    for unit in board.setup.members[board.state.side]:
        if waiting := tuple((skill, left - 1) for skill, left in cooldowns.pop(unit, ()) if left > 1):
            cooldowns[unit] = waiting


def _focus(board: Board, ability: Ability, target: str | None, at: Place | None) -> Focus | None:
    if ability.target == "none":
        return None
    if ability.target == "ground":
        if at is None:
            raise IllegalCommand("it needs a spot on the ground, given as `at`")
        require_on_map(board, at)
        return Focus(NOBODY, at)
    if target is None:
        raise IllegalCommand(f"it needs a `target`: {'a friend' if ability.target == 'friend' else 'an enemy'}")
    unit = board.find_friend(target) if ability.target == "friend" else board.find_enemy(target)
    return Focus(unit, board.place_of(unit))


def _require_range(board: Board, skill: Skill, place: Place) -> None:
    """A throw, or a strike at one enemy, goes by its weapon's rules. An area around a throw still needs a line."""
    throws = any(effect.throw for effect in skill.effects)
    if not skill.radius and (throws or any(effect.strike for effect in skill.effects)):
        return
    here, farthest = board.place_of(board.mover), math.inf if throws else skill.range
    if (span := math.dist(here, place)) > farthest + TOLERANCE:
        raise IllegalCommand(f"the target is {span:.0f} away, and the skill's range is {skill.range:g}")
    if not is_within(board, here, place, farthest, skill.through_solids):
        too_steep = is_within(board, here, place, math.inf)
        raise IllegalCommand("the target is too far above or below" if too_steep else "something solid is in the way")


def _prepare(
    board: Board, skill: Skill, effect: Effect, focus: Focus, affected: list[int]
) -> list[PlannedAttack | Toss]:
    attacks: list[PlannedAttack | Toss] = []
    if effect.throw and focus.place:
        attacks.append(toss_at(board, effect.throw, focus.place))
    if effect.strike:
        for unit in affected:
            # A sweep strikes whom it can; a strike at one enemy must reach.
            with contextlib.suppress(IllegalCommand) if skill.radius else contextlib.nullcontext():
                if unit != board.mover:
                    attacks.append(strike_at(board, unit, effect.strike))
    return attacks


def _pay_for(board: Board, name: str, skill: Skill) -> None:
    mover, cooldowns = board.mover, board.state.skill_cooldowns
    board.units[mover].stamina -= to_milli(skill.stamina)
    add_movement(board, -skill_cost(board, skill), "skill")
    if skill.cooldown:
        phases = max(1, math.floor(skill.cooldown * board.profiles[mover].skill_cooldown + 0.5))
        cooldowns[mover] = (*cooldowns.get(mover, ()), (name, phases))


def _attack_with(board: Board, attacks: list[PlannedAttack | Toss]) -> bool:
    hostile = False
    for attack in attacks:
        if not is_alive(board):
            break
        if isinstance(attack, Toss):
            hostile |= let_fly(board, attack)
        elif board.units[attack.target].health and (attack.slot == "melee" or board.units[board.mover].loaded):
            land(board, attack)
            hostile = True
    return hostile


def _affect(board: Board, effect: Effect, unit: int, cause: str, user: int) -> bool:
    """Apply all of an effect but its attack. Returns whether it hurt an enemy."""
    row = board.units[unit]
    if not board.is_on_field(unit):
        return False
    power = 1.0 if user == NOBODY else board.profiles[user].skill_power
    attacks = bool(effect.damage) and user not in (NOBODY, unit)
    if effect.reveal:
        reveal(board.table, unit)
    if effect.cure:
        cure(board, unit)
    if effect.reload:
        refill(board.table, unit)
    if effect.refresh:
        row.activations = max(0, row.activations - 1)
    if effect.movement and unit == board.mover:
        add_movement(board, to_milli(effect.movement), cause)
    if effect.status:
        give_status(board, unit, effect.status)
    row.stamina = min(board.profiles[unit].stamina, row.stamina + to_milli(effect.stamina))
    if attacks:
        open_hostilities(board, unit)
        rouse(board, unit)
    change_health(board, unit, round((effect.heal - effect.damage) * power), cause, user)
    return attacks and board.setup.side_of[unit] != board.state.side
