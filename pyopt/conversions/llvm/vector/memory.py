"""Loads and stores of a row."""

from pyopt.conversions.llvm.descriptors import Descriptor
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.vector.elements import splat
from pyopt.dialects import llvm, vector
from pyopt.dialects.memref.layout import layout_of, memref_type
from pyopt.dialects.vector.common import bit_width
from pyopt.dialects.vector.memory import has_unit_last_stride
from pyopt.dialects.vector.rearrangements import row_bits
from pyopt.ir import Operation, Type, Value
from pyopt.ir.attributes import DictionaryAttr, IntegerAttr
from pyopt.ir.types import IntegerType, MemRefType, VectorType, i64
from pyopt.rewrite import Decline, PatternSet, pattern

accesses = PatternSet()


class _Row:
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
        b.type(base)
        self.type = self.stored = b.type(type)
        unit = _bytes(type if align_rows or base.element is type else type.element)
        self.alignment = op.alignment or unit
        if isinstance(base.element, IntegerType) and isinstance(self.type, VectorType):
            self.stored = self.type.with_element(IntegerType(8 * _bytes(base.element)))

    def address(self) -> Value:
        b, op = self.b, self.op
        descriptor = Descriptor.of(b, op.base)
        start = descriptor.address(b.values(op.indices))
        if not isinstance(op, vector.Gather | vector.Scatter):
            return start
        offsets = b.value(op.offsets)
        if not has_unit_last_stride(self.base):
            stride = descriptor.stride(self.base.rank - 1)
            offsets = b.resize(offsets, offsets.ranked_type.with_element(stride.type))
            offsets = b.op(llvm.Mul, offsets, splat(b, stride, offsets.type))
        element, addresses = b.type(self.base.element), offsets.ranked_type.with_element(start.type)
        return b.emit(llvm.GetElementPtr.create(start, element, [offsets], result=addresses))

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


def _bytes(type: Type) -> int:
    """Of a scalar or of a row, rounded up to a power of two."""
    bits = row_bits(type) if isinstance(type, VectorType) else bit_width(type)
    return 1 << ((max(bits, 8) - 1) // 8).bit_length()


@accesses.add
def lower_load(op: vector.Load, b: Lowering, *, align_rows: bool) -> Value:
    """`llvm.load`, aligned as one element is."""
    row = _Row(op, b, align_rows)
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
    row = _Row(op, b, align_rows)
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
    row = _Row(op, b, align_rows)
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
    row = _Row(op, b, align_rows)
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
    b.type(type)
    source, result = Descriptor.of(b, op.source), Descriptor(b, type)
    result.set_start(source.allocated(), source.aligned(), 0)
    result.set_dimensions(type.shape, layout_of(type).strides)
    return result.value
