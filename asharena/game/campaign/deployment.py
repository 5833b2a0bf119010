"""From the camp to the battle: the choice of road, the briefing, the squad and its deployment."""

import random
from functools import partial

from asharena.game.campaign import panels
from asharena.game.campaign.base import CampLine, CampMenu
from asharena.game.campaign.session import CampSession
from asharena.game.campaign.story import tell
from asharena.game.menus.plan import Plan
from asharena.game.menus.setup import SEEDS, Deployment
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.menu import Entry, Menu
from asharena.packs.titles import title_of
from asharena.records import HUMAN, Recording
from asharena.warband import camp, story
from asharena.warband.mission_content import mission_content
from asharena.warband.progress import Member
from asharena.warband.saves import to_plain
from sim.specs.scenario import Area


def leave_for_mission(session: CampSession) -> None:
    if len(session.warband.open_missions) > 1:
        session.app.push(MissionChoice(session))
    else:
        _brief(session, session.warband.mission_id)


def _brief(session: CampSession, mission: str) -> None:
    """The briefing is told once in a stay, and after that on asking."""
    session.keep(session.warband.but(mission=mission).with_full_squad())
    session.gather()
    session.app.push(SquadChoice(session))
    if mission not in session.briefed:
        session.briefed.add(mission)
        _tell_briefing(session)


def _tell_briefing(session: CampSession) -> None:
    warband = session.warband
    tell(session, warband.mission_name(warband.mission_id), story.briefing(warband))


class MissionChoice(CampMenu):
    title = "Which road?"

    def lines(self) -> list[CampLine]:
        warband, words = self.warband, "Once you have won one of these, the others are closed."
        roads = [
            CampLine(
                Entry(warband.mission_name(mission), partial(_brief, self.session, mission), note=words),
                partial(panels.mission_sheet, warband, mission),
            )
            for mission in warband.open_missions
        ]
        return [*roads, self.way_back()]


class SquadChoice(CampMenu):
    rows = 13
    note_lines = 1

    def __init__(self, session: CampSession) -> None:
        super().__init__(session)
        self.title = self.warband.mission_name(self.warband.mission_id)
        self._plan: Plan | None = None

    def lines(self) -> list[CampLine]:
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
        return [*(CampLine(entry, mission) for entry in entries), *map(self._line_for, warband.progress.members)]

    def bindings(self) -> list[Binding]:
        """There is no undo here, since it could change the mission under this screen."""
        again = Binding("b", "Briefing", partial(_tell_briefing, self.session))
        return [*Menu.bindings(self), *([again] if self.warband.mission.briefing else [])]

    def standing(self) -> list[str]:
        return [f"{len(self.warband.squad)} of {self.warband.squad_size} chosen"]

    def _line_for(self, member: Member) -> CampLine:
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
        return CampLine(entry, partial(panels.member_sheet, self.session, warband, member), member.id)

    def _toggle(self, member: str) -> None:
        squad = self.warband.squad
        others = tuple(name for name in squad if name != member)
        self.session.keep(self.warband.but(squad=others if member in squad else (*squad, member)))
        self._plan = None

    def _planned(self) -> Plan:
        self._plan = self._plan or self.session.plan(mission_content(self.warband))
        return self._plan

    def _deploy(self, area: Area) -> None:
        self.app.push(_Deployment(self.session, self._planned(), area))

    def _begin(self) -> None:
        warband, plan = self.warband, self._planned()
        players = {side: HUMAN if side == warband.side else warband.progress.opponent for side in plan.scenario.sides}
        recording = Recording.start(plan.content(), plan.scenario_id, random.randrange(SEEDS), players)
        recording.warband = to_plain(warband)
        self.app.open_battle(recording)


class _Deployment(Deployment):
    def __init__(self, session: CampSession, plan: Plan, area: Area) -> None:
        super().__init__(session.app, plan, session.warband.side, area)
        self._session = session

    def _done(self) -> None:
        super()._done()
        self._session.gather(afresh=True)
