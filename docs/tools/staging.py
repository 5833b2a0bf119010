"""Battles that are set up, or fought by the computer, as far as a moment worth a picture."""

from collections.abc import Callable, Mapping

from asharena.records import Recording
from sim.ai.self_play import decisions
from sim.battle import Battle
from sim.specs.content import Content

Places = Mapping[str, tuple[float, float, float]]  # x, y and facing, by unit

# The Free Company enters the village square, which the Reavers hold.
SQUARE: Places = {
    "aldous": (1190, 1130, 5),
    "maud": (1120, 1190, 15),
    "wren": (1290, 1330, 340),
    "fenn": (1250, 1750, 180),
    "sable": (1130, 1850, 180),
    "brann": (1350, 1650, 20),
    "skarde": (1090, 1600, 170),
}
# Aldous must pass the field wall east of the village.
WALLS: Places = {
    "aldous": (1420, 880, 60),
    "fenn": (1800, 1500, 200),
    "brann": (1900, 1420, 215),
    "sable": (1960, 1290, 20),
}


def placed(content: Content, places: Places, name: str = "skirmish", alone: bool = False) -> Content:
    """With these soldiers moved, and if `alone` no others on the field."""
    plain = content.scenarios[name].model_dump(mode="json")
    for side in plain["sides"].values():
        moved = [unit for unit in side["units"] if unit["id"] in places]
        for unit in moved:
            *unit["at"], unit["facing"] = places[unit["id"]]
        side["units"] = moved if alone else side["units"]
    scenario = content.scenarios[name].model_validate(plain)
    return content.model_copy(update={"scenarios": {name: scenario}})


def fought(
    recording: Recording, levels: Mapping[str, str], until: Callable[[Battle], object] = lambda battle: False
) -> Recording:
    """The computer plays both sides, each at its level, `until` something holds or the battle is over."""
    battle = recording.battle
    for command in decisions(battle, levels):
        if until(battle):
            break
        recording.apply(command)
    return recording
