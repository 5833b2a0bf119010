"""Steel, behind the combat model's seam."""

from collections.abc import Generator
from typing import Any

import numpy as np
from pydantic import ValidationError
from pydantic_core import CoreSchema

from sim.battlefield.board import Board
from sim.battlefield.combat_model import CombatModel
from sim.battlefield.scheme import Deed
from sim.combat.attack import AttackOdds, PlannedAttack, Volley
from sim.combat.melee import Approach
from sim.combat.risk import Ending, Risk, TrialShot
from sim.combat.steel.state import SteelState
from sim.combat_models.steel import actions, holders, injuries, upkeep, view
from sim.combat_models.steel.exchanges import show_conditions
from sim.combat_models.steel.fighters import StoredSteel, fighter_of, state_of, steel_of, steel_setup, stored_state
from sim.combat_models.steel.forecast.danger import losses_by_weapon
from sim.combat_models.steel.forecast.fights import fight_out
from sim.combat_models.steel.forecast.missiles import weigh_wounds
from sim.combat_models.steel.validation import faults_in
from sim.commands import Aim, Command, Declare, Defend, EndActivation, IllegalCommand, Prefer, TakeStance
from sim.core.dice import Stream
from sim.core.hashing import Plain, stated
from sim.core.rows import Rows
from sim.core.schemas import fields, first_complaint, one_of
from sim.forecast.damage import weigh_damage
from sim.motion.course import Stop
from sim.rules.attacks import roll_and_answer, roll_volley, wind_up_and_land
from sim.rules.health import change_health, odds_against_health
from sim.specs.measures import Place


class SteelCombat(CombatModel):
    def __init__(self, board: Board) -> None:
        self._board = board

    def attack(self, actor: int, planned: PlannedAttack) -> None:
        (actions.attack if _is_exchange(planned) else wind_up_and_land)(self._board, actor, planned)

    def strike(self, actor: int, planned: PlannedAttack) -> None:
        (actions.strike if _is_exchange(planned) else roll_and_answer)(self._board, actor, planned)

    def fire(self, unit: int, target: int, volley: Volley, stream: Stream) -> int:
        if volley.slot == "melee" and not (
            self._has_body(unit) or self._has_body(target)
        ):  # an answer to a shot at close quarters
            holders.strike_at_mover(self._board, target, [unit])
            return 0
        hits = roll_volley(self._board, unit, target, volley, stream)
        injuries.after_volley(self._board, unit, volley.weapon, volley.strike)
        return hits

    def change_health(self, unit: int, change: int, cause: str, by: int) -> None:
        (change_health if self._has_body(unit) else injuries.change_wounds)(self._board, unit, change, cause, by)

    def can_act(self, unit: int) -> bool:
        return fighter_of(self._board, unit).able

    def require_blow(self, actor: int, approach: Approach, aim: Aim) -> None:
        if not self._has_body(actor):
            actions.require_blow(self._board, actor, approach, aim)

    def odds_of(self, actor: int, planned: PlannedAttack) -> AttackOdds:
        if planned.guard.body.number or (planned.attacker.body.number and planned.slot == "melee"):
            return odds_against_health(self._board, actor, planned)
        return view.odds_of_attack(self._board, actor, planned)

    def weigh_shots(self, effort: int, shots: Rows[TrialShot], endings: Rows[Ending]) -> None:
        if self._has_body(self._board.mover):
            weigh_damage(shots, self._board.units[self._board.mover].health)
        else:
            weigh_wounds(self._board, effort, shots, endings)

    def forecast(self, command: Command, effort: int, goal: Place | None) -> Generator[None, None, Risk]:
        return fight_out(self._board, command, effort, goal)

    def losses_by_weapon(self) -> Any:
        return np.zeros((0, 0)) if self._has_body(self._board.mover) else losses_by_weapon(self._board)

    def asked(self) -> int | None:
        return stored_state(self._board).asked

    def prompt(self) -> view.Prompt | None:
        question = actions.pending_question(self._board)
        return view.Prompt(steel_of(self._board), question) if question else None

    def check(self, side: int, command: Command) -> Deed:
        board = self._board
        match command:
            case Declare():
                return actions.declare(board, command)
            case Prefer():
                return actions.prefer(board, side, command)
            case _ if self.asked() is not None:
                raise IllegalCommand("an exchange is waiting for an answer, given with `declare`")
            case Defend():
                return actions.defend(board, board.mover, command)
            case TakeStance():
                return actions.take_stance(board, board.mover, command)
        return super().check(side, command)

    def check_rest(self, actor: int, command: EndActivation) -> Deed:
        if command.stance:
            upkeep.require_freedom_for_stance(self._board, actor)
        return lambda: upkeep.settle(self._board, actor, command.stance)

    def require_content(self) -> None:
        steel_setup(self._board.setup)

    def begin_battle(self) -> None:
        setup = self._board.setup
        self._board.state.combat = StoredSteel(
            SteelState({name: steel_setup(setup).new_fighter(name) for name in setup.ids})
        )

    def begin_phase(self, side: int) -> None:
        upkeep.begin_phase(self._board, side)

    def before_tests(self, actor: int) -> None:
        holders.mark_idle_holders(self._board, actor)

    def after_fire(self, actor: int, stop: Stop, may_ask: bool) -> Stop:
        return holders.resolve(self._board, actor, stop, may_ask)

    def after_command(self) -> None:
        show_conditions(self._board)

    def end_activation(self, actor: int) -> None:
        upkeep.end_activation(self._board, actor)

    def conceal(self, side: int, unknown: list[int]) -> None:
        view.conceal(self._board, side, unknown)

    def to_plain(self) -> Plain:
        asked = self.asked()
        return stated(
            steel=state_of(self._board).to_plain(), asked=asked is not None and self._board.setup.sides[asked]
        )

    def plain_schema(self) -> dict[str, CoreSchema]:
        return {"steel": fields({}, {}, closed=False), "asked": one_of(self._board.setup.sides)}

    def load(self, plain: Plain) -> None:
        setup = self._board.setup
        self.require_content()
        try:
            state = SteelState.from_plain(plain.get("steel", {}))
        except ValidationError as error:
            raise ValueError(first_complaint(error, "steel")) from None
        for fault in faults_in(setup, plain, state):
            raise ValueError(fault)
        self._board.state.combat = StoredSteel(state, setup.sides.index(plain["asked"]) if "asked" in plain else None)

    def _has_body(self, unit: int) -> bool:
        """Such a unit keeps its health, and fights no exchange (B46)."""
        return self._board.units[unit].body.number != 0


def _is_exchange(planned: PlannedAttack) -> bool:
    has_body = planned.attacker.body.number or planned.guard.body.number
    return planned.slot == "melee" and planned.style != "shove" and not has_body
