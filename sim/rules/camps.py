"""Capturing camps, and retreating and deploying at them (B13)."""

from collections.abc import Callable

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_unit
from sim.battlefield.scheme import Deed
from sim.combat.shots import take_off_field
from sim.commands import Capture, IllegalCommand, Retreat
from sim.core.state_rows import Presence
from sim.rules.areas import is_inside
from sim.rules.arrivals import arrive, free_place, known_bodies, reveal_those_in_the_way
from sim.rules.conditions import start_traits
from sim.rules.targeting import require_free_hands
from sim.rules.wind_up import begin_action, fail, wind_up
from sim.sight.bearings import heading_of
from sim.sight.knowledge import refresh_sight, reveal, reveal_to


def capture(board: Board, actor: int, _: Capture) -> Deed:
    state, side = board.state, board.side_of[actor]
    name = _camp_here(board, actor, held=False)
    camp = board.setup.scenario.camps[name]
    if any(is_inside(board, enemy, camp) for enemy in board.known_to(side)):
        raise IllegalCommand("an enemy still stands in the camp")

    def deed() -> None:
        begin_action(board, actor)
        if not wind_up(board, actor, "capture", board.ruleset.turn.capture_time):
            return
        if defenders := [enemy for enemy in board.on_field(board.teams.enemies[side]) if is_inside(board, enemy, camp)]:
            reveal_to(board.table, defenders[0], 1 << board.profiles[actor].team)
            fail(board, actor, "capture", "an enemy still stands in the camp")
        else:
            state.camp_owners[name], state.camp_phases[name] = side, 0
            if camp.owner == board.setup.sides[side]:
                state.retaken |= {name}
            reveal(board.table, actor)
            tell_all(
                board, {"event": "capture", "unit": board.ids[actor], "side": board.setup.sides[side], "camp": name}
            )

    return deed


def retreat(board: Board, actor: int, _: Retreat) -> Deed:
    _camp_here(board, actor, held=True)
    require_free_hands(board, actor)
    if board.setup.outfits[actor].soldier.leader:
        raise IllegalCommand("a leader cannot retreat")
    if len(board.on_field(board.teams.own[board.side_of[actor]])) == 1:
        raise IllegalCommand("the last unit on the field cannot retreat")

    def deed() -> None:
        tell_witnesses(board, actor, {"event": "retreat", "unit": board.ids[actor]})
        remembered = board.state.knowledge["remembered"][:, actor].copy()
        take_off_field(board.table, actor, Presence.RESERVE.value)
        board.state.knowledge["remembered"][:, actor] = remembered  # an enemy that did not see it go is none the wiser

    return deed


def deploy(board: Board, side: int, unit_id: str, camp: str | None, pay: Callable[[], None]) -> Deed:
    """Bring on a reserve, by default at the first camp that the side's team holds. `pay` is called if it comes."""
    setup, unit = board.setup, find_unit(board, unit_id)
    if setup.side_of[unit] != side or board.units[unit].presence != Presence.RESERVE:
        raise IllegalCommand(f"{setup.name_of(unit)} is not in this side's reserve")
    held = [name for name in setup.scenario.camps if holds_camp(board, side, name)]
    name = camp or next(iter(held), None)
    if name is None or name not in held:
        raise IllegalCommand(f"this side does not hold {f'the camp `{name}`' if name else 'a camp'}")
    (x, y), (width, length) = setup.scenario.camps[name].at, board.space.layout.size
    middle = setup.scenario.camps[name].place
    if free_place(board, unit, middle, known_bodies(board, unit)) is None:
        raise IllegalCommand(f"there is no room at the camp `{name}`")

    def deed() -> None:
        reveal_those_in_the_way(board, unit, middle)
        spot = free_place(board, unit, middle, board.on_field())
        if spot is None:  # hidden enemies had the last of the room, and nothing is paid
            return
        pay()
        row = board.units[unit]
        if row.prone:  # it crawled off the field
            row.crouched = row.prone = False
            board.update_profile(unit)
        arrive(board, unit, spot, heading_of(width / 2 - x, length / 2 - y), "deploy")
        refresh_sight(board.scene, board.table, unit)
        start_traits(board, unit)

    return deed


def holds_camp(board: Board, side: int, camp: str) -> bool:
    """Whether the side or an ally does."""
    return camp in board.state.camp_owners and not board.teams.hostile[side][board.state.camp_owners[camp]]


def _camp_here(board: Board, actor: int, held: bool) -> str:
    for name, camp in board.setup.scenario.camps.items():
        if is_inside(board, actor, camp) and holds_camp(board, board.side_of[actor], name) == held:
            return name
    raise IllegalCommand(
        f"{board.setup.name_of(actor)} is not in a camp that its side {'holds' if held else 'can take'}"
    )
