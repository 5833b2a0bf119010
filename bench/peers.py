"""Other engines that answer the same rays: Embree from compiled code, and Panda3D's Bullet one call at a time."""

import ctypes
import importlib
import math
import weakref
from importlib.metadata import files
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray
from panda3d import bullet, core

from bench.scene import ROUND_SIDES, ground_mesh, triangles
from sim.space.layout import Layout, Shape
from sim.space.shapes import Floats

PACKET = 16  # rays

# From the headers of Embree 4. A ray is twelve fields of four bytes, and a packet has a row for each field.
_ORIGIN, _DIRECTION, _FAR, _MASK, _FIELDS = slice(0, 3), slice(4, 7), 8, 9, 12
_TRIANGLES, _INDEX_BUFFER, _VERTEX_BUFFER, _UINT3, _FLOAT3 = 0, 0, 1, 0x5003, 0x9003
_HIGH_QUALITY, _COHERENT, _ALL_FEATURES = 2, 1 << 16, 0xFFFFFFFF
_POINTER, _INT, _SIZE = ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t
_SIGNATURES: dict[str, tuple[Any, ...]] = {  # the result, then the arguments
    "rtcNewDevice": (_POINTER, ctypes.c_char_p),
    "rtcGetDeviceError": (_INT, _POINTER),
    "rtcReleaseDevice": (None, _POINTER),
    "rtcNewScene": (_POINTER, _POINTER),
    "rtcSetSceneBuildQuality": (None, _POINTER, _INT),
    "rtcCommitScene": (None, _POINTER),
    "rtcReleaseScene": (None, _POINTER),
    "rtcNewGeometry": (_POINTER, _POINTER, _INT),
    "rtcSetNewGeometryBuffer": (_POINTER, _POINTER, _INT, _INT, _INT, _SIZE, _SIZE),
    "rtcCommitGeometry": (None, _POINTER),
    "rtcAttachGeometry": (_INT, _POINTER, _POINTER),
    "rtcReleaseGeometry": (None, _POINTER),
    "rtcOccluded1": (None, _SIZE, _SIZE, _SIZE),  # addresses, which compiled code holds as integers
    "rtcOccluded16": (None, _SIZE, _SIZE, _SIZE, _SIZE),
}


class EmbreeRays:
    """Rows of two ends, laid out beforehand as Embree reads them: singly, or in packets of `PACKET`."""

    def __init__(self, rays: Floats, width: int = 1) -> None:
        delta = rays[:, 3:] - rays[:, :3]
        length = np.linalg.norm(delta, axis=1)
        fields = np.zeros((len(rays), _FIELDS), np.float32)
        fields[:, _ORIGIN], fields[:, _DIRECTION], fields[:, _FAR] = rays[:, :3], delta / length[:, None], length
        fields.view(np.int32)[:, _MASK] = -1
        self.width = width
        self.packets = _aligned(fields.reshape(-1, width, _FIELDS).transpose(0, 2, 1))
        self.lengths = self.packets[:, _FAR].copy()


class Embree:
    """Embree's own C functions, from the library that embreex bundles. That has no build for Linux on ARM."""

    def __init__(self, layout: Layout, round_sides: int = ROUND_SIDES) -> None:
        self._library = library = _embree_library()
        device = library.rtcNewDevice(b"threads=1,frequency_level=simd512")  # allows its widest instructions
        self._scene = library.rtcNewScene(device)
        weakref.finalize(self, library.rtcReleaseDevice, device)
        weakref.finalize(self, library.rtcReleaseScene, self._scene)
        mesh = library.rtcNewGeometry(device, _TRIANGLES)
        vertices, faces = triangles(layout, round_sides)
        for kind, form, rows in (
            (_VERTEX_BUFFER, _FLOAT3, vertices.astype("f4")),
            (_INDEX_BUFFER, _UINT3, faces.astype("u4")),
        ):
            buffer = library.rtcSetNewGeometryBuffer(mesh, kind, 0, form, 12, len(rows))
            ctypes.memmove(buffer, rows.tobytes(), rows.nbytes)
        library.rtcCommitGeometry(mesh)
        library.rtcAttachGeometry(self._scene, mesh)
        library.rtcReleaseGeometry(mesh)
        library.rtcSetSceneBuildQuality(self._scene, _HIGH_QUALITY)
        library.rtcCommitScene(self._scene)
        if error := library.rtcGetDeviceError(device):
            raise RuntimeError(f"Embree could not build the scene: error {error}")

    def clear(self, rays: EmbreeRays) -> NDArray[np.bool_]:
        """Whether each ray is clear, by `rtcOccluded1`, or for packets by `rtcOccluded16` with the coherent flag."""
        clear = np.empty(rays.lengths.shape, np.bool_)
        if rays.width == 1:
            _cast_singly(self._library.rtcOccluded1, self._scene, rays.packets, rays.lengths, clear)
        else:
            valid = _aligned(np.full(PACKET, -1, np.int32))
            options = _aligned(np.array([_COHERENT, _ALL_FEATURES, *[0] * 6], np.uint32))  # and three null pointers
            _cast_packets(self._library.rtcOccluded16, self._scene, valid, options, rays.packets, rays.lengths, clear)
        return clear.ravel()


def _embree_library() -> ctypes.CDLL:
    importlib.import_module("embreex.rtcore")  # loads it, and the libraries that it needs
    library = ctypes.CDLL(str(next(file for file in files("embreex") or () if "embree4" in file.name).locate()))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def _aligned(array: NDArray[Any]) -> NDArray[Any]:
    """A copy that starts at a multiple of 64 bytes."""
    space = np.empty(array.nbytes + 64, np.uint8)
    copy = space[-space.ctypes.data % 64 :][: array.nbytes].view(array.dtype).reshape(array.shape)
    copy[:] = array
    return copy


# Embree marks a blocked ray by making its length negative, so each cast first puts the length back.
@numba.njit
def _cast_singly(occluded: Any, scene: int, rays: Any, lengths: Any, clear: Any) -> None:
    for row in range(len(rays)):
        rays[row, _FAR, 0] = lengths[row, 0]
        occluded(scene, rays.ctypes.data + row * rays.strides[0], 0)
        clear[row, 0] = rays[row, _FAR, 0] >= 0


@numba.njit
def _cast_packets(occluded: Any, scene: int, valid: Any, options: Any, packets: Any, lengths: Any, clear: Any) -> None:
    for row in range(len(packets)):
        for lane in range(PACKET):
            packets[row, _FAR, lane] = lengths[row, lane]
        occluded(valid.ctypes.data, scene, packets.ctypes.data + row * packets.strides[0], options.ctypes.data)
        for lane in range(PACKET):
            clear[row, lane] = packets[row, _FAR, lane] >= 0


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
