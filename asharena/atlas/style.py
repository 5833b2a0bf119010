"""The sizes and colours of a map's picture."""

from asharena.atlas.canvas import Colour

Legend = list[tuple[Colour, str]]

SUPERSAMPLE = 2  # drawn this many times too large, and shrunk to smooth its edges
SIDE, MARGIN, HEAD, KEY_LINE, LEAST_WIDTH = (SUPERSAMPLE * pixels for pixels in (800, 56, 92, 22, 560))
# By style, and last for the lookout. Each side also has a shape, for readers who cannot tell the colours apart.
SIDES: list[Colour] = [(30, 100, 200), (215, 85, 10), (0, 140, 105), (190, 155, 0), (120, 60, 170)]
SHAPES = [("round", 24, 0), ("square", 4, 0), ("triangular", 3, 0), ("diamond", 4, 45)]  # with corners and rotation
LOW_GROUND, HIGH_GROUND = (176, 200, 150), (250, 238, 200)
TALL, LOW, FOLIAGE, OVERHEAD, BREAKABLE = (70, 60, 58), (200, 150, 60), (50, 120, 60), (150, 140, 135), (220, 30, 60)
FLOOR, STAIRS, WINDOW, BELOW = (236, 214, 184), (255, 252, 245), (70, 175, 225), (214, 208, 196)
LADDER, LAMP = (0, 115, 125), (240, 165, 0)
NO_HEADROOM = (95, 80, 120)
BARRED, CUT_OFF, PLACE = (110, 85, 70), (200, 40, 160), (130, 95, 0)
WATERS = {"water": (150, 200, 225), "deep_water": (70, 125, 180)}
BOTH = (183, 146, 135)  # what the two sides' washes come to
TRODDEN = (222, 205, 170)
