"""Seeded moves and actions under fire on the built-in maps, to time forecasts and check them against real runs."""

import functools
import math
import random
from collections.abc import Callable, Iterator
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from asharena.packs import load_content
from sim.battle import Battle
from sim.commands import (
    Activate,
    Attack,
    Capture,
    Command,
    Defend,
    EndActivation,
    EndPhase,
    Move,
    Reload,
    Rescue,
    Stance,
    Suppress,
    Throw,
    UseSkill,
    Watch,
)
from sim.specs.content import Content
from sim.specs.ruleset import GaitName
from sim.specs.soldier import Placement
from sim.view import View

SCENARIOS = ("skirmish", "mirror", "arena", "ford", "hill_fort", "harbour", "forest")
PRESETS = ("standard", "valkyria", "realistic", "steel")

_GAITS: tuple[GaitName, ...] = ("walk", "run", "run", "sprint")
_ROOM = 24.0  # the widest body
_TRIES = 200


Kind = TypeVar("Kind", bound=Command)


class ForecastCase(NamedTuple, Generic[Kind]):
    name: str
    view: View
    command: Kind


def crossings(seed: int = 0) -> Iterator[ForecastCase[Move]]:
    """Endless. The maps and presets take turns, and each mover knows at least two enemies."""
    return _cases(f"{seed}", _crossing)


def actions(seed: int = 0) -> Iterator[ForecastCase[Command]]:
    """Likewise. The mover may be hurt already, and two in three of its actions are attacks."""
    return _cases(f"{seed} action", _action)


def _cases(seed: str, make: Callable[[Battle, random.Random], Kind | None]) -> Iterator[ForecastCase[Kind]]:
    for number in count():
        scenario, preset = SCENARIOS[number % len(SCENARIOS)], PRESETS[number % len(PRESETS)]
        luck, command = random.Random(f"{seed} {number}"), None
        while command is None:
            battle = _activated(_content(scenario), scenario, preset, luck)
            command = make(battle, luck) if _is_watched(battle) else None
        yield ForecastCase(f"{number} ({scenario}, {preset})", battle.view(battle.sides[0]), command)


@functools.cache
def _content(scenario: str) -> Content:
    return load_content(scenario=scenario)


def _activated(content: Content, scenario: str, preset: str, luck: random.Random) -> Battle:
    battle = Battle(_redeployed(content, scenario, preset, luck), scenario, luck.randrange(2**30))
    ours, theirs = (battle.scenario.sides[side].units for side in battle.sides)
    _give_orders(battle, ours[0].id, [unit.id for unit in theirs], luck)
    _try(battle, Activate(unit=ours[0].id))
    if luck.random() < 0.1:
        _try(battle, Stance(crouched=True))
    return battle


def _is_watched(battle: Battle) -> bool:
    view = battle.view(battle.sides[0])
    return view.activation is not None and not view.over and len(view.board.known_to(0)) >= 2


def _crossing(battle: Battle, luck: random.Random) -> Move | None:
    view = battle.view(battle.sides[0])
    here = view.board.place_of(view.board.mover)
    via = tuple(_near(here, 100, 450, luck) for _ in range(luck.choice((0, 0, 1, 2))))
    gait = luck.choice(_GAITS)
    move = Move(to=_near(here, 300, 1000, luck), via=via, gait=gait, through=luck.random() < 0.3)
    return None if view.why_not(move) else move


def _action(battle: Battle, luck: random.Random) -> Command | None:
    """The mover may first have spent a round, and gone some way toward an enemy."""
    view = battle.view(battle.sides[0])
    mover, enemy = view.board.setup.ids[view.board.mover], luck.choice(view.board.known_to(0))
    target, spot = view.board.setup.ids[enemy], view.board.place_of(enemy)
    if luck.random() < 0.3:
        _try(battle, Attack(target=target, style="shoot"), EndActivation(), Activate(unit=mover))
    if luck.random() < 0.7:
        _try(battle, Move(to=_near(spot, 50, 250, luck), through=True, ticks=luck.randrange(30, 400)))
    if not _is_watched(battle):
        return None
    view, spot = battle.view(battle.sides[0]), _near(spot, 0, 60, luck)
    others: list[Command] = [Throw(at=spot), Reload(), Capture(), Rescue(), Watch(target=target), Defend(target=target)]
    others += [UseSkill(skill=skill.id, target=target, at=spot) for skill in view.skills()]
    others.append(Stance(crouched=not view.units[mover].crouched))
    commands = [option.command for option in view.attacks()] if luck.random() < 2 / 3 else others
    allowed = [command for command in commands if view.why_not(command) is None]
    return luck.choice(allowed) if allowed else None


def _try(battle: Battle, *commands: Command) -> None:
    for command in commands:
        if battle.why_not(command) is None:
            battle.apply(command)


def _redeployed(content: Content, scenario: str, preset: str, luck: random.Random) -> Content:
    """Both sides scattered about one spot, the second mostly facing it, with nothing to win but a rout."""
    spec, layout = content.scenarios[scenario], Battle(content, scenario).layout
    centre = luck.uniform(0.25, 0.75) * layout.size[0], luck.uniform(0.25, 0.75) * layout.size[1]
    taken: list[tuple[float, float]] = []

    def scatter(unit: Placement, nearest: float, farthest: float) -> Placement:
        spots = (_near(centre, nearest, farthest, luck) for _ in range(_TRIES))
        free = (at for at in spots if layout.fits(*at, _ROOM) and all(math.dist(at, near) > 64 for near in taken))
        x, y = next(free, unit.at)
        taken.append((x, y))
        facing = math.degrees(math.atan2(centre[0] - x, centre[1] - y)) + luck.gauss(0, 50)
        return unit.model_copy(update={"at": (x, y), "facing": float(round(facing) % 360)})

    sides = {}
    for (name, side), ring in zip(spec.sides.items(), ((0, 450), (300, 850)), strict=True):
        units = tuple(scatter(unit, *ring) for unit in luck.sample(side.units, len(side.units)))
        sides[name] = side.model_copy(update={"units": units, "objectives": ()})
    changed = spec.model_copy(update={"sides": sides, "triggers": (), "ruleset": preset})
    return content.model_copy(update={"scenarios": {scenario: changed}})


def _give_orders(battle: Battle, mover: str, enemies: list[str], luck: random.Random) -> None:
    """In some battles, two of the enemy take a phase to watch or suppress the mover."""
    if luck.random() < 0.3:
        battle.apply(EndPhase())
        for enemy, order in zip(enemies, (Watch, Suppress), strict=False):
            _try(battle, Activate(unit=enemy), order(target=mover), EndActivation())
        battle.apply(EndPhase())


def _near(place: tuple[float, ...], nearest: float, farthest: float, luck: random.Random) -> tuple[float, float]:
    heading, span = luck.uniform(0, math.tau), luck.uniform(nearest, farthest)
    return float(round(place[0] + span * math.sin(heading))), float(round(place[1] + span * math.cos(heading)))
