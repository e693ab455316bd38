"""Globals and functions."""

from collections.abc import Iterator

from pyopt.conversions.openmp import lower_openmp, uses_openmp
from pyopt.dialects import builtin, llvm
from pyopt.ir import Operation
from pyopt.ir.spelling import quoted
from pyopt.native.llvm_ir.attributes import (
    function_attributes,
    keyed_string,
    personality,
    refuse_unsupported,
    strings_of,
)
from pyopt.native.llvm_ir.bodies import Body
from pyopt.native.llvm_ir.constants import ZERO, spell_constant
from pyopt.native.llvm_ir.initializers import spell_initializer
from pyopt.native.llvm_ir.instructions import calling_convention, instruction
from pyopt.native.llvm_ir.operands import Operands, argument_type, as_constant, result_attributes
from pyopt.native.llvm_ir.spelling import Untranslatable, spell_symbol, spell_type, words

_HEADERS = {
    "llvm.data_layout": "target datalayout =",
    "llvm.target_triple": "target triple =",
    "llvm.module_asm": "module asm",
}


def translate(module: Operation) -> str:
    """Raises `DiagnosticError` at the first op that LLVM IR has no counterpart for."""
    if uses_openmp(module):
        lower_openmp(module := module.clone())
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
        given = self.module.attributes
        refuse_unsupported(self.module)
        if "dlti.dl_spec" in given and "llvm.data_layout" not in given:
            raise Untranslatable("pyopt takes a data layout only as the string 'llvm.data_layout'")
        for key, header in _HEADERS.items():
            for line in strings_of(key, given[key]) if key in given else ():
                yield f"{header} {quoted(line)}"
        if libraries := given.get(key := "llvm.dependent_libraries"):
            names = strings_of(key, libraries)
            yield from (f"!{n} = !{{!{quoted(name)}}}" for n, name in enumerate(names))
            nodes = ", ".join(f"!{n}" for n in range(len(names)))
            yield f"!llvm.dependent-libraries = !{{{nodes}}}"

    def definitions(self) -> Iterator[str]:
        for op in self.module.regions[0].entry:
            self._current = op
            refuse_unsupported(op)
            if isinstance(op, llvm.Global):
                yield self.variable(op)
            elif isinstance(op, llvm.Func):
                yield self.function(op)
            elif not isinstance(op, builtin.Module):
                raise _unknown(op)

    def linkage(self, op: llvm.Global | llvm.Func) -> str:
        """That of a definition, with its visibility."""
        return _own_linkage(op)

    def variable(self, op: llvm.Global) -> str:
        if op.value is not None:
            value = spell_constant(op.value, op.type)
        elif op.region.blocks:
            value = spell_initializer(op.body)
        else:
            value = "" if op.linkage in ("external", "extern_weak") else ZERO
        head = words(
            self.linkage(op) if value else words(op.linkage, _visibility(op)),
            "thread_local" * op.is_thread_local,
            op.unnamed_addr != "none" and op.unnamed_addr,
            op.address_space and f"addrspace({op.address_space})",
            "externally_initialized" * ("externally_initialized" in op.properties),
            "constant" if op.is_constant else "global",
        )
        definition = ", ".join([words(head, spell_type(op.type), value), *_placement(op)])
        return words(spell_symbol(op.sym_name), "=", definition, *function_attributes(op))

    def function(self, op: llvm.Func) -> str:
        type, operands = op.function_type, Operands(self.intrinsics)
        parameters = [
            words(
                argument_type(op, position, each),
                not op.is_declaration and operands.define(op.body.arguments[position]),
            )
            for position, each in enumerate(type.inputs)
        ]
        head = words(
            "declare" if op.is_declaration else "define",
            _own_linkage(op) if op.is_declaration else self.linkage(op),
            calling_convention(op),
            result_attributes(op),
            spell_type(type.result),
            f"{spell_symbol(op.sym_name)}({', '.join(parameters + ['...'] * type.is_variadic)})",
            op.unnamed_addr != "none" and op.unnamed_addr,
            *function_attributes(op),
            *_placement(op),
            keyed_string(op, "garbageCollector", "gc"),
            personality(op),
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


def _own_linkage(op: llvm.Global | llvm.Func) -> str:
    return words(op.linkage != "external" and op.linkage, _visibility(op))


def _visibility(op: llvm.Global | llvm.Func) -> str:
    return words(
        "dso_local" * ("dso_local" in op.properties), op.visibility != "default" and op.visibility
    )


def _placement(op: llvm.Global | llvm.Func) -> list[str]:
    parts = keyed_string(op, "section", "section"), op.alignment and f"align {op.alignment}"
    return [part for part in parts if part]
