"""Where the camera stands, how it gets there, and what lies under a pixel."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import Point2, Point3, Vec3

from asharena.game.ui.controls.inputs import Pixel
from sim.space.layout import Layout
from sim.space.terrain import heights_at

Xy = tuple[float, float]
Xyz = tuple[float, float, float]
Place = Xy | Xyz  # with the height of its floor, on a map that has several
ClearShare = Callable[[Vec3, Vec3], float]

CLEARANCE = 11.0  # keeps the corners of the near plane out of walls and ground
SHOULDER = 70.0  # above the feet; no pivot is higher
WALL_RANGE = 900.0  # from farther off the camera is above the roofs
STAND_OFF = 28.0  # pointing at a wall means the ground this far before it
LEAST_ASPECT = 1.6  # a narrower window sees more above and below, rather than less to the sides
CRAMPED_WIDENING = 0.6  # of the view, as a wall pushes the camera in, so that a soldier does not fill it
RELAX = 4.0  # how quickly it backs out again after a wall has pushed it in


@dataclass(frozen=True)
class Pose:
    """A camera that looks along `yaw`, `pitch` degrees downward, from behind `pivot` and `side` to its right."""

    pivot: Xyz
    yaw: float
    pitch: float
    distance: float
    side: float = 0.0
    fov: float = 42.0
    overhead: float = 0.0  # 1 draws the field as a map

    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """Forward, right and up."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        forward = Vec3(math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch), -math.sin(pitch))
        right = Vec3(math.cos(yaw), -math.sin(yaw), 0)
        return forward, right, right.cross(forward)

    def arm(self) -> Vec3:
        """From the pivot to the camera."""
        forward, right, _ = self.axes()
        return right * self.side - forward * self.distance

    def toward(self, goal: "Pose", share: float) -> "Pose":
        """The pose part of the way to another. A swoop closes on its pivot as fast as it descends."""
        distance = self.distance * (goal.distance / self.distance) ** share
        swoop = not 0.5 < goal.distance / self.distance < 2
        travel = (distance - self.distance) / (goal.distance - self.distance) if swoop else share
        x, y, z = (start + (end - start) * travel for start, end in zip(self.pivot, goal.pivot, strict=True))
        return Pose(
            (x, y, z),
            self.yaw + turn_between(self.yaw, goal.yaw) * share,
            self.pitch + (goal.pitch - self.pitch) * share,
            distance,
            self.side + (goal.side - self.side) * share,
            self.fov + (goal.fov - self.fov) * share,
            self.overhead + (goal.overhead - self.overhead) * share,
        )


def bearing(start: Sequence[float], end: Sequence[float]) -> float:
    """Degrees clockwise from north."""
    return math.degrees(math.atan2(end[0] - start[0], end[1] - start[1])) % 360


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one bearing to another; clockwise is positive."""
    return (end - start + 180) % 360 - 180


def offset(start: Sequence[float], heading: float, distance: float) -> Xy:
    angle = math.radians(heading)
    return start[0] + math.sin(angle) * distance, start[1] + math.cos(angle) * distance


def over_shoulder(feet: Sequence[float], yaw: float, pitch: float = 13.0, distance: float = 215.0) -> Pose:
    return Pose((feet[0], feet[1], feet[2] + SHOULDER), yaw, pitch, distance, side=30, fov=48)


def sighting(feet: Sequence[float], target: Sequence[float], left: bool = False) -> Pose:
    """Past one soldier's shoulder at another, with both in the picture."""
    apart = max(math.dist(feet[:2], target[:2]), 1.0)
    back = float(np.interp(apart, (100, 400, 1600), (250, 240, 340)))
    side = float(np.interp(apart, (100, 400), (70, 46)))
    turn = math.degrees(math.atan2(side, apart + back)) * 0.6 + float(np.interp(apart, (50, 130, 320), (38, 24, 0)))
    side, yaw = (-side, bearing(feet, target) + turn) if left else (side, bearing(feet, target) - turn)
    pitch = math.degrees(math.atan2(feet[2] - target[2], apart + back)) + float(
        np.interp(apart, (100, 1200), (15, 7.5))
    )
    fov = float(np.interp(apart, (300, 1600), (44, 30)))
    return replace(over_shoulder(feet, yaw, pitch, back), side=side, fov=fov)


class Rig:
    """Eases the camera toward the pose that is asked for, and keeps it out of walls and ground.

    `obstacles(pose)` gives a function for the share of a line that is free of what is drawn in that pose.
    """

    def __init__(self, base: ShowBase, layout: Layout, obstacles: Callable[[Pose], ClearShare]) -> None:
        self.pose: Pose | None = None
        self.cuts = False  # instead of gliding, for reduced motion
        self.headroom = self._headroom = (
            0.0  # the share of the window left free above the picture; below, if less than 0
        )
        self.eye = Vec3()
        self.size = (base.win.get_x_size(), base.win.get_y_size())
        self._base = base
        self._layout = layout
        self._obstacles = obstacles
        self._start: Pose | None = None
        self._elapsed = 0.0
        self._reach = 1.0

    def glide(self) -> None:
        """Ease from here to the next poses, rather than cutting to them."""
        self._start, self._elapsed = None if self.cuts else self.pose, 0.0

    def update(self, goal: Pose, dt: float) -> None:
        self._elapsed, first = self._elapsed + dt, self.pose is None
        if self._start:
            swoop = abs(goal.overhead - self._start.overhead) > 0.5
            share = min(self._elapsed / (1.1 if swoop else 0.55), 1.0)
            goal = self._start.toward(goal, share * share * (3 - 2 * share))
            self._start = self._start if share < 1 else None
        self.pose = goal
        self.eye = self._free_eye(goal, dt)
        self._base.camera.set_pos_hpr(self.eye, Vec3(-goal.yaw, -goal.pitch, 0))
        aspect = self.size[0] / self.size[1]
        widening = max(LEAST_ASPECT / aspect, 1) * (1 + CRAMPED_WIDENING * (1 - self._reach))
        half = math.tan(math.radians(goal.fov / 2)) * (widening + (1 - widening) * goal.overhead)
        self._headroom += (self.headroom - self._headroom) * (1 if self.cuts or first else min(RELAX * dt, 1))
        lens, half = self._base.camLens, half / (1 - abs(self._headroom))
        lens.set_fov(*(2 * math.degrees(math.atan(half * each)) for each in (aspect, 1)))
        lens.set_film_offset(0, lens.get_film_size()[1] * self._headroom / 2)

    def release(self) -> None:
        """Centre the lens again, for whoever has the camera next."""
        self._base.camLens.set_film_offset(0, 0)

    def reach(self, pose: Pose) -> float:
        """The share of the way out from the pivot that the camera can go."""
        if pose.distance >= WALL_RANGE or pose.overhead > 0.5:  # its pivot is on the ground itself
            return 1.0
        _, right, up = pose.axes()
        pivot, arm = Vec3(*pose.pivot), pose.arm()
        length = arm.length()
        end = pivot + arm * (1 + CLEARANCE / length)
        edges = (Vec3(), right * CLEARANCE, right * -CLEARANCE, up * CLEARANCE, up * -CLEARANCE)
        clear_share = self._obstacles(pose)
        free = min(clear_share(pivot + edge, end + edge) for edge in edges)
        return max((free * (length + CLEARANCE) - CLEARANCE) / length, 0.0)

    def roomy(self, pose: Pose) -> Pose:
        """The same pose; or if a wall would bring the camera too near, the view from above the roofs."""
        return pose if self.reach(pose) > 0.8 else replace(pose, pitch=64, distance=WALL_RANGE)

    def _free_eye(self, pose: Pose, dt: float) -> Vec3:
        self._reach = min(self.reach(pose), self._reach + (1 - self._reach) * min(RELAX * dt, 1.0))
        eye = Vec3(*pose.pivot) + pose.arm() * self._reach
        eye.z = max(eye.z, self._layout.height_at(eye.x, eye.y) + CLEARANCE)
        return eye

    def project(self, point: Sequence[float]) -> Pixel | None:
        """The pixel that shows a point, which may lie outside the window; None for a point behind the camera."""
        seen = self._base.cam.get_relative_point(self._base.render, Point3(*point))
        if seen.y < 1:
            return None
        flat = Point2()
        self._base.camLens.project(seen, flat)
        return (flat.x + 1) / 2 * self.size[0], (1 - flat.y) / 2 * self.size[1]

    def pixels_per_unit(self, point: Vec3) -> float:
        """How large things are drawn at a point."""
        return self.size[1] / (
            2 * math.tan(math.radians(self._base.camLens.get_vfov() / 2)) * (point - self.eye).length()
        )

    def line_through(self, pixel: Pixel) -> tuple[Vec3, Vec3]:
        """From the eye through a pixel, to beyond the map."""
        near, far = Point3(), Point3()
        self._base.camLens.extrude(Point2(2 * pixel[0] / self.size[0] - 1, 1 - 2 * pixel[1] / self.size[1]), near, far)
        direction = self._base.render.get_relative_vector(self._base.cam, near).normalized()
        return self.eye, self.eye + direction * (math.hypot(*self._layout.size) * 2 + abs(self.eye.z))

    def ground_at(self, pixel: Pixel) -> Xy | None:
        """The ground under a pixel: from above through whatever stands on it, and else short of that."""
        _, beyond = self.line_through(pixel)
        start, end, direction = 0.0, (beyond - self.eye).length(), np.array((beyond - self.eye).normalized())
        if self.pose and self.pose.overhead < 0.5:
            reach = self._obstacles(self.pose)(self.eye, beyond) * end
            x, y, z = np.array(self.eye) + direction * reach
            if reach < end and z > self._layout.height_at(x, y) + 1:
                return self.on_map(x - direction[0] * STAND_OFF, y - direction[1] * STAND_OFF)
        for samples in (512, 64):
            steps = np.linspace(start, end, samples)
            xs, ys, zs = (np.array(self.eye) + steps[:, None] * direction).T
            first = int(np.argmax(zs <= heights_at(self._layout.heights, xs, ys)))
            if first == 0:
                return None
            start, end = steps[first - 1], steps[first]
        return self.on_map(xs[first], ys[first])

    def on_map(self, x: float, y: float) -> Xy | None:
        """A spot, rounded as commands give it, or None if it is off the map."""
        x, y = round(float(x), 1), round(float(y), 1)
        return (x, y) if 0 <= x <= self._layout.size[0] and 0 <= y <= self._layout.size[1] else None
