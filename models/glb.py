"""Meshes and clips as binary glTF 2.0 files."""

import json
import math
import struct
from typing import Any

import numpy as np

from models.mesh import Mesh, ball, rotation, unit
from models.paints import SIDE
from models.pose import Clip, solve
from models.rigs import Body, Motion, Skeleton
from models.skeleton import JOINTS, REST

FRAME_RATE = 30
Y_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])
COMPONENTS = {"<f4": 5126, "<u2": 5123, "u1": 5121}
SHAPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
SOLDIER = Skeleton(JOINTS)

Tracks = dict[tuple[str, str], np.ndarray]
"""For a joint and a property of it, a value in each frame."""


class GltfDocument:
    """A glTF file being put together."""

    def __init__(self, skeleton: Skeleton = SOLDIER) -> None:
        self.skeleton = skeleton
        self.binary = bytearray()
        self.tree: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0, "bufferViews": [], "accessors": []}

    def store(self, rows: np.ndarray, kind: str = "<f4", bounded: bool = False, normalized: bool = False) -> int:
        """Add an array and return its accessor."""
        data = np.ascontiguousarray(rows, kind).reshape(len(rows), -1)
        views, accessors = self.tree["bufferViews"], self.tree["accessors"]
        accessor = {
            "bufferView": len(views),
            "componentType": COMPONENTS[kind],
            "count": len(data),
            "type": SHAPES[data.shape[1]],
        }
        if bounded:
            accessor |= {"min": data.min(axis=0).tolist(), "max": data.max(axis=0).tolist()}
        if normalized:
            accessor["normalized"] = True
        views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": data.nbytes})
        accessors.append(accessor)
        self.binary += data.tobytes() + bytes(-data.nbytes % 4)
        return len(accessors) - 1

    def add_mesh(self, mesh: Mesh) -> dict[str, int]:
        """Add the file's one mesh and return its attributes."""
        linear = mesh.paints ** [2.2, 2.2, 2.2, 1]
        attributes = {
            "POSITION": self.store(mesh.points @ Y_UP.T, bounded=True),
            "NORMAL": self.store(mesh.normals() @ Y_UP.T),
            "COLOR_0": self.store(np.rint(linear * 65535), "<u2", normalized=True),
        }
        primitive = {"attributes": attributes, "indices": self.store(mesh.triangles.ravel(), "<u2"), "material": 0}
        self.tree |= {
            "meshes": [{"primitives": [primitive]}],
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
        }
        return attributes

    def add_figure(self, mesh: Mesh) -> None:
        """Add the skeleton and a mesh bound to it."""
        joints = np.argsort(-mesh.weights.round(4), axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(mesh.weights, joints, axis=1).round(4)
        weights /= weights.sum(axis=1, keepdims=True)  # glTF requires a sum of 1
        self.add_mesh(mesh).update(JOINTS_0=self.store(joints * (weights > 0), "u1"), WEIGHTS_0=self.store(weights))
        skeleton, count = self.skeleton, len(self.skeleton.joints)
        nodes: list[dict[str, Any]] = [
            {"name": name, "translation": (Y_UP @ skeleton.offset(name)).tolist()} for name in skeleton.joints
        ]
        for name, (parent, _) in skeleton.joints.items():
            if parent:
                nodes[skeleton.index(parent)].setdefault("children", []).append(skeleton.index(name))
        nodes += [{"name": "body", "mesh": 0, "skin": 0}, {"name": "figure", "children": [0, count]}]
        unbind = np.tile(np.eye(4), (count, 1, 1))
        unbind[:, 3, :3] = -np.array([skeleton.rest(name) for name in skeleton.joints]) @ Y_UP.T
        skin = {"joints": list(range(count)), "inverseBindMatrices": self.store(unbind)}
        self.tree |= {"nodes": nodes, "skins": [skin], "scenes": [{"nodes": [len(nodes) - 1]}]}

    def add_clip(self, name: str, clip: Clip) -> None:
        """Sample a clip, leaving out the joints that it does not turn."""
        times = frame_times(clip.duration)
        poses = [clip.pose_at(time) for time in times]
        solved = [solve(pose) for pose in poses]
        tracks = {("pelvis", "translation"): np.array([Y_UP @ (REST["pelvis"] + pose.shift) for pose in poses])}
        for joint in JOINTS:
            turns = np.array([Y_UP @ frame[joint] @ Y_UP.T for frame in solved])
            if not np.allclose(turns, np.eye(3), atol=1e-6):
                tracks[joint, "rotation"] = quaternions(turns)
        self._add_tracks(name, times, tracks)

    def add_motion(self, name: str, motion: Motion) -> None:
        """Sample a clip of an engine or a beast, leaving out what it does not change."""
        times = frame_times(motion.duration)
        frames = [motion.moves_at(time) for time in times]
        root = next(iter(self.skeleton.joints))
        tracks: Tracks = {}
        for joint in self.skeleton.joints:
            turns, shifts, shrinks = np.hsplit(np.array([frame.get(joint, np.zeros(7)) for frame in frames]), [3, 6])
            if turns.any():
                tracks[joint, "rotation"] = quaternions(np.array([Y_UP @ rotation(*turn) @ Y_UP.T for turn in turns]))
            if shifts.any() or joint == root:  # glTF has no clip without a track
                tracks[joint, "translation"] = (self.skeleton.offset(joint) + shifts) @ Y_UP.T
            if shrinks.any():
                tracks[joint, "scale"] = np.tile(1 - shrinks, 3)
        self._add_tracks(name, times, tracks)

    def _add_tracks(self, name: str, times: np.ndarray, tracks: Tracks) -> None:
        # Rounded up, the last time would earn a frame of its own, and every loop would stall on it.
        clock = self.store(times * (1 - 1e-6), bounded=True)
        samplers = [{"input": clock, "output": self.store(track)} for track in tracks.values()]
        channels = [
            {"sampler": n, "target": {"node": self.skeleton.index(joint), "path": path}}
            for n, (joint, path) in enumerate(tracks)
        ]
        self.tree.setdefault("animations", []).append({"name": name, "samplers": samplers, "channels": channels})

    def packed(self) -> bytes:
        """The finished file."""
        text = json.dumps(self.tree | {"buffers": [{"byteLength": len(self.binary)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def frame_times(duration: float) -> np.ndarray:
    """When a clip is sampled."""
    return np.linspace(0, duration, math.ceil(round(duration * FRAME_RATE, 3)) + 1)


def quaternions(turns: np.ndarray) -> np.ndarray:
    """Rotation matrices as (x, y, z, w), each on the same side of the sphere as the one before."""
    trace = turns.trace(axis1=1, axis2=2)
    # Every row of a table is the quaternion times one of its parts; the largest is the most exact.
    tables = np.empty((len(turns), 4, 4))
    tables[:, :3, :3] = turns + turns.mT + (1 - trace)[:, None, None] * np.eye(3)
    tables[:, 3, :3] = tables[:, :3, 3] = (turns - turns.mT)[:, [2, 0, 1], [1, 2, 0]]
    tables[:, 3, 3] = 1 + trace
    rows = unit(tables[np.arange(len(turns)), tables.diagonal(axis1=1, axis2=2).argmax(axis=1)])
    before = np.vstack([(0, 0, 0, 1), rows[:-1]])
    return rows * np.cumprod(np.where((rows * before).sum(axis=1) < 0, -1, 1))[:, None]


def rigid(mesh: Mesh) -> bytes:
    """A file with one unskinned mesh."""
    document = GltfDocument()
    document.add_mesh(mesh)
    document.tree |= {"nodes": [{"name": "kit", "mesh": 0}], "scenes": [{"nodes": [0]}]}
    return document.packed()


def figure(mesh: Mesh) -> bytes:
    """A file with one skinned mesh."""
    document = GltfDocument()
    document.add_figure(mesh)
    return document.packed()


def body(model: Body) -> bytes:
    """A file with an engine or a beast, and its own clips."""
    document = GltfDocument(model.skeleton)
    document.add_figure(model.shape())
    for name, motion in model.motions().items():
        document.add_motion(name, motion)
    return document.packed()


def animations(clips: dict[str, Clip]) -> bytes:
    """A file of clips. glTF has no skeleton without a skin, so a marble stands in for the body."""
    document = GltfDocument()
    document.add_figure(ball((0, 0, 33), 1, SIDE).on("pelvis"))
    for name, clip in clips.items():
        document.add_clip(name, clip)
    return document.packed()
