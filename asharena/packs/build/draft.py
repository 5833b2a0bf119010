"""From files to one mapping per definition: packs patch what lies under them, then `extends` is resolved."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from asharena.packs.build.names import SECTIONS, KnownIds, singular
from asharena.packs.problems import KeyPath, Problems, advice, fold, nearest, quoted
from asharena.packs.yaml.composer import compose
from asharena.packs.yaml.decoding import read_text
from asharena.packs.yaml.discovery import named_file, pack_files, real_path
from asharena.packs.yaml.nodes import Invalid, KeyValue, Mapping, Node, Scalar, found, is_blank, is_null, merge

Section = dict[str, KeyValue]  # definitions by folded id
Definitions = dict[tuple[str, str], KeyValue]  # by section and folded id

_ASSET_KEYS = {"maps": ("image", "file"), "classes": ("model",), "props": ("model",)}


@dataclass
class ContentDraft:
    """Content that is not validated yet."""

    sections: dict[str, Section] = field(default_factory=lambda: {section: {} for section in SECTIONS})
    edited: set[tuple[str, str]] = field(default_factory=set)  # what packs and settings have added or changed
    # New definitions with no name and no parent, which may be misspelt patches; each with the ids defined before it.
    bare: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    assets: set[Path] = field(default_factory=set)  # pictures and models, even if a later pack names others
    unread_text: str = ""  # of the files that are not YAML

    def ids(self) -> dict[str, list[str]]:
        return {section: [key.text for key, _ in entries.values()] for section, entries in self.sections.items()}

    def names(self) -> KnownIds:
        return KnownIds(self.ids(), self.unread_text)

    def note_assets(self) -> None:
        """Add the files that the definitions now name to `assets`."""
        for section, keys in _ASSET_KEYS.items():
            for entry in self.sections[section].values():
                node: Node | None = entry.value
                for key in keys:
                    node = node.get(key) if isinstance(node, Mapping) else node  # a shorthand stands for its key
                if isinstance(node, Scalar) and (section == "maps" or "." in node.text):  # a model may be a word
                    self.assets.add(named_file(node))


def read_packs(built_in: Path, packs: Iterable[Path], problems: Problems) -> ContentDraft:
    """Lay each pack over those before it. A file that is named twice is read once."""
    draft = ContentDraft()
    seen: set[Path] = set()
    for index, pack in enumerate([built_in, *packs]):
        definitions: Definitions = {}
        for file in pack_files(pack, problems):
            if (real := real_path(file)) not in seen:
                seen.add(real)
                _read_file(file, draft, definitions, problems)
        draft.bare |= _bare_definitions(draft, definitions)
        for (section, name), entry in definitions.items():
            _patch(draft.sections[section], name, entry)
        draft.edited.update(definitions if index else ())
        draft.note_assets()
    return draft


def _bare_definitions(draft: ContentDraft, definitions: Definitions) -> dict[tuple[str, str], list[str]]:
    older = draft.ids()
    return {
        (section, key.text): older[section]
        for (section, name), (key, value) in definitions.items()
        if name not in draft.sections[section]
        and isinstance(value, Mapping)
        and not value.entries.keys() & {"extends", "name"}
    }


def _read_file(file: Path, draft: ContentDraft, definitions: Definitions, problems: Problems) -> None:
    draft.files.append(file)
    text = read_text(file, problems)
    documents = compose(text, str(file), problems)
    if documents is None:
        draft.unread_text += text
    for document in documents or ():
        for section, entry in _definitions(document, problems):
            name = fold(entry.key.text)
            if earlier := definitions.get((section, name)):
                _refuse_clashes(earlier, entry, (section, earlier.key.text), problems)
                entry = KeyValue(earlier.key, merge(earlier.value, entry.value))
            definitions[section, name] = entry


def _definitions(document: Node, problems: Problems) -> Iterable[tuple[str, KeyValue]]:
    for key, table in _entries(document, (), "sections, such as `weapons:` or `scenarios:`", problems):
        section: str | None = fold(key.text)
        if section not in SECTIONS:
            problems.add(key.mark, (key.text,), f"unknown section; {advice(key.text, SECTIONS)}")
            section = nearest(key.text, SECTIONS)  # read on, so that references to its ids are not reported too
        if section:
            for entry in _entries(table, (section,), "ids, each followed by a colon and its definition", problems):
                if not entry.key.text.strip():
                    problems.add(entry.key.mark, (section,), "an id cannot be empty")
                elif is_null(entry.value) and not is_blank(entry.value):
                    problems.add(entry.value.mark, (section, entry.key.text), "a whole definition cannot be removed")
                else:
                    yield section, entry


def _entries(node: Node, path: KeyPath, expected: str, problems: Problems) -> Iterable[KeyValue]:
    if isinstance(node, Mapping):
        return node.entries.values()
    if not is_null(node) and not isinstance(node, Invalid):
        problems.add(node.mark, path, f"expected {expected}, found {found(node)}")
    return ()


def _refuse_clashes(first: KeyValue, second: KeyValue, path: KeyPath, problems: Problems) -> None:
    """The files of one pack may share a definition, but no value may depend on the order of their names."""
    if isinstance(first.value, Mapping) and isinstance(second.value, Mapping):
        for name, entry in second.value.entries.items():
            if earlier := first.value.entries.get(name):
                _refuse_clashes(earlier, entry, (*path, entry.key.text), problems)
    elif not is_blank(first.value) and not is_blank(second.value):
        problems.add(second.key.mark, path, f"repeated key; this pack already sets it at {first.key.mark}")


def _patch(section: Section, name: str, entry: KeyValue) -> None:
    old = section.get(name)
    if old is None:
        section[name] = entry
        return
    key, patch = entry
    if isinstance(patch, Mapping) and isinstance(parent := patch.get("extends"), Scalar) and fold(parent.text) == name:
        patch = patch.without("extends")  # a patch may say that it extends what it patches
    section[name] = KeyValue(Scalar(key.mark, old.key.text), merge(old.value, patch))


def resolve_extends(draft: ContentDraft, problems: Problems) -> None:
    """Merge every definition over its ancestors. One whose ancestry is broken becomes `Invalid`."""
    names = draft.names()
    for section, entries in draft.sections.items():
        for name in entries:
            ancestry = _unresolved_ancestry(section, entries, name, names, problems)
            for parent, child in zip(ancestry[::-1], ancestry[-2::-1], strict=False):
                key, value = entries[child]
                assert isinstance(value, Mapping)
                base = entries[parent].value
                usable = isinstance(base, Mapping) or is_null(base)
                entries[child] = KeyValue(key, merge(base, value.without("extends")) if usable else Invalid(key.mark))


def _unresolved_ancestry(section: str, entries: Section, name: str, names: KnownIds, problems: Problems) -> list[str]:
    """The definition and its ancestors, up to one that extends nothing any more."""
    ancestry = {name: None}  # an ordered set
    while isinstance(value := entries[name].value, Mapping) and (parent := value.get("extends")):
        key = entries[name].key
        if is_null(parent):
            entries[name] = KeyValue(key, value.without("extends"))
            break
        if isinstance(parent, Scalar) and fold(parent.text) in entries and fold(parent.text) not in ancestry:
            name = fold(parent.text)
            ancestry[name] = None
            continue
        if message := _broken_parent(section, entries, parent, list(ancestry), names):
            problems.add(parent.mark, (section, key.text, "extends"), message)
        entries[name] = KeyValue(key, Invalid(key.mark))
    return list(ancestry)


def _broken_parent(section: str, entries: Section, parent: Node, ancestry: list[str], names: KnownIds) -> str | None:
    if not isinstance(parent, Scalar):
        return None if isinstance(parent, Invalid) else f"expected one {singular(section)}'s id, found {found(parent)}"
    if (name := fold(parent.text)) in ancestry:
        cycle = " -> ".join(entries[member].key.text for member in [*ancestry[ancestry.index(name) :], name])
        return f"{quoted(parent.text)} extends itself, in the cycle {cycle}"
    return None if names.may_be_unread(parent.text) else names.missing(parent.text, (section,))
