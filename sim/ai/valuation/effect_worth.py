"""What attacks, effects and statuses are worth, in points of health. A new skill needs no new code here."""

from sim.ai.valuation.situation import Situation
from sim.combat.attack import PlannedAttack
from sim.combat.magazines import field_of
from sim.rules.consequences import supplies_gained
from sim.rules.effects import gets_effect
from sim.rules.targeting import ranged_slots
from sim.specs.effects import Effect

# Rough sizes of things, for weighing effects against plain damage.
ATTACK = 35.0  # the damage of an ordinary attack
_HITS_AN_ATTACK = 1.6
_ATTACKS_SUFFERED = 0.6  # by a unit in the enemy's reach, in a phase
_REACTION_SHARE = 0.3  # of a unit's damage
_MOVEMENT_SHARE = 0.25  # of a unit's worth in a phase
_FRIENDLY_FIRE = 1.5
_INTERRUPTED = 0.12  # chance that a charge is hit on the way
_INTERRUPTED_IN_A_ZONE = 0.25


def harm(situation: Situation, unit: int, dealt: float, kill_chance: float) -> float:
    """The worth of hurting a unit, which is negative for a friend."""
    board, level = situation.board, situation.level
    frailty = 1 - board.units[unit].health / board.profiles[unit].health
    worth = dealt * (1 + level.focus * frailty) + level.kill * kill_chance
    return -_FRIENDLY_FIRE * worth if unit in situation.ours else situation.importance_of(unit) * worth


def sure_harm(situation: Situation, unit: int, damage: float, chance: float = 1.0) -> float:
    health = situation.board.units[unit].health
    return harm(situation, unit, chance * min(damage, health), chance * (damage >= health))


def attack_worth(situation: Situation, blow: PlannedAttack) -> float:
    target, style, prospect = blow.target, blow.style, situation.board.combat.odds_of(situation.board.mover, blow)
    worth, survives = harm(situation, target, prospect.expected, prospect.kill_chance), 1 - prospect.kill_chance
    weapon = situation.setup.content.weapons.get(prospect.weapon or "")
    for status in (weapon and weapon.inflicts, blow.strike and blow.strike.inflicts):
        if status:
            worth += survives * prospect.chance * status_worth(situation, target, status)
    if answer := prospect.answer:
        worth -= situation.level.caution * survives * answer.rounds * answer.chance * answer.damage
    if style in ("charge_in", "close_in"):
        theirs = situation.setup.outfits[target].weapons
        return worth * (1 - (_INTERRUPTED_IN_A_ZONE if "melee" in theirs else _INTERRUPTED))
    return worth * situation.tactics.withdrawal_share if style in ("back_off", "back_pedal") else worth


def effect_worth(situation: Situation, effect: Effect, unit: int) -> float:
    """The worth of everything in an effect but its attack."""
    board = situation.board
    if (effect.only or effect.against) and not gets_effect(board, effect, unit):
        return 0.0
    worth = sure_harm(situation, unit, effect.damage) if effect.damage else 0.0
    worth *= situation.tactics.effect_damage_share
    if effect.status:
        worth += status_worth(situation, unit, effect.status)
    if unit not in situation.ours:
        return worth
    benefit = float(min(effect.heal, situation.wound(unit))) if effect.heal else 0.0
    if effect.cure:
        for status, _ in board.state.statuses.get(unit, ()):
            benefit += (
                max(0.0, -_status_benefit(situation, unit, status)) * situation.setup.content.statuses[status].harmful
            )
    if (
        effect.reload
        and board.units[unit].loaded < board.profiles[unit].ranged.attack_rounds
        and board.units[unit].ammo
    ):
        benefit += ATTACK * situation.contact(unit) / 2
    if effect.ammo:
        rounds, throws = supplies_gained(board, unit, effect.ammo)
        row, profile = board.units[unit], board.profiles[unit]
        runs_short = any(
            row[field_of(slot, "ammo")] < max(2, profile[slot].magazine) for slot in ranged_slots(board, unit)
        )
        benefit += ATTACK / 2 * (min(throws, 2) + (rounds > 0 and runs_short))
    if effect.refresh and board.units[unit].activations:
        benefit += ATTACK * _MOVEMENT_SHARE / 2
    if effect.movement and unit == board.mover:
        benefit += situation.level.advance * effect.movement / 100
    return worth + situation.level.support * benefit


def status_worth(situation: Situation, unit: int, status: str) -> float:
    if status in dict(situation.board.state.statuses.get(unit, ())):
        return 0.0
    benefit = situation.level.support * _status_benefit(situation, unit, status)
    return benefit if unit in situation.ours else -benefit


def _status_benefit(situation: Situation, unit: int, status: str) -> float:
    """How much better off the bearer is."""
    own, other, hit, shield, armour, aggro, dealing, reacting, movement, damage = situation.cache.statuses[status]
    contact = situation.contact(unit)
    if not (contact or damage or movement):
        return 0.0
    level, outfit, is_friend = situation.level, situation.setup.outfits[unit], unit in situation.ours
    now = min(1.0, situation.turns_left / len(situation.friends))  # the share of this phase that is left
    acting, suffering = (now + own, other) if is_friend else (other, 2 * (now + own))
    if shield:
        hit *= 1 - situation.board.profiles[unit].shield * shield / 2
    saved = _ATTACKS_SUFFERED * (ATTACK * (1 - hit) + _HITS_AN_ATTACK * armour) + aggro * level.bait
    dealt = acting * ATTACK * dealing
    if "ranged" in outfit.weapons:
        dealt += suffering * ATTACK * _REACTION_SHARE * reacting / 2
    moved = acting * movement * level.advance * outfit.kind.movement / 100
    return contact * (dealt + suffering * saved) + moved / 2 - damage * (own if is_friend else other)
