"""What engines and beasts are made of: each has a skeleton, clips and a crew of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from models.mesh import Mesh, join
from models.skeleton import Joints


@dataclass(frozen=True)
class Skeleton:
    """At rest, each joint is unrotated."""

    joints: Joints

    def index(self, joint: str) -> int:
        return list(self.joints).index(joint)

    def rest(self, joint: str) -> np.ndarray:
        return np.array(self.joints[joint][1], float)

    def offset(self, joint: str) -> np.ndarray:
        """Where it is from its parent."""
        parent = self.joints[joint][0]
        return self.rest(joint) - (self.rest(parent) if parent else 0)

    def on(self, joint: str, *parts: Mesh) -> Mesh:
        """The parts joined, and fixed to one joint."""
        mesh = join(parts)
        return mesh.weighted(self.index(joint), np.ones(len(mesh.points)))

    def along(self, chain: Sequence[str], blend: float, *parts: Mesh) -> Mesh:
        """The parts bound to a chain that hangs down. Each joint takes over within `blend` of its own height."""
        mesh = self.on(chain[0], *parts)
        for joint in chain[1:]:
            mesh = mesh.weighted(self.index(joint), 0.5 + (self.rest(joint)[2] - mesh.points[:, 2]) / (2 * blend))
        return mesh


class Move(NamedTuple):
    """How far a joint is from rest, in degrees and units. A `shrink` of 1 leaves nothing of it."""

    heading: float = 0
    pitch: float = 0
    roll: float = 0
    x: float = 0
    y: float = 0
    z: float = 0
    shrink: float = 0


Moves = dict[str, Move]


@dataclass(frozen=True)
class Motion:
    """A clip. `strike` is when its blow lands; `speed` is how fast it covers the ground."""

    duration: float
    moves_at: Callable[[float], Moves]
    strike: float = 0
    speed: float = 0


def eased(keys: dict[float, Moves], strike: float = 0, solve: Callable[[Moves], Moves] = dict) -> Motion:
    """A clip that eases through moves at given seconds. `solve` finishes each frame."""

    def moves_at(time: float) -> Moves:
        start, end = next(span for span in pairwise(keys) if time <= span[1])
        share = (time - start) / (end - start)
        share *= share * (3 - 2 * share)
        ends = {name: [keys[at].get(name, Move()) for at in (start, end)] for name in keys[start] | keys[end]}
        return solve({name: Move(*np.dot((1 - share, share), pair)) for name, pair in ends.items()})

    return Motion(max(keys), moves_at, strike)


@dataclass(frozen=True)
class Crewman:
    """A soldier at the joint `seat`, who keeps the pose `duty`. One who `walks` steps as the body moves.

    One with no duty is armed with the body's ranged weapon, and shoots it. `fall` is his clip when the body falls.
    """

    seat: str
    figure: str
    duty: str | None
    scale: float
    walks: bool = False
    fall: str = "fall"


@dataclass(frozen=True)
class Mount:
    """A weapon that the game aims by the joints `NAME_swivel` and `NAME_tilt`, within `arc` degrees of ahead.

    It shoots in place of weapons with these `holds`, by the clip `shoot_NAME`, from `length` ahead of its tilt.
    """

    holds: tuple[str, ...]
    length: float
    arc: float = 180


@dataclass(frozen=True)
class Body:
    """`size` is the rules' box that it fills. `wheels` are the radii of the joints that the game rolls.

    `portrait` is the height and the distance ahead of the point that its picture shows, and the picture's width.
    The joint `upper`, and all beyond it, go on with an action while the rest walks.
    """

    skeleton: Skeleton
    shape: Callable[[], Mesh]
    motions: Callable[[], dict[str, Motion]]
    size: tuple[float, float, float]
    portrait: tuple[float, float, float]
    upper: str
    crew: tuple[Crewman, ...]
    mounts: dict[str, Mount] = field(default_factory=dict)
    wheels: dict[str, float] = field(default_factory=dict)
