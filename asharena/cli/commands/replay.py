"""`asharena replay`: look at a save or a recording."""

from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, ExitStatus, emit, emit_json_lines, refusing, say
from asharena.cli.window import game
from asharena.wording import counted


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A save or recording, or the name of one of your saves.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print its event log, one JSON object a line.")] = False,
    verify: Annotated[bool, typer.Option("--verify", help="Simulate it again and name the first difference.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Print who fired in reaction and why, or why not.")
    ] = False,
    side: Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Keep to what this side knew.")] = None,
) -> None:
    """Open a save or recording in the viewer."""
    from asharena.records import RecordError, first_difference, read_record, save_path
    from asharena.records.formats import opening
    from asharena.warband.saves import check_warband
    from sim.fog import seen_by

    if not file.exists() and not file.parent.name and save_path(file.name).exists():
        file = save_path(file.name)
    with refusing(RecordError):
        record = read_record(file)
        with opening(file):
            check_warband(record)
    side = side and options.known_id(side, list(record.summary.players), "side", f"--side {side}: ")
    if as_json and explain:
        raise CommandError("--json and --explain both print to standard output. Choose one.")
    if as_json:
        emit_json_lines(seen_by(record.log(), side) if side else record.log())
    if explain:
        from asharena.explain import transcript

        with refusing(RecordError), opening(file):
            emit("\n".join(transcript.explain(record, side)))
    if verify:
        from asharena.cli.compiling import compiling

        with compiling(), refusing(RecordError), opening(file):
            difference = first_difference(record)
        if difference:
            raise CommandError(
                f"{file} does not play out as recorded. The first difference is {difference}", ExitStatus.FAILED
            )
        counts = f"{counted(len(record.commands), 'command')} and {counted(len(record.events), 'event')}"
        (say if as_json else emit)(f"{file} plays out exactly as recorded: {counts}.")
    if not (as_json or explain or verify):
        with game() as launch, refusing(RecordError), opening(file):
            launch.watch(record)
