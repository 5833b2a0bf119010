"""The report of `asharena probe`."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from asharena.lab.report import phrases
from asharena.lab.report.document import PLAIN, SHARE, Bars, Cell, MapPlot, Report, ReportTable, Section, TableColumn
from asharena.lab.stats import estimates
from asharena.lab.stats.blitz_measures import CROSSING
from asharena.lab.stats.contrasts import contrasts, paired
from asharena.lab.stats.measures import VERDICTS, Measure
from asharena.lab.stats.sample import Sample
from asharena.lab.studies.blitz_crossing import Crossing
from asharena.wording import counted, listed

Samples = Mapping[tuple[str, str], Sample]  # by ruleset and manner

_ALIKE = 0.1
_DAMAGE = Measure("damage", "crossing")
_DOING = {"walk": "walking", "sprint": "sprinting", "crouch": "crouching", "shield": "a raised shield"}


def probe_report(crossing: Crossing, samples: Samples, seeds: range) -> Report:
    rulesets, manners = (list(dict.fromkeys(names)) for names in zip(*samples, strict=True))
    measures = [Measure(word, "crossing") for word in CROSSING]
    columns = [TableColumn(each.word, phrases.style_of(each), each == _DAMAGE, each != _DAMAGE) for each in measures]
    rows = [[*case, *map(sample.estimate, measures)] for case, sample in samples.items()]
    table = ReportTable("crossings", [TableColumn("ruleset"), TableColumn("gait"), *columns], rows)
    series = {manner: [samples[ruleset, manner].estimate(_DAMAGE) for ruleset in rulesets] for manner in manners}
    fire = sum((sample.fire for sample in samples.values()), Counter[int]())
    place = crossing.content, crossing.scenario
    plot = MapPlot(
        "The crossing", "It ends at the cross. Orange is where it drew fire.", *place, [(phrases.FIRE, fire)]
    )
    plot.route = crossing.route
    text = "For one crossing. A mover that dies, or runs out of movement, has not arrived."
    sections = [
        Section("Crossings", text, [Bars("Reaction damage in one crossing", rulesets, series), plot], [table]),
        Section("Why watchers held fire", "Shares of all verdicts.", tables=[_verdicts(samples)], printed=False),
    ]
    start, goal = (f"{x:g},{y:g}" for x, y in (crossing.route[0], crossing.route[-1]))
    watchers = [unit for side in crossing.spec.enemies_of(crossing.side) for unit in crossing.spec.sides[side].units]
    setting = (
        f"The {crossing.placement.class_id} {crossing.mover!r} goes from {start} to {goal} before"
        f" {counted(len(watchers), 'watcher')}; {counted(len(seeds), 'crossing')} each,"
        f" {phrases.seeds_of(seeds)}."
    )
    finding = _against_running(rulesets[0], ["sprint"], samples)
    remarks = [_against_running(ruleset, manners, samples) for ruleset in rulesets]
    remarks = [remark for remark in remarks if remark != finding]
    sprint = crossing.content.rulesets[crossing.spec.ruleset].gaits.sprint
    price = f"{sprint.stamina:g} stamina a second, and leaves {sprint.accuracy:.0%} of the mover's accuracy"
    remarks.append(f"Under {crossing.spec.ruleset}, a sprint costs {price} for that activation.")
    failures = [failure for sample in samples.values() for failure in sample.failures]
    plain = _plain(crossing, samples, measures, seeds)
    return Report(
        f"Probe of {crossing.scenario}", setting, finding, remarks, sections, plain, lambda: table, (), failures
    )


def _against_running(ruleset: str, manners: list[str], samples: Samples) -> str:
    running = samples[ruleset, "run"]
    if not (usual := running.estimate(_DAMAGE)) or not usual.value:
        return f"Under {ruleset}, running costs no health on this crossing."
    others = {samples[ruleset, manner]: manner for manner in sorted(manners, key="sprint".__ne__) if manner != "run"}
    parts: list[str] = []
    for contrast in contrasts([(running, other) for other in others], [_DAMAGE]):
        ratios = paired(running, contrast.second, _DAMAGE)
        assert ratios
        share = estimates.quotient(*ratios).value
        change = (
            f"{share:.1f} times as much" if share >= 2 else f"{abs(share - 1):.0%} {'more' if share > 1 else 'less'}"
        )
        doubtful = "about the same" if abs(share - 1) < _ALIKE else f"{change}, which may be luck"
        cost = "nothing" if not share else change if contrast.real else doubtful
        parts.append(f"{_DOING[others[contrast.second]]} {'costs ' * (not parts)}{cost}")
    return f"Under {ruleset}, running costs {PLAIN.value(usual.value)} health; {listed(parts, 'and')}."


def _verdicts(samples: Samples) -> ReportTable:
    shares = {
        name: [sample.estimate(Measure("share", "verdicts", name)) for sample in samples.values()] for name in VERDICTS
    }
    shares = {name: column for name, column in shares.items() if any(share and share.value for share in column)}
    rows: list[list[Cell]] = [[*case, *(each[row] for each in shares.values())] for row, case in enumerate(samples)]
    columns = [TableColumn(name, SHARE, brief=True) for name in shares]
    return ReportTable("verdicts", [TableColumn("ruleset"), TableColumn("gait"), *columns], rows)


def _plain(crossing: Crossing, samples: Samples, measures: list[Measure], seeds: range) -> dict[str, Any]:
    results = [
        {"ruleset": ruleset, "gait": manner, **phrases.plain_estimates(sample, measures)}
        for (ruleset, manner), sample in samples.items()
    ]
    route = [list(place) for place in crossing.route]
    return {"scenario": crossing.scenario, "unit": crossing.mover, "route": route} | {
        "crossings": len(seeds),
        "seed": seeds.start,
        "results": results,
    }
