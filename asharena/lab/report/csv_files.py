"""Tables as CSV files that a spreadsheet reads as they were meant."""

import csv
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path

from asharena.lab.report.document import Cell, Report, ReportTable
from asharena.lab.stats.estimates import Estimate

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_LEFT_AS_TEXT = re.compile(
    r"\s*[=+\-@＝＋－＠].*|[\t\r\n].*|[\s($€£]*\.?\d[\d\s.,:/%)e+-]*|true|false"
    r"|(\d+[ -]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ -]?\d+",
    re.IGNORECASE | re.DOTALL,
)


def csv_files(report: Report, path: Path) -> Iterator[tuple[Path, bytes]]:
    """One file if the path ends in .csv, or else a folder with a file for each table."""
    if path.suffix.lower() == ".csv":
        yield path, _encoded(report.main_table())
        return
    tables = [report.main_table(), *(table for section in report.sections for table in section.tables)]
    for name, table in {table.name: table for table in tables}.items():
        yield path / f"{name}.csv", _encoded(table)


def _encoded(table: ReportTable) -> bytes:
    """An estimate takes three columns. Shares run from 0 to 1."""
    rows = [[cell for cell, _ in table.cells(row)] for row in table.rows]
    wide = [any(isinstance(row[place], Estimate) for row in rows) for place in range(len(table.columns))]
    heading: list[Cell] = []
    for column, is_wide in zip(table.columns, wide, strict=True):
        heading += [column.title, f"{column.title} low", f"{column.title} high"] if is_wide else [column.title]
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(map(_field, heading))
    for row in rows:
        parts = (
            cell if isinstance(cell, Estimate) else [cell, None, None][: 3 if is_wide else 1]
            for cell, is_wide in zip(row, wide, strict=True)
        )
        writer.writerow(_field(part) for each in parts for part in each)
    return stream.getvalue().encode("utf-8-sig", "backslashreplace")  # Excel needs the mark to read UTF-8


def _field(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_LEFT_AS_TEXT.fullmatch(cell) else cell
    if isinstance(cell, float):
        return round(cell, 6) if math.isfinite(cell) else None
    return cell
