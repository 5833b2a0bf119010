"""Recordings of games that two-sided BLITZ is not: several sides deciding at once, and more than two sides."""

import gzip
import json
import re

import pytest

from asharena.records import RecordError, Recording, first_difference, read_record
from sim.commands import Concede, EndPhase, HoldFire
from sim.schemes.blitz.scheme import Blitz
from sim.specs.content import Content
from sim.specs.schemes import SCHEME_MODULES


class AnyoneMaySpeak(Blitz):
    def deciders(self):
        return frozenset((0, 1))

    def is_checkpoint(self, command):
        return isinstance(command, EndPhase)


SCHEME = AnyoneMaySpeak


def started(teams, scheme="blitz"):
    """Each side has one unit, whose id is the side's first letter."""
    sides = {
        side: {"team": team, "units": [{"id": side[0], "class": "walker", "at": (200 + 300 * place, 200)}]}
        for place, (side, team) in enumerate(teams.items())
    }
    plain = {
        "rulesets": {"standard": {"turn": {"scheme": scheme}}},
        "classes": {"walker": {"health": 10, "movement": 100}},
        "maps": {"field": {"size": (1024, 1024)}},
        "scenarios": {"meeting": {"map": "field", "sides": sides}},
    }
    return Recording.start(Content.model_validate(plain), "meeting")


def stored(recording, file):
    recording.save(file)
    return json.loads(gzip.decompress(file.read_bytes()))


def assert_refused(plain, file, words):
    file.write_text(json.dumps(plain), encoding="utf-8")
    with pytest.raises(RecordError, match=re.escape(words)):
        read_record(file)


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setitem(SCHEME_MODULES, "at_once", __name__)
    recording = started({"blue": None, "red": None}, "at_once")
    recording.apply(HoldFire(unit="r"), "red")
    recording.apply(EndPhase(), "blue")
    recording.apply(HoldFire(unit="r", hold=False), "red")
    recording.apply(HoldFire(unit="b"))
    return recording


def test_a_command_is_stored_with_its_side_unless_that_was_deciding(at_once, tmp_path):
    plain = stored(at_once, file := tmp_path / "save")
    assert [command.get("side") for command in plain["commands"]] == ["red", None, "red", None]
    assert [snapshot["commands"] for snapshot in plain["snapshots"]] == [0, 1]
    assert (plain["summary"]["side"], plain["state"]["active"]) == ("blue", "red")
    assert first_difference(read_record(file)) is None
    plain["commands"][2]["side"] = "green"
    assert_refused(plain, file, 'commands[2].side: expected one of blue, red, found "green"')


def test_a_rewind_gives_each_command_from_its_own_side_again(at_once, tmp_path):
    at_once.save(tmp_path / "save")
    branch = Recording.load(tmp_path / "save").branch(3)
    branch.apply(HoldFire(unit="b"))
    assert branch.to_record() == at_once.to_record()


def test_only_a_summary_of_more_than_two_sides_has_winners(tmp_path):
    assert "winners" not in stored(started({"blue": None, "red": None}), tmp_path / "two")["summary"]
    recording, file = started({"blue": None, "red": "allies", "green": "allies"}), tmp_path / "three"
    assert stored(recording, file)["summary"]["winners"] == []
    recording.apply(Concede())
    plain = stored(recording, file)
    assert (plain["summary"]["winner"], plain["summary"]["winners"]) == ("red", ["red", "green"])
    assert first_difference(read_record(file)) is None
    plain["summary"]["winners"] = ["red", "blue"]
    assert_refused(plain, file, 'summary.winners[1]: it is "blue", but the rest of the save says "green"')


def test_a_side_that_is_seated_twice_is_refused(tmp_path):
    plain = stored(started({"blue": None, "red": None}), file := tmp_path / "save")
    plain["summary"]["seats"] *= 2
    assert_refused(plain, file, "summary.seats: expected one for each of blue and red")
