"""The searching player: it plays each choice out to the end of its phase, on copies of what its side believes."""

import numpy as np

from sim.ai.plans import Planner
from sim.ai.situation import Situation
from sim.ai.veteran import Veteran
from sim.board import Board
from sim.commands import Activate, Command, EndPhase
from sim.dice import dice_key
from sim.rows import NOBODY
from sim.tables import EntryKind
from sim.turns import blitz
from sim.view import View

_BREADTH = 5  # choices tried
_MOST_SAMPLES = 6  # of one choice
_DOUBT = 3.0  # worth by which a choice must beat the one ranked above it


class Champion(Veteran):
    def decide(self, view: View) -> Command:
        situation = Situation(view, self.level)
        if view.board.mover != NOBODY or not situation.known_foes:
            return super().decide(view)
        options = [option for option in self.options(situation) if not isinstance(option, EndPhase)][:_BREADTH]
        return self._search(view, options) if options else EndPhase()

    def _search(self, view: View, options: list[Command]) -> Command:
        """Try every choice on the same luck, round after round, dropping the worst, until the nodes are spent."""
        totals = dict.fromkeys(range(len(options)), 0.0)
        nodes = samples = 0
        while len(totals) > 1 and nodes < self.level.nodes and samples < _MOST_SAMPLES:
            samples += 1
            for rank in totals:
                worth, spent = self._play_out(view, options[rank], dice_key(self.seed, view.phase, samples))
                totals[rank] += worth - _DOUBT * rank
                nodes += spent
            if len(totals) > 2:
                del totals[min(totals, key=totals.__getitem__)]
        return options[max(totals, key=totals.__getitem__)]

    def _play_out(self, view: View, first: Command, seed: int) -> tuple[float, int]:
        """The worth of how the phase ends, and the activations that it took."""
        board = Board(view.board.setup, view.board.state.copy(), seed, profiles=view.board.profiles)
        command, nodes = first, 0
        while not isinstance(command, EndPhase):
            nodes += isinstance(command, Activate)
            blitz.apply(board, command)
            if board.state.ending:
                break
            command = super().decide(View(board, view.side_index))
        return self._worth(board, view), max(nodes, 1)

    def _worth(self, board: Board, view: View) -> float:
        level, side = self.level, view.side_index
        sign = np.where(board.profiles["side"] == side, 1.0, -1.0)
        health = board.units["health"]
        worth = float(sign @ (health + level.kill * (health > 0))) - self._luck(board, sign)
        # Only the known enemies are there to be routed, so a rout here may be none at all.
        if board.state.ending not in (None, "rout"):
            return worth + level.objective * (1 if board.state.winner == side else -1)
        situation = Situation(View(board, side), level)
        if situation.foes and situation.friends:
            planner = Planner(situation)
            plans = (planner.plan(unit, 0, False) for unit in situation.friends)
            worth -= level.threat * sum(min(plan.threat, plan.crouched_threat) for plan in plans)
        return worth

    def _luck(self, board: Board, sign: np.ndarray) -> float:
        """How much better than their odds the shots fell. Taking it out lets a few samples tell choices apart."""
        entries = board.log.entries[: board.log.mark().entries]
        shots = entries[entries["kind"] == EntryKind.SHOT.value]
        odds = board.log.odds[shots["first"]]
        before = shots["health"] + shots["health_lost"]
        kills = (odds["damage"] >= before) & (before > 0)
        if_hit = np.minimum(odds["damage"], before) + self.level.kill * kills
        actual = shots["health_lost"] + self.level.kill * ((shots["health"] == 0) & (before > 0))
        return float(-sign[shots["target"]] @ (actual - odds["chance"] * if_hit))
