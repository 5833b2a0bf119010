"""Sorts a map's solids into storeys, and draws those of one storey. The ground is storey 0."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asharena.atlas import style
from asharena.atlas.canvas import INK, Colour, MapCanvas
from asharena.atlas.style import SUPERSAMPLE, Legend
from sim.space.buildings import STOREY
from sim.space.layout import Layout
from sim.space.plane import obstacle_distance
from sim.space.shapes import Part
from sim.space.terrain import heights_at
from sim.specs.map import MAX_STOREYS
from sim.specs.measures import STANDING_HEIGHT, STEP

Chosen = NDArray[np.bool_]  # one flag for each solid
Kind = tuple[Chosen, tuple[int, int, int, int], str]  # some solids, their colour and opacity, and what they are


def storey_at(layout: Layout, x: ArrayLike, y: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
    """The storey nearest a height, counted from the ground at that place. It is NaN where the height is."""
    above = np.asarray(z) - heights_at(layout.heights, np.asarray(x, np.float64), np.asarray(y, np.float64))
    return np.clip(np.floor(above / STOREY + 0.5), 0, MAX_STOREYS)


class Storeys:
    def __init__(self, layout: Layout) -> None:
        self._layout, solids = layout, layout.solids
        self._under, self._top = (storey_at(layout, solids["x"], solids["y"], solids[end]) for end in ("bottom", "top"))
        self._housed = solids["building"] >= 0
        self._under[self._housed] = solids["storey"][self._housed]
        self._treads = solids["part"] == Part.TREAD
        self._floors = solids["walkable"] & ~self._treads
        self.upper: list[int] = sorted({int(storey) for storey in self._top[self._floors]} - {0})

    def draw_ground(self, canvas: MapCanvas, with_floors: bool = True) -> Legend:
        layout, solids = self._layout, self._layout.solids
        floors, stairs = self._floors & (self._top == 0), self._treads & (self._under == 0)
        unseen = self._housed & (self._under > 0) | (solids["part"] == Part.LINTEL)
        rest = ~(floors | stairs | unseen | solids["foliage"])
        blocking = rest & layout.stops_feet
        tall = solids["top"] - heights_at(layout.heights, solids["x"], solids["y"]) >= STANDING_HEIGHT
        legend = self._draw(
            canvas,
            (floors & with_floors, (*style.FLOOR, 255), "a floor"),
            (solids["foliage"], (*style.FOLIAGE, 90), "foliage, which stops sight only"),
            (rest & ~blocking, (*style.OVERHEAD, 110), "overhead"),
            *self._cover(blocking, tall),
            (stairs, (*style.STAIRS, 255), "stairs"),
        )
        too_low = layout.obstacles[(rest & ~blocking & ~solids["walkable"])[layout.obstacle_owners]]
        for part in too_low:
            canvas.box(part, style.NO_HEADROOM, None)
        # Where a deck has no room beneath, soldiers walk on it instead.
        for part in layout.obstacles[(rest & ~blocking & solids["walkable"] & with_floors)[layout.obstacle_owners]]:
            canvas.box(part, style.FLOOR, None)
        return legend + [(style.NO_HEADROOM, "overhead, but too low to walk under")] * bool(len(too_low))

    def draw_upper(self, canvas: MapCanvas, storey: int) -> Legend:
        layout, solids = self._layout, self._layout.solids
        floors = self._floors & (self._top == storey)
        on_floors = np.zeros(len(solids), np.bool_)
        for floor in np.flatnonzero(floors).tolist():
            over = obstacle_distance(layout.outlines[[floor]], solids["x"], solids["y"]) <= STEP / 4
            top = solids[floor].top
            on_floors |= over & (solids["top"] > top + 1) & (solids["bottom"] < top + STANDING_HEIGHT)
        standing = on_floors & ~solids["walkable"] & ~solids["foliage"] & (solids["part"] != Part.LINTEL)
        return self._draw(
            canvas,
            (~solids["foliage"] & ~floors, (*style.BELOW, 254), "what stands below or above"),
            (self._treads & (self._under == storey - 1), (*style.OVERHEAD, 255), "stairs from below"),
            (floors, (*style.FLOOR, 255), "a floor, with its height"),
            *self._cover(standing, solids["top"] - solids["bottom"] >= STANDING_HEIGHT),
            (self._treads & (self._under == storey), (*style.STAIRS, 255), "stairs going up"),
        )

    def label_heights(self, canvas: MapCanvas, storey: int) -> None:
        """Once for each entry of the map, or twin of one, on its largest floor."""
        solids, largest = self._layout.solids, {}
        floors = np.flatnonzero(self._floors & (self._top == storey))
        for floor in floors[np.argsort((solids["half_x"] * solids["half_y"])[floors], kind="stable")].tolist():
            solid, source = solids[floor], self._layout.sources[floor]
            largest[source if source[0] == "walls" else solid.group, round(solid.top)] = solid
        for solid in largest.values():
            canvas.label((solid.x, solid.y), f"{solid.top:.0f}", 11 * SUPERSAMPLE)

    def _cover(self, which: Chosen, tall: Chosen) -> list[Kind]:
        sills = which & (self._layout.solids["part"] == Part.SILL) & ~tall
        return [
            (which & ~tall & ~sills, (*style.LOW, 255), f"low cover, under {STANDING_HEIGHT:g}"),
            (which & tall, (*style.TALL, 255), "hides a standing soldier"),
            (sills, (*style.WINDOW, 254), "a window"),
        ]

    def _draw(self, canvas: MapCanvas, *kinds: Kind) -> Legend:
        """In order. What is wholly opaque gets an outline, but for the slabs that make up a building's floor."""
        solids, breaks = self._layout.solids, False
        for which, fill, _ in kinds:
            for solid in solids[which]:
                edge: Colour | None = INK if fill[3] == 255 and solid.part not in (Part.FLOOR, Part.ROOF) else None
                if solid.breakable and fill[:3] != style.BELOW:
                    edge, breaks = style.BREAKABLE, True
                canvas.solid(solid, fill, edge)
        legend: Legend = [((red, green, blue), words) for which, (red, green, blue, _), words in kinds if which.any()]
        return legend + [(style.BREAKABLE, "breakable (outlined)")] * breaks
