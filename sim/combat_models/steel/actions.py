"""The mover's own fight, and the commands that only Steel has (S34-S36, S38, S39)."""

from collections.abc import Callable
from dataclasses import replace

from sim.battlefield.announcing import tell_team, tell_witnesses
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_enemy, find_unit
from sim.battlefield.scheme import Deed
from sim.combat.attack import PlannedAttack
from sim.combat.melee import Approach
from sim.combat.steel import declaring, questions
from sim.combat.steel.state import ExchangeStep, FighterPreferences, Footing
from sim.combat_models.steel import footing, upkeep
from sim.combat_models.steel.exchanges import by_preference, fight_on, open_exchange
from sim.combat_models.steel.fighters import fighter_of, state_of, steel_of, stored_state
from sim.commands import Aim, Declare, Defend, IllegalCommand, Prefer, TakeStance
from sim.core.state_rows import Gait
from sim.events.steel import ExchangeCause
from sim.rules.attacks import announce_attack, approach_target, give_support
from sim.rules.conditions import give_status
from sim.rules.footsteps import put
from sim.rules.targeting import angle_of
from sim.rules.team_attacks import support_for
from sim.rules.wind_up import begin_action, draw_covering_fire, fail, wind_up
from sim.sight.bearings import heading_of, turn_between
from sim.sight.knowledge import refresh_sight
from sim.space.shapes import Position
from sim.specs.measures import to_ticks


def attack(board: Board, actor: int, blow: PlannedAttack) -> None:
    """The mover's action is an exchange with the target."""
    target, ids = blow.target, board.ids
    charge, unseen = _charge(board, actor, blow), footing.surprise_number(board, actor, target, angle_of(board, blow))
    state_of(board).pending.append(ExchangeStep("finish", ids[actor], ids[target]))
    if approach_target(board, actor, blow):
        gait, early = board.activation.gait, board.activation.tick < to_ticks(board.ruleset.steel.second_within)
        if is_ready := _run_exchange_clock(board, actor, target):
            announce_attack(board, actor, blow)
            give_support(board, target, support_for(board, actor, blow))  # before the target can strike back
        if is_ready and board.is_on_field(target):
            _take_charge(board, actor, charge)
            state_of(board).pending.append(ExchangeStep("offer" if early else "claim", ids[actor], ids[target]))
            _open(
                board,
                actor,
                "attack",
                target,
                actor,
                pace=footing.pace_of(board, actor, gait),
                unseen=unseen,
                blow=blow,
            )
    elif charge and board.is_on_field(actor):
        _take_charge(board, actor, "stopped short")
    go_on(board)


def strike(board: Board, actor: int, blow: PlannedAttack) -> None:
    """A skill's blow: one exchange, in which the target must defend and nobody is asked."""
    target = blow.target
    unseen = footing.surprise_number(board, actor, target, angle_of(board, blow))
    if not fighter_of(board, actor).pool:
        return
    steel_of(board).give_initiative(board.ids[actor], board.ids[target])
    _open(board, actor, "skill", target, actor, unseen=unseen, blow=blow)
    fought = steel_of(board).exchange
    fight_on(board, by_preference)
    if blow.strike and blow.strike.inflicts and any(each.result == "hit" for each in fought.blows):
        give_status(board, target, blow.strike.inflicts)


def defend(board: Board, actor: int, command: Defend) -> Deed:
    target, ids = find_enemy(board, board.side_of[actor], command.target), board.ids
    if not footing.threatens(board, target, actor):
        raise IllegalCommand(f"{board.setup.name_of(target)} is too far away to strike, or has no way to")

    def deed() -> None:
        begin_action(board, actor)
        board.activation.attacking, steel = target, steel_of(board)
        steel.state.pending.append(ExchangeStep("finish", ids[actor], ids[target]))
        early = board.activation.tick < to_ticks(board.ruleset.steel.second_within)
        if _run_exchange_clock(board, actor, target, "defend"):
            if steel.bout(ids[actor], ids[target]).initiative:
                steel.give_initiative(ids[target], ids[actor])
            steel.state.pending.append(ExchangeStep("offer" if early else "claim", ids[actor], ids[target]))
            _open(board, actor, "attack", target, target, colour="white")
        go_on(board)

    return deed


def declare(board: Board, command: Declare) -> Deed:
    question = pending_question(board)
    if question is None:
        raise IllegalCommand("no exchange is waiting for an answer")
    steel = steel_of(board)
    answer = questions.check(steel, question, command)

    def deed() -> None:
        declaring.declare(steel, question, answer)
        go_on(board)

    return deed


def require_blow(board: Board, actor: int, approach: Approach, aim: Aim) -> None:
    """A blow takes dice, though one who is down or disarmed may use the exchange to recover."""
    fighter, name = fighter_of(board, actor), board.setup.name_of(actor)
    if aim != "body":
        raise IllegalCommand("under Steel a blow's zone is chosen in the exchange")
    if approach.style != "shove" and not (fighter.pool or fighter.prone or fighter.grip == "dropped"):
        raise IllegalCommand(f"{name} has no dice left until the next phase")
    if approach.style == "shove" and (fighter.prone or any(bout.clinched for bout in fighter.bouts.values())):
        raise IllegalCommand(f"{name} cannot shove from the ground or in a clinch")


def pending_question(board: Board) -> questions.Question | None:
    if stored_state(board).asked is None or board.state.ending:
        return None
    return questions.question_of(steel_of(board), state_of(board).pending[-1])


def prefer(board: Board, side: int, command: Prefer) -> Deed:
    unit, manoeuvres = find_unit(board, command.unit), board.setup.content.manoeuvres
    if board.side_of[unit] != side:
        raise IllegalCommand(f"{board.setup.name_of(unit)} is not on this side")
    for use, name in (("attack", command.attack), ("defence", command.defence)):
        if name is not None and (name not in manoeuvres or manoeuvres[name].use != use):
            raise IllegalCommand(f"there is no {use} `{name}`")

    def deed() -> None:
        fighter_of(board, unit).habit = FighterPreferences(command.attack, command.defence, command.share, command.ask)
        tell_team(
            board,
            side,
            {
                "event": "prefer",
                "unit": command.unit,
                "attack": command.attack,
                "defence": command.defence,
                "share": command.share,
                "ask": command.ask,
            },
        )

    return deed


def take_stance(board: Board, actor: int, command: TakeStance) -> Deed:
    upkeep.require_freedom_for_stance(board, actor)
    if board.activation.tick or board.activation.acted:
        raise IllegalCommand("a stance is taken at the start of an activation, or at its end")
    return lambda: upkeep.set_stance(board, actor, command.stance)


def go_on(board: Board) -> None:
    """Work down the stack, until it is empty or a side must decide."""
    pending = state_of(board).pending
    while not fight_on(board) and pending:
        if pending[-1].kind in _STEPS:
            step = pending.pop()
            _STEPS[step.kind](board, board.setup.index_of[step.unit], board.setup.index_of[step.foe])


def _charge(board: Board, actor: int, blow: PlannedAttack) -> str | None:
    """`made`, or why the charge fails; None if the attack is no charge (S39)."""
    rules, row = board.ruleset.steel, board.units[actor]
    if not steel_of(board).is_paused(board.ids[actor], board.ids[blow.target]):
        return None
    if blow.style == "charge_in":
        return None if row.crouched or row.shield_raised else "made"
    running = board.activation.gait >= Gait.RUN and row.run_ticks > to_ticks(rules.charge_time)
    (x, y), (their_x, their_y) = board.place_of(actor), board.place_of(blow.target)
    if running and turn_between(row.facing, heading_of(their_x - x, their_y - y)) > rules.charge_turn:
        return "turned too sharply"
    if running and blow.style not in ("regular", "reach", "close_in"):
        return "stopped short"
    return "made" if running else None


def _take_charge(board: Board, actor: int, charge: str | None) -> None:
    if charge:
        fighter_of(board, actor).charge = "made" if charge == "made" else "failed"
    if charge and charge != "made":
        fail(board, actor, "charge", f"the charge failed: it {charge}, so defending costs more until the next phase")


def _run_exchange_clock(board: Board, actor: int, target: int, action: str = "attack") -> bool:
    """The clock of an exchange, in which nobody strikes yet. Returns whether the mover can still fight."""
    pending = state_of(board).pending
    pending.append(ExchangeStep("clock"))
    alive = wind_up(board, actor, action, board.ruleset.steel.exchange_time, target)
    pending.pop()
    return alive and board.is_on_field(target) and fighter_of(board, actor).able


def _open(
    board: Board,
    actor: int,
    cause: ExchangeCause,
    target: int,
    opener: int,
    unseen: int | None = None,
    blow: PlannedAttack | None = None,
    **own: object,
) -> None:
    """An exchange between the mover and a target, in which every other alert holder of the mover joins (S13)."""
    ids, pairs = board.ids, board.state.pairs[:, actor]
    others = [
        enemy
        for enemy in footing.threats_to(board, actor)
        if enemy != target and cause != "skill" and board.profiles[enemy].zone and pairs[enemy].spotted
        if fighter_of(board, enemy).pool and not board.units[enemy].hold_fire
    ]
    mine = footing.footing_of(board, actor, [target, *others], blow and blow.strike)
    lunges = (ids[target],) * (opener == actor and ids[target] not in mine.reaches)
    footings: dict[int, Footing] = {actor: replace(mine, reaches=lunges + mine.reaches, opens=opener == actor, **own)}  # type: ignore[arg-type]
    for enemy in others:
        footings[enemy] = replace(footing.footing_of(board, enemy, [actor]), reaches=(ids[actor],), opens=True)
    span = blow.approach.distance if blow and blow.approach else footing.span(board, actor, target)
    answers = opener == target or span <= footing.reach_of(board, target) + 0.01
    footings[target] = replace(
        footing.footing_of(board, target, [actor]),
        reaches=(ids[actor],) * answers,
        forced=cause == "skill" or not answers,
        unseen=((ids[actor], unseen),) if unseen else (),
        opens=opener == target,
    )
    footing.reveal_bystanders(board, footings)
    open_exchange(board, cause, footings, last=cause != "attack")


def _offer(board: Board, mover: int, target: int, early: bool = True) -> None:
    """The second exchange is the foe's to claim if it has won the initiative, and otherwise an early mover's (S34)."""
    steel, ids = steel_of(board), board.ids
    if not (board.is_on_field(mover) and board.is_on_field(target)):
        return
    if board.state.pairs[mover, target].slipped or board.state.pairs[target, mover].slipped:
        return
    if steel.bout(ids[target], ids[mover]).initiative:
        theirs = steel.fighters[ids[target]]
        can_come = footing.threatens(board, target, mover) or (
            not theirs.prone and footing.charging_place(board, target, mover)
        )
        if theirs.pool and can_come:
            steel.state.pending.append(ExchangeStep("again", ids[target], ids[mover]))
    elif early and steel.fighters[ids[mover]].pool and footing.threatens(board, mover, target):
        steel.state.pending.append(ExchangeStep("again", ids[mover], ids[target]))


def _second(board: Board, unit: int, foe: int) -> None:
    target = foe if unit == board.mover else unit
    if not _run_exchange_clock(board, board.mover, target):
        return
    if not footing.threatens(board, unit, foe) and (goal := footing.charging_place(board, unit, foe)):
        _rush(board, unit, goal)
    _open(board, board.mover, "second", target, unit)


def _rush(board: Board, unit: int, goal: Position) -> None:
    """One who won the initiative from outside its own reach can answer only by charging (S38)."""
    start = board.position_of(unit)
    put(board, unit, goal)
    fighter_of(board, unit).charge = "made"
    tell_witnesses(
        board, unit, {"event": "push", "unit": board.ids[unit], "from": start, "to": board.position_of(unit)}
    )
    refresh_sight(board.scene, board.table, unit)


_STEPS: dict[str, Callable[[Board, int, int], None]] = {
    "offer": _offer,
    "claim": lambda board, mover, target: _offer(board, mover, target, early=False),
    "second": _second,
    "finish": lambda board, mover, target: draw_covering_fire(board, board.mover),
}
