"""Forecast cases out of real battles on the maps with floors, engines and grass: commands that drew fire."""

from collections.abc import Iterator
from itertools import count, islice

from asharena.packs import load_content
from bench.crossings import ForecastCase
from sim.ai.self_play import decisions
from sim.battle import Battle
from sim.commands import Action, Command, Move
from sim.events import of_kind
from sim.events.fighting import ShotEvent

SCENARIOS = ("viaduct", "rooftops", "night_raid")
_CASES_A_BATTLE = 5


def played(seed: int = 0) -> Iterator[ForecastCase[Command]]:
    """Endless. The scenarios take turns, each under its own preset, with `veteran` on both sides."""
    contents = [load_content(scenario=scenario) for scenario in SCENARIOS]
    for number in count(seed):
        turn = number % len(SCENARIOS)
        yield from islice(_under_fire(Battle(contents[turn], SCENARIOS[turn], number)), _CASES_A_BATTLE)


def _under_fire(battle: Battle) -> Iterator[ForecastCase[Command]]:
    for command in decisions(battle, dict.fromkeys(battle.sides, "veteran")):
        view = battle.view(battle.deciding)
        shots = of_kind(battle.apply(command), ShotEvent)
        if view.activation and isinstance(command, Move | Action):
            mover = view.activation.unit
            if any(shot["target"] == mover and shot["unit"] in view.units for shot in shots):
                whole = command.model_copy(update={"halts": False}) if isinstance(command, Move) else command
                yield ForecastCase(f"of {mover} ({battle.scenario_id}, seed {battle.seed})", view, whole)
