"""`asharena simulate`: many battles, and what they add up to."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.commands.simulate_campaign import Campaign, Untrained, read_campaign_job
from asharena.cli.console import CommandError, emit, refusing, say
from asharena.cli.lab_output import Outputs
from asharena.cli.output_files import Output, require_writable

if TYPE_CHECKING:
    from asharena.lab.studies.matchup import Matchup


def simulate(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    battles: lab.Battles = 200,
    seed: lab.Seed = 0,
    *,
    content: options.ContentOptions,
    seats: lab.SeatOptions,
    outputs: Outputs,
    execution: lab.Execution,
    watch: Annotated[int | None, options.seed_option("Only open this seed's battle in the viewer.", "SEED")] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --watch: save that battle here, and open no window.")
    ] = None,
    campaign: Campaign = None,
    untrained: Untrained = False,
) -> None:
    """Fight many battles, and report who wins and why."""
    if record and watch is None:
        raise CommandError("--record saves one battle. Say which, with --watch SEED.")
    if untrained and campaign is None:
        raise CommandError("--untrained is about a warband. Say whose, with --campaign ID.")
    written = outputs.files() + execution.files() + ([Output("--record", record)] if record else [])
    if campaign is not None:
        if seats.swaps or seats.guest or watch is not None or scenario != options.DEFAULT_SCENARIO:
            raise CommandError(
                "--campaign chooses its own battles, so it takes no SCENARIO, --swap, --guest or --watch."
            )
        job = read_campaign_job(campaign, content, seats.levels, untrained, written)

        from asharena.lab.report.of_campaign import campaign_report
        from asharena.lab.studies.simulation import seeds_from

        with execution.running() as runner:
            batch = runner.run(job, seeds := seeds_from(seed, battles))
        outputs.deliver(campaign_report(job, seeds, batch))
        return
    recipe, matchup = lab.read_recipe(scenario, content, seats, written)
    if watch is not None:
        if outputs != Outputs():
            say("--watch opens one battle, so --json, --report and --csv have no effect.")
        _watch(matchup, watch, record)
        return

    from asharena.lab.report.of_simulation import simulation_report
    from asharena.lab.studies.simulation import seeds_from, simulate_all

    with execution.running() as runner:
        (found,) = simulate_all(runner, [matchup], seeds_from(seed, battles))
    outputs.deliver(simulation_report(found, recipe))


def _watch(matchup: "Matchup", seed: int, file: Path | None) -> None:
    from asharena.cli.battle_summary import summarise
    from asharena.cli.compiling import compiling
    from asharena.cli.window import game
    from asharena.records import RecordError
    from asharena.records.storage import require_replaceable

    if file:
        with refusing(RecordError):
            require_replaceable(file)
        require_writable(file, "--record")
    with compiling():
        recording = matchup.recording(seed)
    emit(summarise(recording))
    with refusing(RecordError):
        if file:
            recording.save(file)
        else:
            with game() as launch:
                launch.watch(recording.to_record())
