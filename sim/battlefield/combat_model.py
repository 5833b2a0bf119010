"""The seam for combat models: what blows and hits do. The rules only decide who may attack whom."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import Any

from pydantic_core import CoreSchema

from sim.battlefield.scheme import Deed
from sim.combat.attack import AttackOdds, PlannedAttack, Volley
from sim.combat.melee import Approach
from sim.combat.risk import Ending, Risk, TrialShot
from sim.commands import Aim, Command, EndActivation, IllegalCommand
from sim.core.dice import Stream
from sim.core.hashing import Plain
from sim.core.rows import Rows
from sim.motion.course import Stop
from sim.specs.measures import Place


class CombatModel(ABC):
    """Each board makes its own. It keeps its state in the board's `state.combat`, which is what gets copied.

    The methods that are not abstract are those of a model with no state, commands or questions of its own.
    """

    # Attacks

    @abstractmethod
    def attack(self, actor: int, planned: PlannedAttack) -> None:
        """Carry out the actor's attack, from its approach to any covering fire."""

    @abstractmethod
    def strike(self, actor: int, planned: PlannedAttack) -> None:
        """Land one blow or shot that has been wound up, and let the target answer."""

    @abstractmethod
    def fire(self, unit: int, target: int, volley: Volley, stream: Stream) -> int:
        """Roll a volley. Returns the hits."""

    @abstractmethod
    def change_health(self, unit: int, change: int, cause: str, by: int) -> None:
        """Heal, or hurt without a roll."""

    def can_act(self, unit: int) -> bool:
        """Whether a unit on the field is in a state to act or to answer."""
        return True

    def require_blow(self, actor: int, approach: Approach, aim: Aim) -> None:
        """Raise IllegalCommand if the model forbids a melee attack that the distance allows."""

    # Odds and forecasts

    @abstractmethod
    def odds_of(self, actor: int, planned: PlannedAttack) -> AttackOdds: ...

    @abstractmethod
    def weigh_shots(self, effort: int, shots: Rows[TrialShot], endings: Rows[Ending]) -> None:
        """Fill in what each round of a forecast's trials would do to the mover, given how each trial ended."""

    @abstractmethod
    def forecast(self, command: Command, effort: int, goal: Place | None) -> Generator[None, None, Risk]:
        """Play the mover's command many times, with pauses. It is an action, or else a course that leads to `goal`."""

    @abstractmethod
    def losses_by_weapon(self) -> Any:
        """[enemy, slot]: the health that the mover would lose to a hit. Empty if that is the weapon's damage."""

    # Questions and commands of its own

    def asked(self) -> int | None:
        """The side whose answer a fight is waiting for."""
        return None

    def prompt(self) -> Any:
        """That question, in the model's own form."""
        return None

    def check(self, side: int, command: Command) -> Deed:
        """For a command that neither the rules nor the scheme know, and for any while a question is pending."""
        raise IllegalCommand(f"these rules have no command `{command.word}`")

    def check_rest(self, actor: int, command: EndActivation) -> Deed:
        """How the actor is left when it ends its activation of its own accord."""
        if command.stance:
            raise IllegalCommand("these rules have no stances")
        return lambda: None

    # Moments in a battle

    def require_content(self) -> None:
        """Raise SetupError if the content lacks something that the model needs."""

    def begin_battle(self) -> None:
        """Make the model's state."""

    def begin_phase(self, side: int) -> None: ...

    def before_tests(self, actor: int) -> None:
        """Tell the kernels who cannot strike the actor now."""

    def after_fire(self, actor: int, stop: Stop, may_ask: bool) -> Stop:
        """Settle the hits and blows that the kernels have left to the model. Returns how the clock has stopped."""
        return stop

    def after_command(self) -> None: ...

    def end_activation(self, actor: int) -> None: ...

    # Its state, as for a `Scheme`

    def conceal(self, side: int, unknown: list[int]) -> None: ...

    def to_plain(self) -> Plain:
        return {}

    def plain_schema(self) -> dict[str, CoreSchema]:
        return {}

    def load(self, plain: Plain) -> None: ...
