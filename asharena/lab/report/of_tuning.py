"""The report of `asharena tune`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from asharena.lab.report import phrases
from asharena.lab.report.document import PLAIN, Cell, Curves, Headline, Report, ReportTable, Section, TableColumn
from asharena.lab.report.phrases import capital, style_of
from asharena.lab.run.runner import Failure
from asharena.lab.stats.estimates import Estimate
from asharena.lab.studies.recipe import Recipe
from asharena.lab.studies.search import ERRORS_WIDE, Search, Target, Trial
from asharena.lab.studies.simulation import Simulation
from asharena.wording import counted, listed

_CURVE_POINTS = 41


def tuning_finding(search: Search) -> str:
    values = listed([f"{key}={value}" for key, value in search.named(search.best.values).items()], "and")
    results = [
        f"{target.measure.phrase} is {style_of(target.measure).in_full(found) if found else 'unknown'}"
        for target, found in zip(search.targets, search.best.estimates, strict=True)
    ]
    opening = f"With {values}," if search.met else f"The target was missed. The nearest found is {values}, with which"
    return f"{opening} {listed(results, 'and')} in {counted(search.best.battles, 'fresh battle')}."


def tuning_report(
    search: Search, confirmed: Simulation, tuned: Recipe, file: Path, failures: Sequence[Failure], first_seed: int
) -> Report:
    """`tuned` is the recipe that uses the written `file`."""
    chosen, searched = search.named(search.best.values), len(search.trials) - search.confirmations
    remarks = [f"{each.key} was {_shown(each.now)}, and is now {chosen[each.key]}." for each in search.ranges]
    if search.confirmations > 1:
        remarks.append(f"It took {search.confirmations} confirmations, each on fresh seeds; the earlier ones missed.")
    if ends := [each.key for each in search.ranges if chosen[each.key] in (each.low, each.high) and not search.met]:
        remarks.append(f"The search stopped at an end of the range of {listed(ends, 'and')}. Try a wider one.")
    aims = listed([f"{target.measure.name}={_wanted(target)}" for target in search.targets], "and")
    seeds = range(confirmed.first_seed, confirmed.first_seed + confirmed.battles)
    setting = (
        f"{phrases.setting_of(confirmed.matchup)}; aiming at {aims}; {counted(searched, 'trial')} of"
        f" {counted(search.trials[0].battles, 'battle')} from seed {first_seed},"
        f" confirmed on {phrases.seeds_of(seeds)}."
    )
    columns = [TableColumn(target.measure.name, style_of(target.measure)) for target in search.targets]
    rows: list[list[Cell]] = [
        ["confirmation" if number >= searched else str(number + 1), *trial.values, trial.battles, *trial.estimates]
        for number, trial in enumerate(search.trials)
    ]
    columns = [TableColumn("trial"), *map(TableColumn, chosen), TableColumn("battles", PLAIN), *columns]
    table = ReportTable("trials", columns, rows, {len(rows) - 1: "notable"})
    text = "The curve pools every trial, with any other key at its chosen value. The upright line is the choice."
    charts = [_curve(search, key, target) for target in range(len(search.targets)) for key in range(len(chosen))]
    sections = [
        Section("How the measure answers", text, charts, printed=False),
        Section("The preset", f"Written to {file}. To use it:", commands=[tuned.command()]),
        Section("Trials", "Each on seeds of its own.", tables=[table], printed=False),
    ]
    plain = {"scenario": tuned.scenario, "met": search.met, "values": chosen, "file": str(file)}
    plain |= {"confirmation": confirmed.to_plain(), "trials": [_plain(search, trial) for trial in search.trials]}
    headlines = [
        Headline(measure.label, found, style_of(measure))
        for measure in dict.fromkeys(target.measure for target in search.targets)
        if (found := confirmed.estimate(measure))
    ]
    title = f"{phrases.title_of(confirmed.matchup)}: tuning {listed(chosen, 'and')}"
    return Report(
        title,
        setting,
        tuning_finding(search),
        remarks,
        sections,
        plain,
        lambda: table,
        headlines[1:] and headlines,
        failures,
    )


def _curve(search: Search, key: int, target: int) -> Curves:
    varied, aim, best = search.ranges[key], search.targets[target], search.best.values
    values = sorted({varied.nearest(step / (_CURVE_POINTS - 1)) for step in range(_CURVE_POINTS)})
    means, errors = search.response(target).at(
        search.places([(*best[:key], each, *best[key + 1 :]) for each in values])
    )
    most, reaches = 1 if aim.measure.statistic.is_share else float("inf"), errors * ERRORS_WIDE / 2
    curve = [
        Estimate(*(min(max(end, 0), most) for end in (mean, mean - reach, mean + reach)))
        for mean, reach in zip(means.tolist(), reaches.tolist(), strict=True)
    ]
    trials = [(trial.values[key], found.value) for trial in search.trials if (found := trial.estimates[target])]
    title, style = capital(aim.measure.label), style_of(aim.measure)
    return Curves(title, varied.key, values, {"": curve}, style, aim.middle, trials, best[key])


def _wanted(target: Target) -> str:
    scale, sign = (100, "%") if target.measure.statistic.is_share else (1, "")
    return "..".join(f"{end * scale:g}{sign}" for end in dict.fromkeys((target.low, target.high)))


def _shown(value: Any) -> str:
    return f"{value:g}" if isinstance(value, int | float) else "unset" if value is None else str(value)


def _plain(search: Search, trial: Trial) -> dict[str, Any]:
    pairs = zip(search.targets, trial.estimates, strict=True)
    measures = {target.measure.name: found and found.to_plain() for target, found in pairs}
    return {"values": search.named(trial.values), "battles": trial.battles, "measures": measures}
