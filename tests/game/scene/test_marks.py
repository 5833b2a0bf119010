import numpy as np
import pytest

MAGENTA = (1, 0, 1)


@pytest.fixture
def marked(stage, viewer):
    """Whether marks made since the test began have changed the picture at a point on the ground."""
    viewer.look((300, 100, 1100), (300, 600, 0))
    bare = viewer.screen(stage)

    def is_marked(x, y, z=None):
        point = (x, y, stage.height_at(x, y) if z is None else z)
        return np.abs(viewer.colour_at(viewer.screen(stage) - bare, point, 1)).max() > 0.04

    return is_marked


def test_a_ring_lies_on_the_hill_and_moves(stage, marked):
    ring = stage.marks.ring(np.array([200, 700]), 100, np.float64(MAGENTA), width=np.float64(6))
    assert marked(200, 800) and marked(200, 600) and not marked(200, 700)
    ring.move(300, 500)
    assert marked(400, 500) and not marked(200, 800)
    ring.hide()
    assert not marked(400, 500)
    ring.show()
    assert marked(400, 500)
    ring.remove()
    assert not marked(400, 500)


def test_an_arc_opens_towards_its_facing(stage, marked):
    stage.marks.arc((300, 500), 200, 90, 90, MAGENTA)
    assert marked(400, 500) and marked(400, 580)
    assert not marked(200, 500) and not marked(340, 600)


@pytest.mark.parametrize("kind", ["region", "heat"])
def test_a_grid_has_rows_going_north_from_its_corner(stage, marked, kind):
    cells = np.zeros((20, 30), bool)
    cells[2:8, 18:28] = True
    getattr(stage.marks, kind)(cells, np.array([100.0, 300]), np.float64(16), np.float32(MAGENTA))
    assert marked(400, 345) and marked(535, 415)
    assert not any(marked(x, y) for x, y in [(365, 380), (572, 380), (460, 310), (460, 452), (180, 660)])


def test_routes_lines_and_badges_are_where_they_are_put(stage, marked):
    stage.marks.route(
        [(100, 300), (100, 300), (300, 300), (300, 450)], MAGENTA, markers=[((200, 400), MAGENTA, "square")]
    )
    stage.marks.lines((500, 300, 60), [(500, 500, 60), (400, 300, 60)], [MAGENTA, (0, 0, 1)], width=5)
    stage.marks.curve([(50, 500, 90), (150, 500, 90)], MAGENTA, width=5, dashed=False)
    stage.marks.token((350, 600), MAGENTA, "diamond")
    stage.marks.flag((600, 560), MAGENTA)
    places = [
        (200, 300),
        (300, 380),
        (200, 400),
        (500, 400, 60),
        (450, 300, 60),
        (100, 500, 90),
        (350, 600),
        (630, 550, 126),
    ]
    assert all(marked(*place) for place in places)
    stage.marks.clear()
    assert not any(marked(*place) for place in places)


def test_empty_marks_draw_nothing(stage, viewer):
    viewer.look((300, 100, 1100), (300, 600, 0))
    bare = viewer.screen(stage)
    stage.marks.route([], MAGENTA)
    stage.marks.route([(300, 500), (300, 500)], MAGENTA)
    stage.marks.lines((300, 500, 0), [], [])
    stage.marks.dots([], MAGENTA)
    stage.marks.region(np.zeros((3, 3), bool), (300, 500), 16, MAGENTA)
    stage.marks.heat(np.zeros((0, 0)), (300, 500), 16)
    assert np.array_equal(viewer.screen(stage), bare)
