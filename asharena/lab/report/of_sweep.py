"""The report of `asharena sweep`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from asharena.lab.report import phrases
from asharena.lab.report.document import Curves, Report, ReportTable, Section, TableColumn
from asharena.lab.report.phrases import capital, style_of
from asharena.lab.stats.contrasts import contrasts
from asharena.lab.stats.measures import Measure
from asharena.lab.studies.recipe import Recipe
from asharena.lab.studies.simulation import Simulation
from asharena.wording import counted

Point = tuple[Any, ...]  # a value for each key
Grid = Mapping[Point, Simulation]


def sweep_report(
    keys: Mapping[str, Sequence[Any]], grid: Grid, measures: Sequence[Measure], recipe: Recipe, seeds: range
) -> Report:
    """The first measure is the one that the finding is about."""
    main, first = measures[0], next(iter(grid.values()))
    columns = [TableColumn(each.name, style_of(each), brief=each != main) for each in measures]
    rows = [[*point, *map(found.estimate, measures)] for point, found in grid.items()]
    table = ReportTable("sweep", [*map(TableColumn, keys), *columns], rows)
    charts = [_curves(keys, grid, measure) for measure in measures]
    charts = [chart for chart in charts if any(each and each.value for row in chart.series.values() for each in row)]
    last = recipe.setting(dict(zip(keys, list(grid)[-1], strict=True)))
    sections = [
        Section("Curves", "A band is a 95% interval.", charts, printed=False),
        Section("Values", tables=[table]),
        Section("Battles to watch", "Any values, any seed.", commands=[last.command("--watch", str(seeds[0]))]),
    ]
    setting = f"{phrases.setting_of(first.matchup)}; {counted(len(seeds), 'battle')} for each of"
    setting += f" {counted(len(grid), 'point')}, all on {phrases.seeds_of(seeds)}."
    points = [{"values": dict(zip(keys, point, strict=True)), **found.to_plain()} for point, found in grid.items()]
    plain = {"scenario": recipe.scenario, "battles": len(seeds), "seed": seeds.start, "keys": keys, "points": points}
    finding, *remarks = _findings(list(keys), grid, main)
    title = f"{phrases.title_of(first.matchup)}: a sweep of {' and '.join(keys)}"
    failures = [failure for found in grid.values() for failure in found.failures]
    return Report(title, setting, finding, remarks, sections, plain, lambda: table, (), failures)


def _findings(keys: list[str], grid: Grid, measure: Measure) -> Iterator[str]:
    style = style_of(measure)
    values = {point: estimate.value for point, found in grid.items() if (estimate := found.estimate(measure))}
    if not values:
        yield f"These battles say nothing of {measure.name}."
        return

    short = [key.rpartition(".")[2] for key in keys]  # the title has them in full
    names = short if len(set(short)) == len(keys) else keys

    def at(point: Point) -> str:
        return " and ".join(f"{key}={value}" for key, value in zip(names, point, strict=True))

    lowest, highest = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    span = f"from {style.value(values[lowest])} at {at(lowest)} to {style.value(values[highest])} at {at(highest)}"
    # The ends were picked after the fact, so they are judged as one pair among all.
    pairs = len(values) * (len(values) - 1) / 2
    if pairs and any(
        each._replace(p=each.p * pairs).real for each in contrasts([(grid[lowest], grid[highest])], [measure])
    ):
        yield f"{capital(measure.phrase)} really changes, {span}."
    else:
        yield f"{capital(measure.phrase)} changes no more than luck could explain."
        yield f"It runs {span}. More --battles, or values farther apart, would show a smaller effect."
        return
    if measure.word.endswith("wins"):
        fair = grid[lowest].matchup.even_share
        even = min(values, key=lambda point: abs(values[point] - fair))
        yield f"Nearest to even is {at(even)}, with {style.value(values[even])}."
        line = sorted((point[0], value - fair) for point, value in values.items() if not isinstance(point[0], str))
        crossings = [(a, x, b, y) for (a, x), (b, y) in pairwise(line) if x * y < 0]
        if len(keys) == len(crossings) == 1:
            ((a, x, b, y),) = crossings
            where = a + (b - a) * x / (x - y)
            yield f"The curve crosses {fair:.0%} at about {where:.3g}. To narrow that down, use tune."


def _curves(keys: Mapping[str, Sequence[Any]], grid: Grid, measure: Measure) -> Curves:
    (key, values), *second = keys.items()
    rests = {f"{name.rpartition('.')[2]} = {value}": (value,) for name, others in second for value in others} or {
        "": ()
    }
    series = {label: [grid[value, *rest].estimate(measure) for value in values] for label, rest in rests.items()}
    line = next(iter(grid.values())).matchup.even_share if measure.word.endswith("wins") else None
    return Curves(capital(measure.label), key, values, series, style_of(measure), line)
