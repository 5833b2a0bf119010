"""Harm as points of health: for everyone under `melee.model: blitz`, and for a body under any model (B31, B46)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.combat.attack import AttackOdds, PlannedAttack, critical_share
from sim.combat.odds import outcome_of
from sim.combat.salvo import outcome_against
from sim.combat.shots import fall_if_slain
from sim.rules.targeting import retaliation_to
from sim.rules.team_attacks import salvo_of


def change_health(board: Board, unit: int, change: int, cause: str, by: int) -> None:
    row = board.units[unit]
    before = row.health
    row.health = after = max(0, min(board.profiles[unit].health, before + change))
    if after != before:
        tell_witnesses(
            board,
            unit,
            {"event": "health", "unit": board.ids[unit], "change": after - before, "health": after, "cause": cause},
        )
        fall_if_slain(board.table, unit, by)


def odds_against_health(board: Board, actor: int, planned: PlannedAttack) -> AttackOdds:
    health, answer = board.units[planned.target].health, retaliation_to(board, actor, planned)
    if planned.style == "shove":
        damage = board.ruleset.melee.shove_damage
        return AttackOdds(None, None, 1.0, 0.0, float(min(damage, health)), float(damage >= health), answer)
    salvo, weapon = salvo_of(board, actor, planned), board.setup.outfits[actor].weapons[planned.slot]
    volley = salvo.own[0][1]
    share = critical_share(volley)
    if salvo.is_plain:
        expected, kill_chance = outcome_of(volley.odds, volley.rounds, share, health)
    else:
        _, expected, kill_chance = outcome_against(salvo, health)
    chance = volley.odds.chance
    return AttackOdds(volley, weapon, chance, share, expected, kill_chance, answer, None, salvo.support, salvo.evasion)
