"""What `replay --explain` prints: a whole log's reaction fire, and under Steel its exchanges."""

from collections.abc import Iterator, Sequence

from asharena.explain.cases import Case, cases_in
from asharena.explain.lineup import Lineup
from asharena.explain.mission_words import trap_words
from asharena.explain.reaction_words import (
    ROLES,
    case_words,
    headline,
    modifier_words,
    opportunity_words,
    outcome_words,
    rating_of,
    tuning_words,
    verdict_words,
)
from asharena.explain.steel_words import account_of, episodes_in, title_of
from asharena.explain.tips import mover_tips
from asharena.records.record import Record, reading_events
from sim.events import Event
from sim.fog import seen_by
from sim.specs.measures import TICKS_PER_SECOND

_INDENT = " " * 10


def explain(record: Record, side: str | None = None) -> list[str]:
    """The account of every exposure test, or of what one side knew of them. Raises `RecordError`."""
    content = record.read_content()
    lineup = Lineup(content, content.scenarios[record.summary.scenario])
    with reading_events():
        lines = list(_lines(seen_by(record.events, side) if side else record.events, lineup))
    return lines[1:] or ["No exposure test had a watcher."]


def _lines(events: Sequence[Event], lineup: Lineup) -> Iterator[str]:
    cases = {case.start: case for case in cases_in(events)}
    episodes = {episode.start: episode for episode in episodes_in(events)}
    phase, headed, last_verdicts = 0, False, None

    def heading(mover: str) -> list[str]:
        """Empty if this movement has one already."""
        nonlocal headed
        lines, headed = [] if headed else ["", f"Phase {phase}: {lineup.name(mover)} moves"], True
        return lines

    for place, event in enumerate(events):
        if event["event"] == "phase":
            phase = event["number"]
        elif event["event"] == "activation":
            headed, last_verdicts = False, None
        elif event["event"] == "tune":
            lineup = lineup.after(event)
            yield from ("", tuning_words(event))
        elif episode := episodes.get(place):
            yield from ("", f"Phase {phase}: {title_of(episode, lineup)}")
            yield from (_INDENT + line for line in account_of(episode, lineup))
            headed, last_verdicts = False, None
        elif event["event"] == "shot" and event["opportunity"]:
            yield from heading(event["target"])
            why, outcome = opportunity_words(event, lineup), outcome_words([event], lineup)
            yield f"{_clock(event)}  {why} {outcome}"
        elif event["event"] == "trap" and event["unit"]:
            yield from heading(event["unit"])
            yield f"{_clock(event)}  {trap_words(event, lineup)}"
        elif case := cases.get(place):
            yield from heading(case.mover)
            verdicts = {watcher["unit"]: (watcher["verdict"], watcher["detail"]) for watcher in case.watchers}
            if case.shots or verdicts != last_verdicts:
                yield f"{_clock(event)}  {headline(case, lineup)}. {case_words(case, lineup)}".rstrip()
                yield from (_INDENT + line for line in _details(case, lineup))
            else:
                yield f"{_clock(event)}  Nobody fires, for the same reasons."
            last_verdicts = verdicts


def _clock(event: Event) -> str:
    return f"{event['tick'] / TICKS_PER_SECOND:6.2f} s"


def _details(case: Case, lineup: Lineup) -> Iterator[str]:
    for watcher in case.watchers:
        yield f"{lineup.name(watcher['unit'])}: {verdict_words(case, watcher, lineup)}"
    for place, unit in enumerate(case.test["queue"], 1):
        watcher = case.watcher(unit)
        role, rating = ROLES[watcher["role"]], rating_of(case, watcher, lineup)
        yield f"Queue {place}: {lineup.name(unit)}, {role}, exposure {watcher['exposure']:.0%}, rating {rating}"
    for unit, (shot, *_) in case.bursts.items():
        factors = (f"{modifier_words(name).lower()} {value:.2f}" for name, value in shot["modifiers"].items())
        yield f"Odds of {lineup.name(unit)}: {shot['chance']:.0%}, from {' × '.join(factors)}"
    for unit in case.bursts:
        if not case.watcher(unit)["sustained"]:
            yield f"What could {lineup.name(case.mover)} have done about {lineup.name(unit)}?"
            yield from (f"  {tip.title}. {tip.words}" for tip in mover_tips(case, unit, lineup))
