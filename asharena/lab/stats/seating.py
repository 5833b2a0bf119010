"""Who plays which side in the battle of one seed, which its row counts wins by."""

from typing import NamedTuple

from sim.specs.content import Content


class Seating(NamedTuple):
    """How the battle of one seed is laid out."""

    content: Content
    players: dict[str, str]  # by side
    squads: dict[str, str]  # whose squad each side has, if they are ever swapped
    host: str | None  # the side with the guest
