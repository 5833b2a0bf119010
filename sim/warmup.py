"""Compiling the kernels ahead of play, in steps that a progress bar can follow.

A kernel is compiled, or loaded from the cache, when it is first called, so the steps play a small battle in which
everything happens once.
"""

from collections.abc import Callable, Iterator

from sim import commands
from sim.ai import make_player
from sim.ai.navigation.post_graph import Posts
from sim.ai.valuation.move_planner import MovePlanner
from sim.ai.valuation.situation import Situation
from sim.battle import Battle
from sim.combat.odds import is_shielded, strike_from, support_odds
from sim.combat_models.steel.forecast import missiles
from sim.core.dice import roll
from sim.core.state_rows import Gait
from sim.core.tables import Reading
from sim.forecast import danger_of, forecast, sight_from
from sim.forecast.what_if import Mover, WhatIf
from sim.motion.driving import Swing, box_fits, clearance, room_to_turn
from sim.motion.stepping import plan_step
from sim.motion.traps import TrapRow, is_caught
from sim.reactions.fire import compare_in_queue
from sim.reactions.verdicts import hurts_enough
from sim.rules.areas import is_inside
from sim.rules.falling import drop_the_unsupported, fall_from_climb, landing_beyond
from sim.rules.moving import holding
from sim.rules.zone_shapes import ControlZone, discs_of, holds, holds_at, is_entered
from sim.sight.bearings import angle_off, turn_between
from sim.sight.body import body_point, visible_points
from sim.sight.boxes import enter_box, gap_to, reach_between
from sim.sight.casting import point_of, shaded_by
from sim.sight.knowledge import reveal_to
from sim.sight.light import in_lamplight
from sim.space.blocking import are_parted, can_touch, first_solid, solid_between
from sim.space.floors import are_level, has_room
from sim.space.volumes import enter_round
from sim.space.walking import can_stand
from sim.space.world import World
from sim.specs.content import Content
from sim.weapon_odds import WeaponOdds

_BLUE = [
    {"id": "runner", "class": "soldier", "at": [100, 200]},
    {"id": "fencer", "class": "fencer", "at": [900, 800], "facing": "north"},
]
_RED = [
    {"id": "watcher", "class": "soldier", "at": [600, 700], "facing": "south"},
    {"id": "guard", "class": "fencer", "at": [900, 840], "facing": "south"},
]
_LOFT = {
    "size": [512, 512],
    "solids": [{"at": [300, 200], "size": [96, 96, 90], "walkable": True}, {"at": [100, 130], "size": [400, 8, 30]}],
    "links": [{"from": [230, 200], "to": [270, 200]}],
}
_CONTENT = {
    "rulesets": {"standard": {"turn": {"vault_height": 40, "drop_height": 80}}},
    "weapons": {"bow": {"magazine": 9}, "sword": {"kind": "melee"}, "pot": {"kind": "thrown", "blast": 64}},
    "classes": {
        "soldier": {"health": 10_000, "weapon": "bow", "sidearm": "sword", "thrown": "pot"},
        "fencer": {"health": 10_000, "weapon": "sword"},
    },
    "maps": {
        "loft": _LOFT,
        "yard": {"size": [1024, 1024], "solids": [{"shape": "box", "at": [300, 200], "size": [32, 200, 100]}]},
    },
    "scenarios": {
        "loft": {
            "map": "loft",
            "sides": {"blue": {"units": _BLUE[:1]}, "red": {"units": [_RED[0] | {"at": [32, 32]}]}},
            "camps": {"home": {"at": [200, 200]}},
        },
        "warm_up": {
            "map": "yard",
            "sides": {"blue": {"command_points": 20, "units": _BLUE}, "red": {"units": _RED}},
            "camps": {"home": {"at": [512, 512], "radius": 512, "owner": "blue"}},
        },
    },
    "ai_levels": {"planner": {}},
}
_ACTIONS = (
    ("fencer", commands.Attack(target="guard", style="shove")),
    ("runner", commands.Throw(at=(600, 700))),
    ("runner", commands.Reload()),
    ("fencer", commands.Attack(target="guard")),
    ("runner", commands.Retreat()),
)


def steps() -> Iterator[tuple[str, Callable[[], object]]]:
    """Labelled steps, to be called in order."""
    content = Content.model_validate(_CONTENT)
    battles: list[Battle] = []

    def play(*script: commands.Command) -> Callable[[], object]:
        return lambda: [battles[0].apply(command) for command in script]

    yield "Lines of sight", lambda: battles.append(Battle(content, "warm_up"))
    yield "Spotting and reaction fire", play(commands.Activate(unit="runner"))
    yield "Paths", lambda: battles[0].why_not(commands.Move(to=(600, 200)))
    yield "The clock", play(commands.Move(to=(600, 200)), commands.Look())
    yield "Previews", lambda: _look_ahead(battles[0])
    yield "Forecasts", lambda: _foresee(battles[0])
    yield "Reviews", lambda: _review(battles[0])
    yield "Attacks", lambda: _act(battles[0])
    yield "Engines", lambda: _ask_about_boxes(battles[0])
    yield "Steel", lambda: _fence(battles[0])
    yield "Floors", lambda: _climb(content)
    yield "The computer player", lambda: _plan(battles[0])


def _look_ahead(battle: Battle) -> None:
    view = battle.view("blue")
    view.route(commands.Move(to=(700, 300)))
    view.attacks()
    view.region()
    view.throw((600, 700))
    flood = view.board.space.flood((100, 200), 16, 1000)
    flood.cost_to((600, 200))
    flood.route_to((600, 200))
    _ask_about_solids(view.space.world)


def _ask_about_solids(world: World) -> None:
    line, zone = (0.0, 0.0, 0.0, 9.0, 9.0, 0.0), ControlZone(0.0, 0.0, 0.0, 9.0, 9.0)
    first_solid(world, *line)
    are_parted(world, *line)
    can_stand(world, 0.0, 0.0, 9.0)
    can_touch(world, 9.0, *line)
    holds(world, zone, 9.0, 9.0)
    is_entered(world, zone, [(0.0, 0.0, 0.0), (9.0, 9.0, 0.0)])
    discs_of(world, zone, 16.0)
    is_caught(world, TrapRow(), 0.0, 0.0, 0.0)
    solid_between(world, *line)


def _foresee(battle: Battle) -> None:
    view = battle.view("blue")
    _ = forecast(view, commands.Move(to=(700, 300))).tests
    forecast(view, commands.Attack(target="watcher"))
    danger_of(view)
    sight_from(view, (700, 300))
    odds = WeaponOdds(battle.content, "bow", "standard")
    odds.rating(1)
    odds.attack(100.0)
    odds.reaction(100.0, Gait.RUN)


def _review(battle: Battle) -> None:
    """What the game calls to draw a watcher's rays, and to give advice."""
    scene = battle.view("blue").board.scene
    visible_points(scene.world, scene.smoke, scene.scratch, 0.0, 0.0, 9.0, 9.0, 9.0, 0.0, 0)
    in_lamplight(scene.world, 0.0, 0.0, 0.0)
    body_point(0, 0.0, 0.0, 9.0, 9.0, 0.0, 0)
    enter_round((0.0, 0.0, 9.0), (9.0, 9.0, 0.0), (0.0, 1.0), 1.0, (1.0, 0.0, 1.0))
    profiles = battle.view("blue").board.profile_rows
    reading = {"role": "free", "weapon": "ranged", "mask": 1, "cover": 0, "count": 1, "distance": 99.0, "loaded": 1}
    what_if = WhatIf(battle.ruleset, Mover(profiles[0], "run"), profiles[0], reading, {})
    what_if.behind_shield()
    compare_in_queue(Reading(), Reading())
    what_if.looks_needed()
    what_if.rating_terms()
    what_if.way_out_of_range(99.0)


def _act(battle: Battle) -> None:
    battle.apply(commands.Attack(target="watcher"))
    for unit, action in _ACTIONS:
        battle.apply(commands.EndActivation())
        battle.apply(commands.Activate(unit=unit))
        battle.view("blue").attacks()
        battle.apply(action)
    battle.apply(commands.EndPhase())


def _ask_about_boxes(battle: Battle) -> None:
    board = battle.view("blue").board.copy()
    first, second = board.units[:2]
    board.activation.mover = 0
    gap_to(first, 0.0, 0.0)
    reach_between(first, second)
    enter_box(first, 0.0, 0.0, 0.0, 9.0, 9.0, 9.0)
    point_of(first, 0, 0.0, 0.0)
    shaded_by(first, second, second, 0)
    box_fits(board.space.world, first, 0.0, 0.0, 0.0, 0.0)
    clearance(board.query_table, 0, 0.0, 0.0, 0.0, 1)
    room_to_turn(board.space.world, board.query_table, Swing(), 0.0)
    plan_step(board.space.world, board.query_table, holding(board, commands.Step(heading=0)), Gait.RUN.value)
    hurts_enough(board.query_table, 0, board.profiles[0].ranged, 1)
    strike_from(board.query_table, board.profiles[0].thrown, second, 1, 0.0, 0.0)


def _climb(content: Content) -> None:
    """What Python asks of kernels only where there are floors, ladders or low walls."""
    battle = Battle(content, "loft")
    battle.apply(commands.Activate(unit="runner"))
    view = battle.view("blue")
    view.route(commands.Move(to=(100, 60)))
    view.space.open_cells(16)
    is_inside(view.board, 0, battle.scenario.camps["home"])
    landing_beyond(view.board, 0, 1.0, 0.0)
    holds_at(view.space.world, ControlZone(0.0, 0.0, 0.0, 9.0, 9.0), 9.0, 9.0, 0.0)
    battle.apply(commands.Move(to=(300, 200, 90), ticks=90))
    fall_from_climb(battle.view("blue").board, 0)
    drop_the_unsupported(view.board)
    has_room(view.space.world, 0.0, 0.0, 0.0, 9.0)
    are_level(view.space.world, 0.0, 0.0)
    Posts(view.space, 16.0, ((100, 200),), ((300, 200, 90),))


def _fence(battle: Battle) -> None:
    """What Steel's rules, which are plain Python, ask of kernels."""
    first, second = battle.view("blue").board.units[:2]
    angle_off(first, first.gaze, second)
    turn_between(0.0, 0.0)
    board = battle.view("blue").board
    is_shielded(board.units[0], board.profiles[0], board.units[1])
    reveal_to(board.table, 0, 0)
    roll(board.table.dice, 0, 0, 0, 0)
    support_odds(board.query_table, 0, board.profiles[0].ranged, board.units[1], 1, 1, 1.0)
    missiles.compile_kernel()


def _plan(battle: Battle) -> None:
    player = make_player(battle.content, "planner", 0)
    posts = Situation(battle.view("red"), player.level, player.tactics, turns_left=1).posts
    posts.distances_to(posts.nearest((0.0, 0.0)))  # as the simple players ask
    planner = MovePlanner(Situation(battle.view("red"), player.level, player.tactics, turns_left=1))
    planner.facing_of_engine(2)
    for _ in range(2):  # whom to activate, and where to send it
        battle.apply(player.decide(battle.view("red")))
