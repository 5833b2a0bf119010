"""A board as Steel sees it: its ring, with the battle's dice and log, and health as a gauge of wounds."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

from sim.battlefield.board import Board
from sim.combat.shots import fall_if_slain
from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Fighter
from sim.core.dice import dice_key
from sim.core.rows import NOBODY
from sim.events.steel import SteelEvent
from sim.specs.effects import Strike


def steel_of(board: Board) -> SteelContext:
    assert board.setup.book is not None
    return board.steel or SteelContext(
        board.setup.book, board.state.fray, partial(_faces, board), partial(_note, board)
    )


def fighter_of(board: Board, unit: int) -> Fighter:
    fighter: Fighter = board.state.fray.fighters[board.setup.ids[unit]]
    return fighter


def is_helpless(board: Board) -> bool:
    """Whether the mover is knocked out, which happens only under Steel."""
    return board.state.fray is not None and not fighter_of(board, board.mover).able


def show_wounds(board: Board, unit: int, cause: str, by: int = NOBODY) -> None:
    """Wounds replace health (S33), which only shows them. It runs out when the fighter is out of the battle."""
    fighter, row = fighter_of(board, unit), board.units[unit]
    health = 0 if fighter.out else health_shown(board, unit, sum(wound.hurt for wound in fighter.wounds.values()))
    if board.is_on_field(unit) and health != row.health:
        change, row.health = health - row.health, health
        board.note_about(unit, "health", change=change, health=health, cause=cause)
        fall_if_slain(board.table, unit, by)


def health_shown(board: Board, unit: int, hurt: int) -> int:
    """The health of a fighter who is still in the battle, if the `hurt` of its wounds added up to this."""
    assert board.setup.book is not None
    fighter, build = fighter_of(board, unit), board.setup.book.builds[board.setup.ids[unit]]
    share = (1 - fighter.bled / build.health) * max(0, 1 - hurt / (2 * max(1, build.pool)))
    return max(1, round(board.profiles[unit].health * share))


def lent_dice(board: Board, unit: int, target: int, strike: Strike | None = None) -> int:
    """What traits, statuses and a skill do for a blow's accuracy, in dice."""
    usual = board.setup.profiles
    factor = _ratio(board.profiles[unit].accuracy, usual[unit]["accuracy"]) * (strike.accuracy if strike else 1)
    factor *= _ratio(board.profiles[target].hit, usual[target]["hit"])
    return round((factor - 1) * board.ruleset.steel.modifier_dice) + (strike.rounds if strike else 0)


def lent_damage(board: Board, unit: int, slot: str, strike: Strike | None = None) -> int:
    """The same for its damage, in wound levels."""
    rules = board.ruleset.steel
    factor = _ratio(board.profiles[unit][slot].damage, board.setup.profiles[unit][slot]["damage"])
    levels = round((factor * (strike.damage if strike else 1) - 1) * rules.modifier_levels)
    return levels + (levels_in(board, strike.pierce) if strike else 0)


def lent_armour(board: Board, unit: int) -> int:
    return levels_in(board, board.profiles[unit].armour - int(board.setup.profiles[unit]["armour"]))


def levels_in(board: Board, health: int) -> int:
    """Points of damage, healing or armour as wound levels, to the nearest."""
    return int(health / board.ruleset.steel.health_per_level + math.copysign(0.5, health))


def _ratio(now: float, usual: float) -> float:
    return float(now / usual) if usual else 1.0


def _faces(board: Board, unit: str, purpose: str, sides: int) -> Iterator[int]:
    """The first dice of a roll are the same however many are rolled, so undoing cannot fish for better ones."""
    luck = random.Random(dice_key(board.seed, board.state.phase, board.state.fray.rolls, unit, purpose))
    while True:
        yield int(luck.random() * sides) + 1


def _note(board: Board, event: SteelEvent, secret: bool = False) -> None:
    fields: dict[str, Any] = dict(event)
    kind, unit = fields.pop("event"), fields.get("unit")
    if unit is None:
        board.note(kind, **fields)
    elif secret:
        board.note_for(board.setup.side_of[board.setup.index_of[unit]], kind, **fields)
    else:
        board.note_about(board.setup.index_of[fields.pop("unit")], kind, **fields)
