"""Arrays to Panda3D geometry and textures, and the order in which the scene is drawn."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import (
    ColorAttrib,
    CullBinManager,
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    GeomVertexReader,
    NodePath,
    OmniBoundingVolume,
    RenderState,
    SamplerState,
    Texture,
    Vec4,
)

CONTENTS: dict[str, Any] = {"vertex": Geom.C_point, "normal": Geom.C_normal, "color": Geom.C_color}


class DrawOrder(IntEnum):
    """Near things come first, because a pixel that is already covered need not be painted."""

    TAPE = -1
    STANDING = 0
    OUTLINES = 1
    GROUND = 2
    SKY = 10_000


def draw_in_order(path: NodePath, order: int) -> None:
    """Give an opaque thing its place in the `DrawOrder`."""
    bins = CullBinManager.get_global_ptr()
    if bins.find_bin("nearest first") < 0:
        bins.add_bin("nearest first", CullBinManager.BT_front_to_back, 5)
        bins.add_bin("tape", CullBinManager.BT_unsorted, 4)
    path.set_bin(
        {DrawOrder.TAPE.value: "tape", DrawOrder.STANDING.value: "nearest first"}.get(order, "background"), order
    )


def set_numbers(path: NodePath, name: str, *numbers: float) -> None:
    """Give a shader up to four numbers. Panda3D would refuse a tuple of numpy's own."""
    path.set_shader_input(name, Vec4(*numbers, *[0] * (4 - len(numbers))))


def never_cull(path: NodePath) -> NodePath:
    """For geometry that its shader moves away from its bounds."""
    path.node().set_bounds(OmniBoundingVolume())
    path.node().set_final(True)
    return path


@cache
def _format(columns: tuple[tuple[str, int], ...]) -> GeomVertexFormat:
    array = GeomVertexArrayFormat()
    for name, width in columns:
        array.add_column(name, width, Geom.NT_float32, CONTENTS.get(name, Geom.C_other))
    return GeomVertexFormat.register_format(array)


def mesh(name: str, triangles: np.ndarray, vertex: np.ndarray, pieces: int = 1, **columns: ArrayLike) -> NodePath:
    """A node of triangles. Each column has one row, or one for each vertex.

    It is cut into `pieces` by `pieces` parts, so that those out of view can be skipped.
    """
    arrays = {"vertex": vertex} | {key: np.asarray(column) for key, column in columns.items()}
    layout = _format(tuple((key, array.shape[-1]) for key, array in arrays.items()))
    rows = np.empty((len(vertex), sum(array.shape[-1] for array in arrays.values())), np.float32)
    first = 0
    for array in arrays.values():
        rows[:, first : (first := first + array.shape[-1])] = array
    node = GeomNode(name)
    for piece, indices in _cut(rows, triangles, pieces) if len(triangles) else ():
        data = GeomVertexData(name, layout, Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(piece.tobytes())
        geom = Geom(data)
        geom.add_primitive(primitive(indices))
        node.add_geom(geom, RenderState.make(ColorAttrib.make_vertex()))
    return NodePath(node)


def primitive(triangles: np.ndarray) -> GeomTriangles:
    result = GeomTriangles(Geom.UH_static)
    result.set_index_type(Geom.NT_uint32)
    result.modify_vertices().modify_handle().copy_data_from(triangles.astype(np.uint32).tobytes())
    return result


def column_of(geom: Geom, name: str) -> np.ndarray:
    """Four numbers for each vertex."""
    data = geom.get_vertex_data()
    reader = GeomVertexReader(data, name)
    return np.array([tuple(reader.get_data4()) for _ in range(data.get_num_rows())])


def _cut(rows: np.ndarray, triangles: np.ndarray, pieces: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The vertices and triangles of each part."""
    if pieces == 1 and len(rows) <= triangles.size:
        yield rows, triangles
        return
    piece_of = districts(rows[triangles[:, 0], 0], rows[triangles[:, 0], 1], pieces)
    for piece in np.unique(piece_of):
        used, indices = np.unique(triangles[piece_of == piece], return_inverse=True)
        yield rows[used], indices


def districts(x: np.ndarray, y: np.ndarray, count: int) -> np.ndarray:
    """For each point, its number in a `count` by `count` grid whose rows and columns share the points evenly."""
    east, north = (np.argsort(np.argsort(axis, kind="stable")) * count // max(len(axis), 1) for axis in (x, y))
    return east * count + north


def grid_triangles(rows: int, columns: int) -> np.ndarray:
    """Two triangles a cell for vertices stored row by row; they face up when rows go east and columns north."""
    first = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    return (first + np.array([0, columns, columns + 1, 0, columns + 1, 1])).reshape(-1, 3)


def quad_triangles(count: int) -> np.ndarray:
    """Two triangles for every four vertices in turn."""
    return (4 * np.arange(count)[:, None] + np.array([0, 1, 2, 0, 2, 3])).reshape(-1, 3)


def unit(vectors: np.ndarray) -> np.ndarray:
    """The vectors scaled to length one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def texture(name: str, pixels: np.ndarray, tiled: bool = False, smooth: bool = True) -> Texture:
    """A texture from RGBA rows in 0..1, bottom first; a stack of them makes an array. Tiles get mipmaps."""
    result = Texture(name)
    height, width = pixels.shape[-3:-1]
    if pixels.ndim == 4:
        result.setup_2d_texture_array(width, height, len(pixels), Texture.T_unsigned_byte, Texture.F_rgba8)
    else:
        result.setup_2d_texture(width, height, Texture.T_unsigned_byte, Texture.F_rgba8)
    result.set_ram_image((np.clip(pixels, 0, 1) * 255 + 0.5).astype(np.uint8).take([2, 1, 0, 3], axis=-1).tobytes())
    result.minfilter = SamplerState.FT_linear_mipmap_nearest if tiled else SamplerState.FT_linear
    result.magfilter = SamplerState.FT_linear
    if not smooth:
        result.minfilter, result.magfilter = SamplerState.FT_nearest_mipmap_nearest, SamplerState.FT_nearest
    result.wrap_u = result.wrap_v = SamplerState.WM_repeat if tiled else SamplerState.WM_clamp
    return result
