"""Nothing passes through a solid on generated maps, as judged by testing points along each line (B53).

The judge works from the definitions of the shapes. It gives no verdict on a line that only grazes something.
"""

import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import ndimage

from sim.commands import Attack, Capture, Move, Rescue, Step, Throw, UseSkill, Wait
from sim.space.layout import build_layout
from sim.space.terrain import heights_at
from sim.specs.map import Map
from tests.sim.combat_models.steel import field as steel
from tests.sim.helpers import CERTAIN, SILENT, SURE, Happenings, blue, drill, red
from tests.sim.space.test_rays import inside

SIDE, REACH_HEIGHT, MARGIN = 768, 96, 1.5
SPEAR = {"reach": {"min": 48, "close": 80, "max": 192}, **SURE}
FIRE = {"target": "ground", "range": 400, "radius": 200, "affects": "all", "effects": [{"damage": 1}]}


class Site:
    """A small map with walls, a roof, crates, a thicket and a cliff."""

    def __init__(self, seed):
        self.luck = luck = np.random.default_rng(seed)

        def solid(size, **keys):
            return {"at": tuple(luck.uniform(60, SIDE - 60, 2)), "size": size, "angle": luck.uniform(0, 180), **keys}

        solids = [solid((luck.uniform(200, 600), luck.uniform(4, 24), height)) for height in (38, 60, 120, 200, 400)]
        solids += [solid((260, 200, 16), lift=100), solid((120, 120, 150), foliage=True)]
        solids += [solid((36, 36, 40), breakable=True) for _ in range(8)]
        plateau = {"at": tuple(luck.uniform(0, SIDE, 2)), "size": (420, 300), "height": luck.choice([70, 130, 220])}
        self.map = {"size": (SIDE, SIDE), "solids": solids, "plateaus": [plateau]}
        self.layout = build_layout(Map(**self.map), {})

    def spot(self, near=None, least=40, most=190):
        while True:
            angle, span = self.luck.uniform(0, math.tau), self.luck.uniform(least, most)
            x, y = self.luck.uniform(0, SIDE, 2)
            x, y = (near[0] + span * math.sin(angle), near[1] + span * math.cos(angle)) if near else (x, y)
            if self.layout.fits(x := round(x), y := round(y), 17):
                return float(x), float(y)

    def pair(self, least, most):
        """Two places, which half the time lie on either side of one of the tall walls."""
        if self.luck.random() < 0.5:
            return (one := self.spot()), self.spot(one, least, most)
        while True:
            x, y, cos, sin, half = self.layout.solids.item(self.luck.integers(2, 5))[:5]
            along, apart = self.luck.uniform(-half, half), self.luck.uniform(least, most) / 2
            ends = [(round(x + along * cos - v * sin), round(y + along * sin + v * cos)) for v in (apart, -apart)]
            if all(self.layout.fits(*end, 17) for end in ends):
                return ends

    def above(self, place, height=0.0):
        return np.array([*place[:2], self.layout.height_at(*place[:2]) + height])

    def blocked(self, start, end, ignoring=None):
        """True or False, or None for a graze."""
        points = np.linspace(start, end, 2 * int(np.linalg.norm(np.subtract(end, start))) + 2)
        solids = self.layout.solids[~self.layout.solids["foliage"] & (np.arange(len(self.layout.solids)) != ignoring)]
        gap = (points[:, 2] - heights_at(self.layout.heights, points[:, 0], points[:, 1])).min()
        if inside(solids, points).any() or gap < 0:
            return True
        return None if inside(solids, points, MARGIN).any() or gap < MARGIN else False

    def parted(self, one, other):
        return every(self.blocked(self.above(one, height), self.above(other, height)) for height in (36, 66))

    def out_of_reach(self, one, other):
        return abs(self.above(one)[2] - self.above(other)[2]) > REACH_HEIGHT or self.parted(one, other)

    def walkable(self, start, centre=None, radius=math.inf):
        """Tells whether a body, a little thinner than the real one, can get from `start` to a place within a circle."""
        x, y = np.meshgrid(*[np.arange(0, SIDE, 4.0)] * 2, indexing="ij")
        within = np.hypot(x - centre[0], y - centre[1]) <= radius if centre else True
        regions, _ = ndimage.label(self._open & within, np.ones((3, 3)))
        own = regions[round(start[0] / 4), round(start[1] / 4)]
        return lambda place: regions[round(place[0] / 4), round(place[1] / 4)] == own

    @property
    @cache  # noqa: B019 (a few sites live as long as the tests)
    def _open(self):
        x, y = (axis.ravel() for axis in np.meshgrid(*[np.arange(0, SIDE, 4.0)] * 2, indexing="ij"))
        ground, solids = heights_at(self.layout.heights, x, y), self.layout.solids[~self.layout.solids["foliage"]]
        closed = inside(solids, np.column_stack([x, y, ground + 20]), 4).any(axis=1).reshape(SIDE // 4, -1)
        return ~closed & (np.hypot(*np.gradient(ground.reshape(closed.shape), 4)) < 1.5)

    def drill(self, *soldiers, start=drill, patch=(), **keys):
        return start(*soldiers, patch={"maps.field": self.map, **dict(patch)}, **keys)


def every(verdicts):
    verdicts = list(verdicts)
    return False if False in verdicts else None if None in verdicts else True


def sites(count=4, cases=15):
    for seed in range(count):
        site = Site(seed)
        for _ in range(cases):
            yield site, site.spot()


def pairs(least, most, cases=15):
    for site, _ in sites(cases=cases):
        yield site, *site.pair(least, most)


def met_both(cases, least=5):
    """`cases` counts (blocked, happened): something must have happened in the clear, and been tried when blocked."""
    assert cases[True, True] == 0, cases
    assert cases[True, False] >= least and cases[False, True] >= least, cases


@pytest.mark.parametrize("start", [drill, steel.drill])
def test_no_blow_of_any_style_is_struck_through_a_solid_or_up_a_cliff(start):
    cases = Counter()
    for site, here, there in pairs(40, 220, cases=10):
        soldiers = steel.a(here, blade={"reach": {"min": 64, "close": 80, "max": 128}}), steel.b(there, blade=SPEAR)
        battle = site.drill(*soldiers, start=start, rules=SILENT).battle
        for style in ("regular", "reach", "spring", "charge_in", "close_in", "back_off", "back_pedal", "shove"):
            trial, command = battle.copy(), Attack(target="b", style=style)
            refusal = trial.why_not(command)
            if refusal is None:
                events = Happenings(trial.apply(command))
                struck_from = (events.of("move").each("to") or [here])[-1]
                cases[site.out_of_reach(struck_from, there), bool(events.of("attack"))] += 1
                for push in events.of("push", unit="b"):
                    assert not site.blocked(site.above(push["from"], 20), site.above(push["to"], 20))
            elif "does not fit" not in refusal and style in ("regular", "reach", "spring", "shove"):
                cases[site.out_of_reach(here, there), False] += 1
    met_both(cases)


@pytest.mark.parametrize("start", [drill, steel.drill])
def test_a_holder_strikes_engages_and_stops_only_those_whom_it_can_reach(start):
    cases = Counter()
    for site, here, there in pairs(40, 190, cases=10):
        battle = site.drill(steel.a(here), steel.b(there, blade=SPEAR, sight={"fov": 360}), start=start).battle
        waited = Happenings(battle.copy().apply(Wait(seconds=3)))
        cases[site.out_of_reach(here, there), bool(waited.of("shot") or waited.of("exchange"))] += 1
        place = here
        for event in battle.apply(Step(heading=site.luck.uniform(0, 360), ticks=150)):
            place = event["to"] if event["event"] == "move" else place
            if event["event"] in ("shot", "exchange", "engaged"):
                assert not site.out_of_reach(place, there)
            if event["event"] == "halt" and event["reason"] == "zone":
                ring = [(place[0] + 3 * math.sin(turn), place[1] + 3 * math.cos(turn)) for turn in range(7)]
                assert not all(site.out_of_reach(each, there) for each in ring)
    met_both(cases)


def test_a_route_minds_no_zone_from_which_it_is_sheltered():
    cases = Counter()
    for site, there, passing in pairs(100, 200, cases=60):
        aside = np.array([passing[1] - there[1], there[0] - passing[0]]) / math.dist(there, passing)
        aside *= math.sqrt(215**2 - math.dist(there, passing) ** 2)
        here, goal = tuple((passing + aside).tolist()), tuple((passing - aside).tolist())
        line = np.linspace(here, goal, 40)
        near = [point for point in line if math.dist(point, there) < 208]
        if not all(site.layout.fits(*point, 17) for point in line):
            continue
        scouting = {"orders": {"scout": {"affects": "enemies", "effects": [{"reveal": True}]}}, "active": None}
        battle = site.drill(
            blue(at=here), red(at=there, blade=SPEAR), scenario={"sides.blue.orders": ["scout"]}, **scouting
        )
        battle.order("scout"), battle.activate("a")
        route = battle.view.route(Move(to=goal))
        minded = len(route.points) > 2 or not route.complete
        sheltered = every(site.out_of_reach(point, there) for point in near)
        cases[sheltered, minded] += 1
    met_both(cases, least=3)


@pytest.mark.parametrize("through_solids", [False, True])
def test_a_skills_range_and_radius_stop_at_solids_unless_it_says_otherwise(through_solids):
    aimed, caught = Counter(), Counter()
    for site, spot, there in pairs(40, 150):
        here = site.spot(spot)
        skills = {"fire": FIRE | {"through_solids": through_solids}}
        battle = site.drill(blue(at=here, skills=["fire"]), red(at=there), rules=SILENT, skills=skills).battle
        command, there = UseSkill(skill="fire", at=spot), battle.view("red").units["b"].position
        allowed = battle.why_not(command) is None
        aimed[site.parted(here, spot), allowed] += 1
        if allowed and math.dist(there[:2], spot) <= 150:
            caught[site.parted(spot, there), bool(Happenings(battle.apply(command)).of("health", unit="b"))] += 1
    for cases in (aimed, caught):
        assert cases[False, False] == 0
        if through_solids:
            assert cases[True, False] == 0 and cases[True, True] >= 5
        else:
            met_both(cases)


def test_a_blast_hurts_and_breaks_only_what_is_not_sheltered():
    soldiers, crates = Counter(), Counter()
    for site, here in sites(cases=25):
        spot = site.spot(here, 100, 300)
        thrower = blue(at=here, pot={"blast": 200, "breaks_cover": True})
        battle = site.drill(thrower, red(at=site.spot(spot, most=150)), rules=CERTAIN | SILENT).battle
        there, events = battle.view("red").units["b"].position, Happenings(battle.apply(Throw(at=spot)))
        (landing,), broken = events.of("throw").each("at"), (events.of("broken").each("solids") or [[]])[0]
        if math.dist(landing, site.above(there, 36)) < 200:
            sheltered = every(site.blocked(landing, site.above(there, height)) for height in (36, 72))
            soldiers[sheltered, bool(events.of("shot", target="b"))] += 1
        for index in np.flatnonzero(site.layout.solids["breakable"]).tolist():
            x, y, cos, sin, half, _, bottom, top = site.layout.solids.item(index)[:8]
            if math.dist(landing, (x, y, top)) < 200:
                sides, heights = np.linspace(-half, half, 5), (top, (bottom + top) / 2)
                points = [
                    (x + u * cos - v * sin, y + u * sin + v * cos, z) for z in heights for u in sides for v in sides
                ]
                exposed = next((True for point in points if not site.blocked(landing, point, index)), False)
                crates[not exposed, index in broken] += 1
    assert soldiers[False, False] == 0
    met_both(soldiers)
    met_both(crates)


def test_nobody_captures_or_contests_a_camp_from_which_a_solid_cuts_it_off():
    capturing, contesting = Counter(), Counter()
    for site, centre, rim in pairs(40, 125):
        far = site.spot(centre, 200, 400)
        cut_off = not site.walkable(centre, centre, 150)(rim) and site.out_of_reach(rim, centre)
        for cases, here, there in ((capturing, rim, far), (contesting, centre, rim)):
            battle = site.drill(
                blue(at=here), red(at=there), rules=SILENT, scenario={"camps.post": {"at": centre}}
            ).battle
            taken = not battle.why_not(Capture()) and bool(Happenings(battle.apply(Capture())).of("capture"))
            cases[cut_off, taken if cases is capturing else not taken] += 1
    met_both(capturing)
    met_both(contesting)


def test_nobody_is_rescued_through_a_solid():
    cases = Counter()
    for site, here, there in pairs(50, 95):
        soldiers = blue(at=here), blue("z", there, health=1), red(at=site.spot(there, 300, 500))
        scenario = {"sides.blue.rescue": {}, "sides.blue.orders": ["stray"]}
        orders = {"stray": {"target": "friend", "effects": [{"damage": 1}]}}
        battle = site.drill(*soldiers, rules=SILENT, scenario=scenario, orders=orders, active=None)
        battle.order("stray", target="z"), battle.activate("a")
        middle = np.add(here, there) / 2  # no walk of 96 between the two leaves a circle of 48 about it
        cut_off = not site.walkable(here, tuple(middle), 52)(there)
        cases[cut_off, battle.battle.why_not(Rescue()) is None] += 1
    met_both(cases)


def test_a_crowd_arrives_only_where_it_could_walk_from_the_intended_place():
    hemmed_in = Counter()
    for site, intended in sites(cases=6):
        crowd = [{"id": f"late{number}", "class": "b", "at": intended} for number in range(24)]
        scenario = {"triggers": [{"when": {"phase": 2}, "reinforcements": {"red": crowd}}]}
        battle = site.drill(blue(at=site.spot()), red(at=site.spot()), scenario=scenario, active=None)
        places, can_walk_to = battle.end_phase().of("arrive").each("position"), site.walkable(intended)
        assert places and all(can_walk_to(place) for place in places)
        farthest = max(math.dist(place[:2], intended) for place in places)
        nearer = (site.spot(intended, 0, max(farthest, 40)) for _ in range(40))
        hemmed_in[not all(map(can_walk_to, nearer))] += 1
    assert hemmed_in[True] >= 3 and hemmed_in[False] >= 3, hemmed_in
