import errno
import gzip
import io
import os
from pathlib import Path

import pytest

from asharena.records import RecordError, Recording, list_saves, read_record, save_path, storage
from sim.commands import EndActivation


def _full_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def _break_stream(method, replacement):
    def damage(patch):
        faulty = type("Faulty", (io.FileIO,), {method: replacement})
        real = Path.open
        patch.setattr(Path, "open", lambda path, mode, *more: (faulty if "x" in mode else real)(path, mode, *more))

    return damage


FAULTS = {
    "write": _break_stream("write", lambda stream, data: _full_disk(io.FileIO.write(stream, data[:99]))),
    "silent loss": _break_stream("write", lambda stream, data: io.FileIO.write(stream, data[:-1])),
    "flush": _break_stream("flush", _full_disk),
    "sync": lambda patch: patch.setattr(os, "fsync", _full_disk),
    "rename": lambda patch: patch.setattr(Path, "replace", _full_disk),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_save_leaves_the_old_one_and_no_litter(recording, saved, fault):
    old = saved.read_bytes()
    recording.apply(EndActivation())
    with pytest.MonkeyPatch.context() as patch:
        FAULTS[fault](patch)
        with pytest.raises(RecordError, match=r"Cannot save .*battle.ashsave: (No space left|the disk did not keep)"):
            recording.save(saved)
    assert (saved.read_bytes(), list(saved.parent.iterdir())) == (old, [saved])
    recording.save(saved)
    assert len(read_record(saved).commands) == 11


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[: len(data) // 2], "damaged or cut short"),
        (lambda data: data[:-3], "damaged or cut short"),
        (lambda data: data[:-500] + bytes(8) + data[-492:], "damaged or cut short"),
        (lambda data: b"\x89PNG\xff\xfe", "not an Asharena save"),
        (lambda data: gzip.compress(b"[1, 2]"), "not an Asharena save"),
        (lambda data: gzip.compress(b"[" * 200_000), "not an Asharena save"),
        (lambda data: gzip.compress(b'{"format": "asharena battle", "version": 2}'), "a newer Asharena"),
        (lambda data: gzip.compress(b'{"format": "asharena battle", "version": 1}'), "damaged (summary: "),
    ],
)
def test_a_bad_save_is_named_and_the_others_load(saved, damage, cause):
    bad = saved.with_name("bad.ashsave")
    bad.write_bytes(damage(saved.read_bytes()))
    entries = {entry.name: entry for entry in list_saves(saved.parent)}
    assert entries["bad"].summary is None
    assert entries["bad"].problem.startswith(f"Cannot open {bad}: ")
    assert cause in entries["bad"].problem
    assert entries["battle"].problem is None
    assert len(Recording.load(entries["battle"].path).commands) == 10
    with pytest.raises(RecordError) as error:
        Recording.load(bad)
    assert str(error.value) == entries["bad"].problem


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda plain: plain["state"].clear(), "its state is damaged"),
        (lambda plain: plain["events"].pop(), "commands and events do not belong together"),
        (lambda plain: plain["snapshots"].pop(0), "commands and snapshots do not belong together"),
        (lambda plain: plain["commands"][0].clear(), "one of its commands is damaged"),
        (lambda plain: plain["content"]["scenarios"].clear(), "lacks the scenario"),
        (lambda plain: plain["content"]["weapons"]["drill_bow"].update(rate=0), "weapons.drill_bow.rate"),
    ],
)
def test_damage_inside_a_save_is_named(edited, change, cause):
    with pytest.raises(RecordError, match=f"Cannot open .*battle.ashsave: .*{cause}"):
        Recording.load(edited(change))


def test_the_limit_on_a_saves_unpacked_size(saved, monkeypatch):
    monkeypatch.setattr(storage, "MAX_UNPACKED_BYTES", saved.stat().st_size + 1)
    with pytest.raises(RecordError, match="larger than the limit"):
        read_record(saved)


def test_an_older_version_passes_through_each_migration(saved, monkeypatch):
    monkeypatch.setattr(storage, "VERSION", 3)
    steps = {
        1: lambda plain: plain | {"seed": plain["seed"] + 1},
        2: lambda plain: plain | {"seed": plain["seed"] * 10},
    }
    monkeypatch.setattr(storage, "MIGRATIONS", steps)
    assert read_record(saved).seed == 40
    assert list_saves(saved.parent)[0].problem is None


def test_saves_are_listed_newest_first_with_their_summaries(recording):
    assert list_saves() == []
    for name, time in (("old", 1e9), ("new", 2e9), ("middle", 1.5e9)):
        recording.save(save_path(name))
        os.utime(save_path(name), (time, time))
    entries = list_saves()
    assert [entry.name for entry in entries] == ["new", "middle", "old"]
    summary = entries[0].summary
    assert (summary.title, summary.phase, summary.side, summary.over) == ("drill_open_run", 2, "red", False)
    assert summary.players == {"blue": "human", "red": "recruit"}


@pytest.mark.parametrize(
    ("typed", "stem"),
    [
        ("Zoë 戦", "Zoë 戦"),
        ("../a/b", "_a_b"),
        ("what? 3:1", "what_ 3_1"),
        ("NUL", "_NUL"),
        (" . ", "battle"),
        ("v1.2.ashsave", "v1.2"),
        ("戦" * 300, "戦" * 60),
    ],
)
def test_any_typed_name_becomes_a_file_in_the_saves_folder(home, typed, stem):
    assert save_path(typed) == home / "saves" / f"{stem}.ashsave"
