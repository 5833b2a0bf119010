"""Draws a map for its designer: the ground on the left, and who sees what on the right. Never imports Panda3D."""

from asharena.atlas.map_image import draw_map

__all__ = ["draw_map"]
