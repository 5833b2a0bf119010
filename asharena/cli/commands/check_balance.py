"""`asharena check --balance`: whether the content meets its expectations."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError, ExitStatus
from asharena.cli.lab_output import Outputs
from asharena.cli.output_files import require_not_content

if TYPE_CHECKING:
    from asharena.packs import Loaded

EVERY = "all"

Balance = Annotated[bool, typer.Option("--balance", help="Also fight the battles that test the expectations.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        "--only",
        metavar="ID",
        help=f"An expectation to test, or `{EVERY}`. Repeatable. By default your packs', or else the built-in ones.",
    ),
]
Battles = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=lab.MOST_BATTLES, help="In place of each expectation's own.")
]


def check_names(loaded: "Loaded") -> None:
    """Raises `ContentError` for a measure, a statistic or a side that an expectation misspells."""
    from asharena.lab.studies.expectations import problems
    from asharena.packs import ContentError, Mark, Problem

    found = [Problem(loaded.origin(path) or Mark(""), path, message) for path, message in problems(loaded.content)]
    if found:
        raise ContentError(found)


def check_balance(
    loaded: "Loaded",
    only: list[str] | None,
    battles: int | None,
    seed: int,
    ruleset: str | None,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    from asharena.lab.report.of_balance import balance_report
    from asharena.lab.studies.balance import judge

    require_not_content(outputs.files() + execution.files(), loaded)
    content = loaded.content
    expectations = {name: content.expectations[name] for name in _chosen(loaded, only)}
    ruleset = ruleset and options.known_id(ruleset, list(content.rulesets), "ruleset")
    with execution.running() as runner:
        judgements = judge(runner, content, expectations, seed, battles, ruleset)
    outputs.deliver(balance_report(expectations, judgements, seed, battles, runner.failures))
    if broken := dict.fromkeys(each.expectation for each in judgements if not each.holds):
        lines = (f"{loaded.origin(('expectations', name))}: expectations.{name}: broken" for name in broken)
        raise CommandError("\n".join(lines), ExitStatus.FAILED)


def _chosen(loaded: "Loaded", only: list[str] | None) -> list[str]:
    from asharena.paths import CONTENT

    known = list(loaded.content.expectations)
    asked = [options.known_id(name, [*known, EVERY], "expectation", f"--only {name}: ") for name in only or ()]
    if asked:
        return known if EVERY in asked and EVERY not in known else asked
    marks = {name: loaded.origin(("expectations", name)) for name in known}
    own = [name for name, mark in marks.items() if mark and not Path(mark.file).resolve().is_relative_to(CONTENT)]
    if not known:
        raise CommandError("There are no expectations to test.")
    return own or known
