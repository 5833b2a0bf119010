"""Bars that mark what happened when, and that seek when they are clicked or dragged."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

from asharena.game.battle.review.history import ActivationSpan
from asharena.game.battle.review.replayer import Replayer
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.inputs import LEFT
from asharena.game.ui.hud import art
from asharena.game.ui.hud.pen import Pen, Rect
from asharena.game.ui.hud.theme import AMBER, FADED, FLAME, GOLD, INK, Colour
from asharena.game.ui.hud.widgets import SPRING, Box, Column, Gauge, Placed, Row, Size, Text, Widget
from sim.specs.measures import TICKS_PER_SECOND

Sign = Literal["spot_test", "exposure_test", "shot", "phase", "fall"]

WIDTH = 660
HEIGHT = 22
SNAP = 9  # points from an exposure test within which a click means that test
# In drawing order: the emblem or a plain stroke, its size, and its colour.
SIGNS: dict[Sign, tuple[art.Emblem | None, float, Colour]] = {
    "spot_test": (None, 9, FADED),
    "phase": (None, HEIGHT, INK),
    "exposure_test": ("diamond", 16, GOLD),
    "shot": ("firing", HEIGHT, FLAME),
    "fall": ("diamond", 14, FLAME),
}


@dataclass(frozen=True)
class Track(Widget):
    """Signs at so many points from the left."""

    width: float
    signs: frozenset[tuple[Sign, int]]

    def size(self, scale: float) -> Size:
        return self.width, HEIGHT

    def draw(self, pen: Pen, rect: Rect) -> Iterator[Placed]:
        yield Placed(self, rect)
        for sign, place in sorted(self.signs, key=lambda each: (list(SIGNS).index(each[0]), each[1])):
            emblem, size, colour = SIGNS[sign]
            width = size if emblem else 2
            spot = Rect(rect.x + place - width / 2, rect.y + (HEIGHT - size) / 2, width, size)
            if emblem:
                pen.picture(spot, art.emblem(emblem), colour)
            else:
                pen.box(spot, "wash", colour)


class Timeline:
    """`moved` is called whenever the player moves the replayer with it."""

    def __init__(self, app: BaseApp, replayer: Replayer, moved: Callable[[], None]) -> None:
        self._app = app
        self._replayer = replayer
        self._moved = moved
        self._held: tuple[Rect, Callable[[float], int]] | None = None
        self._sought: int | None = None

    def activation_bar(self) -> Widget | None:
        replayer, history = self._replayer, self._replayer.history
        activation = history.activation_at(replayer.cursor)
        if activation is None:
            return None
        span = max(activation.ticks, 1)
        events = history.events[activation.start : activation.stop]
        signs = ((event["event"], event["tick"] / span) for event in events if event["event"] != "fall")
        whose = f"{replayer.cast.name(activation.unit)}’s move" if activation.unit else "A move out of sight"
        seconds = (
            f"{history.tick_at(replayer.cursor) / TICKS_PER_SECOND:.1f} of {activation.ticks / TICKS_PER_SECOND:.1f} s"
        )
        title = Row(
            Text(whose, 16, "bold", width=220, snug=True),
            Text(seconds, 14, colour=FADED),
            SPRING,
            *_legend(spot_test="glance", exposure_test="look (exposure test)", shot="shot"),
        )
        bar = self._bar(
            signs, lambda: history.tick_at(replayer.cursor) / span, partial(self._in_activation, activation)
        )
        return Column(title, bar, gap=1)

    def battle_bar(self) -> Widget:
        replayer, history = self._replayer, self._replayer.history
        count = max(len(history.events), 1)
        signs = [(sign, place / count) for sign in ("phase", "fall") for place in history.places_of(sign)]
        title = Row(Text("The battle", 16, "bold"), SPRING, *_legend(phase="phase", fall="a soldier falls"))
        return Column(title, self._bar(signs, lambda: replayer.cursor / count, lambda at: round(at * count)), gap=1)

    def scrub(self) -> None:
        """Follow the pointer while it holds a bar. Call this every frame."""
        pointer = self._app.inputs.pointer
        if self._held and pointer:
            rect, cursor_at = self._held
            cursor = cursor_at(min(max((pointer[0] / self._app.canvas.scale - rect.x) / WIDTH, 0.0), 1.0))
            if cursor != self._sought:
                self._sought = cursor
                self._replayer.seek(cursor)
                self._moved()
        if not self._app.inputs.held(LEFT):
            self._held = self._sought = None

    def _bar(
        self, signs: Iterable[tuple[str, float]], share: Callable[[], float], cursor_at: Callable[[float], int]
    ) -> Widget:
        placed = frozenset((sign, round(at * WIDTH)) for kind, at in signs for sign in SIGNS if sign == kind)
        bar = Column(Track(WIDTH, placed), Gauge(WIDTH, AMBER, height=9, live=share), gap=0)
        return Box(bar, None, pad=(0, 1), press=partial(self._grab, cursor_at))

    def _grab(self, cursor_at: Callable[[float], int]) -> None:
        pointer = self._app.inputs.pointer
        if found := pointer and self._app.canvas.box_at(pointer):
            self._held = found[1], cursor_at

    def _in_activation(self, activation: ActivationSpan, share: float) -> int:
        history, tick = self._replayer.history, share * activation.ticks
        cases = (case for case in history.cases if activation.start < case.start < activation.stop)
        nearest = min(cases, key=lambda case: abs(case.test["tick"] - tick), default=None)
        if nearest and abs(nearest.test["tick"] - tick) <= SNAP / WIDTH * activation.ticks:
            return nearest.stop
        return history.cursor_at_tick(activation, tick)


def _legend(**words: str) -> list[Widget]:
    return [
        Row(Track(2 * half, frozenset({(sign, half)})), Text(words[sign], 13, "italic", FADED), gap=1)
        for sign, (emblem, size, _) in SIGNS.items()
        if sign in words and (half := round(size / 2) + 1 if emblem else 4)
    ]
