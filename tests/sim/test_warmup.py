"""Nothing is left to compile in the middle of a battle."""

import ast
import importlib
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from sim import commands, warmup
from sim.ai import make_player
from sim.battle import Battle
from sim.forecast import danger_of, forecast, safest_route, sight_from
from sim.jit import kernels as jit_kernels
from sim.jit.kernels import Kernel
from tests.sim.random_play import BRAWLS, built_in, played

ROOT = Path(warmup.__file__).parents[1]


def kernels_that_python_calls():
    """Read from the source: the kernels named anywhere outside a kernel."""
    found = set()
    for path in (*ROOT.glob("sim/**/*.py"), *ROOT.glob("asharena/**/*.py")):
        tree, place = ast.parse(path.read_text(encoding="utf-8")), path.relative_to(ROOT).with_suffix("").parts
        names = dict(vars(importlib.import_module(".".join(place)))) if place[0] == "sim" else {}
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sim."):
                module = importlib.import_module(node.module)
                names |= {alias.asname or alias.name: getattr(module, alias.name, None) for alias in node.names}
        for statement in tree.body:
            if not isinstance(names.get(getattr(statement, "name", None)), Kernel):
                calls = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
                named = (names.get(function.id) for function in calls if isinstance(function, ast.Name))
                found |= {value for value in named if isinstance(value, Kernel)}
    return found


def entries(kernels):
    return {f"{kernel.__name__}{arguments}" for kernel in kernels for arguments in kernel.entries}


def play_everything():
    for setting in BRAWLS[::4]:
        for turn in played(setting).turns[::25]:
            if not turn.after.over:
                preview(turn.after.view(turn.after.deciding))
    for level in built_in().ai_levels:
        battle, player = Battle(built_in(), "skirmish"), make_player(built_in(), level, 0)
        while not battle.over and (view := battle.view(battle.deciding)).phase <= 2:
            battle.apply(player.decide(view))


def preview(view):
    move = commands.Move(to=(420, 300))
    if view.activation and view.why_not(move) is None:
        view.attacks(), view.skills(), view.region(), view.route(move)
        forecast(view, safest_route(view, move)), danger_of(view), sight_from(view, move.to)


def warm_up_and_play():
    kernels = kernels_that_python_calls()
    jit_kernels._STEADY.clear()  # so that a tuple which broke its promise would show as a new type
    for _, step in warmup.steps():
        step()
    cold, ready = {kernel.__name__ for kernel in kernels if not kernel.entries}, entries(kernels)
    play_everything()
    return {"called": {kernel.__name__ for kernel in kernels}, "cold": cold, "late": entries(kernels) - ready}


@pytest.fixture(scope="module")
def findings():
    """From a process of its own, in which no other test has called a kernel."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(warm_up_and_play).result()


def test_every_kernel_that_python_calls_is_made_ready(findings):
    assert {"run_clock", "appraise", "run_trials", "body_point"} <= findings["called"]
    assert findings["cold"] == set()


def test_play_calls_no_kernel_with_new_types(findings):
    assert findings["late"] == set()
