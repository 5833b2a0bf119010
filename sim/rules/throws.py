"""Throwing a weapon: its blast, its smoke and the cover that it breaks (B39)."""

import math
from typing import NamedTuple

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.attack import Volley
from sim.combat.odds import NO_BOOST, attack_odds, strike_from
from sim.combat.throwing import Position, flight, in_blast
from sim.commands import IllegalCommand, Throw
from sim.core.dice import Stream
from sim.core.rows import UNLIMITED
from sim.core.state import LaidTrap, Smoke
from sim.core.state_rows import Unit
from sim.rules.attacks import shoot
from sim.rules.breaking import break_solids
from sim.rules.conditions import give_status, update_traits
from sim.rules.sighting_events import look_again
from sim.rules.stances import require_footing
from sim.rules.targeting import require_free_hands, require_range, require_weapon
from sim.rules.traps import clear, traps_in_blast
from sim.rules.wind_up import begin_action, draw_covering_fire, reveal_attack, rouse, wind_up
from sim.sight.body import ALL_POINTS
from sim.specs.gear import Weapon
from sim.specs.measures import FloorPlace


class PlannedThrow(NamedTuple):
    """A throw that the mover can make. As with a blow, each victim's guard is judged now."""

    weapon_id: str
    weapon: Weapon
    path: list[Position]
    guards: dict[int, Unit]  # of those in the blast


def throw(board: Board, actor: int, command: Throw) -> Deed:
    planned = plan_own_throw(board, actor, command.at)

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, "throw", planned.weapon.wind_up, at=command.at):
            board.units[actor].throws -= board.units[actor].throws != UNLIMITED
            if land_throw(board, actor, planned):
                draw_covering_fire(board, actor)

    return deed


def plan_own_throw(board: Board, actor: int, at: FloorPlace) -> PlannedThrow:
    require_weapon(board, actor, "thrown")
    if not board.units[actor].throws:
        raise IllegalCommand(f"{board.setup.name_of(actor)} has nothing left to throw")
    return plan_throw(board, actor, board.setup.outfits[actor].weapons["thrown"], at)


def plan_throw(board: Board, actor: int, weapon_id: str, at: FloorPlace) -> PlannedThrow:
    weapon, world = board.setup.content.weapons[weapon_id], board.space.world
    require_footing(board, actor, "throw")
    require_free_hands(board, actor)
    require_on_map(board, at)
    require_range(weapon, math.dist(board.place_of(actor), at[:2]))
    path = flight(world, board.units[actor], board.space.surface_at(at, board.position_of(actor)[2]), weapon.arc)
    victims = board.on_field() if weapon.damage or weapon.inflicts else []
    guards = {
        unit: board.units[unit].copy()
        for unit in victims
        if in_blast(world, path[-1], weapon.blast, board.units[unit], board.profiles[unit].radius)
    }
    return PlannedThrow(weapon_id, weapon, path, guards)


def require_on_map(board: Board, at: FloorPlace) -> None:
    if not all(0 <= value <= side for value, side in zip(at[:2], board.space.layout.size, strict=True)):
        raise IllegalCommand(f"({at[0]:g}, {at[1]:g}) is off the map")


def blast_volley(board: Board, actor: int, planned: PlannedThrow, unit: int) -> Volley:
    table, weapon = board.query_table, board.profile_with(actor, planned.weapon_id).thrown
    attack_odds(table, board.units[actor], weapon, planned.guards[unit], unit, 1.0, False, NO_BOOST)
    if table.odds.side:
        strike_from(table, weapon, planned.guards[unit], unit, *planned.path[-1][:2])
    return Volley("thrown", 1, ALL_POINTS, table.odds.copy(), planned.weapon_id)


def land_throw(board: Board, actor: int, planned: PlannedThrow) -> bool:
    """Returns whether any enemy was in the blast."""
    weapon, landing = planned.weapon, planned.path[-1]
    for unit in planned.guards:
        reveal_attack(board, actor, unit)
    path = [list(point) for point in planned.path]
    tell_witnesses(
        board,
        actor,
        {
            "event": "throw",
            "unit": board.ids[actor],
            "weapon": planned.weapon_id,
            "path": path,
            "at": list(landing),
            "blast": weapon.blast,
        },
    )
    # The thrower last: its own blast may fell it.
    for unit in sorted(planned.guards, key=lambda unit: unit == actor):
        if shoot(board, actor, unit, blast_volley(board, actor, planned, unit), Stream.BLAST) and weapon.inflicts:
            give_status(board, unit, weapon.inflicts)
        rouse(board, actor, unit)
        update_traits(board, unit)
    clear(board, traps_cleared_by(board, planned), actor)
    _break_cover_and_lay_smoke(board, actor, weapon, landing)
    return any(board.are_hostile(actor, unit) for unit in planned.guards)


def traps_cleared_by(board: Board, planned: PlannedThrow) -> list[LaidTrap]:
    """A blast clears any side's traps, known or not; smoke clears none (B51)."""
    weapon = planned.weapon
    return traps_in_blast(board, planned.path[-1], weapon.blast) if weapon.damage or weapon.breaks_cover else []


def age_smoke(board: Board) -> None:
    clouds = board.state.smoke
    board.state.smoke = tuple(cloud._replace(phases=cloud.phases - 1) for cloud in clouds if cloud.phases > 1)
    if len(board.state.smoke) < len(clouds):
        for cloud in clouds:
            if cloud.phases <= 1:
                tell_all(board, {"event": "smoke_cleared", "at": list(cloud[:3])})
        look_again(board)


def _break_cover_and_lay_smoke(board: Board, actor: int, weapon: Weapon, landing: Position) -> None:
    state = board.state
    if weapon.breaks_cover:
        break_solids(board, board.space.breakables_in_blast(landing, weapon.blast), actor)
    if phases := board.setup.duration(weapon.smoke):
        state.smoke += (Smoke(*landing, float(weapon.blast), phases),)
        tell_all(board, {"event": "smoke", "at": list(landing), "radius": weapon.blast, "phases": phases})
    if weapon.smoke:
        look_again(board)
