"""Keeps this computer's folders, and so its user's name, out of the reports that people pass on."""

import contextlib
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from asharena import paths

ELSEWHERE = "..."


def without_folders(text: str, files: Iterable[Path] = ()) -> str:
    """The text with the folders of the program, of the user, of the command line's paths and of `files` left out.

    A path under the present folder becomes relative, and any other begins with `...`.
    """
    typed = [Path(word.rpartition("=")[2]) for word in sys.argv]
    own = (paths.saves_folder(), paths.logs_folder(), paths.settings_folder(), paths.cache_folder(), paths.CONTENT)
    folders = {Path(each) for each in (*sys.path, sys.prefix, sys.base_prefix)}
    folders |= {file.parent for file in (*files, *typed, *own, Path(__file__).parent)}
    here = Path()
    with contextlib.suppress(OSError, RuntimeError):  # there may be no present folder, or no home
        here = Path.cwd()
        folders.add(Path.home())
    stand_ins = {}
    for folder in (*folders, here):
        if folder.is_absolute() and folder != folder.parent and not _is_inside(folder, here):
            for spelling in (str(folder), folder.as_posix(), repr(str(folder))[1:-1]):
                stand_ins[spelling] = "." if folder == here else ELSEWHERE
    pattern = "|".join(map(re.escape, sorted(stand_ins, key=len, reverse=True)))
    return re.sub(rf"(?<![\w.])({pattern})(?![\w-])", lambda found: stand_ins[found[1]], text) if stand_ins else text


def _is_inside(folder: Path, here: Path) -> bool:
    """From above the home folder, a relative path would still spell the user's name."""
    with contextlib.suppress(RuntimeError):
        if here in Path.home().parents:
            return False
    return here in folder.parents
