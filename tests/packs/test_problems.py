"""What is refused, and the exact words."""

import pytest

from asharena.packs import ContentError, load_content
from asharena.packs.yaml import composer


def test_every_problem_comes_at_once_with_its_place_path_and_advice(refused):
    assert refused("""
        weapons:
          sling:
            damge: 10
            accuracy: 75
            kind: rangd
            ammo: lots
        classes:
          slinger: {weapon: slnig, radius: 30}
        scenarios:
          duel:
            phase_limit: 0
            sides:
              red: {units: [{id: bob, class: archer, at: [5000, 9], facing: esat}]}
    """) == [
        "pack.yaml:3:5: weapons.sling.damge: unknown key; did you mean 'damage'?",
        "pack.yaml:4:15: weapons.sling.accuracy: expected a share from 0 to 1, found '75'; did you mean 75%?",
        "pack.yaml:5:11: weapons.sling.kind: expected ranged, melee or thrown, found 'rangd'; did you mean 'ranged'?",
        "pack.yaml:6:11: weapons.sling.ammo: expected a whole number from 0 to 100000, or unlimited, found 'lots'",
        "pack.yaml:8:21: classes.slinger.weapon: there is no weapon 'slnig'; did you mean 'sling'?",
        "pack.yaml:8:36: classes.slinger.radius: expected a number from 16 to 24 (units), found '30'",
        "pack.yaml:11:18: scenarios.duel.phase_limit: expected a whole number from 1 to 1000, found '0'",
        "pack.yaml:13:46: scenarios.duel.sides.red.units[0].at: 'bob' stands off the map 'field',"
        " which runs from [0, 0] to [1024, 1024]",
        "pack.yaml:13:69: scenarios.duel.sides.red.units[0].facing: expected a number from -360 to 360 (degrees), or"
        " north, northeast, east, southeast, south, southwest, west or northwest, found 'esat'; did you mean 'east'?",
    ]


@pytest.mark.parametrize(
    ("line", "column", "words"),
    [
        ("accuracy: 0,64", 15, "write decimals with a point"),
        ("damage: 1,000", 13, "thousands with no comma"),
        ("range: {min: 0,64}", 18, "cuts this number in two"),
        ("reload: 1:30", 13, "such as 90 for 1:30"),
        ("reload: .nan", 13, "NaN and infinity"),
        ("reload: -.INF", 13, "NaN and infinity"),
        ("reload: 1e999", 13, "NaN and infinity"),
        ("reload: 3s", 13, "without a unit"),
        ("reload: 25%", 13, "only a share or a factor"),
        ("reload: -1", 13, "from 0 to 3600 (seconds)"),
        ("reload: true", 13, "expected a number"),
        ("reload: [3]", 5, "found a list of 1"),
        ("reload:", 5, "found nothing"),
        ("damage: 2.5", 13, "a whole number"),
        ("damage: 0x10", 13, "a whole number"),
        ("damage: " + "9" * 5000, 13, "a whole number"),
        ("ammo: -1", 11, "from 0 to 100000, or unlimited"),
        ("reach: {max: 100}", 18, "in steps of 16"),
        ("breaks_cover: maybe", 19, "true or false"),
        ("name: {a: b}", 5, "expected text"),
        ("range: 900", 12, "such as `min: ...`"),
        ("range: {min: 700}", 5, "expected min <= effective <= max, found 700, 600, 1200"),
        ("effective: 900", 5, "did you mean 'range.effective'?"),
        ("range.max: 900", 5, "write it nested"),
        ("extend: bow", 5, "did you mean 'extends'?"),
        ("extends: bwo", 14, "there is no weapon 'bwo'; did you mean 'bow'?"),
        ("extends: [bow]", 14, "expected one weapon's id"),
        ("extends: sling", 14, "cycle sling -> sling"),
        ("inflicts: fire", 15, "there is no status 'fire'"),
        ("damage: !!python/object/apply:os.getcwd []", 13, "'!!python/object/apply:os.getcwd' is not allowed"),
        ("damage: !include other.yaml", 13, "'!include' is not allowed"),
        ("name: !!binary aGk=", 11, "'!!binary' is not allowed"),
        ("damage: *missing", 13, "no anchor '&missing'"),
        ("range: &loop {min: *loop}", 24, "no anchor '&loop'"),
        ("<<: 5", 9, "expected an alias of a mapping"),
        ("[a]: 5", 5, "a key must be a name"),
        ("name: a: b", 12, "quote text that holds ': '"),
        ("name: 'open", 11, "a quotation mark may be left open"),
        ("range: {min: 1", 12, "a bracket may be left open"),
        ("name: é\x07", 12, "control character U+0007"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_mistake_gives_one_message(refused, line, column, words):
    (message,) = refused(f"weapons:\n  sling:\n    {line}\nclasses: {{slinger: {{weapon: sling}}}}\n")
    assert message.startswith(f"pack.yaml:3:{column}: ")
    assert words in message


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("weapons:\n\tbow: {}", "2:1", "a tab is used as indentation"),
        ("weapons:\n  bow:\n    damage: 1\n  \tpierce: 1", "4:3", "a tab is used as indentation"),
        ("weapons:\n  bow:\n    damage: 1\n    Damage: 2", "4:5", "repeated key; it is already set on line 3"),
        ("weapons: {}\nweapons: {}", "2:1", "repeated key"),
        ("weapons: {a: {damage: 1}}\n---\nweapons: {a: {damage: 2}}", "3:15", "already sets it at pack.yaml:1:15"),
        ("wepons: {a: {}}\nclasses: {b: {weapon: a}}", "1:1", "unknown section; did you mean 'weapons'?"),
        ("```yaml\nweapons: {}\n```", "1:1", "the ``` lines around a pasted example"),
        ("rulesets: {standard: null}", "1:22", "a whole definition cannot be removed"),
        ("- bow", "1:1", "expected sections"),
        ("weapons: [bow]", "1:10", "expected ids"),
        ("weapons: {sling: 5}", "1:18", "expected keys and values"),
        ("weapons: {'': {}}", "1:11", "an id cannot be empty"),
        ("weapons:\n<<<<<<< mine\n  a: {}\n=======\n", "2:1", "version-control conflict"),
        ("weapons: {a: {extends: b}, b: {extends: a}, c: {extends: a}}", "1:41", "cycle a -> b -> a"),
        ("maps: {moor: {}}", "1:8", "missing 'size'"),
        ("maps: {moor: {szie: [64, 64]}}", "1:15", "did you mean 'size'?"),
        ("maps: {moor: {extnds: field}}", "1:15", "did you mean 'extends'?"),
        ("maps: {moor: {size: [640,5, 640]}}", "1:15", "write decimals with a point"),
        ("maps: {moor: {size: [40000, 640]}}", "1:22", "from 64 to 32768"),
        ("rulesets: {a: {turn: {repeat_shares: [1, 0,1]}}}", "1:42", "write decimals with a point"),
        ("rulesets: {a: {turn: {repeat_shares: []}}}", "1:23", "expected at least 1 entry, found 0"),
        ("rulesets: {a: {turn: {repeat_shares: [2]}}}", "1:39", "repeat_shares[0]: expected a share"),
        ("rulesets: {a: {reaction: {reasons: [urgent]}}}", "1:37", "did you mean 'urgency'?"),
        ("classes: {a: {reaction: {shooters: 2}}}", "1:26", "a class cannot override this key"),
        ("classes: {a: {thrown: bow}}", "1:23", "expected a thrown weapon"),
        ("classes: {a: {sight: {fov: 400}}}", "1:28", "from 0 to 360 (degrees)"),
    ],
)
def test_mistakes_of_structure(refused, text, place, words):
    (message,) = refused(text)
    assert message.startswith(f"pack.yaml:{place}: ")
    assert words in message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("script: [end_activaton]", "script[0]: unknown command 'end_activaton'; did you mean 'end_activation'?"),
        ("script: [{activate: anne}]", "script[0].activate.unit: there is no unit 'anne'; did you mean 'ann'?"),
        ("script: [activate]", "script[0].activate: missing 'unit'"),
        ("script: [{wait: -1}]", "script[0].wait.seconds: expected a number from 0 to 3600"),
        ("script: [{move: {to: [1, 1], gate: run}}]", "did you mean 'gait'?"),
        ("script: [{activate: ann, wait: 1}]", "expected one command, found 'activate' and 'wait'"),
        ("script: [{end_phase: 3}]", "expected nothing, found '3'"),
        ("script: [[]]", "expected a command"),
        ("script: [{skill: heal}]", "there is no skill 'heal'"),
        ("camps: {hill: {at: [1, 1], owner: rde}}", "there is no side 'rde'; did you mean 'red'?"),
        ("camps: {hill: {at: [-1, 1]}}", "'hill' is off the map"),
        ("sides: {red: {objectives: [{kind: capture, camp: hill}]}}", "there is no camp 'hill'"),
        ("sides: {red: {objectives: [kill_leader]}}", "needs an enemy unit with `leader: true`"),
        ("sides: {red: {objectives: [capture]}}", "objectives[0]: a `capture` objective needs a `camp`"),
        ("sides: {red: {reserves: [{id: Ann, class: archer}]}}", "the unit id 'Ann' is already used at "),
        ("sides: {red: {reserves: [{id: '', class: archer}]}}", "expected text, found nothing"),
        ("triggers: [{when: {death: bbo}}]", "there is no unit 'bbo'; did you mean 'bob'?"),
        ("triggers: [{when: {phase: 2}, objectives: {blu: [rout]}}]", "there is no side 'blu'; did you mean 'blue'?"),
        (
            "triggers: [{when: {phase: 2}, reinforcements: {red: [{id: cy, class: giant, at: [20, 99]}]}}]",
            "reinforcements.red[0].at: 'cy' stands off the map",
        ),
        (
            "sides: {red: {units: [{id: cy, class: giant, at: [139, 100]}]}}",
            "'cy' stands on top of 'ann'; keep their centres 40 units apart",
        ),
    ],
)
def test_mistakes_in_a_scenario(refused, line, words):
    (message,) = refused(f"scenarios:\n  duel:\n    {line}")
    assert message.startswith("pack.yaml:3:")
    assert words in message


def test_units_may_touch(loaded):
    content = loaded("scenarios: {duel: {sides: {red: {units: [{id: cy, class: giant, at: [140, 100]}]}}}}")
    assert content.scenarios["duel"].sides["red"].units[0].at == (140, 100)


def test_an_inherited_unit_in_a_solid_is_named_with_the_scenario_and_map_that_put_it_there(refused):
    (message,) = refused("scenarios: {siege: {extends: duel, map: yard}}")
    assert message.endswith("scenarios.siege.sides.red.units[0].at: 'bob' stands in a solid on the map 'yard'")


def test_an_inherited_mistake_is_reported_once(refused):
    (message,) = refused("weapons:\n  bow: {damage: -1}\n  a: {extends: longbow}\n  b: {extends: a}")
    assert message.startswith("pack.yaml:2:17: weapons.bow.damage: ")


def test_a_file_that_is_not_yaml_hides_no_other_files_problems_and_causes_none(write):
    write("weapons:\n  sling: {damage: 1\n", "pack/a.yaml")
    write("classes:\n  a: {weapon: sling}\n  b: {weapon: spear}\n", "pack/b.yaml")
    with pytest.raises(ContentError) as error:
        load_content("pack")
    assert [(problem.mark.file[-6:], problem.mark.line) for problem in error.value.problems] == [
        ("a.yaml", 2),
        ("b.yaml", 3),
    ]


def test_a_missing_path_or_a_folder_with_no_yaml(write):
    write("", "mine.yaml")
    write("", "folder/notes.txt")
    with pytest.raises(ContentError) as error:
        load_content(["mien.yaml", "folder"])
    assert str(error.value).splitlines() == [
        "folder: this folder holds no .yaml or .yml file",
        "mien.yaml: no such file or folder; did you mean 'mine.yaml'?",
    ]


def test_the_limit_on_a_files_size(loaded, refused):
    assert loaded("#" * 8 * 1024 * 1024) == load_content()
    assert refused("#" * (8 * 1024 * 1024 + 1)) == ["pack.yaml: the file is larger than the limit of 8 MB"]


def test_the_limit_on_nesting_also_holds_through_aliases(refused):
    too_deep = "nesting is deeper than the limit of 32 levels"
    assert too_deep in refused("weapons: " + "[" * 1_000_000)[0]
    assert too_deep in refused("- &a0 []\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(40)))[0]
    assert too_deep not in refused("weapons: " + "[" * 32 + "]" * 32)[0]


def test_the_limit_on_nodes_counts_what_aliases_stand_for(refused, monkeypatch):
    laughs = "- &a0 [ha]\n" + "".join(f"- &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(9))
    assert refused(laughs) == ["pack.yaml:7:23: the file has more than the limit of 1,000,000 nodes, counting aliases"]
    monkeypatch.setattr(composer, "MAX_NODES", 500)
    assert "more than the limit" in refused(f"[{'1,' * 500}]")[0]
    assert "more than the limit" not in refused(f"[{'1, ' * 499}]")[0]


def test_the_limit_on_solids(refused):
    (message,) = refused(f"maps: {{moor: {{size: [64, 64], solids: [&a {{size: [1, 1, 1]}}{', *a' * 20_000}]}}}}")
    assert message.endswith("maps.moor.solids: expected at most 20,000 entries, found 20,001")


def test_the_limit_on_solids_counts_the_parts_of_props(refused):
    (message,) = refused(f"""
        props: {{heap: {{solids: [&a {{size: [1, 1, 1]}}{", *a" * 999}]}}}}
        maps: {{moor: {{size: [64, 64], props: [&b {{prop: heap, at: [9, 9]}}{", *b" * 20}]}}}}
    """)
    assert message.startswith("pack.yaml:2:")
    assert "20,000" in message or "20000" in message


def test_the_limit_on_units(loaded, refused):
    def with_reserves(count):
        reserves = ", ".join(f"{{id: u{number}, class: archer}}" for number in range(count))
        return f"scenarios: {{duel: {{sides: {{red: {{reserves: [{reserves}]}}}}}}}}"

    assert len(list(loaded(with_reserves(254)).scenarios["duel"].roster())) == 256
    assert refused(with_reserves(255)) == ["pack.yaml:1:13: scenarios.duel: expected at most 256 units, found 257"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("items: {boots: {modifiers: {movement: +10%}}}", "write 110% for a tenth more"),
        ("scenarios: {duel: {triggers: [{when: {phase: 1}, say: [{text: Hello, friend}]}]}}", "put the text in quotes"),
        ("scenarios: {duel: {sides: {blue: {deployment: {at: [5000, 9]}}}}}", "off the map 'field'"),
        ("hazards: {bog: {target_numbers: [1, 2, 3, 4, 5], surfaces: [mudd]}}", "did you mean 'mud'?"),
    ],
)
def test_slips_that_would_otherwise_be_misread(refused, text, words):
    (message,) = refused(text)
    assert words in message


LESSON = "lessons: {first: {scenario: duel, %s}}"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("steps: [{until: {event: shoot}}]", "did you mean 'shot'?"),
        ("steps: [{until: {event: shot, with: {taget: bob}}}]", "a `shot` event has no `taget`"),
        ("steps: [{until: {event: shot, with: {target: rob}}}]", "the scenario has no `rob`"),
        ("steps: [{until: {key: entr}}]", "there is no key `entr`"),
        ("steps: [{task: 'Press {shfit}.'}]", "there is no key `shfit`"),
        ("steps: [{who: bob}]", "expected one of ann"),
        ("steps: [{mark: wall}]", "there is no zone or unit 'wall'"),
        ("side: green, steps: [{say: x}]", "there is no side 'green'"),
    ],
)
def test_a_lessons_step_that_could_never_be_done_is_refused(refused, keys, words):
    (message,) = refused(LESSON % keys)
    assert words in message


def test_letter_case_does_not_matter_in_a_lesson(loaded):
    keys = "side: RED, steps: [{who: Bob, task: '{Shift}', until: {event: Shot, with: {Target: ANN}, key: Enter}}]"
    lesson = loaded(LESSON % keys).lessons["first"]
    (step,) = lesson.steps
    assert (lesson.side, step.who, step.task) == ("red", "bob", "{shift}")
    assert (step.until.event, step.until.pressed) == ("shot", "enter")


def test_a_setting_can_name_an_id_with_dots_and_may_be_given_alone(loaded):
    content = loaded("weapons: {Sword Mk.II: {}}", settings="weapons.Sword Mk.II.range.max=2000")
    assert content.weapons["Sword Mk.II"].range.max == 2000
