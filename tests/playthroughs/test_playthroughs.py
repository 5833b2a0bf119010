"""The rules and the computer do what they did when the playthroughs were stored."""

from itertools import zip_longest

import pytest

from asharena import load_content
from tests.playthroughs.catalogue import PLAYTHROUGHS, play
from tests.sim.events.fitting import fits_its_type

ADVICE = "If the change is meant, run `python -m tests.playthroughs`."


@pytest.mark.parametrize("playthrough", PLAYTHROUGHS, ids=lambda playthrough: playthrough.name)
def test_a_playthrough_goes_as_stored(playthrough):
    stored = playthrough.path.read_text(encoding="utf-8").splitlines()
    for number, (expected, found) in enumerate(zip_longest(stored, play(playthrough)), 1):
        line, event = found or (None, None)
        assert line == expected, f"{playthrough.path.name}:{number} differs. The event is now {event}. {ADVICE}"
        assert event is None or fits_its_type(event), event


def test_every_preset_and_level_has_a_playthrough():
    content = load_content()
    assert {playthrough.ruleset for playthrough in PLAYTHROUGHS} == content.rulesets.keys()
    assert {level for playthrough in PLAYTHROUGHS for level in playthrough.levels} == content.ai_levels.keys()
