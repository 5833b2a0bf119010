"""Capturing camps, and retreating and deploying at them (B13)."""

from sim.battlefield.board import Board
from sim.combat.profiles import limit_of
from sim.combat.shots import take_off_field
from sim.commands import Capture, Deploy, IllegalCommand, Retreat
from sim.core.state_rows import Presence
from sim.rules.areas import is_inside
from sim.rules.arrivals import arrive, free_place, known_bodies, reveal_those_in_the_way
from sim.rules.moving import Deed
from sim.rules.targeting import require_free_hands, weapon_of
from sim.rules.wind_up import begin_action, fail, require_command_points, wind_up
from sim.sight.bearings import heading_of
from sim.sight.knowledge import refresh_sight, reveal


def equip(board: Board, unit: int) -> None:
    """Give a unit its full health, stamina and ammunition."""
    row, profile = board.units[unit], board.profiles[unit]
    row.health, row.stamina = profile.health, profile.stamina
    if ranged := weapon_of(board, unit, "ranged"):
        row.loaded, row.ammo = ranged.magazine, limit_of(ranged.ammo)
    if thrown := weapon_of(board, unit, "thrown"):
        row.throws = limit_of(thrown.ammo)


def capture(board: Board, _: Capture) -> Deed:
    state, mover = board.state, board.mover
    name = _camp_here(board, held=False)
    camp = board.setup.scenario.camps[name]
    if any(is_inside(board, enemy, camp) for enemy in board.known_to(state.side)):
        raise IllegalCommand("an enemy still stands in the camp")

    def deed() -> None:
        begin_action(board)
        if not wind_up(board, "capture", board.ruleset.turn.capture_time):
            return
        if defenders := [enemy for enemy in board.on_field(1 - state.side) if is_inside(board, enemy, camp)]:
            reveal(board.table, defenders[0])
            fail(board, "capture", "an enemy still stands in the camp")
        else:
            state.camp_owners[name], state.camp_phases[name] = state.side, 0
            if camp.owner == board.setup.sides[state.side]:
                state.retaken |= {name}
            reveal(board.table, mover)
            board.note("capture", unit=board.id_of(mover), side=board.setup.sides[state.side], camp=name)

    return deed


def retreat(board: Board, _: Retreat) -> Deed:
    mover = board.mover
    _camp_here(board, held=True)
    require_free_hands(board)
    if board.setup.outfits[mover].soldier.leader:
        raise IllegalCommand("a leader cannot retreat")
    if len(board.on_field(board.state.side)) == 1:
        raise IllegalCommand("the last unit on the field cannot retreat")

    def deed() -> None:
        board.note_about(mover, "retreat")
        remembered = board.units[mover].remembered
        take_off_field(board.table, mover, Presence.RESERVE.value)
        board.units[mover].remembered = remembered  # an enemy that did not see it leave is none the wiser

    return deed


def deploy(board: Board, command: Deploy) -> Deed:
    state, setup, unit = board.state, board.setup, board.find(command.unit)
    if setup.side_of[unit] != state.side or board.units[unit].presence != Presence.RESERVE:
        raise IllegalCommand(f"{setup.name_of(unit)} is not in this side's reserve")
    held = [name for name in setup.scenario.camps if state.camp_owners.get(name) == state.side]
    name = command.camp or next(iter(held), None)
    if name is None or name not in held:
        raise IllegalCommand(f"this side does not hold {f'the camp `{name}`' if name else 'a camp'}")
    require_command_points(board, board.ruleset.turn.deploy_cost)
    (x, y), (width, length) = setup.scenario.camps[name].at, board.space.layout.size
    if free_place(board, unit, (x, y), known_bodies(board, unit)) is None:
        raise IllegalCommand(f"there is no room at the camp `{name}`")

    def deed() -> None:
        reveal_those_in_the_way(board, unit, (x, y))
        spot = free_place(board, unit, (x, y), board.on_field())
        if spot is None:  # hidden enemies had the last of the room, and nothing is paid
            return
        state.command_points[state.side] -= board.ruleset.turn.deploy_cost
        board.note("deploy", side=setup.sides[state.side], command_points=state.command_points[state.side])
        arrive(board, unit, spot, heading_of(width / 2 - x, length / 2 - y), "deploy")
        refresh_sight(board.scene, board.table, unit)

    return deed


def _camp_here(board: Board, held: bool) -> str:
    for name, camp in board.setup.scenario.camps.items():
        if is_inside(board, board.mover, camp) and (board.state.camp_owners.get(name) == board.state.side) == held:
            return name
    raise IllegalCommand(
        f"{board.setup.name_of(board.mover)} is not in a camp that its side {'holds' if held else 'can take'}"
    )
