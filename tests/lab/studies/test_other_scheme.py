"""The lab needs nothing of BLITZ's: a scheme with no phases, activations or clock is simulated and reported."""

import json

from asharena.lab.studies import matchup
from sim.battlefield.scheme import Scheme, SchemeFacts
from sim.commands import Concede
from sim.rules.objectives import end_battle
from sim.specs.schemes import SCHEME_MODULES
from tests.lab.helpers import in_yard, rows_of


class Surrender(Scheme):
    """The side that opens can only concede."""

    facts = SchemeFacts(range(2, 3), forecast=False, undo=False)

    def __init__(self, board):
        self.board = board

    def deciders(self):
        return frozenset({0})

    def check(self, side, command):
        return lambda: end_battle(self.board, 1, "concede")

    def to_plain(self):
        return {}

    begin = follow_up = is_checkpoint = conceal = plain_schema = load = lambda *_: None


SCHEME = Surrender


def test_a_scheme_without_activations_is_simulated_and_reported(monkeypatch, tmp_path):
    monkeypatch.setitem(SCHEME_MODULES, "surrender", __name__)
    monkeypatch.setattr(matchup, "fight", lambda battle, *_: battle.apply(Concede()))
    options = "--set", "turn.scheme=surrender", "--swap", "opening", "--battles", 12
    result = in_yard("simulate", *options, "--json", "--report", tmp_path / "page.html", "--csv", tmp_path / "all")
    assert result.status == 0, result.err
    found = json.loads(result.out)
    assert (found["wins"], found["endings"]) == ({"blue": 6, "red": 6}, {"concede": 12})
    assert [row["winner"] for row in rows_of(tmp_path / "all" / "battles.csv")] == ["red", "blue"] * 6
    printed = in_yard("simulate", *options).out
    assert "Moving first is a handicap" in printed
    assert "activation" not in printed and "gait" not in printed
