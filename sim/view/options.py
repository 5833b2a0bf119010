"""What the mover could do, with true odds: for the target panel and for the AI."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.odds import outcome_of
from sim.combat_models.steel.fighters import levels_in
from sim.combat_models.steel.view import estimate_fight, wounds_of_shot
from sim.commands import Aim, Attack, AttackStyle, Command
from sim.core.log import modifiers_of
from sim.rules.targeting import PlannedAttack, Volley, angle_of, answer_to, volley_of
from sim.sight.body import HEAD_MASK
from sim.specs.effects import Skill

_RISKS = {
    "charge_in": "draws fire, and fails if hit on the way",
    "close_in": "fails if hit on the way",
    "back_off": "may draw an opportunity attack",
    "back_pedal": "may draw an opportunity attack",
}


class Retaliation(NamedTuple):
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
    answer: Retaliation | None
    risk: str
    fails_if_hit: bool  # on the way there
    wound_chance: float | None = None  # of a missile that hits, under Steel


class SkillOption(NamedTuple):
    id: str
    spec: Skill
    cost: float
    why_not: str | None
    reserved: bool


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


class AttackOdds(NamedTuple):
    """What a blow may come to."""

    volley: Volley | None  # None for a shove, or an exchange of Steel
    weapon: str | None
    chance: float  # per round
    critical_share: float
    expected: float
    kill_chance: float
    answer: Retaliation | None
    wound_chance: float | None = None


def odds_of_attack(board: Board, blow: PlannedAttack) -> AttackOdds:
    if board.state.fray:
        return _prospect_under_steel(board, blow)
    health, answer = board.units[blow.target].health, _answer(board, blow.target, answer_to(board, blow))
    if blow.style == "shove":
        damage = board.ruleset.melee.shove_damage
        return AttackOdds(None, None, 1.0, 0.0, float(min(damage, health)), float(damage >= health), answer)
    volley, weapon = volley_of(board, blow), board.setup.outfits[board.mover].weapons[blow.slot]
    share = critical_share(volley)
    outcome = outcome_of(volley.odds, volley.rounds, share, health)
    return AttackOdds(volley, weapon, float(volley.odds["chance"]), share, *outcome, answer)


def critical_share(volley: Volley) -> float:
    """The share of the mover's hits that land on the head. A blast is never critical (B31)."""
    return 0.0 if volley.slot == "thrown" else (volley.mask & HEAD_MASK).bit_count() / volley.mask.bit_count()


def _prospect_under_steel(board: Board, blow: PlannedAttack) -> AttackOdds:
    """Wounds stand in for damage, as the health that they are worth. Melee is ranked here, and forecast elsewhere."""
    full, weapon = board.profiles[blow.target].health, board.setup.outfits[board.mover].weapons.get(blow.slot)
    if blow.style == "shove":
        wounds = levels_in(board, board.ruleset.melee.shove_damage) > 0
        return AttackOdds(None, None, 1.0, 0.0, 0.0, 0.0, None, float(wounds))
    if blow.slot == "melee":
        bout = estimate_fight(board, board.mover, blow.target)
        theirs = board.setup.outfits[blow.target].weapons.get("melee", "")
        answer = Retaliation(theirs, 1, bout.taken, board.profiles[board.mover].health)
        return AttackOdds(None, weapon, bout.keeps, 0.0, bout.dealt * full, bout.dealt / 2, answer)
    volley, hit = volley_of(board, blow), wounds_of_shot(board, blow)
    chance, back = float(volley.odds["chance"]), _answer(board, blow.target, answer_to(board, blow))
    outcome = min(volley.rounds * chance * hit.worth, 1) * full, 1 - (1 - chance * hit.out) ** volley.rounds
    return AttackOdds(volley, weapon, chance, 0.0, *outcome, back, hit.wound)


def attack_option(board: Board, blow: PlannedAttack, command: Command | None = None) -> AttackOption:
    target, prospect = board.setup.ids[blow.target], odds_of_attack(board, blow)
    volley, shove = prospect.volley, board.ruleset.melee.shove_damage
    return AttackOption(
        command=command or Attack(target=target, style=blow.style, aim=blow.aim),
        target=target,
        style=blow.style,
        aim=blow.aim,
        weapon=prospect.weapon,
        rounds=volley.rounds if volley else 1,
        chance=prospect.chance,
        damage=int(volley.odds["damage"]) if volley else shove,
        critical_damage=int(volley.odds["critical_damage"]) if volley else shove,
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
    )


def _answer(board: Board, unit: int, volley: Volley | None) -> Retaliation | None:
    if volley is None:
        return None
    weapon = board.setup.outfits[unit].weapons[volley.slot]
    return Retaliation(weapon, volley.rounds, float(volley.odds["chance"]), int(volley.odds["damage"]))
