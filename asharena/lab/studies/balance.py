"""Tests balance expectations by fighting battles. Expectations that need the same battles share them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from asharena.lab.run.runner import Runner
from asharena.lab.run.tasks import Job
from asharena.lab.stats import estimates
from asharena.lab.stats.contrasts import contrasts, paired
from asharena.lab.stats.estimates import Estimate, Ratio
from asharena.lab.stats.measures import Measure
from asharena.lab.stats.sample import Sample
from asharena.lab.studies.blitz_crossing import of_drill
from asharena.lab.studies.expectations import lead_of, measure_in, players_in
from asharena.lab.studies.matchup import Matchup
from asharena.lab.studies.simulation import seeds_from
from sim.specs.balance import Expectation
from sim.specs.content import Content
from sim.specs.scenario import Scenario


class BalanceCase(NamedTuple):
    """The battles of one scenario, or the crossings of one drill."""

    scenario: str | None
    drill: str | None
    ruleset: str
    guest: str | None
    players: tuple[tuple[str, str], ...]
    swap: tuple[str, ...]
    battles: int


@dataclass(frozen=True)
class Judgement:
    """One thing that an expectation says. It holds if the value found is within its bounds."""

    expectation: str
    kind: str  # "bounds", "leads" or "differs"
    case: str
    measure: Measure
    found: Estimate | None  # None if there was nothing to measure
    holds: bool
    sure: bool  # whether the whole interval agrees
    low: float | None = None
    high: float | None = None
    rival: str = ""  # the drill that it is a share of, or the next best class


def judge(
    runner: Runner,
    content: Content,
    expectations: Mapping[str, Expectation],
    seed: int,
    battles: int | None = None,
    ruleset: str | None = None,
) -> list[Judgement]:
    """`battles` replaces each expectation's own number, and `ruleset` is for those that name none."""
    tests = [_ExpectationTest(name, each, content, battles, ruleset) for name, each in expectations.items()]
    cases = list(dict.fromkeys(case for test in tests for case in test.cases()))
    batches = runner.run_all([(_job(case, content), seeds_from(seed, case.battles)) for case in cases])
    samples = dict(zip(cases, map(Sample, batches), strict=True))
    return [judgement for test in tests for judgement in test.judgements(samples)]


def _job(case: BalanceCase, content: Content) -> Job:
    if case.scenario is None:
        assert case.drill
        return of_drill(content, case.drill, case.ruleset)
    spec = content.scenarios[case.scenario].model_copy(update={"ruleset": case.ruleset})
    content = content.model_copy(update={"scenarios": {case.scenario: spec}})
    return Matchup(content, case.scenario, dict(case.players), case.swap, case.guest).checked()


class _ExpectationTest:
    """The cases that one expectation needs, and its verdicts on their samples."""

    def __init__(self, name: str, spec: Expectation, content: Content, battles: int | None, rules: str | None) -> None:
        self.name, self.spec, self.content = name, spec, content
        usual = content.scenarios[spec.scenario].ruleset if spec.scenario else Scenario.model_fields["ruleset"].default
        self.rulesets = list(dict.fromkeys(spec.rulesets or [rules or usual]))
        self.guests: list[str | None] = [*dict.fromkeys(spec.guests)] or [None]
        players = tuple(players_in(spec, content).items())
        self._case = BalanceCase(spec.scenario, spec.drill, "", None, players, spec.swap, battles or spec.battles)

    def case(self, ruleset: str, guest: str | None) -> BalanceCase:
        return self._case._replace(ruleset=ruleset, guest=guest)

    def cases(self) -> Iterator[BalanceCase]:
        for ruleset, guest in product(self.rulesets, self.guests):
            yield self.case(ruleset, guest)
            if self.spec.against:
                yield self.case(ruleset, guest)._replace(drill=self.spec.against)

    def judgements(self, samples: Mapping[BalanceCase, Sample]) -> Iterator[Judgement]:
        for ruleset, guest in product(self.rulesets, self.guests if self.spec.measure else ()):
            yield self._bounds(self.case(ruleset, guest), samples)
        for ruleset, (kind, word) in product(self.rulesets, self.spec.leads.items()):
            pool = [samples[self.case(ruleset, guest)] for guest in self.guests]
            yield self._lead(self._label(ruleset, kind), lead_of(kind, word), pool)
        for (first, second), guest in product(combinations(self.rulesets, 2), self.guests * bool(self.spec.differ_in)):
            label = ", ".join(filter(None, (f"{second} against {first}", guest)))
            yield self._difference(label, samples[self.case(first, guest)], samples[self.case(second, guest)])

    def _bounds(self, case: BalanceCase, samples: Mapping[BalanceCase, Sample]) -> Judgement:
        spec, measure = self.spec, measure_in(self.spec, self.spec.measure, self.content)
        found = samples[case].estimate(measure)
        if spec.against:
            ratios = paired(samples[case._replace(drill=spec.against)], samples[case], measure)
            found = estimates.quotient(*ratios) if ratios and ratios[0].value else None
        low, high = spec.at_least or 0, np.inf if spec.at_most is None else spec.at_most
        holds = found is not None and low <= round(found.value, 9) <= high
        sure = not found or (low <= found.low and found.high <= high if holds else found.high < low or high < found.low)
        label, bounds = self._label(case.ruleset, case.guest), (spec.at_least, spec.at_most)
        return Judgement(self.name, "bounds", label, measure, found, holds, sure, *bounds, spec.against or "")

    def _lead(self, label: str, measure: Measure, pool: list[Sample]) -> Judgement:
        """A class that never took the field leads in nothing."""
        kinds = dict.fromkeys(kind for sample in pool for kind in sample.ids["classes"])
        others = {kind: found for kind in kinds if (found := _pooled(pool, measure._replace(id=kind)))}
        found = others.pop(measure.id, None)
        rival = max(others, key=lambda kind: others[kind].value, default="")
        best = others.get(rival, Estimate(0, 0, 0))
        holds = found is not None and found.value > best.value
        sure = not found or (found.low > best.high if holds else found.high <= best.low)
        return Judgement(self.name, "leads", label, measure, found, holds, sure, best.value, rival=rival)

    def _difference(self, label: str, first: Sample, second: Sample) -> Judgement:
        measures = [measure_in(self.spec, name, self.content) for name in self.spec.differ_in]
        clearest = min(contrasts([(first, second)], measures), key=lambda each: each.p, default=None)
        if clearest is None:
            return Judgement(self.name, "differs", label, measures[0], None, False, True)
        return Judgement(self.name, "differs", label, clearest.measure, clearest.change, clearest.real, clearest.real)

    def _label(self, ruleset: str, class_id: str | None) -> str:
        return ", ".join(filter(None, (class_id, ruleset if len(self.rulesets) > 1 or not class_id else None)))


def _pooled(samples: list[Sample], measure: Measure) -> Estimate | None:
    ratios = [ratio for sample in samples if (ratio := sample.ratio(measure))]
    if not ratios:
        return None
    return estimates.estimate(Ratio(*map(np.concatenate, zip(*ratios, strict=True))), measure.statistic.is_share)
