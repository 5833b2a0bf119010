"""Whole battles, veteran against veteran, on a frozen copy of `skirmish`, so that rebalancing moves no figure.

A change that is only a speed-up leaves the signature, a hash of how the battles end, as it was.
"""

import hashlib
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bench.bouts import play
from bench.measure import Row
from sim.battle import Battle
from sim.space.layout import build_layout
from sim.specs.content import Content

WORKLOAD = Path(__file__).with_name("workload.json")
BATTLES = 300
ARMY = 60
_WARM_UP = 50
_FILE_SPACING = 64


class Batch(NamedTuple):
    seconds: float  # of CPU
    activations: int
    signature: str


def workload() -> Content:
    return Content.model_validate_json(WORKLOAD.read_bytes())


def fight(content: Content, seeds: range) -> Batch:
    seconds, activations, endings = 0.0, 0, hashlib.sha256()
    for seed in seeds:
        start = time.process_time()
        battle = Battle(content, "skirmish", seed)
        commands = list(play(battle, dict.fromkeys(battle.sides, "veteran")))
        seconds += time.process_time() - start
        activations += sum(command.word == "activate" for command in commands)
        endings.update(battle.state_hash().encode())
    return Batch(seconds, activations, endings.hexdigest()[:16])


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


def rows() -> Iterator[Row]:
    content = workload()
    fight(content, range(BATTLES, BATTLES + _WARM_UP))  # other seeds; the first battles of a batch chart the map
    batch = fight(content, range(BATTLES))
    each = batch.seconds / batch.activations
    note = f"{batch.activations / BATTLES:.0f} activations a battle; signature {batch.signature}"
    yield Row("battles", BATTLES / batch.seconds, "a second", note=note)
    first = fight(content, range(1))
    yield Row("one battle, replayed", 1 / first.seconds, "a second", {"JIT off": 1 / _seconds_uncompiled()})
    armies = fight(with_armies(content), range(4))
    yield Row("an activation, 60 against 60", armies.seconds / armies.activations / each, "times 6 against 6")


def _seconds_uncompiled() -> float:
    program = "from bench.battles import *; c = workload(); fight(c, range(1)); print(fight(c, range(1)).seconds)"
    environment = {**os.environ, "NUMBA_DISABLE_JIT": "1"}
    return float(subprocess.check_output([sys.executable, "-c", program], cwd=WORKLOAD.parents[1], env=environment))
