"""The options that several commands share, and how their values are read."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from asharena.cli.console import CommandError, refusing
from asharena.cli.output_files import Output, require_not_content

if TYPE_CHECKING:
    from asharena.packs import Loaded
    from asharena.packs.source import Source
    from sim.specs.content import Content

DEFAULT_SCENARIO = "skirmish"
DEFAULT_RULESET = "standard"
DEFAULT_LEVEL = "veteran"
SHORT_SEEDS = 1_000_000  # a seed that is picked for the player should be easy to write down

Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A scenario's id; `asharena show scenario` lists them.")
]
Packs = Annotated[
    list[Path] | None,
    typer.Option("--content", metavar="PATH", help="A file or folder to lay over the built-in content. Repeatable."),
]
Ruleset = Annotated[
    str | None, typer.Option("--ruleset", metavar="NAME", help="The ruleset to use in place of the scenario's.")
]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change one value: reaction.shooters=2 for the ruleset, weapons.musket.reload=5 for the rest. Repeatable.",
    ),
]
Levels = Annotated[
    list[str] | None,
    typer.Option("--ai", metavar="SIDE=LEVEL", help="Who plays a side, as in red=recruit. Repeatable."),
]


def seed_option(meaning: str, metavar: str = "N") -> Any:
    return typer.Option(metavar=metavar, min=0, callback=_checked_seed, help=meaning)


def _checked_seed(seed: int | None) -> int | None:
    from sim.specs.limits import MAX_SEED  # importing it any sooner would slow --help

    if seed is not None and seed > MAX_SEED:
        raise typer.BadParameter(f"{seed} is above the highest seed, {MAX_SEED}.")
    return seed


@dataclass(frozen=True)
class ContentOptions:
    """The options that say which content to load."""

    packs: Packs = None
    ruleset: Ruleset = None
    settings: Settings = None

    def load(self, scenario: str | None = None, build_maps: bool = True, outputs: Iterable[Output] = ()) -> "Loaded":
        """Load the content, and refuse any of the command's `outputs` that would replace a file of it."""
        from asharena.packs import ContentError, load

        if scenario and scenario.lower().endswith((".yaml", ".yml")):
            raise CommandError(f"Give a scenario's id, and its file as an option: SCENARIO --content {scenario}")
        with refusing(ContentError):
            loaded = load(self.packs or (), self.settings or (), scenario, self.ruleset, build_maps)
        require_not_content(outputs, loaded)
        return loaded

    def source(self) -> "Source":
        """What a running game needs to load the content again."""
        from asharena.packs.source import Source

        return Source(tuple(self.packs or ()), tuple(self.settings or ()), self.ruleset)


def known_id(name: str, known: list[str], kind: str, where: str = "") -> str:
    """The known id that `name` is, in any letter case."""
    from asharena.packs.problems import advice, fold, quoted

    for candidate in known:
        if fold(candidate) == fold(name.strip()):
            return candidate
    raise CommandError(f"{where}there is no {kind} {quoted(name)}; {advice(name, known)}")


def read_players(levels: list[str] | None, content: "Content", scenario: str, humans: bool) -> dict[str, str]:
    """The player of each side that `--ai` names."""
    from asharena.records import HUMAN

    sides = list(content.scenarios[scenario].sides)
    known = [*content.ai_levels, *([HUMAN] if humans else [])]
    players = {}
    for text in levels or ():
        side, equals, level = text.partition("=")
        where = f"--ai {text}: "
        if not equals:
            raise CommandError(f"{where}expected SIDE=LEVEL, such as {sides[-1]}={DEFAULT_LEVEL}")
        if level.strip().lower() == HUMAN and not humans:
            raise CommandError(f"{where}a human needs a window, and these battles are fought without one")
        players[known_id(side, sides, "side", where)] = known_id(level, known, "AI level", where)
    return players
