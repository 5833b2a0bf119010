"""A battle's outcome, and a table of what each unit did."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

from asharena.cli.console import table
from asharena.wording import counted, line_up, listed
from sim.events import of_kind
from sim.events.progress import EndEvent

if TYPE_CHECKING:
    from asharena.records import Recording

_TALLIES = {"activations": "activations", "shots": "rounds"} | {
    name: name for name in ("reactions", "hits", "damage", "kills")
}


def summarise(recording: "Recording") -> str:
    """The outcome, then a line for each unit that took the field."""
    battle, events, winners = recording.battle, recording.events, recording.battle.winners
    [end] = of_kind(events if battle.over else [battle.closing_event()], EndEvent)
    kinds = Counter(event["event"] for event in events)
    if end["reason"] is None:
        outcome = "The script ends with the battle undecided"
    else:
        outcome = f"{listed(winners, 'and')} {'wins' if len(winners) == 1 else 'win'}" if winners else "A draw"
        outcome += f" ({end['reason'].replace('_', ' ')})"
    players = "a script" if battle.scenario.script else line_up(battle.scenario.teams(), recording.players)
    length = [counted(kinds[kind], kind) for kind in ("phase", "activation") if kinds[kind]]
    lines = [
        f"{battle.scenario.name or battle.scenario_id}: {players},"
        f" ruleset {battle.scenario.ruleset}, seed {battle.seed}",
        f"{outcome} after {' and '.join(length)}." if length else f"{outcome}.",
        "",
        *table([("side", "unit", "class", "health", *_TALLIES), *_unit_rows(recording)], left_columns=3),
        "",
        f"State hash {end['state_hash']}",
    ]
    return "\n".join(lines)


def _unit_rows(recording: "Recording") -> Iterable[tuple[str, ...]]:
    from asharena.lab.stats.battle_counts import BattleCounts

    tallies = BattleCounts(recording.battle).by_unit()
    for side in recording.battle.sides:
        for unit in recording.battle.view(side).units.values():
            if unit.side == side and tallies[unit.id]["fielded"]:
                health = "fallen" if unit.presence == "fallen" else f"{unit.health}/{unit.max_health}"
                counts = (str(int(tallies[unit.id][name])) for name in _TALLIES.values())
                yield side, unit.id, unit.class_id, health, *counts
