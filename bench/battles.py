"""Whole battles, veteran against veteran, on a frozen copy of `skirmish`, so that rebalancing moves no figure.

A change that is only a speed-up leaves the signature, a hash of how the battles end, as it was.
"""

import hashlib
import os
import pickle
import subprocess
import sys
import time
from collections import deque
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bench.measure import Measurement
from sim.ai.self_play import play
from sim.ai.valuation.scenario_cache import scenario_cache
from sim.battle import Battle
from sim.battlefield.setup import setup_of
from sim.space.layout import build_layout
from sim.specs.content import Content

WORKLOAD = Path(__file__).with_name("workload.json")
BATTLES = 300
ARMY = 60
_WARM_UP = 50
_OPENING = 30
_FILE_SPACING = 64


class Timing(NamedTuple):
    seconds: float  # of CPU
    activations: int
    signature: str


def workload() -> Content:
    return Content.model_validate_json(WORKLOAD.read_bytes())


def fight(content: Content, seeds: range) -> Timing:
    seconds, activations, endings = 0.0, 0, hashlib.sha256()
    for seed in seeds:
        start = time.process_time()
        battle = Battle(content, "skirmish", seed)
        commands = list(play(battle, dict.fromkeys(battle.sides, "veteran")))
        seconds += time.process_time() - start
        activations += sum(command.word == "activate" for command in commands)
        endings.update(battle.state_hash().encode())
    return Timing(seconds, activations, endings.hexdigest()[:16])


def with_armies(content: Content) -> Content:
    """The same battle with each squad, and its command points, multiplied up to ARMY units."""
    plain = content.model_dump()
    layout = build_layout(content.maps["skirmish"], content.props)
    width, length = layout.size
    for side in plain["scenarios"]["skirmish"]["sides"].values():
        squad, south = side["units"], side["units"][0]["at"][1] < length / 2
        ranks = range(100, int(length / 3), _FILE_SPACING)
        places = ((x, y if south else length - y) for y in ranks for x in range(400, int(width) - 400, _FILE_SPACING))
        free = islice((place for place in places if layout.connected(place, squad[0]["at"], 24)), ARMY)
        side["units"] = [
            squad[number % len(squad)] | {"id": f"{side['name']} {number}", "at": place}
            for number, place in enumerate(free)
        ]
        side["command_points"] *= ARMY // len(squad)
    return Content.model_validate(plain)


def rows() -> Iterator[Measurement]:
    content = workload()
    fight(content, range(BATTLES, BATTLES + _WARM_UP))  # other seeds; the first battles of a batch chart the map
    batch = fight(content, range(BATTLES))
    each = batch.seconds / batch.activations
    note = f"{batch.activations / BATTLES:.0f} activations a battle; signature {batch.signature}"
    yield Measurement("battles", BATTLES / batch.seconds, "a second", note=note)
    compiled, uncompiled = _opening_seconds(content)
    note = f"the first {_OPENING} commands of a battle, on ground already charted"
    yield Measurement("opening", _OPENING / compiled, "commands a second", {"JIT off": _OPENING / uncompiled}, note)
    armies = fight(with_armies(content), range(4))
    yield Measurement("an activation, 60 against 60", armies.seconds / armies.activations / each, "times 6 against 6")


def _opening_seconds(content: Content) -> tuple[float, float]:
    """With the JIT on, and off. What the AI keeps is handed over, since casting it in Python would take far longer."""
    time_opening(content)
    kept = pickle.dumps([memory.tobytes() for memory in _kept(content)])
    command = [sys.executable, "-c", "from bench.battles import report_opening; report_opening()"]
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output(command, input=kept, cwd=WORKLOAD.parents[1], env=environment)
    return time_opening(content), float(printed)


def report_opening() -> None:
    content = workload()
    for memory, kept in zip(_kept(content), pickle.load(sys.stdin.buffer), strict=True):
        memory[:] = kept
    print(time_opening(content))


def time_opening(content: Content) -> float:
    start, battle = time.process_time(), Battle(content, "skirmish", 0)
    deque(islice(play(battle, dict.fromkeys(battle.sides, "veteran")), _OPENING), maxlen=0)
    return time.process_time() - start


def _kept(content: Content) -> list[memoryview]:
    setup = setup_of(content, "skirmish")
    posts = scenario_cache(setup, setup.space).posts
    return [
        np.frombuffer(array, np.uint8).data
        for array in (*posts.distances, posts.sights.viewpoints, posts.sights.counts)
    ]
