"""Working out an attack before it is made: whether it can be, from where, at what odds, and what may answer it."""

import math
from collections.abc import Iterator

from sim.battlefield.board import Board
from sim.combat.attack import PlannedAttack, Retaliation, Volley
from sim.combat.magazines import RANGED_SLOTS, loaded_in
from sim.combat.melee import Approach, approaches, within
from sim.combat.odds import NO_BOOST, Angle, Boost, angle_of_attack, attack_odds, reaches, retaliation_odds
from sim.combat.reach import in_contact
from sim.commands import Aim, IllegalCommand
from sim.core.state_rows import Gait, Unit
from sim.motion.stepping import gait_in_force, step_cost
from sim.reactions.verdicts import hurts_enough
from sim.rules.allowance import movement_left
from sim.rules.engine_sight import known_scene
from sim.rules.footsteps import walk_to
from sim.rules.routes import discs_to_avoid
from sim.rules.stances import require_footing
from sim.sight.bearings import heading_of
from sim.sight.body import HEAD_MASK, POINTS
from sim.sight.boxes import gap_to, reach_between
from sim.sight.casting import cast, cast_in_range
from sim.space.shapes import Position
from sim.specs.effects import Strike
from sim.specs.gear import Weapon
from sim.specs.measures import HALF_STEP, MILLI, TOLERANCE, Place, to_milli

_ANGLES = tuple(Angle)
_HALVINGS = 24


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
    """As a blow has it: from centre to centre, or to a body's box (B46)."""
    if board.setup.engines:
        return reach_between(board.units[actor], board.units[target])
    return range_to(board, actor, target)


def range_to(board: Board, actor: int, target: int) -> float:
    return math.dist(board.place_of(actor), board.place_of(target))


def ranged_slots(board: Board, unit: int) -> tuple[str, ...]:
    """That of its main ranged weapon, whether it has one or not, and those of any further ones."""
    return RANGED_SLOTS[: 1 + board.profiles[unit].more_weapons]


def range_of(board: Board, unit: int) -> float:
    """How far the longest of its ranged weapons carries."""
    return max(float(board.profiles[unit][slot].max) for slot in ranged_slots(board, unit))


def slot_of(board: Board, actor: int, weapon: str) -> str:
    carried = {slot: name for slot, name in board.setup.outfits[actor].weapons.items() if slot != "thrown"}
    slots = [slot for slot, name in carried.items() if name == weapon]
    if not slots:
        has = ", ".join(f"`{name}`" for name in carried.values()) or "none"
        raise IllegalCommand(f"{board.setup.name_of(actor)} cannot attack with `{weapon}`; its weapons are {has}")
    return max(slots, key=lambda slot: slot == "melee" or loaded_in(board.units[actor], slot) > 0)


def shot_at(
    board: Board, actor: int, target: int, aim: Aim = "body", strike: Strike | None = None, slot: str = "ranged"
) -> PlannedAttack:
    weapon, mover = require_weapon(board, actor, slot), board.units[actor]
    require_footing(board, actor, "shoot", weapon)
    if not loaded_in(mover, slot):
        raise IllegalCommand("the weapon is empty")
    require_free_hands(board, actor)
    require_range(weapon, range_to(board, actor, target))
    mask = _mask_on(board, actor, mover, target, aim)
    shooter = _turned_to(board, actor, target)
    shooter.has_fired |= board.profiles[actor].lit_range > board.profiles[actor].sight_range  # for the answer (B45)
    return PlannedAttack(target, slot, mask, shooter, board.units[target].copy(), aim, strike=strike)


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
    span, both = span_to(board, actor, target), (mine.reach if mine else None, theirs.reach if theirs else None)
    boxed = board.units[actor].body.number, board.units[target].body.number
    if not any(boxed):
        return approaches(board.ruleset.melee, *both, span, touching)
    # A body strikes from where it stands, and neither shoves nor is shoved.
    fitting = approaches(board.ruleset.melee, *both, span, board.profiles[actor].radius + HALF_STEP)
    return (each for each in fitting if each.style != "shove" and not (boxed[0] and (each.moves or each.lunge)))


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
        x, y, z = _step_to(board, actor, target, approach.distance)
        destination = x, y
        table = board.query_table
        movement = math.dist(board.place_of(actor), destination) * step_cost(
            table, gait_in_force(table, Gait.RUN.value)
        )
        attacker.x, attacker.y, attacker.z = to_milli(x), to_milli(y), to_milli(z)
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
    ways: list[Approach | str] = [*in_place, *ranged_slots(board, actor), *fitting[len(in_place) :]]
    for way in ways:
        try:
            if isinstance(way, str):
                yield shot_at(board, actor, target, aim, slot=way)
            else:
                yield melee_blow(board, actor, target, way, aim)
        except IllegalCommand as refusal:
            yield refusal


def angle_of(board: Board, blow: PlannedAttack) -> Angle:
    return _ANGLES[angle_of_attack(blow.guard, board.profiles[blow.target], blow.attacker)]


def volley_of(board: Board, actor: int, blow: PlannedAttack) -> Volley:
    """The rounds and odds of a blow other than a shove."""
    weapon, strike, table = board.profiles[actor][blow.slot], blow.strike, board.query_table
    head = blow.aim == "head"
    share = blow.mask.bit_count() / (HEAD_MASK.bit_count() if head else POINTS)
    boost = Boost(float(strike.accuracy), float(strike.damage), strike.pierce) if strike else NO_BOOST
    if (tiring := tiring_of(board, blow.attacker)) != 1:
        boost = boost._replace(tiring=tiring)
    attack_odds(table, blow.attacker, weapon, blow.guard, blow.target, share, head, boost)
    rounds = weapon.attack_rounds + (strike.rounds if strike else 0)
    if board.activation.suppressed:
        rounds = max(1, math.ceil(rounds * board.ruleset.fire.suppressed_burst))
    if blow.slot != "melee":
        rounds = min(rounds, loaded_in(board.units[actor], blow.slot))
    return Volley(blow.slot, rounds, blow.mask, table.odds.copy(), strike=strike, headless=bool(blow.guard.body.number))


def tiring_of(board: Board, attacker: Unit) -> float:
    """What multiplies the accuracy of a unit's next attack (B50)."""
    shares = board.ruleset.turn.repeat_accuracy
    return float(shares[min(attacker.attacks, len(shares) - 1)])


def answer_to(board: Board, actor: int, blow: PlannedAttack) -> Volley | None:
    """The retaliation or counter that a surviving target makes (B32, B36, B37)."""
    if (blow.approach and not blow.approach.countered) or (blow.strike and not blow.strike.answered):
        return None
    slots = _answering_slots(board, actor, blow)
    if not slots or angle_of(board, blow) is not Angle.FRONT:
        return None
    unit, profile, table = board.units[blow.target], board.profiles[blow.target], board.query_table
    mask = cast_in_range(board.scene, unit, profile, blow.attacker)
    for slot in slots if mask else ():
        retaliation_odds(table, unit, blow.target, profile[slot], blow.attacker, mask)
        if not profile.min_damage or hurts_enough(table, blow.target, profile[slot], actor):
            rounds = profile[slot].burst if slot == "melee" else min(profile[slot].burst, loaded_in(unit, slot))
            return Volley(slot, rounds, mask, table.odds.copy())
    return None


def retaliation_to(board: Board, actor: int, blow: PlannedAttack) -> Retaliation | None:
    """`answer_to`, as it is shown."""
    volley = answer_to(board, actor, blow)
    if volley is None:
        return None
    weapon = board.setup.outfits[blow.target].weapons[volley.slot]
    return Retaliation(weapon, volley.rounds, volley.odds.chance, volley.odds.damage)


def _answering_slots(board: Board, actor: int, blow: PlannedAttack) -> list[str]:
    """The weapons with which the target could answer, in the order in which it tries them."""
    rule, profile, unit = board.ruleset.fire.retaliation, board.profiles[blow.target], board.units[blow.target]
    span = blow.approach.distance if blow.approach else span_to(board, actor, blow.target)
    if rule == "none" or not board.combat.can_act(blow.target):
        return []
    if profile.zone and (
        blow.approach or (reaches(profile.melee, span) and _in_contact(board, blow.attacker, blow.target))
    ):
        return ["melee"]
    if (rule != "all" and blow.approach) or board.is_engaged(blow.target):
        return []
    if board.setup.engines:
        span = math.hypot(blow.attacker.x - unit.x, blow.attacker.y - unit.y) / MILLI
    return [slot for slot in ranged_slots(board, blow.target) if loaded_in(unit, slot) and reaches(profile[slot], span)]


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
    if not board.profiles[actor].turn_cost:
        mover.gaze = heading_of(their_x - x, their_y - y)
    return mover


def _mask_on(board: Board, actor: int, attacker: Unit, target: int, aim: Aim) -> int:
    if not board.combat.can_act(actor):
        raise IllegalCommand(f"{board.setup.name_of(actor)} is knocked out")
    if aim == "head" and board.units[target].body.number:
        raise IllegalCommand(f"{board.setup.name_of(target)} has no head to aim at")
    scene = known_scene(board, board.side_of[actor]) if board.setup.screens else board.scene
    mask = cast(scene, attacker, board.units[target])
    if not mask:
        raise IllegalCommand(f"there is no clear line to {board.setup.name_of(target)}")
    if aim == "head" and not mask & HEAD_MASK:
        raise IllegalCommand(f"the head of {board.setup.name_of(target)} is hidden")
    return mask & HEAD_MASK if aim == "head" else mask


def _step_to(board: Board, actor: int, target: int, distance: float) -> Position:
    """The place on the line to the target at this distance from it, if the mover can go straight there."""
    (x, y), (their_x, their_y) = board.place_of(actor), board.place_of(target)
    if (x, y) == (their_x, their_y):
        raise OutOfReach(f"{board.setup.name_of(target)} is directly above or below")
    share, z = distance / range_to(board, actor, target), board.position_of(actor)[2]
    discs = discs_to_avoid(board, actor, through=True).rows.tolist()
    others = [disc for disc in discs if len(disc) == 3 or disc[3] < z < disc[4]]
    if board.units[target].body.number:
        share = _share_at_reach(board, actor, target, distance)
        others = [disc for disc in others if gap_to(board.units[target], disc[0], disc[1]) > 0]
    goal = their_x + (x - their_x) * share, their_y + (y - their_y) * share
    others = [disc for disc in others if disc[:2] != [their_x, their_y]]
    end = walk_to(board, actor, goal)
    if end is None or any(_crosses((x, y), goal, disc[:2], disc[2]) for disc in others):
        raise IllegalCommand("there is no room for that attack")
    return end


def _share_at_reach(board: Board, actor: int, target: int, distance: float) -> float:
    """The share of the way from a box's middle to the mover at which a blow is struck from this distance."""
    (x, y), (their_x, their_y), box = board.place_of(actor), board.place_of(target), board.units[target]
    near, far = 0.0, (distance + box.body.width + box.body.length) / range_to(board, actor, target)
    for _ in range(_HALVINGS):
        share = (near + far) / 2
        short = gap_to(box, their_x + (x - their_x) * share, their_y + (y - their_y) * share) + HALF_STEP < distance
        near, far = (share, far) if short else (near, share)
    return far


def _crosses(start: Place, end: Place, centre: Place, radius: float) -> bool:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((centre[0] - start[0]) * dx + (centre[1] - start[1]) * dy) / (dx * dx + dy * dy or 1.0)
    return along > 0 and math.dist(centre, (start[0] + min(1, along) * dx, start[1] + min(1, along) * dy)) < radius
