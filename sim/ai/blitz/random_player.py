"""The random player: the weakest opponent, and the tests' way of trying everything."""

import math
import random
from collections.abc import Iterator

from sim import commands
from sim.ai.blitz.base import BlitzPlayer
from sim.ai.navigation.first_step import can_set_off
from sim.ai.navigation.leash import may_charge
from sim.commands import Command
from sim.core.rows import NOBODY
from sim.specs.measures import MILLI
from sim.specs.ruleset import GaitName
from sim.view import View

_TRIES = 6
_THROW = 400.0  # about as far as anything is thrown


class RandomPlayer(BlitzPlayer):
    """Gives any legal command. Each one uses up clock, the action or a command point, so its turn always ends."""

    def decide(self, view: View) -> Command:
        luck = self.luck(view)
        between = view.board.mover == NOBODY
        choices = list(_between_activations(view, luck) if between else _as_mover(view, luck))
        for command in luck.sample(choices, min(_TRIES, len(choices))):
            if can_set_off(view, command) if isinstance(command, commands.Move) else view.why_not(command) is None:
                return command
        return commands.EndPhase() if between else commands.EndActivation(facing=luck.randrange(360))


def _between_activations(view: View, luck: random.Random) -> Iterator[Command]:
    board, ids = view.board, view.board.setup.ids
    friend = luck.choice(board.on_field(board.teams.own[view.side_index]))
    for unit in board.on_field(board.teams.own[view.side_index]) * 2:
        yield commands.Activate(unit=ids[unit])
    yield commands.Deploy(unit=ids[luck.choice(board.teams.own[view.side_index])])
    if orders := view.scenario.sides[view.side].orders:
        at = _somewhere(luck, board.place_of(friend), 4 * _THROW)
        yield commands.GiveOrder(order=luck.choice(orders), target=ids[friend], at=at)


def _as_mover(view: View, luck: random.Random) -> Iterator[Command]:
    board, ids = view.board, view.board.setup.ids
    here, reach = board.place_of(board.mover), board.activation.budget / MILLI
    gait: GaitName = luck.choice(("walk", "run", "run", "sprint"))
    yield commands.EndActivation(facing=luck.randrange(360), crouched=luck.random() < 0.2)
    if not board.activation.tick:
        for _ in range(3):
            yield commands.Move(to=_somewhere(luck, here, reach), gait=gait, through=luck.random() < 0.5)
        yield commands.Wait(seconds=0.1 + luck.random())
    if board.activation.acted:
        return
    near = _somewhere(luck, here, _THROW)
    yield luck.choice((commands.Reload(), commands.Capture(), commands.Throw(at=near)))
    yield luck.choice((commands.Watch(at=near), commands.Suppress(at=near)))
    index_of = board.setup.index_of
    if attacks := [each for each in view.attacks() if may_charge(board, index_of[each.target], each.movement)]:
        yield from (luck.choice(attacks).command for _ in range(3))
    if skills := board.setup.outfits[board.mover].skills:
        target = ids[luck.choice([board.mover, *board.known_to(view.side_index)])]
        yield commands.UseSkill(skill=luck.choice(skills), target=target, at=near)


def _somewhere(luck: random.Random, centre: tuple[float, float], radius: float) -> tuple[float, float]:
    angle, span = luck.uniform(0, math.tau), radius * math.sqrt(luck.random())
    return float(round(centre[0] + span * math.sin(angle))), float(round(centre[1] + span * math.cos(angle)))
