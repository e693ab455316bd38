"""Calls, and functions as values."""

from collections.abc import Mapping
from typing import Self

from pyopt.dialects.func.function import DICTIONARIES, Func
from pyopt.ir import Attribute, Effect, Operation, Type
from pyopt.ir.attributes import SymbolRefAttr, spell_symbol
from pyopt.ir.constraints import SYMBOL_NAME, instance_of
from pyopt.ir.diagnostics import quote_all
from pyopt.ir.fields import Flag, Operand, Operands, OptionalProperty, Property, Result, Results
from pyopt.ir.interfaces import CallLike
from pyopt.ir.traits import holds
from pyopt.ir.types import FunctionType
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef


class Call(CustomOp, CallLike, name="func.call"):
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"

    callee = Property(SYMBOL_NAME)
    arg_attrs = OptionalProperty(DICTIONARIES)
    res_attrs = OptionalProperty(DICTIONARIES)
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


class CallIndirect(CustomOp, CallLike, name="func.call_indirect"):
    form = "_CALL_INDIRECT"
    traits = (
        holds(
            "callee input types match argument types",
            lambda op: op.callee.type.inputs == op.operand_types[1:],
        ),
        holds(
            "callee result types match result types",
            lambda op: op.callee.type.results == op.result_types,
        ),
    )

    arg_attrs = OptionalProperty(DICTIONARIES)
    res_attrs = OptionalProperty(DICTIONARIES)
    callee = Operand(instance_of(FunctionType, "function type"))
    arguments = Operands()
    outputs = Results()

    @property
    def callee_name(self) -> None:
        return None

    @classmethod
    def parse(
        cls,
        reader: Reader,
        callee: ValueRef,
        refs: list[ValueRef] | None,
        attributes: Attributes,
        type: FunctionType,
    ) -> Self:
        operands = [reader.value(callee, type), *reader.values(refs, type.inputs)]
        return cls(operands, type.results, attributes)

    def print(self, p: Printer) -> str:
        attributes = p.attributes(self, "arg_attrs", "res_attrs")
        return f" {p[self.callee]}({p.join(self.arguments)}){attributes} : {p[self.callee.type]}"


class Constant(CustomOp, name="func.constant"):
    form = "_FUNCTION_CONSTANT"
    result_name = "f"
    effects = Effect.NONE

    value = Property(SYMBOL_NAME)
    result = Result()

    @property
    def constant_value(self) -> Attribute:
        return SymbolRefAttr(self.value)

    @classmethod
    def parse(cls, reader: Reader, attributes: Attributes, name: Token, type: Type) -> Self:
        return cls.build(attributes, value=name.value, result=type)

    def print(self, p: Printer) -> str:
        return f"{p.attributes(self)} {spell_symbol(self.value)} : {p[self.result.type]}"

    def verify_symbol_uses(self, symbols: Mapping[str, Operation]) -> None:
        if not isinstance(function := symbols.get(self.value), Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")
