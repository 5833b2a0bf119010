"""A report as one HTML file that needs no other, and runs no script."""

import base64
from pathlib import Path
from typing import Any

import jinja2

from asharena.lab.report import charts, map_plots
from asharena.lab.report.document import Chart, MapPlot, Report, ReportTable, size_of
from asharena.version import __version__

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def page(report: Report, command: str) -> bytes:
    template = _TEMPLATES.get_template("page.html")
    text = template.render(report=report, command=command, version=__version__, picture=_picture, rows_of=_rows_of)
    return text.encode("utf-8", "backslashreplace")


def _picture(chart: Chart) -> dict[str, str]:
    if isinstance(chart, MapPlot):
        kind, data, caption = "png", map_plots.draw(chart), chart.caption
    else:
        kind, data, caption = "svg+xml", charts.draw(chart), ""
    return {"source": f"data:image/{kind};base64,{base64.b64encode(data).decode()}", "caption": caption}


def _rows_of(table: ReportTable) -> list[list[dict[str, Any]]]:
    """Each cell's texts, and the length of its bar as a percentage of its column's longest."""
    largest = table.largest()
    return [
        [
            {"column": column, "value": value, "interval": interval, "bar": round(100 * size_of(cell) / (most or 1))}
            for column, (value, interval), cell, most in zip(table.columns, texts, row, largest, strict=True)
        ]
        for row, texts in zip(table.rows, table.texts(), strict=True)
    ]
