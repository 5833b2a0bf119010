import json

import pytest

from asharena.packs import load
from asharena.packs.build.names import SECTIONS, singular
from tests.cli.helpers import DRILLS, asharena


def test_each_value_comes_with_what_set_it():
    result = asharena("show", "weapon", "drill_bow", "--content", DRILLS, "--set", "weapons.drill_bow.pierce=3")
    lines = {" ".join(line.split()) for line in result.out.splitlines()}
    assert {
        f"rate: 2 # {DRILLS}:11",
        f"reload: 3 # {DRILLS}:15",
        f"effective: 1000 # {DRILLS}:14",
        "pierce: 3 # --set weapons.drill_bow.pierce=3",
        "smoke: 0 # default",
    } <= lines


def test_a_built_in_value_names_its_file():
    assert "# built-in rulesets.yaml:" in asharena("show", "ruleset", "valkyria").out


def test_json_is_the_plain_values():
    plain = json.loads(asharena("show", "Rulesets", "Standard", "--json", "--set", "reaction.shooters=2").out)
    assert (plain["reaction"]["shooters"], plain["sight"]["exposure_interval"]) == (2, 0.64)


@pytest.fixture(scope="module")
def content():
    return load(build_maps=False).content


@pytest.mark.parametrize("section", SECTIONS)
def test_what_is_shown_of_any_kind_loads_back_as_the_same_definition(content, section, pack):
    definitions = getattr(content, section)
    name = max(definitions, key=lambda name: len(definitions[name].model_dump_json(exclude_defaults=True)))
    shown = asharena("show", singular(section), name).out
    copy = load(pack(shown.replace(f"\n  {name}:", "\n  copy:", 1)), build_maps=False).content
    assert getattr(copy, section)["copy"] == definitions[name]


def test_without_a_name_the_ids_are_listed(pack):
    mine = pack("weapons: {pebble: {description: Cheap.}}")
    assert asharena("show", "weapons", "--content", mine).out.splitlines()[-1].split() == ["pebble", "Cheap."]
    assert json.loads(asharena("show", "weapons", "--content", mine, "--json").out)[-1] == "pebble"


@pytest.mark.parametrize(("arguments", "meant"), [(["wepon", "x"], "weapon"), (["ruleset", "standrad"], "standard")])
def test_an_unknown_kind_or_name(arguments, meant):
    result = asharena("show", *arguments)
    assert result.status == 2
    assert f"did you mean '{meant}'?" in result.err


def test_a_weapon_has_the_rating_odds_and_damage_worked_out_by_hand():
    shown = asharena(
        "show", "weapon", "drill_repeater", "--content", DRILLS, "--set", "weapons.drill_repeater.damage=20"
    )
    assert "Anti-reaction rating 2.17 when full, and 21.33 on its last round." in shown.out  # the example of B25
    rows = {line.split()[1]: line.split()[2:7] for line in shown.out.splitlines() if line.startswith("# ")}
    assert rows["range"][:3] == ["attack", "at", "run"]
    assert rows["1000"] == ["80%", "48%", "36%", "20", "35"]
    assert rows["1250"][:4] == ["44%", "26%", "20%", "13"]  # 0.8 × 0.55, and 20 × 0.625
    assert rows["1500"][:4] == ["8%", "5%", "4%", "5"]


def test_a_weapons_odds_follow_the_ruleset_and_every_kind_has_them():
    assert " 80% " in asharena("show", "weapon", "drill_bow", "--content", DRILLS).out
    capped = asharena(
        "show", "weapon", "drill_bow", "--content", DRILLS, "--ruleset", "Valkyria", "--set", "fire.max_chance=0.3"
    )
    assert "ruleset valkyria" in capped.out
    assert " 80% " not in capped.out
    assert "# range" not in asharena("show", "weapon", "sword", "--ruleset", "steel").out
    for weapon in ("spear", "fire_pot"):
        assert "# range  attack" in asharena("show", "weapon", weapon).out
