import json

import pytest

from asharena.packs import load
from asharena.packs.names import SECTIONS, singular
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
