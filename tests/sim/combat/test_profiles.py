"""Attributes, classes and modifiers (W1, W2, W8)."""

import pytest

from sim.specs.effects import Modifiers
from tests.sim.helpers import TEST, blue, drill, red
from tests.sim.random_play import built_in

SKILL = {"curse": {"share": 0, "cooldown": 10, "radius": 2000, "affects": "enemies", "effects": [{"damage": 100}]}}
PACK = {"pack": {"load": 0.2}}


def measured(defined=(), **keys):
    """What `a` can do with these class keys and `defined` items, found by trying it."""
    gear = {"gun": {"damage": 100, "aim_time": 10}, "blade": {"damage": 100}, "shield": 0.4, "shield_raised": True}
    battle = drill(blue(skills=["curse"], **gear, **keys), red(at=(500, 700)), items=dict(defined), skills=SKILL)
    unit, options = battle.unit("a"), {(each.style, each.aim): each for each in battle.view.attacks()}
    shot, blow = options["shoot", "body"], options["charge_in", "body"]
    found = {
        "health": unit.health,
        "stamina": unit.stamina,
        "movement": battle.mover.allowance,
        "sight": unit.sight_range,
        "aggro": unit.aggro,
        "chance": shot.chance,
        "shot": shot.damage,
        "critical": shot.critical_damage,
        "blow": blow.damage,
        "chance against": shot.answer.chance,
        "damage against": shot.answer.damage,
        "skill": -battle.skill("curse").of("health")[0]["change"],
    }
    battle.switch_to("a")
    found["cooldown"] = int(battle.view.skills()[0].why_not.split()[6])
    battle.pass_phases(then="b")
    first = battle.wait(20 * TEST).of("shot")[0]
    found["aim"], found["reaction"] = first["tick"] // 48, first["chance"]
    return found


ORDINARY = {
    "health": 1000,
    "stamina": 90,
    "movement": 1000,
    "sight": 2000,
    "aggro": 1,
    "chance": 0.8,
    "shot": 100,
    "critical": 175,
    "blow": 100,
    "chance against": 0.48,
    "damage against": 10,
    "skill": 100,
    "cooldown": 10,
    "aim": 16,  # exposure tests until its first reaction
    "reaction": 0.48,
}


def test_w1_a_class_with_no_bonuses_has_exactly_its_stated_numbers():
    assert measured() == pytest.approx(ORDINARY)


@pytest.mark.parametrize(
    ("attribute", "points", "changes"),
    [
        ("strength", 2, {"blow": 110}),
        ("strength", -2, {"blow": 90}),
        ("dexterity", 2, {"chance": 0.8 * 1.06, "reaction": 0.48 * 1.06, "chance against": 0.48 * 0.96}),
        ("constitution", 2, {"health": 1160, "stamina": 108}),
        ("intelligence", 2, {"skill": 120, "cooldown": 7}),
        ("speed", 2, {"movement": 1120}),
        ("perception", 2, {"sight": 2200, "aim": 14, "critical": 189}),
    ],
)
def test_w1_each_attribute_changes_what_it_governs_and_nothing_else(attribute, points, changes):
    assert measured(attributes={attribute: points}) == pytest.approx(ORDINARY | changes)


@pytest.mark.parametrize(("strength", "movement"), [(0, 800), (2, 860)])
def test_w1_strength_lifts_part_of_the_load(strength, movement):
    assert drill(blue(items=["pack"], attributes={"strength": strength}), items=PACK).mover.allowance == movement


def test_w7_an_item_shifts_attributes():
    boots = {"boots": {"attributes": {"speed": 1}}}
    assert drill(blue(items=["boots"], attributes={"speed": 1}), items=boots).mover.allowance == 1120


def test_w7_a_soldiers_weapon_replaces_its_classes_and_its_items_add():
    own = {"sides.blue.units.0.weapon": "b_gun", "sides.blue.units.0.items": ["pack"]}
    unit = drill(blue(items=["pack"]), items=PACK, scenario=own)
    assert (unit.unit("a").ranged, unit.mover.allowance) == ("b_gun", 600)


MODIFIERS = {
    "accuracy": (0.5, {"chance": 0.4, "reaction": 0.24}),
    "reaction_accuracy": (0.5, {"reaction": 0.24}),
    "damage": (2, {"shot": 200, "critical": 350, "blow": 200}),
    "hit": (0.5, {"chance against": 0.24}),
    "movement": (0.5, {"movement": 500}),
    "sight": (0.5, {"sight": 1000}),
    "aim_time": (0.5, {"aim": 8}),
    "shield": (2, {"chance against": 0.16}),
    "ward": (0.25, {"chance against": 0.36}),
    "armour": (3, {"damage against": 7}),
    "aggro": (2, {"aggro": 3}),
}


@pytest.mark.parametrize("name", sorted(Modifiers.model_fields.keys() - {"command_points", "only", "against"}))
def test_w8_each_modifier_changes_what_it_names_and_nothing_else(name):
    value, changes = MODIFIERS[name]
    found = measured(items=["charm"], defined={"charm": {"modifiers": {name: value}}})
    assert found == pytest.approx(ORDINARY | changes)


def test_w8_factors_multiply_and_the_rest_add():
    charm = {"charm": {"modifiers": {"movement": 0.5, "armour": 3, "ward": 0.5}}}
    found = measured(items=["charm", "charm"], defined=charm)
    assert found == pytest.approx(ORDINARY | {"movement": 250, "damage against": 4, "chance against": 0.12})


CLASSES = {
    "skirmisher": "pirates dexterity 2 speed 2 perception 1",
    "sharpshooter": "pirates dexterity 2 perception 3",
    "pirate_captain": "pirates strength 1 dexterity 2 constitution 2",
    "knight": "kingdom strength 3 constitution 2",
    "armsman": "kingdom strength 2 dexterity 2 perception 1",
    "bowman": "kingdom dexterity 3 perception 2",
    "huscarl": "norse strength 2 dexterity 2 speed 1",
    "gestir": "norse strength 2 dexterity 2 speed 1",
    "halvlik": "norse strength 1 dexterity 2 perception 2",
    "slavus": "gladiators dexterity 1 intelligence 2 speed 2",
    "samnian": "gladiators strength 2 dexterity 1 constitution 2",
    "flammite": "gladiators strength 3 constitution 2",
    "dimochai": "gladiators strength 2 dexterity 2 intelligence 1",
}


def test_w2_the_thirteen_classes_have_their_factions_and_bonuses():
    def summary(kind):
        return " ".join([kind.faction, *(f"{name} {points}" for name, points in kind.attributes if points)])

    assert {name: summary(kind) for name, kind in built_in().classes.items() if kind.faction} == CLASSES


def test_w2_each_class_has_its_own_weapon_and_figure_and_two_skills():
    classes = {name: kind for name, kind in built_in().classes.items() if kind.faction}
    assert len({kind.weapon for kind in classes.values()}) == 13
    assert len({kind.model or name for name, kind in classes.items()}) == 13
    assert min(len(kind.skills) for kind in classes.values()) >= 2
