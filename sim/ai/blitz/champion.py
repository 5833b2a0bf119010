"""The searching player: it plays each choice out under the real rules, on copies of what its side believes.

The planner's estimates are rough where it matters most: who will really fire, whether a charge gets through, what a
second move is worth. Playing the activation out a few times settles those.
"""

import random
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sim import commands
from sim.ai.blitz.veteran import Veteran
from sim.ai.combat_tactics import CombatTactics
from sim.ai.valuation.action_choice import ranked_actions, reload_worth
from sim.ai.valuation.move_planner import MovePlanner
from sim.ai.valuation.situation import Situation
from sim.battlefield.board import Board
from sim.battlefield.lookup import find_unit
from sim.commands import Command
from sim.core.dice import dice_key
from sim.core.rows import NOBODY
from sim.core.state_rows import Presence
from sim.core.tables import EntryKind
from sim.rules import referee
from sim.rules.arrivals import equip
from sim.rules.footsteps import put
from sim.rules.objectives import winners_of
from sim.sight.knowledge import refresh_sight
from sim.specs.measures import Place
from sim.specs.tactics import AiLevel
from sim.view import View

_UNITS = 5  # tried for a command point
_ACTIONS = 3  # tried from where the mover stands
_NODES_A_ROUND = 4  # at the least, so that telling two choices apart stops short of the whole budget
_KEPT = 0.6  # share of the choices that go on to the next round
_RANK_MARGIN = 0.5  # worth by which a choice must beat the one ranked above it
_CAUTION_FACTORS = (3.0, 0.3)  # multiples of the level's caution that also get a say


class Continuation(NamedTuple):
    """A command, and who finishes the activation after it."""

    command: Command
    player: Veteran


class Champion(Veteran):
    def __init__(self, level: AiLevel, seed: int, tactics: CombatTactics | None = None) -> None:
        super().__init__(level, seed, tactics)
        variants: list[dict[str, float]] = [
            {},
            *({"caution": level.caution * factor} for factor in _CAUTION_FACTORS),
            {"patience": 1, "leash": 0},
        ]
        self._advisers = [Veteran(level.model_copy(update=variant), seed, tactics) for variant in variants]

    def decide(self, view: View) -> Command:
        situation = self.situation(view)
        if not situation.known_foes:
            return super().decide(view)
        continuations = self._activations(situation) if view.board.mover == NOBODY else self._next_steps(situation)
        return self._search(situation, continuations)

    def _activations(self, situation: Situation) -> list[Continuation]:
        options = list(self.options(situation))
        if not isinstance(options[0], commands.Activate):
            return [Continuation(options[0], self._advisers[0])]
        units = [option for option in options if isinstance(option, commands.Activate)][:_UNITS]
        return [Continuation(unit, adviser) for adviser in self._advisers[:2] for unit in units]

    def _next_steps(self, situation: Situation) -> list[Continuation]:
        board, usual = situation.board, self._advisers[0]
        first = usual.decide(situation.view)
        continuations = {first: usual}
        if isinstance(first, commands.Attack):
            continuations |= {choice.command: usual for choice in ranked_actions(situation, _ACTIONS)}
        if board.state.route or not board.activation.gait:
            for adviser in self._advisers[1:]:
                continuations.setdefault(adviser.decide(situation.view), adviser)
        return [Continuation(*continuation) for continuation in continuations.items()]

    def _search(self, situation: Situation, continuations: list[Continuation]) -> Command:
        """Try every continuation on the same luck, round after round, dropping the worst, until the nodes are spent."""
        planner = MovePlanner(situation)
        totals = dict.fromkeys(range(len(continuations)), 0.0)
        nodes = 0
        for sample in range(self.level.nodes // _NODES_A_ROUND):
            if len({continuations[rank].command for rank in totals}) == 1 or nodes >= self.level.nodes:
                break
            seed = dice_key(self.seed, int(situation.board.activation.number), sample)
            for rank in totals:
                totals[rank] += _play_out(self, planner, continuations[rank], seed) - _RANK_MARGIN * rank
            nodes += len(totals)
            if sample:
                best = sorted(totals, key=totals.__getitem__, reverse=True)[: max(2, round(len(totals) * _KEPT))]
                totals = {rank: totals[rank] for rank in sorted(best)}
        return continuations[max(totals, key=totals.__getitem__)].command


def _play_out(usual: Veteran, planner: MovePlanner, continuation: Continuation, seed: int) -> float:
    """What the side has gained by the end of the activation, by the weights of the `usual` player."""
    root, level = planner.situation, planner.situation.level
    board = _imagine(root, seed, root.foes)
    if len(root.known_foes) < len(root.foes) and referee.why_not(board, root.side, continuation.command):
        board = _imagine(root, seed, {})  # a remembered enemy was in the way, so the side can see that it has gone
    before = _strength(board, root)
    command, worth = continuation.command, 0.0
    mover = find_unit(board, command.unit) if isinstance(command, commands.Activate) else board.mover
    while True:
        if isinstance(command, commands.Reload):
            worth += reload_worth(usual.situation(View(board, root.side)), mover)
        referee.apply(board, root.side, command)
        if isinstance(command, commands.Rescue) and board.is_on_field(mover):
            worth += level.rescue
        if board.mover == NOBODY or board.state.ending:
            break
        command = continuation.player.decide(View(board, root.side))
    worth += _strength(board, root) - before - _luck(board, root)
    # Only the enemies believed in are there to be routed, so a rout here may be none at all.
    if board.state.ending not in (None, "rout"):
        return worth + level.objective * (1 if root.side in winners_of(board) else -1)
    if board.is_on_field(mover):
        after = MovePlanner(usual.situation(View(board, root.side)), planner.goals)
        worth += after.standing(mover) - planner.standing(mover)
    return worth


def _imagine(root: Situation, seed: int, foes: Mapping[int, Place]) -> Board:
    """A copy in which each remembered enemy is still where it was seen, as often as the level believes that."""
    board, luck = root.board.copy(seed), random.Random(seed)
    board.asks = False
    for unit, place in foes.items():
        if unit not in root.known_foes and luck.random() < root.level.memory:
            equip(board, unit)
            row, record = board.units[unit], board.knowledge[root.side][unit]
            row.presence, row.health = Presence.FIELD, record.seen_health
            put(board, unit, board.space.surface_at(root.on_its_floor(place)))
            row.facing = row.gaze = record.seen_facing
            refresh_sight(board.scene, board.table, unit)
    return board


def _signs(board: Board, root: Situation) -> np.ndarray:
    return np.where(board.profile_rows["team"] == board.teams.team_of[root.side], 1.0, -1.0)


def _strength(board: Board, root: Situation) -> float:
    health = board.state.units["health"]
    return float(_signs(board, root) @ (health + root.level.kill * (health > 0)))


def _luck(board: Board, root: Situation) -> float:
    """How much better than their odds the shots fell. Taking it out lets a few samples tell choices apart."""
    if not root.tactics.logs_damage:
        return 0.0
    entries, kill = board.log.entries[: board.log.filled.entries], root.level.kill
    shots = entries[entries["kind"] == EntryKind.SHOT.value]
    odds = board.log.odds[shots["first"]]
    before = shots["health"] + shots["health_lost"]
    if_hit = np.minimum(odds["damage"], before) + kill * ((odds["damage"] >= before) & (before > 0))
    actual = shots["health_lost"] + kill * ((shots["health"] == 0) & (before > 0))
    return float(-_signs(board, root)[shots["target"]] @ (actual - odds["chance"] * if_hit))
