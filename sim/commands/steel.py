"""The commands that only Steel takes."""

from sim.commands.base import Action, Command, SoldierCommand
from sim.specs.base import Count, Share, key
from sim.specs.steel import StanceName


class Defend(Action, word="defend"):
    """As the action, stand on guard for an exchange and let the enemy strike first (S34)."""

    target: str = key(..., "The enemy.")


class TakeStance(SoldierCommand, word="take_stance"):
    stance: StanceName = key(..., "The stance for the mover's next exchange; only before it moves or acts (S36).")


class Prefer(Command, word="prefer"):
    """Replace a soldier's preferences, at any decision and for free. What is left out it chooses by the odds (S35)."""

    keeps_route = True
    unit: str = key(..., "One of the side's units.")
    attack: str | None = key(None, "The preferred attack.")
    defence: str | None = key(None, "The preferred defence.")
    share: Share | None = key(None, "Share of its pool for the first exchange.")
    ask: bool = key(False, "Whether to stop at each of its decisions, as `melee.pure` does for all.")


class Declare(Command, word="declare"):
    """Answer the question that an exchange has stopped at."""

    keeps_route = True
    choice: str = key(..., "A manoeuvre, a stance, `red`, `white`, `roll`, `slip`, `yes`, `no` or `none`.")
    dice: Count = key(0, "Dice to roll.")
    aim: str | None = key(None, "A zone, or the item that a Beat names.")
    form: str | None = key(None, "The attack that the manoeuvre is delivered as; by default, the first.")
    extra: Count = key(0, "Dice for the manoeuvre's other part: a second roll, damage, footwork, a Twitch or a feint.")
    target: str | None = key(None, "The foe; by default, the first.")
    buy: bool = key(False, "Buy the initiative, and attack in place of a defence (S11).")
    second_form: str | None = key(None, "The form of a Double Attack's second blow.")
    second_aim: str | None = key(None, "Its zone.")
    second_target: str | None = key(None, "Its foe, if another.")
