"""What skills and orders share: whom they reach, and what their effects do (W8)."""

from typing import NamedTuple

from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy, find_friend
from sim.combat.tags import has_any
from sim.commands import IllegalCommand
from sim.core.rows import NOBODY
from sim.rules.allowance import add_movement
from sim.rules.areas import is_caught_by, is_under_the_sky
from sim.rules.bodies import nearest_floor_place
from sim.rules.consequences import change_condition
from sim.rules.throws import require_on_map
from sim.rules.wind_up import (
    reveal_attack,
    rouse,
)
from sim.space.floors import LOWEST
from sim.specs.effects import Ability, Effect
from sim.specs.measures import FloorPlace, to_milli


class Focus(NamedTuple):
    """What an ability is pointed at."""

    unit: int
    place: FloorPlace | None


def affected_by(board: Board, side: int, ability: Ability, focus: Focus | None) -> list[int]:
    if focus and not ability.radius:
        return [] if focus.unit == NOBODY else [focus.unit]
    teams = board.teams
    units = board.on_field(
        {"friends": teams.friends[side], "enemies": teams.enemies[side], "all": None}[ability.affects]
    )
    if focus is None or focus.place is None:
        return units
    centre = focus.place
    return [unit for unit in units if is_caught_by(board, ability, centre, nearest_floor_place(board, unit, centre))]


def focus_of(
    board: Board, side: int, ability: Ability, target: str | None, at: FloorPlace | None, user: int = NOBODY
) -> Focus | None:
    if ability.target == "none":
        return None
    if ability.target == "ground":
        if at is None:
            raise IllegalCommand("it needs a spot on the ground, given as `at`")
        require_on_map(board, at)
        height = LOWEST if user == NOBODY else board.position_of(user)[2]
        return Focus(NOBODY, board.space.surface_at(at, height) if board.space.layered else at[:2])
    if target is None:
        raise IllegalCommand(f"it needs a `target`: {'a friend' if ability.target == 'friend' else 'an enemy'}")
    unit = (find_friend if ability.target == "friend" else find_enemy)(board, side, target)
    require_tags(board, ability, unit)
    if ability.from_above and not ability.radius and not is_under_the_sky(board, board.floor_place_of(unit)):
        raise IllegalCommand(f"{board.setup.name_of(unit)} is under cover from above")
    return Focus(unit, board.floor_place_of(unit))


def gets_effect(board: Board, effect: Effect, unit: int) -> bool:
    """Whether the unit has the tags that an effect asks of whoever receives it (B47)."""
    tags = board.setup.outfits[unit].tags
    return has_any(tags, effect.only) and (effect.who == "self" or has_any(tags, effect.against))


def recipients(board: Board, effect: Effect, user: int, affected: list[int]) -> list[int]:
    """Who receives an effect of a skill. One on the user that has `against` needs such a unit among the affected."""
    if effect.who != "self":
        return affected
    met = not effect.against or any(has_any(board.setup.outfits[unit].tags, effect.against) for unit in affected)
    return [user] * met


def require_tags(board: Board, ability: Ability, unit: int) -> None:
    """Refuse an ability that is aimed at one unit, and has no effect that could reach it."""
    aimed = [effect for effect in ability.effects if effect.who != "self"]
    if aimed and not ability.radius and not any(gets_effect(board, effect, unit) for effect in aimed):
        tags = " or ".join(dict.fromkeys(tag for effect in aimed for tag in effect.only or effect.against))
        raise IllegalCommand(f"it works only on: {tags}")


def apply_effect(board: Board, side: int, effect: Effect, unit: int, cause: str, user: int) -> bool:
    """Apply all of an effect but its attack. Returns whether it hurt an enemy."""
    if not board.is_on_field(unit) or not gets_effect(board, effect, unit):
        return False
    power = 1.0 if user == NOBODY else board.profiles[user].skill_power
    attacks = bool(effect.damage) and user not in (NOBODY, unit)
    if effect.movement and unit == user:
        add_movement(board, user, to_milli(effect.movement), cause)
    change_condition(board, side, effect, unit)
    if attacks:
        reveal_attack(board, user, unit)
        rouse(board, user, unit)
    board.combat.change_health(unit, round((effect.heal - effect.damage) * power), cause, user)
    return attacks and board.are_hostile(user, unit)
