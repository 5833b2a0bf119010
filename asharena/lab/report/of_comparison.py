"""The report of `asharena compare`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from asharena.lab.report import phrases
from asharena.lab.report.document import Cell, Intervals, MapPlot, Report, ReportTable, Section, Styled, TableColumn
from asharena.lab.report.phrases import capital, style_of
from asharena.lab.stats.contrasts import Contrast, contrasts
from asharena.lab.stats.measures import Measure
from asharena.lab.stats.sample import Sample
from asharena.lab.studies.recipe import Recipe
from asharena.lab.studies.simulation import Simulation
from asharena.wording import counted, listed

_DETAILS = ("damage", "kills", "survival", "reaction_share")
_MOST_DETAILS = 12


def comparison_report(
    variants: Mapping[str, Simulation], recipes: Sequence[Recipe], measures: Sequence[Measure], seeds: range
) -> Report:
    """The first variant is what the others are held against."""
    names: dict[Sample, str] = {found: name for name, found in variants.items()}
    base, *others = variants.values()
    found = contrasts([(base, other) for other in others], measures)
    kinds = sorted({kind for each in variants.values() for kind in each.ids["classes"]})
    of_classes = [Measure(word, "classes", kind) for kind in kinds for word in _DETAILS]
    details = [each for each in contrasts([(base, other) for other in others], of_classes) if each.real]
    sections = [_changes(names[base], names[other], other, found, details) for other in others]
    sections += [_side_by_side(variants, measures), _fire(variants)]
    commands = [recipe.command("--watch", str(seeds[0])) for recipe in recipes]
    sections.append(Section("Battles to watch", "The same seed under each, in the viewer.", commands=commands))
    setting = phrases.setting_of(base.matchup, len({each.matchup.spec.ruleset for each in variants.values()}) == 1)
    setting += f"; {counted(len(seeds), 'battle')} each, all on {phrases.seeds_of(seeds)}."
    plain = {
        "scenario": base.matchup.scenario,
        "battles": len(seeds),
        "seed": seeds.start,
        "different": any(each.real for each in found),
        "differences": [_plain(each, names) for each in found],
        "variants": [{"name": name, **each.to_plain()} for name, each in variants.items()],
    }
    return Report(
        f"{phrases.title_of(base.matchup)}: {listed(variants, 'against' if len(variants) == 2 else 'and')}",
        setting,
        _finding(names[base], {names[other]: [each for each in found if each.second is other] for other in others}),
        list(_remarks(found, names, measures[0])),
        sections,
        plain,
        lambda: phrases.battles_table(list(variants.items()), "variant"),
        failures=[failure for each in variants.values() for failure in each.failures],
    )


def _finding(base: str, by_variant: Mapping[str, list[Contrast]]) -> str:
    changed = {name: real for name, found in by_variant.items() if (real := [each for each in found if each.real])}
    if not changed:
        return f"No real difference between {listed([base, *by_variant], 'and')}."
    if len(by_variant) > 1:
        return f"Beside {base}, {listed(changed, 'and')} really {'plays' if len(changed) == 1 else 'play'} differently."
    ((name, real),) = changed.items()
    return f"The difference is real: with {name}, {_movement(real[0])}."


def _remarks(found: list[Contrast], names: Mapping[Sample, str], main: Measure) -> Iterator[str]:
    base, *others = names
    for other in others:
        own = [each for each in found if each.second is other]
        real = [each for each in own if each.real][len(others) == 1 :]
        if real:
            opening = "Also," if len(others) == 1 else f"With {names[other]},"
            yield f"{opening} {listed(map(_movement, real), 'and')}."
        if other.results == base.results:
            yield f"Every battle of {names[other]} ends exactly as that of {names[base]}."
        elif doubtful := [each for each in own if each.measure == main and not each.real]:
            bounds = style_of(main, signed=True).interval(doubtful[0].change)
            which = "The" if len(others) == 1 else f"With {names[other]}, the"
            yield f"{which} change in {main.phrase} may be luck: it lies within {bounds}."


def _movement(contrast: Contrast) -> str:
    style, estimates = style_of(contrast.measure), (each.estimate(contrast.measure) for each in contrast[1:3])
    before, after = (style.value(found.value) if found else "nothing" for found in estimates)
    return f"{contrast.measure.phrase} went from {before} to {after}"


def _changes(base: str, name: str, other: Sample, found: list[Contrast], details: list[Contrast]) -> Section:
    own = [each for each in found if each.second is other]
    own += sorted((each for each in details if each.second is other), key=lambda each: each.p)[:_MOST_DETAILS]
    rows: list[list[Cell | Styled]] = []
    for measure, first, second, change, p in own:
        values = (
            Styled(value and value.value, style_of(measure))
            for value in (first.estimate(measure), second.estimate(measure))
        )
        chance = "under 0.001" if p < 0.001 else f"{p:.3f}"
        rows.append([measure.label, *values, Styled(change, style_of(measure, signed=True)), chance])
    for row, each in zip(rows, own, strict=True):
        row.append("real" if each.real else "may be luck" if each.change.value else "none")
    numbers = [TableColumn(title, phrases.PLAIN) for title in ("before", "after", "change")]
    columns = [TableColumn("measure"), *numbers, TableColumn("p"), TableColumn("difference")]
    marks = {row: "notable" for row, each in enumerate(own) if each.real}
    text = (
        "A difference is real if p, the chance that luck gives one as large in any of the measures, is under 0.05."
        " Classes are listed only where theirs is."
    )
    number = list(dict.fromkeys(each.second for each in found)).index(other) + 1 if own else 0
    return Section(f"From {base} to {name}", text, tables=[ReportTable(f"changes_{number}", columns, rows, marks)])


def _side_by_side(variants: Mapping[str, Simulation], measures: Sequence[Measure]) -> Section:
    charts, even = [], next(iter(variants.values())).matchup.even_share
    for measure in measures:
        rows = [(name, found) for name, each in variants.items() if (found := each.estimate(measure))]
        if any(found.value for _, found in rows):
            line = even if measure.word.endswith("wins") else None
            charts.append(Intervals(capital(measure.label), rows, style_of(measure), line, colours=phrases.SERIES))
    return Section("Side by side", charts=charts, printed=False)


def _fire(variants: Mapping[str, Simulation]) -> Section:
    plots = [
        MapPlot(name, "", each.matchup.content, each.matchup.scenario, [(phrases.FIRE, each.fire)])
        for name, each in variants.items()
    ]
    return Section("Where movers were fired on", "Each map has its own scale of colour.", plots, printed=False)


def _plain(contrast: Contrast, names: Mapping[Sample, str]) -> dict[str, Any]:
    which = {"from": names[contrast.first], "to": names[contrast.second], "measure": contrast.measure.name}
    return which | {"change": contrast.change.to_plain(), "p": contrast.p, "real": contrast.real}
