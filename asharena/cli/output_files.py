"""The files that a command writes: checked before its work starts, and written after."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from asharena.cli.console import CommandError
from asharena.files import identity, write_whole

if TYPE_CHECKING:
    from asharena.packs import Loaded


class Output:
    """A file that a command may write, and the option that asks for it."""

    def __init__(self, option: str, file: Path) -> None:
        self.option, self.file, self.identity = option, file, identity(file)


def require_not_content(outputs: Iterable[Output], loaded: "Loaded") -> None:
    existing = {output.identity: output for output in outputs if output.identity}
    for source in (*loaded.files, *loaded.assets) if existing else ():
        if output := existing.get(identity(source)):
            cause = f"this would replace {source}, which is part of the content"
            raise CommandError(f"{output.option} {output.file}: {cause}. Choose another name.")


def require_writable(file: Path, option: str) -> None:
    try:
        if file.is_dir():
            raise CommandError(f"{option} {file}: this is a folder")
        real = Path(os.path.realpath(file))
        folder = next((parent for parent in real.parents if parent.exists()), real.parent)
        if folder.is_file():
            raise CommandError(f"{option}: {folder} is a file, not a folder")
        # A file is replaced by making another in its folder. A device is written in place.
        needed = [file, folder] if file.is_file() else [file] if file.exists() else [folder]
    except OSError as error:
        raise CommandError(f"{option} {file}: {error.strerror}") from None
    if not all(os.access(each, os.W_OK) for each in needed):
        raise CommandError(f"{option} {file}: you may not write there")


def write_file(file: Path, data: bytes) -> None:
    try:
        write_whole(file, data)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
