"""One battle as a row of plain values: who won, and its counts.

The row's `counts` are by group, then by id, then by what is counted. A count of zero is left out. Only a battle of more
than two sides has `winners`.
"""

from collections import Counter
from typing import Any

from asharena.lab.stats.battle_counts import BattleCounts, Counts
from asharena.lab.stats.seating import Seating
from sim.battle import Battle
from sim.game import Game


def tally(battle: Battle, seating: Seating | None = None, mover: str | None = None) -> dict[str, Any]:
    """The row of a battle, finished or not. The counts of a `mover` are its group `crossing`."""
    counts = BattleCounts(battle)
    groups = counts.groups()
    if mover:
        groups["crossing"] = {"": counts.by_unit()[mover]}
    count_wins(battle, seating, groups)
    return {
        "winner": battle.winner,
        **({"winners": sorted(battle.winners)} if len(battle.sides) > 2 else {}),
        "ending": counts.ending,
        "opener": battle.sides[0],
        "state_hash": counts.state_hash,
        "counts": {group: {name: _plain(each) for name, each in ids.items()} for group, ids in groups.items()},
        "ground": counts.ground,
    }


def count_wins(game: Game, seating: Seating | None, groups: dict[str, Counts]) -> None:
    """Add the outcome of any game to `groups`. A level that plays two sides counts two battles."""
    winners, whole = game.winners, groups["battle"][""]
    seats = {"sides": {side: side for side in game.sides}}
    if seating:
        seats |= {"levels": seating.players, "squads": seating.squads}
        whole.update(guests=seating.host is not None, guest_wins=seating.host in winners)
    whole.update(battles=1, draws=not winners, opener_wins=game.sides[0] in winners)
    for group, names in seats.items():
        for side, name in names.items() if len(set(names.values())) > 1 else ():
            groups.setdefault(group, {}).setdefault(name, Counter()).update(battles=1, wins=side in winners)


def _plain(counts: Counter[str]) -> dict[str, float]:
    return {name: round(count, 2) for name, count in counts.items() if count}
