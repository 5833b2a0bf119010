"""`asharena tune`: a search for the values that meet a target."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError, ExitStatus, say
from asharena.cli.lab_output import Outputs
from asharena.cli.output_files import require_writable, write_file

if TYPE_CHECKING:
    from asharena.lab.stats.estimates import Estimate
    from asharena.lab.studies.matchup import Matchup
    from asharena.lab.studies.search import Target, Values

MOST_KEYS = 8


def tune(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    varied: Annotated[
        list[str] | None,
        typer.Option("--vary", metavar="KEY=LOW..HIGH", help="A key as for --set, and where to search. Repeatable."),
    ] = None,
    aims: Annotated[
        list[str] | None,
        typer.Option(
            "--target",
            metavar="MEASURE=VALUE",
            help="Such as reaction_share=25% or phases=8..10. Repeatable. By default, an even win rate.",
        ),
    ] = None,
    trials: Annotated[int, typer.Option(metavar="N", min=2, max=500, help="How many sets of values to try.")] = 18,
    battles: Annotated[int, typer.Option(metavar="N", min=2, max=lab.MOST_BATTLES, help="Battles in a trial.")] = 40,
    confirm: Annotated[
        int, typer.Option(metavar="N", min=2, max=lab.MOST_BATTLES, help="Fresh battles that confirm the result.")
    ] = 400,
    file: Annotated[
        Path | None,
        typer.Option("--write", metavar="FILE.yaml", help="A new file for the preset [default: tuned.yaml]"),
    ] = None,
    seed: lab.Seed = 0,
    *,
    content: options.ContentOptions,
    seats: lab.SeatOptions,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Search for values that meet a target, confirm them on fresh seeds, and write them as a preset.

    For example: asharena tune ford --vary weapons.musket.damage=30..90 --target wins.blue=50%
    """
    from asharena.lab.report.of_tuning import tuning_finding, tuning_report
    from asharena.lab.studies.comparison import main_rate
    from asharena.lab.studies.preset import preset
    from asharena.lab.studies.search import Search, Target
    from asharena.lab.studies.simulation import Simulation, seeds_from
    from asharena.lab.studies.varied_keys import read_range

    file = _new_file(file, content.packs or [])
    if not varied or len(varied) > MOST_KEYS:
        raise CommandError(f"Give --vary from 1 to {MOST_KEYS} times, as in: --vary weapons.musket.damage=30..90")
    written = outputs.files() + execution.files()
    recipe, matchup = lab.read_recipe(scenario, content, seats, written)
    even = Target(main_rate(matchup), matchup.even_share, matchup.even_share)
    targets = [_target(text, matchup) for text in aims or ()] or [even]
    fought: list[Simulation] = []

    def fight(rows: Sequence["Values"], count: int) -> list[list["Estimate | None"]]:
        first = fought[-1].first_seed + fought[-1].battles if fought else seed
        matchups = [recipe.setting(search.named(values)).matchup() for values in rows]
        plans = [(each, seeds_from(first + place * count, count)) for place, each in enumerate(matchups)]
        done = len(search.trials)
        say(f"Trials {done + 1} to {done + len(rows)} of {trials}" if done < trials else "Confirming on fresh seeds")
        fought[:] = [Simulation(*plan, batch) for plan, batch in zip(plans, runner.run_all(plans), strict=True)]
        return [[found.estimate(target.measure) for target in targets] for found in fought]

    with execution.running() as runner:
        search = Search([read_range(text, recipe) for text in varied], targets, fight)
        lab.require_distinct([each.key for each in search.ranges], varied)
        search.run(trials, battles, confirm)
        comments = [f"Found by `asharena tune {recipe.scenario}`.", tuning_finding(search)]
        text, own_ruleset = preset(recipe.setting(search.named(search.best.values)), file.stem, comments)
    write_file(file := file if not file.exists() else _free_name(file), text.encode())
    say(f"Wrote {file}")
    tuned = replace(recipe, packs=(*recipe.packs, file), settings=(), ruleset=None if own_ruleset else recipe.ruleset)
    outputs.deliver(tuning_report(search, fought[-1], tuned, file, runner.failures, seed))
    if not search.met:
        raise typer.Exit(ExitStatus.FAILED)


def _target(text: str, matchup: "Matchup") -> "Target":
    from asharena.lab.studies.search import Target
    from asharena.lab.studies.varied_keys import read_bounds, read_number

    name, _, wanted = text.partition("=")
    low, high, *_ = read_bounds(wanted) or [read_number(wanted)] * 2
    if low is None or high is None or not 0 <= low <= high:
        raise CommandError(f"--target {text}: expected MEASURE=VALUE or MEASURE=LOW..HIGH, such as reaction_share=25%")
    measure = lab.read_measure(name, matchup, f"--target {text}")
    if measure.statistic.is_share and high > 1:
        raise CommandError(f"--target {text}: expected a share from 0 to 1; did you mean {high:g}%?")
    return Target(measure, low, high)


def _new_file(asked: Path | None, packs: list[Path]) -> Path:
    """A designer's file is never overwritten."""
    from asharena.packs.yaml.discovery import real_path

    file = asked or _free_name(Path("tuned.yaml"))
    if file.suffix.lower() not in (".yaml", ".yml"):
        raise CommandError(f"--write {file}: expected a file name that ends in .yaml")
    require_writable(file, "--write")
    if real_path(file).exists():
        raise CommandError(f"--write {file}: this file exists. Choose another name.")
    for pack in packs:
        if _is_inside(file, pack):
            raise CommandError(
                f"{file} would lie inside the pack {pack}, and repeat its keys. Use --write to put it elsewhere."
            )
    return file


def _is_inside(file: Path, pack: Path) -> bool:
    from asharena.packs.yaml.discovery import pack_folders, real_path

    try:
        folders = pack_folders(pack)
    except OSError:  # a single file, or a pack that loading will refuse
        return False
    return any(real_path(file).is_relative_to(real_path(folder)) for folder in folders)


def _free_name(file: Path) -> Path:
    names = itertools.chain([file], (file.with_stem(f"{file.stem}-{number}") for number in itertools.count(2)))
    return next(name for name in names if not name.exists())
