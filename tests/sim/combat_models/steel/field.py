"""Drills under Steel: the built-in tables, and soldiers whose numbers are the test's own."""

from functools import cache

from sim.combat_models.steel.fighters import state_of
from sim.commands import Declare
from tests.sim import helpers
from tests.sim.combat.steel.loaded_fights import tables
from tests.sim.helpers import Happenings

SECTIONS = ("manoeuvres", "steel_weapons", "steel_items", "hit_zones", "body_regions", "hazards")
ORDINARY = dict.fromkeys(
    ("strength", "agility", "toughness", "endurance", "health", "willpower", "wit", "perception"), 4
)
STURDY = {"toughness": 10, "wears": ["heavy_plate", "helmet", "mail_gloves", "greaves"]}  # no blow of a drill wounds it
PURE = {"melee.pure": True}
QUIET = {"reaction.shooters": 0}  # no holder strikes but in an exchange, or at a mover who leaves


def swordsman(side, name, at, facing, steel=(), **keys):
    """With a sword that reaches 128, no gun unless one is given, and a pool of 12."""
    keys = {"gun": None, "blade": {}, **keys}
    return side(name, at, facing, steel=ORDINARY | {"proficiency": 8} | dict(steel), **keys)


def a(at=(500, 500), facing="north", name="a", **keys):
    return swordsman(helpers.blue, name, at, facing, **keys)


def b(at=(500, 600), facing="south", name="b", **keys):
    return swordsman(helpers.red, name, at, facing, **keys)


@cache
def _sections():
    plain = tables().model_dump(mode="json", include={*SECTIONS, "statuses"}, exclude_defaults=True)
    return plain | {"statuses": {name: status for name, status in plain["statuses"].items() if "plight" in status}}


def drill(*soldiers, rules=(), **keys):
    """Unless they are given, `a` has just been activated, and `b` faces it from 100 north."""
    names = {unit["placement"]["id"] for unit in soldiers}
    soldiers = [*([] if "a" in names else [a()]), *([] if "b" in names else [b()]), *soldiers]
    sections = _sections() | {"statuses": _sections()["statuses"] | keys.pop("statuses", {})}
    return helpers.drill(*soldiers, rules={"melee.model": "steel", **dict(rules)}, **sections, **keys)


def fighter(battle, unit):
    """The true state, which may be changed."""
    return state_of(battle.battle._board).fighters[unit]


def asked(battle):
    prompt = battle.view.prompt
    return prompt and (prompt.unit, prompt.kind)


def answer_until(battle, unit=None, kind=None, **words):
    """Answer as advised, or with the word given for a kind of question, until this question or the last."""
    events = Happenings()
    while (prompt := battle.view.prompt) and (prompt.unit, prompt.kind) != (unit, kind):
        command = Declare(choice=words[prompt.kind]) if prompt.kind in words else prompt.advice().command
        events += battle.declare(**dict(command))
    assert asked(battle) == (unit and (unit, kind))
    return events
