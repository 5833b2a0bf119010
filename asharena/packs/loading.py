"""Loads content: reads the packs, applies the options, builds the specs and checks them."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from asharena import paths as game_paths
from asharena.packs.build.builder import Builder
from asharena.packs.build.conversion import Places
from asharena.packs.build.draft import ContentDraft, read_packs, resolve_extends
from asharena.packs.build.overrides import Setting, apply_setting, read_setting
from asharena.packs.checks.map_checks import check_maps
from asharena.packs.checks.warnings import content_warnings, misspelt_patches
from asharena.packs.problems import KeyPath, Mark, Problem, Problems, fold
from asharena.packs.yaml.nodes import Mapping, Scalar
from sim.specs import consistency
from sim.specs.content import UNPLAYED, Content
from sim.specs.scenario import Scenario

PackPath = str | PathLike[str]


@dataclass(frozen=True)
class Loaded:
    """Valid content, and where it came from."""

    content: Content
    files: list[Path]  # the YAML
    assets: list[Path]  # the pictures and models that it names
    warnings: list[Problem]  # if they were asked for
    _places: Places

    def origin(self, path: KeyPath) -> Mark | None:
        """Where the value at a path such as `("weapons", "bow", "rate")` was set; None if it is a default."""
        place = self._places.get(path)
        return place.mark if place else None


def load_content(
    paths: Iterable[PackPath] | PackPath = (),
    settings: Iterable[str] = (),
    scenario: str | None = None,
    ruleset: str | None = None,
) -> Content:
    """The built-in content with packs laid over it. Raises `ContentError`, with every problem, if any is unusable.

    `paths` are files or folders. `settings` are texts such as `reaction.shooters=2`, for the ruleset in force, or
    `weapons.musket.reload=5`. With `scenario`, the result has that scenario and its map alone, which is quicker.
    `ruleset` replaces the ruleset of every scenario. With neither, every ruleset counts as in force.
    """
    return load(paths, settings, scenario, ruleset).content


def load(
    paths: Iterable[PackPath] | PackPath = (),
    settings: Iterable[str] = (),
    scenario: str | None = None,
    ruleset: str | None = None,
    build_maps: bool = True,
    warn: bool = False,
) -> Loaded:
    """As `load_content`, keeping the origin of each value.

    Without `build_maps` it is quicker, but a misplaced unit goes unnoticed: such content is to look at, not to play.
    With `warn` it also looks for what loads but makes no sense.
    """
    problems = Problems()
    packs = [paths] if isinstance(paths, str | PathLike) else paths
    draft = read_packs(game_paths.CONTENT, map(Path, packs), problems)
    resolve_extends(draft, problems)
    _require(draft, "scenarios", scenario, Mark(""), problems)
    _apply_options(draft, [settings] if isinstance(settings, str) else settings, scenario, ruleset, problems)
    draft.note_assets()
    warnings = Problems() if warn else None
    builder = _build(draft, scenario, build_maps, problems, warnings)
    problems.raise_any()
    content = _only(builder.content(), scenario)
    return Loaded(content, draft.files, sorted(draft.assets), list(warnings or ()), builder.places)


def _require(draft: ContentDraft, section: str, name: str | None, mark: Mark, problems: Problems) -> bool:
    if name is None:
        return False
    known = fold(name) in draft.sections[section]
    if not known and not draft.names().may_be_unread(name):
        problems.add(mark, (), draft.names().missing(name, (section,)))
    return known


def _apply_options(
    draft: ContentDraft, texts: Iterable[str], scenario: str | None, ruleset: str | None, problems: Problems
) -> None:
    settings = [setting for text in texts if (setting := read_setting(text, problems))]
    for setting in settings:
        if setting.section == "scenarios":  # first, since these may change which ruleset is in force
            apply_setting(setting, draft, [], problems)
    mark = Mark(f"--ruleset {ruleset}")
    if ruleset is not None and _require(draft, "rulesets", ruleset, mark, problems):
        for name in list(draft.sections["scenarios"]):
            if scenario is None or name == fold(scenario):
                apply_setting(Setting(mark, ("scenarios", name, "ruleset"), Scalar(mark, ruleset)), draft, [], problems)
    if scenario is not None:
        ruleset = _reference(draft, scenario, "ruleset") or Scenario.model_fields["ruleset"].default
    in_force = list(draft.sections["rulesets"]) if ruleset is None else [ruleset]
    for setting in settings:
        if setting.section != "scenarios":
            apply_setting(setting, draft, in_force, problems)


def _reference(draft: ContentDraft, scenario: str, key: str) -> str | None:
    """The folded id that a scenario gives as its `map` or `ruleset`."""
    entry = draft.sections["scenarios"].get(fold(scenario))
    node = entry.value.get(key) if entry and isinstance(entry.value, Mapping) else None
    return fold(node.text.strip()) if isinstance(node, Scalar) else None


def _build(
    draft: ContentDraft, scenario: str | None, build_maps: bool, problems: Problems, warnings: Problems | None
) -> Builder:
    """Build what is needed, and whatever a pack has touched: a mistake there must be reported."""
    builder = Builder(draft, problems)
    chosen = {}
    if scenario is not None:
        chosen = {"scenarios": fold(scenario), "maps": _reference(draft, scenario, "map")}
        chosen |= dict.fromkeys(UNPLAYED)
    needed = []
    for section, entries in draft.sections.items():
        for name, entry in entries.items():
            if chosen.get(section, name) == name:
                needed.append((section, entry.key.text))
                builder.build(section, entry)
            elif (section, name) in draft.edited:
                builder.build(section, entry, check_own_names=False)
    whole = builder.content(whole=True)
    maps = [name for section, name in needed if build_maps and section == "maps" and name in whole.maps]
    scenarios = {name: builder.plain[section, name] for section, name in needed if section == "scenarios"}
    misplaced, out_of_reach = check_maps(
        builder.content(), maps, scenarios, None if warnings is None else whole, draft.edited
    )
    for path, message in (*consistency.problems(whole), *misplaced):
        problems.add(builder.nearest_mark(path), path, message)
    if warnings is not None and not problems:
        unused = {each: ids for each, ids in draft.bare.items() if each in builder.plain and not builder.is_named(each)}
        for path, message in (*content_warnings(_only(whole, scenario)), *misspelt_patches(unused), *out_of_reach):
            warnings.add(builder.nearest_mark(path), path, f"warning: {message}")
    return builder


def _only(content: Content, scenario: str | None) -> Content:
    if scenario is None:
        return content
    name, spec = next((name, spec) for name, spec in content.scenarios.items() if fold(name) == fold(scenario))
    ground = {"scenarios": {name: spec}, "maps": {spec.map: content.maps[spec.map]}}
    return content.model_copy(update=ground | {section: {} for section in UNPLAYED})
