"""`compare`, `sweep` and `tune`, on a fair battle in which blue's charms can be made to add damage."""

import json

import numpy as np
import pytest

from asharena import load_content
from asharena.lab.stats.estimates import wilson
from asharena.lab.stats.measures import wins
from asharena.lab.studies.preset import preset
from asharena.lab.studies.recipe import Recipe
from asharena.lab.studies.search import Search, Target
from asharena.lab.studies.varied_keys import Range, read_values
from tests.lab.helpers import YARD, in_yard, json_of, rows_of

BONUS = "items.yard_charm.modifiers.damage"
FAIR = ("--swap", "opening")
RECIPE = Recipe("yard", (YARD,))


def test_a_preset_does_not_differ_from_itself():
    result = in_yard("compare", "standard", "standard", "--battles", 20)
    assert result.out.startswith("No real difference between standard and standard again.")
    found = json_of("compare", "--ruleset", "standard", "--ruleset", "standard", "--battles", 20)
    assert not found["different"]
    assert {(each["change"]["value"], each["p"]) for each in found["differences"]} == {(0, 1)}


def test_a_planted_bonus_is_found(tmp_path):
    found = json_of("compare", f"{BONUS}=1.6", "--battles", 120, *FAIR, "--report", tmp_path / "page.html")
    rate = found["differences"][0]
    assert (rate["measure"], rate["real"], rate["change"]["low"] > 0) == ("wins.blue", True, True)
    assert found["finding"].startswith("The difference is real")


def test_tune_undoes_a_planted_bonus(tmp_path):
    (planted := tmp_path / "planted.yaml").write_text("items: {yard_charm: {modifiers: {damage: 1.3}}}")
    search = ("--vary", f"{BONUS}=0.5..1.6", "--trials", 10, "--battles", 24, "--confirm", 80)
    file, page = tmp_path / "fair.yaml", tmp_path / "page.html"
    found = json_of("tune", "--content", planted, *search, *FAIR, "--write", file, "--report", page)
    assert 0.8 < found["values"][BONUS] < 1.2
    confirmation = found["confirmation"]
    assert confirmation["seed"] >= 10 * 24
    assert confirmation["measures"]["wins.blue"]["low"] < 0.5 < confirmation["measures"]["wins.blue"]["high"]
    packs = ("--content", planted, "--content", file)
    again = json_of("simulate", *packs, *FAIR, "--seed", confirmation["seed"], "--battles", 80)
    assert again["signature"] == confirmation["signature"]


def test_a_target_out_of_reach_fails_and_says_so(tmp_path):
    search = ("--vary", "weapons.yard_bow.damage=30..60", "--trials", 4, "--battles", 4, "--confirm", 6)
    result = in_yard("tune", *search, "--target", "phases=25", "--write", tmp_path / "long.yaml")
    assert result.status == 1
    assert result.out.startswith("The target was missed")
    assert "Try a wider one" in result.out


def searched(truth, ranges, seed):
    luck = np.random.default_rng(seed)

    def evaluate(rows, battles):
        return [[wilson(luck.binomial(battles, truth(*row)), battles)] for row in rows]

    search = Search(ranges, [Target(wins("blue"), 0.5, 0.5)], evaluate)
    search.run(18, 40, 400)
    return search.best.values


@pytest.mark.parametrize(
    "truth",
    [lambda x: 1 / (1 + np.exp((31 - x) / 12)), lambda x: 0.9 - ((x - 55) / 62) ** 2, lambda x: 0.3 + x / 250],
    ids=["steep", "arched", "gentle"],
)
def test_the_search_finds_an_even_rate_through_the_noise(truth):
    misses = [abs(truth(*searched(truth, [Range("x", 0, 100, 1, False, 40)], seed)) - 0.5) for seed in range(12)]
    assert np.median(misses) < 0.025
    assert max(misses) < 0.08


def test_the_search_leaves_a_key_that_does_nothing_near_its_value():
    ranges = [Range("x", 0, 100, 1, False, 80), Range("idle", 0, 100, 1, False, 30)]
    idle = [searched(lambda x, _: 0.1 + x / 125, ranges, seed)[1] for seed in range(8)]
    assert abs(np.median(idle) - 30) < 15


def test_a_preset_gives_the_content_that_its_settings_gave(tmp_path):
    (heir := tmp_path / "heir.yaml").write_text("weapons: {'007': {extends: yard_bow}}")
    settings = ("weapons.yard_bow.damage=33", "reaction.shooters=2", "scenarios.yard.sides.red.units.zak.facing=west")
    recipe = Recipe("yard", (YARD, heir), settings, "valkyria")
    text, ruleset = preset(recipe, "standard", ["two\nlines"])
    (file := tmp_path / "tuned.yaml").write_text(text, encoding="utf-8")
    wanted, written = recipe.content(), load_content([YARD, heir, file], scenario="yard")
    assert (written.weapons, written.scenarios["yard"].sides) == (wanted.weapons, wanted.scenarios["yard"].sides)
    assert written.scenarios["yard"].ruleset == ruleset == "standard_tuned"
    assert written.rulesets[ruleset] == wanted.rulesets["valkyria"].model_copy(update={"name": ruleset})
    assert written.rulesets["valkyria"].reaction.shooters == 1


def test_a_sweep_of_two_keys_has_the_battles_that_simulate_has(tmp_path):
    keys = ("--vary", f"{BONUS}=20%,400%", "--vary", "sight.trigger=loiter,pin")
    found = json_of("sweep", *keys, "--battles", 12, "--csv", tmp_path / "grid.csv", "--report", tmp_path / "page.html")
    assert "really changes" in found["finding"]
    last = json_of("simulate", "--set", f"{BONUS}=4", "--set", "sight.trigger=pin", "--battles", 12)
    assert found["points"][-1]["signature"] == last["signature"]
    rows = [(row[BONUS], row["sight.trigger"]) for row in rows_of(tmp_path / "grid.csv")]
    assert rows == [("0.2", "loiter"), ("0.2", "pin"), ("4", "loiter"), ("4", "pin")]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("weapons.yard_bow.damage=10..13", [10, 11, 12, 13]),
        ("weapons.yard_bow.damage=10..45:10", [10, 20, 30, 40]),
        ("weapons.yard_bow.accuracy=50%..90%", [0.5, 0.6, 0.7, 0.8, 0.9]),
        ("weapons.yard_bow.reload=1..2", [1, 1.25, 1.5, 1.75, 2]),
        ("reaction.shooters=1, trigger_time", ["1", "trigger_time"]),
        ("turn.repeat_shares=[1, 50%],[1]", ["[1, 50%]", "[1]"]),
    ],
)
def test_the_values_of_a_key(text, values):
    assert read_values(text, RECIPE, 5)[1] == values


def test_variants_may_be_packs_settings_and_rulesets_together(pack):
    file = pack("weapons: {yard_bow: {damage: 40}}")
    found = json_of("compare", "standard", file, f"{file.parent} + valkyria + {BONUS}=2", "--battles", 2)
    settings = ("--set", "weapons.yard_bow.damage=40", "--battles", 2)
    alone = [json_of("simulate", *settings, *more) for more in ((), ("--ruleset", "valkyria", "--set", f"{BONUS}=2"))]
    assert [each["signature"] for each in found["variants"][1:]] == [each["signature"] for each in alone]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare"], "Say what to compare"),
        (["compare", "valkyrie"], "did you mean 'valkyria'?"),
        (["compare", "missing.yaml"], "no such file"),
        (["compare", "valkyria", "--measure", "wins.bleu"], "did you mean 'wins.blue'?"),
        (["compare", "valkyria + realistic"], "one ruleset"),
        (["tune", "--vary", "weapons.musket.damage=10..40"], "change nothing"),
        (["sweep", "--vary", "skills.whirl.share=0.1,0.2"], "change nothing"),
        (["sweep"], "Give --vary"),
        (["sweep", "--vary", "reaction.shoters=1,2"], "did you mean 'shooters'?"),
        (["sweep", "--vary", "reaction.shooters"], "expected KEY=VALUES"),
        (["sweep", "--vary", "reaction.shooters=1,,2"], "commas between"),
        (["sweep", "--vary", "reaction.shooters=3..1"], "lower number first"),
        (["sweep", "--vary", "reaction.shooters=1..3:0"], "step"),
        (["sweep", "--vary", "scenarios.ford.phase_limit=3,4"], "change nothing"),
        (["sweep", "--vary", "reaction.shooters=1,2", "--vary", "reaction.shooters=3,4"], "same key twice"),
        (["tune", "--vary", "reaction.shooters=1,2"], "expected a range"),
        (["tune", "--vary", "weapons.yard_bow.accuracy=0..2"], "expected a share"),
        (["tune", "--vary", "reaction.shooters=1..3", "--target", "wins.blue=50"], "did you mean 50%?"),
        (["tune", "--vary", "reaction.shooters=1..3", "--target", "draws"], "expected MEASURE=VALUE"),
        (["tune", "--vary", "reaction.shooters=1..3", "--write", YARD], "this file exists"),
    ],
)
def test_bad_input_is_refused_before_any_battle(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = in_yard(*arguments)
    assert (result.status, result.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.err


def test_the_json_of_a_single_battle_has_no_infinity():
    found = json.loads(in_yard("compare", "valkyria", "--battles", 1, "--json").out)
    assert found["variants"][0]["measures"]["phases"]["high"] is None


def test_a_key_counts_if_a_guest_or_a_skill_brings_it_into_the_battle():
    guest = Recipe("yard", (YARD,), guest="sharpshooter")
    assert read_values("weapons.musket.damage=1,2", guest, 5)[1] == [1, 2]
    skilled = Recipe("yard", (YARD,), ("classes.yard_archer.skills=[pinning_arrow]",))
    assert read_values("statuses.hobbled.phases=1,2", skilled, 5)[1] == [1, 2]
