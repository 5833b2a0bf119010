"""The rounds fired at the mover in a forecast's trials, as rows.

Whether a round hits changes nothing that a watcher does. So no round hits the mover of a trial: each is read from the
log with its odds, and what the hits would come to is worked out afterwards, for health or for wounds.
"""

from sim.combat.odds import is_shielded
from sim.combat.risk import TrialShot
from sim.core.rows import NOBODY, Rows
from sim.core.tables import EntryKind, Slot, Table
from sim.jit import inline_kernel, kernel


@kernel
def read_shots(table: Table, shots: Rows[TrialShot], count: int, trial: int) -> int:
    """Add the log's rounds at the mover to `shots`, with their places in the log as their beats.

    Returns the new count, even if there was no room for them all.
    """
    mover, burst = table.activation.mover, NOBODY
    for index in range(table.filled.entries):
        entry = table.entry_log[index]
        if entry.kind != EntryKind.SHOT or entry.target != mover:
            continue
        if count < len(shots):
            shot, odds = shots[count], table.odds_log[entry.first]
            shot.trial, shot.beat, shot.tick, shot.unit = trial, index, entry.tick, entry.unit
            shot.chance, shot.damage, shot.mask = odds.chance, odds.damage, entry.mask
            shot.halts, shot.moving, shot.melee = entry.opportunity, entry.gait != 0, entry.weapon == Slot.MELEE
            shot.shielded = is_shielded(table.units[mover], table.profiles[mover], table.units[entry.unit])
            shot.opens_burst = entry.first != burst
        burst = entry.first
        count += 1
    return count


@inline_kernel
def ends_trial(shots: Rows[TrialShot], index: int) -> bool:
    return index + 1 == len(shots) or shots[index + 1].trial != shots[index].trial


@inline_kernel
def ends_tick(shots: Rows[TrialShot], index: int) -> bool:
    """Whether it is the last round of its tick. A mover that one of those has stopped is still shot at by the rest."""
    return ends_trial(shots, index) or shots[index + 1].tick != shots[index].tick
