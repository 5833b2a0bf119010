"""What a pack expects of its own balance, and the drills that show some of it. No battle reads these."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sim.specs.base import MeasuredIn, Point, Ref, Spec, key
from sim.specs.limits import MAX_UNITS
from sim.specs.map import MAX_FEATURES, Side, Wall
from sim.specs.ruleset import GaitName
from sim.specs.soldier import Placement

Swap = Literal["opening", "players", "squads"]
Bound = Annotated[float, MeasuredIn("factor"), Field(ge=0, le=1_000_000)]
DrillId = Annotated[str, Ref("drills")]


class Crosser(Placement):
    """A soldier, where it starts and where it goes."""

    to: Point = key(..., "Where it goes, by the shortest route.")
    gait: GaitName = key("run", "How fast.")


class Drill(Spec):
    """One crossing of level ground, with no computer player in it."""

    description: str = key("", "What it shows.")
    size: tuple[Side, Side] = key((2048, 2048), "The ground's extent.")
    walls: tuple[Wall, ...] = key((), "Cover.", max_length=MAX_FEATURES)
    watchers: tuple[Placement, ...] = key(..., "The enemies.", min_length=1, max_length=MAX_UNITS - 2)
    mover: Crosser = key(..., "The soldier whose crossing is measured.")
    bait: Crosser | None = key(None, "A friend who moves first.")


class Expectation(Spec):
    """It must hold under each of its `rulesets`, and with each of its `guests`."""

    description: str = key("", "What should be so, in a sentence.")
    scenario: Annotated[str, Ref("scenarios")] | None = key(None, "The scenario to fight.")
    drill: DrillId | None = key(None, "The drill to repeat, in place of a scenario.")
    rulesets: tuple[Annotated[str, Ref("rulesets")], ...] = key((), "By default the scenario's, or `standard`.")
    guests: tuple[Annotated[str, Ref("classes")], ...] = key((), "Classes that each stand in for one soldier.")
    players: dict[str, Annotated[str, Ref("ai_levels")]] = key({}, "Who plays each side; by default, `veteran`.")
    swap: tuple[Swap, ...] = key((), "What goes round the sides from battle to battle.")
    battles: int = key(200, "Battles or crossings for each case.", ge=1, le=1_000_000)
    measure: str = key("", "What `at_least` and `at_most` bound, such as `wins.blue` or `reaction_share`.")
    at_least: Bound | None = key(None, "The lowest value of `measure` that will do.")
    at_most: Bound | None = key(None, "The highest.")
    against: DrillId | None = key(None, "Another drill. The bounds are then shares of its `measure`.")
    leads: Annotated[dict[str, str], Ref("classes")] = key({}, "For a class, a statistic in which it beats all others.")
    differ_in: tuple[str, ...] = key((), "Measures in at least one of which each two `rulesets` really differ.")

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        bounded = self.at_least is not None or self.at_most is not None
        of_battles = self.guests or self.players or self.swap or self.leads
        faults = {
            "expected either a `scenario` or a `drill`": (self.scenario is None) == (self.drill is None),
            "expected a `measure`, `leads` or `differ_in`": not (self.measure or self.leads or self.differ_in),
            "a `measure` goes with `at_least`, `at_most` or both": bool(self.measure) != bounded,
            "expected at_least <= at_most": self.at_most is not None and (self.at_least or 0) > self.at_most,
            "`against` needs a `drill` and a `measure`": self.against and not (self.drill and self.measure),
            "`guests`, `players`, `swap` and `leads` need a `scenario`": self.drill and of_battles,
            "`differ_in` needs two or more `rulesets`": self.differ_in and len(set(self.rulesets)) < 2,
        }
        for message, is_so in faults.items():
            if is_so:
                raise ValueError(message)
        return self
