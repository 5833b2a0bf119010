"""With ASHARENA_STOCK_NUMBA=1, kernels give the same answers and nothing of numba's is patched."""

import json
import os
import subprocess
import sys

import numba
import pytest

from sim.core.rows import Float64, Int16, Row
from sim.jit import inline_kernel, kernel, steady
from tests.cli.helpers import ROOT

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")


class Account(Row):
    entries: Int16
    total: Float64


@inline_kernel
def divide(value: float, by: float) -> float:
    return value / by


@steady
@kernel
def add_half(account: Account, amount: float) -> int:
    account.entries += 1
    account.total += divide(amount, 2.0)
    return account.entries


def answers():
    account = Account(total=1.0)
    return [add_half(account, 3.0), add_half(account, 4), account.total, divide(1.0, 0.0)]


def report():
    ours = sorted(name for name in sys.modules if name.startswith("sim.jit."))
    print(json.dumps([answers(), type(add_half).__module__, ours]))


def test_stock_numba_gives_the_same_answers():
    command = [sys.executable, "-c", f"import {__name__} as here; here.report()"]
    printed = subprocess.check_output(command, cwd=ROOT, env=os.environ | {"ASHARENA_STOCK_NUMBA": "1"})
    stock, dispatcher, ours = json.loads(printed)
    assert stock == answers() == [1, 2, 4.5, float("inf")]
    assert (dispatcher, ours) == ("numba.core.registry", ["sim.jit.stock"])
