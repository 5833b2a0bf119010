"""Whether there is room to stand at a place, and whether each ladder leads somewhere."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from asharena.packs.problems import Finding
from sim.space.fixtures import PlacedLink
from sim.space.layout import Layout
from sim.space.room import floors_meant, is_near_floors, surely_fits
from sim.specs.measures import HALF_STEP, STEP_HEIGHT

if TYPE_CHECKING:
    from sim.space.space import Space

_LONGEST_LEAN = 128.0  # between a ladder's ends, seen from above, unless it is higher than that


class Footing:
    """Asks the rules themselves only where the answer is in doubt, since they need the compiler."""

    def __init__(self, layout: Layout, widest: float) -> None:
        """`widest` is the largest radius that it will be asked about."""
        self.layout, self._widest = layout, widest

    @cached_property
    def space(self) -> "Space":
        from sim.space.space import Space

        return Space(self.layout, widest=self._widest)

    def floor_for(self, place: Sequence[float], radius: float) -> float | str:
        """The height at which a soldier stands that is put at a place; or else what is wrong with the place."""
        layout, x, y = self.layout, place[0], place[1]
        misfit = layout.misfit(x, y, radius)
        if misfit == "off the map" or not is_near_floors(layout, x, y, radius):
            return misfit or layout.height_at(x, y)
        meant = floors_meant(layout, place)[0]
        if surely_fits(layout, x, y, meant, radius):
            return meant
        found = self.space.standing_at(place, radius)
        if len(place) > 2 and (not found or abs(found[2] - meant) > STEP_HEIGHT):
            return f"where its floor, at height {meant:.0f}, has no room for it"
        return found[2] if found else "where no floor has room for it"

    def bad_ladders(self) -> Iterator[Finding]:
        """By the entry of the map that holds each. A twin's fault is not told again."""
        faults = {link.source: self._fault(link) for link in reversed(self.layout.links) if self._fault(link)}
        for source, fault in faults.items():
            yield source, f"{'this' if source[0] == 'links' else 'its'} ladder {fault}"

    def _fault(self, link: PlacedLink) -> str | None:
        (foot, head), size = (link.foot, link.head), self.layout.size
        rise, lean = head[2] - foot[2], math.dist(foot[:2], head[:2])
        for x, y, _ in (foot, head):
            if not (0 <= x <= size[0] and 0 <= y <= size[1]):
                return f"leads off the map, to {_spelt((x, y))}"
        if rise <= STEP_HEIGHT:
            advice = "put one end on a `walkable` solid, or on higher ground"
            return (
                f"leads nowhere: {_spelt(foot[:2])} and {_spelt(head[:2])} are both at height {foot[2]:.0f}; {advice}"
            )
        if lean > (most := max(_LONGEST_LEAN, rise)):
            return f"leans too far: its ends are {lean:.0f} apart from above, and may be {most:.0f}"
        for end in (foot, head):
            if not surely_fits(self.layout, *end, HALF_STEP) and not self._has_room_near(link, end):
                return f"leads nowhere: there is no room to stand at {_spelt(end)}"
        return None

    def _has_room_near(self, link: PlacedLink, end: tuple[float, float, float]) -> bool:
        from sim.space.linking import fit_ladders

        return bool(len(fit_ladders(self.space.world, [link._replace(foot=end, head=end)], HALF_STEP)))


def _spelt(place: Sequence[float]) -> str:
    return str([round(part) for part in place])
