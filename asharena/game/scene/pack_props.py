"""Props that a pack has modelled itself, drawn in place of their solids for as long as they are whole."""

from pathlib import Path

import numpy as np
from panda3d.core import CullFaceAttrib, NodePath

from asharena.game.scene import library
from asharena.game.scene.cameras import SUN
from asharena.game.scene.geometry import DrawOrder, draw_in_order
from asharena.game.scene.shaders import program
from sim.space.layout import Layout


class PackProps:
    """The models under `root`. A prop whose file cannot be used keeps its solids, and `problems` says why."""

    def __init__(self, layout: Layout) -> None:
        self.root = NodePath("pack_props")
        self.root.set_shader(program("figure", "PROP", "TEXTURED"))
        draw_in_order(self.root, DrawOrder.STANDING)
        faults = {name: library.fault(name) for name in {each.prop.model for each in layout.props} if name}
        self.problems = [fault for fault in faults.values() if fault]
        self._layout = layout
        self._modelled = [each for each in layout.props if each.prop.model and not faults[each.prop.model]]

    @property
    def has_models(self) -> bool:
        return bool(self._modelled)

    def show_all_but(self, removed: frozenset[int]) -> frozenset[int]:
        """Draw the props that have lost none of these solids. Returns the solids that they stand in for."""
        groups = self._layout.solids["group"]
        damaged = set(groups[list(removed)].tolist())
        whole = [each for each in self._modelled if each.group not in damaged]
        self.root.node().remove_all_children()
        if whole:
            models = self.root.attach_new_node("models")
            for prop, x, y, angle, scale, _, base in whole:
                place = models.attach_new_node("prop")
                z = self._layout.height_at(x, y) if base is None else base
                place.set_pos_hpr_scale((x, y, z), (-angle, 0, 0), (scale,) * 3)
                library.copy_of(Path(prop.model), place)
            models.clear_model_nodes()
            models.flatten_strong()
            outline = self.root.attach_new_node("outline")
            outline.set_shader(program("figure", "PROP", "OUTLINE"))
            outline.set_attrib(CullFaceAttrib.make_reverse())
            outline.hide(SUN)
            models.instance_to(outline)
        return frozenset(np.flatnonzero(np.isin(groups, [each.group for each in whole])).tolist())
