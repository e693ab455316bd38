"""What each value of a function is called."""

from collections.abc import Iterable, Mapping

from pyopt.dialects import llvm
from pyopt.dialects.llvm.function import HasParameters
from pyopt.ir import Attribute, Operation, Value
from pyopt.ir.attributes import IntegerAttr, TypeAttr
from pyopt.native.llvm_ir.constants import ZERO, spell_constant
from pyopt.native.llvm_ir.spelling import spell_symbol, spell_type, words


class Operands:
    def __init__(self, intrinsics: dict[str, str]) -> None:
        self.names: dict[Value, str] = {}
        self.intrinsics = intrinsics  # the declarations of those that the module calls, by name

    def __getitem__(self, value: Value) -> str:
        return self.names[value]

    def define(self, value: Value) -> str:
        self.names[value] = f"%v{len(self.names)}"
        return self.names[value]

    def typed(self, *values: Value) -> str:
        """`i32 %v0, ptr null`"""
        return ", ".join([f"{spell_type(value.type)} {self.names[value]}" for value in values])

    def arguments(self, op: Operation, values: Iterable[Value]) -> list[str]:
        """As `typed`, but with any attributes that the op gives them."""
        return [
            words(spell_type(value.type), parameter_attributes(op, position), self.names[value])
            for position, value in enumerate(values)
        ]


def as_constant(op: Operation) -> str | None:
    """The result, if the op is no instruction."""
    match op:
        case llvm.Constant():
            return spell_constant(op.value, op.result.type)
        case llvm.AddressOf():
            return spell_symbol(op.symbol)
        case llvm.Zero():
            return "null" if isinstance(op.result.type, llvm.PointerType) else ZERO
        case llvm.Undef() | llvm.Poison():
            return op.name.removeprefix("llvm.mlir.")
    return None


def parameter_attributes(op: Operation, position: int) -> str:
    """`{llvm.noalias, llvm.align = 8}` is `noalias align 8`. Other dialects' are left out."""
    given: Mapping[str, Attribute] = {}
    if isinstance(op, HasParameters):
        given = op.argument_attributes(position)
    own = ((key.removeprefix("llvm."), value) for key, value in given.items() if key[:5] == "llvm.")
    return words(*(_parameter_attribute(key, value) for key, value in own))


def _parameter_attribute(key: str, value: Attribute) -> str:
    if isinstance(value, IntegerAttr):
        return f"align {value.value}" if key == "align" else f"{key}({value.value})"
    if isinstance(value, TypeAttr):
        return f"{key}({spell_type(value.value)})"
    return "captures(none)" if key == "nocapture" else key
