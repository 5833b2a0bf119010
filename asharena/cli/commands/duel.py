"""`asharena duel`: one fight of Steel, played or simulated."""

import random
from pathlib import Path
from typing import Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.commands.play import SHORT_SEEDS
from asharena.cli.console import CommandError
from asharena.cli.lab_output import Outputs
from asharena.cli.window import game


def duel(
    blue: Annotated[str, typer.Argument(metavar="CLASS", help="Blue's class; `asharena show class` lists them.")],
    red: Annotated[str, typer.Argument(metavar="CLASS", help="Red's class.")],
    battles: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=lab.MOST_BATTLES, help="Simulate this many, and report.")
    ] = None,
    content: options.Packs = None,
    ruleset: options.Ruleset = None,
    settings: options.Settings = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=options.MAX_SEED, help="The luck; of a batch, the first.")
    ] = None,
    levels: options.Levels = None,
    swaps: lab.Swaps = None,
    *,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Fight one duel of Steel in the arena, or simulate many.

    You play blue against the computer, and are asked at every decision. With `--ai red=human`, two people play.
    """
    from asharena.packs.duel import SCENARIO, casting

    if battles is None and any((swaps, outputs != Outputs(), execution != lab.Execution())):
        raise CommandError("These options are for a batch. Say how many duels to simulate, with --battles N.")
    loaded = options.load_packs(content, settings, SCENARIO, ruleset, build_maps=False).content
    if loaded.rulesets[rules := loaded.scenarios[SCENARIO].ruleset].melee.model != "steel":
        raise CommandError(f"A duel needs `melee.model: steel`, which the ruleset '{rules}' does not have.")
    classes = [options.spelt(name, list(loaded.classes), "class") for name in (blue, red)]
    settings = [*casting(loaded, classes), *(settings or ())]
    if battles is None:
        _play(content, settings, ruleset, levels, random.randrange(SHORT_SEEDS) if seed is None else seed)
        return
    written = outputs.files() + execution.files()
    recipe, matchup = lab.read_recipe(SCENARIO, content, settings, ruleset, levels, swaps, None, written)

    from asharena.lab.report.of_simulation import simulation_report
    from asharena.lab.studies.simulation import seeds_from, simulate_all

    with execution.running() as runner:
        (found,) = simulate_all(runner, [matchup], seeds_from(seed or 0, battles))
    outputs.deliver(simulation_report(found, recipe))


def _play(
    packs: list[Path] | None, settings: list[str], ruleset: str | None, levels: list[str] | None, seed: int
) -> None:
    from asharena.packs.duel import SCENARIO
    from asharena.packs.source import Source

    loaded = options.load_packs(packs, settings, ruleset=ruleset).content
    players = options.read_players(levels, loaded, SCENARIO, humans=True)
    with game() as launch:
        launch.play(loaded, SCENARIO, seed, players, Source(tuple(packs or ()), tuple(settings), ruleset))
