"""Widgets are plain values that describe what to show. The canvas redraws a panel only when its value changes.

Sizes are in points; panels must fit a window of 1200 by 720 of them.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from panda3d.core import NodePath, Texture

from asharena.game.ui.hud import art, lettering
from asharena.game.ui.hud.pen import Pen, Rect
from asharena.game.ui.hud.theme import CREAM, GREYED, INK, PAPER, SHADE, WHITE, Colour

Size = tuple[float, float]
START, MIDDLE, END = 0.0, 0.5, 1.0
Anchor = Literal["top-left", "top", "top-right", "left", "centre", "right", "bottom-left", "bottom", "bottom-right"]


@dataclass
class Placed:
    """Where a widget was drawn, and for a live one the node that it must `fill` each frame."""

    widget: "Widget"
    rect: Rect
    node: NodePath | None = None


class Widget:
    """`size` is the least room that it needs; `draw` may be given more, and reports itself and all within it."""

    def size(self, scale: float) -> Size:
        raise NotImplementedError

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)

    def walk(self) -> Iterator["Widget"]:
        """Itself and all within it, in the order in which `draw` reports them."""
        yield self

    def narrowed(self, room: float) -> "Widget":
        """Itself in no more than this width, if it can wrap."""
        return self

    def fill(self, node: NodePath) -> None:
        """Bring the part of a live widget that moves up to date."""


@dataclass(frozen=True)
class Gap(Widget):
    """Empty room. In a row, a gap that `grows` takes whatever is spare."""

    width: float = 0
    height: float = 0
    grows: bool = False

    def size(self, scale: float) -> Size:
        return self.width, self.height


SPRING = Gap(grows=True)


@dataclass(frozen=True)
class Text(Widget):
    """Any text, shown as it is. Given a `width` it wraps into at most `lines`; with `snug` it may take less."""

    text: str
    points: float = 16
    face: lettering.Face = "plain"
    colour: Colour = INK
    width: float | None = None
    lines: int = 1
    align: float = START
    snug: bool = False

    def _set(self, scale: float) -> tuple[int, tuple[tuple[str, float], ...]]:
        pixels = max(round(self.points * scale), 4)
        room = math.inf if self.width is None else self.width * scale
        set_lines = lettering.set_evenly if self.align == MIDDLE else lettering.set_lines
        return pixels, set_lines(self.text, self.face, pixels, room, self.lines)

    def is_cut(self, scale: float) -> bool:
        return self._set(scale)[1][-1][0].endswith("…") and not self.text.endswith("…")

    def narrowed(self, room: float) -> Widget:
        return replace(self, width=room, lines=2 * self.lines) if self.width and self.width > room > 100 else self

    def size(self, scale: float) -> Size:
        _, lines = self._set(scale)
        widest = max(width for _, width in lines) / scale
        return widest if self.snug or self.width is None else self.width, len(lines) * self.points * lettering.LEADING

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)
        pixels, lines = self._set(pen.scale)
        for index, (line, width) in enumerate(lines):
            x = rect.x + (rect.width - width / pen.scale) * self.align
            pen.line(line, self.face, pixels, self.colour, x, rect.y + index * self.points * lettering.LEADING)


@dataclass(frozen=True)
class Icon(Widget):
    """An emblem, or any texture. An emblem that lies on the scene needs a `halo`."""

    picture: art.Emblem | Texture
    width: float = 18
    tint: Colour = WHITE
    opacity: float = 1.0
    height: float | None = None
    halo: bool = False

    def size(self, scale: float) -> Size:
        return self.width, self.height or self.width

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)
        width, height = self.size(pen.scale)
        rect = rect.inset((rect.width - width) / 2, (rect.height - height) / 2)
        if not isinstance(self.picture, str):
            pen.picture(rect, self.picture, self.tint, self.opacity)
        elif self.halo:
            wider = rect.inset(-art.HALO * width, -art.HALO * height)
            pen.picture(wider, art.haloed(self.picture, self.tint), WHITE, self.opacity)
        else:
            pen.picture(rect, art.emblem(self.picture), self.tint, self.opacity)


@dataclass(frozen=True)
class Gauge(Widget):
    """A bar filled to `share`, or each frame to what `live` returns. `notches` mark shares along it."""

    width: float
    colour: Colour
    share: float = 1.0
    height: float = 8
    notches: tuple[float, ...] = ()
    live: Callable[[], float] | None = field(default=None, compare=False)

    def size(self, scale: float) -> Size:
        return self.width, self.height

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        pen.box(pen.snapped(rect), "wash", INK)
        inside = pen.snapped(rect).inset(pen.hairline, pen.hairline)
        pen.box(inside, "wash", SHADE)
        fill = pen.loose_box(inside, "wash", self.colour) if self.live else None
        if fill:
            self.fill(fill)
        elif self.share > 0:
            pen.box(inside._replace(width=inside.width * min(self.share, 1)), "wash", self.colour)
        for notch in self.notches:
            pen.box(Rect(inside.x + inside.width * notch - 1, rect.y - 2, 2, rect.height + 4), "wash", INK)
        yield Placed(self, rect, fill)

    def fill(self, node: NodePath) -> None:
        node.set_sx(min(max(self.live() if self.live else self.share, 1e-4), 1.0))


class _Line(Widget):
    """Children along one axis. Those given as None are left out."""

    def __init__(self, *children: Widget | None, gap: float = 6, align: float | None = None) -> None:
        self.children = tuple(child for child in children if child is not None)
        self.gap = gap
        self.align = align
        self._measured: tuple[float, list[Size]] = (0.0, [])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._value() == other._value()

    def _value(self) -> tuple[object, ...]:
        return self.children, self.gap, self.align

    def _sizes(self, scale: float) -> list[Size]:
        if self._measured[0] != scale:
            self._measured = scale, [child.size(scale) for child in self.children]
        return self._measured[1]

    def _extent(self, scale: float, axis: int) -> Size:
        """Length along the axis and breadth across it."""
        sizes = self._sizes(scale)
        length = sum(size[axis] for size in sizes) + self.gap * max(len(sizes) - 1, 0)
        return length, max((size[1 - axis] for size in sizes), default=0)

    def walk(self) -> Iterator[Widget]:
        for child in self.children:
            yield from child.walk()


class Row(_Line):
    """Side by side, level at their middles unless `align` says otherwise."""

    def size(self, scale: float) -> Size:
        return self._extent(scale, 0)

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        spare = (rect.width - self.size(pen.scale)[0]) / max(self.children.count(SPRING), 1)
        x, align = rect.x, MIDDLE if self.align is None else self.align
        for child, (width, height) in zip(self.children, self._sizes(pen.scale), strict=True):
            yield from child.draw(pen, Rect(x, rect.y + (rect.height - height) * align, width, height))
            x += width + self.gap + (spare if child == SPRING else 0)


class Column(_Line):
    """One below another, each as wide as the widest unless `align` is given."""

    def size(self, scale: float) -> Size:
        height, width = self._extent(scale, 1)
        return width, height

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        y = rect.y
        for child, (width, height) in zip(self.children, self._sizes(pen.scale), strict=True):
            width = rect.width if self.align is None else width
            yield from child.draw(pen, Rect(rect.x + (rect.width - width) * (self.align or 0), y, width, height))
            y += height + self.gap


@dataclass(frozen=True)
class Box(Widget):
    """A background around a widget. A click on it calls `press`, or holds down `key`; `tip` is its tooltip."""

    child: Widget
    skin: art.Skin | None = "card"
    tint: Colour = CREAM
    pad: Size = (8, 4)
    least: Size = (0, 0)
    opacity: float = 1.0
    key: str | None = None
    press: Callable[[], object] | None = field(default=None, compare=False)
    hover: Callable[[], object] | None = field(default=None, compare=False)
    tip: str = field(default="", compare=False)

    def narrowed(self, room: float) -> Widget:
        return replace(self, child=self.child.narrowed(room - 2 * self.pad[0]))

    def size(self, scale: float) -> Size:
        width, height = self.child.size(scale)
        return max(width + 2 * self.pad[0], self.least[0]), max(height + 2 * self.pad[1], self.least[1])

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)
        if self.skin:
            pen.box(rect, self.skin, self.tint, self.opacity)
        yield from self.child.draw(pen, rect.inset(self.pad[0], (rect.height - self.child.size(pen.scale)[1]) / 2))

    def walk(self) -> Iterator[Widget]:
        yield self
        yield from self.child.walk()


@dataclass(frozen=True)
class Rule(Widget):
    """A thin line across a column."""

    def size(self, scale: float) -> Size:
        return 0, 5

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)
        pen.stroke(Rect(rect.x, rect.y + 2, rect.width, pen.hairline), GREYED)


@dataclass(frozen=True)
class Panel:
    """A widget at an edge or the middle of the window. Panels at one anchor stack, and later ones lie on top.

    One that `yields` is left out when it would touch another.
    """

    anchor: Anchor
    widget: Widget
    yields: bool = False


def sheet(*children: Widget | None, gap: float = 5, pad: Size = (15, 12)) -> Box:
    """A column on a sheet of parchment."""
    return Box(Column(*children, gap=gap), "sheet", PAPER, pad)


def ornament(colour: Colour = GREYED, width: float = 208) -> Widget:
    """A flourish to set under a title."""
    return Icon(art.flourish(), width, colour, height=width / 16)
