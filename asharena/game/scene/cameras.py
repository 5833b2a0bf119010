"""The cameras that the player does not steer: the sun's, the one for small pictures, and the finishing pass."""

from collections.abc import Mapping
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from direct.showbase.ShowBase import ShowBase
from panda3d.core import (
    BitMask32,
    Camera,
    ColorWriteAttrib,
    CullFaceAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    LMatrix4,
    NodePath,
    OrthographicLens,
    Point3,
    RenderState,
    SamplerState,
    ShaderAttrib,
    Texture,
    Vec3,
    WindowProperties,
)

from asharena.game.scene.geometry import mesh, never_cull, quad_triangles
from asharena.game.scene.paper import depth_texture
from asharena.game.scene.shaders import program
from sim.space.layout import Layout

SUN = BitMask32.bit(20)
SNAPSHOT = BitMask32.bit(21)
"""Camera masks: a node hidden from `SUN` casts no shadow, and one hidden from `SNAPSHOT` is in no small picture."""

SHADOW_MARGIN = 380.0


def offscreen(base: ShowBase, name: str, size: tuple[int, int], sort: int, samples: int | None) -> GraphicsOutput:
    """A buffer with depth, and with colour unless `samples` is None. Those of lower `sort` are drawn first."""
    properties = FrameBufferProperties()
    properties.depth_bits = 24
    if samples is not None:
        properties.set_rgba_bits(8, 8, 8, 8)
        properties.multisamples = samples
    window = WindowProperties()
    window.set_size(*size)
    flags = GraphicsPipe.BF_refuse_window
    return base.graphicsEngine.make_output(
        base.pipe, name, sort, properties, window, flags, base.win.get_gsg(), base.win
    )


@cache
def _shadow_buffer(base: ShowBase, live: bool) -> tuple[GraphicsOutput, Texture]:
    """Kept from one map to the next: the memory of so large a buffer is seldom used again once it is freed."""
    shadows, side = depth_texture(smooth=live), 4096 if live else 2048
    buffer = offscreen(base, "shadows", (side, side), -3000, None)
    buffer.add_render_texture(shadows, GraphicsOutput.RTM_bind_or_copy, GraphicsOutput.RTP_depth)
    buffer.set_clear_depth_active(True)
    return buffer, shadows


class Sun:
    """Draws a map's shadows into a texture: every frame if it is `live`, otherwise only when asked."""

    def __init__(self, base: ShowBase, root: NodePath, layout: Layout, direction: Vec3, live: bool) -> None:
        self._live = live
        self._buffer, shadows = _shadow_buffer(base, live)
        camera = root.attach_new_node(Camera("sun"))
        camera.look_at(Point3(-direction))
        lens = self._lens_over(layout, camera, root)
        camera.node().set_lens(lens)
        camera.node().camera_mask = SUN
        # Back faces cast, so that a lit face never shades itself.
        caster = ShaderAttrib.make(program("figure", "CASTER", "SKINNED"), 100)
        camera.node().initial_state = RenderState.make(caster, ColorWriteAttrib.make(0), CullFaceAttrib.make_reverse())
        self._region = self._buffer.make_display_region()
        self._region.camera = camera
        to_texture = LMatrix4.scale_mat(0.5) * LMatrix4.translate_mat(0.5, 0.5, 0.5)
        root.set_shader_inputs(shadows=shadows, to_sun=root.get_mat(camera) * lens.get_projection_mat() * to_texture)
        self.redraw()

    @staticmethod
    def _lens_over(layout: Layout, camera: NodePath, root: NodePath) -> OrthographicLens:
        """A lens that takes in the map, with the camera moved to its middle."""
        spans = [(-SHADOW_MARGIN, side + SHADOW_MARGIN) for side in layout.size]
        top = max(layout.heights.max() + 450, layout.solids["top"].max(initial=0))
        corners = product(*spans, (layout.heights.min() - 10, top))
        seen = np.array([camera.get_relative_point(root, Point3(*corner)) for corner in corners])
        camera.set_pos(camera, *(seen.min(axis=0) + seen.max(axis=0)) / 2)
        width, depth, height = np.ptp(seen, axis=0)
        lens = OrthographicLens()
        lens.set_film_size(width, height)
        lens.set_near_far(-depth / 2, depth / 2)
        return lens

    def redraw(self) -> None:
        """Have the shadows drawn before the next frame."""
        self._buffer.active = True
        self._buffer.one_shot = not self._live

    def destroy(self) -> None:
        self._buffer.remove_display_region(self._region)
        self._buffer.one_shot = self._buffer.active = False


class Finish:
    """Draws the main camera into a buffer of `size`, and that on the window through the finishing shader."""

    def __init__(self, base: ShowBase, inputs: Mapping[str, Any], size: tuple[int, int], thrifty: bool) -> None:
        self.size, self.root, self._base = size, NodePath("finish"), base
        picture = self._picture = Texture("picture")
        picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
        picture.minfilter = picture.magfilter = SamplerState.FT_linear
        self._buffer = offscreen(base, "scene", size, -1000, 0 if thrifty else 4)
        if self._buffer is None:
            raise RuntimeError("this graphics driver has no offscreen buffers of this size; choose low quality")
        self._buffer.add_render_texture(picture, GraphicsOutput.RTM_bind_or_copy)
        self._buffer.set_clear_color_active(True)
        self._buffer.set_clear_depth_active(True)
        self._region = base.camNode.display_regions[0]
        self._region.camera = self.root.attach_new_node(Camera("finish"))
        self._buffer.make_display_region().camera = base.cam
        page = never_cull(mesh("page", quad_triangles(1), np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])))
        page.set_shader(program("finish", *["THRIFTY"] * thrifty))
        page.reparent_to(self.root)
        self.root.set_shader_inputs(picture=picture, **inputs)

    def destroy(self) -> None:
        self._buffer.remove_all_display_regions()
        self._base.graphicsEngine.remove_window(self._buffer)
        self._picture.release_all()
        self._region.camera = self._base.cam


def snapshot(base: ShowBase, root: NodePath, eye: Point3, target: Point3, fov: float, size: tuple[int, int]) -> Texture:
    """What is under `root`, drawn at once into a texture. `fov` is the horizontal angle; empty pixels are clear."""
    engine = base.graphicsEngine
    paused = [output for output in engine.windows if output.active and output.name != "shadows"]
    picture = Texture("snapshot")
    picture.minfilter = picture.magfilter = SamplerState.FT_linear
    picture.wrap_u = picture.wrap_v = SamplerState.WM_clamp
    buffer = offscreen(base, "snapshot", size, -2000, 4)
    buffer.add_render_texture(picture, GraphicsOutput.RTM_copy_ram)
    buffer.set_clear_color((0.22, 0.16, 0.14, 0))
    buffer.set_clear_color_active(True)
    buffer.set_clear_depth_active(True)
    camera = root.attach_new_node(Camera("snapshot"))
    camera.node().camera_mask = SNAPSHOT
    lens = camera.node().get_lens()
    lens.set_aspect_ratio(size[0] / size[1])
    lens.set_fov(fov)
    lens.set_near_far(6, 30_000)
    camera.set_pos(eye)
    camera.look_at(target)
    buffer.make_display_region().camera = camera
    for output in paused:
        output.active = False
    engine.render_frame()
    for output in paused:
        output.active = True
    engine.remove_window(buffer)
    camera.remove_node()
    return picture
