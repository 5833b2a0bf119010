"""From a Python function to LLVM code by numba's front end, without the work that kernels have no use for."""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from numba.core import compiler, datamodel, types
from numba.core.itanium_mangler import mangle
from numba.core.registry import cpu_target
from numba.core.types import containers

Types: TypeAlias = tuple[Any, ...]  # numba's types of a call's arguments

# They serve `with`, comprehensions, arithmetic on whole arrays, the freeing of memory and `inspect_types`.
_NEEDLESS_PASSES = {"with_lifting", "inline_closure_likes", "nopython_rewrites", "ir_legalization", "annotate_types"}

_call_types: dict[object, Any] = {}


def lower(function: Callable[..., Any], arguments: Types, inline: bool, library: Any) -> Any:
    """Add the function's code to a numba library. Returns numba's description of it."""
    flags = compiler.Flags()
    # Without reference counts and division checks, handing a tuple of arrays down to a helper costs next to nothing.
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    cpu_target.target_context.refresh()
    contexts = cpu_target.typing_context, cpu_target.target_context.subtarget(mangler=_new_symbol)
    with _remembering_calls():
        description = compiler.compile_extra(*contexts, function, arguments, None, flags, {}, library, _Compiler).fndesc
    description.typemap = description.calltypes = None  # large, and of no more use
    return description


def _new_symbol(name: str, arguments: Types, **tags: object) -> str:
    """Unique among the processes that share a cache. numba's would spell out every field of every row, in 14 kB."""
    return mangle(f"{name}_{uuid.uuid4().hex}", ())


class _Compiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [step for step in pipeline.passes if step[0].name() not in _NEEDLESS_PASSES]
        return [pipeline]


@contextlib.contextmanager
def _remembering_calls() -> Iterator[None]:
    """Work out the type of `float + int` and its like once. numba tries every ufunc loop each time it meets one."""
    context = cpu_target.typing_context
    before = context.resolve_function_type

    def remembered(function: Any, arguments: Types, named: Any) -> Any:
        resolve = type(context).resolve_function_type
        is_built_in = isinstance(function, types.Function | types.NumberClass) or not isinstance(function, types.Type)
        if named or not is_built_in:
            return resolve(context, function, arguments, named)
        if (key := (function, *arguments)) not in _call_types:
            _call_types[key] = resolve(context, function, arguments, named)
        return _call_types[key]

    context.resolve_function_type = remembered
    try:
        yield
    finally:
        context.resolve_function_type = before


@datamodel.register_default(containers.NamedTuple)
class _WholeTuple(datamodel.models.TupleModel):
    """Hands a tuple of arrays on as one value, where numba would take it apart into a hundred at each call."""

    def get_argument_type(self) -> Any:
        return self.get_value_type()

    def as_argument(self, builder: Any, value: Any) -> Any:
        return value

    def from_argument(self, builder: Any, value: Any) -> Any:
        return value
