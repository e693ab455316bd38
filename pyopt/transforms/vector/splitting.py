"""Splits a transfer that may reach past the end into a fast way and a slow one.

Either way the transfer itself stays in bounds: on the slow one it works on a scratch buffer.
"""

from collections.abc import Sequence
from functools import reduce
from operator import and_

from pyopt.analysis.ranges import is_at_most
from pyopt.analysis.stack import StackPlaces
from pyopt.dialects import affine, linalg, memref, scf, shaped, vector
from pyopt.dialects.memref.layout import Layout, find_layout, memref_type, strided_like
from pyopt.dialects.scalar import Scalar
from pyopt.dialects.vector.guards import require_fixed, require_unmasked
from pyopt.ir import DYNAMIC, AffineMap, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.types import MemRefType, index
from pyopt.ir.values import constant_int
from pyopt.rewrite import Builder, Decline, NoMatch, Pattern, Rewriter, pattern

_SCRATCH_ALIGNMENT = 32


def patterns(strategy: str) -> list[Pattern]:
    if strategy == "force-in-bounds":
        return [declare_in_bounds]
    split = split_transfer.configured(by_copy=strategy == "linalg-copy", stack=StackPlaces())
    return [] if strategy == "none" else [split]


@pattern
def declare_in_bounds(op: vector.Transfer, rewriter: Rewriter) -> None:
    """transfer_read %m[%i] -> transfer_read %m[%i] {in_bounds = [true]}, on the user's word"""
    _require_overrun(op)
    rewriter.update(op, in_bounds=[True] * len(op.in_bounds))


@pattern
def split_transfer(
    op: vector.Transfer, rewriter: Rewriter, by_copy: bool, stack: StackPlaces
) -> None:
    """transfer_read %m[%i]

    -> %n, %j = if it fits { %m, %i } else { fill %scratch from %m; %scratch, 0 }
       transfer_read %n[%j] {in_bounds = [true]}
    """
    _require_overrun(op)
    require_unmasked(op)
    require_fixed(vector_type := op.vector_type)
    if op.mask:
        raise Decline("it has a mask")
    if not isinstance(base := op.base.type, MemRefType) or base.element is not vector_type.element:
        raise Decline("its base is not a buffer of the vector's elements")
    common = _common_type(base, scratch_type := MemRefType(vector_type.shape, base.element))
    if not (place := stack.outside_loops(op)) or not (place.block and place.block.region):
        raise Decline("each iteration of a loop would take more of the stack")
    if not (dims := [dim for dim in range(base.rank) if _may_overrun(op, dim)]):
        raise Decline("it is known to stay in bounds")

    fits = _fits(rewriter, op, dims)
    allocation = memref.Alloca.build(result=scratch_type, alignment=_SCRATCH_ALIGNMENT)
    scratch = rewriter.at_start(place.block.region.entry).emit(allocation)
    zero = rewriter.constant(0)
    choice = rewriter.insert(scf.If.create(fits.value, [common, *[index] * base.rank]))
    fast, slow = map(rewriter.before, (choice.then_yield, choice.else_yield))
    choice.then_yield.set_operands([_cast(fast, op.base, common), *op.indices])
    if isinstance(op, vector.TransferRead):
        _fill_scratch(slow, op, scratch, by_copy)
    choice.else_yield.set_operands([_cast(slow, scratch, common), *[zero] * base.rank])
    buffer, *indices = choice.results
    in_bounds = op.with_fields(base=buffer, indices=indices, in_bounds=[True] * base.rank)
    rewriter.insert(in_bounds)
    if isinstance(op, vector.TransferWrite):
        overran = rewriter.insert(scf.If.create((~fits).value))
        _empty_scratch(rewriter.before(overran.then_yield), op, scratch, by_copy)
    rewriter.replace(op, in_bounds)


def _require_overrun(op: vector.Transfer) -> None:
    if not op.has_out_of_bounds_dim:
        raise NoMatch("it stays in bounds")
    if not op.is_minor_identity:
        raise Decline("it permutes or broadcasts")
    if isinstance(op.parent, scf.If):
        raise Decline("it stands in an scf.if, as the slow way of a split transfer does")


def _common_type(base: MemRefType, scratch: MemRefType) -> MemRefType:
    """A type to which both can be cast."""
    if memref.Cast.can_convert(base, scratch):
        return base
    ours, theirs = find_layout(base), find_layout(scratch)
    if not ours or not theirs or base.rank != scratch.rank:
        raise Decline("its buffer has no strides, or another rank than the vector")

    def shared(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
        return tuple(a if a == b else DYNAMIC for a, b in zip(first, second, strict=True))

    layout = Layout(shared(ours.strides, theirs.strides), DYNAMIC if ours.offset else 0)
    return strided_like(scratch, shared(base.shape, scratch.shape), layout)


def _may_overrun(op: vector.Transfer, dim: int) -> bool:
    start, size = constant_int(op.indices[dim]), op.base_type.shape[dim]
    is_inside = start is not None and size != DYNAMIC and start + op.chunk[dim] <= size
    return not op.in_bounds[dim] and not is_inside


def _fits(builder: Builder, op: vector.Transfer, dims: Sequence[int]) -> Scalar:
    def fits_along(dim: int) -> Scalar:
        end = affine.composed_apply(builder, Dim(0) + op.chunk[dim], [op.indices[dim]])
        size = shaped.size_of(builder, op.base, dim)
        return Scalar(builder, builder.as_value(end)) <= builder.as_value(size)

    return reduce(and_, map(fits_along, dims))


def _cast(builder: Builder, buffer: Value, type: MemRefType) -> Value:
    old = memref_type(buffer)
    if old.memory_space is not type.memory_space:
        moved = MemRefType(old.shape, old.element, old.layout, type.memory_space)
        buffer = builder.emit(memref.MemorySpaceCast.create(buffer, moved))
    return shaped.cast_to(builder, buffer, type)


def _fill_scratch(builder: Builder, op: vector.TransferRead, scratch: Value, by_copy: bool) -> None:
    if by_copy:
        builder.insert(linalg.Fill.create([op.padding], [scratch]))
        builder.insert(memref.Copy.create(*_overlap(builder, op, scratch)))
    else:
        lanes = builder.clone(op).result
        builder.insert(memref.Store.create(lanes, _as_vector(builder, op, scratch), []))


def _empty_scratch(
    builder: Builder, op: vector.TransferWrite, scratch: Value, by_copy: bool
) -> None:
    if by_copy:
        builder.insert(memref.Copy.create(*reversed(_overlap(builder, op, scratch))))
    else:
        lanes = builder.emit(memref.Load.create(_as_vector(builder, op, scratch), []))
        builder.insert(op.with_fields(value=lanes))


def _as_vector(builder: Builder, op: vector.Transfer, scratch: Value) -> Value:
    return builder.emit(vector.TypeCast.create(scratch, MemRefType((), op.vector_type)))


def _overlap(builder: Builder, op: vector.Transfer, scratch: Value) -> list[Value]:
    """The lanes that are in bounds, as a view of the base and a view of the scratch buffer."""
    starts, sizes = list[Mixed](), list[Mixed]()
    for dim, start in enumerate(op.indices):
        end, lanes = (
            builder.emit(shaped.dim_op(builder, each, dim)) for each in (op.base, scratch)
        )
        if not op.in_bounds[dim] and not is_at_most(start, end):  # or the size would be negative
            start = builder.emit(affine.Min.create(AffineMap.identity(2), [start, end]))
        left = AffineMap.of(3, [Dim(0) - Dim(1), Dim(2)])
        starts.append(start)
        sizes.append(builder.emit(affine.Min.create(left, [end, start, lanes])))
    zeros, ones = [0] * len(sizes), [1] * len(sizes)
    return [
        builder.emit(memref.SubView.create(buffer, offsets, sizes, ones))
        for buffer, offsets in ((op.base, starts), (scratch, zeros))
    ]
