"""What a fighter may be asked in an exchange, the answers that it has, and whether one of them is allowed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, get_args

from sim.combat.steel import options
from sim.combat.steel.context import SteelContext
from sim.combat.steel.options import Option
from sim.combat.steel.state import Blow, ExchangeStep
from sim.commands import Declare, IllegalCommand
from sim.specs.steel import Pace, StanceName

NONE, YES, NO = "none", "yes", "no"
PACES: tuple[Pace, ...] = get_args(Pace)
_UNHURRIED = PACES[: PACES.index("hurried")]


@dataclass(frozen=True)
class Question:
    """A step that needs a decision, and the answers that the rules allow."""

    step: ExchangeStep
    options: tuple[Option, ...]

    @property
    def kind(self) -> str:
        return self.step.kind

    @property
    def unit(self) -> str:
        return self.step.unit

    @property
    def is_open(self) -> bool:
        """Whether there is anything to decide."""
        first = self.options[0]
        return len(self.options) > 1 or first.most > 0 or first.target is not None


class Answer(NamedTuple):
    """A declaration that has been checked, with nothing left to default."""

    option: Option
    dice: int = 0
    aim: str | None = None
    extra: int = 0
    second: Option | None = None  # the other half of a Double Attack
    second_aim: str | None = None

    @property
    def command(self) -> Declare:
        option, second = self.option, self.second
        return Declare(
            choice=option.choice,
            form=option.form,
            target=option.target,
            buy=option.buy,
            dice=self.dice,
            aim=self.aim,
            extra=self.extra,
            second_form=second.form if second else None,
            second_target=second.target if second else None,
            second_aim=self.second_aim,
        )

    def price(self, steel: SteelContext) -> int:
        return options.price_of(steel, self.option, self.dice, self.extra) + (self.second.cost if self.second else 0)


def question_of(steel: SteelContext, step: ExchangeStep) -> Question | None:
    """None if the step is no question, or one that does not arise."""
    ask = _OPTIONS.get(step.kind)
    found = ask(steel, step) if ask and steel.fighters[step.unit].able else []
    return Question(step, tuple(found)) if found else None


def check(steel: SteelContext, question: Question, declared: Declare) -> Answer:
    """The answer that a command stands for. Raises `IllegalCommand`."""
    wanted = (declared.form, declared.target)
    fitting = [
        option
        for option in question.options
        if (option.choice, option.buy) == (declared.choice, declared.buy)
        and all(value in (None, own) for value, own in zip(wanted, (option.form, option.target), strict=True))
    ]
    if not fitting:
        choices = ", ".join(dict.fromkeys(f"`{option.choice}`" for option in question.options))
        raise IllegalCommand(
            f"{question.unit} cannot declare that now; the choices for the {question.kind} are {choices}"
        )
    option = fitting[0]
    if not option.least <= declared.dice <= option.most:
        raise IllegalCommand(f"that takes {option.least} to {option.most} dice, not {declared.dice}")
    extras = options.extras_of(steel, question.unit, option, declared.dice)
    if declared.extra not in extras:
        allowed = " or ".join(map(str, extras)) if len(extras) < 3 else f"{extras[0]} to {extras[-1]}"
        raise IllegalCommand(f"with {declared.dice} dice, `extra` can be {allowed or 'nothing'}, not {declared.extra}")
    answer = Answer(option, declared.dice, _aim(option, declared.aim), declared.extra)
    if option.extra != "second":
        return answer
    for second in second_attacks(steel, question.unit, option):
        if declared.second_form in (None, second.form) and (declared.second_target or option.target) == second.target:
            answer = answer._replace(second=second, second_aim=_aim(second, declared.second_aim))
            if answer.price(steel) > steel.fighters[question.unit].pool:
                raise IllegalCommand(f"the second attack's reach costs {second.cost} more than is left")
            return answer
    raise IllegalCommand("the second weapon cannot make that attack")


def second_attacks(steel: SteelContext, unit: str, option: Option) -> list[Option]:
    """The second halves that a Double Attack could have, those at the same foe first."""
    foes = sorted(targets_of(steel, unit), key=lambda foe: foe != option.target)
    return [second for foe in foes for second in options.off_hand_attacks(steel, unit, foe, option.choice)]


def can_strike(steel: SteelContext, unit: str, foe: str) -> bool:
    footing = steel.footing(unit)
    free = not (footing.forced or unit in steel.exchange.busy or steel.bout(unit, foe).surprised)
    return free and steel.fighters[unit].able and foe in footing.reaches and foe in footing.foes


def targets_of(steel: SteelContext, unit: str) -> list[str]:
    """Whom the fighter may attack without buying the initiative."""
    foes = (foe for foe in steel.footing(unit).foes if can_strike(steel, unit, foe))
    return [foe for foe in foes if steel.bout(unit, foe).initiative or steel.is_red_against_red(unit, foe)]


def blow_at(steel: SteelContext, step: ExchangeStep) -> Blow:
    return steel.exchange.blows[step.blow]


def _able_to_strike(steel: SteelContext, unit: str) -> list[str]:
    """The foes that can strike the fighter."""
    return [foe for foe in steel.footing(unit).foes if can_strike(steel, foe, unit)]


def terrain_number(steel: SteelContext, unit: str) -> int:
    """Attackers count as at least hurried, and defenders as at least normal (S17)."""
    footing = steel.footing(unit)
    held = any(
        steel.bout(unit, foe).initiative or (footing.opens and steel.is_paused(unit, foe)) for foe in footing.foes
    )
    pace = max(PACES.index(footing.pace), PACES.index("hurried" if held else "normal"))
    return steel.content.hazards[footing.hazard or ""].target_numbers[pace]


def slip_number(steel: SteelContext, foes: int, pace: Pace) -> int:
    """The target number of the roll to face only one of this many foes."""
    rules = steel.rules.slipping
    numbers = rules.sprinting if pace == "sprint" else (rules.two, rules.several, rules.many)
    return numbers[(foes > 2) + (foes > max(2, rules.crowd))]


def _aim(option: Option, aim: str | None) -> str | None:
    if aim is None and len(option.aims) <= 1:
        return option.aims[0] if option.aims else None
    if aim not in option.aims:
        raise IllegalCommand(f"its `aim` can be {', '.join(option.aims) or 'nothing'}, not {aim or 'left out'}")
    return aim


def _words(*words: str) -> list[Option]:
    return [Option(word) for word in words]


def _terrain(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    return [Option("roll", target_number=terrain_number(steel, step.unit), most=steel.fighters[step.unit].pool)]


def _slip(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    foes, pool = _able_to_strike(steel, step.unit), steel.fighters[step.unit].pool
    if len(foes) < 2 or not pool or any(steel.bout(step.unit, foe).clinched for foe in foes):
        return []
    number = slip_number(steel, len(foes), steel.footing(step.unit).pace)
    return [Option(NONE), *(Option("slip", target=foe, target_number=number, least=1, most=pool) for foe in foes)]


def _stance(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    fighter, footing = steel.fighters[step.unit], steel.footing(step.unit)
    settled = fighter.charge or fighter.stance != "neutral" or footing.pace not in _UNHURRIED or not fighter.pool
    ready = all(
        (step.unit, foe) in steel.exchange.fresh and not steel.bout(step.unit, foe).surprised for foe in footing.foes
    )
    return _words(*get_args(StanceName)) if ready and not settled else []


def _recovery(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    found = list(options.recoveries(steel, step.unit))
    return [*found, Option(NONE)] if found else []


def _colour(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    unit, footing = step.unit, steel.footing(step.unit)
    fresh = [foe for foe in footing.foes if (unit, foe) in steel.exchange.fresh and foe not in dict(footing.unseen)]
    if not (steel.fighters[unit].pool and any(can_strike(steel, unit, foe) for foe in fresh)):
        return _words("white")
    return _words(footing.colour) if footing.colour else _words("red", "white")


def _attack(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    unit = step.unit
    foes = [] if unit in options.attackers(steel) else targets_of(steel, unit)
    found = [option for foe in foes if step.foe in ("", foe) for option in options.attacks(steel, unit, foe)]
    committed = any(steel.is_red_against_red(unit, foe) for foe in foes)
    return found if committed or not found else [*found, Option(NONE)]


def _defence(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    blow, unit = blow_at(steel, step), step.unit
    foe = blow.attacker
    trading = any((other.attacker, other.target) == (unit, foe) and not other.follows for other in steel.exchange.blows)
    committed = steel.is_red_against_red(unit, foe) and can_strike(steel, unit, foe)
    if trading or committed or steel.bout(unit, foe).surprised or not steel.manoeuvres[blow.manoeuvre].met_by:
        return []
    defending = any(other.guard and (other.attacker, other.target) == (foe, unit) for other in steel.exchange.blows)
    may_buy = can_strike(steel, unit, foe) and unit not in options.attackers(steel) and not defending
    found = [*options.defences(steel, blow), *(options.attacks(steel, unit, foe, buy=True) if may_buy else ())]
    return [*found, Option(NONE)] if found else []


def _feint(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    blow = blow_at(steel, step)
    found = [] if steel.exchange.cause == "leaving" else list(options.feints(steel, blow))
    return [Option(NONE), *found] if found else []


def _priced(steel: SteelContext, unit: str, reason: str, price: int) -> list[Option]:
    affords = steel.fighters[unit].pool >= price
    return [Option(YES, costs=((reason, price),)), Option(NO)] if affords else []


def _buy(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    return _priced(steel, step.unit, "initiative", steel.builds[step.foe].perception)


def _seize(steel: SteelContext, step: ExchangeStep) -> list[Option]:
    guard = blow_at(steel, step).guard
    assert guard is not None
    return _priced(steel, step.unit, "initiative", steel.manoeuvres[guard.manoeuvre].amount)


_OPTIONS: dict[str, Callable[[SteelContext, ExchangeStep], list[Option]]] = {
    "terrain": _terrain,
    "slip": _slip,
    "stance": _stance,
    "recovery": _recovery,
    "colour": _colour,
    "attack": _attack,
    "defence": _defence,
    "feint": _feint,
    "buy": _buy,
    "seize": _seize,
    "again": lambda steel, step: _words(YES, NO),
}
QUESTIONS = tuple(_OPTIONS)
