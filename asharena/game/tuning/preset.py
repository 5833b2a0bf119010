"""Writing tuned rules as a preset, in a new file. Knows nothing of Panda3D."""

import itertools
import os
from pathlib import Path

from asharena.files import write_whole
from asharena.packs.problems import fold
from asharena.packs.yaml.dumping import block
from sim.specs.changes import Changes, difference
from sim.specs.content import Content
from sim.specs.ruleset import Ruleset


def tuning_of(rules: Ruleset, base: Ruleset) -> Changes:
    """The keys in which the rules differ from those that they started as."""
    before, after = (each.model_dump(mode="json", exclude={"name", "description"}) for each in (base, rules))
    return difference(before, after)


def export_preset(rules: Ruleset, content: Content, parent: str, folder: Path) -> tuple[str, Path]:
    """Write a ruleset that extends `parent` under an unused id and file name, and return both. Raises OSError."""
    taken = {fold(name) for name in content.rulesets}
    names = (f"tuned_{number}" for number in itertools.count(1))
    name = next(name for name in names if name not in taken and not os.path.lexists(folder / f"{name}.yaml"))
    head = {"extends": parent, "name": name.replace("tuned_", "Tuned "), "description": "Made in the tuning panel."}
    text = block({"rulesets": {name: head | tuning_of(rules, content.rulesets[parent])}})
    write_whole(file := folder / f"{name}.yaml", text.encode())
    return name, file
