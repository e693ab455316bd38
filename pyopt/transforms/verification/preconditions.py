"""Upstream's run-time verification: each op's preconditions are asserted just before it."""

import math
from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any

from pyopt.dialects import affine, arith, cf, index, linalg, memref, scf, shaped, tensor
from pyopt.dialects.memref.access import ElementAccess
from pyopt.dialects.memref.layout import find_layout, memref_type, strided_like
from pyopt.ir import DYNAMIC, Mixed, Operation, Value
from pyopt.ir.affine import Dim
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.behaviours import Behaviour
from pyopt.ir.types import AnyTensorType, MemRefType, RankedType, i1
from pyopt.rewrite import Builder, Decline, NoMatch, Rewriter, pattern
from pyopt.rewrite.folding import fold_fully, materialize


class Checker(Builder):
    """Which ops are folded as they are built is as in mlir-opt, whose text depends on it."""

    def folded(self, op: Operation) -> Value:
        """As `emit_folded`, but a constant is of the op's own dialect."""
        self.insert(op)
        if not (values := materialize(fold_fully(op), op)):
            return op.result
        op.erase()
        [value] = values
        return self.emit(value.owner) if value.owner and not value.block else value

    def compare(self, predicate: str, lhs: Value, rhs: Mixed) -> Value:
        return self.emit(arith.CmpI.create(predicate, lhs, self.as_value(rhs)))

    def in_range(self, position: Value, zero: Value, size: Value) -> Value:
        above = self.folded(arith.CmpI.create("sge", position, zero))
        below = self.folded(arith.CmpI.create("slt", position, size))
        return self.folded(arith.AndI.create(above, below))

    def rank(self, value: Value) -> Value:
        kind = tensor.Rank if isinstance(value.type, AnyTensorType) else memref.Rank
        return self.emit(kind.create(value))

    def size(self, value: Value, dim: int) -> Value:
        return self.folded(shaped.dim_op(self, value, dim))

    def branches(self, condition: Value) -> tuple[Value, "Checker", "Checker"]:
        """An `scf.if` that gives an i1, and a builder before the yield of each branch."""
        op = self.insert(scf.If.create(condition, [i1]))
        first, second = (self.before(region.entry.terminator) for region in op.regions)
        return op.result, first, second

    def give(self, value: Value) -> None:
        """Make the value the result of the branch that this builds."""
        assert self.anchor
        self.anchor.set_operands([value])


Preconditions = Iterator[tuple[Value, str]]
"""Each condition, and what is wrong if it is false. It is asserted where the checker then is."""

preconditions: Behaviour[Callable[[Any, Checker], Preconditions]] = Behaviour()


@pattern
def assert_preconditions(
    op: Operation, rewriter: Rewriter, describe: Callable[[Operation], str] = lambda op: ""
) -> None:
    """%x = load %m[%i] -> assert (0 <= %i < dim %m); %x = load %m[%i]"""
    if not (conditions := preconditions.of(type(op))):
        raise NoMatch("it has no preconditions")
    if op.enclosing(memref.GenericAtomicRMW):
        raise Decline("the body of an atomic update may have no side effects")
    heading = f"ERROR: Runtime op verification failed\n{describe(op)}"
    checker = Checker.at(op, rewriter.listener)
    for condition, fault in conditions(op, checker):
        message = f"{heading}^ {fault}\nLocation: {op.location.resolve()}"
        checker.insert(cf.Assert.create(condition, message))


@preconditions
def _dim(op: shaped.Dim, b: Checker) -> Preconditions:
    rank = b.rank(op.source)
    yield b.in_range(op.index, b.constant(0), rank), "index is out of bounds"


@preconditions
def _access(
    op: tensor.Extract
    | tensor.Insert
    | memref.Load
    | memref.Store
    | memref.AtomicRMW
    | memref.GenericAtomicRMW,
    b: Checker,
) -> Preconditions:
    if not op.indices:
        return
    if isinstance(op, ElementAccess):
        whole = op.memref
    else:
        whole = op.source if isinstance(op, tensor.Extract) else op.dest
    zero = b.constant(0)
    fits = (b.in_range(at, zero, b.size(whole, dim)) for dim, at in enumerate(op.indices))
    yield reduce(lambda x, y: b.folded(arith.AndI.create(x, y)), fits), "out-of-bounds access"


@preconditions
def _tensor_cast(op: tensor.Cast, b: Checker) -> Preconditions:
    yield from _rank_fits(op, b)
    yield from _sizes_fit(op, b)


@preconditions
def _memref_cast(op: memref.Cast, b: Checker) -> Preconditions:
    if not isinstance(type := op.result.type, MemRefType):
        return
    yield from _rank_fits(op, b)
    if not (layout := find_layout(type)):
        yield from _sizes_fit(op, b)
        return
    unknown = (DYNAMIC,) * type.rank
    general = strided_like(type, unknown, memref.Layout(unknown, DYNAMIC))
    source = b.emit(memref.Cast.create(op.source, general))
    found = b.insert(memref.ExtractStridedMetadata.create(source))
    yield from _sizes_fit(op, b)
    if layout.offset != DYNAMIC:
        yield b.compare("eq", found.offset, layout.offset), "offset mismatch"
    for dim, stride in enumerate(layout.strides):
        if stride != DYNAMIC:
            yield b.compare("eq", found.strides[dim], stride), f"stride mismatch of dim {dim}"


def _rank_fits(op: shaped.Cast, b: Checker) -> Preconditions:
    if isinstance(op.result.type, RankedType) and not isinstance(op.source.type, RankedType):
        yield b.compare("eq", b.rank(op.source), op.result.type.rank), "rank mismatch"


def _sizes_fit(op: shaped.Cast, b: Checker) -> Preconditions:
    source, result = op.source.type, op.result.type
    for dim, size in enumerate(result.shape if isinstance(result, RankedType) else ()):
        if size != DYNAMIC and (not isinstance(source, RankedType) or source.shape[dim] == DYNAMIC):
            found = b.emit(shaped.dim_op(b, op.source, dim))
            yield b.compare("eq", found, size), f"size mismatch of dim {dim}"


@preconditions
def _copy(op: memref.Copy, b: Checker) -> Preconditions:
    source, target = op.operand_types
    if not isinstance(source, MemRefType) or not isinstance(target, MemRefType):
        return
    for dim, sizes in enumerate(zip(source.shape, target.shape, strict=True)):
        if DYNAMIC in sizes:
            lhs, rhs = (b.as_value(shaped.unfolded_size_of(b, each, dim)) for each in op.operands)
            yield b.compare("eq", lhs, rhs), f"size of {dim}-th source/target dim does not match"


@preconditions
def _alignment(op: memref.AssumeAlignment, b: Checker) -> Preconditions:
    address = b.emit(memref.ExtractAlignedPointerAsIndex.create(op.source))
    rest = b.emit(arith.RemUI.create(address, b.constant(op.alignment)))
    yield b.compare("eq", rest, 0), f"memref is not aligned to {op.alignment}"


@preconditions
def _expansion(op: memref.ExpandShape, b: Checker) -> Preconditions:
    shape = memref_type(op.result).shape
    for dim, group in enumerate(op.groups):
        rest = b.emit(shaped.dim_op(b, op.source, dim))
        if known := math.prod(shape[each] for each in group if shape[each] != DYNAMIC):
            rest = b.emit(arith.RemSI.create(rest, b.constant(known)))
        fault = "static result dims in reassoc group do not divide src dim evenly"
        yield b.compare("eq", rest, 0), fault


@preconditions
def _slice(op: tensor.ExtractSlice | memref.SubView, b: Checker) -> Preconditions:
    zero, one, extents = b.constant(0), b.constant(1), None
    if isinstance(op, memref.SubView):
        extents = b.insert(memref.ExtractStridedMetadata.create(op.source)).sizes
    for dim, items in enumerate(zip(*op.box, strict=True)):
        offset, size, stride = map(b.as_value, items)
        extent = extents[dim] if extents else b.size(op.source, dim)

        fits, if_empty, otherwise = b.branches(b.compare("eq", size, zero))
        ends = if_empty.compare("sge", offset, zero), if_empty.compare("sle", offset, extent)
        if_empty.give(if_empty.emit(arith.AndI.create(*ends)))
        otherwise.give(otherwise.in_range(offset, zero, extent))
        yield fits, f"offset {dim} is out-of-bounds"

        fits, if_filled, otherwise = b.branches(b.compare("sgt", size, zero))
        steps = if_filled.emit(arith.SubI.create(size, one))
        distance = if_filled.emit(arith.MulI.create(steps, stride))
        last = if_filled.emit(arith.AddI.create(offset, distance))
        if_filled.give(if_filled.in_range(last, zero, extent))
        otherwise.give(otherwise.constant(IntegerAttr.of(1, i1)))
        yield fits, f"{op.name.partition('.')[2]} runs out-of-bounds along dimension {dim}"


@preconditions
def _structured(op: linalg.StructuredOp, b: Checker) -> Preconditions:
    """Looks at the first and the last iteration, if there are any."""
    sizes = op.loop_sizes(b)
    zero, one = b.constant(0), b.constant(1)
    if not sizes:
        return
    run = (b.emit(index.Cmp.create("slt", b.constant(0), b.as_value(size))) for size in sizes)
    guard = b.insert(scf.If.create(reduce(lambda x, y: b.emit(arith.AndI.create(x, y)), run)))
    b.block = guard.regions[0].entry
    b.anchor = b.block.terminator
    lasts = [b.folded(index.Sub.create(b.as_value(size), one)) for size in sizes]
    for number, (operand, map) in enumerate(zip(op.operands, op.indexing_maps, strict=True)):
        starts = affine.composed_results(b, map, [0] * len(sizes))
        ends = affine.composed_results(b, map, lasts)
        for dim, result in enumerate(map.results):
            place = f"dimension #{dim} of input/output operand #{number}"
            start, end = b.as_value(starts[dim]), b.as_value(ends[dim])
            least = b.folded(index.MinS.create(start, end))
            is_positive = b.folded(index.Cmp.create("sge", least, zero))
            yield is_positive, f"unexpected negative result on {place}"
            needed = b.folded(index.Add.create(b.folded(index.MaxS.create(start, end)), one))
            predicate = "eq" if isinstance(result, Dim) else "sle"
            fits = b.folded(index.Cmp.create(predicate, needed, b.size(operand, dim)))
            yield fits, f"{place} is incompatible with inferred dimension size"
