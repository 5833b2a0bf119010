"""Bodies that stop rays, where a side does not know of them (B17, B46)."""

from sim.battlefield.board import Board
from sim.combat.attack import PlannedAttack
from sim.core.state_rows import Presence
from sim.sight.casting import Scene, shaded_by
from sim.sight.knowledge import reveal_to


def known_scene(board: Board, side: int) -> Scene:
    """The scene without the hidden bodies. An attack is planned in it, so that a refusal gives none away."""
    hidden = _hidden_screens(board, side)
    if not hidden:
        return board.scene
    units = board.state.units.copy()
    units["presence"][hidden] = Presence.AWAITED
    return board.scene._replace(units=units)


def past_hidden_bodies(board: Board, actor: int, blow: PlannedAttack) -> PlannedAttack:
    """The attack as it lands. A hidden body in its way takes points off its mask, and becomes known."""
    mask = blow.mask
    for engine in _hidden_screens(board, board.side_of[actor]):
        if shaded := shaded_by(board.units[engine], blow.attacker, blow.guard, blow.mask):
            reveal_to(board.table, engine, 1 << board.profiles[actor].team)
            mask &= ~shaded
    return blow._replace(mask=mask)


def _hidden_screens(board: Board, side: int) -> list[int]:
    hostile = board.teams.hostile[side]
    on_field = board.on_field(board.setup.screens)
    return [unit for unit in on_field if hostile[board.side_of[unit]] and not board.knows(side, unit)]
