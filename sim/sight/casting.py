"""Casting rays between units. Everything else about sight works from the masks made here."""

from typing import NamedTuple

from sim.core.rows import Rows
from sim.core.state_rows import Unit
from sim.core.tables import Profile, Table
from sim.core.teams import is_enemy
from sim.jit import inline_kernel, kernel, steady
from sim.sight.bearings import angle_off, distance, eye_of, pose_of
from sim.sight.body import POINTS, body_point, sees, visible_points
from sim.sight.boxes import CLEAR, box_point, enter_box, may_shade
from sim.sight.light import is_in_sight_range
from sim.space.shapes import Floats
from sim.space.world import World
from sim.specs.measures import HALF_STEP, MILLI

NO_UNITS = Unit.rows(0)


@steady
class Scene(NamedTuple):
    """What stops a ray."""

    world: World
    smoke: Floats  # spheres, as rows of x, y, z and radius
    scratch: Floats  # working memory for casting
    units: Rows[Unit] = NO_UNITS  # the board's, if the body of any of them stops rays (B46)


@kernel
def cast(scene: Scene, watcher: Unit, target: Unit) -> int:
    """The mask of the target's body points with a clear line from the watcher's eye, whatever its range and arcs."""
    eye_x, eye_y, eye_z = eye_of(watcher)
    x, y, z = target.x / MILLI, target.y / MILLI, target.z / MILLI
    if target.body.number:
        mask = _cast_at_box(scene, target, eye_x, eye_y, eye_z)
    else:
        mask = visible_points(scene.world, scene.smoke, scene.scratch, eye_x, eye_y, eye_z, x, y, z, pose_of(target))
    if mask and len(scene.units):
        for index in range(len(scene.units)):
            if scene.units[index].body.blocks_sight:
                mask &= ~shaded_by(scene.units[index], watcher, target, mask)
    return mask


@kernel
def _cast_at_box(scene: Scene, target: Unit, eye_x: float, eye_y: float, eye_z: float) -> int:
    mask = 0
    for point in range(POINTS):
        x, y, z = box_point(target, point, eye_x, eye_y)
        mask |= int(sees(scene.world, scene.smoke, eye_x, eye_y, eye_z, x, y, z)) << point
    return mask


@steady
@kernel
def shaded_by(engine: Unit, watcher: Unit, target: Unit, mask: int) -> int:
    """Those of the target's points in the mask that a third unit's body hides from the watcher."""
    eye_x, eye_y, eye_z = eye_of(watcher)
    if engine.body.number == watcher.body.number or engine.body.number == target.body.number:
        return 0
    margin = HALF_STEP + (target.body.width + target.body.length) / 2
    if not may_shade(engine, eye_x, eye_y, target.x / MILLI, target.y / MILLI, margin):
        return 0
    shaded = 0
    for point in range(POINTS):
        if mask >> point & 1:
            x, y, z = point_of(target, point, eye_x, eye_y)
            shaded |= int(enter_box(engine, eye_x, eye_y, eye_z, x, y, z) != CLEAR) << point
    return shaded


@steady
@inline_kernel
def point_of(unit: Unit, point: int, eye_x: float, eye_y: float) -> tuple[float, float, float]:
    """Where one of a unit's 32 points is, as an eye sees it."""
    if unit.body.number:
        return box_point(unit, point, eye_x, eye_y)
    return body_point(point, eye_x, eye_y, unit.x / MILLI, unit.y / MILLI, unit.z / MILLI, pose_of(unit))


@kernel
def cast_in_range(scene: Scene, watcher: Unit, profile: Profile, target: Unit) -> int:
    in_range = is_in_sight_range(scene.world, profile, distance(watcher, target), target)
    return cast(scene, watcher, target) if in_range else 0


@kernel
def cast_at_mover(scene: Scene, table: Table, from_behind: bool) -> None:
    """Give each watcher's reading its mask. Unless `from_behind`, skip those who could not notice the mover."""
    mover = table.activation.mover
    for index in range(len(table.units)):
        if is_enemy(table, mover, index):
            watcher, profile, target = table.units[index], table.profiles[index], table.units[mover]
            matters = from_behind or table.pairs[index, mover].spotted
            if matters or angle_off(watcher, watcher.gaze, target) <= max(profile.fov, profile.flank):
                table.readings[index].mask = cast_in_range(scene, watcher, profile, target)
            else:
                table.readings[index].mask = 0
