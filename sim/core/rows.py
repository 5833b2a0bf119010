"""Rows: records of numbers whose memory Python and kernels share.

A kind of row declares its fields once, as annotations. Kernels and Python both read one row by attribute
(`unit.health`); Python may also take a whole column of an array as numpy does (`units["health"]`).
"""

import ctypes
import inspect
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Generic, Self, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Bool = Annotated[bool, ctypes.c_bool]
Int8 = Annotated[int, ctypes.c_int8]
Int16 = Annotated[int, ctypes.c_int16]
Int32 = Annotated[int, ctypes.c_int32]
Int64 = Annotated[int, ctypes.c_int64]
Float32 = Annotated[float, ctypes.c_float]
Float64 = Annotated[float, ctypes.c_double]

NOBODY = -1  # in place of a unit's index
UNLIMITED = 2**30

Kind = TypeVar("Kind", bound="Row")


class _RowType(type(ctypes.Structure)):  # type: ignore[misc]
    """Turns a class's annotations into a ctypes layout, and into the numpy dtype of the same layout."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        return super().__new__(cls, name, bases, {**namespace, "__slots__": ()})  # so a misspelt field is an error

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        if hints := inspect.get_annotations(cls):
            fields = [(field, getattr(hint, "__metadata__", [hint])[0]) for field, hint in hints.items()]
            columns = [(field, getattr(kind, "dtype", kind)) for field, kind in fields]
            cls.names = tuple(hints)
            cls.defaults = {field: namespace[field] for field in hints if field in namespace}
            cls.dtype = np.dtype(columns, align=True, metadata={"kind": cls})
            cls._fields_ = fields


if TYPE_CHECKING:  # to which a ctypes structure would have every attribute

    class _Structure:
        names: ClassVar[tuple[str, ...]]
        defaults: ClassVar[dict[str, Any]]
        dtype: ClassVar[np.dtype[np.void]]
        from_buffer_copy: ClassVar[Any]

        def __buffer__(self, flags: int) -> memoryview: ...

else:
    _Structure = _RowType("_Structure", (ctypes.Structure,), {})


class Row(_Structure):
    """Subclass it with fields such as `x: Int64`, `target: Int16 = NOBODY`, or another kind of row.

    A new row holds the values given, then the defaults, then zeros. `row[name]` is for loops over `names`.
    """

    def __init__(self, **values: Any) -> None:
        super().__init__(**self.defaults | values)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def __setitem__(self, name: str, value: Any) -> None:
        setattr(self, name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_buffer_copy, (bytes(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_dict()})"

    @property
    def data(self) -> memoryview:
        """Its memory, under the name by which stock numba asks for it."""
        return memoryview(self)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.names}

    def copy(self, **changes: Any) -> Self:
        """A row with its own memory, and with these fields changed."""
        row = type(self).from_buffer_copy(self)
        for name, value in changes.items():
            setattr(row, name, value)
        return row

    def assign(self, other: Self) -> None:
        """Overwrite every field with the other row's."""
        memoryview(self).cast("B")[:] = bytes(other)

    @classmethod
    def rows(cls, shape: int | tuple[int, ...]) -> "Rows[Self]":
        """An array of new rows."""
        rows = np.zeros(shape, cls.dtype)
        for name, value in cls.defaults.items():
            rows[name] = value
        return rows.view(Rows)

    @classmethod
    def unset_rows(cls, shape: int | tuple[int, ...]) -> "Rows[Self]":
        """An array for a kernel to fill. Until then its rows hold anything."""
        return Rows(shape, cls.dtype)

    @classmethod
    def from_tuples(cls, values: Iterable[tuple[Any, ...]]) -> "Rows[Self]":
        """A new array with a row for each tuple, which holds every field in order."""
        return np.array(list(values), cls.dtype).view(Rows)

    @classmethod
    def join(cls, parts: "Iterable[Self | Rows[Self]]") -> "Rows[Self]":
        """A new array of these rows, or arrays of rows, one after another."""
        memory = bytearray().join(parts)  # type: ignore[arg-type]
        return Rows(len(memory) // cls.dtype.itemsize, cls.dtype, memory)


class Rows(np.ndarray[Any, np.dtype[np.void]], Generic[Kind]):
    """A numpy array of one kind of row. An index on every axis gives a row that shares the array's memory."""

    @overload  # type: ignore[override]
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: slice | list[int] | NDArray[Any]) -> Self: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: SupportsIndex | tuple[SupportsIndex, ...]) -> Kind: ...  # type: ignore[overload-overlap]
    @overload
    def __getitem__(self, key: tuple[int | slice, ...]) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        array = np.asarray(self)
        found = array[key]
        if isinstance(key, str):
            return found
        if isinstance(found, np.ndarray):
            return found.view(Rows)
        # numpy's own row is read-only as a buffer; with `...` the same index gives an array.
        return self._kind.from_buffer(np.frombuffer(array[(*np.index_exp[key], ...)], np.uint8))

    def __setitem__(self, key: Any, value: Any) -> None:
        np.asarray(self)[key] = np.frombuffer(bytes(value), value.dtype)[0] if isinstance(value, Row) else value

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __str__(self) -> str:
        return str(np.asarray(self))

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[Kind]: ...  # type: ignore[override]

    def as_list(self) -> list[Kind]:
        """The rows, sharing the array's memory. Indexing this list is far quicker than indexing the array."""
        return _list_type(self._kind, len(self)).from_buffer(self.memory())[:]

    def memory(self) -> memoryview:
        return np.frombuffer(self, np.uint8).data

    def copy(self) -> Self:  # type: ignore[override]
        """numpy's own goes field by field, and takes twenty times as long."""
        return type(self)(self.shape, self.dtype, bytearray(self.tobytes()))

    @property
    def _kind(self) -> Any:
        return self.dtype.metadata["kind"]  # type: ignore[index]


@cache
def _list_type(kind: Any, length: int) -> Any:
    return kind * length


def words(kind: type[IntEnum]) -> tuple[Any, ...]:
    """The words that saves and events use for an enum's members, by number. A member called NONE is None."""
    return tuple(None if member.name == "NONE" else member.name.lower() for member in kind)
