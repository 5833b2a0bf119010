"""`asharena show`: a definition as the game sees it, and where each value came from."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, emit, say
from asharena.cli.output_files import Output
from asharena.paths import CONTENT

if TYPE_CHECKING:
    from asharena.packs import Loaded
    from asharena.packs.problems import KeyPath

_COMMENT_COLUMN = 44


def show(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="ruleset, weapon, class, map, scenario, skill, ...")],
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="Its id. Leave it out to list them.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the plain values as JSON.")] = False,
    image: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw a map or scenario from above, into a .png or .jpg.")
    ] = None,
    staged: Annotated[
        str | None, typer.Option("--scenario", metavar="ID", help="Whose starts to draw; by default, the map's first.")
    ] = None,
    lookout: Annotated[
        str | None, typer.Option("--from", metavar="X,Y[,Z]", help="Draw what is seen from here, not from the starts.")
    ] = None,
    *,
    content: options.ContentOptions,
) -> None:
    """Print a definition, with the file that set each value.

    A weapon comes with its anti-reaction rating, and its odds and damage by range.
    """
    from asharena.packs.build.names import SECTIONS, singular

    sections = {singular(section): section for section in SECTIONS}
    section = kind.lower() if kind.lower() in SECTIONS else sections[options.known_id(kind, list(sections), "kind")]
    if image and (section not in ("maps", "scenarios") or name is None or as_json):
        raise CommandError("--image draws one map or scenario, as in: asharena show map ford --image ford.png")
    if (staged or lookout) and not image:
        raise CommandError("--scenario and --from say what --image FILE draws.")
    if staged and section == "scenarios":
        raise CommandError("--scenario is for a map. A scenario is drawn with its own starts.")
    scenario = name if section == "scenarios" else None
    outputs = [Output("--image", image)] if image else []
    loaded = content.load(scenario, build_maps=bool(scenario or image), outputs=outputs)
    definitions = getattr(loaded.content, section)
    if name is None:
        emit(json.dumps(list(definitions)) if as_json else _catalogue(definitions))
        return
    name = options.known_id(name, list(definitions), singular(section))
    if image:
        from asharena.cli.commands.show_map import save_map_image

        map_id, staged = (definitions[name].map, name) if scenario else (name, staged)
        save_map_image(loaded.content, map_id, staged, lookout, image)
        say(f"Saved {image}")
    elif as_json:
        emit(json.dumps(definitions[name].model_dump(mode="json"), indent=2))
    else:
        emit("\n".join([f"{section}:", *_lines(loaded, (section, name), definitions[name])]))
        if section == "weapons":
            _show_card(loaded, name, content.ruleset)


def _show_card(loaded: "Loaded", weapon: str, ruleset: str | None) -> None:
    """As comments, so that the whole output is still a pack."""
    from asharena.cli.commands.show_weapon import weapon_card
    from asharena.cli.compiling import compiling

    ruleset = options.known_id(ruleset or options.DEFAULT_RULESET, list(loaded.content.rulesets), "ruleset")
    lines: list[str] = []
    with compiling([("Odds", lambda: lines.extend(weapon_card(loaded.content, weapon, ruleset)))]):
        emit("".join(f"\n# {part}".rstrip() for line in lines for part in line.split("\n")))


def _catalogue(definitions: dict[str, Any]) -> str:
    width = max(map(len, definitions), default=0)
    lines = (f"{name:{width}}  {' '.join(spec.description.split())}" for name, spec in definitions.items())
    return "\n".join(line.rstrip() for line in lines)


def _lines(loaded: "Loaded", path: "KeyPath", value: Any) -> Iterator[str]:
    """YAML that a pack could hold, with each value's origin as its comment."""
    from pydantic import BaseModel

    from asharena.packs.yaml.dumping import flow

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
