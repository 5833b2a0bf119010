"""The schema and the loader agree, as judged by an independent validator."""

import pytest
import yaml
from jsonschema import Draft7Validator

from asharena.packs import ContentError, load_content
from asharena.packs.schema import pack_schema
from asharena.paths import CONTENT, STARTER
from tests.cli.helpers import DRILLS


@pytest.fixture(scope="module")
def schema():
    return pack_schema(load_content())


def complaints(schema, plain):
    return [f"{error.json_path}: {error.message}" for error in Draft7Validator(schema).iter_errors(plain)]


def test_it_is_a_schema(schema):
    Draft7Validator.check_schema(schema)


def test_every_file_of_ours_passes(schema):
    for file in [*CONTENT.rglob("*.yaml"), *STARTER.glob("*.yaml"), DRILLS]:
        assert complaints(schema, yaml.load(file.read_text(encoding="utf-8"), yaml.CSafeLoader)) == [], file


@pytest.mark.parametrize(
    "text",
    [
        "",
        "weapons:",
        "weapons: {musket: {accuracy: 55%, inflicts: null}}",
        "weapons: {mine: {extends: musket, range: {max: 2000}}}",
        "rulesets: {standard: {reaction: {snap_penalty: off, shooters: trigger_time}}}",
        "scenarios: {ford: {sides: {red: {command_points: 2, objectives: [rout]}}}}",
        "scenarios: {ford: {script: [{activate: maud}, {wait: 2}, {end_activation: north}, end_phase]}}",
    ],
)
def test_what_loads_passes(schema, tmp_path, text):
    (tmp_path / "pack.yaml").write_text(text)
    load_content(tmp_path, scenario="ford")
    assert complaints(schema, yaml.safe_load(text)) == []


@pytest.mark.parametrize(
    "text",
    [
        "wepons: {}",
        "weapons: {musket: {damge: 1}}",
        "weapons: {musket: {accuracy: 70}}",
        "weapons: {musket: {damage: 1.5}}",
        "weapons: {musket: {reload: 50%}}",
        "weapons: {spear: {reach: {max: 130}}}",
        "weapons: {musket: {kind: magic}}",
        "maps: {ford: {size: [640]}}",
        "maps: {ford: {walls: [{height: 38}]}}",
        "maps: {ford: {walls: [{points: [[1, 1]]}]}}",
        "scenarios: {ford: {script: [dance]}}",
        "scenarios: {ford: {script: [{move: {gait: run}}]}}",
    ],
)
def test_what_is_refused_fails(schema, tmp_path, text):
    (tmp_path / "pack.yaml").write_text(text)
    with pytest.raises(ContentError):
        load_content(tmp_path, scenario="ford")
    assert complaints(schema, yaml.safe_load(text))


def test_an_editor_is_given_meanings_defaults_and_ids(schema):
    keys = schema["properties"]["classes"]["additionalProperties"]["properties"]
    assert keys["health"]["default"] == 100
    assert keys["health"]["description"] == "Health, before constitution. Takes a whole number from 1 to 100000."
    assert "musket" in keys["weapon"]["anyOf"][0]["examples"]
    assert "knight" in keys["extends"]["examples"]
