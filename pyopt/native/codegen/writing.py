"""The LLVM IR of a unit, once it is in the llvm dialect."""

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from pyopt.conversions.library_names import is_definition
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.type_converter import LLVMTypes
from pyopt.conversions.openmp import lower_openmp
from pyopt.dialects import llvm
from pyopt.ir import Operation
from pyopt.ir.symbols import symbols_in
from pyopt.native import library
from pyopt.native.codegen.entries import entry_point, entry_point_name
from pyopt.native.codegen.jit import is_in_c_library
from pyopt.native.codegen.objects import Effort
from pyopt.native.codegen.units import Unit
from pyopt.native.library.faults import Places, check_assertion, check_division, replace_abort
from pyopt.native.library.profiling import time_call
from pyopt.native.library.routines import define_routine
from pyopt.native.llvm_ir import ModuleWriter
from pyopt.native.llvm_ir.spelling import spell_symbol
from pyopt.native.signatures import check_signature
from pyopt.rewrite import Pattern, convert
from pyopt.runtime.errors import CannotRun

_ALLOCATION = {
    **{name: library.PREFIX + name for name in ("malloc", "aligned_alloc", "realloc", "free")},
    "_mlir_memref_to_llvm_alloc": "pyopt.malloc",
    "_mlir_memref_to_llvm_aligned_alloc": "pyopt.aligned_alloc",
    "_mlir_memref_to_llvm_free": "pyopt.free",
}
_MANY_CALLS = 16


class Written(NamedTuple):
    text: str
    effort: Effort
    prints: bool


def check_assertions(module: Operation, places: Places) -> None:
    """This must come before the conversion to llvm, which would have them abort the process."""
    _rewrite(module, [check_assertion.configured(places=places)])


def write(unit: Unit, places: Places, provided: Container[str]) -> Written:
    """`provided` has the names that the program's other units and its weights define."""
    module, symbols = unit.module, symbols_in(unit.module)
    exports = {*unit.exports, *map(entry_point_name, range(len(unit.entries)))}
    for number, (name, function) in enumerate(unit.entries):
        if not isinstance(lowered := symbols.get(name), llvm.Func):
            raise CannotRun("lowering has left no such function").at(function)
        check_signature(lowered, function)
        module.regions[0].entry.insert(entry_point(number, lowered, function))
    records = {name: number for number, name in enumerate(unit.timed, 1)}
    checks = [each.configured(places=places) for each in (check_division, replace_abort)]
    _rewrite(module, [*checks, define_routine, time_call.configured(records=records)])
    lower_openmp(module)
    effort = unit.effort or _effort_for(module, provided)
    imports = _bind_imports(module, provided)
    prints = any(name.startswith("pyopt.print") for name in imports)
    return Written(_UnitWriter(module, exports).text(), effort, prints)


def _rewrite(module: Operation, patterns: Iterable[Pattern]) -> None:
    convert(module, patterns, LLVMTypes(), converter=Lowering)


def _effort_for(module: Operation, provided: Container[str]) -> Effort:
    """A long list of calls of kernels takes LLVM long, and gains nothing by it."""
    for function in module.walk(llvm.Func):
        order = {block: number for number, block in enumerate(function.region.blocks)}
        if any(order[target] <= order[block] for block in order for target in block.successors):
            return Effort.FULL
    calls = sum(op.callee in provided for op in module.walk(llvm.Call))
    return Effort.LEAST if calls >= _MANY_CALLS else Effort.FULL


def _bind_imports(module: Operation, provided: Container[str]) -> set[str]:
    """Has the library allocate, and makes sure that something defines each name that is used."""
    declared = {name: op for name, op in symbols_in(module).items() if not is_definition(op)}
    imports = set()
    for op in module.walk():
        if isinstance(op, llvm.Global) and op.is_thread_local:
            raise CannotRun("thread-local variables cannot be linked into this process").at(op)
        if not isinstance(op, llvm.Call | llvm.AddressOf):
            continue
        field = "callee" if isinstance(op, llvm.Call) else "symbol"
        if not isinstance(
            symbol := declared.get(name := getattr(op, field)), llvm.Func | llvm.Global
        ):
            continue
        imports.add(name)
        if name in _ALLOCATION:
            setattr(op, field, _ALLOCATION[name])
        elif symbol.linkage == "external" and name not in provided and not _is_supplied(name):
            reason = "is undefined: neither the module, pyopt nor the C library has it"
            raise CannotRun(f"{spell_symbol(name)} {reason}").at(op)
    return imports


def _is_supplied(name: str) -> bool:
    return (
        name.startswith(("llvm.", library.PREFIX))
        or name in library.exports()
        or is_in_c_library(name)
    )


class _UnitWriter(ModuleWriter):
    def __init__(self, module: Operation, exports: Container[str]) -> None:
        super().__init__(module)
        self._exports = exports

    def headers(self) -> Iterator[str]:
        """The target is the one that is compiled for, whatever the module says."""
        yield library.header()

    def linkage(self, op: llvm.Global | llvm.Func) -> str:
        return "" if op.sym_name in self._exports else "internal"

    def function(self, op: llvm.Func) -> str:
        is_in_header = op.is_declaration and op.sym_name.startswith(library.PREFIX)
        return "" if is_in_header else super().function(op)
