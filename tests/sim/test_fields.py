import numpy as np
import pytest

from sim.core.fields import fields_of
from sim.core.state_rows import ACTIVATION, PAIR, UNIT
from sim.core.tables import PROFILE

UNALIGNED = np.dtype([("flag", "?"), ("inner", [("small", "i1"), ("wide", "f8")]), ("last", "i2")])


def leaves(kind, path=()):
    for name in kind.names:
        yield from leaves(kind[name], (*path, name)) if kind[name].names else [(*path, name)]


@pytest.mark.parametrize("kind", [UNIT, PAIR, ACTIVATION, PROFILE, UNALIGNED])
def test_python_and_numpy_find_every_field_in_the_same_place(kind):
    for *outer, name in leaves(kind):
        rows, expected = np.zeros(3, kind), np.zeros(3, kind)
        fields, row = fields_of(rows)[2], expected[2]
        for part in outer:
            fields, row = fields[part], row[part]
        fields[name] = row[name] = 1
        assert rows.tolist() == expected.tolist()
        assert type(getattr(fields, name)) is type(row[name].item())
