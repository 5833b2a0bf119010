"""Standing, crouching and lying down, and the shield (B3, B44)."""

from typing import NamedTuple

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.commands import EndActivation, IllegalCommand, Stance
from sim.events.parts import if_prone
from sim.motion.stepping import update_zones
from sim.specs.gear import Weapon


class Posture(NamedTuple):
    """One who is prone is crouched too, and has no shield raised."""

    crouched: bool
    shield_raised: bool
    prone: bool


def posture_of(board: Board, unit: int) -> Posture:
    row = board.units[unit]
    return Posture(row.crouched, row.shield_raised, row.prone)


def wanted_posture(board: Board, actor: int, command: Stance | EndActivation) -> Posture:
    """What the command leaves unsaid stays as it is. Saying `crouched` alone gets a prone soldier up."""
    row, crouched, shield_raised = board.units[actor], command.crouched, command.shield_raised
    if row.body.number and (crouched or command.prone):
        raise IllegalCommand(f"{board.setup.name_of(actor)} cannot crouch or lie down")
    if shield_raised and not board.setup.outfits[actor].shield:
        raise IllegalCommand(f"{board.setup.name_of(actor)} has no shield")
    if command.prone or (row.prone and command.prone is None and crouched is None):
        if shield_raised:
            raise IllegalCommand("a shield cannot be raised lying down")
        if not row.prone:
            _require_room_to_lie(board, actor)
        return Posture(True, False, True)
    return Posture(
        row.crouched and not row.prone if crouched is None else crouched,
        row.shield_raised if shield_raised is None else shield_raised,
        False,
    )


def set_posture(board: Board, unit: int, posture: Posture) -> None:
    row = board.units[unit]
    if posture == (row.crouched, row.shield_raised, was_prone := row.prone):
        return
    row.crouched, row.shield_raised, row.prone = posture
    if row.prone != was_prone:
        board.update_profile(unit)
        if row.prone:
            update_zones(board.space.world, board.table)  # it holds nobody now
    tell_witnesses(
        board,
        unit,
        {
            "event": "stance",
            "unit": board.ids[unit],
            "crouched": row.crouched,
            **if_prone(row.prone),
            "shield_raised": row.shield_raised,
        },
    )


def require_footing(board: Board, actor: int, doing: str, weapon: Weapon | None = None) -> None:
    """Lying down, a soldier can only shoot, and only a `weapon` that allows it."""
    if board.units[actor].prone and not (weapon and weapon.prone):
        what = f"{doing} this weapon" if weapon else doing
        raise IllegalCommand(f"{board.setup.name_of(actor)} cannot {what} lying down")


def _require_room_to_lie(board: Board, actor: int) -> None:
    if not board.ruleset.turn.prone:
        raise IllegalCommand("these rules do not let soldiers lie down")
    if board.setup.outfits[actor].kind.body:
        raise IllegalCommand(f"{board.setup.name_of(actor)} cannot lie down")
    if board.is_engaged(actor):
        raise IllegalCommand(f"{board.setup.name_of(actor)} is engaged in melee, and cannot lie down")
