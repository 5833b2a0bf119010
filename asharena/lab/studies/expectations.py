"""Reads and checks the measures and sides that an expectation names. Every `check` runs it, so it imports little."""

from collections.abc import Callable, Iterator
from functools import partial

from asharena.lab.errors import LabError
from asharena.lab.stats.blitz_measures import CROSSING
from asharena.lab.stats.measures import GROUPS, Measure, read_measure
from asharena.packs.problems import Finding, KeyPath, advice, fold, quoted
from sim.specs.balance import Expectation
from sim.specs.content import Content


def measure_in(expectation: Expectation, name: str, content: Content) -> Measure:
    if expectation.scenario:
        return read_measure(name, content, content.scenarios[expectation.scenario].sides)
    return Measure(_word(name, list(CROSSING), "measure of a drill"), "crossing")


def lead_of(class_id: str, word: str) -> Measure:
    return Measure(_word(word, list(GROUPS["classes"]), "statistic of a class"), "classes", class_id)


def players_in(expectation: Expectation, content: Content) -> dict[str, str]:
    sides = list(content.scenarios[expectation.scenario].sides) if expectation.scenario else []
    return {_word(side, sides, "side"): level for side, level in expectation.players.items()}


def problems(content: Content) -> Iterator[Finding]:
    for name, each in content.expectations.items():
        readings: dict[KeyPath, Callable[[], object]] = {("players",): partial(players_in, each, content)}
        if each.measure:
            readings["measure",] = partial(measure_in, each, each.measure, content)
            readings |= {(key,): partial(_check_bound, each, key, content) for key in ("at_least", "at_most")}
        for place, text in enumerate(each.differ_in):
            readings["differ_in", place] = partial(measure_in, each, text, content)
        for kind, word in each.leads.items():
            readings["leads", kind] = partial(lead_of, kind, word)
        for path, read in readings.items():
            try:
                read()
            except LabError as error:
                yield ("expectations", name, *path), str(error)


def _check_bound(expectation: Expectation, key: str, content: Content) -> None:
    try:
        measure = measure_in(expectation, expectation.measure, content)
    except LabError:  # which is reported at the measure
        return
    bound = getattr(expectation, key) or 0
    if measure.statistic.is_share and bound > 1 and not expectation.against:
        raise LabError(f"{measure.name} is a share from 0 to 1; did you mean {bound:g}%?")


def _word(text: str, known: list[str], kind: str) -> str:
    for word in known:
        if fold(word) == fold(text):
            return word
    raise LabError(f"there is no {kind} {quoted(text)}; {advice(text, known)}")
