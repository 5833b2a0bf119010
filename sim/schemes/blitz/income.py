"""The command points that soldiers add to their side's (B52)."""

from functools import lru_cache

from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.rules.conditions import traits_that_apply


def contributions(board: Board, side: int) -> dict[int, int]:
    """What each of the side's units brings to a phase that is about to begin, if anything."""
    if not earners_in(board.setup):
        return {}
    brought = {}
    for unit in board.on_field(board.teams.own[side]):
        lasting = [name for name, left in board.state.statuses.get(unit, ()) if left > 1]
        if points := _points_of(board.setup, unit, lasting, traits_that_apply(board, unit)):
            brought[unit] = points
    return brought


def points_brought(board: Board, unit: int) -> int:
    """What a unit would bring as it is now, as far as this board shows."""
    statuses = [name for name, _ in board.state.statuses.get(unit, ())]
    return _points_of(board.setup, unit, statuses, board.state.traits.get(unit, ()))


def _points_of(setup: Setup, unit: int, statuses: list[str], traits: tuple[str, ...]) -> int:
    items, content = setup.outfits[unit].items, setup.content
    modifiers = [item.modifiers for item in items] + [content.statuses[name].modifiers for name in statuses]
    return sum(each.command_points for each in modifiers + [content.traits[name].modifiers for name in traits])


@lru_cache(maxsize=8)
def earners_in(setup: Setup) -> list[int]:
    """The units that might ever bring any."""
    content = setup.content
    by_status = any(status.modifiers.command_points for status in content.statuses.values())
    return [
        unit
        for unit, outfit in enumerate(setup.outfits)
        if by_status
        or any(item.modifiers.command_points for item in outfit.items)
        or any(content.traits[name].modifiers.command_points for name in outfit.traits)
    ]
