"""Accesses that no single instruction can make: to many rows, or to a row that is not known."""

from collections.abc import Sequence

from pyopt.dialects import arith, vector
from pyopt.dialects.memref.layout import has_unit_last_stride
from pyopt.dialects.vector.builders import broadcast, extract, fill, insert, poison, reshape, select
from pyopt.dialects.vector.common import part_type, vector_or_scalar
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.ir import Mixed, Operation, Value
from pyopt.ir.types import MemRefType, VectorType
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, PatternSet, Rewriter

patterns = PatternSet()

_ByRows = vector.Load | vector.Store | vector.MaskedLoad | vector.MaskedStore


@patterns.add
def access_each_row(op: _ByRows, rewriter: Rewriter) -> list[Value]:
    """%r = vector.load %m[%i, %j] -> %r[k] = vector.load %m[%i + k, %j], for each k"""
    type, base = op.vector_type, op.base_type
    if type.rank <= 1 or isinstance(base.element, VectorType):
        raise Decline("it accesses one row, or one element")
    if base.rank < type.rank:
        raise Decline("the vector has more dimensions than the base")
    require_fixed(type, 1)

    dim = base.rank - type.rank
    position = op.operands.index(op.base) + 1 + dim

    def row(k: int) -> Operation:
        operands = [_row_of(rewriter, each, k) for each in op.operands]
        operands[position] = rewriter.emit(arith.AddI.create(op.indices[dim], rewriter.constant(k)))
        smaller = op.__class__(operands, [part_type(type)] * len(op.results), op.all_attributes)
        if k:
            smaller.alignment = None  # it was said of the first row only
        return rewriter.insert(smaller)

    if op.results:
        return [fill(rewriter, poison(rewriter, type), lambda k: row(k).result)]
    for k in range(type.shape[0]):
        row(k)
    return []


@patterns.add
def flatten_access(
    op: vector.Scatter | vector.ExpandLoad | vector.CompressStore, rewriter: Rewriter
) -> list[Value]:
    """These take their lanes one after another, so the shape does not matter."""
    type = op.vector_type
    if type.rank <= 1 or not isinstance(op.base.type, MemRefType):
        raise Decline("it does not access several rows of a memref")
    require_fixed(type)

    flat = type.with_shape([type.size])
    operands = [
        reshape(rewriter, each, flat.shape) if isinstance(each.type, VectorType) else each
        for each in op.operands
    ]
    made = rewriter.insert(op.__class__(operands, [flat] * len(op.results), op.all_attributes))
    return [reshape(rewriter, result, type.shape) for result in made.results]


@patterns.add
def transfer_one_element(op: vector.Transfer, rewriter: Rewriter) -> Operation | Value:
    """The element is a scalar, for a vector of rank 0, or else the whole vector."""
    require_unmasked(op)
    type, base = op.vector_type, op.base.type
    if not isinstance(base, MemRefType) or base.element not in (type, vector_or_scalar(type)):
        raise Decline("it does not move one element of a memref")
    if type.size > 1 and not has_unit_last_stride(base):
        raise Decline("vector.load and vector.store take only memrefs with contiguous rows")

    if isinstance(op, vector.TransferRead):
        if not op.mask:
            return vector.Load.create(type, op.base, op.indices)
        passthru = broadcast(rewriter, op.padding, type.with_shape([1]))
        load = vector.MaskedLoad.create(op.base, op.indices, op.mask, passthru)
        return reshape(rewriter, rewriter.emit(load), ())
    if not op.mask:
        return vector.Store.create(op.vector, op.base, op.indices)
    value = reshape(rewriter, op.vector, [1])
    return vector.MaskedStore.create(op.base, op.indices, op.mask, value)


@patterns.add
def extract_from_any_row(op: vector.Extract, rewriter: Rewriter) -> Value:
    """%r = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
    ->
    %r = arith.select (%i == 1), %v[1], %v[0]
    """
    type = vector.vector_type(op.source)
    dim, index = _unknown_row(op.position, type)
    parts = [
        rewriter.emit(op.with_fields(position=_with_index(op.position, dim, k)))
        for k in range(type.shape[dim])
    ]
    result = parts[0]
    for k, part in enumerate(parts[1:], 1):
        result = select(rewriter, _equals(rewriter, index, k), part, result)
    return result


@patterns.add
def insert_into_any_row(op: vector.Insert, rewriter: Rewriter) -> Value:
    """%r = vector.insert %x, %v [%i] : vector<4xf32> into vector<2x4xf32>
    ->
    %r[k] = arith.select (%i == k), %x, %v[k], for each k
    """
    type = vector.vector_type(op.dest)
    dim, index = _unknown_row(op.position, type)
    result = op.dest
    for k in range(type.shape[dim]):
        position = _with_index(op.position, dim, k)
        old = extract(rewriter, op.dest, *position)
        new = select(rewriter, _equals(rewriter, index, k), op.value, old)
        result = insert(rewriter, new, result, *position)
    return result


def _row_of(builder: Builder, operand: Value, index: int) -> Value:
    return extract(builder, operand, index) if isinstance(operand.type, VectorType) else operand


def _unknown_row(position: Sequence[Mixed], type: VectorType) -> tuple[int, Value]:
    """The first index that is known only at run time, and is not along the last dimension."""
    for dim, index in enumerate(position[: type.rank - 1]):
        if isinstance(index, Value) and constant_int(index) is None:
            require_fixed(type, dim + 1)
            return dim, index
    raise Decline("the row is known")


def _with_index(position: Sequence[Mixed], dim: int, index: int) -> list[Mixed]:
    return [*position[:dim], index, *position[dim + 1 :]]


def _equals(builder: Builder, index: Value, number: int) -> Value:
    return builder.emit(arith.CmpI.create("eq", index, builder.constant(number)))
