"""Skinned figures, posed by blending clips: a soldier on four parts of the body, an engine or a beast on two."""

from functools import cache
from pathlib import Path
from typing import cast

import numpy as np
from panda3d.core import (
    AnimBundle,
    AnimControl,
    BoundingSphere,
    Character,
    CullFaceAttrib,
    GeomNode,
    GeomPrimitive,
    LODNode,
    ModelNode,
    NodePath,
    PartBundle,
    PartGroup,
    PartSubset,
    ShaderAttrib,
)

from asharena.game.scene import library
from asharena.game.scene.cameras import SUN
from asharena.game.scene.display import Quality
from asharena.game.scene.geometry import DrawOrder, column_of, draw_in_order, primitive, set_numbers
from asharena.game.scene.palette import Colour
from asharena.game.scene.shaders import program
from asharena.game.scene.simplify import merged

FADE = 0.14
"""Seconds that one clip takes to give way to the next."""

OUTLINE_RANGE = 480.0
"""At low quality, a figure farther away has only its darkened rim for an outline."""

COARSE_CELL = 5.0
LIFELESS = (0.36, 0.34, 0.35, 0.45)  # the grey that stands in for a side's colour, and how far all else is faded

LOOSE_FIT = PartGroup.HMF_ok_wrong_root_name | PartGroup.HMF_ok_part_extra | PartGroup.HMF_ok_anim_extra

Cue = tuple[str, float]
"""A clip, and a time in it."""


@cache
def _triangles(model: str) -> tuple[GeomPrimitive, GeomPrimitive]:
    """A built-in figure's own, and those that are left when near vertices of one paint and joint are merged."""
    geom = cast(GeomNode, library.figure(model).find("**/+GeomNode").node()).get_geom(0)
    whole = geom.get_primitive(0)
    points, paints, joints = (column_of(geom, name) for name in ("vertex", "color", "transform_blend"))
    kinds = np.c_[np.floor(points[:, :3] / COARSE_CELL + 0.5), paints, joints[:, 0]]
    return whole, primitive(merged(np.reshape(whole.get_vertex_list(), (-1, 3)), kinds))


class JointGroup:
    """The joints from `first` down to, but not including, `beyond`. It fades from each clip into the next.

    `rates` gives the frames a second of the clips that are not played at their own.
    """

    def __init__(
        self,
        bundle: PartBundle,
        clips: dict[str, AnimBundle],
        rates: dict[str, float],
        first: str | None,
        beyond: str | None,
    ) -> None:
        self._bundle, self._clips, self._rates = bundle, clips, rates
        self._joints = PartSubset()
        if first:
            self._joints.add_include_joint(first)
        if beyond:
            self._joints.add_exclude_joint(beyond)
        self._controls: dict[str, AnimControl] = {}
        self._weights: dict[str, float] = {}
        self._cue: Cue | None = None
        self._is_fading = False

    def show(self, cue: Cue, dt: float) -> None:
        """Pose a clip, and carry any fade on by `dt`."""
        name, time = cue
        if cue != self._cue:
            if name not in self._controls:
                self._controls[name] = self._bundle.bind_anim(self._clips[name], LOOSE_FIT, self._joints)
            self._is_fading |= self._cue is None or name != self._cue[0]
            self._cue = cue
            control = self._controls[name]
            control.pose(time * self._rates.get(name, control.frame_rate))
        if self._is_fading:
            self._fade_to(name, dt / FADE)

    def _fade_to(self, name: str, step: float) -> None:
        others = {other: weight - step for other, weight in self._weights.items() if other != name}
        self._weights = {other: weight for other, weight in others.items() if weight > 0}
        self._is_fading = bool(self._weights)
        self._weights[name] = 1 - sum(self._weights.values())
        for other in (*others, name):
            self._bundle.set_control_effect(self._controls[other], max(self._weights.get(other, 0), 0))


class PaintedFigure:
    """A skinned model under `root`, facing +y, in its side's colour and outlined in ink."""

    def __init__(self, model: str | Path, colour: Colour, quality: Quality) -> None:
        body = library.figure(model)
        self.root = NodePath("figure")
        self._colour = colour
        self._model, self._is_coarse = model, False
        self._paint(body, quality, from_a_pack=isinstance(model, Path))
        self._skin = None if isinstance(model, Path) else cast(GeomNode, body.find("**/+GeomNode").node())
        self._skeleton = body.find("**/+Character")
        self._character = cast(Character, self._skeleton.node())
        self._own_clips = library.animations_in(body)
        self._bundle = self._character.get_bundle(0)
        self._bundle.anim_blend_flag = self._bundle.frame_blend_flag = True
        self._bundle.blend_type = PartBundle.BT_normalized_linear

    def follower(self, joint: str, parent: NodePath) -> NodePath:
        """A new node that follows a joint."""
        path = parent.attach_new_node(joint)
        self._character.find_joint(joint).add_net_transform(path.node())
        return path

    def control(self, joint: str) -> NodePath:
        """A new node that a joint follows, in place of any clip."""
        path = NodePath(ModelNode(joint))
        path.set_mat(self._character.find_joint(joint).get_default_value())
        self._bundle.control_joint(joint, path.node())
        return path

    def _paint(self, body: NodePath, quality: Quality, from_a_pack: bool) -> None:
        """Draw the body twice: in colour, and swollen and inside out in ink.

        The shader skins it, except where Panda3D does better: it is quicker than a software renderer, and takes a
        pack's figure with any number of joints.
        """
        on_card = quality == "high" and not from_a_pack
        defines = ["SKINNED"] * on_card + ["TEXTURED"] * from_a_pack + ["THRIFTY"] * (quality == "low")
        is_large = self._model in library.BODIES
        defines += ["PROP"] * is_large  # a darkened rim would blacken its flat faces, so it keeps its outline
        shader = program("figure", *defines)
        self.root.set_attrib(ShaderAttrib.make(shader).set_flag(ShaderAttrib.F_hardware_skinning, on_card))
        self.set_ghostly(False)
        draw_in_order(self.root, DrawOrder.STANDING)
        body.reparent_to(self.root)
        outline = self.root.attach_new_node("outline")
        outline.set_shader(program("figure", "OUTLINE", *defines))
        outline.set_attrib(CullFaceAttrib.make_reverse())
        outline.hide(SUN)
        draw_in_order(outline, DrawOrder.OUTLINES)
        if quality == "low" and not is_large:
            near = LODNode("near")
            near.add_switch(OUTLINE_RANGE, 0)
            outline = outline.attach_new_node(near)
        body.instance_to(outline)
        self.root.node().set_bounds(BoundingSphere((0, 0, 40), 150 if is_large else 100))
        self.root.node().set_final(True)

    def set_ghostly(self, ghostly: bool, lifeless: bool = False) -> None:
        """Pale, grey, or in full colour."""
        set_numbers(self.root, "side", *(LIFELESS if lifeless else (*self._colour[:3], float(ghostly))))

    def set_coarse(self, coarse: bool) -> None:
        """Use fewer triangles between the same vertices. A pack's figure stays as it is."""
        if self._skin and coarse != self._is_coarse:
            self._is_coarse = coarse
            self._skin.modify_geom(0).set_primitive(0, _triangles(str(self._model))[coarse])

    def settle(self) -> None:
        """Bring the nodes that follow joints up to date, which otherwise waits until the figure is drawn."""
        self._character.force_update()


class SkinnedFigure(PaintedFigure):
    """A soldier's figure. `joints` holds nodes that follow its hands, chest and head."""

    def __init__(self, model: str | Path, colour: Colour, quality: Quality) -> None:
        super().__init__(model, colour, quality)
        own = {name: clip for name, clip in self._own_clips.items() if name in library.CLIPS}
        # A pack's own clip is stretched to the timing of the one that it replaces.
        rates = {name: clip.num_frames / library.CLIPS[name].duration for name, clip in own.items()}
        parts = [(None, "waist"), ("spine", "chest"), ("chest", "left_arm"), ("left_arm", None)]
        self._layers = [JointGroup(self._bundle, library.animations() | own, rates, *part) for part in parts]
        self.joints = {
            name: self.follower(name, self._skeleton) for name in ("right_hand", "left_hand", "chest", "head")
        }
        self.waist = self.control("waist")

    def pose(self, legs: Cue, back: Cue, arms: Cue, left_arm: Cue, dt: float) -> None:
        """Give each part of the body its cue. `arms` is the chest, the head and the right arm."""
        for layer, cue in zip(self._layers, (legs, back, arms, left_arm), strict=True):
            layer.show(cue, dt)


class BodyFigure(PaintedFigure):
    """An engine's or a beast's figure, which has clips of its own."""

    def __init__(self, model: str, colour: Colour, quality: Quality) -> None:
        super().__init__(model, colour, quality)
        upper = library.BODIES[model].upper
        self._layers = [JointGroup(self._bundle, self._own_clips, {}, *part) for part in ((None, upper), (upper, None))]

    def pose(self, lower: Cue, upper: Cue, dt: float) -> None:
        """Give each part its cue. The crew are drawn apart from it, so its joints cannot wait until it is drawn."""
        for layer, cue in zip(self._layers, (lower, upper), strict=True):
            layer.show(cue, dt)
        self.settle()
