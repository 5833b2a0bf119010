"""What a side can say at any of its decisions, for free."""

from sim.commands.base import Command
from sim.specs.base import Count, key


class HoldFire(Command, word="hold_fire"):
    unit: str = key(..., "One of the side's units.")
    hold: bool = key(True, "Whether it holds its fire (B24).")


class SetAggro(Command, word="aggro"):
    target: str = key(..., "An enemy unit, or a class.")
    aggro: Count | None = key(None, "How many of the side's watchers pair with it (B22); none restores its own.")


class Concede(Command, word="concede"):
    pass
