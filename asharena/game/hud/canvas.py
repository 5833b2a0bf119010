"""Keeps the drawn panels in step with their descriptions, and finds what is under the pointer."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from panda3d.core import NodePath, TransparencyAttrib

from asharena.game.controls.inputs import Pixel
from asharena.game.hud.pen import Pen, Rect
from asharena.game.hud.theme import AMBER
from asharena.game.hud.widgets import Anchor, Box, Gauge, Panel, Placed, Widget

LEAST_WIDTH, LEAST_HEIGHT = 1200, 720
MARGIN = 14
SPACING = 9


class Leaf:
    """One widget, drawn. Moving it is cheap."""

    def __init__(self, parent: NodePath, widget: Widget, scale: float) -> None:
        self.widget = widget
        self.scale = scale
        self.node = parent.attach_new_node("leaf")
        self.rect = Rect(0, 0, *widget.size(scale))
        pen = Pen(self.node, scale)
        self.parts = list(widget.draw(pen, self.rect))
        pen.finish()
        self._gauges = [part for part in self.parts if isinstance(part.widget, Gauge) and part.widget.live]

    def adopt(self, widget: Widget) -> None:
        """Take the callbacks of a widget that looks the same."""
        if widget is self.widget:
            return
        self.widget = widget
        for part, twin in zip(self.parts, widget.walk(), strict=True):
            part.widget = twin

    def move(self, x: float, y: float) -> None:
        self.rect = Rect(x, y, self.rect.width, self.rect.height)
        self.node.set_pos(round(x * self.scale), 0, -round(y * self.scale))

    def fill_gauges(self) -> None:
        for part in self._gauges:
            assert isinstance(part.widget, Gauge) and part.node is not None
            part.widget.fill(part.node)

    def placed(self) -> Iterator[Placed]:
        """Its parts, measured from the window's corner."""
        for part in self.parts:
            yield Placed(part.widget, part.rect._replace(x=part.rect.x + self.rect.x, y=part.rect.y + self.rect.y))


class Layer:
    """Leaves by name, each redrawn only when its widget or the scale changes."""

    def __init__(self, canvas: "Canvas", sort: int) -> None:
        self.leaves: dict[Hashable, Leaf] = {}
        self.node = canvas.root.attach_new_node("layer", sort)
        self._canvas = canvas

    def put(self, name: Hashable, widget: Widget) -> Leaf:
        leaf = self.leaves.get(name)
        if leaf and leaf.scale == self._canvas.scale and leaf.widget == widget:
            leaf.adopt(widget)
            return leaf
        self.drop(name)
        leaf = self.leaves[name] = Leaf(self.node, widget, self._canvas.scale)
        return leaf

    def drop(self, name: Hashable) -> None:
        if leaf := self.leaves.pop(name, None):
            leaf.node.remove_node()


class Canvas:
    """The flat picture over the scene. It measures in points, `scale` pixels each."""

    def __init__(self, parent: NodePath, size: tuple[int, int]) -> None:
        self.root = parent.attach_new_node("canvas")
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.set_bin("unsorted", 0)
        self.root.set_pos(-1, 0, 1)
        self.panels = Layer(self, 1)
        self._glow = self.root.attach_new_node("glow", 2)
        self._glowing: Rect | None = None
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.scale = min(size[0] / LEAST_WIDTH, size[1] / LEAST_HEIGHT)
        self.width, self.height = size[0] / self.scale, size[1] / self.scale
        self.floor = self.height - MARGIN
        self.root.set_scale(2 / size[0], 1, 2 / size[1])

    def show(self, panels: Sequence[Panel], bar: Widget | None) -> None:
        """Show these panels and no others, above a bar along the bottom."""
        names: list[Hashable] = []
        self.floor = self.height - MARGIN
        if bar:
            names.append("bar")
            leaf = self.panels.put("bar", bar)
            leaf.move((self.width - leaf.rect.width) / 2, self.height - SPACING - leaf.rect.height)
            self.floor = leaf.rect.y - SPACING
        counts: Counter[Anchor] = Counter()
        for panel in panels:
            names.append((panel.anchor, counts[panel.anchor]))
            counts[panel.anchor] += 1
            self.panels.put(names[-1], panel.widget).node.reparent_to(self.panels.node, len(names))
        for name in set(self.panels.leaves) - set(names):
            self.panels.drop(name)
        for anchor, count in counts.items():
            self._stack(anchor, [self.panels.leaves[anchor, index] for index in range(count)])
        leaves = self.panels.leaves
        for name, panel in zip(names[bool(bar) :], panels, strict=True):
            if panel.yields and sum(leaves[name].rect.touches(other.rect) for other in leaves.values()) > 1:
                self.panels.drop(name)

    def _stack(self, anchor: Anchor, leaves: list[Leaf]) -> None:
        across = 0.0 if "left" in anchor else 1.0 if "right" in anchor else 0.5
        down = 0.0 if "top" in anchor else 1.0 if "bottom" in anchor else 0.5
        height = sum(leaf.rect.height + SPACING for leaf in leaves) - SPACING
        y = MARGIN + (self.floor - MARGIN - height) * down
        for leaf in leaves:
            leaf.move(MARGIN + (self.width - 2 * MARGIN - leaf.rect.width) * across, y)
            y += leaf.rect.height + SPACING

    def fill_gauges(self) -> None:
        for leaf in self.panels.leaves.values():
            leaf.fill_gauges()

    def covers(self, pixel: Pixel) -> bool:
        """Whether a panel hides the scene here."""
        return self._leaf_at(pixel) is not None

    def box_at(self, pixel: Pixel) -> tuple[Box, Rect] | None:
        """The innermost box here that answers the pointer."""
        point = (pixel[0] / self.scale, pixel[1] / self.scale)
        leaf, found = self._leaf_at(pixel), None
        for part in leaf.placed() if leaf else ():
            box = part.widget
            if isinstance(box, Box) and (box.key or box.press or box.hover) and part.rect.holds(point):
                found = box, part.rect
        return found

    def glow(self, rect: Rect | None) -> None:
        """Light up what a click would press."""
        if rect != self._glowing:
            self._glowing = rect
            self._glow.get_children().detach()
            if rect:
                Pen(self._glow, self.scale).box(rect.inset(-1, -1), "frame", AMBER)

    def _leaf_at(self, pixel: Pixel) -> Leaf | None:
        point = (pixel[0] / self.scale, pixel[1] / self.scale)
        return next((leaf for leaf in self.panels.leaves.values() if leaf.rect.holds(point)), None)

    def destroy(self) -> None:
        self.root.remove_node()
