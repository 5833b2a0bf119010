"""An activation: the player walks one soldier, over its shoulder or on the map."""

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from asharena.game.controls.bindings import Binding, held
from asharena.game.controls.camera import Pose, Xy, offset, over_shoulder
from asharena.game.controls.inputs import LEFT, RIGHT, Pixel
from asharena.game.controls.overhead import WALK_KEYS, pushed
from asharena.game.forecast import Planner
from asharena.game.hud import cards
from asharena.game.hud.ground import halo, tactical_marks
from asharena.game.hud.minimap import minimap
from asharena.game.hud.theme import AMBER, BLOOD, FADED, FLAME, SKY
from asharena.game.hud.widgets import SPRING, Column, Gauge, Panel, Row, Text, Widget, sheet
from asharena.game.mode import Sketch
from asharena.game.modes.actions import Actions
from asharena.game.modes.base import Deciding, hint
from asharena.game.modes.choose import candidates
from asharena.game.modes.facing import Facing
from asharena.game.modes.legs import WAIT_KEY, Legs
from asharena.game.modes.spectate import clash_pose
from asharena.game.modes.target import open_targeting, why_no_attack
from asharena.game.picture import Alert, Event
from asharena.game.review.live import looking_back, undo_binding
from asharena.game.screens.menu import neighbour
from asharena.game.steel.preferences import preferences_binding
from sim.commands import Capture, LockOn, Reload, Rescue, Stance
from sim.specs.measures import HALF_STEP
from sim.specs.ruleset import GaitName

if TYPE_CHECKING:
    from asharena.game.match import Match
    from sim.view.units import ActivationView, UnitView

GAITS: tuple[GaitName, ...] = ("walk", "run", "sprint")
TURN_STEP = 1.6  # degrees a tick
MOUSE_TURN = 0.22  # degrees a point
PITCHES = (-12.0, 62.0)
DISTANCES = (120.0, 620.0)
ZONE_WARNING = 64
HALTS = {
    "spent": "No movement is left in that direction.",
    "zone": "An enemy’s zone of control bars the way. Lock on, attack, or run through.",
    "pinned": "Pinned down: no movement is left.",
}
INTERRUPTIONS = {"sighting": "Halted, on sighting an enemy.", "reaction": "Halted under fire."}


class Drive(Deciding):
    tells_exchanges = True

    def __init__(self, match: "Match") -> None:
        super().__init__(match)
        assert match.view.activation is not None
        self.mover = match.view.activation.unit
        self.legs = Legs(match)
        self.planner = Planner(self)
        self.from_above = match.moves_from_above
        self.yaw, self.pitch, self.distance = self._first_yaw(), 17.0, 260.0
        self.spot: Xy | None = None  # the ground under the pointer
        self.enemy: str | None = None  # the enemy under the pointer
        self._activation = match.view.activation
        self._alerts: list[Alert | None] = []
        self._stamina = 0.0
        self._halt = ""  # why the mover last stopped
        self._clash: Pose | None = None
        match.playback.on_finish.append(self._hear)

    @property
    def activation(self) -> "ActivationView":
        """The activation, or how it last was while the events that ended it are still playing."""
        self._activation = self.match.view.activation or self._activation
        return self._activation

    @property
    def unit(self) -> "UnitView":
        return self.match.view.units[self.mover]

    @property
    def through(self) -> bool:
        return self.legs.through

    def toggle_through(self) -> None:
        self.legs.through = not self.legs.through

    def bindings(self) -> list[Binding]:
        match, legs, unit = self.match, self.legs, self.unit
        going = [Binding(LEFT, "Go there")]
        if self.activation.en_route and not legs.following:
            going.append(Binding("n", "Go on", legs.go_on, lit=True))
        # A mouse cannot hold the key down and click the ground as well.
        latch = self._toggle_sprint if self.app.pointer.clicked_key == "shift" else None
        return [
            *held("Move", *WALK_KEYS),
            *going,
            *self.planner.bindings(),
            Binding("shift", "Sprint", latch, on=legs.usual_gait == "sprint"),
            Binding("g", f"Gait: {legs.usual_gait}", self._next_gait),
            Binding(WAIT_KEY, "Wait", legs.wait),
            self.sends("c", "Crouch", Stance(crouched=not unit.crouched), unit.crouched),
            *(
                [self.sends("v", "Shield", Stance(shield_raised=not unit.shield_raised), unit.shield_raised)]
                * bool(unit.shield)
            ),
            Binding("f", "Attack", partial(open_targeting, match), why_not=why_no_attack(match)),
            *self._handy(),
            Binding("e", "Actions", lambda: self.app.push(Actions(self))),
            *preferences_binding(match, self.mover),
            Binding("enter", "Finish", self.opener(Facing), lit=self.activation.acted),
            *held("Look (or drag)", "arrow_left", "arrow_right"),
            Binding("m", "Map", self._toggle_map, on=self.from_above),
            self.arcs_binding(),
            undo_binding(self),
            *looking_back(match),
            *self.menu_bindings(),
            Binding("=", run=partial(self._zoom, 1), also=("wheel_up",), name="Zoom in"),
            Binding("-", run=partial(self._zoom, -1), also=("wheel_down",), name="Zoom out"),
        ]

    def panels(self) -> list[Panel]:
        match = self.match
        self.field.tags.named = (self.enemy or "", *self.planner.shooters)
        self.field.tags.beat = lambda: self.activation.next_test
        panels = [
            Panel("top-left", sheet(cards.identity(match, self.mover), *cards.kit(match, self.unit), gap=2)),
            Panel("bottom-left", minimap(self.field, self.mover), yields=True),
            *self.planner.panels(),
            Panel("bottom-left", self._gauges()),
        ]
        if watchers := self.planner.spot_card() or cards.watchers_card(match.picture):
            panels.append(Panel("top-right", watchers))
        if self.activation.en_route and not self.legs.following:
            why = INTERRUPTIONS.get(self._halt, "Halted on the way.")
            panels.append(hint(f"{why} Press {self.app.inputs.cap('n')} to go on, or choose another course."))
        elif self.activation.acted:
            panels.append(hint("The action is spent. Take cover with the movement that is left, then finish."))
        elif match.picture.phase <= 2 and not self.activation.tick:
            panels.append(hint("Time passes only while you move. Move, take one action, and move again."))
        return panels

    def sketches(self) -> list[Sketch]:
        match = self.match
        marks = tactical_marks(match, whole_arcs=(self.enemy,))
        if match.view.activation and not match.view.over:
            marks += self._region()
        if self.enemy:
            marks.append(halo(match.picture.units[self.enemy], FLAME))
        return marks + self.planner.sketches()

    def pose(self) -> Pose:
        clash = clash_pose(self.match) if not self.from_above else None
        if (clash is None) != (self._clash is None):
            self.field.rig.glide()
            if self._clash:
                self.yaw = self._clash.yaw
                self.field.troupe.ease(self.mover)
        self._clash = clash
        feet, yaw = self.field.feet(self.mover), self.yaw + self._turning() * self.app.lead
        if self.from_above:
            return Pose(
                (*offset(feet, yaw, self.distance * 1.3), feet[2]), yaw, 62, self.distance * 10, fov=36, overhead=1.0
            )
        return clash or over_shoulder(feet, yaw, self.pitch, self.distance)

    @property
    def steers(self) -> bool:
        return self.app.settings.mouse_steers and not self.from_above and pushed(self.app.inputs, False) is not None

    @property
    def in_motion(self) -> bool:
        return self.legs.moving

    def accepts(self, key: str) -> bool:
        return key in (*WALK_KEYS, "shift", RIGHT, "arrow_left", "arrow_right") or super().accepts(key)

    def tick(self) -> None:
        self.yaw += self._turning()
        self._tilt(self.app.inputs.axis("arrow_up", "arrow_down") * TURN_STEP / 2)
        super().tick()
        if self.app.mode is not self:
            self.legs.stop()

    def frame(self, dt: float) -> None:
        self.planner.frame(dt)

    def decide(self) -> None:
        was_moving = self.legs.moving
        self.legs.advance(self.yaw)
        if self.legs.moving and not was_moving:
            self.hover(None)

    def drag(self, right: float, down: float) -> None:
        settings = self.app.settings
        self.yaw += right * MOUSE_TURN * settings.mouse_speed
        self._tilt(down * MOUSE_TURN * settings.mouse_speed * (-1 if settings.invert_mouse else 1))

    def hover(self, pixel: Pixel | None) -> None:
        enemy = self.field.unit_at(pixel, candidates(self.match, "enemy")) if pixel else None
        spot = self.field.rig.ground_at(pixel) if pixel and not enemy else None
        if enemy != self.enemy:
            self.app.refresh()
        self.enemy, self.spot = enemy, spot

    def click(self, pixel: Pixel) -> None:
        if self.match.playback.busy and not self.legs.following:
            return
        self.hover(pixel)
        if self.enemy and not self.match.playback.busy:
            open_targeting(self.match, self.enemy)
        elif self.spot:
            self.planner.go(self.spot)
        self.hover(None)

    def close(self) -> None:
        self.field.tags.named = ()
        self.match.playback.on_finish.remove(self._hear)

    def _hear(self, event: Event) -> None:
        self.legs.hear(event)
        self._halt = event["reason"] if event["event"] == "halt" else "" if event["event"] == "move" else self._halt
        if event["event"] == "move":
            self._stamina = event["stamina"]
        elif event["event"] == "halt" and event["reason"] in HALTS:
            self.app.notify(HALTS[event["reason"]])
        elif event["event"] == "failed":
            self.app.notify(event["reason"])
        elif event["event"] == "spot_test":
            alerts = [figure.alert for figure in self.match.picture.units.values()]
            if alerts != self._alerts:
                self._alerts = alerts
                self.app.refresh()

    def _handy(self) -> list[Binding]:
        """Keys for what makes sense just here."""
        view, unit = self.match.view, self.unit
        handy = [self.sends("r", "Reload", Reload()), self.sends("b", "Capture", Capture(), lit=True)]
        if view.why_not(Rescue()) is None:
            handy[1] = self.sends("b", "Rescue", Rescue(), lit=True)
        handy = [replace(binding, label="") if binding.why_not else binding for binding in handy]
        enemies = (view.units[name] for name in candidates(self.match, "enemy") if name in view.units)
        near = [each for each in enemies if 0 < math.dist(each.position, unit.position) < each.zone + ZONE_WARNING]
        if holder := next((each for each in near if each.zone), None):
            locked = self.activation.locked_on
            handy.append(self.sends("l", "Lock on", LockOn(target=None if locked else holder.id), on=bool(locked)))
        if holder or self.through:
            handy.append(Binding("x", "Run through", self.toggle_through, on=self.through))
        return handy

    def _gauges(self) -> Widget:
        activation, width = self.activation, cards.WIDTH
        allowance = max(activation.allowance, 1.0)
        self._stamina, most_stamina = self.unit.stamina, max(self.unit.max_stamina, 1.0)
        notches = (activation.reserved / allowance,) if activation.reserved else ()
        action = Text("action spent", 14, "italic", FADED) if activation.acted else Text("one action", 14, "italic")
        test = "Next exposure test" + (" · suppressed" if activation.suppressed else "")
        return sheet(
            Row(Text("Movement", 17, "bold"), SPRING, action),
            Gauge(width, AMBER, height=15, notches=notches, live=lambda: self.activation.remaining / allowance),
            Row(
                Text("Stamina", 14, colour=FADED, width=60),
                Gauge(width - 66, SKY, height=7, live=lambda: self._stamina / most_stamina),
            ),
            Column(Text(test, 14, colour=BLOOD), Gauge(width, FLAME, live=lambda: self.activation.next_test), gap=1),
            gap=4,
        )

    def _region(self) -> list[Sketch]:
        view, activation = self.match.view, self.activation
        fill = 0.15 if self.from_above and not self.match.show_danger else 0.0
        if view.ruleset.turn.movement == "distance" and self.legs.moving:
            return []
        key = ("region", self.mover, activation.anchor, activation.budget, activation.reserved, fill)
        return [Sketch(key, lambda marks: marks.region(view.region().T, (0, 0), HALF_STEP, SKY, fill))]

    def _turning(self) -> float:
        return self.app.inputs.axis("arrow_left", "arrow_right") * TURN_STEP

    def _tilt(self, degrees: float) -> None:
        self.pitch = min(max(self.pitch + degrees, PITCHES[0]), PITCHES[1])

    def _zoom(self, steps: int) -> None:
        self.distance = min(max(self.distance / 1.2**steps, DISTANCES[0]), DISTANCES[1])

    def _next_gait(self) -> None:
        self.legs.take_gait(neighbour(GAITS, self.legs.usual_gait, 1))

    def _first_yaw(self) -> float:
        """The map lies as it does in the command view."""
        return self.match.overhead.yaw if self.from_above else self.match.picture.units[self.mover].facing

    def _toggle_sprint(self) -> None:
        self.legs.take_gait("run" if self.legs.usual_gait == "sprint" else "sprint")

    def _toggle_map(self) -> None:
        self.from_above = self.match.moves_from_above = not self.from_above
        self.yaw = self._first_yaw()
        self.field.rig.glide()
        self.hover(None)
