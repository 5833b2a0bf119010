from itertools import combinations

import numpy as np
import pytest
from PIL import Image, ImageDraw

from models.outfits import FIGURES
from models.paints import DYED


@pytest.fixture(scope="module")
def figures():
    return {name: dress() for name, dress in FIGURES.items()}


def silhouette(mesh, across):
    image = Image.new("1", (64, 96))
    for corners in mesh.points[mesh.triangles][..., [across, 2]] + (32, 0):
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 1)
    return np.asarray(image)


def test_every_point_is_wholly_bound_to_at_most_four_joints(figures):
    for name, mesh in figures.items():
        assert np.allclose(mesh.weights.sum(axis=1), 1), name
        assert (mesh.weights > 0).sum(axis=1).max() <= 4, name


def test_every_figure_stands_on_the_ground_and_is_a_person_tall_under_its_hat(figures):
    for name, mesh in figures.items():
        assert mesh.points[:, 2].min() == pytest.approx(0), name
        assert 70 < mesh.points[:, 2].max() < 90, name


def test_every_figure_wears_plenty_of_its_sides_colour(figures):
    for name, mesh in figures.items():
        first, second, third = mesh.points[mesh.triangles].transpose(1, 0, 2)
        areas = np.linalg.norm(np.cross(second - first, third - first), axis=1)
        assert areas[mesh.paints[mesh.triangles[:, 0], 3] == DYED].sum() > 0.15 * areas.sum(), name


def test_no_two_silhouettes_are_alike_even_unarmed(figures):
    shapes = {name: np.hstack([silhouette(mesh, 0), silhouette(mesh, 1)]) for name, mesh in figures.items()}
    for first, second in combinations(shapes, 2):
        assert (shapes[first] ^ shapes[second]).sum() > 0.1 * (shapes[first] | shapes[second]).sum(), (first, second)
