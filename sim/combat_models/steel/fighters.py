"""A board as Steel sees it: its context, with the battle's dice and log, and health as a gauge of wounds."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from sim.battlefield.announcing import tell_all, tell_team, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.setup import Setup, SetupError
from sim.combat.shots import fall_if_slain
from sim.combat.steel.build import build_of
from sim.combat.steel.context import SteelContext, SteelSetup
from sim.combat.steel.state import Fighter, SteelState
from sim.core.dice import dice_key
from sim.core.rows import NOBODY
from sim.events.steel import SteelEvent
from sim.specs.effects import Strike
from sim.specs.steel import Plight
from sim.specs.steel_consistency import lacking


@dataclass(slots=True)
class StoredSteel:
    """What Steel keeps in a battle's state."""

    steel: SteelState
    asked: int | None = None  # the side that must take the decision on top of its stack
    context: SteelContext | None = None  # a forecast's, with dice of its own, in place of the battle's

    def copy(self) -> "StoredSteel":
        return StoredSteel(self.steel.copy(), self.asked)


def is_steel(board: Board) -> bool:
    return isinstance(board.state.combat, StoredSteel)


def stored_state(board: Board) -> StoredSteel:
    kept = board.state.combat
    assert isinstance(kept, StoredSteel)
    return kept


def state_of(board: Board) -> SteelState:
    return stored_state(board).steel


@lru_cache(maxsize=8)
def steel_setup(setup: Setup) -> SteelSetup:
    """Raises SetupError."""
    if lack := lacking(setup.content):
        raise SetupError(f"`melee.model: steel` needs {lack}")
    rules, fighters = setup.ruleset.steel, zip(setup.ids, setup.outfits, setup.side_of, strict=True)
    builds = {name: build_of(setup.content, rules.derive, outfit, side) for name, outfit, side in fighters}
    return SteelSetup(setup.content, rules, builds)


@lru_cache(maxsize=8)
def condition_statuses(setup: Setup) -> dict[str, Plight]:
    """The statuses that show a fighter's conditions."""
    return {name: status.plight for name, status in setup.content.statuses.items() if status.plight}


def steel_of(board: Board) -> SteelContext:
    kept = stored_state(board)
    return kept.context or SteelContext(
        steel_setup(board.setup), kept.steel, partial(_faces, board), partial(_note, board)
    )


def fighter_of(board: Board, unit: int) -> Fighter:
    return state_of(board).fighters[board.ids[unit]]


def show_wounds(board: Board, unit: int, cause: str, by: int = NOBODY) -> None:
    """Wounds replace health (S33), which only shows them. It runs out when the fighter is out of the battle."""
    fighter, row = fighter_of(board, unit), board.units[unit]
    if row.body.number:
        return
    health = 0 if fighter.out else health_shown(board, unit, sum(wound.hurt for wound in fighter.wounds.values()))
    if board.is_on_field(unit) and health != row.health:
        change, row.health = health - row.health, health
        tell_witnesses(
            board,
            unit,
            {"event": "health", "unit": board.ids[unit], "change": change, "health": health, "cause": cause},
        )
        fall_if_slain(board.table, unit, by)


def health_shown(board: Board, unit: int, hurt: int) -> int:
    """The health of a fighter who is still in the battle, if the `hurt` of its wounds added up to this."""
    fighter, build = fighter_of(board, unit), steel_setup(board.setup).builds[board.ids[unit]]
    share = (1 - fighter.bled / build.health) * max(0, 1 - hurt / (2 * max(1, build.pool)))
    return max(1, round(board.profiles[unit].health * share))


def bonus_dice(board: Board, unit: int, target: int, strike: Strike | None = None) -> int:
    """What traits, statuses and a skill do for a blow's accuracy, in dice."""
    usual = board.setup.profiles
    factor = _ratio(board.profiles[unit].accuracy, usual[unit].accuracy) * (strike.accuracy if strike else 1)
    factor *= _ratio(board.profiles[target].hit, usual[target].hit)
    return round((factor - 1) * board.ruleset.steel.modifier_dice) + (strike.rounds if strike else 0)


def bonus_damage(board: Board, unit: int, slot: str, strike: Strike | None = None) -> int:
    """The same for its damage, in wound levels."""
    rules = board.ruleset.steel
    factor = _ratio(board.profiles[unit][slot].damage, board.setup.profiles[unit][slot]["damage"])
    levels = round((factor * (strike.damage if strike else 1) - 1) * rules.modifier_levels)
    return levels + (levels_in(board, strike.pierce) if strike else 0)


def bonus_armour(board: Board, unit: int) -> int:
    return levels_in(board, board.profiles[unit].armour - board.setup.profiles[unit].armour)


def levels_in(board: Board, health: int) -> int:
    """Points of damage, healing or armour as wound levels, to the nearest."""
    return int(health / board.ruleset.steel.health_per_level + math.copysign(0.5, health))


def _ratio(now: float, usual: float) -> float:
    return float(now / usual) if usual else 1.0


def _faces(board: Board, unit: str, purpose: str, sides: int) -> Iterator[int]:
    """The first dice of a roll are the same however many are rolled, so undoing cannot fish for better ones."""
    luck = random.Random(dice_key(board.seed, board.state.phase, state_of(board).rolls, unit, purpose))
    while True:
        yield int(luck.random() * sides) + 1


def _note(board: Board, event: SteelEvent, secret: bool = False) -> None:
    unit = board.setup.index_of.get(str(event.get("unit", "")))
    if unit is None:
        tell_all(board, event)
    elif secret:
        tell_team(board, board.side_of[unit], event)
    else:
        tell_witnesses(board, unit, event)
