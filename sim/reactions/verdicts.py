"""From visibility masks to a verdict for every watcher (B19-B24, B29). Those left `queued` may fire."""

from sim.combat.magazines import is_ranged, magazine_of, ranged_slot
from sim.combat.odds import cover_against, exposure_of, finish_odds, reaches, start_odds, weapon_in
from sim.combat.reach import in_zone
from sim.combat.tags import offence_against
from sim.core.rows import NOBODY, UNLIMITED
from sim.core.state_rows import Pair, Presence, Unit
from sim.core.tables import OFF, Detail, Profile, Reading, Reason, Role, Rules, Slot, Table, Verdict, WeaponStats
from sim.core.teams import are_hostile, is_enemy
from sim.jit import inline_kernel, kernel
from sim.reactions.roles import aggro_of, count_needed, pair_watchers, role_of
from sim.sight.bearings import distance, eye_of, height_of, length
from sim.sight.boxes import CLEAR, enter_box
from sim.sight.light import is_in_sight_range
from sim.sight.spotting import blind_spot
from sim.space.world import World
from sim.specs.measures import MILLI, TOLERANCE


@kernel
def judge_watchers(world: World, table: Table) -> None:
    """Fill in each enemy's reading, whose mask is already cast, with its role, exposure and verdict."""
    mover = table.activation.mover
    pair_watchers(table)
    answered = False
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            reading = table.readings[index]
            _take_reading(world, table, index)
            reading.verdict = measure(table, index)
            if reading.verdict == Verdict.QUEUED:
                reading.verdict = _readiness(table, index)
            unseen = reading.verdict == Verdict.UNSPOTTED and reading.detail != Detail.TOO_FAR
            if unseen and not is_in_sight_range(world, table.profiles[index], reading.distance, table.units[mover]):
                reading.detail = Detail.DARK
            answered |= reading.verdict == Verdict.QUEUED and reading.role != Role.FREE
    # Reasons come last, since `unanswered` depends on everyone else; but lacking one outranks not being ready.
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            _weigh_reasons(
                table.readings[index], table.pairs[index, mover], table.profiles[index], table.rules, answered
            )


@kernel
def anti_reaction(weapon: WeaponStats, loaded: int, pace: float) -> float:
    """How much a watcher gives up by firing now (B25). The lowest rating fires first."""
    reload, gap, slowness = rating_terms(weapon, loaded, pace)
    return reload + gap + slowness


@inline_kernel
def rating_terms(weapon: WeaponStats, loaded: int, pace: float) -> tuple[float, float, float]:
    """The part of a reload that the other rounds do not fill, the gap to the next round, and that gap over `pace`.

    An empty weapon is rated as it will be once full.
    """
    rounds = loaded or weapon.magazine
    gap = weapon.reload if rounds == 1 else 1 / weapon.rate
    return max(0.0, weapon.reload - (rounds - 1) / weapon.rate), gap, gap / pace


@inline_kernel
def looks_needed(profile: Profile, role: int) -> int:
    """The count at which a watcher may fire. A free one that may snap needs one less (B21)."""
    return max(0, count_needed(profile, role) - (role == Role.FREE and profile.snap_penalty != OFF))


@inline_kernel
def burst_rounds(watcher: Unit, weapon: WeaponStats) -> int:
    return weapon.burst if weapon.slot == Slot.MELEE else min(weapon.burst, magazine_of(watcher, weapon.slot)[0])


@inline_kernel
def _take_reading(world: World, table: Table, index: int) -> None:
    """What is true of the watcher whether or not it sees the mover."""
    mover = table.activation.mover
    watcher, profile, reading = table.units[index], table.profiles[index], table.readings[index]
    reading.eye_x, reading.eye_y, reading.eye_z = eye_of(watcher)
    reading.distance = distance(watcher, table.units[mover])
    if in_zone(world, table, index, mover) and not _would_rather_shoot(table, index):
        reading.weapon = Slot.MELEE
        reading.role = Role.SUPPRESSING
        reading.loaded, reading.cooldown = 1, watcher.swing_cooldown
    else:
        reading.weapon = _first_that_can_react(table, index) if profile.more_weapons else profile.ranged.slot
        reading.role = role_of(watcher, reading, table.rules, table.units[mover], mover)
        reading.loaded, _, reading.cooldown = magazine_of(watcher, reading.weapon)
    reading.anti_reaction = 0.0
    if reading.weapon != Slot.NONE:
        weapon = weapon_in(profile, reading.weapon)
        reading.anti_reaction = anti_reaction(weapon, reading.loaded, table.rules.rating_pace)
    reading.needed = count_needed(profile, reading.role)
    reading.sustained = table.pairs[index, mover].sustained and is_ranged(reading.weapon)
    reading.exposure = reading.cover = reading.chance = 0.0
    reading.count = reading.place = reading.reasons = 0
    reading.detail = Detail.NONE
    reading.blocker = NOBODY


@inline_kernel
def _would_rather_shoot(table: Table, index: int) -> bool:
    """A holder whose blow cannot hurt the mover is left its ranged weapon."""
    profile = table.profiles[index]
    return profile.ranged.slot != Slot.NONE and not can_hurt_mover(table, index, profile.melee, 0.0)


@kernel
def _first_that_can_react(table: Table, index: int) -> int:
    """The slot of that ranged weapon (B46). If none can, of the first that is only not ready, or only too weak."""
    mover, watcher, profile = table.activation.mover, table.units[index], table.profiles[index]
    best, most = Slot.RANGED.value, 0
    for number in range(1 + profile.more_weapons):
        slot = ranged_slot(number)
        weapon = weapon_in(profile, slot)
        loaded, ammo, cooldown = magazine_of(watcher, slot)
        merit = int(reaches(weapon, table.readings[index].distance))
        merit += merit == 1 and can_hurt_mover(table, index, weapon, table.readings[index].distance)
        merit += merit == 2 and (loaded > 0 or ammo > 0)
        merit += merit == 3 and loaded > 0 and cooldown <= 0 and table.pairs[index, mover].aim >= weapon.aim_time
        if merit > most:
            best, most = slot, merit
    return best


@kernel
def can_hurt_mover(table: Table, index: int, weapon: WeaponStats, span: float) -> bool:
    """Whether a hit with the weapon is worth firing for (B47). It overwrites `table.odds`."""
    if table.profiles[index].min_damage == 0:
        return True
    start_reaction_odds(table, index, weapon, 1.0)
    finish_odds(table.odds, table.rules, weapon, span, table.profiles[table.activation.mover], 1.0, 0)
    return hurts_enough(table, index, weapon, table.activation.mover)


@inline_kernel
def hurts_enough(table: Table, index: int, weapon: WeaponStats, target: int) -> bool:
    """The same of the hit in `table.odds`. Where the combat model gives wounds, only a body loses health."""
    wounded = table.rules.model_resolves and table.units[target].body.number == 0
    return wounded or weapon.damage == 0 or table.odds.damage >= table.profiles[index].min_damage


@inline_kernel
def measure(table: Table, index: int) -> Verdict:
    """Work out a watcher's exposure and count (B19-B21). Returns QUEUED if they allow it to fire."""
    mover = table.activation.mover
    watcher, profile, reading = table.units[index], table.profiles[index], table.readings[index]
    pair = table.pairs[index, mover]
    if not pair.spotted:
        out_of_view = blind_spot(watcher, profile, table.units[mover])
        reading.detail = Detail.HIDDEN if out_of_view == Detail.NONE else out_of_view
        return Verdict.UNSPOTTED
    if pair.aim < weapon_in(profile, reading.weapon).aim_time:
        pair.count = 0
        return Verdict.AIMING
    reading.cover = cover_against(table.units[mover], table.profiles[mover], watcher)
    reading.exposure = exposure_of(reading.mask, reading.cover)
    pair.count = pair.count + 1 if reading.exposure > profile.exposure_threshold + 1e-9 else 0
    reading.count = pair.count
    if reading.weapon != Slot.NONE:
        reaction_odds(table, index)
        reading.chance = table.odds.chance
    needed = looks_needed(profile, reading.role)
    if needed == 0:
        return Verdict.QUEUED if exposure_of(reading.mask, 0.0) > profile.glimpse else Verdict.COVERED
    if pair.count == 0:
        return Verdict.COVERED
    return Verdict.QUEUED if pair.count >= needed else Verdict.COUNT


@kernel
def start_reaction_odds(table: Table, index: int, weapon: WeaponStats, exposure: float) -> None:
    odds, profile, theirs = table.odds, table.profiles[index], table.profiles[table.activation.mover]
    mover = table.units[table.activation.mover]
    start_odds(odds, table.rules, table.units[index], profile, weapon, mover, theirs, exposure)
    odds.reaction = table.rules.reaction_accuracy * profile.reaction_accuracy * weapon.reaction_handling
    if profile.first_matchup.against:
        odds.matchup *= offence_against(profile, weapon, theirs)[1]
    odds.gait = table.gaits[table.activation.gait].hit


@inline_kernel
def reaction_odds(table: Table, index: int) -> None:
    """Put the odds of a measured watcher's shot in `table.odds`."""
    odds, rules, profile, reading = table.odds, table.rules, table.profiles[index], table.readings[index]
    weapon = weapon_in(profile, reading.weapon)
    start_reaction_odds(table, index, weapon, reading.exposure)
    if is_suppressing_fire(reading):
        odds.suppressing = 1 - rules.suppress_penalty
    if reading.role == Role.FREE and profile.snap_penalty != OFF and reading.count < reading.needed:
        odds.snap = 1 - profile.snap_penalty
    finish_odds(odds, rules, weapon, reading.distance, table.profiles[table.activation.mover], 1.0, 0)


@inline_kernel
def is_suppressing_fire(reading: Reading) -> bool:
    """The holder of a zone has the role, but its blows are not suppressing fire."""
    return reading.role == Role.SUPPRESSING and is_ranged(reading.weapon)


@inline_kernel
def _readiness(table: Table, index: int) -> Verdict:
    """What keeps a watcher with a clear look from firing (B24); QUEUED if nothing does."""
    reading = table.readings[index]
    weapon = weapon_in(table.profiles[index], reading.weapon)
    if reading.weapon == Slot.NONE:
        reading.detail = Detail.PRONE if weapon.magazine else Detail.NO_WEAPON
        return Verdict.OUT_OF_RANGE
    if reading.loaded == 0 or reading.cooldown > 0:
        reading.detail = Detail.COOLING if reading.loaded else Detail.EMPTY
        return Verdict.RELOADING
    if is_ranged(reading.weapon) and not reaches(weapon, reading.distance):
        reading.detail = Detail.TOO_NEAR if reading.distance < weapon.min else Detail.TOO_FAR
        return Verdict.OUT_OF_RANGE
    reading.detail = _reason_to_hold(table, index)
    if reading.detail != Detail.NONE:
        return Verdict.HOLDING
    if is_ranged(reading.weapon):
        reading.blocker = _friend_in_line(table, index)
    return Verdict.QUEUED if reading.blocker == NOBODY else Verdict.BLOCKED


@inline_kernel
def _reason_to_hold(table: Table, index: int) -> Detail:
    mover = table.activation.mover
    watcher, profile, reading = table.units[index], table.profiles[index], table.readings[index]
    if is_ranged(reading.weapon) and is_engaged(table, index):
        return Detail.IN_MELEE
    if reading.weapon == Slot.MELEE and table.pairs[index, mover].stayed:
        return Detail.IN_MELEE
    if watcher.hold_fire:
        return Detail.HOLD_FIRE
    if aggro_of(table, index, mover) == 0:
        return Detail.IGNORED
    if not profile.automatic and reading.role > Role.WATCHING:
        return Detail.NOT_AUTOMATIC
    if watcher.activation_bursts >= profile.per_activation:
        return Detail.PER_ACTIVATION
    if watcher.phase_bursts >= profile.per_phase:
        return Detail.PER_PHASE
    if profile.min_chance > 0 and reading.chance <= profile.min_chance:
        return Detail.MIN_CHANCE
    if not hurts_enough(table, index, weapon_in(profile, reading.weapon), mover):  # `measure` has left the odds
        return Detail.MIN_DAMAGE
    loaded, ammo, _ = magazine_of(watcher, reading.weapon)
    if reading.role != Role.SUPPRESSING and ammo != UNLIMITED:
        weapon = weapon_in(profile, reading.weapon)
        if loaded + ammo - burst_rounds(watcher, weapon) < profile.reserve * weapon.burst:
            return Detail.RESERVE
    return Detail.NONE


@inline_kernel
def is_engaged(table: Table, index: int) -> bool:
    engaged = False
    for other in range(len(table.units)):
        engaged |= table.pairs[index, other].engaged
    return engaged


@inline_kernel
def _friend_in_line(table: Table, index: int) -> int:
    watcher, mover = table.units[index], table.units[table.activation.mover]
    for other in range(len(table.units)):
        friend, profile = table.units[other], table.profiles[other]
        beside = other != index and friend.presence == Presence.FIELD and not are_hostile(table, index, other)
        if beside and _stands_between(friend, profile.radius, watcher, mover):
            return other
    return NOBODY


@kernel
def _stands_between(friend: Unit, radius: float, watcher: Unit, mover: Unit) -> bool:
    """Whether the line from the watcher's eye to the middle of the mover passes through the friend's body."""
    x, y, z = eye_of(watcher)
    dx, dy = mover.x / MILLI - x, mover.y / MILLI - y
    fx, fy = friend.x / MILLI - x, friend.y / MILLI - y
    along = (fx * dx + fy * dy) / (dx * dx + dy * dy)
    if friend.body.number:
        middle = mover.z / MILLI + height_of(mover) / 2
        return enter_box(friend, x, y, z, mover.x / MILLI, mover.y / MILLI, middle) != CLEAR
    if not 0 < along < 1 or length(fx - along * dx, fy - along * dy) > radius:
        return False
    line = z + along * (mover.z / MILLI + height_of(mover) / 2 - z)
    return 0 <= line - friend.z / MILLI <= height_of(friend)


@kernel
def _weigh_reasons(reading: Reading, pair: Pair, profile: Profile, rules: Rules, answered: bool) -> None:
    """Stop a watcher that has none of its reasons to fire (B23). One that sustains its fire needs none (B26)."""
    closing_range = (rules.urgent_range + profile.ranged.effective) / 2
    nearer = reading.distance < pair.last_distance / MILLI - TOLERANCE
    pair.last_distance = round(reading.distance * MILLI)
    if Verdict.UNSPOTTED <= reading.verdict <= Verdict.COUNT:
        return
    reading.reasons = (
        Reason.OBLIGATION.value * (reading.role != Role.FREE)
        + Reason.URGENCY.value * (reading.distance <= rules.urgent_range + TOLERANCE)
        + Reason.OPPORTUNITY.value * (nearer and reading.distance <= closing_range + TOLERANCE)
        + Reason.UNANSWERED.value * (not answered)
    )
    if profile.reasons and not reading.reasons & profile.reasons and not reading.sustained:
        reading.verdict = Verdict.NO_REASON
        reading.detail = Detail.NONE
        reading.blocker = NOBODY
