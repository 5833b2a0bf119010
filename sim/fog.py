"""What a side may know of a list of events (B17). Works on plain events, so also on those of a recording."""

from collections.abc import Iterable
from typing import Any

# Both sides learn that these happened, but one learns only the first fields, and finds the second ones empty.
_PUBLIC_PART = {
    "activation": (("side", "command_points"), ("unit",)),
    "end_activation": ((), ("unit",)),
    "order": (("side", "order", "command_points"), ("target", "at")),
}


def seen_by(events: Iterable[dict[str, Any]], side: str) -> list[dict[str, Any]]:
    """The events that `side` witnessed, without the watchers that it does not know."""
    seen = []
    for event in events:
        if side in event["seen_by"]:
            seen.append(_without_unknown_watchers(event) if event.get("mover_side") == side else event)
        elif event["event"] in _PUBLIC_PART:
            public, blank = _PUBLIC_PART[event["event"]]
            kept = {name: event[name] for name in ("event", "seq", "tick", *public)}
            seen.append({**kept, **dict.fromkeys(blank), "seen_by": [side]})
    return seen


def _without_unknown_watchers(test: dict[str, Any]) -> dict[str, Any]:
    known = {watcher["unit"] for watcher in test["watchers"] if watcher["known"]}
    watchers = [watcher for watcher in test["watchers"] if watcher["known"]]
    if "queue" not in test:
        return {**test, "watchers": watchers}
    return {
        **test,
        "queue": [unit for unit in test["queue"] if unit in known],
        "watchers": [watcher if watcher["blocker"] in known else {**watcher, "blocker": None} for watcher in watchers],
    }
