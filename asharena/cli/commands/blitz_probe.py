"""`asharena probe`: one crossing, repeated for each gait and ruleset."""

from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError, refusing
from asharena.cli.lab_output import Outputs

if TYPE_CHECKING:
    from asharena.lab.studies.blitz_crossing import Crossing, Place
    from sim.specs.content import Content

DEFAULT_DRILL = "in_the_open"


def probe(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id, or a drill's.")] = DEFAULT_DRILL,
    crossings: Annotated[
        int,
        typer.Option("--crossings", "--battles", metavar="N", min=1, max=lab.MOST_BATTLES, help="How many of each."),
    ] = 200,
    unit: Annotated[str | None, typer.Option(metavar="ID", help="Who crosses; by default, the first soldier.")] = None,
    start: Annotated[str | None, typer.Option("--from", metavar="X,Y", help="By default, where it stands.")] = None,
    goal: Annotated[str | None, typer.Option("--to", metavar="X,Y", help="Where it goes.")] = None,
    packs: options.Packs = None,
    rulesets: Annotated[
        list[str] | None, typer.Option("--ruleset", metavar="NAME", help="Repeatable; by default, every ruleset.")
    ] = None,
    settings: options.Settings = None,
    seed: lab.Seed = 0,
    *,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Repeat one crossing at each gait, to see what the rules do to it.

    The crossing is the one given by --to, or else the scenario's script, or else open ground in front of the enemy.
    """
    from asharena.cli.compiling import compiling
    from asharena.lab.errors import LabError
    from asharena.lab.report.of_blitz_probe import probe_report
    from asharena.lab.stats.sample import Sample
    from asharena.lab.studies.simulation import seeds_from

    if start and not goal:
        raise CommandError("--from needs --to as well.")
    ends = [None if text is None else _place(text, name) for text, name in ((start, "--from"), (goal, "--to"))]
    content = options.ContentOptions(packs, settings=settings)
    whole = content.load(build_maps=False, outputs=outputs.files() + execution.files()).content
    name = options.known_id(scenario, [*whole.scenarios, *whole.drills], "scenario or drill")
    if name in whole.scenarios:
        content.load(name)  # builds its map, and so finds a misplaced unit
    own = whole.scenarios[name].ruleset if name in whole.scenarios else None
    chosen = [options.known_id(each, list(whole.rulesets), "ruleset", f"--ruleset {each}: ") for each in rulesets or ()]
    chosen = list(dict.fromkeys(chosen)) or sorted(whole.rulesets, key=lambda each: each != own)
    with compiling(), refusing(LabError):
        by_ruleset = dict(zip(chosen, _crossings(whole, name, chosen, unit, *ends), strict=True))
    jobs = {
        (ruleset, manner): each.in_manner(manner) for ruleset, each in by_ruleset.items() for manner in each.manners()
    }
    with execution.running() as runner:
        seeds = seeds_from(seed, crossings)
        samples = map(Sample, runner.run_all((job, seeds) for job in jobs.values()))
    outputs.deliver(probe_report(by_ruleset[chosen[0]], dict(zip(jobs, samples, strict=True)), seeds))


def _crossings(
    content: "Content", name: str, rulesets: list[str], unit: str | None, start: "Place | None", goal: "Place | None"
) -> list["Crossing"]:
    """The same crossing under each ruleset."""
    from asharena.lab.studies import blitz_crossing

    if name not in content.scenarios:
        if unit or goal:
            raise CommandError(
                f"A drill has its own mover. Change that with --set, as in --set drills.{name}.mover.class=knight"
            )
        return [blitz_crossing.of_drill(content, name, ruleset) for ruleset in rulesets]
    units = {each.id: each for side in content.scenarios[name].sides.values() for each in side.units}
    unit = unit and options.known_id(unit, list(units), "unit", f"--unit {unit}: ")
    if scripted := [
        each for rules in rulesets if not goal and (each := blitz_crossing.of_script(content, name, rules, unit))
    ]:
        return scripted
    mover = unit or next(iter(units))
    ends = (start or units[mover].at, goal) if goal else blitz_crossing.open_stretch(content, name, rulesets[0], mover)
    return [blitz_crossing.between(content, name, ruleset, mover, *ends).checked() for ruleset in rulesets]


def _place(text: str, option: str) -> "Place":
    from asharena.lab.studies.varied_keys import read_number
    from sim.specs.limits import MAX_MAP_SIDE

    match [read_number(part) for part in text.strip("[]() ").split(",")]:
        case [int() | float() as x, int() | float() as y] if max(abs(x), abs(y)) <= MAX_MAP_SIDE:
            return x, y
    raise CommandError(f"{option} {text}: expected a place on the map as X,Y, such as 800,450")
