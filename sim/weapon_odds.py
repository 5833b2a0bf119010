"""What a weapon does in ordinary hands, against an ordinary soldier who stands in full view on level ground."""

from typing import NamedTuple

from sim.battle import seams_of
from sim.battlefield.board import Board
from sim.battlefield.setup import Setup
from sim.combat.odds import Boost, attack_odds, finish_odds
from sim.core.state_rows import Gait
from sim.core.tables import ShotOdds
from sim.reactions.verdicts import anti_reaction, start_reaction_odds
from sim.specs.content import Content
from sim.specs.map import Map
from sim.specs.measures import to_milli
from sim.specs.scenario import Scenario
from sim.specs.soldier import SoldierClass

_BEARER, _TARGET = 0, 1


class Hit(NamedTuple):
    chance: float
    damage: int
    critical_damage: int


class WeaponOdds:
    """A bearer and a target on an empty map. The answers come from the kernels that resolve real shots."""

    def __init__(self, content: Content, weapon_id: str, ruleset_id: str) -> None:
        kind = content.weapons[weapon_id].kind
        slot = "thrown" if kind == "thrown" else "weapon"
        sides = {
            side: {"units": [{"id": side, "class": "plain", "at": (0, 0), **kit}]}
            for side, kit in (("bearer", {slot: weapon_id}), ("target", {}))
        }
        scenario = Scenario.model_validate({"map": "range", "ruleset": ruleset_id, "sides": sides})
        range_ = {"classes": {"plain": SoldierClass()}, "maps": {"range": Map(size=(64, 64))}, "props": {}}
        setup = Setup(content.model_copy(update={**range_, "scenarios": {"range": scenario}}), "range")
        self._board = Board(setup, seams_of(setup), setup.blank_state(), seed=0)
        self._board.units[_TARGET].gaze = 180
        self._weapon = self._board.profiles[_BEARER][kind].copy()
        self.attack_rounds, self.burst = (
            min(int(self._weapon[name]), int(self._weapon.magazine)) if kind == "ranged" else int(self._weapon[name])
            for name in ("attack_rounds", "burst")
        )

    def rating(self, loaded: int) -> float:
        """The anti-reaction rating with so many rounds loaded (B25)."""
        return anti_reaction(self._weapon, loaded, self._board.ruleset.reaction.rating_pace)

    def attack(self, span: float, armour: int = 0) -> Hit:
        board = self._stand(_BEARER, span, armour)
        bearer, target = board.units[_BEARER], board.units[_TARGET]
        attack_odds(board.query_table, bearer, self._weapon, target, _TARGET, 1.0, False, Boost())
        return _hit(board.query_table.odds)

    def reaction(self, span: float, gait: Gait) -> Hit:
        board = self._stand(_TARGET, span, 0)
        board.activation.gait = gait
        table = board.query_table
        start_reaction_odds(table, _BEARER, self._weapon, 1.0)
        finish_odds(table.odds, table.rules, self._weapon, float(span), board.profiles[_TARGET], 1.0, 0)
        return _hit(table.odds)

    def _stand(self, mover: int, span: float, armour: int) -> Board:
        board = self._board
        board.activation.mover = mover
        board.units[_TARGET].y = to_milli(span)
        target = board.profiles[_TARGET]
        target.armour = target.flank_armour = target.back_armour = armour
        return board


def _hit(odds: ShotOdds) -> Hit:
    return Hit(odds.chance, odds.damage, odds.critical_damage)
