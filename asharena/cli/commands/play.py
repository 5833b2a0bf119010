"""`asharena play`, and the bare command."""

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, say
from asharena.cli.output_files import Output, require_writable
from asharena.cli.window import game

if TYPE_CHECKING:
    from asharena.packs.source import Source

SHORT_SEEDS = 1_000_000  # a seed that is picked for the player should be easy to write down


def play(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    content: options.Packs = None,
    ruleset: options.Ruleset = None,
    settings: options.Settings = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=options.MAX_SEED, help="The battle's luck; by default, new.")
    ] = None,
    levels: options.Levels = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw one frame offscreen into this file, and stop.")
    ] = None,
) -> None:
    """Go straight into a battle.

    You play the first side against the computer. With `--ai red=human`, two people take turns.
    """
    if screenshot and screenshot.suffix.lower() != ".png":
        raise CommandError(f"--screenshot {screenshot}: expected a file name that ends in .png")
    outputs = [Output("--screenshot", screenshot)] if screenshot else []
    # A window can go back to the title menu, which offers every scenario.
    loaded = options.load_packs(content, settings, scenario if screenshot else None, ruleset, outputs=outputs).content
    scenario = options.spelt(scenario, list(loaded.scenarios), "scenario")
    players = options.read_players(levels, loaded, scenario, humans=True)
    if screenshot:
        require_writable(screenshot, "--screenshot")
    with game(offscreen=screenshot is not None) as launch:
        if screenshot:
            from asharena.cli.compiling import compiling

            with compiling():
                launch.screenshot(loaded, scenario, screenshot, seed or 0)
            say(f"Saved {screenshot}")
        else:
            seed = random.randrange(SHORT_SEEDS) if seed is None else seed
            launch.play(loaded, scenario, seed, players, _source(content, settings, ruleset))


def open_title(packs: list[Path] | None, settings: list[str] | None, ruleset: str | None) -> None:
    loaded = options.load_packs(packs, settings, ruleset=ruleset)
    with game() as launch:
        launch.title(loaded.content, _source(packs, settings, ruleset))


def _source(packs: list[Path] | None, settings: list[str] | None, ruleset: str | None) -> "Source":
    from asharena.packs.source import Source

    return Source(tuple(packs or ()), tuple(settings or ()), ruleset)
