"""Drills: tiny battles built from plain numbers, so that what must happen can be worked out by hand.

Unless a test says otherwise, blue's `a` stands at (500, 500) facing north and has just been activated, and red's `b`
stands 600 north of it, facing south. Each has 1,000 health, 1,000 movement and a GUN, under the standard rules.
"""

import copy
from functools import partial

import pytest

from sim.battle import Battle
from sim.commands import COMMANDS, IllegalCommand
from sim.specs.content import Content

GUN = {"damage": 10, "accuracy": 0.8, "magazine": 10, "rate": 2, "reload": 4, "range": {"effective": 1000, "max": 1500}}
BLADE = {"kind": "melee", "damage": 20, "accuracy": 0.5, "rate": 2, "reach": {"min": 48, "close": 80, "max": 128}}
POT = {"kind": "thrown", "damage": 30, "accuracy": 1, "blast": 64, "range": {"effective": 700, "max": 700}}
SURE = {"accuracy": 1}  # with CERTAIN, a weapon that never misses
CERTAIN = {"fire.max_chance": 1, "fire.reaction_accuracy": 1, "fire.critical_damage": 1, "melee.counter_accuracy": 1}
SILENT = {"reaction.shooters": 0}  # watchers are judged and queued, but nobody reacts
TEST = 0.64  # seconds from one exposure test to the next

_PLACEMENT_KEYS = ("crouched", "prone", "shield_raised", "leader")


def soldier(name, at, facing, gun=GUN, blade=None, pot=None, shield=None, **keys):
    """A unit with a class and weapons of its own. `gun`, `blade` and `pot` hold changes to GUN, BLADE and POT."""
    placement = {"id": name, "class": name, "at": at, "facing": facing}
    placement |= {key: keys.pop(key) for key in _PLACEMENT_KEYS if key in keys}
    kind, weapons, items = {"health": 1000, "movement": 1000, **keys}, {}, {}
    for slot, word, base, changes in (
        ("weapon", "gun", GUN, gun),
        ("sidearm", "blade", BLADE, blade),
        ("thrown", "pot", POT, pot),
    ):
        if changes is not None:
            kind[slot] = f"{name}_{word}"
            weapons[kind[slot]] = base | changes
    if shield is not None:
        kind["shield"] = f"{name}_shield"
        items[kind["shield"]] = {"kind": "shield", "cover": shield}
    return {"side": None, "placement": placement, "classes": {name: kind}, "weapons": weapons, "items": items}


def blue(name="a", at=(500, 500), facing="north", **keys):
    return soldier(name, at, facing, **keys) | {"side": "blue"}


def red(name="b", at=(500, 1100), facing="south", **keys):
    return soldier(name, at, facing, **keys) | {"side": "red"}


def wall(height=120, at=(500, 524), width=200, **keys):
    """By default just north of `a`. From `b`, 33 high leaves 20 of its 32 points in view, 39.5 16, 61 3, and 67.5 1."""
    return {"at": at, "size": (width, 8, height), **keys}


def drill(*soldiers, rules=(), solids=(), scenario=(), patch=(), seed=0, active="a", **sections):
    """`rules`, `scenario` and `patch` (which starts from the content's root) map dotted keys to values."""
    names = {unit["placement"]["id"] for unit in soldiers}
    soldiers = [*([] if "a" in names else [blue()]), *([] if "b" in names else [red()]), *soldiers]
    sides = {
        side: {"command_points": 20, "units": [unit["placement"] for unit in soldiers if unit["side"] == side]}
        for side in dict.fromkeys(("blue", "red", *(unit["side"] for unit in soldiers)))
    }
    plain = {
        "rulesets": {"standard": {}},
        "maps": {"field": {"size": (3072, 3072), "solids": solids}},
        "scenarios": {"drill": {"map": "field", "sides": sides}},
        **sections,
    }
    for section in ("classes", "weapons", "items"):
        plain[section] = plain.get(section, {}) | {
            key: spec for unit in soldiers for key, spec in unit[section].items()
        }
    plain = copy.deepcopy(plain)
    for root, changes in (("rulesets.standard.", rules), ("scenarios.drill.", scenario), ("", patch)):
        for key, value in dict(changes).items():
            _put(plain, (root + key).split("."), value)
    started = Drill(Battle(Content.model_validate(plain), "drill", seed))
    if active:
        started.activate(active)
    return started


def _put(plain, path, value):
    for key in path[:-1]:
        plain = plain[int(key)] if isinstance(plain, list) else plain.setdefault(key, {})
    plain[path[-1]] = value


def refused(words):
    return pytest.raises(IllegalCommand, match=words)


class Happenings(list):
    """Events, with ways to pick from them."""

    def of(self, name, /, **fields):
        return Happenings(event for event in self if event["event"] == name and fields.items() <= event.items())

    def readings(self, watcher="b", test="exposure_test"):
        """What each test recorded of one watcher."""
        return Happenings(each for event in self.of(test) for each in event["watchers"] if each["unit"] == watcher)

    def verdicts(self, watcher="b"):
        return self.readings(watcher).each("verdict")

    def each(self, *names):
        return [tuple(event[name] for name in names) if names[1:] else event[names[0]] for event in self]


class Drill:
    """A battle with a method for each command, named by its script word. The first key may be given alone."""

    def __init__(self, battle):
        self.battle = battle
        self.log = Happenings(battle.opening)

    def __getattr__(self, word):
        return partial(self._send, COMMANDS[word])

    def _send(self, kind, *first, **keys):
        events = Happenings(self.battle.apply(kind(**dict(zip(kind.model_fields, first, strict=False)), **keys)))
        self.log += events
        return events

    @property
    def view(self):
        return self.battle.view(self.battle.deciding)

    @property
    def mover(self):
        return self.view.activation

    def unit(self, name):
        """A unit as its own side sees it."""
        side = next(side for side, soldier in self.battle.scenario.roster() if soldier.id == name)
        return self.battle.view(side).units[name]

    def place(self, name):
        return pytest.approx(self.unit(name).position[:2], abs=0.011)

    def known(self, side="blue"):
        units = self.battle.view(side).units.values()
        return {unit.id for unit in units if unit.side != side and unit.presence == "field"}

    def switch_to(self, name, **ending):
        """End the activation, and begin another."""
        return Happenings(self.end_activation(**ending) + self.activate(name))

    def pass_phases(self, phases=1, then=None):
        """End the activation in hand and this many phases, then activate a unit."""
        events = self.end_activation() if self.mover else Happenings()
        for _ in range(phases):
            events += self.end_phase()
        return Happenings(events + (self.activate(then) if then else []))
