"""An unfinished battle is never lost to another, and finished ones do not pile up."""

from asharena.game.battle.screens.result import Result
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.shell.crash_report import write_crash_report
from asharena.records import Recording, list_saves, save_path
from asharena.records.autosaves import Autosave
from sim.commands import HoldFire
from tests.game.shell.test_layout import assert_tidy
from tests.game.yard import yard


def begin(player, content, name):
    """Every one has the same scenario and seed."""
    player.start(yard(content, name=name))
    player.activate("ada")
    player.finish()


def leave(player):
    player.press("escape")
    player.choose("Title menu")


def kept():
    return {save.name: (save.summary.title, save.summary.over) for save in list_saves()}


def concede(player):
    player.until(CommandView)
    player.press("escape")
    player.choose("Concede")
    player.choose("Concede")
    player.until(Result)
    player.choose("Title menu")


def test_each_battle_keeps_its_own_until_it_is_over(player, content):
    for name in ("North", "South"):
        begin(player, content, name)
        leave(player)
    assert kept() == {"Autosave": ("North", False), "Autosave 2": ("South", False)}
    player.choose("Load")
    assert_tidy(player)
    player.choose("Autosave: North")
    player.until(CommandView)
    player.activate("ada")
    player.press("escape")
    player.choose("Load")
    player.choose("Autosave 2: South")
    assert len(Recording.load(save_path("Autosave")).commands) == 3
    concede(player)
    assert kept() == {"Autosave": ("North", False), "Last battle": ("South", True)}
    player.choose("Continue")
    player.wait()
    player.finish()
    concede(player)
    assert kept() == {"Last battle": ("North", True)}


def test_going_back_to_a_quick_save_adds_no_autosave(player, content):
    begin(player, content, "North")
    player.press("f5")
    for _ in range(2):
        player.activate("ada")
        player.press("f9")
        player.until(CommandView)
    player.activate("ada")
    leave(player)
    assert kept().keys() == {"Quick save", "Autosave"}


def test_a_rescued_battle_is_removed_when_it_is_over(player, content):
    for name in ("North", "South"):
        begin(player, content, name)
        write_crash_report(player.app, ValueError("oh"))
        player.app.stage(None)
    player.app.open_title()
    player.choose("Continue")
    concede(player)
    assert sorted(kept().values()) == [("North", False), ("South", True)]


def test_a_save_is_deleted_after_asking(player, content):
    begin(player, content, "North")
    leave(player)
    player.choose("Load")
    for answer, left in ("Go back", 1), ("Delete it", 0):
        player.use("Delete")
        player.choose(answer)
        assert len(kept()) == left
    player.choose("Back")
    assert not player.sees("Continue")


def test_two_windows_that_go_on_from_one_autosave_keep_both(content):
    path = Autosave().write(battle := yard(content), "Autosave")
    one, other = Autosave(path), Autosave(path)
    battle.apply(HoldFire(unit="ada"))
    assert [each.write(battle, "Autosave").stem for each in (one, other, one)] == ["Autosave", "Autosave 2", "Autosave"]
