"""`asharena simulate --campaign`."""

import json

import pytest

from asharena.lab.studies.campaign_job import MOST_TRIES, CampaignJob
from asharena.warband import Warband
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.stat_changes import soldier_stats
from tests.cli.helpers import asharena
from tests.lab.helpers import rows_of
from tests.warband.saga import SAGA, content, won


def simulate(*arguments):
    return asharena("simulate", "--campaign", "Saga", "--content", SAGA, "--workers", 1, *arguments)


def test_the_json_the_csv_and_the_page_report_each_mission(tmp_path):
    result = simulate("--battles", 6, "--json", "--csv", tmp_path / "plays.csv", "--report", tmp_path / "page.html")
    found, rows = json.loads(result.out), rows_of(tmp_path / "plays.csv")
    assert [(each["id"], each["battles"]) for each in found["missions"]] == [
        ("start", 6),
        ("high", 3),
        ("low", 3),
        ("end", 6),
    ]
    for mission in found["missions"]:
        wins = [(row["won"], row["tries"]) for row in rows if row["mission"] == mission["id"]].count(("1", "1"))
        assert mission["wins"] == wins and mission["win_rate"] == pytest.approx(wins / mission["battles"], abs=1e-6)
    assert found["missions"][0]["ranks"] == {"S": 6} and found["missions"][-1]["level"] > 1
    assert "A Short Saga" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_an_untrained_warband_spends_nothing_and_a_mission_never_won_is_passed():
    unbeatable = ("--set", "classes.saga_troll.health=100000", "--set", "scenarios.saga_brawl.phase_limit=1")
    found = json.loads(simulate("--battles", 1, "--seed", 1, "--json", "--untrained", *unbeatable).out)
    played = [(each["win_rate"], each["tries"], each["level"]) for each in found["missions"] if each["battles"]]
    assert played == [(0, MOST_TRIES, 1)] * 3 and found["finished"] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--campaign", "warbnad"), "did you mean 'warband'?"),
        (("ford", "--campaign", "warband"), "takes no SCENARIO"),
        (("--campaign", "warband", "--ai", "blue=recruit"), "expected warband or enemy"),
        (("--untrained",), "with --campaign ID"),
    ],
)
def test_bad_options_are_refused(arguments, words):
    result = asharena("simulate", *arguments)
    assert result.status == 2 and words in result.err


def test_the_steward_makes_everyone_in_its_squad_stronger():
    warband = Warband.found(content(), "warband", 0)
    for _ in range(4):
        warband = won(warband, met=frozenset(content().classes))
    idle, trained = prepare_for_mission(warband, trains=False), prepare_for_mission(warband)
    assert idle.progress.but(squad=()) == warband.progress.but(squad=())
    for name in trained.squad:
        before, after = (soldier_stats(each, each.members[name]) for each in (idle, trained))
        assert after["Health"].merit > before["Health"].merit
        assert any(after[label].merit > before[label].merit for label in before if label.endswith("damage"))


def test_the_built_in_campaign_plays_from_end_to_end():
    row = CampaignJob(content(), "warband", opponent="recruit")(0)
    assert len(row) == 8 and row[0]["won"] and row[-1]["mission"] == "arena"
