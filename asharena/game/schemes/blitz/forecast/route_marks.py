"""A forecast on the field: the course, a marker for each test, and labels that say who fires where."""

from typing import NamedTuple

import numpy as np

from asharena.game.battle.display.risk_words import NEGLIGIBLE, SURE
from asharena.game.battle.match import Match
from asharena.game.scene.marks import Marks
from asharena.game.scene.sketch import Sketch, sketch
from asharena.game.schemes.blitz.forecast.advice import Advice, knows_enemies
from asharena.game.schemes.blitz.forecast.words import callout
from asharena.game.ui.camera.rig import Place
from asharena.game.ui.hud.canvas import Layer
from asharena.game.ui.hud.theme import AMBER, BLOOD, CREAM, FLAME, GOLD, INK, SKY, WHITE, Colour
from asharena.game.ui.hud.widgets import Box, Icon, Row, Text, Widget
from sim.commands import Step
from sim.forecast import Forecast

MOST_CALLOUTS = 6
MARKER = 19  # points across
CHEST = 50.0


class Label(NamedTuple):
    position: tuple[float, float, float]
    words: str
    sure: bool

    def widget(self) -> Widget:
        """With a marker of its own, since the soldier may hide the one on the ground."""
        text = Text(self.words, 14, "bold", WHITE if self.sure else INK, width=280, snug=True)
        plate = Box(text, "card", BLOOD if self.sure else GOLD, (6, 1))
        return Row(Icon("diamond", MARKER, FLAME if self.sure else AMBER), plate, gap=3)


class ClimbLabel(NamedTuple):
    position: tuple[float, float, float]
    words: str

    def widget(self) -> Widget:
        plate = Box(Text(self.words, 14, "bold", width=280, snug=True), "card", CREAM, (6, 1))
        return Row(Icon("triangle", MARKER, SKY), plate, gap=3)


def fire_colour(chance: float) -> Colour:
    return FLAME if chance >= SURE else AMBER if chance >= NEGLIGIBLE else CREAM


def waypoint_marks(waypoints: tuple[Place, ...]) -> list[Sketch]:
    return [sketch(Marks.ring, spot, 16, GOLD, fill=0.35) for spot in waypoints]


def course_marks(advice: Advice) -> list[Sketch]:
    outlook, held = advice.chosen, isinstance(advice.course, Step)
    moments = [*outlook.tests, *outlook.blows] if knows_enemies(advice.view) else []
    markers = [
        (moment.position, fire_colour(moment.fire), "diamond" if moment.fire >= NEGLIGIBLE else "circle")
        for moment in moments
    ]
    if outlook.stopped >= NEGLIGIBLE and outlook.stops_at:
        markers.append((_on_track(outlook, outlook.stops_at), AMBER, "cross"))
    if outlook.beyond:
        markers.append((outlook.track[-1], FLAME, "cross"))
    marks = [
        sketch(Marks.route, tuple(outlook.track), CREAM if held else GOLD, 2.5 if held else 5, markers=tuple(markers))
    ]
    if outlook.beyond:
        marks.append(
            sketch(Marks.outline, (outlook.track[-1], *outlook.track_beyond), CREAM, closed=False, dashed=True)
        )
    return marks + _sight_lines(advice)


def _on_track(outlook: Forecast, spot: Place) -> tuple[float, float, float]:
    """A spot near a course, at the height that the course has there."""
    track = np.array(outlook.track)
    stops = np.linspace(0, len(track) - 1, 16 * len(track))
    x, y, z = (np.interp(stops, np.arange(len(track)), axis) for axis in track.T)
    return spot[0], spot[1], float(z[np.hypot(x - spot[0], y - spot[1]).argmin()])


def _sight_lines(advice: Advice) -> list[Sketch]:
    """From the end of the course to each enemy that could be seen from there."""
    seen = [advice.view.units[prospect.unit].position for prospect in advice.standing if prospect.seen]
    eye, ends = advice.chosen.track[-1], tuple((x, y, z + CHEST) for x, y, z in seen)
    return [sketch(Marks.lines, eye, ends, SKY, 1.5)] if seen else []


def callouts(match: Match, advice: Advice) -> Sketch:
    """Labels on the tests at which someone new fires, and on each climb, with the movement that it takes."""
    labels: list[Label] = []
    for moment in sorted(advice.chosen.tests + advice.chosen.blows, key=lambda moment: moment.tick):
        words = callout(advice.view, moment)
        if words and not (labels and labels[-1].words == words) and len(labels) < MOST_CALLOUTS:
            labels.append(Label(moment.position, words, moment.fire >= SURE))
    every: list[Label | ClimbLabel] = [*labels]
    is_climbing = bool(advice.view.activation and advice.view.activation.climb)  # and has paid for that
    for kind, start, end, cost in advice.chosen.climb_legs[is_climbing:]:
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, (start[2] + end[2]) / 2
        every.append(ClimbLabel(middle, f"{kind.capitalize()}: {cost:.0f} movement"))
    return Sketch(("callouts", match.app.canvas.scale, *every), lambda _: _Labels(match, every))


class _Labels:
    """Flat labels that come and go as a mark does."""

    def __init__(self, match: Match, labels: list[Label | ClimbLabel]) -> None:
        self._rig, self._canvas, self._followers = match.field.rig, match.app.canvas, match.field.tags.followers
        self._layer = Layer(self._canvas, 0)
        self._layer.node.reparent_to(match.field.tags.layer.node, 1)
        self._leaves = [(label.position, self._layer.put(label, label.widget())) for label in labels]
        self._followers.append(self.place)

    def place(self) -> None:
        """A label that would touch a panel or an earlier label is left out: the nearer tests matter more."""
        taken = [panel.rect for panel in self._canvas.panels.leaves.values()]
        for position, leaf in self._leaves:
            leaf.node.hide()
            if pixel := self._rig.project(position):
                x, y = (part / self._canvas.scale for part in pixel)
                leaf.move(x - MARKER / 2, y - leaf.rect.height / 2)
                if not any(leaf.rect.touches(near) for near in taken):
                    taken.append(leaf.rect)
                    leaf.node.show()

    def remove(self) -> None:
        self._layer.node.remove_node()
        self._followers.remove(self.place)
