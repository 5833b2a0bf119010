"""Where a soldier's weapons and shield are: in the hands, on the back or on the ground."""

from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import NodePath

from asharena.game.scene import library
from asharena.game.scene.cameras import SUN
from asharena.game.scene.library import WEAPONS
from asharena.game.scene.skinned_figure import SkinnedFigure

TWO_HANDED = ("crossbow", "musket", "bow", "axe", "pole")

# Where a spare weapon hangs from the chest, by hold: position, then heading, pitch and roll.
SLUNG = (2, -10, 0, 90, 62, 90)
AT_THE_HIP = (-10, 3, -4, 186, -48, 0)
DROPPED = (22, 6, 2, 50, 0, 90)  # from the feet
STOWED = {
    "blade": AT_THE_HIP,
    "pistol": AT_THE_HIP,
    "sling": (-9, 0, -6, 0, -90, 0),
    "pot": (-10, -5, -11, 0, 0, 0),
    "bow": (0, -10, 2, 90, 28, 0),
}


class Holding(NamedTuple):
    """The weapon or tool in hand, whether an arm is free for a shield, and whether the melee weapon is dropped."""

    weapon: str | None
    arm_is_free: bool
    is_disarmed: bool


class Kit:
    """A soldier's things, of which `bears_shield` tells whether the shield is on its arm."""

    def __init__(self, figure: SkinnedFigure, weapons: Sequence[str], shield: str | None) -> None:
        self.bears_shield = False
        self._figure, self._weapons, self._shield = figure, weapons, shield
        self._holding: Holding | None = None
        self._pieces: list[NodePath] = []
        self._bows: tuple[NodePath, NodePath] | None = None

    def show(self, holding: Holding, bow_is_drawn: bool) -> None:
        if holding != self._holding:
            self._holding = holding
            self._arrange(*holding)
        if self._bows:
            self._bows[bow_is_drawn].show()
            self._bows[not bow_is_drawn].hide()

    def _arrange(self, weapon: str | None, arm_is_free: bool, is_disarmed: bool) -> None:
        """Put the weapon in the hands, and on the back whatever they have no room for."""
        for piece in self._pieces:
            piece.remove_node()
        self._pieces, self._bows = [], None
        dropped = [word for word in self._weapons if is_disarmed and not WEAPONS[word].missile]
        held = WEAPONS[weapon] if weapon else None
        if weapon and held and held.hold == "bow":
            self._bows = self._give(weapon, "left_hand"), self._give(f"{weapon}_drawn", "left_hand")
        elif weapon and held and weapon not in dropped:
            for hand in ("right_hand", "left_hand")[: 1 + held.paired]:
                self._give(weapon, hand)
        takes_both = held is not None and (held.hold in TWO_HANDED or held.paired)
        self.bears_shield = bool(self._shield) and arm_is_free and not takes_both
        if self._shield and self.bears_shield:
            self._give(self._shield, "left_hand")
        elif self._shield:
            self._give(self._shield, "chest").set_pos_hpr(0, -10.5, 0, 180, 0, 0)
        for word in dropped:
            self._pieces.append(library.kit(word, self._figure.root))
            self._pieces[-1].set_pos_hpr(*DROPPED)
        spares = (word for word in reversed(self._weapons) if word not in (weapon, *dropped))
        for place, word in {STOWED.get(WEAPONS[word].hold, SLUNG): word for word in spares}.items():
            piece = self._give(word, "chest")
            piece.set_pos_hpr(*place)
            piece.hide(SUN)

    def _give(self, word: str, joint: str) -> NodePath:
        self._pieces.append(library.kit(word, self._figure.joints[joint]))
        return self._pieces[-1]
