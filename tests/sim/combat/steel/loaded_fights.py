"""Fights with no battlefield, whose dice are given. Ada and Bron are the fighters of the worked examples."""

import random
from collections import defaultdict, deque
from dataclasses import replace
from functools import cache

from asharena.packs import load_content
from sim.combat.steel import exchange, questions, wounds
from sim.combat.steel.build import Build
from sim.combat.steel.context import SteelContext, SteelSetup
from sim.combat.steel.declaring import declare
from sim.combat.steel.state import Footing, SteelState
from sim.commands import Declare
from sim.specs.steel import Steel
from tests.sim.helpers import Happenings

# What is answered for a fighter when a test passes over its question.
USUAL = {"stance": "neutral", "feint": "none", "slip": "none", "recovery": "none", "buy": "no", "seize": "no"}
HIT, MISS = 10, 2  # faces that score, and fail, at any target number from 3 to 10


@cache
def tables():
    return load_content(scenario="steel_duel")


def gear(*names):
    return tuple(tables().steel_items[name] for name in names)


def ada(**changes):
    return _dressed(Build(0, 5, 6, 4, 4, 4, 4, 5, 4, 7, "arming_sword"), changes)


def bron(**changes):
    return _dressed(Build(1, 5, 4, 5, 5, 5, 3, 4, 3, 7, "spear", worn=gear("leather")), changes)


def _dressed(build, changes):
    if "shield" in changes:
        (changes["shield"],) = gear(changes["shield"])
    if "worn" in changes:
        changes["worn"] = gear(*changes["worn"])
    return replace(build, **changes)


def scoring(successes, dice):
    return [HIT] * successes + [MISS] * (dice - successes)


class LoadedFight:
    """`load` gives the faces of rolls to come. Without `luck`, a roll that was not loaded fails the test."""

    def __init__(self, content=None, rules=None, luck=None, **builds):
        builds = {"ada": ada(), "bron": bron()} | builds
        book = SteelSetup(content or tables(), rules or Steel(), builds)
        self.log, self.luck = Happenings(), luck if luck is None else random.Random(luck)
        self.loaded = defaultdict(deque)
        self.steel = SteelContext(
            book, SteelState({name: book.new_fighter(name) for name in builds}), self._faces, self._note
        )
        self.question = None

    def __getitem__(self, unit):
        return self.steel.fighters[unit]

    @property
    def pools(self):
        return tuple(fighter.pool for fighter in self.steel.fighters.values())

    @property
    def holder(self):
        """Who holds the initiative between Ada and Bron."""
        pairs = (("ada", "bron"), ("bron", "ada"))
        return next((unit for unit, foe in pairs if self.steel.bout(unit, foe).initiative), None)

    def load(self, unit, **rolls):
        for purpose, faces in rolls.items():
            self.loaded[unit, purpose] += faces if isinstance(faces, list) else [faces]
        return self

    def begin(self, holder=None, last=False, **placed):
        """An exchange between all, each placed as the dict under its name says."""
        sides = {name: build.side for name, build in self.steel.builds.items() if self[name].able}
        if holder:
            for foe in (name for name in sides if sides[name] != sides[holder]):
                self.steel.give_initiative(holder, foe)
        footings = {}
        for unit, side in sides.items():
            foes = tuple(name for name in sides if sides[name] != side)
            footings[unit] = replace(Footing(foes, foes), **placed.get(unit, {}))
        exchange.begin(self.steel, "attack", footings, last)
        self.question = exchange.advance(self.steel)
        return self

    def colours(self, **colours):
        for _ in colours:
            self._pass_until(lambda question: question.kind == "colour")
            self.say(self.question.unit, colours[self.question.unit])
        return self

    def options(self, unit, kind):
        self._pass_until(lambda question: (question.unit, question.kind) == (unit, kind))
        return self.question.options

    def choices(self, unit, kind):
        return {option.choice for option in self.options(unit, kind) if not option.buy}

    def option(self, unit, kind, choice):
        return next(option for option in self.options(unit, kind) if option.choice == choice and not option.buy)

    def say(self, unit, choice, dice=0, aim=None, **more):
        """Answer the fighter's next question that has this choice."""
        self._pass_until(lambda question: question.unit == unit and any(o.choice == choice for o in question.options))
        return self.answer(
            questions.check(self.steel, self.question, Declare(choice=choice, dice=dice, aim=aim, **more))
        )

    def answer(self, answer):
        declare(self.steel, self.question, answer)
        self.question = exchange.advance(self.steel)
        return self

    def end(self):
        """See the exchange out. Every face that was loaded must have been rolled."""
        self._pass_until(lambda question: False, to_the_end=True)
        self.steel.state.exchange = None
        assert not any(self.loaded.values()), dict(self.loaded)
        return self

    def refresh(self, *units):
        for unit in units or self.steel.fighters:
            wounds.begin_round(self.steel, unit)
        return self

    def wounds(self):
        return self.log.of("wound").each("unit", "region", "level", "shock", "pain", "blood_loss")

    def _pass_until(self, wanted, to_the_end=False):
        while self.question and not wanted(self.question):
            assert self.question.kind in USUAL, f"{self.question.unit} is asked for the {self.question.kind}"
            self.answer(questions.check(self.steel, self.question, Declare(choice=USUAL[self.question.kind])))
        assert to_the_end or self.question, "the exchange is over"

    def _faces(self, unit, purpose, sides):
        while True:
            loaded = self.loaded[unit, purpose]
            assert loaded or self.luck, f"no face is loaded for the {purpose} of {unit}"
            yield loaded.popleft() if loaded else self.luck.randint(1, sides)

    def _note(self, event, secret=False):
        self.log.append({**event, "secret": secret})
