"""Writing changed values as a pack, so that what was tuned can be played and kept."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from asharena.lab.studies.recipe import Recipe
from asharena.packs.problems import fold
from asharena.packs.yaml.dumping import block
from sim.specs.content import Content


def preset(recipe: Recipe, name: str, comments: list[str]) -> tuple[str, str | None]:
    """A pack that does what the recipe's settings do, and the ruleset that it defines, if any.

    Changes to the ruleset become a new one that the scenario uses. The rest are patches.
    """
    wanted, plain = recipe.content(), replace(recipe, settings=())
    in_force = wanted.scenarios[recipe.scenario].ruleset
    pack = _changes(plain.content(), wanted)
    ruleset = None
    if rules := pack.pop("rulesets", {}).get(in_force):
        ruleset = f"{name}_tuned" if fold(name) in map(fold, wanted.rulesets) else name
        pack["rulesets"] = {ruleset: {"extends": in_force, "name": ruleset, **rules}}
    # A patch reaches the definitions that extend its own, and a setting does not. Those are put back.
    with tempfile.TemporaryDirectory() as folder:
        (draft := Path(folder) / "draft.yaml").write_text(block(pack), encoding="utf-8")
        side_effects = _changes(replace(plain, packs=(*plain.packs, draft)).content(), wanted)
    for section, definitions in side_effects.items():
        if section != "rulesets":
            pack[section] = _merged(pack.get(section, {}), definitions)
    if ruleset:
        pack = _merged(pack, {"scenarios": {recipe.scenario: {"ruleset": ruleset}}})
    return "".join(f"# {' '.join(comment.split())}\n" for comment in comments) + block(pack), ruleset


def _changes(before: Content, after: Content) -> dict[str, Any]:
    old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
    return _changed(old, new, after.model_dump(mode="json", exclude_unset=True))


def _changed(old: dict[str, Any], new: dict[str, Any], as_written: dict[str, Any]) -> dict[str, Any]:
    """A list can only be replaced whole, and is shorter as it was written."""
    changes = {}
    for name, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(name), dict):
            if inner := _changed(old[name], value, as_written.get(name, {})):
                changes[name] = inner
        elif value != old.get(name):
            changes[name] = as_written.get(name, value)
    return changes


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    both = [name for name in second if isinstance(first.get(name), dict) and isinstance(second[name], dict)]
    return first | second | {name: _merged(first[name], second[name]) for name in both}
