"""Writing tuned rules as a preset, in a new file. Knows nothing of Panda3D."""

import itertools
from pathlib import Path

from asharena.packs.problems import fold
from asharena.packs.writing import block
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
    folder.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        name, file = f"tuned_{number}", folder / f"tuned_{number}.yaml"
        head = {"extends": parent, "name": f"Tuned {number}", "description": "Made in the tuning panel."}
        text = block({"rulesets": {name: head | tuning_of(rules, content.rulesets[parent])}})
        if name not in taken and _create(file, text):
            break
    return name, file


def _create(file: Path, text: str) -> bool:
    try:
        stream = file.open("x", encoding="utf-8")
    except FileExistsError:
        return False
    try:
        with stream:
            stream.write(text)
    except OSError:
        file.unlink()  # half a file would break the pack
        raise
    return True
