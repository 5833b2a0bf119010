"""Shows broken solids falling, and turns the camera to those that a trigger breaks (B52)."""

import numpy as np

from asharena.game.battle.display.playback import Playback
from asharena.game.scene.debris import Debris, blocks_of
from asharena.game.scene.stage import Stage
from asharena.game.ui.camera.rig import Pose, Rig
from sim.events import Event
from sim.space.layout import Layout

SHAKING = 0.6  # seconds, in which the camera arrives
MOST_CLOUDS = 10
PITCH, NEAREST = 32.0, 480.0


class Collapses:
    def __init__(self, stage: Stage, playback: Playback, rig: Rig, layout: Layout) -> None:
        self._stage, self._playback, self._rig, self._layout = stage, playback, rig, layout
        self._filmed: tuple[Debris, Pose] | None = None
        playback.on_begin.append(self._begin)

    @property
    def falling(self) -> frozenset[int]:
        """The solids that are breaking now, and which their debris stands in for."""
        event = self._playback.current
        return frozenset(event["solids"] if event and event["event"] == "broken" else ())

    def pose(self) -> Pose | None:
        """The view of a collapse, while it lasts."""
        if self._filmed and (self._filmed[0].age >= self._filmed[0].seconds or not self._filmed[0].root.has_parent()):
            self._filmed = None
            self._rig.glide()
        return self._filmed and self._filmed[1]

    def _begin(self, event: Event) -> None:
        if event["event"] != "broken":
            return
        stage, solids, by_trigger = self._stage, self._layout.solids[event["solids"]], event.get("by_trigger", False)
        blocks, hold = blocks_of(solids), SHAKING * by_trigger
        debris = Debris(stage.effects.root, blocks, stage.palette, stage.quality == "low", stage.height_at, hold)
        stage.effects.start(debris)
        for place, seconds in debris.landings()[:: 1 + len(blocks) // MOST_CLOUDS]:
            stage.effects.dust(place, seconds, size=1.5 + blocks[0].half_x / 12)
        if by_trigger and self._rig.pose:
            places = np.array([(block.x, block.y, block.bottom) for block in blocks])
            x, y, z = ((places.min(axis=0) + places.max(axis=0)) / 2).tolist()
            z = max(z + stage.height_at(x, y), 2 * stage.height_at(x, y) + 60) / 2  # halfway down their fall
            distance = max(NEAREST, 1.8 * float(np.ptp(places, axis=0).max()))
            self._filmed = debris, Pose((x, y, z), self._rig.pose.yaw + 35, PITCH, distance)
            self._rig.glide()
