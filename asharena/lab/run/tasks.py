"""A task is one job and some seeds: how a job is packed and identified, and how a worker runs it."""

import dataclasses
import functools
import hashlib
import json
import pickle
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from types import FunctionType, MethodType
from typing import Any, NamedTuple, Self

import cloudpickle
from pydantic import BaseModel

import sim
from asharena.lab.errors import BattleFault, LabError
from asharena.records import Record
from asharena.version import __version__

# From a seed to anything that JSON can hold. The same seed must always give the same row.
Job = Callable[[int], Any]

_PACKAGES = (Path(sim.__file__).parent, Path(__file__).parents[2])
# The import contracts keep jobs from using any of these.
_MAKES_NO_ROWS = ("asharena/cli/", "asharena/game/", "asharena/atlas/", "asharena/lab/report/", "asharena/_data/")
_ONE_AT_A_TIME = threading.Lock()  # battles share scratch space, and a Dask worker may have several threads


class SeedFault(NamedTuple):
    """The error that kept one seed from giving a row."""

    error: str
    trace: str = ""
    record: Record | None = None


class TaskResult(NamedTuple):
    outcomes: dict[int, str | SeedFault]  # by seed; a row is JSON
    seconds: float


class PackedJob(NamedTuple):
    """A job, pickled for another process. `key` differs whenever its rows could."""

    key: str
    rules: str
    pickled: bytes

    @classmethod
    def of(cls, job: Job) -> Self:
        described = json.dumps([rules_version(), _identity(job)])
        return cls(hashlib.sha256(described.encode()).hexdigest()[:20], rules_version(), cloudpickle.dumps(job))


def run_task(packed: PackedJob, seeds: Sequence[int]) -> TaskResult:
    """Do a job for each seed. An error becomes that seed's outcome, and the other seeds go on."""
    if packed.rules != rules_version():
        raise LabError(f"A worker has other rules ({rules_version()}) than this computer ({packed.rules}). Update it.")
    with _ONE_AT_A_TIME:
        job, start = _unpacked(packed), time.perf_counter()
        return TaskResult({seed: _outcome(job, seed) for seed in seeds}, time.perf_counter() - start)


@functools.cache
def rules_version() -> str:
    """The release, and a hash of all source that a row may depend on."""
    digest = hashlib.sha256()
    for name, file in sorted(_source_files()):
        digest.update(name.encode() + hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return f"{__version__}+{digest.hexdigest()[:8]}"


def _source_files() -> Iterator[tuple[str, Path]]:
    for package in _PACKAGES:
        for file in package.rglob("[!.]*.py"):
            name = file.relative_to(package.parent).as_posix()
            if not name.startswith(_MAKES_NO_ROWS):
                yield name, file


rules_version()  # now, while the source on disk is what was imported: it may be edited before the first batch


@functools.lru_cache(maxsize=8)
def _unpacked(packed: PackedJob) -> Job:
    """Cached, because battles share what they derive from content only while it is the same object."""
    return pickle.loads(packed.pickled)


def _outcome(job: Job, seed: int) -> str | SeedFault:
    try:
        return json.dumps(job(seed), separators=(",", ":"), allow_nan=False)
    except BattleFault as fault:
        cause = fault.__cause__
        return SeedFault(f"{type(cause).__name__}: {cause} ({fault})", traceback.format_exc(), fault.record)
    except Exception as error:
        return SeedFault(f"{type(error).__name__}: {error}", traceback.format_exc())


def _identity(value: Any) -> Any:
    """Plain values that are equal for equal jobs in any process, which their pickles are not."""
    match value:
        case None | bool() | int() | float() | str():
            return value
        case BaseModel():
            return value.model_dump(mode="json")
        case functools.partial():
            return _identity((value.func, value.args, value.keywords))
        case Mapping():
            return _identity(list(value.items()))
        case set() | frozenset():
            return sorted(map(_identity, value), key=json.dumps)
        case list() | tuple():
            return [_identity(item) for item in value]
        case FunctionType() if "<" in value.__qualname__:  # a lambda or a closure, whose name may be another's too
            return hashlib.sha256(cloudpickle.dumps(value)).hexdigest()
        case MethodType():
            return _identity((value.__self__, value.__func__))
        case _ if hasattr(value, "__qualname__"):
            return f"{value.__module__}.{value.__qualname__}"
        case _ if dataclasses.is_dataclass(value):
            return _identity([type(value), *(getattr(value, field.name) for field in dataclasses.fields(value))])
    return _identity([type(value), getattr(value, "__dict__", None) or repr(value)])
