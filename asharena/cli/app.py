"""The `asharena` command: its subcommands, and the handling of every error that reaches the top."""

import atexit
import gc
import os
import sys
import traceback
from datetime import datetime
from typing import Annotated, NoReturn

import typer

from asharena.cli import options
from asharena.cli.commands.blitz_probe import probe
from asharena.cli.commands.check import check
from asharena.cli.commands.compare import compare
from asharena.cli.commands.duel import duel
from asharena.cli.commands.new import new
from asharena.cli.commands.play import open_title, play
from asharena.cli.commands.replay import replay
from asharena.cli.commands.run import run
from asharena.cli.commands.show import show
from asharena.cli.commands.simulate import simulate
from asharena.cli.commands.sweep import sweep
from asharena.cli.commands.tune import tune
from asharena.cli.console import CommandError, ExitStatus, emit, say, use_utf8
from asharena.cli.option_groups import with_groups
from asharena.files import write_whole
from asharena.paths import logs_folder
from asharena.privacy import without_folders
from asharena.version import __version__

# Without rich, help appears at once and nothing that a user typed can be taken for markup.
app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (play, duel, run, replay, new, check, show, simulate, probe, compare, sweep, tune):
    app.command()(with_groups(command))


@app.callback(invoke_without_command=True)
@with_groups
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version and stop.")] = False,
    *,
    content: options.ContentOptions,
) -> None:
    """A turn-based tactics game in which the world moves only while you do. With no command, the game opens."""
    if version:
        emit(f"asharena {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_title(content)
    elif content != options.ContentOptions():
        raise CommandError(
            f"Options go after the command, as in: asharena {context.invoked_subcommand} ... --content PATH"
        )


def main(arguments: list[str] | None = None) -> NoReturn:
    """Run the command line and exit with its status. No traceback is ever printed."""
    use_utf8()
    _shorten_start_and_exit()
    try:
        app(arguments, prog_name="asharena")
    except CommandError as stop:
        say(str(stop))
        sys.exit(stop.status)
    except Exception as error:
        say(f"Asharena stopped on a fault of its own ({type(error).__name__}: {error}).{_write_report()}")
        sys.exit(ExitStatus.FAULT)
    sys.exit(ExitStatus.DONE)


def _shorten_start_and_exit() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a pool of threads that nothing here uses
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # it would ask every installed package for one
    gc.set_threshold(20_000)  # imports make many objects and little garbage
    atexit.register(gc.freeze)  # the system frees memory faster than a last collection does


def _write_report() -> str:
    """Save the traceback of the error in hand, and say where it is."""
    file = logs_folder() / f"fault-{datetime.now():%Y%m%d-%H%M%S}.txt"
    try:
        report = f"{sys.argv}\nPython {sys.version} on {sys.platform}\n\n{traceback.format_exc()}"
        write_whole(file, without_folders(report).encode("utf-8", "backslashreplace"))
    except OSError:
        return ""
    return f"\nPlease report it, with this file: {file}"
