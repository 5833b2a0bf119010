"""Works out everything that is shown about one course, a forecast at a time."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple, get_args

from asharena.game.ui.camera.rig import Place, offset
from sim.commands import Capture, IllegalCommand, Move, Proceed, Reload, Rescue, Stance, Step
from sim.forecast import Forecast, MutualSight, Timed, forecasting, sight_from
from sim.specs.measures import STEP_HEIGHT, FloorPlace, to_ticks
from sim.specs.ruleset import GaitName
from sim.view import View

GAITS: tuple[GaitName, ...] = get_args(GaitName)
LOOK_AHEAD = 400.0  # how far a held heading is followed
MOST_SHIFT = 48

Course = Move | Proceed | Step


class CourseQuery(NamedTuple):
    view: View
    course: Course


@dataclass(frozen=True, eq=False)
class Advice:
    """`by_gait` lacks the gaits that stance or stamina rule out. The prospects are from the end of a route."""

    view: View
    course: Course
    chosen: Forecast
    by_gait: dict[str, Forecast] = field(default_factory=dict)
    standing: list[MutualSight] = field(default_factory=list)
    crouched: list[MutualSight] = field(default_factory=list)
    prone: list[MutualSight] = field(default_factory=list)  # empty unless the mover may lie down


def ahead(view: View, heading: float, gait: GaitName, through: bool) -> Step:
    """Holding a heading over the same ground, whatever the gait."""
    crawls = view.board.units[view.board.mover].prone
    seconds = LOOK_AHEAD / (view.ruleset.gaits.crawl if crawls else getattr(view.ruleset.gaits, gait)).speed
    return Step(heading=heading, ticks=max(1, to_ticks(seconds)), gait=gait, through=through)


def glance(question: CourseQuery, effort: int) -> Generator[None, None, Advice | None]:
    """The forecast for the chosen gait alone, or None if the course is forbidden or leads nowhere."""
    view, course = question
    try:
        chosen = yield from forecasting(view, course, effort)
    except IllegalCommand:
        return None
    gait = next((name for name in GAITS if name == chosen.gait), None)
    if isinstance(course, Step) and gait not in (None, course.gait):
        slower = ahead(view, course.heading, gait or course.gait, course.through).model_copy(
            update={"reverse": course.reverse}
        )
        chosen = yield from forecasting(view, slower, effort)
    return Advice(view, course, chosen) if chosen.gait else None


def complete(advice: Advice, effort: int) -> Generator[None, None, Advice]:
    """Add the other gaits and the prospects, pausing before each."""
    by_gait = {"crawl": advice.chosen} if advice.chosen.gait == "crawl" else {}
    for gait in () if by_gait else GAITS:
        outlook = advice.chosen
        if gait != outlook.gait:
            yield
            with suppress(IllegalCommand):  # a route under way may pass where no new one could be sent
                outlook = yield from forecasting(advice.view, _at_gait(advice, gait), effort)
        if outlook.gait == gait:
            by_gait[gait] = outlook
    if not isinstance(advice.course, Move):
        return replace(advice, by_gait=by_gait)
    yield
    standing, crouched = (sight_from(advice.view, advice.chosen.track[-1], crouched) for crouched in (False, True))
    may_lie = advice.view.why_not(Stance(prone=True)) is None
    prone = sight_from(advice.view, advice.chosen.track[-1], prone=True) if may_lie else []
    return replace(advice, by_gait=by_gait, standing=standing, crouched=crouched, prone=prone)


def key_risks(view: View) -> Generator[None, None, dict[str, Forecast]]:
    """Of the things that one key does where the mover stands, those that would draw an attack."""
    unit = view.units[view.board.setup.ids[view.board.mover]]
    changes = {"standing up" if unit.crouched else "crouching": Stance(crouched=not unit.crouched)}
    if unit.prone:
        changes = {"getting up": Stance(prone=False)}
    elif unit.shield:
        doing = "lowering the shield" if unit.shield_raised else "raising the shield"
        changes[doing] = Stance(shield_raised=not unit.shield_raised)
    commands: dict[str, Timed] = {**changes, "reloading": Reload(), "capturing": Capture(), "the rescue": Rescue()}
    risks: dict[str, Forecast] = {}
    for doing, command in commands.items():
        if view.why_not(command) is None and (risk := (yield from forecasting(view, command))).attackers:
            twin = next((other for other in risks if risks[other].attackers == risk.attackers), None)
            risks[f"{twin} or {doing}" if twin and risks.pop(twin) else doing] = risk
        yield
    return risks


def footing_near(view: View, spot: Place) -> Place:
    """The spot, or if the mover does not fit there, a place close by: pointing at cover means standing against it.

    A spot with a height keeps to its floor.
    """
    radius = view.board.radius_of(view.board.mover)
    for shift, heading in product(range(0, MOST_SHIFT + 1, 4), range(0, 360, 30)):
        if place := view.space.standing_at((*offset(spot, heading, shift), *spot[2:]), radius):
            if len(spot) == 2:
                return place[0], place[1]
            if abs(place[2] - spot[2]) <= STEP_HEIGHT + shift:
                return place
    return spot


def knows_enemies(view: View) -> bool:
    return bool(view.board.known_to(view.side_index))


def _at_gait(advice: Advice, gait: GaitName) -> Move | Step:
    view, course, chosen = advice.view, advice.course, advice.chosen
    if isinstance(course, Step):
        return ahead(view, course.heading, gait, course.through)
    if isinstance(course, Move):
        return course.model_copy(update={"gait": gait})
    stops: Sequence[FloorPlace] = chosen.path[1:] if not chosen.beyond else chosen.path[1:-1] + chosen.beyond
    if view.space.layered:
        way = [*chosen.track[1 : -1 if chosen.beyond else None], *chosen.track_beyond]
        stops = [point for point in way[:-1] if view.space.surface_at(point) == point] + way[-1:]
    return Move(to=stops[-1], via=tuple(stops[:-1]), gait=gait, through=chosen.stop not in ("zone", "trap_ahead"))
