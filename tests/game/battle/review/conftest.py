import pytest

from asharena.records import Recording
from sim.ai import make_player


@pytest.fixture(scope="session")
def fought(content):
    """The first phases of a real battle between two computers. Do not change it."""
    recording = Recording.start(content, "arena", 2, {"blue": "recruit", "red": "recruit"})
    players = {side: make_player(content, "recruit", 2) for side in recording.players}
    battle = recording.battle
    while not battle.over and battle.view("blue").phase < 4:
        recording.apply(players[battle.deciding].decide(battle.view(battle.deciding)))
    return recording
