"""Crawling, darkness and their review, worked through the input layer (B44, B45)."""

from asharena.game.battle.screens.auto_pause import AutoPause
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.schemes.blitz.move_mode import MoveMode
from sim.commands import Activate, Wait
from sim.specs.map import Map
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import unit, yard

ADA, REX = unit("ada", "hero", 800, 400), unit("rex", "archer", 800, 1200, "south")
GRASS = {"grass": [{"at": (800, 400), "radius": 260, "height": 32}]}
LAMPS = {"lamps": [{"at": (800, 400), "radius": 100}, {"at": (800, 1200), "radius": 100}]}


def battle(content, map_keys, red=(REX,), **scenario):
    plain = content.maps["yard"].model_dump(mode="json") | map_keys
    return yard(content.model_copy(update={"maps": {"yard": Map.model_validate(plain)}}), [ADA], list(red), **scenario)


def moving(player, recording):
    recording.apply(Activate(unit="ada"))
    player.app.open_battle(recording)
    player.until(MoveMode)
    player.settle()


def test_a_soldier_lies_down_crawls_with_a_forecast_and_stays_down(either, content):
    moving(either, battle(content, GRASS, [REX | {"facing": "north"}]))
    either.use("Lie down")
    either.settle()
    assert either.sees("lying down") and either.app.field.actors.soldier("ada").is_prone
    either.use("Finish")
    either.wait(0.5)
    assert_tidy(either)
    either.use("Finish")
    either.until(CommandView)
    assert either.match.view.units["ada"].prone


def test_a_crawl_is_forecast_and_c_rises_to_a_crouch(player, content):
    moving(player, battle(content, {}, [REX | {"facing": "north"}]))
    assert not player.sees("Lie down")  # there is no grass, but the key works
    player.press("h")
    player.settle()
    player.inputs.point(player.pixel_of(860, 560))
    player.until(lambda: player.sees("Crawl") and player.sees("prone"))
    assert_tidy(player)
    player.hold("w", 1)
    player.settle()
    assert {event["gait"] for event in player.events("move")} == {"crawl"}
    player.press("c")
    player.settle()
    assert (player.mode.unit.crouched, player.mode.unit.prone) == (True, False)


def test_the_review_blames_the_lamp_and_says_who_found_it_too_dark(player, content):
    moving(player, battle(content, LAMPS, light="night"))
    assert player.sees("shows in the dark") and player.sees("22 steps, 62 into light")
    player.match.send(Wait(seconds=2))
    player.until(AutoPause)
    player.press("3")
    assert player.sees("Only lamplight, a shot or burning gave Ada away.")
    player.wait(0.4)
    player.use("Continue")
    player.settle()
    player.hold("a", 2)
    player.settle()
    player.press("y")
    player.until(lambda: player.press(".") or player.sees("too dark to see beyond 22 steps"), seconds=2)


def test_the_review_says_what_the_grass_hid(player, content):
    moving(player, battle(content, GRASS))
    player.match.send(Wait(seconds=2))
    player.until(AutoPause)
    assert player.sees("Grass hid ") and player.sees("of the 32 points of Ada.")
    player.press("3")
    assert player.sees("Crouched here")


def test_dawn_is_announced_and_painted(player, content):
    recording = battle(content, {}, light="night", triggers=[{"when": {"phase": 2}, "light": "dusk"}])
    player.start(recording)
    assert player.sees("Night")
    player.end_phase()
    player.until(lambda: player.sees("Twilight. Sight is two thirds"))
    assert player.app.field.stage.sky == ("dusk", "clear")
