"""Rows read the same in compiled and uncompiled kernels."""

import numba
import pytest

from sim.core import state, tables
from sim.core.rows import new_row, row_type


@pytest.mark.parametrize(
    "kind", [state.UNIT, state.PAIR, state.ACTIVATION, tables.PROFILE, tables.WEAPON, tables.READING]
)
def test_uncompiled_every_field_is_an_attribute_whatever_numpy_calls_its_methods(kind, monkeypatch):
    monkeypatch.setattr(numba.config, "DISABLE_JIT", True)
    row = new_row(row_type(**dict.fromkeys(kind.names, "i8")), **dict.fromkeys(kind.names, 7))
    assert [name for name in kind.names if getattr(row, name) != 7] == []
