"""Rows of structured arrays, which Python and kernels share."""

from enum import IntEnum
from typing import Any, TypeAlias

import numba
import numpy as np

# Kernels write `unit.health`. Python writes `unit["health"]`, which numpy answers ten times as fast.
Row: TypeAlias = Any
Rows: TypeAlias = Any

NOBODY = -1
UNLIMITED = 2**30


def row_type(**fields: Any) -> np.dtype[Any]:
    """A structured dtype, from field names to dtypes."""
    plain = np.dtype(list(fields.items()), align=True)
    # Uncompiled kernels need rows whose fields are attributes.
    return np.dtype((np.record, plain)) if numba.config.DISABLE_JIT else plain


def new_row(kind: np.dtype[Any], **values: Any) -> Row:
    """A row on its own: zero, but for `values`."""
    row = np.zeros(1, kind)[0]
    for name, value in values.items():
        row[name] = value
    return row


def stand_in(row: Row, **changes: Any) -> Row:
    """A copy of a row, with changes."""
    copy = np.frombuffer(bytearray(row.tobytes()), row.dtype)[0]
    for name, value in changes.items():
        copy[name] = value
    return copy


def copy_rows(rows: Rows) -> Rows:
    """Like `rows.copy()`, which goes field by field and takes twenty times as long."""
    return rows.view(np.uint8).copy().view(rows.dtype)


def words(kind: type[IntEnum]) -> tuple[Any, ...]:
    """The words that saves and events use for an enum's members, by number. A member called NONE is None."""
    return tuple(None if member.name == "NONE" else member.name.lower() for member in kind)
