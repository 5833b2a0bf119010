"""Phrases, tables and colours that several reports share."""

from collections.abc import Iterable, Sequence
from typing import Any

from asharena.lab.report.document import PLAIN, SHARE, ReportTable, Style, TableColumn
from asharena.lab.stats.measures import Measure
from asharena.lab.stats.sample import Sample
from asharena.lab.studies.matchup import Matchup
from asharena.side_styles import side_styles
from asharena.wording import line_up, listed

FIRE, GREY, INK = "#c96a00", "#9a948a", "#3b3a45"
SERIES = ("#3f7f86", "#d08a2e", "#7a5aa6", "#5d8f3c", "#b5506f", "#55637a")

_SIDE_COLOURS = ("#2f6db5", "#c2452d", "#1b8a6b", "#b8930a")
_SWAPS = {"opening": "who opens", "players": "the players", "squads": "the squads"}


def style_of(measure: Measure, signed: bool = False) -> Style:
    return Style(measure.statistic.is_share, signed)


def side_colours(sides: Iterable[str]) -> dict[str, str]:
    return {side: _SIDE_COLOURS[style] for side, style in side_styles(sides).items()}


def title_of(matchup: Matchup) -> str:
    return matchup.spec.name or matchup.scenario


def setting_of(matchup: Matchup, with_ruleset: bool = True) -> str:
    parts = [f"Scenario {matchup.scenario}", *[f"ruleset {matchup.spec.ruleset}"] * with_ruleset]
    parts.append(line_up(matchup.spec.teams(), matchup.levels))
    if matchup.swap:
        parts.append(f"swapping {listed([_SWAPS[swap] for swap in matchup.swap], 'and')}")
    if matchup.guest:
        parts.append(f"{matchup.guest} as guest")
    return ", ".join(parts)


def seeds_of(seeds: range) -> str:
    return f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]} to {seeds[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def plain_estimates(sample: Sample, measures: Iterable[Measure]) -> dict[str, Any]:
    return {measure.name: (found := sample.estimate(measure)) and found.to_plain() for measure in measures}


def battles_table(samples: Sequence[tuple[str, Sample]], heading: str = "") -> ReportTable:
    """A row for each battle. With a `heading`, a first column says which sample it belongs to."""
    counts = {"phases": "phases", "activations": "activations", "damage": "taken"}
    counts |= {"reaction_damage": "reaction_damage", "deaths": "fell"}
    texts = [TableColumn(name) for name in ("winner", "ending", "opener")]
    columns = [
        TableColumn("seed", PLAIN),
        *texts,
        *(TableColumn(name, PLAIN) for name in counts),
        TableColumn("state_hash"),
    ]
    rows = []
    for label, sample in samples:
        amounts = zip(*(sample.column(count).astype(int).tolist() for count in counts.values()), strict=True)
        lines: list[list[Any]]
        lines = [
            [each.seed, each.winner, each.ending, each.opener, *own, each.state_hash]
            for each, own in zip(sample.results, amounts, strict=True)
        ]
        lines += [[each.seed, None, f"failed: {each.error}", *[None] * (len(columns) - 3)] for each in sample.failures]
        rows += [[label] * bool(heading) + line for line in sorted(lines, key=lambda line: line[0])]
    return ReportTable("battles", [TableColumn(heading)] * bool(heading) + columns, rows)


def group_table(sample: Sample, group: str, heading: str, words: dict[str, str], ids: Iterable[str]) -> ReportTable:
    """A row for each id of a group, and a column under each title of `words`."""
    measures = [Measure(word, group) for word in words.values()]
    styles = [SHARE if measure.statistic.is_share else PLAIN for measure in measures]
    columns = [TableColumn(title, style, bars=True, brief=True) for title, style in zip(words, styles, strict=True)]
    rows = [[name, *(sample.estimate(measure._replace(id=name)) for measure in measures)] for name in ids]
    return ReportTable(group, [TableColumn(heading), *columns], rows)
