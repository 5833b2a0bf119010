"""What must hold in any exchange, whoever fights and whatever they choose; and that the odds shown are exact."""

import itertools
import math
import random
from collections import Counter

import pytest

from sim.ai.steel.answers import plain_answer, random_answer
from sim.combat.steel import choosing, dice, odds, questions
from sim.combat.steel.build import ATTRIBUTES, Build
from sim.combat.steel.state import FighterPreferences, SteelState
from sim.combat_models.steel.view import Prompt
from sim.commands import Declare
from tests.sim.combat.steel.loaded_fights import LoadedFight, ada, bron, gear, tables

MOST_QUESTIONS = 12  # for each fighter in one exchange


def any_fighter(luck, side):
    weapons = [name for name, row in tables().steel_weapons.items() if row.swing or row.thrust]
    items = tables().steel_items
    return Build(
        side,
        **{name: luck.randint(2, 8) for name in ATTRIBUTES},
        proficiency=luck.choice((0, 3, 6, 9, 15, 18)),
        weapon=luck.choice([None, "longsword", "twin_gladii", *weapons]),
        shield=luck.choice([None, None, None, *(item for item in items.values() if item.defence)]),
        worn=gear("mail_gloves", *luck.sample([name for name, item in items.items() if not item.defence], 2)),
        sheathed=luck.random() < 0.2,
    )


def any_footing(luck, foes):
    def some():
        return tuple(foe for foe in foes if luck.random() < 0.85)

    flags = {
        name: luck.random() < share
        for name, share in (("room", 0.7), ("sand", 0.5), ("cramped", 0.1), ("forced", 0.05), ("opens", 0.5))
    }
    unseen = tuple((foe, 9) for foe in foes if luck.random() < 0.05)
    hazard = luck.choice([None] * 12 + list(tables().hazards))
    return {
        "reaches": some(),
        "ways_out": some(),
        "unseen": unseen,
        "hazard": hazard,
        "dice": luck.choice((0, 0, 2, -2)),
        **flags,
    }


def melee(seed, choose, content=None, rules=None):
    """Up to four rounds between two to four fighters. Yields the fight after each exchange, and what it began with."""
    luck = random.Random(seed)
    builds = {
        name: any_fighter(luck, side)
        for name, side in [("ada", 0), ("bron", 1), ("cato", 1), ("dag", 0)][: luck.choice((2, 2, 3, 4))]
    }
    fight = LoadedFight(content, rules, luck=seed, **builds)
    for number in range(8):
        able = [name for name in builds if fight[name].able]
        if len({builds[name].side for name in able}) < 2:
            return
        before, start = {name: fight[name].pool for name in builds}, len(fight.log)
        foes = {name: [foe for foe in able if builds[foe].side != builds[name].side] for name in able}
        fight.begin(last=number % 2 == 1, **{name: any_footing(luck, foes[name]) for name in able})
        paid = Counter()
        for _ in range(MOST_QUESTIONS * len(builds)):
            if not fight.question:
                break
            answer = questions.check(
                fight.steel, fight.question, choose(Prompt(fight.steel, fight.question), luck).command
            )
            paid[fight.question.unit] += answer.price(fight.steel)
            fight.answer(answer)
            assert min(fight.pools) >= 0
        yield fight, before, paid, fight.log[start:]
        fight.steel.state.exchange = None
        if number % 2:
            fight.refresh(*(name for name in builds if not fight[name].out))


CHOOSERS = {
    "random": (random_answer, 400),
    "odds": (lambda prompt, luck: prompt.advice(), 40),
    "plain": (lambda prompt, luck: plain_answer(prompt), 30),
}


@pytest.mark.parametrize("chooser", CHOOSERS)
def test_every_exchange_ends_no_pool_goes_negative_and_no_die_is_spent_twice(chooser):
    (choose, fights), tried = CHOOSERS[chooser], set()
    for seed in range(fights):
        for fight, before, paid, events in melee(seed, choose):
            assert (fight.question, fight.steel.state.pending, events[-1]["event"]) == (None, [], "exchange_end")
            assert all(blow.result for blow in fight.steel.exchange.blows), seed
            for unit, pool in before.items():
                own = [event for event in events if event.get("unit") == unit]
                lost = -sum(event["change"] for event in own if event["event"] == "pool" and event["cause"] != "aside")
                assert fight[unit].out or fight[unit].pool == pool - paid[unit] - lost, seed
                assert _rolled(own) <= _declared(own, events, unit), seed
            for unit, foe in itertools.combinations(before, 2):
                assert not (fight.steel.bout(unit, foe).initiative and fight.steel.bout(foe, unit).initiative)
            tried |= {event["choice"] for event in events if event["event"] == "declare"}
    if chooser == "random":
        assert tried >= tables().manoeuvres.keys()


def _rolled(own):
    """Dice from the pool. Stop Short rolls none of those."""
    rolls = [event for event in own if event["event"] == "roll" and event["purpose"] in ("attack", "defence", "slip")]
    return sum(len(roll["dice"]) for roll in rolls)


def _declared(own, events, unit):
    """Dice paid for, with the bonuses; Stop Short's and a Master Strike's are not from the pool."""
    answers = [event for event in own if event["event"] == "declare" and event["question"] != "terrain"]
    count = sum(each["dice"] + max(0, each["bonus"]) for each in answers)
    count += sum(each["extra"] for each in answers if each["extra_use"] not in ("damage", "footwork"))
    for roll, other, blow in zip(events, events[1:], events[2:], strict=False):
        if blow["event"] == "blow" and blow["manoeuvre"] == "stop_short":
            count += sum(
                len(each["dice"]) for each in (roll, other) if each["unit"] == unit and each["event"] == "roll"
            )
        if blow["event"] == "blow" and blow["target"] == unit and (blow["defence"] or "").startswith("master"):
            count += max(0, blow["against"] - blow["successes"])
    return count


def test_a_fight_that_is_written_down_at_every_question_goes_on_the_same():
    def reloading(prompt, luck):
        fray = prompt.steel.state
        twin = SteelState.from_plain(fray.to_plain())
        assert twin == fray == fray.copy()
        return random_answer(prompt, luck)

    assert sum(len(events) for seed in range(25) for *_, events in melee(seed, reloading)) > 1000


def test_s35_a_preference_is_followed_when_it_can_be():
    fight = LoadedFight().begin("ada")
    assert choosing.choose(fight.steel, fight.question, FighterPreferences("thrust", None, 0.25)).dice == 3 - 1
    assert choosing.choose(fight.steel, fight.question, FighterPreferences("thrust")).option.choice == "thrust"
    assert choosing.choose(fight.steel, fight.question, FighterPreferences("bash")) == choosing.choose(
        fight.steel, fight.question, FighterPreferences()
    )
    fight = LoadedFight().begin("ada", last=True)
    assert choosing.choose(fight.steel, fight.question, FighterPreferences("thrust", None, 0.25)).dice == 11


def test_the_odds_aim_at_what_armour_leaves_bare():
    fight = LoadedFight(bron=bron(worn=["heavy_plate", "helmet", "mail_gloves"])).begin("ada")
    assert choosing.choose(fight.steel, fight.question, FighterPreferences("cut")).aim == "I"


@pytest.mark.parametrize("last", [False, True])
def test_no_dice_are_held_back_for_a_twitch_against_a_foe_who_cannot_parry(last):
    fight = LoadedFight(ada=ada(proficiency=9), bron=bron(toughness=10, weapon=None, worn=["heavy_plate", "helmet"]))
    fight["ada"].pool, fight["bron"].pool, fight["bron"].prone = 6, 0, True
    assert "twitch" in fight.begin("ada", last=last, ada={"dice": -2}).choices("ada", "attack")
    assert choosing.choose(fight.steel, fight.question, FighterPreferences()).option.choice != "twitch"


def every_throw(count, target_number):
    """Each way that dice can fall, with its chance. Faces that no rule tells apart are taken together."""
    if target_number > 10:
        faces = {(1,): 0.1, (2,): 0.8, (10, 10): (21 - target_number) / 100, (10, 1): (target_number - 11) / 100}
    else:
        faces = {(1,): 0.1, (2,): (target_number - 2) / 10, (10,): (11 - target_number) / 10}
    for throw in itertools.product([face for face in faces if faces[face]], repeat=count):
        yield [face for die in throw for face in die], math.prod(faces[die] for die in throw)


def enumerated(make, rolls):
    """Play an exchange out under every throw of these rolls, and give each log with its chance."""
    ways = [
        every_throw(*roll) if isinstance(roll, tuple) else [([face], 1 / roll) for face in range(1, roll + 1)]
        for roll in rolls.values()
    ]
    for throws in itertools.product(*map(list, ways)):
        fight = LoadedFight(luck=1, **make.builds)
        for (unit, purpose), (faces, _) in zip(rolls, throws, strict=True):
            fight.load(unit, **{purpose: faces})
        make(fight)
        while fight.question:
            fight.say(fight.question.unit, fight.question.options[-1 if fight.question.kind != "feint" else 0].choice)
        yield fight, math.prod(chance for _, chance in throws)


def botch_chance(count, rules):
    """That a knockout roll has no success, and enough ones (S27)."""
    other_miss = (rules.knockout_number - 2) / 10
    ones = range(rules.botch_ones, count + 1)
    return sum(math.comb(count, each) * 0.1**each * other_miss ** (count - each) for each in ones)


class Script:
    def __init__(self, steps, **builds):
        self.steps, self.builds = steps, builds

    def __call__(self, fight, count=None):
        fight.begin("ada")
        for unit, *answer in self.steps[:count]:
            fight.say(unit, *answer[:3], **(answer[3] if answer[3:] else {}))
        return fight

    def odds(self, step):
        """What is shown to whoever is about to take a step."""
        fight, (unit, choice, count, aim, *more) = self(LoadedFight(luck=1, **self.builds), step), self.steps[step]
        fight._pass_until(
            lambda question: question.unit == unit and any(each.choice == choice for each in question.options)
        )
        declared = Declare(choice=choice, dice=count, aim=aim, **(more[0] if more else {}))
        answer = questions.check(fight.steel, fight.question, declared)
        return odds.odds_of(fight.steel, fight.question, answer)


@pytest.mark.parametrize(
    ("attack", "defence", "numbers", "builds"),
    [
        (("cut", 3, "IV", {"extra": 1}), ("parry", 1), (6, 7), {"ada": ada(strength=7)}),
        (("thrust", 2, "VIII"), ("partial_evade", 2), (7, 7), {}),
        (
            ("draw_cut", 2, "III"),
            ("duck_and_weave", 2),
            (6, 9),
            {"ada": ada(weapon="sabre"), "bron": bron(worn=["mail"])},
        ),
        (("head_butt", 3, "XIII"), ("block", 1), (6, 6), {"ada": ada(strength=9), "bron": bron(shield="small_shield")}),
    ],
)
def test_the_odds_of_a_blow_equal_an_enumeration_of_every_throw(attack, defence, numbers, builds):
    script = Script([("ada", *attack), ("bron", *defence, None)], **builds)
    rolls = {
        ("ada", "attack"): (attack[1], numbers[0]),
        ("bron", "defence"): (defence[1], numbers[1]),
        ("ada", "location"): 6,
    }
    found = Counter()
    for fight, chance in enumerated(script, rolls):
        found[fight.log.of("blow")[0]["result"]] += chance
        for wound in fight.log.of("wound"):
            found[wound["level"]] += chance
            found["out"] += chance * (wound["effect"] == "out")
        for roll in fight.log.of("roll", purpose="knockout"):
            found["out"] += chance * botch_chance(len(roll["dice"]), fight.steel.rules)
    shown = script.odds(1).taken
    assert [shown.hit, shown.tie, shown.defended, shown.out, *shown.levels] == pytest.approx(
        [found[key] for key in ("hit", "tie", "defended", "out", 1, 2, 3, 4, 5)], abs=1e-12
    )
    assert 0 < shown.wound < 1


def test_the_odds_shown_for_an_attack_are_those_against_the_defence_that_they_name():
    fight = LoadedFight().begin("ada")
    prompt = Prompt(fight.steel, fight.question)
    answer = prompt.best(fight.option("ada", "attack", "cut"))
    (shown,) = prompt.odds(answer).dealt
    steps = [
        ("ada", "cut", answer.dice, answer.aim, {"extra": answer.extra}),
        ("bron", shown.guard.manoeuvre, shown.guard.dice, None),
    ]
    taken = Script(steps).odds(1).taken
    assert (shown.hit, shown.levels) == (taken.hit, taken.levels)


def test_the_odds_of_a_feint_and_of_buying_equal_an_enumeration():
    script = Script(
        [("ada", "cut", 1, "I"), ("bron", "parry", 2, None), ("ada", "feint_and_thrust", 0, "XIV", {"extra": 2})]
    )
    fights = enumerated(script, {("ada", "attack"): (3, 7), ("bron", "defence"): (2, 7)})
    assert script.odds(2).dealt[0].wound == pytest.approx(
        sum(chance for fight, chance in fights if fight["bron"].wounds)
    )

    script = Script([("ada", "cut", 1, "I"), ("bron", "thrust", 1, "X", {"buy": True})], ada=ada(wit=3))
    fights = enumerated(script, {("bron", "buying"): (3, 4), ("ada", "holding"): (3, 4)})
    assert script.odds(1).first == pytest.approx(
        sum(chance for fight, chance in fights if fight.log.of("blow")[0]["unit"] == "bron")
    )


def test_the_odds_of_landing_first_and_of_a_terrain_roll_equal_an_enumeration():
    def trade(fight):
        fight.begin().colours(ada="red", bron="red").say("bron", "spike", 1, "X")
        return fight if fight is shown else fight.say("ada", "cut", 1, "I")

    trade.builds = {"ada": ada(agility=3, wit=3), "bron": bron(agility=2)}
    shown = LoadedFight(**trade.builds)
    answer = questions.check(trade(shown).steel, shown.question, Declare(choice="cut", dice=1, aim="I"))
    first = 0
    for fight, chance in enumerated(trade, {("ada", "order"): (2, 6), ("bron", "order"): (3, 6)}):
        theirs, mine = fight.steel.exchange.blows
        first += chance * (mine.place > theirs.place)
    assert odds.odds_of(shown.steel, shown.question, answer).first == pytest.approx(first)

    for number in (4, 13):
        rolls = [(dice.roll(4, number, iter(faces), 2), chance) for faces, chance in every_throw(4, number)]
        assert dice.pass_chance(4, number) == pytest.approx(sum(chance for roll, chance in rolls if roll.successes))
        assert dice.botch_chance(4, number, 2) == pytest.approx(sum(chance for roll, chance in rolls if roll.botch))
