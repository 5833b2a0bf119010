"""What the players of BLITZ share."""

import random

from sim.ai.player import Player
from sim.ai.valuation.situation import Situation
from sim.core.dice import dice_key
from sim.schemes.blitz.income import earners_in, points_brought
from sim.schemes.blitz.view import command_points
from sim.view import View

_SOLDIERS_A_POINT = 0.5  # what a command point in every phase is worth


class BlitzPlayer(Player):
    def situation(self, view: View) -> Situation:
        situation = Situation(view, self.level, self.tactics, turns_left=command_points(view))
        for unit in earners_in(view.board.setup):
            if (points := points_brought(view.board, unit)) > 0:
                situation.prizes[unit] = 1 + _SOLDIERS_A_POINT * points
        return situation

    def luck(self, view: View) -> random.Random:
        """Random numbers that depend on the moment alone, so that a loaded battle goes on as it would have."""
        now = view.board.activation
        moment = (view.phase, command_points(view), now.number, now.mover, now.tick, now.acted)
        return random.Random(dice_key(self.seed, view.side, moment))
