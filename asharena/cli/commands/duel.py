"""`asharena duel`: one fight of Steel, played or simulated."""

import random
from dataclasses import replace
from typing import Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError
from asharena.cli.lab_output import Outputs
from asharena.cli.window import game


def duel(
    blue: Annotated[str, typer.Argument(metavar="CLASS", help="Blue's class; `asharena show class` lists them.")],
    red: Annotated[str, typer.Argument(metavar="CLASS", help="Red's class.")],
    battles: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=lab.MOST_BATTLES, help="Simulate this many, and report.")
    ] = None,
    seed: Annotated[int | None, options.seed_option("The luck; of a batch, the first.")] = None,
    levels: options.Levels = None,
    swaps: lab.Swaps = None,
    *,
    content: options.ContentOptions,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Fight one duel of Steel in the arena, or simulate many.

    You play blue against the computer, and are asked at every decision. With `--ai red=human`, two people play.
    """
    from asharena.packs.duel import SCENARIO, duel_settings

    if battles is None and any((swaps, outputs != Outputs(), execution != lab.Execution())):
        raise CommandError("These options are for a batch. Say how many duels to simulate, with --battles N.")
    loaded = content.load(SCENARIO, build_maps=False).content
    if loaded.rulesets[rules := loaded.scenarios[SCENARIO].ruleset].melee.model != "steel":
        raise CommandError(f"A duel needs `melee.model: steel`, which the ruleset '{rules}' does not have.")
    classes = [options.known_id(name, list(loaded.classes), "class") for name in (blue, red)]
    for name in classes:
        if loaded.classes[name].body:
            raise CommandError(f"'{name}' has a `body`, so it fights no exchanges. A duel needs two soldiers.")
    content = replace(content, settings=[*duel_settings(loaded, classes), *(content.settings or ())])
    if battles is None:
        loaded = content.load().content
        players = options.read_players(levels, loaded, SCENARIO, humans=True)
        seed = random.randrange(options.SHORT_SEEDS) if seed is None else seed
        with game() as launch:
            launch.play(loaded, SCENARIO, seed, players, content.source())
        return
    written = outputs.files() + execution.files()
    recipe, matchup = lab.read_recipe(SCENARIO, content, lab.SeatOptions(levels, swaps), written)

    from asharena.lab.report.of_simulation import simulation_report
    from asharena.lab.studies.simulation import seeds_from, simulate_all

    with execution.running() as runner:
        (found,) = simulate_all(runner, [matchup], seeds_from(seed or 0, battles))
    outputs.deliver(simulation_report(found, recipe))
