"""Statuses and traits: what comes and goes on a unit (W7, W8)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.core.dice import dice_key
from sim.core.rows import NOBODY, UNLIMITED
from sim.rules.areas import is_inside, is_within
from sim.rules.sky import update_glow
from sim.sight.knowledge import refresh_sight
from sim.space.surfaces import paint_under
from sim.specs.effects import Trait
from sim.specs.measures import MILLI

_DICE_FACES = 2**32


def give_status(board: Board, unit: int, status: str) -> None:
    """Giving a status again restarts its time."""
    spec = board.setup.content.statuses[status]
    if board.is_on_field(unit) and (board.setup.outfits[unit].shield or not spec.needs_shield):
        _set_statuses(
            board, unit, dict(board.state.statuses.get(unit, ())) | {status: board.setup.duration(spec.phases)}
        )


def hold_statuses(board: Board, unit: int, held: dict[str, bool]) -> None:
    """Give or take statuses that last for as long as their cause does."""
    statuses = dict(board.state.statuses.get(unit, ()))
    kept = {name: left for name, left in statuses.items() if held.get(name, True)}
    _set_statuses(board, unit, kept | {name: UNLIMITED for name, holds in held.items() if holds and name not in kept})


def cure(board: Board, unit: int) -> None:
    specs = board.setup.content.statuses
    _set_statuses(
        board, unit, {name: left for name, left in board.state.statuses.get(unit, ()) if not specs[name].harmful}
    )


def age_statuses(board: Board, side: int) -> None:
    """At the start of a phase: statuses run down, and those left hurt the side whose phase it is."""
    for unit, statuses in sorted(board.state.statuses.items()):
        lasting = {name: left - 1 for name, left in statuses if left > 1}
        _set_statuses(board, unit, lasting)
        for name in lasting:
            if board.side_of[unit] == side and board.is_on_field(unit):
                board.combat.change_health(unit, -board.setup.content.statuses[name].damage, name, NOBODY)


def update_traits(board: Board, unit: int) -> None:
    """Check the unit's traits again. They hold until the next check, so cutting a move in two changes nothing."""
    if not board.setup.outfits[unit].traits or not board.is_on_field(unit):
        return
    before = board.state.traits.get(unit, ())
    after = traits_that_apply(board, unit)
    if after != before:
        board.state.traits[unit] = after
        if not after:
            del board.state.traits[unit]
        _apply_change(board, unit, before, after, is_trait=True)


def traits_that_apply(board: Board, unit: int) -> tuple[str, ...]:
    return tuple([name for name in board.setup.outfits[unit].traits if _applies(board, unit, name)])


def start_traits(board: Board, unit: int) -> None:
    """A unit that arrives in the middle of a phase waits for its next check, unless a trait of its applies always."""
    if any(board.setup.content.traits[name].when == "always" for name in board.setup.outfits[unit].traits):
        update_traits(board, unit)


def _set_statuses(board: Board, unit: int, statuses: dict[str, int]) -> None:
    before = tuple(name for name, _ in board.state.statuses.pop(unit, ()))
    if statuses:
        board.state.statuses[unit] = tuple(statuses.items())
    if tuple(statuses) != before:
        _apply_change(board, unit, before, tuple(statuses), is_trait=False)


def _apply_change(board: Board, unit: int, before: tuple[str, ...], after: tuple[str, ...], is_trait: bool) -> None:
    """Fold a change in the unit's statuses or traits into its numbers, and announce it."""
    sight, who = board.profiles[unit].sight_range, board.ids[unit]
    board.update_profile(unit)
    for name in dict.fromkeys(before + after):
        if (name in before) == (on := name in after):
            continue
        if is_trait:
            tell_witnesses(board, unit, {"event": "trait", "unit": who, "trait": name, "on": on})
        else:
            tell_witnesses(board, unit, {"event": "status", "unit": who, "status": name, "on": on})
    if update_glow(board, unit) or board.profiles[unit].sight_range != sight:
        refresh_sight(board.scene, board.table, unit)


def _applies(board: Board, unit: int, name: str) -> bool:
    trait = board.setup.content.traits[name]
    if not _holds(board, unit, trait):
        return False
    return trait.chance >= 1 or dice_key(board.seed, board.state.phase, unit, name) / _DICE_FACES < trait.chance


def _holds(board: Board, unit: int, trait: Trait) -> bool:
    row, side = board.units[unit], board.side_of[unit]
    match trait.when:
        case "always":
            return True
        case "on_paint":
            return paint_under(board.space.layout, *board.position_of(unit)) == trait.paint
        case "in_zone":
            scenario = board.setup.scenario
            area = scenario.zones.get(trait.zone or "") or scenario.camps.get(trait.zone or "")
            return area is not None and is_inside(board, unit, area)
        case "near_unit":
            others = board.on_field(board.teams.friends[side]) + board.known_to(side)
            soldiers = [(other, board.setup.outfits[other].soldier) for other in others]
            return _is_near(board, unit, [other for other, it in soldiers if trait.unit in (it.id, it.class_id)], trait)
        case "alone":
            return not _is_near(board, unit, board.on_field(board.teams.friends[side]), trait)
        case "beside_friend":
            return _is_near(board, unit, board.on_field(board.teams.friends[side]), trait)
        case "enemy_near":
            return _is_near(board, unit, board.known_to(side), trait)
        case "wounded":
            return row.health <= trait.health * board.profiles[unit].health
        case "crouched":
            return row.crouched
        case "high_ground":
            heights = [board.units[enemy].z for enemy in board.known_to(side)]
            return bool(heights) and row.z - sum(heights) / len(heights) >= trait.distance * MILLI


def _is_near(board: Board, unit: int, others: list[int], trait: Trait) -> bool:
    here = board.floor_place_of(unit)
    return any(
        other != unit and is_within(board, here, board.floor_place_of(other), trait.distance, trait.through_solids)
        for other in others
    )
