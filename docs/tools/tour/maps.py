"""Every map that a battle is fought on, from the command view and over a soldier's shoulder."""

from collections.abc import Iterator

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.battle.screens.briefing import Briefing
from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.records import Recording
from asharena.warband import Warband
from asharena.warband.debriefing import Debriefing, MissionOutcome
from asharena.warband.mission_content import mission_content
from docs.tools.tour.tourist import Tourist
from sim.specs.content import Content


def visit(tourist: Tourist) -> None:
    app = tourist.app
    for name, recording in _battles(tourist.content).items():
        app.open_battle(recording)
        while not isinstance(app.mode, CommandView):
            tourist.until(lambda: isinstance(app.mode, Briefing | Dialogue | AutoPause | CommandView))
            if not isinstance(app.mode, CommandView):
                tourist.press("enter")
        tourist.wait(1.5)
        tourist.take(f"{name}-above")
        tourist.press("enter")
        tourist.until_in(MoveMode)
        tourist.take(f"{name}-shoulder")


def _battles(content: Content) -> dict[str, Recording]:
    """One for each map: the scenario of the same name if there is one, and else a mission or a lesson."""
    battles, missions = {}, dict(_missions(content))
    for name, scenario in content.scenarios.items():
        if not scenario.duel and (name == scenario.map or scenario.map not in content.scenarios):
            battles[scenario.map] = Recording.start(missions.get(name, content), name, 1, {"red": "recruit"})
    return battles


def _missions(content: Content) -> Iterator[tuple[str, Content]]:
    """Each mission's scenario, and its content with a warband in the places of the stand-ins."""
    for campaign in content.campaigns:
        warband = Warband.found(content, campaign, seed=1)
        while warband.open_missions:
            for mission in warband.open_missions:
                marching = warband.but(mission=mission).with_full_squad()
                yield marching.mission.scenario, mission_content(marching)
            warband = Debriefing(marching, MissionOutcome(phases=1)).after()
