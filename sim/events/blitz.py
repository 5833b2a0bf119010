"""BLITZ's own events: those that carry a side's command points, as many as it has left."""

from typing import Annotated, Literal, NotRequired, TypeAlias

from sim.events.parts import XY, XYZ, EventHeader, IdOf, Secret, SideId, UnitId


class PhaseEvent(EventHeader):
    """A side's phase begins."""

    event: Literal["phase"]
    number: int
    side: SideId
    command_points: int


class IncomeEvent(EventHeader):
    """A soldier has added to the command points of the phase just begun, or taken from them (B52)."""

    event: Literal["income"]
    unit: UnitId
    points: int


class ActivationEvent(EventHeader):
    """A soldier's activation begins."""

    event: Literal["activation"]
    unit: Annotated[UnitId | None, Secret(in_log=UnitId)]
    side: SideId
    allowance: NotRequired[Annotated[float, Secret()]]
    command_points: int
    position: NotRequired[Annotated[XYZ, Secret()]]


class OrderEvent(EventHeader):
    """A side buys an order."""

    event: Literal["order"]
    side: SideId
    order: Annotated[str, IdOf("orders")]
    target: Annotated[UnitId | None, Secret()]
    at: Annotated[XY | None, Secret()]
    command_points: int


class DeployEvent(EventHeader):
    """A side pays for a reserve, whose `arrive` follows."""

    event: Literal["deploy"]
    side: SideId
    command_points: int


BlitzEvent: TypeAlias = PhaseEvent | IncomeEvent | ActivationEvent | OrderEvent | DeployEvent
