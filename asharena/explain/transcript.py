"""A whole log's reaction fire, and under Steel its blows, as text, in the review's own words."""

from collections.abc import Iterator, Sequence

from asharena.explain import reaction_words, steel_words
from asharena.explain.cases import Case, Event, cases_in
from asharena.explain.lineup import Lineup
from asharena.explain.tips import mover_tips
from asharena.records.record import Record, reading_events
from sim.fog import seen_by
from sim.specs.measures import TICKS_PER_SECOND


def explain(record: Record, side: str | None = None) -> list[str]:
    """The account of every exposure test, or of what one side knew of them. Raises `RecordError`."""
    content = record.read_content()
    lineup = Lineup(content, content.scenarios[record.summary.scenario])
    with reading_events():
        lines = list(_lines(seen_by(record.events, side) if side else record.events, lineup))
    return lines[1:] or ["No exposure test had a watcher."]


def _lines(events: Sequence[Event], lineup: Lineup) -> Iterator[str]:
    cases = {case.start: case for case in cases_in(events)}
    episodes = {episode.start: episode for episode in steel_words.episodes_in(events)}
    phase, headed, quiet = 0, False, None
    for place, event in enumerate(events):
        if event["event"] == "phase":
            phase = event["number"]
        elif event["event"] == "activation":
            headed, quiet = False, None
        elif event["event"] == "tune":
            lineup = lineup.after(event)
            yield from ("", reaction_words.tuning_words(event))
        elif episode := episodes.get(place):
            yield from ("", f"Phase {phase}: {steel_words.title_of(episode, lineup)}")
            yield from (" " * 10 + line for line in steel_words.account_of(episode, lineup))
            headed, quiet = False, None
        parting = event["event"] == "shot" and event["opportunity"]
        if not parting and place not in cases:
            continue
        if not headed:
            yield from ("", f"Phase {phase}: {lineup.name(event['target' if parting else 'mover'])} moves")
            headed = True
        clock = f"{event['tick'] / TICKS_PER_SECOND:6.2f} s"
        if parting:
            why = reaction_words.opportunity_words(event, lineup)
            yield f"{clock}  {why} {reaction_words.outcome_words([event], lineup)}"
            continue
        case = cases[place]
        verdicts = {watcher["unit"]: (watcher["verdict"], watcher["detail"]) for watcher in case.watchers}
        if not case.shots and verdicts == quiet:
            yield f"{clock}  Nobody fires, for the same reasons."
            continue
        quiet = verdicts
        yield f"{clock}  {reaction_words.headline(case, lineup)}. {reaction_words.case_words(case, lineup)}".rstrip()
        yield from (" " * 10 + line for line in _details(case, lineup))


def _details(case: Case, lineup: Lineup) -> Iterator[str]:
    for watcher in case.watchers:
        yield f"{lineup.name(watcher['unit'])}: {reaction_words.verdict_words(case, watcher, lineup)}"
    for place, unit in enumerate(case.test["queue"], 1):
        watcher = case.watcher(unit)
        role, rating = reaction_words.ROLES[watcher["role"]], reaction_words.rating_of(case, watcher, lineup)
        yield f"Queue {place}: {lineup.name(unit)}, {role}, exposure {watcher['exposure']:.0%}, rating {rating}"
    for unit, (shot, *_) in case.bursts.items():
        factors = (
            f"{reaction_words.modifier_words(name).lower()} {value:.2f}" for name, value in shot["modifiers"].items()
        )
        yield f"Odds of {lineup.name(unit)}: {shot['chance']:.0%}, from {' × '.join(factors)}"
    for unit in case.bursts:
        if not case.watcher(unit)["sustained"]:
            yield f"What could {lineup.name(case.mover)} have done about {lineup.name(unit)}?"
            yield from (f"  {tip.title}. {tip.words}" for tip in mover_tips(case, unit, lineup))
