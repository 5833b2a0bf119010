"""Carrying a battle on under changed content."""

from sim.battlefield.announcing import tell_all, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.setup import setup_of
from sim.combat.magazines import MORE_SLOTS, field_of
from sim.commands import IllegalCommand, Tune
from sim.core.rows import NOBODY, UNLIMITED
from sim.events.progress import RefitEvent
from sim.rules.activation import set_pin
from sim.rules.allowance import movement_left, set_anchor
from sim.rules.arrivals import equip
from sim.rules.sighting_events import describe_sighted, look_again
from sim.rules.sky import update_glow
from sim.specs.changes import changed

_SUPPLIES: tuple[str, ...] = ("health", "stamina", "loaded", "ammo", "throws")
_SUPPLIES += tuple(field_of(slot, name) for slot in MORE_SLOTS for name in ("loaded", "ammo"))


def retuned(old: Board, command: Tune) -> Board:
    """A new board, whose log holds what the change brought about. Raises IllegalCommand."""
    if old.state.ending:
        raise IllegalCommand("the battle is over")
    if old.combat.asked() is not None:
        raise IllegalCommand("an exchange is waiting for an answer")
    try:
        content = changed(old.setup.content, old.setup.scenario_id, command.changes)
        board = Board(setup_of(content, old.setup.scenario_id), old.seams, old.state.copy(), old.seed, old.log.next_seq)
        board.combat.require_content()
    except KeyError as error:
        raise IllegalCommand(f"the change needs {error}, which this battle's content lacks") from None
    except (ValueError, TypeError, AttributeError) as error:
        raise IllegalCommand(f"the change does not fit this battle: {error}") from None
    if board.ruleset.melee.model != old.ruleset.melee.model:
        raise IllegalCommand("`melee.model` cannot change in the middle of a battle")
    if board.ruleset.turn.scheme != old.ruleset.turn.scheme:
        raise IllegalCommand("`turn.scheme` cannot change in the middle of a battle")
    if board.setup.blank_state().units["body"].tolist() != old.state.units["body"].tolist():
        raise IllegalCommand("a `body`, and whether it pays to turn, cannot change in the middle of a battle")
    tell_all(board, {"event": "tune", "changes": command.changes})
    _refit(old, board)
    if board.mover != NOBODY:
        _carry_activation_over(old, board)
    look_again(board)
    describe_sighted(board, 0)
    return board


def _refit(old: Board, board: Board) -> None:
    """Each soldier keeps what it has lost or spent, but the change alone fells nobody and empties no weapon."""
    before, after = _fully_equipped(old), _fully_equipped(board)
    for unit, row in enumerate(board.units):
        for name in _SUPPLIES:
            held, old_full, full = row[name], before.units[unit][name], after.units[unit][name]
            if full == UNLIMITED or held == old_full:
                row[name] = full
            elif held:
                row[name] = min(max(held + full - old_full, 1), full)
        update_glow(board, unit)
        row.shield_raised &= bool(board.setup.outfits[unit].shield)
        if board.is_on_field(unit) and (refit := _refit_event(board, unit)) != _refit_event(old, unit):
            tell_witnesses(board, unit, refit)


def _refit_event(board: Board, unit: int) -> RefitEvent:
    row = board.units[unit]
    return {
        "event": "refit",
        "unit": board.ids[unit],
        "health": row.health,
        "loaded": row.loaded,
        "shield_raised": row.shield_raised,
        "max_health": board.profiles[unit].health,
    }


def _fully_equipped(board: Board) -> Board:
    fresh = Board(board.setup, board.seams, board.setup.blank_state(), board.seed)
    for unit in range(len(board.units)):
        equip(fresh, unit)
    return fresh


def _carry_activation_over(old: Board, board: Board) -> None:
    activation = board.activation
    if board.ruleset.turn.movement != old.ruleset.turn.movement:
        activation.budget, activation.walked = movement_left(old, old.mover), 0
        set_anchor(board, board.mover)
    if board.ruleset.sight.trigger != old.ruleset.sight.trigger:
        set_pin(board, board.mover)
