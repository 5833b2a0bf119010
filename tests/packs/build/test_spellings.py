"""Ordinary ways of saving and typing a pack all load, to the right values."""

import codecs

import pytest

from asharena.packs import load_content
from sim.commands import Attack, EndActivation, EndPhase, Move, Wait, read_command

PACK = "# Zoë’s “sling”\nweapons:\n  sling:\n    name: Fronde d’été\n    damage: 12\n"


@pytest.mark.parametrize(
    "data",
    [
        PACK.encode("utf-8"),
        PACK.encode("utf-8-sig"),
        PACK.encode("utf-16"),
        codecs.BOM_UTF16_BE + PACK.encode("utf-16-be"),
        PACK.encode("utf-16-le"),
        PACK.encode("utf-16-be"),
        PACK.encode("utf-32"),
        PACK.replace("# Zoë’s “sling”", "# 弓").encode("utf-32-be"),
        "# café\n".encode("windows-1252") + PACK.encode("utf-8"),
        PACK.replace("\n", "\r\n").encode(),
        PACK.replace("\n", "\r").encode(),
        PACK.rstrip().encode(),
        PACK.replace("é", "e\u0301").encode(),
        PACK.replace("  ", "\u00a0 ").replace(": ", ":\u00a0").encode(),
        PACK.replace("    damage", "\t\n\t# a note\n    damage").replace("12", "\t12\t").encode(),
        f"%YAML 1.2\n---\n{PACK}...\n".encode(),
        (PACK + "\x1a").encode(),
        '{\n\t"weapons": {"sling": {"name": "Fronde d’été", "damage": 12}}\n}'.encode(),
    ],
    ids=range(18),
)
def test_a_file_loads_however_it_was_saved(loaded, data):
    sling = loaded(data).weapons["sling"]
    assert (sling.name, sling.damage) == ("Fronde d’été", 12)


@pytest.mark.parametrize("text", ["", "\n\n", "# nothing yet", "---\n---\n", "weapons:\n", "weapons:\n  bow:\n", "{}"])
def test_an_empty_file_or_heading_changes_nothing(loaded, text):
    assert loaded(text) == load_content()


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("damage", "1e3", 1000),
        ("damage", "010", 10),
        ("damage", "'25'", 25),
        ("damage", '" 25 "', 25),
        ("damage", "25.0", 25),
        ("damage", "+25", 25),
        ("damage", "1_000", 1000),
        ("damage", "２５", 25),
        ("damage", "!!int 25", 25),
        ("accuracy", "25%", 0.25),
        ("accuracy", "66.7 %", 0.667),
        ("accuracy", ".5", 0.5),
        ("accuracy", "5E-1", 0.5),
        ("critical", "150%", 1.5),
        ("kind", "MELEE", "melee"),
        ("ammo", "Unlimited", "unlimited"),
        ("ammo", "'7'", 7),
        ("breaks_cover", "Yes", True),
        ("breaks_cover", "'off'", False),
        ("attack_rounds", "null", None),
        ("inflicts", "none", None),
        ("name", "no", "no"),
        ("name", "007", "007"),
        ("name", "1:30", "1:30"),
        ("name", "2024-01-02", "2024-01-02"),
        ("name", "null", "null"),
        ("name", "", ""),
    ],
)
def test_a_value_is_read_as_its_key_needs(loaded, key, text, value):
    read = getattr(loaded(f"weapons:\n  bow:\n    {key}: {text}").weapons["bow"], key)
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize("name", ["no", "on", "007", "null", "1e3", "弓", "Zoë", "قوس"])
def test_an_id_stays_text(loaded, name):
    content = loaded(f"weapons:\n  {name}: {{damage: 1}}\nclasses:\n  archer: {{weapon: {name}}}")
    assert content.classes["archer"].weapon == name
    assert content.weapons[name].damage == 1


def test_keys_and_ids_match_in_any_letter_case_and_keep_their_first_spelling(loaded):
    content = loaded("""
        WEAPONS: {BOW: {Range: {MAX: 950}}, Zoë: {Extends: Bow}}
        Classes: {archer: {weapon: ZOE\u0308}}
        scenarios: {duel: {sides: {RED: {command_points: 9}}, camps: {Hill: {at: [9, 9], owner: Red}}}}
    """)
    assert content.weapons["Zoë"].range.max == 950
    assert content.classes["archer"].weapon == "Zoë"
    assert content.scenarios["duel"].sides["red"].command_points == 9
    assert content.scenarios["duel"].camps["Hill"].owner == "red"


@pytest.mark.parametrize(("text", "degrees"), [("North-East", 45), ("south west", 225), ("'90'", 90), ("−90", 270)])
def test_a_facing_is_a_compass_word_or_degrees(loaded, text, degrees):
    solid = loaded(f"maps: {{field: {{solids: [{{size: [9, 9, 9], angle: {text}}}]}}}}").maps["field"].solids[0]
    assert solid.angle == degrees


def test_words_may_be_switches_to_other_yaml_tools(loaded):
    reaction = loaded("rulesets: {standard: {reaction: {snap_penalty: false, pinning: None, reloads: Phase Start}}}")
    reaction = reaction.rulesets["standard"].reaction
    assert (reaction.snap_penalty, reaction.pinning, reaction.reloads) == ("off", "none", "phase_start")


def test_anchors_merge_keys_and_documents(loaded):
    weapons = loaded("""
        weapons:
          a: &heavy {damage: 50, pierce: 5}
          b: &slow {damage: 1, reload: &long 9}
          c: {pierce: 6, <<: [*heavy, *slow], aim_time: *long}
        ---
        weapons:
          d: {extends: c}
    """).weapons
    assert (weapons["d"].damage, weapons["d"].pierce, weapons["d"].reload, weapons["d"].aim_time) == (50, 6, 9, 9)


def test_a_list_of_numbers_may_go_without_spaces(loaded):
    content = loaded("rulesets: {standard: {turn: {repeat_shares: [1,0.5,25%]}}}\nmaps: {field: {size: [640,704]}}")
    assert content.rulesets["standard"].turn.repeat_shares == (1, 0.5, 0.25)
    assert content.maps["field"].size == (640, 704)


def test_script_lines_in_every_form(loaded):
    script = (
        loaded("""
        scenarios:
          duel:
            script:
              - Move: [300, 100]
              - move: {TO: ["1e2", 200], gait: Sprint}
              - wait: "1.28"
              - attack: BOB
              - end_activation: west
              - End Phase
              - end_phase:
    """)
        .scenarios["duel"]
        .script
    )
    assert [read_command(line) for line in script] == [
        Move(to=(300, 100)),
        Move(to=(100, 200), gait="sprint"),
        Wait(seconds=1.28),
        Attack(target="bob"),
        EndActivation(facing=270),
        EndPhase(),
        EndPhase(),
    ]


def test_a_folder_is_searched_for_yaml_and_hidden_files_are_left_out(write):
    write("weapons: {a: {}}", "Zoë 戦/one.YML")
    write("weapons: {b: {}}", "Zoë 戦/deeper/two.yaml")
    for name in ("._one.yaml", ".git/config.yaml", "notes.txt"):
        write(b"\x00\x05\x16\x07", f"Zoë 戦/{name}")
    assert set(load_content("Zoë 戦").weapons) == {"a", "b", "bow", "longbow"}
