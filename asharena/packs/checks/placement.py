"""Checks that need a map to be built: that it can be, and that everything placed on it fits."""

from collections.abc import Iterator
from typing import Any

from asharena.packs.build.conversion import FAILED
from asharena.packs.checks.crowding import Standing, crowding
from asharena.packs.checks.footing import Footing
from asharena.packs.checks.missions import misfits
from asharena.packs.checks.reachability import WalkingRange, out_of_reach
from asharena.packs.checks.walkers import Walker, agility_under
from asharena.packs.problems import Finding, KeyPath, quoted
from sim.space.layout import Layout, LayoutError, build_layout
from sim.space.room import box_misfit, floors_meant, main_ground
from sim.specs.bodies import radius_of
from sim.specs.consistency import soldiers_in
from sim.specs.content import Content
from sim.specs.measures import COMPASS, HALF_STEP, STANDING_HEIGHT
from sim.specs.ruleset import Turn
from sim.specs.scenario import Scenario
from sim.specs.soldier import Placement, SoldierClass

Walkers = dict[str, dict[str, list[Walker]]]  # by scenario and side


def check_map(
    content: Content, map_id: str, scenarios: dict[str, Any], walkers: Walkers, with_floors: bool
) -> tuple[list[Finding], list[Finding]]:
    """The problems of a map and of the scenarios on it, and the warnings about those scenarios that have `walkers`.

    Scenarios come as plain values, so that a misplaced unit is reported along with whatever else is wrong there.
    The ways over a map with floors take the compiler to find, and are looked into only `with_floors`.
    """
    try:
        layout = build_layout(content.maps[map_id], content.props)
    except LayoutError as error:
        return [(("maps", map_id, *error.path), str(error))], []
    footing = Footing(layout, max(map(radius_of, content.classes.values()), default=HALF_STEP))
    problems = list(_under(("maps", map_id), footing.bad_ladders()))
    for name, scenario in scenarios.items():
        problems += _under(("scenarios", name), _misplaced(scenario, footing, map_id, content))
        if name in content.scenarios:
            problems += _under(("scenarios", name), misfits(content, content.scenarios[name], layout))
    if problems:
        return problems, []
    warnings: list[Finding] = []
    for name in walkers:
        warnings += _under(("scenarios", name), _far_from_floors(content.scenarios[name], layout))
    if with_floors or not layout.layered:
        warnings += _unreachable(content, map_id, footing, walkers, with_floors)
    return [], warnings


def _under(start: KeyPath, findings: Iterator[Finding]) -> Iterator[Finding]:
    return (((*start, *path), message) for path, message in findings)


def _unreachable(
    content: Content, map_id: str, footing: Footing, walkers: Walkers, with_floors: bool
) -> Iterator[Finding]:
    """On plain ground, what can be walked to is soon found; only where that is not enough are climbs tried."""
    layout, in_doubt = footing.layout, []
    for name, sides in walkers.items():
        if not layout.layered:
            walking = {side: WalkingRange(layout, own) for side, own in sides.items()}
            found = list(_under(("scenarios", name), out_of_reach(content.scenarios[name], walking)))
            leaps = any(any(walker.agility[1:]) for own in sides.values() for walker in own)
            if not (found and (layout.links or leaps)):
                yield from found
                continue
        in_doubt.append(name)
    if not in_doubt and not (layout.layered and with_floors):
        return
    from asharena.packs.checks.climbing import ClimbingRange, unreached_floors

    everyone: list[ClimbingRange] = []
    for name in in_doubt:
        ranges = {side: ClimbingRange(footing.space, own) for side, own in walkers[name].items()}
        yield from _under(("scenarios", name), out_of_reach(content.scenarios[name], ranges))
        everyone += ranges.values()
    if not walkers:
        ruleset = content.rulesets.get(Scenario.model_fields["ruleset"].default)
        agility = agility_under(ruleset.turn if ruleset else Turn())
        anyone = [Walker(tuple(at), HALF_STEP, False, True, 0, agility) for at in main_ground(layout)]
        everyone += [ClimbingRange(footing.space, anyone)] if anyone else []
    if layout.layered and everyone:
        yield from _under(("maps", map_id), unreached_floors(footing.space, everyone))


def _far_from_floors(scenario: Scenario, layout: Layout) -> Iterator[Finding]:
    """A height that no floor is near is a slip of the pen, or has missed its roof."""
    places = [(path, unit.place) for path, unit in soldiers_in(scenario) if isinstance(unit, Placement)]
    places += [
        ((part, name), area.place) for part in ("camps", "zones") for name, area in getattr(scenario, part).items()
    ]
    for path, place in places:
        if len(place) > 2 and abs((floor := floors_meant(layout, place)[0]) - place[2]) > STANDING_HEIGHT:
            yield (*path, "at"), f"there is no floor near height {place[2]:g} here, so it is on the one at {floor:.0f}"


def _misplaced(scenario: Any, footing: Footing, map_id: str, content: Content) -> Iterator[Finding]:
    layout = footing.layout
    for part in ("camps", "zones"):
        for name, area in _part(scenario, part, dict).items():
            if _is_off_map(area, layout):
                yield (part, name, "at"), f"{quoted(name)} is {_where('off the map', layout, map_id)}"
    for name, side in _part(scenario, "sides", dict).items():
        if _is_off_map(_part(side, "deployment", dict), layout):
            yield ("sides", name, "deployment", "at"), f"it is {_where('off the map', layout, map_id)}"
    for group in _groups(scenario):
        standing: list[Standing] = []
        for path, unit in group:
            if not (at := _point(unit)):
                continue
            name, facing = quoted(_part(unit, "id", str)), _facing(unit)
            kind = content.classes.get(_part(unit, "class", str)) or SoldierClass.model_construct()
            floor = footing.floor_for(at, radius_of(kind))
            if isinstance(floor, str):
                yield (*path, "at"), f"{name} stands {_where(floor, layout, map_id)}"
                floor = floors_meant(layout, at)[0]
            elif kind.body and (misfit := box_misfit(layout, (*at[:2], floor), facing, kind.body.size)):
                size = "{:g} wide, {:g} long and {:g} high".format(*kind.body.size)
                yield (
                    (*path, "at"),
                    f"{name} does not fit: its body, {size}, is partly {_where(misfit, layout, map_id)}",
                )
            this = Standing(name, (at[0], at[1], floor), facing, kind)
            if words := next(filter(None, (crowding(this, other, layout.layered) for other in standing)), None):
                yield (*path, "at"), words
            standing.append(this)


def _is_off_map(area: Any, layout: Layout) -> bool:
    at = _point(area)
    return at is not None and not (0 <= at[0] <= layout.size[0] and 0 <= at[1] <= layout.size[1])


def _where(misfit: str, layout: Layout, map_id: str) -> str:
    if misfit == "off the map":
        return f"off the map {quoted(map_id)}, which runs from [0, 0] to [{layout.size[0]:g}, {layout.size[1]:g}]"
    if misfit.startswith("where"):
        return f"{misfit}, on the map {quoted(map_id)}"
    return f"{misfit} on the map {quoted(map_id)}"


def _groups(scenario: Any) -> Iterator[list[tuple[KeyPath, Any]]]:
    """The units that take the field together: those of the start, then each trigger's reinforcements."""
    yield [
        (("sides", name, "units", index), unit)
        for name, side in _part(scenario, "sides", dict).items()
        for index, unit in enumerate(_part(side, "units", list))
    ]
    for number, trigger in enumerate(_part(scenario, "triggers", list)):
        arrivals = _part(trigger, "reinforcements", dict)
        yield [
            (("triggers", number, "reinforcements", name, index), unit)
            for name in arrivals
            for index, unit in enumerate(_part(arrivals, name, list))
        ]


def _part(plain: Any, key: str, kind: type) -> Any:
    """The value at `key`, or an empty one if it is missing or was refused."""
    value = plain.get(key) if isinstance(plain, dict) else None
    return value if isinstance(value, kind) else kind()


def _point(plain: Any) -> tuple[float, ...] | None:
    """Its `at`, with its height if it has one."""
    at = _part(plain, "at", list)
    if not at or FAILED in at:
        return None
    return (*at[:2], plain["z"]) if isinstance(plain.get("z"), int | float) else tuple(at)


def _facing(unit: Any) -> float:
    facing = unit.get("facing", 0.0)
    return facing if isinstance(facing, int | float) else COMPASS.get(facing, 0.0)
