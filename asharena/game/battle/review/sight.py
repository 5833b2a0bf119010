"""One watcher's view at one exposure test, on the map: where its rays ended, and where the mover could have hidden.

Which rays were clear is read from the recorded mask. The map is asked only where the others stopped.
"""

import math
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asharena.explain.cases import Case
from asharena.explain.lineup import Lineup
from asharena.explain.reaction_words import steps
from asharena.explain.tips import COVER, Tip
from asharena.game.battle.display.shown_state import ShownState, Xyz, xyz
from asharena.game.battle.review.boxes import Boxes
from sim.core.tables import Profile
from sim.events.seeing import ExposureReport
from sim.sight import casting
from sim.sight.bearings import CROUCHED, PRONE, STANDING
from sim.sight.body import POINTS, new_scratch
from sim.sight.casting import Scene, point_of
from sim.sight.light import in_lamplight
from sim.space.parts import LOOKS
from sim.space.rays import NOTHING, TERRAIN, first_hit
from sim.space.space import Space
from sim.space.volumes import MISS, enter_round

COVER_SEARCH = 320.0
OBSTACLES = {
    "plaster": "a wall",
    "rock": "a rock",
    "crate": "a crate",
    "barrel": "a barrel",
    "palisade": "a palisade",
    "hedge": "a hedge",
    "bark": "a tree",
    "sail": "a sail",
    "hull": "a hull",
    "roof": "a roof",
    "stone": "stonework",
}


class Ray(NamedTuple):
    end: Xyz
    obstacle: str | None  # None for a clear ray


class Cover(NamedTuple):
    floors: NDArray[np.float64]  # by [layer, x, y]: the height of each hidden place within a short walk, or NaN
    cell: float
    walk: float  # to the nearest of them

    @property
    def hidden(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.floors)


class WatcherSight:
    def __init__(self, case: Case, watcher: ExposureReport, shown: ShownState, space: Space, cast: Lineup) -> None:
        self.case = case
        self.watcher = watcher
        self.eye = xyz(map(float, watcher["eye"]))
        self.feet = xyz(map(float, case.test["position"]))
        self.pose = PRONE if case.test.get("prone") else CROUCHED if case.test["crouched"] else STANDING
        self._cast = cast
        self._space = space if space.broken == shown.broken else Space(space.layout, shown.broken)
        self._smoke = np.array([(*centre, radius) for centre, radius in shown.smoke], float).reshape(-1, 4)
        self._boxes = Boxes(shown, cast)
        self._scene = Scene(self._space.world, self._smoke, new_scratch(), self._boxes.all)
        self._looker = self._boxes.watcher(watcher["unit"], self.eye)
        self.mover = self._boxes.target(case.mover, self.feet, self.pose)

    @property
    def looked(self) -> bool:
        """No rays are cast from a watcher that faces away, or that is beyond its range of sight."""
        return self.watcher["verdict"] != "unspotted" or self.watcher["detail"] not in ("behind", "too_far", "dark")

    @cached_property
    def rays(self) -> list[Ray]:
        if not self.looked:
            return []
        points = (point_of(self.mover, index, *self.eye[:2]) for index in range(POINTS))
        mask = self.watcher["mask"]
        return [Ray(point, None) if mask >> index & 1 else self._stopped(point) for index, point in enumerate(points)]

    def words(self) -> str:
        name, mover = self._cast.name(self.watcher["unit"]), self._cast.name(self.case.mover)
        if self.watcher["detail"] == "dark":
            return f"It was too dark for {name} to see beyond {steps(self._profile.sight_range)}."
        if not self.looked:
            return f"{name} was not looking this {'far' if self.watcher['detail'] == 'too_far' else 'way'}."
        obstacles = Counter(ray.obstacle for ray in self.rays if ray.obstacle)
        clear = POINTS - obstacles.total()
        if not obstacles:
            return f"All {POINTS} points of {mover} were in view."
        if set(obstacles) == {"grass"}:
            return f"Grass hid {f'{POINTS - clear} of the {POINTS} points' if clear else 'all'} of {mover}."
        culprits = " and ".join(obstacle for obstacle, _ in obstacles.most_common(2))
        return f"{clear} of {POINTS} points were in view. The {'rest' if clear else 'body'} lay behind {culprits}."

    @cached_property
    def cover(self) -> Cover | None:
        """The ground nearby on which this watcher would have seen too little to fire."""
        if self.watcher["weapon"] != "ranged" or self.case.mover in self._boxes:
            return None
        flood = self._space.flood(self.feet, float(self._cast.profile(self.case.mover)["radius"]), COVER_SEARCH)
        hidden, safe = np.zeros(flood.costs.shape, bool), self._safe_share
        for (i, j), feet in zip(flood.nodes.tolist(), flood.positions().tolist(), strict=True):
            hidden[i, j] = self._share(xyz(feet), self.pose) <= safe
        if not hidden.any():
            return None
        floors = np.where(hidden.reshape(-1, *flood.cost.shape), flood.floors_within(), np.nan)
        return Cover(floors, flood.cell, float(flood.costs[hidden].min()))

    def sharpen(self, tips: list[Tip]) -> list[Tip]:
        """The tips, with what the ground offered here: crouching or lying if that was enough, and the way to cover."""
        name, share = self._cast.name(self.watcher["unit"]), self._share(self.feet, CROUCHED)
        sharpened, last = [], []
        for tip in tips:
            if tip.title != COVER:
                sharpened.append(tip)
                continue
            had_time, may_lie = (
                not (self.case.changing_stance or self.case.mover in self._boxes),
                self._cast.ruleset.turn.prone and self.pose != PRONE,
            )
            if had_time and self.pose == STANDING and share <= self._safe_share:
                sharpened.append(Tip("Crouch", f"Crouched here, {share:.0%} shows: too little for {name} to fire at."))
            elif had_time and may_lie and (flat := self._share(self.feet, PRONE)) <= self._safe_share:
                sharpened.append(Tip("Crawl", f"Lying here, {flat:.0%} shows: too little for {name} to fire at."))
            if self.cover:
                words = f"{steps(self.cover.walk)} away, on the ground marked violet, {name} sees too little to fire."
                sharpened.append(Tip(COVER, words))
            else:
                last.append(Tip(COVER, f"{tip.words} There was none within {steps(COVER_SEARCH)}."))
        return sharpened + last

    @cached_property
    def _safe_share(self) -> float:
        return self.case.what_if(self.watcher["unit"], self._cast).safe_share

    @cached_property
    def _profile(self) -> Profile:
        return self.case.profile(self.watcher["unit"], self._cast)

    @cached_property
    def _carries_light(self) -> bool:
        """Whether the mover was seen beyond the dark without a lamp, having fired or being on fire."""
        beyond = self.looked and self.watcher["distance"] > self._profile.sight_range
        return beyond and not in_lamplight(self._space.world, *self.feet)

    def _share(self, feet: Xyz, pose: int) -> float:
        profile, lit = self._profile, self._carries_light or in_lamplight(self._space.world, *feet)
        if math.dist(self.eye[:2], feet[:2]) > (profile.lit_range if lit else profile.sight_range):
            return 0.0
        mask = casting.cast(self._scene, self._looker, self._boxes.target(self.case.mover, feet, pose))
        return int(mask).bit_count() / POINTS

    def _stopped(self, point: Xyz) -> Ray:
        share, what = first_hit(self._space.world, *self.eye, *point, True)
        obstacle = "the ground" if what == TERRAIN else "cover"
        if what not in (TERRAIN, NOTHING):
            look = LOOKS[self._space.layout.solids[what].look]
            obstacle = OBSTACLES.get(look, look)
        screen = self._boxes.first_on(self.eye, point, but=(self.case.mover, self.watcher["unit"]))
        share, obstacle = screen if screen[0] < share else (share, obstacle)
        way = np.subtract(point, self.eye)
        for *centre, radius in self._smoke:
            start = tuple(np.subtract(self.eye, centre))
            entry = enter_round(start, tuple(way), (0.0, 1.0), radius, (1.0, 0.0, radius * radius))
            if entry < min(share, MISS):
                share, obstacle = float(entry), "smoke"
        return Ray(xyz(map(float, self.eye + way * share)), obstacle)
