"""The lab's exceptions."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `asharena check` imports this module, and importing records would slow it
    from asharena.records import Record


class LabError(Exception):
    """A batch cannot be run as asked. The text is ready to show to a designer."""


class BattleFault(Exception):
    """A job raises this from the error that stopped its battle, to hand over the recording so far."""

    def __init__(self, where: str, record: "Record | None") -> None:
        super().__init__(where)
        self.record = record
