import copy
import pickle

import numpy as np
import pytest

from sim.core.rows import NOBODY, Bool, Float64, Int8, Int16, Row, Rows
from sim.core.state_rows import Activation, Pair, Unit
from sim.core.tables import Profile
from sim.jit import kernel


class Inner(Row):
    small: Int8
    wide: Float64


class Outer(Row):
    flag: Bool
    inner: Inner
    target: Int16 = NOBODY


@kernel
def double(inner: Inner) -> float:
    inner.wide *= 2
    return inner.wide


@kernel
def double_all(rows: Rows[Outer]) -> None:
    for row in rows:
        double(row.inner)


def leaves(dtype, path=()):
    for name in dtype.names:
        yield from leaves(dtype[name], (*path, name)) if dtype[name].names else [(*path, name)]


@pytest.mark.parametrize("kind", [Unit, Pair, Activation, Profile, Outer])
def test_a_row_and_numpy_find_every_field_in_the_same_place(kind):
    for *outer, name in leaves(kind.dtype):
        rows = kind.rows((2, 3))
        expected = np.array(rows)
        mine, numpys = rows[1, 2], expected[1, 2]
        for part in outer:
            mine, numpys = mine[part], numpys[part]
        mine[name] = numpys[name] = 1
        assert rows.tolist() == expected.tolist()
        assert type(getattr(mine, name)) is type(numpys[name].item())


def test_new_rows_hold_the_values_given_then_the_defaults_then_zeros():
    assert (Outer(flag=True).flag, Outer().target, Outer(target=3).target, Outer().inner.wide) == (True, NOBODY, 3, 0)
    assert Outer.rows(2).tolist() == [(False, (0, 0.0), NOBODY)] * 2


def test_a_misspelt_field_is_an_error():
    with pytest.raises(AttributeError, match="traget"):
        Outer().traget = 1


def test_every_way_of_reaching_a_row_writes_to_the_array():
    rows = Outer.rows(5)
    rows[0].target, rows[::-1][3].target, rows.as_list()[2].target, list(rows)[3].target = range(4)
    rows[-1] = Outer(target=4)
    assert rows["target"].tolist() == [0, 1, 2, 3, 4]
    assert [row.target for row in Outer.join([rows[rows["target"] > 2], Outer()])] == [3, 4, NOBODY]


def test_one_row_fills_a_slice_and_the_array_prints():
    rows = Outer.rows((2, 2))
    rows[:, 1] = Outer(target=5)
    assert rows["target"].tolist() == [[NOBODY, 5]] * 2
    assert (repr(rows), str(rows)) == (repr(np.array(rows)), str(np.array(rows)))


@pytest.mark.parametrize(
    "duplicate", [lambda it: it.copy(), copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it, 5))]
)
def test_a_copy_has_its_own_memory(duplicate):
    rows = Outer.join([Outer(target=7)])
    for twin in (duplicate(rows)[0], duplicate(rows[0])):
        twin.target += 1
        assert (twin.target, rows[0].target) == (8, 7)


def test_kernels_read_and_write_the_same_memory():
    rows = Outer.join([Outer(inner=Inner(wide=1.5))] * 2)
    assert double(rows[1].inner) == 3
    double_all(rows)
    assert rows["inner"]["wide"].tolist() == [3, 6]
