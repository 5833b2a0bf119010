"""Steel while the clock runs: missile wounds, a holder's blows, and leaving a zone (S18, S37, S38)."""

import math
from dataclasses import replace

import numpy as np

from sim.battlefield.board import Board
from sim.combat.steel import choosing
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.questions import Answer, Question, slip_number
from sim.combat.steel.state import Footing
from sim.combat_models.steel import footing
from sim.combat_models.steel.exchanges import by_preference, fight_on, open_exchange, show_conditions
from sim.combat_models.steel.fighters import fighter_of, state_of, steel_of
from sim.combat_models.steel.injuries import wound_by_shots
from sim.events.steel import ExchangeCause
from sim.motion.course import Stop
from sim.rules.allowance import add_movement, make_final
from sim.sight.knowledge import reveal


def mark_idle_holders(board: Board, actor: int) -> None:
    """Tell the tick loop who cannot strike the mover now. One whom it is attacking will fight in that exchange."""
    state, ids = state_of(board), board.setup.ids
    steps = {step.kind: step for step in state.pending}
    bouts, busy = fighter_of(board, actor).bouts, steps["finish"].foe if "finish" in steps else None
    for holder in board.teams.enemies[board.side_of[actor]]:
        fighter, held = state.fighters[ids[holder]], ids[holder] in bouts and bouts[ids[holder]].initiative
        board.state.pairs["stayed"][holder, actor] = held or not fighter.pool or ids[holder] == busy or "clock" in steps


def resolve(board: Board, actor: int, stop: Stop, asks: bool = False) -> Stop:
    """Settle what the kernels have left to Steel. Returns how the clock has stopped.

    Only with `asks` may it leave a decision pending: an action that has begun is seen through.
    """
    mover = fighter_of(board, actor)
    was_up = not mover.prone
    wound_by_shots(board)
    show_conditions(board)
    holders = np.flatnonzero(board.state.pairs["menacing"][:, actor]).tolist()
    board.state.pairs["menacing"][holders, actor] = False
    if stop == Stop.LEAVING:
        stop = Stop.REACTION if _get_away(board, actor, holders) else Stop.PINNED
    elif holders and board.is_on_field(actor):
        strike_at_mover(board, actor, holders, asks)
    mark_idle_holders(board, actor)
    return Stop.PINNED if was_up and mover.prone and board.activation.gait else stop


def strike_at_mover(board: Board, actor: int, holders: list[int], asks: bool = False) -> None:
    """An exchange in which the mover must defend (B34, S38)."""
    if holders := [holder for holder in holders if fighter_of(board, holder).pool]:
        _open(board, actor, "reaction", holders)
        fight_on(board, None if asks else by_preference)


def _open(board: Board, actor: int, cause: ExchangeCause, holders: list[int], **mover_footing: object) -> None:
    name, steel = board.setup.ids[actor], steel_of(board)
    pace = footing.pace_of(board, actor, board.activation.gait)
    footings: dict[int, Footing] = {
        actor: replace(footing.footing_of(board, actor, holders), forced=True, pace=pace, **mover_footing)  # type: ignore[arg-type]
    }
    for holder in holders:
        footings[holder] = replace(
            footing.footing_of(board, holder, [actor]), reaches=(name,), colour="red", opens=True
        )
        if cause == "leaving":
            steel.give_initiative(board.setup.ids[holder], name)
    footing.reveal_bystanders(board, footings)
    open_exchange(board, cause, footings, last=cause == "leaving")


def _get_away(board: Board, actor: int, holders: list[int]) -> bool:
    """Returns whether the mover may take the step that leaves these holders' reach."""
    steel, name = steel_of(board), board.setup.ids[actor]
    for holder in holders:  # even one with no dice left has interrupted the move
        reveal(board.table, holder)
    armed = [holder for holder in holders if fighter_of(board, holder).pool]
    if armed and not (steel.fighters[name].prone or board.units[actor].prone):
        free = all(_evade(board, actor, steel, holder) for holder in _who_strike(board, actor, steel, armed))
    else:
        free = not armed
    if not board.is_on_field(actor):
        return False
    if free:
        for holder in holders:
            board.state.pairs["slipped"][holder, actor] = True
            steel.pause(name, board.setup.ids[holder])
    else:
        make_final(board, actor)
        add_movement(board, actor, -board.activation.budget, "pinned")
    return free


def _who_strike(board: Board, actor: int, steel: SteelContext, leaving: list[int]) -> list[int]:
    """A mover who is running through several foes may slip them all, or draw them all (S18)."""
    name = board.setup.ids[actor]
    pairs, fighter = board.state.pairs[:, actor], steel.fighters[name]
    foes = [foe for foe in footing.threats_to(board, actor) if pairs[foe].spotted and not pairs[foe].slipped]
    foes = [
        *leaving,
        *(foe for foe in foes if foe not in leaving and fighter_of(board, foe).pool and board.profiles[foe].zone),
    ]
    if len(foes) < 2:
        return leaving
    for foe in foes:
        reveal(board.table, foe)
    count = min(steel.rules.terrain_dice, fighter.pool)
    steel.set_pool(name, fighter.pool - count, "slip")
    roll = steel.roll(
        name, "slip", count, slip_number(steel, len(foes), footing.pace_of(board, actor, board.activation.gait))
    )
    striking = [] if roll.successes else foes if roll.botch else foes[:1]
    board.state.pairs["slipped"][[foe for foe in foes if foe not in striking], actor] = True
    return striking


def _evade(board: Board, actor: int, steel: SteelContext, holder: int) -> bool:
    """A Full Evade with the whole pool; for one who has just attacked, a Partial Evade with half comes first (S37)."""
    name, hits = board.setup.ids[actor], board.activation.hits_taken
    for effect in ("yield", "escape")[not steel.fighters[name].attacked :]:
        if board.is_on_field(actor) and board.activation.hits_taken == hits and fighter_of(board, holder).pool:
            _open(board, actor, "leaving", [holder], ways_out=(board.setup.ids[holder],))
            fight_on(board, lambda steel, question, effect=effect: _strike_at_leaver(steel, question, effect))  # type: ignore[misc]
    board.state.pairs["slipped"][holder, actor] = board.activation.hits_taken == hits
    return bool(board.activation.hits_taken == hits)


def _strike_at_leaver(steel: SteelContext, question: Question, effect: str) -> Answer:
    def fits(option: Option) -> bool:
        spec = steel.manoeuvres.get(option.form or option.choice)
        return spec is not None and (spec.effect == effect if question.kind == "defence" else spec.basic)

    if question.kind not in ("attack", "defence"):
        return Answer(question.options[-1]) if question.kind == "seize" else by_preference(steel, question)
    fitting = [option for option in question.options if fits(option)]
    quick = [option for option in fitting if not option.form] or [option for option in fitting if not option.extra]
    if not quick:
        return Answer(question.options[-1])
    option = min(quick, key=lambda option: (option.target_number, option.cost))
    share = math.ceil(steel.fighters[question.unit].pool / 2) - option.cost if effect == "yield" else option.most
    aim = choosing.weigh(steel, question, option).aim if option.aims else None
    return Answer(option, min(max(share, option.least), option.most), aim)
