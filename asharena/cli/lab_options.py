"""The options that the lab's commands share, and how their values are read."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import options
from asharena.cli.console import CommandError, refusing, say
from asharena.cli.output_files import Output

if TYPE_CHECKING:
    from asharena.lab.run.runner import Runner
    from asharena.lab.stats.measures import Measure
    from asharena.lab.studies.matchup import Matchup
    from asharena.lab.studies.recipe import Recipe

MOST_BATTLES = 1_000_000
MOST_WORKERS = 1024

Battles = Annotated[int, typer.Option(metavar="N", min=1, max=MOST_BATTLES, help="How many battles to fight.")]
BattlesEach = Annotated[int, typer.Option(metavar="N", min=1, max=MOST_BATTLES, help="How many battles for each.")]
Seed = Annotated[int, options.seed_option("The first battle's seed; the rest count on.")]
Swaps = Annotated[
    list[str] | None,
    typer.Option(
        "--swap",
        metavar="WHAT",
        help="Pass the `opening` move, the `players` or the `squads` round the sides, battle by battle. Repeatable.",
    ),
]
Guest = Annotated[
    str | None, typer.Option(metavar="CLASS", help="Let this class stand in for each soldier of each side in turn.")
]
Measures = Annotated[
    list[str] | None,
    typer.Option("--measure", metavar="NAME", help="Such as wins.blue or classes.knight.survival. Repeatable."),
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=MOST_WORKERS, help="Processes to use; by default, one a core.")
]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Fight on the Dask cluster of this scheduler.")]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Keep finished battles here, so that a stopped command goes on where it was."),
]


@dataclass(frozen=True)
class SeatOptions:
    """Who plays each side, and what changes sides from battle to battle."""

    levels: options.Levels = None
    swaps: Swaps = None
    guest: Guest = None


def read_recipe(
    scenario: str, asked: options.ContentOptions, seats: SeatOptions, outputs: Iterable[Output]
) -> tuple["Recipe", "Matchup"]:
    from asharena.lab.errors import LabError
    from asharena.lab.studies.matchup import SWAPS
    from asharena.lab.studies.recipe import Recipe

    content = asked.load(scenario, outputs=outputs).content
    ((scenario, spec),) = content.scenarios.items()
    if spec.script:
        say("The computer plays every side here; the scenario's script is for `run` and `probe`.")
    recipe = Recipe(
        scenario,
        tuple(asked.packs or ()),
        tuple(asked.settings or ()),
        asked.ruleset,
        options.read_players(seats.levels, content, scenario, humans=False),
        tuple(options.known_id(swap, list(SWAPS), "swap", f"--swap {swap}: ") for swap in seats.swaps or ()),
        seats.guest and options.known_id(seats.guest, list(content.classes), "class", f"--guest {seats.guest}: "),
    )
    with refusing(LabError):
        return recipe, recipe.matchup(content)


def load_matchup(recipe: "Recipe", outputs: Iterable[Output]) -> "Matchup":
    """The matchup of a variant, which may load files that the original does not. Raises `LabError`."""
    asked = options.ContentOptions(list(recipe.packs), recipe.ruleset, list(recipe.settings))
    return recipe.matchup(asked.load(recipe.scenario, outputs=outputs).content)


def read_measure(name: str, matchup: "Matchup", where: str) -> "Measure":
    from asharena.lab.errors import LabError
    from asharena.lab.stats import measures

    try:
        return measures.read_measure(name, matchup.content, matchup.spec.sides)
    except LabError as error:
        raise CommandError(f"{where}: {error}") from None


def require_distinct(keys: list[str], texts: list[str]) -> None:
    if len({key.lower() for key in keys}) < len(texts):
        raise CommandError("--vary names the same key twice.")


@dataclass(frozen=True)
class Execution:
    """Where the battles are fought, and where their results are kept."""

    workers: Workers = None
    scheduler: Scheduler = None
    out: Out = None

    def files(self) -> list[Output]:
        """The files that it may add to or replace."""
        files = [*self.out.glob("batch-*.jsonl"), *self.out.glob("failures/seed-*")] if self.out else []
        return [Output("--out", file) for file in files]

    @contextlib.contextmanager
    def running(self) -> Iterator["Runner"]:
        """Give a runner with a progress bar, and turn the lab's errors into messages."""
        from asharena.cli.progress_bar import ProgressBar
        from asharena.lab.errors import LabError
        from asharena.lab.run.runner import Runner
        from asharena.packs import ContentError

        try:
            with (
                refusing(LabError, ContentError),
                Runner(self.workers, self.scheduler, self.out, ProgressBar()) as runner,
            ):
                yield runner
        except KeyboardInterrupt:
            loss = "The same command goes on from here." if self.out else "With --out DIR, nothing would be lost."
            say(f"Stopped. {loss}")
            raise
