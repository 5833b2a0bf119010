"""The best action from where the mover stands, judged on true odds."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from sim import commands
from sim.ai.navigation.leash import may_go
from sim.ai.valuation.effect_worth import ATTACK, attack_worth, effect_worth, status_worth, sure_harm
from sim.ai.valuation.rescues import rescue_steps
from sim.ai.valuation.situation import Situation, nearest
from sim.combat.attack import PlannedAttack
from sim.combat.magazines import MORE_SLOTS
from sim.commands import Aim, AttackStyle, Command, IllegalCommand
from sim.core.rows import NOBODY
from sim.rules.allowance import movement_left
from sim.rules.areas import is_inside, is_within
from sim.rules.bodies import nearest_floor_place
from sim.rules.effects import Focus, affected_by
from sim.rules.skills import skill_cost
from sim.rules.targeting import blows_at, range_of, strike_at, weapon_of
from sim.sight.casting import cast
from sim.specs.effects import Ability, Skill, Strike
from sim.specs.gear import Weapon
from sim.specs.measures import HALF_STEP, FloorPlace, Place

_TARGETS = 3  # weighed exactly, of those in range
_LONGEST_CHARGE = 16 * HALF_STEP
LEAST_WORTH = 0.5  # worth below which an action is not worth its wind-up
_SKILL_PRICE = 2.0  # of its stamina, cooldown and movement, which a plain attack does not spend
_STANDING_ORDER = 2.0
_SMOKE_SHARE = 0.5  # of the threat that smoke takes away
_SMOKE_AHEAD = 1.2  # cloud radii from the thrower
_EMPTY_HANDED = 0.5  # share of an attack that being loaded is worth


class Choice(NamedTuple):
    worth: float
    command: Command


def best_attack(situation: Situation) -> Choice | None:
    """Every AI level picks its target with this."""
    return max(_attacks(situation, _targets(situation)), default=None, key=lambda choice: choice.worth)


def best_action(situation: Situation) -> Choice | None:
    return best_legal(situation, _actions(situation))


def ranked_actions(situation: Situation, count: int) -> list[Choice]:
    return list(islice(_legal(situation, _actions(situation)), count))


def best_precaution(situation: Situation, threat: float, toward: Place) -> Choice | None:
    """Smoke or a standing order. `threat` is what the enemy could do here, and `toward` where it is expected."""
    return best_legal(situation, [*_standing_orders(situation, toward), *_smoke(situation, threat)])


def reload_worth(situation: Situation, unit: int) -> float:
    """What spending its action on a reload is worth to a unit."""
    board = situation.board
    weapon = weapon_of(board, unit, "ranged")
    if weapon is None or (loaded := board.units[unit].loaded) >= weapon.magazine:
        return 0.0
    if not board.units[unit].ammo or board.ruleset.reaction.reloads == "activation_end":
        return 0.0
    if loaded >= (weapon.attack_rounds or weapon.burst):
        return LEAST_WORTH * 2 * (board.ruleset.reaction.reloads == "never")
    attacks_again = situation.turns_to_spare > 0 and bool(situation.known_foes)
    return ATTACK * _EMPTY_HANDED * (board.ruleset.reaction.reloads == "never" or attacks_again)


def _actions(situation: Situation) -> list[Choice]:
    targets = _targets(situation)
    choices = [*_attacks(situation, targets), *_other_actions(situation), *_throws(situation)]
    return [*choices, *_skills(situation, targets)] if situation.level.skills else choices


def best_legal(situation: Situation, choices: list[Choice]) -> Choice | None:
    """The legal choice of most worth, if any is worth its wind-up."""
    return next(_legal(situation, choices), None)


def _legal(situation: Situation, choices: list[Choice]) -> Iterator[Choice]:
    for choice in sorted(choices, key=lambda choice: -choice.worth):
        vetted = isinstance(choice.command, commands.Attack)  # it came from `blows_at`
        if choice.worth >= LEAST_WORTH and (vetted or situation.view.why_not(choice.command) is None):
            yield choice


def _targets(situation: Situation) -> list[int]:
    """The enemies in range and in the mover's sight, the most inviting first."""
    board, mover = situation.board, situation.board.mover
    here, ranged, melee = board.place_of(mover), weapon_of(board, mover, "ranged"), weapon_of(board, mover, "melee")
    farthest = max(ranged.range.max if ranged else 0, melee.reach.max + _LONGEST_CHARGE if melee else 0)
    if board.profiles[mover].more_weapons:
        farthest = max(farthest, range_of(board, mover))
    near = sorted(
        (span + 4 * board.units[foe].health / situation.importance_of(foe), foe)
        for foe, place in situation.known_foes.items()
        if (span := math.dist(here, place)) <= farthest
    )
    seen = [foe for _, foe in near if cast(board.scene, board.units[mover], board.units[foe])]
    return seen[:_TARGETS] + [foe for foe in seen[_TARGETS:] if foe in board.setup.engines]


def _attacks(situation: Situation, targets: list[int]) -> Iterator[Choice]:
    board = situation.board
    here, charge = board.place_of(board.mover), board.profiles[board.mover].melee.max + _LONGEST_CHARGE
    for foe in targets:
        aims: tuple[Aim, ...] = ("body", "head") if board.units[foe].crouched else ("body",)
        near = math.dist(here, situation.known_foes[foe]) <= charge
        for aim in aims:
            for blow in blows_at(board, board.mover, foe, aim, melee=near):
                if not isinstance(blow, PlannedAttack) or blow.movement > _LONGEST_CHARGE * 2:
                    continue
                if not blow.destination or may_go(board, board.mover, [blow.destination]):
                    weapon = board.setup.outfits[board.mover].weapons[blow.slot] if blow.slot in MORE_SLOTS else None
                    attack = _attack(board.setup.ids[foe], blow.style, aim, weapon)
                    yield Choice(attack_worth(situation, blow) + _distance_worth(situation, blow), attack)


@lru_cache(maxsize=256)
def _attack(target: str, style: AttackStyle, aim: Aim, weapon: str | None) -> Command:
    return commands.Attack(target=target, style=style, aim=aim, weapon=weapon)


def _distance_worth(situation: Situation, blow: PlannedAttack) -> float:
    """Ending inside a long weapon's reach, or pushing an enemy off a shooter, spares the mover its blows."""
    theirs, level = weapon_of(situation.board, blow.target, "melee"), situation.level
    if blow.approach is None or theirs is None:
        return 0.0
    if blow.style == "shove":
        return level.threat * ATTACK
    apart = blow.approach.distance + blow.approach.lunge / 2
    return level.threat * ATTACK * (not theirs.reach.min <= apart <= theirs.reach.max)


def _other_actions(situation: Situation) -> Iterator[Choice]:
    """Captures, rescues and reloading."""
    board, mover, level = situation.board, situation.board.mover, situation.level
    for name, camp in situation.setup.scenario.camps.items():
        if board.state.camp_owners.get(name) != situation.side and is_inside(board, mover, camp):
            yield Choice(level.objective, commands.Capture())
    if board.state.casualties:
        yield from (Choice(*step) for step in rescue_steps(situation))
    if worth := reload_worth(situation, mover):
        yield Choice(worth, commands.Reload())


def _standing_orders(situation: Situation, toward: Place) -> Iterator[Choice]:
    board, mover, level = situation.board, situation.board.mover, situation.level
    here = board.place_of(mover)
    weapon = weapon_of(board, mover, "ranged")
    if weapon is None or board.units[mover].overwatch:
        return
    worth = _STANDING_ORDER * level.support
    if situation.known_foes:
        foe = nearest(here, situation.known_foes)
        # Suppression gives up accuracy to fire at a mere glimpse, which pays against a shield or cover.
        hard_to_expose = board.units[foe].crouched or situation.setup.outfits[foe].shield
        order = commands.Suppress if hard_to_expose else commands.Watch
        yield Choice(worth, order(target=board.id_of(foe)))
    elif level.patience or situation.foes:
        share = min(1.0, weapon.range.effective / (math.dist(here, toward) + 1))
        yield Choice(worth, commands.Watch(at=_between(here, toward, share)))


def _to_throw(situation: Situation) -> Weapon | None:
    board = situation.board
    at_hand = board.units[board.mover].throws and situation.known_foes
    return weapon_of(board, board.mover, "thrown") if at_hand else None


def _throws(situation: Situation) -> Iterator[Choice]:
    weapon, here = _to_throw(situation), situation.board.place_of(situation.board.mover)
    if weapon and weapon.damage:
        places = situation.known_foes.values()
        for at in [at for at in places if weapon.range.min <= math.dist(here, at) <= weapon.range.max][:_TARGETS]:
            aim = situation.on_its_floor(at)
            yield Choice(throw_worth(situation, weapon, aim, None), commands.Throw(at=aim))
        for foe in situation.setup.engines:
            for aim in _sides_of(situation, foe) if foe in situation.known_foes else ():
                yield Choice(throw_worth(situation, weapon, aim, None), commands.Throw(at=aim))


def _sides_of(situation: Situation, engine: int) -> Iterator[FloorPlace]:
    """The ground at an engine's back and flanks, where a blast meets the armour of that side (B47)."""
    row, (x, y, *height) = situation.board.units[engine], situation.board.floor_place_of(engine)
    for turn, side in ((180, row.body.length), (90, row.body.width), (270, row.body.width)):
        way, angle = side / 2 + 2, math.radians(row.gaze + turn)
        yield round(x + way * math.sin(angle), 3), round(y + way * math.cos(angle), 3), *height


def _smoke(situation: Situation, threat: float) -> Iterator[Choice]:
    weapon, here = _to_throw(situation), situation.board.place_of(situation.board.mover)
    if weapon and weapon.smoke and not situation.board.state.smoke:
        foe = situation.known_foes[nearest(here, situation.known_foes)]
        at = _between(here, foe, _SMOKE_AHEAD * weapon.blast / max(1.0, math.dist(here, foe)))
        yield Choice(situation.level.support * situation.level.threat * threat * _SMOKE_SHARE, commands.Throw(at=at))


def throw_worth(situation: Situation, weapon: Weapon, at: FloorPlace, skill: str | None) -> float:
    try:
        odds = situation.view.throw(at, skill).odds
    except IllegalCommand:
        return 0.0
    worth = 0.0
    for name, (chance, damage) in odds.items():
        unit = situation.setup.index_of[name]
        worth += sure_harm(situation, unit, damage, chance)
        worth += chance * status_worth(situation, unit, weapon.inflicts) if weapon.inflicts else 0.0
    return worth


def _skills(situation: Situation, targets: list[int]) -> Iterator[Choice]:
    board = situation.board
    if not situation.foes:
        return
    here, left = board.floor_place_of(board.mover), movement_left(board, board.mover)
    cooling = dict(board.state.skill_cooldowns.get(board.mover, ()))
    for name in situation.setup.outfits[board.mover].skills:
        skill = situation.setup.content.skills[name]
        if name in cooling or skill_cost(board, board.mover, skill) > left:
            continue
        strikes = skill.target == "enemy" and any(effect.strike for effect in skill.effects)
        aimed_at = (
            [Focus(foe, board.floor_place_of(foe)) for foe in targets[:2]]
            if strikes
            else focuses_of(situation, skill, here)
        )
        for focus in (focus or Focus(board.mover, here) for focus in aimed_at):
            worth = _skill_worth(situation, name, skill, focus) - _SKILL_PRICE
            if worth >= LEAST_WORTH:
                yield Choice(worth, commands.UseSkill(skill=name, **aim_keys(situation, skill, focus)))


def _skill_worth(situation: Situation, name: str, skill: Skill, focus: Focus) -> float:
    worth = effects_worth(situation, skill, focus)
    for effect in skill.effects:
        if effect.throw and focus.place:
            worth += throw_worth(situation, situation.setup.content.weapons[effect.throw], focus.place, name)
        if effect.strike:
            for unit in affected_by(situation.board, situation.side, skill, focus):
                worth += _strike_worth(situation, effect.strike, unit)
    # Shooting and reloading in one action saves the next one.
    reloads = any(effect.reload for effect in skill.effects) and any(effect.strike for effect in skill.effects)
    return worth + reloads * ATTACK * _EMPTY_HANDED * situation.contact(situation.board.mover)


def _strike_worth(situation: Situation, strike: Strike, unit: int) -> float:
    board = situation.board
    if unit == board.mover:
        return 0.0
    try:
        return attack_worth(situation, strike_at(board, board.mover, unit, strike))
    except IllegalCommand:
        return 0.0


def focuses_of(situation: Situation, ability: Ability, user: FloorPlace | None) -> list[Focus | None]:
    """The units or places at which a skill or an order might be aimed."""
    if ability.target == "none":
        return [None]
    helps = ability.target == "friend" or (
        ability.target == "ground"
        and not any(e.damage or e.throw for e in ability.effects)
        and ability.affects == "friends"
    )
    units = situation.friends if helps else situation.known_foes
    focuses = [
        Focus(NOBODY if ability.target == "ground" else unit, situation.board.floor_place_of(unit)) for unit in units
    ]
    if user and isinstance(ability, Skill) and not any(effect.throw for effect in ability.effects):
        focuses = [
            focus
            for focus in focuses
            if is_within(
                situation.board, user, _nearest_of(situation, focus, user), ability.range, ability.through_solids
            )
        ]
    return [*focuses[: 2 * _TARGETS]]


def _nearest_of(situation: Situation, focus: Focus, user: FloorPlace) -> FloorPlace:
    if focus.unit in situation.setup.engines:
        return nearest_floor_place(situation.board, focus.unit, user)
    return focus.place or user


def effects_worth(situation: Situation, ability: Ability, focus: Focus | None) -> float:
    worth, affected = 0.0, affected_by(situation.board, situation.side, ability, focus)
    for effect in ability.effects:
        for unit in [situation.board.mover] if effect.who == "self" else affected:
            worth += effect_worth(situation, effect, unit)
    return worth


def aim_keys(situation: Situation, ability: Ability, focus: Focus | None) -> dict[str, Any]:
    """The keys with which a command aims an ability at a focus."""
    if focus is None or ability.target == "none":
        return {}
    return {"at": focus.place} if ability.target == "ground" else {"target": situation.board.id_of(focus.unit)}


def _between(start: Place, end: Place, share: float) -> Place:
    return round(start[0] + (end[0] - start[0]) * share, 3), round(start[1] + (end[1] - start[1]) * share, 3)
