"""Every key of Steel changes how some fight goes. A new key fails here until it is shown to."""

import re
from functools import cache
from typing import get_args

import pytest

from sim.ai.steel.answers import random_answer
from sim.combat_models.steel.fighters import steel_of
from sim.combat_models.steel.footing import pace_of
from sim.combat_models.steel.view import fighter_view
from sim.core.state_rows import Gait
from sim.specs.content import Content
from sim.specs.steel import Steel
from tests.sim.combat.steel.loaded_fights import tables
from tests.sim.combat.steel.test_properties import melee
from tests.sim.combat_models.steel.field import PURE, QUIET, SECTIONS, STURDY, a, answer_until, b, drill, fighter
from tests.sim.helpers import CERTAIN, SURE
from tests.sim.specs.test_every_key import FOR_STEEL, keys_of

MELEES = 300
CLUMSY = Steel(botch_ones=1, knockout_number=10)
ATTRIBUTES = ("strength", "agility", "toughness", "endurance", "health", "willpower", "wit", "perception")
TANKS = a(steel=STURDY), b(steel=STURDY)


def under(path, **changes):
    return {f"{path}.{key}".replace("__", "."): value for key, value in changes.items()}


def rules(**changes):
    return under("rulesets.standard.steel", **changes)


# These are changed in every row of their section, and shown by random fights with no battlefield.
IN_ANY_MELEE = {
    **under("rulesets.steel", botch_ones=2, botched_evasion=0, botched_attack=1, halving=0, stance_dice=0),
    **under("rulesets.steel", stance_cost=0, blunt_bleeding=1, knockdown_number=2, knockout_number=2, check_level=1),
    **under("rulesets.steel", check_dice=0, knockout_die=1, long_reach=1),
    **under("rulesets.steel.slipping", two=2),
    **under("manoeuvres", basic=False, cost=1, cost_with={}, repeats="foe", repeat_cost=3, proficiency=0, roll=2),
    **under("manoeuvres", needs=("prone",), evasion=True, unarmed=True, declared_as=(), reach=6),
    **under("manoeuvres", shortens=2, reach_share=0, haste=0, ignores_stance=True, met_by=("evasion",), grip="full"),
    **under("manoeuvres", amount=5, light=0),
    **under("manoeuvres.wound", zones=("V",), damage=5, harm="blunt", most=1, heft=3, metal="gloves", metal_damage=9),
    **under("manoeuvres.wound.draw", soft_armour=9, soft=5, curved=5, hard=5),
    **under("manoeuvres.follow_ups", manoeuvres=("kick",), aim="V", same_aim=True),
    "manoeuvres.cut.effect": "throw",
    "manoeuvres.punch.use": "defence",
    "manoeuvres.twitch.forms": ("thrust",),
    **under("steel_weapons", reach=1, hands=2, defence=2, blade=False, curved=True, hook=True, paired=True),
    "steel_weapons.longsword.half_sword": None,
    **under("steel_weapons.swing", target_number=2, damage=5, harm="blunt"),
    **under("steel_weapons.thrust", target_number=2, damage=5, harm="blunt"),
    **under("hit_zones", motion="thrust", regions=("head",)),
    **under("body_regions", knockdown_from=1, knockout_from=1, blunt_knockout_from=1),
    **under("body_regions.levels", shock=0, pain=0, blood_loss=9, effect="out"),
    "hazards.target_numbers": (10,) * 5,
}


def changed(spec, path, value):
    if not path:
        return value
    if spec is None:
        return None
    if isinstance(spec, tuple):
        return tuple(changed(each, path, value) for each in spec)
    if isinstance(spec, dict):
        if path[0] in spec:
            return spec | {path[0]: changed(spec[path[0]], path[1:], value)}
        return {name: changed(row, path, value) for name, row in spec.items()}
    return spec.model_copy(update={path[0]: changed(getattr(spec, path[0]), path[1:], value)})


def fought(seed, content=None, rules=CLUMSY):
    return [(events, vars(fight["ada"]).copy()) for fight, _, _, events in melee(seed, random_answer, content, rules)]


usually = cache(fought)


@pytest.mark.parametrize("key", IN_ANY_MELEE)
def test_a_key_changes_some_melee(key):
    path, value = key.split("."), IN_ANY_MELEE[key]
    is_rule = path[0] == "rulesets"
    change = {"rules": changed(CLUMSY, path[2:], value)} if is_rule else {"content": changed(tables(), path, value)}
    assert any(fought(seed, **change) != usually(seed) for seed in range(MELEES))


def built(patch):
    bonuses = {"strength": 3, "dexterity": 3, "constitution": 3, "intelligence": 3, "speed": 3, "perception": -3}
    soldier = a(attributes=bonuses, shield=0.5, armour="coat")
    soldier["classes"]["a"]["steel"] = {}
    return fighter_view(drill(soldier, items={"coat": {"kind": "armour"}}, patch=patch).view.board, "a").build


def exchanged(patch):
    armoured = b(
        steel={"wears": ["leather", "mail_gloves"], "proficiency": 4, "prefers": {"defence": "block"}}, shield=0.5
    )
    battle = drill(a(steel={"prefers": {"attack": "cut"}}), armoured, patch=patch)
    battle.wait(0.5)
    return (
        battle.attack("b"),
        fighter_view(battle.view.board, "b").build.move,
        fighter_view(battle.view.board, "b").build.metal,
    )


def dawdled(patch):
    eager = STURDY | {"prefers": {"attack": "cut", "share": 0.6}}
    battle = drill(a(steel=eager), b(steel=STURDY | {"prefers": {"share": 0.1}}), rules=QUIET, patch=patch)
    steel_of(battle.battle._board).give_initiative("a", "b")
    battle.wait(0.5)
    return battle.attack("b")


def shot(patch):
    target = b((500, 1100), shield=0.01, shield_raised=True)
    return drill(a(gun=SURE | {"attack_rounds": 4}), target, rules=CERTAIN, patch=patch).attack("b")


def charged(patch):
    battle = drill(a((410, 500), steel=STURDY), TANKS[1], rules=QUIET, patch=patch)
    battle.step(90, ticks=45, gait="run", through=True)
    return battle.attack("b")


def uphill(patch):
    ramp = {"maps.field.plateaus": [{"at": (500, 100), "size": (3000, 600), "height": 150, "edge": 400}]}
    return fighter(drill(patch=ramp | patch), "a").pool


def ranked(patch):
    rank = [a((500 + side * 40, 500), name=f"friend{side}") for side in (-1, 1)]
    battle = drill(a(blade={"steel": "spear"}), *rank, rules=PURE, patch=patch)
    battle.attack("b")
    answer_until(battle, "a", "attack", colour="red")
    return battle.view.prompt.options


def pressed(patch):
    battle = drill(*TANKS, rules=PURE, patch=patch)
    battle.attack("b")
    answer_until(battle, "a", "colour", stance="neutral")
    battle.declare("red"), battle.declare("white"), battle.declare("cut", 2, "I")
    return battle.view.prompt.options


def on_bad_ground(ground):
    def scene(patch):
        battle = drill(*TANKS, patch=ground | patch)
        events = battle.attack("b")
        battle.pass_phases(2, then="a")
        return [event for event in events + battle.attack("b") if event.get("purpose") == "terrain"]

    return scene


def paced(gait):
    def scene(patch):
        battle = drill(a((500, 440)), rules=QUIET, patch=patch)
        return pace_of(battle.battle._board, 0, Gait.NONE if gait == "still" else Gait[gait.upper()])

    return scene


def fled(foes, gait="run"):
    def scene(patch):
        crowd = [b((500 + 36 * side, 590), name=f"c{side}") for side in (-1, 1)[: foes - 1]]
        return drill(*crowd, rules=QUIET, patch=patch).move((500, 200), gait=gait).of("roll", purpose="slip")

    return scene


def surprised(facing):
    return lambda patch: drill(b(facing=facing), rules=QUIET | {"sight.flank_chance": 0}, patch=patch).attack("b")


def stalked(activations):
    def scene(patch):
        walls, hidden = [{"at": (400, 500), "size": (16, 500, 120)}], QUIET | {"sight.flank_chance": 0}
        battle = drill(a((300, 1000), movement=4000), b(facing="north"), rules=hidden, solids=walls, patch=patch)
        battle.move((300, 200))
        for _ in range(activations):
            battle.switch_to("a")
        battle.move((500, 200))
        return battle.attack("b")

    return scene


def smitten(patch):
    effects = [{"strike": {"weapon": "melee", "accuracy": 1.5, "damage": 2}}, {"damage": 32}]
    battle = drill(
        a(skills=["smite"]), b(steel=STURDY), skills={"smite": {"target": "enemy", "effects": effects}}, patch=patch
    )
    fighter(battle, "b").pool = 0
    return battle.skill("smite", target="b")


def felled(patch):
    battle = drill(b((500, 1500)), active=None, patch=patch)
    fighter(battle, "a").prone = True
    return battle.end_phase()


ON_THE_FIELD = {
    built: {
        **rules(derive__ordinary=2, derive__per_point=0, derive__proficiency=1),
        **{f"rulesets.standard.steel.derive.{name}": ["perception"] for name in ATTRIBUTES[:-1]},
        "rulesets.standard.steel.derive.perception": ["speed"],
        **under("classes.a.steel", **dict.fromkeys((*ATTRIBUTES, "proficiency"), 1)),
        **under("classes.a.steel", sheathed=True, wears=["helmet"], loose_objects=True),
        **under("weapons.a_blade", steel="mace", proficiency=1),
        "items.coat.steel": "plate",
        "steel_weapons.dagger.default_for": "melee",
        "steel_items.buckler.default_for": "shield",
    },
    lambda patch: fighter_view(drill(a(blade=None), patch=patch).view.board, "a").weapon: {
        "classes.a.steel.weapon": "dagger"
    },
    exchanged: {
        **rules(exchange_time=0.5),
        "rulesets.standard.melee.pure": True,
        **under("classes.a.steel.prefers", attack="thrust", share=0.1),
        **under("steel_items.mail_gloves", metal=None, pool_load=3, move_load=3),
        "steel_items.small_shield.defence": 2,
    },
    shot: {
        **rules(shield_dice=1),
        **under("steel_weapons.arrow", strength=1, missile__target_number=5, missile__damage=-3, missile__harm="blunt"),
        "steel_items.small_shield.missile_defence": 2,
    },
    lambda patch: shot(patch and patch | {"body_regions.leg.struck_at": "head"}): {
        "body_regions.head.struck_at": "legs"
    },
    smitten: {
        **rules(modifier_dice=0, modifier_levels=0, health_per_level=32),
        **under("steel_items.heavy_plate", armour=0, regions=[]),
    },
    charged: rules(charge_time=2, charge_turn=180),
    uphill: rules(footing_dice=1, footing_rise=100),
    ranked: rules(rank_gap=10),
    pressed: rules(step_back=0),
    dawdled: {**rules(second_within=0.1), "classes.b.steel.prefers.defence": "duck_and_weave"},
    on_bad_ground({"maps.field.paint": [{"look": "mud", "at": (500, 580), "radius": 40}]}): {
        **rules(terrain_dice=5),
        "hazards.marsh.surfaces": ["sand"],
    },
    on_bad_ground({"maps.field.solids": [{"at": (x, 490), "size": (8, 40, 30)} for x in (465, 535)]}): {
        "hazards.cramped.walls": 4
    },
    on_bad_ground({"maps.field.plateaus": [{"at": (500, 700), "size": (600, 490), "height": 90, "edge": 8}]}): {
        "hazards.ledge.drop": 500
    },
    paced("run"): rules(paces__yard=12, paces__hurried=2),
    paced("sprint"): rules(paces__sprint=3),
    lambda patch: paced("run")(rules(paces__hurried=2) | patch): rules(
        paces__still=0.5, paces__cautious=0.5, paces__normal=0.01
    ),
    fled(2, "sprint"): rules(slipping__sprinting=[2, 2, 2]),
    fled(3): rules(slipping__several=2, slipping__crowd=2),
    lambda patch: fled(3)(rules(slipping__crowd=2) | patch): rules(slipping__many=2),
    surprised("east"): rules(surprise__inattentive=2),
    surprised("north"): rules(surprise__blindsided=2),
    stalked(0): rules(surprise__known=2),
    stalked(1): rules(surprise__startled=2),
    felled: {"statuses.prone.plight": "lame"},
}
SCENES = {key: scene for scene, changes in ON_THE_FIELD.items() for key in changes}
usual = cache(lambda scene: scene({}))


@pytest.mark.parametrize("key", SCENES)
def test_a_key_changes_the_outcome_of_its_scene(key):
    scene = SCENES[key]
    assert scene({key: ON_THE_FIELD[scene][key]}) != usual(scene)


def test_every_key_is_shown():
    sections = (*SECTIONS, "rulesets", "weapons", "items", "classes", "statuses")
    keys = {key for name in sections for key in keys_of(get_args(Content.model_fields[name].annotation)[1], name)}
    own = {key for key in keys if key.startswith(SECTIONS + FOR_STEEL)}
    on_the_field = {f"{section}.{rest}" for section, _, rest in (key.split(".", 2) for key in SCENES)}
    in_a_melee = {re.sub(r"\.(cut|punch|twitch|longsword)\.", ".", key) for key in IN_ANY_MELEE}
    assert on_the_field | in_a_melee == own
