"""The loader against the game's own content."""

import re
import shutil

import pytest
import yaml

from asharena import paths
from asharena.packs import ContentError, load, load_content
from asharena.packs.build.names import SECTIONS
from asharena.packs.build.value_shapes import ListShape, RecordShape, TableShape, TupleShape, options_of, record_of
from sim.commands import COMMANDS
from sim.specs.content import Content


def written_keys():
    """One place for each distinct key of each spec that the built-in content uses, found with PyYAML's own composer."""
    found = {}

    def visit(node, shape, file, depth):
        for option in options_of(shape):
            if isinstance(node, yaml.SequenceNode) and isinstance(option, ListShape):
                for item in node.value:
                    visit(item, option.item, file, depth + 1)
            elif isinstance(node, yaml.MappingNode) and isinstance(option, TableShape):
                for _, value in node.value:
                    visit(value, option.value, file, depth + 1)
            elif isinstance(node, yaml.MappingNode) and isinstance(option, RecordShape):
                for key, value in node.value:
                    if key.value != "<<":
                        found.setdefault((depth, option.model, key.value), (file, key))
                    if key.value in option.members:
                        visit(value, option.members[key.value].shape, file, depth + 1)

    for file in sorted(paths.CONTENT.rglob("*.yaml")):
        for document in yaml.compose_all(file.read_text(encoding="utf-8"), yaml.CSafeLoader):
            visit(document, record_of(Content), file.relative_to(paths.CONTENT), 0)
    return found


@pytest.mark.parametrize(
    "slip", [lambda key: key + key[-1], lambda key: key[:-2] + key[-1] + key[-2]], ids=["doubled", "swapped"]
)
def test_misspelling_any_key_is_refused_with_the_right_suggestion(slip, tmp_path, monkeypatch):
    keys, original = written_keys(), paths.CONTENT
    assert len(keys) > 100
    # What lies under a misspelt key goes unread, so each round takes the keys of one depth.
    for depth in {depth for depth, _, _ in keys}:
        monkeypatch.setattr(paths, "CONTENT", shutil.copytree(original, tmp_path / str(depth)))
        chosen = {place for (level, _, name), place in keys.items() if level == depth and slip(name) != name}
        expected = set()
        for file in {file for file, _ in chosen}:
            text = (paths.CONTENT / file).read_text(encoding="utf-8")
            for key in sorted((key for owner, key in chosen if owner == file), key=lambda key: -key.start_mark.index):
                text = text[: key.start_mark.index] + slip(key.value) + text[key.end_mark.index :]
                expected.add((str(paths.CONTENT / file), key.start_mark.line + 1, slip(key.value), key.value))
            (paths.CONTENT / file).write_text(text, encoding="utf-8")
        with pytest.raises(ContentError) as error:
            load_content()
        reported = {
            (problem.mark.file, problem.mark.line, problem.path[-1], match[1])
            for problem in error.value.problems
            if (match := re.search(r"did you mean '(\w+)'", problem.message))
        }
        assert expected <= reported


def test_every_key_of_every_spec_can_be_written_and_described():
    seen, waiting = set(), [record_of(model) for model in (Content, *COMMANDS.values())]
    while waiting:
        shape = waiting.pop()
        assert shape.expected
        for option in options_of(shape):
            if isinstance(option, RecordShape) and option not in seen:
                seen.add(option)
                waiting += [member.shape for member in option.members.values()]
            elif isinstance(option, TupleShape):
                waiting += option.items
            elif isinstance(option, ListShape | TableShape):
                waiting.append(option.item if isinstance(option, ListShape) else option.value)
    assert len(seen) > len(SECTIONS) + len(COMMANDS)


def test_each_scenario_alone_is_what_it_is_among_the_others():
    whole = load().content
    for name, scenario in whole.scenarios.items():
        alone = load_content(scenario=name)
        assert (alone.scenarios, alone.maps) == ({name: scenario}, {scenario.map: whole.maps[scenario.map]})
