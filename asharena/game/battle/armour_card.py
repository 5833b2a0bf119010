"""A unit's armour on its card: one number, or one for each side (B47)."""

from asharena.game.battle import cards
from asharena.game.ui.hud.theme import CREAM, FADED, GOLD
from asharena.game.ui.hud.widgets import MIDDLE, Box, Column, Row, Text, Widget
from sim.view.units import UnitView

SIDES = ("front", "flank", "back")
_LABEL = 60


def armour_lines(unit: UnitView, struck: str | None = None) -> list[Widget]:
    """The side that an attack would strike is lit."""
    if len(set(unit.armour_by_side)) == 1:
        return [cards.fact("Armour", str(unit.armour))]
    width = (cards.WIDTH - _LABEL) / len(SIDES) - 12

    def plate(side: str, armour: int) -> Widget:
        words = Text(str(armour), 17, "bold", width=width, align=MIDDLE), Text(side, 13, width=width, align=MIDDLE)
        return Box(Column(*words, gap=-3), "card", GOLD if side == struck else CREAM, (2, 1))

    return [Row(Text("Armour", 15, colour=FADED, width=_LABEL), *map(plate, SIDES, unit.armour_by_side), gap=2)]
