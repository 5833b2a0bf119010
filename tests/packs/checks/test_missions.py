"""`check` names a trap, post, trigger or trait that does not fit, with its line."""

import pytest

from asharena.packs import load

PACK = """\
maps:
  yard: {solids: [{at: [700, 700], size: [100, 100, 100], name: tower}]}
scenarios:
  duel:
    map: yard
    %s
"""
TRAP = "traps: [{at: %s, side: %s, effects: [{%s}]}]"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (TRAP % ("[300, 300]", "rad", "damage: 1"), "there is no side 'rad'"),
        (TRAP % ("[300, 300]", "red", "status: sad"), "there is no status 'sad'"),
        (TRAP % ("[3000, 300]", "red", "damage: 1"), "this trap is off the map 'yard'"),
        (TRAP % ("[700, 700]", "red", "damage: 1"), "this trap lies in a solid"),
        (TRAP % ("[120, 100]", "red", "damage: 1"), "'ann' starts in this trap"),
        ("triggers: [{when: {phase: 2}, break: [towr]}]", "no solid called 'towr'; did you mean 'tower'?"),
        ("triggers: [{when: {phase: 2}, effects: [{zone: pit}]}]", "there is no zone 'pit'"),
        (
            "sides: {red: {units: [{id: bob, class: archer, at: [300, 300], post: {at: [-5, 0]}}]}}",
            "post of 'bob' is off",
        ),
    ],
)
def test_a_mistake_is_named_with_its_line(refused, line, words):
    assert any(words in each and "pack.yaml:6:" in each for each in refused(PACK % line))


def test_what_fits_is_taken(loaded):
    content = loaded(PACK % "triggers: [{when: {phase: 2}, break: [tower]}]")
    assert content.scenarios["duel"].triggers[0].breaks == ("tower",)


def test_a_trait_for_someone_who_is_nowhere_draws_a_warning(write):
    pack = write("traits:\n  fond: {when: near_unit, unit: anne}\n  keen: {when: near_unit, unit: archer}\n")
    (warning,) = (str(each) for each in load([pack], warn=True).warnings if "never applies" in str(each))
    assert "pack.yaml:2:" in warning
    assert "did you mean 'ann'?" in warning
