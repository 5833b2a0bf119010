"""The labels that follow soldiers: health, the alertness of each watcher, and numbers that rise and fade."""

import itertools
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from asharena.game.battle.display.appearance import Appearance, UnitLook
from asharena.game.battle.display.playback import Playback
from asharena.game.battle.display.shown_state import Alert, ShownUnit
from asharena.game.battle.display.stature import top_of
from asharena.game.ui.camera.rig import Rig, bearing, turn_between
from asharena.game.ui.hud.canvas import LABELS, Canvas, Layer, Leaf
from asharena.game.ui.hud.pen import Rect
from asharena.game.ui.hud.theme import (
    AMBER,
    BLOOD,
    CREAM,
    FLAME,
    GOLD,
    INK,
    SHADE,
    SKY,
    WHITE,
    Colour,
    health_colour,
    mix,
)
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Gauge, Icon, Row, Text, Widget

Elsewhere = Literal["above", "below"]

STOREY_SIGNS: dict[Elsewhere, str] = {"above": "▲", "below": "▼"}
ALERT_WORDS: dict[Alert, str] = {
    "unaware": "not watching",
    "reloading": "nothing loaded",
    "spotted": "spotted",
    "aiming": "aiming",
    "firing": "about to fire",
}
ALERT_COLOURS: dict[Alert, Colour] = {
    "unaware": SHADE,
    "reloading": SKY,
    "spotted": GOLD,
    "aiming": AMBER,
    "firing": FLAME,
}
FLOAT_SECONDS = 1.7
MOST_SPREAD = 16
BEAT = ("beat",)  # cannot be mistaken for a unit's id
FLOAT_RISE = 40


@dataclass
class FloatingText:
    unit: str
    name: int
    age: float = 0.0


def alert_icon(alert: Alert, size: float, halo: bool = False) -> Icon:
    return Icon(alert, size, ALERT_COLOURS[alert], halo=halo)


def _lift_clear(leaf: Leaf, placed: list[Rect]) -> None:
    """Lift a label off those that are `placed`, and add it to them."""
    if leaf.node.is_hidden():
        return
    for other in sorted(placed, key=lambda rect: -rect.y):
        if leaf.rect.touches(other):
            leaf.move(leaf.rect.x, other.y - leaf.rect.height - 1)
    placed.append(leaf.rect)


def _slide_out(leaf: Leaf, panels: list[Rect], window_width: float) -> None:
    """Move a label that is partly under a panel to the nearest free place. One that is wholly under it stays."""
    x, y, width, height = rect = leaf.rect
    over = [panel for panel in panels if rect.touches(panel)]
    if any(panel.holds((x, y)) and panel.holds((x + width, y + height)) for panel in over):
        return
    across = [x, *(to for panel in panels for to in (panel.x - width - 1, panel.x + panel.width + 1))]
    down = [y, *(to for panel in panels for to in (panel.y - height - 1, panel.y + panel.height + 1))]
    for to_x, to_y in sorted(itertools.product(across, down), key=lambda place: math.dist(place, (x, y))):
        if (
            to_y >= 0
            and 0 <= to_x <= window_width - width
            and not any(map(Rect(to_x, to_y, width, height).touches, panels))
        ):
            leaf.move(to_x, to_y)
            return


class Tags:
    """`named` units carry their name, and `numbers` gives the digit that selects a unit.

    `beat` gives the progress toward the next exposure test, which is shown over the mover while anyone sees it.
    While `still`, numbers fade where they appear. With more than two sides, or for a colour-blind player,
    every soldier carries its side's shape.
    """

    def __init__(self, canvas: Canvas, rig: Rig, playback: Playback) -> None:
        self.named: Collection[str] = ()
        self.out_of_shot: Collection[str] = ()  # taken out of the picture, and so not labelled
        self.elsewhere: Mapping[str, Elsewhere] = {}  # on another storey than the one shown
        self.numbers: dict[str, int] = {}
        self.still = False
        self.beat: Callable[[], float] | None = None
        self.followers: list[Callable[[], None]] = []  # other labels, placed once the camera has moved
        self.layer = Layer(canvas, LABELS)
        self._canvas = canvas
        self._rig = rig
        self._playback = playback
        self._drawn: dict[str, tuple[object, ...]] = {}
        self._floating: list[FloatingText] = []
        self._looks: Mapping[str, UnitLook] = {}
        self._names = itertools.count()

    def float_text(self, unit: str, text: str, colour: Colour) -> None:
        self._floating.append(FloatingText(unit, next(self._names)))
        points = 24 if any(letter.isdigit() for letter in text) else 17
        letters, ground = (WHITE, BLOOD) if colour == FLAME else (INK, mix(colour, WHITE, 0.3))
        words = Box(Text(text, points, "bold", letters, 260, snug=True), "card", ground, (7, 0))
        self.layer.put(self._floating[-1].name, words).node.reparent_to(self.layer.node, 1)

    def update(self, appearance: Appearance, lead: float, dt: float, size: float, overhead: bool) -> None:
        """`size` is how much larger than life the soldiers are drawn."""
        shown, marked = self._playback.shown, self._canvas.colour_blind or appearance.has_many_sides
        self._looks = appearance.looks
        fighters = exchange["fighters"] if (exchange := shown.exchange_start) else ()
        for unit, figure in shown.units.items():
            fights = not overhead and unit in fighters
            wanted = overhead or unit in self.named or (figure.alert is not None and not fights) or marked
            wanted = wanted or unit in self.elsewhere
            wanted = wanted and figure.presence in ("field", "remembered") and not self._is_being_moved(unit, overhead)
            wanted = (wanted or figure.fate == "downed") and unit not in self.out_of_shot
            if not wanted:
                self._drawn.pop(unit, None)
                self.layer.drop(unit)
                continue
            state = (figure.presence, figure.health, figure.alert, unit in self.named, overhead, self._canvas.scale)
            if self._drawn.get(unit) != (state, self.elsewhere.get(unit)):
                self._drawn[unit] = state, self.elsewhere.get(unit)
                self.layer.put(unit, self._tag(figure, appearance, overhead, marked))
            keep = not overhead and figure.alert not in (None, "unaware")
            self._pin(self.layer.leaves[unit], figure, lead, size, 0, keep)
        self._show_beat(lead, size, overhead)
        for place in self.followers:
            place()
        if not overhead:
            self._spread()
            panels = [panel.rect for panel in self._canvas.panels.leaves.values()]
            for unit in self._drawn:
                _slide_out(self.layer.leaves[unit], panels, self._canvas.width)
        placed: list[Rect] = []
        for text in self._floating[::-1]:  # the newest stays nearest to its soldier
            text.age += dt
            leaf, share = self.layer.leaves[text.name], text.age / FLOAT_SECONDS
            risen = FLOAT_RISE * (0.5 if self.still else math.sqrt(share))
            self._pin(leaf, shown.units[text.unit], lead, size * 0.75, risen, False)
            leaf.move(leaf.rect.x + leaf.rect.width / 2 + 18, leaf.rect.y + 16)  # clear of the soldier's own label
            _lift_clear(leaf, placed)
            leaf.node.set_alpha_scale(min(4 * (1 - share), 1))
            if share >= 1:
                self._floating.remove(text)
                self.layer.drop(text.name)

    def clear(self) -> None:
        for name in list(self.layer.leaves):
            self.layer.drop(name)
        self._drawn.clear()
        self._floating.clear()

    def _is_being_moved(self, unit: str, overhead: bool) -> bool:
        """Then the place over its head is for the beat."""
        return bool(self.beat) and unit == self._playback.shown.mover and not overhead and unit not in self.named

    def _show_beat(self, lead: float, size: float, overhead: bool) -> None:
        shown = self._playback.shown
        seen = any(figure.alert not in (None, "unaware") for figure in shown.units.values())
        if self.beat and shown.mover and seen and shown.mover not in self.named:
            leaf = self.layer.put(
                BEAT, Row(alert_icon("spotted", 17), Gauge(48, FLAME, height=7, live=self.beat), gap=2)
            )
            leaf.fill_gauges()
            self._pin(leaf, shown.units[shown.mover], lead, size, 24 if overhead else 4, False)
        else:
            self.layer.drop(BEAT)

    def _spread(self) -> None:
        """Lift labels off those that stand lower in the picture."""
        leaves = [self.layer.leaves[name] for name in (*self._drawn, BEAT) if name in self.layer.leaves]
        placed: list[Rect] = []
        for leaf in sorted(leaves, key=lambda leaf: -leaf.rect.y - leaf.rect.height)[:MOST_SPREAD]:
            _lift_clear(leaf, placed)

    def _tag(self, figure: ShownUnit, appearance: Appearance, overhead: bool, marked: bool) -> Widget:
        colour, shape = appearance.colours[figure.side], appearance.shapes[figure.side]
        plate = Box(Text(figure.name, 14, "bold", width=180, snug=True), "card", CREAM, (6, 1))
        name = plate if figure.id in self.named or (figure.alert == "firing" and not overhead) else None
        where = self.elsewhere.get(figure.id)
        storey = Box(Text(STOREY_SIGNS[where], 11, colour=colour), "card", CREAM, (2, 0)) if where else None
        if figure.fate == "downed":
            return Box(Text(f"{figure.name} is down", 13, "bold", FLAME, 180, snug=True), "card", CREAM, (5, 0))
        if figure.presence == "remembered":
            query = Box(Text("?", 13, "bold", colour, align=MIDDLE), "card", CREAM, (3, 0), (17, 17), 0.7)
            sign = appearance.sign(figure.side, 13, 0.7) if marked else None
            return Column(name, Row(sign, query, storey, gap=1), gap=0, align=MIDDLE)
        share = figure.health / figure.max_health
        health = (
            None
            if (overhead or not (name or figure.alert)) and share == 1
            else Gauge(24 if overhead else 30, health_colour(share), share, 6)
        )
        badge: Widget | None = None
        if figure.alert:
            badge = alert_icon(figure.alert, 16 if overhead or figure.alert == "unaware" else 28, halo=True)
        elif overhead and figure.id in self.numbers:
            digit = Text(str(self.numbers[figure.id]), 13, "bold", WHITE, align=MIDDLE)
            badge = Box(digit, "card", colour, (3, 0), (17, 17))
        elif overhead:
            badge = Icon(shape, 17, colour, halo=True)
        side = Icon(shape, 15, colour, halo=True) if marked and (figure.alert or not overhead) else None
        star = Icon("star", 14, GOLD) if figure.leader and overhead else None
        return Column(name, Row(side, badge, star, storey, gap=1), health, gap=1, align=MIDDLE)

    def _pin(self, leaf: Leaf, figure: ShownUnit, lead: float, size: float, lift: float, keep: bool) -> None:
        """Stand a label above a soldier's head. If `keep`, it waits at the window's edge when the soldier is beyond."""
        canvas, width, height = self._canvas, leaf.rect.width, leaf.rect.height
        x, y, z = self._playback.position(figure.id, lead)
        pixel = self._rig.project((x, y, z + top_of(self._looks[figure.id], figure, size)))
        if pixel and (0 <= pixel[0] <= canvas.size[0] or not keep):
            across, down = pixel[0] / canvas.scale, pixel[1] / canvas.scale - lift
        elif keep and self._rig.pose:
            turn = turn_between(self._rig.pose.yaw, bearing(tuple(self._rig.eye), (x, y)))
            corner = "bottom-right" if turn > 0 else "bottom-left"
            panels = (each.rect.y - 4 for name, each in canvas.panels.leaves.items() if name == (corner, 0))
            inset = max(34, width / 2 + 2)
            across = canvas.width - inset if turn > 0 else inset
            down = min([canvas.height * (0.52 + abs(turn) / 900), *panels])
        else:
            leaf.node.hide()
            return
        leaf.node.show()
        leaf.move(across - width / 2, down - height)
