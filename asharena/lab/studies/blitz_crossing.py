"""BLITZ's probe: one soldier crosses under fire. No player decides anything, so it measures the rules alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TYPE_CHECKING, Any, Self

from asharena.lab.errors import LabError
from asharena.lab.studies.matchup import only
from asharena.packs.problems import quoted
from sim.commands import Activate, Command, EndActivation, IllegalCommand, Move, read_command
from sim.space.layout import Layout, build_layout
from sim.specs.balance import Crosser
from sim.specs.bodies import radius_of
from sim.specs.content import Content
from sim.specs.map import Map
from sim.specs.measures import HALF_STEP, TOLERANCE
from sim.specs.scenario import Scenario, Side
from sim.specs.soldier import Placement

if TYPE_CHECKING:
    from sim.battle import Battle

Place = tuple[float, float]

# A crouch or a raised shield forces a walk.
MANNERS = {"walk": "walk", "run": "run", "sprint": "sprint", "crouch": "walk", "shield": "walk"}

_LENGTH = 600  # of a crossing that is chosen for the designer; within one sprint
_DISTANCES, _BEARINGS = (600, 450, 800, 300), (0, -20, 20, -40, 40, -60, 60)
_OPEN_ENOUGH = 0.8  # of the most exposed crossing tried
_UNSEEN = ("unspotted", "covered", "out_of_range")
_POINTS = 20  # command points, which a crossing must not lack


@dataclass(frozen=True)
class Crossing:
    content: Content
    scenario: str
    mover: str
    commands: tuple[Command, ...]

    def __call__(self, seed: int) -> dict[str, Any]:
        from asharena.lab.stats.tally import tally

        battle = self._played(seed)
        unit = battle.view(self.side).units[self.mover]
        arrived = unit.presence == "field" and math.dist(unit.position[:2], self.route[-1]) <= HALF_STEP
        row = tally(battle, mover=self.mover)
        row["counts"]["crossing"][""]["arrived"] = int(arrived)
        return row

    @property
    def spec(self) -> Scenario:
        return self.content.scenarios[self.scenario]

    @property
    def side(self) -> str:
        return next(side for side, soldier in self.spec.roster() if soldier.id == self.mover)

    @property
    def placement(self) -> Placement:
        return next(unit for unit in self.spec.sides[self.side].units if unit.id == self.mover)

    @property
    def route(self) -> list[Place]:
        """The start, and each place that the mover is sent to."""
        moves = (move for unit, move in _moves(self.commands) if unit == self.mover)
        return [self.placement.at, *((place[0], place[1]) for move in moves for place in (*move.via, move.to))]

    def manners(self) -> list[str]:
        has_shield = self.placement.shield or self.content.classes[self.placement.class_id].shield
        return [manner for manner in MANNERS if has_shield or manner != "shield"]

    def in_manner(self, manner: str) -> Self:
        """The same crossing at another gait or stance."""
        own = [move for unit, move in _moves(self.commands) if unit == self.mover]
        commands = (
            command.model_copy(update={"gait": MANNERS[manner]}) if any(command is move for move in own) else command
            for command in self.commands
        )
        stance = {"crouched": manner == "crouch", "shield_raised": manner == "shield"}
        scenario = _with_unit(self.spec, self.placement.model_copy(update=stance))
        content = self.content.model_copy(update={"scenarios": {self.scenario: scenario}})
        return replace(self, content=content, commands=tuple(commands))

    def checked(self) -> Self:
        """Raises `LabError` unless everyone has room to stand and every command is allowed."""
        layout = build_layout(self.content.maps[self.spec.map], self.content.props)
        if fault := next(self._faults(layout), None):
            raise LabError(f"In {quoted(self.scenario)}, {fault}.")
        self.first_row()
        return self

    def first_row(self) -> dict[str, Any]:
        """The row of seed 0. Raises `LabError` if a command is forbidden."""
        try:
            return self(0)
        except IllegalCommand as error:
            raise LabError(f"The crossing of {quoted(self.scenario)} cannot be made: {error}.") from None

    def _faults(self, layout: Layout) -> Iterator[str]:
        units = [unit for side in self.spec.sides.values() for unit in side.units]
        radius = {unit.id: radius_of(self.content.classes[unit.class_id]) for unit in units}
        for unit in units:
            if misfit := layout.misfit(*unit.at, radius[unit.id]):
                yield f"{quoted(unit.id)} starts {misfit}"
        if misfit := layout.misfit(*self.route[-1], radius[self.mover]):
            yield f"the crossing ends {misfit}"
        for unit, other in combinations(units, 2):
            if math.dist(unit.at, other.at) < radius[unit.id] + radius[other.id] - TOLERANCE:
                yield f"{quoted(unit.id)} starts on top of {quoted(other.id)}"

    def _played(self, seed: int) -> "Battle":
        from sim.battle import Battle

        battle = Battle(self.content, self.scenario, seed)
        for command in self.commands:
            try:
                battle.apply(command)
            except IllegalCommand:  # a fall rightly cuts short what was planned
                if all(unit.presence != "fallen" for unit in battle.view(self.side).units.values()):
                    raise
        return battle


def of_drill(content: Content, name: str, ruleset: str) -> Crossing:
    drill = content.drills[name]
    crossers = [each for each in (drill.bait, drill.mover) if each]
    sides = {
        "blue": Side(command_points=_POINTS, units=tuple(map(_placed, crossers))),
        "red": Side(units=drill.watchers),
    }
    ground = {"maps": {name: Map(size=drill.size, walls=drill.walls)}}
    content = content.model_copy(
        update=ground | {"scenarios": {name: Scenario(map=name, ruleset=ruleset, sides=sides)}}
    )
    commands = [command for each in crossers for command in _activation(each.id, Move(to=each.to, gait=each.gait))]
    return Crossing(only(content, name), name, drill.mover.id, tuple(commands)).checked()


def of_script(content: Content, scenario: str, ruleset: str, mover: str | None) -> Crossing | None:
    """The scenario's script, if that moves the mover, who is by default the last to move in it."""
    spec = content.scenarios[scenario].model_copy(update={"ruleset": ruleset})
    commands = tuple(map(read_command, spec.script))
    starters = {unit.id for side in spec.sides.values() for unit in side.units}
    movers = [unit for unit, _ in _moves(commands) if unit in starters and mover in (None, unit)]
    content = only(content.model_copy(update={"scenarios": {scenario: spec}}), scenario)
    return Crossing(content, scenario, movers[-1], commands).checked() if movers else None


def between(content: Content, scenario: str, ruleset: str, mover: str, start: Place, goal: Place) -> Crossing:
    """Everyone but the mover stands where the scenario starts them. Nothing can win the battle or arrive in it."""
    spec = content.scenarios[scenario]
    own, unit = next((name, unit) for name, side in spec.sides.items() for unit in side.units if unit.id == mover)
    facing = math.degrees(math.atan2(goal[0] - start[0], goal[1] - start[1])) % 360
    idle = {"command_points": _POINTS, "objectives": ()}
    sides = {
        name: spec.sides[name].model_copy(update=idle) for name in sorted(spec.sides, key=lambda name: name != own)
    }
    spec = spec.model_copy(update={"ruleset": ruleset, "sides": sides, "triggers": (), "script": ()})
    spec = _with_unit(spec, unit.model_copy(update={"at": start, "facing": facing}))
    content = only(content.model_copy(update={"scenarios": {scenario: spec}}), scenario)
    return Crossing(content, scenario, mover, _activation(mover, Move(to=goal)))


def open_stretch(content: Content, scenario: str, ruleset: str, mover: str) -> tuple[Place, Place]:
    """The ends of a crossing in front of the mover's first enemy side, as much in their view as the ground allows."""
    spec = content.scenarios[scenario]
    layout = build_layout(content.maps[spec.map], content.props)
    own = next(side for side, soldier in spec.roster() if soldier.id == mover)
    enemies = spec.sides[spec.enemies_of(own)[0]].units
    tried = []
    for ends in _stretches(enemies):
        crossing = between(content, scenario, ruleset, mover, *ends).in_manner("run")
        radius = radius_of(content.classes[crossing.placement.class_id])
        if not any(crossing._faults(layout)) and layout.connected(*ends, radius):
            counts = crossing.first_row()["counts"]
            mine = counts["crossing"][""]
            if mine.get("fell") or (mine["arrived"] and mine["distance"] < 1.1 * _LENGTH):
                seen = (each.get("count", 0) for verdict, each in counts["verdicts"].items() if verdict not in _UNSEEN)
                tried.append((sum(seen), ends))
    if not tried:
        raise LabError(f"Found no open ground in front of the enemy in {quoted(scenario)}. Give --from and --to.")
    most = max(seen for seen, _ in tried)
    return next(ends for seen, ends in tried if seen >= _OPEN_ENOUGH * most)


def _stretches(enemies: Sequence[Placement]) -> Iterator[tuple[Place, Place]]:
    middle = sum(complex(*unit.at) for unit in enemies) / len(enemies)
    for distance in _DISTANCES:
        for bearing in _BEARINGS:
            angle = math.radians(enemies[0].facing + bearing)
            ahead = complex(math.sin(angle), math.cos(angle))
            start, goal = (middle + ahead * complex(distance, way * _LENGTH / 2) for way in (-1, 1))
            yield (round(start.real), round(start.imag)), (round(goal.real), round(goal.imag))


def _activation(unit: str, move: Move) -> tuple[Command, ...]:
    return Activate(unit=unit), move, EndActivation()


def _moves(commands: Sequence[Command]) -> Iterator[tuple[str, Move]]:
    unit = ""
    for command in commands:
        if isinstance(command, Activate):
            unit = command.unit
        elif isinstance(command, Move):
            yield unit, command


def _placed(crosser: Crosser) -> Placement:
    return Placement.model_construct(**{name: getattr(crosser, name) for name in Placement.model_fields})


def _with_unit(scenario: Scenario, unit: Placement) -> Scenario:
    sides = {
        name: side.model_copy(update={"units": tuple(unit if old.id == unit.id else old for old in side.units)})
        for name, side in scenario.sides.items()
    }
    return scenario.model_copy(update={"sides": sides})
