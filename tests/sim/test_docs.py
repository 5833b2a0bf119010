"""The pages on the rules and on events agree with the code and the content."""

import re
from pathlib import Path

import yaml

from sim.commands import COMMANDS, read_command
from sim.core.rows import words
from sim.core.tables import Detail, Verdict
from sim.events import EVENT_TYPES
from sim.events.seeing import ExposureReport, SpotReport
from tests.sim.helpers import blue, drill, red
from tests.sim.random_play import PRESETS, built_in

ROOT = Path(__file__).parents[2]
RULES, EVENTS = ((ROOT / "docs" / page).read_text(encoding="utf-8") for page in ("rules.md", "events.md"))
NUMBERS = {*(f"B{number}" for number in range(1, 40)), "B53", "W1", "W2", "W7", "W8", "W9"}


def rows(page, heading):
    """The cells of every table whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n\|[-|]+\n((?:\|.*\n)+)", page, re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:-1]] for table in tables for line in table.splitlines()]


def names(text):
    return re.findall(r"`([\w.]+)`", text)


def flattened(plain, path=""):
    for key, value in plain.items():
        yield from flattened(value, f"{path}{key}.") if isinstance(value, dict) else [(path + key, value)]


def test_every_event_and_field_is_documented():
    documented = {
        names(kind)[0]: {"event", "seq", "tick", "seen_by", *names(fields)} for kind, fields, _ in rows(EVENTS, "event")
    }
    assert documented == {kind: set(each.__annotations__) for kind, each in EVENT_TYPES.items()}
    for test, report in (("spot", SpotReport), ("exposure", ExposureReport)):
        of_watchers = (fields for which, fields, _ in rows(EVENTS, "test") if which in (test, "both"))
        assert set(names(" ".join(of_watchers))) == set(report.__annotations__)


def test_every_verdict_and_detail_is_documented():
    assert ["fired", *(names(verdict)[0] for verdict, _ in rows(RULES, "verdict"))] == list(words(Verdict))
    assert {None, *(name for _, details in rows(EVENTS, "verdict") for name in names(details))} == set(words(Detail))


def test_every_command_is_documented_with_its_keys_in_order_and_the_required_ones_in_bold():
    def keys_of(command):
        return " ".join(
            f"**`{key}`**" if field.is_required() else f"`{key}`" for key, field in command.model_fields.items()
        )

    documented = {names(word)[0]: keys for word, keys, _ in rows(EVENTS, "command")}
    assert documented == {word: keys_of(command) for word, command in COMMANDS.items()}


def test_the_example_script_plays():
    battle = drill(blue("runner", (400, 500)), red("sentry", (700, 1100)), active=None).battle
    for line in yaml.safe_load(re.search(r"```yaml\n(.*?)```", EVENTS, re.DOTALL)[1]):
        battle.apply(read_command(line))
    assert battle.deciding == "red"


def test_the_table_of_presets_lists_exactly_the_keys_that_differ():
    standard, *others = (dict(flattened(built_in().rulesets[name].model_dump(mode="json"))) for name in PRESETS)
    differing = {key for key in standard if "." in key and any(other[key] != standard[key] for other in others)}
    table = {names(key)[0]: cells for key, *cells in rows(RULES, "key")}
    assert table.keys() == differing
    for key, cells in table.items():
        values = ["off" if cell == "off" else yaml.safe_load(cell) for cell in (cell or cells[0] for cell in cells)]
        assert values == [preset[key] for preset in (standard, *others)], key


def test_every_key_that_the_rules_name_exists():
    keys = dict(flattened(built_in().rulesets["standard"].model_dump()))
    named = [name for name in names(RULES) if "." in name]
    assert len(named) > 40
    assert [name for name in named if not any(f"{key}.".startswith(f"{name}.") for key in keys)] == []


def test_every_rule_is_in_the_manual_and_all_but_the_melee_model_have_tests():
    assert set(re.findall(r"^\*\*([BW]\d+) ", RULES, re.MULTILINE)) == NUMBERS
    tests = "".join(file.read_text(encoding="utf-8") for file in Path(__file__).parent.rglob("test_*.py"))
    assert {number.upper() for number in re.findall(r"def test_([bw]\d+)_", tests)} >= NUMBERS - {"B38"}
