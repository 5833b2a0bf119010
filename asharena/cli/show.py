"""`asharena show`: a definition as the game sees it, and where each value came from."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from asharena.cli import options
from asharena.cli.console import emit
from asharena.paths import CONTENT

if TYPE_CHECKING:
    from asharena.packs import Loaded
    from asharena.packs.problems import KeyPath

_COMMENT_COLUMN = 44


def show(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="ruleset, weapon, class, map, scenario, skill, ...")],
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Its id. Leave it out to list them.")] = None,
    content: options.Packs = None,
    ruleset: options.Ruleset = None,
    settings: options.Settings = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the plain values as JSON.")] = False,
) -> None:
    """Print a definition, with the file that set each value."""
    from asharena.packs.names import SECTIONS, singular

    sections = {singular(section): section for section in SECTIONS}
    section = kind.lower() if kind.lower() in SECTIONS else sections[options.spelt(kind, list(sections), "kind")]
    scenario = name if section == "scenarios" else None
    loaded = options.load_packs(content, settings, scenario, ruleset, build_maps=scenario is not None)
    definitions = getattr(loaded.content, section)
    if name is None:
        emit(json.dumps(list(definitions)) if as_json else _catalogue(definitions))
        return
    name = options.spelt(name, list(definitions), singular(section))
    if as_json:
        emit(json.dumps(definitions[name].model_dump(mode="json"), indent=2))
    else:
        emit("\n".join([f"{section}:", *_lines(loaded, (section, name), definitions[name])]))


def _catalogue(definitions: dict[str, Any]) -> str:
    width = max(map(len, definitions), default=0)
    lines = (f"{name:{width}}  {' '.join(spec.description.split())}" for name, spec in definitions.items())
    return "\n".join(line.rstrip() for line in lines)


def _lines(loaded: "Loaded", path: "KeyPath", value: Any) -> Iterator[str]:
    """YAML that a pack could hold, with each value's origin as its comment."""
    from pydantic import BaseModel

    from asharena.packs.writing import flow

    head = f"{'  ' * (len(path) - 1)}{flow(path[-1])}:"
    if isinstance(value, BaseModel):
        value = {field.alias or name: getattr(value, name) for name, field in type(value).model_fields.items()}
        if value.get("file"):  # a picture's million numbers would bury the rest
            del value["pixels"]
    if isinstance(value, dict) and value:
        yield head
        for key, inner in value.items():
            yield from _lines(loaded, (*path, key), inner)
    elif isinstance(value, tuple) and value and isinstance(value[0], BaseModel | dict):
        yield head
        for index, item in enumerate(value):
            yield _commented(f"{'  ' * len(path)}- {flow(item)}", loaded, (*path, index))
    else:
        yield _commented(f"{head} {flow(value)}", loaded, path)


def _commented(line: str, loaded: "Loaded", path: "KeyPath") -> str:
    mark = loaded.origin(path)
    if mark is None:
        origin = "default"
    elif Path(mark.file).is_relative_to(CONTENT):
        origin = f"built-in {Path(mark.file).relative_to(CONTENT).as_posix()}:{mark.line}"
    else:
        origin = f"{mark.file}:{mark.line}" if mark.line else mark.file
    return f"{line:{_COMMENT_COLUMN}}  # {origin}"
