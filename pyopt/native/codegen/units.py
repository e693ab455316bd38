"""Splits a module into units that are lowered and compiled alone: each kernel, and all the rest.

LLVM's time grows faster than a module does, and a unit that was met before need not be compiled.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from pyopt.analysis.graphs import reachable
from pyopt.analysis.symbols import Symbols
from pyopt.conversions.library_names import is_definition, rename_library_symbols
from pyopt.conversions.llvm.func import BARE_POINTERS
from pyopt.dialects import builtin, func, llvm, memref, scf
from pyopt.dialects.func.function import KERNEL
from pyopt.ir import Block, Operation, Region, Type
from pyopt.ir.attributes import UNIT, DictionaryAttr
from pyopt.ir.symbols import is_symbol, symbol_name, symbols_in
from pyopt.ir.types import (
    AnyMemRefType,
    ComplexType,
    MemRefType,
    NumberType,
    VectorType,
    i64,
)
from pyopt.native.codegen.objects import Effort
from pyopt.native.codegen.weights import Weight, take_weights
from pyopt.native.memory import is_buffer
from pyopt.native.profile import Description, describe

_VECTORIZED = "vectorized"

Function = func.Func | llvm.Func
F = TypeVar("F", bound=Function)


class Unit(NamedTuple):
    module: Operation
    exports: Sequence[str]
    is_bufferized: bool
    effort: Effort | None = None  # or else it follows from the lowered code
    entries: Sequence[tuple[str, func.Func]] = ()  # each one's symbol, and its type as users see it
    timed: Sequence[str] = ()  # the functions whose calls are timed, in the order of their records
    is_spread: bool = False  # whether threads share its `scf.forall`


class Partition:
    """`rest` starts as a copy of all that the entries reach. Kernels and weights are taken out."""

    def __init__(self, module: Operation, entries: Sequence[func.Func]) -> None:
        names = [each.sym_name for each in entries]
        self.rest = _module_of([op.clone() for op in _needed(module, names)], like=module)
        symbols = symbols_in(self.rest)
        rename_library_symbols(self.rest)
        self.kernels: list[Unit] = []
        self.weights: dict[str, Weight] = {}
        self.functions: dict[str, Description] = {}
        self.keeps_pointers = any(map(_may_hold_pointers, symbols.values()))
        self._exports: dict[str, None] = {}
        self._entries = [(self._export(symbols[each.sym_name]), each) for each in entries]

    def whole(self, effort: Effort | None, has_threads: bool) -> Unit:
        """As one unit, before any split."""
        return Unit(self.rest, [*self._exports], False, effort, self._entries, (), has_threads)

    def take_weights(self) -> None:
        self.weights |= take_weights(self.rest)

    def split(self, is_bufferized: bool) -> None:
        """Takes out the kernels on which bufferizing the rest has no bearing."""
        symbols, uses = symbols_in(self.rest), _uses_in(self.rest)
        for name, op in symbols.items():
            if isinstance(op, Function) and not op.is_declaration and name not in self.functions:
                self.functions[name] = describe(op)
        kernels = {
            op: declaration_of(op)
            for name, op in symbols.items()
            if isinstance(op, Function)
            and name not in self._exports
            and _stands_alone(op, is_bufferized)
        }
        for kernel, declaration in () if self.rest.walk(func.Constant) else kernels.items():
            if _has_static_memrefs(kernel):  # which spares its callers all the descriptors
                kernel.attributes[BARE_POINTERS] = declaration.attributes[BARE_POINTERS] = UNIT
        for kernel, declaration in kernels.items():
            self.rest.regions[0].entry.insert(declaration, kernel)
            kernel.detach()
        self.kernels += [self._unit_of(each, kernels, uses, is_bufferized) for each in kernels]

    def units(
        self, is_timed: bool, effort: Effort | None = None, has_threads: bool = True
    ) -> list[Unit]:
        rest = _module_of([], like=self.rest)
        for op in _needed(self.rest, self._exports):
            op.detach()
            rest.regions[0].entry.insert(op)
        timed = [*self.functions] if is_timed else []
        kernels = [each if has_threads else each._replace(is_spread=False) for each in self.kernels]
        return [Unit(rest, [*self._exports], True, effort, self._entries, timed), *kernels]

    def _unit_of(
        self,
        kernel: Function,
        declarations: Mapping[Function, Function],
        uses: Mapping[Operation, Sequence[Operation]],
        is_bufferized: bool,
    ) -> Unit:
        """It gets copies of the helpers and the small constants that it uses, for LLVM to see."""
        ops: list[Operation] = []
        for op in reachable(
            uses[kernel], lambda op: () if op in declarations or _is_variable(op) else uses[op]
        ):
            if op is kernel:
                continue
            if isinstance(op, Function) and op in declarations:
                ops.append(declarations[op].clone())
            elif _is_variable(op) and is_definition(op):
                self._export(op)
                ops.append(_variable_declaration(op))
            else:
                ops.append(op.clone())
        description = kernel.attributes[KERNEL]
        is_vectorized = isinstance(description, DictionaryAttr) and (
            _VECTORIZED in description.entries
        )
        kernel.attributes[KERNEL] = DictionaryAttr(())  # its place is no part of its key
        kernel.sym_visibility = None
        module = _module_of([*ops, kernel], like=self.rest)
        effort = Effort.SCALAR if is_vectorized else None
        is_spread = is_vectorized and bool(kernel.walk(scf.Forall))
        return Unit(module, [kernel.sym_name], is_bufferized, effort, is_spread=is_spread)

    def _export(self, symbol: Operation) -> str:
        symbol.properties.pop("sym_visibility", None)  # or it might be dropped, or retyped
        name = symbol_name(symbol) or ""
        self._exports[name] = None
        return name


def _module_of(ops: Iterable[Operation], like: Operation) -> Operation:
    module = builtin.Module.build(like.attributes, region=Region(Block()))
    module.location = like.location
    for op in ops:
        module.regions[0].entry.insert(op)
    return module


def _uses_in(module: Operation) -> dict[Operation, list[Operation]]:
    """For each op of the module, the symbols that it mentions. Modules inside are left out."""
    symbols = Symbols(module)
    own = [op for op in module.regions[0].entry if not isinstance(op, builtin.Module)]
    uses: dict[Operation, list[Operation]] = {op: [] for op in own}
    for outer in own:
        used = dict.fromkeys(each for op in outer.walk() for each in symbols.used_by(op))
        uses[outer] = [each for each in used if each in uses]
    return uses


def _needed(module: Operation, names: Iterable[str]) -> list[Operation]:
    symbols, uses = symbols_in(module), _uses_in(module)
    roots = [*(symbols[name] for name in names), *(op for op in uses if not is_symbol(op))]
    needed = set(reachable(roots, uses.__getitem__))
    return [op for op in uses if op in needed]


def _stands_alone(function: Function, is_bufferized: bool) -> bool:
    """Whether it is a kernel whose callers need not see its body: it only borrows buffers."""
    if KERNEL not in function.attributes or function.is_declaration:
        return False
    type = function.function_type
    shaped = [each for each in (*type.inputs, *type.results) if is_buffer(each)]
    takes_tensors = any(not isinstance(each, AnyMemRefType) for each in shaped)
    return is_bufferized or not (takes_tensors or any(map(is_buffer, type.results)))


def _has_static_memrefs(function: Function) -> bool:
    type = function.function_type
    return not any(map(is_buffer, type.results)) and all(
        isinstance(each, MemRefType) and each.is_static and each.has_identity_layout
        for each in filter(is_buffer, type.inputs)
    )


def declaration_of(function: F) -> F:
    declaration = function.with_fields(region=Region())
    declaration.attributes.clear()
    if BARE_POINTERS in function.attributes:
        declaration.attributes[BARE_POINTERS] = UNIT
    declaration.sym_visibility = "private"
    if isinstance(declaration, llvm.Func):
        declaration.linkage = "external"
    return cast(F, declaration)


def _is_variable(op: Operation) -> bool:
    if isinstance(op, memref.Global):
        return not op.constant
    return isinstance(op, llvm.Global) and not op.is_constant


def _variable_declaration(variable: Operation) -> Operation:
    declaration = variable.clone()
    if isinstance(declaration, llvm.Global):
        declaration.region.take_blocks()
        declaration.value, declaration.linkage = None, "external"
    else:
        del declaration.properties["initial_value"]
    return declaration


def _may_hold_pointers(op: Operation) -> bool:
    """Whether the op is a variable in which a block might outlast the call that allocates it."""
    if not isinstance(op, memref.Global | llvm.Global) or not _is_variable(op):
        return False
    element: Type = op.type
    while isinstance(element, llvm.ArrayType | MemRefType | VectorType):
        if isinstance(element := element.element, AnyMemRefType):
            return True
    is_address = isinstance(op, llvm.Global) and element is i64
    return is_address or not isinstance(element, NumberType | ComplexType)
