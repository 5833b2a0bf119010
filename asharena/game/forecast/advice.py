"""Everything that is shown about one course, and the work of getting it, a forecast at a time."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import NamedTuple, get_args

from asharena.game.controls.camera import Xy, offset
from sim.commands import Move, Proceed, Step
from sim.forecast import Forecast, Prospect, forecast, lookout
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
    """`by_gait` lacks the gaits that stance or stamina rule out. The prospects are from the end of the course."""

    view: View
    course: Course
    chosen: Forecast
    by_gait: dict[GaitName, Forecast]
    standing: list[Prospect]
    crouched: list[Prospect]


def ahead(view: View, heading: float, gait: GaitName, through: bool) -> Step:
    """Holding a heading over the same ground, whatever the gait."""
    seconds = LOOK_AHEAD / getattr(view.ruleset.gaits, gait).speed
    return Step(heading=heading, ticks=max(1, to_ticks(seconds)), gait=gait, through=through)


def advise(question: Question, effort: int) -> Generator[None, None, Advice | None]:
    """Pauses between forecasts. Gives None if the course leads nowhere. Raises IllegalCommand."""
    view, course = question
    chosen = forecast(view, course, effort)
    if chosen.gait is None:
        return None
    if isinstance(course, Step) and chosen.gait != course.gait:
        chosen = forecast(view, ahead(view, course.heading, chosen.gait, course.through), effort)
    by_gait = {chosen.gait: chosen} if chosen.gait else {}
    for gait in GAITS if knows_enemies(view) else ():
        if gait not in by_gait:
            yield
            rival = forecast(view, _at_gait(question, chosen, gait), effort)
            if rival.gait == gait:
                by_gait[gait] = rival
    yield
    stances = (
        lookout(view, chosen.reaches, crouched) if isinstance(course, Move) else [] for crouched in (False, True)
    )
    return Advice(view, course, chosen, by_gait, *stances)


def footing_near(view: View, spot: Xy) -> Xy:
    """The spot, or if the mover does not fit there, a place close by: pointing at cover means standing against it."""
    radius = float(view.board.profiles[view.board.mover]["radius"])
    places = (offset(spot, heading, shift) for shift in range(0, MOST_SHIFT + 1, 4) for heading in range(0, 360, 30))
    return next((place for place in places if can_stand(view.space.world, *place, radius)), spot)


def knows_enemies(view: View) -> bool:
    return bool(view.board.known_to(view.side_index))


def _at_gait(question: Question, chosen: Forecast, gait: GaitName) -> Move | Step:
    view, course = question
    if isinstance(course, Step):
        return ahead(view, course.heading, gait, course.through)
    if isinstance(course, Move):
        return course.model_copy(update={"gait": gait})
    *via, to = chosen.path[1:] if not chosen.beyond else chosen.path[1:-1] + chosen.beyond
    return Move(to=to, via=tuple(via), gait=gait, through=chosen.stop != "zone")
