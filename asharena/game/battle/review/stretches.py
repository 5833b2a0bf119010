"""Finds where the mover's latest stretch of movement began, among a battle's commands."""

from sim.commands import Command, Look, Move, Proceed, Stance, Step, Wait

MOVEMENT = (Move, Proceed, Step, Wait, Stance, Look)


def stretch_start(commands: list[Command]) -> int | None:
    """A stretch runs from setting off to the `Look` of stopping. A change of stance is one by itself."""
    start = None
    for index in range(len(commands) - 1, -1, -1):
        command = commands[index]
        if not isinstance(command, MOVEMENT) or (start is not None and isinstance(command, Look | Stance)):
            break
        if not isinstance(command, Look):
            start = index
        if isinstance(command, Move | Stance):
            break
    return start
