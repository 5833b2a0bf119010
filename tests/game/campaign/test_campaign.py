"""The campaign, played through its screens. Run as a module, this is the game after a restart."""

import json
import math
import random
import subprocess
import sys
from pathlib import Path

import pytest

from asharena.game.battle.screens.dialogue import Dialogue
from asharena.game.campaign.base import CampMenu
from asharena.game.campaign.camp_menu import CampHome, CampOptions
from asharena.game.campaign.debriefing import MissionResult
from asharena.game.campaign.story import Story
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.shell.app import App
from asharena.game.ui.settings import Settings
from asharena.game.ui.window import open_window
from asharena.packs import load_content
from asharena.paths import saves_folder
from asharena.records import Recording
from asharena.warband import Warband
from asharena.warband.auto_camp import prepare_for_mission
from asharena.warband.mission_content import mission_content
from asharena.warband.saves import camp_path, read_camp, to_plain
from sim.commands import Activate, Attack, Concede, EndActivation, EndPhase
from sim.specs.scenario import Scenario
from tests.game.player import KeyboardPlayer
from tests.game.shell.test_layout import LONG_NAME, assert_tidy
from tests.warband.saga import won

PACK = Path(__file__).with_name("drill_campaign.yaml")
STRAY_KEYS = ["arrow_down", "arrow_down", "arrow_down", "arrow_up", "arrow_up", "escape", "arrow_left", "u"]


@pytest.fixture(scope="module")
def content():
    return load_content([PACK])


@pytest.fixture(autouse=True)
def _same_luck():
    random.seed(1)


def veterans(content, missions, **outcome):
    warband = Warband.found(content, "warband", 1)
    for _ in range(missions):
        warband = won(prepare_for_mission(warband), met=frozenset(content.classes), **outcome)
    return warband


def in_camp(player, warband):
    player.app.open_camp(warband)
    player.wait()


def hear_out(player):
    assert isinstance(player.mode, Story)
    while isinstance(player.mode, Story):
        player.use("Continue")


def march(player):
    """From the briefing to the first decision."""
    hear_out(player)
    player.choose("March")
    player.choose("To battle")
    player.until(CommandView)
    player.wait()


def win(player):
    player.activate("wren")
    player.use("Attack")
    player.press("enter")
    player.until(MissionResult)
    player.wait()
    assert player.sees("Victory")


def return_to_camp(player):
    player.choose("Return to camp")
    hear_out(player)
    assert isinstance(player.mode, CampHome)


def test_a_skill_is_trained_for_bought_saved_and_used_after_a_restart(either):
    either.app.open_title()
    either.wait()
    either.choose("Campaign")
    either.choose("New campaign")
    march(either)
    win(either)
    assert either.sees("Rank S")
    return_to_camp(either)
    for label in ("Training", "Armsman", "Next level", "Crossbows 1 (affinity)", "Back", "Back", "March out"):
        either.choose(label)
    march(either)
    win(either)
    assert either.sees("Skills unlocked: Bodkin")
    return_to_camp(either)
    for label in ("Skills", "Armsman: Bodkin"):
        either.choose(label)
    either.press("escape")
    either.choose("Save")
    either.choose("Slot 3")
    camp_path("Autosave (warband)").unlink()

    command = [sys.executable, "-m", "tests.game.campaign.test_campaign"]
    done = subprocess.run(command, cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {"mission": "shrines", "skills": [["tobin", "bodkin", "dummy"]]}


def after_a_restart():
    app = App(open_window((640, 360), offscreen=True), load_content([PACK]), Settings(quality="low"))
    player = KeyboardPlayer(app)
    app.open_title()
    for label in ("Load", "Slot 3", "March out"):
        player.choose(label)
    march(player)
    player.activate("tobin")
    player.use("Actions")
    player.choose("Bodkin")
    player.pick_unit("dummy")
    player.settle()
    skills = [[event[name] for name in ("unit", "skill", "target")] for event in player.events("skill")]
    print(json.dumps({"mission": player.match.recording.warband["progress"]["mission"], "skills": skills}))


def test_a_choice_shows_its_effect_first_is_autosaved_and_can_be_undone(player, content):
    def saved():
        return read_camp(content, camp_path("Autosave (warband)")).members["aldous"].gear

    in_camp(player, Warband.found(content, "warband", 1).but(credits=110))
    for label in ("Stores", "Oak charm"):
        player.choose(label)
    assert {"Constitution", "8 →", "10", "Credits", "110 →", "0"} <= set(player.texts())
    player.choose("Aldous")
    assert saved() == ("oak_charm",)
    player.choose("Wren")
    assert "110 credits, and you have 0" in player.app.notice
    player.use("Undo")
    assert saved() == () and player.sees("110 credits")


def test_a_soldier_in_close_up_stands_alone(player, content):
    in_camp(player, Warband.found(content, "warband", 1))
    soldiers = player.app.field.actors.soldiers.values()
    player.choose("Roster")
    player.wait(1.5)
    assert sum(not soldier.root.is_hidden() for soldier in soldiers) == 1
    player.press("escape")
    player.wait(1.5)
    assert sum(not soldier.root.is_hidden() for soldier in soldiers) == len(soldiers) > 1


def test_the_road_the_squad_and_its_places_are_the_players(either, content):
    in_camp(either, veterans(content, 3))
    either.choose("March out")
    either.choose("The Evening Tide")
    either.use("Skip")
    either.choose("Varro, gestir")
    assert "squad is full" in either.app.notice
    for label in ("Wren, skirmisher", "Varro, gestir"):
        either.choose(label)
    either.press("escape", "escape")
    either.choose("March out")
    either.choose("The Evening Tide")
    either.choose("Deployment")
    either.pick_spot((1050, 200))
    either.use("Done")
    either.choose("March")
    units = either.match.view.units
    assert either.match.scenario.name == "The Evening Tide" and "varro" in units and "wren" not in units
    assert math.dist(units["aldous"].position[:2], (1050, 200)) < 12


def test_a_defeat_costs_nothing_and_the_mission_can_be_fought_again(player, content):
    in_camp(player, warband := veterans(content, 1))
    player.choose("March out")
    march(player)
    for way_on in ("Fight again", "Return to camp"):
        player.use("Menu")
        player.choose("Concede")
        player.choose("Concede")
        player.until(MissionResult)
        player.choose(way_on)
        if way_on == "Fight again":
            player.choose("To battle")
            player.until(CommandView)
            player.wait()
    assert player.mode.warband.progress.but(mission=None, squad=()) == warband.progress.but(squad=())
    assert [path.name for path in saves_folder().iterdir()] == ["Autosave (warband).ashcamp"]


def test_a_mission_is_saved_midway_in_a_slot_and_at_each_phase(player, content):
    in_camp(player, veterans(content, 1))
    for label in ("Save", "Slot 1", "March out"):
        player.choose(label)
    march(player)
    player.use("Menu")
    for label in ("Save", "Slot 1", "Replace it", "Resume"):
        player.choose(label)
    assert [path.name for path in saves_folder().glob("Slot*")] == ["Slot 1.ashsave"]
    player.match.recording.players["red"] = "camper"
    for unit in player.mode.match.shown.standing():
        if unit.side == "blue":
            player.select(unit.id)
            player.use("Hold fire")
    player.end_phase()
    player.until(lambda: isinstance(player.mode, CommandView) and player.match.shown.phase == 3)
    player.app.open_title()  # as after a power cut: nothing more is saved
    player.choose("Continue")
    player.until(CommandView)
    assert player.match.view.phase == 3
    player.use("Menu")
    player.choose("Load")
    player.choose("Slot 1")
    player.choose("To battle")
    player.until(CommandView)
    player.wait()
    win(player)
    player.app.open_title()
    player.choose("Continue")
    player.until(MissionResult)
    return_to_camp(player)
    assert len(player.mode.warband.progress.victories) == 2


@pytest.mark.parametrize("rescues", [True, False])
def test_a_downed_soldier_is_rescued_or_lost(player, content, rescues):
    paddock = content.scenarios["paddock"].model_dump(mode="json")
    paddock["sides"]["red"]["units"][0]["class"] = "ogre"
    scenarios = content.scenarios | {"paddock": type(content.scenarios["paddock"]).model_validate(paddock)}
    quiet = content.rulesets["standard"].model_validate({"reaction": {"shooters": 0}})
    player.app.content = content.model_copy(update={"scenarios": scenarios, "rulesets": {"standard": quiet}})
    in_camp(player, Warband.found(player.app.content, "warband", 1))
    player.choose("March out")
    march(player)
    for command in (EndPhase(), Activate(unit="dummy"), Attack(target="aldous"), EndActivation(), EndPhase()):
        player.match.send(command)
    player.until(Dialogue)
    player.wait()
    assert player.sees("Leave me.")
    player.use("Continue")
    player.until(CommandView)
    player.wait()
    assert player.sees("until phase 5") and "Aldous is down" in player.app.notice
    assert_tidy(player)
    if rescues:
        player.activate("wren")
        player.use("Rescue")
        player.settle()
        assert player.app.field.shown.units["aldous"].fate == "rescued"
        player.finish()
    else:
        for _ in range(4):
            player.match.send(EndPhase())
    player.until(CommandView)
    player.wait()
    win(player)
    assert player.sees("rescued: Aldous" if rescues else "Lost: Aldous")
    assert_tidy(player)
    return_to_camp(player)
    assert ("aldous" in player.mode.warband.members) == rescues


def test_a_missions_rules_are_not_tuned_by_accident(player, content):
    in_camp(player, veterans(content, 1))
    player.choose("March out")
    march(player)
    player.press("f2")
    assert player.sees("Change a campaign’s rules?")
    player.press("enter")
    assert isinstance(player.mode, CommandView)
    player.press("f2")
    player.choose("Tune this mission")
    assert player.sees("Tuning: ")


def test_a_mission_whose_campaign_is_missing_plays_out_and_says_why_it_ends_there(player, content):
    in_camp(player, veterans(content, 1))
    player.choose("March out")
    march(player)
    player.app.content = content.model_copy(update={"campaigns": {}})
    win(player)
    assert "needs the campaign `warband`" in player.app.notice
    assert player.sees("Save the recording") and not player.sees("Return to camp")


def test_a_warband_that_has_lost_everyone_goes_on_with_volunteers(player, content):
    in_camp(player, won(Warband.found(content, "warband", 1)).but(members=(), credits=0))
    player.choose("March out")
    player.use("Skip")
    player.choose("March")
    assert player.match is None and "the camp has recruits" in player.app.notice
    player.choose("Back to camp")
    player.choose("Recruits")
    player.press("enter", "escape")
    for label in ("March out", "March"):
        player.choose(label)
    assert player.match.view.units["recruit #1"].class_id == "knight"


def test_random_input_in_camp_never_fails_and_keeps_the_autosave_true(player, content):
    dice = random.Random(2)
    in_camp(player, veterans(content, 3).but(credits=2000))
    camp, states = player.mode, set()
    for _ in range(250):
        mode = player.mode
        label = mode.entries()[mode.focus].label if isinstance(mode, CampMenu | CampOptions) else ""
        leaves = label == "March" or isinstance(mode, CampOptions)
        player.press(
            "escape" if leaves and dice.random() < 0.5 else dice.choice(STRAY_KEYS + ["enter"] * 4 * (not leaves))
        )
        states.add(camp.warband.progress.model_dump_json())
    assert len(states) > 3 and read_camp(content, camp_path("Autosave (warband)")) == camp.warband


def test_the_ending_tells_of_those_who_lived(player, content):
    in_camp(player, won(veterans(content, 7), lost=("wren",)))
    player.choose("The ending")
    told = []
    while isinstance(player.mode, Story):
        told += player.texts()
        player.use("Continue")
    story = " ".join(told)
    assert "Paid in full" in story and "Aldous is offered" in story and "Wren gives Finch" not in story


def test_beginning_again_keeps_the_warband_that_there_is(player, content):
    in_camp(player, veterans(content, 2))
    player.use("Menu")
    player.adjust("The enemy")
    for label in ("Title menu", "Campaign", "New campaign"):
        player.choose(label)
    assert not read_camp(content, camp_path("Autosave (warband) 2")).progress.victories
    progress = read_camp(content, camp_path("Autosave (warband)")).progress
    assert (len(progress.victories), progress.opponent) == (2, "champion")


def test_every_menu_of_a_crowded_camp_is_tidy(player, content):
    warband = veterans(content, 7, rescued=("maud",)).but(credits=9999)
    for number in range(6):
        warband = warband.joined_by(warband.members["aldous"].but(id=f"twin{number}", name=LONG_NAME))
    in_camp(player, warband)
    assert_tidy(player)
    for path in (
        ("Training", "Knight"),
        ("Skills",),
        ("Research",),
        ("Stores", "Mail"),
        ("Roster", "Maud"),
        ("Recruits",),
        ("Save",),
    ):
        for label in path:
            player.choose(label)
            assert_tidy(player)
        player.press(*["escape"] * len(path))
    player.choose("March out")
    assert_tidy(player)
    player.use("Skip")
    assert_tidy(player)


if __name__ == "__main__":
    after_a_restart()


def test_a_mission_that_the_pack_has_closed_meanwhile_does_not_count_and_is_kept(player, content):
    warband = veterans(content, 1).with_full_squad()
    recording = Recording.start(mission_content(warband), "paddock", 1, {"red": "recruit"})
    recording.warband = to_plain(warband.but(mission="shrines"))
    recording.apply(EndPhase())
    recording.apply(Concede())
    player.app.open_battle(recording)
    player.until(MissionResult)
    assert "does not count" in player.app.notice
    player.choose("Return to camp")
    assert len(player.mode.warband.progress.victories) == 1
    assert {path.suffix for path in saves_folder().iterdir()} == {".ashcamp", ".ashsave"}


def test_a_mission_is_won_beside_an_ally_who_moves_first(player, content):
    plain = content.scenarios["paddock"].model_dump(mode="json")
    ally = {"team": "us", "units": [{"id": "friend", "class": "straw", "at": [100, 100]}]}
    plain["sides"] = {"green": ally, **plain["sides"]}
    plain["sides"]["blue"]["team"] = "us"
    campaign = content.campaigns["warband"]
    missions = {name: mission.model_copy(update={"side": "blue"}) for name, mission in campaign.missions.items()}
    player.app.content = content.model_copy(
        update={
            "scenarios": content.scenarios | {"paddock": Scenario.model_validate(plain)},
            "campaigns": {"warband": campaign.model_copy(update={"missions": missions})},
        }
    )
    player.app.open_title()
    player.choose("Campaign")
    player.choose("New campaign")
    march(player)
    win(player)
    assert player.match.recording.battle.winners == ("green", "blue") and player.sees("The mission is won")
