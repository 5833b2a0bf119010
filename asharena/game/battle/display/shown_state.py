"""A battle's state as far as it has been shown, built from its events alone. Knows nothing of Panda3D."""

import copy
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from sim.core.state import Sky
from sim.events import Event, of_kind
from sim.events.fighting import ShotEvent, TrapEvent
from sim.events.progress import ArriveEvent, EndEvent, RefitEvent
from sim.events.seeing import ExposureReport, SightedEvent, SpotReport
from sim.events.steel import ExchangeEvent, RollEvent
from sim.specs.scenario import Scenario

Xyz = tuple[float, float, float]
Alert = Literal["unaware", "reloading", "spotted", "aiming", "firing"]

TOLD = ("declare", "colours", "roll", "blow", "wound", "advantage", "pool", "mishap", "fall", "exchange_end")
MOVING_ON = ("move", "shot", "end_activation", "phase")
SOON = 0.7  # seconds: about the time to the next exposure test
ALERTS: dict[str, Alert] = {"unspotted": "unaware", "aiming": "aiming", "fired": "firing", "queued": "firing"}


@dataclass(frozen=True)
class ShownOverwatch:
    order: str
    target: str | None
    at: tuple[float, ...] | None
    radius: float | None


@dataclass(frozen=True)
class ShownTrap:
    at: Xyz
    radius: float
    side: str
    name: str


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
    prone: bool = False
    climb: str | None = None  # the ladder, vault or drop that it is in the middle of
    climbed: float = 0.0  # the share of that which is done
    shield_raised: bool = False
    health: int = 1
    max_health: int = 1
    loaded: int = 0
    shoots: bool = False  # whether it is known to have a ranged weapon
    statuses: tuple[str, ...] = ()
    overwatch: ShownOverwatch | None = None
    alert: Alert | None = None  # toward the present mover
    pool: int = 0  # under Steel
    wounds: tuple[tuple[str, int], ...] = ()  # the worst level in each region, of those that were seen given
    fate: str | None = None  # downed, rescued or perished, for the fallen of a side that rescues them
    until: int = 0  # the last phase in which it can be rescued


def xyz(point: Iterable[float]) -> Xyz:
    x, y, z = point
    return x, y, z


def trap_of(event: TrapEvent) -> ShownTrap:
    return ShownTrap(xyz(event["at"]), event["radius"], event["side"], event["name"])


def winners_in(end: EndEvent) -> tuple[str, ...]:
    return tuple(end.get("winners", [end["winner"]] if end["winner"] else []))


class ShownState:
    """The battle as one side's events tell it, or as all of them do."""

    def __init__(self, scenario: Scenario, events: Iterable[Event] = ()) -> None:
        self.units = {
            soldier.id: ShownUnit(soldier.id, side, soldier.name or soldier.id, soldier.class_id, soldier.leader)
            for side, soldier in scenario.roster()
        }
        self.camps = {name: camp.owner for name, camp in scenario.camps.items()}
        self.sky = Sky(scenario.light, scenario.weather)
        self.smoke: tuple[tuple[Xyz, float], ...] = ()
        self.broken: frozenset[int] = frozenset()
        self.traps: tuple[ShownTrap, ...] = ()
        self.phase = 0
        self.active = next(iter(scenario.sides))
        self.mover: str | None = None
        self.exchange: tuple[Event, ...] = ()  # of Steel: the one in hand, or the last until someone moves on
        self.earlier: tuple[Event, ...] = ()  # the latest exchange before that in which dice were rolled
        self.shots: tuple[ShotEvent, ...] = ()  # by soldiers, in this activation
        self.new_objectives: tuple[str, ...] = ()  # a side, for each time that its objectives were replaced
        self.over = False
        self.winners: tuple[str, ...] = ()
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

    @property
    def exchange_start(self) -> ExchangeEvent | None:
        """The event that began `exchange`."""
        return next(iter(of_kind(self.exchange[:1], ExchangeEvent)), None)

    def place(self, unit: str, position: Iterable[float], facing: float) -> None:
        """Stand a unit on the field."""
        self._change(unit, presence="field", position=xyz(position), facing=facing, climb=None, climbed=0.0)

    def fold(self, event: Event) -> None:
        """Take in the next event. One that changes nothing visible, or is of an unknown kind, is passed over."""
        self._fold_progress(event)
        self._fold_movement(event)
        self._fold_harm(event)
        self._fold_exchange(event)

    def _fold_progress(self, event: Event) -> None:
        match event["event"]:
            case "phase":
                self.phase, self.active = event["number"], event["side"]
            case "activation":
                self.mover = event["unit"]
            case "end_activation":
                self.mover, self.shots = None, ()
                self._clear_alerts()
            case "capture":
                self.camps[event["camp"]] = event["side"]
            case "objectives":
                self.new_objectives += (event["side"],)
            case "sky":
                self.sky = Sky(event["light"], event["weather"])
            case "smoke":
                self.smoke += ((xyz(event["at"]), event["radius"]),)
            case "smoke_cleared":
                index = [centre for centre, _ in self.smoke].index(xyz(event["at"]))
                self.smoke = self.smoke[:index] + self.smoke[index + 1 :]
            case "trap":
                others = tuple(trap for trap in self.traps if trap != trap_of(event))
                self.traps = (*others, trap_of(event)) if event["change"] in ("laid", "found") else others
            case "broken":
                self.broken |= frozenset(event["solids"])
            case "end":
                self.over, self.winners, self.reason = True, winners_in(event), event.get("reason") or ""
                self._clear_alerts()

    def _fold_movement(self, event: Event) -> None:
        match event["event"]:
            case "arrive" | "sighted":
                self.place(event["unit"], event["position"], event["facing"])
                self._change(event["unit"], crouched=event["crouched"], prone=event.get("prone", False))
                self._refit(event)
            case "lost":
                self._change(event["unit"], presence="remembered", position=xyz(event["position"]))
                self._change(event["unit"], alert=None, statuses=(), overwatch=None)
            case "retreat":
                self._change(event["unit"], presence="absent", statuses=(), overwatch=None)
            case "move":
                self.mover = event["unit"]
                self._change(event["unit"], position=xyz(event["to"]), facing=event["facing"])
                done = event.get("progress", 1) % 1
                self._change(event["unit"], climb=event.get("climb") if done else None, climbed=done)
            case "push":
                self._change(event["unit"], position=xyz(event["to"]), climb=None, climbed=0.0)
            case "stance":
                self._change(event["unit"], crouched=event["crouched"], shield_raised=event["shield_raised"])
                self._change(event["unit"], prone=event.get("prone", False))
            case "face":  # a watcher who turns round during a move has been roused by it
                self._change(event["unit"], facing=event["facing"])
                self._replace_alert(event["unit"], "unaware", "spotted")
            case "spot_test":
                self.mover = event["mover"]
                for spotter in event["watchers"]:
                    alert = _alert_on_spotting(spotter, self.units[spotter["unit"]])
                    self._change(spotter["unit"], facing=spotter["facing"], alert=alert)
            case "exposure_test":
                for watcher in event["watchers"]:
                    # One who has just turned round has yet to take its first glance, and is not unaware for that.
                    if watcher["verdict"] != "unspotted" or self.units[watcher["unit"]].alert != "spotted":
                        self._change(watcher["unit"], alert=_alert_on_exposure(watcher))
            case "overwatch":
                at, order = tuple(event["at"]) if event["at"] else None, event["order"]
                self._change(
                    event["unit"], overwatch=order and ShownOverwatch(order, event["target"], at, event["radius"])
                )

    def _fold_harm(self, event: Event) -> None:
        match event["event"]:
            case "shot":
                self.shots += (event,)
                self._change(event["target"], health=event["health"])
                if event["weapon"] == "ranged" and "slot" not in event:  # `loaded` is of the main weapon
                    self._change(event["unit"], loaded=event["loaded"], shoots=True)
                    if not event["loaded"] and self.units[event["unit"]].alert:
                        self._change(event["unit"], alert="reloading")
            case "reloaded" if "slot" not in event:
                self._load(event["unit"], event["loaded"])
                self._replace_alert(event["unit"], "reloading", "aiming")
            case "refit":
                self._refit(event)
            case "health":
                self._change(event["unit"], health=event["health"])
            case "status":
                others = tuple(status for status in self.units[event["unit"]].statuses if status != event["status"])
                self._change(event["unit"], statuses=(*others, event["status"]) if event["on"] else others)
            case "fall":
                self._change(event["unit"], presence="fallen", health=0, statuses=(), overwatch=None, alert=None)
                facing = event.get("facing", self.units[event["unit"]].facing)
                self._change(event["unit"], position=xyz(event["position"]), facing=facing, climb=None)
            case "downed":
                self._change(event["unit"], fate="downed", until=event["until"])
            case "rescued" | "perished":
                self._change(event["unit"], fate=event["event"])

    def _fold_exchange(self, event: Event) -> None:
        if event["event"] in (*MOVING_ON, "exchange"):
            self.earlier = self.exchange if of_kind(self.exchange, RollEvent) else self.earlier
            self.exchange = (event,) if event["event"] == "exchange" else ()
        elif self.exchange and event["event"] in TOLD:
            self.exchange += (event,)
        match event["event"]:
            case "exchange":
                for unit, fighter in event["fighters"].items():
                    self._change(unit, pool=fighter["pool"])
            case "pool" | "declare":
                self._change(event["unit"], pool=event["pool"])
            case "wound":
                wounds = dict(self.units[event["unit"]].wounds)
                if event["level"] > wounds.get(event["region"], 0):
                    self._change(event["unit"], wounds=tuple((wounds | {event["region"]: event["level"]}).items()))
            case "mended":
                self._change(event["unit"], wounds=tuple(event["wounds"].items()))

    def _change(self, unit: str, **fields: Any) -> None:
        if not fields.items() <= vars(self.units[unit]).items():
            self.units[unit] = replace(self.units[unit], **fields)

    def _refit(self, event: ArriveEvent | SightedEvent | RefitEvent) -> None:
        self._change(
            event["unit"], health=event["health"], max_health=event["max_health"], shield_raised=event["shield_raised"]
        )
        self._load(event["unit"], event["loaded"])

    def _load(self, unit: str, loaded: int) -> None:
        self._change(unit, loaded=loaded, shoots=self.units[unit].shoots or loaded > 0)

    def _replace_alert(self, unit: str, old: Alert, new: Alert) -> None:
        if self.units[unit].alert == old:
            self._change(unit, alert=new)

    def _clear_alerts(self) -> None:
        for unit in self.units:
            self._change(unit, alert=None)


def _alert_on_spotting(watcher: SpotReport, figure: ShownUnit) -> Alert:
    if not watcher["spotted"]:
        return "unaware"
    if figure.alert in (None, "unaware") or watcher["aim"] < 1:
        return "reloading" if figure.shoots and not figure.loaded else "aiming" if watcher["aim"] < 1 else "spotted"
    return figure.alert or "spotted"


def _alert_on_exposure(watcher: ExposureReport) -> Alert:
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
