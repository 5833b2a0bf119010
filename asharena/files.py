"""Writes a file whole or leaves it untouched. Every file that the program writes goes through here.

The bytes go to a draft beside the file, which then takes the file's name.
"""

import contextlib
import errno
import os
import stat
import sys
import time
import uuid
from collections.abc import Hashable
from pathlib import Path

if sys.platform != "win32":
    import fcntl

RETRY_SECONDS = 1.0  # on Windows, a virus scanner or a sync tool may hold a file for a moment
STALE_SECONDS = 600  # no write takes this long
_DRAFT = ".asharena-{}.tmp"


def write_whole(path: Path, data: bytes) -> None:
    """Write a file, creating its folder, or raise OSError and leave the file as it was.

    A symbolic link is followed, and the file keeps its permissions. A device or a pipe is simply written to.
    """
    try:
        _write(path, data)
    except OSError as error:  # it would name the draft
        raise OSError(error.errno or errno.EIO, error.strerror or str(error), str(path)) from error


def identity(path: Path) -> Hashable:
    """Equal for all paths to one file, through any links, spelling or letter case. None if there is no file."""
    try:
        real = Path(os.path.realpath(path))
        facts = real.stat()
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(facts.st_mode):
        return None
    return (facts.st_dev, facts.st_ino) if facts.st_ino else real  # some network drives number every file 0


def _write(path: Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))
    try:
        old = path.stat()
    except FileNotFoundError:
        if target.exists():  # as by `missing/../file`, which would slip past a caller's check of the file
            raise
        _replace(target, data, None)
        return
    if not stat.S_ISREG(old.st_mode) or path.parent == Path("/dev/fd"):
        with path.open("ab") as stream:
            stream.write(data)
    elif descriptor := _standard_stream(old):
        with os.fdopen(descriptor, "wb", closefd=False) as stream:
            stream.write(data)
    elif os.access(path, os.W_OK):
        _replace(target, data, old)
    else:
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _standard_stream(file: os.stat_result) -> int | None:
    """The descriptor of standard output or error, if it is redirected to this file."""
    for descriptor in (1, 2):
        with contextlib.suppress(OSError):
            if file.st_ino and os.path.samestat(file, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, data: bytes, old: os.stat_result | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    _clear_abandoned_drafts(path.parent)
    draft = path.with_name(_DRAFT.format(uuid.uuid4().hex))
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(_remove, draft)
        with draft.open("xb") as stream:
            if sys.platform != "win32":
                lock = os.dup(stream.fileno())  # held until the draft is renamed
                cleanup.callback(os.close, lock)
                with contextlib.suppress(OSError):  # some file systems have no locks
                    fcntl.flock(lock, fcntl.LOCK_EX)
                if old:
                    _copy_permissions(old, lock)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if draft.read_bytes() != data:
            raise OSError("the disk did not keep what was written")
        _rename(draft, path)
    _sync_folder(path.parent)


def _copy_permissions(old: os.stat_result, descriptor: int) -> None:
    """As far as the user and the file system allow: only root may give a file away, and FAT has no modes."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.fchown(descriptor, owner, group)
        with contextlib.suppress(OSError):
            os.fchmod(descriptor, stat.S_IMODE(old.st_mode))


def _rename(draft: Path, path: Path) -> None:
    deadline = time.monotonic() + RETRY_SECONDS
    while True:
        try:
            draft.replace(path)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.05)
        else:
            return


def _sync_folder(folder: Path) -> None:
    """Makes a rename last through a power cut."""
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _clear_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(_DRAFT.format("*")):
        with contextlib.suppress(OSError):
            if _is_abandoned(draft):
                draft.unlink()


def _is_abandoned(draft: Path) -> bool:
    """Whether its writer was killed. A writer locks its draft before the first byte; without a lock, age decides."""
    facts = draft.stat()
    if sys.platform != "win32" and facts.st_size:
        with contextlib.suppress(OSError), draft.open("rb") as stream:
            fcntl.flock(stream, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return True
    return time.time() - facts.st_mtime > STALE_SECONDS


def _remove(draft: Path) -> None:
    with contextlib.suppress(OSError):
        draft.unlink()
