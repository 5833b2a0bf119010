"""The danger grid and the lookout from a spot."""

import pytest

from sim.forecast import Sightlines, danger_of, sight_from
from tests.sim.helpers import BLADE, TEST, blue, drill, red, wall


def danger_at(view, x, y, sightlines=None):
    danger = danger_of(view, sightlines)
    return danger.damage[int(x // danger.cell), int(y // danger.cell)]


def running_hit(view):
    return 0.8 * 0.6 * view.ruleset.gaits.run.hit


def test_danger_follows_cover_and_the_watchers_arcs():
    view = drill(red(facing="north"), solids=[wall(at=(500, 1300))]).view
    burst = 10 * running_hit(view)
    assert danger_at(view, 720, 1300) == pytest.approx(burst)
    assert 0 < danger_at(view, 900, 1100) < burst / 2
    assert danger_at(view, 500, 700) == danger_at(view, 500, 1340) == 0


def test_a_watcher_that_has_spotted_the_mover_is_dangerous_all_round():
    view = drill().view
    assert danger_at(view, 500, 1300) == pytest.approx(10 * running_hit(view))


def test_a_swordsman_is_dangerous_only_in_its_zone():
    view = drill(red(gun=None, blade=BLADE)).view
    assert danger_at(view, 500, 1000) > 0 == danger_at(view, 500, 900)


def test_kept_sightlines_follow_a_change_of_stance_and_a_watchers_move():
    started, sightlines = drill(solids=[wall(36)]), Sightlines()

    def agrees_with_fresh():
        view = started.view
        assert [sightlines.prepare(view), sightlines.prepare(view)] == [True, False]
        assert (danger_of(view, sightlines).damage == danger_of(view).damage).all()
        return danger_at(view, 500, 490, sightlines)

    standing = agrees_with_fresh()
    started.stance(True)
    assert standing > 0 == agrees_with_fresh()
    started.pass_phases(then="b")
    started.move((1000, 480))
    started.end_activation(facing="west")
    started.end_phase()
    started.activate("a")
    assert agrees_with_fresh() > 0


@pytest.mark.parametrize("crouched", [False, True])
def test_a_lookout_gives_what_standing_there_gives(crouched):
    def placed(at):
        return drill(blue(at=at, crouched=crouched), red(gun={"aim_time": 0}), solids=[wall(30)])

    (prospect,) = sight_from(placed((900, 500)).view, (500, 500), crouched)
    there = placed((500, 500))
    assert prospect.shot == pytest.approx(there.view.attacks()[0].chance)
    reading = there.wait(4 * TEST).readings()[-1]
    assert prospect.exposure == reading["exposure"] < 1
    assert (prospect.fire is None) == (reading["verdict"] == "covered") == crouched


def test_a_lookout_says_why_an_enemy_could_not_fire():
    watchers = red("c", (2300, 500), "east"), red("d", (1500, 1500), "north")
    view = drill(*watchers).view
    prospects = {each.unit: each for each in sight_from(view, (700, 500))}
    assert (prospects["c"].verdict, prospects["c"].shot, prospects["c"].seen) == ("out_of_range", None, 1)
    assert (prospects["d"].blind_spot, prospects["d"].verdict) == ("behind", None)


def test_a_lookout_behind_a_wall_sees_nobody():
    view = drill(blue(at=(900, 500)), solids=[wall()]).view
    (prospect,) = sight_from(view, (500, 500))
    assert (prospect.seen, prospect.shot, prospect.exposure, prospect.detail) == (0, None, 0, "hidden")
