"""The lab's usual job: from a seed to one battle between computer players, summed up as a row."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from asharena.lab.errors import BattleFault, LabError
from asharena.lab.stats.seating import Seating
from asharena.packs.problems import advice, quoted
from asharena.records import Record, Recording
from sim.commands import Command
from sim.space.layout import build_layout
from sim.specs.balance import Swap
from sim.specs.bodies import radius_of
from sim.specs.content import UNPLAYED, Content
from sim.specs.scenario import Scenario
from sim.specs.soldier import Kit, Placement

if TYPE_CHECKING:
    from sim.battle import Battle

Item = TypeVar("Item")

DEFAULT_LEVEL = "veteran"
SWAPS: tuple[str, ...] = get_args(Swap)

_NO_KIT = {name: spec.default for name, spec in Kit.model_fields.items()}


@dataclass(frozen=True)
class Matchup:
    """A scenario and its players. The seed also says what is swapped, so a battle can be found again by that alone.

    Each of `swap` passes something round the sides, to each in an equal share of the battles: `opening` the first move,
    `players` the AI levels, and `squads` the soldiers. A `guest` class stands in for each soldier of each side in turn.
    """

    content: Content
    scenario: str
    players: Mapping[str, str] = field(default_factory=dict)
    swap: tuple[str, ...] = ()
    guest: str | None = None

    def __call__(self, seed: int) -> dict[str, Any]:
        from asharena.lab.stats.tally import tally
        from sim.battle import Battle

        seating = self.seating(seed)
        commands: list[Command] = []
        try:
            battle = Battle(seating.content, self.scenario, seed)
            fight(battle, seating.players, commands)
        except Exception as error:
            last = f", the last being {commands[-1].to_plain()}" if commands else ""
            raise BattleFault(f"after {len(commands)} commands{last}", self._replayed(seed, commands)) from error
        return tally(battle, seating)

    @property
    def spec(self) -> Scenario:
        return self.content.scenarios[self.scenario]

    @property
    def levels(self) -> dict[str, str]:
        """Who plays each side, before any swap."""
        return dict.fromkeys(self.spec.sides, DEFAULT_LEVEL) | dict(self.players)

    @property
    def even_share(self) -> float:
        """A side's win rate if the battle is fair and never drawn."""
        return 1 / len(self.spec.teams())

    def checked(self) -> "Matchup":
        """This matchup in its one spelling, with only the content that it needs. Raises `LabError`."""
        _require(self.scenario, self.content.scenarios, "scenario")
        for side, level in self.levels.items():
            _require(side, self.spec.sides, "side")
            _require(level, self.content.ai_levels, "AI level")
        for swap in self.swap:
            _require(swap, SWAPS, "swap")
        if self.guest:
            _require(self.guest, self.content.classes, "class")
        if "squads" in self.swap and len({len(side.units) for side in self.spec.sides.values()}) > 1:
            raise LabError(f"The squads of {quoted(self.scenario)} cannot trade places, since they differ in size.")
        if "squads" in self.swap or self.guest:
            self._require_room()
        swaps = tuple(swap for swap in SWAPS if swap in self.swap)
        return dataclasses.replace(self, content=only(self.content, self.scenario), players=self.levels, swap=swaps)

    def seating(self, seed: int) -> Seating:
        sides, steps = list(self.spec.sides), dict.fromkeys(SWAPS, 0)
        for swap in self.swap:  # the seed's digits, with the number of sides as the base
            seed, steps[swap] = divmod(seed, len(sides))
        host, slot = None, 0
        if self.guest:
            turn, side = divmod(seed, len(sides))
            host = sides[side]
            slot = turn % len(self.spec.sides[host].units)
        layout = (steps["opening"], steps["squads"], host, slot)
        if layout not in self._layouts:
            self._layouts[layout] = self.content.model_copy(
                update={"scenarios": {self.scenario: self._laid_out(*layout)}}
            )
        players = dict(zip(sides, _rotated(self.levels.values(), steps["players"]), strict=True))
        squads = dict(zip(sides, _rotated(sides, steps["squads"]), strict=True))
        return Seating(self._layouts[layout], players, squads if "squads" in self.swap else {}, host)

    def recording(self, seed: int) -> Recording:
        """The battle of one seed, fought again."""
        seating = self.seating(seed)
        recording = Recording.start(seating.content, self.scenario, seed, seating.players)
        fight(recording.battle, seating.players, [], recording.apply)
        return recording

    @cached_property
    def _layouts(self) -> dict[object, Content]:
        return {}

    def _laid_out(self, opening_steps: int, squad_steps: int, host: str | None, slot: int) -> Scenario:
        sides, visitors = {}, _rotated(self.spec.sides.values(), squad_steps)
        for (name, side), visitor in zip(self.spec.sides.items(), visitors, strict=True):
            units = list(map(_in_place_of, visitor.units, side.units))
            if name == host:
                units[slot] = units[slot].model_copy(update={**_NO_KIT, "class_id": self.guest, "shield_raised": False})
            sides[name] = side.model_copy(update={"units": tuple(units)})
        return self.spec.model_copy(update={"sides": dict(_rotated(sides.items(), opening_steps))})

    def _require_room(self) -> None:
        """A class may be wider than the one whose place it takes."""
        layout = build_layout(self.content.maps[self.spec.map], self.content.props)
        squads = [side.units for side in self.spec.sides.values()]
        for slot, unit in (place for squad in squads for place in enumerate(squad)):
            visitors = [squad[slot].class_id for squad in squads if "squads" in self.swap]
            for class_id in filter(None, (*visitors, self.guest)):
                if misfit := layout.misfit(*unit.at, radius_of(self.content.classes[class_id])):
                    raise LabError(f"In the place of {quoted(unit.id)}, a {class_id} would stand {misfit}.")

    def _replayed(self, seed: int, commands: list[Command]) -> Record | None:
        """A recording of as many of the commands as work. A failed one may have left half a change behind."""
        seating = self.seating(seed)
        for count in (len(commands), len(commands) - 1):
            with contextlib.suppress(Exception):
                recording = Recording.start(seating.content, self.scenario, seed, seating.players)
                for command in commands[:count]:
                    recording.apply(command)
                return recording.to_record()
        return None


def fight(
    battle: "Battle", levels: Mapping[str, str], commands: list[Command], apply: Callable[[Command], Any] | None = None
) -> None:
    """Play to the end, adding each command to `commands` before it is carried out."""
    from sim.ai.self_play import decisions

    for command in decisions(battle, levels):
        commands.append(command)
        (apply or battle.apply)(command)


def only(content: Content, scenario: str) -> Content:
    """The content without the scenarios, maps and rulesets that this scenario has no use for."""
    spec = content.scenarios[scenario]
    maps, rulesets = {spec.map: content.maps[spec.map]}, {spec.ruleset: content.rulesets[spec.ruleset]}
    kept = {"scenarios": {scenario: spec}, "maps": maps, "rulesets": rulesets}
    return content.model_copy(update=kept | {section: {} for section in UNPLAYED})


def _rotated(items: Iterable[Item], steps: int) -> list[Item]:
    items = list(items)
    return items[steps:] + items[:steps]


def _in_place_of(unit: Placement, other: Placement) -> Placement:
    """Ids and leaders stay where they are, since objectives and triggers name them."""
    return other.model_copy(update={name: getattr(unit, name) for name in (*_NO_KIT, "class_id", "shield_raised")})


def _require(name: str, known: Any, kind: str) -> None:
    if name not in known:
        raise LabError(f"There is no {kind} {quoted(name)}; {advice(name, known)}")
