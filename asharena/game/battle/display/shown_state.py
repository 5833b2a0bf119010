"""What is shown of a battle, folded from its events alone. Knows nothing of Panda3D or of the rules."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from sim.specs.scenario import Scenario

Event = Mapping[str, Any]
Xyz = tuple[float, float, float]
Alert = Literal["unaware", "reloading", "spotted", "aiming", "firing"]

# Event fields that say the same of a unit as the figure's field of that name.
BODY = ("facing", "crouched", "shield_raised", "health", "max_health", "loaded")
TOLD = ("declare", "colours", "roll", "blow", "wound", "advantage", "pool", "mishap", "fall", "exchange_end")
MOVING_ON = ("move", "shot", "end_activation", "phase")
SOON = 0.7  # seconds: about the time to the next exposure test
ALERTS: dict[str, Alert] = {"unspotted": "unaware", "aiming": "aiming", "fired": "firing", "queued": "firing"}


@dataclass(frozen=True)
class Overwatch:
    order: str
    target: str | None
    at: tuple[float, ...] | None
    radius: float


@dataclass(frozen=True)
class ShownUnit:
    """One unit as last known. A change makes a new figure, so `is` tells whether there has been one."""

    id: str
    side: str
    name: str
    class_id: str
    leader: bool
    presence: Literal["absent", "field", "remembered", "fallen"] = "absent"
    position: Xyz = (0.0, 0.0, 0.0)
    facing: float = 0.0
    crouched: bool = False
    shield_raised: bool = False
    health: int = 1
    max_health: int = 1
    loaded: int = 0
    shoots: bool = False  # whether it is known to have a ranged weapon
    statuses: tuple[str, ...] = ()
    overwatch: Overwatch | None = None
    alert: Alert | None = None  # toward the present mover
    pool: int = 0  # under Steel
    wounds: tuple[tuple[str, int], ...] = ()  # the worst level in each region, of those that were seen given
    fate: str | None = None  # downed, rescued or perished, for the fallen of a side that rescues them
    until: int = 0  # the last phase in which it can be rescued


def xyz(point: Iterable[float]) -> Xyz:
    x, y, z = point
    return x, y, z


class ShownState:
    """The battle as one side's events tell it, or as all of them do."""

    def __init__(self, scenario: Scenario, events: Iterable[Event] = ()) -> None:
        self.units = {
            soldier.id: ShownUnit(soldier.id, side, soldier.name or soldier.id, soldier.class_id, soldier.leader)
            for side, soldier in scenario.roster()
        }
        self.camps = {name: camp.owner for name, camp in scenario.camps.items()}
        self.smoke: tuple[tuple[Xyz, float], ...] = ()
        self.broken: frozenset[int] = frozenset()
        self.phase = 0
        self.active = next(iter(scenario.sides))
        self.mover: str | None = None
        self.exchange: tuple[Event, ...] = ()  # of Steel: the one in hand, or the last until someone moves on
        self.earlier: tuple[Event, ...] = ()  # the latest exchange before that in which dice were rolled
        self.shots: tuple[Event, ...] = ()  # by soldiers, in this activation
        self.over = False
        self.winner: str | None = None
        self.reason = ""
        for event in events:
            self.fold(event)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ShownState) and vars(self) == vars(other)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.units, twin.camps = dict(self.units), dict(self.camps)
        return twin

    def standing(self) -> list[ShownUnit]:
        """The units that are known to be on the field now."""
        return [figure for figure in self.units.values() if figure.presence == "field"]

    def fold(self, event: Event) -> None:
        """Take in the next event. One that changes nothing visible, or is of an unknown kind, is passed over."""
        if event["event"] in (*MOVING_ON, "exchange") and any(each["event"] == "roll" for each in self.exchange):
            self.earlier = self.exchange
        if event["event"] in MOVING_ON:
            self.exchange = ()
        elif event["event"] == "exchange" or (self.exchange and event["event"] in TOLD):
            self.exchange = (*self.exchange, event) if event["event"] != "exchange" else (event,)
        if handler := getattr(self, f"_on_{event['event']}", None):
            handler(event)

    def _change(self, unit: str | None, **fields: Any) -> None:
        if unit is not None:
            figure = self.units[unit]
            if any(getattr(figure, name) != value for name, value in fields.items()):
                self.units[unit] = replace(figure, **fields)

    def _on_body(self, event: Event) -> None:
        self._change(event["unit"], **{name: event[name] for name in BODY if name in event})
        if event.get("loaded"):
            self._change(event["unit"], shoots=True)

    _on_stance = _on_refit = _on_health = _on_body

    def _on_face(self, event: Event) -> None:
        """A watcher who turns round during a move has been roused by it."""
        self._on_body(event)
        if self.units[event["unit"]].alert == "unaware":
            self._change(event["unit"], alert="spotted")

    def _on_reloaded(self, event: Event) -> None:
        self._on_body(event)
        if self.units[event["unit"]].alert == "reloading":
            self._change(event["unit"], alert="aiming")

    def _on_arrive(self, event: Event) -> None:
        self._on_body(event)
        self._change(event["unit"], presence="field", position=xyz(event["position"]))

    def _on_sighted(self, event: Event) -> None:
        self._on_arrive(event)

    def _on_lost(self, event: Event) -> None:
        self._change(event["unit"], presence="remembered", position=xyz(event["position"]))
        self._change(event["unit"], alert=None, statuses=(), overwatch=None)

    def _on_phase(self, event: Event) -> None:
        self.phase, self.active = event["number"], event["side"]

    def _on_activation(self, event: Event) -> None:
        self.mover = event["unit"]

    def _on_end_activation(self, event: Event) -> None:
        self.mover, self.shots = None, ()
        for unit in self.units:
            self._change(unit, alert=None)

    def _on_move(self, event: Event) -> None:
        self.mover = event["unit"]
        self._change(event["unit"], position=xyz(event["to"]), facing=event["facing"])

    def _on_push(self, event: Event) -> None:
        self._change(event["unit"], position=xyz(event["to"]))

    def _on_spot_test(self, event: Event) -> None:
        self.mover = event["mover"]
        for watcher in event["watchers"]:
            alert = _alert_on_spotting(watcher, self.units[watcher["unit"]])
            self._change(watcher["unit"], facing=watcher["facing"], alert=alert)

    def _on_exposure_test(self, event: Event) -> None:
        for watcher in event["watchers"]:
            # One who has just turned round has yet to take its first glance, and is not unaware for that.
            if watcher["verdict"] != "unspotted" or self.units[watcher["unit"]].alert != "spotted":
                self._change(watcher["unit"], alert=_alert_on_exposure(watcher))

    def _on_shot(self, event: Event) -> None:
        self._change(event["target"], health=event["health"])
        if event["unit"] is not None:
            self.shots += (event,)
        if event["weapon"] == "ranged":
            self._change(event["unit"], loaded=event["loaded"], shoots=True)
            if not event["loaded"] and self.units[event["unit"]].alert:
                self._change(event["unit"], alert="reloading")

    def _on_fall(self, event: Event) -> None:
        self._change(event["unit"], presence="fallen", health=0, statuses=(), overwatch=None, alert=None)
        self._change(event["unit"], position=xyz(event["position"]))

    def _on_downed(self, event: Event) -> None:
        self._change(event["unit"], fate="downed", until=event["until"])

    def _on_rescued(self, event: Event) -> None:
        self._change(event["unit"], fate=event["event"])

    _on_perished = _on_rescued

    def _on_exchange(self, event: Event) -> None:
        for unit, looks in event["fighters"].items():
            self._change(unit, pool=looks["pool"])

    def _on_pool(self, event: Event) -> None:
        self._change(event["unit"], pool=event["pool"])

    _on_declare = _on_pool

    def _on_wound(self, event: Event) -> None:
        wounds = dict(self.units[event["unit"]].wounds)
        if event["level"] > wounds.get(event["region"], 0):
            self._change(event["unit"], wounds=tuple((wounds | {event["region"]: event["level"]}).items()))

    def _on_mended(self, event: Event) -> None:
        self._change(event["unit"], wounds=tuple(event["wounds"].items()))

    def _on_retreat(self, event: Event) -> None:
        self._change(event["unit"], presence="absent", statuses=(), overwatch=None)

    def _on_status(self, event: Event) -> None:
        others = tuple(status for status in self.units[event["unit"]].statuses if status != event["status"])
        self._change(event["unit"], statuses=(*others, event["status"]) if event["on"] else others)

    def _on_overwatch(self, event: Event) -> None:
        order = None
        if event["order"]:
            order = Overwatch(event["order"], event["target"], event["at"] and tuple(event["at"]), event["radius"])
        self._change(event["unit"], overwatch=order)

    def _on_capture(self, event: Event) -> None:
        self.camps[event["camp"]] = event["side"]

    def _on_smoke(self, event: Event) -> None:
        self.smoke += ((xyz(event["at"]), event["radius"]),)

    def _on_smoke_cleared(self, event: Event) -> None:
        index = [centre for centre, _ in self.smoke].index(xyz(event["at"]))
        self.smoke = self.smoke[:index] + self.smoke[index + 1 :]

    def _on_broken(self, event: Event) -> None:
        self.broken |= frozenset(event["solids"])

    def _on_end(self, event: Event) -> None:
        self.over, self.winner, self.reason = True, event["winner"], event.get("reason") or ""
        for unit in self.units:
            self._change(unit, alert=None)


def _alert_on_spotting(watcher: Event, figure: ShownUnit) -> Alert:
    if not watcher["spotted"]:
        return "unaware"
    if figure.alert in (None, "unaware") or watcher["aim"] < 1:
        return "reloading" if figure.shoots and not figure.loaded else "aiming" if watcher["aim"] < 1 else "spotted"
    return figure.alert or "spotted"


def _alert_on_exposure(watcher: Event) -> Alert:
    verdict = watcher["verdict"]
    if verdict not in ("unspotted", "fired") and watcher["weapon"] == "ranged" and not watcher["loaded"]:
        if not 0 < watcher["cooldown"] <= SOON:
            return "reloading"
        if verdict == "reloading":
            return "firing"
    if verdict not in ("unspotted", "aiming") and not watcher["chance"]:
        return "spotted"
    if watcher["detail"] == "cooling":
        return "firing" if watcher["cooldown"] <= SOON else "aiming"
    if verdict == "no_reason":
        return "firing"
    if verdict == "count":
        return "firing" if watcher["count"] + 1 >= watcher["needed"] else "aiming"
    return ALERTS.get(verdict, "spotted")
