"""The commands that BLITZ takes between activations."""

from sim.commands.base import Command
from sim.specs.base import MapPlace, key


class Activate(Command, word="activate"):
    unit: str = key(..., "The unit to spend a command point on (B7).")


class GiveOrder(Command, word="order"):
    order: str = key(..., "The order to buy (B7).")
    target: str | None = key(None, "A unit, if the order needs one.")
    at: MapPlace | None = key(None, "A spot on the ground, if the order needs one.")


class Deploy(Command, word="deploy"):
    unit: str = key(..., "The reserve to bring on (B13).")
    camp: str | None = key(None, "A held camp; by default, the first.")


class EndPhase(Command, word="end_phase"):
    pass
