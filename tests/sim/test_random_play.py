"""What must be true all through any battle."""

import json
import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from sim.fog import seen_by
from sim.sight.body import new_scratch, sees, visible_points
from sim.sight.casting import cast
from sim.space.floors import are_level, has_room
from sim.specs.measures import CROUCHED_EYE, PRONE_EYE, STANDING_EYE
from tests.sim.random_play import BRAWLS, SCENARIOS, played


@pytest.fixture(scope="module", params=BRAWLS + SCENARIOS, ids=str)
def game(request):
    return played(request.param)


def fielded(battle):
    """Every unit on the field, as its own side sees it."""
    views = [battle.view(side) for side in battle.sides]
    return [
        unit for view in views for unit in view.units.values() if (unit.side, unit.presence) == (view.side, "field")
    ]


def smoke_of(view):
    return np.array(view.smoke, float).reshape(-1, 4)


def between_activations(game):
    return [
        turn.after for turn in game.turns if any(event["event"] in ("end_activation", "phase") for event in turn.events)
    ]


def test_b13_the_battle_ends_and_says_so_last(game):
    last = game.turns[-1].after
    assert last.over
    assert [event for event in game.events if event["event"] == "end"] == [game.events[-1]]
    assert (game.events[-1]["winner"], game.events[-1]["state_hash"]) == (last.winner, last.state_hash())


def test_events_are_numbered_without_gaps_and_survive_json(game):
    assert [event["seq"] for event in game.events] == list(range(len(game.events)))
    assert json.loads(json.dumps(game.events, allow_nan=False)) == game.events


def test_b1_nobody_stands_in_a_solid_or_in_another_body(game):
    for battle in between_activations(game):
        units, world = fielded(battle), battle.view(battle.deciding).space.world
        assert [unit.id for unit in units if not has_room(world, *unit.position, unit.radius)] == []
        for one, other in combinations(units, 2):
            apart = math.dist(one.position[:2], other.position[:2]) >= one.radius + other.radius - 0.02
            assert apart or not are_level(world, one.position[2], other.position[2])


def test_no_resource_is_overdrawn_or_overfilled(game):
    for battle in between_activations(game):
        for unit in fielded(battle):
            assert 0 < unit.health <= unit.max_health
            assert 0 <= unit.stamina <= unit.max_stamina
            assert 0 <= unit.loaded <= unit.magazine
            assert min(unit.ammo or 0, unit.throws or 0, unit.cooldown) >= 0
    for name in ("remaining", "command_points", "health", "loaded", "stamina"):
        assert min(event.get(name, 0) for event in game.events) >= 0


def test_b17_knowledge_equals_a_recomputation_between_activations(game):
    scratch = new_scratch()

    def in_sight(view, watcher, other):
        (x, y, z), (east, north, _) = watcher.position, other.position
        off = abs((math.degrees(math.atan2(east - x, north - y)) - watcher.facing + 180) % 360 - 180)
        record = next(unit for unit in plain if unit["id"] == other.id)
        lamplit = any(math.dist(lamp[:3], other.position) <= lamp.radius for lamp in view.space.layout.lamps)
        sight = watcher.lit_range if lamplit or record.get("has_fired") or record.get("glows") else watcher.sight_range
        if off > watcher.fov / 2 + 1e-6 or math.dist((x, y), (east, north)) > sight + 0.01:
            return False
        if (board := battle._board).setup.engines:  # boxes hide others, and have eyes and points of their own (B46)
            return cast(board.scene, *(board.units[board.setup.index_of[unit.id]] for unit in (watcher, other))) != 0
        eye = x, y, z + (PRONE_EYE if watcher.prone else CROUCHED_EYE if watcher.crouched else STANDING_EYE)
        pose = other.crouched + other.prone
        return visible_points(view.space.world, smoke_of(view), scratch, *eye, *other.position, pose) != 0

    for battle in between_activations(game):
        units = fielded(battle)
        plain, teams = battle.to_plain()["units"], battle.scenario.teams()
        for team, view in ((team, battle.view(team[0])) for team in teams):
            records = {
                unit["id"]: unit if len(teams) == 2 else unit.get("known_to", {}).get(team[0], {}) for unit in plain
            }
            revealed = {unit for unit, record in records.items() if record.get("revealed")}
            own, enemies = ([unit for unit in units if (unit.side in team) == ours] for ours in (True, False))
            expected = {
                enemy.id
                for enemy in enemies
                if enemy.id in revealed or any(in_sight(view, unit, enemy) for unit in own)
            }
            assert {
                enemy.id for enemy in enemies if enemy.id in view.units and view.units[enemy.id].presence == "field"
            } == expected


def test_b14_every_shot_logs_a_clear_ray(game):
    battles = [game.start, *(turn.after for turn in game.turns)]
    for (before, _), turn in zip(pairwise(battles), game.turns, strict=True):
        aimed = [event for event in turn.events if event["event"] == "shot" and event["weapon"] != "thrown"]
        # Covering fire after a throw may go through cover that the throw has just broken.
        views = [battle.view(battle.deciding) for battle in (before, turn.after)] if aimed else []
        for shot in aimed:
            assert any(sees(view.space.world, smoke_of(view), *shot["from"], *shot["to"]) for view in views), shot


def test_b29_every_living_watcher_has_a_verdict_at_every_test(game):
    on_field = {}
    for event in game.events:
        if event["event"] == "arrive":
            on_field[event["unit"]] = event["side"]
        elif event["event"] in ("fall", "retreat"):
            del on_field[event["unit"]]
        elif event["event"] == "exposure_test":
            verdicts = {watcher["unit"]: watcher["verdict"] for watcher in event["watchers"]}
            enemies = game.start.scenario.enemies_of(event["mover_side"])
            assert verdicts.keys() == {unit for unit, side in on_field.items() if side in enemies}
            assert set(event["queue"]) == {unit for unit, verdict in verdicts.items() if verdict in ("fired", "queued")}


def test_b29_exactly_those_whose_verdict_is_fired_react(game):
    expected, reacted = set(), set()
    for event in game.events:
        if event["event"] in ("exposure_test", "end"):
            assert reacted == expected
            expected = {watcher["unit"] for watcher in event.get("watchers", ()) if watcher["verdict"] == "fired"}
            reacted = set()
        elif event["event"] == "exchange" and event["cause"] == "reaction":
            reacted |= event["fighters"].keys() & expected
        elif event["event"] == "shot" and event["kind"] == "reaction" and not event["opportunity"]:
            reacted.add(event["unit"])


def test_b30_a_shots_modifiers_multiply_to_its_chance(game):
    cap = game.start.ruleset.fire.max_chance
    for shot in (event for event in game.events if event["event"] == "shot"):
        assert shot["chance"] == pytest.approx(min(cap, math.prod(shot["modifiers"].values())))


def test_events_alone_give_every_units_place_health_and_stance(game):
    picture = {}
    for event in game.events:
        unit = picture.setdefault(event["target"] if event["event"] == "shot" else event.get("unit"), {})
        if "slot" in event:  # of a further weapon, whose load is not the unit's `loaded` (B46)
            unit["health"] = event.get("health", unit["health"])
        elif event["event"] in ("arrive", "stance", "face", "health", "reloaded"):
            unit |= event
        elif event["event"] in ("move", "push"):
            unit |= {"position": event["to"], "facing": event.get("facing", unit["facing"])}
        elif event["event"] == "shot":
            unit["health"], picture[event["unit"]]["loaded"] = event["health"], event["loaded"]
    for unit in fielded(game.turns[-1].after):
        assert tuple(picture[unit.id]["position"]) == unit.position
        for name in ("health", "loaded", "crouched", "shield_raised"):
            assert picture[unit.id][name] == getattr(unit, name), (unit.id, name)


def words_in(value):
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from words_in(part)
    elif isinstance(value, str):
        yield value


def test_b17_a_sides_events_never_name_an_enemy_that_it_does_not_know(game):
    for side in game.start.sides:
        hostile = game.start.scenario.enemies_of(side)
        enemies = {soldier.id for own, soldier in game.start.scenario.roster() if own in hostile}
        unknown = set(enemies)
        for event in seen_by(game.events, side):
            if event["event"] in ("sighted", "fall"):
                unknown.discard(event["unit"])
            if event["event"] not in ("say", "aggro"):
                assert unknown.isdisjoint(words_in(event)), event
            if event["event"] in ("lost", "retreat") and event["unit"] in enemies:
                unknown.add(event["unit"])
        shown = game.turns[-1].after.view(side).units.values()
        assert enemies - unknown == {
            unit.id for unit in shown if unit.side in hostile and unit.presence != "remembered"
        }
