"""The battles whose every event is stored, and the lines in which each is written down.

A line is a command and the side that gave it, or an event's kind and a digest of all its fields.
"""

import functools
import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from asharena import Battle, load_content, make_player

FOLDER = Path(__file__).with_name("stored")


class Playthrough(NamedTuple):
    scenario: str
    ruleset: str
    levels: tuple[str, ...]  # by side
    settings: tuple[str, ...] = ()
    most_commands: int = 400
    seed: int = 1

    @property
    def name(self):
        return "-".join((self.scenario, self.ruleset, *self.levels))

    @property
    def path(self):
        return FOLDER / f"{self.name}.txt"


PLAYTHROUGHS = [
    Playthrough("skirmish", "standard", ("veteran", "veteran")),
    Playthrough("mirror", "standard", ("champion", "recruit"), most_commands=80),
    Playthrough("ford", "valkyria", ("veteran", "camper")),
    Playthrough("hill_fort", "realistic", ("dasher", "veteran")),
    Playthrough("harbour", "standard", ("rusher", "veteran"), ("sight.trigger=pin",)),
    Playthrough("forest", "valkyria", ("random", "random"), ("sight.trigger=grid",)),
    Playthrough("market", "realistic", ("random", "veteran")),
    Playthrough("last_stand", "standard", ("veteran", "veteran")),
    Playthrough("warband_wood", "standard", ("veteran", "recruit"), ("scenarios.warband_wood.sides.blue.rescue={}",)),
    Playthrough("arena", "standard", ("random", "rusher")),
    Playthrough("arena", "steel", ("veteran", "veteran"), most_commands=250),
    Playthrough("arena", "steel", ("random", "cutter"), ("melee.pure=true",)),
    Playthrough("skirmish", "steel", ("rusher", "recruit"), most_commands=250),
    Playthrough("steel_duel", "steel", ("veteran", "cutter")),
    Playthrough("steel_duel", "steel", ("random", "random")),
]


@functools.cache
def content_of(playthrough):
    return load_content([], playthrough.settings, playthrough.scenario, playthrough.ruleset)


def play(playthrough):
    """Each line, with the event that it stands for or None."""
    content = content_of(playthrough)
    battle = Battle(content, playthrough.scenario, playthrough.seed)
    levels = zip(battle.sides, playthrough.levels, strict=True)
    players = {side: make_player(content, level, playthrough.seed) for side, level in levels}
    yield from _lines(battle.opening)
    for _ in range(playthrough.most_commands):
        side = battle.deciding
        command = players[side].decide(battle.view(side))
        yield f"{side}: {json.dumps(command.to_plain())}", None
        yield from _lines(battle.apply(command))
        if battle.over:
            return
    yield from _lines([battle.closing_event()])


def _lines(events):
    for event in events:
        digest = hashlib.blake2b(json.dumps(event, sort_keys=True).encode(), digest_size=4).hexdigest()
        yield f"  {event['event']} {digest}", event
