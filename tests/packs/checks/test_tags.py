"""Tags, bodies and further weapons that cannot be meant (B46, B47)."""

import pytest

from asharena.packs import ContentError, load_content
from asharena.packs.checks.tags import unknown_tags


def loaded(tmp_path, text):
    (tmp_path / "pack.yaml").write_text(text, encoding="utf-8")
    return load_content([tmp_path], scenario="viaduct")


def test_a_misspelt_tag_is_warned_of_with_the_one_meant(tmp_path):
    content = loaded(tmp_path, "skills: {repair: {effects: [{heal: 5, only: [engnie]}]}}")
    ((path, message),) = unknown_tags(content)
    assert path == ("skills", "repair", "effects", 0, "only", 0) and "engine" in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("classes: {war_wagon: {weapons: [sword]}}", "`sword` is melee; give it as `sidearm`"),
        ("classes: {knight: {turn_cost: 5}}", "only a class with a `body` pays to turn"),
        (
            "statuses: {" + ", ".join(f"s{n}: {{modifiers: {{against: [t{n}]}}}}" for n in range(5)) + "}",
            "the most is 4",
        ),
    ],
)
def test_what_cannot_work_is_refused(tmp_path, text, words):
    with pytest.raises(ContentError, match=words.replace("`", ".")):
        loaded(tmp_path, text)
