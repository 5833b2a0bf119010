"""Draws what a map and its scenario put on one storey: camps, zones, lamps, ladders, traps, starts and arrivals."""

import math
from collections.abc import Sequence

from asharena.atlas.analysis import MapAnalysis, Standpoint
from asharena.atlas.canvas import INK, PAPER, MapCanvas
from asharena.atlas.storeys import storey_at
from asharena.atlas.style import LADDER, LAMP, PLACE, SHAPES, SIDES, SUPERSAMPLE, Legend

_SYMBOL = 5 * SUPERSAMPLE  # pixels: the least radius
_WORDS = 11 * SUPERSAMPLE


class Symbols:
    def __init__(self, canvas: MapCanvas, analysis: MapAnalysis, storey: int) -> None:
        self._canvas, self._analysis, self._storey = canvas, analysis, storey
        self._layout = analysis.space.layout

    def draw(self) -> Legend:
        legend = self._places() + self._lamps() + self._ladders() + self._traps()
        arrivals = [post for post in self._analysis.arrivals if self._is_here(post.at)]
        draw_soldiers(self._canvas, self._analysis, [post for post in self._analysis.starts if self._is_here(post.at)])
        draw_soldiers(self._canvas, self._analysis, arrivals, hollow=True)
        return legend + [(PAPER, "reinforcements (hollow), with what brings them")] * bool(arrivals)

    def _is_here(self, place: Sequence[float]) -> bool:
        """A floor that has no sheet of its own is drawn with the ground."""
        storey = int(storey_at(self._layout, *self._analysis.space.surface_at(place)))
        return (storey if storey in self._analysis.storeys.upper else 0) == self._storey

    def _places(self) -> Legend:
        scenario = self._analysis.scenario
        places = [*scenario.camps.items(), *scenario.zones.items()] if scenario else []
        places = [(name, area) for name, area in places if self._is_here(area.place)]
        for name, area in places:
            self._canvas.disc(area.at, area.radius, (255, 215, 80, 70), PLACE, 2 * SUPERSAMPLE)
            self._canvas.label(area.at, name, 14 * SUPERSAMPLE, PLACE)
        return [(PLACE, "camps and zones")] if places else []

    def _lamps(self) -> Legend:
        lamps = [lamp for lamp in self._layout.lamps if self._is_here(lamp[:3])]
        for lamp in lamps:
            self._canvas.disc(lamp[:2], lamp.radius, None, LAMP, SUPERSAMPLE)
            self._canvas.marker(lamp[:2], 0.8 * _SYMBOL / self._canvas.scale, 6, 0, LAMP, INK, SUPERSAMPLE)
        return [(LAMP, "lamps, and how far they light")] if lamps else []

    def _ladders(self) -> Legend:
        """Each shows on the storeys of both its ends, with a dot where a soldier steps off."""
        canvas, drawn = self._canvas, False
        for link in self._layout.links:
            if not (ends := [end for end in (link.foot, link.head) if self._is_here(end)]):
                continue
            drawn = True
            canvas.line(link.foot, link.head, LADDER, 3 * SUPERSAMPLE)
            for end in ends:
                canvas.marker(end, 0.8 * _SYMBOL / canvas.scale, 24, 0, LADDER, PAPER, SUPERSAMPLE)
            words = f"up to {link.head[2]:.0f}" if ends[0] == link.foot else f"down to {link.foot[2]:.0f}"
            canvas.label(ends[0], words, _WORDS, LADDER, _SYMBOL)
        return [(LADDER, "ladders")] if drawn else []

    def _traps(self) -> Legend:
        canvas, scenario = self._canvas, self._analysis.scenario
        traps = [(trap, list(scenario.sides).index(trap.side)) for trap in scenario.traps] if scenario else []
        traps = [(trap, self._analysis.style_of(side)) for trap, side in traps if self._is_here(trap.at)]
        for trap, style in traps:
            (x, y), radius = trap.at[:2], max(trap.radius, _SYMBOL / canvas.scale)
            canvas.disc((x, y), radius, (*PAPER, 200), SIDES[style], SUPERSAMPLE)
            for lean in (-1, 1):
                arm = radius * math.sqrt(0.5)
                canvas.line((x - arm, y - lean * arm), (x + arm, y + lean * arm), SIDES[style], 2 * SUPERSAMPLE)
            canvas.keep_clear((x, y), radius * canvas.scale)
        return [(INK, "traps (crossed), in the colour of the side that laid them")] if traps else []


def draw_soldiers(canvas: MapCanvas, analysis: MapAnalysis, posts: Sequence[Standpoint], hollow: bool = False) -> None:
    for post in posts:
        style = analysis.style_of(post.side)
        radius, colour = max(post.radius, _SYMBOL / canvas.scale), SIDES[style]
        if post.body:
            canvas.box(post.body, (*colour, 60 if hollow else 150), colour)
            radius = _SYMBOL / canvas.scale
        canvas.pointer(post.at, post.facing or 0, radius * canvas.scale + 8 * SUPERSAMPLE, INK, 2 * SUPERSAMPLE)
        fill, edge = (PAPER, colour) if hollow else (colour, PAPER)
        canvas.marker(post.at, radius, *SHAPES[style][1:], fill, edge, SUPERSAMPLE * (1 + hollow))
        canvas.label(post.at, post.name, _WORDS, colour, 1.3 * radius * canvas.scale)
