"""Calls, and functions as values."""

from collections.abc import Mapping

from pyopt.dialects.func.function import Func
from pyopt.dialects.func.signatures import HasParameters
from pyopt.ir import Attribute, Effect, Operation
from pyopt.ir.attribute_kinds import SYMBOL_NAME
from pyopt.ir.attributes import SymbolRefAttr
from pyopt.ir.constraints import instance_of
from pyopt.ir.diagnostics import quote_all
from pyopt.ir.fields import Flag, Operand, Operands, Property, Result, Results
from pyopt.ir.interfaces import CallLike
from pyopt.ir.type_rules import derived
from pyopt.ir.types import FunctionType
from pyopt.syntax import CustomOp


class Call(CustomOp, HasParameters, CallLike, name="func.call"):
    """Calls a function by its name."""

    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"

    callee = Property(SYMBOL_NAME)
    no_inline = Flag()
    arguments = Operands()
    outputs = Results()

    @property
    def callee_name(self) -> str:
        return self.callee

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if not isinstance(function := symbols.get(self.callee), Func):
            raise self.error(f"'{self.callee}' does not reference a valid function")
        inputs, results = function.function_type.inputs, function.function_type.results
        if len(inputs) != len(self.arguments):
            raise self.error("incorrect number of operands for callee")
        function.verify_argument_types(self)
        if len(results) != len(self.outputs):
            raise self.error("incorrect number of results for callee")
        for result, wanted in zip(self.outputs, results, strict=True):
            if result.type is not wanted:
                raise (
                    self.error(f"result type mismatch at index {result.index}")
                    .with_note(
                        self.location, f"      op result types: {quote_all(self.result_types)}"
                    )
                    .with_note(self.location, f"function result types: {quote_all(results)}")
                )


class CallIndirect(CustomOp, HasParameters, CallLike, name="func.call_indirect"):
    """Calls a function that is given as a value."""

    syntax = "$callee `(` $arguments `)` attr-dict `:` type($callee)"
    traits = (
        derived("callee input types match argument types", arguments=lambda callee: callee.inputs),
        derived("callee result types match result types", outputs=lambda callee: callee.results),
    )

    callee = Operand(instance_of(FunctionType, "function type"))
    arguments = Operands()
    outputs = Results()

    @property
    def callee_name(self) -> None:
        return None


class Constant(CustomOp, name="func.constant"):
    """A function as a value."""

    syntax = "attr-dict $value `:` type($result)"
    form = "_FUNCTION_CONSTANT"
    result_name = "f"
    effects = Effect.NONE

    value = Property(SYMBOL_NAME)
    result = Result()

    @property
    def constant_value(self) -> Attribute:
        return SymbolRefAttr(self.value)

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if not isinstance(function := symbols.get(self.value), Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")
