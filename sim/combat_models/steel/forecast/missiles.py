"""What the missiles of each trial do to the mover: its wounds are sampled, from tables that the rules fill in."""

from typing import Any, NamedTuple

import numpy as np

from sim.battlefield.board import Board
from sim.combat.risk import Ending, TrialShot
from sim.combat.shots import pick_point
from sim.combat.steel import dice, missiles, wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.state import Missile, Wound
from sim.combat_models.steel.fighters import condition_statuses, health_shown, steel_of
from sim.combat_models.steel.injuries import missile_at
from sim.core.dice import Dice, roll
from sim.core.rows import Bool, Float64, Int64, Row, Rows
from sim.forecast.sampling import batch_size
from sim.forecast.shots import ends_tick, ends_trial
from sim.jit import inline_kernel, kernel
from sim.specs.steel import Harm

_HIT, _POINT, _LEVEL, _FALL, _FAINT = range(5)  # what a die is rolled for
_EFFORT_A_SAMPLE = 6


class _Effect(Row):
    """What one level of wound in one region does."""

    pain: Int64
    shock: Int64
    falls: Float64  # the chance of that
    topples: Float64  # the same, if its Shock overflows the pool
    faints: Float64  # the chance of a knockout
    out: Float64  # that part of it which ends the fight
    lames: Bool


class _Fighter(Row):
    pool: Int64
    health: Int64
    prone: Bool
    lame_pace: Float64


class _Tables(NamedTuple):
    levels: Any  # [shooter, shielded, region, level]: the chance of a wound no worse than this
    effects: Rows[_Effect]  # [shooter, region, level]
    regions: Any  # by body point
    health: Any  # that is shown, by the sum of the wounds' hurt
    fighter: _Fighter  # the mover as it starts
    old_wounds: Any  # [region]: its level and pain
    wounds: Any  # the same, for the sample in hand


def weigh_wounds(board: Board, effort: int, shots: Rows[TrialShot], endings: Rows[Ending]) -> None:
    """Fill in what each round does."""
    for name in ("there", "loss", "dead", "hit", "wound", "stopped"):
        shots[name] = 0
    if len(shots):
        luck = Dice()
        luck.trials = batch_size(effort / _EFFORT_A_SAMPLE / len(endings))
        _weigh_wounds(shots, endings, _tables(board, np.unique(shots["unit"]).tolist()), luck)


def compile_kernel() -> None:
    """Ahead of play, and without the content that a battle of Steel needs."""
    by_region, fighter = np.zeros((0, 2), np.int64), _Fighter()
    lists = np.zeros(0, np.int64), np.zeros(0, np.int64)
    tables = _Tables(np.zeros((0,) * 4), _Effect.rows((0,) * 3), *lists, fighter, by_region, by_region)
    _weigh_wounds(TrialShot.rows(0), Ending.rows(0), tables, Dice())


def _tables(board: Board, shooters: list[int]) -> _Tables:
    steel, mover, name = steel_of(board), board.mover, board.setup.ids[board.mover]
    regions, fighter = list(steel.content.body_regions), steel.fighters[name]
    shape = len(regions), 1 + max(len(region.levels) for region in steel.content.body_regions.values())
    levels, effects = np.zeros((len(board.units), 2, *shape)), _Effect.rows((len(board.units), *shape))
    for unit in shooters:
        # Any other weapon of a body sends the forecast to `fights`, and these tables go unused.
        if (weapon := board.setup.outfits[unit].weapons.get("ranged")) is None:
            continue
        for shielded in (False, True):
            missile = missile_at(board, unit, mover, weapon, shielded=shielded)
            levels[unit, int(shielded)] = _levels(steel, missile, shape)
        effects[unit] = _effects(steel, name, missile.stroke.harm, shape)
    start = _Fighter(
        pool=fighter.pool, health=board.units[mover].health, prone=fighter.prone, lame_pace=_lame_pace(board)
    )
    old = np.array([(wound.level, wound.pain) for wound in (fighter.wounds.get(each, Wound()) for each in regions)])
    health = np.array([health_shown(board, mover, hurt) for hurt in range(2 * steel.builds[name].pool + 3)])
    by_point = np.array([regions.index(region) for region in missiles.regions_by_point(steel)])
    return _Tables(levels, effects, by_point, health, start, old, old.copy())


def _levels(steel: SteelContext, missile: Missile, shape: tuple[int, int]) -> Any:
    def work_out() -> Any:
        by_region = (missiles.level_chances(steel, missile, region) for region in steel.content.body_regions)
        return np.cumsum([[chances.get(level, 0.0) for level in range(shape[1])] for chances in by_region], axis=1)

    return steel.cached(("levels of", missile), work_out)


def _effects(steel: SteelContext, unit: str, harm: Harm, shape: tuple[int, int]) -> Rows[_Effect]:
    def work_out() -> Rows[_Effect]:
        effects = _Effect.rows(shape)
        for row, (name, region) in enumerate(steel.content.body_regions.items()):
            for level in range(1, len(region.levels) + 1):
                effects[row, level] = _effect(steel, unit, name, level, harm)
        return effects

    return steel.cached(("effects", unit, harm), work_out)


def _effect(steel: SteelContext, unit: str, region: str, level: int, harm: Harm) -> tuple[Any, ...]:
    cell, rules = wounds.severity_of(steel, unit, region, level, harm), steel.rules

    def fails(count: int | None, target_number: int) -> float:
        return 0.0 if count is None else 1 - dice.pass_chance(count, target_number)

    falls, topples = (
        1.0
        if cell.effect == "cripples"
        else fails(wounds.knockdown_dice(steel, unit, region, level, overflows), rules.knockdown_number)
        for overflows in (False, True)
    )
    stunned = wounds.knockout_dice(steel, unit, level) if wounds.stuns(steel, region, level, harm) else None
    faints, out = fails(stunned, rules.knockout_number), wounds.out_chance(steel, unit, region, level, harm)
    return cell.pain, cell.shock, falls, topples, faints, out, cell.effect == "lames"


def _lame_pace(board: Board) -> float:
    """The share of its movement that the mover would keep if it were lamed."""
    mover, setup = board.mover, board.setup
    statuses = dict(board.state.statuses.get(mover, ()))
    lamed = {**statuses, **{status: 0 for status, plight in condition_statuses(setup).items() if plight == "lame"}}
    movement = board.profiles[mover].movement
    return int(setup.profile(mover, lamed, board.state.traits.get(mover, ())).movement) / max(1, movement)


@kernel
def _weigh_wounds(shots: Rows[TrialShot], endings: Rows[Ending], tables: _Tables, luck: Dice) -> None:
    first = 0
    for last in range(len(shots)):
        if ends_trial(shots, last):
            luck.key = shots[last].trial
            for sample in range(luck.trials):
                luck.trial = sample
                _suffer(shots[first : last + 1], endings[shots[last].trial], tables, luck)
            first = last + 1


@inline_kernel
def _suffer(shots: Rows[TrialShot], ending: Ending, tables: _Tables, luck: Dice) -> None:
    """Add one sample of what a trial's rounds do."""
    share, start = 1 / luck.trials, tables.fighter
    for region in range(len(tables.wounds)):
        tables.wounds[region, 0], tables.wounds[region, 1] = tables.old_wounds[region, 0], tables.old_wounds[region, 1]
    pool, health, lost_movement = start.pool, start.health, 0.0
    hit = wounded = halted = False
    for index in range(len(shots)):
        shot = shots[index]
        shot.there += share
        if roll(luck, _HIT, index, 0, 0) < shot.chance:
            shot.hit += share * (not hit)
            hit = True
            region, level = _wound_of(shot, tables, luck, index)
            if level:
                effect, fainting = tables.effects[shot.unit, region, level], roll(luck, _FAINT, index, 0, 0)
                shot.wound += share * (not wounded)
                wounded = True
                left = 0 if fainting < effect.out else _add_wound(tables, region, level, effect.pain)
                shot.loss += share * (health - left)
                health = left
                if not health:
                    shot.dead += share
                    return
                falls = roll(luck, _FALL, index, 0, 0) < (effect.topples if effect.shock > pool else effect.falls)
                halted |= shot.moving and (fainting < effect.faints or (falls and not start.prone))
                pool = max(0, pool - effect.shock)
                if effect.lames and shot.moving and not lost_movement:
                    lost_movement = shot.movement * (1 - start.lame_pace)
        if ends_tick(shots, index):
            movement_ahead = ending.movement if index + 1 == len(shots) else shots[index + 1].movement
            if halted or (lost_movement > 0 and movement_ahead < lost_movement):
                shot.stopped += share
                return


@inline_kernel
def _wound_of(shot: TrialShot, tables: _Tables, luck: Dice, index: int) -> tuple[int, int]:
    """The region and level of a hit."""
    region = tables.regions[pick_point(shot.mask, roll(luck, _POINT, index, 0, 0))]
    no_worse, severity = tables.levels[shot.unit, 1 if shot.shielded else 0, region], roll(luck, _LEVEL, index, 0, 0)
    level = 0
    while severity >= no_worse[level] and no_worse[level] < no_worse[-1]:
        level += 1
    return region, level


@inline_kernel
def _add_wound(tables: _Tables, region: int, level: int, pain: int) -> int:
    """A region keeps its worst (S23). Returns the health that is then shown."""
    worst = tables.wounds
    worst[region, 0], worst[region, 1] = max(worst[region, 0], level), max(worst[region, 1], pain)
    hurt = 0
    for each in range(len(worst)):
        hurt += worst[each, 0] + worst[each, 1]
    return tables.health[min(hurt, len(tables.health) - 1)]
