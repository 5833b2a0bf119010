"""Three sides, and two teams of two. A side that need only survive a phase makes the right answer known."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from asharena import load_content, simulate
from asharena.atlas.analysis import analyse
from asharena.lab.report import standings
from asharena.lab.run.runner import Batch
from asharena.lab.studies.matchup import Matchup
from asharena.lab.studies.simulation import Simulation
from tests.cli.helpers import asharena
from tests.lab.helpers import rows_of

PACK = Path(__file__).with_name("crossroads.yaml")
GIANT = "scenarios.three.sides.green.units.0.class=cross_giant"


def sure_win(scenario, side="green"):
    return f"scenarios.{scenario}.sides.{side}.objectives=[survive]"


def lab(*arguments):
    result = asharena(*arguments, "--content", PACK, "--workers", 1, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)


def test_every_side_gets_each_swapped_thing_and_the_guest_equally_often():
    swaps = ("opening", "players", "squads")
    matchup = Matchup(load_content(PACK, GIANT), "three", {"red": "recruit"}, swaps, "knight").checked()
    seen = set()
    for seating in map(matchup.seating, range(3**4)):
        sides = seating.content.scenarios["three"].sides
        for name, side in sides.items():
            own = "cross_giant" if seating.squads[name] == "green" else "cross_archer"
            assert side.units[0].class_id == ("knight" if name == seating.host else own)
        (recruit,) = (side for side, level in seating.players.items() if level == "recruit")
        seen.add((tuple(sides), recruit, seating.squads["blue"], seating.host))
    assert len(seen) == 3**4
    assert {order[0] for order, *_ in seen} == {"blue", "red", "green"}


def test_a_team_wins_together_whoever_opens(tmp_path):
    csv, page = tmp_path / "battles.csv", tmp_path / "page.html"
    options = "--battles", 8, "--swap", "opening", "--csv", csv, "--report", page
    found = lab("simulate", "four", "--set", sure_win("four"), *options)
    assert found["wins"] == {"blue": 8, "red": 0, "green": 8, "yellow": 0}
    assert found["teams"] == [["blue", "green"], ["red", "yellow"]]
    assert found["measures"]["opener_wins"]["value"] == 0.5
    assert found["finding"].startswith("Blue and green have a real edge: they win 100%")
    assert found["finding"].endswith("against 0% for red and yellow.")
    assert Counter(row["winner"] for row in rows_of(csv)) == {"blue and green": 8}
    assert "blue (veteran) and green (veteran) against red (veteran) and" in page.read_text(encoding="utf-8")


def test_harm_to_an_ally_is_no_damage_dealt():
    """One bomb hurts everyone."""
    result = asharena("run", "bombing", "--content", PACK)
    rows = {line.split()[1]: line.split() for line in result.out.splitlines() if " cross_" in line}
    lost = {unit: 60 - int(row[3].split("/")[0]) for unit, row in rows.items()}
    assert lost["cy"] > 0
    assert int(rows["ann"][-2]) == lost["bob"] + lost["di"] > 0


def with_winners(matchup, winners):
    """A simulation whose battles these sides are said to have won."""
    rows = {}
    for seed, winner in enumerate(winners):
        levels = {level: Counter() for level in matchup.levels.values()}
        for side, level in matchup.seating(seed).players.items():
            levels[level].update(battles=1, wins=side == winner)
        sides = {side: {"battles": 1, "wins": side == winner} for side in matchup.levels}
        ground = {"routes": {}, "deaths": [], "fire": []}
        row = {"winner": winner, "ending": "rout", "opener": "blue", "state_hash": "", "ground": ground}
        rows[seed] = json.dumps(row | {"counts": {"sides": sides, "levels": levels}})
    return Simulation(matchup, range(len(rows)), Batch(rows, []))


def test_a_level_has_no_edge_for_playing_more_of_the_sides():
    matchup = Matchup(load_content(PACK), "three", {"red": "recruit"}, ("players",)).checked()
    found = with_winners(matchup, np.repeat(["blue", "red", "green"], 90).tolist())
    assert [found.measure(f"levels.{level}.wins").value for level in ("veteran", "recruit")] == [1 / 3, 1 / 3]
    assert standings.finding(found).startswith("No side is clearly ahead")


def test_a_side_that_is_far_behind_two_equals_is_named():
    found = with_winners(Matchup(load_content(PACK), "three").checked(), ["blue", "red"] * 45 + ["green"] * 10)
    assert standings.finding(found).endswith("against 45% for red and 10% for green.")
    assert "Green is really behind the others." in standings.remarks(found)


def test_levels_count_each_side_that_they_play():
    found = simulate(load_content(PACK, sure_win("three")), "three", 3, players={"red": "recruit"}, workers=1)
    assert found.wins == {"blue": 0, "red": 0, "green": 3}
    assert [found.measure(f"levels.{level}.wins").value for level in ("veteran", "recruit")] == [0.5, 0]


def test_run_names_the_teams_and_the_winners():
    out = asharena("run", "four", "--content", PACK, "--set", sure_win("four", "yellow"), "--ai", "green=recruit").out
    assert "blue (veteran) and green (recruit) against red (veteran) and yellow (veteran)" in out
    assert "red and yellow win (survive)" in out


def test_compare_and_sweep_see_a_third_side_take_over():
    compared = lab("compare", "three", sure_win("three", "red"), "--battles", 12, "--measure", "wins.red")
    assert (compared["different"], compared["variants"][1]["wins"]["red"]) == (True, 12)
    vary = "scenarios.three.sides.red.objectives=[rout],[survive]"
    assert lab("sweep", "three", "--vary", vary, "--battles", 4)["points"][1]["wins"]["red"] == 4


def test_tune_aims_at_a_third_for_each_of_three(tmp_path):
    options = "--trials", 2, "--battles", 4, "--confirm", 4, "--write", tmp_path / "tuned.yaml", "--workers", 1
    result = asharena("tune", "three", "--content", PACK, "--vary", "weapons.cross_bow.damage=20..30", *options)
    assert "aiming at wins.blue=33.3" in " ".join(result.out.split())


@pytest.mark.parametrize(("side", "status"), [("blue", 0), ("red", 1)])
def test_an_expectation_counts_an_ally_s_win(side, status):
    assert asharena("check", PACK, "--set", sure_win("four", side), "--balance", "--workers", 1).status == status


def test_the_atlas_draws_no_line_of_sight_between_allies(tmp_path):
    lines = analyse(load_content(PACK), "crossroads", "four", None).sight_lines()
    assert {other.name for post, other in lines if post.name == "ann"} == {"bob", "di"}
    assert asharena("show", "scenario", "four", "--content", PACK, "--image", tmp_path / "four.png").status == 0
