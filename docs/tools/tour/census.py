"""Which screens the game has."""

import importlib
import pkgutil
from collections.abc import Iterator

from asharena import game
from asharena.game.battle.screens.base import BattleMenu, BattleMode, Deciding
from asharena.game.campaign.base import CampMenu
from asharena.game.schemes.blitz.mover import MoverMode
from asharena.game.ui.app import AppMode
from asharena.game.ui.menu import Menu
from asharena.game.ui.mode import Mode

FOUNDATIONS = {AppMode, MoverMode, Menu, BattleMode, Deciding, BattleMenu, CampMenu}  # never shown as themselves


def screens() -> set[type[Mode]]:
    """Every mode, but for the foundations and the private bases of others."""
    for module in pkgutil.walk_packages(game.__path__, f"{game.__name__}."):
        importlib.import_module(module.name)
    modes = {mode for mode in _heirs(Mode) if mode.__module__.startswith(game.__name__)}
    return {mode for mode in modes - FOUNDATIONS if not (mode.__name__.startswith("_") and mode.__subclasses__())}


def _heirs(mode: type[Mode]) -> Iterator[type[Mode]]:
    for heir in mode.__subclasses__():
        yield heir
        yield from _heirs(heir)
