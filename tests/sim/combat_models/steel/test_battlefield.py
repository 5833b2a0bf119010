"""Steel inside a BLITZ activation (S16-S18, S33-S40)."""

import itertools
import json

import pytest

from sim.ai.self_play import decisions
from sim.battle import Battle
from sim.battlefield.setup import SetupError
from sim.combat.steel.state import Wound
from sim.combat_models.steel.fighters import steel_of
from sim.combat_models.steel.view import fighter_view
from sim.commands import Declare, Step, Tune
from sim.fog import seen_by
from tests.sim import helpers
from tests.sim.combat_models.steel.field import PURE, QUIET, STURDY, a, answer_until, asked, b, drill, fighter
from tests.sim.helpers import CERTAIN, SURE, refused
from tests.sim.random_play import PRESETS, built_in

TANKS = a(steel=STURDY), b(steel=STURDY)


def test_s33_attributes_derive_from_the_six_unless_they_are_stated_and_gear_shifts_both():
    plain = helpers.blue(
        gun=None, blade={"proficiency": 2}, attributes={"strength": 3, "dexterity": -2}, items=["charm"]
    )
    plain["classes"]["a"]["steel"] = {"wit": 9}
    build = fighter_view(drill(plain, items={"charm": {"attributes": {"speed": 3}}}).view.board, "a").build
    assert (build.strength, build.agility, build.toughness, build.endurance, build.wit) == (6, 3, 5, 5, 10)
    assert (build.proficiency, build.weapon) == (6 + 2, "arming_sword")


def test_s33_every_built_in_class_weapon_and_piece_of_armour_says_what_it_is():
    content = built_in()
    classes = [kind for kind in content.classes.values() if kind.faction]
    assert len(classes) >= 13
    for kind in classes:
        assert kind.steel.proficiency
        assert all(content.weapons[name].steel for name in (kind.weapon, kind.sidearm) if name)
        assert all(content.items[name].steel for name in (kind.armour, kind.shield) if name)


def test_s33_a_missile_does_no_damage_but_wounds_where_it_strikes():
    regions = set()
    for seed in range(12):
        shots = drill(
            a(gun=SURE | {"attack_rounds": 3}), b((500, 1100), steel={"toughness": 6}), rules=CERTAIN, seed=seed
        ).attack("b")
        assert set(shots.of("shot").each("damage", "health")) == {(0, 1000)}
        for shot, roll, wound in zip(
            shots.of("shot"), shots.of("roll", purpose="missile"), shots.of("wound"), strict=False
        ):
            assert (len(roll["dice"]), roll["target_number"]) == (4 + 8, 10)
            assert wound["terms"] == {
                "margin": max(1, roll["successes"]),
                "strength": 4,
                "weapon": 1,
                "toughness": -6,
                "armour": 0,
            }
            regions.add((shot["zone"], wound["region"]))
    assert regions == {("head", "head"), ("torso", "chest"), ("torso", "belly"), ("arms", "arm"), ("legs", "leg")}


def test_s33_the_chance_shown_that_a_missile_wounds_is_the_chance_rolled():
    def shooting(seed):
        target = b((500, 1100), steel={"wears": ["leather"]}, shield=0.01, shield_raised=True)
        return drill(a(gun=SURE), target, rules=CERTAIN, seed=seed)

    battle = shooting(0)
    (option,) = (option for option in battle.view.attacks() if (option.style, option.aim) == ("shoot", "body"))
    start, attack, shown = battle.battle.to_plain(), option.command, option.wound_chance
    events = [
        event
        for seed in range(600)
        for event in Battle.from_plain(battle.battle.content, "drill", seed, start).apply(attack)
    ]
    wounds = [bool(event["level"]) for event in events if event["event"] == "wound"]
    assert any(event["event"] == "roll" and event["purpose"] == "shield" for event in events)
    assert sum(wounds) / len(wounds) == pytest.approx(shown, abs=0.06)
    assert 0.3 < shown < 0.9


def test_s33_health_shows_wounds_and_runs_out_only_with_the_fighter():
    orders = {"hail": {"affects": "enemies", "effects": [{"damage": 32}]}, "mend": {"effects": [{"heal": 16}]}}
    sides = {"sides.blue.orders": ["hail"], "sides.red.orders": ["mend"]}
    battle = drill(b(steel={"toughness": 10}), orders=orders, scenario=sides, active=None)
    assert battle.order("hail").of("wound").each("region", "level", "harm") == [("chest", 2, "blunt")]
    assert (battle.unit("b").health, battle.unit("b").statuses) == (round(1000 * (1 - 4 / 24)), ("bleeding",))
    battle.end_phase()
    assert battle.order("mend").of("mended").each("wounds") == [{"chest": 1}]
    assert (fighter(battle, "b").blood_loss, battle.unit("b").statuses) == (0, ())
    battle.end_phase()
    levels = [battle.order("hail").of("wound")[0]["level"] for _ in range(4)]
    assert (levels, battle.log.of("fall").each("unit"), battle.battle.winner) == ([2, 3, 4, 5], ["b"], "blue")


def test_s34_an_exchange_takes_a_second_and_pools_refresh_as_a_phase_begins():
    battle = drill(*TANKS, rules=PURE)
    battle.attack("b")
    assert battle.mover.tick == 75
    answer_until(battle, again="no")
    assert fighter(battle, "a").pool < 7
    battle.pass_phases()
    assert (fighter(battle, "a").pool, fighter(battle, "b").pool) == (9, 9)


def first_exchange(battle, winner):
    """`a` cuts. Whoever is to win rolls many dice, and the other as few as it can."""
    while asked(battle) != ("a", "attack"):
        unit, kind = asked(battle)
        battle.declare({"stance": "neutral", "colour": "red" if unit == "a" else "white"}[kind])
    battle.declare("cut", 5 if winner == "a" else 1, "III")
    events = battle.declare("none") if winner == "a" else battle.declare("parry", 6)
    return events + (battle.declare("none") if asked(battle) == ("a", "feint") else [])


@pytest.mark.parametrize(
    ("waited", "winner", "offered"), [(0.9, "a", "a"), (1, "a", None), (0.9, "b", "b"), (3, "b", "b")]
)
def test_s34_the_second_exchange_is_for_an_early_mover_or_a_foe_that_has_won_the_initiative(waited, winner, offered):
    battle = drill(*TANKS, rules=PURE | QUIET, seed=2)
    battle.wait(waited)
    battle.attack("b")
    first_exchange(battle, winner)
    assert battle.log.of("exchange_end")[0]["initiative"][0][0] == winner
    assert asked(battle) == (offered and (offered, "again"))
    if offered:
        before = battle.mover.tick
        assert battle.declare("yes").of("exchange").each("cause") == ["second"]
        assert (battle.mover.tick - before, asked(battle)) == (75, (offered, "attack"))


def test_s34_standing_on_guard_is_white_and_hands_the_initiative_over():
    events = drill(*TANKS).defend("b")
    assert events.of("colours")[0]["colours"] == {"a": "white", "b": "red"}
    with refused("too far away to strike"):
        drill(b((500, 700))).defend("b")
    with refused("these rules have no command"):
        helpers.drill().defend("b")


def test_s35_without_pure_nobody_is_asked_and_preferences_are_followed():
    battle = drill(a(steel=STURDY | {"prefers": {"attack": "thrust", "share": 0.33}}), b(steel=STURDY), active=None)
    battle.end_phase()
    battle.prefer("b", defence="partial_evade", share=0.5)
    battle.end_phase()
    battle.activate("a")
    attack, defence, *_ = (event for event in battle.attack("b").of("declare") if event["dice"])
    assert ((attack["choice"], attack["dice"]), (defence["choice"], defence["dice"])) == (
        ("thrust", 3),
        ("partial_evade", 4),
    )
    assert (asked(battle), battle.battle.deciding) == (None, "blue")
    for unit, keys, words in [("b", {}, "not on this side"), ("a", {"attack": "parry"}, "no attack `parry`")]:
        with refused(words):
            battle.prefer(unit, **keys)


def test_s35_a_soldier_that_is_to_ask_does_so_in_either_phase_and_only_for_itself():
    battle = drill(*TANKS)
    battle.prefer("a", ask=True)
    battle.pass_phases(then="b")
    battle.attack("a")
    assert (battle.battle.deciding, battle.view.active, asked(battle)) == ("blue", "red", ("a", "stance"))
    assert battle.battle.view("red").why_not(Declare(choice="neutral")) == "another side has a decision to take"
    with refused("waiting for an answer"):
        battle.end_activation()
    with refused("the choices for the stance are `offensive`, `neutral`, `defensive`"):
        battle.declare("cut")
    assert battle.concede().of("end").each("winner") == ["red"]


def test_s35_a_colour_and_a_twitch_stay_secret_in_the_view_and_in_the_events():
    def seen_by_red(colour, aside):
        battle = drill(*TANKS, rules=PURE)
        battle.attack("b")
        answer_until(battle, "a", "colour", stance="neutral")
        battle.declare(colour)
        if aside:
            battle.declare("white")
            battle.declare("twitch", 2, "III", extra=aside)
        view = battle.battle.view("red")
        assert view.prompt
        return Battle.imagined(view, 0).to_plain(), seen_by(battle.log, "red"), view.prompt.advice()

    assert seen_by_red("red", 0) == seen_by_red("white", 0)
    assert seen_by_red("red", 1) == seen_by_red("red", 4)


def test_b17_an_unseen_enemys_wounds_and_preferences_are_not_in_the_view():
    battle = drill(b((500, 3000)))
    fighter(battle, "b").wounds, fighter(battle, "b").pool = {"arm": Wound(2, 1, 2)}, 3
    assert (fighter_view(battle.view.board, "b").state.wounds, fighter_view(battle.view.board, "b").state.pool) == (
        {},
        12,
    )


def test_s36_a_stance_is_taken_at_leisure_and_used_up_by_moving_or_by_an_exchange():
    battle = drill(a(steel=STURDY), b((500, 900), steel=STURDY))
    battle.take_stance("defensive")
    battle.move((500, 520))
    with refused("at the start of an activation, or at its end"):
        battle.take_stance("offensive")
    assert battle.end_activation().of("poise").each("stance") == ["neutral"]
    battle.activate("a")
    battle.move((500, 700))
    battle.end_activation(stance="defensive")
    battle.end_phase()
    battle.activate("b")
    assert battle.attack("a").of("exchange")[0]["fighters"]["a"]["stance"] == "defensive"
    assert fighter(battle, "a").stance == "neutral"
    with refused("is threatened by b"):
        drill().take_stance("offensive")


def leaving(seed, mine=12, theirs=12, **state):
    battle = drill(*TANKS, rules=QUIET, seed=seed)
    fighter(battle, "a").pool, fighter(battle, "b").pool = mine, theirs
    vars(fighter(battle, "a")).update(state)
    return battle, battle.move((500, 200))


def test_s37_leaving_is_a_full_evade_with_the_whole_pool_and_a_hit_pins_the_mover():
    battle, events = leaving(1, theirs=3)
    assert events.of("declare").each("choice", "dice") == [("cut", 3), ("full_evade", 12)]
    assert battle.place("a") == (500, 200)
    battle, events = leaving(1, mine=1)
    assert (events.of("blow").each("result"), events.of("halt").each("reason"), battle.mover.remaining) == (
        ["hit"],
        ["pinned"],
        0,
    )
    assert battle.unit("a").position[1] == pytest.approx(600 - 128 - 8, abs=2)
    assert not battle.switch_to("a").of("exchange") + battle.move((500, 200)).of("exchange")  # b has no dice left


def test_s37_one_who_has_just_attacked_first_evades_with_half_and_one_who_is_prone_cannot_try():
    _, events = leaving(1, mine=11, theirs=4, attacked=True)
    assert events.of("declare", question="defence").each("choice", "dice") == [("partial_evade", 6), ("full_evade", 5)]
    _, events = leaving(1, prone=True)
    assert (events.of("exchange"), events.of("halt").each("reason")) == ([], ["pinned"])


def test_s37_even_under_pure_leaving_asks_nobody():
    battle = drill(*TANKS, rules=PURE | QUIET)
    assert (battle.move((500, 200)).of("exchange").each("cause"), asked(battle)) == (["leaving"], None)


def test_s18_running_from_several_foes_draws_none_one_or_all():
    drawn = set()
    for seed in range(150):
        battle = drill(
            *TANKS, b((520, 590), name="c", steel=STURDY), rules=QUIET | {"steel.slipping.two": 9}, seed=seed
        )
        fighter(battle, "b").pool = fighter(battle, "c").pool = 1
        events = battle.move((500, 200))
        first = events.of("roll", purpose="slip")[0]
        if not events.of("halt"):
            drawn.add(("botch" if first["botch"] else bool(first["successes"]), len(events.of("exchange"))))
    assert drawn - {("botch", 2)} == {(True, 0), (False, 1)}


def test_b34_s38_a_holder_strikes_a_mover_who_loiters_and_it_can_only_defend():
    battle = drill(*TANKS, rules=PURE)
    events = battle.move((530, 500), gait="walk", via=((470, 500),))
    assert (events.of("exchange").each("cause"), events.of("halt").each("reason"), events.of("shot")) == (
        ["reaction"],
        ["reaction"],
        [],
    )
    answer_until(battle, "b", "attack")
    battle.declare("cut", 2, "I")
    assert not any(option.buy for option in battle.view.prompt.options)
    answer_until(battle)
    assert battle.proceed().of("move")


def take(battle):
    steel_of(battle.battle._board).give_initiative("a", "b")


@pytest.mark.parametrize(
    "change", [take, lambda battle: setattr(fighter(battle, "b"), "pool", 0)], ids=["initiative", "dice"]
)
def test_b34_a_holder_without_the_initiative_or_dice_does_not_strike(change):
    battle = drill(*TANKS)
    change(battle)
    events = battle.wait(2)
    assert (events.of("exchange"), set(events.readings().each("verdict", "detail"))) == ([], {("holding", "in_melee")})


def test_s38_a_target_out_of_its_own_reach_must_defend_and_answers_by_charging():
    battle = drill(a(steel=STURDY, blade={"reach": {"max": 192}}), b((500, 680), steel=STURDY), rules=PURE, seed=2)
    battle.attack("b")
    first_exchange(battle, "b")
    assert battle.log.of("declare", unit="b", question="colour") == []
    events = battle.declare("yes")
    assert events.of("push").each("unit") == ["b"]
    assert (battle.unit("b").position[1], events.of("exchange")[0]["fighters"]["b"]["stance"]) == (
        pytest.approx(628, abs=0.1),
        "charging",
    )


@pytest.mark.parametrize(
    ("start", "heading", "ticks", "gait", "stance"),
    [
        ((500, 200), None, 0, "run", "charging"),
        ((500, 400), 0, 45, "run", "charging"),
        ((500, 440), 0, 25, "run", "neutral"),
        ((500, 440), 0, 60, "walk", "neutral"),
        ((410, 500), 90, 45, "run", "failed_charge"),
    ],
)
def test_s39_a_charge_needs_a_straight_run_and_the_player_is_told_if_it_fails(start, heading, ticks, gait, stance):
    battle = drill(a(start, steel=STURDY), TANKS[1], rules=QUIET)
    if ticks:
        battle.step(heading, ticks=ticks, gait=gait, through=True)
    events = battle.attack("b")
    assert events.of("exchange")[0]["fighters"]["a"]["stance"] == stance
    assert ["turned too sharply" in reason for reason in events.of("failed").each("reason")] == [True] * (
        stance == "failed_charge"
    )


@pytest.mark.parametrize(("friends", "swings"), [(1, True), (2, False)])
def test_s39_in_a_tight_rank_a_long_weapon_only_thrusts(friends, swings):
    rank = [a((500 + side * 40, 500), name=f"friend{side}") for side in (-1, 1)[:friends]]
    battle = drill(a(blade={"steel": "spear"}), *rank, rules=PURE)
    take(battle)
    battle.attack("b")
    assert ("bash" in {option.choice for option in battle.view.prompt.options}) == swings


def surprise(battle):
    return battle.attack("b").of("roll", purpose="surprise").each("target_number")


def test_s40_awareness_sets_the_target_number_of_surprise():
    rules = QUIET | {"sight.flank_chance": 0}
    assert [surprise(drill(b(facing=facing), rules=rules)) for facing in ("south", "east", "north")] == [[], [10], [13]]

    def from_behind(activations):
        """`b` sees `a` set off round a wall, loses it, and is left facing the way that it was."""
        walls = [{"at": (400, 500), "size": (16, 500, 120)}]
        battle = drill(a((300, 1000), movement=4000), b(facing="north"), rules=rules, solids=walls)
        battle.move((300, 200))
        for _ in range(activations):
            battle.switch_to("a")
        battle.move((500, 200))
        return surprise(battle)

    assert [from_behind(0), from_behind(1)] == [[7], [9]]


@pytest.mark.parametrize(
    ("patch", "solids", "number"),
    [
        ({}, [], None),
        ({"maps.field.paint": [{"look": "mud", "at": (500, 480), "radius": 40}]}, [], 6),
        ({"maps.field.paint": [{"look": "ice", "at": (500, 480), "radius": 40}]}, [], 8),
        ({}, [{"at": (x, 490), "size": (8, 40, 30)} for x in (465, 535)], 5),
        ({"maps.field.plateaus": [{"at": (500, 700), "size": (600, 490), "height": 90, "edge": 8}]}, [], 5),
    ],
    ids=["firm", "marsh", "ice", "cramped", "ledge"],
)
def test_s17_hazards_lie_where_the_map_has_them(patch, solids, number):
    rolls = drill(*TANKS, patch=patch, solids=solids).attack("b").of("roll", unit="a", purpose="terrain")
    assert rolls.each("target_number")[:1] == [number] * bool(number)


def test_s5_higher_footing_adds_two_dice():
    ramp = {"maps.field.plateaus": [{"at": (500, 100), "size": (3000, 600), "height": 150, "edge": 400}]}
    battle = drill(patch=ramp)
    assert (fighter(battle, "a").pool, fighter(battle, "b").pool) == (14, 12)


def test_s13_every_alert_holder_of_the_mover_joins_its_exchange():
    battle = drill(*TANKS, b((600, 500), "west", "c"), b((400, 500), "west", "d"), rules={"sight.flank_chance": 0})
    assert battle.attack("b").of("exchange")[0]["fighters"]["a"]["foes"] == ["b", "c"]


def test_s22_s26_plights_are_statuses_that_cost_movement_and_the_unpressed_get_up():
    battle = drill(b((500, 1500)), active=None)
    vars(fighter(battle, "a")).update(prone=True, grip="dropped", wounds={"leg": Wound(4, 4, 0)})
    battle.end_phase()
    assert (battle.unit("a").statuses, battle.unit("a").crouched) == (("prone", "disarmed", "lame"), True)
    assert battle.battle.view("blue").allowance("a") == 1000 * 0.2 * 0.5
    battle.end_phase()
    assert (battle.unit("a").statuses, battle.view.allowance("a"), fighter(battle, "a").pool) == (
        ("lame",),
        500,
        (12 - 4) // 2,
    )


def test_s27_one_who_is_knocked_out_neither_acts_nor_reacts():
    battle = drill(a(gun={}), b((500, 1100), gun={}), active=None)
    vars(fighter(battle, "b")).update(helpless=3, prone=True)
    battle.activate("a")
    assert set(battle.wait(3).verdicts()) == {"unspotted"}
    assert battle.attack("b").of("shot", unit="b") == []
    battle.pass_phases(then="b")
    with refused("b is knocked out"):
        battle.reload()
    assert battle.view.attacks() == []


def test_a_skills_blow_is_one_exchange_with_its_accuracy_as_dice_and_its_damage_as_levels():
    strike = {"weapon": "melee", "accuracy": 1.25, "damage": 1.7, "inflicts": "dazed"}
    skills = {"smite": {"target": "enemy", "effects": [{"strike": strike}]}}
    battle = drill(
        a(skills=["smite"], steel={"prefers": {"attack": "thrust"}}),
        skills=skills,
        statuses={"dazed": {}},
        rules=PURE | QUIET,
    )
    fighter(battle, "b").pool = 0
    events = battle.skill("smite", target="b")
    assert (events.of("exchange").each("cause"), events.of("declare").each("bonus"), asked(battle)) == (
        ["skill"],
        [2],
        None,
    )
    assert events.of("wound")[0]["terms"]["weapon"] == 2


def test_b5_cutting_a_move_through_a_zone_changes_nothing():
    def crossing(ticks):
        battle = drill(a((300, 500), steel=STURDY), TANKS[1], b((900, 900), name="c", gun={}), seed=2)
        while battle.mover and battle.mover.tick < 240 and battle.mover.remaining:
            battle.battle.apply(Step(heading=90, ticks=min(ticks, 240 - battle.mover.tick), through=True))
        return battle.battle.state_hash(), [note.name for note in battle.battle.log.notes].count("exchange")

    assert crossing(240) == crossing(7)
    assert crossing(240)[1] > 0


def test_steel_without_its_tables_is_refused_with_what_is_lacking():
    with pytest.raises(SetupError, match="needs one of `steel_weapons` with `default_for: bare_hands`"):
        helpers.drill(rules={"melee.model": "steel"})


def test_tuning_cannot_change_the_model_or_interrupt_an_exchange():
    battle = drill(rules=PURE)
    with refused("cannot change in the middle of a battle"):
        battle.battle.apply(tune({"melee": {"model": "blitz"}}))
    battle.attack("b")
    with refused("waiting for an answer"):
        battle.battle.apply(tune({"steel": {"stance_dice": 3}}))


def tune(changes):
    return Tune(changes={"rulesets": {"standard": changes}})


def under(content, scenario, ruleset, **changes):
    rules = content.rulesets[ruleset]
    spec = content.scenarios[scenario].model_copy(update={"ruleset": ruleset})
    rules = rules.model_copy(update={"melee": rules.melee.model_copy(update=changes)})
    return content.model_copy(update={"scenarios": {scenario: spec}, "rulesets": {ruleset: rules}})


@pytest.mark.parametrize("scenario", built_in().scenarios)
def test_every_scenario_ends_under_steel_and_goes_on_the_same_from_a_save_in_an_exchange(scenario):
    content = under(built_in(), scenario, "steel", pure=True)
    battle = Battle(content, scenario, 1)
    answers = itertools.count()
    for command in decisions(battle, dict.fromkeys(battle.sides, "rusher")):
        is_saved = isinstance(command, Declare) and next(answers) % 5 == 0
        saved = json.dumps(battle.to_plain(), sort_keys=True) if is_saved else None
        events = list(battle.apply(command))
        if saved:
            resumed = Battle.from_plain(content, scenario, 1, json.loads(saved))
            assert (list(resumed.apply(command)), resumed.state_hash()) == (events, battle.state_hash())
    assert battle.over


@pytest.mark.parametrize("preset", PRESETS)
def test_under_the_other_presets_nothing_of_steel_changes_a_state_hash(preset):
    """With all of Steel taken out of the content, a battle goes exactly the same; and none of it is in the state."""
    content = under(built_in(), "arena", preset)
    blank = {
        section: {}
        for section in ("manoeuvres", "steel_weapons", "steel_items", "hit_zones", "body_regions", "hazards")
    }
    classes = {name: kind.model_copy(update={"steel": type(kind.steel)()}) for name, kind in content.classes.items()}
    hashes = []
    for each in (content, under(content.model_copy(update=blank | {"classes": classes}), "arena", preset, pure=True)):
        battle = Battle(each, "arena", 1)
        for command in decisions(battle, dict.fromkeys(battle.sides, "veteran")):
            battle.apply(command)
            if command.word == "attack":
                plain = json.dumps(battle.to_plain())
                assert not any(
                    f'"{key}"' in plain
                    for key in ("steel", "asked", "stayed", "menacing", "slipped", "seen_in", "run_ticks")
                )
        hashes.append(battle.state_hash())
    assert hashes[0] == hashes[1]
