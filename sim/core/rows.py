"""Rows of structured arrays, which Python and kernels share."""

from enum import IntEnum
from typing import Any, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import boxing, cgutils, pythonapi, types  # noqa: F401 (`boxing` registers what is replaced below)

# Kernels write `unit.health`. Python writes `unit["health"]`, or takes the row's `sim.core.fields`, which are quicker.
Row: TypeAlias = Any
Rows: TypeAlias = Any

NOBODY = -1
UNLIMITED = 2**30


class _UncompiledRow(np.record):  # type: ignore[misc]
    """A row whose fields are attributes, as in a kernel, even the two that numpy has methods for."""

    min: Any = property(lambda row: row["min"])
    max: Any = property(lambda row: row["max"])


def row_type(**fields: Any) -> np.dtype[Any]:
    """A structured dtype, from field names to dtypes."""
    plain = np.dtype(list(fields.items()), align=True)
    return np.dtype((_UncompiledRow, plain)) if numba.config.DISABLE_JIT else plain


def new_row(kind: np.dtype[Any], **values: Any) -> Row:
    """A row on its own: zero, but for `values`."""
    row = np.ndarray(1, kind, bytearray(kind.itemsize))[0]
    for name, value in values.items():
        row[name] = value
    return row


def stand_in(row: Row, **changes: Any) -> Row:
    """A copy of a row, with changes."""
    copy = np.ndarray(1, row.dtype, bytearray(row.tobytes()))[0]
    for name, value in changes.items():
        copy[name] = value
    return copy


def copy_rows(rows: Rows) -> Rows:
    """Like `rows.copy()`, which goes field by field and takes twenty times as long."""
    return np.ndarray(rows.shape, rows.dtype, bytearray(rows.tobytes()))


def words(kind: type[IntEnum]) -> tuple[Any, ...]:
    """The words that saves and events use for an enum's members, by number. A member called NONE is None."""
    return tuple(None if member.name == "NONE" else member.name.lower() for member in kind)


def _unbox_row(kind: Any, row: Any, call: Any) -> Any:
    """Hand a row to a kernel by asking only for its address.

    numba's own way also has numpy spell out the row's format, which takes ten times as long as the rest of the call.
    """
    api, builder = call.pyapi, call.builder
    buffer, flags = api.alloca_buffer(), ir.IntType(32)
    signature = ir.FunctionType(flags, [api.pyobj, buffer.type, flags])
    get_buffer = cgutils.get_or_insert_function(builder.module, signature, "PyObject_GetBuffer")
    failed = cgutils.is_not_null(builder, builder.call(get_buffer, [row, buffer, flags(0)]))
    size = builder.load(builder.gep(builder.bitcast(buffer, api.py_ssize_t.as_pointer()), [flags(2)]))  # `len`
    misfit = builder.and_(builder.not_(failed), builder.icmp_signed("!=", size, size.type(kind.size)))
    with builder.if_then(misfit, likely=False):
        api.release_buffer(buffer)
        api.err_set_string("PyExc_TypeError", "this kernel takes another kind of row")
    address = builder.load(builder.bitcast(buffer, call.context.get_value_type(kind).as_pointer()))
    return pythonapi.NativeValue(address, builder.or_(failed, misfit), cleanup=lambda: api.release_buffer(buffer))


pythonapi._unboxers.functions[types.Record] = _unbox_row
