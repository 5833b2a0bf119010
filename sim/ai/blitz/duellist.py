"""What a duellist does between exchanges, whoever plays it."""

import math

from sim.ai.navigation.leash import may_go
from sim.ai.player import Player
from sim.commands import Activate, Attack, Command, EndActivation, EndPhase, MeleeStyle
from sim.core.rows import NOBODY
from sim.rules.attacks import choose_blow
from sim.schemes.blitz.view import command_points
from sim.view import View

_DUELLING_STYLES: tuple[MeleeStyle, ...] = ("regular", "reach", "charge_in", "back_off")


class Duellist(Player):
    def decide(self, view: View) -> Command:
        return duelling(view)


def duelling(view: View) -> Command:
    """Go for the nearest foe, once for each command point."""
    board = view.board
    if board.mover == NOBODY:
        unit = min(board.on_field(board.teams.own[view.side_index]), key=lambda unit: board.units[unit].activations)
        price = board.setup.outfits[unit].kind.activation_cost
        return Activate(unit=board.setup.ids[unit]) if command_points(view) >= price else EndPhase()
    here = board.place_of(board.mover)
    for foe in sorted(board.known_to(view.side_index), key=lambda foe: math.dist(here, board.place_of(foe))):
        for style in _DUELLING_STYLES:
            attack = Attack(target=board.setup.ids[foe], style=style)
            legal = not board.activation.acted and view.why_not(attack) is None
            if legal and may_go(board, board.mover, [choose_blow(board, board.mover, attack).destination]):
                return attack
    return EndActivation()
