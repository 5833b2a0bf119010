"""How well the computer fights under Steel. `python -m bench.steel` plays mirror duels of every class."""

import argparse
import time
from collections import Counter
from collections.abc import Sequence

from asharena import Battle, load_content, make_player
from asharena.lab.stats.estimates import wilson
from asharena.packs.duel import SCENARIO, duel_settings
from sim.events import of_kind
from sim.events.steel import BlowEvent
from sim.specs.content import Content

LEAST_WINS, MOST_SHARE = 0.65, 0.5


def duel(content: Content, seed: int, opponent: str, attacks: Counter[str]) -> tuple[bool | None, int]:
    """Whether the veteran wins, and the rounds. It takes each side in turn, and its attacks are added to `attacks`."""
    battle = Battle(content, SCENARIO, seed)
    own = battle.sides[seed % 2]
    (fighter,) = (soldier.id for soldier in battle.scenario.sides[own].units)
    players = {side: make_player(content, "veteran" if side == own else opponent, seed) for side in battle.sides}
    while not battle.over:
        battle.apply(players[battle.deciding].decide(battle.view(battle.deciding)))
    notes = battle.log.notes
    blows = of_kind((note.event for note in notes), BlowEvent)
    attacks.update(blow["manoeuvre"] for blow in blows if blow["unit"] == fighter)
    return battle.winner == own if battle.winner else None, sum(note.name == "phase" for note in notes)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.steel", description=__doc__)
    parser.add_argument("--duels", type=int, default=1000, help="how many in all, shared among the classes")
    parser.add_argument("--opponent", default="cutter", help="the AI level that the veteran meets")
    options = parser.parse_args(arguments)
    built_in, start = load_content(scenario=SCENARIO), time.process_time()
    classes = [name for name, kind in built_in.classes.items() if kind.steel.proficiency]
    results: list[bool | None] = []
    attacks: Counter[str] = Counter()
    for number, name in enumerate(classes):
        content, own = load_content(settings=duel_settings(built_in, (name, name)), scenario=SCENARIO), Counter[str]()
        seeds = range(len(results), options.duels * (number + 1) // len(classes))
        won, rounds = zip(*(duel(content, seed, options.opponent, own) for seed in seeds), strict=True)
        results += won
        attacks += own
        print(f"{name:15} {won.count(True):3} of {len(won)}, {sum(rounds) / len(won):4.1f} rounds; {_shares(own, 4)}")
    wins, commonest = wilson(results.count(True), len(results)), max(attacks.values()) / attacks.total()
    print(f"wins {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}) of {len(results)}; {results.count(None)} drawn")
    print(f"{attacks.total()} attacks: {_shares(attacks, 12)}")
    print(f"{(time.process_time() - start) / len(results):.2f} CPU seconds a duel")
    return int(wins.value < LEAST_WINS or commonest > MOST_SHARE)


def _shares(counts: Counter[str], most: int) -> str:
    return ", ".join(f"{name} {count / counts.total():.0%}" for name, count in counts.most_common(most))


if __name__ == "__main__":
    raise SystemExit(main())
