"""The colours of the interface."""

Colour = tuple[float, float, float]

WHITE: Colour = (1.0, 1.0, 1.0)
INK: Colour = (0.2, 0.14, 0.11)
FADED: Colour = (0.35, 0.28, 0.21)
GREYED: Colour = (0.53, 0.47, 0.39)
PAPER: Colour = (0.97, 0.93, 0.82)
CREAM: Colour = (1.0, 0.98, 0.92)
SHADE: Colour = (0.85, 0.79, 0.65)
GOLD: Colour = (0.98, 0.8, 0.36)
AMBER: Colour = (0.91, 0.54, 0.15)
BLOOD: Colour = (0.7, 0.14, 0.11)
FLAME: Colour = (0.93, 0.25, 0.17)
MOSS: Colour = (0.24, 0.45, 0.17)
LEAF: Colour = (0.45, 0.68, 0.28)
SKY: Colour = (0.36, 0.66, 0.9)

# For colour-blind players good is blue, not green, and so differs from bad on the axis of hue that they keep.
SAFE: dict[Colour, Colour] = {MOSS: (0.05, 0.33, 0.68), LEAF: (0.3, 0.6, 0.92)}


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def health_colour(share: float) -> Colour:
    return LEAF if share > 0.5 else AMBER if share > 0.25 else FLAME
