"""The difference between two contents, as plain values by section, id and key, which can be laid over a third."""

from collections.abc import Iterator
from typing import Any

from sim.specs.content import UNPLAYED, Content

Changes = dict[str, Any]

# A battle's ground and roster stay as they began. All else that it draws on can change while it is fought.
TUNABLE = tuple(name for name in Content.model_fields if name not in ("maps", "props", "scenarios", *UNPLAYED))
_SCENARIO_KEYS = {"ruleset": True, "phase_limit": True, "sides": {"__all__": {"command_points"}}}


def tunable_part(content: Content, scenario_id: str) -> Changes:
    plain = content.model_dump(mode="json", include=set(TUNABLE))
    if scenario := content.scenarios.get(scenario_id):
        keys: Any = _SCENARIO_KEYS
        plain["scenarios"] = {scenario_id: scenario.model_dump(mode="json", include=keys)}
    return plain


def difference(old: Changes, new: Changes) -> Changes:
    """What `new` adds to `old` or has otherwise. What it lacks is passed over, since a battle may still need it."""
    changes = {}
    for key, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            if inner := difference(old[key], value):
                changes[key] = inner
        elif key not in old or old[key] != value:
            changes[key] = value
    return changes


def merged(base: Changes, changes: Changes) -> Changes:
    return base | {
        key: merged(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def leaves(changes: Changes) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value, with the keys that lead to it."""
    for key, value in changes.items():
        inner = leaves(value) if isinstance(value, dict) else [((), value)]
        yield from (((key, *path), leaf) for path, leaf in inner)


def changed(content: Content, scenario_id: str, changes: Changes) -> Content:
    """Raises ValueError if the changes are not valid, or touch what a battle of this scenario cannot take."""
    allowed = tunable_part(content, scenario_id).get("scenarios", {})
    fixed = {path for path, _ in leaves(changes.get("scenarios", {}))} - {path for path, _ in leaves(allowed)}
    if barred := [*(changes.keys() - {*TUNABLE, "scenarios"}), *(".".join(("scenarios", *path)) for path in fixed)]:
        raise ValueError(f"`{min(barred)}` cannot change during a battle")
    present = content.model_dump(mode="json", include={section: set(ids) for section, ids in changes.items()})
    new = Content.model_validate(merged(present, changes))
    return content.model_copy(update={name: getattr(content, name) | getattr(new, name) for name in changes})
