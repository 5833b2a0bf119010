"""How dangerous each enemy's weapons are to the mover, by the wounds that they give."""

from typing import Any

import numpy as np

from sim.battlefield.board import Board
from sim.combat.magazines import RANGED_SLOTS
from sim.combat.steel.missiles import missile_odds
from sim.combat_models.steel.fighters import steel_of
from sim.combat_models.steel.injuries import missile_at
from sim.combat_models.steel.view import estimate_fight
from sim.core.tables import Slot
from sim.sight.body import ALL_POINTS


def losses_by_weapon(board: Board) -> Any:
    """[enemy, slot]: the worth of one missile that hits, or of one exchange, as a part of the mover's health."""
    losses, mover = np.zeros((len(board.units), len(Slot))), board.mover
    for enemy in board.known_to(board.side_of[board.mover]):
        weapons = board.setup.outfits[enemy].weapons
        for slot in filter(weapons.__contains__, RANGED_SLOTS):
            missile = missile_at(board, enemy, mover, weapons[slot], shielded=False)
            losses[enemy, Slot[slot.upper()]] = missile_odds(steel_of(board), missile, ALL_POINTS).worth
        if "melee" in weapons and board.units[enemy].body.number:
            losses[enemy, Slot.MELEE] = min(1.0, board.profiles[enemy].melee.damage / board.profiles[mover].health)
        elif "melee" in weapons:
            losses[enemy, Slot.MELEE] = estimate_fight(board, enemy, mover).dealt
    return losses * board.units[mover].health
