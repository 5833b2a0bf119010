"""Triggers that have effects, break solids or repeat; and the effects, modifiers and conditions of B52."""

import pytest
from pydantic import ValidationError

from sim.battlefield.plain import from_plain, to_plain
from tests.sim.helpers import SILENT, blue, drill, red

AREAS = {"zones": {"pit": {"at": (700, 500), "radius": 64}}, "camps": {"well": {"at": (500, 500), "radius": 64}}}
HURT = [{"damage": 10}]
INSIDE, OUTSIDE = (700, 500), (500, 500)


def mission(*triggers, others=(), **keys):
    scenario = AREAS | {"triggers": list(triggers)}
    return drill(blue("z", (700, 600)), *others, rules=SILENT, scenario=scenario, **keys)


def hurt(events):
    return events.of("health").each("unit")


def visit(battle, unit, place):
    if not battle.mover:
        battle.activate(unit)
    battle.move(place)
    return battle.end_activation()


def test_an_effect_falls_on_whoever_set_it_off_once():
    battle = mission({"when": {"zone": "pit"}, "effects": HURT})
    assert hurt(visit(battle, "a", INSIDE)) == ["a"]
    assert hurt(visit(battle, "z", (700, 540))) == []


def test_one_that_repeats_fires_for_each_arrival_and_not_for_staying():
    battle = mission({"when": {"zone": "pit"}, "effects": HURT, "repeat": True})
    walks = [("a", INSIDE), ("z", (700, 540)), ("a", (690, 490)), ("a", (600, 500)), ("a", (660, 500))]
    assert [hurt(visit(battle, *walk)) for walk in walks] == [["a"], ["z"], [], [], ["a"]]
    assert hurt(battle.pass_phases(2)) == []


def test_a_saved_battle_remembers_who_is_in_the_zone_and_a_view_does_not():
    battle = mission({"when": {"zone": "pit"}, "effects": HURT, "repeat": True})
    visit(battle, "a", INSIDE)
    board = battle.battle._board
    assert from_plain(board.setup, board.seams, 0, to_plain(board)).state.cues_met == ((0, 0),)
    assert "cues_met" not in to_plain(battle.battle.view("red").board)


def test_a_phase_repeats_each_round():
    battle = mission({"when": {"phase": 2}, "effects": [{"damage": 1, "side": "red"}], "repeat": True})
    assert [hurt(battle.pass_phases()) for _ in range(5)] == [["b"], [], ["b"], [], ["b"]]


def test_a_capture_repeats_each_time_that_the_camp_changes_hands():
    battle = mission({"when": {"capture": "well"}, "effects": HURT, "repeat": True})
    assert hurt(battle.capture()) == ["a"]
    battle.move((300, 500))
    battle.pass_phases(then="b")
    battle.move((500, 500))
    assert hurt(battle.capture()) == ["b"]


def test_an_effect_on_a_zone_reaches_all_in_it_or_one_side():
    effects = [{"damage": 1, "zone": "pit"}, {"damage": 1, "zone": "pit", "side": "red"}]
    others = [blue("y", (700, 540)), red("c", (700, 460))]
    assert hurt(mission({"when": {"phase": 2}, "effects": effects}, others=others).pass_phases()) == ["y", "c", "c"]


def test_a_trigger_that_fells_the_mover_ends_its_activation_and_sets_off_the_next():
    battle = mission(
        {"when": {"capture": "well"}, "effects": [{"damage": 1000}]}, {"when": {"death": "a"}, "say": [{"text": "No!"}]}
    )
    assert battle.capture().of("say").each("text") == ["No!"]
    assert battle.mover is None


def test_break_takes_away_every_solid_of_the_name():
    gate = [{"at": (500, y), "size": (900, 16, 200), "name": name} for y, name in ((800, "gate"), (830, "gate"))]
    rock = {"at": (2000, 2000), "size": (64, 64, 64), "name": "rock"}
    battle = mission({"when": {"phase": 2}, "break": ["gate"], "repeat": True}, solids=[rock, *gate])
    assert battle.known() == set()
    assert battle.pass_phases(4, then="a").of("broken").each("solids") == [[1, 2]]
    assert battle.known() == {"b"}
    battle.move((500, 900))
    assert battle.place("a") == (500, 900)


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ({"when": {"phase": 2}, "effects": HURT}, "needs a `zone` or a `side`"),
        ({"when": {"death": "b"}, "repeat": True}, "falls only once"),
        ({"when": {"phase": 2}, "repeat": True, "reinforcements": {"red": []}}, "arrives only once"),
    ],
)
def test_a_trigger_that_cannot_be_meant_is_refused(trigger, words):
    with pytest.raises(ValidationError, match=words):
        mission(trigger)


@pytest.mark.parametrize(("share", "gains"), [(1, (6, 1)), (0.25, (3, 1)), (0.5, (5, 1))])
def test_ammo_gives_a_share_of_a_full_supply_and_never_more(share, gains):
    archer = blue(gun={"magazine": 6, "burst": 6, "ammo": 9}, pot={"ammo": 2})
    orders = {"orders": {"supply": {"effects": [{"ammo": share}]}}, "scenario": {"sides.blue.orders": ["supply"]}}
    battle = drill(archer, rules=SILENT, **orders)
    battle.attack("b")
    battle.pass_phases(2, then="a")
    battle.throw((900, 500))
    battle.end_activation()
    assert battle.order("supply").of("ammo").each("rounds", "throws") == [gains]


def test_a_leader_adds_to_its_sides_points_while_on_the_field():
    traits = {"leads": {"when": "always", "modifiers": {"command_points": 2}}}
    leader = red("c", (700, 1100), health=1, traits=["leads"])
    battle = drill(blue(traits=["leads"], gun={"burst": 9}), leader, rules=SILENT, traits=traits)
    assert battle.log.of("phase").each("command_points") == [11]
    events = battle.pass_phases(2, then="a")
    assert events.of("phase").each("command_points") == [22, 22]
    assert events.of("income").each("unit", "points") == [("c", 2), ("a", 2)]
    battle.attack("c")
    assert battle.pass_phases().of("phase").each("command_points") == [20]


def test_a_status_brings_points_only_to_a_phase_that_it_lasts_into():
    statuses = {"dazed": {"phases": 3, "modifiers": {"command_points": -100}}}
    battle = mission({"when": {"phase": 1}, "effects": [{"side": "blue", "status": "dazed"}]}, statuses=statuses)
    assert battle.pass_phases(4).of("phase", side="blue").each("command_points") == [1, 20]


@pytest.mark.parametrize(
    "trait",
    [
        {"when": "on_paint", "paint": "mud"},
        {"when": "in_zone", "zone": "pit"},
        {"when": "near_unit", "unit": "z", "distance": 128},
    ],
)
def test_a_trait_applies_only_in_its_place(trait):
    paint = [{"look": "mud", "at": (600, 500), "radius": 200}, {"look": "road", "at": OUTSIDE, "radius": 64}]
    others = [blue(traits=["quirk"]), blue("y", (500, 400))]
    battle = mission(others=others, traits={"quirk": trait}, patch={"maps.field.paint": paint})
    assert battle.log.of("trait") == []
    assert [visit(battle, "a", place).of("trait").each("on") for place in (INSIDE, OUTSIDE)] == [[True], [False]]


def test_a_reinforcement_arrives_with_the_traits_that_always_apply():
    late = {"id": "late", "class": "a", "at": (900, 900), "traits": ["keen"]}
    battle = mission({"when": {"phase": 2}, "reinforcements": {"blue": [late]}}, traits={"keen": {"when": "always"}})
    assert battle.pass_phases().of("trait").each("unit") == ["late"]
