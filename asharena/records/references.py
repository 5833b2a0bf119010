"""The ids in a save's content that name nothing. A pack's are checked as it is read, but a save has no pack."""

import typing
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

from sim.core.schemas import place_of
from sim.specs.base import Ref
from sim.specs.consistency import objectives_in
from sim.specs.content import Content
from sim.specs.scenario import Scenario

KeyPath = tuple[str | int, ...]


def dangling_references(content: Content) -> Iterator[str]:
    """The place and the cause of each."""
    for path, name, sections in _references(content, ()):
        if not any(name in getattr(content, section, (name,)) for section in sections):
            yield f"{place_of(path)}: there is no `{name}` in {' or '.join(sections)}"
    for scenario_id, scenario in content.scenarios.items():
        for path, part, known in _parts_named(scenario):
            if part is not None and part not in known:
                yield f"{place_of(('scenarios', scenario_id, *path))}: the scenario has no `{part}`"


def _references(
    value: Any, path: KeyPath, sections: tuple[str, ...] = ()
) -> Iterator[tuple[KeyPath, str, tuple[str, ...]]]:
    """Each id in a value, with the sections that it may be from. In a table, the ids are the keys."""
    if isinstance(value, BaseModel):
        for name, key, own in _referring_fields(type(value)):
            yield from _references(getattr(value, name), (*path, key), own)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _references(key, path, sections)
            yield from _references(item, (*path, key))
    elif isinstance(value, tuple):
        for index, item in enumerate(value):
            yield from _references(item, (*path, index), sections)
    elif isinstance(value, str) and sections:
        yield path, value, sections


@cache
def _referring_fields(model: type[BaseModel]) -> list[tuple[str, str, tuple[str, ...]]]:
    """The fields that hold ids or other definitions: each one's name, its key, and the sections of its ids."""
    found = []
    for name, field in model.model_fields.items():
        parts = [*field.metadata, *_parts_of(field.annotation)]
        sections = tuple(part.section for part in parts if isinstance(part, Ref))
        if sections or any(isinstance(part, type) and issubclass(part, BaseModel) for part in parts):
            found.append((name, field.alias or name, sections))
    return found


def _parts_of(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in typing.get_args(annotation):
        yield from _parts_of(argument)


def _parts_named(scenario: Scenario) -> Iterator[tuple[KeyPath, str | None, Any]]:
    """Where a scenario names one of its own sides, camps, zones or units; the name; and all that there are."""
    for name, camp in scenario.camps.items():
        yield ("camps", name, "owner"), camp.owner, scenario.sides
    for path, _, objective in objectives_in(scenario):
        yield (*path, "camp"), objective.camp, scenario.camps
        yield (*path, "zone"), objective.zone, scenario.zones
    units = {soldier.id for _, soldier in scenario.roster()}
    for index, trigger in enumerate(scenario.triggers):
        for key, known in ("zone", scenario.zones), ("death", units), ("capture", scenario.camps):
            yield ("triggers", index, "when", key), getattr(trigger.when, key), known
        for side in (trigger.when.side, *trigger.reinforcements, *trigger.objectives):
            yield ("triggers", index), side, scenario.sides
        for number, effect in enumerate(trigger.effects):
            yield ("triggers", index, "effects", number, "zone"), effect.zone, scenario.zones
            yield ("triggers", index, "effects", number, "side"), effect.side, scenario.sides
    for index, trap in enumerate(scenario.traps):
        yield ("traps", index, "side"), trap.side, scenario.sides
