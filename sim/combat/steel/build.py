"""What a fighter brings to a fight and keeps all through it: attributes and equipment (S1, S19, S33)."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from sim.combat.profiles import Outfit
from sim.specs.content import Content
from sim.specs.gear import Item
from sim.specs.steel import Derivation, Preference, SteelItem, SteelWeapon

ATTRIBUTES = ("strength", "agility", "toughness", "endurance", "health", "willpower", "wit", "perception")
_LEAST, _MOST = 1, 10


@dataclass(frozen=True)
class Build:
    """A fighter's attributes and equipment."""

    side: int
    strength: int
    agility: int
    toughness: int
    endurance: int
    health: int
    willpower: int
    wit: int
    perception: int
    proficiency: int
    weapon: str | None = None  # its id among the Steel weapons
    shield: SteelItem | None = None
    worn: tuple[SteelItem, ...] = ()
    sheathed: bool = False
    loose_objects: bool = False
    prefers: Preference | None = None

    @cached_property
    def reflex(self) -> int:
        return (self.agility + self.wit) // 2

    @property
    def aim(self) -> int:
        return (self.agility + self.perception) // 2

    @property
    def knockdown(self) -> int:
        return (self.strength + self.agility) // 2

    @property
    def knockout(self) -> int:
        return self.toughness + self.willpower // 2

    @property
    def move(self) -> int:
        return max(1, (self.strength + self.agility + self.endurance) // 2 - self._load("move_load"))

    @cached_property
    def pool_load(self) -> int:
        return self._load("pool_load")

    @cached_property
    def pool(self) -> int:
        """Its combat pool when unhurt."""
        return max(0, self.reflex + self.proficiency - self.pool_load)

    @cached_property
    def metal(self) -> frozenset[str]:
        return frozenset(item.metal for item in self.worn if item.metal)

    @cached_property
    def armour(self) -> dict[str, int]:
        """The armour value of each region that has any."""
        layers = sorted(self.worn, key=lambda item: item.armour)
        return {region: item.armour for item in layers for region in item.regions}

    def _load(self, kind: str) -> int:
        total = sum(getattr(item, kind) * len(item.regions) for item in self.worn)
        return math.ceil(total + (getattr(self.shield, kind) if self.shield else 0) - 1e-9)


def build_of(content: Content, derivation: Derivation, outfit: Outfit, side: int) -> Build:
    """What a class does not state for Steel is derived from its ordinary attributes (S33)."""
    stated, melee = outfit.kind.steel, outfit.weapons.get("melee")
    own = dict(outfit.kind.attributes)
    gained = {name: sum(getattr(item.attributes, name) for item in outfit.items) for name in own}
    scores = {}
    for name in ATTRIBUTES:
        sources, score = getattr(derivation, name), getattr(stated, name)
        if score is None:
            score = derivation.ordinary + _shift(own, sources, derivation)
        scores[name] = min(max(score + _shift(gained, sources, derivation), _LEAST), _MOST)
    items = [row for item in outfit.items if (row := _steel_item(content, item))]
    items += [content.steel_items[name] for name in stated.wears]
    trained = max((content.weapons[weapon].proficiency for weapon in outfit.weapons.values()), default=0)
    return Build(
        side,
        **scores,
        proficiency=(derivation.proficiency if stated.proficiency is None else stated.proficiency) + trained,
        weapon=(content.weapons[melee].steel or default_weapon(content, "melee")) if melee else stated.weapon,
        shield=next((item for item in items if item.defence), None),
        worn=tuple(item for item in items if not item.defence),
        sheathed=stated.sheathed,
        loose_objects=stated.loose_objects,
        prefers=outfit.soldier.prefers or stated.prefers,
    )


def default_weapon(content: Content, kind: str) -> str | None:
    return _default(content.steel_weapons, kind)


def missile_of(content: Content, weapon: str) -> SteelWeapon:
    """A ranged or thrown weapon's row, which has a `missile`."""
    return content.steel_weapons[content.weapons[weapon].steel or default_weapon(content, "missile") or ""]


def _steel_item(content: Content, item: Item) -> SteelItem | None:
    return content.steel_items.get(item.steel or _default(content.steel_items, item.kind) or "")


def _default(rows: Mapping[str, SteelWeapon | SteelItem], kind: str) -> str | None:
    return next((name for name, row in rows.items() if row.default_for == kind), None)


def _shift(points: Mapping[str, int], sources: Iterable[str], derivation: Derivation) -> int:
    """What these points in the `sources` add to a Steel attribute."""
    return math.floor(fmean(points[source] for source in sources) * derivation.per_point + 0.5)
