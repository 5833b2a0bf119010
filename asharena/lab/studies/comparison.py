"""The measures by which variants of a matchup are compared, unless the designer names others."""

from asharena.lab.stats.measures import Measure, wins
from asharena.lab.studies.matchup import Matchup

_HOW_IT_PLAYS = ("draws", "phases", "damage", "reaction_share", "melee_share", "pace")


def main_rate(matchup: Matchup) -> Measure:
    """The win rate of whatever the matchup was set up to weigh."""
    side, level = next(iter(matchup.levels.items()))
    if matchup.guest:
        return Measure("guest_wins")
    if "players" in matchup.swap and len(set(matchup.levels.values())) > 1:
        return Measure("wins", "levels", level)
    return Measure("wins", "squads", side) if "squads" in matchup.swap else wins(side)


def usual_measures(matchup: Matchup) -> list[Measure]:
    return [main_rate(matchup), *map(Measure, ("opener_wins",) * ("opening" in matchup.swap) + _HOW_IT_PLAYS)]
