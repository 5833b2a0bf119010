"""`asharena compare`: two or more variants on the same seeds."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from asharena.cli import lab_options as lab
from asharena.cli import options
from asharena.cli.console import CommandError
from asharena.cli.lab_output import Outputs

if TYPE_CHECKING:
    from asharena.lab.studies.recipe import Recipe

AS_IT_IS = "the original"
JOINER = " + "


def compare(
    scenario: options.Scenario = options.DEFAULT_SCENARIO,
    variants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="VARIANT...",
            help='A ruleset, a KEY=VALUE, a pack, or several as "A + B". One alone is held against the original.',
        ),
    ] = None,
    battles: lab.BattlesEach = 200,
    measures: lab.Measures = None,
    packs: options.Packs = None,
    rulesets: Annotated[
        list[str] | None,
        typer.Option(
            "--ruleset", metavar="NAME", help="The ruleset of every variant. Several are variants themselves."
        ),
    ] = None,
    settings: options.Settings = None,
    seed: lab.Seed = 0,
    *,
    seats: lab.SeatOptions,
    outputs: Outputs,
    execution: lab.Execution,
) -> None:
    """Fight the same seeds under two or more variants, and say whether they really differ.

    For example: asharena compare mirror standard valkyria, or: asharena compare mirror weapons.musket.damage=80
    """
    from asharena.lab.report.of_comparison import comparison_report
    from asharena.lab.studies.comparison import usual_measures
    from asharena.lab.studies.simulation import seeds_from, simulate_all

    texts, rulesets = variants or [], rulesets or []
    if len(rulesets) > 1 or not texts:
        texts, rulesets = [*rulesets, *texts], []
    if not texts:
        raise CommandError(f"Say what to compare, as in: asharena compare {scenario} standard valkyria")
    content = options.ContentOptions(packs, next(iter(rulesets), None), settings)
    written = outputs.files() + execution.files()
    base, original = lab.read_recipe(scenario, content, seats, written)
    named = [(AS_IT_IS, base)] * (len(texts) == 1) + [(text, _varied(base, text)) for text in texts]
    recipes: dict[str, Recipe] = {}
    for name, recipe in named:
        while name in recipes:
            name += " again"
        recipes[name] = recipe
    with execution.running() as runner:
        matchups = [lab.load_matchup(recipe, written) for recipe in recipes.values()]
        chosen = [lab.read_measure(name, matchups[-1], f"--measure {name}") for name in measures or ()]
        found = simulate_all(runner, matchups, seeds := seeds_from(seed, battles))
    simulations = dict(zip(recipes, found, strict=True))
    outputs.deliver(comparison_report(simulations, list(recipes.values()), chosen or usual_measures(original), seeds))


def _varied(recipe: "Recipe", text: str) -> "Recipe":
    """A word is a ruleset, unless only a folder has that name."""
    from asharena.packs.problems import fold

    ruleset = None
    for part in map(str.strip, text.split(JOINER)):
        path = Path(part)
        if path.suffix.lower() in (".yaml", ".yml") and "=" not in path.name:
            recipe = replace(recipe, packs=(*recipe.packs, path))
        elif "=" in part and not path.exists():
            recipe = replace(recipe, settings=(*recipe.settings, part))
        elif part and path.exists() and fold(part) not in map(fold, _rulesets(recipe)):
            recipe = replace(recipe, packs=(*recipe.packs, path))
        elif ruleset is not None:
            raise CommandError(f"{text}: a battle has one ruleset. Give each as a variant of its own.")
        else:
            recipe = replace(recipe, ruleset=(ruleset := part))
    return recipe


def _rulesets(recipe: "Recipe") -> list[str]:
    return list(options.ContentOptions(list(recipe.packs)).load(recipe.scenario, build_maps=False).content.rulesets)
