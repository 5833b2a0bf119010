"""Small battles for the game's tests."""

from pathlib import Path

from asharena.records import Recording
from sim.specs.scenario import Scenario

PACK = Path(__file__).with_name("yard.yaml")
HOT_SEAT = {"blue": "human", "red": "human"}


def unit(name, kind, x, y, facing="north"):
    return {"id": name, "name": name.capitalize(), "class": f"yard_{kind}", "at": [x, y], "facing": facing}


def yard(content, blue=None, red=None, players=None, seed=1, **changes):
    """A new battle in the yard, with these units in place of the usual ones."""
    plain = content.scenarios["yard"].model_dump(mode="json") | changes
    for side, units in (("blue", blue), ("red", red)):
        plain["sides"][side]["units"] = units or plain["sides"][side]["units"]
    changed = content.model_copy(update={"scenarios": {"yard": Scenario.model_validate(plain)}})
    return Recording.start(changed, "yard", seed, players or {"blue": "human", "red": "random"})


def ambush(content, **changes):
    """Ada stands in the open before two archers, and a third looks away."""
    red = [unit("rex", "archer", 800, 1100, "south"), unit("sam", "archer", 1100, 1200, "south")]
    return yard(content, [unit("ada", "hero", 800, 400)], [*red, unit("tom", "archer", 600, 1300)], **changes)
