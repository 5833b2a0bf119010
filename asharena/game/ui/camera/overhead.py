"""The camera of the command view: it pans, zooms and turns above the map."""

import math
from collections.abc import Sequence
from dataclasses import replace

from asharena.game.ui.camera.rig import Pose, Xy, bearing, offset
from asharena.game.ui.controls.bindings import Binding, held
from asharena.game.ui.controls.inputs import Inputs
from asharena.game.ui.hud.canvas import Canvas
from sim.space.layout import Layout

PITCH = 58.0
FOV = 36.0
NEAREST = 700.0
ZOOM_STEP = 1.25
IN_VIEW = 0.24  # of the distance: a spot this near the centre is clear of the panels
PAN_RATE = 0.45  # of the distance, each second
MENU_MARGINS = 60  # points
WALK_KEYS = ("w", "a", "s", "d")


def pushed(inputs: Inputs, arrows: bool = True) -> float | None:
    """The direction that the movement keys give, in degrees clockwise from straight ahead."""
    if inputs.stick is not None and inputs.held(*WALK_KEYS):
        return inputs.stick
    arrows = arrows and inputs.pad_caps is None  # a gamepad's d-pad is for the storeys
    right = inputs.axis("a", "d") or (arrows and inputs.axis("arrow_left", "arrow_right"))
    ahead = inputs.axis("s", "w") or (arrows and inputs.axis("arrow_down", "arrow_up"))
    return math.degrees(math.atan2(right, ahead)) if right or ahead else None


class Overhead:
    """Starts with the whole map in view, seen from the end nearest to `home`."""

    def __init__(self, layout: Layout, home: Sequence[float]) -> None:
        self._layout = layout
        middle = (layout.size[0] / 2, layout.size[1] / 2)
        self.yaw = round(bearing(home, middle) / 90) * 90.0
        across, along = layout.size[::-1] if self.yaw % 180 else layout.size
        self._across = across
        self.farthest = max(along * 1.6, across * 1.45, NEAREST)
        self.distance = self._shown_distance = self.farthest
        self.centre = self._shown_centre = offset(middle, self.yaw, -along * 0.11)
        self._whole = self.centre
        self.interest: Xy | None = None
        self._ground = float(layout.heights.mean())

    def bring_into_view(self, spot: Xy) -> None:
        self.interest = spot
        shows_all = self.centre == self._whole and self.distance >= self.farthest
        if not shows_all and math.dist(spot, self.centre) > self.distance * IN_VIEW:
            self.look_at(spot)

    def pose(self) -> Pose:
        return Pose((*self._shown_centre, self._ground), self.yaw, PITCH, self._shown_distance, fov=FOV, overhead=1.0)

    def beside(self, menu: float, canvas: Canvas) -> Pose:
        """The same view, in the room to the right of a menu that is so many points wide."""
        pose, taken = self.pose(), (menu + MENU_MARGINS) / canvas.width
        across = 2 * math.tan(math.radians(FOV / 2)) * canvas.width / canvas.height  # of the distance
        distance = max(pose.distance, pose.distance / self.farthest * self._across * 1.12 / (across * (1 - taken)))
        return replace(pose, distance=distance, side=-distance * across * taken / 2)

    def look_at(self, centre: Sequence[float], distance: float | None = None, at_once: bool = False) -> None:
        self.centre = self.within(centre)
        self.distance = min(distance or self.distance, self.farthest)
        if at_once:
            self.ease(math.inf)

    def within(self, point: Sequence[float]) -> Xy:
        """The nearest spot of the map."""
        return min(max(point[0], 0), self._layout.size[0]), min(max(point[1], 0), self._layout.size[1])

    def zoom(self, steps: int) -> None:
        """Zoom in on `interest`, or back out toward the whole map."""
        before, self.distance = self.distance, min(max(self.distance / ZOOM_STEP**steps, NEAREST), self.farthest)
        goal, share = self.interest or self.centre, 1 - self.distance / before
        if steps < 0:
            goal, share = (
                self._whole,
                (self.distance - before) / (self.farthest - before) if self.farthest > before else 1,
            )
        x, y = (
            end if share == 1 else start + (end - start) * share for start, end in zip(self.centre, goal, strict=True)
        )
        self.centre = x, y

    def zoom_bindings(self, label: str = "Zoom") -> list[Binding]:
        return [
            Binding("-", label, lambda: self.zoom(-1), also=("wheel_down",)),
            Binding("=", label, lambda: self.zoom(1), also=("wheel_up", "+")),
        ]

    def bindings(self) -> list[Binding]:
        return [*held("Pan", *WALK_KEYS), *held("Turn", "q", "e"), *self.zoom_bindings()]

    def pan(self, inputs: Inputs, dt: float) -> None:
        """Follow the held keys for one frame."""
        self.yaw += inputs.axis("q", "e") * 90 * dt
        if (direction := pushed(inputs)) is not None:
            self.look_at(offset(self.centre, self.yaw + direction, self.distance * PAN_RATE * dt))
        self.ease(dt)

    def ease(self, dt: float) -> None:
        share = 1 - math.exp(-10 * dt)
        (x, y), (shown_x, shown_y) = self.centre, self._shown_centre
        self._shown_centre = (shown_x + (x - shown_x) * share, shown_y + (y - shown_y) * share)
        self._shown_distance += (self.distance - self._shown_distance) * share

    def drag(self, right: float, down: float) -> None:
        """Pull the map along with the pointer."""
        per_point = self.distance * 2 * math.tan(math.radians(FOV / 2)) / 720
        moved = offset(self.centre, self.yaw + 90, -right * per_point)
        self.look_at(offset(moved, self.yaw, down * per_point / math.sin(math.radians(PITCH))), at_once=True)
