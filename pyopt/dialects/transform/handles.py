"""Ops that make handles and parameters, or show a handle's payload."""

from typing import Self

from pyopt.dialects.transform.base import (
    HANDLE,
    HANDLE_OR_PARAMETER,
    PARAMETER,
    OptionalOperandsForm,
    Signature,
    TransformOp,
)
from pyopt.dialects.transform.clauses import FunctionalForm
from pyopt.ir import Attribute, Type
from pyopt.ir.constraints import ANY_ATTRIBUTE, BOOL, I64, STRING
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from pyopt.ir.spelling import quoted
from pyopt.ir.type_rules import same_operands_and_result_type
from pyopt.syntax import Attributes, CastForm, Printer, Reader, StringToken, ValueRef


class Cast(CastForm, TransformOp, name="transform.cast"):
    target = Operand(HANDLE)
    result = Result(HANDLE)


class SplitHandle(FunctionalForm, name="transform.split_handle"):
    pass_through_empty_handle = Property(BOOL, default=True)
    fail_on_payload_too_small = Property(BOOL, default=True)
    overflow_result = OptionalProperty(I64)
    parts = Results(HANDLE_OR_PARAMETER)

    def verify_self(self) -> None:
        if self.overflow_result is not None and self.overflow_result not in range(len(self.parts)):
            raise self.error("overflow_result is not a valid result index")


class MergeHandles(TransformOp, name="transform.merge_handles"):
    form = "_TRANSFORM_MERGE"
    in_syntax = ("deduplicate",)
    traits = (same_operands_and_result_type,)

    deduplicate = Flag()
    handles = Operands(HANDLE_OR_PARAMETER)
    result = Result(HANDLE_OR_PARAMETER)

    @classmethod
    def parse(
        cls, reader: Reader, keyword: object, refs: list[ValueRef], signature: Signature
    ) -> Self:
        attributes, type = signature
        handles = reader.values(refs, type)
        return cls.build(attributes, deduplicate=bool(keyword), handles=handles, result=type)

    def print(self, p: Printer) -> str:
        handles = " deduplicate" * self.deduplicate + f" {p.join(self.handles)}"
        return f"{handles}{self.print_attributes(p)} : {p[self.result.type]}"


class GetParentOp(FunctionalForm, name="transform.get_parent_op"):
    isolated_from_above = Flag()
    allow_empty_results = Flag()
    deduplicate = Flag()
    op_name = OptionalProperty(STRING)
    nth_parent = Property(I64.where("whose value is positive", lambda n: n > 0), default=1)
    result = Result(HANDLE)


class _IndexedForm(TransformOp):
    """`op %target[number] : (type) -> type`"""

    form = "_TRANSFORM_INDEXED"

    number = Property(I64)
    target = Operand(HANDLE)
    result = Result(HANDLE)

    @classmethod
    def parse(cls, reader: Reader, target: ValueRef, number: int, signature: Signature) -> Self:
        return cls.from_signature(reader, [target], signature, number=number)

    def print(self, p: Printer) -> str:
        return f" {p[self.target]}[{self.number}]{p.attributes(self)} : {p.signature(self)}"


class GetProducerOfOperand(_IndexedForm, name="transform.get_producer_of_operand"):
    number = Property(I64, "operand_number")


class GetConsumersOfResult(_IndexedForm, name="transform.get_consumers_of_result"):
    number = Property(I64, "result_number")


class ParamConstant(TransformOp, name="transform.param.constant"):
    form = "_TRANSFORM_PARAMETER"

    value = Property(ANY_ATTRIBUTE)
    result = Result(PARAMETER)

    @classmethod
    def parse(cls, reader: Reader, value: Attribute, attributes: Attributes, type: Type) -> Self:
        return cls.build(attributes, value=value, result=type)

    def print(self, p: Printer) -> str:
        return f" {p[self.value]}{p.attributes(self)} -> {p[self.result.type]}"


class Print(OptionalOperandsForm, name="transform.print"):
    title = OptionalProperty(STRING, "name")
    assume_verified = Flag()
    use_local_scope = Flag()
    skip_regions = Flag()
    target = OptionalOperand(HANDLE)


class EmitRemarkAt(TransformOp, name="transform.debug.emit_remark_at"):
    form = "_TRANSFORM_REMARK"
    in_syntax = ("message",)

    message = Property(STRING)
    target = Operand(HANDLE_OR_PARAMETER.called("any transform handle"))

    @classmethod
    def parse(
        cls, reader: Reader, target: ValueRef, message: StringToken, signature: Signature
    ) -> Self:
        attributes, type = signature
        return cls.build(attributes, target=reader.value(target, type), message=message.text)

    def print(self, p: Printer) -> str:
        remark = f"{p[self.target]}, {quoted(self.message)}"
        return f" {remark}{self.print_attributes(p)} : {p[self.target.type]}"
