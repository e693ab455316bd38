"""Where buffers come from: the heap, the stack and globals."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from pyopt.conversions.llvm.descriptors import ALLOCATED, SIZES, STRIDES, Descriptor, read_fields
from pyopt.conversions.llvm.lowering import Lowering
from pyopt.conversions.llvm.type_converter import nested_arrays, pointer_into
from pyopt.dialects import llvm, memref
from pyopt.dialects.memref.layout import memref_type
from pyopt.ir import DYNAMIC, Block, Operation, Region, Type, Value
from pyopt.ir.attributes import UNIT
from pyopt.ir.data_layout import footprint
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.fields import join_mixed
from pyopt.ir.interfaces import Edge
from pyopt.ir.rounding import power_of_two
from pyopt.ir.types import FloatType, IndexType, IntegerType, MemRefType
from pyopt.rewrite import Decline, PatternSet

patterns = PatternSet()

_NEVER_FREED = 0xDEADBEEF  # a global's `allocated` address, which shows up if it is freed
_LEAST_ALIGNMENT = 16  # for `aligned_alloc`


class _BufferShape(NamedTuple):
    """The sizes of a new row-major buffer."""

    type: MemRefType
    element: Type
    pointer: Type
    sizes: list[Value]
    strides: list[Value]
    length: Value  # in elements

    def describe(self, b: Lowering, allocated: Value, aligned: Value) -> Value:
        whole = Descriptor(b, self.type)
        whole.set_start(allocated, aligned, 0)
        for field, values in (SIZES, self.sizes), (STRIDES, self.strides):
            for dim, value in enumerate(values):
                whole.set(value, field, dim)
        return whole.value


def _shape_of(b: Lowering, type: MemRefType, dynamic_sizes: Sequence[Value] = ()) -> _BufferShape:
    if not type.has_identity_layout:
        raise Decline("the layout is not the identity")
    b.require_convertible(type)
    pointer = pointer_into(type)
    assert pointer
    sizes = [b.index(size) for size in join_mixed(type.shape, b.values(dynamic_sizes))]
    strides, count, known = [], b.index(1), 1
    for static, size in zip(reversed(type.shape), reversed(sizes), strict=True):
        strides.append(count)
        was_one = known == 1
        known = DYNAMIC if DYNAMIC in (static, known) else known * static
        if was_one:
            count = size
        else:
            count = b.op(llvm.Mul, count, size) if known == DYNAMIC else b.index(known)
    return _BufferShape(type, b.type(type.element), pointer, sizes, strides[::-1], count)


def _round_up(b: Lowering, number: Value, multiple: Value) -> Value:
    bumped = b.op(llvm.Add, number, b.op(llvm.Sub, multiple, b.index(1)))
    return b.op(llvm.Sub, bumped, b.op(llvm.URem, bumped, multiple))


def _library_name(b: Lowering, name: str) -> str:
    if not b.types.generic_functions:
        return name
    return "_mlir_memref_to_llvm_" + ("alloc" if name == "malloc" else name)


@patterns.add
def lower_alloc(op: memref.Alloc, b: Lowering) -> Value:
    """`memref.alloc` -> `malloc`, of enough extra bytes to align the elements"""
    shape = _shape_of(b, memref_type(op.result), op.dynamic_sizes)
    size = b.size_of(shape.element, shape.length)
    if b.types.aligned_alloc:
        return _allocate_aligned(op, b, shape, size)
    alignment = None
    if op.alignment is not None:
        alignment = b.index(op.alignment)
    elif not _is_plain_number(shape.type.element):
        alignment = b.size_of(shape.element)
    if alignment:
        size = b.op(llvm.Add, size, alignment)
    address = b.call(_library_name(b, "malloc"), [size], llvm.ptr).result
    aligned = allocated = b.in_address_space(address, shape.pointer)
    if alignment:
        number = _round_up(b, b.op(llvm.PtrToInt, allocated, to=size.type), alignment)
        aligned = b.op(llvm.IntToPtr, number, to=shape.pointer)
    return shape.describe(b, allocated, aligned)


def _is_plain_number(type: Type) -> bool:
    return isinstance(type, FloatType | IndexType) or (
        isinstance(type, IntegerType) and not type.signedness
    )


def _allocate_aligned(op: memref.Alloc, b: Lowering, shape: _BufferShape, size: Value) -> Value:
    """`aligned_alloc` wants a size that is a multiple of the alignment."""
    element_bytes = footprint(shape.element).size
    number = op.alignment or max(_LEAST_ALIGNMENT, power_of_two(element_bytes))
    alignment = b.index(number)
    if element_bytes * prod(each for each in shape.type.shape if each != DYNAMIC) % number:
        size = _round_up(b, size, alignment)
    address = b.call(_library_name(b, "aligned_alloc"), [alignment, size], llvm.ptr).result
    address = b.in_address_space(address, shape.pointer)
    return shape.describe(b, address, address)


@patterns.add
def lower_dealloc(op: memref.Dealloc, b: Lowering) -> Operation:
    """`memref.dealloc` -> `free`"""
    [address] = read_fields(b, op.memref, ALLOCATED)
    return b.call(_library_name(b, "free"), [b.in_address_space(address, llvm.ptr)])


@patterns.add
def lower_alloca(op: memref.Alloca, b: Lowering) -> Value:
    """`memref.alloca` -> `llvm.alloca`"""
    shape = _shape_of(b, memref_type(op.result), op.dynamic_sizes)
    slot = llvm.Alloca.create(shape.element, shape.length, op.alignment, shape.pointer)
    return shape.describe(b, b.emit(slot), slot.result)


@patterns.add
def lower_alloca_scope(op: memref.AllocaScope, b: Lowering) -> list[Value]:
    """`memref.alloca_scope {...}` -> its blocks, between `stacksave` and `stackrestore`"""
    b.require_room_for_blocks(op)
    block, types = op.block, [b.type(each) for each in op.result_types]
    assert block
    blocks, join = op.region.take_blocks().blocks, Block(types, op.location)
    rest = b.split_after(op, [*blocks, join] if types else blocks)
    if types:
        b.at_end(join).insert(llvm.Branch.create(Edge(rest)))
    start, end = b.at_end(block), blocks[-1].terminator
    stack = start.op(llvm.StackSave, to=llvm.ptr)
    start.insert(llvm.Branch.create(Edge(blocks[0])))
    b.before(end).insert(llvm.StackRestore([stack]))
    b.replace(end, llvm.Branch.create(Edge(join if types else rest, b.values(end.operands))))
    return [*join.arguments]


@patterns.add
def lower_global(op: memref.Global, b: Lowering) -> Operation:
    """`memref.global` -> an `llvm.mlir.global` of nested arrays"""
    if not op.type.has_identity_layout:
        raise Decline("the layout is not the identity")
    b.require_convertible(op.type)
    pointer, value, region = pointer_into(op.type), op.initial_value, Region()
    assert isinstance(pointer, llvm.PointerType)
    type = nested_arrays(op.type.shape, b.type(op.type.element))
    is_visible = op.sym_visibility in (None, "public")
    if value is UNIT:
        body, value = b.at_end(region.append(Block())), None
        body.insert(llvm.Return([body.op(llvm.Undef, to=type)]))
    elif isinstance(value, DenseElementsAttr) and not op.type.rank:
        value = value.element()
    return llvm.Global.build(
        sym_name=op.sym_name,
        type=type,
        value=value,
        is_constant=op.constant,
        linkage="external" if is_visible else "private",
        alignment=op.alignment or None,
        address_space=pointer.address_space,
        region=region,
    )


@patterns.add
def lower_get_global(op: memref.GetGlobal, b: Lowering) -> Value:
    """`memref.get_global` -> a descriptor around `llvm.mlir.addressof`"""
    shape = _shape_of(b, type := memref_type(op.result))
    b.size_of(shape.element, shape.length)  # unused, but upstream emits it
    address = b.op(llvm.AddressOf, to=shape.pointer, symbol=op.symbol)
    first = b.gep(address, nested_arrays(type.shape, shape.element), *[0] * (type.rank + 1))
    return shape.describe(b, b.op(llvm.IntToPtr, b.index(_NEVER_FREED), to=shape.pointer), first)
