"""A scenario: the map, the sides, what each must do, and what happens on the way (B6, B13)."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from sim.specs.base import Count, Length, OnAFloor, Point, Ref, Seconds, Spec, key
from sim.specs.effects import Consequence, TrapKind
from sim.specs.limits import MAX_UNITS
from sim.specs.map import MapPlace
from sim.specs.sky import LightId, WeatherId
from sim.specs.soldier import Placement, Soldier

MOST_SIDES = 4
MOST_TRAPS = 256


class Area(OnAFloor):
    name: str = key("", "Name shown to players.")
    at: Point = key(..., "Its centre.")
    radius: Length = key(128, "Its radius.")


class Zone(Area):
    through_solids: bool = key(False, "Whether all of its circle counts, even where a wall or cliff cuts it (B13).")


class Camp(Zone):
    owner: str | None = key(None, "The side that holds it at the start.")


class Objective(Spec):
    kind: Literal["rout", "kill_leader", "capture", "hold", "reach", "survive"] = key(..., "What the side must do.")
    camp: str | None = key(None, "The camp to `capture` or `hold`.")
    zone: str | None = key(None, "The zone to `reach`.")
    units: Count = key(1, "How many units must end an activation in the zone to `reach` it.", ge=1)
    phases: Count = key(1, "Enemy phases to `hold` the camp through, or phases of any side to `survive`.", ge=1)

    @model_validator(mode="before")
    @classmethod
    def _bare_kind(cls, value: Any) -> Any:
        return {"kind": value.lower()} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_its_place(self) -> Self:
        needed = {"capture": "camp", "hold": "camp", "reach": "zone"}.get(self.kind)
        if needed and getattr(self, needed) is None:
            raise ValueError(f"a `{self.kind}` objective needs a `{needed}`")
        return self


class Rescue(Spec):
    """How a side's fallen can be carried off the field (W9)."""

    phases: Count = key(3, "Phases of either side, after the one in which a soldier fell, in which to rescue it.")
    reach: Length = key(96, "How near, on foot, a friend must come.")
    time: Seconds = key(0.64, "Wind-up of a rescue (B12).")


class Side(Spec):
    name: str = key("", "Name shown to players; by default, the id.")
    team: str | None = key(None, "Sides with the same team are allies (B6); by default, each is on its own.")
    command_points: Count = key(6, "Command points each phase (B6).", ge=1, le=1000)
    units: tuple[Placement, ...] = key(..., "The units on the field at the start.", min_length=1)
    reserves: tuple[Soldier, ...] = key((), "Units that can deploy at a held camp (B13).")
    orders: tuple[Annotated[str, Ref("orders")], ...] = key((), "Orders that it can buy (B7).")
    objectives: tuple[Objective, ...] = key((), "How it wins. Routing the enemy wins too.")
    needs: Literal["any", "all"] = key("any", "Whether one objective wins, or all together.")
    deployment: Area | None = key(None, "Where the set-up screen lets its units start.")
    rescue: Rescue | None = key(None, "With this its fallen are downed, and can be rescued (W9).")


class Cue(Spec):
    """The moment that fires a trigger. Everything stated must hold."""

    phase: Count | None = key(None, "This phase, counted from 1 over all sides, has begun.")
    zone: str | None = key(None, "A unit stands in this zone; the mover counts once its activation ends.")
    death: str | None = key(None, "This unit has fallen.")
    capture: str | None = key(None, "This camp has changed hands.")
    side: str | None = key(None, "Only this side counts for `zone` and `capture`.")

    @model_validator(mode="after")
    def _says_when(self) -> Self:
        if self.phase is None and not (self.zone or self.death or self.capture):
            raise ValueError("expected one of `phase`, `zone`, `death` and `capture`")
        return self


class Line(Spec):
    speaker: str = key("", "Who speaks. A unit named by its id is silent once fallen, but for its last words.")
    text: str = key(..., "What they say.")


class Trap(TrapKind):
    """A trap that is there from the start (B51)."""

    at: MapPlace = key(..., "Where it lies. Without z, on the lowest floor.")
    side: str = key(..., "Who laid it. That side's team knows it and never springs it.")


class TriggerEffect(Consequence):
    """Without `zone` or `side`, it happens to whoever set the trigger off (B52)."""

    zone: str | None = key(None, "It happens to everyone in this zone.")
    side: str | None = key(None, "It happens to this side's units: those in the `zone`, or else all on the field.")


class Trigger(Spec):
    when: Cue = key(..., "When it fires.")
    repeat: bool = key(False, "Whether it fires for each new arrival in the zone, each capture, or each round (B52).")
    effects: tuple[TriggerEffect, ...] = key((), "What happens to units, in order (B52).")
    breaks: tuple[str, ...] = key((), "The names of solids of the map that it destroys (B52).", alias="break")
    say: tuple[Line, ...] = key((), "Dialogue.")
    reinforcements: dict[str, tuple[Placement, ...]] = key({}, "Units that arrive, by side.")
    objectives: dict[str, tuple[Objective, ...]] = key({}, "Objectives that replace a side's, by side.")
    light: LightId | None = key(None, "The light from then on (B45).")
    weather: WeatherId | None = key(None, "The weather from then on (B45).")
    before_win: Annotated[str, Ref("sides")] | None = key(
        None, "A side that cannot win, even by a rout, until this has fired (B13)."
    )

    @model_validator(mode="after")
    def _has_keys_that_agree(self) -> Self:
        cue = self.when
        if not (cue.zone or cue.capture) and any(not (effect.zone or effect.side) for effect in self.effects):
            raise ValueError(
                "nobody sets off a `phase` or a `death`, so each of its effects needs a `zone` or a `side`"
            )
        if self.repeat and not (cue.zone or cue.capture or cue.phase):
            raise ValueError("a unit falls only once, so this cannot `repeat`")
        if self.repeat and self.reinforcements:
            raise ValueError("a unit arrives only once, so a trigger with `reinforcements` cannot `repeat`")
        return self


class Scenario(Spec):
    name: str = key("", "Name shown to players.")
    description: str = key("", "The briefing.")
    map: Annotated[str, Ref("maps")] = key(..., "Where it is fought.")
    ruleset: Annotated[str, Ref("rulesets")] = key("standard", "The rules in force.")
    light: LightId | None = key(None, "The light at the start; by default, plain day (B45).")
    weather: WeatherId | None = key(None, "The weather at the start; by default, clear (B45).")
    phase_limit: Count = key(20, "The battle is drawn after this many phases, every side's counted.", ge=1, le=1000)
    sides: dict[str, Side] = key(
        ..., "Two to four sides, in the order of their phases.", min_length=2, max_length=MOST_SIDES
    )
    camps: dict[str, Camp] = key({}, "Camps, by id.")
    zones: dict[str, Zone] = key({}, "Zones for objectives and triggers, by id.")
    triggers: tuple[Trigger, ...] = key((), "What happens on the way.")
    traps: tuple[Trap, ...] = key((), "Traps, hidden from the other teams (B51).", max_length=MOST_TRAPS)
    duel: bool = key(False, "Under Steel, whether the sides only answer the exchanges, each of which asks them.")
    script: tuple[Any, ...] = key((), "Commands that `asharena run` plays in place of the AI.")

    def roster(self) -> Iterator[tuple[str, Soldier]]:
        """Every unit that may ever take part, with its side."""
        for name, side in self.sides.items():
            for soldier in (*side.units, *side.reserves):
                yield name, soldier
        for trigger in self.triggers:
            for name, arrivals in trigger.reinforcements.items():
                for soldier in arrivals:
                    yield name, soldier

    def teams(self) -> list[tuple[str, ...]]:
        """The sides of each team, in the order of their first phases."""
        teams: dict[tuple[str, str], tuple[str, ...]] = {}
        for name, side in self.sides.items():
            team = ("side", name) if side.team is None else ("team", side.team)
            teams[team] = (*teams.get(team, ()), name)
        return list(teams.values())

    def enemies_of(self, side: str) -> list[str]:
        allies = next(team for team in self.teams() if side in team)
        return [other for other in self.sides if other not in allies]

    @model_validator(mode="after")
    def _has_enemies(self) -> Self:
        if len(self.teams()) < 2:
            raise ValueError("every side is on the same team, so there is nobody to fight")
        return self

    @model_validator(mode="after")
    def _units_are_distinct(self) -> Self:
        ids = Counter(soldier.id for _, soldier in self.roster())
        if ids.total() > MAX_UNITS:
            raise ValueError(f"expected at most {MAX_UNITS} units, found {ids.total()}")
        for name, count in ids.items():
            if count > 1:
                raise ValueError(f"the unit id `{name}` is used {count} times")
        return self
