"""Other engines that answer the same rays: Embree in batches, and Panda3D's Bullet one call at a time."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d import bullet, core

from bench.scene import ROUND_SIDES, ground_mesh, triangles
from sim.space.layout import Layout, Shape
from sim.space.shapes import Floats


class Embree:
    """Needs embreex, which has no build for Linux on ARM."""

    def __init__(self, layout: Layout, round_sides: int = ROUND_SIDES) -> None:
        from embreex.mesh_construction import TriangleMesh
        from embreex.rtcore_scene import EmbreeScene

        vertices, faces = triangles(layout, round_sides)
        self._scene = EmbreeScene()
        self._mesh = TriangleMesh(self._scene, vertices.astype(np.float32), faces.astype(np.int32))

    @staticmethod
    def prepare(rays: Floats) -> tuple[NDArray[np.float32], ...]:
        """Rows of two ends as Embree takes them: origins, unit directions and lengths."""
        delta = rays[:, 3:] - rays[:, :3]
        length = np.linalg.norm(delta, axis=1)
        return tuple(np.ascontiguousarray(part, np.float32) for part in (rays[:, :3], delta / length[:, None], length))

    def occluded(self, origins: Any, directions: Any, lengths: Any) -> NDArray[np.int32]:
        """Negative for each ray that is clear."""
        return self._scene.run(origins, directions, dists=lengths, query="OCCLUDED")


class Bullet:
    """The ground as a triangle mesh, and the scene's boxes and cylinders as Bullet's own shapes."""

    def __init__(self, layout: Layout) -> None:
        vertices, faces = ground_mesh(layout.heights)
        mesh = bullet.BulletTriangleMesh()
        points, indexes = core.PTA_LVecBase3f(), core.PTA_int()
        points.set_data(vertices.astype(np.float32).tobytes())
        indexes.set_data(faces.astype(np.int32).tobytes())
        mesh.add_array(points, indexes)
        self._world = bullet.BulletWorld()
        self._add(bullet.BulletTriangleMeshShape(mesh, dynamic=False), (0, 0, 0), 0)
        for x, y, cos, sin, half_x, half_y, bottom, top, _, shape, *_ in layout.solids.tolist():
            box = bullet.BulletBoxShape(core.Vec3(half_x, half_y, (top - bottom) / 2))
            volume = box if shape == Shape.BOX else bullet.BulletCylinderShape(half_x, top - bottom)
            self._add(volume, (x, y, (top + bottom) / 2), math.degrees(math.atan2(sin, cos)))

    @staticmethod
    def prepare(rays: Floats) -> list[tuple[core.Point3, core.Point3]]:
        return [(core.Point3(*ray[:3]), core.Point3(*ray[3:])) for ray in rays.tolist()]

    def blocked(self, rays: list[tuple[core.Point3, core.Point3]]) -> list[bool]:
        cast = self._world.ray_test_closest
        return [cast(start, end).has_hit() for start, end in rays]

    def _add(self, shape: bullet.BulletShape, at: tuple[float, float, float], heading: float) -> None:
        body = bullet.BulletRigidBodyNode()
        body.add_shape(shape)
        body.set_transform(core.TransformState.make_pos_hpr(at, (heading, 0, 0)))
        self._world.attach(body)
