"""Whether a solid is in the way of a blow, a zone, a skill or a blast (B53). The ground counts, foliage does not."""

from sim.jit import inline_kernel, kernel
from sim.space.rays import NOTHING, first_hit
from sim.space.world import World
from sim.specs.measures import STANDING_EYE, STANDING_HEIGHT, TOLERANCE

_WAIST = STANDING_HEIGHT / 2


@inline_kernel
def first_solid(world: World, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> int:
    """The first solid on the line from a to b, or TERRAIN, or NOTHING."""
    return first_hit(world, ax, ay, az, bx, by, bz, False)[1]


@inline_kernel
def solid_between(world: World, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> bool:
    return first_solid(world, ax, ay, az, bx, by, bz) != NOTHING


@kernel
def are_parted(world: World, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> bool:
    """Whether two places on the ground have a solid between them both at eye height and at waist height."""
    if (bx < ax) | ((bx == ax) & (by < ay)):  # so that rounding is the same in both directions
        ax, ay, az, bx, by, bz = bx, by, bz, ax, ay, az
    if not solid_between(world, ax, ay, az + STANDING_EYE, bx, by, bz + STANDING_EYE):
        return False
    return solid_between(world, ax, ay, az + _WAIST, bx, by, bz + _WAIST)


@inline_kernel
def can_touch(world: World, height: float, ax: float, ay: float, az: float, bx: float, by: float, bz: float) -> bool:
    """Whether two places on the ground are at most `height` above one another, and not parted."""
    return abs(az - bz) <= height + TOLERANCE and not are_parted(world, ax, ay, az, bx, by, bz)
