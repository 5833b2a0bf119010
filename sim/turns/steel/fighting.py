"""Running an exchange on the battlefield: who is asked, and what its outcome means outside it (S35)."""

from collections.abc import Callable, Mapping

from sim.board import Board
from sim.clock.stepping import mind_zones
from sim.combat.steel import exchange, judgement
from sim.combat.steel.declaring import declare
from sim.combat.steel.fray import Cause, Footing, Step
from sim.combat.steel.questions import Answer, Question
from sim.combat.steel.ring import Ring
from sim.rows import NOBODY
from sim.specs.measures import to_ticks
from sim.specs.steel import Plight
from sim.turns.allowance import add_movement, make_final
from sim.turns.conditions import give_status, hold_statuses, update_traits
from sim.turns.steel import ground
from sim.turns.steel.bridge import ring_of, show_wounds
from sim.watch.bearings import heading_of
from sim.watch.knowledge import refresh_sight, reveal

Answerer = Callable[[Ring, Question], Answer]


def by_preference(ring: Ring, question: Question) -> Answer:
    """A soldier who is left to itself keeps the stance that it was given (S36)."""
    if question.kind == "stance":
        return next(Answer(option) for option in question.options if option.choice == "neutral")
    habit = ring.fighters[question.unit].habit
    return ring.recall("answer", question.step, lambda: judgement.choose(ring, question, habit))


def open_exchange(board: Board, cause: Cause, footings: Mapping[int, Footing], last: bool = False) -> None:
    """Fighting gives everybody in it away (B17)."""
    for unit in footings:
        reveal(board.table, unit)
    board.state.fray.pending.append(Step("conclude"))
    exchange.begin(ring_of(board), cause, {board.setup.ids[unit]: each for unit, each in footings.items()}, last)


def fight_on(board: Board, answerer: Answerer | None = None) -> bool:
    """Take the steps on top of the stack. Returns whether it stopped for a side to decide.

    With an `answerer`, nobody is asked. Otherwise those who need not be answer by their preferences.
    """
    ring, state = ring_of(board), board.state
    state.asked, pure = None, board.ruleset.melee.pure or board.setup.scenario.duel
    while question := exchange.advance(ring):
        if answerer is None and board.asks and (pure or ring.fighters[question.unit].habit.ask):
            state.asked = ring.builds[question.unit].side
            return True
        declare(ring, question, (answerer or by_preference)(ring, question))
    if ring.fray.pending and ring.fray.pending[-1].kind == "conclude":
        ring.fray.pending.pop()
        _conclude(board, ring)
    return False


def show_plights(board: Board) -> None:
    """Bring statuses, and the mover's movement, into line with the fighters' plights."""
    ring, mover, plights = ring_of(board), board.mover, board.setup.plights
    speed = board.profile[mover].movement if mover != NOBODY else 0
    for unit in board.on_field():
        name = board.setup.ids[unit]
        borne = _plights(ring, name)
        if borne or unit in board.state.statuses:
            before = board.state.statuses.get(unit)
            hold_statuses(board, unit, {status: plight in borne for status, plight in plights.items()})
            if board.state.statuses.get(unit) != before and ring.fighters[name].prone:
                _lie_low(board, unit)
    if speed and board.is_on_field(mover) and board.profile[mover].movement != speed:
        make_final(board)
        budget = board.activation.budget
        add_movement(board, budget * board.profile[mover].movement // speed - budget, "wound")


def part_the_distant(board: Board) -> None:
    """An engagement ends when neither threatens the other."""
    ring, index = ring_of(board), board.setup.index_of
    for name, fighter in ring.fighters.items():
        for foe in [foe for foe, bout in fighter.bouts.items() if bout.engaged]:
            unit, other = index[name], index[foe]
            present = board.is_on_field(unit) and board.is_on_field(other)
            if not (present and (ground.threatens(board, unit, other) or ground.threatens(board, other, unit))):
                ring.part(name, foe)


def _lie_low(board: Board, unit: int) -> None:
    """To rays, one who is prone is crouched."""
    row = board.unit[unit]
    if not row.crouched:
        row.crouched = True
        board.note_about(unit, "stance", crouched=True, shield_raised=row.shield_raised)
        refresh_sight(board.scene, board.table, unit)


def _plights(ring: Ring, unit: str) -> set[Plight]:
    fighter = ring.fighters[unit]
    if not (fighter.wounds or fighter.bouts or fighter.prone):
        return set()
    borne: dict[Plight, object] = {
        "prone": fighter.prone and not ring.suffers(unit, "cripples"),
        "helpless": fighter.helpless,
        "disarmed": fighter.grip == "dropped",
        "maimed": ring.suffers(unit, "maims"),
        "lame": ring.suffers(unit, "lames"),
        "crippled": ring.suffers(unit, "cripples"),
        "bleeding": fighter.blood_loss,
        "clinched": any(bout.clinched for bout in fighter.bouts.values()),
    }
    return {plight for plight, holds in borne.items() if holds}


def _conclude(board: Board, ring: Ring) -> None:
    fought, names, index, mover = ring.exchange, ring.in_order(), board.setup.index_of, board.mover
    ring.fray.exchange = None
    hits = [blow for blow in fought.blows if blow.result == "hit"]
    board.activation.hits_taken += sum(index[blow.target] == mover for blow in hits)
    for name in names:
        by = next((index[blow.attacker] for blow in reversed(hits) if blow.target == name), NOBODY)
        show_wounds(board, index[name], "wound", by)
    for blow in hits:
        weapon = board.setup.outfits[index[blow.attacker]].weapons.get("melee")
        status = weapon and ring.content.weapons[weapon].inflicts
        if status and not ring.manoeuvres[blow.form].unarmed:
            give_status(board, index[blow.target], status)
    for name in names:
        for foe in fought.footings[name].foes:
            _face_off(board, index[name], index[foe], (foe, name) in fought.escaped)
    if board.is_on_field(mover):
        mind_zones(board.space.world, board.table)  # which lets go at once of anyone outside the other's zone
    part_the_distant(board)
    show_plights(board)
    for name in names:
        update_traits(board, index[name])


def _face_off(board: Board, unit: int, foe: int, evaded: bool) -> None:
    """The two are engaged, and the one who is not the mover turns to it and rests its arm."""
    if not (board.is_on_field(unit) and board.is_on_field(foe)):
        return
    pair, row = board.pairs[unit, foe], board.unit[unit]
    pair["slipped"] = evaded
    if not pair["engaged"] and board.profile[foe].zone and ground.threatens(board, foe, unit):
        pair["engaged"] = True
        board.note_about(unit, "engaged", by=board.id_of(foe))
    if unit != board.mover:
        (x, y), (their_x, their_y) = board.place_of(unit), board.place_of(foe)
        row.roused, row.swing_cooldown = True, to_ticks(board.ruleset.steel.exchange_time)
        if (heading := heading_of(their_x - x, their_y - y)) != row.gaze:
            row.gaze = heading
            board.note_about(unit, "face", facing=heading)
