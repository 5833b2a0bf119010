"""Every key of the content changes how some battle goes. A new key fails here until a scene in scenes.yaml shows it."""

import copy
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
import yaml

from sim.commands import IllegalCommand, read_command
from sim.specs.base import Spec
from sim.specs.content import Content
from tests.sim.helpers import blue, drill, red

SCENES = yaml.safe_load(Path(__file__).with_name("scenes.yaml").read_text(encoding="utf-8"))
SECTIONS = ("rulesets", "weapons", "items", "classes", "skills", "orders", "statuses", "traits")
LABELS = {"name", "description", "faction", "model", "trim"}
# These have a test like this one of their own, in tests/sim/steel.
FOR_STEEL = (
    *(f"{section}.steel" for section in ("rulesets", "weapons", "items", "classes")),
    *("rulesets.melee.pure", "weapons.proficiency", "statuses.plight"),
)
# An item's kind says only which slot may hold it, and an order with one of these effects is refused on loading.
# A class's training is for the camp: see tests/warband.
NOT_FOR_BATTLE = (
    *FOR_STEEL,
    "rulesets.turn.scheme",  # see tests/sim/schemes
    "items.kind",
    "classes.training",
    *(f"orders.effects.0.{name}" for name in ("who", "movement", "strike", "throw", "lay", "disarm")),
    "skills.effects.0.lay.effects.0.reveal",  # a trap gives its victim away in any case
)

# Long bursts at middling odds, so that a change in a chance changes some hit.
GUN = {"damage": 40, "accuracy": 0.7, "magazine": 60, "ammo": 200, "burst": 20, "rate": 40, "reload": 1}
KIT = {
    "gun": GUN | {"aim_time": 0.5, "range": {"effective": 500, "max": 1500}},
    "pot": {},
    "shield": 0.4,
    "health": 100_000,
    "attributes": dict.fromkeys(("strength", "dexterity", "constitution", "intelligence", "speed", "perception"), 2),
    "items": ["kit"],
    "traits": ["quirk"],
    "skills": ["feat", "boon"],
}
EVERYWHERE = {"target": "ground", "radius": 3000, "affects": "all", "through_solids": True}
DEFINITIONS = {
    "weapons": {"pike": {"kind": "melee", "reach": {"max": 192}}},
    "items": {"kit": {"armour": 5, "load": 0.1}, "plate": {"kind": "armour", "armour": 20}},
    "statuses": {"mood": {"phases": 9}, "weak": {"phases": 9, "modifiers": {"damage": 0.5}}},
    "traits": {"quirk": {"when": "alone", "modifiers": {"damage": 2}}},
    "skills": {
        "feat": {"target": "enemy", "effects": [{"strike": {"weapon": "ranged"}}]},
        "boon": EVERYWHERE | {"share": 0, "range": 3000, "effects": [{"heal": 20}]},
    },
    "orders": {
        "call": {"affects": "all", "effects": [{"status": "mood"}]},
        "mark": EVERYWHERE | {"effects": [{"damage": 20}]},
    },
}


def outcome(name, change=()):
    """Shots, verdicts, places, wounds and refusals: nothing that merely repeats a key."""
    scene = SCENES[name]
    soldiers = blue(blade={"burst": 20, "rate": 40}, **KIT), blue("z", (100, 100)), red(**KIT)
    others = [red(**keys) for keys in scene.get("others", ())]
    patch = {"scenarios.drill.sides.blue.orders": ["call", "mark"], **dict(flattened(scene["patch"])), **dict(change)}
    battle = drill(*soldiers, *others, patch=copy.deepcopy(patch), active=None, **DEFINITIONS)
    refusals = []
    for number, line in enumerate([{"order": "call"}, {"activate": "a"}, *scene["script"]]):
        try:
            battle.log += battle.battle.apply(read_command(line))
        except IllegalCommand:
            refusals.append(number)
    log = battle.log
    verdicts = [[watcher["verdict"] for watcher in test["watchers"]] for test in log.of("exposure_test")]
    places = log.of("move").each("to") + log.of("push").each("to")
    return log.of("shot").each("unit", "hit", "health"), verdicts, places, log.of("health").each("health"), refusals


usual = cache(outcome)


def flattened(changes, path=""):
    for key, value in changes.items():
        yield from flattened(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]


def keys_of(spec, path):
    for name, field in spec.model_fields.items():
        kinds = (field.annotation, *get_args(field.annotation))
        if inner := [kind for kind in kinds if isinstance(kind, type) and issubclass(kind, Spec)]:
            yield from keys_of(inner[0], f"{path}.{name}" + ".0" * (name == "effects"))
        elif name not in LABELS:
            yield f"{path}.{name}"


CHANGES = [(name, *change) for name, scene in SCENES.items() for change in flattened(scene["changes"])]


@pytest.mark.parametrize(("scene", "key", "value"), CHANGES, ids=[f"{scene}: {key}" for scene, key, _ in CHANGES])
def test_a_key_changes_the_outcome_of_its_scene(scene, key, value):
    assert outcome(scene, {key: value}) != usual(scene)


@pytest.mark.parametrize("scene", SCENES)
def test_a_label_changes_no_outcome(scene):
    assert outcome(scene, {"rulesets.standard.name": "Other"}) == usual(scene)


def test_every_key_has_a_scene():
    keys = {key for name in SECTIONS for key in keys_of(get_args(Content.model_fields[name].annotation)[1], name)}
    shown = {f"{section}.{key}" for section, _, key in (change[1].split(".", 2) for change in CHANGES)}
    keys.add("items.armour")  # a number, as well as a table of sides
    assert shown == {key for key in keys if not key.startswith(NOT_FOR_BATTLE)}
