"""What a side knows under Steel: each fighter's state, and the decision that it is asked for, with exact odds."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from sim.battlefield.board import Board
from sim.combat.attack import AttackOdds, PlannedAttack, Retaliation
from sim.combat.salvo import Shots
from sim.combat.steel import choosing, odds, options, questions, wounds
from sim.combat.steel.build import Build
from sim.combat.steel.context import SteelContext, SteelSetup
from sim.combat.steel.declaring import blows_of
from sim.combat.steel.missiles import missile_odds
from sim.combat.steel.options import Option
from sim.combat.steel.prospects import Prospects, dice_index
from sim.combat.steel.questions import Answer, Question
from sim.combat.steel.state import Blow, Exchange, Fighter, FighterPreferences, Footing, SteelState
from sim.combat_models.steel.fighters import is_steel, levels_in, state_of, steel_of, steel_setup
from sim.combat_models.steel.injuries import missile_at
from sim.rules.targeting import retaliation_to
from sim.rules.team_attacks import salvo_of, support_for

_PLENTY = 30  # dice
_SECOND_EXCHANGE = 1.8  # an action is up to two exchanges, and the second is not sure to come


@dataclass(frozen=True)
class FighterView:
    build: Build
    state: Fighter
    weapon: str  # in hand, among the Steel weapons
    shield: str | None  # its name
    refresh: int  # the pool that the next phase would give


class FightEstimate(NamedTuple):
    """A rough idea of a fight, for choosing whom to attack."""

    dealt: float  # shares of a whole fighter
    taken: float
    keeps: float  # the chance that one blow keeps the initiative


class Prompt:
    """The question that an exchange has stopped at."""

    def __init__(self, steel: SteelContext, question: Question) -> None:
        self.steel, self.question = steel, question
        self.kind, self.unit, self.options = question.kind, question.unit, question.options
        self.pool = steel.fighters[self.unit].pool

    @property
    def foe(self) -> str | None:
        """The foe that the question is most about."""
        exchange = self.steel.state.exchange
        return self.question.step.foe or next(iter(exchange.footings[self.unit].foes if exchange else ()), None)

    @property
    def blow(self) -> Blow | None:
        """The blow that it is about."""
        return questions.blow_at(self.steel, self.question.step) if self.question.step.blow >= 0 else None

    def is_trade(self, option: Option) -> bool:
        """Whether it is an attack on a foe who attacks too."""
        attacks = self.kind == "attack" and option.target is not None
        return attacks and self.steel.is_red_against_red(self.unit, option.target or "")

    def advice(self, habit: FighterPreferences | None = None) -> Answer:
        """What the fighter would choose by itself."""
        return choosing.choose(self.steel, self.question, habit or self.steel.fighters[self.unit].habit)

    def best(self, option: Option) -> Answer:
        return choosing.weigh(self.steel, self.question, option)

    def extras(self, answer: Answer) -> list[int]:
        """The amounts of extra dice that can go with the rest of an answer."""
        amounts = options.extras_of(self.steel, self.unit, answer.option, answer.dice)
        return [extra for extra in amounts if answer._replace(extra=extra).price(self.steel) <= self.pool]

    def seconds(self, option: Option) -> list[Option]:
        return questions.second_attacks(self.steel, self.unit, option) if option.extra == "second" else []

    def odds(self, answer: Answer) -> odds.Odds:
        """An attack is reckoned against the defence that the foe would do best to make."""
        guard = choosing.expected_guard(self.steel, self.question, answer) if self.kind == "attack" else None
        return odds.odds_of(self.steel, self.question, answer, guard)


def fighter_view(board: Board, unit: str) -> FighterView | None:
    """None unless the battle is fought under Steel, and for a unit with a body, which is no fighter (B46)."""
    if not is_steel(board) or board.setup.index_of[unit] in board.setup.engines:
        return None
    steel = steel_of(board)
    hands, fighter = steel.hands(unit), steel.fighters[unit]
    refresh = wounds.pool_of(steel, unit, carried=fighter.shock)
    return FighterView(steel.builds[unit], fighter, hands.main, hands.shield.name if hands.shield else None, refresh)


def repertoire(board: Board, unit: str) -> list[str]:
    """The attacks and defences that a fighter's skill and equipment allow, against a foe like itself."""
    setup = steel_setup(board.setup)
    twin = f"{unit}'s twin"
    state = SteelState({name: replace(setup.new_fighter(unit), pool=_PLENTY, grip="full") for name in (unit, twin)})
    twins = SteelSetup(setup.content, setup.rules, dict.fromkeys(state.fighters, setup.builds[unit]))
    steel, pairs = SteelContext(twins, state, lambda *_: iter(()), lambda *_, **__: None), ((unit, twin), (twin, unit))
    footings = {one: Footing((other,), (other,), (other,), room=True, sand=True) for one, other in pairs}
    state.exchange = Exchange("attack", footings, fresh=pairs, colours=dict.fromkeys(footings, "red"))
    found = options.attacks(steel, unit, twin)
    for option in options.attacks(steel, twin, unit):
        if steel.manoeuvres[option.choice].wound:
            found += options.defences(steel, blows_of(steel, twin, Answer(option, 1, option.aims[0]))[0])
    return list(dict.fromkeys(option.choice for option in found))


def conceal(board: Board, side: int, unknown: list[int]) -> None:
    """Erase from a copy of Steel's state the enemies that a side does not know, and what the others keep secret."""
    setup, state, ids = steel_setup(board.setup), state_of(board), board.setup.ids
    state.rolls, enemies = 0, {ids[unit] for unit in board.teams.enemies[side]}
    for unit in unknown:
        state.fighters[ids[unit]] = setup.new_fighter(ids[unit])
    for name in enemies:
        state.fighters[name].habit = FighterPreferences()
    if exchange := state.exchange:
        if any(step.kind == "reveal" for step in state.pending):
            exchange.colours = {name: colour for name, colour in exchange.colours.items() if name not in enemies}
        for blow in exchange.blows:
            if blow.attacker in enemies and blow.result is None:
                state.fighters[blow.attacker].pool += blow.aside
                blow.aside = 0


def estimate_fight(board: Board, attacker: int, target: int) -> FightEstimate:
    """Each is reckoned to spend half its pool on a blow."""
    steel, unit, foe = steel_of(board), board.setup.ids[attacker], board.setup.ids[target]
    ahead, (mine, theirs) = Prospects(steel, unit, foe, False), (steel.fighters[name].pool for name in (unit, foe))
    ours, others = dice_index((mine + 1) // 2), dice_index(theirs // 2)
    dealt, keeps = (float(table[ours, others]) for table in ahead.threat(unit, foe))
    answers = 1.0 if steel.bout(foe, unit).initiative else 1 - keeps
    taken = float(ahead.threat(foe, unit)[0][others, dice_index(mine // 2)]) * answers
    return FightEstimate(min(1.0, dealt * _SECOND_EXCHANGE + ahead.initiative * keeps), taken, keeps)


def odds_of_attack(board: Board, actor: int, blow: PlannedAttack) -> AttackOdds:
    """Wounds stand in for damage, as the health that they are worth. Melee is only ranked here."""
    full, weapon = board.profiles[blow.target].health, board.setup.outfits[actor].weapons.get(blow.slot)
    if blow.style == "shove":
        wounds = levels_in(board, board.ruleset.melee.shove_damage) > 0
        return AttackOdds(None, None, 1.0, 0.0, 0.0, 0.0, None, float(wounds))
    if blow.slot == "melee":
        fight, theirs = (
            estimate_fight(board, actor, blow.target),
            board.setup.outfits[blow.target].weapons.get("melee", ""),
        )
        counter = Retaliation(theirs, 1, fight.taken, board.profiles[actor].health)
        support = support_for(board, actor, blow)
        worth, out = _missiles_come_to(board, blow.target, support)
        dealt, fells = (fight.dealt + worth * max(0, 1 - fight.dealt)) * full, out + (1 - out) * fight.dealt / 2
        return AttackOdds(None, weapon, fight.keeps, 0.0, dealt, fells, counter, support=support)
    salvo, expected, fells = salvo_of(board, actor, blow), 0.0, 0.0
    for likelihood, branch in salvo.branches():
        worth, out = _missiles_come_to(board, blow.target, [*branch.own, *branch.support])
        expected, fells = expected + likelihood * worth * full, fells + likelihood * out
    volley, missile = salvo.own[0][1], missile_at(board, actor, blow.target, weapon or "", blow.strike)
    wound, answer = missile_odds(steel_of(board), missile, blow.mask).wound, retaliation_to(board, actor, blow)
    chance = volley.odds.chance
    return AttackOdds(volley, weapon, chance, 0.0, expected, fells, answer, wound, salvo.support, salvo.evasion)


def _missiles_come_to(board: Board, target: int, shots: Shots) -> tuple[float, float]:
    """The share of a whole fighter that these volleys are expected to take, and their chance to fell the target."""
    worth, stands = 0.0, 1.0
    for unit, volley in shots:
        missile = missile_at(board, unit, target, board.setup.outfits[unit].weapons[volley.slot], volley.strike)
        chance, hit = volley.odds.chance, missile_odds(steel_of(board), missile, volley.mask)
        worth, stands = worth + volley.rounds * chance * hit.worth, stands * (1 - chance * hit.out) ** volley.rounds
    return min(worth, 1), 1 - stands
