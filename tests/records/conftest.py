import gzip
import json

import pytest

from asharena.packs import load_content
from asharena.records import Recording
from sim.commands import Activate, Attack, EndActivation, EndPhase, Move, Wait
from tests.cli.helpers import DRILLS

COMMANDS = (
    Activate(unit="runner"),
    Move(to=(440, 500)),
    Attack(target="sentry"),
    EndActivation(),
    EndPhase(),
    Activate(unit="sentry"),
    Wait(seconds=2),
    EndActivation(facing=90),
    Activate(unit="sentry"),
    Move(to=(600, 1100)),
)


@pytest.fixture
def recording():
    """Two phases of a drill in which the weapons hurt, stopped in the middle of an activation."""
    content = load_content(DRILLS, ["weapons.drill_repeater.damage=5"], "drill_open_run")
    recording = Recording.start(content, "drill_open_run", seed=3, players={"red": "recruit"})
    for command in COMMANDS:
        recording.apply(command)
    return recording


@pytest.fixture
def saved(recording, tmp_path):
    file = tmp_path / "Zoë 戦" / "battle.ashsave"
    recording.save(file)
    return file


@pytest.fixture
def edited(saved):
    """The saved file after a function has changed its plain values."""

    def edit(change):
        plain = json.loads(gzip.decompress(saved.read_bytes()))
        change(plain)
        saved.write_bytes(gzip.compress(json.dumps(plain).encode()))
        return saved

    return edit
