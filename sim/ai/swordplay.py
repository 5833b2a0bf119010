"""Answering the questions of Steel. The weighing itself is in `combat.steel`, since soldiers use it unasked."""

import random

from sim.ai.player import Player
from sim.battlefield.board import Board
from sim.combat.steel.options import means_of
from sim.combat.steel.questions import NONE, YES, Answer
from sim.combat.steel.state import FighterPreferences
from sim.combat_models.steel.fighters import fighter_of, is_steel
from sim.combat_models.steel.footing import span, threats_to
from sim.combat_models.steel.view import Prompt, estimate_fight
from sim.commands import Activate, Attack, Command, EndActivation, EndPhase, MeleeStyle
from sim.core.dice import dice_key
from sim.core.rows import NOBODY
from sim.schemes.blitz.view import command_points
from sim.view import View

_DUELLING_STYLES: tuple[MeleeStyle, ...] = ("regular", "reach", "charge_in", "back_off")
_PLAIN_SHARE = 0.5
_PLAIN_WORDS = {"stance": "neutral", "feint": NONE, "slip": NONE, "buy": "no", "seize": YES, "again": YES}


class Swordsman(Player):
    """Answers for its side when an exchange asks, and leaves every other decision to `general`."""

    def __init__(self, general: Player) -> None:
        super().__init__(general.level, general.seed)
        self.general = general

    def decide(self, view: View) -> Command:
        if (prompt := view.prompt) is None:
            return duelling(view) if is_duel(view) else self.general.decide(view)
        if self.level.swordplay == "random":
            step = prompt.question.step
            moment = (view.phase, view.board.activation.number, prompt.pool, step.kind, step.unit, step.foe, step.blow)
            return at_random(prompt, random.Random(dice_key(self.seed, moment))).command
        return (plainly(prompt) if self.level.swordplay == "plain" else prompt.advice()).command


def can_fight(board: Board, unit: int) -> bool:
    """Whether the unit has something to shoot, or the dice to get the better of the nearest enemy."""
    fighter, foes = fighter_of(board, unit), board.known_to(board.side_of[unit])
    if "ranged" in board.setup.outfits[unit].weapons or board.units[unit].throws or not foes:
        return fighter.able
    bout = estimate_fight(board, unit, min(foes, key=lambda foe: span(board, unit, foe)))
    return fighter.able and bout.dealt > bout.taken / 2


def is_held(board: Board, unit: int) -> bool:
    """Whether walking off would hand a holder a blow that the unit has too few dice to evade (S37)."""
    fighter, holders = fighter_of(board, unit), (foe for foe in threats_to(board, unit) if board.profiles[foe].zone)
    dice = max((fighter_of(board, foe).pool for foe in holders), default=0)
    return dice > 0 and (fighter.prone or fighter.pool < dice * (1 + fighter.attacked / 2))


def is_duel(view: View) -> bool:
    return view.scenario.duel and is_steel(view.board)


def duelling(view: View) -> Command:
    """What a duellist does between exchanges, whoever plays it: go for the nearest foe, once for each command point."""
    board = view.board
    if board.mover == NOBODY:
        unit = min(board.on_field(board.teams.own[view.side_index]), key=lambda unit: board.units[unit].activations)
        return Activate(unit=board.setup.ids[unit]) if command_points(view) else EndPhase()
    for foe in sorted(board.known_to(view.side_index), key=lambda foe: span(board, board.mover, foe)):
        for style in _DUELLING_STYLES:
            attack = Attack(target=board.setup.ids[foe], style=style)
            if not board.activation.acted and view.why_not(attack) is None:
                return attack
    return EndActivation()


def plainly(prompt: Prompt) -> Answer:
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


def at_random(prompt: Prompt, luck: random.Random) -> Answer:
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
