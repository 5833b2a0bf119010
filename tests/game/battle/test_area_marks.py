"""Circles on the ground are drawn, and judged, where the rules say that they hold.

The yard's wall covers x from 180 to 220 and y from 600 to 1000.
"""

import pytest

from asharena.game.battle.display.area_marks import RingStyle, camp_or_zone, effect_circle, zone_of_control
from asharena.game.schemes.blitz.command_view import CommandView
from asharena.game.ui.hud.theme import GOLD
from sim.specs.effects import Skill
from sim.specs.scenario import Zone
from tests.game.yard import unit, yard

HEAL = [{"heal": 1}]
STYLE = RingStyle(GOLD)
MARKS = {
    "zone of control": lambda view, at: zone_of_control(view.space, 48, at, 128),
    "camp": lambda view, at: camp_or_zone(view.space, 48, Zone(at=at, radius=128), STYLE),
    "skill": lambda view, at: effect_circle(view, at, Skill(radius=128, effects=HEAL), STYLE),
}


class Drawn:
    """Stands in for `Marks`. Each method returns whether the mark covers a place."""

    def ring(self, centre, radius, *style):
        return lambda x, y: (x - centre[0]) ** 2 + (y - centre[1]) ** 2 <= radius**2

    def region(self, mask, origin, cell, *style):
        return lambda x, y: mask[int((y - origin[1]) / cell), int((x - origin[0]) / cell)]


@pytest.mark.parametrize("kind", MARKS)
def test_a_circle_stops_at_a_wall(content, kind):
    covers = MARKS[kind](yard(content).battle.view("blue"), (250, 760)).make(Drawn())
    assert covers(360, 760) and covers(240, 860)
    assert not covers(150, 760)


@pytest.mark.parametrize("kind", MARKS)
def test_a_circle_in_the_open_stays_a_ring(content, kind):
    marks = Drawn()
    marks.region = None
    assert MARKS[kind](yard(content).battle.view("blue"), (800, 760)).make(marks)(680, 760)


def test_what_passes_through_solids_is_drawn_whole(content):
    view, camp = yard(content).battle.view("blue"), Zone(at=(250, 760), radius=128, through_solids=True)
    for mark in (
        camp_or_zone(view.space, 48, camp, STYLE),
        effect_circle(view, camp.at, Skill(radius=128, through_solids=True, effects=HEAL), STYLE),
    ):
        assert mark.make(Drawn())(150, 760)


def test_a_goal_loses_its_ring_when_its_objective_is_replaced(player, content):
    sides = content.scenarios["yard"].model_dump(mode="json")["sides"]
    sides["blue"]["objectives"] = [{"kind": "reach", "zone": "first"}]
    zones = {"first": {"name": "First", "at": [1400, 1400]}, "second": {"name": "Second", "at": [400, 1400]}}
    trigger = {"when": {"phase": 3}, "objectives": {"blue": [{"kind": "reach", "zone": "second"}]}}
    blue, red = [unit("ada", "dummy", 800, 400)], [unit("rex", "dummy", 1500, 900)]
    player.start(yard(content, blue, red, sides=sides, zones=zones, triggers=[trigger]))
    assert [zone.name for zone in player.app.field.goal_zones()] == ["First", "Second"]
    player.end_phase()
    player.match.hurrying = True
    player.until(lambda: player.match.shown.phase == 3 and isinstance(player.mode, CommandView))
    assert [zone.name for zone in player.app.field.goal_zones()] == ["Second"]
