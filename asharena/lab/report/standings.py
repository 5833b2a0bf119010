"""Who is ahead in a simulation, in words: of the sides, or of the players, squads or guest that it passes round."""

from collections.abc import Iterator

import numpy as np

from asharena.lab.report.document import SHARE
from asharena.lab.report.phrases import capital
from asharena.lab.stats.estimates import CONFIDENCE, Ratio, difference, estimate, wilson
from asharena.lab.studies.simulation import Simulation
from asharena.wording import listed


def finding(found: Simulation) -> str:
    (names, best), *others = _ranking(found)
    if not best.value:
        return "Every battle is drawn."
    leader, wins = listed(names, "and"), "wins" if len(names) == 1 else "win"
    rates = listed((f"{ratio.value:.0%} for {listed(each, 'and')}" for each, ratio in others), "and") if others else ""
    rate = SHARE.in_full(estimate(best, is_share=True)) + f", against {rates}" * bool(rates)
    if others and _is_ahead(best, others[0][1], len(found.wins)):
        edge = "has a real edge: it" if len(names) == 1 else "have a real edge: they"
        return f"{capital(leader)} {edge} {wins} {rate}."
    return f"No side is clearly ahead: {leader} {wins} {rate}."


def remarks(found: Simulation) -> Iterator[str]:
    swap, ranking = found.matchup.swap, _ranking(found)
    if len(ranking) > 2 and _is_ahead(ranking[-2][1], ranking[-1][1], len(found.wins)):
        names = ranking[-1][0]
        yield f"{capital(listed(names, 'and'))} {'is' if len(names) == 1 else 'are'} really behind the others."
    if "players" in swap and not found.ids["levels"]:
        everyone = "Both" if len(found.wins) == 2 else "All"
        yield f"{everyone} sides have the same player, so swapping them changes nothing. Choose one with --ai."
    if "opening" in swap:
        opener, decided = int(found.column("opener_wins").sum()), len(found.results) - found.draws
        _, low, high = wilson(opener, decided) if decided else (0, 0, 1)
        even = found.matchup.even_share
        worth = "an advantage" if low > even else "a handicap" if high < even else "no clear advantage"
        yield f"Moving first is {worth}: the side that opens wins {SHARE.in_full(wilson(opener, len(found.results)))}."
    else:
        first = next(iter(found.wins))
        yield f"{capital(first)} always opens. To tell the first move from the ground and squad, add --swap opening."


def _ranking(found: Simulation) -> list[tuple[list[str], Ratio]]:
    """The contenders, best first. Those that won the very same battles, as allies do, share a place."""
    places: dict[bytes, tuple[list[str], Ratio]] = {}
    for name, ratio in _win_rates(found).items():
        places.setdefault(np.array(ratio).tobytes(), ([], ratio))[0].append(name)
    return sorted(places.values(), key=lambda place: -place[1].value)


def _win_rates(found: Simulation) -> dict[str, Ratio]:
    """Each contender's wins, over the number of sides that it had."""
    swap, guest, sides = found.matchup.swap, found.matchup.guest, len(found.wins)
    if guest:
        won, battles = found.column("guest_wins"), found.column("battles")
        others = Ratio(sum((found.column("wins", "sides", side) for side in found.wins), -won), battles * (sides - 1))
        return {
            f"the side with the {guest}": Ratio(won, battles),
            "the other" if sides == 2 else "each other side": others,
        }
    group = "levels" if "players" in swap and found.ids["levels"] else "squads" if "squads" in swap else "sides"
    return {
        f"{name}'s squad" if group == "squads" else name: Ratio(
            found.column("wins", group, name), found.column("battles", group, name)
        )
        for name in found.ids[group]
    }


def _is_ahead(better: Ratio, worse: Ratio, sides: int) -> bool:
    """Of two sides, by the share of decided battles. Of more, by a paired test, as contenders may differ in sides."""
    if sides == 2:
        return wilson(better.above.sum(), better.above.sum() + worse.above.sum()).low > 0.5
    return difference(worse, better).p < 1 - CONFIDENCE
