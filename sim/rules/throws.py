"""Throwing a weapon: its blast, its smoke and the cover that it breaks (B39)."""

import math
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.odds import NO_BOOST, attack_odds
from sim.combat.throwing import Position, flight, in_blast
from sim.commands import IllegalCommand, Throw
from sim.core.dice import Stream
from sim.core.rows import UNLIMITED
from sim.core.state import Smoke
from sim.core.state_rows import Unit
from sim.rules.attacks import shoot
from sim.rules.conditions import give_status, update_traits
from sim.rules.moving import Deed
from sim.rules.routes import Place
from sim.rules.targeting import Volley, require_free_hands, require_range, require_weapon
from sim.rules.wind_up import begin_action, draw_covering_fire, open_hostilities, rouse, wind_up
from sim.sight.body import ALL_POINTS
from sim.sight.knowledge import refresh_sight
from sim.specs.gear import Weapon


class Toss(NamedTuple):
    """A throw that the mover can make. As with a blow, each victim's guard is judged now."""

    weapon_id: str
    weapon: Weapon
    path: list[Position]
    guards: dict[int, Unit]  # of those in the blast


def throw(board: Board, command: Throw) -> Deed:
    toss = own_toss(board, command.at)

    def deed() -> None:
        begin_action(board)
        if wind_up(board, "throw", toss.weapon.wind_up, at=command.at):
            board.units[board.mover].throws -= board.units[board.mover].throws != UNLIMITED
            if let_fly(board, toss):
                draw_covering_fire(board)

    return deed


def own_toss(board: Board, at: Place) -> Toss:
    require_weapon(board, "thrown")
    if not board.units[board.mover].throws:
        raise IllegalCommand(f"{board.setup.name_of(board.mover)} has nothing left to throw")
    return toss_at(board, board.setup.outfits[board.mover].weapons["thrown"], at)


def toss_at(board: Board, weapon_id: str, at: Place) -> Toss:
    weapon, world = board.setup.content.weapons[weapon_id], board.space.world
    require_free_hands(board)
    require_on_map(board, at)
    require_range(weapon, math.dist(board.place_of(board.mover), at))
    path = flight(world, board.state.units[board.mover], *at, weapon.arc)
    victims = board.on_field() if weapon.damage or weapon.inflicts else []
    guards = {
        unit: board.units[unit].copy()
        for unit in victims
        if in_blast(world, path[-1], weapon.blast, board.state.units[unit], board.profiles[unit].radius)
    }
    return Toss(weapon_id, weapon, path, guards)


def require_on_map(board: Board, at: Place) -> None:
    if not all(0 <= value <= side for value, side in zip(at, board.space.layout.size, strict=True)):
        raise IllegalCommand(f"({at[0]:g}, {at[1]:g}) is off the map")


def blast_volley(board: Board, toss: Toss, unit: int) -> Volley:
    table, weapon = board.facts, board.profile_with(board.mover, toss.weapon_id)["thrown"]
    attack_odds(table, board.state.units[board.mover], weapon, toss.guards[unit], unit, 1.0, False, NO_BOOST)
    return Volley("thrown", 1, ALL_POINTS, table.odds.copy(), toss.weapon_id)


def let_fly(board: Board, toss: Toss) -> bool:
    """Returns whether any enemy was in the blast."""
    weapon, landing, mover = toss.weapon, toss.path[-1], board.mover
    for unit in toss.guards:
        open_hostilities(board, unit)
    path = [list(point) for point in toss.path]
    board.note_about(mover, "throw", weapon=toss.weapon_id, path=path, at=list(landing), blast=weapon.blast)
    # The thrower last: its own blast may fell it.
    for unit in sorted(toss.guards, key=lambda unit: unit == mover):
        if shoot(board, mover, unit, blast_volley(board, toss, unit), Stream.BLAST) and weapon.inflicts:
            give_status(board, unit, weapon.inflicts)
        rouse(board, unit)
        update_traits(board, unit)
    _change_the_ground(board, weapon, landing)
    return any(board.setup.side_of[unit] != board.state.side for unit in toss.guards)


def age_smoke(board: Board) -> None:
    clouds = board.state.smoke
    board.state.smoke = tuple(cloud._replace(phases=cloud.phases - 1) for cloud in clouds if cloud.phases > 1)
    if len(board.state.smoke) < len(clouds):
        for cloud in clouds:
            if cloud.phases <= 1:
                board.note("smoke_cleared", at=list(cloud[:3]))
        _look_again(board)


def _change_the_ground(board: Board, weapon: Weapon, landing: Position) -> None:
    state = board.state
    broken = set(board.space.breakables_in_blast(landing, weapon.blast)) if weapon.breaks_cover else set()
    if broken:
        state.broken |= {int(solid) for solid in broken}
        board.note("broken", solids=sorted(int(solid) for solid in broken))
    if weapon.smoke:
        state.smoke += (Smoke(*landing, float(weapon.blast), weapon.smoke),)
        board.note("smoke", at=list(landing), radius=weapon.blast, phases=weapon.smoke)
    if broken or weapon.smoke:
        _look_again(board)


def _look_again(board: Board) -> None:
    board.restage()
    for unit in board.on_field(0):
        refresh_sight(board.scene, board.table, unit)
