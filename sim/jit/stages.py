"""The stages of compiling a kernel. Nearly all that reaches into numba's compiler is here.

Left alone, numba optimises every function twice, wraps it for Python and makes machine code of it, then does so again
inside each caller. Here a function first becomes a `Piece` of barely tidied LLVM code. Machine code is made only of
pieces too large to inline, which all their callers then share, and of the `Entry` through which Python calls.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from llvmlite import binding as llvm
from numba import _dynfunc
from numba.core.codegen import JITCodeLibrary
from numba.core.environment import Environment
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from sim.jit.lowering import Types, lower

Objects: TypeAlias = dict[str, bytes]  # machine code by the symbol that it defines, callees first

_SHARED_FROM_BYTES = 12_000  # of LLVM code: several times what the optimiser would inline

_loaded: set[str] = set()


@dataclass(frozen=True, eq=False)
class Piece:
    """A kernel and all that it calls, ready to be linked."""

    description: Any  # numba's: the symbol, and the types of the arguments and the result
    bitcode: bytes | None  # None if the kernel itself is among the objects
    objects: Objects


class Entry(NamedTuple):
    """Machine code that Python can call."""

    symbol: str
    objects: Objects
    environment_symbol: str
    constants: list[object]


def make_piece(function: Callable[..., Any], arguments: Types, inline: bool) -> Piece:
    library = _Library(function.__name__)
    description = lower(function, arguments, inline, library)
    module = library.link()
    # The names of numba's own helpers are unique in one process only.
    _hide(module, lambda name: name.startswith(("_ZN5numba", "_ZN08NumbaEnv")))
    bitcode = module.as_bitcode()
    if inline or len(bitcode) < _SHARED_FROM_BYTES:
        return Piece(description, bitcode, library.objects)
    return Piece(description, None, library.emit(description.mangled_name))


def offer_piece(piece: Piece) -> None:
    """Let numba generate calls to a piece."""
    cpu_target.target_context.insert_user_function(piece, piece.description, [piece])


def make_entry(piece: Piece) -> Entry:
    description, environment = piece.description, Environment({})
    library = _Library(description.qualname)
    context = cpu_target.target_context.subtarget(enable_nrt=False)
    context.refresh()
    with context.push_code_library(library):
        context.create_cpython_wrapper(library, description, environment, None)
    library.add_linking_library(piece)
    library.link()
    symbol = description.llvm_cpython_wrapper_name
    return Entry(symbol, library.emit(symbol, description.env_name), description.env_name, list(environment.consts))


def load_entry(entry: Entry, function: Callable[..., Any]) -> Callable[..., Any]:
    rtsys.initialize(cpu_target.target_context)  # all that loading needs of the compiler
    codegen = cpu_target.target_context.codegen()
    for symbol, code in entry.objects.items():
        if symbol not in _loaded:
            library = codegen.create_library(symbol)
            library.enable_object_caching()
            library._set_compiled_object(code)
            library._finalize_final_module()
            _loaded.add(symbol)
    environment = Environment(function.__globals__)
    environment.consts[:] = entry.constants
    codegen.set_env(entry.environment_symbol, environment)
    address = codegen._engine.get_function_address(entry.symbol)
    return _dynfunc.make_function(sys.modules[function.__module__], function.__name__, "", address, environment, ())


class _Library(JITCodeLibrary):
    """Collects the LLVM code that numba generates for one function, and what that code calls."""

    def __init__(self, name: str) -> None:
        super().__init__(cpu_target.target_context.codegen(), name)
        self.objects: Objects = {}
        self._callees: dict[Any, None] = {}

    def add_llvm_module(self, module: Any) -> None:
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(module, self._codegen._pass_builder())
        self._final_module.link_in(module)

    def add_linking_library(self, library: Any) -> None:
        self._callees[library] = None

    def link(self) -> Any:
        for callee in self._callees:
            if not isinstance(callee, Piece):  # one of numba's own, such as `min`
                self._final_module.link_in(callee._get_module_for_linking(), preserve=True)
                continue
            self.objects |= callee.objects
            if callee.bitcode is not None:
                module = llvm.parse_bitcode(callee.bitcode)
                module.get_function(callee.description.mangled_name).linkage = "linkonce_odr"
                self._final_module.link_in(module)
        return self._final_module

    def emit(self, symbol: str, *other_exports: str) -> Objects:
        """Optimise what is linked. Returns its machine code, after that of the shared pieces that it calls."""
        module, builder = self._final_module, self._codegen._pass_builder()
        _hide(module, lambda name: name not in (symbol, *other_exports))
        builder.getModulePassManager().run(module, builder)
        module.verify()
        return self.objects | {symbol: self._codegen._tm.emit_object(module)}


def _hide(module: Any, is_private: Callable[[str], bool]) -> None:
    """Keep some definitions to their module, which also frees the optimiser to change or drop them."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and is_private(value.name):
            value.linkage = "internal"
