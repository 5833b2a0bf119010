"""The exposure test: watchers queue, the first of them fire, and their bursts may pin the mover (B25-B27, B35)."""

from enum import IntEnum

from sim.combat.magazines import is_ranged, magazine_of
from sim.combat.odds import cover_against, exposure_of, finish_odds, weapon_in
from sim.combat.reach import is_exchange
from sim.combat.shots import fall_if_slain, fire_burst
from sim.core.dice import Stream
from sim.core.kernel_log import append_entry, append_test
from sim.core.rows import NOBODY
from sim.core.tables import TRIGGER_TIME, EntryKind, Pinning, Reading, Reason, Role, Slot, Table, Verdict
from sim.core.teams import is_enemy, witnesses
from sim.jit import inline_kernel, kernel
from sim.reactions.roles import aggro_of
from sim.reactions.verdicts import (
    burst_rounds,
    can_hurt_mover,
    is_suppressing_fire,
    judge_watchers,
    reaction_odds,
    start_reaction_odds,
)
from sim.sight.knowledge import reveal
from sim.space.world import World
from sim.specs.measures import MILLI, TICKS_PER_SECOND, TOLERANCE

_RATING_TOLERANCE = 1e-9


class QueueKey(IntEnum):
    """What orders the queue, the weightiest first."""

    ROLE = 0
    URGENCY = 1
    RATING = 2
    DISTANCE = 3
    ID = 4


@kernel
def exposure_test(world: World, table: Table) -> bool:
    """Turn the masks in the readings into verdicts and shots. Returns whether anyone fired."""
    mover = table.activation.mover
    table.units[mover].ticks_since_test = 0
    judge_watchers(world, table)
    places = _form_queue(table)
    append_test(table, EntryKind.EXPOSURE_TEST.value)
    slayer = NOBODY
    fired = False
    for place in range(1, places + 1):
        for index in range(len(table.units)):
            reading = table.readings[index]
            if is_enemy(table, mover, index) and reading.place == place and reading.verdict == Verdict.FIRED:
                slayer = index if table.units[mover].health > 0 else slayer
                fired = True
                _react(table, index)
    fall_if_slain(table, mover, slayer)
    return fired


@inline_kernel
def _form_queue(table: Table) -> int:
    """Number the watchers who may fire, and mark those who do. Returns how many there are."""
    rules = table.rules
    places = shooters = 0
    trigger_time = 0.0
    while True:
        index = _next_in_queue(table)
        if index == NOBODY:
            return places
        reading = table.readings[index]
        places += 1
        reading.place = places
        if rules.shooters == TRIGGER_TIME:
            has_place = trigger_time < rules.exposure_interval / TICKS_PER_SECOND - _RATING_TOLERANCE
        else:
            has_place = shooters < rules.shooters
        if reading.sustained or has_place:
            reading.verdict = Verdict.FIRED
            reveal(table, index)
        if has_place and not reading.sustained:
            weapon = weapon_in(table.profiles[index], reading.weapon)
            shooters += 1
            trigger_time += burst_rounds(table.units[index], weapon) / weapon.rate


@inline_kernel
def _next_in_queue(table: Table) -> int:
    first = NOBODY
    for index in range(len(table.units)):
        reading = table.readings[index]
        waiting = is_enemy(table, table.activation.mover, index) and reading.verdict == Verdict.QUEUED
        if waiting and not reading.place and (first == NOBODY or _goes_before(table, index, first)):
            first = index
    return first


@inline_kernel
def _goes_before(table: Table, index: int, other: int) -> bool:
    """The holder whom the mover is attacking strikes before anyone."""
    mine, theirs, attacked = table.readings[index], table.readings[other], table.activation.attacking
    counters, other_counters = (
        index == attacked and mine.weapon == Slot.MELEE,
        other == attacked and theirs.weapon == Slot.MELEE,
    )
    if counters != other_counters:
        return counters
    key, is_ahead = compare_in_queue(mine, theirs)
    return table.profiles[index].id_order < table.profiles[other].id_order if key == QueueKey.ID.value else is_ahead


@kernel
def compare_in_queue(mine: Reading, theirs: Reading) -> tuple[int, bool]:
    """The first `QueueKey` in which two watchers differ, and whether it puts the first of them ahead (B25)."""
    if mine.role != theirs.role:
        return QueueKey.ROLE.value, mine.role < theirs.role
    if mine.role == Role.FREE and (mine.reasons ^ theirs.reasons) & Reason.URGENCY.value:
        return QueueKey.URGENCY.value, mine.reasons & Reason.URGENCY.value != 0
    if abs(mine.anti_reaction - theirs.anti_reaction) > _RATING_TOLERANCE:
        return QueueKey.RATING.value, mine.anti_reaction < theirs.anti_reaction
    if abs(mine.distance - theirs.distance) > TOLERANCE:
        return QueueKey.DISTANCE.value, mine.distance < theirs.distance
    return QueueKey.ID.value, True


@inline_kernel
def _react(table: Table, index: int) -> None:
    activation, watcher, profile = table.activation, table.units[index], table.profiles[index]
    reading = table.readings[index]
    if reading.weapon == Slot.MELEE and is_exchange(table, index, activation.mover):
        table.pairs[index, activation.mover].menacing = True
    else:
        rounds = burst_rounds(watcher, weapon_in(profile, reading.weapon))
        reaction_odds(table, index)
        activation.hits_taken += fire_burst(
            table, index, activation.mover, reading.weapon, rounds, reading.mask, Stream.REACTION.value, table.odds
        )
    activation.suppressed |= is_suppressing_fire(reading)
    watcher.roused = True
    watcher.activation_bursts += 1
    watcher.phase_bursts += 1
    if is_ranged(reading.weapon):
        goes_on = profile.sustained and magazine_of(watcher, reading.weapon)[0] > 0
        for other in range(len(table.units)):
            pair = table.pairs[index, other]
            pair.sustained = (pair.sustained or other == activation.mover) and goes_on
    _pin(table)


@inline_kernel
def _pin(table: Table) -> None:
    """Take movement from a mover who has been fired on (B27)."""
    rules, activation = table.rules, table.activation
    if rules.pinning == Pinning.LOITER or (rules.pinning == Pinning.PER_BURST and activation.moved_since_burst):
        _leave_movement(table, max(0, activation.budget - round(rules.pin_cost * MILLI)))
    activation.moved_since_burst = False


@kernel
def _leave_movement(table: Table, budget: int) -> None:
    mover = table.activation.mover
    table.activation.budget = budget
    entry = table.entry_log[append_entry(table, EntryKind.MOVEMENT.value, mover, witnesses(table, mover))]
    entry.remaining = budget / MILLI


@inline_kernel
def strikes_leaver(table: Table, index: int, mask: int) -> bool:
    """Whether this holder strikes at a mover who leaves its reach (B35)."""
    mover = table.activation.mover
    if not (table.pairs[index, mover].spotted and mask) or table.units[index].hold_fire:
        return False
    return aggro_of(table, index, mover) != 0 and can_hurt_mover(table, index, table.profiles[index].melee, 0.0)


@kernel
def opportunity_attack(table: Table, index: int, mask: int) -> bool:
    """The blow at a mover who is about to leave this holder's reach (B35). Returns whether one was struck."""
    odds, rules, activation = table.odds, table.rules, table.activation
    holder, weapon, pair = table.units[index], table.profiles[index].melee, table.pairs[index, activation.mover]
    mover, profile = table.units[activation.mover], table.profiles[activation.mover]
    if not strikes_leaver(table, index, mask):
        return False
    momentum = min(1.0, pair.straight_run / MILLI / rules.opportunity_run)
    start_reaction_odds(table, index, weapon, exposure_of(mask, cover_against(mover, profile, holder)))
    odds.opportunity = 1 + (rules.opportunity_accuracy - 1) * momentum
    finish_odds(odds, rules, weapon, 0.0, profile, 1 + (rules.opportunity_damage - 1) * momentum, 0)
    reveal(table, index)
    holder.roused = True
    hits = fire_burst(
        table, index, activation.mover, Slot.MELEE.value, weapon.burst, mask, Stream.OPPORTUNITY.value, odds
    )
    activation.hits_taken += hits
    if hits:
        _leave_movement(table, 0)
    fall_if_slain(table, activation.mover, index)
    return True
