"""Seeded moves under fire on the built-in maps, for timing forecasts and for checking them against real runs."""

import functools
import math
import random
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from asharena.packs import load_content
from sim.battle import Battle
from sim.commands import Activate, EndActivation, EndPhase, Move, Stance, Suppress, Watch
from sim.specs.content import Content
from sim.specs.ruleset import GaitName
from sim.specs.soldier import Placement
from sim.view import View

SCENARIOS = ("skirmish", "mirror", "arena", "ford", "hill_fort", "harbour", "forest")
PRESETS = ("standard", "valkyria", "realistic")

_GAITS: tuple[GaitName, ...] = ("walk", "run", "run", "sprint")
_ROOM = 24.0  # the widest body
_TRIES = 200


class Crossing(NamedTuple):
    name: str
    view: View
    move: Move


def crossings(seed: int = 0) -> Iterator[Crossing]:
    """Endless. The maps and presets take turns, and each mover knows at least two enemies."""
    for number in count():
        scenario, preset = SCENARIOS[number % len(SCENARIOS)], PRESETS[number % len(PRESETS)]
        luck = random.Random(f"{seed} {number}")
        while (found := _crossing(_content(scenario), scenario, preset, luck)) is None:
            pass
        yield Crossing(f"{number} ({scenario}, {preset})", *found)


@functools.cache
def _content(scenario: str) -> Content:
    return load_content(scenario=scenario)


def _crossing(content: Content, scenario: str, preset: str, luck: random.Random) -> tuple[View, Move] | None:
    battle = Battle(_redeployed(content, scenario, preset, luck), scenario, luck.randrange(2**30))
    ours, theirs = (battle.scenario.sides[side].units for side in battle.sides)
    mover = ours[0].id
    _give_orders(battle, mover, [unit.id for unit in theirs], luck)
    if battle.why_not(Activate(unit=mover)):
        return None
    battle.apply(Activate(unit=mover))
    if luck.random() < 0.1:
        battle.apply(Stance(crouched=True))
    view = battle.view(battle.sides[0])
    if view.activation is None or len(view.board.known_to(0)) < 2:
        return None
    here = view.units[mover].position[:2]
    via = tuple(_near(here, 100, 450, luck) for _ in range(luck.choice((0, 0, 1, 2))))
    gait = luck.choice(_GAITS)
    move = Move(to=_near(here, 300, 1000, luck), via=via, gait=gait, through=luck.random() < 0.3)
    return None if view.why_not(move) else (view, move)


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
            for command in (Activate(unit=enemy), order(target=mover), EndActivation()):
                if battle.why_not(command) is None:
                    battle.apply(command)
        battle.apply(EndPhase())


def _near(place: tuple[float, ...], nearest: float, farthest: float, luck: random.Random) -> tuple[float, float]:
    heading, span = luck.uniform(0, math.tau), luck.uniform(nearest, farthest)
    return float(round(place[0] + span * math.sin(heading))), float(round(place[1] + span * math.cos(heading)))
