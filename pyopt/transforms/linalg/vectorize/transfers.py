"""Reads and writes at the corner of a tensor or a buffer, which may be smaller than the vector."""

from collections.abc import Sequence

from pyopt.dialects import shaped, vector
from pyopt.dialects.vector import vector_type
from pyopt.dialects.vector.builders import poison
from pyopt.dialects.vector.common import mask_type
from pyopt.ir import DYNAMIC, Mixed, Operation, Type, Value
from pyopt.ir.types import NumberType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline


def require_number(element: Type) -> None:
    if not isinstance(element, NumberType):
        raise Decline(f"a vector cannot hold {element}")


def box_mask(builder: Builder, sizes: Sequence[Mixed], type: VectorType) -> Value:
    bounds = [builder.as_value(size) for size in sizes]
    return builder.emit(vector.CreateMask.create(bounds, mask_type(type)))


def insert_masked(builder: Builder, op: Operation, mask: Value | None) -> Sequence[Value]:
    """The mask of a transfer must keep it in bounds."""
    builder.insert(op)
    if mask is None:
        return op.results
    if isinstance(op, vector.Transfer):
        op.in_bounds = [True] * op.vector_type.rank
    return builder.insert(vector.Mask.create(op, mask)).results


def mask_of_base(builder: Builder, op: vector.Transfer) -> Value:
    return box_mask(builder, shaped.sizes_of(builder, op.base), op.vector_type)


def read_all(
    builder: Builder, source: Value, type: VectorType, padding: Value | None, *, masked: bool
) -> Value:
    """Lanes past the end get the padding: by a mask, or else by being out of bounds."""
    indices = [builder.constant(0)] * type.rank
    padding = padding or poison(builder, type.element)
    fits = _known_to_fit(type, source)
    read = vector.TransferRead.create(type, source, indices, padding, in_bounds=fits)
    mask = mask_of_base(builder, read) if masked and not all(fits) else None
    return insert_masked(builder, read, mask)[0]


def write_all(builder: Builder, value: Value, dest: Value, *, masked: bool) -> Sequence[Value]:
    """Lanes past the end are left out: by a mask, or else by being out of bounds."""
    type = vector_type(value)
    indices, fits = [builder.constant(0)] * type.rank, _known_to_fit(type, dest)
    write = vector.TransferWrite.create(value, dest, indices, in_bounds=fits)
    mask = mask_of_base(builder, write) if masked and not all(fits) else None
    return insert_masked(builder, write, mask)


def has_room(start: Mixed, size: int, room: int) -> bool:
    known = constant_int(start)
    return known is not None and room != DYNAMIC and known + size <= room


def _known_to_fit(type: VectorType, base: Value) -> list[bool]:
    pairs = enumerate(zip(type.shape, base.ranked_type.shape, strict=True))
    return [dim not in type.scalable and has_room(0, size, room) for dim, (size, room) in pairs]
