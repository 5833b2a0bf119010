"""Keeps the drawn panels in step with their descriptions, and finds what is under the pointer."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from panda3d.core import NodePath, TransparencyAttrib

from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud.arrangement import MARGIN, Arrangement
from asharena.game.ui.hud.pen import Pen, Rect
from asharena.game.ui.hud.theme import AMBER
from asharena.game.ui.hud.widgets import Box, Gap, Panel, Placed, Widget

LEAST_WIDTH, LEAST_HEIGHT = 1200, 720
BAR_MARGIN = 60
ZOOM_STEP = 0.05
LABELS, SPLASH, PANELS, GLOW, TOOLTIP = range(5)  # from the back

Bar = Callable[[float, float], Widget | None]
"""Makes the key bar for a width in points, at a scale."""


class Leaf:
    """One widget, drawn. Moving it is cheap."""

    def __init__(self, parent: NodePath, widget: Widget, scale: float, colour_blind: bool = False) -> None:
        self.widget = widget
        self.scale, self.colour_blind = scale, colour_blind
        self.node = parent.attach_new_node("leaf")
        self.rect = Rect(0, 0, *widget.size(scale))
        pen = Pen(self.node, scale, colour_blind)
        self.parts = list(widget.draw(pen, self.rect))
        pen.finish()
        self._gauges = [part for part in self.parts if part.node is not None]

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
            assert part.node is not None
            part.widget.fill(part.node)

    def opaque(self) -> Iterator[Rect]:
        """The insides of its outermost boxes, through which nothing shows."""
        outer = Rect(0, 0, 0, 0)
        for part in self.parts:
            box = part.widget
            if (
                isinstance(box, Box)
                and box.skin in ("sheet", "card")
                and box.opacity == 1
                and not outer.touches(part.rect)
            ):
                outer = part.rect
                yield outer._replace(x=outer.x + self.rect.x, y=outer.y + self.rect.y).inset(3, 3)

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
        leaf, style = self.leaves.get(name), (self._canvas.scale, self._canvas.colour_blind)
        if leaf and (leaf.scale, leaf.colour_blind) == style and leaf.widget == widget:
            leaf.adopt(widget)
            return leaf
        self.drop(name)
        leaf = self.leaves[name] = Leaf(self.node, widget, *style)
        return leaf

    def drop(self, name: Hashable) -> None:
        if leaf := self.leaves.pop(name, None):
            leaf.node.remove_node()

    def leaf_at(self, point: tuple[float, float]) -> Leaf | None:
        return next(
            (leaf for leaf in self.leaves.values() if leaf.rect.holds(point) and not leaf.node.is_hidden()), None
        )


class Canvas:
    """The flat picture over the scene. It measures in points, `scale` pixels each.

    A larger text size enlarges everything, but only as far as the panels still fit the window.
    """

    def __init__(self, parent: NodePath, size: tuple[int, int]) -> None:
        self.root = parent.attach_new_node("canvas")
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.set_bin("unsorted", 0)
        self.root.set_pos(-1, 0, 1)
        self.colour_blind = False
        self.opaque: tuple[Rect, ...] = ()  # where panels hide the scene, in shares of the window
        self.panels = Layer(self, PANELS)
        self._glow = self.root.attach_new_node("glow", GLOW)
        self._glowing: tuple[Rect | None, float] = (None, 0)
        self._text_size = 1.0
        self.resize(size)

    def resize(self, size: tuple[int, int]) -> None:
        self.size = size
        self.root.set_scale(2 / size[0], 1, 2 / size[1])
        self.reset()

    def suit(self, text_size: float, colour_blind: bool) -> bool:
        """Follow the player's settings. Returns whether they have changed, so that all must be shown again."""
        changed = (text_size, colour_blind) != (self._text_size, self.colour_blind)
        if changed:
            self._text_size, self.colour_blind = text_size, colour_blind
            self.reset()
        return changed

    def reset(self) -> None:
        """Try the full text size again. Until then it only shrinks, so that it does not flicker as panels change."""
        self._set_zoom(self._text_size)

    def show(self, panels: Sequence[Panel], bar: Bar) -> None:
        """Show these panels and no others, above a bar along the bottom."""
        while True:
            plan = Arrangement(panels, bar(self.width - BAR_MARGIN, self.scale), (self.width, self.height), self.scale)
            if self._zoom <= 1 or plan.fits:
                break
            self._set_zoom(max(round(self._zoom - ZOOM_STEP, 2), 1))
        self.floor = plan.floor
        for name in self.panels.leaves.keys() - plan.places.keys():
            self.panels.drop(name)
        for order, (name, placed) in enumerate(plan.places.items()):
            leaf = self.panels.put(name, placed.widget)
            leaf.node.reparent_to(self.panels.node, order)
            leaf.move(placed.rect.x, placed.rect.y)
        self.opaque = tuple(self._share(rect) for leaf in self.panels.leaves.values() for rect in leaf.opaque())

    def _share(self, rect: Rect) -> Rect:
        return Rect(rect.x / self.width, rect.y / self.height, rect.width / self.width, rect.height / self.height)

    def _set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        self.scale = min(self.size[0] / LEAST_WIDTH, self.size[1] / LEAST_HEIGHT) * zoom
        self.width, self.height = self.size[0] / self.scale, self.size[1] / self.scale
        self.floor = self.height - MARGIN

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
        if (rect, self.scale) != self._glowing:
            self._glowing = rect, self.scale
            self._glow.get_children().detach()
            if rect:
                Leaf(
                    self._glow, Box(Gap(), "frame", AMBER, (0, 0), (rect.width + 2, rect.height + 2)), self.scale
                ).move(rect.x - 1, rect.y - 1)

    def _leaf_at(self, pixel: Pixel) -> Leaf | None:
        return self.panels.leaf_at((pixel[0] / self.scale, pixel[1] / self.scale))

    def destroy(self) -> None:
        self.root.remove_node()
