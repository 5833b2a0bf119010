"""Each test poses one small problem with a plainly best answer."""

import math

import pytest

from sim.ai import make_player
from sim.commands import EndPhase
from tests.sim.helpers import Happenings, blue, drill, red, wall

UNARMED = {"gun": None}
CAMP = {"camps.home": {"at": (500, 1400), "radius": 128, "owner": "red"}}


def problem(*soldiers, points=1, level=(), scenario=(), rules=(), **keys):
    scenario = {"sides.blue.command_points": points, **dict(scenario)}
    rules = {"turn.opening_share": 1, **dict(rules)}
    return drill(*soldiers, active=None, ai_levels={"ai": dict(level)}, scenario=scenario, rules=rules, **keys)


def play_phase(posed):
    """The commands that the AI gives in one phase, and their events."""
    battle, commands, events = posed.battle, [], Happenings()
    player = make_player(battle.content, "ai", 0)
    while not battle.over and not (commands and isinstance(commands[-1], EndPhase)):
        commands.append(player.decide(battle.view(battle.deciding)))
        events += battle.apply(commands[-1])
    return commands, events


def words(commands):
    return [command.word for command in commands]


def test_it_finishes_the_enemy_that_one_shot_can_kill():
    _, events = play_phase(problem(red(**UNARMED), red("c", (700, 1200), health=8, **UNARMED)))
    assert events.of("attack").each("target") == ["c"]


def test_it_gives_the_point_to_the_unit_that_hits_hardest():
    _, events = play_phase(problem(blue("c", (700, 500), gun={"damage": 60}), red(**UNARMED)))
    assert events.of("activation").each("unit") == ["c"]


def test_it_moves_into_effective_range_before_it_shoots():
    short = {"range": {"effective": 300, "max": 700}}
    _, events = play_phase(problem(blue(gun=short), red(**UNARMED)))
    assert "range" not in events.of("shot")[0]["modifiers"]


def test_it_goes_round_a_raised_shield():
    bearer = red(at=(500, 900), shield=0.9, shield_raised=True, sight={"range": 0}, **UNARMED)
    _, events = play_phase(problem(blue(gun={"damage": 40}), bearer))
    assert events.of("attack")[0]["angle"] != "front"


def test_it_ends_behind_cover_facing_the_enemy():
    archer, rules = red(gun={"damage": 60}, movement=0, sight={"fov": 360}), {"reaction.automatic": False}
    posed = problem(blue(movement=400), archer, solids=[wall(38, at=(700, 560))], level={"threat": 1}, rules=rules)
    play_phase(posed)
    unit = posed.unit("a")
    assert unit.crouched and abs(unit.position[0] - 700) < 140 and unit.position[1] < 560
    assert min(unit.facing, 360 - unit.facing) < 30


def crossing(rules=(), **mover):
    """`a` must cross a gap that `b` watches; a hedge hides a longer way."""
    watcher = red(at=(900, 1100), gun={"damage": 80}, movement=0)
    return problem(
        blue(at=(500, 500), facing="north", movement=1600, **UNARMED, **mover),
        watcher,
        rules=rules,
        solids=[wall(100, at=(900, 340), width=560)],
        scenario={
            "zones.far": {"at": (1400, 500), "radius": 100},
            "sides.blue.objectives": [{"kind": "reach", "zone": "far"}],
        },
    )


def southernmost(events):
    return min(move["to"][1] for move in events.of("move"))


def test_it_takes_a_longer_way_to_avoid_reaction_fire():
    posed = crossing()
    assert southernmost(play_phase(posed)[1]) < 340
    assert posed.battle.winner == "blue"


def test_it_reads_the_ruleset_and_goes_straight_when_nobody_reacts():
    assert southernmost(play_phase(crossing({"reaction.automatic": False}))[1]) > 340


def test_it_walks_behind_a_shield_through_fire():
    posed = problem(blue(shield=0.6, blade={"damage": 200}, movement=1200, **UNARMED), red(gun={"damage": 60}))
    commands, events = play_phase(posed)
    assert commands[1].shield_raised
    assert events.of("attack") and set(events.of("move").each("gait")) == {"walk"}


def test_it_sprints_through_fire_that_it_cannot_avoid():
    goal = {"zones.far": {"at": (500, 1400)}, "sides.blue.objectives": [{"kind": "reach", "zone": "far"}]}
    _, events = play_phase(problem(blue(**UNARMED), red(at=(800, 1300), gun={"damage": 30}), scenario=goal))
    assert events.of("move")[0]["gait"] == "sprint"


def test_it_captures_the_camp_that_wins():
    goal = {**CAMP, "sides.blue.objectives": [{"kind": "capture", "camp": "home"}]}
    posed = problem(red(at=(1200, 1100), **UNARMED), scenario=goal)
    play_phase(posed)
    assert posed.battle.winner == "blue"


def test_it_keeps_a_unit_in_the_camp_that_the_enemy_wants():
    camp = {
        "camps.home": {"at": (900, 300), "owner": "blue"},
        "sides.red.objectives": [{"kind": "capture", "camp": "home"}],
    }
    posed = problem(blue("c", (300, 700)), scenario=camp, points=3)
    play_phase(posed)
    assert math.dist(posed.unit("a").position[:2], (900, 300)) <= 128


def test_it_hunts_an_enemy_that_it_has_never_seen():
    posed = problem(red(at=(2600, 2600), facing="north"), solids=[wall(at=(2550, 2540), width=400)], points=4)
    for _ in range(3):
        play_phase(posed)
        posed.end_phase()
    assert posed.unit("b").health < 1000


def test_it_reloads_when_nothing_else_will():
    posed = problem(blue(gun={"magazine": 1}), red(**UNARMED), points=3, rules={"reaction.reloads": "never"})
    assert [word for word in words(play_phase(posed)[0]) if word in ("attack", "reload")] == [
        "attack",
        "reload",
        "attack",
    ]


def test_it_keeps_points_that_carry_over_rather_than_waste_them():
    posed = problem(blue(movement=0, **UNARMED), points=3, rules={"turn.carry_over": 5})
    assert words(play_phase(posed)[0]) == ["end_phase"]


@pytest.mark.parametrize(("damage", "used"), [(3, True), (0.5, False)])
def test_it_uses_a_new_skill_only_if_that_beats_a_plain_attack(damage, used):
    skill = {"target": "enemy", "share": 0, "effects": [{"strike": {"weapon": "ranged", "damage": damage}}]}
    commands, _ = play_phase(problem(blue(skills=["trick"]), red(**UNARMED), skills={"trick": skill}))
    assert ("skill" in words(commands)) == used


@pytest.mark.parametrize(("friend_at", "given"), [((900, 500), True), ((540, 1100), False)])
def test_it_orders_a_barrage_only_where_no_friend_stands(friend_at, given):
    order = {"target": "ground", "radius": 100, "affects": "all", "effects": [{"damage": 90}]}
    posed = problem(blue("c", friend_at), orders={"barrage": order}, scenario={"sides.blue.orders": ["barrage"]})
    assert ("order" in words(play_phase(posed)[0])) == given


@pytest.mark.parametrize(("shield", "order"), [(None, "watch"), (0.5, "suppress")])
def test_with_no_shot_it_watches_a_man_and_suppresses_a_shield(shield, order):
    stuck = blue(movement=0, gun={"range": {"effective": 300, "max": 400}})
    posed = problem(stuck, red(shield=shield, **UNARMED))
    posed.activate("a")
    assert order in words(play_phase(posed)[0])


@pytest.mark.parametrize("at", [(500, 1000), (563, 1087), (890, 700)])
def test_it_takes_a_camp_however_small(at):
    goal = {"camps.well": {"at": at, "radius": 24}, "sides.blue.objectives": [{"kind": "capture", "camp": "well"}]}
    posed = problem(red(at=(1200, 1100), **UNARMED), scenario=goal)
    play_phase(posed)
    assert posed.battle.winner == "blue"


def test_a_unit_too_slow_to_reach_the_next_post_still_advances():
    posed = problem(blue(movement=60, blade={}, **UNARMED), red(**UNARMED))
    for _ in range(5):
        play_phase(posed)
        posed.end_phase()
    assert math.dist(posed.unit("a").position[:2], (500, 1100)) < 420


def test_it_counts_the_friends_that_a_sweep_would_strike():
    sweep = {"radius": 200, "affects": "all", "share": 0, "effects": [{"strike": {"weapon": "melee", "damage": 2}}]}

    def sweeps(friend_at):
        swordsman, friend = (
            blue(blade={}, skills=["sweep"], movement=0, **UNARMED),
            blue("c", friend_at, movement=0, **UNARMED),
        )
        return "skill" in words(
            play_phase(problem(swordsman, friend, red(at=(500, 600), **UNARMED), skills={"sweep": sweep}))[0]
        )

    assert sweeps(friend_at=(900, 500)) and not sweeps(friend_at=(600, 500))


def test_where_the_player_deployed_unseen_changes_no_command():
    def first_phase(x):
        hidden, area = red(at=(x, 2900), facing="north"), {"sides.red.deployment": {"at": (1500, 2900), "radius": 900}}
        return play_phase(problem(blue(sight={"range": 500}), hidden, scenario=area))[0]

    assert first_phase(700) == first_phase(2300)
