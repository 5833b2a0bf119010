"""Outputs a report of the lab: printed, as JSON, and in the files asked for."""

import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import console
from asharena.cli.console import CommandError, ExitStatus, emit, emit_json_lines, say
from asharena.cli.output_files import Output, require_writable, write_file
from asharena.wording import counted

if TYPE_CHECKING:
    from asharena.lab.report.document import Report, ReportTable

_LINE = 110

Json = Annotated[bool, typer.Option("--json", help="Print the results as one JSON object.")]
Page = Annotated[Path | None, typer.Option("--report", metavar="FILE.html", help="Write a report with charts.")]
Csv = Annotated[
    Path | None,
    typer.Option("--csv", metavar="PATH", help="Write the main table as FILE.csv, or every table into a folder."),
]


@dataclass
class Outputs:
    """Made before the battles, so that a path that will not do is refused before anyone has waited."""

    as_json: Json = False
    page: Page = None
    csv: Csv = None

    def __post_init__(self) -> None:
        if self.page and self.page.suffix.lower() not in (".html", ".htm"):
            raise CommandError(f"--report {self.page}: expected a file name that ends in .html")
        if self.page:
            require_writable(self.page, "--report")
        if self.csv:
            require_writable(self.csv if self.csv.suffix.lower() == ".csv" else self.csv / "any.csv", "--csv")

    def files(self) -> list[Output]:
        """The files that it may replace."""
        pages = [Output("--report", self.page)] if self.page else []
        csv_files = [self.csv, *self.csv.glob("*.[cC][sS][vV]")] if self.csv else []
        return pages + [Output("--csv", main_table) for main_table in csv_files]

    def deliver(self, report: "Report") -> None:
        """Raises `CommandError` afterwards, if any battle failed."""
        from asharena.lab.studies.simulation import plain_failures

        if self.as_json:
            emit_json_lines([report.plain | {"failures": plain_failures(report.failures), "finding": report.finding}])
        else:
            emit("\n".join(_lines(report)))
        for failure in report.failures:
            files = {"Recording": failure.recording, "Report": failure.report}
            places = "".join(f"\n  {kind}: {file}" for kind, file in files.items() if file)
            say(f"Seed {failure.seed} failed: {failure.error}{places}")
        if self.csv:
            from asharena.lab.report.csv_files import csv_files

            for file, data in csv_files(report, self.csv):
                write_file(file, data)
                say(f"Wrote {file}")
        if self.page:
            from asharena.lab.report.page import page
            from asharena.privacy import without_folders
            from asharena.wording import as_typed

            html = page(report, as_typed(["asharena", *sys.argv[1:]])).decode()
            write_file(self.page, without_folders(html).encode())
            say(f"Wrote {self.page}")
        if report.failures:
            count = counted(len(report.failures), "battle")
            raise CommandError(
                f"{count} failed on a fault of Asharena's own, and count in no figure.", ExitStatus.FAULT
            )


def _lines(report: "Report") -> Iterator[str]:
    yield from _wrapped(report.finding)
    for remark in report.remarks:
        yield from _wrapped(remark, "- ")
    yield ""
    yield from _wrapped(f"{report.setting} Ranges are 95% intervals.")
    for section in report.sections:
        if section.printed:
            yield ""
            yield from _wrapped(f"{section.title}. {section.text}")
            for table in section.tables:
                yield from (f"  {line}".rstrip() for line in _table(table))
            yield from (f"  {command}" for command in section.commands)


def _wrapped(text: str, bullet: str = "") -> list[str]:
    wrapper = textwrap.TextWrapper(_LINE, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False)
    return wrapper.wrap(text)


def _table(table: "ReportTable") -> Iterable[str]:
    """A column's intervals get a column of their own, so that the values line up."""
    texts = table.texts()
    columns, left = [], []
    for column, cells in zip(table.columns, zip(*texts, strict=True), strict=bool(texts)):
        columns.append([column.title, *(value for value, _ in cells)])
        left.append(column.style is None)
        if any(interval for _, interval in cells):
            columns.append(["", *(interval and f"({interval})" for _, interval in cells)])
            left.append(True)
    return console.table(list(zip(*columns, strict=True)), 0, [at for at, is_left in enumerate(left) if is_left])
