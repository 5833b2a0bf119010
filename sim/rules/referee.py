"""Taking a command, under any turn scheme and combat model: who may give one, its check, and what always follows."""

from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.commands import Command, Concede, IllegalCommand
from sim.rules.checks import check_for_side
from sim.rules.sighting_events import describe_sighted
from sim.rules.upkeep import set_out_field


def begin(board: Board) -> None:
    set_out_field(board)
    board.scheme.begin()
    board.scheme.follow_up()


def deciders(board: Board) -> frozenset[int]:
    """The sides that owe a command. A question of the combat model comes before all else."""
    asked = board.combat.asked()
    return board.scheme.deciders() if asked is None else frozenset((asked,))


def check(board: Board, side: int, command: Command) -> Deed:
    """Return what carries the command out, or raise IllegalCommand. Checking changes nothing."""
    if Command not in type(command).__mro__:
        raise TypeError(f"expected a command, found {command!r}; `read_command` makes one from plain data")
    if board.state.ending:
        raise IllegalCommand("the battle is over")
    scheme, asked = board.scheme, board.combat.asked()
    if side not in (scheme.deciders() if asked is None else (asked,)):
        raise IllegalCommand(
            "another side has a decision to take" if side == board.state.active else "it is another side's phase"
        )
    if asked is None:
        return scheme.check(side, command)
    return check_for_side(board, side, command) if type(command) is Concede else board.combat.check(side, command)


def why_not(board: Board, side: int, command: Command) -> str | None:
    try:
        check(board, side, command)
    except IllegalCommand as refusal:
        return str(refusal)
    return None


def apply(board: Board, side: int, command: Command) -> None:
    deed = check(board, side, command)
    if not command.keeps_route:
        board.state.route = None
    first_entry, combat = board.log.filled.entries, board.combat
    deed()
    combat.after_command()
    if combat.asked() is None or board.state.ending:
        board.scheme.follow_up()
    describe_sighted(board, first_entry)
