"""`check` warns of a mission that can be won before its story."""

import pytest

from asharena.packs import ContentError, load

PACK = """\
campaigns:
  tale:
    characters: {ada: {class: knight}, cole: {class: knight}}
    company: [ada]
    missions: {only: {scenario: raid, joins: [cole], debriefing: [{text: "In Audun's pack is a letter."}]}}
maps: {green: {size: [1024, 1024]}}
scenarios:
  raid:
    map: green
    zones: {well: {at: [500, 500]}}
    %s
    sides:
      blue: {objectives: [%s], units: [{id: one, class: knight, at: [100, 100]}]}
      red: {units: [{id: bob, class: knight, at: [900, 900]}, {id: cid, class: knight, at: [800, 900], leader: true}]}
    triggers:
      - {%s}
      - {%s}
"""
GUEST = "reinforcements: {blue: [{id: cole, class: knight, at: [300, 300]}]}"
FOE = "reinforcements: {red: [{id: foe, name: %s, class: knight, at: [300, 300]}]}"
REACH, CAMP = "{kind: reach, zone: well}", "camps: {fort: {at: [700, 700]}}"


@pytest.fixture
def warnings(tmp_path):
    def of(trigger, goal="rout", other="when: {phase: 1}", camps=""):
        (tmp_path / "tale.yaml").write_text(PACK % (camps, goal, trigger, other))
        return [str(warning) for warning in load([tmp_path / "tale.yaml"], warn=True).warnings]

    return of


@pytest.mark.parametrize(
    ("does", "why"),
    [
        (GUEST, "it brings on 'cole', who joins afterwards"),
        (FOE % "Grey Audun", "it brings on 'foe', of whom the debriefing tells"),
        ("objectives: {blue: [rout]}", "it takes over from the first objective"),
    ],
)
def test_the_warning_has_the_line_the_reason_and_a_remedy_that_works(warnings, does, why):
    (warning,) = warnings(f"when: {{zone: well}}, {does}", REACH)
    assert "tale.yaml:16:" in warning
    assert warning.endswith(f"the mission 'only' can be won before this fires, though {why}; add `before_win: blue`")
    assert warnings(f"when: {{zone: well}}, {does}, before_win: blue", REACH) == []
    assert len(warnings(f"when: {{zone: well}}, {does}, before_win: red", REACH)) == 1


def test_a_trigger_that_the_story_does_not_need_may_be_skipped(warnings):
    assert warnings(f"when: {{zone: well}}, {FOE % 'Aud'}", REACH) == []


@pytest.mark.parametrize(
    ("when", "setting", "is_sure"),
    [
        ("phase: 1", {}, True),
        ("phase: 2", {}, False),
        ("phase: 2", {"other": "when: {phase: 3}, before_win: blue"}, True),
        ("phase: 4", {"other": "when: {phase: 3}, before_win: blue"}, False),
        ("zone: well", {"other": "when: {zone: well, side: blue}, before_win: blue"}, True),
        ("zone: well, side: blue", {"other": "when: {zone: well}, before_win: blue"}, False),
        ("death: bob", {}, True),
        ("death: bob, phase: 3", {}, False),
        ("death: bob", {"goal": REACH}, False),
        ("death: bob", {"camps": CAMP}, False),
        ("death: bob", {"goal": "kill_leader"}, False),
        ("death: bob", {"other": "when: {phase: 3}, objectives: {blue: [kill_leader]}"}, False),
        ("death: cid", {"goal": "kill_leader", "camps": CAMP}, True),
    ],
)
def test_a_trigger_that_every_win_must_follow_needs_nothing(warnings, when, setting, is_sure):
    assert len(warnings(f"when: {{{when}}}, {GUEST}", **setting)) == (not is_sure)


def test_before_win_names_a_side(warnings):
    with pytest.raises(ContentError, match="there is no side 'bleu'; did you mean 'blue'"):
        warnings("when: {phase: 2}, before_win: bleu")


def test_two_lists_of_objectives_for_one_moment_are_pointed_out(warnings):
    first = "when: {phase: 2}, objectives: {blue: [rout]}"
    (warning,) = warnings(first, other="when: {phase: 2}, objectives: {blue: [kill_leader]}")
    assert "tale.yaml:17:" in warning and "only one list stands" in warning
    assert warnings(first, other="when: {phase: 3}, objectives: {blue: [kill_leader]}") == []
