"""An activation: the player walks one soldier, over its shoulder or on the map."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from asharena.game.battle import cards
from asharena.game.battle.display.minimap import minimap
from asharena.game.battle.display.picking import ladder_at, place_at
from asharena.game.battle.display.shown_state import Alert, ShownState
from asharena.game.battle.display.stature import looking_over
from asharena.game.battle.ground_marks import tactical_marks
from asharena.game.battle.match import Match
from asharena.game.battle.review.live import review_keys
from asharena.game.battle.screens.base import hint
from asharena.game.battle.screens.choose_target import candidates
from asharena.game.battle.screens.spectate import attack_pose
from asharena.game.battle.storey_keys import storey_keys
from asharena.game.scene.marks import Mark, Marks
from asharena.game.scene.sketch import Sketch
from asharena.game.schemes.blitz.action_menu import ActionMenu
from asharena.game.schemes.blitz.climb_hints import climb_hint
from asharena.game.schemes.blitz.facing import Facing
from asharena.game.schemes.blitz.forecast.planner import Planner
from asharena.game.schemes.blitz.move_input import WAIT_KEY
from asharena.game.schemes.blitz.mover import MoverMode
from asharena.game.schemes.blitz.targeting import open_targeting, why_no_attack
from asharena.game.schemes.blitz.undo import CannotUndo, undo_point
from asharena.game.ui.camera.overhead import WALK_KEYS, pushed
from asharena.game.ui.camera.rig import Pose, offset, over_shoulder, turn_between
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import LEFT, RIGHT, Pixel
from asharena.game.ui.hud.theme import AMBER, BLOOD, FADED, FLAME, SKY
from asharena.game.ui.hud.widgets import SPRING, Column, Gauge, Panel, Row, Text, Widget, sheet
from asharena.game.ui.menu import neighbour
from asharena.records import RecordError
from sim.commands import Capture, EndActivation, LockOn, Reload, Rescue, Stance
from sim.events import Event
from sim.fog import seen_by
from sim.specs.measures import HALF_STEP
from sim.specs.ruleset import GaitName

GAITS: tuple[GaitName, ...] = ("walk", "run", "sprint")
TURN_STEP = 1.6  # degrees a tick
CAMERA_FOLLOW = 0.08  # of what is left, in a tick
MOUSE_TURN = 0.22  # degrees a point
PITCHES = (-12.0, 62.0)
DISTANCES = (120.0, 620.0)
ZONE_WARNING = 64
HINT_TICKS = 12  # between two looks for something to climb
HALTS = {
    "spent": "No movement is left in that direction.",
    "zone": "An enemy’s zone of control bars the way. Lock on, attack, or run through.",
    "trap_ahead": "A trap bars the way. Go round, blast it, disarm it, or run through.",
    "pinned": "Pinned down: no movement is left.",
}
INTERRUPTIONS = {"sighting": "Halted, on sighting an enemy.", "reaction": "Halted under fire."}


class MoveMode(MoverMode):
    lesson_screen = "move"
    shows_combat_log = True
    leaves_on_question = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.planner = Planner(self)
        self.from_above = match.moves_from_above
        self.yaw, self.pitch, self.distance = self._first_yaw(), 17.0, 260.0
        self._alerts: list[Alert | None] = []
        self._stamina = 0.0
        self._facing = match.shown.units[self.mover].facing
        self._swing = 0.0  # degrees that the camera has still to turn after it
        self._halt = ""  # why the mover last stopped
        self._clash: Pose | None = None
        self._storey: int | None = None  # the mover's
        self._climb_hint: str | None = None
        self._hinted: tuple[object, int] = None, 0  # what the hint is about, and the tick at which it is next due
        match.playback.on_finish.append(self._on_event)

    def bindings(self) -> list[Binding]:
        match, move_input, unit = self.match, self.move_input, self.unit
        crouches = unit.crouched and not unit.prone
        going = [Binding(LEFT, "Go there")]
        if self.activation.en_route and not move_input.following:
            going.append(Binding("n", "Go on", move_input.go_on, lit=True))
        # A mouse cannot hold the key down and click the ground as well.
        latch = self._toggle_sprint if self.app.inputs.clicked_key == "shift" else None
        return [
            *held("Drive" if unit.turn_cost else "Move", *WALK_KEYS),
            *going,
            *self.planner.bindings(),
            Binding(
                "shift",
                "Sprint" if unit.max_stamina else "",
                latch,
                name="Sprint",
                on=move_input.usual_gait == "sprint",
            ),
            Binding("g", f"Gait: {move_input.usual_gait}", self._next_gait),
            Binding(WAIT_KEY, "Wait", move_input.wait),
            Binding("c", "Back up", self._toggle_reverse, on=move_input.reverse)
            if unit.size
            else self.sends("c", "Crouch", Stance(crouched=not crouches), crouches),
            *self._lying_bindings(),
            *(
                [self.sends("v", "Shield", Stance(shield_raised=not unit.shield_raised), unit.shield_raised)]
                * bool(unit.shield)
            ),
            Binding("f", "Attack", partial(open_targeting, match), why_not=why_no_attack(match)),
            *self._context_bindings(),
            Binding("e", "Actions", lambda: self.app.push(ActionMenu(self))),
            *match.combat.unit_bindings(self.mover),
            Binding("enter", "Finish", self.opener(Facing), why_not=self._why_no_finish(), lit=self.activation.acted),
            *held("Look (or drag)", "arrow_left", "arrow_right"),
            Binding("m", "Map", self._toggle_map, on=self.from_above),
            *(storey_keys(self.app, self.field, self._point_again) if self.from_above else ()),
            self.arcs_binding(),
            Binding("u", "Undo", self._undo, also=("backspace",)),
            *review_keys(match),
            *self.match.menu_bindings(),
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
        if watchers := self.planner.spot_card() or cards.watchers_card(match.shown):
            panels.append(Panel("top-right", watchers))
        if self.activation.climb:
            cap = self.app.inputs.cap
            if not self.move_input.moving:
                panels.append(hint(f"On the ladder. Hold {cap('w')}, or press {cap('n')}, to climb to its end."))
        elif self.activation.en_route and not self.move_input.following:
            why = INTERRUPTIONS.get(self._halt, "Halted on the way.")
            panels.append(hint(f"{why} Press {self.app.inputs.cap('n')} to go on, or choose another course."))
        elif self._climb_hint:
            panels.append(hint(self._climb_hint))
        elif self.activation.acted:
            panels.append(hint("The action is spent. Take cover with the movement that is left, then finish."))
        elif self.unit.turn_cost and not self.activation.tick:
            ahead, left, back, right = map(self.app.inputs.cap, "wasd")
            price = f"A quarter turn takes {self.unit.turn_cost:.0f} movement."
            panels.append(hint(f"{ahead} drives on, {back} backs up, {left} and {right} steer. {price}"))
        elif match.shown.phase <= 2 and not self.activation.tick:
            panels.append(hint("Time passes only while you move. Move, take one action, and move again."))
        return panels

    def sketches(self) -> list[Sketch]:
        match = self.match
        marks = tactical_marks(match, whole_arcs=(self.enemy,))
        if match.view.activation and not match.view.over:
            marks += self._region()
        if self.enemy:
            marks.append(self.field.halo(self.enemy, FLAME))
        return marks + self.planner.sketches()

    def pose(self) -> Pose:
        clash = attack_pose(self.match) if not self.from_above else None
        if (clash is None) != (self._clash is None):
            self.field.rig.glide()
            if self._clash:
                self.yaw = self._clash.yaw
                self.field.actors.ease(self.mover)
        self._clash = clash
        feet, yaw = self.field.feet(self.mover), self.yaw + self._turning() * self.app.lead
        if self.from_above:
            return Pose(
                (*offset(feet, yaw, self.distance * 1.3), feet[2]), yaw, 62, self.distance * 10, fov=36, overhead=1.0
            )
        look = self.field.appearance.looks[self.mover]
        return clash or looking_over(look, over_shoulder(feet, yaw, self.pitch, self.distance))

    @property
    def steers(self) -> bool:
        return self.app.settings.mouse_steers and not self.from_above and pushed(self.app.inputs, False) is not None

    @property
    def in_motion(self) -> bool:
        return self.move_input.moving

    def accepts(self, key: str) -> bool:
        return key in (*WALK_KEYS, "shift", RIGHT, "arrow_left", "arrow_right") or super().accepts(key)

    def tick(self) -> None:
        self.yaw += self._turning() + self._swing * CAMERA_FOLLOW
        self._swing *= 1 - CAMERA_FOLLOW
        if not self.from_above:
            self._tilt(self.app.inputs.axis("arrow_up", "arrow_down") * TURN_STEP / 2)
        super().tick()
        if self.app.mode is not self:
            self.move_input.stop()

    def frame(self, dt: float) -> None:
        self.planner.frame(dt)
        self._follow_storey()
        self._look_for_climbs()

    def decide(self) -> None:
        was_moving = self.move_input.moving
        self.move_input.advance(self.yaw)
        if self.move_input.moving and not was_moving:
            self.hover(None)

    def drag(self, right: float, down: float) -> None:
        settings = self.app.settings
        self.yaw += right * MOUSE_TURN * settings.mouse_speed
        self._tilt(down * MOUSE_TURN * settings.mouse_speed * (-1 if settings.invert_mouse else 1))

    def hover(self, pixel: Pixel | None) -> None:
        enemy = self.field.unit_at(pixel, candidates(self.match, "enemy")) if pixel else None
        feet = self.field.feet(self.mover)
        spot = (ladder_at(self.field, pixel, feet) or place_at(self.field, pixel)) if pixel and not enemy else None
        if enemy != self.enemy:
            self.app.refresh()
        self.enemy, self.spot = enemy, spot

    def click(self, pixel: Pixel) -> None:
        if self.match.playback.busy and not self.move_input.following:
            return
        self.hover(pixel)
        if self.enemy and not self.match.playback.busy:
            open_targeting(self.match, self.enemy)
        elif self.spot:
            self.planner.go(self.spot)
        self.hover(None)

    def close(self) -> None:
        self.field.tags.named = ()
        self.match.playback.on_finish.remove(self._on_event)

    def _on_event(self, event: Event) -> None:
        self.move_input.on_event(event)
        self._halt = event["reason"] if event["event"] == "halt" else "" if event["event"] == "move" else self._halt
        if event["event"] == "move":
            self._stamina = event["stamina"]
            if self.unit.turn_cost and not self.from_above:  # the camera turns with what is steered
                self._swing += turn_between(self._facing, event["facing"])
            self._facing = event["facing"]
        elif event["event"] == "halt" and event["reason"] in HALTS:
            self.app.notify(HALTS[event["reason"]])
        elif event["event"] == "halt" and event["reason"] == "blocked" and self.unit.size:
            self.app.notify("There is no room to go on, or to turn. Back up.")
        elif event["event"] == "failed":
            self.app.notify(event["reason"])
        elif event["event"] == "spot_test":
            alerts = [figure.alert for figure in self.match.shown.units.values()]
            if alerts != self._alerts:
                self._alerts = alerts
                self.app.refresh()

    def _point_again(self) -> None:
        pixel = self.app.inputs.pointer
        self.hover(pixel if pixel and not self.app.canvas.covers(pixel) else None)

    def _follow_storey(self) -> None:
        """The map shows the mover's storey whenever it comes to another."""
        cutaway = self.field.cutaway
        if len(cutaway.storeys) > 1 and (storey := cutaway.storey_of(self.field.feet(self.mover))) != self._storey:
            self._storey = cutaway.storey = storey
            self.app.refresh()

    def _look_for_climbs(self) -> None:
        view, heading = self.match.view, round(self.yaw + (pushed(self.app.inputs, arrows=False) or 0)) % 360
        if self.app.ticks >= self._hinted[1] and self._hinted[0] != (view, heading):
            self._hinted = (view, heading), self.app.ticks + HINT_TICKS
            words = climb_hint(view, heading) if view.activation and not self.move_input.following else None
            if words != self._climb_hint:
                self._climb_hint = words
                self.app.refresh()

    def _why_no_finish(self) -> str | None:
        return self.match.view.why_not(EndActivation()) if self.activation.climb else None

    def _undo(self) -> None:
        match, recording = self.match, self.match.recording
        try:
            recording.rewind(undo_point(recording, match.viewer))
        except (CannotUndo, RecordError) as error:
            match.app.notify(f"{error} In practice you may still rewind." if recording.practice else str(error))
            return
        match.view = recording.battle.view(match.viewer)
        match.field.cut_to(ShownState(match.scenario, seen_by(recording.events, match.viewer)))
        match.field.rig.glide()
        self.move_input.forget()

    def _lying_bindings(self) -> list[Binding]:
        """The key works wherever the rules allow it, but is on the bar only where there is grass to lie in."""
        view, prone = self.match.view, self.unit.prone
        key = self.sends("h", "Lie down", Stance(prone=not prone), prone)
        shown = prone or view.space.world.has_depth
        if self.unit.size:
            return []
        return [key if shown else replace(key, label="", name="Lie down")] if view.ruleset.turn.prone or prone else []

    def _context_bindings(self) -> list[Binding]:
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
        if holder or self.through or self._halt == "trap_ahead":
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
            )
            if self.unit.max_stamina
            else None,
            Column(Text(test, 14, colour=BLOOD), Gauge(width, FLAME, live=lambda: self.activation.next_test), gap=1),
            gap=4,
        )

    def _region(self) -> list[Sketch]:
        view, activation = self.match.view, self.activation
        fill = 0.15 if self.from_above and not self.match.show_danger else 0.0
        if view.ruleset.turn.movement == "distance" and self.move_input.moving:
            return []
        key = ("region", self.mover, activation.anchor, activation.budget, activation.reserved, fill)

        def draw(marks: Marks) -> Mark:
            if not view.space.layered:
                return marks.region(view.region().T, (0, 0), HALF_STEP, SKY, fill)
            heights = view.region_by_floor().transpose(0, 2, 1)
            return marks.region(~np.isnan(heights), (0, 0), HALF_STEP, SKY, fill, heights)

        return [Sketch(key, draw)]

    def _turning(self) -> float:
        return self.app.inputs.axis("arrow_left", "arrow_right") * TURN_STEP

    def _tilt(self, degrees: float) -> None:
        self.pitch = min(max(self.pitch + degrees, PITCHES[0]), PITCHES[1])

    def _zoom(self, steps: int) -> None:
        self.distance = min(max(self.distance / 1.2**steps, DISTANCES[0]), DISTANCES[1])

    def _next_gait(self) -> None:
        self.move_input.take_gait(neighbour(GAITS, self.move_input.usual_gait, 1))

    def _first_yaw(self) -> float:
        """The map lies as it does in the command view."""
        return self.match.overhead.yaw if self.from_above else self.match.shown.units[self.mover].facing

    def _toggle_sprint(self) -> None:
        self.move_input.take_gait("run" if self.move_input.usual_gait == "sprint" else "sprint")

    def _toggle_reverse(self) -> None:
        self.move_input.reverse = not self.move_input.reverse

    def _toggle_map(self) -> None:
        self.from_above = self.match.moves_from_above = not self.from_above
        self.yaw, self._storey = self._first_yaw(), None
        self.field.rig.glide()
        self.hover(None)
