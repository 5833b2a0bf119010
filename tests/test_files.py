import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from asharena import files
from asharena.files import write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, modes, locks or devices")


@pytest.fixture
def file(tmp_path):
    (tmp_path / "report.html").write_bytes(b"old")
    return tmp_path / "report.html"


def in_another_process(code, **options):
    start = "import os; from pathlib import Path; from asharena.files import write_whole\n"
    return subprocess.run([sys.executable, "-c", start + code], cwd=Path(__file__).parents[1], check=False, **options)


def test_a_new_file_gets_its_folders_and_the_usual_permissions(file):
    write_whole(new := file.parent / "a" / "b" / ("x" * 250), b"new")
    assert (new.read_bytes(), new.stat().st_mode, list(new.parent.iterdir())) == (b"new", file.stat().st_mode, [new])


@posix
def test_a_full_disk_leaves_the_old_file_and_no_draft(file):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
    done = in_another_process(f"{limit}write_whole(Path({str(file)!r}), bytes(100_000))", capture_output=True)
    assert b"File too large" in done.stderr
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


@posix
def test_a_kill_leaves_the_old_file_and_the_next_write_clears_the_draft(file):
    in_another_process(f"os.fsync = lambda _: os.kill(os.getpid(), 9)\nwrite_whole(Path({str(file)!r}), b'new')")
    assert (file.read_bytes(), len(list(file.parent.iterdir()))) == (b"old", 2)
    write_whole(other := file.with_name("other"), b"")
    assert set(file.parent.iterdir()) == {file, other}


def test_an_empty_draft_is_cleared_once_it_is_old_and_other_programs_files_never(file):
    young, old, foreign = (file.with_name(name) for name in (".asharena-1.tmp", ".asharena-2.tmp", ".3.tmp"))
    for each in (young, old, foreign):
        each.touch()
    for each in (old, foreign):
        os.utime(each, (1e9, 1e9))
    write_whole(file, b"new")
    assert set(file.parent.iterdir()) == {file, young, foreign}


def test_writers_in_one_folder_leave_each_others_drafts_alone(file):
    texts = [bytes([number]) * 5000 for number in range(100)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: write_whole(file, text), texts))
    assert file.read_bytes() in texts
    assert list(file.parent.iterdir()) == [file]


def hold(monkeypatch, tries):
    """Fail as Windows does while another program has the file open."""
    real, count = os.replace, iter(range(tries))

    def replace(draft, path):
        if next(count, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(draft, path)

    monkeypatch.setattr(Path, "replace", replace)


def test_a_file_that_a_scanner_holds_for_a_moment_is_written(file, monkeypatch):
    hold(monkeypatch, 2)
    monkeypatch.setattr(files, "RETRY_SECONDS", 60)
    write_whole(file, b"new")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_held_is_untouched(file, monkeypatch):
    hold(monkeypatch, 10**9)
    monkeypatch.setattr(files, "RETRY_SECONDS", 0.1)
    with pytest.raises(PermissionError):
        write_whole(file, b"new")
    assert (file.read_bytes(), list(file.parent.iterdir())) == (b"old", [file])


@posix
@pytest.mark.parametrize("target", ["report.html", "not-yet.html"])
def test_a_link_stays_a_link(file, target):
    (link := file.with_name("link")).symlink_to(target)
    write_whole(link, b"new")
    assert (link.is_symlink(), file.with_name(target).read_bytes()) == (True, b"new")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_permissions_are_kept(file, mode):
    file.chmod(mode)
    write_whole(file, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", mode)


def test_a_read_only_file_is_refused(file, monkeypatch):
    file.chmod(0o444)
    if os.access(file, os.W_OK):  # root may write anything
        monkeypatch.setattr(os, "access", lambda path, _: bool(path.stat().st_mode & stat.S_IWUSR))
    with pytest.raises(PermissionError):
        write_whole(file, b"new")
    assert file.read_bytes() == b"old"


def test_a_folder_is_refused(file):
    with pytest.raises((IsADirectoryError, PermissionError)):
        write_whole(file.parent, b"new")
    assert file.read_bytes() == b"old"


@posix
def test_standard_output_is_written_in_order_be_it_a_pipe_or_a_file(file):
    code = "os.write(1, b'1'); write_whole(Path('/dev/stdout'), b'2'); os.write(1, b'3')"
    assert in_another_process(code, capture_output=True).stdout == b"123"
    for mode, expected in (("ab", b"old123"), ("wb", b"123")):
        with file.open(mode) as stream:
            in_another_process(code, stdout=stream)
        assert file.read_bytes() == expected


@posix
def test_a_path_through_a_missing_folder_replaces_nothing(file):
    with pytest.raises(FileNotFoundError):
        write_whole(file.parent / "missing" / ".." / file.name, b"new")
    assert file.read_bytes() == b"old"
