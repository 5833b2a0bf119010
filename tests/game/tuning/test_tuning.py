"""Live tuning, worked by saving files and pressing keys."""

import pytest
import yaml
from pydantic import ValidationError

from asharena.game.flow.replay import watch_record
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from asharena.game.shell.app import App
from asharena.game.tuning import knobs
from asharena.game.ui.settings import Settings
from asharena.packs import load_content
from asharena.packs.source import Source
from asharena.paths import presets_folder
from asharena.records import Recording, first_difference
from sim.specs.changes import difference, leaves
from sim.specs.ruleset import Ruleset
from tests.game.player import KeyboardPlayer, MousePlayer
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import PACK, ambush

LOOKOUTS = "scenarios: {yard: {sides: {red: {units: [{id: rex, class: yard_archer, at: [800, 1000], facing: south}]}}}}"


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "mine.yaml").write_text(LOOKOUTS)
    return tmp_path / "pack" / "mine.yaml"


@pytest.fixture
def designer(base, mine):
    source = Source((PACK, mine.parent), ("fire.max_chance=0.9",))
    app = App(base, source.load().content, Settings(quality="low", pause="never"), source)
    app.resize((1280, 720))
    player = KeyboardPlayer(app)
    player.start(Recording.start(app.content, "yard", 1, {"red": "random"}))
    yield player
    app.destroy()


def save(player, file, text):
    file.write_text(f"{LOOKOUTS}\n{text}")
    player.wait(1)


def shots(player):
    return [shot["damage"] for shot in player.events("shot") if shot["hit"]]


def test_a_saved_file_goes_into_the_battle_and_a_broken_one_does_not(designer, mine):
    designer.activate("ada")
    save(designer, mine, "weapons: {yard_bow: {damage: 17}}\nclasses: {yard_hero: {health: 500}}")
    assert designer.sees("Reloaded: yard_bow.damage = 17, yard_hero.health = 500")
    assert designer.match.shown.units["ada"].max_health == 500
    save(designer, mine, "weapons:\n  yard_bow: {damge: 99}")
    designer.wait(10)
    assert designer.sees("mine.yaml:3:14: weapons.yard_bow.damge: unknown key; did you mean 'damage'?")
    assert_tidy(designer)
    designer.hold("space", 5)
    assert set(shots(designer)) == {17}
    save(designer, mine, "")
    assert not designer.sees("damge")
    assert designer.match.content.weapons["yard_bow"].damage == 10
    record = designer.match.recording.to_record()
    assert first_difference(record) is None
    watch_record(designer.app, record)
    designer.until(lambda: designer.sees("Tuned here: yard_bow.damage = 17"))


def test_a_new_map_is_set_up_at_once_until_somebody_has_moved(designer, mine):
    save(designer, mine, "weapons: {yard_bow: {damage: 17}}")
    save(designer, mine, "maps: {yard: {size: [1920, 1600]}}")
    designer.until(CommandView)
    assert designer.match.recording.battle.layout.size == (1920, 1600)
    designer.activate("ada")
    save(designer, mine, "maps: {yard: {size: [2048, 1600]}}")
    assert designer.sees("needs a new battle")
    assert isinstance(designer.mode, MoveMode)
    designer.press("f2", "arrow_right")
    designer.use("Start again")
    designer.choose("Start again")
    assert not designer.match.view.ruleset.reaction.automatic
    assert designer.match.recording.battle.layout.size == (2048, 1600)


def test_a_change_that_the_battle_cannot_take_is_said_once_and_kept_for_starting_again(designer):
    designer.press("f2", "arrow_right", "tab", "tab", "arrow_right", "escape")
    assert designer.sees("The changes wait")
    designer.wait(10)
    assert not designer.sees("The changes wait") and designer.match.view.ruleset.reaction.automatic
    designer.press("f2", "n", "enter")
    rules = designer.match.view.ruleset
    assert (rules.melee.model, rules.reaction.automatic) == ("steel", False)


def test_a_duel_takes_a_change_between_two_exchanges(designer, mine):
    designer.app.open_battle(Recording.start(designer.app.content, "steel_duel", 1, {"red": "veteran"}))
    designer.app.pop(down_to=1)
    designer.until(lambda: designer.match.view.prompt and not designer.match.playback.busy)
    save(designer, mine, "rulesets: {steel: {steel: {stance_dice: 3}}}")
    for _ in range(30):
        if not designer.events("tune"):
            designer.press("enter")
            designer.wait(1)
    assert designer.match.view.ruleset.steel.stance_dice == 3
    assert first_difference(designer.match.recording.to_record()) is None


def test_the_menus_take_new_content_too(designer, mine):
    designer.app.open_title()
    designer.choose("Set up a battle")
    save(designer, mine, "rulesets: {standard: {name: Homely}}")
    assert designer.sees("Homely")


def test_the_panel_retries_an_activation_and_exports_the_change(designer, mine):
    designer.activate("ada")
    designer.hold("space", 3)
    designer.finish()
    assert len(designer.events("shot")) == 3
    designer.press("f2")
    designer._focus("per_activation")
    designer.press("1", "enter")
    assert designer.sees("reaction.per_activation: 1")
    assert_tidy(designer)
    designer.use("Retry the last activation")
    designer.until(lambda: designer.sees("Now: "))
    assert designer.sees("3 rounds fired")
    assert designer.sees("1 round fired")
    assert len(designer.events("shot")) == 1
    designer.until(CommandView)

    (mine.parent / "tuned_1.yaml").write_text("# the designer's own")
    designer.press("f2")
    designer.use("Export as a preset")
    assert_tidy(designer)
    assert (mine.read_text(), (mine.parent / "tuned_1.yaml").read_text()) == (LOOKOUTS, "# the designer's own")
    written = yaml.safe_load((mine.parent / "tuned_2.yaml").read_text())["rulesets"]["tuned_2"]
    assert (written["reaction"], written["fire"]) == ({"per_activation": 1}, {"max_chance": 0.9})
    preset = load_content([PACK, mine.parent]).rulesets["tuned_2"]
    played = designer.match.recording.battle.ruleset
    assert difference(played.model_dump(), preset.model_dump()).keys() == {"name", "description"}

    designer.use("Retry by hand")
    designer.until(CommandView)
    assert designer.events("activation") == []
    assert designer.match.view.ruleset.reaction.per_activation == 1


def test_a_bad_value_is_refused_and_a_change_can_be_taken_back(player, content):
    player.start(ambush(content))
    player.press("f2")
    player._focus("min_chance")
    player.press("7", "enter")
    assert player.sees("Expected a share from 0 to 1.")
    player.press("arrow_right", "backspace", "escape")
    assert player.match.recording.commands == []


def test_the_mouse_can_tune_and_export_with_no_pack(app, content):
    mouse = MousePlayer(app)
    mouse.start(ambush(content))
    mouse.use("Menu")
    mouse.choose("Tune the rules")
    mouse.click_text("sight")
    mouse.adjust("fov")
    mouse.use("Export as a preset")
    mouse.use("Apply and play on")
    assert mouse.match.view.ruleset.sight.fov == 130
    assert load_content(presets_folder()).rulesets["tuned_1"].sight.fov == 130


def test_every_key_has_a_knob_that_steps_it_validly():
    rules = Ruleset().model_dump(mode="json")
    reached = set()
    for knob in (knob for section in knobs.sections() for knob in knobs.knobs(rules, section)):
        for step in (-1, 1):
            stepped = rules
            for _ in range(3):
                try:
                    stepped = Ruleset.model_validate(knob.stepped(stepped, step)).model_dump(mode="json")
                except ValidationError as error:  # the panel refuses to empty a list that needs a word
                    assert [each["type"] for each in error.errors()] == ["too_short"]
                reached |= {path for path, _ in leaves(difference(rules, stepped))}
    assert {path for path, _ in leaves(rules)} - reached == {("name",), ("description",), ("turn", "scheme")}
