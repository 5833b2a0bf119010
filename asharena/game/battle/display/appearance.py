"""The model, colour and portrait of each soldier in a scenario."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d.core import Texture

from asharena.game.scene.library import FIGURES, SHIELDS, WEAPONS, fault
from asharena.game.scene.palette import side_colour
from asharena.game.scene.portraits import portrait
from asharena.game.ui.hud.art import Emblem
from asharena.game.ui.hud.theme import Colour
from asharena.packs.build.model_files import is_file_name
from asharena.packs.titles import title_of
from sim.combat.profiles import outfit_of
from sim.specs.content import Content
from sim.specs.scenario import Scenario
from sim.specs.soldier import Soldier

SIDE_SHAPES: tuple[Emblem, ...] = ("disc", "diamond")
PLAIN_WEAPONS = {"ranged": "crossbow", "melee": "sword", "thrown": "javelin"}


def _word(definitions: Mapping[str, Any], name: str, known: Collection[str], plain: str) -> str:
    word = definitions[name].model or name
    return word if word in known else plain


@dataclass(frozen=True)
class UnitLook:
    """The names of one soldier's models. `weapons` are by kind, and `carried` has the main one first."""

    model: str | Path
    colour: Colour
    weapons: dict[str, str]
    carried: tuple[str, ...]
    shield: str | None


class Appearance:
    """`problems` names the models that cannot be drawn. Their wearers are plain soldiers."""

    def __init__(self, base: ShowBase, content: Content, scenario: Scenario) -> None:
        self.content = content
        self.scenario = scenario
        self._sides = sorted(scenario.sides, key=lambda side: side != "blue")  # also when red moves first
        self.shapes = dict(zip(self._sides, cycle(SIDE_SHAPES)))
        self.problems: list[str] = []
        self._base = base
        self.set_colours(colour_blind=False)

    def set_colours(self, colour_blind: bool) -> None:
        """Give the sides their own colours, or two that everyone can tell apart."""
        self.colour_blind = colour_blind
        self.colours = {side: side_colour(side, index, colour_blind) for index, side in enumerate(self._sides)}
        self.looks = {soldier.id: self._look(side, soldier) for side, soldier in self.scenario.roster()}

    def portrait(self, unit: str) -> Texture:
        return portrait(self._base, self.looks[unit].model, self.looks[unit].colour)

    def class_portrait(self, class_id: str | None, colour: Colour) -> Texture:
        """The portrait of someone who is not in the scenario."""
        return portrait(
            self._base, self._figure(class_id) if class_id and class_id in self.content.classes else "soldier", colour
        )

    def side_name(self, side: str) -> str:
        return title_of(self.scenario.sides, side)

    def weapon_word(self, weapon: str) -> str:
        return _word(self.content.weapons, weapon, WEAPONS, PLAIN_WEAPONS[self.content.weapons[weapon].kind])

    def _figure(self, class_id: str) -> str | Path:
        model = self.content.classes[class_id].model
        if is_file_name(model):
            if (problem := fault(model, is_figure=True)) is None:
                return Path(model)
            self.problems.append(problem)
        return _word(self.content.classes, class_id, FIGURES, "soldier")

    def _look(self, side: str, soldier: Soldier) -> UnitLook:
        outfit = outfit_of(self.content, soldier)
        weapons = {kind: self.weapon_word(weapon) for kind, weapon in outfit.weapons.items()}
        return UnitLook(
            self._figure(soldier.class_id),
            self.colours[side],
            weapons,
            tuple(word for kind, word in reversed(weapons.items()) if kind != "thrown"),
            outfit.shield and _word(self.content.items, outfit.shield, SHIELDS, SHIELDS[0]),
        )
