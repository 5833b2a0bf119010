"""What the mover could do, with true odds: for the target panel and for the AI."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.board import Board
from sim.commands import Aim, Attack, AttackStyle, Command
from sim.events import modifiers_of
from sim.specs.effects import Order, Skill
from sim.turns.targeting import Blow, Volley, angle_of, answer_to, volley_of
from sim.watch.body import HEAD_MASK

_RISKS = {
    "charge_in": "draws fire, and fails if hit on the way",
    "close_in": "fails if hit on the way",
    "back_off": "may draw an opportunity attack",
    "back_pedal": "may draw an opportunity attack",
}


class Answer(NamedTuple):
    """What the target does back, if it survives."""

    weapon: str
    rounds: int
    chance: float
    damage: int


@dataclass(frozen=True)
class AttackOption:
    command: Command
    target: str
    style: AttackStyle
    aim: Aim
    weapon: str | None  # None for a shove
    rounds: int
    chance: float  # per round
    damage: int
    critical_damage: int
    critical_share: float  # of hits
    expected: float  # health that the target loses
    kill_chance: float
    modifiers: dict[str, float]
    angle: str  # front, flank or back
    movement: float
    answer: Answer | None
    risk: str


class SkillOption(NamedTuple):
    id: str
    spec: Skill
    cost: float
    why_not: str | None
    reserved: bool


class OrderOption(NamedTuple):
    id: str
    spec: Order
    why_not: str | None


class ThrowPreview(NamedTuple):
    path: list[tuple[float, float, float]]
    lands: tuple[float, float, float]
    blast: float
    odds: dict[str, tuple[float, int]]  # chance and damage, by unit


class RoutePreview(NamedTuple):
    points: list[tuple[float, float]]
    length: float
    reaches: tuple[float, float]
    complete: bool


def attack_option(board: Board, blow: Blow, command: Command | None = None) -> AttackOption:
    setup, target = board.setup, board.setup.ids[blow.target]
    if blow.style == "shove":
        weapon, rounds, chance, modifiers = None, 1, 1.0, {}
        damage = critical_damage = board.ruleset.melee.shove_damage
        critical_share = 0.0
    else:
        volley = volley_of(board, blow)
        weapon, rounds, modifiers = (
            setup.outfits[board.mover].weapons[blow.slot],
            volley.rounds,
            modifiers_of(volley.odds),
        )
        chance, damage, critical_damage = (volley.odds[name].item() for name in ("chance", "damage", "critical_damage"))
        critical_share = (blow.mask & HEAD_MASK).bit_count() / blow.mask.bit_count()
    hits = {damage: chance * (1 - critical_share)}
    hits[critical_damage] = hits.get(critical_damage, 0) + chance * critical_share
    expected, kill_chance = outcome_of(rounds, hits, int(blow.guard["health"]))
    return AttackOption(
        command=command or Attack(target=target, style=blow.style, aim=blow.aim),
        target=target,
        style=blow.style,
        aim=blow.aim,
        weapon=weapon,
        rounds=rounds,
        chance=chance,
        damage=damage,
        critical_damage=critical_damage,
        critical_share=critical_share,
        expected=expected,
        kill_chance=kill_chance,
        modifiers=modifiers,
        angle=angle_of(board, blow).name.lower(),
        movement=blow.movement,
        answer=_answer(board, blow.target, answer_to(board, blow)),
        risk=_RISKS.get(blow.style, ""),
    )


def outcome_of(rounds: int, hits: dict[int, float], health: int) -> tuple[float, float]:
    """The expected health lost and the chance of a kill, given the chance of each damage in a round."""
    miss = 1 - sum(hits.values())
    lost = {0: 1.0}
    for _ in range(rounds):
        after: dict[int, float] = {}
        for so_far, chance in lost.items():
            for damage, share in ((0, miss), *hits.items()):
                total = min(health, so_far + damage)
                after[total] = after.get(total, 0) + chance * share
        lost = after
    return sum(total * chance for total, chance in lost.items()), lost.get(health, 0.0)


def _answer(board: Board, unit: int, volley: Volley | None) -> Answer | None:
    if volley is None:
        return None
    weapon = board.setup.outfits[unit].weapons[volley.slot]
    return Answer(weapon, volley.rounds, float(volley.odds["chance"]), int(volley.odds["damage"]))
