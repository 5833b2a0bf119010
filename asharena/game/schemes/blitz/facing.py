"""The end of an activation: which way to face, and how to stand."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

from asharena.game.battle.display.picking import place_at
from asharena.game.battle.ground_marks import tactical_marks, view_arc
from asharena.game.battle.match import Match
from asharena.game.battle.screens.base import BattleMode, hint
from asharena.game.battle.screens.choose_target import candidates
from asharena.game.scene.sketch import Sketch
from asharena.game.ui.camera.rig import Pose, bearing, over_shoulder
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import LEFT, RIGHT, Pixel
from asharena.game.ui.hud.widgets import Panel
from asharena.game.ui.menu import neighbour
from sim.commands import EndActivation, IllegalCommand
from sim.specs.steel import StanceName

TURN_STEP = 2.0  # degrees a tick


class Facing(BattleMode):
    """Starts facing the nearest known enemy, or else the way that the player was looking."""

    lesson_screen = "facing"

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._figure = figure = match.shown.units[match.shown.mover or ""]
        self._yaw = self.field.rig.pose.yaw if self.field.rig.pose else figure.facing
        self.crouched, self.shield_raised = figure.crouched, figure.shield_raised
        self.prone = figure.prone
        self.stance: StanceName | None = None
        self._pitch = 0.0
        enemies = candidates(match, "enemy")
        self._unit, self._cost = match.view.units[figure.id], 0.0
        usual = bearing(figure.position, self.field.feet(enemies[0])) if enemies else self._yaw
        self._turn_to(figure.facing if self._unit.turn_cost else usual)

    def bindings(self) -> list[Binding]:
        command = EndActivation(
            facing=self.facing,
            crouched=self.crouched,
            shield_raised=self.shield_raised,
            stance=self.stance,
            prone=self.prone or None,
        )
        bindings = [
            Binding(LEFT, "Face there and finish"),
            *held("Turn", "a", "d"),
        ]
        if not self._unit.size:
            bindings.append(Binding("c", "Crouch", self._toggle_crouch, on=self.crouched and not self.prone))
        if self.match.view.why_not(EndActivation(prone=True)) is None:
            bindings.append(Binding("h", "Lie down", self._toggle_prone, on=self.prone))
        if self.match.view.units[self._figure.id].shield:
            bindings.append(Binding("v", "Shield", self._toggle_shield, on=self.shield_raised))
        if not self._unit.size and (stances := self.match.combat.stances(self._figure.id)):
            stance, why_not = self.stance or "neutral", self.match.view.why_not(EndActivation(stance="neutral"))
            change = partial(setattr, self, "stance", neighbour(stances, stance, 1))
            bindings.append(Binding("g", f"Stance: {stance}", change, why_not=why_not))
        finish = replace(self.sends("enter", "Finish", command), also=("space",))
        return [*bindings, finish, Binding("escape", "Back", self.app.pop, also=(RIGHT,))]

    def panels(self) -> list[Panel]:
        name = self._figure.name
        if self._unit.turn_cost and (activation := self.match.view.activation):
            price = f"This turn takes {self._cost:.0f} of the {activation.remaining:.0f} movement left."
            return [hint(f"Which way should {name} face? It will not turn by itself. {price}")]
        return [hint(f"Which way should {name} face? Enemies moving in this arc are seen.")]

    def sketches(self) -> list[Sketch]:
        return [*tactical_marks(self.match), view_arc(self.match, self._figure, True, self.facing)]

    def pose(self) -> Pose:
        pose = self.field.rig.roomy(replace(over_shoulder(self._figure.position, self._yaw, 38, 640), side=0))
        if pose.pitch != self._pitch:
            self._pitch = pose.pitch
            self.field.rig.glide()
        return pose

    def tick(self) -> None:
        inputs = self.app.inputs
        if turn := inputs.axis("a", "d") or inputs.axis("arrow_left", "arrow_right"):
            self._turn_to(self.facing + turn * TURN_STEP)

    def drag(self, right: float, down: float) -> None:
        self._yaw += right * 0.25

    def hover(self, pixel: Pixel | None) -> None:
        spot = place_at(self.field, pixel) if pixel else None
        if spot and math.dist(spot[:2], self._figure.position[:2]) > 8:
            self._turn_to(bearing(self._figure.position, spot))

    def click(self, pixel: Pixel) -> None:
        self.hover(pixel)
        self.app.press("enter")

    def close(self) -> None:
        figure = self.match.shown.units[self._figure.id]
        self.field.actors.soldier(figure.id).set_prone(figure.prone)
        self.field.actors.soldier(figure.id).move(0, figure.crouched, figure.shield_raised)
        self.field.actors.ease(figure.id)

    def _toggle_crouch(self) -> None:
        self.crouched, self.prone = self.prone or not self.crouched, False
        self._turn_to(self.facing)

    def _toggle_prone(self) -> None:
        self.crouched = self.prone = not self.prone
        self.shield_raised &= not self.prone
        self._turn_to(self.facing)

    def _toggle_shield(self) -> None:
        self.shield_raised, self.prone = not self.shield_raised, False
        self._turn_to(self.facing)

    def _turn_to(self, facing: float) -> None:
        self.facing = float(round(facing) % 360)
        with suppress(IllegalCommand):  # the activation may just have ended
            self.facing, self._cost = self.match.view.turning(self.facing)
        soldier = self.field.actors.soldier(self._figure.id)
        soldier.face(self.facing)
        soldier.set_prone(self.prone)
        soldier.move(0, self.crouched, self.shield_raised)
        self.app.refresh()
