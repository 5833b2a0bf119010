"""Every generated file, and the index from which the game learns what they hold."""

import json
from collections.abc import Iterator

from models import glb
from models.clips import all_clips
from models.outfits import FIGURES
from models.shields import SHIELDS
from models.sounds import all_sounds
from models.weapons import DRAWN_BOWS, MISSILES, WEAPONS


def generate() -> Iterator[tuple[str, bytes]]:
    """Each file's path within this folder, and its content."""
    for name, dress in FIGURES.items():
        yield f"figures/{name}.glb", glb.figure(dress())
    kit = {name: weapon.shape for name, weapon in WEAPONS.items()} | DRAWN_BOWS | SHIELDS | MISSILES
    for name, shape in kit.items():
        yield f"kit/{name}.glb", glb.rigid(shape())
    for name, sound in all_sounds():
        yield f"sounds/{name}.wav", sound
    yield "clips.glb", glb.animations(all_clips())
    yield "catalogue.json", (json.dumps(index(), indent=1) + "\n").encode()


def index() -> dict[str, object]:
    """What the files cannot say themselves: how each weapon is held, and when each blow lands."""
    return {
        "figures": list(FIGURES),
        "shields": list(SHIELDS),
        "weapons": {
            name: {
                "hold": weapon.hold,
                "attack": weapon.attack,
                "missile": weapon.missile,
                "paired": weapon.paired,
                "length": round(float(weapon.shape().points[:, 1].max())),
            }
            for name, weapon in WEAPONS.items()
        },
        "clips": {
            name: {"duration": clip.duration, "strike": clip.strike, "speed": clip.speed}
            for name, clip in all_clips().items()
        },
    }
