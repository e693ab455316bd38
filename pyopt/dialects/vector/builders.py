"""Small pieces of vector code that many rewrites build."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from pyopt.dialects import arith, ub
from pyopt.dialects.arith.families import FLOAT_LIKE, INTEGER_LIKE
from pyopt.dialects.vector.access import Extract, Insert
from pyopt.dialects.vector.common import vector_type
from pyopt.dialects.vector.creation import Broadcast
from pyopt.dialects.vector.kinds import combiner
from pyopt.dialects.vector.masks import Mask
from pyopt.dialects.vector.positions import positions
from pyopt.dialects.vector.rearrangements import ShapeCast, Transpose
from pyopt.ir import Mixed, Operation, Type, Value
from pyopt.ir.types import VectorType, shape_of

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def combine(
    builder: Builder, kind: str, value: Value, acc: Value, mask: Value | None = None
) -> Value:
    """Where the mask is off, `acc` stays as it is."""
    combined = builder.emit_folded(combiner(kind, acc.type).create(value, acc))
    return select(builder, mask, combined, acc)


def select(builder: Builder, mask: Value | None, value: Value, otherwise: Value) -> Value:
    return builder.emit(arith.Select.create(mask, value, otherwise)) if mask else value


def emit_masked(builder: Builder, op: Operation, mask: Value | None) -> Value:
    """Inserts a new op that has one result, inside a `vector.mask` if there is a mask."""
    if mask is None:
        return builder.emit(op)
    builder.insert(op)
    return builder.emit(Mask.create(op, mask))


def has_arithmetic(type: Type) -> bool:
    """Whether the arith dialect takes values of this type."""
    return FLOAT_LIKE.accepts(type) or INTEGER_LIKE.accepts(type)


def zeros(builder: Builder, type: Type) -> Value:
    """A value whose elements will all be overwritten. It is poison if the type has no zero."""
    return (
        builder.emit(arith.Constant.of(0, type)) if has_arithmetic(type) else poison(builder, type)
    )


def poison(builder: Builder, type: Type) -> Value:
    return builder.emit(ub.Poison((), [type]))


def extract(builder: Builder, source: Value, *position: Mixed) -> Value:
    if not position and shape_of(source.type):
        return source
    return builder.emit(Extract.create(source, position))


def insert(builder: Builder, value: Value, dest: Value, *position: Mixed) -> Value:
    if value.type is dest.type:
        return value
    return builder.emit(Insert.create(value, dest, position))


def broadcast(builder: Builder, source: Value, type: Type) -> Value:
    return source if source.type is type else builder.emit(Broadcast.create(source, type))


def reshape(builder: Builder, source: Value, shape: Sequence[int]) -> Value:
    type = VectorType(tuple(shape), vector_type(source).element)
    return source if source.type is type else builder.emit(ShapeCast.create(source, type))


def transpose(builder: Builder, source: Value, permutation: Sequence[int]) -> Value:
    if list(permutation) == sorted(permutation):
        return source
    return builder.emit(Transpose.create(source, permutation))


def interleaving(length: int) -> list[int]:
    """The mask of the shuffle that takes from two rows of this length in turn."""
    return [i + side for i in range(length) for side in (0, length)]


def fill(builder: Builder, dest: Value, part_at: Callable[..., Value], depth: int = 1) -> Value:
    """`dest` with `part_at(*position)` inserted at each position of this length."""
    for position in positions(vector_type(dest).shape[:depth]):
        dest = insert(builder, part_at(*position), dest, *position)
    return dest
