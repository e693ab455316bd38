"""Casts between memrefs, and the ops that read a descriptor."""

from itertools import combinations

from pyopt.conversions.llvm.descriptors import (
    ALIGNED,
    OFFSET,
    POINTER_BYTES,
    SIZES,
    Descriptor,
    UnrankedDescriptor,
    read_fields,
)
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.type_converter import pointer_into
from pyopt.dialects import llvm, memref
from pyopt.dialects.memref.layout import memref_type
from pyopt.ir import DYNAMIC, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import MemRefType, UnrankedMemRefType, i1, i8
from pyopt.rewrite import PatternSet

patterns = PatternSet()


@patterns.add
def lower_cast(op: memref.Cast, b: Lowering) -> Value:
    """`memref.cast` -> nothing; or the descriptor goes to the stack, or comes back from there"""
    type, source = b.type(op.result.type), b.value(op.source)
    if source.type is type:
        return source
    if isinstance(op.source.type, MemRefType):
        address = b.spill(source)
        return b.struct(type, [b.index(op.source.type.rank), address])
    return b.load(UnrankedDescriptor.of(b, op.source).ranked(), type)


@patterns.add
def lower_memory_space_cast(op: memref.MemorySpaceCast, b: Lowering) -> Value:
    """`memref.memory_space_cast` -> the descriptor, with `llvm.addrspacecast` on its pointers"""
    type, converted = op.result.type, b.type(op.result.type)
    if isinstance(type, UnrankedMemRefType):
        source = UnrankedDescriptor.of(b, op.source)
        rank, old = source.unpack()
        target = UnrankedDescriptor(b, type, b.with_member(b.poison(converted), rank, 0))
        return _copy_ranked(b, source, old, target)
    assert isinstance(type, MemRefType)
    members = Descriptor.of(b, op.source).unpack()
    members[:2] = [b.op(llvm.AddrSpaceCast, each, to=pointer_into(type)) for each in members[:2]]
    return Descriptor.pack(b, type, members).value


def _copy_ranked(
    b: Lowering, source: UnrankedDescriptor, old: Value, target: UnrankedDescriptor
) -> Value:
    size = target.bytes()
    new = b.emit(llvm.Alloca.create(i8, size))
    whole = b.with_member(target.value, new, 1)
    pointers = [b.load(source.field(old, position), source.pointer) for position in range(2)]
    pointers = [b.op(llvm.AddrSpaceCast, each, to=target.pointer) for each in pointers]
    for position, pointer in enumerate(pointers):
        b.store(pointer, target.field(new, position))
    start, copy = source.field(old, OFFSET), target.field(new, OFFSET)
    length = b.op(llvm.Sub, size, b.index(2 * POINTER_BYTES))
    b.copy_bytes(copy, start, length)
    return whole


@patterns.add
def lower_rank(op: memref.Rank, b: Lowering) -> Value:
    """`memref.rank` -> a constant, or the first member of an unranked descriptor"""
    if isinstance(op.source.type, MemRefType):
        return b.index(op.source.type.rank)
    return UnrankedDescriptor.of(b, op.source).rank()


@patterns.add
def lower_dim(op: memref.Dim, b: Lowering) -> Value:
    """`memref.dim` -> a member of the descriptor, by way of the stack if it is not known which"""
    (source, dim), type, index = b.values(op.operands), op.source.type, b.types.index
    if isinstance(type, UnrankedMemRefType):
        head = b.type(MemRefType((), type.element))
        offset = b.gep(UnrankedDescriptor(b, type, source).ranked(), head, 0, OFFSET)
        return b.load(b.gep(offset, index, b.op(llvm.Add, b.index(1), dim)), index)
    assert isinstance(type, MemRefType)
    if isinstance(known := b.constant_of(op.index), IntegerAttr) and 0 <= known.value < type.rank:
        size = type.shape[known.value]
        return Descriptor(b, type, source).size(known.value) if size == DYNAMIC else b.index(size)
    one = b.index(1)
    sizes = b.member(source, SIZES)
    return b.load(b.gep(b.spill(sizes, one), sizes.type, 0, dim), index)


@patterns.add
def lower_aligned_pointer(op: memref.ExtractAlignedPointerAsIndex, b: Lowering) -> Value:
    """`memref.extract_aligned_pointer_as_index` -> `llvm.ptrtoint`"""
    [address] = read_fields(b, op.source, ALIGNED)
    return b.op(llvm.PtrToInt, address, to=b.types.index)


@patterns.add
def lower_metadata(op: memref.ExtractStridedMetadata, b: Lowering) -> list[Value]:
    """`memref.extract_strided_metadata` -> the members of the descriptor"""
    source = Descriptor.of(b, op.source)
    allocated, aligned = source.allocated(), source.aligned()
    base = Descriptor(b, memref_type(op.base_buffer))
    base.set_start(allocated, aligned, 0)
    dims = range(source.type.rank)
    return [base.value, source.offset(), *map(source.size, dims), *map(source.stride, dims)]


@patterns.add
def lower_assumed_alignment(op: memref.AssumeAlignment, b: Lowering) -> Value:
    """`memref.assume_alignment` -> `llvm.intr.assume` with an "align" bundle"""
    source = Descriptor.of(b, op.source)
    address = source.address()
    _assume(b, b.number(1, i1), "align", address, b.index(op.alignment))
    return source.value


@patterns.add
def lower_distinct_objects(op: memref.DistinctObjects, b: Lowering) -> list[Value]:
    """`memref.distinct_objects` -> `llvm.intr.assume` of "separate_storage" for each pair"""
    values = b.values(op.inputs)
    if len(values) > 1:
        addresses = [Descriptor.of(b, each).address() for each in op.inputs]
        true = b.number(1, i1)
        for pair in combinations(addresses, 2):
            _assume(b, true, "separate_storage", *pair)
    return values


def _assume(b: Lowering, true: Value, tag: str, *values: Value) -> None:
    b.insert(
        llvm.Assume.build(
            condition=true, bundle_operands=values, bundle_sizes=[len(values)], bundle_tags=[tag]
        )
    )
