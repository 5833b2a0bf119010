"""Finds a pack's files."""

import os
from collections import deque
from pathlib import Path

from asharena.packs.problems import Mark, Problems, nearest, quoted
from asharena.packs.yaml.nodes import Scalar

_SUFFIXES = (".yaml", ".yml")


def pack_files(path: Path, problems: Problems) -> list[Path]:
    """The file itself, or every YAML file under the folder, once each, in order of name. Hidden ones are left out."""
    try:
        if path.is_dir():
            files = _files_under(path, problems)
            if not files:
                problems.add(Mark(str(path)), (), "this folder holds no .yaml or .yml file")
            return files
        if path.exists():
            return [path]
        problems.add(Mark(str(path)), (), no_such_file(path))
    except OSError as error:
        problems.add(Mark(str(error.filename or path)), (), f"cannot be read: {error.strerror}")
    return []


def pack_folders(pack: Path) -> dict[Path, list[Path]]:
    """Each folder of a pack, linked ones too, once, with the other things that it holds. Raises OSError."""
    folders: dict[Path, list[Path]] = {}
    seen: set[Path] = set()
    root, waiting = real_path(pack), deque([pack])
    while waiting:
        folder = waiting.popleft()
        if (real := real_path(folder)) in seen:
            continue
        seen.add(real)
        folders[folder] = []
        for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
            if entry.name.startswith("."):
                continue
            if not entry.is_dir():
                folders[folder].append(entry)
            elif (target := real_path(entry)) == real / entry.name:
                waiting.appendleft(entry)
            elif not (real.is_relative_to(target) or root.is_relative_to(target)):  # a link upwards is a loop
                waiting.append(entry)  # last, so that a folder that has its own name in the pack goes by that
    return folders


def real_path(path: Path) -> Path:
    """The path without links. Unlike `Path.resolve`, it does not raise on a link to itself."""
    return Path(os.path.realpath(path))


def named_file(name: Scalar) -> Path:
    """The file that a value names: from the folder of its pack, or for an option from the present one."""
    folder = Path(name.mark.file).parent if name.mark.file and not name.mark.file.startswith("--") else Path()
    return folder / name.text.strip().replace("\\", "/")


def no_such_file(path: Path) -> str:
    """Say that `path` is missing, naming a neighbour that is spelt much like it."""
    try:
        match = nearest(path.name, (neighbour.name for neighbour in path.parent.iterdir()))
    except OSError:
        match = None
    return "no such file or folder" + (f"; did you mean {quoted(match)}?" if match else "")


def _files_under(pack: Path, problems: Problems) -> list[Path]:
    entries = [entry for held in pack_folders(pack).values() for entry in held]
    files: dict[Path, Path] = {}  # by real path
    for entry in sorted(entries, key=Path.is_symlink):  # a file goes by its own name rather than by a link's
        if entry.name.lower().endswith(_SUFFIXES):
            files.setdefault(real_path(entry), entry)
        elif not entry.suffix and not os.path.lexists(real_path(entry)):  # a linked folder that has been moved
            problems.add(Mark(str(entry)), (), f"this link leads to {real_path(entry)}, which does not exist")
    return sorted(files.values(), key=lambda file: file.parts)  # paths themselves sort differently on Windows
