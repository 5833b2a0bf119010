"""Content that loads but makes no sense. Each case comes with a near miss that must pass."""

import pytest

from asharena import paths
from asharena.packs import ContentError, load
from asharena.packs.checks import placement
from sim.battle import Battle
from sim.commands import Activate, Wait


@pytest.fixture
def warnings(write):
    return lambda text: [str(warning) for warning in load(write(text), warn=True).warnings]


FACE_TO_FACE = """
scenarios:
  duel:
    sides:
      blue: {units: [{id: ann, class: giant, at: [500, 200]}]}
      red: {units: [{id: bob, class: archer, at: [500, 500], facing: south}]}
"""
SILENCES = {
    "rulesets: {standard: {reaction: {shooters: %s}}}": (0, 1),
    "rulesets: {standard: {reaction: {per_phase: %s}}}": (0, 1),
    "rulesets: {standard: {reaction: {min_chance: %s}}}": (0.43, 0.41),
    "rulesets: {standard: {reaction: {reserve: 2}}}\nweapons: {bow: {ammo: %s}}": (1, 2),
    "rulesets: {standard: {sight: {range: 400}}}\nweapons: {bow: {range: {min: %s}}}": (401, 300),
    "rulesets: {standard: {turn: {max_time: 9}}}\nweapons: {bow: {aim_time: %s}}": (10, 6),
    "classes: {archer: {reaction: {min_chance: %s}}}": (0.43, 0.41),
}


@pytest.mark.parametrize("text", SILENCES)
def test_a_weapon_is_said_never_to_react_just_when_it_does_not(write, text):
    for value, reacts in zip(SILENCES[text], (False, True), strict=True):
        loaded = load(write(text % value + FACE_TO_FACE), warn=True)
        battle = Battle(loaded.content, "duel")
        events = [*battle.apply(Activate(unit="ann")), *battle.apply(Wait(seconds=30))]
        assert any(event["event"] == "shot" for event in events) == reacts
        assert any("never react" in each.message or "nobody can" in each.message for each in loaded.warnings) != reacts


def scenario(keys, blue="", ground=""):
    return f"maps: {{field: {{{ground}}}}}\nscenarios: {{duel: {{{keys}, sides: {{blue: {{{blue}}}}}}}}}"


CAMP, ZONE = "camps: {c: {at: [800, 800], radius: 50}}", "zones: {z: {at: [800, 800], radius: 50}}"
RIVER = "paint: [{look: deep_water, points: [[0, 300], [%s, 300]], width: 120}]"
CASES = {
    "kind: melee": ("weapons: {pike: {reach: {max: 192}, kind: %s}}", "ranged", "melee"),
    "did you mean 'sling'": ("weapons: {bow: {model: %s}}", "sling.", "Sling"),
    "never hit": ("weapons: {bow: {accuracy: %s}}", 0, 0.01),
    "`magazine` holds 2": ("weapons: {bow: {magazine: 2, attack_rounds: %s}}", 3, 2),
    "only a shield": ("items: {board: {cover: 0.5, kind: %s}}", "armour", "shield"),
    "needs a melee": (
        "skills: {s: {target: enemy, effects: [{strike: {weapon: %s}}]}}\nclasses: {archer: {skills: [s]}}",
        "melee",
        "ranged",
    ),
    "did you mean 80%": ("statuses: {dazed: {modifiers: {accuracy: %s}}}", 80, 2),
    "harms friends": ("skills: {s: {target: %s, radius: 99, effects: [{damage: 9}]}}", "ground", "enemy"),
    "and no enemy": ("orders: {o: {affects: %s, effects: [{damage: 9}]}}", "friends", "all"),
    "nobody to hit": ("skills: {s: {target: %s, effects: [{strike: {weapon: melee}}]}}", "none", "enemy"),
    "as wide as `blast`": ("weapons: {pot: {kind: thrown, smoke: 2, blast: %s}}", 0, 64),
    "reaches nobody": ("weapons: {bow: {range: {effective: 1, max: %s}}}", "1.200", 1200),
    "to patch 'longbow'": ("weapons: {longbwo: {%s: 50}}", "damage", "name"),
    "is no attack": (
        "manoeuvres: {swing: {roll: 6, effect: throw}, ward: {use: defence, roll: parry}}\n"
        "classes: {archer: {steel: {prefers: {attack: %s}}}}",
        "ward",
        "swing",
    ),
    "for a deadline": (scenario(ZONE, "objectives: [{kind: reach, zone: z, phases: %s}]"), 3, 1),
    "drawn after 20": (scenario("name: x", "objectives: [{kind: survive, phases: %s}]"), 21, 20),
    "only 10 phases": (scenario(CAMP, "objectives: [{kind: hold, camp: c, phases: %s}]"), 11, 10),
    "needs 2 units": (scenario(ZONE, "objectives: [{kind: reach, zone: z, units: %s}]"), 2, 1),
    "starts in the zone": (scenario("zones: {z: {at: [100, %s]}}", "objectives: [{kind: reach, zone: z}]"), 228, 229),
    "from the start": (
        scenario("camps: {c: {at: [1, 1], owner: %s}}", "objectives: [{kind: capture, camp: c}]"),
        "blue",
        "red",
    ),
    "`phase_limit` is 20": (scenario("triggers: [{when: {phase: %s}}]"), 21, 20),
    "never deploy": (scenario("%s", "reserves: [{id: cy, class: archer}]"), "name: x", CAMP),
    "at most 4": ("orders: {o: {cost: %s, effects: [{heal: 1}]}}\n" + scenario("name: x", "orders: [o]"), 5, 4),
    "has no shield": (
        scenario("name: x", "units: [{id: a, class: archer, at: [99, 99], shield_raised: %s}]"),
        "yes",
        "no",
    ),
    "starts crouched instead": (
        "rulesets: {standard: {turn: {prone: %s}}}\n"
        + scenario("name: x", "units: [{id: a, class: archer, at: [99, 99], prone: yes}]"),
        "no",
        "yes",
    ),
    "no effect on a melee": ("weapons: {pike: {kind: melee, prone: %s}}", "yes", "no"),
    "can walk to 'c'": (scenario(CAMP, "objectives: [{kind: capture, camp: c}]", RIVER), 1024, 850),
    "can walk to 'z'": (scenario(ZONE + ", triggers: [{when: {zone: z, side: blue}}]", "", RIVER), 1024, 850),
    "never fight": ("classes: {archer: {weapon: null}}\n" + scenario("name: x", "", RIVER), 1024, 850),
}


@pytest.mark.parametrize("words", CASES)
def test_a_warning_and_its_near_miss(warnings, words):
    text, senseless, sensible = CASES[words]
    (warning,) = warnings(text % senseless)
    assert warning.startswith("pack.yaml:")
    assert ": warning: " in warning
    assert words in warning
    assert warnings(text % sensible) == []


@pytest.mark.parametrize(
    ("height", "keys", "warned"), [(120, "", True), (20, "", False), (120, ", through_solids: true", False)]
)
def test_a_camp_whose_middle_is_walled_off_cannot_be_taken(warnings, height, keys, warned):
    """Over a low wall a soldier is in contact with the middle."""
    pen = f"walls: [{{points: [[740, 740], [860, 740], [860, 860], [740, 860], [740, 740]], height: {height}}}]"
    camp = f"camps: {{c: {{at: [800, 800], radius: 160{keys}}}}}"
    found = warnings(scenario(camp, "objectives: [{kind: capture, camp: c}]", pen))
    assert ["can walk to 'c'" in each for each in found] == [True] * warned


def test_of_three_sides_the_one_that_can_meet_no_enemy_is_named(warnings):
    def text(green_team):
        green = f"green: {{team: {green_team}, units: [{{id: cy, class: archer, at: [800, 800]}}]}}"
        sides = f"scenarios: {{duel: {{sides: {{red: {{team: north}}, {green}}}}}}}"
        return f"classes: {{archer: {{weapon: null}}}}\nmaps: {{field: {{{RIVER % 1024}}}}}\n{sides}"

    (warning,) = warnings(text("own"))
    assert "sides.blue: warning: it can never fight" in warning
    (warning,) = warnings(text("north"))
    assert "the sides can never fight" in warning


def test_a_breakable_wall_bars_only_a_side_that_cannot_break_it(warnings):
    wall = "walls: [{points: [[0, 300], [1024, 300]], breakable: true}]"
    text = scenario(CAMP, "objectives: [{kind: capture, camp: c}]", wall) + "\nclasses: {archer: {thrown: keg}}"
    assert len(warnings(text + "\nweapons: {keg: {kind: thrown}}")) == 1
    assert warnings(text + "\nweapons: {keg: {kind: thrown, breaks_cover: true}}") == []


def test_a_map_that_has_passed_is_built_again_only_when_something_on_it_changes(write, tmp_path, monkeypatch):
    monkeypatch.setenv(paths.CACHE_VARIABLE, str(tmp_path / "cache"))
    built, build = [], placement.build_layout
    monkeypatch.setattr(placement, "build_layout", lambda spec, props: built.append(spec) or build(spec, props))
    pack = "props: {post: {solids: [{size: [%s, 10, 99]}]}}\nmaps: {field: {props: [{prop: post, at: [127, 100]}]}}\n"
    load(write(pack % 10), scenario="duel")
    load(write(pack % 10 + "weapons: {bow: {damage: 1}}"), scenario="duel")
    assert len(built) == 1
    for misfit in (pack % 40, pack % 10 + "classes: {archer: {radius: 24}}") * 2:
        with pytest.raises(ContentError, match="in a solid"):
            load(write(misfit), scenario="duel")
    (tmp_path / "cache" / "sound-maps.txt").write_bytes(b"\xff\x00damaged")
    load(write(pack % 10), scenario="duel")
