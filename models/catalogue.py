"""Every generated file, and the index from which the game learns what they hold."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from models import glb
from models.ballista import BALLISTA
from models.clips import fighting_clips
from models.elephant import ELEPHANT
from models.field_clips import field_clips
from models.outfits import FIGURES
from models.pose import Clip
from models.rigs import Body
from models.shields import SHIELDS
from models.sounds import all_sounds
from models.war_wagon import WAR_WAGON
from models.weapons import DRAWN_BOWS, MISSILES, WEAPONS

BODIES = {"war_wagon": WAR_WAGON, "ballista": BALLISTA, "elephant": ELEPHANT}


def all_clips() -> dict[str, Clip]:
    """Every clip of a soldier, by name."""
    return fighting_clips() | field_clips()


def generate() -> Iterator[tuple[str, bytes]]:
    """Each file's path within this folder, and its content."""
    for name, dress in FIGURES.items():
        yield f"figures/{name}.glb", glb.figure(dress())
    for name, body in BODIES.items():
        yield f"figures/{name}.glb", glb.body(body)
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
        "figures": [*FIGURES, *BODIES],
        "bodies": {name: _body_entry(body) for name, body in BODIES.items()},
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


def _body_entry(body: Body) -> dict[str, object]:
    return {
        "size": body.size,
        "portrait": body.portrait,
        "upper": body.upper,
        "crew": [asdict(crewman) for crewman in body.crew],
        "mounts": {name: asdict(mount) for name, mount in body.mounts.items()},
        "wheels": body.wheels,
        "clips": {
            name: {"duration": motion.duration, "strike": motion.strike, "speed": motion.speed}
            for name, motion in body.motions().items()
        },
    }
