"""One stay in camp: the warband as it is now, the undo history of its choices, and the scene behind the menus."""

from asharena.game.campaign.site import RINGS, Site, choose_site, clear_turn
from asharena.game.menus.backdrop import show_side
from asharena.game.menus.plan import Plan
from asharena.game.ui.app import BaseApp
from asharena.game.ui.camera.rig import Pose, bearing, offset
from asharena.records import RecordError
from asharena.warband import Warband
from asharena.warband.saves import autosave_camp
from asharena.warband.soldier_builder import SoldierBuilder
from sim.space.layout import Layout, build_layout
from sim.specs.content import Content
from sim.specs.soldier import Placement


class CampSession:
    """The warband camps at the edge of its next battlefield, or until it moves on, on that of the warband `earlier`."""

    def __init__(self, app: BaseApp, warband: Warband, earlier: Warband | None = None) -> None:
        self.app = app
        self.warband = warband
        self.is_saved = True
        self._autosaved = earlier or warband  # as its autosave has it, if it has one
        self.briefed: set[str] = set()
        self._earlier = earlier
        self._history: list[Warband] = []
        self._grounds: dict[str, tuple[Layout, Site]] = {}
        self._shown: object = None
        self._watched: str | None = None
        self.gather()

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
            autosave_camp(warband, self._autosaved)
        except RecordError as error:
            self.app.notify(str(error))
        else:
            self.is_saved, self._autosaved = True, warband
        return self.is_saved

    def move_on(self) -> None:
        self._earlier = None
        self.gather()

    def plan(self, content: Content) -> Plan:
        """A plan on the ground that is already on the stage."""
        return Plan(content, self._location.mission.scenario, self._ground()[0], self._location.side)

    def gather(self, afresh: bool = False) -> None:
        """Show the whole warband, standing together."""
        warband, venue = self.warband, self._location
        looks = venue.mission_id, [(member.id, member.gear) for member in warband.progress.members]
        if looks == self._shown and not afresh:
            return
        self._shown, fitting, scenario = looks, SoldierBuilder(warband), venue.scenario
        layout, site = self._ground()
        units = tuple(
            Placement.model_construct(**dict(fitting.soldier(member)), at=at, facing=bearing(at, site.centre))
            for member, at in zip(warband.progress.members, site.spots(layout), strict=False)
        )
        sides = {
            name: side.model_copy(update={"units": units if name == venue.side else (), "reserves": ()})
            for name, side in scenario.sides.items()
        }
        quiet = scenario.model_copy(update={"sides": sides, "triggers": (), "camps": {}, "zones": {}})
        content = fitting.content().model_copy(update={"scenarios": {venue.mission.scenario: quiet}})
        self.field = show_side(self.app, self.plan(content))

    def pose(self, member: str | None = None, beside_a_menu: bool = True) -> Pose:
        """Close to one member, or on them all, with the battlefield behind."""
        figure = self.field.shown.units.get(member or "")
        if (watched := figure.id if figure else None) != self._watched:
            self._watched = watched
            self.field.rig.glide()
        self.field.only_unit = watched if beside_a_menu else None  # the panels would cut off its neighbours' heads
        if figure:
            x, y, z = figure.position
            turn = clear_turn((x, y), figure.facing, [each.position[:2] for each in self.field.shown.standing()])
            return Pose((x, y, z + 44), figure.facing + turn + 180, 12, 165, side=-4, fov=38)
        layout, site = self._ground()
        x, y = offset(*site, RINGS[0] * 0.7)
        return Pose(
            (x, y, layout.height_at(x, y) + 44), site.heading, 16, 410, side=-98 if beside_a_menu else -14, fov=44
        )

    @property
    def _location(self) -> Warband:
        return self._earlier or self.warband

    def _ground(self) -> tuple[Layout, Site]:
        venue = self._location
        if venue.mission_id not in self._grounds:
            layout = build_layout(venue.content.maps[venue.scenario.map], venue.content.props)
            side = venue.scenario.sides[venue.side]
            self._grounds[venue.mission_id] = layout, choose_site(layout, (side.deployment or side.units[0]).at)
        return self._grounds[venue.mission_id]
