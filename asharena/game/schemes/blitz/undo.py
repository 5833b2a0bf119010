"""Which movement may be taken back. Knows nothing of Panda3D.

Luck is a function of the tick, so walking the same way again meets the same luck. The rule goes by what the mover's
side saw, so a refusal gives nothing away.
"""

from asharena.game.battle.review.stretches import stretch_start
from asharena.records import Recording
from sim.commands import Activate
from sim.fog import seen_by

OWN_DOING = ("move", "wait", "halt", "wind_up", "stance", "face", "movement", "trait")
HARMLESS = (*OWN_DOING, "spot_test", "exposure_test", "lost", "reloaded")


class CannotUndo(Exception):
    """The text says why, in a player's words."""


def undo_point(recording: Recording, side: str) -> int:
    """How many commands to keep, so as to take back the mover's latest stretch of movement. Raises `CannotUndo`."""
    commands = recording.commands
    start = stretch_start(commands)
    if start is None:
        raise CannotUndo("There is no movement to take back.")
    activated = next(index for index in range(start, -1, -1) if isinstance(commands[index], Activate))
    glimpsed = set()  # enemies stand still in an activation, so seeing one again is no news
    for index in range(activated, len(commands)):
        for event in seen_by(recording.events_of(index), side):
            if event["event"] == "lost":
                glimpsed.add(event["unit"])
            if index < start or event["event"] in HARMLESS:
                continue
            if event["event"] == "trap":
                raise CannotUndo(
                    f"That movement {'found' if event['change'] == 'found' else 'sprang'} a trap, so it stands."
                )
            if event["event"] != "sighted":
                fired = event["event"] == "shot"
                raise CannotUndo(f"That movement {'drew fire' if fired else 'had consequences'}, so it stands.")
            if event["unit"] not in glimpsed:
                raise CannotUndo("That movement revealed an enemy, so it stands.")
    return start
