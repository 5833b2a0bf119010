"""All that an exchange needs to run: the rules, the fighters' builds and state, the dice and the log."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

from sim.combat.steel import dice
from sim.combat.steel.build import Build, default_weapon
from sim.combat.steel.state import (
    NO_ADVANTAGE,
    Advantage,
    Blow,
    Bout,
    Exchange,
    ExchangeStep,
    Fighter,
    FighterPreferences,
    Footing,
    Grip,
    MissileShot,
    NewWound,
    SteelState,
)
from sim.events.steel import Mishap, SteelEvent
from sim.specs.content import Content
from sim.specs.manoeuvres import Manoeuvre
from sim.specs.steel import Steel, SteelItem, SteelWeapon

# The faces that one roll draws on, given who rolls, what for, and how many sides the dice have.
Faces = Callable[[str, str, int], Iterator[int]]

Cached = TypeVar("Cached")

_NO_BOUT = Bout()
_MOST_CACHED = 20_000


class EventWriter(Protocol):
    def __call__(self, event: SteelEvent, /, secret: bool = False) -> None:
        """Log an event. A secret one is for the side of its `unit` alone."""


@dataclass(frozen=True)
class SteelSetup:
    """What stays the same all through a battle."""

    content: Content
    rules: Steel
    builds: Mapping[str, Build]

    @cached_property
    def bare_hands(self) -> str:
        return default_weapon(self.content, "bare_hands") or ""

    @cached_property
    def basic_attacks(self) -> tuple[str, ...]:
        return tuple(name for name, manoeuvre in self.content.manoeuvres.items() if manoeuvre.basic)

    @cached_property
    def manoeuvres_by_use(self) -> dict[str, dict[str, Manoeuvre]]:
        by_use = defaultdict[str, dict[str, Manoeuvre]](dict)
        for name, manoeuvre in self.content.manoeuvres.items():
            by_use[manoeuvre.use][name] = manoeuvre
        return by_use

    @cached_property
    def memo(self) -> dict[object, Any]:
        """The values that `SteelContext.cached` keeps."""
        return {}

    def new_fighter(self, unit: str) -> Fighter:
        """A fighter as it enters the battle."""
        build = self.builds[unit]
        habit = FighterPreferences(**dict(build.prefers)) if build.prefers else FighterPreferences()
        return Fighter(build.pool, grip="sheathed" if build.sheathed and build.weapon else "full", habit=habit)


@dataclass(frozen=True)
class Hands:
    """What a fighter holds. Weapons go by their ids."""

    main: str  # bare hands, if nothing else
    armed: bool
    second: str | None
    shield: SteelItem | None
    free: bool


class SteelContext:
    """The first argument of every rule of Steel. A forecast overrides how it rolls, and its two hooks."""

    def __init__(self, setup: SteelSetup, state: SteelState, faces: Faces, note: EventWriter) -> None:
        self.setup, self.state, self.note = setup, state, note
        self.content, self.rules, self.builds, self.fighters = setup.content, setup.rules, setup.builds, state.fighters
        self.manoeuvres, self.weapons = setup.content.manoeuvres, setup.content.steel_weapons
        self._faces = faces

    @property
    def exchange(self) -> Exchange:
        assert self.state.exchange is not None
        return self.state.exchange

    def footing(self, unit: str) -> Footing:
        return self.exchange.footings[unit]

    def bout(self, unit: str, foe: str) -> Bout:
        """For reading only: `bout_to_change` gives one that may be changed."""
        return self.fighters[unit].bouts.get(foe, _NO_BOUT)

    def bout_to_change(self, unit: str, foe: str) -> Bout:
        return self.fighters[unit].bouts.setdefault(foe, Bout())

    def in_order(self) -> list[str]:
        """The fighters of the exchange as they declare (S7)."""
        builds = self.builds
        return sorted(self.exchange.footings, key=lambda unit: (builds[unit].reflex, builds[unit].perception, unit))

    def roll(self, unit: str, purpose: str, count: int, target_number: int) -> dice.Roll:
        self.state.rolls += 1
        roll = dice.roll(max(0, count), target_number, self._faces(unit, purpose, dice.FACES), self.rules.botch_ones)
        self.note(
            {
                "event": "roll",
                "unit": unit,
                "purpose": purpose,
                "target_number": target_number,
                "dice": list(roll.dice),
                "successes": roll.successes,
                "botch": roll.botch,
            }
        )
        return roll

    def draw(self, unit: str, purpose: str, sides: int) -> int:
        """One die, from 1."""
        self.state.rolls += 1
        return next(self._faces(unit, purpose, sides)) if sides > 1 else 1

    def before_rolling(self, attack: Blow | MissileShot | NewWound) -> None:
        """A hook, called before the dice decide what an attack does. A forecast counts the attack's odds here."""

    def cached_at_step(self, purpose: str, step: ExchangeStep, work_out: Callable[[], Cached]) -> Cached:
        """A hook around work that depends only on the state and the step. A forecast caches it across its trials."""
        return work_out()

    def cached(self, key: object, work_out: Callable[[], Cached]) -> Cached:
        """A costly value that depends only on the setup and the key."""
        memo = self.setup.memo
        if key not in memo:
            if len(memo) > _MOST_CACHED:
                memo.clear()
            memo[key] = work_out()
        value: Cached = memo[key]
        return value

    def set_pool(self, unit: str, pool: int, cause: str) -> None:
        fighter = self.fighters[unit]
        if (pool := max(0, pool)) != fighter.pool:
            change, fighter.pool = pool - fighter.pool, pool
            self.note({"event": "pool", "unit": unit, "pool": self.shown_pool(unit), "change": change, "cause": cause})

    def shown_pool(self, unit: str) -> int:
        """The pool as others count it: with the dice that it has set aside in secret."""
        blows = self.state.exchange.blows if self.state.exchange else ()
        return self.fighters[unit].pool + sum(blow.aside for blow in blows if blow.attacker == unit and not blow.result)

    def note_mishap(self, unit: str, mishap: Mishap) -> None:
        self.note({"event": "mishap", "unit": unit, "mishap": mishap})

    def halve(self, unit: str, cause: str) -> None:
        self.set_pool(unit, int(self.fighters[unit].pool * self.rules.halving), cause)

    def hands(self, unit: str, grip: Grip | None = None) -> Hands:
        """What the fighter holds, or would hold with another grip."""
        grip, arms = grip or self.fighters[unit].grip, 1 if self.suffers(unit, "maims") else 2
        return self.cached(("hands", unit, grip, arms), lambda: self._hands(self.builds[unit], grip, arms))

    def weapon(self, unit: str) -> SteelWeapon:
        return self.weapons[self.hands(unit).main]

    def suffers(self, unit: str, effect: str) -> bool:
        """Whether one of its wounds has this lasting effect."""
        regions = self.content.body_regions
        wounds = self.fighters[unit].wounds.items()
        return any(regions[region].levels[wound.level - 1].effect == effect for region, wound in wounds)

    def is_paused(self, unit: str, foe: str) -> bool:
        """Whether neither of the two holds the initiative."""
        return not (self.bout(unit, foe).initiative or self.bout(foe, unit).initiative)

    def is_red_against_red(self, unit: str, foe: str) -> bool:
        colours = self.exchange.colours
        return self.is_paused(unit, foe) and colours.get(unit) == colours.get(foe) == "red"

    def give_initiative(self, unit: str, foe: str) -> None:
        self.bout_to_change(unit, foe).initiative, self.bout_to_change(foe, unit).initiative = True, False

    def pause(self, unit: str, foe: str) -> None:
        """Nobody holds the initiative, the pair is apart, and what either had earned lapses (S6, S15)."""
        for bout in (self.bout_to_change(unit, foe), self.bout_to_change(foe, unit)):
            bout.initiative = bout.close = False
            bout.earned = NO_ADVANTAGE

    def set_clinch(self, unit: str, foe: str, clinched: bool) -> None:
        self.bout_to_change(unit, foe).clinched = self.bout_to_change(foe, unit).clinched = clinched

    def part(self, unit: str, foe: str) -> None:
        """Their engagement is over."""
        self.pause(unit, foe)
        self.set_clinch(unit, foe, False)
        for one, other in ((unit, foe), (foe, unit)):
            bout, fighter = self.bout_to_change(one, other), self.fighters[one]
            bout.engaged = False
            bout.repeats = tuple(name for name in bout.repeats if self.manoeuvres[name].repeats == "foe")
            fighter.attacked &= any(each.engaged for each in fighter.bouts.values())

    def earn(self, unit: str, foe: str, source: str, **changes: Any) -> None:
        """Give an advantage for the next exchange. `changes` are its fields; dice and drain add to what is there."""
        bout = self.bout_to_change(unit, foe)
        adding = {name: changes[name] + getattr(bout.earned, name) for name in ("dice", "drain") if name in changes}
        bout.earned, boon = replace(bout.earned, **changes | adding), Advantage(**changes)
        self.note(
            {
                "event": "advantage",
                "unit": unit,
                "target": foe,
                "source": source,
                "forms": list(boon.forms or boon.ambush_with),
                "dice": boon.dice,
                "drain": boon.drain + boon.ambush,
                "barred": boon.barred,
                "aim": boon.aim,
            }
        )

    def _hands(self, build: Build, grip: Grip, arms: int) -> Hands:
        name = build.weapon if grip in ("full", "half") else None
        if name and grip == "half":
            name = self.weapons[name].half_sword or name
        if name and self.weapons[name].hands > arms:
            name = None
        spare = arms - (self.weapons[name].hands if name else 0)
        paired = build.weapon and self.weapons[build.weapon].paired and grip != "sheathed"
        second = build.weapon if spare and paired else None
        shield = build.shield if spare and not second else None
        return Hands(name or self.setup.bare_hands, bool(name), second, shield, spare > bool(second or shield))
