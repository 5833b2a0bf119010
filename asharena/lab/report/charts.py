"""Charts as SVG. Their words stay text, so the browser finds a font for any script."""

import io
import itertools
import math
import re
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from asharena.lab.report.document import Bars, Curves, Intervals, Style
from asharena.lab.report.phrases import GREY, INK, SERIES
from asharena.lab.stats.estimates import Estimate

_WIDTH = 5.6  # inches
_LONGEST_LABEL = 34
_MOST_TICKS = 16
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LOOK: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "asharena",  # the same results give the same file
    "text.parse_math": False,
    "font.family": "sans-serif",
    "font.sans-serif": ["Segoe UI", "Helvetica Neue", "Arial", "DejaVu Sans"],
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "axes.axisbelow": True,
    "grid.color": "#ece8df",
    "legend.frameon": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), GREY),
}


def draw(chart: Intervals | Bars | Curves) -> bytes:
    with matplotlib.rc_context(_LOOK), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # of glyphs that the measuring font lacks
        height = max(0.6 + 0.42 * len(chart.rows), 1.5) if isinstance(chart, Intervals) else 2.9
        figure = Figure((_WIDTH, height), layout="constrained")
        axes = figure.add_subplot()
        match chart:
            case Intervals():
                _intervals(axes, chart)
            case Bars():
                _bars(axes, chart)
            case Curves():
                _curves(axes, chart)
        stream = io.BytesIO()
        figure.savefig(stream, format="svg", metadata={"Date": None, "Creator": None})
    return stream.getvalue()


def _intervals(axes: Axes, chart: Intervals) -> None:
    colours = itertools.chain(chart.colours, itertools.repeat(INK))
    for place, ((_, estimate), colour) in enumerate(zip(chart.rows, colours, strict=False)):
        value, low, high = _finite(estimate)
        axes.plot([low, high], [place, place], color=colour, linewidth=5, alpha=0.35, solid_capstyle="round")
        axes.plot([value], [place], "o", color=colour)
        beside = axes.get_yaxis_transform()
        axes.text(1.03, place, chart.style.value(value), transform=beside, va="center", color=colour, weight="bold")
    if chart.band:
        axes.axvspan(*chart.band, color="#e3f0e1", zorder=0)
    if chart.line is not None:
        axes.axvline(chart.line, color=GREY, linestyle="--", linewidth=1, zorder=1)
    axes.set_yticks(range(len(chart.rows)), [_label(label) for label, _ in chart.rows])
    axes.set_ylim(len(chart.rows) - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    axes.tick_params(left=False)
    axes.grid(axis="x")
    _numbered(axes.xaxis, chart.style)


def _bars(axes: Axes, chart: Bars) -> None:
    places, floor = np.arange(len(chart.labels)), np.zeros(len(chart.labels))
    width, drawn = 0.8 / (1 if chart.stacked else len(chart.series)), []
    for number, (values, colour) in enumerate(zip(chart.series.values(), _colours(chart.colours), strict=False)):
        middle, low, high = _columns(values)
        at = places if chart.stacked else places - 0.4 + width * (number + 0.5)
        drawn.append(axes.bar(at, middle, width * 0.94, floor, color=colour))
        if chart.stacked:
            floor = floor + middle
        else:
            axes.vlines(at, low, high, color=INK, linewidth=1)
    every = math.ceil(len(places) / _MOST_TICKS)
    axes.set_xticks(places[::every], [_label(label) for label in chart.labels[::every]])
    axes.set_xlabel(chart.axis)
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=chart.stacked, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")
    _legend(axes, drawn, list(chart.series))


def _curves(axes: Axes, chart: Curves) -> None:
    named = any(isinstance(value, str) for value in chart.values)
    places = np.arange(len(chart.values)) if named else np.array(chart.values, float)
    order, drawn = np.argsort(places), []
    for values, colour in zip(chart.series.values(), _colours(()), strict=False):
        middle, low, high = (column[order] for column in _columns(values))
        axes.fill_between(places[order], low, high, color=colour, alpha=0.3 / (1 + len(chart.series)), linewidth=0)
        drawn += axes.plot(places[order], middle, "-" if chart.trials else "o-", color=colour, markersize=4)
    if chart.trials:
        axes.plot(*zip(*chart.trials, strict=True), "o", color=INK, alpha=0.45, markersize=4, markeredgewidth=0)
    if chart.line is not None:
        axes.axhline(chart.line, color=GREY, linestyle="--", linewidth=1)
    if chart.choice is not None:
        axes.axvline(chart.choice, color=SERIES[1], linewidth=1.5)
    if named:
        axes.set_xticks(places, [_label(str(value)) for value in chart.values])
    axes.set_xlabel(_NOT_XML.sub(" ", chart.axis))
    axes.grid(axis="y")
    _numbered(axes.yaxis, chart.style)
    _legend(axes, drawn, list(chart.series))


def _legend(axes: Axes, drawn: Sequence[Any], labels: list[str]) -> None:
    if len(labels) > 1:
        names = [_label(label) for label in labels]
        columns = max(1, min(len(names), 60 // (max(map(len, names)) + 5)))
        axes.figure.legend(drawn, names, loc="outside upper center", ncols=columns, handlelength=1.1, columnspacing=1.2)


def _numbered(axis: Axis, style: Style) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value * 100:g}%" if style.share else f"{value:,g}"))


def _columns(values: Sequence[float | Estimate | None]) -> Any:
    """Values, lows and highs."""
    rows = [_finite(each) if isinstance(each, Estimate) else [np.nan if each is None else each] * 3 for each in values]
    return np.array(rows, float).T


def _finite(estimate: Estimate) -> list[float]:
    return [end if math.isfinite(end) else estimate.value for end in estimate]


def _colours(chosen: Sequence[str]) -> "itertools.cycle[str]":
    return itertools.cycle(chosen or SERIES)


def _label(text: str) -> str:
    """The end of a long key says more than its start."""
    return _NOT_XML.sub(" ", text if len(text) <= _LONGEST_LABEL else "…" + text[1 - _LONGEST_LABEL :])
