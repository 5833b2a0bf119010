"""What the mover could do, with true odds: for the target panel and for the AI."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.attack import PlannedAttack, Retaliation, Volley
from sim.commands import Aim, Attack, AttackStyle, Command
from sim.core.log import modifiers_of
from sim.core.state import LaidTrap
from sim.rules.targeting import angle_of
from sim.specs.effects import Skill, TrapKind

_RISKS = {
    "charge_in": "draws fire, and fails if hit on the way",
    "close_in": "fails if hit on the way",
    "back_off": "may draw an opportunity attack",
    "back_pedal": "may draw an opportunity attack",
}


class Support(NamedTuple):
    """A friend's part in an attack (B49)."""

    unit: str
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
    answer: Retaliation | None
    risk: str
    fails_if_hit: bool  # on the way there
    wound_chance: float | None = None  # of a missile that hits, under Steel
    support: tuple[Support, ...] = ()  # these two count in `expected` and `kill_chance`
    evasion: float = 0.0  # the chance that the target dives aside (B50)
    slot: str = "ranged"  # of the weapon


class SkillOption(NamedTuple):
    id: str
    spec: Skill
    cost: float
    why_not: str | None
    reserved: bool


class TrapView(NamedTuple):
    at: tuple[float, float, float]
    side: str
    kind: TrapKind


class ThrowPreview(NamedTuple):
    path: list[tuple[float, float, float]]
    lands: tuple[float, float, float]
    blast: float
    odds: dict[str, tuple[float, int]]  # chance and damage, by unit
    clears: tuple[TrapView, ...] = ()


class RoutePreview(NamedTuple):
    points: list[tuple[float, float]]
    length: float  # with what its climbs cost
    reaches: tuple[float, float]
    complete: bool
    track: list[tuple[float, float, float]]  # the points with their heights, and the corner at the top of each ladder
    end: tuple[float, float, float]  # `reaches`, likewise


def trap_view(board: Board, trap: LaidTrap) -> TrapView:
    return TrapView((trap.x, trap.y, trap.z), board.setup.sides[trap.side], trap.kind)


def _support(board: Board, unit: int, volley: Volley) -> Support:
    weapon = board.setup.outfits[unit].weapons[volley.slot]
    return Support(board.ids[unit], weapon, volley.rounds, volley.odds.chance, volley.odds.damage)


def attack_option(board: Board, actor: int, blow: PlannedAttack, command: Command | None = None) -> AttackOption:
    target, prospect = board.setup.ids[blow.target], board.combat.odds_of(actor, blow)
    volley, shove = prospect.volley, board.ruleset.melee.shove_damage
    picked = prospect.weapon if board.profiles[actor].more_weapons and blow.style == "shoot" else None
    return AttackOption(
        command=command or Attack(target=target, style=blow.style, aim=blow.aim, weapon=picked),
        target=target,
        style=blow.style,
        aim=blow.aim,
        weapon=prospect.weapon,
        rounds=volley.rounds if volley else 1,
        chance=prospect.chance,
        damage=volley.odds.damage if volley else shove,
        critical_damage=volley.odds.critical_damage if volley else shove,
        critical_share=prospect.critical_share,
        expected=prospect.expected,
        kill_chance=prospect.kill_chance,
        modifiers=modifiers_of(volley.odds) if volley else {},
        angle=angle_of(board, blow).name.lower(),
        movement=blow.movement,
        answer=prospect.answer,
        risk=_RISKS.get(blow.style, ""),
        fails_if_hit=bool(blow.approach and blow.approach.fails_if_hit),
        wound_chance=prospect.wound_chance,
        support=tuple(_support(board, *each) for each in prospect.support),
        evasion=prospect.evasion,
        slot=blow.slot,
    )
