"""Answers to Steel's questions. Those by the odds come from `combat.steel`, since soldiers use them unasked."""

import random

from sim.combat.steel.options import means_of
from sim.combat.steel.questions import NONE, YES, Answer
from sim.combat.steel.state import FighterPreferences
from sim.combat_models.steel.view import Prompt
from sim.core.dice import dice_key
from sim.specs.tactics import AiLevel
from sim.view import View

_PLAIN_SHARE = 0.5
_PLAIN_WORDS = {"stance": "neutral", "feint": NONE, "slip": NONE, "buy": "no", "seize": YES, "again": YES}


def answer_prompt(view: View, level: AiLevel, seed: int) -> Answer:
    """The answer to the view's pending question, in the way that the level's `swordplay` names."""
    prompt: Prompt = view.prompt
    if level.swordplay == "random":
        step = prompt.question.step
        moment = (view.phase, view.board.activation.number, prompt.pool, step.kind, step.unit, step.foe, step.blow)
        return random_answer(prompt, random.Random(dice_key(seed, moment)))
    return plain_answer(prompt) if level.swordplay == "plain" else prompt.advice()


def plain_answer(prompt: Prompt) -> Answer:
    """Cut and parry with half the pool, and then with the rest; failing those, the nearest thing to them."""
    steel, choices = prompt.steel, [option.choice for option in prompt.options if not option.buy]
    if prompt.kind == "colour":
        return Answer(prompt.options[choices.index("red" if steel.footing(prompt.unit).opens else "white")])
    if prompt.kind in _PLAIN_WORDS:
        return Answer(prompt.options[choices.index(_PLAIN_WORDS[prompt.kind])])
    known = [name for name in choices if name in steel.manoeuvres]
    plain = [name for name in known if steel.manoeuvres[name].basic or not steel.manoeuvres[name].effect] or known
    parries = [name for name in plain if means_of(steel.manoeuvres[name]) == "weapon"]
    choice = next(iter(parries + plain), None)
    return prompt.advice(FighterPreferences(choice, choice, _PLAIN_SHARE))


def random_answer(prompt: Prompt, luck: random.Random) -> Answer:
    """Any legal answer."""
    option = luck.choice(prompt.options)
    seconds = prompt.seconds(option)
    answers = [
        Answer(
            option, dice, luck.choice(option.aims or (None,)), 0, second, luck.choice(second.aims) if second else None
        )
        for dice in range(option.least, option.most + 1)
        for second in seconds or (None,)
    ]
    answer = luck.choice([answer for answer in answers if prompt.extras(answer)])
    return answer._replace(extra=luck.choice(prompt.extras(answer)))
