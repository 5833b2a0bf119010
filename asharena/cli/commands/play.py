"""`asharena play`, and the bare command."""

import random
from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, say
from asharena.cli.output_files import Output, require_writable
from asharena.cli.places import read_place
from asharena.cli.window import game


def play(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    seed: Annotated[int | None, options.seed_option("The battle's luck; by default, new.")] = None,
    levels: options.Levels = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw one frame offscreen into this file, and stop.")
    ] = None,
    viewpoint: Annotated[
        str | None,
        typer.Option("--from", metavar="X,Y[,Z]", help="Take the screenshot as a soldier who stands here sees it."),
    ] = None,
    towards: Annotated[
        str | None, typer.Option(metavar="X,Y[,Z]", help="Where that soldier looks; by default, at the map's middle.")
    ] = None,
    *,
    content: options.ContentOptions,
) -> None:
    """Go straight into a battle.

    You play the first side against the computer. With `--ai red=human`, two people take turns.
    """
    if screenshot and screenshot.suffix.lower() != ".png":
        raise CommandError(f"--screenshot {screenshot}: expected a file name that ends in .png")
    if (viewpoint and not screenshot) or (towards and not viewpoint):
        raise CommandError("--from and --towards aim a picture: --screenshot FILE.png --from X,Y --towards X,Y")
    outputs = [Output("--screenshot", screenshot)] if screenshot else []
    # A window can go back to the title menu, which offers every scenario.
    loaded = content.load(scenario if screenshot else None, outputs=outputs).content
    scenario = options.known_id(scenario, list(loaded.scenarios), "scenario")
    players = options.read_players(levels, loaded, scenario, humans=True)
    size = loaded.maps[loaded.scenarios[scenario].map].size
    view = _read_view(viewpoint, towards, size) if viewpoint else None
    if screenshot:
        require_writable(screenshot, "--screenshot")
    with game(offscreen=screenshot is not None) as launch:
        if screenshot:
            from asharena.cli.compiling import compiling

            with compiling():
                launch.screenshot(loaded, scenario, screenshot, seed or 0, view=view)
            say(f"Saved {screenshot}")
        else:
            seed = random.randrange(options.SHORT_SEEDS) if seed is None else seed
            launch.play(loaded, scenario, seed, players, content.source())


def _read_view(
    viewpoint: str, towards: str | None, size: tuple[float, float]
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    start = read_place(viewpoint, size, "--from")
    end = read_place(towards, size, "--towards") if towards else (size[0] / 2, size[1] / 2)
    if start == end:
        raise CommandError(f"--from {viewpoint}: that is the place looked at; give --towards another")
    return start, end


def open_title(content: options.ContentOptions) -> None:
    loaded = content.load()
    with game() as launch:
        launch.title(loaded.content, content.source())
