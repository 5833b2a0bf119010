"""The decorators, and the object that stands for a decorated function."""

import contextlib
import gc
import operator
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event, types, typing
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher
from numba.core.types import containers

from sim.jit import cache, stages
from sim.jit.lowering import Types

Function = TypeVar("Function", bound=Callable[..., Any])

_NUMBERS = {int: types.int64, float: types.float64, bool: types.boolean}
_GIVEN_BY_PYTHON: dict[object, Any] = {
    int: types.int64,
    float: types.float64,
    tuple[float, float]: containers.UniTuple(types.float64, 2),
    tuple[float, float, float]: containers.UniTuple(types.float64, 3),
}
_STEADY: set[object] = set()


def steady(promised: Function) -> Function:
    """Promise that each field of a NamedTuple, or each argument that Python gives a kernel, always has the same type.

    For an array that means its dtype, axes and order.
    """
    _STEADY.add(promised)
    return promised


def kernel(function: Function) -> Function:
    """Compile `function` on its first call. It is made of loops, arithmetic on numbers and calls to other kernels.

    It cannot allocate or return an array, print, or call itself. Dividing by zero never raises.
    """
    return function if numba.config.DISABLE_JIT else cast(Function, Kernel(function, inline=False))


def inline_kernel(function: Function) -> Function:
    """A `kernel` whose code is always copied into the kernels that call it: for small helpers on hot paths."""
    return function if numba.config.DISABLE_JIT else cast(Function, Kernel(function, inline=True))


class Kernel(CPUDispatcher):
    """Has an entry for each way that Python has called it, and a piece for each way that anything has."""

    __call__ = property(operator.attrgetter("_call"))  # forwards without a Python frame

    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        super().__init__(function, targetoptions={"nopython": True})
        self._call: Callable[..., Any] = super().__call__
        self.entries: dict[Types, Callable[..., Any]] = {}
        self._pieces: dict[Types, stages.Piece] = {}
        self._inline = inline

    @global_compiler_lock
    def compile(self, given: Types) -> Callable[..., Any]:
        """numba asks for this when Python calls with new types. An integer given for a `float` is converted."""
        arguments = self._widened(given, _GIVEN_BY_PYTHON)
        if arguments not in self.entries:
            self.entries[arguments] = stages.load_entry(self._entry(arguments), self.py_func)
        self._insert([kind._code for kind in given], self.entries[arguments], False)
        if self in _STEADY or self._is_always_given(arguments):
            self._call = self.entries[arguments]
        return self.entries[arguments]

    def _is_always_given(self, arguments: Types) -> bool:
        """Whether later calls can skip numba's look at each array in a tuple, which is nine tenths of a call's cost.

        They can if only numbers, rows and `steady` tuples are passed. A row or an array of another size is refused.
        """
        parameters = list(self._compiler.pysig.parameters.values())
        return any(parameter.annotation in _STEADY for parameter in parameters) and all(
            parameter.default is parameter.empty
            and (
                parameter.annotation in _STEADY
                or kind == _NUMBERS.get(parameter.annotation)
                or isinstance(kind, types.Record)
            )
            for kind, parameter in zip(arguments, parameters, strict=True)
        )

    def get_call_template(self, given: Types, named: dict[str, Any]) -> tuple[Any, ...]:
        """numba asks for this to type another kernel's call. Constants and narrow integers share their type's piece."""
        parameters, given = self.fold_argument_types(given, named)
        constants = types.IntegerLiteral, types.BooleanLiteral
        plain = tuple(kind.literal_type if isinstance(kind, constants) else kind for kind in given)
        arguments = self._widened(plain, {int: types.int64})
        signature = typing.signature(self._piece(arguments).description.restype, *arguments)
        return typing.make_concrete_template(self.__name__, self.__name__, [signature]), parameters, given, {}

    def get_overload(self, arguments: Types) -> stages.Piece:
        """numba asks for this to generate another kernel's call."""
        return self._pieces[tuple(arguments)]

    def _widened(self, given: Types, wide: dict[object, Any]) -> Types:
        """Each signed integer or tuple as the type that `wide` has for its parameter's annotation, if it has one."""
        annotations = (parameter.annotation for parameter in self._compiler.pysig.parameters.values())
        return tuple(
            wide.get(annotation, kind)
            if kind in types.signed_domain or isinstance(kind, containers.BaseTuple)
            else kind
            for kind, annotation in zip(given, annotations, strict=True)
        )

    def _entry(self, arguments: Types) -> stages.Entry:
        file = self._file("entry", arguments)
        if entry := cache.read(file):
            return entry
        with event.trigger_event("numba:compile"), cache.turn_at(file), _no_garbage_collection():
            return cache.read_or_make(file, lambda: stages.make_entry(self._piece(arguments)))

    def _piece(self, arguments: Types) -> stages.Piece:
        if arguments not in self._pieces:
            file = self._file("piece", arguments)
            piece = cache.read_or_make(file, lambda: stages.make_piece(self.py_func, arguments, self._inline))
            stages.offer_piece(piece)
            self._pieces[arguments] = piece
        return self._pieces[arguments]

    def _file(self, stage: str, arguments: Types) -> Path | None:
        variant = self._inline, [kind.name for kind in arguments], self.targetctx.codegen().magic_tuple()
        return cache.file_for(self.py_func, stage, variant)


@contextlib.contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """The compiler makes millions of objects, and looking them over again and again would slow it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
