"""Everything that is shown about one course, and the work of getting it, a forecast at a time."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, get_args

from asharena.game.controls.camera import Xy, offset
from sim.commands import IllegalCommand, Move, Proceed, Stance, Step
from sim.forecast import QUICK, Forecast, Prospect, forecast, lookout
from sim.space.walking import can_stand
from sim.specs.measures import to_ticks
from sim.specs.ruleset import GaitName
from sim.view import View

GAITS: tuple[GaitName, ...] = get_args(GaitName)
LOOK_AHEAD = 400.0  # how far a held heading is followed
MOST_SHIFT = 48

Course = Move | Proceed | Step


class Question(NamedTuple):
    view: View
    course: Course


@dataclass(frozen=True, eq=False)
class Advice:
    """`by_gait` lacks the gaits that stance or stamina rule out. The prospects are from the end of a route."""

    view: View
    course: Course
    chosen: Forecast
    by_gait: dict[GaitName, Forecast] = field(default_factory=dict)
    standing: list[Prospect] = field(default_factory=list)
    crouched: list[Prospect] = field(default_factory=list)


def ahead(view: View, heading: float, gait: GaitName, through: bool) -> Step:
    """Holding a heading over the same ground, whatever the gait."""
    seconds = LOOK_AHEAD / getattr(view.ruleset.gaits, gait).speed
    return Step(heading=heading, ticks=max(1, to_ticks(seconds)), gait=gait, through=through)


def glance(question: Question, effort: int) -> Advice | None:
    """The forecast for the chosen gait alone, or None if the course is forbidden or leads nowhere."""
    view, course = question
    try:
        chosen = forecast(view, course, effort)
    except IllegalCommand:
        return None
    if isinstance(course, Step) and chosen.gait not in (None, course.gait):
        chosen = forecast(view, ahead(view, course.heading, chosen.gait or course.gait, course.through), effort)
    return Advice(view, course, chosen) if chosen.gait else None


def complete(advice: Advice, effort: int) -> Generator[None, None, Advice]:
    """Add the other gaits and the prospects, pausing before each."""
    by_gait = {}
    for gait in GAITS:
        outlook = advice.chosen
        if gait != outlook.gait:
            yield
            with suppress(IllegalCommand):  # a route under way may pass where no new one could be sent
                outlook = forecast(advice.view, _at_gait(advice, gait), effort)
        if outlook.gait == gait:
            by_gait[gait] = outlook
    if not isinstance(advice.course, Move):
        return replace(advice, by_gait=by_gait)
    yield
    standing, crouched = (lookout(advice.view, advice.chosen.reaches, crouched) for crouched in (False, True))
    return replace(advice, by_gait=by_gait, standing=standing, crouched=crouched)


def stance_risks(view: View) -> dict[str, Forecast]:
    """Of the ways to take cover where the mover stands, those that would draw fire before they were done."""
    unit = view.units[view.board.setup.ids[view.board.mover]]
    changes = {"crouching": Stance(crouched=True)}
    if unit.shield:
        changes["raising the shield"] = Stance(shield_raised=True)
    outlooks = {words: forecast(view, change, QUICK) for words, change in changes.items()}
    return {words: outlook for words, outlook in outlooks.items() if outlook.damage_by}


def footing_near(view: View, spot: Xy) -> Xy:
    """The spot, or if the mover does not fit there, a place close by: pointing at cover means standing against it."""
    radius = view.board.radius_of(view.board.mover)
    places = (offset(spot, heading, shift) for shift in range(0, MOST_SHIFT + 1, 4) for heading in range(0, 360, 30))
    return next((place for place in places if can_stand(view.space.world, *place, radius)), spot)


def knows_enemies(view: View) -> bool:
    return bool(view.board.known_to(view.side_index))


def _at_gait(advice: Advice, gait: GaitName) -> Move | Step:
    view, course, chosen = advice.view, advice.course, advice.chosen
    if isinstance(course, Step):
        return ahead(view, course.heading, gait, course.through)
    if isinstance(course, Move):
        return course.model_copy(update={"gait": gait})
    *via, to = chosen.path[1:] if not chosen.beyond else chosen.path[1:-1] + chosen.beyond
    return Move(to=to, via=tuple(via), gait=gait, through=chosen.stop != "zone")
