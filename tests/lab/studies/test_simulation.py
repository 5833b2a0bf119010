import json

import pytest
from scipy import stats

import asharena as package
from asharena.records import read_record
from sim.ai.blitz.veteran import Veteran
from sim.battle import Battle
from tests.cli.helpers import asharena
from tests.lab.helpers import YARD, in_yard, json_of, rows_of, yard


def test_the_json_the_csv_and_the_python_function_agree(tmp_path):
    found = json_of("simulate", "--battles", 12, "--seed", 5, "--csv", tmp_path / "battles.csv")
    rows = rows_of(tmp_path / "battles.csv")
    assert [int(row["seed"]) for row in rows] == list(range(5, 17))
    assert found["wins"] == {side: [row["winner"] for row in rows].count(side) for side in ("blue", "red")}
    assert found["battles"] == sum(found["wins"].values()) + found["draws"] == 12
    interval = stats.binomtest(found["wins"]["red"], 12).proportion_ci(method="wilson")
    assert [found["measures"]["wins.red"][end] for end in ("low", "high")] == pytest.approx(interval, abs=1e-6)
    simulation = package.simulate(yard(), "yard", 12, 5, workers=1)
    assert simulation.to_plain().items() <= found.items()
    assert simulation.measure("Phases").value == pytest.approx(sum(int(row["phases"]) for row in rows) / 12)


def test_a_battle_is_found_again_by_its_seed(tmp_path):
    swapped = ("--swap", "opening", "--swap", "players", "--ai", "red=recruit")
    in_yard("simulate", "--battles", 4, "--csv", tmp_path / "swapped.csv", *swapped)
    for row in rows_of(tmp_path / "swapped.csv"):
        in_yard("simulate", "--watch", row["seed"], "--record", tmp_path / "one", *swapped)
        assert read_record(tmp_path / "one").events[-1]["state_hash"] in row["state_hash"]
        assert asharena("replay", tmp_path / "one", "--verify").status == 0
    in_yard("simulate", "--battles", 1, "--seed", 9, "--csv", tmp_path / "plain.csv")
    summary = asharena("run", "yard", "--content", YARD, "--seed", 9).out
    assert summary.split()[-1] in rows_of(tmp_path / "plain.csv")[0]["state_hash"]


def test_watch_hands_the_battle_to_the_viewer(monkeypatch):
    from asharena.game import launch
    from asharena.game.battle.review.viewer import check_viewable

    shown = []
    monkeypatch.setattr(launch, "watch", shown.append)
    assert in_yard("simulate", "--watch", 3, "--swap", "opening").status == 0
    check_viewable(shown[0])
    assert (shown[0].seed, shown[0].summary.seats[0].side, shown[0].summary.over) == (3, "red", True)


def test_swapped_players_are_scored_by_level():
    result = in_yard("simulate", "--battles", 12, "--ai", "blue=random", "--swap", "players")
    assert result.out.startswith("Veteran has a real edge")


@pytest.mark.parametrize(("owner", "method"), [(Veteran, "decide"), (Battle, "apply")])
def test_a_battle_that_raises_is_reported_with_its_seed_and_recording(monkeypatch, tmp_path, owner, method):
    real = getattr(owner, method)

    def faulty(self, argument, *side):
        view = argument if owner is Veteran else self.view("red")
        if self.seed == 2 and view.phase == 2:
            raise RuntimeError("a planted fault")
        return real(self, argument, *side)

    monkeypatch.setattr(owner, method, faulty)
    files = ("--out", tmp_path, "--report", tmp_path / "page.html", "--csv", tmp_path / "battles.csv")
    result = in_yard("simulate", "--battles", 4, "--json", *files)
    found = json.loads(result.out)
    (failure,) = found["failures"]
    assert (result.status, failure["seed"], found["draws"], sum(found["wins"].values())) == (70, 2, 0, 3)
    assert "Seed 2 failed: RuntimeError: a planted fault" in result.err
    assert "Traceback" not in result.err
    assert "Seed 2: RuntimeError" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert rows_of(tmp_path / "battles.csv")[2]["ending"].startswith("failed")
    assert "exactly as recorded" in asharena("replay", failure["recording"], "--verify").out
    assert package.Recording.load(failure["recording"]).battle.view("red").phase == 2


def test_a_batch_of_nothing_but_failures_or_draws_still_reports(monkeypatch, tmp_path):
    page = ("--report", tmp_path / "page.html")
    result = in_yard("simulate", "--battles", 1, "--set", "scenarios.yard.phase_limit=1", *page)
    assert (result.status, result.out.splitlines()[0]) == (0, "Every battle is drawn.")
    monkeypatch.setattr(Veteran, "decide", lambda *_: 1 / 0)
    assert in_yard("simulate", "--battles", 2, *page).out.startswith("No battle finished.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--battles", 0], "--battles"),
        (["--swap", "openin"], "did you mean 'opening'?"),
        (["--guest", "knigt"], "did you mean 'knight'?"),
        (["--report", "page.yaml"], "ends in .html"),
        (["--csv", YARD], "is a file, not a folder"),
        (["--out", YARD], "is a file, not a folder"),
        (["--seed", 2**63 - 1], "do not fit"),
        (["--record", "one"], "--watch SEED"),
        (["--guest", "yard_giant", "--set", "scenarios.yard.sides.blue.units.0.at=[18, 99]"], "stand off the map"),
    ],
)
def test_bad_input_is_refused_before_any_battle(arguments, message):
    result = in_yard("simulate", *arguments)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_the_python_function_names_what_it_cannot_find():
    with pytest.raises(package.LabError, match="did you mean 'yard'"):
        package.simulate(yard(), "yrad")


def test_swapping_players_that_are_the_same_says_so():
    result = in_yard("simulate", "--swap", "players", "--battles", 2)
    assert result.status == 0 and "Both sides have the same player" in result.out


@pytest.mark.parametrize("ruleset", ["standard", "steel"])
def test_run_counts_the_damage_that_the_lab_does(ruleset, tmp_path):
    in_yard("simulate", "--ruleset", ruleset, "--battles", 1, "--csv", tmp_path / "one.csv")
    lines = asharena("run", "yard", "--content", YARD, "--ruleset", ruleset).out.splitlines()
    dealt = sum(int(line.split()[-2]) for line in lines if line.startswith(("blue ", "red ")) and "yard_" in line)
    assert dealt == float(rows_of(tmp_path / "one.csv")[0]["damage"]) > 0
