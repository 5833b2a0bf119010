"""What the players of BLITZ share."""

import random

from sim.ai.player import Player
from sim.ai.valuation.situation import Situation
from sim.core.dice import dice_key
from sim.schemes.blitz.view import command_points
from sim.view import View


class BlitzPlayer(Player):
    def situation(self, view: View) -> Situation:
        return Situation(view, self.level, self.tactics, turns_left=command_points(view))

    def luck(self, view: View) -> random.Random:
        """Random numbers that depend on the moment alone, so that a loaded battle goes on as it would have."""
        now = view.board.activation
        moment = (view.phase, command_points(view), now.number, now.mover, now.tick, now.acted)
        return random.Random(dice_key(self.seed, view.side, moment))
