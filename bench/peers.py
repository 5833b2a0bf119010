"""Other engines that answer the same rays: Embree in batches, and Panda3D's Bullet one call at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.scene import ROUND_SIDES, triangles
from sim.space.layout import Layout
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
