"""A warband's way through a campaign: its camp, its battles' make-up and their rewards (W3-W9). Knows no screen."""

from asharena.warband.warband import Warband

__all__ = ["Warband"]
