"""`asharena check`: find every problem in some content."""

from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import Status, Stop, counted, emit, say


def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files or folders, each laid over those before.")
    ] = None,
    content: options.Packs = None,
    ruleset: options.Ruleset = None,
    settings: options.Settings = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Validate content and report every problem at once, with warnings of what loads but makes no sense.

    With no PATH, checks the built-in content.
    """
    from asharena.packs import ContentError, load
    from asharena.packs.names import SECTIONS, singular

    packs = [*(content or ()), *(paths or ())]
    try:
        loaded = load(packs, settings or (), ruleset=ruleset, warn=True)
    except ContentError as error:
        # Without its files there was nothing to check.
        status = Status.FAILED if all(pack.exists() for pack in packs) else Status.BAD_INPUT
        raise Stop(f"{error}\n{counted(len(error.problems), 'problem')} found.", status) from None
    if loaded.warnings:
        report = "\n".join([*map(str, loaded.warnings), f"{counted(len(loaded.warnings), 'warning')}."])
        if strict:
            raise Stop(report, Status.FAILED)
        say(report)
    sizes = {section: len(getattr(loaded.content, section)) for section in SECTIONS}
    contents = ", ".join(f"{size} {singular(name) if size == 1 else name}" for name, size in sizes.items() if size)
    emit(f"No problems in {counted(len(loaded.files), 'file')}, built-in ones included: {contents}.")
