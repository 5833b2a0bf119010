"""Whole battles of seeded random play on the built-in content, each played once and shared between tests."""

import random
from functools import cache
from typing import NamedTuple

from asharena.packs import load_content
from sim import commands
from sim.ai import make_player
from sim.battle import Battle
from sim.combat_models.steel.view import fighter_view
from sim.specs.content import Content

PRESETS = ("standard", "valkyria", "realistic")
TRIGGERS = ("loiter", "pin", "grid")
MOST_COMMANDS = 5000

_GAITS = ("walk", "run", "sprint")
_YARD = {
    "size": (1024, 1024),
    "hills": [{"at": (700, 500), "radius": 250, "height": 50}],
    "solids": [
        {"at": (300, 512), "size": (160, 16, 120)},
        {"at": (560, 512), "size": (96, 16, 38), "breakable": True},
        {"at": (420, 700), "size": (240, 16, 120), "breakable": True},
        {"at": (800, 512), "size": (96, 96, 100), "shape": "foliage"},
    ],
}


class Setting(NamedTuple):
    scenario: str
    preset: str
    trigger: str
    seed: int = 0

    def __str__(self):
        return "-".join(map(str, self))


class Turn(NamedTuple):
    command: commands.Command
    events: list
    after: Battle


class Game(NamedTuple):
    start: Battle
    turns: list
    events: list


@cache
def built_in():
    return load_content()


BRAWLS = [
    Setting("brawl", preset, trigger, seed)
    for seed, (preset, trigger) in enumerate((preset, trigger) for preset in PRESETS for trigger in TRIGGERS)
]
BRAWLS += [Setting("brawl", "steel", trigger, seed) for seed, trigger in enumerate(TRIGGERS)]
BRAWLS += [Setting("dark_brawl", preset, "loiter", seed) for seed, preset in enumerate((*PRESETS, "steel"))]
BRAWLS += [Setting("mined_brawl", preset, "loiter", seed) for seed, preset in enumerate(("valkyria", "steel"))]
SCENARIOS = [
    Setting(scenario, PRESETS[number % 3], TRIGGERS[(number + number // 3) % 3])
    for number, scenario in enumerate(built_in().standalone)
]


@cache
def played(setting):
    content = content_of(setting)
    battle, luck = Battle(content, setting.scenario, setting.seed), random.Random(str(setting))
    game, player = Game(battle.copy(), [], list(battle.opening)), make_player(content, "random", setting.seed)
    while not battle.over and len(game.turns) < MOST_COMMANDS:
        view = battle.view(battle.deciding)
        command = _rare_command(view, luck) if luck.random() < 0.5 else None
        if command is None or view.why_not(command):
            command = player.decide(view)
        game.turns.append(Turn(command, list(battle.apply(command)), battle.copy()))
        game.events.extend(game.turns[-1].events)
    return game


def content_of(setting):
    content = built_in()
    scenario = content.scenarios.get(setting.scenario)
    rules = content.rulesets[setting.preset].model_dump()
    rules["sight"]["trigger"] = setting.trigger
    rules["melee"]["pure"] = setting.preset == "steel" and setting.trigger != "pin"
    added = Content.model_validate(
        {"rulesets": {"rules": rules}, "maps": {"yard": _YARD}, "scenarios": {"brawl": _brawl(setting.seed)}}
    )
    added = _in_the_dark(added) if setting.scenario == "dark_brawl" else added
    added = _with_traps(added, setting.seed) if setting.scenario == "mined_brawl" else added
    scenarios = {setting.scenario: scenario.model_copy(update={"ruleset": "rules"})} if scenario else added.scenarios
    return content.model_copy(
        update={"rulesets": added.rulesets, "maps": content.maps | added.maps, "scenarios": scenarios}
    )


def _brawl(seed):
    """Every class of a faction, in two lines that start in contact."""
    names = [name for name, kind in built_in().classes.items() if kind.faction]
    classes = random.Random(seed).sample(names, len(names))
    sides, camps = {}, {}
    for side, y, facing, own in (("blue", 430, "north", classes[::2]), ("red", 590, "south", classes[1::2])):
        reserve, *line = [{"id": f"{side}_{kind}", "class": kind} for kind in own]
        units = [unit | {"at": (200 + 110 * place, y), "facing": facing} for place, unit in enumerate(line)]
        sides[side] = {"units": units, "reserves": [reserve], "orders": list(built_in().orders)}
        camps[side] = {"at": (420, 512 + 2.5 * (y - 512)), "radius": 190, "owner": side}
    trigger = {"when": {"phase": 3}, "say": [{"text": "Hold on!"}], "objectives": {"blue": ["rout"]}}
    return {"map": "yard", "ruleset": "rules", "phase_limit": 8, "sides": sides, "camps": camps, "triggers": [trigger]}


def _in_the_dark(added):
    """The brawl in tall grass and by one lamp, with so little sight that darkness matters, until fog and day come."""
    plain = added.model_dump(exclude_defaults=True)
    plain["rulesets"]["rules"].setdefault("sight", {})["range"] = 500
    plain["maps"]["yard"] |= {
        "grass": [{"at": (400, 450), "radius": 330}],
        "lamps": [{"at": (620, 520), "radius": 140}],
    }
    brawl, dawn = plain["scenarios"]["brawl"], {"when": {"phase": 5}, "light": "day", "weather": "fog"}
    plain["scenarios"] = {"dark_brawl": brawl | {"light": "night", "triggers": [*brawl["triggers"], dawn]}}
    return Content.model_validate(plain)


def _with_traps(added, seed):
    """The brawl among both sides' traps, with a pit that hurts whoever comes into it and a wall that falls."""
    plain, luck = added.model_dump(exclude_defaults=True), random.Random(seed)
    plain["maps"]["yard"]["solids"][0]["name"] = "wall"
    brawl, hurt = plain["scenarios"]["brawl"], [{"damage": 20, "status": "hobbled"}]
    places = [(luck.randrange(60, 960), luck.choice((250, 340, 660, 770))) for _ in range(24)]
    traps = [{"at": at, "side": luck.choice(("blue", "red")), "effects": hurt} for at in places]
    triggers = [{"when": {"zone": "pit"}, "repeat": True, "effects": hurt}, {"when": {"phase": 4}, "break": ["wall"]}]
    mined = {"traps": traps, "zones": {"pit": {"at": (650, 400)}}, "triggers": [*brawl["triggers"], *triggers]}
    plain["scenarios"] = {"mined_brawl": brawl | mined}
    return Content.model_validate(plain)


def _rare_command(view, luck):
    """What the random player never sends."""
    fielded = [unit for unit in view.units.values() if unit.presence == "field"]
    friend = luck.choice([unit for unit in fielded if unit.side == view.side])
    other, mover = luck.choice(fielded), view.units[view.activation.unit] if view.activation else friend
    way = {"gait": luck.choice(_GAITS), "through": luck.random() < 0.5, "halts": luck.random() < 0.5}
    beside = tuple(round(value) + luck.choice((-60, 60)) for value in other.position[:2])
    stance = luck.choice(("offensive", "defensive")) if fighter_view(view.board, friend.id) else None
    of_steel = stance and [
        commands.Defend(target=other.id),
        commands.TakeStance(stance=stance),
        commands.EndActivation(stance=stance),
        commands.Prefer(unit=friend.id, attack=luck.choice((None, "cut")), share=0.5, ask=luck.random() < 0.3),
    ]
    return luck.choice(
        [
            *(of_steel or ()),
            *[commands.Stance(prone=True), commands.EndActivation(prone=True)] * 2 * view.space.world.has_depth,
            commands.Step(heading=luck.randrange(360), ticks=luck.randint(1, 150), **way),
            commands.Move(to=beside, ticks=luck.choice((None, 30)), **way),
            commands.Proceed(),
            commands.Look(),
            commands.Stance(crouched=luck.random() < 0.3, shield_raised=bool(mover.shield) and luck.random() < 0.5),
            commands.LockOn(target=other.id),
            commands.Reserve(skill=luck.choice((None, *mover.skills))),
            commands.UseSkill(skill=luck.choice(mover.skills or ("none",)), target=other.id, at=beside),
            commands.Throw(at=beside),
            commands.Watch(target=other.id),
            commands.Retreat(),
            commands.Capture(),
            commands.HoldFire(unit=friend.id, hold=luck.random() < 0.3),
            commands.SetAggro(target=other.id, aggro=luck.choice((None, 0, 3))),
        ]
    )
