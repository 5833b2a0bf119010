"""Traps (B51). Unless a test says otherwise, red's trap lies 300 east of `a`, and `b` looks away from afar."""

import math
import pickle
from itertools import pairwise

import pytest

from sim.battlefield.plain import from_plain, to_plain
from sim.commands import Move
from sim.fog import seen_by
from sim.forecast import forecast
from tests.sim.helpers import SILENT, blue, drill, red, refused

SPIKES = {"name": "Spikes", "effects": [{"damage": 40, "status": "lame"}]}
TRAP = SPIKES | {"at": (800, 500), "side": "red"}  # touched from 24 + 16 away
SECTIONS = {
    "statuses": {"lame": {"modifiers": {"movement": 0.5}}},
    "skills": {
        "lay": {"target": "ground", "share": 0, "effects": [{"lay": SPIKES}]},
        "disarm": {"target": "ground", "share": 0, "effects": [{"disarm": True}]},
    },
}
LANE = [{"at": (800, y), "size": (16, length, 200)} for y, length in ((230, 460), (1806, 2532))]  # a gap, 80 wide
DECK = {"at": (800, 500), "size": (200, 200, 20), "lift": 108, "walkable": True, "name": "deck"}


def field(*soldiers, traps=(TRAP,), scenario=(), **keys):
    names = {unit["placement"]["id"] for unit in soldiers}
    usual = [blue(skills=["lay", "disarm"], pot={}), red(at=(2900, 2900), facing="north")]
    soldiers = [*(unit for unit in usual if unit["placement"]["id"] not in names), *soldiers]
    return drill(*soldiers, rules=SILENT, scenario={"traps": list(traps), **dict(scenario)}, **SECTIONS, **keys)


def found(**keys):
    battle = field(**keys)
    battle.move((700, 500), gait="walk")
    assert battle.view.traps
    return battle


def changes(events):
    return [event["change"] for event in events if event["event"] == "trap"]


def test_a_runner_springs_it_once_and_is_halted():
    battle = field()
    events = battle.move((1000, 500))
    assert changes(events) == ["sprung"]
    assert events.of("halt").each("reason") == ["trap"]
    assert battle.place("a") == (762, 500)  # the first step of 2 that ends within 40
    assert (battle.unit("a").health, events.of("status")[0]["status"]) == (960, "lame")
    assert changes(battle.move((1000, 500))) == []
    assert battle.place("a") == (1000, 500)


@pytest.mark.parametrize("ticks", [1, 7, 130, 131])
def test_it_springs_on_the_same_tick_however_the_move_is_cut(ticks):
    whole, cut = field(), field()
    whole.move((1000, 500))
    cut.move((1000, 500), ticks=ticks)
    while not cut.log.of("trap", change="sprung"):
        cut.proceed(ticks=ticks)
    assert cut.log.of("trap", change="sprung").each("tick") == [131]
    assert cut.battle.state_hash() == whole.battle.state_hash()


def test_its_own_team_walks_over_it():
    battle = field(traps=[TRAP | {"side": "blue"}])
    assert changes(battle.move((1000, 500))) == []
    assert battle.place("a") == (1000, 500)


@pytest.mark.parametrize(("tags", "happens"), [([], []), (["engine"], ["sprung"])])
def test_a_trap_for_engines_lets_others_pass(tags, happens):
    battle = field(blue(tags=tags), traps=[TRAP | {"effects": [{"damage": 40, "only": ["engine"]}]}])
    assert changes(battle.move((1000, 500))) == happens


def test_a_walker_finds_it_at_the_range_and_stops_even_if_told_not_to():
    battle = field()
    events = battle.move((1000, 500), gait="walk", halts=False)
    assert events.of("trap").each("change", "unit", "seen_by") == [("found", "a", ["blue"])]
    assert battle.place("a") == (672, 500)
    with refused("no move to go on with"):
        battle.proceed()


def test_a_wall_hides_it_from_a_walker():
    battle = field(traps=[TRAP | {"at": (800, 580)}], solids=[{"at": (800, 540), "size": (600, 8, 120)}])
    assert changes(battle.move((1000, 500), gait="walk")) == []


def test_a_wall_keeps_a_wide_trap_from_springing():
    battle = field(traps=[TRAP | {"at": (800, 580), "radius": 200}], solids=[{"at": (800, 540), "size": (900, 8, 120)}])
    assert changes(battle.move((1000, 500))) == []


def test_a_trap_on_a_deck_spares_whoever_runs_beneath():
    battle = field(traps=[TRAP | {"at": (800, 500, 128)}], solids=[DECK])
    assert battle.battle.view("red").traps[0].at == (800, 500, 128)
    assert changes(battle.move((1000, 500))) == []


def test_a_trap_goes_with_its_floor():
    triggers = [{"when": {"phase": 2}, "break": ["deck"]}]
    battle = field(traps=[TRAP | {"at": (800, 500, 128)}, TRAP], solids=[DECK], scenario={"triggers": triggers})
    assert battle.pass_phases().of("trap").each("change", "at") == [("cleared", [800, 500, 128])]


def test_until_it_is_found_nothing_shows_it():
    mined, clean = field(), field(traps=[])
    for battle in (mined, clean):
        battle.move((740, 500))
    assert to_plain(mined.view.board) == to_plain(clean.view.board)
    assert mined.view.route(Move(to=(1000, 500))) == clean.view.route(Move(to=(1000, 500)))
    told = [[event | {"seq": 0} for event in seen_by(battle.log, "blue")] for battle in (mined, clean)]
    assert told[0] == told[1]


def test_its_owner_does_not_learn_that_it_was_found():
    assert to_plain(found().battle.view("red").board)["traps"][0]["known_to"] == ["red"]


def test_its_owner_sees_who_springs_it_and_a_third_team_does_not():
    battle = field(red("c", (100, 2900), "north") | {"side": "green"})
    events = battle.move((1000, 500))
    assert events.of("trap").each("unit", "seen_by") == [("a", ["blue", "red"])]
    assert (battle.known("red"), battle.known("green")) == ({"a"}, set())


def test_a_route_goes_round_a_known_trap():
    for through in (False, True):
        battle = found()
        events = battle.move((1000, 500), through=through)
        assert (changes(events), battle.place("a")) == ([], (1000, 500))
        assert max(abs(y - 500) for _, y, _ in events.of("move").each("to")) >= 40


def test_a_route_with_no_way_round_stops_short_unless_it_goes_through():
    battle = found(solids=LANE)
    assert forecast(battle.view, Move(to=(1000, 500))).stop == "trap_ahead"
    assert battle.move((1000, 500)).of("halt").each("reason") == ["trap_ahead"]
    risk = forecast(battle.view, Move(to=(1000, 500), through=True))
    assert (risk.stop, risk.attackers) == ("trap", {})
    assert (risk.damage, risk.stopped) == pytest.approx((40, 1))
    assert changes(battle.move((1000, 500), through=True)) == ["sprung"]


def test_a_route_through_one_trap_still_goes_round_the_others():
    battle = field(
        blue(at=(500, 500)),
        traps=[TRAP, TRAP | {"at": (690, 500)}],
        solids=LANE,
        patch={"rulesets.standard.sight.trap_range": 400},
    )
    battle.step("east", ticks=1, gait="walk")
    assert battle.move((1000, 500), through=True).of("trap").each("at") == [[800, 500, 0]]


def test_a_held_key_slides_round_a_known_trap_or_stops_at_it():
    battle = found()
    assert battle.step("east", ticks=75).of("halt").each("reason") == ["trap_ahead"]
    battle.step(70, ticks=100)
    places = battle.log.of("move").each("to")
    assert changes(battle.log) == ["laid", "found"]
    assert places[-1][0] > 850
    assert all(math.dist(place[:2], TRAP["at"]) >= 39.98 for place, _ in pairwise(places))


def test_a_blast_clears_traps_and_tells_only_those_who_knew_them():
    battle = field(traps=[TRAP, TRAP | {"at": (800, 600)}])
    assert battle.view.throw((800, 480)).clears == ()
    events = battle.throw((800, 480))
    assert events.of("trap").each("change", "at", "unit", "seen_by") == [("cleared", [800, 500, 0], None, ["red"])]
    assert len(found().view.throw((800, 480)).clears) == 1


def test_smoke_clears_no_trap():
    assert changes(field(blue(pot={"damage": 0, "smoke": 2})).throw((800, 500))) == []


def test_only_a_known_trap_can_be_disarmed():
    battle = field()
    battle.move((700, 500))
    with refused("no enemy trap is known"):
        battle.skill("disarm", at=(800, 500))
    battle.step("east", ticks=1, gait="walk")
    told = battle.skill("disarm", at=(810, 510)).of("trap").each("change", "unit", "seen_by")
    assert told == [("disarmed", "a", ["blue"]), ("disarmed", None, ["red"])]
    assert changes(battle.move((1000, 500))) == []


@pytest.mark.parametrize(("facing", "knows"), [("north", ["blue"]), ("south", ["blue", "red"])])
def test_a_trap_is_known_to_whoever_sees_it_laid(facing, knows):
    battle = field(red(facing=facing), traps=[])
    assert battle.skill("lay", at=(500, 600)).of("trap").each("change", "seen_by") == [("laid", knows)]
    battle.pass_phases(then="b")
    assert changes(battle.move((500, 560))) == ["sprung"] * (facing == "north")


def test_a_trap_cannot_be_laid_in_a_solid_on_another_or_under_an_enemy():
    rock = {"at": (420, 500), "size": (40, 40, 40)}
    battle = field(red(at=(500, 600)), traps=[TRAP | {"at": (580, 500), "side": "blue"}], solids=[rock])
    for at, words in (((420, 500), "in a solid"), ((590, 500), "a trap there already"), ((500, 590), "an enemy is")):
        with refused(words):
            battle.skill("lay", at=at)


def test_an_arrival_springs_a_trap_under_it():
    late = {"when": {"phase": 2}, "reinforcements": {"blue": [{"id": "late", "class": "a", "at": (800, 500)}]}}
    events = field(scenario={"triggers": [late]}).pass_phases()
    assert events.of("trap").each("change", "unit") == [("sprung", "late")]


def test_a_deadly_trap_ends_the_activation():
    battle = field(blue(health=30), blue("z", (100, 100)))
    assert battle.move((1000, 500)).of("fall").each("unit") == ["a"]
    assert battle.mover is None


def test_traps_are_saved_and_checked_on_loading():
    board = found().battle.view("blue").board
    plain = to_plain(board)
    assert from_plain(board.setup, board.seams, 0, plain).state.traps == board.state.traps
    assert pickle.loads(pickle.dumps(board)).state.traps == board.state.traps
    for kind, words in (({"effects": []}, r"traps\[0\].kind.effects"), ({"effects": [{"status": "x"}]}, "`x` is not")):
        with pytest.raises(ValueError, match=words):
            from_plain(board.setup, board.seams, 0, plain | {"traps": [plain["traps"][0] | {"kind": kind}]})


def test_a_shove_stops_at_a_trap_and_springs_it():
    trap = TRAP | {"at": (500, 620), "side": "blue", "radius": 4}
    events = field(red(at=(500, 560), gun=None), traps=[trap]).attack("b", style="shove")
    assert events.of("trap").each("change", "unit") == [("sprung", "b")]
    assert events.of("push")[0]["to"][1] == 604


def test_whoever_is_on_a_broken_deck_falls_and_springs_the_trap_beneath():
    triggers = [{"when": {"phase": 2}, "break": ["deck"]}]
    battle = field(blue(at=(800, 500, 128)), solids=[DECK], scenario={"triggers": triggers})
    assert battle.log.of("trap", change="sprung") == []
    assert battle.pass_phases().of("trap").each("change", "unit") == [("sprung", "a")]
    assert battle.unit("a").position == (800, 500, 0)


def test_a_route_on_a_deck_ignores_a_known_trap_beneath_it():
    battle = field(
        blue(at=(620, 500)), solids=[DECK], patch={"maps.field.links": [{"from": (680, 500), "to": (720, 500)}]}
    )
    battle.step("east", ticks=75, gait="walk")
    assert changes(battle.log) == ["laid", "found"]
    assert changes(battle.move((880, 500, 128))) == []
    assert battle.unit("a").position == (880, 500, 128)
