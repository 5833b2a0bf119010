"""A battle's events, boiled down to a page."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from asharena.cli.console import counted, table

if TYPE_CHECKING:
    from asharena.records import Recording

_TALLIES = ("activations", "shots", "reactions", "hits", "damage", "kills")


def summarise(recording: "Recording") -> str:
    """The outcome, then a line for each unit that took the field."""
    battle, events = recording.battle, recording.events
    end = events[-1] if battle.over else battle.closing_event()
    kinds = Counter(event["event"] for event in events)
    if not battle.over:
        outcome = "The script ends with the battle undecided"
    else:
        outcome = f"{end['winner']} wins" if end["winner"] else "A draw"
        outcome += f" ({end['reason'].replace('_', ' ')})"
    players = " against ".join(f"{side} ({player})" for side, player in recording.players.items())
    lines = [
        f"{battle.scenario.name or battle.scenario_id}: {'a script' if battle.scenario.script else players},"
        f" ruleset {battle.scenario.ruleset}, seed {battle.seed}",
        f"{outcome} after {counted(kinds['phase'], 'phase')} and {counted(kinds['activation'], 'activation')}.",
        "",
        *table([("side", "unit", "class", "health", *_TALLIES), *_unit_rows(recording, events)], left_columns=3),
        "",
        f"State hash {end['state_hash']}",
    ]
    return "\n".join(lines)


def _unit_rows(recording: "Recording", events: list[dict[str, Any]]) -> Iterable[tuple[str, ...]]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for event in events:
        if event["event"] == "activation":
            tallies[event["unit"]].update(activations=1)
        elif event["event"] == "shot":
            reaction = event["kind"] == "reaction"
            tallies[event["unit"]].update(shots=1, reactions=reaction, hits=event["hit"], damage=event["damage"])
        elif event["event"] == "fall":
            tallies[event["by"]].update(kills=1)
    arrived = {event["unit"] for event in events if event["event"] == "arrive"}
    for side in recording.battle.sides:
        for unit in recording.battle.view(side).units.values():
            if unit.side == side and unit.id in arrived:
                health = "fallen" if unit.presence == "fallen" else f"{unit.health}/{unit.max_health}"
                yield side, unit.id, unit.class_id, health, *(str(int(tallies[unit.id][name])) for name in _TALLIES)
