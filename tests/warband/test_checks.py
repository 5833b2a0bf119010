"""`asharena check` on a designer's campaign."""

import json

import pytest

from asharena.packs import ContentError, load
from tests.cli.helpers import asharena
from tests.cli.test_docs import blocks
from tests.warband.saga import SAGA


def test_a_packs_own_campaign_passes():
    result = asharena("check", SAGA)
    assert result.status == 0 and "2 campaigns" in result.out


FAULTS = [
    (
        "next: [high, low]",
        "next: [high, lwo]",
        "missions.start.next[1]: there is no mission 'lwo'; did you mean 'low'?",
    ),
    ("next: [high, low]", "next: [high]", "missions.low: no `next` leads here"),
    ("debriefing: [{text: The end}]", "next: [low]", "missions.end.next: this leads back to `end`"),
    ("speaker: dot, text: Dot j", "speaker: dott, text: Dot j", "there is no character 'dott'; did you mean 'dot'?"),
    ("company: [ann, bo, cy]", "company: [ann, bard]", "characters.bard: a character who joins the warband needs a"),
    ("company: [ann, bo, cy]", "company: [ann, ann]", "company[1]: `ann` is listed twice"),
    ("company: [ann, bo, cy]", "company: [ann, dot]", "joins[0]: `dot` may have joined already"),
    ("{id: troll,", "{id: bo,", "the unit `bo` has a character's id"),
    ("when: {phase: 1}", "when: {death: left}", "a trigger waits for the death of `left`"),
    ("par: 4,", "side: green,", "start.side: there is no side 'green'; expected blue or red"),
    ("saga_torc: 40", "saga_tork: 40", "there is no item or weapon 'saga_tork'; did you mean 'saga_torc'?"),
    ("{saga_knives: 2}", "{saga_knives: 3}", "cost 6 points, and level 1 gives 5"),
    ("{saga_knives: 2}", "{saga_eye: 1}", "required.saga_eye: `saga_eye` is derived from others, and never trained"),
    ("affinity: saga_archery", "affinity: swords", "affinity: `swords` is not among the class's `abilities`"),
    ("{ability: saga_knives}", "{ability: swords}", "`swords` is in neither `abilities` nor `research`"),
    ("research: [saga_runes]", "research: [saga_runes, saga_eye]", "research[1]: the class has `saga_eye` from the"),
    ("mean, sources: [saga_archery,", "mean, sources: [saga_eye,", "sources[0]: `saga_eye` is itself derived"),
    ("derived: best, ", "", "`derived` and `sources` go together"),
    ("rank: 2,", "rank: 6,", "rank: expected a whole number from 0 to 5"),
]


@pytest.mark.parametrize(("old", "new", "words"), FAULTS)
def test_a_fault_is_named_with_its_place(tmp_path, old, new, words):
    pack = tmp_path / "saga.yaml"
    pack.write_text(SAGA.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(ContentError) as error:
        load([pack], build_maps=False)
    (problem, *_) = [problem for problem in error.value.problems if words in str(problem)]
    assert problem.mark.file == str(pack) and problem.mark.line


def test_the_manuals_example_is_a_campaign_that_can_be_played(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "errand.yaml").write_text(blocks("campaign.md", "yaml")[0], encoding="utf-8")
    check, simulate, _ = (line.split()[1:] for line in blocks("campaign.md", "sh")[0].splitlines())
    assert asharena(*check).status == 0
    missions = json.loads(asharena(*simulate, "--workers", 1, "--json").out)["missions"]
    assert [mission["battles"] for mission in missions] == [2, 1, 1]
