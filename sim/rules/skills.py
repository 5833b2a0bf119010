"""Using a skill: what it costs, its range, and the attacks that it makes (B10)."""

import contextlib
import math

from sim.battlefield.announcing import tell_team, tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.attack import PlannedAttack
from sim.commands import IllegalCommand, Reserve, UseSkill
from sim.core.rows import NOBODY
from sim.core.state import LaidTrap
from sim.rules.allowance import add_movement, movement_left
from sim.rules.areas import is_within
from sim.rules.attacks import land
from sim.rules.bodies import nearest_floor_place
from sim.rules.effects import Focus, affected_by, apply_effect, focus_of, gets_effect, recipients
from sim.rules.targeting import require_weapon, strike_at
from sim.rules.throws import PlannedThrow, land_throw, plan_throw
from sim.rules.traps import disarm, lay, plan_trap, traps_to_disarm
from sim.rules.wind_up import (
    begin_action,
    draw_covering_fire,
    require_action,
    wind_up,
)
from sim.specs.effects import Effect, Skill
from sim.specs.measures import MILLI, TOLERANCE, FloorPlace, to_milli


def use_skill(board: Board, actor: int, command: UseSkill) -> Deed:
    skill = usable_skill(board, actor, command.skill)
    side = board.side_of[actor]
    focus = focus_of(board, side, skill, command.target, command.at, actor) or Focus(actor, board.floor_place_of(actor))
    affected = affected_by(board, side, skill, focus)
    prepared = [_prepare(board, actor, skill, effect, focus, affected) for effect in skill.effects]
    spot = focus.place or board.floor_place_of(actor)
    aimed_at = spot if focus.unit == NOBODY else nearest_floor_place(board, focus.unit, board.place_of(actor))
    _require_range(board, actor, skill, aimed_at)
    laid = [effect.lay and plan_trap(board, actor, effect.lay, spot) for effect in skill.effects]
    disarmed = _traps_to_disarm(board, actor, skill, spot)

    def deed() -> None:
        begin_action(board, actor)
        _pay_for(board, actor, command.skill, skill)
        if skill.target == "enemy":
            board.activation.attacking = focus.unit
        at = focus.place if skill.target == "ground" else None
        if not wind_up(board, actor, "skill", skill.wind_up, focus.unit, at):
            return
        tell_witnesses_of_both(
            board,
            actor,
            focus.unit,
            {
                "event": "skill",
                "unit": board.ids[actor],
                "target": board.id_of(focus.unit),
                "skill": command.skill,
                "at": list(at) if at else None,
            },
        )
        hostile = False
        for number, (effect, attacks) in enumerate(zip(skill.effects, prepared, strict=True)):
            board.seed_dice((number,))  # or two strikes would hit and miss together
            hostile |= _attack_with(board, actor, attacks)
            if effect.disarm:
                disarm(board, actor, disarmed)
            if trap := laid[number]:
                lay(board, actor, trap)
            for unit in recipients(board, effect, actor, affected):
                hostile |= apply_effect(board, side, effect, unit, command.skill, actor)
        board.seed_dice()
        if hostile:
            draw_covering_fire(board, actor)

    return deed


def reserve(board: Board, actor: int, command: Reserve) -> Deed:
    if command.skill is not None:
        require_action(board, actor)
    cost = 0 if command.skill is None else skill_cost(board, actor, usable_skill(board, actor, command.skill))

    def deed() -> None:
        board.activation.reserved = cost
        board.state.reserved_skill = command.skill
        tell_team(board, board.side_of[actor], {"event": "reserve", "unit": board.ids[actor], "skill": command.skill})

    return deed


def skill_cost(board: Board, actor: int, skill: Skill) -> int:
    return round(skill.share * board.profiles[actor].movement)


def usable_skill(board: Board, actor: int, name: str) -> Skill:
    """The skill, if the mover knows it and can pay for it now."""
    if name not in board.setup.outfits[actor].skills:
        raise IllegalCommand(f"{board.setup.name_of(actor)} does not know the skill `{name}`")
    skill = board.setup.content.skills[name]
    if phases := dict(board.state.skill_cooldowns.get(actor, ())).get(name):
        raise IllegalCommand(f"the skill is ready again in {phases} of this side's phases")
    if board.units[actor].stamina < to_milli(skill.stamina):
        raise IllegalCommand(f"the skill needs {skill.stamina:g} stamina")
    if movement_left(board, actor) + to_milli(TOLERANCE) < skill_cost(board, actor, skill):
        raise IllegalCommand(f"the skill needs {skill_cost(board, actor, skill) / MILLI:.0f} movement")
    for effect in skill.effects:
        if effect.strike:
            require_weapon(board, actor, effect.strike.weapon)
    return skill


def age_skill_cooldowns(board: Board, side: int) -> None:
    cooldowns = board.state.skill_cooldowns
    for unit in board.teams.own[side]:
        if waiting := tuple((skill, left - 1) for skill, left in cooldowns.pop(unit, ()) if left > 1):
            cooldowns[unit] = waiting


def _require_range(board: Board, actor: int, skill: Skill, place: FloorPlace) -> None:
    """A throw, or a strike at one enemy, goes by its weapon's rules. An area around a throw still needs a line."""
    throws = any(effect.throw for effect in skill.effects)
    if not skill.radius and (throws or any(effect.strike for effect in skill.effects)):
        return
    here, farthest = nearest_floor_place(board, actor, place), math.inf if throws else skill.range
    if (span := math.dist(here[:2], place[:2])) > farthest + TOLERANCE:
        raise IllegalCommand(f"the target is {span:.0f} away, and the skill's range is {skill.range:g}")
    if not is_within(board, here, place, farthest, skill.through_solids):
        too_steep = is_within(board, here, place, math.inf)
        raise IllegalCommand("the target is too far above or below" if too_steep else "something solid is in the way")


def _traps_to_disarm(board: Board, actor: int, skill: Skill, spot: FloorPlace) -> list[LaidTrap]:
    """A skill that does nothing else needs some."""
    if not any(effect.disarm for effect in skill.effects):
        return []
    traps = traps_to_disarm(board, actor, spot, skill.radius)
    if not traps and all(effect == Effect(disarm=True) for effect in skill.effects):
        raise IllegalCommand("no enemy trap is known there")
    return traps


def _prepare(
    board: Board, actor: int, skill: Skill, effect: Effect, focus: Focus, affected: list[int]
) -> list[PlannedAttack | PlannedThrow]:
    attacks: list[PlannedAttack | PlannedThrow] = []
    if effect.throw and focus.place:
        attacks.append(plan_throw(board, actor, effect.throw, focus.place))
    if effect.strike:
        for unit in affected:
            # A sweep strikes whom it can; a strike at one enemy must reach.
            with contextlib.suppress(IllegalCommand) if skill.radius else contextlib.nullcontext():
                if unit != actor and gets_effect(board, effect, unit):
                    attacks.append(strike_at(board, actor, unit, effect.strike))
    return attacks


def _pay_for(board: Board, actor: int, name: str, skill: Skill) -> None:
    cooldowns = board.state.skill_cooldowns
    board.units[actor].stamina -= to_milli(skill.stamina)
    add_movement(board, actor, -skill_cost(board, actor, skill), "skill")
    if skill.cooldown:
        phases = max(1, math.floor(skill.cooldown * board.profiles[actor].skill_cooldown + 0.5))
        cooldowns[actor] = (*cooldowns.get(actor, ()), (name, phases))


def _attack_with(board: Board, actor: int, attacks: list[PlannedAttack | PlannedThrow]) -> bool:
    hostile = False
    for attack in attacks:
        if not board.is_on_field(actor):
            break
        if isinstance(attack, PlannedThrow):
            hostile |= land_throw(board, actor, attack)
        elif board.units[attack.target].health and (attack.slot == "melee" or board.units[actor].loaded):
            land(board, actor, attack)
            hostile = True
    return hostile
