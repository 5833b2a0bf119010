"""What stays the same all through a battle, worked out once from the content."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sim.battlefield.teams import Teams
from sim.combat.profiles import Outfit, box_of, fold_gaits, fold_rules, outfit_of
from sim.combat.skies import fold_under
from sim.core.dice import Dice
from sim.core.log import Names
from sim.core.rows import Rows
from sim.core.state import Sky, Smoke, State
from sim.core.tables import Profile, Reading, ShotOdds, Slot
from sim.sight.body import NO_SMOKE, ZONES, BodyZone
from sim.sight.casting import Scene
from sim.space.layout import build_layout
from sim.space.leaps import Agility
from sim.space.packet import new_scratch
from sim.space.shapes import MAX_RADIUS
from sim.space.space import Space
from sim.specs.bodies import turning_radius_of
from sim.specs.content import Content
from sim.specs.effects import Modifiers
from sim.specs.map import Map, Prop
from sim.specs.measures import to_ticks


class SetupError(ValueError):
    """The content does not hold what the battle needs."""


class Setup:
    def __init__(self, content: Content, scenario_id: str) -> None:
        if scenario_id not in content.scenarios:
            raise SetupError(f"there is no scenario `{scenario_id}`; there are {', '.join(content.scenarios)}")
        self.content = content
        self.scenario_id = scenario_id
        self.scenario = content.scenarios[scenario_id]
        self.ruleset = content.rulesets[self.scenario.ruleset]
        widest = max(turning_radius_of(content.classes[soldier.class_id]) for _, soldier in self.scenario.roster())
        self.space = _space_of(content.maps[self.scenario.map], tuple(content.props.items()), max(widest, MAX_RADIUS))
        self.sky = Sky(self.scenario.light, self.scenario.weather)  # at the start
        self.scratch = new_scratch()
        self.rules = fold_rules(self.ruleset)
        self.rules.layered = self.space.layered
        turn = self.ruleset.turn
        self.agility = Agility(True, *map(float, (turn.vault_height, turn.drop_height, turn.vault_cost)))
        self.gaits = fold_gaits(self.ruleset)
        self.most_ticks = to_ticks(self.ruleset.turn.max_time)  # of an activation

        roster = list(self.scenario.roster())
        self.sides = list(self.scenario.sides)
        self.side_specs = list(self.scenario.sides.values())
        self.rescues = any(side.rescue for side in self.side_specs)
        self.ids = [soldier.id for _, soldier in roster]
        self.index_of = {name: index for index, name in enumerate(self.ids)}
        self.side_of = [self.sides.index(side) for side, _ in roster]
        self.teams = Teams(self.scenario, self.side_of)
        self.outfits = [outfit_of(content, soldier) for _, soldier in roster]
        self.weapons = [{slot: content.weapons[name] for slot, name in kit.weapons.items()} for kit in self.outfits]
        self.engines = [unit for unit, kit in enumerate(self.outfits) if kit.kind.body]  # all that have a body (B46)
        self.is_priced = any(kit.kind.activation_cost != 1 for kit in self.outfits)
        self.screens = [unit for unit in self.engines if box_of(self.outfits[unit].kind, unit).blocks_sight]
        zones = [BodyZone(zone).name.lower() for zone in ZONES]
        self.names = Names(self.sides, self.ids, [side for side, _ in roster], zones, self.teams.team_of)

        self._id_order = {name: place for place, name in enumerate(sorted(self.ids))}
        self._profiles: dict[object, Profile] = {}
        self.profiles = Profile.join(self.profile(unit) for unit in range(len(roster)))
        self.spare_rows = self.new_working_rows()  # for kernels that leave nothing in it
        self._scene_key: object = None

    def __reduce__(self) -> tuple[object, ...]:
        return Setup, (self.content, self.scenario_id)

    def profile(
        self,
        unit: int,
        statuses: Iterable[str] = (),
        traits: Iterable[str] = (),
        thrown: str = "",
        sky: Sky | None = None,
        prone: bool = False,
    ) -> Profile:
        """A unit's numbers under these statuses and traits, holding `thrown` if a skill hands it one."""
        statuses, traits = tuple(statuses), tuple(traits)
        key = (unit, statuses, traits, thrown, sky, prone)
        if key not in self._profiles:
            passing = [self.content.statuses[status].modifiers for status in statuses]
            passing += [self.content.traits[trait].modifiers for trait in traits]
            outfit = self.outfits[unit]
            if thrown:
                outfit = replace(outfit, weapons={**outfit.weapons, "thrown": thrown})
            self._profiles[key] = self._fold(unit, outfit, passing, sky or self.sky)
            if prone:
                self._lay_down(unit, self._profiles[key])
        return self._profiles[key]

    def blank_state(self) -> State:
        state = State.blank(len(self.ids), len(self.teams.sides))
        for unit in self.engines:
            state.units[unit].body = box_of(self.outfits[unit].kind, unit)
        return state

    def new_working_rows(self) -> tuple[Dice, Rows[Reading], ShotOdds]:
        """The rows of a table that kernels use as scratch: its dice, readings and odds."""
        return Dice(), Reading.rows(len(self.ids)), ShotOdds()

    def scene_with(self, broken: frozenset[int], smoke: tuple[Smoke, ...]) -> tuple[Space, Scene]:
        """The map without its broken solids, and all that stops a ray there."""
        if (broken, smoke) != self._scene_key:
            space = self.space.without(broken)
            clouds = np.array([cloud[:4] for cloud in smoke]) if smoke else NO_SMOKE
            self._scene_key, self._scene = (broken, smoke), (space, Scene(space.world, clouds, self.scratch))
        return self._scene

    def find_side(self, side: str) -> int:
        if side not in self.sides:
            raise SetupError(f"there is no side `{side}`; there are {', '.join(self.sides[:-1])} and {self.sides[-1]}")
        return self.sides.index(side)

    def name_of(self, unit: int) -> str:
        soldier = self.outfits[unit].soldier
        return soldier.name or soldier.id

    def duration(self, phases: int) -> int:
        """Content counts phases as if there were two sides. With more, every two of them are a whole round (B6)."""
        return phases // 2 * len(self.sides) + phases % 2

    def _lay_down(self, unit: int, profile: Profile) -> None:
        """Take from a profile what cannot be used lying down (B44)."""
        profile.zone = 0
        for slot, weapon in self.weapons[unit].items():
            if not (weapon.kind == "ranged" and weapon.prone):
                profile[slot].slot = Slot.NONE

    def _fold(self, unit: int, outfit: Outfit, passing: list[Modifiers], sky: Sky) -> Profile:
        profile = fold_under(sky, self.content, self.ruleset, outfit, passing)
        profile.side, profile.team = self.side_of[unit], self.teams.team_of[self.side_of[unit]]
        profile.id_order = self._id_order[self.ids[unit]]
        return profile


def setup_of(content: Content, scenario_id: str) -> Setup:
    """The setup of a scenario, shared between the battles of a batch."""
    return _shared_setup(_ByIdentity(content), scenario_id)


class _ByIdentity:
    """Content as a cache key. Comparing it by value would cost more than a battle."""

    def __init__(self, content: Content) -> None:
        self.content = content

    def __hash__(self) -> int:
        return id(self.content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.content is self.content


@lru_cache(maxsize=8)
def _shared_setup(same: _ByIdentity, scenario_id: str) -> Setup:
    return Setup(same.content, scenario_id)


@lru_cache(maxsize=8)
def _space_of(spec: Map, props: tuple[tuple[str, Prop], ...], widest: float) -> Space:
    return Space(build_layout(spec, dict(props)), widest=widest)
