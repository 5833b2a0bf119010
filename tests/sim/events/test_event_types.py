"""Events fit their types. The playthroughs check their own events; this checks the kinds that they lack."""

import pytest

from sim.commands import Tune
from sim.events import EVENT_TYPES, of_kind
from sim.events.moving import WaitEvent
from sim.fog import seen_by
from tests.playthroughs.catalogue import PLAYTHROUGHS
from tests.sim.events.fitting import fits_its_type
from tests.sim.helpers import SILENT, blue, drill
from tests.sim.random_play import BRAWLS, played


def rare_events():
    """Of ammunition, income, a retreat, a trap, and a soldier who is not rescued."""
    scenario = {
        "sides.blue.orders": ["supply"],
        "sides.blue.rescue": {"phases": 1},
        "camps": {"home": {"at": (500, 500), "owner": "blue"}},
        "traps": [{"at": (900, 300), "radius": 24, "side": "red", "effects": [{"damage": 2000}]}],
    }
    traits = {"leads": {"when": "always", "modifiers": {"command_points": 1}}}
    soldiers = blue(pot={"ammo": 2}), blue("y", (300, 300), traits=["leads"]), blue("z", (700, 300))
    orders = {"supply": {"effects": [{"ammo": 1}]}}
    battle = drill(*soldiers, rules=SILENT, scenario=scenario, traits=traits, orders=orders)
    battle.throw((900, 900)), battle.end_activation(), battle.order("supply")
    battle.activate("a"), battle.retreat(), battle.activate("z"), battle.move((1100, 300)), battle.pass_phases(3)
    return battle.log


def test_every_kind_fits_its_type_in_the_log_and_as_each_side_sees_it():
    tuning = drill().battle.apply(Tune(changes={"classes": {"a": {"health": 50}}}))
    events = [*tuning, *rare_events(), *played(BRAWLS[0]).events, *played(BRAWLS[-3]).events]
    shown = [*events, *seen_by(events, "blue"), *seen_by(events, "red")]
    assert [event for event in shown if not fits_its_type(event)] == []
    lines = (line for each in PLAYTHROUGHS for line in each.path.read_text(encoding="utf-8").splitlines())
    stored = {line.split()[0] for line in lines if line.startswith(" ")}
    assert stored | {event["event"] for event in events} == EVENT_TYPES.keys() - {"turn"}  # the toy scheme's


@pytest.mark.parametrize("change", [{"ticks": 1.0}, {"ticks": True}, {"unit": None}, {"gait": "run"}, {"seen_by": [1]}])
def test_a_wrong_value_or_a_stray_key_does_not_fit(change):
    wait, *_ = of_kind(drill().wait(1), WaitEvent)
    assert fits_its_type(wait)
    assert not fits_its_type(wait | change)
