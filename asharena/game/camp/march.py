"""From the camp to the battle: the choice of road, the briefing, the squad and its deployment."""

import random
from functools import partial

from asharena.game.camp import panels
from asharena.game.camp.base import CampMenu, Line
from asharena.game.camp.bivouac import Bivouac
from asharena.game.camp.tale import tell
from asharena.game.controls.bindings import Binding
from asharena.game.screens.menu import Entry, Menu
from asharena.game.screens.plan import Plan
from asharena.game.screens.setup import SEEDS, Deployment
from asharena.packs.titles import title_of
from asharena.records import HUMAN, Recording
from asharena.warband import camp, story
from asharena.warband.mission_content import mission_content
from asharena.warband.progress import Member
from asharena.warband.saves import to_plain
from sim.specs.scenario import Area


def march_out(bivouac: Bivouac) -> None:
    if len(bivouac.warband.open_missions) > 1:
        bivouac.app.push(Crossroads(bivouac))
    else:
        _brief(bivouac, bivouac.warband.mission_id)


def _brief(bivouac: Bivouac, mission: str) -> None:
    """The briefing is told once in a stay, and after that on asking."""
    bivouac.keep(bivouac.warband.but(mission=mission).with_full_squad())
    bivouac.gather()
    bivouac.app.push(SquadChoice(bivouac))
    if mission not in bivouac.briefed:
        bivouac.briefed.add(mission)
        _tell_briefing(bivouac)


def _tell_briefing(bivouac: Bivouac) -> None:
    warband = bivouac.warband
    tell(bivouac, warband.mission_name(warband.mission_id), story.briefing(warband))


class Crossroads(CampMenu):
    title = "Which road?"

    def lines(self) -> list[Line]:
        warband, words = self.warband, "Once you have won one of these, the others are closed."
        roads = [
            Line(
                Entry(warband.mission_name(mission), partial(_brief, self.bivouac, mission), note=words),
                partial(panels.mission_sheet, warband, mission),
            )
            for mission in warband.open_missions
        ]
        return [*roads, self.way_back()]


class SquadChoice(CampMenu):
    rows = 13
    note_lines = 1

    def __init__(self, bivouac: Bivouac) -> None:
        super().__init__(bivouac)
        self.title = self.warband.mission_name(self.warband.mission_id)
        self._plan: Plan | None = None

    def lines(self) -> list[Line]:
        warband = self.warband
        side, mission = warband.scenario.sides[warband.side], partial(panels.mission_sheet, warband, warband.mission_id)
        nobody = None if warband.squad else "nobody is in the squad; the camp has recruits"
        fixed = None if side.deployment else "in this battle their places are fixed"
        unspent = sum(map(warband.free_points, {warband.members[name].class_id for name in warband.squad}))
        entries = [
            Entry("March", self._begin, note="A mission that goes badly can always be fought again.", why_not=nobody),
            Entry(
                "Deployment",
                partial(self._deploy, side.deployment) if side.deployment else None,
                note="Choose where each soldier starts.",
                why_not=nobody or fixed,
            ),
            Entry(
                "Back to camp" if warband.progress.victories else "Visit the camp first",
                self.back,
                f"{camp.points(unspent)} to spend" if unspent > 0 else "",
                note="Spend training points, and buy gear.",
            ),
        ]
        return [*(Line(entry, mission) for entry in entries), *map(self._line_for, warband.progress.members)]

    def bindings(self) -> list[Binding]:
        """There is no undo here, since it could change the mission under this screen."""
        again = Binding("b", "Briefing", partial(_tell_briefing, self.bivouac))
        return [*Menu.bindings(self), *([again] if self.warband.mission.briefing else [])]

    def standing(self) -> list[str]:
        return [f"{len(self.warband.squad)} of {self.warband.squad_size} chosen"]

    def _line_for(self, member: Member) -> Line:
        warband, squad = self.warband, self.warband.squad
        on_field = warband.squad_size - len(warband.scenario.sides[warband.side].reserves)
        state = "stays" if member.id not in squad else "goes" if squad.index(member.id) < on_field else "in reserve"
        full = member.id not in squad and len(squad) == warband.squad_size
        entry = Entry(
            f"{member.name}, {title_of(warband.content.classes, member.class_id).lower()}",
            partial(self._toggle, member.id),
            "wounded, " * member.wounded + state,
            note="" if full else "Choose to leave them in camp." if member.id in squad else "Choose to take them.",
            why_not="the squad is full; leave someone in camp first" if full else None,
        )
        return Line(entry, partial(panels.member_sheet, self.bivouac, warband, member), member.id)

    def _toggle(self, member: str) -> None:
        squad = self.warband.squad
        others = tuple(name for name in squad if name != member)
        self.bivouac.keep(self.warband.but(squad=others if member in squad else (*squad, member)))
        self._plan = None

    def _planned(self) -> Plan:
        self._plan = self._plan or self.bivouac.plan(mission_content(self.warband))
        return self._plan

    def _deploy(self, area: Area) -> None:
        self.app.push(_Deployment(self.bivouac, self._planned(), area))

    def _begin(self) -> None:
        warband, plan = self.warband, self._planned()
        players = {side: HUMAN if side == warband.side else warband.progress.opponent for side in plan.scenario.sides}
        recording = Recording.start(plan.content(), plan.scenario_id, random.randrange(SEEDS), players)
        recording.warband = to_plain(warband)
        self.app.open_battle(recording)


class _Deployment(Deployment):
    def __init__(self, bivouac: Bivouac, plan: Plan, area: Area) -> None:
        super().__init__(bivouac.app, plan, bivouac.warband.side, area)
        self._bivouac = bivouac

    def _done(self) -> None:
        super()._done()
        self._bivouac.gather(afresh=True)
