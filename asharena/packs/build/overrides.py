"""`--set KEY=VALUE`, which overrides one value after every pack."""

import re
from dataclasses import dataclass

from asharena.packs.build.draft import ContentDraft
from asharena.packs.build.messages import key_paths
from asharena.packs.build.names import SECTIONS
from asharena.packs.build.value_shapes import record_of
from asharena.packs.problems import Mark, Problems, advice, dotted, fold, quoted
from asharena.packs.yaml.composer import MAX_DEPTH, compose
from asharena.packs.yaml.nodes import Invalid, KeyValue, Mapping, Node, Scalar, Sequence, merge
from sim.specs.ruleset import Ruleset


@dataclass(frozen=True)
class Setting:
    mark: Mark
    keys: tuple[str, ...]
    value: Node

    @property
    def section(self) -> str | None:
        """The section that it names; None for a key of the ruleset in force."""
        return fold(self.keys[0]) if fold(self.keys[0]) in SECTIONS else None


def read_setting(text: str, problems: Problems) -> Setting | None:
    """The setting that `KEY=VALUE` spells, or None with a problem."""
    mark = Mark(f"--set {text}")
    key, equals, value = (part.strip() for part in text.partition("="))
    keys = tuple(key.replace("[", ".").replace("]", "").split("."))
    if not equals or not all(keys) or len(keys) > MAX_DEPTH:
        problems.add(mark, (), "expected KEY=VALUE, such as reaction.shooters=2 or weapons.musket.reload=5")
        return None
    if re.search("[\ud800-\udfff]", text):  # how Python passes on such bytes of a command line
        problems.add(mark, (), "this text is not Unicode; set the terminal, or save the script, as UTF-8")
        return None
    setting = Setting(mark, keys, _read_value(value, mark, problems))
    if message := _unknown_start(setting):
        problems.add(mark, (), message)
        return None
    return setting


def apply_setting(setting: Setting, draft: ContentDraft, rulesets: list[str], problems: Problems) -> None:
    """Change the definition that the setting names, or else each of `rulesets`."""
    section = setting.section or "rulesets"
    entries = draft.sections[section]
    targets, keys = rulesets, setting.keys
    if setting.section:  # an id may have dots in it
        end = next((end for end in range(len(keys) - 1, 2, -1) if fold(".".join(keys[1:end])) in entries), 2)
        targets, keys = [".".join(keys[1:end])], keys[end:]
    for target in targets:
        if entry := entries.get(fold(target)):
            value = _replace(entry.value, keys, setting, problems)
            entries[fold(target)] = KeyValue(Scalar(setting.mark, entry.key.text), value)
            draft.edited.add((section, fold(target)))
        elif setting.section and not draft.names().may_be_unread(target):
            problems.add(setting.mark, (), draft.names().missing(target, (section,)))


def _read_value(text: str, mark: Mark, problems: Problems) -> Node:
    if not text.startswith(("[", "{", '"', "'")):
        return Scalar(mark, text, bare=bool(text))  # nothing after the = is an empty text, and clears nothing
    documents = compose(text, mark.file, problems)
    return documents[0] if documents else Invalid(mark)


def _unknown_start(setting: Setting) -> str | None:
    first, ruleset = setting.keys[0], record_of(Ruleset)
    if setting.section and [fold(key) for key in setting.keys[2:]] == ["extends"]:
        return "a setting cannot change what a definition extends; do that in a pack"
    if setting.section:
        return None if len(setting.keys) > 2 else f"expected {setting.section}.ID.KEY=VALUE"
    if fold(first) in ruleset.members:
        return None
    if homes := [path for path in key_paths(ruleset) if path[-1] == fold(first)]:
        return f"unknown key {quoted(first)}; did you mean {quoted(dotted(homes[0]))}?"
    return f"unknown key {quoted(first)}; {advice(first, [*ruleset.members, *SECTIONS])}"


def _replace(node: Node, keys: tuple[str, ...], setting: Setting, problems: Problems) -> Node:
    if isinstance(node, Invalid):
        return node
    if not keys:
        return setting.value if isinstance(setting.value, Scalar) else merge(node, setting.value)
    if isinstance(node, Sequence):
        return _replace_item(node, keys, setting, problems)
    entries = dict(node.entries) if isinstance(node, Mapping) else {}
    key, value = entries.get(fold(keys[0])) or KeyValue(Scalar(setting.mark, keys[0]), Scalar(setting.mark, ""))
    entries[fold(keys[0])] = KeyValue(Scalar(setting.mark, key.text), _replace(value, keys[1:], setting, problems))
    return Mapping(setting.mark, entries)


def _replace_item(node: Sequence, keys: tuple[str, ...], setting: Setting, problems: Problems) -> Node:
    """An item of a list is named by its id, if it has one, or by its place counted from 0."""
    ids = {
        fold(name.text): index
        for index, item in enumerate(node.items)
        if isinstance(item, Mapping) and isinstance(name := item.get("id"), Scalar)
    }
    places = {str(index): index for index in range(len(node.items))}
    index = (places | ids).get(fold(keys[0]))
    if index is None:
        problems.add(setting.mark, (), f"the list has no item {quoted(keys[0])}; {advice(keys[0], ids or places)}")
        return node
    items = list(node.items)
    items[index] = _replace(items[index], keys[1:], setting, problems)
    return Sequence(node.mark, items)
