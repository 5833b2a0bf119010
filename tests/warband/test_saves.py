"""A warband on disk."""

import json
import os
import subprocess
import sys

import pytest

from asharena.packs import load_content
from asharena.records import RecordError, Recording, save_path
from asharena.warband import camp, saves
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.mission_content import mission_content
from asharena.warband.saves import camp_path, from_plain, list_camps, read_camp, to_plain, write_camp
from tests.cli.helpers import ROOT
from tests.warband.saga import content, saga, trained, won


def test_a_camp_comes_back_whole_under_any_name():
    warband = camp.equip(won(trained(saga(), "archery"), lost=("bo",)), "ann", "saga_coat").take()
    write_camp(warband, camp_path("Zoë 戦 v1.2"))
    ((name, loaded),) = [(entry.name, entry.warband) for entry in list_camps(content())]
    assert (name, loaded) == ("Zoë 戦 v1.2", warband)


def test_a_battle_carries_its_warband_and_needs_no_pack():
    warband = trained(saga(), "archery")
    recording = Recording.start(mission_content(warband), "saga_brawl")
    recording.warband = to_plain(warband)
    recording.save(save_path("mission"))
    loaded = Recording.load(save_path("mission"))
    assert from_plain(content(), loaded.warband) == warband and loaded.to_record().summary.mission
    assert loaded.battle.view("blue").units == recording.battle.view("blue").units


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("}", "", "is not valid JSON"),
        ('"credits": 0', '"credits": 0,', "a stray comma before line"),
        ('"credits"', '"credit"', "progress.credit: there is no such key"),
        ('"id": "bo"', '"id": "recruit #1"', "progress.hired: it is 0, but there is a `recruit #1`"),
        ('"version": 1', '"version": 2', "newer Asharena"),
        ('"credits": 0', '"credits": -1', "progress.credits: expected at least 0, found -1"),
        ('"progress"', '"other"', "progress: expected an object"),
        ('"id": "bo"', '"id": "ann"', "progress.members[1].id: two members share the id `ann`"),
        ('"saga"', '"epic"', "needs the campaign `epic`; start the game with the --content"),
        ("saga_ring", "lost_ring", "needs the item `lost_ring`"),
        ("saga_ranger", "wizard", "needs the class `wizard`"),
    ],
)
def test_a_bad_camp_is_named_and_the_others_load(old, new, cause):
    write_camp(saga(), camp_path("good"))
    camp_path("bad").write_text(camp_path("good").read_text(encoding="utf-8").replace(old, new), encoding="utf-8-sig")
    listed = {entry.name: entry for entry in list_camps(content())}
    assert (
        listed["good"].warband == saga() and cause in listed["bad"].problem and "bad.ashcamp" in listed["bad"].problem
    )


@pytest.mark.parametrize("foreign", ["Dear diary", '{"format": "asharena warband", "version": 2}'])
def test_a_camp_replaces_neither_a_text_nor_a_newer_camp(tmp_path, foreign):
    (file := tmp_path / "a.ashcamp").write_text(foreign)
    with pytest.raises(RecordError, match="it would replace"):
        write_camp(saga(), file)
    assert file.read_text() == foreign


def test_a_camp_that_would_not_open_is_not_written():
    write_camp(saga(), camp_path("good"))
    with pytest.raises(RecordError, match=r"Cannot save .*progress\.credits"):
        write_camp(saga(credits=-1), camp_path("good"))
    assert read_camp(content(), camp_path("good")) == saga()


def test_an_autosave_is_replaced_only_by_the_warband_that_it_holds():
    first, second = saga(1), saga(2)
    for warband, before in (first, first), (second, second), (won(first), first), (first.but(credits=9), first):
        saves.autosave_camp(warband, before)
    assert {entry.name: entry.warband for entry in list_camps(content())} == {
        "Autosave (saga)": won(first),
        "Autosave (saga) 2": second,
        "Autosave (saga) 3": first.but(credits=9),
    }


def test_a_camp_that_cannot_be_written_says_so():
    camp_path("folder").mkdir(parents=True)
    with pytest.raises(RecordError, match="Cannot save"):
        write_camp(saga(), camp_path("folder"))


@pytest.mark.parametrize("version", range(1, saves.VERSION + 1))
def test_a_camp_of_every_version_opens_and_marches_on(version):
    file = ROOT / "tests" / "data" / f"version-{version}.ashcamp"
    warband = read_camp(load_content(), file)
    assert warband.progress.credits == json.loads(file.read_bytes())["progress"]["credits"]
    assert warband.open_missions == ("wood", "harbour") and warband.progress.lost[0].name == "Maud"
    assert not Recording.start(
        mission_content(ready := prepare_for_mission(warband)), ready.mission.scenario
    ).battle.over


def saves_lost(path, *arguments):
    command = [sys.executable, "-m", "tests.warband.killing", path, *arguments]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    return int(subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True).stdout)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="starting 200 processes without fork takes minutes")
@pytest.mark.parametrize("name", ["camp.ashcamp", "battle.ashsave"])
def test_200_kills_during_saving_never_lose_the_last_good_save(tmp_path, name):
    assert saves_lost(tmp_path / name, "200") == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="as above")
def test_the_same_kills_do_ruin_a_file_that_is_written_in_place(tmp_path):
    assert saves_lost(tmp_path / "camp.ashcamp", "60", "careless") > 0
