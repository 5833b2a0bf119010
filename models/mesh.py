"""Smooth painted meshes, and the few shapes from which everything is modelled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from models.paints import Paint
from models.skeleton import INDEX, JOINTS, MOST_JOINTS

Point = Sequence[float]
Profile = Sequence[tuple[float, float]]


def rotation(heading: float = 0, pitch: float = 0, roll: float = 0) -> np.ndarray:
    """The matrix that rolls about y, pitches the nose up, then turns to the left, in degrees."""
    angles = np.radians([heading, pitch, roll])
    (ch, cp, cr), (sh, sp, sr) = np.cos(angles), np.sin(angles)
    about_z = np.array([[ch, -sh, 0], [sh, ch, 0], [0, 0, 1]])
    about_x = np.array([[1, 0, 0], [0, cp, -sp], [0, sp, cp]])
    about_y = np.array([[cr, 0, sr], [0, 1, 0], [-sr, 0, cr]])
    return about_z @ about_x @ about_y


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors scaled to length one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


@dataclass(frozen=True)
class Mesh:
    """Triangles, anticlockwise from outside, with a paint and a weight per joint at every point."""

    points: np.ndarray
    triangles: np.ndarray
    paints: np.ndarray
    weights: np.ndarray

    def __add__(self, other: "Mesh") -> "Mesh":
        return join([self, other])

    def normals(self) -> np.ndarray:
        """Smooth normals: an ink outline would split at a sharp one."""
        first, second, third = self.points[self.triangles].transpose(1, 0, 2)
        sums = np.zeros_like(self.points)
        np.add.at(sums, self.triangles, np.cross(second - first, third - first)[:, None])
        return unit(sums)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Mesh":
        """Shifted by the given distances."""
        return replace(self, points=self.points + np.array([x, y, z]))

    def turned(self, heading: float = 0, pitch: float = 0, roll: float = 0, about: Point = (0, 0, 0)) -> "Mesh":
        """Rotated about a point."""
        return replace(self, points=(self.points - about) @ rotation(heading, pitch, roll).T + about)

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Mesh":
        """Stretched from the origin; a negative factor mirrors."""
        triangles = self.triangles if x * y * z > 0 else self.triangles[:, ::-1]
        return replace(self, points=self.points * [x, y, z], triangles=triangles)

    def paired(self) -> "Mesh":
        """This and its mirror image, which follows the joints of the other side."""
        swap = {"left": "right", "right": "left"}
        opposite = [INDEX["_".join(swap.get(word, word) for word in name.split("_"))] for name in JOINTS]
        columns = [*opposite, *range(len(JOINTS), MOST_JOINTS)]
        return self + replace(self.scaled(x=-1), weights=self.weights[:, columns])

    def lined(self, colour: Paint) -> "Mesh":
        """With an inside, for cloth that is seen from both faces."""
        inside = self.points - 0.4 * self.normals()
        return self + Mesh(inside, self.triangles[:, ::-1], np.tile(colour, (len(inside), 1)), self.weights)

    def on(self, joint: str) -> "Mesh":
        """Fixed to one joint."""
        return self.shared(joint, np.ones(len(self.points)))

    def below(self, top: float, bottom: float, joint: str) -> "Mesh":
        """Handed over to another joint gradually between two heights."""
        return self.shared(joint, (top - self.points[:, 2]) / (top - bottom))

    def shared(self, joint: str, share: np.ndarray) -> "Mesh":
        """With a share (0 to 1) of each point's weight given to a joint."""
        return self.weighted(INDEX[joint], share)

    def weighted(self, index: int, share: np.ndarray) -> "Mesh":
        """The same, for the joint with this index in any skeleton."""
        share = np.clip(share, 0, 1)[:, None]
        return replace(self, weights=self.weights * (1 - share) + share * np.eye(MOST_JOINTS)[index])


def join(meshes: Iterable[Mesh]) -> Mesh:
    """One mesh made of several."""
    parts = list(meshes)
    starts = np.cumsum([0] + [len(part.points) for part in parts[:-1]])
    return Mesh(
        np.concatenate([part.points for part in parts]),
        np.concatenate([part.triangles + start for part, start in zip(parts, starts, strict=True)]),
        np.concatenate([part.paints for part in parts]),
        np.concatenate([part.weights for part in parts]),
    )


def loft(rings: np.ndarray, colour: Paint, closed: bool = True) -> Mesh:
    """A skin over rings of points that run clockwise as seen from the next ring. A ring of no size is a tip."""
    count, sides, _ = rings.shape
    index = np.arange(count * sides).reshape(count, sides)
    tips = np.ptp(rings, axis=1).max(axis=1) < 1e-6
    index[tips] = index[tips, :1]
    here, beside = (index, np.roll(index, -1, axis=1)) if closed else (index[:, :-1], index[:, 1:])
    lower, upper = np.dstack([here[:-1], beside[1:], beside[:-1]]), np.dstack([here[:-1], here[1:], beside[1:]])
    triangles = np.concatenate([lower, upper]).reshape(-1, 3)
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    used, renumbered = np.unique(triangles, return_inverse=True)
    paints = np.tile(colour, (len(used), 1))
    return Mesh(rings.reshape(-1, 3)[used], renumbered.reshape(-1, 3), paints, np.zeros((len(used), MOST_JOINTS)))


def lathe(
    profile: Profile, colour: Paint, sides: int = 10, depth: float = 1, arc: tuple[float, float] | None = None
) -> Mesh:
    """A profile of (height, radius), bottom first, spun about z. `arc` keeps a part, in degrees from the front."""
    angles = np.radians(np.linspace(*arc, sides + 1) if arc else np.arange(sides) * 360 / sides)
    rings = [
        np.c_[radius * np.sin(angles), depth * radius * np.cos(angles), np.full_like(angles, z)]
        for z, radius in profile
    ]
    return loft(np.array(rings), colour, closed=arc is None)


def ball(centre: Point, radii: ArrayLike, colour: Paint, sides: int = 6) -> Mesh:
    """An ellipsoid with one radius or three."""
    latitudes = np.linspace(0, np.pi, sides // 2 + 2)
    sphere = lathe([(-np.cos(angle), np.sin(angle)) for angle in latitudes], colour, sides)
    return sphere.scaled(*np.broadcast_to(radii, 3)).moved(*centre)


def tube(path: Sequence[Point], radii: ArrayLike, colour: Paint, sides: int = 5) -> Mesh:
    """A bent rod through the points, with one radius or one for each; blunt ends are capped."""
    centres = np.array(path, float)
    widths = np.broadcast_to(radii, len(centres))
    angles = np.arange(sides) * 2 * np.pi / sides
    across = np.array([0.9, 0.03, 0.05]) if abs(unit(centres[1] - centres[0])[0]) < 0.9 else np.array([0.0, 0, 1])
    rings = []
    for centre, width, along in zip(centres, widths, unit(np.gradient(centres, axis=0)), strict=True):
        across = unit(across - along * (across @ along))
        rings.append(
            centre + width * (np.outer(np.sin(angles), across) + np.outer(np.cos(angles), np.cross(along, across)))
        )
    start = [np.tile(centres[0], (sides, 1))] if widths[0] else []
    end = [np.tile(centres[-1], (sides, 1))] if widths[-1] else []
    return loft(np.array(start + rings + end), colour)


def plate(outline: Profile, thickness: float, colour: Paint) -> Mesh:
    """A flat shape in the y-z plane that thins to an edge: a blade, a crest, a feather.

    Every corner of the (y, z) outline must be in view of their mean.
    """
    corners = np.array(outline, float)
    following = np.roll(corners, -1, axis=0)
    if (corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]).sum() > 0:
        corners = corners[::-1]
    middle = corners.mean(axis=0)
    layers = [(-thickness / 2, 0), (0, 1), (thickness / 2, 0)]
    rings = [np.c_[np.full(len(corners), x), middle + (corners - middle) * size] for x, size in layers]
    return loft(np.array(rings), colour)


def prism(bottom: Profile, top: Profile, heights: tuple[float, float], colour: Paint, bevel: float = 0.8) -> Mesh:
    """A solid between two convex (x, y) outlines, clockwise from above. Bevels keep its faces looking flat."""
    low, high = heights

    def ring(z: float, inset: float) -> np.ndarray:
        corners = np.array(bottom, float) + np.subtract(top, bottom) * (z - low) / (high - low)
        back, ahead = (unit(np.roll(corners, step, axis=0) - corners) * bevel for step in (1, -1))
        cut = np.stack([corners + back + ahead * inset, corners + ahead + back * inset], axis=1).reshape(-1, 2)
        return np.c_[cut, np.full(len(cut), z)]

    rings = [ring(low, 0.8), ring(low + bevel, 0), ring(high - bevel, 0), ring(high, 0.8)]
    first, last = (np.tile(end.mean(axis=0), (len(end), 1)) for end in (rings[0], rings[-1]))
    return loft(np.array([first, *rings, last]), colour)


def block(centre: Point, size: Point, colour: Paint) -> Mesh:
    """A box with bevelled edges."""
    x, y, z = np.array(size) / 2
    outline = [(x, y), (x, -y), (-x, -y), (-x, y)]
    return prism(outline, outline, (-z, z), colour, min(0.8, min(size) / 4)).moved(*centre)
