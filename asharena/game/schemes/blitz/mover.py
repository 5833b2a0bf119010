"""The state of an activation on screen, which the move screen shares with its forecast and its menu."""

from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import Deciding
from asharena.game.schemes.blitz.move_input import MoveInput
from asharena.game.ui.camera.rig import Place
from sim.view.units import ActivationView, UnitView


class MoverMode(Deciding):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        assert match.view.activation is not None
        self._activation = match.view.activation
        self.mover = self._activation.unit
        self.move_input = MoveInput(match)
        self.yaw = 0.0  # of the camera, which the walking keys are relative to
        self.spot: Place | None = None  # the floor under the pointer
        self.enemy: str | None = None  # the enemy under the pointer

    @property
    def activation(self) -> ActivationView:
        """The activation, or how it last was while the events that ended it are still playing."""
        self._activation = self.match.view.activation or self._activation
        return self._activation

    @property
    def unit(self) -> UnitView:
        return self.match.view.units[self.mover]

    @property
    def through(self) -> bool:
        return self.move_input.through

    def toggle_through(self) -> None:
        self.move_input.through = not self.move_input.through
