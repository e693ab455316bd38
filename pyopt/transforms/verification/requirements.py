"""What each op needs of its sizes and indices. The interpreter faults on the same things."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from pyopt.dialects import bufferization, linalg, memref, scf, shaped, tensor, tm_tensor, vector
from pyopt.dialects.tensor.creation import Sized
from pyopt.ir import DYNAMIC, AffineExpr, Operation, Value
from pyopt.ir.affine import Constant, Dim
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.types import RankedType, TensorType, index, shape_of
from pyopt.transforms.verification.symbolic import (
    LoopRange,
    SymbolicSizes,
    is_elementwise_on_tensors,
    product,
)

ZERO, ONE = Constant(0), Constant(1)


class Comparison(NamedTuple):
    """`ult` bounds an index from above, which then fails too if computing the index overflows."""

    predicate: str  # "eq", "sle" or "ult"
    lhs: AffineExpr
    rhs: AffineExpr


class Requirement(NamedTuple):
    """The op faults unless one of the comparisons holds."""

    fault: str
    any_of: Sequence[Comparison]
    for_all: Sequence[LoopRange] = ()  # the op's own loops, if it is about each iteration


Requirements = Iterator[Requirement]

requirements: Behaviour[Callable[[Any, SymbolicSizes], Requirements]] = Behaviour()


def _equal(lhs: AffineExpr, rhs: AffineExpr, fault: str) -> Requirement:
    return Requirement(fault, [Comparison("eq", lhs, rhs)])


def _not_negative(sizes: Sequence[AffineExpr]) -> Requirements:
    for size in sizes:
        yield Requirement("is given a negative size", [Comparison("sle", ZERO, size)])


def _in_bounds(
    at: AffineExpr, size: AffineExpr, place: str, unless: Sequence[Comparison] = ()
) -> Requirements:
    for comparison in Comparison("sle", ZERO, at), Comparison("ult", at, size):
        yield Requirement(f"is out of bounds in {place}", [*unless, comparison])


def _same_sizes(actual: Sequence[AffineExpr], needed: Sequence[AffineExpr]) -> Requirements:
    for dim, pair in enumerate(zip(actual, needed, strict=False)):
        yield _equal(*pair, f"finds sizes that differ in dimension {dim}")


def _has_type(actual: Sequence[AffineExpr], result: Value) -> Requirements:
    for dim, (size, needed) in enumerate(zip(actual, shape_of(result.type), strict=False)):
        if needed != DYNAMIC:
            fault = f"finds another size in dimension {dim}, where it needs {needed}"
            yield _equal(size, Constant(needed), fault)


@requirements
def _elementwise(op: Operation, sizes: SymbolicSizes) -> Requirements:
    if is_elementwise_on_tensors(op):
        tensors = [each for each in op.operands if isinstance(each.type, TensorType)]
        for other in tensors[1:]:
            yield from _same_sizes(sizes.shape(other), sizes.shape(tensors[0]))
        for first in tensors[:1]:
            yield from _has_type(sizes.shape(first), op.results[0])


@requirements
def _allocation(
    op: Sized | memref.Allocation | bufferization.AllocTensor, sizes: SymbolicSizes
) -> Requirements:
    return _not_negative(sizes.all_of(op.dynamic_sizes))


@requirements
def _copy(
    op: memref.Copy | linalg.Softmax | bufferization.MaterializeInDestination, sizes: SymbolicSizes
) -> Requirements:
    source, target = op.operands
    return _same_sizes(sizes.shape(source), sizes.shape(target))


@requirements
def _cast(op: shaped.Conversion, sizes: SymbolicSizes) -> Requirements:
    if isinstance(type := op.result.type, RankedType):
        fault = f"finds another rank, where it needs rank {type.rank}"
        yield _equal(sizes.rank(op.source), Constant(type.rank), fault)
        yield from _has_type([sizes.size(op.source, dim) for dim in range(type.rank)], op.result)


@requirements
def _dim(op: shaped.Dim, sizes: SymbolicSizes) -> Requirements:
    return _in_bounds(sizes.of(op.index), sizes.rank(op.source), "the list of sizes")


@requirements
def _access(op: tensor.Extract | tensor.Insert, sizes: SymbolicSizes) -> Requirements:
    whole = op.source if isinstance(op, tensor.Extract) else op.dest
    for dim, at in enumerate(sizes.all_of(op.indices)):
        yield from _in_bounds(at, sizes.size(whole, dim), f"dimension {dim}")


@requirements
def _slice(op: tensor.ExtractSlice | tensor.SliceInsertion, sizes: SymbolicSizes) -> Requirements:
    offsets, counts, strides = map(sizes.all_of, op.box)
    yield from _not_negative(counts)
    is_empty = [Comparison("sle", count, ZERO) for count in counts]
    for dim, (first, count, stride) in enumerate(zip(offsets, counts, strides, strict=True)):
        extent, last = sizes.size(op.whole, dim), first + (count - 1) * stride
        if isinstance(stride, Constant):
            low, high = (first, last) if stride.value >= 0 else (last, first)
            for comparison in Comparison("sle", ZERO, low), Comparison("ult", high, extent):
                yield Requirement(f"is out of bounds in dimension {dim}", [*is_empty, comparison])
        else:
            for end in first, last:
                yield from _in_bounds(end, extent, f"dimension {dim}", is_empty)
    if isinstance(op, tensor.SliceInsertion):
        yield from _same_sizes(sizes.shape(op.source), sizes.all_of(op.kept_sizes))


@requirements
def _transfer(op: vector.TransferRead | vector.TransferWrite, sizes: SymbolicSizes) -> Requirements:
    """A lane that is masked off, or past the end where that is allowed, reaches nothing."""
    if not isinstance(op.base.type, TensorType) or (limits := _mask_sizes(op, sizes)) is None:
        return
    starts, extents = sizes.all_of(op.indices), sizes.shape(op.base)
    is_skipped = [Comparison("sle", limit, ZERO) for _, limit in limits]
    lanes, dims = {}, op.permutation_map.dim_positions
    for dim, count, in_bounds in zip(dims, shape_of(op.vector.type), op.in_bounds, strict=False):
        if dim is not None and in_bounds:
            lanes[dim] = count
        elif dim is not None:
            is_skipped.append(Comparison("sle", extents[dim], starts[dim]))
    for dim, (start, extent) in enumerate(zip(starts, extents, strict=True)):
        place = f"dimension {dim}"
        yield from _in_bounds(start, extent, place, is_skipped)
        if lanes.get(dim, 1) > 1:
            is_cut = [Comparison("sle", limit, extent - start) for d, limit in limits if d == dim]
            yield from _in_bounds(start + (lanes[dim] - 1), extent, place, is_skipped + is_cut)


def _mask_sizes(
    op: vector.TransferRead | vector.TransferWrite, sizes: SymbolicSizes
) -> list[tuple[int, AffineExpr]] | None:
    """Dimensions of the base, and how many lanes a mask leaves there. None unless each is a box."""
    dims = sorted(dim for dim in op.permutation_map.dim_positions if dim is not None)
    limits: list[tuple[int, AffineExpr]] = []
    for mask in filter(None, (op.mask, op.masking_op.mask if op.masking_op else None)):
        if not isinstance(box := mask.owner, vector.CreateMask | vector.ConstantMask):
            return None
        given = box.operands if isinstance(box, vector.CreateMask) else box.sizes
        # The mask of a mere broadcast has one lane, along no dimension of the base.
        limits += zip(dims or [-1], sizes.all_of(given), strict=True)
    return limits


@requirements
def _pad(op: tensor.Pad, sizes: SymbolicSizes) -> Requirements:
    low, high = sizes.all_of(op.low), sizes.all_of(op.high)
    yield from _not_negative(low + high)
    parts = zip(low, sizes.shape(op.source), high, strict=True)
    yield from _has_type([before + size + after for before, size, after in parts], op.result)


@requirements
def _concat(op: tensor.Concat, sizes: SymbolicSizes) -> Requirements:
    shapes = [sizes.shape(part) for part in op.inputs]
    total = sum((shape[op.dim] for shape in shapes), ZERO)
    for shape in shapes:
        shape[op.dim] = total
        yield from _same_sizes(shape, shapes[0])
    yield from _has_type(shapes[0], op.result)


_OTHER_COUNT = "is to make another number of elements than it is given"


@requirements
def _collapse(op: shaped.Collapse, sizes: SymbolicSizes) -> Requirements:
    source = sizes.shape(op.source)
    if not op.groups:
        yield _equal(product(source), ONE, _OTHER_COUNT)
    yield from _has_type([product(source[dim] for dim in group) for group in op.groups], op.result)


@requirements
def _expand(op: shaped.Expand, sizes: SymbolicSizes) -> Requirements:
    shape = sizes.all_of(op.output_shape)
    yield from _not_negative(shape)
    for size, group in zip(sizes.shape(op.source), op.groups, strict=True):
        yield _equal(size, product(shape[dim] for dim in group), _OTHER_COUNT)
    yield from _has_type(shape, op.result)


@requirements
def _reshape(op: tensor.Reshape, sizes: SymbolicSizes) -> Requirements:
    if isinstance(op.source.type, RankedType) and isinstance(op.result.type, RankedType):
        shape = [sizes.element(op.shape, dim) for dim in range(op.result.type.rank)]
        yield from _not_negative(shape)
        yield _equal(product(sizes.shape(op.source)), product(shape), _OTHER_COUNT)
        yield from _has_type(shape, op.result)


@requirements
def _structured(op: linalg.StructuredOp, sizes: SymbolicSizes) -> Requirements:
    loops, maps = sizes.loop_sizes(op), op.indexing_maps
    for number, (operand, map) in enumerate(zip(op.operands, maps, strict=True)):
        for dim, (at, size) in enumerate(zip(map.results, sizes.shape(operand), strict=False)):
            place = f"dimension {dim} of operand {number}"
            if isinstance(at, Dim):
                if size is not loops[at.position]:
                    fault = f"finds another size in {place} than its loop has"
                    yield _equal(size, loops[at.position], fault)
                continue
            ranges = sizes.ranges(op) or ()
            position = at.substitute([each.variable for each in ranges])
            for requirement in _in_bounds(position, size, place):
                yield requirement._replace(for_all=ranges)


@requirements
def _named_axes(op: tm_tensor.TensorOp, sizes: SymbolicSizes) -> Requirements:
    first: dict[Hashable, AffineExpr] = {}
    for operand, axes in zip(op.operands, op.axes(), strict=True):
        shape = sizes.shape(operand)
        needed = [first.setdefault(*pair) for pair in zip(axes, shape, strict=True)]
        yield from _same_sizes(shape, needed)


@requirements
def _relayout(op: linalg.Relayout, sizes: SymbolicSizes) -> Requirements:
    is_pack = isinstance(op, linalg.Pack)
    unpacked, packed = map(sizes.shape, (op.source, op.dest) if is_pack else (op.dest, op.source))
    yield from _same_sizes(packed[len(unpacked) :], sizes.all_of(op.tiles))
    for dim, size in enumerate(unpacked):
        tile, count = sizes.of(op.tile_of.get(dim, 1)), packed[op.outer_order.index(dim)]
        yield Requirement("is given a tile that is empty", [Comparison("sle", ONE, tile)])
        fault = f"finds another number of tiles along dimension {dim} than it needs"
        if is_pack and not op.padding_value:
            yield _equal(count * tile, size, fault)
        else:
            yield Requirement(fault, [Comparison("sle", size, count * tile)])
            yield Requirement(fault, [Comparison("sle", count * tile - tile + 1, size)])


@requirements
def _step(op: scf.For | scf.Forall | scf.Parallel, sizes: SymbolicSizes) -> Requirements:
    for counter in op.counters():
        if counter.variable.type is index:
            is_positive = Comparison("sle", ONE, sizes.of(counter.step))
            yield Requirement("has a step that is not positive", [is_positive])
