"""The camp's own menu, and the ways into it."""

from collections.abc import Callable
from functools import partial

from asharena.game.campaign import panels
from asharena.game.campaign.base import CampLine, CampMenu
from asharena.game.campaign.deployment import leave_for_mission
from asharena.game.campaign.roster import RecruitMenu, Roster, Stores
from asharena.game.campaign.session import CampSession
from asharena.game.campaign.story import tell
from asharena.game.campaign.training import Classes, Research, Skills, classes_with_members
from asharena.game.menus.preferences import Preferences
from asharena.game.menus.save_slots import SaveSlots
from asharena.game.menus.saves import Saves
from asharena.game.ui.app import BaseApp
from asharena.game.ui.controls.bindings import Binding
from asharena.game.ui.hud.widgets import Rule, Widget
from asharena.game.ui.menu import Confirm, Entry, Menu, neighbour
from asharena.packs.titles import title_of
from asharena.warband import Warband, camp, story
from asharena.warband.saves import SUFFIX, write_camp
from sim.specs.content import Content


def enter_camp(app: BaseApp, warband: Warband, earlier: Warband | None = None) -> CampSession:
    app.pop(down_to=0)
    app.stage(None)
    app.notice = None
    session = CampSession(app, warband, earlier)
    app.push(CampHome(session))
    return session


def tell_debriefing(session: CampSession) -> None:
    warband = session.warband
    title = f"After {warband.mission_name(warband.progress.victories[-1].mission)}"
    tell(session, title if warband.open_missions else warband.title, story.debriefing(warband), session.move_on)


def opponent_entry(content: Content, present: str, choose: Callable[[str], object]) -> Entry:
    levels = [name for name, level in content.ai_levels.items() if level.name or name == present]
    words = f"{content.ai_levels[present].description} You can change this in any camp."
    value = title_of(content.ai_levels, present)
    return Entry("The enemy", None, value, lambda step: choose(neighbour(levels, present, step)), words)


class CampHome(CampMenu):
    closes = False

    def lines(self) -> list[CampLine]:
        warband, session = self.warband, self.session
        self.title = warband.title
        roster = Entry(
            "Roster", self.opens(Roster), f"{len(warband.members)} soldiers", note="Who they are, and their gear."
        )
        save = Entry("Save", self._save, note="Into a slot. The camp is also autosaved after every choice.")
        if warband.open_missions:
            entries = [self._march(), *self._improvements(), roster, self._recruits(), save]
        else:
            ending = Entry("The ending", partial(tell_debriefing, session), note="The campaign is over. Hear it again.")
            entries = [ending, roster, save, Entry("Title menu", self.app.open_title)]
        return [CampLine(entry, self._outlook) for entry in entries]

    def bindings(self) -> list[Binding]:
        return [*super().bindings(), Binding("escape", "Menu", self.opens(CampOptions))]

    def _march(self) -> Entry:
        roads = self.warband.open_missions
        where = f"{len(roads)} roads" if len(roads) > 1 else self.warband.mission_name(roads[0])
        return Entry(
            "March out", partial(leave_for_mission, self.session), where, note="The briefing, and the choice of squad."
        )

    def _improvements(self) -> list[Entry]:
        warband, progress, classes = self.warband, self.warband.progress, classes_with_members(self.warband)
        ready = sum(
            any(
                not offer.why_not
                for offer in (
                    camp.level_up(warband, kind),
                    *(camp.train(warband, kind, name) for name in warband.abilities(kind)),
                )
            )
            for kind in classes
        )
        skills = sum(
            skill in warband.school(kind).unlocked and skill not in warband.skills(kind)
            for kind in classes
            for skill in warband.training(kind).skills
        )
        topics = len({*progress.revealed}.difference(progress.researched))
        return [
            Entry("Training", self.opens(Classes), _count(ready, "can improve"), note="Class levels and abilities."),
            Entry(
                "Skills",
                self.opens(Skills),
                _count(skills, "for sale"),
                note="A skill is for sale from the camp after the one in which its class earned it.",
            ),
            Entry(
                "Research",
                self.opens(Research),
                _count(topics, "to study"),
                note="New abilities, learnt from missions and enemies.",
            ),
            Entry(
                "Stores",
                self.opens(Stores),
                _count(len(progress.stores), "spare"),
                note="Weapons, armour and trinkets.",
            ),
        ]

    def _recruits(self) -> Entry:
        value = "volunteers" if camp.is_short_handed(self.warband) else ""
        return Entry("Recruits", self.opens(RecruitMenu), value, note="They come free while you cannot fill a squad.")

    def _save(self) -> None:
        self.app.push(SaveSlots(self.app, SUFFIX, partial(write_camp, self.warband)))

    def _outlook(self) -> list[Widget]:
        warband = self.warband
        past = panels.road_so_far(warband)
        if len(warband.open_missions) != 1:
            return list(past)
        scenario = warband.scenario
        ahead = [
            panels.heading(f"Next: {warband.mission_name(warband.mission_id)}"),
            panels.note(scenario.description, 6),
        ]
        return [*ahead, *([Rule(), *past] if past else [])]


class CampOptions(Menu):
    title = "In camp"
    width = 420

    def __init__(self, session: CampSession) -> None:
        super().__init__(session.app)
        self._session = session

    def entries(self) -> list[Entry]:
        app, session, warband = self.app, self._session, self._session.warband
        kept = "The camp is autosaved."
        return [
            Entry("Resume", self.back, note=kept),
            opponent_entry(
                app.content, warband.progress.opponent, lambda name: session.keep(warband.but(opponent=name))
            ),
            Entry("Load", lambda: app.push(Saves(app))),
            Entry("Settings", lambda: app.push(Preferences(app))),
            Entry("Title menu", partial(self._leave, app.open_title), note=kept),
            Entry("Quit", partial(self._leave, app.quit), note=kept),
        ]

    def _leave(self, leave: Callable[[], None]) -> None:
        if self._session.is_saved or self._session.keep(self._session.warband):
            leave()
        else:
            self.app.push(Confirm(self.app, "Leave unsaved?", self.app.notice or "", "Leave", leave))


def _count(count: int, words: str) -> str:
    return f"{count} {words}" if count else ""
