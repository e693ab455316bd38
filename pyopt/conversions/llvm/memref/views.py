"""New descriptors for the same memory."""

from pyopt.conversions.llvm.descriptors import (
    ALIGNED,
    ALLOCATED,
    OFFSET,
    SIZES,
    STRIDES,
    Descriptor,
    UnrankedDescriptor,
    read_fields,
)
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.dialects import llvm, memref
from pyopt.dialects.memref.layout import layout_of, memref_type
from pyopt.ir import DYNAMIC, Block, Mixed, Value
from pyopt.ir.affine import Dim
from pyopt.ir.fields import join_mixed
from pyopt.ir.interfaces import Edge
from pyopt.ir.types import MemRefType, UnrankedMemRefType, i8, index
from pyopt.rewrite import NoMatch, PatternSet

patterns = PatternSet()


def _start_view(
    op: memref.ReinterpretCast | memref.Reshape, b: Lowering, offset: Mixed
) -> Descriptor:
    view = Descriptor(b, memref_type(op.result))
    allocated, aligned = read_fields(b, op.source, ALLOCATED, ALIGNED)
    view.set_start(allocated, aligned, offset)
    return view


@patterns.add
def lower_reinterpretation(op: memref.ReinterpretCast, b: Lowering) -> Value:
    """`memref.reinterpret_cast` -> a descriptor with the source's pointers"""
    b.values(op.operands)  # their casts come first, in this order
    [offset], sizes, strides = (
        [item if isinstance(item, int) else b.value(item) for item in items]
        for items in (op.offsets, op.sizes, op.strides)
    )
    view = _start_view(op, b, offset)
    view.set_dimensions(sizes, strides)
    return view.value


@patterns.add
def lower_transpose(op: memref.Transpose, b: Lowering) -> Value:
    """`memref.transpose` -> the descriptor, with its sizes and strides in another order"""
    source = Descriptor.of(b, op.source)
    if op.permutation.is_identity:
        return source.value
    view = Descriptor(b, memref_type(op.result))
    for position in ALLOCATED, ALIGNED, OFFSET:
        view.set(b.member(source.value, position), position)
    for dim, origin in enumerate(op.permutation.results):
        assert isinstance(origin, Dim)
        view.set(source.size(origin.position), SIZES, dim)
        view.set(source.stride(origin.position), STRIDES, dim)
    return view.value


@patterns.add
def lower_view(op: memref.View, b: Lowering) -> Value:
    """`memref.view` -> a row-major descriptor whose aligned pointer has moved by some bytes"""
    type = memref_type(op.result)
    b.require_convertible(type)
    _, shift, *dynamic_sizes = b.values(op.operands)
    source, view = Descriptor.of(b, op.source), Descriptor(b, type)
    view.set(source.allocated(), ALLOCATED)
    view.set(b.gep(source.aligned(), i8, shift), ALIGNED)
    view.set(0, OFFSET)
    sizes, inner = join_mixed(type.shape, dynamic_sizes), None
    for dim, static in reversed(list(enumerate(layout_of(type).strides))):
        view.set(size := b.index(sizes[dim]), SIZES, dim)
        stride = b.op(llvm.Mul, *inner) if inner and static == DYNAMIC else b.index(static)
        view.set(stride, STRIDES, dim)
        inner = stride, size
    return view.value


@patterns.add
def lower_ranked_reshape(op: memref.Reshape, b: Lowering) -> Value:
    """`memref.reshape` -> a row-major descriptor, whose unknown sizes are loaded"""
    if not isinstance(type := op.result.type, MemRefType):
        raise NoMatch("the result is unranked")
    b.values(op.operands)  # their casts come first, in this order
    view, stride = _start_view(op, b, 0), None
    for dim, static in reversed(list(enumerate(layout_of(type).strides))):
        stride = stride if stride and static == DYNAMIC else b.index(static)
        if type.shape[dim] == DYNAMIC:
            position = b.cast(b.index(dim), index)
            size = b.resize(b.value(b.emit(memref.Load.create(op.shape, [position]))), stride.type)
        else:
            size = b.index(type.shape[dim])
        view.set(size, SIZES, dim)
        view.set(stride, STRIDES, dim)
        stride = b.op(llvm.Mul, stride, size)
    return view.value


@patterns.add
def lower_unranked_reshape(op: memref.Reshape, b: Lowering) -> Value:
    """`memref.reshape` -> a descriptor on the stack, which a loop fills from the last size on"""
    if not isinstance(type := op.result.type, UnrankedMemRefType):
        raise NoMatch("the result is ranked")
    b.require_room_for_blocks(op)
    converted = b.type(type)
    b.values(op.operands)  # their casts come first, in this order
    shape = Descriptor.of(b, op.shape)
    rank = shape.size(0)
    view = UnrankedDescriptor(b, type, b.with_member(b.poison(converted), rank, 0))
    ranked = b.emit(llvm.Alloca.create(i8, view.bytes()))
    whole = b.with_member(view.value, ranked, 1)
    for position, value in enumerate(read_fields(b, op.source, ALLOCATED, ALIGNED, OFFSET)):
        b.store(value, view.field(ranked, position))
    sizes = view.sizes(ranked)
    strides = b.gep(sizes, rank.type, rank)
    _fill_dimensions(op, b, shape, rank, sizes, strides)
    return whole


def _fill_dimensions(
    op: memref.Reshape, b: Lowering, shape: Descriptor, rank: Value, sizes: Value, strides: Value
) -> None:
    block, type, element = op.block, rank.type, b.type(shape.type.element)
    assert block
    given, one = shape.aligned(), b.index(1)
    last = b.op(llvm.Sub, rank, one)
    test, body = Block([type, type], op.location), Block()
    rest = b.split_after(op, [test, body])
    b.at_end(block).insert(llvm.Branch.create(Edge(test, [last, one])))

    b, (dim, stride) = b.at_end(test), test.arguments
    b.insert(llvm.CondBranch.create(b.compare("sge", dim, b.index(0)), Edge(body), Edge(rest)))

    b = b.at_end(body)
    size = b.resize(b.load(b.gep(given, element, dim), element), type)
    b.store(size, b.gep(sizes, type, dim))
    b.store(stride, b.gep(strides, type, dim))
    outer = b.op(llvm.Mul, stride, size)
    b.insert(llvm.Branch.create(Edge(test, [b.op(llvm.Sub, dim, one), outer])))
