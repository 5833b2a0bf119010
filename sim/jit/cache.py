"""Keeping compiled code between runs.

numba's own cache notices edits to a kernel's file only, so a caller goes on running the old copy of a callee or
constant from another file. Here a module's code is filed under a hash of its source and of all that it imports from the
project. The hash holds no path or time, so checkouts with the same sources share their code.
"""

import contextlib
import functools
import getpass
import hashlib
import os
import pickle
import re
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
import platformdirs

Kept = TypeVar("Kept")

CACHE_VARIABLE = "ASHARENA_CACHE"
KEEP_UNUSED_SECONDS = 14 * 24 * 3600

_FOLDER_NAME = re.compile(r"[\w.]+-[0-9a-f]{24}")
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|.*)", re.MULTILINE)


def file_for(function: Callable[..., Any], stage: str, variant: object) -> Path | None:
    """Where to keep one compiled form of a function; None if it cannot be kept."""
    folder = _module_folder(function.__module__)
    if folder is None or function.__closure__ is not None:
        return None
    return folder / f"{function.__name__}-{_digest(function.__code__.co_firstlineno, variant)}.{stage}"


def read(file: Path | None) -> Any:
    """What `file` holds; None if it is missing or damaged."""
    try:
        stored = file.read_bytes() if file else b""
    except OSError:
        return None
    checksum, payload = stored[:32], stored[32:]
    return pickle.loads(payload) if checksum == hashlib.sha256(payload).digest() else None


def read_or_make(file: Path | None, make: Callable[[], Kept]) -> Kept:
    """What `file` holds, or else what `make` returns, which is then kept there."""
    if (kept := read(file)) is None:
        kept = make()
        if file:
            _write(file, pickle.dumps(kept))
    return kept


@contextlib.contextmanager
def turn_at(file: Path | None) -> Iterator[None]:
    """Wait while another process makes `file`, then keep the others waiting."""
    import filelock  # slow to import, and only a start that compiles needs it

    with contextlib.ExitStack() as held:
        if file:
            with contextlib.suppress(OSError, NotImplementedError):  # without a lock, the work is only done twice
                held.enter_context(filelock.FileLock(file.with_suffix(".lock")))
        yield


def _write(file: Path, payload: bytes) -> None:
    draft = file.with_name(f"{uuid.uuid4().hex}.tmp")
    with contextlib.suppress(OSError):  # a full disk costs only the next start's time
        file.parent.mkdir(exist_ok=True)
        draft.write_bytes(hashlib.sha256(payload).digest() + payload)
        draft.replace(file)


@functools.cache
def cache_root() -> Path | None:
    """The folder of compiled kernels: under $ASHARENA_CACHE or the user's cache, else a temporary one, else None."""
    for locate in (_user_cache, _temporary_cache):
        with contextlib.suppress(OSError, KeyError):  # KeyError: a user id without a name
            root = locate()
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=root).close()
            # What is kept there gets run, so it must be this user's own.
            if sys.platform == "win32" or root.lstat().st_uid == os.getuid():
                return root
    return None


def _user_cache() -> Path:
    return Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("asharena", appauthor=False)) / "kernels"


def _temporary_cache() -> Path:
    return Path(tempfile.gettempdir()) / f"asharena-kernels-{getpass.getuser()}"


@functools.cache
def _module_folder(module: str) -> Path | None:
    root = cache_root()
    if root is None or _source(module) is None:
        return None
    sources = [(name, _source(name)) for name in sorted(_dependencies(module))]
    tools = (sys.version, numba.__version__, np.__version__, numba.config.BOUNDSCHECK, str(numba.config.OPT))
    folder = root / f"{module}-{_digest(sources, tools)}"
    try:
        os.utime(folder)  # marks it as in use
    except OSError:
        _prune(root)
    return folder


@functools.cache
def _prune(root: Path) -> None:
    """Delete folders long unused. A process that loses its folder all the same only compiles again."""
    with contextlib.suppress(OSError):
        for folder in root.iterdir():
            if _FOLDER_NAME.fullmatch(folder.name) and time.time() - folder.stat().st_mtime > KEEP_UNUSED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)


def _dependencies(module: str) -> set[str]:
    """`module` and every module of `sim` or of its own package that it imports, directly or not."""
    packages = {"sim", module.partition(".")[0]}
    found: set[str] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop()
        if name not in found and name.partition(".")[0] in packages and _source(name) is not None:
            found.add(name)
            waiting += _imports(name)
    return found


@functools.cache
def _imports(module: str) -> tuple[str, ...]:
    """Every dotted name that the module's import statements may mean. Parsing them all would slow each start."""

    def names() -> Iterator[str]:
        for origin, listed in _IMPORT.findall(_source(module) or ""):
            if origin.startswith("."):
                raise ImportError(f"{module}: kernels and what they import must use absolute imports")
            yield origin
            yield from (f"{origin}.{word}" if origin else word for word in re.findall(r"[\w.]+", listed))

    return tuple(names())


@functools.cache
def _source(module: str) -> str | None:
    package, *parts = module.split(".")
    for root in getattr(sys.modules.get(package), "__path__", ()):
        stem = Path(root, *parts)
        for path in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
            with contextlib.suppress(OSError):
                return path.read_text(encoding="utf-8")
    return None


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:24]
