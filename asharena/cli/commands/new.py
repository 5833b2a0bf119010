"""`asharena new`: start a content pack."""

import contextlib
import json
from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, emit
from asharena.cli.output_files import Output
from asharena.files import write_whole
from asharena.paths import STARTER
from asharena.wording import as_typed

SCHEMA_FILE = "asharena.schema.json"

_NEXT = """\
Started a pack in {folder}: {files}. Try:

  asharena check {folder}
  asharena play quarrel --content {folder}
  asharena show weapon staff_sling --content {folder}
  asharena show map pasture --content {folder} --image pasture.png"""


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The pack's folder, which is made if need be.")],
    schema_only: Annotated[
        bool, typer.Option("--schema", help="Only write the schema, for a pack that you have already.")
    ] = False,
) -> None:
    """Start a content pack, with a schema that lets an editor complete and check it."""
    from asharena.packs.schema import pack_schema
    from asharena.wording import listed

    starters = [] if schema_only else sorted(STARTER.glob("*.yaml"))
    outputs = [Output("new", folder / SCHEMA_FILE)]
    loaded = options.ContentOptions([STARTER] if starters else []).load(build_maps=False, outputs=outputs)
    schema = pack_schema(loaded.content)
    try:
        if folder.exists() and not folder.is_dir():
            raise CommandError(f"{folder} is a file. Name a folder for the pack.")
        if taken := [file.name for file in starters if (folder / file.name).exists()]:
            raise CommandError(
                f"{folder} already has {listed(taken, 'and')}, so nothing was written."
                f" Choose another folder, or add --schema to renew only {SCHEMA_FILE}."
            )
        with contextlib.ExitStack() as undo:  # half a pack would not load, and would be in the way of the next try
            for file in starters:
                write_whole(folder / file.name, file.read_bytes())
                undo.callback((folder / file.name).unlink)
            write_whole(folder / SCHEMA_FILE, (json.dumps(schema, indent=1) + "\n").encode())
            undo.pop_all()
    except OSError as error:
        raise CommandError(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    if schema_only:
        emit(f"Wrote {folder / SCHEMA_FILE}. A file beside it uses it with this first line:")
        emit(f"# yaml-language-server: $schema={SCHEMA_FILE}")
    else:
        emit(_NEXT.format(folder=as_typed([str(folder)]), files=listed([file.name for file in starters], "and")))
