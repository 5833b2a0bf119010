"""The kernel cache, tried on a small package of its own in fresh processes."""

import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import sim
from sim.jit.cache import CACHE_VARIABLE, read

FILES = {
    "__init__.py": "",
    "constants.py": "FACTOR = 2\n",
    "unrelated.py": "NOTE = 1\n",
    "callee.py": """
from sim.jit import inline_kernel
from toy import (
    constants,
)

@inline_kernel
def scaled(x):
    return x * constants.FACTOR
""",
    "caller.py": """
from sim.jit import kernel
from toy.callee import scaled

@kernel
def answer(x):
    return scaled(x) + 1
""",
}
PROGRAM = """
import json, sys, tempfile
from numba.core import event
from sim.jit.cache import cache_root
tempfile.tempdir = sys.argv[1]
from toy.caller import answer
with event.install_recorder("numba:run_pass") as compiling:
    value = answer(10)
print(json.dumps({"value": value, "compiled": bool(compiling.buffer), "root": cache_root() and str(cache_root())}))
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "Zoë 戦"
    (folder / "toy").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / "toy" / name).write_text(text, encoding="utf-8")
    return folder


def run(checkout, cache="cache", temporary="temporary", **variables):
    environment = os.environ | {
        CACHE_VARIABLE: str(checkout.parent / cache),
        "PYTHONPATH": str(Path(sim.__file__).parents[1]),
        "NUMBA_DISABLE_JIT": "0",
        **variables,
    }
    command = [sys.executable, "-B", "-c", PROGRAM, str(checkout.parent / temporary)]
    return json.loads(subprocess.run(command, cwd=checkout, env=environment, stdout=subprocess.PIPE, check=True).stdout)


def outcome(checkout, **keys):
    result = run(checkout, **keys)
    return result["value"], result["compiled"]


def test_code_is_reused_until_something_that_it_imports_changes(checkout):
    assert outcome(checkout) == (21, True)
    clone = shutil.copytree(checkout, checkout.parent / "clone", copy_function=shutil.copyfile)
    (clone / "toy/unrelated.py").write_text("NOTE = 2\n")
    assert outcome(clone) == (21, False)
    (clone / "toy/constants.py").write_text("FACTOR = 3\n")
    assert outcome(clone) == (31, True)
    (clone / "toy/callee.py").write_text(FILES["callee.py"].replace("x *", "x +"))
    assert outcome(clone) == (14, True)
    assert outcome(checkout) == (21, False)


def test_a_damaged_file_is_compiled_again(checkout):
    files = list(Path(run(checkout)["root"]).rglob("*-*/*"))
    assert files
    for file in files:
        file.write_bytes(file.read_bytes()[:-100])
    assert outcome(checkout) == (21, True)


def test_of_two_processes_that_start_together_one_compiles(checkout):
    with ThreadPoolExecutor() as pool:
        outcomes = sorted(pool.map(outcome, [checkout] * 2))
    assert outcomes == [(21, False), (21, True)]


def test_a_caller_is_compiled_against_callees_that_another_process_left(checkout):
    terms = " + ".join(f"min(x * {n}, max(x, {n}.5))" for n in range(60))  # enough to be shared, and not inlined
    large = f"from sim.jit import kernel\n@kernel\ndef scaled(x):\n    return {terms}\n"
    (checkout / "toy/callee.py").write_text(large)
    expected = sum(min(10 * n, max(10, n + 0.5)) for n in range(60))
    assert outcome(checkout) == (expected + 1, True)
    (piece,) = checkout.parent.rglob("scaled-*.piece")
    assert read(piece).bitcode is None
    (checkout / "toy/caller.py").write_text(FILES["caller.py"].replace("+ 1", "+ max(x, 0.5)"))
    assert outcome(checkout) == (expected + 10, True)
    assert outcome(checkout) == (expected + 10, False)


def test_kernels_run_with_no_writable_cache(checkout):
    (checkout.parent / "file").touch()  # no folder can be made under it, whoever the user is
    assert Path(run(checkout, cache="file")["root"]).parent.name == "temporary"
    assert run(checkout, cache="file", temporary="file") == {"value": 21, "compiled": True, "root": None}


def test_kernels_run_with_the_compiler_off(checkout):
    assert outcome(checkout, NUMBA_DISABLE_JIT="1") == (21, False)


def test_only_its_own_folders_that_are_long_unused_are_pruned(checkout):
    root = checkout.parent / "cache/kernels"
    stale, recent, foreign = root / f"toy.old-{'a' * 24}", root / f"toy.old-{'b' * 24}", root / "notes"
    for folder, days in ((stale, 15), (recent, 13), (foreign, 400)):
        folder.mkdir(parents=True)
        os.utime(folder, (time.time() - days * 86_400,) * 2)
    run(checkout)
    assert [folder.exists() for folder in (stale, recent, foreign)] == [False, True, True]
