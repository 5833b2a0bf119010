"""A save that is edited by hand is refused on opening, with the place and the cause."""

import gzip
import json
import re

import pytest

from asharena.records import RecordError, Recording
from asharena.records.event_checks import first_damaged_event
from sim.battle import Battle
from sim.battlefield.setup import SetupError
from tests.cli.helpers import ROOT, asharena
from tests.sim.random_play import BRAWLS, played

MID_EXCHANGE = ROOT / "tests" / "data" / "mid-exchange-1.ashsave"


def setting(path, value):
    def change(plain):
        *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
        for key in way:
            plain = plain[key]
        plain[last] = value

    return change


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("state.asked", "blue", "state.asked: there is no such key"),
        ("state.units", [], "state.units: `runner` is missing"),
        ("state.units.1.id", "runner", "state.units: `runner` is there more than once"),
        ("state.units.0.x", -5, "state.units[0].x: expected at least 0, found -5"),
        ("state.units.0.health", "9", 'state.units[0].health: expected a valid integer, found "9"'),
        ("state.units.0.health", 99, "state.units[0].health: it is 99, but the commands lead to"),
        ("state.units.0.helth", 99, "state.units[0].helth: there is no such key"),
        ("state.active", "blue", "state.activation.mover: `sentry` is not on the active side"),
        ("state.winner", "red", "state.winner: the battle has no `ending`"),
        ("state.broken", [10_000], "state.broken[0]: expected at most"),
        ("state.next_seq", 3, "state.next_seq: it is 3, but"),
        ("closing.state_hash", "0", "state: it does not match the `state_hash`"),
        ("closing", None, "closing: expected the `end` event"),
        ("summary.winner", "red", 'summary.winner: it is "red", but the rest of the save says null'),
        ("summary.phase", 9, "summary.phase: it is 9, but the rest of the save says 2"),
        ("summary.seats.1.player", "deity", "summary.seats[1].player: expected one of human,"),
        ("summary.seats.1.side", "blue", "summary.seats: expected one for each of blue and red"),
        ("summary.scenario", "other", "summary.scenario: its content lacks the scenario `other`"),
        ("events", [], "commands and events do not belong together"),
        ("events.0.unit", "ghost", 'events[0].unit: expected one of runner, sentry, found "ghost"'),
        ("events.0.position", [1, 2], "events[0].position[2]: it is missing"),
        ("snapshots.0.commands", 1, "commands and snapshots do not belong together"),
        ("commands.1", {"fly": None}, "commands[1]: expected one of activate"),
        ("content.weapons.drill_bow.rate", 0, "content.weapons.drill_bow.rate: expected"),
        ("content.classes.knight.weapon", "spoon", "content.classes.knight.weapon: there is no `spoon` in weapons"),
        ("content.scenarios.drill_open_run.camps", {"c": {"at": [1, 1], "owner": "x"}}, "the scenario has no `x`"),
        ("models", {"0/a.glb": "AAAA"}, "models.0/a.glb: it does not match the hash in its name"),
    ],
)
def test_an_edit_is_refused_by_every_way_of_opening(edited, path, value, words):
    file = edited(setting(path, value))
    with pytest.raises(RecordError, match=f"Cannot open .*battle.ashsave: .*{re.escape(words)}"):
        Recording.load(file)
    for option in ("--json", "--verify"):
        result = asharena("replay", file, option)
        assert (result.status, result.out) == (2, "") and words in result.err


def test_an_impossible_snapshot_is_refused_before_anyone_rewinds_to_it(edited):
    with pytest.raises(RecordError, match=re.escape("snapshots[1].state.units: `runner` is missing")):
        Recording.load(edited(setting("snapshots.1.state.units", [])))


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("asked", "blue", "asked: the question is for `bron`, whose side is red and not blue"),
        ("steel.pending", [], "asked: no exchange of Steel is waiting"),
        ("steel.pending.8.kind", "strike", "steel.pending: its last step, `strike`, is no question"),
        ("steel.exchange", None, "steel.exchange: `bron` is asked a question, but is in no exchange"),
        ("steel.exchange.blows.0.manoeuvre", "tickle", "steel.exchange.blows[0]: there is no `tickle`"),
        ("steel.fighters.ada.pool", "many", "steel.fighters.ada.pool: expected a valid integer"),
        ("steel.fighters.ada.wounds", {"tail": {"level": 1}}, "steel.fighters.ada.wounds: there is no `tail`"),
    ],
)
def test_an_impossible_exchange_is_refused(path, value, words):
    battle = Recording.load(MID_EXCHANGE).battle
    setting(path, value)(state := battle.to_plain())
    with pytest.raises(SetupError, match=re.escape(words)):
        Battle.from_plain(battle.content, battle.scenario_id, battle.seed, state)


def test_a_tool_that_respells_the_file_does_no_harm(recording, saved):
    def whole_if_it_can_be(text):
        return int(number) if (number := float(text)).is_integer() else number

    plain = json.loads(gzip.decompress(saved.read_bytes()), parse_float=whole_if_it_can_be)
    saved.write_text(json.dumps(plain, indent=2, sort_keys=True), encoding="utf-8-sig", newline="\r\n")
    assert Recording.load(saved).battle.state_hash() == recording.battle.state_hash()


@pytest.mark.parametrize("brawl", BRAWLS[-4:], ids=str)
def test_all_that_really_happens_passes(brawl):
    game = played(brawl)
    start = game.start
    assert first_damaged_event(game.events, start.content, start.scenario) is None
    for turn in game.turns:
        for battle in (turn.after, Battle.imagined(turn.after.view(turn.after.deciding), 0)):
            state = battle.to_plain()
            assert Battle.from_plain(start.content, start.scenario_id, 0, state).to_plain() == state
