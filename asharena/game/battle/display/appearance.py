"""The model, colour and portrait of each soldier in a scenario."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from direct.showbase.ShowBase import ShowBase
from panda3d.core import Texture

from asharena.game.scene.library import FIGURES, SHIELDS, WEAPONS, fault
from asharena.game.scene.palette import side_colour
from asharena.game.scene.portraits import portrait
from asharena.game.ui.hud.art import Emblem
from asharena.game.ui.hud.theme import Colour
from asharena.game.ui.hud.widgets import Icon
from asharena.packs.build.model_files import is_file_name
from asharena.packs.titles import title_of
from asharena.side_styles import side_styles
from asharena.wording import listed
from sim.combat.magazines import MORE_SLOTS
from sim.combat.profiles import outfit_of
from sim.specs.content import Content
from sim.specs.scenario import Scenario
from sim.specs.soldier import Soldier

SIDE_SHAPES: tuple[Emblem, ...] = ("disc", "square", "triangle", "diamond")
PLAIN_WEAPONS = {"ranged": "crossbow", "melee": "sword", "thrown": "javelin"}


def _word(definitions: Mapping[str, Any], name: str, known: Collection[str], plain: str) -> str:
    word = definitions[name].model or name
    return word if word in known else plain


@dataclass(frozen=True)
class UnitLook:
    """The names of one soldier's models. `weapons` are by slot, and `carried` has the main one first.

    `body` is the box that an engine or a beast fills.
    """

    model: str | Path
    colour: Colour
    weapons: dict[str, str]
    carried: tuple[str, ...]
    shield: str | None
    body: tuple[int, int, int] | None


class Appearance:
    """`problems` names the models that cannot be drawn. Their wearers are plain soldiers."""

    def __init__(self, base: ShowBase, content: Content, scenario: Scenario) -> None:
        self.content = content
        self.scenario = scenario
        self._styles = side_styles(scenario.sides)
        self.shapes = {side: SIDE_SHAPES[style] for side, style in self._styles.items()}
        self.problems: list[str] = []
        self._base = base
        self.set_colours(colour_blind=False)

    def set_colours(self, colour_blind: bool) -> None:
        """Give the sides their own colours, or ones that everyone can tell apart."""
        self.colour_blind = colour_blind
        self.colours = {side: side_colour(side, style, colour_blind) for side, style in self._styles.items()}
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

    def side_names(self, sides: Iterable[str]) -> str:
        return listed(map(self.side_name, sides), "and")

    def sign(self, side: str, size: float = 18, opacity: float = 1.0) -> Icon:
        """The side's shape in its colour."""
        return Icon(self.shapes[side], size, self.colours[side], opacity)

    @property
    def has_many_sides(self) -> bool:
        return len(self._styles) > 2

    def weapon_word(self, weapon: str) -> str:
        return _word(self.content.weapons, weapon, WEAPONS, PLAIN_WEAPONS[self.content.weapons[weapon].kind])

    def _figure(self, class_id: str) -> str | Path:
        model = self.content.classes[class_id].model
        if is_file_name(model):
            if (problem := fault(model, is_figure=True)) is None:
                return Path(model)
            self.problems.append(problem)
        plain = "war_wagon" if self.content.classes[class_id].body else "soldier"
        return _word(self.content.classes, class_id, FIGURES, plain)

    def _look(self, side: str, soldier: Soldier) -> UnitLook:
        outfit = outfit_of(self.content, soldier)
        weapons = {kind: self.weapon_word(weapon) for kind, weapon in outfit.weapons.items()}
        body = self.content.classes[soldier.class_id].body
        further = [word for slot, word in weapons.items() if slot in MORE_SLOTS]
        return UnitLook(
            self._figure(soldier.class_id),
            self.colours[side],
            weapons,
            (*(word for slot, word in reversed(weapons.items()) if slot in ("ranged", "melee")), *further),
            outfit.shield and _word(self.content.items, outfit.shield, SHIELDS, SHIELDS[0]),
            body.size if body else None,
        )
