"""Light and weather (B45)."""

import pytest

from asharena.packs import load_content
from sim.battle import Battle
from sim.combat.profiles import outfit_of
from sim.combat.skies import fold_under
from sim.core.state import Sky
from sim.specs.soldier import Soldier
from tests.sim.helpers import CERTAIN, SILENT, TEST, blue, drill, red

SKIES = {
    "lights": {"day": {}, "night": {"modifiers": [{"sight": 0.25}]}},  # 500, of the 600 between `a` and `b`
    "weathers": {"fog": {"modifiers": [{"sight": 0.5}]}, "gale": {"modifiers": [{"accuracy": 0.5}]}},
}
NIGHT = {"light": "night"}


def lamp(x, y, radius=100):
    return {"maps.field.lamps": [{"at": (x, y), "radius": radius}]}


def look(battle):
    return battle.wait(TEST).readings().each("verdict", "detail")[0]


def test_b45_night_and_fog_multiply_the_range_of_sight_and_only_fog_that_of_lit_soldiers():
    unit = drill(scenario=NIGHT | {"weather": "fog"}, **SKIES).unit("a")
    assert (unit.sight_range, unit.lit_range) == (250, 1000)


def test_b45_night_hides_a_soldier_beyond_the_shortened_range():
    battle = drill(scenario=NIGHT, **SKIES)
    assert (look(battle), battle.known("blue"), battle.known("red")) == (("unspotted", "dark"), set(), set())
    battle.move((500, 600))
    assert battle.wait(2 * TEST).of("shot", unit="b")


@pytest.mark.parametrize(("east", "lit"), [(600, True), (600.5, False)])
def test_b45_lamplight_shows_a_soldier_within_its_radius_to_one_who_stays_hidden(east, lit):
    battle = drill(scenario=NIGHT, rules=SILENT, patch=lamp(east, 500), **SKIES)
    assert (look(battle)[0], battle.known("blue")) == ("queued" if lit else "unspotted", set())


def test_b45_fog_hides_even_a_lit_soldier():
    battle = drill(red(at=(500, 1600)), scenario=NIGHT | {"weather": "fog"}, patch=lamp(500, 500), **SKIES)
    assert look(battle) == ("unspotted", "too_far")


def test_b45_a_shot_shows_the_shooter_for_the_rest_of_the_phase():
    battle = drill(scenario=NIGHT, rules=CERTAIN, patch=lamp(500, 1100), **SKIES)
    foreseen = battle.view.attacks()[0].answer
    events = battle.attack("b")
    assert (events.of("exposure_test")[0]["watchers"][0]["detail"], foreseen.chance) == ("dark", 0.8)
    assert events.of("shot", kind="retaliation")
    assert look(battle)[0] != "unspotted"
    battle.pass_phases(2, then="a")
    assert (look(battle), battle.known("red")) == (("unspotted", "dark"), set())


def test_b45_one_who_burns_is_seen_for_as_long_as_it_does():
    extras = {
        "statuses": {"burning": {"glows": True, "phases": 1}},
        "skills": {"torch": {"effects": [{"status": "burning"}], "wind_up": 0}},
    }
    battle = drill(blue(skills=["torch"]), scenario=NIGHT, rules=SILENT, **SKIES, **extras)
    battle.skill("torch")
    assert battle.known("red") == {"a"}
    battle.pass_phases()
    assert battle.known("red") == set()


def test_b45_a_trigger_changes_the_sky():
    triggers = [{"when": {"phase": 2}, "light": "day"}, {"when": {"phase": 3}, "weather": "gale"}]
    battle = drill(scenario=NIGHT | {"triggers": triggers}, **SKIES)
    events = battle.pass_phases(2, then="a")
    assert events.of("sky").each("light", "weather") == [("day", None), ("day", "gale")]
    assert battle.view.attacks()[0].chance == pytest.approx(0.4)


def test_b45_a_saved_battle_keeps_a_changed_sky_and_refuses_an_unknown_one():
    battle = drill(scenario={"triggers": [{"when": {"phase": 2}, "light": "night"}]}, **SKIES)
    assert "sky" not in battle.battle.to_plain()
    battle.pass_phases()
    content, plain = battle.battle.content, battle.battle.to_plain()
    assert Battle.from_plain(content, "drill", 0, plain).view("red").units["b"].sight_range == 500
    with pytest.raises(ValueError, match=r"sky\.light"):
        Battle.from_plain(content, "drill", 0, plain | {"sky": {"light": "noon", "weather": None}})


def test_b45_the_dark_hides_from_each_of_three_sides_alike():
    third = red("c", (900, 500), "west") | {"side": "green"}
    battle = drill(third, scenario=NIGHT, patch=lamp(500, 1100), **SKIES)
    assert [battle.known(side) for side in ("blue", "red", "green")] == [{"b", "c"}, set(), {"a", "b"}]


def test_b45_rain_spoils_bows_and_powder_but_not_a_sling():
    content = load_content(scenario="night_raid")

    def kept(weapon):
        outfit = outfit_of(content, Soldier.model_validate({"id": "a", "class": "slavus", "weapon": weapon}))
        wet = fold_under(Sky(None, "rain"), content, content.rulesets["standard"], outfit, ())
        return wet.ranged.handling

    assert [kept(weapon) for weapon in ("longbow", "musket", "sling")] == [0.75, 0.6, 1]
