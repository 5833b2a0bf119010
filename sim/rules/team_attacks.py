"""Who joins in an attack, and whether its target may dive aside (B49, B50)."""

from sim.battlefield.board import Board
from sim.combat.attack import PlannedAttack, Volley
from sim.combat.magazines import loaded_in
from sim.combat.odds import Angle, reaches, support_odds
from sim.combat.salvo import Salvo, Shots
from sim.rules.targeting import angle_of, range_to, ranged_slots, volley_of
from sim.sight.casting import cast_in_range
from sim.specs.measures import MILLI, TOLERANCE


def salvo_of(board: Board, actor: int, blow: PlannedAttack) -> Salvo:
    """Of a blow other than a shove. Both units count as the plan has them, so the odds shown are the odds rolled."""
    own, fire = [(actor, volley_of(board, actor, blow))], board.ruleset.fire
    evasion = evasion_chance(board, actor, blow) if fire.evasion else 0.0
    return Salvo(own, support_for(board, actor, blow), evasion, fire.evaded_damage)


def support_for(board: Board, actor: int, blow: PlannedAttack) -> Shots:
    """The bursts of the friends who join in, the most harmful first. Nobody joins in a skill."""
    rules = board.ruleset.fire.support
    if not rules.shooters or blow.strike:
        return []
    offers, here, farthest = [], blow.attacker, ((rules.distance + TOLERANCE) * MILLI) ** 2
    for friend in board.on_field(board.teams.friends[board.side_of[actor]]):
        row = board.units[friend]
        near = friend != actor and (row.x - here.x) ** 2 + (row.y - here.y) ** 2 + (row.z - here.z) ** 2 <= farthest
        if near and is_free_to_support(board, friend) and (volley := _burst_of(board, friend, blow)):
            offers.append((friend, volley))
    offers.sort(key=lambda offer: (-harm_of(offer[1]), board.profiles[offer[0]].id_order))
    return offers[: rules.shooters]


def is_free_to_support(board: Board, unit: int) -> bool:
    row = board.units[unit]
    busy = row.supported or row.hold_fire or row.overwatch
    return (
        not busy
        and bool(board.profiles[unit].ranged.slot)
        and not board.is_engaged(unit)
        and board.combat.can_act(unit)
    )


def harm_of(volley: Volley) -> float:
    return float(volley.rounds * volley.odds.chance * volley.odds.damage)


def evasion_chance(board: Board, actor: int, blow: PlannedAttack) -> float:
    """The target must be on its feet, and have its attacker in its field of view before the shot gives that away."""
    target, guard = blow.target, blow.guard
    chance = board.setup.outfits[target].kind.evasion
    if not chance or guard.prone or not board.are_hostile(actor, target) or not board.combat.can_act(target):
        return 0.0
    attacker = blow.attacker.copy(has_fired=board.units[actor].has_fired)
    sees = angle_of(board, blow) is Angle.FRONT and cast_in_range(board.scene, guard, board.profiles[target], attacker)
    return chance if sees else 0.0


def _burst_of(board: Board, friend: int, blow: PlannedAttack) -> Volley | None:
    """With the first of its weapons that is loaded, in range, and able to do harm."""
    row, profile, table = board.units[friend], board.profiles[friend], board.query_table
    wounds = board.setup.rules.model_resolves and not blow.guard.body.number  # then the damage says nothing
    for slot in ranged_slots(board, friend):
        weapon, loaded = profile[slot], loaded_in(row, slot)
        if not loaded or not reaches(weapon, range_to(board, friend, blow.target)):
            continue
        if not (mask := cast_in_range(board.scene, row, profile, blow.guard)):
            return None
        support_odds(table, friend, weapon, blow.guard, blow.target, mask, float(board.ruleset.fire.support.accuracy))
        if table.odds.chance and (table.odds.damage or wounds):
            return Volley(slot, min(weapon.burst, loaded), mask, table.odds.copy())
    return None
