"""Ops that give a tensor a buffer, or cross between a tensor and its buffer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from pyopt.dialects import shaped
from pyopt.ir import DiagnosticError, Effect, Mixed, Type, Value
from pyopt.ir.constraints import ANY_ATTRIBUTE, ANY_MEMREF, INDEX, SHAPED, TENSOR, TypeConstraint
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
)
from pyopt.ir.traits import holds
from pyopt.ir.types import (
    AnyMemRefType,
    AnyTensorType,
    FunctionType,
    RankedType,
    compatible_sizes,
    element_type,
    index,
    shape_of,
)
from pyopt.syntax import Attributes, CustomOp, Printer, Reader, Token, ValueRef

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


_Keywords = list[Token | None]
_TENSOR = TENSOR.called("TensorLikeType instance")
_BUFFER = ANY_MEMREF.called("BufferLikeType instance")


def _expect(reader: Reader, type: Type, constraint: TypeConstraint) -> None:
    if not constraint.accepts(type):
        raise reader.error("invalid kind of type specified")


class AllocTensor(CustomOp, shaped.HasResultSizes, name="bufferization.alloc_tensor"):
    """A tensor that gets a buffer of its own, and holds a `copy` or nothing in particular."""

    form = "_ALLOC_TENSOR"

    dynamic_sizes = Operands(INDEX)
    copy = OptionalOperand(TENSOR)
    size_hint = OptionalOperand(INDEX)
    memory_space = OptionalProperty(ANY_ATTRIBUTE)
    result = Result(TENSOR)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        if self.copy:
            return [shaped.sizes_of(builder, self.copy)]
        return [shaped.mixed_sizes(self.result, self.dynamic_sizes)]

    @classmethod
    def parse(
        cls,
        reader: Reader,
        operands: tuple[list[ValueRef] | None, ValueRef | None, ValueRef | None],
        attributes: Attributes,
        type: Type,
    ) -> Self:
        sizes, copy, size_hint = operands
        _expect(reader, type, TENSOR)
        return cls.build(
            attributes,
            dynamic_sizes=reader.values(sizes),
            copy=copy and reader.value(copy, type),
            size_hint=size_hint and reader.value(size_hint, index),
            result=type,
        )

    def print(self, p: Printer) -> str:
        copy = f" copy({p[self.copy]})" if self.copy else ""
        size_hint = f" size_hint={p[self.size_hint]}" if self.size_hint else ""
        head = f"({p.join(self.dynamic_sizes)}){copy}{size_hint}"
        return f"{head}{p.attributes(self, 'memory_space')} : {p[self.result.type]}"

    def verify_self(self) -> None:
        if self.copy and self.dynamic_sizes:
            raise self.error("dynamic sizes not needed when copying a tensor", named=False)
        if not self.copy:
            shaped.verify_dynamic_size_count(self, self.dynamic_sizes)
        if self.copy and self.copy.type is not self.result.type:
            raise self.error("expected that `copy` and return type match", named=False)


class _WithKeywords(CustomOp):
    """An op whose flags are written as keywords."""

    def set_keywords(self, keywords: _Keywords) -> Self:
        for keyword in filter(None, keywords):
            setattr(self, keyword.value, True)
        return self

    def print_keywords(self) -> str:
        return "".join(
            f" {flag.key}" for flag in self.schema.properties if flag.key in self.properties
        )


class _Crossing(_WithKeywords):
    """`%r = op %source keywords : type to type`"""

    source = Operand()
    result = Result()

    @classmethod
    def create(cls, source: Value, type: Type) -> Self:
        return cls([source], [type])

    @classmethod
    def parse(
        cls,
        reader: Reader,
        source: ValueRef,
        keywords: _Keywords,
        attributes: Attributes,
        type: Type,
        result: Type,
    ) -> Self:
        _expect(reader, type, cls.schema.operands[0].constraint)
        _expect(reader, result, cls.schema.results[0].constraint)
        return cls([reader.value(source, type)], [result], attributes).set_keywords(keywords)

    def print(self, p: Printer) -> str:
        head = f" {p[self.source]}{self.print_keywords()}{p.attributes(self)}"
        return f"{head} : {p[self.source.type]} to {p[self.result.type]}"

    def verify_self(self) -> None:
        source, result = self.source.type, self.result.type
        if getattr(source, "shape", None) != getattr(result, "shape", None):
            fault = "shapes do not match"
        elif element_type(source) is not element_type(result):
            fault = "element types do not match"
        else:
            return
        summary = self.error("failed to verify that specified tensor and buffer types match")
        raise DiagnosticError(*self.error(fault, named=False).diagnostics, *summary.diagnostics)


class ToTensor(_Crossing, name="bufferization.to_tensor"):
    form = "_TO_TENSOR"
    effects = Effect.READ

    source = Operand(_BUFFER)
    restrict = Flag()
    writable = Flag()
    result = Result(_TENSOR)


class ToBuffer(_Crossing, name="bufferization.to_buffer"):
    form = "_TO_BUFFER"
    effects = Effect.NONE

    source = Operand(_TENSOR)
    read_only = Flag()
    result = Result(_BUFFER)


class MaterializeInDestination(
    _WithKeywords,
    shaped.DestinationStyle,
    name="bufferization.materialize_in_destination",
):
    """Copies a tensor into a memref, or into the buffer that another tensor will get."""

    form = "_MATERIALIZE"
    traits = (
        holds(
            "all of {source, dest} have same element type",
            lambda op: op.source.type.element is op.dest.type.element,
        ),
    )

    source = Operand(TENSOR)
    dest = Operand(SHAPED)
    restrict = Flag()
    writable = Flag()
    outputs = Results(TENSOR)

    def own_effects(self) -> Effect:
        return Effect.WRITE if isinstance(self.dest.type, AnyMemRefType) else Effect.NONE

    @classmethod
    def parse(
        cls,
        reader: Reader,
        source: ValueRef,
        keywords: _Keywords,
        dest: ValueRef,
        attributes: Attributes,
        type: FunctionType,
    ) -> Self:
        operands = reader.values([source, dest], type.inputs)
        return cls(operands, type.results, attributes).set_keywords(keywords)

    def print(self, p: Printer) -> str:
        head = f" {p[self.source]} in{self.print_keywords()} {p[self.dest]}"
        return f"{head}{p.attributes(self)} : {p.signature(self)}"

    def verify_self(self) -> None:
        if (n := len(self.outputs)) > 1:
            raise self.error(f"result group starting at #0 requires 0 or 1 element, but found {n}")
        dest = self.dest.type
        into_memref = isinstance(dest, AnyMemRefType)
        if not into_memref and not isinstance(dest, AnyTensorType):
            raise self.error("'dest' must be a tensor or a memref")
        if not into_memref and not self.outputs:
            raise self.error("tensor 'dest' implies exactly one tensor result")
        if not into_memref and self.result.type is not dest:
            raise self.error("result and 'dest' types must match")
        if into_memref and self.outputs:
            raise self.error("memref 'dest' implies zero results")
        if self.restrict and not into_memref:
            raise self.error("'restrict' is valid only for memref destinations")
        if self.writable != into_memref:
            raise self.error(
                "'writable' must be specified if and only if the destination is of memref type"
            )
        self._verify_shapes(self.source.type, dest)

    def _verify_shapes(self, source: Type, dest: Type) -> None:
        if isinstance(source, RankedType) != isinstance(dest, RankedType):
            raise self.error("source/destination shapes are incompatible")
        if len(shape_of(source)) != len(shape_of(dest)):
            raise self.error("rank mismatch between source and destination shape")
        if not compatible_sizes(shape_of(source), shape_of(dest)):
            raise self.error("source/destination shapes are incompatible")
