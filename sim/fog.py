"""What a side may know of a list of events (B17). Works on plain events, so also on those of a recording."""

from collections.abc import Iterable

from sim.events import Event, public_part


def seen_by(events: Iterable[Event], side: str) -> list[Event]:
    """The events that `side` witnessed, without the watchers that it does not know, and the public part of others."""
    seen = []
    for event in events:
        if side in event["seen_by"]:
            seen.append(_without_unknown_watchers(event, side))
        elif public := public_part(event):
            public["seen_by"] = [side]
            seen.append(public)
    return seen


def _without_unknown_watchers(event: Event, side: str) -> Event:
    if event["event"] == "spot_test" and event["mover_side"] == side:
        event = event.copy()
        event["watchers"] = [watcher for watcher in event["watchers"] if watcher["known"]]
    elif event["event"] == "exposure_test" and event["mover_side"] == side:
        known = {watcher["unit"]: watcher for watcher in event["watchers"] if watcher["known"]}
        event = event.copy()
        event["queue"] = [unit for unit in event["queue"] if unit in known]
        event["watchers"] = [each if each["blocker"] in known else each | {"blocker": None} for each in known.values()]
    return event
