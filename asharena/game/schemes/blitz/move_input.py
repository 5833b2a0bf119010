"""Turns held keys and clicked routes into move commands of a few whole ticks each."""

import math

from asharena.game.battle.match import Match
from asharena.game.ui.camera.overhead import pushed
from sim.commands import Look, Move, Proceed, Step, Wait
from sim.events import Event
from sim.specs.measures import TICKS_PER_SECOND, FloorPlace
from sim.specs.ruleset import GaitName

STRIDE = 3  # ticks in each command: short enough to feel immediate, long enough to keep recordings small
SHORTEST_WAIT = 15
STEERING = 4.0  # degrees that an engine turns in a stride
SIDEWAYS = 0.3  # a direction with less than this much ahead or back in it only turns an engine
WAIT_KEY = "space"
IN_THE_AIR = ("vault", "drop")  # climbs that are finished even if the keys are let go
OBSTACLES = ("spent", "zone", "blocked", "pinned", "trap_ahead")


class MoveInput:
    def __init__(self, match: Match) -> None:
        self.usual_gait: GaitName = "run"
        self.through = False
        self.reverse = False  # whether an engine backs along a clicked route
        self.following = False  # going along a clicked route
        self.moving = False
        self._match = match
        self._waiting = 0
        self._last_step: Step | None = None
        self._stuck: Step | None = None

    @property
    def gait(self) -> GaitName:
        return "sprint" if self._match.app.inputs.held("shift") else self.usual_gait

    def take_gait(self, gait: GaitName) -> None:
        self.usual_gait = gait

    def move_to(self, spot: FloorPlace, via: tuple[FloorPlace, ...] = ()) -> Move:
        return Move(
            to=spot, via=via, gait=self.gait, through=self.through, reverse=self.reverse, halts=True, ticks=STRIDE
        )

    def follow(self, move: Move | Proceed) -> None:
        """Set out along a route, and keep going until something halts the mover."""
        self.following = self.moving = True
        if not self._match.send(move):
            self.following = False

    def go_on(self) -> None:
        self.follow(Proceed(ticks=STRIDE, halts=True))

    def wait(self) -> None:
        self._waiting = SHORTEST_WAIT

    def stop(self) -> None:
        self.following, self._waiting = False, 0

    def forget(self) -> None:
        """Stand still, as if the latest steps had never been taken."""
        self.stop()
        self.moving, self._stuck = False, None

    def on_event(self, event: Event) -> None:
        """Take note of an event that has been shown."""
        if event["event"] != "halt":
            self._stuck = None
        elif event["reason"] != "reaction":
            self.following = False
            self._stuck = self._last_step if event["reason"] in OBSTACLES else None

    def advance(self, yaw: float) -> None:
        """Send the next command, if the keys or the route call for one."""
        match, inputs, activation = self._match, self._match.app.inputs, self._match.view.activation
        direction = pushed(inputs, arrows=False)
        if direction is not None:
            self.stop()
            self._step(self.step_for(yaw, direction))
        elif activation and activation.climb in IN_THE_AIR and not self.following:
            self.moving = True
            match.send(Proceed(ticks=STRIDE, halts=True))
        elif self._waiting > 0 or inputs.held(WAIT_KEY):
            self.following, self.moving, self._waiting = False, True, self._waiting - STRIDE
            match.send(Wait(seconds=STRIDE / TICKS_PER_SECOND, halts=True))
        elif self.following and activation and activation.en_route:
            self.go_on()
        elif self.moving:
            self.following = self.moving = False
            match.send(Look())
            match.app.refresh()

    def step_for(self, yaw: float, direction: float) -> Step:
        """What holding a direction means. One that pays to turn is steered: ahead, back, and round to either side."""
        board, heading = self._match.view.board, round(yaw + direction, 1) % 360
        step = Step(heading=heading, ticks=STRIDE, gait=self.gait, through=self.through, halts=True)
        if not board.profiles[board.mover].turn_cost:
            return step
        right, ahead = math.sin(math.radians(direction)), math.cos(math.radians(direction))
        reverse, pivots = ahead < -SIDEWAYS, abs(ahead) <= SIDEWAYS
        heading = round(board.units[board.mover].gaze + STEERING * right + 180 * reverse) % 360
        return step.model_copy(update={"heading": heading, "reverse": reverse, "gait": "walk" if pivots else self.gait})

    def _step(self, step: Step) -> None:
        if step != self._stuck:
            self._last_step, self.moving = step, True
            self._match.send(step)
