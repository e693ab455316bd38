"""Loads and stores of a row."""

from pyopt.conversions.llvm.descriptors import ALIGNED, ALLOCATED, OFFSET, Descriptor
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.vector.elements import splat
from pyopt.conversions.vector.type_casts import keeps_layout
from pyopt.dialects import llvm, vector
from pyopt.dialects.memref.layout import (
    has_adjacent_rows,
    has_unit_last_stride,
    layout_of,
    memref_type,
)
from pyopt.ir import Operation, Value
from pyopt.ir.attributes import DictionaryAttr, IntegerAttr
from pyopt.ir.data_layout import footprint
from pyopt.ir.types import IntegerType, MemRefType, VectorType, i64
from pyopt.rewrite import Decline, PatternSet, pattern

accesses = PatternSet()


class _RowAccess:
    """The memory that an access touches.

    A memref gives each element whole bytes, but LLVM packs those of a vector. So a row of `i1`,
    for one, is loaded and stored as a row of `i8`.
    """

    def __init__(self, op: vector.VectorAccess, b: Lowering, align_rows: bool) -> None:
        base, type = op.base.type, op.vector_type
        if not isinstance(base, MemRefType):
            raise Decline("the base is a tensor")
        if type.rank > 1 and base.element is not type:
            raise Decline("the vector has several rows")
        self.is_indexed = isinstance(op, vector.Gather | vector.Scatter)
        if not self.is_indexed and type.size > 1 and not has_unit_last_stride(base):
            raise Decline("the rows of the base are not contiguous")
        self.op, self.b, self.base = op, b, base
        b.require_convertible(base)
        self.type = self.stored = b.type(type)
        unit = type if align_rows or base.element is type else type.element
        self.alignment = op.alignment or footprint(unit).alignment
        if isinstance(base.element, IntegerType) and isinstance(self.type, VectorType):
            self.stored = self.type.with_element(IntegerType(8 * footprint(base.element).size))

    def address(self) -> Value:
        b, op = self.b, self.op
        descriptor = Descriptor.of(b, op.base)
        if not isinstance(op, vector.Gather | vector.Scatter):
            return descriptor.address(b.values(op.indices))
        if has_adjacent_rows(self.base):
            start, offsets = descriptor.address(b.values(op.indices)), b.value(op.offsets)
            if not has_unit_last_stride(self.base):
                offsets = self._as_indices(offsets)
                stride = splat(b, descriptor.stride(self.base.rank - 1), offsets.type)
                offsets = b.op(llvm.Mul, offsets, stride)
        else:
            start, offsets = descriptor.address(), self._across_rows(descriptor, op.offsets)
        element, addresses = b.type(self.base.element), offsets.ranked_type.with_element(start.type)
        return b.emit(llvm.GetElementPtr.create(start, element, [offsets], result=addresses))

    def _as_indices(self, offsets: Value) -> Value:
        return self.b.resize(offsets, offsets.ranked_type.with_element(self.b.types.index))

    def _across_rows(self, descriptor: Descriptor, offsets: Value) -> Value:
        """Where the lanes lie in memory. Offsets count the view's elements in row-major order."""
        b, rest = self.b, self._as_indices(self.b.value(offsets))
        type, terms = rest.type, []
        for dim in reversed(range(1, self.base.rank)):
            # An empty view has no active lane, but its idle ones must not divide by 0.
            size = b.op(llvm.UMax, descriptor.size(dim), b.index(1))
            sizes = splat(b, size, type)
            rest = b.op(llvm.Add, rest, splat(b, b.value(self.op.indices[dim]), type))
            # A negative offset borrows from the dimension before, so the division rounds down.
            index = b.op(llvm.SRem, b.op(llvm.Add, b.op(llvm.SRem, rest, sizes), sizes), sizes)
            rest = b.op(llvm.SDiv, b.op(llvm.Sub, rest, index), sizes)
            terms.append(b.op(llvm.Mul, index, splat(b, descriptor.stride(dim), type)))
        rest = b.op(llvm.Add, rest, splat(b, b.value(self.op.indices[0]), type))
        total = b.op(llvm.Mul, rest, splat(b, descriptor.stride(0), type))
        for term in terms:
            total = b.op(llvm.Add, total, term)
        return total

    def widened(self, value: Value) -> Value:
        value = self.b.value(value)
        return value if self.stored is self.type else self.b.op(llvm.ZExt, value, to=self.stored)

    def narrowed(self, load: Operation) -> Value:
        value = self.b.emit(load)
        return value if self.stored is self.type else self.b.op(llvm.Trunc, value, to=self.type)

    def aligned_argument(self, position: int) -> list[DictionaryAttr] | None:
        """For the intrinsics that have no field for the alignment."""
        if self.op.alignment is None:
            return None
        stated = {"llvm.align": IntegerAttr.of(self.op.alignment, i64)}
        return [DictionaryAttr.of(stated if each == position else {}) for each in range(3)]


@accesses.add
def lower_load(op: vector.Load, b: Lowering, *, align_rows: bool) -> Value:
    """`llvm.load`, aligned as one element is."""
    row = _RowAccess(op, b, align_rows)
    load = llvm.Load.build(
        address=row.address(),
        alignment=row.alignment,
        is_nontemporal=op.nontemporal,
        result=row.stored,
    )
    return row.narrowed(load)


@accesses.add
def lower_store(op: vector.Store, b: Lowering, *, align_rows: bool) -> None:
    """`llvm.store`, aligned as one element is."""
    row = _RowAccess(op, b, align_rows)
    options = {"alignment": row.alignment, "is_nontemporal": op.nontemporal}
    b.store(row.widened(op.value), row.address(), **options)
    b.erase(op)


@accesses.add
def lower_masked_read(
    op: vector.MaskedLoad | vector.Gather | vector.ExpandLoad, b: Lowering, *, align_rows: bool
) -> Value:
    """`llvm.intr.masked.load`, `masked.gather` or `masked.expandload`"""
    if isinstance(op.parent, vector.Mask):
        raise Decline("the op is inside a vector.mask")
    row = _RowAccess(op, b, align_rows)
    operands = [row.address(), b.value(op.mask), row.widened(op.passthru)]
    if isinstance(op, vector.ExpandLoad):
        expansion = llvm.ExpandLoad(operands, [row.stored])
        expansion.arg_attrs = row.aligned_argument(0)
        return row.narrowed(expansion)
    load = (llvm.Gather if row.is_indexed else llvm.MaskedLoad)(operands, [row.stored])
    load.alignment = row.alignment
    return row.narrowed(load)


@accesses.add
def lower_masked_write(
    op: vector.MaskedStore | vector.Scatter | vector.CompressStore, b: Lowering, *, align_rows: bool
) -> Operation:
    """`llvm.intr.masked.store`, `masked.scatter` or `masked.compressstore`"""
    row = _RowAccess(op, b, align_rows)
    operands = [row.widened(op.value), row.address(), b.value(op.mask)]
    if isinstance(op, vector.CompressStore):
        compression = llvm.CompressStore(operands)
        compression.arg_attrs = row.aligned_argument(1)
        return compression
    store = (llvm.Scatter if row.is_indexed else llvm.MaskedStore)(operands)
    store.alignment = row.alignment
    return store


@pattern
def lower_type_cast(op: vector.TypeCast, b: Lowering) -> Value:
    """A new descriptor with the same addresses."""
    type = memref_type(op.result)
    if not keeps_layout(op):
        raise Decline("LLVM pads or packs the rows of this vector, unlike those of a memref")
    b.require_convertible(type)
    source, result = Descriptor.of(b, op.source), Descriptor(b, type)
    result.set(source.allocated(), ALLOCATED)
    result.set(source.aligned(), ALIGNED)
    result.set(0, OFFSET)
    result.set_dimensions(type.shape, layout_of(type).strides)
    return result.value
