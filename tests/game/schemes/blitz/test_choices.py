"""Every action, melee attack and order can be chosen with the keyboard alone, and with the mouse alone."""

import math

import pytest

from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.targeting import STYLES
from sim.commands import Attack, EndActivation, GiveOrder, Suppress, Throw, UseSkill, Watch
from tests.game.yard import HOT_SEAT, unit, yard

SPOT = (700, 760)


@pytest.fixture
def commander(either, content):
    either.start(yard(content, players=HOT_SEAT))
    return either


@pytest.fixture
def hero(commander):
    commander.activate("ada")
    return commander


def act(player, label):
    player.use("Actions")
    player.choose(label)


def duel(player, content, ours, theirs, apart):
    player.start(yard(content, [unit("ada", ours, 800, 600)], [unit("rex", theirs, 800, 600 + apart, "south")]))
    player.activate("ada")


def test_shooting_at_the_head_and_reloading(hero):
    hero.use("Attack")
    hero.use("Aim at the head")
    option = hero.mode.option
    assert hero.sees(f"{option.chance:.0%}") and hero.sees("Aiming at the head")
    hero.use("Attack")
    hero.settle()
    assert hero.commands(Attack) == [Attack(target=option.target, style="shoot", aim="head")]
    assert hero.events("shot")[0]["chance"] == pytest.approx(option.chance)

    hero.finish()
    hero.activate("ada")
    assert hero.sees("2/3 loaded")
    act(hero, "Reload")
    hero.settle()
    assert hero.sees("3/3 loaded")


@pytest.mark.parametrize(
    ("style", "ours", "theirs", "apart"),
    [
        ("regular", "swordsman", "swordsman", 64),
        ("reach", "pikeman", "swordsman", 150),
        ("spring", "swordsman", "swordsman", 96),
        ("charge_in", "swordsman", "dummy", 300),
        ("close_in", "swordsman", "pikeman", 150),
        ("back_off", "pikeman", "swordsman", 64),
        ("back_pedal", "pikeman", "swordsman", 110),
        ("shove", "pikeman", "swordsman", 64),
    ],
)
def test_each_melee_attack(either, content, style, ours, theirs, apart):
    duel(either, content, ours, theirs, apart)
    either.use("Attack")
    either.pick_style(STYLES[style][0])
    either.use("Attack")
    either.settle()
    assert either.commands(Attack) == [Attack(target="rex", style=style)]


def test_throwing_shows_its_arc_and_victims(hero):
    act(hero, "Throw: pot")
    assert hero.sees("Rex: ")
    assert any(mark.key[0] == "curve" for mark in hero.mode.sketches())
    hero.pick_spot(SPOT)
    hero.settle()
    (throw,) = hero.commands(Throw)
    assert math.dist(throw.at, SPOT) < 12


@pytest.mark.parametrize(("label", "kind"), [("Watch", Watch), ("Suppress", Suppress)])
def test_overwatch_on_an_enemy_and_on_a_circle(hero, label, kind):
    act(hero, label)
    hero.pick_unit("sam")
    hero.settle()
    hero.finish()
    hero.activate("bo")
    act(hero, label)
    hero.pick_spot(SPOT)
    hero.settle()
    hero.finish()
    on_enemy, on_circle = hero.commands(kind)
    assert on_enemy.target == "sam" and math.dist(on_circle.at, SPOT) < 12
    assert any(mark.key[1][:2] == (on_circle.at, 192) for mark in hero.mode.sketches())


@pytest.mark.parametrize(("label", "target"), [("Focus", None), ("Cheer on", "bo"), ("Snipe", "sam")])
def test_skills_on_self_friend_and_enemy(hero, label, target):
    act(hero, label)
    if target:
        hero.pick_unit(target)
    hero.settle()
    (command,) = hero.commands(UseSkill)
    assert (hero.match.content.skills[command.skill].name, command.target) == (label, target)


def test_a_skill_on_the_ground(hero):
    act(hero, "Screen")
    hero.pick_spot(SPOT)
    hero.settle()
    ((centre, _),) = hero.match.shown.smoke
    assert math.dist(centre[:2], SPOT) < 40


def test_reserving_a_skill(hero):
    hero.use("Actions")
    hero.adjust("Reserve a skill")
    assert hero.match.view.activation.reserved_skill == "yard_focus"


def test_stance_while_moving_and_at_the_end(hero):
    hero.use("Shield")
    hero.settle()
    hero.use("Crouch")
    hero.settle()
    ada = hero.match.shown.units["ada"]
    assert ada.crouched and ada.shield_raised
    hero.use("Finish")
    hero.use("Shield")
    hero.use("Finish")
    (end,) = hero.commands(EndActivation)
    assert end.crouched and not end.shield_raised


def test_capturing(either, content):
    either.start(yard(content, [unit("ada", "hero", 1300, 400)]))
    either.activate("ada")
    either.use("Capture")
    either.settle()
    assert either.match.shown.camps["well"] == "blue"


def test_retreating_and_deploying(hero):
    act(hero, "Retreat")
    hero.until(CommandView)
    hero.use("Reserves")
    hero.choose("Cy, archer")
    hero.settle()
    assert {figure.id for figure in hero.match.shown.standing() if figure.side == "blue"} == {"bo", "cy"}


@pytest.mark.parametrize("way", ["round", "Lock on", "Run through"])
def test_a_zone_is_a_wall_until_locked_on_or_run_through(either, content, way):
    duel(either, content, "swordsman", "pikeman", 220)
    areas = [mark.key[1] for mark in either.mode.sketches() if mark.key[0] == "area"]
    assert ((800, 820), 176) in [(tuple(centre[:2]), radius) for centre, radius, _ in areas]
    if way != "round":
        either.use(way)
    for _ in range(12):
        either.use("Move")
        either.settle()
    apart = math.dist(either.match.shown.units["ada"].position[:2], (800, 820))
    assert (apart < 175) == (way != "round")


def test_orders_for_all_for_one_and_on_the_ground(commander):
    for label, pick in (("Rally", None), ("Inspire", "bo"), ("Volley", (800, 860))):
        commander.use("Orders")
        commander.choose(label)
        if pick:
            (commander.pick_unit if pick == "bo" else commander.pick_spot)(pick)
        commander.settle()
    rally, inspire, volley = commander.commands(GiveOrder)
    assert (rally.order, inspire.target, volley.order) == ("yard_rally", "bo", "yard_volley")
    assert commander.match.shown.units["rex"].health == 90


def test_holding_fire_and_aggro(commander):
    commander.select("bo")
    commander.use("Hold fire")
    assert commander.match.view.units["bo"].hold_fire and commander.sees("holding fire")
    commander.use("Priorities")
    commander.adjust("Every archer")
    for _ in range(3):
        commander.adjust("Rex")
    assert {"Ignore", "2 watchers", "Mixed"} <= set(commander.texts())
    assert [commander.match.view.units[enemy].aggro for enemy in ("rex", "sam")] == [0, 2]
