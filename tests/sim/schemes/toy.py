"""The smallest turn scheme: soldiers take single turns, in the order of their ids. Importing this file adds it.

A real scheme is a folder of sim/schemes with a line in sim/ai/levels.py, and needs nothing else.
"""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from sim import commands
from sim.ai.levels import SCHEME_PLAYERS
from sim.ai.navigation.first_step import can_set_off
from sim.ai.player import Player
from sim.ai.valuation.action_choice import ranked_actions
from sim.ai.valuation.situation import Situation, nearest
from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.scheme import Scheme, SchemeFacts
from sim.core.hashing import stated
from sim.core.rows import NOBODY
from sim.core.schemas import one_of
from sim.events import EVENT_TYPES
from sim.events.parts import EventHeader, UnitId
from sim.rules import upkeep
from sim.rules.activation import first_spot_test, open_activation
from sim.rules.checks import check_for_side, check_for_soldier
from sim.specs.schemes import SCHEME_MODULES
from sim.specs.tactics import AiLevel


class TurnEvent(EventHeader):
    event: Literal["turn"]
    unit: UnitId


@dataclass
class Turns:
    last: str = ""  # the id of whoever last had a turn in this round

    def copy(self):
        return replace(self)


class SingleTurns(Scheme):
    facts = SchemeFacts(sides=range(2, 5), forecast=True, undo=False)

    def __init__(self, board):
        self.board = board

    def begin(self):
        self.board.state.turn = Turns()

    def deciders(self):
        return frozenset((self.board.state.active,))

    def check(self, side, command):
        if isinstance(command, commands.SoldierCommand):
            return check_for_soldier(self.board, self.board.mover, command)
        return check_for_side(self.board, side, command)

    def follow_up(self):
        board, state = self.board, self.board.state
        upkeep.settle(board)
        while board.mover == NOBODY and not state.ending:
            waiting = [unit for unit in board.on_field() if board.ids[unit] > state.turn.last]
            if waiting:
                self._give_turn(min(waiting, key=board.ids.__getitem__))
            else:
                self._next_round()
            upkeep.settle(board)

    def _give_turn(self, unit):
        board = self.board
        board.state.active, board.state.turn.last = board.side_of[unit], board.ids[unit]
        open_activation(board, unit)
        tell_witnesses(board, unit, {"event": "turn", "unit": board.ids[unit]})
        first_spot_test(board)

    def _next_round(self):
        self.board.state.turn.last = ""
        for side in range(len(self.board.setup.sides)):
            if not self.board.state.ending:
                upkeep.end_phase(self.board, side)
                upkeep.begin_phase(self.board, side)

    def is_checkpoint(self, command):
        return isinstance(command, commands.EndActivation)

    def conceal(self, side, unknown):
        if self.board.setup.index_of.get(self.board.state.turn.last) in unknown:
            self.board.state.turn.last = ""

    def to_plain(self):
        return stated(last_turn=self.board.state.turn.last)

    def plain_schema(self):
        return {"last_turn": one_of(self.board.ids)}

    def load(self, plain):
        self.board.state.turn = Turns(plain.get("last_turn", ""))


class Charger(Player):
    """Attacks if it can, and otherwise runs once at the nearest enemy."""

    def decide(self, view):
        board, situation = view.board, Situation(view, self.level, self.tactics, turns_left=1)
        wishes = [] if view.activation.acted else [choice.command for choice in ranked_actions(situation, 1)]
        if not board.activation.tick:
            foes = situation.foes
            goal = foes[nearest(board.place_of(board.mover), foes)] if foes else situation.enemy_start
            moves = [commands.Move(to=(goal[0], goal[1] + off)) for off in (100, -100)]
            wishes += [move for move in moves if can_set_off(view, move)]
        return next((wish for wish in wishes if not view.why_not(wish)), commands.EndActivation())


SCHEME = SingleTurns
EVENT_TYPES["turn"] = TurnEvent
SCHEME_MODULES["toy"] = __name__
SCHEME_PLAYERS["toy"] = dict.fromkeys(get_args(AiLevel.model_fields["method"].annotation), Charger)
