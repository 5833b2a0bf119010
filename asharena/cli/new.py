"""`asharena new`: start a content pack."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import Stop, emit
from asharena.paths import STARTER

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
    from asharena.packs.problems import listed
    from asharena.packs.schema import pack_schema

    starters = [] if schema_only else sorted(STARTER.glob("*.yaml"))
    schema = pack_schema(options.load_packs([STARTER] if starters else [], None, build_maps=False).content)
    try:
        if folder.exists() and not folder.is_dir():
            raise Stop(f"{folder} is a file. Name a folder for the pack.")
        if taken := [file.name for file in starters if (folder / file.name).exists()]:
            raise Stop(
                f"{folder} already has {listed(taken, 'and')}, so nothing was written."
                f" Choose another folder, or add --schema to renew only {SCHEMA_FILE}."
            )
        folder.mkdir(parents=True, exist_ok=True)
        for file in starters:
            (folder / file.name).write_bytes(file.read_bytes())
        (folder / SCHEMA_FILE).write_text(json.dumps(schema, indent=1) + "\n", encoding="utf-8")
    except OSError as error:
        raise Stop(f"Cannot write {error.filename or folder}: {error.strerror}.") from None
    if schema_only:
        emit(f"Wrote {folder / SCHEMA_FILE}. A file beside it uses it with this first line:")
        emit(f"# yaml-language-server: $schema={SCHEMA_FILE}")
    else:
        emit(_NEXT.format(folder=_as_typed(folder), files=listed([file.name for file in starters], "and")))


def _as_typed(path: Path) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
