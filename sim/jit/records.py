"""A quicker way than numba's own to hand a kernel a row of `sim.core.rows`."""

from typing import Any

from llvmlite import ir
from numba.core import boxing, cgutils, pythonapi, types  # noqa: F401 (`boxing` registers what is replaced below)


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
