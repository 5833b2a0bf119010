"""Where panels go in a window. Nothing is drawn here, so several sizes can be tried."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations

from asharena.game.ui.hud.pen import Rect
from asharena.game.ui.hud.widgets import Anchor, Panel, Placed, Size, Widget

MARGIN = 14
SPACING = 9


class Arrangement:
    """Panels stacked at their anchors, above a bar along the bottom. `floor` is as low as they may reach."""

    def __init__(self, panels: Sequence[Panel], bar: Widget | None, room: Size, scale: float) -> None:
        self.places: dict[Hashable, Placed] = {}
        self.floor = room[1] - MARGIN
        self._window, self._scale = Rect(0, 0, *room), scale
        if bar:
            width, height = bar.size(scale)
            self.places["bar"] = Placed(bar, Rect((room[0] - width) / 2, room[1] - SPACING - height, width, height))
            self.floor = room[1] - 2 * SPACING - height
        stacks: dict[Anchor, list[Widget]] = defaultdict(list)
        names = []
        for panel in panels:
            names.append((panel.anchor, len(stacks[panel.anchor])))
            stacks[panel.anchor].append(panel.widget)
        for anchor in sorted(stacks, key=lambda anchor: anchor == "top"):  # it gets the room that the others leave
            self._stack(anchor, stacks[anchor])
        for name, panel in zip(names, panels, strict=True):
            placed = self.places.pop(name)
            if not (panel.yields and any(placed.rect.touches(other.rect) for other in self.places.values())):
                self.places[name] = placed

    @property
    def fits(self) -> bool:
        """Whether every panel is in the window and clear of the others."""
        rects = [placed.rect for placed in self.places.values()]
        within = all(self._window.holds((x, y)) and self._window.holds((x + w, y + h)) for x, y, w, h in rects)
        return within and not any(first.touches(second) for first, second in combinations(rects, 2))

    def _stack(self, anchor: Anchor, widgets: list[Widget]) -> None:
        across = 0.0 if "left" in anchor else 1.0 if "right" in anchor else 0.5
        down = 0.0 if "top" in anchor else 1.0 if "bottom" in anchor else 0.5
        if anchor == "top":
            corners = [self.places.get((corner, 0)) for corner in ("top-left", "top-right")]
            taken = max((corner.rect.width + SPACING for corner in corners if corner), default=0)
            widgets = [widget.narrowed(self._window.width - 2 * (MARGIN + taken)) for widget in widgets]
        sizes = [widget.size(self._scale) for widget in widgets]
        y = MARGIN + (self.floor - MARGIN - sum(height + SPACING for _, height in sizes) + SPACING) * down
        for index, (widget, (width, height)) in enumerate(zip(widgets, sizes, strict=True)):
            x = MARGIN + (self._window.width - 2 * MARGIN - width) * across
            self.places[anchor, index] = Placed(widget, Rect(x, y, width, height))
            y += height + SPACING
