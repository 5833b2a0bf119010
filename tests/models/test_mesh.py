import math

import numpy as np
import pytest

from models.mesh import ball, lathe, plate, tube
from models.paints import WOOD
from models.skeleton import INDEX


def volume(mesh):
    """Positive only if the mesh is closed and faces outward."""
    return np.linalg.det(mesh.points[mesh.triangles] + 50).sum() / 6


@pytest.mark.parametrize(
    ("mesh", "expected"),
    [
        (ball((1, 2, 3), (1, 2, 3), WOOD, 48), 4 / 3 * math.pi * 6),
        (lathe([(0, 0), (0, 2), (3, 0)], WOOD, 48), math.pi * 4),
        (tube([(0, 0, 0), (3, 4, 0)], 1, WOOD, 48), math.pi * 5),
        (tube([(0, 0, 0), (5, 0, 0)], 1, WOOD, 48), math.pi * 5),
        (plate([(0, 0), (3, 0), (3, 2), (0, 2)], 1, WOOD), 2),
        (plate([(0, 2), (3, 2), (3, 0), (0, 0)], 1, WOOD), 2),
        (ball((5, 0, 0), 1, WOOD, 48).turned(30, 40, 50).paired(), 8 / 3 * math.pi),
    ],
)
def test_shapes_are_closed_and_face_outward(mesh, expected):
    assert volume(mesh) == pytest.approx(expected, rel=0.01)


def test_a_mirror_image_follows_the_other_side():
    hands = ball((10, 0, 30), 2, WOOD).on("right_hand").paired()
    assert (hands.weights[:, INDEX["left_hand"]] == (hands.points[:, 0] < 0)).all()
