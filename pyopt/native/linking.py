"""The LLVM IR of a module that is to run in this process, rather than to be handed to others."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from pyopt.dialects import llvm
from pyopt.dialects.llvm.arithmetic import Division
from pyopt.ir import Operation, Type
from pyopt.ir.elements import DenseElementsAttr, DenseResourceAttr, element_bytes, scalar_type
from pyopt.ir.types import NumberType, VectorType, element_type, i1, with_element
from pyopt.ir.values import constant_int
from pyopt.native import frames
from pyopt.native.handlers import Handler, fail, fail_assertion, handler_for
from pyopt.native.jit import C_LIBRARY
from pyopt.native.llvm_ir import ModuleWriter
from pyopt.native.llvm_ir.constants import resource_bytes, spell_number
from pyopt.native.llvm_ir.operands import Operands
from pyopt.native.llvm_ir.spelling import mangle, spell_symbol, spell_type
from pyopt.native.memory import aligned_bytes
from pyopt.runtime.dtypes import Data
from pyopt.runtime.errors import CannotRun

_LARGEST_INLINE = 256
"""Elements. A smaller constant is left for LLVM to fold."""

_SUPPORTED = {"memrefCopy"}
_ALIASES = {
    "_mlir_memref_to_llvm_alloc": "malloc",
    "_mlir_memref_to_llvm_aligned_alloc": "aligned_alloc",
    "_mlir_memref_to_llvm_free": "free",
}


class Linked(ModuleWriter):
    """Only entry points are visible, weights stay outside, and faults are handed to Python.

    `entries` gives the function behind each entry point, and the number of its results.
    """

    def __init__(self, module: Operation, entries: Mapping[str, tuple[llvm.Func, int]]) -> None:
        super().__init__(module)
        self._entries = entries
        self._uses = _first_uses(module)
        self.handlers: list[Handler] = []
        self.weights: dict[str, Data] = {}
        self.aliases = {name: target for name, target in _ALIASES.items() if name in self._uses}

    def headers(self) -> Iterator[str]:
        """The target is this machine, whatever the module says."""
        yield "declare void @pyopt.host(i64, ptr)\ndeclare void @pyopt.fail_if(i1, i64)"

    def definitions(self) -> Iterator[str]:
        yield from super().definitions()
        yield from (frames.entry_point(name, *entry) for name, entry in self._entries.items())

    def linkage(self, op: llvm.Global | llvm.Func) -> str:
        return "internal"

    def variable(self, op: llvm.Global) -> str:
        if op.value is None and not op.region.blocks and op.linkage == "external":
            self._require_in_c_library(op.sym_name)
        if (data := _large_data(op)) is None:
            return super().variable(op)
        self.weights[op.sym_name] = data
        kind = "constant" if op.is_constant else "global"
        return f"{spell_symbol(op.sym_name)} = external {kind} [{data.size} x i8], align 64"

    def function(self, op: llvm.Func) -> str:
        if op.is_declaration and op.sym_name in self._uses:
            if handler := handler_for(op):
                return frames.exit_point(op, self._add(handler))
            if op.sym_name not in _SUPPORTED | _ALIASES.keys() and op.sym_name[:5] != "llvm.":
                self._require_in_c_library(op.sym_name)
        return super().function(op)

    def instructions(self, op: Operation, operands: Operands) -> list[str]:
        if _is_call_of(op, "puts") and _is_call_of(op.next, "abort") and not op.is_used:
            handler = self._add(partial(fail_assertion, op))  # this is what `cf.assert` becomes
            return [f"call void @pyopt.host(i64 {handler}, {operands.typed(*op.operands)}) cold"]
        lines = super().instructions(op, operands)
        return [*self._check_division(op, operands), *lines] if isinstance(op, Division) else lines

    def _check_division(self, op: Division, operands: Operands) -> Iterator[str]:
        """LLVM would drop a division that it knows to be undefined, and so hide the fault."""
        if constant_int(op.rhs) not in (None, 0, -1):
            return
        type, name = op.result.type, operands[op.result]
        yield f"{name}.zero = icmp eq {operands.typed(op.rhs)}, zeroinitializer"
        yield from self._fail_if(op, f"{name}.zero", "divides by zero")
        if isinstance(op, llvm.SDiv | llvm.SRem):
            lowest = _splat(1 << scalar_type(element_type(type)).width - 1, type)
            yield f"{name}.lowest = icmp eq {operands.typed(op.lhs)}, {lowest}"
            yield f"{name}.negating = icmp eq {operands.typed(op.rhs)}, {_splat(-1, type)}"
            flags = spell_type(with_element(type, i1))
            yield f"{name}.overflow = and {flags} {name}.lowest, {name}.negating"
            yield from self._fail_if(op, f"{name}.overflow", "divides the lowest integer by -1")

    def _fail_if(self, op: Operation, condition: str, fault: str) -> Iterator[str]:
        if isinstance(flags := with_element(op.result.type, i1), VectorType):
            reduce = f"@llvm.vector.reduce.or.{mangle(flags)}"
            yield f"{condition}.any = call i1 {reduce}({spell_type(flags)} {condition})"
            condition += ".any"
        handler = self._add(partial(fail, op, f"{fault} (SIGFPE)"))
        yield f"call void @pyopt.fail_if(i1 {condition}, i64 {handler})"

    def _add(self, handler: Handler) -> int:
        self.handlers.append(handler)
        return len(self.handlers) - 1

    def _require_in_c_library(self, name: str) -> None:
        if name in self._uses and not (name.isidentifier() and hasattr(C_LIBRARY, name)):
            reason = "is undefined: neither the module, pyopt nor the C library has it"
            raise CannotRun(f"{spell_symbol(name)} {reason}").at(self._uses[name])


def _first_uses(module: Operation) -> dict[str, Operation]:
    uses: dict[str, Operation] = {}
    for op in module.walk():
        if isinstance(op, llvm.AddressOf):
            uses.setdefault(op.symbol, op)
        elif isinstance(op, llvm.Call) and op.callee:
            uses.setdefault(op.callee, op)
    return uses


def _is_call_of(op: Operation | None, name: str) -> bool:
    return isinstance(op, llvm.Call) and op.callee == name


def _splat(number: int, type: Type) -> str:
    text = spell_number(number, element := element_type(type))
    return f"splat ({spell_type(element)} {text})" if isinstance(type, VectorType) else text


def _large_data(op: llvm.Global) -> Data | None:
    """The initial bytes, if they are many and LLVM would lay them out as the attribute does."""
    value, count, element = op.value, 1, op.type
    while isinstance(element, llvm.ArrayType):
        count, element = count * element.size, element.element
    if not isinstance(value, DenseElementsAttr | DenseResourceAttr) or count <= _LARGEST_INLINE:
        return None
    size = element_bytes(value.type.element)
    is_plain = isinstance(element, NumberType) and element_bytes(element) == size in (1, 2, 4, 8)
    if not is_plain or count != value.type.size or (op.alignment or 0) > 64:
        return None
    raw = resource_bytes(value) if isinstance(value, DenseResourceAttr) else value.data
    data = aligned_bytes(count * size)
    data.view(f"u{size}")[...] = np.frombuffer(raw, f"u{size}")
    return data
