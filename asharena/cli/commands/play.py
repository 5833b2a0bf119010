"""`asharena play`, and the bare command."""

import random
from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, say
from asharena.cli.output_files import Output, require_writable
from asharena.cli.window import game


def play(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    seed: Annotated[int | None, options.seed_option("The battle's luck; by default, new.")] = None,
    levels: options.Levels = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw one frame offscreen into this file, and stop.")
    ] = None,
    *,
    content: options.ContentOptions,
) -> None:
    """Go straight into a battle.

    You play the first side against the computer. With `--ai red=human`, two people take turns.
    """
    if screenshot and screenshot.suffix.lower() != ".png":
        raise CommandError(f"--screenshot {screenshot}: expected a file name that ends in .png")
    outputs = [Output("--screenshot", screenshot)] if screenshot else []
    # A window can go back to the title menu, which offers every scenario.
    loaded = content.load(scenario if screenshot else None, outputs=outputs).content
    scenario = options.known_id(scenario, list(loaded.scenarios), "scenario")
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
            seed = random.randrange(options.SHORT_SEEDS) if seed is None else seed
            launch.play(loaded, scenario, seed, players, content.source())


def open_title(content: options.ContentOptions) -> None:
    loaded = content.load()
    with game() as launch:
        launch.title(loaded.content, content.source())
