"""Functions as machine code: finding them, lowering their module, and calling them from Python."""

import operator
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from pyopt.conversions.llvm.c_interface import INTERFACE_PREFIX
from pyopt.dialects import func, llvm
from pyopt.ir import Operation
from pyopt.ir.attributes import FALSE
from pyopt.ir.limits import bulk_work
from pyopt.ir.types import AnyTensorType
from pyopt.native.codegen.build import Objects, build, show_code, write_units
from pyopt.native.codegen.cache import Cache
from pyopt.native.codegen.identity import Identity
from pyopt.native.codegen.objects import Effort
from pyopt.native.codegen.reuse import build_once
from pyopt.native.codegen.units import Partition, Unit, declaration_of
from pyopt.native.codegen.writing import check_assertions
from pyopt.native.export.bundle import bundle
from pyopt.native.export.header import WRITABLE, write_header
from pyopt.native.export.interfaces import Interface
from pyopt.native.functions import CompiledFunction
from pyopt.native.library.faults import Places
from pyopt.native.library.state import MOST_THREADS
from pyopt.native.program import Library, Program
from pyopt.native.signatures import as_func
from pyopt.passes import Pipeline, make_pass, run_pipeline
from pyopt.passes.catalog.llvm.lower_to_llvm import TO_BRANCHES, TO_BUFFERS, TO_LLVM
from pyopt.runtime.errors import CannotRun, RunError
from pyopt.runtime.functions import callables_in
from pyopt.runtime.target import Target

Definition = func.Func | llvm.Func

# The loops of a scatter come first, so that its indices are checked.
_TO_CHECKED_BUFFERS = ["lower-tm-tensor", "generate-size-checks", *TO_BUFFERS, "outline-kernels"]


def callable_functions(root: Operation) -> dict[str, Definition]:
    """By name, less the wrappers that are there for C."""
    found = callables_in(root, (func.Func, llvm.Func)).items()
    return {name: each for name, each in found if not each.sym_name.startswith(INTERFACE_PREFIX)}


def signature_of(function: Definition) -> func.Func:
    return function if isinstance(function, func.Func) else as_func(function)


def make_program(
    module: Operation,
    functions: Sequence[func.Func],
    *,
    threads: int | None = None,
    cache: bool = True,
    profile: bool = False,
    optimize: bool = True,
) -> Program:
    """`functions` say which of the module's to offer, and with what types.

    Without `optimize`, LLVM takes pains only over the kernels.
    """
    kept = Cache.of_user(is_on=cache)
    with _compiling(module):
        parts = _partition(module, functions)
        threads = min(threads or Library.get(kept).default_threads(), MOST_THREADS)
        effort, target = None if optimize else Effort.LEAST, Target.host()

        def build_all() -> Objects:
            units = _split(parts).units(profile, effort, has_threads=threads > 1)
            return build(units, parts.weights, _lower, target, kept)

        if profile or not kept.is_on:  # a profile describes the kernels that splitting makes
            objects = build_all()
        else:
            whole = Identity(parts.whole(effort, has_threads=threads > 1), target)
            objects = build_once(whole, parts.weights, kept, build_all)
        return Program(parts, objects, functions, kept, threads)


def code_of(
    module: Operation, functions: Sequence[func.Func], as_assembly: bool, has_threads: bool = True
) -> str:
    with _compiling(module):
        parts = _split(_partition(module, functions))
        units = parts.units(False, has_threads=has_threads)
        return show_code(units, parts.weights, _lower, Target.host(), as_assembly)


def export(module: Operation, target: Target, prefix: str = "") -> tuple[bytearray, str]:
    """An object file with the public functions, and its header. They leave their tensors unchanged.

    The module is marked to that end.
    """
    with _compiling(module):
        interfaces = [
            Interface.of(prefix + name, signature_of(each))
            for name, each in _public_functions(module).items()
            if not (isinstance(each, llvm.Func) and each.linkage in ("private", "internal"))
        ]
        if not interfaces:
            raise module.error("there is no public function to export", named=False)
        functions = [each.function for each in interfaces]
        for function in functions:
            _protect_tensors(function)
        parts = _split(_partition(module, functions))
        units = write_units(parts.units(False), parts.weights, _lower, is_open=True)
        return bundle(units, parts.weights, interfaces, target), write_header(interfaces)


def _public_functions(module: Operation) -> dict[str, Definition]:
    return {
        name: each
        for name, each in callable_functions(module).items()
        if each.parent is module and each.sym_visibility != "private"
    }


def _protect_tensors(function: func.Func) -> None:
    for position, type in enumerate(function.function_type.inputs):
        if isinstance(type, AnyTensorType):
            given = function.argument_attributes(position)
            function.set_argument_attributes(position, {WRITABLE: FALSE, **given})


@contextmanager
def _compiling(module: Operation) -> Iterator[None]:
    try:
        with bulk_work():
            yield
    except RunError as error:
        raise error.at(module) from None


def _partition(module: Operation, functions: Sequence[func.Func]) -> Partition:
    """A copy of what the functions reach, less its weights."""
    parts = Partition(module, functions)
    _run(parts.rest, ["lower-tosa"])  # which needs the values of some constants
    parts.take_weights()
    return parts


def _split(parts: Partition) -> Partition:
    """The kernels that are there already go first, so that no pass spends time on them."""
    parts.split(is_bufferized=_is_lowered(parts.rest))
    if not _is_lowered(parts.rest):
        _run(parts.rest, _TO_CHECKED_BUFFERS)
        parts.take_weights()
        parts.split(is_bufferized=True)
    return parts


def _lower(unit: Unit, places: Places) -> None:
    if unit.is_spread:
        _run(unit.module, ["scf-forall-to-openmp"])
    if not _is_lowered(unit.module):
        _run(unit.module, [*(() if unit.is_bufferized else _TO_CHECKED_BUFFERS), *TO_BRANCHES])
        check_assertions(unit.module, places)
        _run(unit.module, TO_LLVM)


def _is_lowered(module: Operation) -> bool:
    ops = (op for outer in module.regions[0].entry for op in outer.walk())
    return all(op.dialect in ("llvm", "omp") for op in ops)


def _run(module: Operation, flags: Sequence[str]) -> None:
    """LLVM verifies what comes of it."""
    passes = [make_pass(*flag.split("=", 1)) for flag in flags]
    run_pipeline(module, Pipeline.of(module.name, passes), verify_each=False)


class CompiledModule(Mapping[str, CompiledFunction]):
    """The public functions of a module, by name and as attributes, which hide any such methods."""

    __slots__ = "__dict__", "__functions", "__weakref__"

    def __init__(self, functions: Mapping[str, CompiledFunction]) -> None:
        self.__functions = functions
        vars(self).update(functions)

    def __getitem__(self, name: str) -> CompiledFunction:
        return self.__functions[name]

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the compiled module has no public function @{name}")

    def __iter__(self) -> Iterator[str]:
        return iter(self.__functions)

    def __len__(self) -> int:
        return len(self.__functions)


def compile(module: Operation, *, threads: int | None = None, cache: bool = True) -> CompiledModule:
    """Machine code for this CPU, which runs in this process. The module is left as it is.

    `threads` defaults to `OMP_NUM_THREADS`, or else to the cores that the process may use.
    Without `cache`, the user's cache of compiled kernels is neither read nor written. Raises
    `DiagnosticError` at an op that cannot be lowered, and `ImportError` without llvmlite.
    """
    if threads is not None and operator.index(threads) < 1:
        raise ValueError(f"threads must be at least 1, not {threads}")
    module.verify()
    functions = {}
    for name, each in _public_functions(module).items():
        with suppress(CannotRun):  # a helper in the llvm dialect, which takes raw pointers
            functions[name] = declaration_of(signature_of(each))
    program = make_program(module, [*functions.values()], threads=threads, cache=cache)
    return CompiledModule({name: CompiledFunction(program, f) for name, f in functions.items()})
