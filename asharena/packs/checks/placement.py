"""Checks that need a map to be built: that it can be, and that everything placed on it fits."""

import math
from collections.abc import Iterator
from typing import Any

from asharena.packs.build.conversion import FAILED
from asharena.packs.checks.missions import misfits
from asharena.packs.checks.reachability import out_of_reach
from asharena.packs.checks.walkers import Walker
from asharena.packs.problems import Finding, KeyPath, quoted
from sim.space.layout import Layout, LayoutError, build_layout
from sim.specs.content import Content
from sim.specs.measures import TOLERANCE
from sim.specs.soldier import SoldierClass


def check_map(
    content: Content, map_id: str, scenarios: dict[str, Any], walkers: dict[str, dict[str, list[Walker]]]
) -> tuple[list[Finding], list[Finding]]:
    """The problems of a map and of the scenarios on it, and the warnings about those scenarios that have `walkers`.

    Scenarios come as plain values, so that a misplaced unit is reported along with whatever else is wrong there.
    """
    try:
        layout = build_layout(content.maps[map_id], content.props)
    except LayoutError as error:
        return [(("maps", map_id, *error.path), str(error))], []
    problems: list[Finding] = []
    warnings: list[Finding] = []
    for name, scenario in scenarios.items():
        start = ("scenarios", name)
        problems += [((*start, *path), message) for path, message in _misplaced(scenario, layout, map_id, content)]
        if name in content.scenarios:
            problems += [((*start, *path), words) for path, words in misfits(content, content.scenarios[name], layout)]
        if name in walkers and not problems:
            found = out_of_reach(content.scenarios[name], layout, walkers[name])
            warnings += [((*start, *path), message) for path, message in found]
    return problems, warnings


def _misplaced(scenario: Any, layout: Layout, map_id: str, content: Content) -> Iterator[Finding]:
    for part in ("camps", "zones"):
        for name, area in _part(scenario, part, dict).items():
            if _is_off_map(area, layout):
                yield (part, name, "at"), f"{quoted(name)} is {_where('off the map', layout, map_id)}"
    for name, side in _part(scenario, "sides", dict).items():
        if _is_off_map(_part(side, "deployment", dict), layout):
            yield ("sides", name, "deployment", "at"), f"it is {_where('off the map', layout, map_id)}"
    for group in _groups(scenario):
        standing: list[tuple[str, tuple[float, float], float]] = []
        for path, unit in group:
            if not (at := _point(unit)):
                continue
            name = quoted(_part(unit, "id", str))
            radius = content.classes.get(_part(unit, "class", str), SoldierClass.model_construct()).radius
            if misfit := layout.misfit(*at, radius):
                yield (*path, "at"), f"{name} stands {_where(misfit, layout, map_id)}"
            for other, there, other_radius in standing:
                if math.dist(at, there) < (gap := radius + other_radius) - TOLERANCE:
                    yield (*path, "at"), f"{name} stands on top of {other}; keep their centres {gap:g} units apart"
                    break
            standing.append((name, at, radius))


def _is_off_map(area: Any, layout: Layout) -> bool:
    at = _point(area)
    return at is not None and not (0 <= at[0] <= layout.size[0] and 0 <= at[1] <= layout.size[1])


def _where(misfit: str, layout: Layout, map_id: str) -> str:
    if misfit == "off the map":
        return f"off the map {quoted(map_id)}, which runs from [0, 0] to [{layout.size[0]:g}, {layout.size[1]:g}]"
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


def _point(plain: Any) -> tuple[float, float] | None:
    at = _part(plain, "at", list)
    return (at[0], at[1]) if at and FAILED not in at else None
