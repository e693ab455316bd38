"""Ops that make a tensor from sizes, scalars or other tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from pyopt.dialects import shaped
from pyopt.dialects.tensor.sizes import Dim
from pyopt.ir import DYNAMIC, Attribute, Effect, Mixed, Type
from pyopt.ir.attribute_kinds import I64
from pyopt.ir.constraints import INDEX, RANKED_TENSOR
from pyopt.ir.fields import Operand, Operands, Property, Result
from pyopt.ir.type_rules import Repeated, by_default, derived
from pyopt.ir.types import TensorType, compatible_sizes, element_type, shape_of
from pyopt.syntax import CustomOp

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_STATIC_TENSOR = RANKED_TENSOR.where(
    "statically shaped tensor of any type values", lambda type: type.is_static
)


class Sized(CustomOp, shaped.HasResultSizes):
    """An op that is given a value for each `?` in its result's type."""

    effects = Effect.NONE

    dynamic_sizes = Operands(INDEX)
    result = Result(RANKED_TENSOR)

    @property
    def sizes(self) -> list[Mixed]:
        return shaped.mixed_sizes(self.result, self.dynamic_sizes)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        return [self.sizes]

    def verify_self(self) -> None:
        shaped.verify_dynamic_size_count(self, self.dynamic_sizes)


class Empty(Sized, name="tensor.empty"):
    """A tensor of a given shape, whose elements are undefined."""

    syntax = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"

    @classmethod
    def create(
        cls, sizes: Sequence[Mixed], element: Type, encoding: Attribute | None = None
    ) -> Self:
        type = TensorType(shaped.static_sizes(sizes), element, encoding)
        return cls(shaped.dynamic_sizes(sizes), [type])


class _OfScalar(CustomOp):
    scalar = Operand()  # declared in a base class, so that it comes before the sizes


class Splat(Sized, _OfScalar, name="tensor.splat"):
    """A tensor whose elements are all one scalar."""

    syntax = "$scalar (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)"
    result_name = "splat"
    traits = (
        derived(
            "operand type matches element type of result", scalar=lambda result: result.element
        ),
    )


def _row_type(elements: Sequence[Type]) -> TensorType | None:
    return TensorType((len(elements),), elements[0]) if elements else None


class FromElements(CustomOp, name="tensor.from_elements"):
    """The tensor of these scalars, in row-major order."""

    syntax = "$elements attr-dict `:` type($result)"
    result_name = "from_elements"
    effects = Effect.NONE
    traits = (
        derived(
            "operand types match result element type",
            elements=lambda result: Repeated(result.element, result.size),
        ),
        by_default(result=_row_type),
    )

    elements = Operands()
    result = Result(_STATIC_TENSOR)


def concatenated_type(dim: int, inputs: Sequence[Type]) -> TensorType:
    columns = list(zip(*map(shape_of, inputs), strict=True))
    shape = [max(column) for column in columns]  # any size is greater than DYNAMIC
    shape[dim] = DYNAMIC if DYNAMIC in columns[dim] else sum(columns[dim])
    return TensorType(tuple(shape), element_type(inputs[0]))


class Concat(CustomOp, shaped.HasResultSizes, name="tensor.concat"):
    """Joins tensors along one dimension."""

    syntax = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"
    result_name = "concat"
    traits = (by_default(result=concatenated_type),)
    effects = Effect.NONE

    dim = Property(I64)
    inputs = Operands(RANKED_TENSOR)
    result = Result(RANKED_TENSOR)

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        inferred = concatenated_type(self.dim, self.operand_types).shape
        sizes: list[Mixed] = list(self.result.ranked_type.shape)
        for dim, size in enumerate(sizes):
            if size == DYNAMIC and dim != self.dim:
                known = inferred[dim] != DYNAMIC
                sizes[dim] = (
                    builder.constant(inferred[dim])
                    if known
                    else shaped.size_of(builder, self.inputs[0], dim)
                )
        if sizes[self.dim] == DYNAMIC:
            measures = (Dim.create(each, builder.constant(self.dim)) for each in self.inputs)
            parts = [builder.emit_folded(measure) for measure in measures]
            sizes[self.dim] = builder.as_value(shaped.total_size(builder, parts))
        return [sizes]

    def verify_self(self) -> None:
        result, types = self.result.ranked_type, [each.ranked_type for each in self.inputs]
        if not types:
            raise self.error("requires at least one input")
        if any(type.rank != result.rank for type in types):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(type.element is not result.element for type in types):
            raise self.error("inputs and result element type must match")
        if not 0 <= self.dim < result.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        for dim in range(result.rank):
            if dim != self.dim and len({type.shape[dim] for type in types} - {DYNAMIC}) > 1:
                raise self.error(
                    f"static concatenation size mismatch along non-concatenated dimension {dim}"
                )
        inferred = concatenated_type(self.dim, self.operand_types)
        if not compatible_sizes(inferred.shape, result.shape):
            raise self.error(
                f"result type '{result}'does not match inferred shape '{inferred}' static sizes"
            )
