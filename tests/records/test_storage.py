import errno
import gzip
import io
import json
import os
from pathlib import Path

import pytest

from asharena.records import RecordError, Recording, formats, list_saves, read_record, save_path, skimming, storage
from sim.commands import EndActivation
from tests.cli.helpers import DRILLS, asharena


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
        (lambda data: data[: len(data) // 2], "it is cut short"),
        (lambda data: data[:-3], "it is cut short"),
        (lambda data: data[:-500] + bytes(8) + data[-492:], "its compressed data is damaged"),
        (lambda data: b"\x89PNG\xff\xfe", "not an Asharena save"),
        (lambda data: gzip.compress(b"[1, 2]"), "not an Asharena save"),
        (lambda data: gzip.compress(b"[" * 200_000), "nested too deeply"),
        (lambda data: gzip.compress(b'{"format": "asharena battle", "version": 2}'), "a newer Asharena"),
        (lambda data: gzip.compress(b'{"format": "asharena battle", "version": 1}'), "summary: it is missing"),
        (lambda data: gzip.decompress(data)[:-900], "it is cut short, at line 2, column"),
        (lambda data: gzip.decompress(data).replace(b"]}", b",]}", 1), "a stray comma before line 2, column"),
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
    ("foreign", "cause"),
    [
        (b"Dear diary", "not a save"),
        (b'{"format": "asharena warband", "version": 1}', "not a save of this kind"),
        (gzip.compress(b'{"format":"asharena battle","version":2,"new":', mtime=0), "a newer Asharena"),
        (b'{"commands": [], "format": "asharena battle", "version": 2}', "a newer Asharena"),
    ],
)
def test_a_save_replaces_no_other_file_whatever_its_name(recording, saved, foreign, cause):
    saved.write_bytes(foreign)
    with pytest.raises(RecordError, match=f"Cannot save .*battle.ashsave: it would replace .*{cause}"):
        recording.save(saved)
    result = asharena("run", "drill_open_run", "--content", DRILLS, "--record", saved)
    assert (result.status, result.out, saved.read_bytes()) == (2, "", foreign) and cause in result.err


def test_a_damaged_save_can_be_replaced(recording, saved):
    saved.write_bytes(saved.read_bytes()[:-2000])
    recording.save(saved)
    assert len(read_record(saved).commands) == 10


def test_a_save_that_would_not_open_is_not_written(recording, saved):
    old = saved.read_bytes()
    recording.players["red"] = "nobody"
    with pytest.raises(RecordError, match=r"Cannot save .*summary.seats\[1\].player"):
        recording.save(saved)
    assert saved.read_bytes() == old


def test_the_reader_and_the_writer_have_one_limit(recording, saved, monkeypatch):
    old = saved.read_bytes()
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", size := len(gzip.decompress(old)))
    Recording.load(saved).save(saved)
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", size - 1)
    for use in (read_record, recording.save):
        with pytest.raises(RecordError, match="larger than the limit"):
            use(saved)
    assert saved.read_bytes() == old and "larger than the limit" in list_saves(saved.parent)[0].problem


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text, None),
        (lambda text: json.dumps(json.loads(text), indent=3, sort_keys=True), None),
        (lambda text: "x" * 9000, "not an Asharena save"),
        (lambda text: text[:-300], "is not valid JSON"),
        (lambda text: text + "]", "Extra data"),
        (lambda text: text.replace('"events":[', '"events":[0,'), r"events\[0\]: expected an object"),
        (lambda text: text.replace('"events":[', '"events":[{"event":"fall"},'), "do not belong together"),
        (lambda text: text.replace('"over":false', '"over":true'), "summary.over"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer Asharena"),
    ],
)
def test_a_large_save_is_checked_a_piece_at_a_time_before_it_is_parsed(saved, monkeypatch, damage, cause):
    whole = read_record(saved)
    saved.write_text(damage(gzip.decompress(saved.read_bytes()).decode()))
    monkeypatch.setattr(formats, "MAX_UNCHECKED_BYTES", 1000)
    monkeypatch.setattr(skimming, "_PIECE", 7)
    if cause is None:
        assert read_record(saved) == whole
    else:
        monkeypatch.delattr(formats, "parsed")
        with pytest.raises(RecordError, match=cause):
            read_record(saved)


def test_no_one_value_of_a_large_save_is_held_past_its_limit(saved, monkeypatch):
    monkeypatch.setattr(formats, "MAX_UNCHECKED_BYTES", 1000)
    monkeypatch.setattr(skimming, "_PIECE", 100)
    monkeypatch.setattr(skimming, "LONGEST_VALUE", 5000)
    with pytest.raises(RecordError, match=r"the value at character \d+ is larger than the limit"):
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
