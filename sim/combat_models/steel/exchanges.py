"""Running an exchange on the battlefield: who is asked, and what its outcome means outside it (S35)."""

from collections.abc import Callable, Mapping

from sim.battlefield.announcing import tell_witnesses, tell_witnesses_of_both
from sim.battlefield.board import Board
from sim.combat.steel import choosing, exchange, wounds
from sim.combat.steel.context import SteelContext
from sim.combat.steel.declaring import declare
from sim.combat.steel.questions import Answer, Question
from sim.combat.steel.state import ExchangeStep, Footing
from sim.combat_models.steel import footing
from sim.combat_models.steel.fighters import condition_statuses, show_wounds, state_of, steel_of, stored_state
from sim.core.rows import NOBODY
from sim.events.steel import ExchangeCause
from sim.motion.stepping import update_zones
from sim.rules.allowance import add_movement, make_final
from sim.rules.conditions import give_status, hold_statuses, update_traits
from sim.rules.stances import Posture, set_posture
from sim.sight.bearings import heading_of
from sim.sight.knowledge import refresh_sight, reveal
from sim.specs.measures import to_ticks
from sim.specs.steel import Plight

Answerer = Callable[[SteelContext, Question], Answer]


def by_preference(steel: SteelContext, question: Question) -> Answer:
    """A soldier who is left to itself keeps the stance that it was given (S36)."""
    if question.kind == "stance":
        return next(Answer(option) for option in question.options if option.choice == "neutral")
    habit = steel.fighters[question.unit].habit
    return steel.cached_at_step("answer", question.step, lambda: choosing.choose(steel, question, habit))


def open_exchange(board: Board, cause: ExchangeCause, footings: Mapping[int, Footing], last: bool = False) -> None:
    """Fighting gives everybody in it away (B17)."""
    for unit in footings:
        reveal(board.table, unit)
    state_of(board).pending.append(ExchangeStep("conclude"))
    exchange.begin(steel_of(board), cause, {board.ids[unit]: each for unit, each in footings.items()}, last)
    for unit in footings:
        if board.units[unit].prone:  # caught lying down, it fights as one who has been knocked down (B44)
            set_posture(board, unit, Posture(crouched=True, shield_raised=False, prone=False))
            wounds.fall(steel_of(board), board.ids[unit])
            refresh_sight(board.scene, board.table, unit)


def fight_on(board: Board, answerer: Answerer | None = None) -> bool:
    """Take the steps on top of the stack. Returns whether it stopped for a side to decide.

    With an `answerer`, nobody is asked. Otherwise those who need not be answer by their preferences.
    """
    steel, state = steel_of(board), stored_state(board)
    state.asked, pure = None, board.ruleset.melee.pure or board.setup.scenario.duel
    while question := exchange.advance(steel):
        if answerer is None and board.asks and (pure or steel.fighters[question.unit].habit.ask):
            state.asked = steel.builds[question.unit].side
            return True
        declare(steel, question, (answerer or by_preference)(steel, question))
    if steel.state.pending and steel.state.pending[-1].kind == "conclude":
        steel.state.pending.pop()
        _conclude(board, steel)
    return False


def show_conditions(board: Board) -> None:
    """Bring statuses, and the mover's movement, into line with the fighters' conditions."""
    steel, mover, conditions = steel_of(board), board.mover, condition_statuses(board.setup)
    speed = board.profiles[mover].movement if mover != NOBODY else 0
    for unit in board.on_field():
        name = board.ids[unit]
        borne = _conditions(steel, name)
        if borne or unit in board.state.statuses:
            before = board.state.statuses.get(unit)
            hold_statuses(board, unit, {status: plight in borne for status, plight in conditions.items()})
            if board.state.statuses.get(unit) != before and steel.fighters[name].prone:
                _crouch_if_prone(board, unit)
    if speed and board.is_on_field(mover) and board.profiles[mover].movement != speed:
        make_final(board, board.mover)
        budget = board.activation.budget
        add_movement(board, board.mover, budget * board.profiles[mover].movement // speed - budget, "wound")


def end_distant_engagements(board: Board) -> None:
    """An engagement ends when neither threatens the other."""
    steel, index = steel_of(board), board.setup.index_of
    for name, fighter in steel.fighters.items():
        for foe in [foe for foe, bout in fighter.bouts.items() if bout.engaged]:
            unit, other = index[name], index[foe]
            present = board.is_on_field(unit) and board.is_on_field(other)
            if not (present and (footing.threatens(board, unit, other) or footing.threatens(board, other, unit))):
                steel.part(name, foe)


def _crouch_if_prone(board: Board, unit: int) -> None:
    """To rays, one who has been knocked down is crouched."""
    row = board.units[unit]
    if not row.crouched:
        row.crouched = True
        tell_witnesses(
            board,
            unit,
            {"event": "stance", "unit": board.ids[unit], "crouched": True, "shield_raised": row.shield_raised},
        )
        refresh_sight(board.scene, board.table, unit)


def _conditions(steel: SteelContext, unit: str) -> set[Plight]:
    fighter = steel.fighters[unit]
    if not (fighter.wounds or fighter.bouts or fighter.prone):
        return set()
    borne: dict[Plight, object] = {
        "prone": fighter.prone and not steel.suffers(unit, "cripples"),
        "helpless": fighter.helpless,
        "disarmed": fighter.grip == "dropped",
        "maimed": steel.suffers(unit, "maims"),
        "lame": steel.suffers(unit, "lames"),
        "crippled": steel.suffers(unit, "cripples"),
        "bleeding": fighter.blood_loss,
        "clinched": any(bout.clinched for bout in fighter.bouts.values()),
    }
    return {plight for plight, holds in borne.items() if holds}


def _conclude(board: Board, steel: SteelContext) -> None:
    fought, names, index, mover = steel.exchange, steel.in_order(), board.setup.index_of, board.mover
    steel.state.exchange = None
    hits = [blow for blow in fought.blows if blow.result == "hit"]
    board.activation.hits_taken += sum(index[blow.target] == mover for blow in hits)
    for name in names:
        by = next((index[blow.attacker] for blow in reversed(hits) if blow.target == name), NOBODY)
        show_wounds(board, index[name], "wound", by)
    for blow in hits:
        weapon = board.setup.outfits[index[blow.attacker]].weapons.get("melee")
        status = weapon and steel.content.weapons[weapon].inflicts
        if status and not steel.manoeuvres[blow.form].unarmed:
            give_status(board, index[blow.target], status)
    for name in names:
        for foe in fought.footings[name].foes:
            _face_off(board, index[name], index[foe], (foe, name) in fought.escaped)
    if board.is_on_field(mover):
        update_zones(board.space.world, board.table)  # which lets go at once of anyone outside the other's zone
    end_distant_engagements(board)
    show_conditions(board)
    for name in names:
        update_traits(board, index[name])


def _face_off(board: Board, unit: int, foe: int, evaded: bool) -> None:
    """The two are engaged, and the one who is not the mover turns to it and rests its arm."""
    if not (board.is_on_field(unit) and board.is_on_field(foe)):
        return
    pair, row = board.state.pairs[unit, foe], board.units[unit]
    pair.slipped = evaded
    if not pair.engaged and board.profiles[foe].zone and footing.threatens(board, foe, unit):
        pair.engaged = True
        tell_witnesses_of_both(board, unit, foe, {"event": "engaged", "unit": board.ids[unit], "by": board.ids[foe]})
    if unit != board.mover:
        (x, y), (their_x, their_y) = board.place_of(unit), board.place_of(foe)
        row.roused, row.swing_cooldown = True, to_ticks(board.ruleset.steel.exchange_time)
        if (heading := heading_of(their_x - x, their_y - y)) != row.gaze:
            row.gaze = heading
            tell_witnesses(board, unit, {"event": "face", "unit": board.ids[unit], "facing": heading})
