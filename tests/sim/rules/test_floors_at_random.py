"""Random play on seeded maps with floors never leaves a soldier in a solid, in the air or stuck (B40, B42)."""

import math
import random
from itertools import combinations

import numpy as np
import pytest

from sim import commands
from sim.ai import make_player
from sim.battle import Battle
from sim.space.floors import walk
from tests.sim.helpers import blue, drill, red
from tests.sim.towns import SIDE, floor_under, is_clear, town

RULES = [
    {},
    {"turn.movement": "distance", "reaction.pinning": "per_burst"},
    {"sight.trigger": "grid"},
    {"sight.trigger": "pin", "turn.max_time": 9},
]
COMPASS = [(math.sin(turn * math.pi / 8), math.cos(turn * math.pi / 8)) for turn in range(16)]


def started(seed):
    luck, pot = random.Random(seed), {"damage": 5, "breaks_cover": True, "ammo": 1}
    soldiers = [
        side(name, at=(luck.uniform(60, 700), luck.uniform(60, 700), luck.choice((0, 200))), **kit)
        for side, names in ((blue, "ace"), (red, "bdf"))
        for name, kit in zip(names, ({"pot": pot}, {"blade": {}, "radius": 24}, {"shield": 0.3}), strict=True)
    ]
    rules = {"turn.vault_height": 40, "turn.drop_height": 80, "turn.repeat_shares": [1]} | RULES[seed % len(RULES)]
    patch = {"maps.field": town(seed, rough=seed % 2), "ai_levels.veteran": {}}
    return drill(*soldiers, rules=rules, patch=patch, seed=seed, active=None).battle


def any_command(view, luck):
    if not view.activation:
        own = [unit.id for unit in view.units.values() if (unit.side, unit.presence) == (view.side, "field")]
        return commands.Activate(unit=luck.choice(own)) if luck.random() < 0.7 else commands.EndPhase()
    solid, other = luck.choice(view.space.layout.solids), luck.choice(list(view.units.values()))
    near = [value + luck.uniform(-50, 50) for value in luck.choice([(solid.x, solid.y, solid.top), other.position])]
    near = [min(max(value, 0), SIDE) for value in near]
    ticks = luck.choice((None, luck.randint(1, 200)))
    return luck.choice(
        [
            *[commands.Move(to=near[: luck.choice((2, 3, 3))], ticks=ticks, through=luck.random() < 0.5)] * 5,
            *[commands.Step(heading=luck.randrange(360), ticks=luck.randint(1, 120), gait="sprint")] * 5,
            *[commands.Attack(target=other.id, style="shove")] * 3,
            commands.Attack(target=other.id),
            commands.Throw(at=near),
            commands.Proceed(),
            commands.Wait(seconds=0.3),
            *[commands.EndActivation()] * 2,
        ]
    )


def assert_everyone_stands(battle):
    view = battle.view(battle.sides[0])
    space, mover = view.space, battle.to_plain().get("activation", {})
    units = [unit for side in battle.sides for unit in battle.view(side).units.values() if unit.side == side]
    units = [
        unit for unit in units if unit.presence == "field" and not ("climb" in mover and unit.id == mover["mover"])
    ]
    for unit in units:
        x, y, z = np.array(unit.position)[:, None]
        assert floor_under(space.layout, x, y, z, view.broken) == pytest.approx(z, abs=0.01), unit.position
        assert is_clear(space.layout, x, y, z, unit.radius, view.broken, slack=0.5), unit.position
        steps = (walk(space.world, *unit.position, x[0] + east, y[0] + north, unit.radius) for east, north in COMPASS)
        assert not all(map(math.isnan, steps)), unit.position
    for one, other in combinations(units, 2):
        apart = math.dist(one.position[:2], other.position[:2]) >= one.radius + other.radius - 0.02
        assert apart or abs(one.position[2] - other.position[2]) >= 72


@pytest.mark.parametrize("seed", range(8))
def test_random_commands_leave_everyone_standing(seed):
    battle, luck, climbs = started(seed), random.Random(seed), set()
    for _ in range(200):
        if battle.over:
            break
        view = battle.view(battle.deciding)
        if view.why_not(command := any_command(view, luck)) is None:
            loaded = Battle.from_plain(battle.content, "drill", battle.seed, battle.to_plain())
            climbs |= {event.get("climb") for event in battle.apply(command)}
            loaded.apply(command)
            assert loaded.state_hash() == battle.state_hash()
            assert_everyone_stands(battle)
    assert climbs - {None}


@pytest.mark.parametrize("seed", range(4))
def test_the_computer_plays_legally_among_floors(seed):
    battle = started(seed)
    player = make_player(battle.content, "veteran", seed)
    for _ in range(300):
        if not battle.over:
            battle.apply(player.decide(battle.view(battle.deciding)))
    assert_everyone_stands(battle)
    assert battle.view("blue").phase > 2 or battle.over
