"""Compiling kernels with numba, and keeping the machine code between runs.

numba's own cache notices edits to a kernel's file only, so a caller goes on running the old copy of a callee or
constant from another file. Here a module's code is filed under a hash of its source and of all that it imports from the
project. The hash holds no path or time, so checkouts with the same sources share their code.
"""

import contextlib
import functools
import gc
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
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

Function = TypeVar("Function", bound=Callable[..., Any])

CACHE_VARIABLE = "ASHARENA_CACHE"
KEEP_UNUSED_SECONDS = 14 * 24 * 3600

_FOLDER_NAME = re.compile(r"[\w.]+-[0-9a-f]{24}")
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: Function) -> Function:
    """Compile `function` on its first call. It cannot allocate or return an array; dividing by zero never raises."""
    return function if numba.config.DISABLE_JIT else _dispatcher(function, inline=False)


def inline_kernel(function: Function) -> Function:
    """A `kernel` whose code is copied into the kernels that call it: for small helpers on hot paths."""
    if numba.config.DISABLE_JIT:
        return function
    # Unpacking Python's arguments is much of the compiling, so only a helper that Python does call pays for it.
    for_python = functools.cache(lambda: _dispatcher(function, inline=False))

    @functools.wraps(function)
    def helper(*arguments: Any, **named: Any) -> Any:
        return for_python()(*arguments, **named)

    for_kernels = _dispatcher(function, inline=True)
    vars(helper).update(_numba_type_=for_kernels._numba_type_, _keep_alive=for_kernels)
    return cast(Function, helper)


def _dispatcher(function: Callable[..., Any], inline: bool) -> Any:
    # Without reference counts and division checks, handing a tuple of arrays down to a helper costs next to nothing.
    options = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options, forceinline=inline, no_cpython_wrapper=inline)(function)
    dispatcher.compile = functools.partial(_compile, dispatcher.compile)
    folder = _module_folder(function.__module__)
    if folder is not None and function.__closure__ is None:
        dispatcher._cache = _KernelCache(folder, function.__name__, (function.__code__.co_firstlineno, inline))
    return dispatcher


def _compile(compile_for: Callable[[Any], Any], arguments: tuple[Any, ...]) -> Any:
    """Compile once for all constants of a type, where numba would once for each, and without pausing for garbage."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        constants = numba.types.IntegerLiteral, numba.types.BooleanLiteral
        return compile_for(tuple(kind.literal_type if isinstance(kind, constants) else kind for kind in arguments))
    finally:
        if collecting:
            gc.enable()


class _KernelCache(NullCache):
    """One file per kernel and signature, with no index, so that processes may compile side by side."""

    def __init__(self, folder: Path, name: str, variant: object) -> None:
        self._folder = folder
        self._name = name
        self._variant = variant

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            stored = self._file(signature, context.codegen()).read_bytes()
        except OSError:
            return None
        checksum, payload = stored[:32], stored[32:]
        if checksum != hashlib.sha256(payload).digest():
            return None
        rtsys.initialize(context)  # all that loading needs; numba's own cache imports the whole compiler first
        return CompileResult._rebuild(context, *pickle.loads(payload))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # it holds addresses of this process
            return
        payload = dumps(result._reduce())
        draft = self._folder / f"{uuid.uuid4().hex}.tmp"
        with contextlib.suppress(OSError):  # a full disk costs only the next start's time
            self._folder.mkdir(exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(self._file(signature, result.codegen))

    def _file(self, signature: Any, codegen: Any) -> Path:
        return self._folder / f"{self._name}-{_digest(self._variant, str(signature), codegen.magic_tuple())}.bin"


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
