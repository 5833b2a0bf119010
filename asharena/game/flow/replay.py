"""Opens a stored battle in the replay viewer."""

from functools import cache, partial, reduce

from asharena.explain.lineup import Lineup
from asharena.game.battle.display.field import Field
from asharena.game.battle.display.shown_state import ShownState
from asharena.game.battle.review.viewer import tunings_of
from asharena.game.flow.parts import combat_parts
from asharena.game.ui.app import BaseApp
from asharena.records import HUMAN, Record, Recording
from sim.space.layout import build_layout
from sim.space.space import Space


def watch_record(app: BaseApp, record: Record) -> None:
    """Open the viewer, in place of everything else, on a record that has passed `check_viewable`."""
    content = record.read_content()
    scenario = content.scenarios[record.summary.scenario]
    people = [side for side, player in record.summary.players.items() if player == HUMAN]
    app.pop(down_to=0)
    app.stage(None)
    space = Space(build_layout(content.maps[scenario.map], content.props))
    first = Lineup(content, scenario)
    last = reduce(Lineup.after, tunings_of(record), first)
    parts = combat_parts(content, scenario)
    app.stage(field := Field(app, last.content, scenario, space, ShownState(scenario), parts.display))
    field.first_cast = first
    resume = cache(partial(Recording.resume, record))
    side = people[0] if people and set(people).isdisjoint(scenario.enemies_of(people[0])) else None
    app.push(parts.viewer(app, field, record.events, side, resume))
