"""Steel's content: what is refused, and that whatever is accepted can be fought with."""

import random
import re
from typing import get_args

import pytest
from pydantic import ValidationError

from asharena.packs import ContentError, load_content
from sim.ai.steel.answers import random_answer
from sim.specs.manoeuvres import Effect, Manoeuvre, Need, Use
from sim.specs.steel_consistency import steel_problems
from tests.cli.helpers import ROOT
from tests.sim.combat.steel.loaded_fights import LoadedFight, tables
from tests.sim.combat.steel.test_properties import melee

PAGE = (ROOT / "docs" / "steel.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("manoeuvres.parry.effect=beat", "does not go with `use: defence`"),
        ("manoeuvres.twitch.forms=[]", "expected `forms`"),
        ("manoeuvres.twitch.forms=[disarm]", "an attack that has a `wound` and no `forms`"),
        ("manoeuvres.parry.forms=[cut]", "only a `master` or `overrun` defence"),
        ("manoeuvres.parry.roll=null", "expected a `roll`"),
        ("manoeuvres.duck_and_weave.amount=0", "at least 1"),
        ("manoeuvres.stand_up.needs=[clinch]", "aimed at no foe"),
        ("manoeuvres.cut.effect=beat", "aimed at a weapon or shield"),
        ("manoeuvres.cut.wound.zones=[XV]", "XV"),
        ("weapons.musket.steel=dagger", "`dagger` has none"),
        ("steel_weapons.dagger.default_for=missile", "a `missile` as well"),
        ("items.mail.steel=buckler", "for a shield, and for nothing else"),
        ("hazards.ledge.drop=null", "one of `surfaces`, `drop` and `walls`"),
    ],
)
def test_a_definition_that_makes_no_sense_is_refused(setting, words):
    with pytest.raises(ContentError, match=re.escape(words)):
        load_content(settings=[setting], scenario="steel_duel")


def muddled(luck):
    """The built-in manoeuvres, half of them changed in some way that loading accepts."""
    content, names = tables(), list(tables().manoeuvres)
    for name in luck.sample(names, len(names) // 2):
        values = {
            "use": get_args(Use),
            "needs": [[], *([need] for need in get_args(Need))],
            "effect": [None, *get_args(Effect)],
            "forms": [[], ["cut"], ["kick", "thrust"]],
            "wound": [None, {"zones": ["I", "XII"]}],
            "roll": [None, 5, "swing", "best", "parry", "block"],
            "grip": [None, "half", "full"],
            "follow_ups": [[], [{"manoeuvres": [luck.choice(names)], "aim": "I"}]],
            "basic": [False, True],
        }
        key = luck.choice(list(values))
        plain = content.manoeuvres[name].model_dump() | {key: luck.choice(values[key]), "proficiency": 0}
        try:
            trial = content.model_copy(update={"manoeuvres": content.manoeuvres | {name: Manoeuvre(**plain)}})
        except ValidationError:
            continue
        content = content if any(steel_problems(trial)) else trial
    return content


def test_any_manoeuvre_that_loads_can_be_fought_with_and_weighed():
    def choose(prompt, luck):
        prompt.odds(answer := random_answer(prompt, luck))
        return prompt.advice() if luck.random() < 0.2 else answer

    for seed in range(60):
        assert not any(fight.question for fight, *_ in melee(seed, choose, muddled(random.Random(seed))))


def test_an_attack_may_both_wound_and_have_an_effect():
    content = load_content(settings=["manoeuvres.cut.effect=throw"], scenario="steel_duel")
    fight = LoadedFight(content).load("ada", attack=[10]).begin("ada").say("ada", "cut", 1, "VII")
    fight.say("bron", "none").end()
    assert (fight.wounds()[0][:3], fight["bron"].prone) == (("bron", "arm", 2), True)


def test_the_page_has_every_rule_and_effect_and_its_pack_loads(tmp_path):
    assert re.findall(r"^\*\*S(\d+) ", PAGE, re.MULTILINE) == [str(number) for number in range(1, 41)]
    assert [effect for effect in get_args(Effect) if f"`{effect}`" not in PAGE] == []
    (tmp_path / "mine.yaml").write_text(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    assert load_content([tmp_path], scenario="steel_duel").manoeuvres["sweep"].effect == "trip"
