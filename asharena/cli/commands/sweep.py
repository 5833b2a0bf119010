"""`asharena sweep`: a grid of values."""

import itertools
import math
from typing import Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError
from asharena.cli.lab_output import Outputs

MOST_POINTS = 1000


def sweep(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    varied: Annotated[
        list[str] | None,
        typer.Option(
            "--vary", metavar="KEY=VALUES", help="A key as for --set, with 1,2,3 or 10..40 or 10..40:5. Once or twice."
        ),
    ] = None,
    steps: Annotated[int, typer.Option(metavar="N", min=2, max=MOST_POINTS, help="Values to take from a range.")] = 5,
    battles: lab.BattlesEach = 100,
    measures: lab.Measures = None,
    seed: lab.Seed = 0,
    *,
    content: options.ContentOptions,
    seats: lab.SeatOptions,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Fight the same seeds for each value of one key, or each pair of values of two.

    For example: asharena sweep mirror --vary weapons.musket.damage=40..80 --measure classes.sharpshooter.damage
    """
    from asharena.lab.report.of_sweep import sweep_report
    from asharena.lab.studies.comparison import usual_measures
    from asharena.lab.studies.simulation import seeds_from, simulate_all
    from asharena.lab.studies.varied_keys import read_values

    if not varied or len(varied) > 2:
        raise CommandError("Give --vary once or twice, as in: --vary reaction.shooters=1,2,3")
    written = outputs.files() + execution.files()
    recipe, matchup = lab.read_recipe(scenario, content, seats, written)
    chosen = [lab.read_measure(name, matchup, f"--measure {name}") for name in measures or ()]
    with execution.running() as runner:
        keys = dict(read_values(text, recipe, steps) for text in varied)
        lab.require_distinct(list(keys), varied)
        if (size := math.prod(map(len, keys.values()))) > MOST_POINTS:
            raise CommandError(f"That is {size:,} points, and the limit is {MOST_POINTS:,}.")
        points = list(itertools.product(*keys.values()))
        matchups = [lab.load_matchup(recipe.setting(dict(zip(keys, point, strict=True))), written) for point in points]
        grid = dict(zip(points, simulate_all(runner, matchups, seeds := seeds_from(seed, battles)), strict=True))
    outputs.deliver(sweep_report(keys, grid, chosen or usual_measures(matchup), recipe, seeds))
