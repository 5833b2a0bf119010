"""The campaign: its story, every menu of the camp, and the end of a mission."""

from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.campaign.debriefing import MissionResult
from asharena.game.campaign.story import Story
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.warband import Warband
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.debriefing import Debriefing, MissionOutcome
from docs.tools.staging import fought
from docs.tools.tour.tourist import Tourist
from sim.battle import Battle


def visit(tourist: Tourist) -> None:
    for part in (_first_mission, _between_missions, _march):
        part(tourist)


def _first_mission(tourist: Tourist) -> None:
    app = tourist.app
    app.open_title()
    tourist.choose("Campaign", "New campaign")
    tourist.until_in(Story)
    tourist.take("narration")
    tourist.press("space", "space")
    tourist.wait(1)
    tourist.peek("speech")
    tourist.choose("March", "To battle")
    tourist.until_in(Dialogue)
    tourist.peek("dialogue")
    match = tourist.until_in(CommandView).match
    tourist.peek("tuning-question", "f2")
    tourist.press("escape")
    tourist.choose("Concede", "Concede")
    tourist.until_in(MissionResult)
    tourist.take("mission-lost")
    tourist.choose("Fight again")
    assert app.match is not None and app.match is not match
    app.open_battle(fought(app.match.recording, {"blue": "veteran", "red": "recruit"}))
    tourist.until_in(MissionResult)
    tourist.take("mission-won")


def _between_missions(tourist: Tourist) -> None:
    warband = Warband.found(tourist.content, "warband", seed=1)
    met = frozenset(tourist.content.classes)
    for outcome in (
        MissionOutcome(9, met=met),
        MissionOutcome(12, lost=("wren",), met=met),
        MissionOutcome(8, rescued=("maud",), met=met),
    ):
        warband = Debriefing(prepare_for_mission(warband).with_full_squad(), outcome).after()
    tourist.app.open_camp(warband)
    tourist.wait(1)
    tourist.take("hub")
    tourist.peek("menu", "escape")
    for label in ("Skills", "Research", "Recruits", "Save"):
        tourist.look_in(label.lower(), label)
    for label, inner in (("Training", "drill"), ("Stores", "issue"), ("Roster", "outfit")):
        tourist.choose(label)
        tourist.wait(1)
        tourist.take(label.lower())
        tourist.peek(inner, "enter", "arrow_down")
        tourist.press("escape")


def _march(tourist: Tourist) -> None:
    tourist.choose("March out")
    tourist.take("crossroads")
    tourist.press("enter", "escape")
    tourist.wait(1)
    tourist.take("squad")
    tourist.look_in("deployment", "Deployment")
    tourist.choose("March")
    assert tourist.app.match is not None
    tourist.app.open_battle(fought(tourist.app.match.recording, {"blue": "random", "red": "veteran"}, _one_is_down))
    tourist.until_in(CommandView)
    tourist.take("downed")


def _one_is_down(battle: Battle) -> bool:
    view = battle.view("blue")
    return (
        battle.deciding == "blue" and not view.activation and any(c.fate == "downed" for c in view.casualties.values())
    )
