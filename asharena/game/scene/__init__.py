"""The painted world: land, soldiers, marks and effects. It shows what it is told and decides nothing."""

from asharena.game.scene.display import PRC, Quality, best_quality
from asharena.game.scene.effects import Cloud
from asharena.game.scene.library import FIGURES, SHIELDS, WEAPONS, ModelError
from asharena.game.scene.marks import Mark
from asharena.game.scene.palette import INK, PAPER, side_colour
from asharena.game.scene.portraits import portrait
from asharena.game.scene.soldier import Soldier, Timing
from asharena.game.scene.stage import Stage

__all__ = [
    "FIGURES", "INK", "PAPER", "PRC", "SHIELDS", "WEAPONS", "Cloud", "Mark", "ModelError", "Quality", "Soldier",
    "Stage", "Timing", "best_quality", "portrait", "side_colour",
]  # fmt: skip
