"""A whole log's reaction fire, and under Steel its blows, as text, in the review's own words."""

from collections.abc import Iterator, Sequence

from asharena.records import account, steel
from asharena.records.advice import mover_tips
from asharena.records.cases import Case, Cast, Event, cases_in
from asharena.records.record import Record, reading_events
from sim.fog import seen_by
from sim.specs.measures import TICKS_PER_SECOND


def explain(record: Record, side: str | None = None) -> list[str]:
    """The account of every exposure test, or of what one side knew of them. Raises `RecordError`."""
    content = record.read_content()
    cast = Cast(content, content.scenarios[record.summary.scenario])
    with reading_events():
        lines = list(_lines(seen_by(record.events, side) if side else record.events, cast))
    return lines[1:] or ["No exposure test had a watcher."]


def _lines(events: Sequence[Event], cast: Cast) -> Iterator[str]:
    cases = {case.start: case for case in cases_in(events)}
    passages = {passage.start: passage for passage in steel.passages_in(events)}
    phase, headed, quiet = 0, False, None
    for place, event in enumerate(events):
        if event["event"] == "phase":
            phase = event["number"]
        elif event["event"] == "activation":
            headed, quiet = False, None
        elif event["event"] == "tune":
            cast = cast.after(event)
            yield from ("", account.tuning_words(event))
        elif passage := passages.get(place):
            yield from ("", f"Phase {phase}: {steel.title_of(passage, cast)}")
            yield from (" " * 10 + line for line in steel.account_of(passage, cast))
            headed, quiet = False, None
        parting = event["event"] == "shot" and event["opportunity"]
        if not parting and place not in cases:
            continue
        if not headed:
            yield from ("", f"Phase {phase}: {cast.name(event['target' if parting else 'mover'])} moves")
            headed = True
        clock = f"{event['tick'] / TICKS_PER_SECOND:6.2f} s"
        if parting:
            yield f"{clock}  {account.parting_words(event, cast)} {account.outcome_words([event], cast)}"
            continue
        case = cases[place]
        verdicts = {watcher["unit"]: (watcher["verdict"], watcher["detail"]) for watcher in case.watchers}
        if not case.shots and verdicts == quiet:
            yield f"{clock}  Nobody fires, for the same reasons."
            continue
        quiet = verdicts
        yield f"{clock}  {account.headline(case, cast)}. {account.case_words(case, cast)}".rstrip()
        yield from (" " * 10 + line for line in _details(case, cast))


def _details(case: Case, cast: Cast) -> Iterator[str]:
    for watcher in case.watchers:
        yield f"{cast.name(watcher['unit'])}: {account.verdict_words(case, watcher, cast)}"
    for place, unit in enumerate(case.test["queue"], 1):
        watcher = case.watcher(unit)
        role, rating = account.ROLES[watcher["role"]], account.rating_of(case, watcher, cast)
        yield f"Queue {place}: {cast.name(unit)}, {role}, exposure {watcher['exposure']:.0%}, rating {rating}"
    for unit, (shot, *_) in case.bursts.items():
        factors = (f"{account.modifier_words(name).lower()} {value:.2f}" for name, value in shot["modifiers"].items())
        yield f"Odds of {cast.name(unit)}: {shot['chance']:.0%}, from {' × '.join(factors)}"
    for unit in case.bursts:
        if not case.watcher(unit)["sustained"]:
            yield f"What could {cast.name(case.mover)} have done about {cast.name(unit)}?"
            yield from (f"  {tip.title}. {tip.words}" for tip in mover_tips(case, unit, cast))
