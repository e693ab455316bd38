"""Functions as machine code: finding them, lowering their module, and calling them from Python."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from pyopt.dialects import builtin, func, llvm
from pyopt.ir import Block, Operation, Region
from pyopt.ir.limits import bulk_work
from pyopt.ir.symbols import symbols_in
from pyopt.native.functions import CompiledFunction
from pyopt.native.handlers import C_INTERFACE
from pyopt.native.program import Program
from pyopt.native.signatures import as_func
from pyopt.passes import run_pass
from pyopt.runtime.errors import CannotRun
from pyopt.runtime.functions import definitions_in

Definition = func.Func | llvm.Func


def callable_functions(root: Operation) -> dict[str, Definition]:
    """By name, less the wrappers that are there for C."""
    found = definitions_in(root, (func.Func, llvm.Func))
    return {name: each for name, each in found.items() if not each.sym_name.startswith(C_INTERFACE)}


def signature_of(function: Definition) -> func.Func:
    return function if isinstance(function, func.Func) else as_func(function)


def lowered(module: Operation, entries: Sequence[str]) -> Operation:
    """The module itself if it is in the llvm dialect, or else a copy that is."""
    own = [op for op in module.regions[0].entry if not isinstance(op, builtin.Module)]
    if all(op.name.startswith("llvm.") for outer in own for op in outer.walk()):
        return module
    copy = builtin.Module.build(module.attributes, region=Region(Block()))
    for op in own:
        copy.regions[0].entry.insert(op.clone())
    symbols = symbols_in(copy)
    for name in entries:
        symbols[name].properties.pop("sym_visibility", None)  # or it might be dropped, or retyped
    run_pass(copy, "generate-size-checks")
    run_pass(copy, "lower-to-llvm")
    return copy


class CompiledModule(Mapping[str, CompiledFunction]):
    """The public functions of a module, as attributes and by name."""

    def __init__(self, functions: Mapping[str, CompiledFunction]) -> None:
        self._functions = functions

    def __getitem__(self, name: str) -> CompiledFunction:
        return self._functions[name]

    def __getattr__(self, name: str) -> Any:
        if name not in vars(self).get("_functions", ()):
            raise AttributeError(f"the compiled module has no public function @{name}")
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._functions)

    def __len__(self) -> int:
        return len(self._functions)


def compile(module: Operation) -> CompiledModule:
    """Machine code for this CPU, which runs in this process. The module is left as it is.

    Raises `DiagnosticError` at an op that cannot be lowered, and `ImportError` without llvmlite.
    """
    module.verify()
    functions = []
    for each in callable_functions(module).values():
        if each.parent is module and each.sym_visibility != "private":
            with suppress(CannotRun):  # a helper in the llvm dialect, which takes raw pointers
                functions.append(signature_of(each).clone())
    with bulk_work():
        program = Program(lowered(module, [each.sym_name for each in functions]), functions)
        program.load()
    return CompiledModule({each.sym_name: CompiledFunction(program, each) for each in functions})
