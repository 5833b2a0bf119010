"""One stay in camp: the warband as it is now, the way back through its choices, and the scene behind the menus."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from asharena.game.controls.camera import Pose, Xy, bearing, offset
from asharena.game.field import Field
from asharena.game.screens.backdrop import muster
from asharena.game.screens.plan import Plan
from asharena.records import RecordError
from asharena.warband import Warband
from asharena.warband.fitting import Fitting
from asharena.warband.saves import autosave_name, camp_path, write_camp
from sim.space.layout import Layout, build_layout
from sim.specs.content import Content
from sim.specs.soldier import Placement

if TYPE_CHECKING:
    from asharena.game.app import App

ELBOW_ROOM = 24  # the widest body
SHOULDERS = 50  # between neighbours
RINGS = range(140, 700, 70)
HALF_HORSESHOE = 115  # degrees


class Bivouac:
    """The warband camps at the edge of its next battlefield, or until it moves on, on that of the warband `earlier`."""

    def __init__(self, app: "App", warband: Warband, earlier: Warband | None = None) -> None:
        self.app = app
        self.warband = warband
        self.is_saved = True
        self.briefed: set[str] = set()
        self._earlier = earlier
        self._history: list[Warband] = []
        self._layout: tuple[str, Layout] | None = None
        self._shown: object = None
        self._watched: str | None = None
        self.gather()

    @property
    def field(self) -> Field:
        assert self.app.field is not None
        return self.app.field

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def commit(self, warband: Warband) -> None:
        """Make a choice that can be undone for as long as this stay lasts."""
        self._history.append(self.warband)
        self.keep(warband)
        self.gather()

    def undo(self) -> None:
        self.keep(self._history.pop().but(opponent=self.warband.progress.opponent))
        self.gather()

    def keep(self, warband: Warband) -> bool:
        """Go on with this warband, and autosave it. Returns False, and says why, if it could not be saved."""
        self.warband, self.is_saved = warband, False
        try:
            write_camp(warband, camp_path(autosave_name(warband.progress.campaign)))
        except RecordError as error:
            self.app.notify(str(error))
        else:
            self.is_saved = True
        return self.is_saved

    def move_on(self) -> None:
        self._earlier = None
        self.gather()

    def plan(self, content: Content) -> Plan:
        """A plan on the ground that is already on the stage."""
        return Plan(content, self._venue.mission.scenario, self._ground(), self._venue.side)

    def gather(self, afresh: bool = False) -> None:
        """Show the whole warband, standing together."""
        warband, venue = self.warband, self._venue
        looks = venue.mission_id, [(member.id, member.gear) for member in warband.progress.members]
        if looks == self._shown and not afresh:
            return
        self._shown, fitting, scenario = looks, Fitting(warband), venue.scenario
        centre, heading = self._site()
        units = tuple(
            Placement.model_construct(**dict(fitting.soldier(member)), at=at, facing=bearing(at, centre))
            for member, at in zip(warband.progress.members, self._spots(centre, heading), strict=False)
        )
        sides = {
            name: side.model_copy(update={"units": units if name == venue.side else (), "reserves": ()})
            for name, side in scenario.sides.items()
        }
        quiet = scenario.model_copy(update={"sides": sides, "triggers": (), "camps": {}, "zones": {}})
        content = fitting.content().model_copy(update={"scenarios": {venue.mission.scenario: quiet}})
        muster(self.app, self.plan(content))

    def pose(self, member: str | None = None) -> Pose:
        """Close to one member, or on them all, with the battlefield behind."""
        figure = self.field.picture.units.get(member or "")
        if (watched := figure.id if figure else None) != self._watched:
            self._watched = watched
            self.field.rig.glide()
        (x, y), heading = self._site()
        if figure:
            x, y, z = figure.position
            return Pose((x, y, z + 44), figure.facing + 190, 12, 165, side=-4, fov=38)
        x, y = offset((x, y), heading, RINGS[0] * 0.7)
        return Pose((x, y, self._ground().height_at(x, y) + 44), heading, 16, 410, side=-14, fov=44)

    @property
    def _venue(self) -> Warband:
        return self._earlier or self.warband

    def _ground(self) -> Layout:
        content, name = self.warband.content, self._venue.scenario.map
        if self._layout is None or self._layout[0] != name:
            self._layout = name, build_layout(content.maps[name], content.props)
        return self._layout[1]

    def _site(self) -> tuple[Xy, float]:
        """Where the side starts, and the way that it faces."""
        side, (width, length) = self._venue.scenario.sides[self._venue.side], self._ground().size
        centre = (side.deployment or side.units[0]).at
        return centre, bearing(centre, (width / 2, length / 2))

    def _spots(self, centre: Xy, heading: float) -> Iterator[Xy]:
        """A horseshoe that opens toward the camera, filled from the middle, so that nobody hides anybody."""
        layout = self._ground()
        for radius in RINGS:
            step = math.degrees(SHOULDERS / radius)
            most = int(HALF_HORSESHOE / step)
            for place in sorted(range(-most, most + 1), key=abs):
                if layout.misfit(*(spot := offset(centre, heading + place * step, radius)), ELBOW_ROOM) is None:
                    yield spot
