"""Units and the activation in hand, in names and plain measures."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.magazines import MORE_SLOTS, field_of, loaded_in
from sim.core.rows import UNLIMITED, words
from sim.core.state_rows import Climb, Gait, Overwatch, Presence
from sim.rules.allowance import anchor_of, movement_left
from sim.sight.light import in_lamplight
from sim.specs.measures import MILLI, TICKS_PER_SECOND, FloorPlace

_PRESENCES, _ORDERS = words(Presence), words(Overwatch)


class WeaponView(NamedTuple):
    """A ranged weapon beside the main one (B46)."""

    id: str
    loaded: int
    magazine: int
    ammo: int | None  # None is unlimited


@dataclass(frozen=True)
class UnitView:
    id: str
    name: str
    side: str
    class_id: str
    model: str
    presence: str  # field, reserve, awaited, fallen, or remembered: an enemy last seen at `position`
    position: tuple[float, float, float]
    facing: float
    crouched: bool
    prone: bool
    lit: bool  # it is dark, but not for this unit (B45)
    shield_raised: bool
    health: int
    max_health: int
    stamina: float
    max_stamina: float
    radius: float
    leader: bool
    aggro: int
    armour: int
    ranged: str | None
    melee: str | None
    thrown: str | None
    shield: str | None
    loaded: int
    magazine: int
    ammo: int | None  # None is unlimited
    throws: int | None
    cooldown: float
    zone: float
    sight_range: float
    lit_range: float  # at which it sees a soldier who is lit (B45)
    fov: float
    flank: float
    hold_fire: bool
    engaged: bool
    activations: int
    order: str | None
    order_target: str | None
    order_at: FloorPlace | None
    statuses: tuple[str, ...]
    traits: tuple[str, ...]
    skills: tuple[str, ...]
    armour_by_side: tuple[int, int, int]  # front, flank and back (B47)
    size: tuple[int, int, int] | None  # of its body: width, length and height (B46)
    activation_cost: int
    turn_cost: float
    more_weapons: tuple[WeaponView, ...]


@dataclass(frozen=True)
class ActivationView:
    unit: str
    tick: int
    allowance: float
    remaining: float  # if the ground covered were made final now
    budget: float  # as of the anchor (B9)
    anchor: FloorPlace
    reserved: float
    reserved_skill: str | None
    acted: bool
    locked_on: str | None
    suppressed: bool
    en_route: bool  # so `proceed` has somewhere to go
    climb: str | None  # `ladder`, `vault` or `drop`, while it makes one
    next_test: float  # progress toward the next exposure test, from 0 to 1


def unit_view(board: Board, side: int, unit: int) -> UnitView:
    """As this side knows it. A friend's aggro is what its first enemy gives it."""
    setup, outfit, profile, row = board.setup, board.setup.outfits[unit], board.profiles[unit], board.units[unit]
    hostile = board.teams.hostile[side]
    record = board.knowledge[side if hostile[board.side_of[unit]] else hostile.index(True)][unit]
    x, y, z = board.position_of(unit)
    if record.remembered:
        x, y = record.seen_x / MILLI, record.seen_y / MILLI
        z = record.seen_z / MILLI if board.space.layered else board.space.layout.height_at(x, y)
        row = row.copy(gaze=record.seen_facing, health=record.seen_health)
    target = board.id_of(row.overwatch_target) if row.overwatch else None
    circle = row.overwatch_x / MILLI, row.overwatch_y / MILLI, row.overwatch_z / MILLI
    is_dark = profile.lit_range > profile.sight_range
    return UnitView(
        id=setup.ids[unit],
        name=setup.name_of(unit),
        side=setup.sides[setup.side_of[unit]],
        class_id=outfit.soldier.class_id,
        model=outfit.kind.model or outfit.soldier.class_id,
        presence="remembered" if record.remembered else _PRESENCES[row.presence],
        position=(x, y, z),
        facing=row.gaze,
        max_health=profile.health,
        stamina=row.stamina / MILLI,
        max_stamina=profile.stamina / MILLI,
        leader=outfit.soldier.leader,
        aggro=record.set_aggro if record.has_set_aggro else profile.aggro,
        ranged=outfit.weapons.get("ranged"),
        melee=outfit.weapons.get("melee"),
        thrown=outfit.weapons.get("thrown"),
        shield=outfit.shield,
        magazine=profile.ranged.magazine,
        ammo=None if row.ammo == UNLIMITED else row.ammo,
        throws=None if row.throws == UNLIMITED else row.throws,
        cooldown=row.cooldown / TICKS_PER_SECOND,
        engaged=board.is_engaged(unit),
        order=_ORDERS[row.overwatch],
        order_target=target,
        order_at=circle[: 2 + board.space.layered] if row.overwatch and not target else None,
        statuses=tuple(status for status, _ in board.state.statuses.get(unit, ())),
        traits=board.state.traits.get(unit, ()),
        skills=outfit.skills,
        armour_by_side=(profile.armour, profile.flank_armour, profile.back_armour),
        size=outfit.kind.body.size if outfit.kind.body else None,
        activation_cost=outfit.kind.activation_cost,
        turn_cost=profile.turn_cost,
        more_weapons=tuple([_weapon_view(board, unit, slot) for slot in MORE_SLOTS[: profile.more_weapons]]),
        prone=row.prone,
        lit=is_dark and (row.has_fired or row.glows or in_lamplight(board.space.world, x, y, z)),
        lit_range=profile.lit_range,
        **{name: row[name] for name in ("crouched", "shield_raised", "health", "loaded", "hold_fire", "activations")},
        **{name: profile[name] for name in ("radius", "armour", "zone", "sight_range", "fov", "flank")},
    )


def _weapon_view(board: Board, unit: int, slot: str) -> WeaponView:
    row, name = board.units[unit], board.setup.outfits[unit].weapons[slot]
    ammo = row[field_of(slot, "ammo")]
    return WeaponView(
        name, loaded_in(row, slot), board.profiles[unit][slot].magazine, None if ammo == UNLIMITED else ammo
    )


def activation_view(board: Board) -> ActivationView:
    activation, mover = board.activation, board.units[board.mover]
    by_time = mover.test_ticks / board.setup.rules.exposure_interval
    by_distance = mover.test_half_steps / board.setup.gaits[activation.gait or Gait.RUN].half_steps
    return ActivationView(
        unit=board.setup.ids[board.mover],
        tick=activation.tick,
        allowance=activation.allowance / MILLI,
        remaining=movement_left(board, board.mover) / MILLI,
        budget=activation.budget / MILLI,
        anchor=anchor_of(board),
        reserved=activation.reserved / MILLI,
        reserved_skill=board.state.reserved_skill,
        acted=activation.acted,
        locked_on=board.id_of(activation.locked_on),
        suppressed=activation.suppressed,
        en_route=board.state.route is not None or bool(activation.climb),
        climb=words(Climb)[activation.climb],
        next_test=min(1.0, float(max(by_time, by_distance))),
    )
