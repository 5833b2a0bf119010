"""Builds a draft's definitions into specs, one at a time, so that one bad definition hides no other's problems."""

from typing import Any

from pydantic import BaseModel

from asharena.packs.build.conversion import FAILED, Converter, Places
from asharena.packs.build.draft import ContentDraft
from asharena.packs.build.height_images import read_height_image
from asharena.packs.build.model_files import find_model
from asharena.packs.build.names import SECTIONS
from asharena.packs.build.spec_validation import validate
from asharena.packs.build.value_shapes import section_shape
from asharena.packs.problems import KeyPath, Mark, Problems, fold
from asharena.packs.yaml.nodes import KeyValue, Mapping, Node, Scalar
from sim.commands import COMMANDS
from sim.specs.content import Content

Address = tuple[str, str]  # a section and an id


class Builder:
    """Builds the definitions that it is asked for, and remembers where each value was written."""

    def __init__(self, draft: ContentDraft, problems: Problems) -> None:
        self.places: Places = {}
        self.plain: dict[Address, Any] = {}
        self._specs: dict[Address, BaseModel] = {}
        self._references: dict[Address, set[Address]] = {}
        self._names, self._scenarios = draft.names(), draft.sections["scenarios"]
        self._problems = problems

    def build(self, section: str, entry: KeyValue, check_own_names: bool = True) -> None:
        """Build one definition. Without `check_own_names` a scenario may name units or camps that it lacks."""
        key, node = entry
        address = (section, key.text)
        names = self._names
        if section == "scenarios" and check_own_names and isinstance(node, Mapping):
            names = names.within(node)
        elif section == "campaigns" and isinstance(node, Mapping):
            missions = node.get("missions")
            entries = missions.entries.values() if isinstance(missions, Mapping) else ()
            names = names.within_campaign(node, [self._scenario_of(mission) for _, mission in entries])
        elif section == "lessons" and (scenario := self._scenario_of(node)):
            names = names.within(scenario)
        converter = Converter(names, self.places, self._problems)
        shape = section_shape(section)
        plain = self.plain[address] = converter.convert(node, shape, address, key)
        if plain is FAILED:
            return
        valid = self._read_image(plain, address) & self._check_script(plain, address) & (not converter.failed)
        valid &= self._find_model(plain, address)
        spec = validate(shape.model, plain, address, self.places, self._problems)
        if spec is not None and valid:
            self._specs[address] = spec
            self._references[address] = {each for each in converter.references if each[0] in SECTIONS}

    def content(self, whole: bool = False) -> Content:
        """The definitions that are valid. With `whole`, only those whose references all lead to valid ones."""
        kept = dict(self._specs)
        while whole and (broken := [address for address in kept if not self._references[address] <= kept.keys()]):
            for address in broken:
                del kept[address]
        sections: dict[str, Any] = {section: {} for section in SECTIONS}
        for (section, name), spec in kept.items():
            sections[section][name] = spec
        return Content.model_construct(**sections)

    def is_named(self, address: Address) -> bool:
        """Whether any definition refers to this one."""
        return any(address in references for references in self._references.values())

    def nearest_mark(self, path: KeyPath) -> Mark:
        """Where the value was written, or else the nearest thing around it that was."""
        while path not in self.places:
            path = path[:-1]
        return self.places[path].mark

    def _scenario_of(self, node: Node) -> Mapping | None:
        name = node.get("scenario") if isinstance(node, Mapping) else None
        entry = self._scenarios.get(fold(name.text.strip())) if isinstance(name, Scalar) else None
        return entry.value if entry and isinstance(entry.value, Mapping) else None

    def _read_image(self, plain: dict[str, Any], address: Address) -> bool:
        place = self.places.get(path := (*address, "image", "file"))
        if place is None or not isinstance(place.node, Scalar) or not plain["image"]["file"]:
            return True
        pixels = read_height_image(place.node, path, self._problems)
        plain["image"]["pixels"] = pixels or []
        return pixels is not None

    def _find_model(self, plain: dict[str, Any], address: Address) -> bool:
        place = self.places.get(path := (*address, "model"))
        if place is None or not isinstance(place.node, Scalar) or not isinstance(plain.get("model"), str):
            return True
        found = find_model(place.node, path, self._problems) if plain["model"] else ""
        plain["model"] = found or ""
        return found is not None

    def _check_script(self, plain: dict[str, Any], address: Address) -> bool:
        script = plain.get("script")
        commands = [
            validate(COMMANDS[word], fields, (*address, "script", index, word), self.places, self._problems)
            for index, line in enumerate(script if isinstance(script, list) else ())
            if line is not FAILED
            for word, fields in line.items()
        ]
        return None not in commands
