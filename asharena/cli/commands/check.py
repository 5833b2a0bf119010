"""`asharena check`: find every problem in some content."""

from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.commands import check_balance
from asharena.cli.console import CommandError, ExitStatus, emit, say
from asharena.cli.lab_output import Outputs
from asharena.wording import counted


def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files or folders, each laid over those before.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    balance: check_balance.Balance = False,
    only: check_balance.Only = None,
    battles: check_balance.Battles = None,
    seed: lab.Seed = 0,
    *,
    content: options.ContentOptions,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Validate content and report every problem at once, with warnings of what loads but makes no sense.

    With no PATH, checks the built-in content. The options after --balance belong to it.
    """
    from asharena.packs import ContentError, load
    from asharena.packs.build.names import SECTIONS, singular

    if not balance and any((only, battles, seed, outputs != Outputs(), execution != lab.Execution())):
        raise CommandError("The options for battles and reports go with --balance.")
    packs = [*(content.packs or ()), *(paths or ())]
    try:
        loaded = load(packs, content.settings or (), ruleset=content.ruleset, warn=True)
        check_balance.check_names(loaded)
    except ContentError as error:
        # Without its files there was nothing to check.
        status = ExitStatus.FAILED if all(pack.exists() for pack in packs) else ExitStatus.BAD_INPUT
        raise CommandError(f"{error}\n{counted(len(error.problems), 'problem')} found.", status) from None
    if loaded.warnings:
        report = "\n".join([*map(str, loaded.warnings), f"{counted(len(loaded.warnings), 'warning')}."])
        if strict:
            raise CommandError(report, ExitStatus.FAILED)
        say(report)
    if balance:
        check_balance.check_balance(loaded, only, battles, seed, content.ruleset, outputs, execution)
        return
    sizes = {section: len(getattr(loaded.content, section)) for section in SECTIONS}
    contents = ", ".join(f"{size} {singular(name) if size == 1 else name}" for name, size in sizes.items() if size)
    emit(f"No problems in {counted(len(loaded.files), 'file')}, built-in ones included: {contents}.")
