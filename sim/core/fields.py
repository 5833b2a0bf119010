"""Python's window on the rows that it shares with kernels.

numpy takes ten times as long as ctypes to read one field of a row, and answers with a scalar that is slow to use.
A kernel takes a row in either form.
"""

import ctypes
from functools import cache
from typing import Any, TypeAlias

import numba
import numpy as np
from numba.extending import typeof_impl

from sim.core.rows import Row, Rows

Fields: TypeAlias = Any


class _Fields(ctypes.Structure):
    """A row's fields as attributes that hold plain numbers, or by name: `unit.health`, `profile[slot]`."""

    __getitem__ = ctypes.Structure.__getattribute__
    __setitem__ = ctypes.Structure.__setattr__
    _kind: np.dtype[Any]


typeof_impl.register(_Fields, lambda fields, _: numba.from_dtype(fields._kind))


def fields_of(rows: Rows) -> list[Fields]:
    """Each of the rows, sharing their memory."""
    return _array_type(rows.dtype, len(rows)).from_buffer(memory_of(rows))[:]


def memory_of(rows: Rows) -> memoryview:
    return np.frombuffer(rows, np.uint8).data


def new_fields(kind: np.dtype[Any]) -> Fields:
    """A row of zeros."""
    return _structure(kind)()


def copy_fields(fields: Fields) -> Fields:
    return fields.__class__.from_buffer_copy(fields)


def overwrite(fields: Fields, row: Row) -> None:
    ctypes.memmove(ctypes.addressof(fields), row.tobytes(), ctypes.sizeof(fields))


@cache
def _array_type(kind: np.dtype[Any], length: int) -> Any:
    return _structure(kind) * length


@cache
def _structure(kind: np.dtype[Any]) -> Any:
    if kind.names is None:
        return np.ctypeslib.as_ctypes_type(kind)
    members, end = [], 0
    for name in kind.names:
        offset = kind.fields[name][1]  # type: ignore[index]
        members += [(f"_before_{name}", ctypes.c_byte * (offset - end))] * (offset > end)
        members.append((name, _structure(kind[name])))
        end = offset + kind[name].itemsize
    members += [("_after", ctypes.c_byte * (kind.itemsize - end))] * (kind.itemsize > end)
    # Packed, with numpy's padding spelt out: it aligns a nested row differently when the JIT is off.
    return type("Fields", (_Fields,), {"_pack_": 1, "_layout_": "ms", "_fields_": members, "_kind": kind})
