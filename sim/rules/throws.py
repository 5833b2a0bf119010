"""Throwing a weapon: its blast, its smoke and the cover that it breaks (B39)."""

import math
from typing import NamedTuple

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.scheme import Deed
from sim.combat.attack import Volley
from sim.combat.odds import NO_BOOST, attack_odds
from sim.combat.throwing import Position, flight, in_blast
from sim.commands import IllegalCommand, Throw
from sim.core.dice import Stream
from sim.core.rows import UNLIMITED
from sim.core.state import Smoke
from sim.core.state_rows import Unit
from sim.rules.attacks import shoot
from sim.rules.conditions import give_status, update_traits
from sim.rules.sighting_events import look_again
from sim.rules.targeting import require_free_hands, require_range, require_weapon
from sim.rules.wind_up import begin_action, draw_covering_fire, open_hostilities, rouse, wind_up
from sim.sight.body import ALL_POINTS
from sim.specs.gear import Weapon
from sim.specs.measures import Place


class Toss(NamedTuple):
    """A throw that the mover can make. As with a blow, each victim's guard is judged now."""

    weapon_id: str
    weapon: Weapon
    path: list[Position]
    guards: dict[int, Unit]  # of those in the blast


def throw(board: Board, actor: int, command: Throw) -> Deed:
    toss = own_toss(board, actor, command.at)

    def deed() -> None:
        begin_action(board, actor)
        if wind_up(board, actor, "throw", toss.weapon.wind_up, at=command.at):
            board.units[actor].throws -= board.units[actor].throws != UNLIMITED
            if let_fly(board, actor, toss):
                draw_covering_fire(board, actor)

    return deed


def own_toss(board: Board, actor: int, at: Place) -> Toss:
    require_weapon(board, actor, "thrown")
    if not board.units[actor].throws:
        raise IllegalCommand(f"{board.setup.name_of(actor)} has nothing left to throw")
    return toss_at(board, actor, board.setup.outfits[actor].weapons["thrown"], at)


def toss_at(board: Board, actor: int, weapon_id: str, at: Place) -> Toss:
    weapon, world = board.setup.content.weapons[weapon_id], board.space.world
    require_free_hands(board, actor)
    require_on_map(board, at)
    require_range(weapon, math.dist(board.place_of(actor), at))
    path = flight(world, board.units[actor], *at, weapon.arc)
    victims = board.on_field() if weapon.damage or weapon.inflicts else []
    guards = {
        unit: board.units[unit].copy()
        for unit in victims
        if in_blast(world, path[-1], weapon.blast, board.units[unit], board.profiles[unit].radius)
    }
    return Toss(weapon_id, weapon, path, guards)


def require_on_map(board: Board, at: Place) -> None:
    if not all(0 <= value <= side for value, side in zip(at, board.space.layout.size, strict=True)):
        raise IllegalCommand(f"({at[0]:g}, {at[1]:g}) is off the map")


def blast_volley(board: Board, actor: int, toss: Toss, unit: int) -> Volley:
    table, weapon = board.facts, board.profile_with(actor, toss.weapon_id).thrown
    attack_odds(table, board.units[actor], weapon, toss.guards[unit], unit, 1.0, False, NO_BOOST)
    return Volley("thrown", 1, ALL_POINTS, table.odds.copy(), toss.weapon_id)


def let_fly(board: Board, actor: int, toss: Toss) -> bool:
    """Returns whether any enemy was in the blast."""
    weapon, landing = toss.weapon, toss.path[-1]
    for unit in toss.guards:
        open_hostilities(board, actor, unit)
    path = [list(point) for point in toss.path]
    tell_witnesses(
        board,
        actor,
        {
            "event": "throw",
            "unit": board.ids[actor],
            "weapon": toss.weapon_id,
            "path": path,
            "at": list(landing),
            "blast": weapon.blast,
        },
    )
    # The thrower last: its own blast may fell it.
    for unit in sorted(toss.guards, key=lambda unit: unit == actor):
        if shoot(board, actor, unit, blast_volley(board, actor, toss, unit), Stream.BLAST) and weapon.inflicts:
            give_status(board, unit, weapon.inflicts)
        rouse(board, actor, unit)
        update_traits(board, unit)
    _change_the_ground(board, weapon, landing)
    return any(board.are_hostile(actor, unit) for unit in toss.guards)


def age_smoke(board: Board) -> None:
    clouds = board.state.smoke
    board.state.smoke = tuple(cloud._replace(phases=cloud.phases - 1) for cloud in clouds if cloud.phases > 1)
    if len(board.state.smoke) < len(clouds):
        for cloud in clouds:
            if cloud.phases <= 1:
                tell_all(board, {"event": "smoke_cleared", "at": list(cloud[:3])})
        look_again(board)


def _change_the_ground(board: Board, weapon: Weapon, landing: Position) -> None:
    state = board.state
    broken = set(board.space.breakables_in_blast(landing, weapon.blast)) if weapon.breaks_cover else set()
    if broken:
        state.broken |= {int(solid) for solid in broken}
        tell_all(board, {"event": "broken", "solids": sorted(int(solid) for solid in broken)})
    if phases := board.setup.duration(weapon.smoke):
        state.smoke += (Smoke(*landing, float(weapon.blast), phases),)
        tell_all(board, {"event": "smoke", "at": list(landing), "radius": weapon.blast, "phases": phases})
    if broken or weapon.smoke:
        look_again(board)
