"""Finds the screens of a ruleset's turn scheme and combat model."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from asharena.game import schemes
from asharena.game.battle.display.combat_display import CombatDisplay
from asharena.game.battle.match import Match
from asharena.game.battle.review.viewer import Viewer
from asharena.game.battle.screens.health import HealthScreens
from asharena.game.battle.seams import CombatScreens, SchemeScreens
from asharena.game.steel.display import SteelDisplay
from asharena.game.steel.screens import SteelScreens
from asharena.game.steel.viewer import SteelViewer
from sim.specs.content import Content
from sim.specs.scenario import Scenario


class CombatParts(NamedTuple):
    display: CombatDisplay
    screens: Callable[[Match], CombatScreens]
    viewer: type[Viewer]


COMBAT_MODELS = {  # by `melee.model`
    "blitz": CombatParts(CombatDisplay(), HealthScreens, Viewer),
    "steel": CombatParts(SteelDisplay(), SteelScreens, SteelViewer),
}


def combat_parts(content: Content, scenario: Scenario) -> CombatParts:
    return COMBAT_MODELS[content.rulesets[scenario.ruleset].melee.model]


def scheme_screens(match: Match) -> SchemeScreens:
    module = import_module(f"{schemes.__name__}.{match.view.ruleset.turn.scheme}.screens")
    make: Callable[[Match], SchemeScreens] = module.SCREENS
    return make(match)
