"""Ops that give a tensor a buffer, or cross between a tensor and its buffer."""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING, Any

from pyopt.dialects import shaped
from pyopt.ir import DiagnosticError, Effect, Mixed, Type, Value
from pyopt.ir.attribute_kinds import ANY_ATTRIBUTE
from pyopt.ir.constraints import ANY_MEMREF, INDEX, SHAPED, TENSOR
from pyopt.ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
)
from pyopt.ir.schema import TypeRule
from pyopt.ir.traits import holds
from pyopt.ir.type_rules import all_types_match, by_default
from pyopt.ir.types import (
    AnyMemRefType,
    AnyTensorType,
    RankedType,
    compatible_sizes,
    element_type,
    shape_of,
)
from pyopt.syntax import CustomOp, Notation, Printer, Reader

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


_TENSOR = TENSOR.called("TensorLikeType instance")
_BUFFER = ANY_MEMREF.called("BufferLikeType instance")


def _check_copy_type(op: AllocTensor) -> None:
    if op.copy and op.copy.type is not op.result.type:
        raise op.error("expected that `copy` and return type match", named=False)


class AllocTensor(CustomOp, shaped.HasResultSizes, name="bufferization.alloc_tensor"):
    """A tensor that gets a buffer of its own, and holds a `copy` or nothing in particular."""

    syntax = """
        `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?
        attr-dict `:` type($result)
    """
    traits = (TypeRule(_check_copy_type, all_types_match("copy", "result").links),)

    dynamic_sizes = Operands(INDEX)
    copy = OptionalOperand(TENSOR)
    size_hint = OptionalOperand(INDEX)
    memory_space = OptionalProperty(ANY_ATTRIBUTE)
    result = Result(TENSOR)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        if self.copy:
            return [shaped.sizes_of(builder, self.copy)]
        return [shaped.mixed_sizes(self.result, self.dynamic_sizes)]

    def verify_self(self) -> None:
        if self.copy and self.dynamic_sizes:
            raise self.error("dynamic sizes not needed when copying a tensor", named=False)
        if not self.copy:
            shaped.verify_dynamic_size_count(self, self.dynamic_sizes)


class _WithKeywords(Notation):
    """An operand, and then a keyword for each flag that is set."""

    keywords: tuple[str, ...]

    def read(self, reader: Reader, parts: list[Any]) -> tuple[Any, ...]:
        return parts[0], *map(bool, parts[1:])

    def write(self, p: Printer, operand: Value, *flags: bool) -> str:
        return " ".join([p[operand], *compress(self.keywords, flags)])


class Buffer(_WithKeywords):
    rule = "bufferization_buffer"
    keywords = ("restrict", "writable")


class Tensor(_WithKeywords):
    rule = "bufferization_tensor"
    keywords = ("read_only",)


class _Crossing(CustomOp):
    """The same contents, from a tensor to a buffer or back."""

    source = Operand()
    result = Result()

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
    """A buffer's contents as a tensor.

    With `restrict`, no other tensor is made of the same memory.
    """

    syntax = """
        custom<Buffer>($source, $restrict, $writable)
        attr-dict `:` type($source) `to` type($result)
    """
    notations = (Buffer,)
    form = "_TO_TENSOR"
    effects = Effect.READ

    source = Operand(_BUFFER)
    restrict = Flag()
    writable = Flag()
    result = Result(_TENSOR)


class ToBuffer(_Crossing, name="bufferization.to_buffer"):
    """The buffer that holds a tensor."""

    syntax = "custom<Tensor>($source, $read_only) attr-dict `:` type($source) `to` type($result)"
    notations = (Tensor,)
    form = "_TO_BUFFER"
    effects = Effect.NONE

    source = Operand(_TENSOR)
    read_only = Flag()
    result = Result(_BUFFER)


class MaterializeInDestination(
    CustomOp,
    shaped.DestinationStyle,
    name="bufferization.materialize_in_destination",
):
    """Copies a tensor into a memref, or into the buffer that another tensor will get."""

    syntax = """
        $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest
        attr-dict `:` functional-type(operands, results)
    """
    traits = (
        holds(
            "all of {source, dest} have same element type",
            lambda op: op.source.type.element is op.dest.type.element,
        ),
        by_default(outputs=lambda dest: shaped.tied_result_types([dest])),
    )

    source = Operand(TENSOR)
    dest = Operand(SHAPED)
    restrict = Flag()
    writable = Flag()
    outputs = Results(TENSOR)

    def own_effects(self) -> Effect:
        return Effect.WRITE if isinstance(self.dest.type, AnyMemRefType) else Effect.NONE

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
