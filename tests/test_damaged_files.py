"""A damaged file either works or is refused with its cause. ASHARENA_FUZZ=20 tries twenty times as many; -s counts."""

import gzip
import os
import random
import re
import traceback
from collections import Counter
from functools import cache

import pytest

from asharena.explain import transcript
from asharena.game.ui.settings import Settings
from asharena.lab.errors import LabError
from asharena.lab.run.row_store import RowStore
from asharena.packs import load_content
from asharena.records import RecordError, Recording, first_difference, read_record
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.debriefing import Debriefing, MissionOutcome
from asharena.warband.mission_content import mission_content
from asharena.warband.saves import read_camp, write_camp
from asharena.warband.stat_changes import changes
from sim.ai.self_play import decisions
from tests.cli.helpers import ROOT
from tests.records.mangling import mangled

DATA = ROOT / "tests" / "data"
SCALE = int(os.environ.get("ASHARENA_FUZZ", "1"))
# Such words would mean that a programmer's error has been passed on as the cause.
RAW = re.compile(r"\w+Error|NoneType|object has no|not subscriptable|unhashable")


def fuzz(seeds, damage, use, refusal):
    """`use` may raise `refusal`, or return the word for how it went."""
    counts, faults = Counter(), []
    for seed in range(seeds * SCALE):
        data, what = damage(random.Random(seed))
        try:
            counts[use(data) or "works"] += 1
        except refusal as error:
            counts["refused"] += 1
            faults += [f"{seed}, {what}: {error}"] if RAW.search(str(error)) else []
        except Exception:
            faults.append(f"{seed}, {what}: {traceback.format_exc(limit=-2)}")
    print(dict(counts), f"and {len(faults)} faults")
    assert not faults, "\n".join(faults)
    assert len(counts) > 1


def play_out(recording):
    for command in decisions(recording.battle, dict.fromkeys(recording.battle.sides, "recruit")):
        recording.apply(command)


@cache
def blitz_save(folder):
    """A skirmish, stopped in the middle of an activation of its fourth phase."""
    content = load_content(settings=["scenarios.skirmish.phase_limit=5"], scenario="skirmish")
    recording = Recording.start(content, "skirmish", 2, {"blue": "recruit", "red": "recruit"})
    for command in decisions(recording.battle, recording.players):
        recording.apply(command)
        if command.word == "move" and recording.battle.view("blue").phase == 4:
            break
    recording.save(folder / "blitz.ashsave")
    return folder / "blitz.ashsave"


@pytest.mark.parametrize("rules", ["blitz", "steel"])
def test_a_damaged_battle_plays_to_its_end_or_is_refused(tmp_path, rules):
    original = blitz_save(tmp_path) if rules == "blitz" else DATA / "mid-exchange-1.ashsave"
    text, file = gzip.decompress(original.read_bytes()).decode(), tmp_path / "damaged.ashsave"
    parts = [(), (), ("state",), ("snapshots",), ("events",), ("content",), ("content", "scenarios")]

    def use(data):
        file.write_bytes(data)
        record, recording = read_record(file), Recording.load(file)
        try:
            transcript.explain(record, None)
            first_difference(record)
            earlier = [recording.branch(snapshot.commands) for snapshot in record.snapshots]
        except RecordError as error:
            raise AssertionError("it opened, and was refused only later") from error
        changed = [each for each, now, was in zip(earlier, record.snapshots, sound, strict=False) if now != was]
        for each in (recording, *changed[:1]):
            play_out(each)
            each.save(tmp_path / "end.ashsave")

    sound = read_record(original).snapshots
    fuzz(25, lambda luck: mangled(text, luck, luck.choice(parts)), use, RecordError)


def test_a_damaged_campaign_goes_on_to_its_end_or_is_refused(tmp_path):
    content, text, file = load_content(), (DATA / "version-1.ashcamp").read_text("utf-8"), tmp_path / "a.ashcamp"

    def use(data):
        file.write_bytes(data)
        warband = read_camp(content, file)
        try:
            if warband.open_missions:
                list(changes(warband, ready := prepare_for_mission(warband)))
                Recording.start(mission_content(ready), ready.mission.scenario)
            while warband.open_missions:
                warband = Debriefing(prepare_for_mission(warband, trains=False), MissionOutcome(5)).after()
            write_camp(warband, tmp_path / "end.ashcamp")
        except RecordError as error:
            raise AssertionError("it opened, and was refused only later") from error

    fuzz(40, lambda luck: mangled(text, luck, luck.choice([(), *[("progress",)] * 4])), use, RecordError)


def test_damaged_settings_apply_or_are_named():
    text = (DATA / "settings-1.json").read_text("utf-8")
    Settings().save()

    def use(data):
        Settings.path().write_bytes(data)
        settings, problem = Settings.load()
        assert not RAW.search(problem or "") and Settings.model_validate(settings.model_dump()) == settings
        if "newer" in (problem or ""):
            return "refused"
        settings.save()
        assert Settings.load() == (settings, None)
        return problem and "named"

    fuzz(100, lambda luck: mangled(text, luck), use, ())


def test_a_damaged_batch_gives_only_true_rows_or_is_refused(tmp_path):
    ledger = RowStore(tmp_path, "sample")
    ledger.file.write_bytes((DATA / "batch-version-1.jsonl").read_bytes())
    rows = ledger.open()
    ledger.file.unlink()
    ledger.open()
    ledger.add(rows)
    lines = ledger.file.read_text("utf-8").splitlines()

    def damage(luck):
        line, what = mangled(lines[at := luck.randrange(len(lines))], luck)
        return b"\n".join([*map(str.encode, lines[:at]), line, *map(str.encode, lines[at + 1 :])]), what

    def use(data):
        ledger.file.write_bytes(data)
        kept = ledger.open()
        assert kept.items() <= rows.items()
        ledger.add({seed: row for seed, row in rows.items() if seed not in kept})
        assert ledger.open() == rows
        return "works" if kept == rows else "fought again"

    fuzz(100, damage, use, LabError)
