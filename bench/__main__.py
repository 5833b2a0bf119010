"""Print the benchmarks as one table. Each group is a module of this package with a `rows()` function."""

import argparse
import importlib
import json
import os
import platform
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version

from llvmlite.binding import get_host_cpu_name
from rich.console import Console
from rich.table import Table

from bench.measure import Measurement

GROUPS = ("rays", "navigation", "battles", "workers", "forecast", "frames", "startup")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description="Measure speed on one core, in CPU time.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"which rows: {', '.join(GROUPS)} (default: all)")
    parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
    options = parser.parse_args(arguments)
    if unknown := [group for group in options.groups if group not in GROUPS]:
        parser.error(f"there is no group {unknown[0]!r}; choose from {', '.join(GROUPS)}")
    rows: list[Measurement] = []
    for group in options.groups or GROUPS:
        Console(stderr=True).print(f"Measuring {group}...", style="dim")
        rows += importlib.import_module(f"bench.{group}").rows()
    if options.json:
        print(json.dumps({"machine": _machine(), "rows": [asdict(row) for row in rows]}, indent=2))
    else:
        Console().print(_table(rows))


def _machine() -> str:

    system = f"{get_host_cpu_name()} ({os.cpu_count()} cores), {platform.system()}"
    return f"{system}, Python {platform.python_version()}, numba {version('numba')}"


def _table(rows: Sequence[Measurement]) -> Table:
    table = Table("measure", "figure", "peers, and our ratio to each", "note", caption=_machine())
    for row in rows:
        peers = "\n".join(f"{name} {value:.3g} (x{row.value / value:.1f})" for name, value in row.peers.items())
        table.add_row(row.name, f"{row.value:.3g} {row.unit}", peers, row.note)
    return table


if __name__ == "__main__":
    main()
