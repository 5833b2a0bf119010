"""Which commands BLITZ takes when, and what follows each."""

from pydantic_core import CoreSchema

from sim import commands
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed, Scheme, SchemeFacts
from sim.battlefield.validation import COUNT, each_once
from sim.commands import Command, IllegalCommand, SoldierCommand
from sim.core.hashing import Plain, stated
from sim.core.rows import NOBODY
from sim.core.schemas import fields, list_of, one_of
from sim.rules.checks import Rules, check_for_side, check_for_soldier
from sim.rules.upkeep import settle
from sim.schemes.blitz import phases, spending
from sim.schemes.blitz.state import BlitzState, turn_of
from sim.specs.scenario import MOST_SIDES

_BETWEEN_ACTIVATIONS: Rules = {
    commands.Activate: spending.activate,
    commands.GiveOrder: spending.give_order,
    commands.Deploy: spending.deploy,
    commands.EndPhase: phases.end_phase,
}


class Blitz(Scheme):
    facts = SchemeFacts(sides=range(2, MOST_SIDES + 1), forecast=True, undo=True)

    def __init__(self, board: Board) -> None:
        self._board = board

    def begin(self) -> None:
        self._board.state.turn = BlitzState([0] * len(self._board.setup.sides))
        phases.open_battle(self._board)

    def deciders(self) -> frozenset[int]:
        return frozenset((self._board.state.active,))

    def check(self, side: int, command: Command) -> Deed:
        board, mover = self._board, self._board.activation.mover
        if spend := _BETWEEN_ACTIVATIONS.get(type(command)):
            if mover != NOBODY:
                raise IllegalCommand(f"the activation of {board.setup.name_of(mover)} has not ended")
            return spend(board, side, command)
        if not isinstance(command, SoldierCommand):
            return check_for_side(board, side, command)
        if mover == NOBODY:
            raise IllegalCommand("no unit is active")
        return check_for_soldier(board, mover, command)

    def follow_up(self) -> None:
        board, state = self._board, self._board.state
        settle(board)
        while not state.ending and not board.has_anyone_on_field(board.teams.own[state.active]):  # so it passes
            phases.hand_over(board, state.active)
            settle(board)

    def is_checkpoint(self, command: Command) -> bool:
        return type(command) is commands.Activate

    def conceal(self, side: int, unknown: list[int]) -> None:
        turn = turn_of(self._board)
        if turn.last_mover in unknown:
            turn.last_mover = None

    def to_plain(self) -> Plain:
        turn = turn_of(self._board)
        points = zip(self._board.setup.sides, turn.command_points, strict=True)
        return stated(
            sides=[stated(id=side, command_points=left) for side, left in points],
            last_mover=self._board.id_of(turn.last_mover),
        )

    def plain_schema(self) -> dict[str, CoreSchema]:
        setup = self._board.setup
        side = fields({"id": one_of(setup.sides)}, {"command_points": COUNT})
        return {"sides": list_of(side), "last_mover": one_of(setup.ids, "a unit of the scenario")}

    def load(self, plain: Plain) -> None:
        board, setup, sides = self._board, self._board.setup, plain.get("sides", ())
        for fault in each_once("sides", [side["id"] for side in sides], setup.sides):
            raise ValueError(fault)
        if board.mover != NOBODY and board.side_of[board.mover] != board.state.active:
            raise ValueError(
                f"activation.mover: `{setup.ids[board.mover]}` is not on the active side, {plain['active']}"
            )
        points = {side["id"]: side.get("command_points", 0) for side in sides}
        board.state.turn = BlitzState(
            [points[side] for side in setup.sides], setup.index_of.get(plain.get("last_mover", ""))
        )
