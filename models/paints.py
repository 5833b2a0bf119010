"""The paint box. A paint is red, green and blue as displayed, then a finish that the figure shader reads."""

Paint = tuple[float, float, float, float]

MATTE = 1.0
METAL = 0.75  # catches a highlight
DETAIL = 0.5  # too small for an ink outline
DYED = 0.25  # multiplied by the side's colour


def paint(code: str, finish: float = MATTE) -> Paint:
    """A paint from six hexadecimal digits."""
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255, finish


def fine(colour: Paint) -> Paint:
    """The same colour with no outline."""
    return colour[0], colour[1], colour[2], DETAIL


SIDE = paint("ffffff", DYED)
SIDE_DARK = paint("b4b0b8", DYED)

FAIR = paint("f8d2b0")
TAN = paint("e6b080")
BROWN = paint("b97e55")

BLACK = paint("3d3438")
CHESTNUT = paint("7a4a2c")
GINGER = paint("d9742f")
BLOND = paint("f0cd72")
WHITE = paint("f8f3e6")

LINEN = paint("eee0bf")
LEATHER = paint("9a6238")
DARK_LEATHER = paint("5f4130")
BUFF = paint("d8b678")
MOSS = paint("75804c")
SLATE = paint("6a6872")
FUR = paint("a9a39c")
BEARSKIN = paint("7d5c42")
WOOD = paint("b07e4a")
DARK_WOOD = paint("7b5032")
CLAY = paint("cf7a48")
FLAME = paint("ffb02e")
WICKER = paint("c9a562")
EARTH = paint("86674a")
HIDE = paint("a39a9e")
PINK = paint("d9a9a2")

STEEL = paint("c5ced6", METAL)
IRON = paint("8b939e", METAL)
BRONZE = paint("dca64a", METAL)
GOLD = paint("f3c64f", METAL)

INK = paint("33231f", DETAIL)
LIPS = paint("a8503f", DETAIL)
