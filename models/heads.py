"""Faces, hair and headgear. Parts are modelled about the centre of the skull; `head` sets them on the neck."""

import numpy as np

from models.mesh import Mesh, Point, ball, join, lathe, plate, tube
from models.paints import INK, LIPS, WHITE, Paint, fine

CENTRE = (0, 0.6, 63.2)
SKULL = [(-7, 0), (-6.2, 3.3), (-3.8, 5.8), (-0.5, 6.8), (3, 6.6), (5.8, 4.4), (7.2, 0)]


def head(*parts: Mesh) -> Mesh:
    """The parts joined and bound to the neck."""
    return join(parts).moved(*CENTRE).on("head")


def on_face(x: float, z: float, proud: float = 0) -> Point:
    """The point on the front of the skull that is seen at (x, z)."""
    radius = np.interp(z, *np.array(SKULL).T)
    return x, float(np.sqrt(radius**2 - x**2)) + proud, z


def face(skin: Paint, brows: Paint, frown: float = 0.3) -> Mesh:
    """A skull with its features. `frown` lowers the inner ends of the brows."""
    blush = fine((skin[0], skin[1] * 0.8, skin[2] * 0.8, 1))
    half = join(
        [
            ball(on_face(2.7, -0.3, -0.25), (0.9, 0.55, 1.45), INK),
            ball(on_face(2.9, 0.25, 0.2), 0.33, fine(WHITE), 4),
            tube([on_face(1.4, 2.1 - frown), on_face(4.2, 2.1 + frown / 2)], 0.42, fine(brows), 3),
            ball(on_face(4.1, -2.6, -0.45), (1.2, 0.7, 0.8), blush, 5),
            ball((6.7, -0.3, -1), (0.9, 1.2, 1.7), skin, 4),
        ]
    )
    nose = ball(on_face(0, -1.8), (1.0, 1.3, 1.1), fine((skin[0], skin[1] * 0.9, skin[2] * 0.86, 1)), 5)
    mouth = tube([on_face(-1.5, -3.7), on_face(0, -4.2), on_face(1.5, -3.7)], 0.3, LIPS, 3)
    neck = lathe([(-10, 2.9), (-5, 2.6)], skin, 6).moved(y=-0.6)
    return join([lathe(SKULL, skin, 12), half.paired(), nose, mouth, neck])


def hair(colour: Paint, low: float = -4.5) -> Mesh:
    """Hair round the back and sides, in locks that end at `low`."""
    cap = lathe([(low, 6.2), (low / 2, 7.3), (0.5, 7.6), (4, 6.9)], colour, 10, arc=(78, 282))
    cap.points[:11:2, 2] += 2.2
    return cap


def fringe(colour: Paint) -> Mesh:
    """A full head of hair, with locks over the brow."""
    locks = (ball(on_face(x, 4.2, -0.5), (2.5, 1.8, 1.9), colour, 5) for x in (-3.6, 0, 3.6))
    return join([hair(colour), dome(colour), *locks])


def beard(colour: Paint, length: float = 6) -> Mesh:
    """A full beard that hangs `length` below the chin."""
    hanging = lathe([(-7 - length, 0), (-6 - length / 2, 3.2), (-6, 5), (-4.4, 4.6), (-4.4, 0)], colour, 7, 0.75)
    whiskers = lathe([(-6.5, 4.6), (-4, 6.6), (-2.4, 6.7)], colour, 3, arc=(35, 100)).paired()
    return hanging.moved(y=3.4) + whiskers + moustache(colour)


def moustache(colour: Paint, curl: float = -1.2) -> Mesh:
    """Its tips rise by `curl`."""
    return tube([(0.1, 6.7, -3), (2.2, 6.5, -3.5), (4.8, 5.7, -3.2 + curl)], [0.6, 1.0, 0], colour, 4).paired()


def braid(colour: Paint, path: list[Point], width: float = 1.7) -> Mesh:
    """A plait: beads of hair along a path."""
    return join(ball(point, (width, width, width * 1.5), colour, 4) for point in path)


def dome(colour: Paint, peak: float = 8.4) -> Mesh:
    """A cap or helmet bowl that leaves the brows free."""
    return lathe([(3, 0), (3, 7.4), (5.4, 6.4), ((peak + 6.4) / 2, 3.7), (peak, 0)], colour)


def band(colour: Paint, height: float = 3.6, radius: float = 7.7) -> Mesh:
    """A rim or headband."""
    return lathe(
        [(height - 0.9, radius - 1), (height - 0.9, radius), (height + 0.9, radius - 0.2), (height + 1, 6)], colour
    )


def brim(colour: Paint, radius: float, droop: float) -> Mesh:
    """A brim whose edge is `droop` lower than its root."""
    return lathe([(3.4, 6), (3.6 - droop, radius), (5, 6)], colour, 12)


def neck_guard(colour: Paint, front: float = 62) -> Mesh:
    """Plates over the cheeks and nape, open within `front` degrees of the nose."""
    return lathe([(-6.5, 5), (-6.5, 7.8), (-2, 7.7), (3.2, 7.6)], colour, 8, arc=(front, 360 - front))


def hood(colour: Paint) -> Mesh:
    """Cloth round the head, open at the face."""
    cowl = lathe([(-7.5, 5.5), (-4, 7.7), (0, 8.3), (3.4, 8.1)], colour, 8, arc=(52, 308))
    crown = lathe([(3.2, 0), (3.2, 8.1), (6.4, 6.4), (9, 0)], colour)
    angles = np.radians(np.linspace(-150, 150, 9))
    edge = tube([(6.3 * np.sin(a), 5.3 + 1.3 * np.cos(a), -1.6 + 6 * np.cos(a)) for a in angles], 1.1, colour, 4)
    return cowl + crown + edge


def feather(colour: Paint, length: float) -> Mesh:
    """A plume that rises from the origin and curls back."""
    path = np.array([(0, 0, 0), (0, -0.05, 0.4), (0, -0.25, 0.8), (0, -0.6, 0.95), (0, -0.9, 0.75)]) * length
    return tube(path.tolist(), np.array([0.03, 0.13, 0.18, 0.15, 0]) * length, colour).scaled(x=0.7)


def crest(colour: Paint, radius: float, thickness: float = 5, spikes: float = 0) -> Mesh:
    """A fan of horsehair from brow to nape; `spikes` notches its edge."""
    angles = np.radians(np.linspace(35, 185, 11))
    reach = radius - spikes * (np.arange(len(angles)) % 2)
    edge = [(float(r * np.cos(a)), float(2 + r * np.sin(a))) for a, r in zip(angles, reach, strict=True)]
    return plate([(3, 5), *edge, (-5, 1)], thickness, colour)
