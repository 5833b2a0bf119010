"""A computer player that never blocks the window: one that searches does so in a worker process."""

import contextlib
from concurrent.futures import Future
from typing import Any

from asharena.worker_process import WorkerLost, WorkerProcess
from sim.ai import make_player
from sim.battle import Battle
from sim.commands import Command, read_command
from sim.specs.content import Content

_worker_content: list[Content] = []  # in a worker: sent once, so that what is worked out from it is kept


class BackgroundAi:
    def __init__(self, content: Content, level: str, seed: int) -> None:
        self._level, self._player = level, make_player(content, level, seed)
        self._answer: Future[dict[str, Any]] | None = None
        self._worker: WorkerProcess | None = None
        if content.ai_levels[level].method == "search":
            with contextlib.suppress(OSError):
                self._worker = WorkerProcess()
                self._worker.submit(_keep, content.model_dump())

    def decide(self, battle: Battle) -> Command | None:
        """The next command, or None while it is being worked out. Ask again, about the same moment."""
        view = battle.view(battle.deciding)
        if self._worker is None:
            return self._player.decide(view)
        try:
            if self._answer is None:
                believed = Battle.imagined(view, battle.seed).to_plain()
                self._answer = self._worker.submit(
                    _decide, battle.scenario_id, self._level, self._player.seed, believed
                )
            if not self._answer.done():
                return None
            answer, self._answer = self._answer, None
            return read_command(answer.result())
        except WorkerLost:  # with no worker the battle goes on, less smoothly
            self.close()
            return self._player.decide(view)

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._answer = None


def _keep(content: dict[str, Any]) -> None:
    _worker_content.append(Content.model_validate(content))


def _decide(scenario: str, level: str, seed: int, believed: dict[str, Any]) -> dict[str, Any]:
    (content,) = _worker_content
    battle = Battle.from_plain(content, scenario, seed, believed)
    return make_player(content, level, seed).decide(battle.view(battle.deciding)).to_plain()
