"""A campaign between battles: the warband, its camp, each mission's content and its rewards (W3-W9). Draws nothing."""

from asharena.warband.warband import Warband

__all__ = ["Warband"]
