"""Every kind of expectation can hold, and can break."""

import json

import pytest

from tests.cli.helpers import asharena
from tests.lab.helpers import YARD

DRILLS = ("cover_pays", "a_shield_pays", "sprinting_pays", "a_flank_pays", "bait_pays")
GIANT = "scenario: yard, guests: [yard_giant], battles: 12"
SPRINT = "drill: at_a_sprint, against: in_the_open, battles: 40, measure: tests"


def check(file, *arguments):
    return asharena("check", YARD, file, "--balance", "--workers", 1, *arguments)


@pytest.mark.parametrize(
    ("holds", "breaks"),
    [
        (f"{GIANT}, measure: guest_wins, at_least: 70%", f"{GIANT}, measure: guest_wins, at_most: 60%"),
        (f"{GIANT}, leads: {{yard_giant: taken}}", f"{GIANT}, leads: {{yard_archer: survival}}"),
        (f"{GIANT}, leads: {{yard_giant: survival}}", f"{GIANT}, leads: {{knight: survival}}"),
        (f"{SPRINT}, at_most: 70%", f"{SPRINT}, at_least: 70%"),
        (
            "scenario: yard, battles: 12, rulesets: [standard, deaf], differ_in: [draws, reaction_share]",
            "scenario: yard, battles: 12, rulesets: [standard, twin], differ_in: [draws, reaction_share]",
        ),
        (
            "scenario: yard, battles: 6, players: {RED: random}, measure: wins.blue, at_least: 80%",
            "scenario: yard, battles: 2, measure: classes.knight.damage, at_least: 0",
        ),
    ],
)
def test_an_expectation_holds_or_breaks(pack, holds, breaks, tmp_path):
    rulesets = "rulesets: {twin: {extends: standard}, deaf: {reaction: {automatic: false, covering_fire: false}}}"
    file = pack(f"{rulesets}\nexpectations:\n  good: {{{holds}}}\n  bad: {{{breaks}}}")
    result = check(file, "--json", "--report", tmp_path / "page.html")
    verdicts = {each["expectation"]: each["holds"] for each in json.loads(result.out)["verdicts"]}
    assert (result.status, verdicts) == (1, {"good": True, "bad": False})
    assert f"{file}:4:3: expectations.bad: broken" in result.err
    result = check(file, "--only", "good")
    assert (result.status, result.out.splitlines()[0]) == (0, "The expectation holds.")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("scenario: yard, measure: wins.bleu, at_least: 0", "1:45: expectations.e.measure: there is no measure"),
        ("scenario: yard, leads: {knight: damge}", "did you mean 'damage'?"),
        ("scenario: yard, leads: {knigt: damage}", "did you mean 'knight'?"),
        ("scenario: yard, players: {green: recruit}, leads: {knight: damage}", "there is no side 'green'"),
        ("drill: in_the_open, measure: phases, at_most: 3", "there is no measure of a drill"),
        ("scenario: yard, measure: phases", "goes with `at_least`"),
        ("measure: phases, at_most: 3", "either a `scenario` or a `drill`"),
        ("scenario: yard, measure: draws, at_least: 60%, at_most: 40%", "at_least <= at_most"),
        ("scenario: yard, differ_in: [phases]", "two or more `rulesets`"),
    ],
)
def test_a_plain_check_finds_an_expectation_that_cannot_be_judged(pack, keys, message):
    result = asharena("check", YARD, pack(f"expectations: {{e: {{{keys}}}}}"))
    assert result.status == 1
    assert message in result.err


def test_the_built_in_drills_hold():
    result = asharena("check", "--balance", "--workers", 1, "--battles", 60, *(f"--only={name}" for name in DRILLS))
    assert result.status == 0, result.out


def test_the_options_of_balance_are_not_ignored_without_it():
    assert "go with --balance" in asharena("check", "--battles", 5).err


def test_a_bound_that_no_share_can_break_is_refused(pack):
    result = asharena("check", pack("expectations: {e: {scenario: arena, measure: wins.blue, at_most: 5}}"))
    assert result.status == 1 and "e.at_most: wins.blue is a share from 0 to 1; did you mean 5%?" in result.err
