"""A map as a picture for its designer: its ground on one sheet, and who sees what on another. Never imports Panda3D."""

from asharena.atlas.map_image import draw_map

__all__ = ["draw_map"]
