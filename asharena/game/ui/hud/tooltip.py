"""A few words beside whatever the pointer rests on."""

from asharena.game.ui.controls.inputs import Pixel
from asharena.game.ui.hud import glossary
from asharena.game.ui.hud.arrangement import MARGIN, SPACING
from asharena.game.ui.hud.canvas import TOOLTIP, Canvas, Layer
from asharena.game.ui.hud.pen import Rect
from asharena.game.ui.hud.theme import CREAM, INK, mix
from asharena.game.ui.hud.widgets import Box, Icon, Text, Widget

PATIENCE = 0.45  # seconds for which the pointer must rest
LOOK_AGAIN = 0.2  # and between two looks at what is under it
WIDTH = 290


def tip_of(widget: Widget, scale: float) -> str:
    if isinstance(widget, Text):
        return widget.text[:600] if widget.is_cut(scale) else glossary.WORDS.get(widget.text, "")
    if isinstance(widget, Icon) and isinstance(widget.picture, str):
        return glossary.SIGNS.get(widget.picture, "")
    return widget.tip if isinstance(widget, Box) else ""


class Tooltip:
    """Explains a box by its `tip`, a label or sign from the glossary, and gives a text that was cut short in full."""

    def __init__(self, canvas: Canvas) -> None:
        self.layer = Layer(canvas, TOOLTIP)
        self._canvas = canvas
        self._pointer: Pixel | None = None
        self._wait = PATIENCE

    def update(self, pointer: Pixel | None, labels: Layer | None, dt: float) -> None:
        """`labels` are those in the scene, which lie under the panels."""
        if pointer != self._pointer:
            self._pointer, self._wait = pointer, 0 if self.layer.leaves else PATIENCE
        self._wait -= dt
        if self._wait <= 0:
            self._wait = LOOK_AGAIN
            if pointer and (found := self._find(pointer, labels)):
                self._show(*found)
            else:
                self.layer.drop("tip")

    def _find(self, pointer: Pixel, labels: Layer | None) -> tuple[str, Rect] | None:
        canvas = self._canvas
        point = (pointer[0] / canvas.scale, pointer[1] / canvas.scale)
        leaf = canvas.panels.leaf_at(point) or (labels.leaf_at(point) if labels else None)
        parts = (part for part in leaf.placed() if part.rect.holds(point)) if leaf else ()
        tips = ((tip_of(part.widget, canvas.scale), part.rect) for part in parts)
        return next((tip for tip in tips if tip[0]), None)

    def _show(self, words: str, about: Rect) -> None:
        text = Text(words, 15, colour=CREAM, width=WIDTH, lines=12, snug=True)
        leaf, canvas = self.layer.put("tip", Box(text, "card", mix(INK, CREAM, 0.08), (10, 6))), self._canvas
        _, _, width, height = leaf.rect
        x = min(max(about.centre[0] - width / 2, MARGIN), canvas.width - MARGIN - width)
        above = about.y - SPACING - height
        leaf.move(x, above if above > MARGIN else min(about.y + about.height + SPACING, canvas.height - height))
