import numpy as np
import pytest
from PIL import Image, ImageDraw

from models.catalogue import BODIES
from models.paints import DYED, METAL
from models.skeleton import MOST_JOINTS


@pytest.fixture(scope="module", params=BODIES)
def body(request):
    return BODIES[request.param], BODIES[request.param].shape()


def areas_of(mesh):
    first, second, third = mesh.points[mesh.triangles].transpose(1, 0, 2)
    return np.cross(second - first, third - first) / 2


def test_every_point_is_wholly_bound_to_at_most_four_of_its_own_joints(body):
    model, mesh = body
    count = len(model.skeleton.joints)
    assert count <= MOST_JOINTS and np.allclose(mesh.weights[:, :count].sum(axis=1), 1)
    assert (mesh.weights > 1e-4).sum(axis=1).max() <= 4


@pytest.mark.parametrize("across", [0, 1], ids=["from ahead", "from beside"])
def test_it_fills_the_box_that_is_cover_and_little_of_it_stands_outside(body, across):
    model, mesh = body
    image = Image.new("1", (200, 160))
    for corners in mesh.points[mesh.triangles][..., [across, 2]] + (100, 0):
        ImageDraw.Draw(image).polygon(corners.ravel().tolist(), 1)
    drawn, half = np.asarray(image), model.size[across] // 2
    inside = drawn[: model.size[2], 100 - half : 100 + half]
    assert inside.mean() > 0.6 and inside.sum() > 0.85 * drawn.sum()
    assert mesh.points[:, 2].min() == pytest.approx(0, abs=1)


def test_it_wears_plenty_of_its_sides_colour(body):
    _, mesh = body
    areas = np.linalg.norm(areas_of(mesh), axis=1)
    assert areas[mesh.paints[mesh.triangles[:, 0], 3] == DYED].sum() > 0.08 * areas.sum()


def test_its_clips_move_only_joints_that_it_has_and_loop_without_a_jump(body):
    model, _ = body
    for name, motion in model.motions().items():
        first, last = motion.moves_at(0), motion.moves_at(motion.duration)
        moved = {
            joint for joint in motion.moves_at(motion.duration / 2) if f"{joint}_foot" not in model.skeleton.joints
        }
        assert moved <= set(model.skeleton.joints), name
        if name in ("idle", "walk"):
            assert all(np.allclose(first[joint], last[joint], atol=1e-6) for joint in first), name


def test_the_wagon_shows_iron_to_the_front_and_none_to_the_back():
    mesh = BODIES["war_wagon"].shape()
    ahead, middles = areas_of(mesh)[:, 1], mesh.points[mesh.triangles].mean(axis=1)
    is_iron = mesh.paints[mesh.triangles[:, 0], 3] == METAL
    face = 80 * 84
    assert ahead[is_iron & (ahead > 0) & (middles[:, 1] > 40)].sum() > 0.5 * face
    assert -ahead[is_iron & (ahead < 0) & (middles[:, 1] < -20)].sum() < 0.15 * face
