"""The parts of a report: numbers, tables, charts and sections. Texts are plain, whatever they are written into."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from asharena.lab.run.runner import Failure
from asharena.lab.stats.estimates import Estimate
from sim.specs.content import Content

Cell = str | int | float | Estimate | None


class Style(NamedTuple):
    """How a number is written."""

    share: bool = False
    signed: bool = False
    grouped: bool = True  # by thousands

    def number(self, value: float, like: float | None = None) -> str:
        """With the decimals that suit `like`, or else the value itself."""
        if self.share:
            text = f"{value * 100:.1f}"
        else:
            size = abs(value if like is None else like)
            decimals = 0 if isinstance(value, int) or size >= 100 or not size else 1 if size >= 5 else 2
            text = f"{value:,.{decimals}f}" if self.grouped else str(value)
        text = text.lstrip("-") if not text.strip("-0.") else ("+" * (self.signed and value > 0)) + text
        return text.replace("-", "−")

    def value(self, value: float, like: float | None = None) -> str:
        return self.number(value, like) + "%" * self.share

    def interval(self, estimate: Estimate, like: float | None = None) -> str:
        if not (math.isfinite(estimate.low) and math.isfinite(estimate.high)):
            return "too few battles to tell"
        like = like or max(abs(estimate.value), estimate.high - estimate.low)
        return f"{self.number(estimate.low, like)} to {self.value(estimate.high, like)}"

    def in_full(self, estimate: Estimate) -> str:
        """The value and its interval, for a sentence. A wide interval gets no decimals."""
        if self.share and not self.signed and 0.1 < estimate.high - estimate.low < math.inf:
            return f"{estimate.value:.0%} ({estimate.low * 100:.0f} to {estimate.high:.0%})"
        return f"{self.value(estimate.value)} ({self.interval(estimate)})"


PLAIN, SHARE, DIGITS = Style(), Style(share=True), Style(grouped=False)


class Styled(NamedTuple):
    """A cell whose style is not its column's."""

    cell: Cell
    style: Style


class TableColumn(NamedTuple):
    title: str
    style: Style | None = None  # None for text
    bars: bool = False  # whether a page draws a bar behind each number
    brief: bool = False  # whether intervals are left to the CSV


@dataclass
class ReportTable:
    name: str  # of its CSV file
    columns: Sequence[TableColumn]
    rows: Sequence[Sequence[Cell | Styled]]
    marks: Mapping[int, str] = field(default_factory=dict)  # "good", "bad" or "notable", by row
    on_page: bool = True  # False if a chart says the same

    def cells(self, row: Sequence[Cell | Styled]) -> list[Styled]:
        pairs = zip(row, self.columns, strict=True)
        return [cell if isinstance(cell, Styled) else Styled(cell, column.style or PLAIN) for cell, column in pairs]

    def texts(self) -> list[list[tuple[str, str]]]:
        """Each cell as its value and its interval. The numbers of a column have the same decimals."""
        rows = [self.cells(row) for row in self.rows]
        likes = self.largest()
        return [
            [
                _texts(*cell, column, None if isinstance(given, Styled) else like)
                for given, cell, column, like in zip(row, cells, self.columns, likes, strict=True)
            ]
            for row, cells in zip(self.rows, rows, strict=True)
        ]

    def largest(self) -> list[float]:
        """The largest size in each column."""
        return [max(map(size_of, column)) for column in zip(*self.rows, strict=True)]


def size_of(cell: Cell | Styled) -> float:
    return abs(cell.value if isinstance(cell, Estimate) else cell if isinstance(cell, int | float) else 0)


def _texts(cell: Cell, style: Style, column: TableColumn, like: float | None) -> tuple[str, str]:
    if isinstance(cell, Estimate):
        return style.value(cell.value, like), "" if column.brief else style.interval(cell, like)
    if isinstance(cell, str) or cell is None:
        return "–" if cell is None else cell, ""
    return style.value(cell, like) if column.style else f"{cell:.10g}", ""


@dataclass
class Intervals:
    """A dot and a whisker for each label."""

    title: str
    rows: Sequence[tuple[str, Estimate]]
    style: Style
    line: float | None = None
    band: tuple[float, float] | None = None
    colours: Sequence[str] = ()


@dataclass
class Bars:
    """Upright bars in groups: a value of each series for each label."""

    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float | Estimate | None]]
    axis: str = ""
    stacked: bool = False
    colours: Sequence[str] = ()


@dataclass
class Curves:
    """A measure against the values of a key."""

    title: str
    axis: str
    values: Sequence[float] | Sequence[str]
    series: Mapping[str, Sequence[Estimate | None]]
    style: Style
    line: float | None = None
    trials: Sequence[tuple[float, float]] = ()  # single points behind the curves
    choice: float | None = None


@dataclass
class MapPlot:
    """A map from above, with amounts by square laid over it."""

    title: str
    caption: str
    content: Content
    scenario: str
    layers: Sequence[tuple[str, Mapping[int, float]]] = ()  # each with its colour
    route: Sequence[tuple[float, float]] = ()


Chart = Intervals | Bars | Curves | MapPlot


@dataclass
class Section:
    title: str
    text: str = ""
    charts: Sequence[Chart] = ()
    tables: Sequence[ReportTable] = ()
    commands: Sequence[str] = ()
    printed: bool = True  # False for what only a page has room for


class Headline(NamedTuple):
    label: str
    estimate: Estimate
    style: Style


@dataclass
class Report:
    title: str
    setting: str  # what was run
    finding: str
    remarks: Sequence[str]
    sections: Sequence[Section]
    plain: dict[str, Any]  # for --json
    main_table: Callable[[], ReportTable]  # the one table that a single CSV file holds
    headlines: Sequence[Headline] = ()
    failures: Sequence[Failure] = ()
