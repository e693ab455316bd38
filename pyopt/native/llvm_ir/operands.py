"""What each value of a function is called."""

from collections.abc import Iterable

from pyopt.dialects import llvm
from pyopt.dialects.func.signatures import HasParameters
from pyopt.ir import Operation, Type, Value
from pyopt.native.llvm_ir.attributes import parameter_attributes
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
            f"{argument_type(op, position, value.type)} {self.names[value]}"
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


def argument_type(op: Operation, position: int, type: Type) -> str:
    """With the attributes that a function or a call gives the argument."""
    given = op.argument_attributes(position) if isinstance(op, HasParameters) else {}
    return words(spell_type(type), parameter_attributes(given))


def result_attributes(op: Operation) -> str:
    listed = op.res_attrs if isinstance(op, HasParameters) else None
    return parameter_attributes(listed[0].entries) if listed else ""
