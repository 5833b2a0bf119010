"""Draws a map for its designer: the ground, who sees what, and each upper storey. Never imports Panda3D."""

from asharena.atlas.map_image import draw_map

__all__ = ["draw_map"]
