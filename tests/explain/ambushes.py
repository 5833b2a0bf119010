"""Small scripted crossings for the tests of the account and the advice."""

from functools import cache

from asharena.explain.cases import cases_in
from asharena.explain.lineup import Lineup
from asharena.packs import load_content
from sim.commands import Activate
from tests.game.yard import PACK, unit, yard

ADA = unit("ada", "hero", 800, 400)
REX = unit("rex", "archer", 800, 1100, "south")
ACTIVATE = (Activate(unit="ada"),)


@cache
def content_with(*settings):
    return load_content([PACK], settings, "yard")


def play(*commands, blue=(ADA,), red=(REX,), settings=(), first=ACTIVATE):
    """The recording, its cases and its cast after these commands."""
    recording = yard(content_with(*settings), list(blue), list(red))
    for command in (*first, *commands):
        recording.apply(command)
    return recording, list(cases_in(recording.events)), Lineup(recording.content, recording.battle.scenario)
