"""What a side may know of a list of events (B17). Works on plain events, so also on those of a recording."""

from collections.abc import Iterable

from sim.events import Event, public_part
from sim.events.seeing import ExposureReport, ExposureTestEvent, SpotReport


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
    if event["event"] == "spot_test":
        event = event.copy()
        event["watchers"] = [each for each in event["watchers"] if _is_known(each, side, event["mover_side"])]
    elif event["event"] == "exposure_test":
        known = {each["unit"]: each for each in event["watchers"] if _is_known(each, side, event["mover_side"])}
        unknown = {each["unit"] for each in event["watchers"]} - known.keys()
        event = event.copy()
        event["queue"] = [unit for unit in event["queue"] if unit in known]
        event["watchers"] = [_without_unknown_names(each, event, side, unknown) for each in known.values()]
    return event


def _without_unknown_names(
    watcher: ExposureReport, test: ExposureTestEvent, side: str, unknown: set[str]
) -> ExposureReport:
    """With more than two sides, a watcher may be paired with a friend of the mover that a third side has not seen."""
    watcher, partner = watcher.copy(), watcher["paired_with"]
    if watcher["blocker"] in unknown:
        watcher["blocker"] = None
    if partner in unknown or ("known_to" in watcher and side != test["mover_side"] and partner != test["mover"]):
        watcher["paired_with"] = None
    return watcher


def _is_known(watcher: SpotReport | ExposureReport, side: str, mover_side: str) -> bool:
    if "known_to" in watcher:
        return side in watcher["known_to"]
    return watcher["known"] or side != mover_side  # with two sides, the other one's watchers are its own
