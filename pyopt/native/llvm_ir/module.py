"""Globals and functions."""

from collections.abc import Iterator

from pyopt.dialects import builtin, llvm
from pyopt.ir import Operation
from pyopt.ir.attributes import ArrayAttr, StringAttr
from pyopt.ir.spelling import quoted
from pyopt.native.llvm_ir.bodies import Body
from pyopt.native.llvm_ir.constants import ZERO, spell_constant
from pyopt.native.llvm_ir.initializers import spell_initializer
from pyopt.native.llvm_ir.instructions import calling_convention, instruction
from pyopt.native.llvm_ir.operands import Operands, as_constant, parameter_attributes
from pyopt.native.llvm_ir.spelling import Untranslatable, spell_symbol, spell_type, words

_HEADERS = {"llvm.data_layout": "target datalayout", "llvm.target_triple": "target triple"}
_FUNCTION_FLAGS = {
    "always_inline": "alwaysinline", "no_inline": "noinline", "inline_hint": "inlinehint",
    "optimize_none": "optnone", "no_unwind": "nounwind", "will_return": "willreturn",
    "convergent": "convergent",
}  # fmt: skip
_KEYWORDS = {*_FUNCTION_FLAGS.values(), "cold", "hot", "noreturn", "optsize", "minsize"}


def translate(module: Operation) -> str:
    """Raises `DiagnosticError` at the first op that LLVM IR has no counterpart for."""
    return ModuleWriter(module).text()


class ModuleWriter:
    """Modules inside the module are left out, as mlir-translate leaves them."""

    def __init__(self, module: Operation) -> None:
        self.module = module
        self.intrinsics: dict[str, str] = {}
        self._current = module

    def text(self) -> str:
        try:
            parts = [*self.headers(), *self.definitions()]
        except Untranslatable as reason:
            op = self._current
            raise op.error(f"cannot translate '{op.name}': {reason}", named=False) from None
        return "\n\n".join([*parts, *self.intrinsics.values()]) + "\n"

    def headers(self) -> Iterator[str]:
        for key, header in _HEADERS.items():
            if isinstance(value := self.module.attributes.get(key), StringAttr):
                yield f"{header} = {quoted(value.value)}"

    def definitions(self) -> Iterator[str]:
        for op in self.module.regions[0].entry:
            self._current = op
            if isinstance(op, llvm.Global):
                yield self.variable(op)
            elif isinstance(op, llvm.Func):
                yield self.function(op)
            elif not isinstance(op, builtin.Module):
                raise _unknown(op)

    def linkage(self, op: llvm.Global | llvm.Func) -> str:
        visibility = op.visibility != "default" and op.visibility
        return words(op.linkage != "external" and op.linkage, visibility)

    def variable(self, op: llvm.Global) -> str:
        if op.value is not None:
            value = spell_constant(op.value, op.type)
        elif op.region.blocks:
            value = spell_initializer(op.body)
        else:
            value = "" if op.linkage in ("external", "extern_weak") else ZERO
        head = words(
            self.linkage(op) if value else op.linkage,
            "thread_local" * op.is_thread_local,
            op.unnamed_addr != "none" and op.unnamed_addr,
            op.address_space and f"addrspace({op.address_space})",
            "constant" if op.is_constant else "global",
        )
        alignment = f", align {op.alignment}" if op.alignment else ""
        return f"{spell_symbol(op.sym_name)} = {words(head, spell_type(op.type), value)}{alignment}"

    def function(self, op: llvm.Func) -> str:
        type, operands = op.function_type, Operands(self.intrinsics)
        parameters = [
            words(
                spell_type(each),
                parameter_attributes(op, position),
                not op.is_declaration and operands.define(op.body.arguments[position]),
            )
            for position, each in enumerate(type.inputs)
        ]
        head = words(
            "declare" if op.is_declaration else f"define {self.linkage(op)}".rstrip(),
            calling_convention(op),
            spell_type(type.result),
            f"{spell_symbol(op.sym_name)}({', '.join(parameters + ['...'] * type.is_variadic)})",
            *_function_attributes(op),
        )
        if op.is_declaration:
            return head
        return "\n".join([head + " {", *Body(op.region, operands, self.instructions), "}"])

    def instructions(self, op: Operation, operands: Operands) -> list[str]:
        self._current = op
        if write := instruction.of(type(op)):
            text = write(op, operands)
            return [f"{operands.define(op.results[0])} = {text}" if op.results else text]
        if (constant := as_constant(op)) is None:
            raise _unknown(op)
        operands.names[op.result] = constant
        return []


def _unknown(op: Operation) -> Untranslatable:
    if op.name.startswith("llvm."):
        return Untranslatable("pyopt does not know this op of the llvm dialect")
    return Untranslatable("it is not in the llvm dialect; 'pyopt --lower-to-llvm' takes it there")


def _function_attributes(op: llvm.Func) -> Iterator[str]:
    yield from (word for key, word in _FUNCTION_FLAGS.items() if key in op.properties)
    passed = op.properties.get("passthrough")
    for item in passed.items if isinstance(passed, ArrayAttr) else ():
        if isinstance(item, StringAttr):
            yield item.value if item.value in _KEYWORDS else quoted(item.value)
        elif isinstance(item, ArrayAttr):
            yield "=".join(
                quoted(each.value) for each in item.items if isinstance(each, StringAttr)
            )
