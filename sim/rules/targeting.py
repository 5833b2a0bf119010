"""Working out an attack before it is made: whether it can be, from where, at what odds, and what may answer it."""

import math
from collections.abc import Iterator

from sim.battlefield.board import Board
from sim.combat.attack import PlannedAttack, Retaliation, Volley
from sim.combat.melee import Approach, approaches, within
from sim.combat.odds import NO_BOOST, Angle, Boost, angle_of_attack, attack_odds, reaches, retaliation_odds
from sim.combat.reach import in_contact
from sim.commands import Aim, IllegalCommand
from sim.core.state_rows import Gait, Unit
from sim.motion.stepping import gait_in_force, step_cost
from sim.rules.allowance import movement_left
from sim.rules.routes import discs_to_avoid
from sim.rules.stances import require_footing
from sim.sight.bearings import heading_of
from sim.sight.body import HEAD_MASK, POINTS
from sim.sight.casting import cast, cast_in_range
from sim.space.walking import can_walk
from sim.space.world import ground_height
from sim.specs.effects import Strike
from sim.specs.gear import Weapon
from sim.specs.measures import MILLI, TOLERANCE, Place, to_milli

_ANGLES = tuple(Angle)


class OutOfReach(IllegalCommand):
    """A solid, or a difference in height, keeps a blow from its target."""


def weapon_of(board: Board, unit: int, slot: str) -> Weapon | None:
    return board.setup.weapons[unit].get(slot)


def require_weapon(board: Board, actor: int, slot: str) -> Weapon:
    weapon = weapon_of(board, actor, slot)
    if weapon is None:
        raise IllegalCommand(f"{board.setup.name_of(actor)} has no {slot} weapon")
    return weapon


def require_free_hands(board: Board, actor: int) -> None:
    if board.is_engaged(actor):
        raise IllegalCommand(f"{board.setup.name_of(actor)} is engaged in melee")


def require_range(weapon: Weapon, span: float) -> None:
    if not weapon.range.min - TOLERANCE <= span <= weapon.range.max + TOLERANCE:
        limits = f"{weapon.range.min:g} to {weapon.range.max:g}"
        raise IllegalCommand(f"the target is {span:.0f} away, and the weapon's range is {limits}")


def span_to(board: Board, actor: int, target: int) -> float:
    return math.dist(board.place_of(actor), board.place_of(target))


def shot_at(board: Board, actor: int, target: int, aim: Aim = "body", strike: Strike | None = None) -> PlannedAttack:
    weapon, mover = require_weapon(board, actor, "ranged"), board.units[actor]
    require_footing(board, actor, "shoot", weapon)
    if not board.units[actor].loaded:
        raise IllegalCommand("the weapon is empty")
    require_free_hands(board, actor)
    require_range(weapon, span_to(board, actor, target))
    mask = _mask_on(board, actor, mover, target, aim)
    shooter = _turned_to(board, actor, target)
    shooter.has_fired |= board.profiles[actor].lit_range > board.profiles[actor].sight_range  # for the answer (B45)
    return PlannedAttack(target, "ranged", mask, shooter, board.units[target].copy(), aim, strike=strike)


def strike_at(board: Board, actor: int, target: int, strike: Strike) -> PlannedAttack:
    """A skill's attack, made from where the mover stands."""
    if strike.weapon == "ranged":
        return shot_at(board, actor, target, strike=strike)
    reach, span = require_weapon(board, actor, "melee").reach, span_to(board, actor, target)
    if not within(reach, span):
        raise IllegalCommand(f"the target is {span:.0f} away, and the weapon's reach is {reach.min} to {reach.max}")
    return melee_blow(board, actor, target, next(approaches_to(board, actor, target)), strike=strike)


def approaches_to(board: Board, actor: int, target: int) -> Iterator[Approach]:
    mine, theirs = weapon_of(board, actor, "melee"), weapon_of(board, target, "melee")
    touching = float(board.profiles[actor].radius + board.profiles[target].radius)
    return approaches(
        board.ruleset.melee,
        mine.reach if mine else None,
        theirs.reach if theirs else None,
        span_to(board, actor, target),
        touching,
    )


def melee_blow(
    board: Board, actor: int, target: int, approach: Approach, aim: Aim = "body", strike: Strike | None = None
) -> PlannedAttack:
    require_footing(board, actor, "strike")
    board.combat.require_blow(actor, approach, aim)
    attacker, destination, movement = _turned_to(board, actor, target), None, approach.lunge
    if not approach.moves:
        _require_contact(board, attacker, target)
    _mask_on(board, actor, attacker, target, "body")
    if approach.moves:
        destination = _step_to(board, actor, target, approach.distance)
        table = board.query_table
        movement = math.dist(board.place_of(actor), destination) * step_cost(
            table, gait_in_force(table, Gait.RUN.value)
        )
        attacker.x, attacker.y = to_milli(destination[0]), to_milli(destination[1])
        attacker.z = to_milli(ground_height(board.space.world, *destination))
        _require_contact(board, attacker, target)
    if movement and to_milli(movement - TOLERANCE) > movement_left(board, actor):
        raise IllegalCommand(f"that attack needs {movement:.0f} movement")
    mask = _mask_on(board, actor, attacker, target, aim)
    guard = board.units[target].copy()
    return PlannedAttack(target, "melee", mask, attacker, guard, aim, approach, destination, movement, strike)


def blows_at(
    board: Board, actor: int, target: int, aim: Aim = "body", melee: bool = True
) -> Iterator[PlannedAttack | IllegalCommand]:
    """Every attack on a target, or why it cannot be made: a blow from here, a shot, then blows that need moving."""
    fitting = list(approaches_to(board, actor, target)) if melee else []
    in_place = [approach for approach in fitting[:1] if approach.style in ("regular", "reach")]
    for approach in (*in_place, None, *fitting[len(in_place) :]):
        try:
            yield melee_blow(board, actor, target, approach, aim) if approach else shot_at(board, actor, target, aim)
        except IllegalCommand as refusal:
            yield refusal


def angle_of(board: Board, blow: PlannedAttack) -> Angle:
    return _ANGLES[angle_of_attack(blow.guard, board.profiles[blow.target], blow.attacker)]


def volley_of(board: Board, actor: int, blow: PlannedAttack) -> Volley:
    """The rounds and odds of a blow other than a shove."""
    weapon, strike, table = board.profiles[actor][blow.slot], blow.strike, board.query_table
    head = blow.aim == "head"
    share = blow.mask.bit_count() / (HEAD_MASK.bit_count() if head else POINTS)
    boost = Boost(float(strike.accuracy), strike.damage, strike.pierce) if strike else NO_BOOST
    attack_odds(table, blow.attacker, weapon, blow.guard, blow.target, share, head, boost)
    rounds = weapon.attack_rounds + (strike.rounds if strike else 0)
    if board.activation.suppressed:
        rounds = max(1, math.ceil(rounds * board.ruleset.fire.suppressed_burst))
    if blow.slot == "ranged":
        rounds = min(rounds, board.units[actor].loaded)
    return Volley(blow.slot, rounds, blow.mask, table.odds.copy(), strike=strike)


def answer_to(board: Board, actor: int, blow: PlannedAttack) -> Volley | None:
    """The retaliation or counter that a surviving target makes (B32, B36, B37)."""
    if (blow.approach and not blow.approach.countered) or (blow.strike and not blow.strike.answered):
        return None
    slot = _answering_slot(board, actor, blow)
    if slot is None or angle_of(board, blow) is not Angle.FRONT:
        return None
    unit, profile, table = board.units[blow.target], board.profiles[blow.target], board.query_table
    mask = cast_in_range(board.scene, unit, profile, blow.attacker)
    if not mask:
        return None
    retaliation_odds(table, unit, blow.target, profile[slot], blow.attacker, mask)
    rounds = profile[slot].burst
    if slot == "ranged":
        rounds = min(rounds, board.units[blow.target].loaded)
    return Volley(slot, rounds, mask, table.odds.copy())


def retaliation_to(board: Board, actor: int, blow: PlannedAttack) -> Retaliation | None:
    """`answer_to`, as it is shown."""
    volley = answer_to(board, actor, blow)
    if volley is None:
        return None
    weapon = board.setup.outfits[blow.target].weapons[volley.slot]
    return Retaliation(weapon, volley.rounds, volley.odds.chance, volley.odds.damage)


def _answering_slot(board: Board, actor: int, blow: PlannedAttack) -> str | None:
    rule, profile = board.ruleset.fire.retaliation, board.profiles[blow.target]
    span = blow.approach.distance if blow.approach else span_to(board, actor, blow.target)
    if rule == "none" or not board.combat.can_act(blow.target):
        return None
    if profile.zone and (
        blow.approach or (reaches(profile.melee, span) and _in_contact(board, blow.attacker, blow.target))
    ):
        return "melee"
    may_shoot = board.units[blow.target].loaded and not board.is_engaged(blow.target)
    if may_shoot and reaches(profile.ranged, span) and (rule == "all" or not blow.approach):
        return "ranged"
    return None


def _in_contact(board: Board, attacker: Unit, target: int) -> bool:
    return in_contact(board.space.world, board.setup.rules, attacker, board.units[target])


def _require_contact(board: Board, attacker: Unit, target: int) -> None:
    if _in_contact(board, attacker, target):
        return
    name, rise = board.setup.name_of(target), (board.units[target].z - attacker.z) / MILLI
    if abs(rise) > (height := board.ruleset.melee.reach_height):
        way = "above" if rise > 0 else "below"
        raise OutOfReach(f"{name} is out of reach: {abs(rise):.0f} {way}, and a blow reaches {height:g}")
    raise OutOfReach(f"there is no clear line for a blow at {name}")


def _turned_to(board: Board, actor: int, target: int) -> Unit:
    """The mover as its wind-up leaves it, with any raised shield toward the target."""
    (x, y), (their_x, their_y) = board.place_of(actor), board.place_of(target)
    mover = board.units[actor].copy()
    mover.gaze = heading_of(their_x - x, their_y - y)
    return mover


def _mask_on(board: Board, actor: int, attacker: Unit, target: int, aim: Aim) -> int:
    if not board.combat.can_act(actor):
        raise IllegalCommand(f"{board.setup.name_of(actor)} is knocked out")
    mask = cast(board.scene, attacker, board.units[target])
    if not mask:
        raise IllegalCommand(f"there is no clear line to {board.setup.name_of(target)}")
    if aim == "head" and not mask & HEAD_MASK:
        raise IllegalCommand(f"the head of {board.setup.name_of(target)} is hidden")
    return mask & HEAD_MASK if aim == "head" else mask


def _step_to(board: Board, actor: int, target: int, distance: float) -> Place:
    """The place on the line to the target at this distance from it, if the mover can go straight there."""
    (x, y), (their_x, their_y) = board.place_of(actor), board.place_of(target)
    share = distance / span_to(board, actor, target)
    goal = their_x + (x - their_x) * share, their_y + (y - their_y) * share
    others = [
        disc for disc in discs_to_avoid(board, actor, through=True).rows.tolist() if disc[:2] != [their_x, their_y]
    ]
    walkable = can_walk(board.space.world, x, y, *goal, board.profiles[actor].radius)
    if not walkable or any(_crosses((x, y), goal, disc[:2], disc[2]) for disc in others):
        raise IllegalCommand("there is no room for that attack")
    return goal


def _crosses(start: Place, end: Place, centre: Place, radius: float) -> bool:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((centre[0] - start[0]) * dx + (centre[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
    return along > 0 and math.dist(centre, (start[0] + min(1, along) * dx, start[1] + min(1, along) * dy)) < radius
