"""Views, previews and computer players know nothing of an unseen enemy (B17)."""

import pytest

from sim.ai import make_player
from sim.battle import Battle
from sim.commands import Attack, IllegalCommand, Move
from sim.schemes.blitz.view import order_options
from tests.sim.helpers import SILENT, blue, drill, red, wall
from tests.sim.random_play import BRAWLS, SCENARIOS, built_in, played


def answers(view):
    """All that a player can read from a view, or ask it."""
    told = [view.units, view.activation, view.camps, view.attacks(), view.skills(), order_options(view)]
    told += [view.objectives(view.enemies[0]), [view.why_not(Attack(target=unit)) for unit in view.board.setup.ids]]
    for unit in view.units.values():
        for ask in (lambda at: view.route(Move(to=at)), view.throw):
            try:
                told.append(ask((unit.position[0] + 60, unit.position[1])))
            except IllegalCommand as refusal:
                told.append(str(refusal))
    return told


def with_unseen_enemies_moved(battle):
    """A battle in which they stand elsewhere and in another state, and how many they are."""
    plain = battle.to_plain()
    shown = {unit.id for unit in battle.view(battle.deciding).units.values() if unit.presence == "field"}
    unseen = [unit for unit in plain["units"] if unit.get("presence") == "field" and unit["id"] not in shown]
    for unit in unseen:
        unit |= {"x": unit["y"] // 2, "y": unit["x"] // 2, "health": 1, "gaze": 7.0, "facing": 7.0, "crouched": True}
    return Battle.from_plain(battle.content, battle.scenario_id, battle.seed + 1, plain), len(unseen)


@pytest.mark.parametrize("setting", SCENARIOS[:3], ids=str)
def test_b17_moving_an_unseen_enemy_changes_nothing_in_a_view(setting):
    moved = 0
    for turn in played(setting).turns[:-1:30]:
        other, count = with_unseen_enemies_moved(turn.after)
        assert answers(other.view(other.deciding)) == answers(turn.after.view(other.deciding))
        moved += count
    assert moved > 10


@pytest.mark.parametrize("setting", [*SCENARIOS[:2], *BRAWLS[:2]], ids=str)
def test_a_recycled_view_keeps_nothing_of_the_one_before(setting):
    old = None
    for number, turn in enumerate(played(setting).turns[:-1:9]):
        side = turn.after.sides[number % 2]
        old, fresh = turn.after.view(side, recycle=old), turn.after.view(side)
        assert Battle.imagined(old, 0).to_plain() == Battle.imagined(fresh, 0).to_plain()
        assert old.board.profile_rows.tolist() == fresh.board.profile_rows.tolist()
        assert answers(old) == answers(fresh)


@pytest.mark.parametrize("level", built_in().ai_levels)
def test_b17_moving_an_unseen_enemy_changes_no_command_of_any_ai_level(level):
    moments = [turn.after for turn in played(SCENARIOS[-1]).turns[5:-1:25] if with_unseen_enemies_moved(turn.after)[1]]
    assert len(moments) >= 5
    for battle in moments[:5]:
        first, second = (
            make_player(battle.content, level, 1).decide(each.view(battle.deciding))
            for each in (battle, with_unseen_enemies_moved(battle)[0])
        )
        assert first == second


@pytest.mark.parametrize("setting", BRAWLS[:3], ids=str)
def test_a_view_refuses_what_the_battle_refuses(setting):
    turns = played(setting).turns
    for number, turn in enumerate(turns[:-1]):
        view = turn.after.view(turn.after.deciding)
        for earlier in turns[max(0, number - 2) : number]:
            assert view.why_not(earlier.command) or not turn.after.why_not(earlier.command)


def test_b17_a_route_leads_through_an_unknown_body_and_the_move_stops_at_it():
    battle = drill(
        red(at=(700, 500), facing="north"), solids=[wall(at=(700, 500), shape="foliage", size=(200, 200, 120))]
    )
    assert battle.view.route(Move(to=(900, 500))).complete
    assert battle.move((900, 500)).of("halt").each("reason") == ["blocked"]


def test_b17_an_enemy_that_retreats_unseen_is_still_remembered():
    camps = {"camps": {"home": {"at": (500, 500), "owner": "blue"}}}
    battle = drill(blue(at=(800, 500)), blue("z", (900, 500)), solids=[wall()], scenario=camps, rules=SILENT)
    battle.move((500, 500))
    before = battle.battle.view("red").units["a"]
    battle.retreat()
    assert battle.battle.view("red").units["a"] == before
    assert (before.presence, battle.unit("a").presence) == ("remembered", "reserve")


def test_b36_a_unit_knows_that_it_is_engaged_by_an_enemy_lost_in_smoke():
    battle = drill(
        blue(blade={}), blue("z", (300, 500), pot={"smoke": 4, "damage": 0, "blast": 150}), red(at=(500, 600))
    )
    battle.attack("b"), battle.switch_to("z"), battle.throw((500, 550)), battle.pass_phases(then="b")
    assert "a" not in battle.known("red")
    assert battle.unit("b").engaged


def test_a_view_is_a_snapshot():
    battle = drill()
    view = battle.view
    battle.move((600, 500))
    assert (view.units["a"].position, view.activation.tick) == ((500, 500, 0), 0)
