"""The sizes of shaped values, as lists of integers and index values."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pyopt.ir import DYNAMIC, Mixed, Operation, Value
from pyopt.ir.affine import expr
from pyopt.ir.fields import join_mixed
from pyopt.ir.types import AnyTensorType, RankedType, shape_of
from pyopt.ir.values import constant_int

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class HasResultSizes(Operation):
    """An op whose operands determine the sizes of its results."""

    def result_sizes(self, builder: Builder) -> list[list[Mixed]]:
        """The sizes of each result, computed without using any result."""
        raise NotImplementedError


def dim_op(builder: Builder, value: Value, dim: int) -> Operation:
    """The `dim` op of the value's own dialect, not yet inserted."""
    # Both dialects are built on this package, and most programs need only one of them.
    if isinstance(value.type, AnyTensorType):
        from pyopt.dialects import tensor

        return tensor.Dim.create(value, builder.constant(dim))
    from pyopt.dialects import memref

    return memref.Dim.create(value, builder.constant(dim))


def size_of(builder: Builder, value: Value, dim: int) -> Mixed:
    """One size of a tensor or memref: the integer in its type, or else a folded `dim` op."""
    if isinstance(value.type, RankedType) and value.type.shape[dim] != DYNAMIC:
        return value.type.shape[dim]
    return builder.emit_folded(dim_op(builder, value, dim))


def unfolded_size_of(builder: Builder, value: Value, dim: int) -> Mixed:
    """As `size_of`, but folding the `dim` op is left to the driver."""
    size = value.ranked_type.shape[dim]
    return builder.emit(dim_op(builder, value, dim)) if size == DYNAMIC else size


def sizes_of(builder: Builder, value: Value) -> list[Mixed]:
    return [size_of(builder, value, dim) for dim in range(value.ranked_type.rank)]


def unfolded_sizes_of(builder: Builder, value: Value) -> list[Mixed]:
    """As `sizes_of`, but folding the `dim` ops is left to the driver."""
    return [unfolded_size_of(builder, value, dim) for dim in range(value.ranked_type.rank)]


def static_sizes(sizes: Iterable[Mixed]) -> tuple[int, ...]:
    """The shape that a type of these sizes has."""
    return tuple([size if isinstance(size, int) else DYNAMIC for size in sizes])


def dynamic_sizes(sizes: Iterable[Mixed]) -> list[Value]:
    return [size for size in sizes if isinstance(size, Value)]


def mixed_sizes(shaped: Value, values: Sequence[Value]) -> list[Mixed]:
    """A value's shape, with one of `values` for each `?`."""
    return join_mixed(shaped.ranked_type.shape, values)


def sizes_for(builder: Builder, sizes: Iterable[Mixed], shape: Iterable[int]) -> list[Mixed]:
    """The sizes as a type of this shape has them: its integers, and a value for each `?`."""
    pairs = zip(sizes, shape, strict=True)
    return [builder.as_value(size) if static == DYNAMIC else static for size, static in pairs]


def dynamic_result_sizes(builder: Builder, result: Value) -> list[Value]:
    """A value for each `?` in the type of a result, from the operands of its op."""
    assert isinstance(result.owner, HasResultSizes)
    sizes = result.owner.result_sizes(builder)[result.index]
    return dynamic_sizes(sizes_for(builder, sizes, result.ranked_type.shape))


def verify_dynamic_size_count(op: Operation, values: Sequence[Value]) -> None:
    """There is one value for each `?` in the result's type."""
    if len(values) != (wanted := shape_of(op.result.type).count(DYNAMIC)):
        raise op.error(f"incorrect number of dynamic sizes, has {len(values)}, expected {wanted}")


def total_size(builder: Builder, sizes: Sequence[Mixed]) -> Mixed:
    """The sum, as one composed and folded `affine.apply`."""
    from pyopt.dialects import affine

    first, *others = map(expr.Dim, range(len(sizes)))
    return affine.composed_apply(builder, sum(others, first), sizes)


def with_constants(items: Sequence[Mixed], minimum: int = 0) -> list[Mixed]:
    """Integers in place of constant values. Those under `minimum` would not verify, and stay."""
    pairs = zip(items, map(constant_int, items), strict=True)
    return [item if known is None or known < minimum else known for item, known in pairs]
