"""Steel as a battle, a phase and an activation begin and end (S34, S36)."""

from sim.battlefield.announcing import tell_witnesses
from sim.battlefield.board import Board
from sim.combat.steel import wounds
from sim.combat_models.steel import footing
from sim.combat_models.steel.exchanges import end_distant_engagements, show_conditions
from sim.combat_models.steel.fighters import fighter_of, show_wounds, steel_of
from sim.commands import IllegalCommand
from sim.specs.steel import StanceName


def begin_phase(board: Board, side: int) -> None:
    """A phase is a round. Those of the side whose phase it is who have nobody on them get up and rearm (S26)."""
    steel = steel_of(board)
    steel.state.rolls = 0
    board.state.pairs["seen_in"] = 0
    for unit in board.on_field():
        name, fighter = board.ids[unit], fighter_of(board, unit)
        wounds.begin_round(steel, name, footing.stands_higher(board, unit))
        show_wounds(board, unit, "bleeding")
        down = fighter.prone or fighter.grip == "dropped"
        if down and fighter.able and board.side_of[unit] == side and not footing.threats_to(board, unit):
            fighter.prone = steel.suffers(name, "cripples")
            fighter.grip = "full" if fighter.grip == "dropped" and steel.hands(name, "full").armed else fighter.grip
    end_distant_engagements(board)
    show_conditions(board)


def settle(board: Board, actor: int, stance: StanceName | None) -> None:
    """The stance that the mover is left in. Moving or acting has used up the one that it had."""
    if stance or board.activation.tick or board.activation.acted:
        set_stance(board, actor, stance or "neutral")


def end_activation(board: Board, actor: int) -> None:
    board.units[actor].run_ticks = 0
    board.state.pairs["stayed"] = False
    end_distant_engagements(board)


def require_freedom_for_stance(board: Board, actor: int) -> None:
    """A stance is taken only by a mover that is unthreatened, or holds the initiative against every threat."""
    bouts, name = fighter_of(board, actor).bouts, board.setup.name_of(actor)
    for enemy in footing.threats_to(board, actor):
        bout = bouts.get(board.ids[enemy])
        if (
            board.knows(board.side_of[actor], enemy)
            and fighter_of(board, enemy).able
            and not (bout and bout.initiative)
        ):
            raise IllegalCommand(f"{name} is threatened by {board.setup.name_of(enemy)}, and lacks the initiative")


def set_stance(board: Board, actor: int, stance: StanceName) -> None:
    fighter = fighter_of(board, actor)
    if fighter.stance != stance:
        fighter.stance = stance
        tell_witnesses(board, actor, {"event": "poise", "unit": board.ids[actor], "stance": stance})
