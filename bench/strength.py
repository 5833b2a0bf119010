"""How well the AI levels play. `python -m bench.strength` plays every trial in full, on every core."""

import argparse
import math
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations, repeat
from statistics import fmean
from typing import NamedTuple, get_args

from asharena.packs import load_content
from sim.ai.self_play import play
from sim.battle import Battle
from sim.commands import Command, MeleeStyle
from sim.space.floors import are_level, has_room
from sim.specs.content import Content

PRESETS = ("standard", "valkyria", "realistic")
ACTIONS = ("shoot", "throw", "reload", "watch", "suppress", "capture")
_OVERLAP = 0.1  # that rounding may leave between two bodies


class Trial(NamedTuple):
    """`level` takes `side`, or each side in turn. The share of battles that it wins, or draws, must be in bounds."""

    group: str
    scenario: str
    preset: str
    level: str
    opponent: str
    battles: int
    least: float = 0.0
    most: float = 1.0
    counts: str = "wins"
    side: str | None = None


class TrialBattle(NamedTuple):
    wins: bool
    draws: bool
    choices: set[str]
    decision_seconds: list[float]  # CPU seconds of each of the level's decisions


@cache
def content_under(preset: str) -> Content:
    return load_content(ruleset=preset)


def trials() -> Iterator[Trial]:
    content = content_under(PRESETS[0])
    scenarios = {name: content.scenarios[name] for name in content.standalone}
    for preset in PRESETS:
        for opponent, least in (("random", 0.98), ("rusher", 0.75), ("camper", 0.65)):
            yield Trial("mirror", "mirror", preset, "veteran", opponent, 400, least=least)
        yield Trial("mirror", "mirror", preset, "veteran", "veteran", 400, most=0.05, counts="draws")
    for level in ("rusher", "camper"):
        yield Trial("yardsticks", "mirror", "standard", level, "random", 200, least=0.85)
    yield Trial("yardsticks", "mirror", "standard", "veteran", "recruit", 200, least=0.65)
    for name, scenario in scenarios.items():
        for side, spec in scenario.sides.items():
            if any(objective.kind in ("capture", "hold", "reach") for objective in spec.objectives):
                for preset in PRESETS:
                    yield Trial("dasher", name, preset, "dasher", "veteran", 40, most=0.2, side=side)
    yield Trial("champion", "mirror", "standard", "champion", "veteran", 100, least=0.65)
    for name, scenario in scenarios.items():
        for preset in PRESETS:
            battles = math.ceil(2000 / len(scenarios) / len(PRESETS))
            yield Trial("soak", name, preset, "veteran", "veteran", battles, side=next(iter(scenario.sides)))


def bout(trial: Trial, seed: int) -> TrialBattle:
    """One battle of a trial. Raises if a player is stuck, or a unit is found where no body fits."""
    battle = Battle(content_under(trial.preset), trial.scenario, seed)
    side = trial.side or battle.sides[seed % len(battle.sides)]
    choices, decision_seconds, deciding, clock = set(), [], battle.deciding, time.process_time()
    for command in play(battle, {name: trial.level if name == side else trial.opponent for name in battle.sides}):
        if deciding == side:
            decision_seconds.append(time.process_time() - clock)
        if command.word == "end_phase" and trial.group == "soak":
            _check_footing(battle)
        choices.add(choice_in(command))
        deciding, clock = battle.deciding, time.process_time()
    _check_footing(battle)
    return TrialBattle(side in battle.winners, not battle.winners, choices, decision_seconds)


def choice_in(command: Command) -> str:
    return getattr(command, "style", None) or getattr(command, "skill", None) or getattr(command, "order", command.word)


def every_choice() -> set[str]:
    content = content_under(PRESETS[0])
    skills = (skill for kind in content.classes.values() for skill in kind.skills)  # a campaign sells others
    return {*ACTIONS, *get_args(MeleeStyle), *skills, *content.orders}


def _check_footing(battle: Battle) -> None:
    units = [
        unit
        for side in battle.sides
        for unit in battle.view(side).units.values()
        if unit.side == side and unit.presence == "field"
    ]
    space = battle.view(battle.deciding).space
    for unit in units:
        if not has_room(space.world, *unit.position, unit.radius):
            raise RuntimeError(f"{battle.scenario_id}, seed {battle.seed}: {unit.id} is inside something")
    for unit, other in combinations(units, 2):
        is_near = math.dist(unit.position[:2], other.position[:2]) < unit.radius + other.radius - _OVERLAP
        if is_near and are_level(space.world, unit.position[2], other.position[2]):
            raise RuntimeError(f"{battle.scenario_id}, seed {battle.seed}: {unit.id} is inside {other.id}")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.strength", description=__doc__)
    parser.add_argument("groups", nargs="*", help="mirror, yardsticks, dasher, champion, soak (default: all)")
    parser.add_argument("--share", type=float, default=1.0, help="play only this share of each trial's battles")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--workers", type=int, help="processes (default: one a core)")
    options = parser.parse_args(arguments)
    groups = {trial.group for trial in trials()}
    if not groups.issuperset(options.groups) or not options.share > 0:
        parser.error(f"choose groups from {', '.join(sorted(groups))}, and a share above 0")
    chosen: Counter[str] = Counter()
    passed = True
    with ProcessPoolExecutor(options.workers) as pool:
        for trial in trials():
            if trial.group in (options.groups or [trial.group]):
                seeds = range(options.seed, options.seed + math.ceil(trial.battles * options.share))
                outcomes = list(pool.map(bout, repeat(trial), seeds, chunksize=5))
                passed &= _report(trial, outcomes)
                chosen.update(choice for outcome in outcomes if trial.group == "soak" for choice in outcome.choices)
    if chosen:
        rarest = sorted(every_choice(), key=lambda choice: (chosen[choice], choice))[:8]
        print("Rarest choices, in battles:", ", ".join(f"{choice} {chosen[choice]}" for choice in rarest))
        passed &= chosen[rarest[0]] > 0
    return 0 if passed else 1


def _report(trial: Trial, outcomes: list[TrialBattle]) -> bool:
    share = sum(getattr(outcome, trial.counts) for outcome in outcomes) / len(outcomes)
    passed = share >= trial.least and (share < trial.most or trial.most == 1)
    bound = (
        f"at least {trial.least:.0%}" if trial.least else f"under {trial.most:.0%}" if trial.most < 1 else "no error"
    )
    times = sorted(seconds for outcome in outcomes for seconds in outcome.decision_seconds)
    pace = f", {fmean(times):.2f} s a decision, 19 in 20 under {times[len(times) * 19 // 20]:.2f} s"
    pace = pace if trial.group == "champion" else ""
    who = f"{trial.level}{f' ({trial.side})' if trial.side else ''} against {trial.opponent}"
    verdict = f"{trial.counts} {share:.1%} of {len(outcomes)} ({bound}){pace}{'' if passed else '  MISSED'}"
    print(f"{trial.scenario:11}{trial.preset:10}{who:32}{verdict}", flush=True)
    return passed


if __name__ == "__main__":
    sys.exit(main())
