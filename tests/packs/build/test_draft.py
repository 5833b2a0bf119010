"""Patches, then `extends`, then `--set`."""

import pytest

from asharena.packs import ContentError, load, load_content

NEW_SIDES = """
    gauls: {units: [{id: a, class: archer, at: [50, 50]}]},
    romans: {units: [{id: b, class: archer, at: [90, 90]}]}"""


def test_a_patch_merges_mappings_and_reaches_what_extends_it(loaded):
    longbow = loaded("weapons: {bow: {damage: 33, range: {min: 10}}}").weapons["longbow"]
    assert (longbow.damage, longbow.accuracy) == (33, 0.7)
    assert (longbow.range.min, longbow.range.effective, longbow.range.max) == (10, 500, 1400)


def test_a_patch_may_say_that_it_extends_what_it_patches(loaded):
    longbow = loaded("weapons: {longbow: {extends: longbow, pierce: 2}}").weapons["longbow"]
    assert (longbow.damage, longbow.pierce, longbow.range.max) == (30, 2, 1400)


def test_lists_replace(loaded):
    maps = loaded("maps: {a: {extends: yard, solids: [{size: [1, 2, 3]}]}, b: {extends: yard, solids: []}}").maps
    assert [solid.size for solid in maps["a"].solids] == [(1, 2, 3)]
    assert maps["b"].solids == ()


def test_a_long_line_of_ancestors_written_in_any_order(loaded):
    chain = "".join(f"  w{number}: {{extends: w{number + 1}}}\n" for number in range(1500))
    assert loaded(f"weapons:\n{chain}  w1500: {{damage: 7}}").weapons["w0"].damage == 7


def test_later_packs_win_and_a_file_named_twice_is_read_once(write):
    first, second = write("weapons: {bow: {damage: 1, pierce: 1}}", "a.yaml"), write("weapons: {bow: {damage: 2}}")
    bow = load_content([first, second, first]).weapons["bow"]
    assert (bow.damage, bow.pierce) == (2, 1)


def test_the_files_of_a_pack_may_share_a_definition_but_not_a_value(write):
    write("weapons: {bow: {damage: 1}}", "pack/a.yaml")
    write("weapons: {bow: {pierce: 2}}", "pack/b.yaml")
    bow = load_content("pack").weapons["bow"]
    assert (bow.damage, bow.pierce) == (1, 2)
    write("weapons: {bow: {damage: 3}}", "pack/c.yaml")
    with pytest.raises(ContentError, match=r"c.yaml:1:17: weapons.bow.damage: repeated key; .*a.yaml:1:17"):
        load_content("pack")


@pytest.mark.parametrize(
    ("sides", "order"),
    [
        ("red: {command_points: 9}", ["blue", "red"]),
        ("red: {}, blue: {}", ["red", "blue"]),
        (f"blue: null, red: null, {NEW_SIDES}", ["gauls", "romans"]),
    ],
)
def test_which_side_opens_a_derived_scenario(loaded, sides, order):
    content = loaded(f"scenarios: {{mine: {{extends: duel, sides: {{{sides}}}}}}}")
    assert list(content.scenarios["mine"].sides) == order
    assert list(content.scenarios["duel"].sides) == ["blue", "red"]


def test_null_removes_what_was_inherited_and_an_empty_heading_keeps_it(loaded):
    content = loaded("""
        weapons:
          a: {extends: bow, range: null}
          b:
            extends: bow
            range:
              # max: 2000
        classes: {archer: {weapon: null}}
    """)
    assert (content.weapons["a"].range.max, content.weapons["b"].range.max) == (1200, 900)
    assert content.classes["archer"].weapon is None


def test_a_class_overrides_only_the_keys_that_it_states(loaded):
    archer = loaded("classes: {archer: {sight: {fov: 200}, reaction: {counts: {free: 1}, reasons: []}}}")
    archer = archer.classes["archer"]
    assert archer.sight.model_dump(exclude_none=True) == {"fov": 200}
    assert archer.reaction.model_dump(exclude_none=True) == {"counts": {"free": 1}, "reasons": ()}


def test_a_setting_comes_after_extends(loaded):
    weapons = loaded("weapons: {bow: {damage: 5}}", settings=["weapons.bow.damage=6"]).weapons
    assert (weapons["bow"].damage, weapons["longbow"].damage) == (6, 5)


@pytest.mark.parametrize(
    ("options", "shooters"),
    [
        ({"scenario": "duel"}, {"standard": 2, "harsh": 3}),
        ({"scenario": "duel", "ruleset": "harsh"}, {"standard": 1, "harsh": 2}),
        ({"ruleset": "HARSH"}, {"standard": 1, "harsh": 2}),
        ({}, {"standard": 2, "harsh": 2}),
    ],
)
def test_a_bare_key_sets_the_ruleset_in_force(loaded, options, shooters):
    content = loaded(settings=["reaction.shooters=2"], **options)
    assert {name: ruleset.reaction.shooters for name, ruleset in content.rulesets.items()} == shooters
    assert content.scenarios["duel"].ruleset == options.get("ruleset", "standard").lower()


def test_a_setting_that_changes_the_ruleset_in_force_counts_wherever_it_stands(loaded):
    content = loaded(settings=["sight.fov=90", "scenarios.duel.ruleset=harsh"], scenario="duel")
    assert (content.rulesets["harsh"].sight.fov, content.rulesets["standard"].sight.fov) == (90, 124)


def test_settings_take_lists_percentages_texts_and_items_of_lists(loaded):
    settings = [
        "turn.repeat_shares=[1, 50%]",
        "Fire.Max_Chance = 10%",
        "fire.max_chance=80%",
        "weapons.bow.name=Yew: #1=best",
        "weapons.bow.range={min: 5}",
        "scenarios.duel.sides.blue.units.ann.class=giant",
        "scenarios.duel.sides.red.units[0].at=[600, 600]",
    ]
    content = loaded(settings=settings)
    assert content.rulesets["standard"].turn.repeat_shares == (1, 0.5)
    assert content.rulesets["standard"].fire.max_chance == 0.8
    assert (content.weapons["bow"].name, content.weapons["bow"].range.max) == ("Yew: #1=best", 900)
    assert content.scenarios["duel"].sides["blue"].units[0].class_id == "giant"
    assert content.scenarios["duel"].sides["red"].units[0].at == (600, 600)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("reaction.shooters", "expected KEY=VALUE"),
        ("reaction..shooters=2", "expected KEY=VALUE"),
        ("reaction.shoters=2", "did you mean 'shooters'?"),
        ("reaction.shooters=many", "or trigger_time, found 'many'"),
        ("reaction.shooters=", "found nothing"),
        ("reaction=", "found nothing"),
        ("reaction.shooters.most=2", "found keys and values"),
        ("reacton.shooters=2", "did you mean 'reaction'?"),
        ("shooters=2", "did you mean 'reaction.shooters'?"),
        ("weapon.bow.damage=2", "did you mean 'weapons'?"),
        ("weapons.bwo.damage=2", "there is no weapon 'bwo'; did you mean 'bow'?"),
        ("weapons.bow=2", "expected weapons.ID.KEY=VALUE"),
        ("weapons.bow.extends=longbow", "cannot change what a definition extends"),
        ("weapons.bow.range.max=5", "expected min <= effective <= max"),
        ("turn.repeat_shares=[1, 2", "a bracket may be left open"),
        ("turn.repeat_shares=[1, 2]", "expected a share"),
        ("scenarios.duel.sides.blue.units.anne.at=[1, 1]", "no item 'anne'; did you mean 'ann'?"),
    ],
)
def test_a_bad_setting_is_named(refused, setting, words):
    (message,) = refused(settings=[setting])
    assert message.startswith(f"--set {setting}")
    assert words in message


def test_an_unknown_scenario_or_ruleset(refused):
    assert refused(scenario="dual", ruleset="hrash") == [
        "there is no scenario 'dual'; did you mean 'duel'?",
        "--ruleset hrash: there is no ruleset 'hrash'; did you mean 'harsh'?",
    ]


def test_one_scenario_comes_with_its_map_alone(loaded):
    content = loaded("scenarios: {other: {extends: duel, map: yard, script: [{activate: nobody}]}}", scenario="DUEL")
    assert (list(content.scenarios), list(content.maps)) == (["duel"], ["field"])


def test_a_patch_whose_id_is_misspelt_does_not_pass_unnoticed(refused):
    (message,) = refused("scenarios: {dule: {phase_limit: 3}}", scenario="duel")
    assert message == "pack.yaml:1:13: scenarios.dule: missing 'map' and 'sides'"


def test_each_value_knows_what_set_it(write):
    result = load([write("weapons:\n  bow:\n    damage: 33")], ["weapons.longbow.pierce=2"])
    origins = {key: result.origin(("weapons", "longbow", key)) for key in ("damage", "accuracy", "pierce", "rate")}
    assert str(origins["damage"]) == "pack.yaml:3:13"
    assert str(origins["accuracy"]).endswith("game.yaml:5:31")
    assert str(origins["pierce"]) == "--set weapons.longbow.pierce=2"
    assert origins["rate"] is None
