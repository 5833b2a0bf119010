"""Casting rays between units. Everything else about sight works from the masks made here."""

from typing import NamedTuple

from sim.core.state_rows import Unit
from sim.core.tables import Profile, Table
from sim.core.teams import is_enemy
from sim.jit import kernel, steady
from sim.sight.bearings import angle_off, distance, eye_of, pose_of
from sim.sight.body import visible_points
from sim.sight.light import is_in_sight_range
from sim.space.shapes import Floats
from sim.space.world import World
from sim.specs.measures import MILLI


@steady
class Scene(NamedTuple):
    """What stops a ray."""

    world: World
    smoke: Floats  # spheres, as rows of x, y, z and radius
    scratch: Floats  # working memory for casting


@kernel
def cast(scene: Scene, watcher: Unit, target: Unit) -> int:
    """The mask of the target's body points with a clear line from the watcher's eye, whatever its range and arcs."""
    eye_x, eye_y, eye_z = eye_of(watcher)
    x, y, z = target.x / MILLI, target.y / MILLI, target.z / MILLI
    return visible_points(scene.world, scene.smoke, scene.scratch, eye_x, eye_y, eye_z, x, y, z, pose_of(target))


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
