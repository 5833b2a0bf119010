"""Things that come and go: missiles, sparks, dust, blasts and smoke."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from panda3d.core import NodePath, Point3

from asharena.game.scene import library
from asharena.game.scene.cameras import SUN
from asharena.game.scene.geometry import DrawOrder, draw_in_order, mesh, never_cull, quad_triangles, set_numbers
from asharena.game.scene.palette import Colour
from asharena.game.scene.shaders import program
from asharena.game.scene.strokes import CORNERS, distances, ribbon

Point = Sequence[float]

# Missile: its speed, and the height of its arc as a share of the distance. Slower than life, to be followed by eye.
FLIGHTS = {
    "arrow": (1500, 0.025),
    "bolt": (1800, 0.01),
    "great_bolt": (1600, 0.015),
    "ball": (3200, 0.0),
    "stone": (1200, 0.04),
    "javelin": (900, 0.08),
    "fire_pot": (600, 0.28),
    "smoke_pot": (600, 0.28),
    "petard": (600, 0.28),
}
TRAIL_LENGTH = 320.0


@dataclass(frozen=True)
class Puffs:
    """`count` puffs or stars of radius `size` that fly `spread` out and `rise` up in `seconds`."""

    colour: Colour
    count: int
    spread: float
    size: float
    rise: float
    seconds: float
    stars: bool = False

    def scaled(self, factor: float) -> "Puffs":
        return replace(self, spread=self.spread * factor, size=self.size * factor, rise=self.rise * factor)


SPARKS = Puffs((1, 0.62, 0.12), 9, 26, 11, 0, 0.4, stars=True)
FLASH = Puffs((1, 0.8, 0.25), 1, 0, 30, 0, 0.22, stars=True)
DUST = Puffs((0.9, 0.82, 0.64), 6, 11, 8, 10, 0.7)
GUN_SMOKE = Puffs((0.98, 0.97, 0.94), 7, 11, 10, 14, 1.3)
SPARKLE = Puffs((1, 1, 1), 14, 28, 9, 34, 1.1, stars=True)
BLAST = (  # for a radius of 1
    Puffs((1, 0.85, 0.3), 7, 0.35, 0.45, 0.1, 0.5),
    Puffs((0.98, 0.5, 0.15), 12, 0.68, 0.34, 0.2, 0.75),
    Puffs((0.45, 0.41, 0.42), 8, 0.42, 0.3, 0.9, 1.6),
    Puffs((1, 0.62, 0.12), 14, 1.1, 0.16, 0.2, 0.6, stars=True),
)


@cache
def _swarm(count: int) -> NodePath:
    """Squares at the centre and evenly over a unit sphere, for the puff shader to turn to the eye."""
    index = np.arange(count)
    z = 1 - 2 * (index - 0.5) / max(count - 1, 1)
    flat = np.sqrt(np.clip(1 - z * z, 0, 1))
    centres = np.c_[flat * np.cos(index * 2.4), flat * np.sin(index * 2.4), z] * (index > 0)[:, None]
    places = np.c_[np.tile(CORNERS, (count, 1)), np.repeat((1 - index * 0.382) % 1.001, 4)]
    return never_cull(mesh("puffs", quad_triangles(count), np.repeat(centres, 4, axis=0), layer=places))


class VisualEffect:
    """Something under `root` that waits out its delay, then is shown at each age until `seconds`."""

    def __init__(self, parent: NodePath, seconds: float, delay: float = 0) -> None:
        self.root = parent.attach_new_node("effect")
        self.root.hide()
        self.seconds, self.age = seconds, -delay

    def advance(self, dt: float) -> bool:
        """Grow older, and say whether it goes on."""
        self.age += dt
        if self.age >= self.seconds:
            self.root.detach_node()
        elif self.age >= 0:
            self.root.show()
            self.draw()
        return self.age < self.seconds

    def draw(self) -> None:
        """Show it as it is at its present age."""
        raise NotImplementedError


class Burst(VisualEffect):
    """Puffs that fly out fast, slow down and wear away."""

    def __init__(self, parent: NodePath, puffs: Puffs, point: Point, delay: float = 0) -> None:
        super().__init__(parent, puffs.seconds, delay)
        self.puffs = puffs
        _swarm(puffs.count).instance_to(self.root)
        self.root.set_pos(*point)
        self.root.set_shader(program("puff", "STARS") if puffs.stars else program("puff"))
        set_numbers(self.root, "tint", *puffs.colour[:3], 0)

    def draw(self) -> None:
        share, puffs = self.age / self.seconds, self.puffs
        out = 1 - (1 - share) ** 4
        set_numbers(
            self.root, "burst", puffs.spread * out, puffs.size * (0.5 + 0.5 * out), puffs.rise * share, share**3
        )


class Cloud(Burst):
    """Smoke that fills a sphere until it is removed."""

    def __init__(self, parent: NodePath, centre: Point, radius: float) -> None:
        super().__init__(parent, Puffs((0.93, 0.92, 0.92), 26, 0.64 * radius, 0.42 * radius, 0, math.inf), centre)
        set_numbers(self.root, "tint", *self.puffs.colour, 1)

    def draw(self) -> None:
        grown = 1 - 0.8 * math.exp(-6 * self.age)
        worn = max(0, 1 - (self.seconds - self.age))
        set_numbers(self.root, "burst", self.puffs.spread * grown, self.puffs.size * grown, 0, worn)

    def remove(self) -> None:
        """Thin away within a second."""
        self.seconds = min(self.seconds, self.age + 1)


class MissileEffect(VisualEffect):
    """A missile on an arc, and the trail that lingers behind it."""

    def __init__(self, parent: NodePath, word: str, start: Point, end: Point, flight: float, rise: float) -> None:
        super().__init__(parent, flight + 0.35)
        self.flight = flight
        shares = np.linspace(0, 1, 25)[:, None]
        self._points = (
            np.array(start) * (1 - shares) + np.array(end) * shares + 4 * shares * (1 - shares) * (0, 0, rise)
        )
        self._length = float(distances(self._points)[-1])
        self._trail = ribbon(self._points, 4.5, trail=True)
        self._trail.reparent_to(self.root)
        self._trail.set_shader_input("tint", (1, 0.6, 0.2, 1) if word == "fire_pot" else (1, 0.97, 0.8, 1))
        self._body = library.kit(word, self.root)
        self._body.set_shader(program("figure"))
        self._body.set_scale(1.4)

    def draw(self) -> None:
        share = self.age / self.flight
        lingered = max(0, (self.age - self.flight) / (self.seconds - self.flight))
        head = self._length * min(share, 1)
        set_numbers(self._trail, "span", head - TRAIL_LENGTH * (1 - lingered) - 1, head)
        if share >= 1:
            self._body.hide()
            return
        index, part = divmod(share * (len(self._points) - 1), 1)
        here, ahead = (Point3(*point) for point in self._points[int(index) :][:2])
        self._body.set_pos(here + (ahead - here) * part)
        self._body.look_at(self._body.get_pos() + ahead - here)
        self._body.set_y(self._body, -12)


class Effects:
    """Starts effects and runs them on the world's clock. A `delay` is seconds of that clock."""

    def __init__(self, parent: NodePath) -> None:
        self.root = parent.attach_new_node("effects")
        self.root.hide(SUN)
        draw_in_order(self.root, DrawOrder.STANDING)
        self._running: list[VisualEffect] = []

    @property
    def busy(self) -> bool:
        """Whether a missile is still in the air."""
        return any(isinstance(effect, MissileEffect) and effect.age < effect.flight for effect in self._running)

    def update(self, dt: float) -> None:
        """Called by the stage."""
        self._running = [effect for effect in self._running if effect.advance(dt)]

    def clear(self) -> None:
        """End every effect at once, smoke included."""
        self._running = []
        self.root.node().remove_all_children()

    def start(self, effect: VisualEffect) -> None:
        """Run an effect that was made under `root`."""
        self._running.append(effect)

    def missile(
        self, weapon: str, start: Point, end: Point, seconds: float | None = None, rise: float | None = None
    ) -> float:
        """Send what a weapon shoots along an arc `rise` above the straight line, and return its time in the air."""
        word = library.WEAPONS[library.known("weapon", weapon, library.WEAPONS)].missile or "stone"
        (speed, arc), distance = FLIGHTS[word], math.dist(start, end)
        flight = max(distance / speed if seconds is None else seconds, 0.05)
        self._running.append(
            MissileEffect(self.root, word, start, end, flight, distance * arc if rise is None else rise)
        )
        if word == "ball":
            self.muzzle_smoke(start)
        return flight

    def sparks(self, point: Point, delay: float = 0) -> None:
        """A hit."""
        self._burst(point, delay, FLASH, SPARKS)

    def dust(self, point: Point, delay: float = 0, size: float = 1) -> None:
        """A miss, or a heavy step."""
        self._burst(point, delay, DUST.scaled(size))

    def muzzle_smoke(self, point: Point, delay: float = 0) -> None:
        """A gun going off."""
        self._burst(point, delay, FLASH.scaled(0.7), GUN_SMOKE)

    def sparkle(self, point: Point, colour: Colour, delay: float = 0) -> None:
        """Healing, a ward or an order."""
        self._burst(point, delay, replace(SPARKLE, colour=colour))

    def blast(self, point: Point, radius: float, delay: float = 0) -> None:
        """Fire out to a radius."""
        self._burst(point, delay, *(puffs.scaled(radius) for puffs in BLAST))

    def smoke(self, centre: Point, radius: float) -> Cloud:
        """A sphere of smoke that lasts until it is removed."""
        cloud = Cloud(self.root, centre, radius)
        self._running.append(cloud)
        return cloud

    def _burst(self, point: Point, delay: float, *kinds: Puffs) -> None:
        self._running += [Burst(self.root, puffs, point, delay) for puffs in kinds]
