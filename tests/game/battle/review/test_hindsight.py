"""The review's advice on other routes speaks of harm as the cards do."""

import pytest

from asharena.explain.cases import cases_in
from asharena.explain.lineup import Lineup
from asharena.game.battle.review.hindsight import Hindsight
from asharena.game.flow.parts import combat_parts
from sim.commands import Activate, Move
from tests.game.yard import ambush


@pytest.mark.parametrize(("ruleset", "said", "unsaid"), [("standard", "damage", "wound"), ("steel", "wound", "damage")])
def test_harm_is_worded_by_the_combat_model(content, ruleset, said, unsaid):
    recording = ambush(content, ruleset=ruleset)
    for command in (Activate(unit="ada"), Move(to=(1150, 450), gait="walk")):
        recording.apply(command)
    battle, case = recording.battle, next(case for case in cases_in(recording.events) if case.shots)
    display = combat_parts(battle.content, battle.scenario).display
    hindsight = Hindsight(case, Lineup(battle.content, battle.scenario), display, lambda: recording)
    list(hindsight.work())
    words = " ".join(tip.words for tip in hindsight.tips)
    assert said in words and unsaid not in words
